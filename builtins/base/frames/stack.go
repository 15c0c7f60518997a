package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var stacking = []rt.Builtin{
	{
		Name: "stack", Formals: "x, select, drop = FALSE, ...", Flags: rt.Generic | rt.Lazy,
		Help: "Stacks vectors into one column, with another that says where each value came from.", Example: "stack(list(a = 1:2, b = 3))",
		Fn: stack,
	},
	{
		Name: "unstack", Formals: "x, form, ...", Flags: rt.Generic,
		Help: "Splits one column by another into separate columns.", Example: "unstack(PlantGrowth)",
		Fn: unstack,
	},
}

// RepeatEach returns a factor in which level k occurs counts[k] times running.
func RepeatEach(levels []string, counts []int) value.Value {
	var codes []int32
	for k, count := range counts {
		codes = append(codes, slices.Repeat([]int32{int32(k + 1)}, count)...)
	}
	return frame.NewFactor(codes, levels)
}

func stack(c *rt.Call) value.Value {
	x := c.Do("as.list", c.Arg("x"))
	if c.Has("select") {
		x = c.Do("[", x, c.Eval(c.Expr("select"), PositionEnv(x.Names(), c.ArgEnv("select"))))
	}
	var vectors value.Items
	for j, part := range x.Elems() {
		if part.IsVector() && len(part.WithoutAttrs("names").Attrs()) == 0 {
			vectors.Add(x.Items().Name(j), part)
		}
	}
	switch {
	case vectors.Len() == 0:
		panic(value.Errorf("at least one vector element is required"))
	case vectors.Names == nil:
		panic(value.Errorf("arguments imply differing number of rows: %d, 0", vec.Concat(c, vectors.Values).Len()))
	case vectors.Len() < x.Len():
		c.Warn("non-vector columns will be ignored")
	}
	origins := RepeatEach(vectors.Names, value.Map(vectors.Values, value.Value.Len))
	if c.Bool("drop") {
		origins = frame.DropLevels(origins)
	}
	return frame.New(value.Named("values", vec.Combine(c, vectors, true, false)).With("ind", origins))
}

func unstack(c *rt.Call) value.Value {
	x := c.Arg("x")
	var sides []value.Value
	if c.Has("form") && c.Arg("form").Call() != nil {
		env := DataEnv(x, c.Env())
		sides = value.Map(c.Arg("form").Call().Args, func(expr value.Value) value.Value { return c.Eval(expr, env) })
	} else if frame.Is(x) {
		sides = x.Elems()
	}
	if len(sides) != 2 {
		panic(value.Errorf("'form' must be a two-sided formula"))
	}
	parts := c.Do("split", frame.Unfactor(sides[0]), sides[1])
	if slices.ContainsFunc(parts.Elems(), func(part value.Value) bool { return part.Len() != parts.At(0).Len() }) {
		return parts
	}
	return Combine(c, parts.Items(), true)
}

// Melt stacks some measures of n rows. It returns the kept columns repeated to match, a factor that
// names each value's measure, and the values. Measures of different kinds lose their attributes.
func Melt(c *rt.Call, kept, measures value.Items, n int) (columns value.Items, keys, values value.Value) {
	parts := measures.Values
	if slices.ContainsFunc(parts, func(part value.Value) bool {
		return slices.ContainsFunc([]string{"class", "levels", "scaled:center"}, func(name string) bool {
			return !vec.Identical(part.Attr(name), parts[0].Attr(name))
		})
	}) {
		c.Warn("attributes are not identical across measure variables; they will be dropped")
		parts = value.Map(parts, func(part value.Value) value.Value { return frame.Unfactor(part).Bare() })
	}
	keys, values = RepeatEach(measures.Names, slices.Repeat([]int{n}, len(parts))), frame.Stack(c, parts)
	columns = value.Items{Names: slices.Clip(kept.Names), Values: value.Map(kept.Values, func(column value.Value) value.Value {
		return frame.Repeat(c, column, keys.Len())
	})}
	return columns, keys, values
}
