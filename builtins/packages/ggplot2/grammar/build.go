package grammar

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// plot is a plot on its way from data to positions and styles.
type plot struct {
	options
	layers []*layer
	facets facets
	axes   [2][]*scale // the position scales; more than one where facets leave them free
	scales []*scale    // the others
	titles value.Items // the default label of each aesthetic
}

type layer struct {
	options // the parameters and constant aesthetics
	plot    *plot
	spec    options
	geom    geom
	stat    stat
	mapping value.Items
	data    *table
	flipped bool                // it runs along y, not x
	levels  map[string][]string // the categories that it shows of each discrete aesthetic
	isCount [2]bool             // each axis holds categories or integers, which are at least 1 apart
}

func build(c *rt.Call, spec value.Value) *plot {
	p := &plot{options: optionsOf(c, spec)}
	specs := p.get("layers").Elems()
	if len(specs) == 0 {
		specs = []value.Value{value.Named("geom", value.Str("blank")).With("stat", value.Str("identity")).List()}
	}
	sources := make([]value.Value, len(specs))
	for i, each := range specs {
		p.layers = append(p.layers, p.newLayer(optionsOf(c, each)))
		sources[i] = p.layers[i].source()
	}
	p.facets = newFacets(p.part("facet"), append([]value.Value{p.get("data")}, sources...))
	for axis, name := range []string{"x", "y"} {
		for range p.facets.scaleCount(axis) {
			p.axes[axis] = append(p.axes[axis], p.newScale(name))
		}
	}
	for i, l := range p.layers {
		l.evaluate(sources[i])
	}
	p.placeAll()
	for _, l := range p.layers {
		c.Poll()
		l.computeStat()
	}
	p.forEachAxis(func(s *scale) { s.lo, s.hi = math.Inf(1), math.Inf(-1) })
	for _, l := range p.layers {
		l.arrange()
	}
	p.placeAll()
	p.styleAll()
	return p
}

func (p *plot) forEachAxis(f func(*scale)) {
	for _, s := range slices.Concat(p.axes[:]...) {
		f(s)
	}
}

func (p *plot) newLayer(spec options) *layer {
	l := &layer{options: spec.part("params"), plot: p, spec: spec, mapping: spec.get("mapping").Items(), levels: map[string][]string{}}
	l.geom, l.stat = geomNamed(spec.str("geom", "")), statNamed(spec.str("stat", ""))
	if spec.flag("inherit.aes", true) {
		l.mapping = Merge(p.get("mapping").Items(), l.mapping)
	}
	l.mapping = l.mapping.Without(l.items.Names...)
	CheckLayer(spec.str("geom", ""), spec.str("stat", ""))
	return l
}

// source returns the data frame of a layer, or NULL.
func (l *layer) source() value.Value {
	data := l.spec.get("data")
	if isCallable(data) {
		return l.c.Invoke(l.spec.function("data"), l.plot.get("data"))
	} else if data.IsNull() {
		return l.plot.get("data")
	}
	return data
}

