package reshape2

import (
	"slices"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const castFormals = "data, formula, fun.aggregate = NULL, ..., margins = NULL, subset = NULL, fill = NULL, drop = TRUE, value.var = guess_value(data)"

var casting = []rt.Builtin{
	{
		Name: "dcast", Formals: castFormals, Flags: rt.Lazy,
		Help: "Turns long data into a wide data frame, as rows ~ columns.", Example: `dcast(sleep, ID ~ group, value.var = "extra")`,
		Fn: func(c *rt.Call) value.Value {
			axes, cells := cast(c)
			if len(axes) != 2 {
				panic(value.Errorf("Dataframes have at most two output dimensions"))
			}
			columns, height := axes[0].keys, axes[0].groups.Count
			for j, name := range axes[1].labels(c) {
				columns.Add(name, frame.Take(c, cells, value.Map(vec.Positions(height), func(i int) int { return j*height + i })))
			}
			return frame.New(columns)
		},
	},
	{
		Name: "acast", Formals: castFormals, Flags: rt.Lazy,
		Help: "Turns long data into a matrix or array, as rows ~ columns.", Example: `acast(sleep, ID ~ group, value.var = "extra")`,
		Fn: func(c *rt.Call) value.Value {
			axes, cells := cast(c)
			return frame.Unfactor(cells).Bare().WithDim(value.Map(axes, func(a axis) int { return a.groups.Count })...).
				WithDimNames(value.Map(axes, func(a axis) []string { return a.labels(c) })...)
		},
	},
	{
		Name: "colsplit", Formals: "string, pattern, names", Help: "Splits text into the columns of a data frame.", Example: `colsplit("a_1", "_", c("letter", "number"))`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("names").Len() == 0 {
				panic(rt.Invalid("names"))
			}
			pieces := c.Do("stringr::str_split_fixed", c.Arg("string"), c.Arg("pattern"), value.Int(c.Arg("names").Len()))
			return c.DoWith("type.convert", value.Of(c.Do("as.data.frame", pieces).WithNames(slices.Clone(c.Strings("names")))).With("as.is", value.True))
		},
	},
}

// axis is one side of a casting formula.
type axis struct {
	groups group.Groups
	keys   value.Items
}

func (a axis) labels(c *rt.Call) []string {
	return c.DoWith("paste", value.Of(a.keys.Values...).With("sep", value.Str("_"))).Strings()
}

// valueColumn returns the name of the column that fills the cells.
func valueColumn(c *rt.Call, names []string) string {
	switch {
	case c.Has("value.var") && !slices.Contains(names, c.Str("value.var")):
		panic(value.Errorf("value.var (%s) not found in input", c.Str("value.var")))
	case c.Has("value.var"):
		return c.Str("value.var")
	case slices.Contains(names, "value") || len(names) == 0:
		return "value"
	}
	c.Message("Using " + names[len(names)-1] + " as value column: use value.var to override.\n")
	return names[len(names)-1]
}

func sidesOf(expr value.Value) []value.Value {
	if expr.Callee() != "~" {
		return []value.Value{expr}
	}
	return slices.Concat(value.Map(expr.Call().Args, sidesOf)...)
}

// keysOf returns the variables of each side of the formula.
func keysOf(c *rt.Call, data value.Value, measure string) []value.Items {
	f := c.Expr("formula")
	if f.Callee() == "~" { // not evaluated, because it may hold ...
		f = formula.New(f, c.ArgEnv("formula").Value())
	} else {
		f = formula.As(c, c.Arg("formula"))
	}
	env, n := frames.DataEnv(data, formula.Env(c, f)), frame.Rows(data)
	return value.Map(sidesOf(f), func(side value.Value) value.Items {
		var keys value.Items
		for _, expr := range frames.Summands(side) {
			if expr.Symbol() == "..." {
				keys = keys.Join(data.Items().Without(append(formula.Variables(f), measure)...))
			} else {
				keys.Add(rt.Label(expr), frames.FitColumn(c, c.Eval(expr, env), n))
			}
		}
		if keys.Len() == 0 {
			keys.Add(".", vec.Recycle(value.Str("."), n))
		}
		return keys
	})
}

