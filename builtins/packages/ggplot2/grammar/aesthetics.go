package grammar

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Quoted returns the code of a mapped aesthetic or facet variable, which may be a constant.
func Quoted(mapped value.Value) value.Value {
	if mapped.Inherits("formula") {
		return mapped.Call().Args[0]
	}
	return mapped
}

// Evaluate returns a mapped aesthetic for some data.
func Evaluate(c *rt.Call, mapped, data value.Value) value.Value {
	return evaluateIn(c, mapped, Quoted(mapped), data.Items())
}

// evaluateIn finds a mapped aesthetic among some columns.
func evaluateIn(c *rt.Call, mapped, expr value.Value, columns value.Items) value.Value {
	env := rt.AsEnv(mapped.Attr(".Environment"))
	if env == nil {
		return expr
	}
	return c.Eval(expr, rt.NewEnvOf(columns, env)).Share()
}

// afterStat returns expr without its marks, and whether it refers to what the stat computes.
func afterStat(expr value.Value) (value.Value, bool) {
	if name := expr.Symbol(); len(name) > 4 && strings.HasPrefix(name, "..") && strings.HasSuffix(name, "..") {
		return value.Sym(name[2 : len(name)-2]), true
	}
	call := expr.Call()
	if call == nil {
		return expr, false
	}
	args, found := slices.Clone(call.Args), false
	for i, arg := range args {
		if plain, ok := afterStat(arg); ok {
			args[i], found = plain, true
		}
	}
	if name := expr.Callee(); (name == "after_stat" || name == "stat") && len(args) == 1 {
		return args[0], true
	} else if !found {
		return expr, false
	}
	return value.NewCall(call.Fn, value.Items{Values: args, Names: call.Names}), true
}

// entitle records the default label of an aesthetic, unless it has one.
func (p *plot) entitle(name string, expr value.Value) {
	if name == "x" || name == "y" || axisOf(name) < 0 {
		text := rt.Label(expr)
		if expr.IsAtomic() {
			text = name
		}
		p.titles.Add(name, value.Str(text))
	}
}

func (l *layer) checked(name string, v value.Value, rows int) value.Value {
	if v.Inherits("POSIXlt") {
		v = l.c.Do("as.POSIXct", v)
	} else if v.Kind() == value.Language || v.Kind() == value.Symbol {
		v = value.ListOfKind(value.Expression, []value.Value{v})
	}
	if !v.IsVector() || frame.Is(v) {
		panic(value.Errorf("Aesthetics are not valid data columns: `%s` is a %s.", name, v.Class()[0]).WithHint("is the name of the column spelled right?"))
	} else if v.Len() != 1 && v.Len() != rows {
		panic(value.Errorf("Aesthetics must be either length 1 or the same as the data (%d).", rows).WithHint("`%s` has length %d", name, v.Len()))
	} else if v.Inherits("AsIs") || v.IsFactor() || canvas.IsTime(v) {
		return v.WithoutAttrs("names", "dim", "dimnames")
	}
	return v.Bare()
}

// evaluate makes the layer's table from its data.
func (l *layer) evaluate(source value.Value) {
	var columns value.Items
	rows := 0
	for i, mapped := range l.mapping.Values {
		if expr, isLate := afterStat(Quoted(mapped)); !isLate && !expr.IsNull() && expr.Callee() != "after_scale" {
			v := evaluateIn(l.c, mapped, expr, source.Items())
			if !l.spec.flag("annotation", false) {
				l.plot.entitle(l.mapping.Names[i], expr)
			}
			if !v.IsNull() {
				columns.Add(l.mapping.Names[i], v)
				rows = max(rows, v.Len())
			}
		}
	}
	for i, name := range l.items.Names {
		if v := l.items.Values[i]; (axisOf(name) >= 0 || name == "group") && !v.IsNull() {
			columns.Add(name, v)
			rows = max(rows, v.Len())
		}
	}
	if frame.Is(source) && source.Len() > 0 {
		rows = frame.Rows(source)
	} else if columns.Len() == 0 && l.spec.str("stat", "") == "function" {
		rows = 1
	}
	t := newTable(l.c, rows)
	for i, v := range columns.Values {
		t.set(columns.Names[i], l.checked(columns.Names[i], v, rows))
	}
	for axis, name := range []string{"x", "y"} {
		l.isCount[axis] = isDiscrete(t.get(name)) || t.get(name).Kind() == value.Integer
	}
	l.flipped = l.isFlipped(t)
	l.data = l.plot.facets.assign(t, source)
	l.data.set("group", groupsOf(l.data))
	l.transform(l.data.columns.Names...)
}