// Quoted returns the code of a mapped aesthetic or facet variable, which may be a constant.
func Quoted(mapped value.Value) value.Value {
	if mapped.Inherits("formula") {
		return mapped.Call().Args[0]
	}
	return mapped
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

// transform tells the scales what kind of data they have, and applies log10 and the like.
func (l *layer) transform(names ...string) {
	for _, name := range names {
		if axis := axisOf(name); axis >= 0 {
			for _, s := range l.plot.axes[axis] {
				s.adopt(l.data.get(name))
			}
		}
		if s := l.plot.scaleOf(name); s != nil && !l.data.get(name).Inherits("AsIs") {
			s.adopt(l.data.get(name))
			l.data.set(name, s.transformed(l.data.get(name)))
		}
	}
}

// placeAll trains the position scales on every layer, and then turns categories into numbers.
func (p *plot) placeAll() {
	for _, isMapping := range []bool{false, true} {
		for _, l := range p.layers {
			for _, name := range l.data.columns.Names {
				if axis := axisOf(name); axis >= 0 {
					l.place(name, axis, isMapping)
				}
			}
		}
	}
}

func (l *layer) place(name string, axis int, isMapping bool) {
	scales, t := l.plot.axes[axis], l.data
	if len(scales) == 1 && isMapping {
		t.put(name, scales[0].position(t.get(name))...)
		return
	} else if len(scales) == 1 {
		scales[0].train(t.get(name))
		return
	}
	column, placed := t.whole(name), make([]float64, t.rows)
	for _, rows := range t.rowsBy("PANEL") {
		s, part := l.plot.axisFor(axis, int(t.cycle("PANEL").At(rows[0]))), frame.Take(l.c, column, rows)
		if !isMapping {
			s.train(part)
			continue
		}
		for k, x := range s.position(part) {
			placed[rows[k]] = x
		}
	}
	if isMapping {
		t.put(name, placed...)
	}
}

// axisFor returns a position scale of a panel, which is numbered from 1.
func (p *plot) axisFor(axis, panel int) *scale {
	return p.axes[axis][p.facets.scaleIndex(axis, panel-1)]
}

// require checks that the columns are there, and drops rows in which one of them fails a test.
func (l *layer) require(t *table, who, names string, isBad func(float64) bool) *table {
	var columns []canvas.Cycle[float64]
	for name := range strings.FieldsSeq(names) {
		if !t.has(name) && !l.has(name) {
			if l.flipped {
				name = mirrored(name)
			}
			panic(value.Errorf("`%s()` requires the following missing aesthetics: %s.", who, name).WithHint("add it in aes(), as in aes(%s = ...)", name))
		} else if t.get(name).IsNumber() && isBad != nil {
			columns = append(columns, t.cycle(name))
		}
	}
	kept := t.filter(func(i int) bool {
		return !slices.ContainsFunc(columns, func(x canvas.Cycle[float64]) bool { return isBad(x.At(i)) })
	})
	if lost := t.rows - kept.rows; lost > 0 && !l.flag("na.rm", false) {
		l.c.Warn("Removed %d row%s containing missing values or values outside the scale range (`%s()`).", lost, format.Plural(lost), who)
	}
	return kept
}

func (l *layer) computeStat() {
	if l.stat.compute == nil || l.data.rows == 0 {
		return
	}
	t := l.require(l.data.flipIf(l.flipped), "stat_"+l.spec.str("stat", ""), l.stat.needs, func(x float64) bool { return !value.IsFinite(x) })
	if l.stat.prepare != nil {
		l.stat.prepare(l, t)
	}
	t = t.each("PANEL", func(panel *table) *table {
		return panel.each("group", func(group *table) *table {
			if out := l.stat.compute(l, group); out != nil {
				return out.inherit(group)
			}
			return nil
		})
	})
	if l.data = t.flipIf(l.flipped); t.rows > 0 {
		l.mapComputed()
	}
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

// arrange gives the shapes their extents, and moves them out of each other's way.
func (l *layer) arrange() {
	if l.data.rows == 0 {
		return
	}
	t := l.require(l.data.flipIf(l.flipped), "geom_"+l.spec.str("geom", ""), l.geom.needs, nil)
	if l.geom.turns {
		t.set("flipped_aes", value.Bool(l.flipped))
	}
	if l.geom.setup != nil {
		t = l.geom.setup(l, t)
	}
	l.data = l.adjust(t).flipIf(l.flipped)
}

func (t *table) asFrame() value.Value {
	return frame.New(value.Items{Values: value.Map(t.columns.Names, t.whole), Names: slices.Clone(t.columns.Names)})
}

// LayerData returns what each layer of a plot draws, as a list of data frames.
func LayerData(c *rt.Call, spec value.Value) value.Value {
	p := build(c, spec)
	panels := vec.Strings(c, vec.Sequence(len(p.facets.panels)))
	return value.ListOf(value.Map(p.layers, func(l *layer) value.Value {
		if l.data.has("PANEL") {
			l.data.set("PANEL", frame.NewFactor(slices.Clone(l.data.whole("PANEL").Ints()), slices.Clone(panels)))
		}
		return l.data.asFrame()
	})...)
}

// CheckLayer raises an error that names a geom or stat that mlr lacks.
func CheckLayer(geom, stat string) {
	if statNamed(stat); geomNamed(geom).draw == nil {
		panic(value.Errorf("mlr does not support the geom \"%s\"", geom))
	}
}

// Evaluate returns a mapped aesthetic for some data.
func Evaluate(c *rt.Call, mapped, data value.Value) value.Value {
	return evaluateIn(c, mapped, Quoted(mapped), data.Items())
}