// withMargins repeats the rows for each margin that is asked for. In the copy, that variable and the
// later ones of its side have the level (all).
func withMargins(c *rt.Call, sides []value.Items, values value.Value) value.Value {
	wanted := c.Arg("margins")
	for s := range sides {
		var cuts []int
		for k, name := range sides[s].Names {
			if name != "." && (wanted == value.True || wanted.Kind() == value.Character && slices.Contains(wanted.Strings(), name)) {
				cuts = append(cuts, k)
			}
		}
		n := values.Len()
		rows := slices.Repeat(vec.Positions(n), 1+len(cuts))
		for each := range sides {
			sides[each] = frame.TakeColumns(c, sides[each], rows)
		}
		values = frame.Take(c, values, rows)
		for copied, from := range cuts {
			for k := from; k < sides[s].Len(); k++ {
				sides[s].Values[k] = withAll(c, sides[s].Values[k], (copied+1)*n, n)
			}
		}
	}
	return values
}

// withAll returns a key as a factor whose n elements from start on are (all), its last level.
func withAll(c *rt.Call, key value.Value, start, n int) value.Value {
	key = frame.AsFactor(c, key)
	levels, codes := frame.Levels(key), slices.Clone(key.Ints())
	if !slices.Contains(levels, "(all)") {
		levels = append(slices.Clip(levels), "(all)")
	}
	copy(codes[start:], slices.Repeat([]int32{int32(len(levels))}, n))
	return frame.NewFactor(codes, slices.Clone(levels))
}

// cast returns the axes of the result and a value for each cell, first axis fastest.
func cast(c *rt.Call) ([]axis, value.Value) {
	data := frames.AsFrame(c, c.Arg("data"))
	measure := valueColumn(c, data.Names())
	if condition := c.Expr("subset"); condition.Callee() == "." && condition.Len() == 2 {
		data = c.Eval(value.NewCall(c.Provided("subset"), value.Of(data, condition.Call().Args[0])), c.ArgEnv("subset"))
	} else if !condition.IsNull() {
		panic(c.Unsupported("anything but .(condition) as the subset"))
	}
	sides, values := keysOf(c, data, measure), data.Field(measure)
	if !c.Arg("margins").IsNull() {
		values = withMargins(c, sides, values)
	}
	n := sides[0].Values[0].Len()
	cells := group.Whole(n)
	axes := value.Map(sides, func(keys value.Items) (a axis) {
		a.groups, a.keys = frames.SortedGroups(c, keys, n, c.Bool("drop"))
		cells = group.Cross(cells, a.groups)
		return a
	})
	fn, fill, sources := c.Arg("fun.aggregate"), c.Arg("fill"), cells.Firsts()
	if fn.IsNull() && slices.ContainsFunc(cells.Sizes(), func(size int32) bool { return size > 1 }) {
		c.Message("Aggregation function missing: defaulting to length\n")
		fn = c.Provided("length")
	}
	if !fn.IsNull() {
		summary := c.Callback(c.Do("match.fun", fn), "fun.aggregate(x, ...)")
		if cells, sources = cells.Compact(); fill.IsNull() && cells.Count < len(sources) {
			fill = summary.Call(frame.Take(c, values, nil))
		}
		values = frame.Stack(c, value.Map(cells.Split(c, values), func(part value.Value) value.Value {
			if part = summary.Call(part); part.Len() != 1 {
				panic(value.Errorf("the aggregation function must give one value, not %d", part.Len()))
			}
			return part.Share()
		}))
	}
	if values = frame.Unfactor(values); fill.IsNull() {
		return axes, frame.Take(c, values, sources)
	}
	for cell, source := range sources {
		if source < 0 || fn.IsNull() && values.IsNAAt(source) {
			sources[cell] = values.Len()
		}
	}
	return axes, frame.Take(c, frame.Stack(c, []value.Value{values, fill}), sources)
}