// groupsOf numbers the combinations of the discrete columns, or of the group aesthetic.
func groupsOf(t *table) value.Value {
	var ranks []float64
	for i, column := range t.columns.Values {
		name := t.columns.Names[i]
		if name != "group" && (t.has("group") || !isDiscrete(column) || name == "label") {
			continue
		}
		factor := frame.AsFactor(t.c, t.whole(name))
		size := float64(len(frame.Levels(factor)) + 1)
		if ranks == nil {
			ranks = make([]float64, t.rows)
		}
		for row, code := range factor.Ints() {
			if ranks[row] *= size; code != value.NAInt {
				ranks[row] += float64(code) - size
			}
		}
	}
	if ranks == nil {
		return value.Int(-1)
	}
	groups := make([]int32, t.rows)
	for id, rows := range newTable(t.c, t.rows).put("rank", ranks...).rowsBy("rank") {
		for _, row := range rows {
			groups[row] = int32(id + 1)
		}
	}
	return value.Ints(groups)
}

// isFlipped guesses from the aesthetics whether a layer runs along y.
func (l *layer) isFlipped(t *table) bool {
	if l.has("orientation") && l.str("orientation", "") != "" {
		return l.str("orientation", "") == "y"
	}
	switch stat := l.spec.str("stat", ""); {
	case stat == "count" || stat == "bin" || stat == "density" || stat == "ecdf":
		return t.has("y") && !t.has("x")
	case !l.geom.turns && stat != "summary" && !l.sharesPlaces():
		return false
	case t.has("ymin") || t.has("ymax") || t.has("lower"):
		return false
	case t.has("xmin") || t.has("xmax") || stat == "boxplot" && !t.has("y"):
		return true
	}
	return isDiscrete(t.get("y")) && !isDiscrete(t.get("x"))
}

// sharesPlaces reports whether the layer's position stacks or dodges, which it does along one axis.
func (l *layer) sharesPlaces() bool {
	kind := l.spec.part("position").str("kind", "")
	return kind == "stack" || kind == "fill" || strings.Contains(kind, "dodge")
}

// mapComputed evaluates the aesthetics that refer to the results of the stat.
func (l *layer) mapComputed() {
	var late value.Items
	for pair := range strings.FieldsSeq(l.stat.gives) {
		name, column, _ := strings.Cut(pair, "=")
		if l.flipped {
			name = mirrored(name)
		}
		if _, isMapped := l.mapping.Get(name); !isMapped && !l.has(name) || l.spec.str("stat", "") == "function" {
			l.plot.entitle(name, value.Sym(column))
			late.Add(name, l.data.get(column))
		}
	}
	for i, mapped := range l.mapping.Values {
		if expr, isLate := afterStat(Quoted(mapped)); isLate {
			l.plot.entitle(l.mapping.Names[i], expr)
			late.Add(l.mapping.Names[i], l.checked(l.mapping.Names[i], evaluateIn(l.c, mapped, expr, l.data.asFrame().Items()), l.data.rows))
		}
	}
	for i, name := range late.Names {
		l.data.set(name, late.Values[i])
	}
	l.transform(late.Names...)
}
