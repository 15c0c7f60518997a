package grouping

import (
	"slices"
	"strconv"

	"mlr/builtins/base/apply"
	"mlr/builtins/base/frames"
	"mlr/builtins/base/tables"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var aggregating = []rt.Builtin{
	{
		Name: "aggregate", Formals: "x, by, FUN, ..., simplify = TRUE, drop = TRUE", Flags: rt.Generic, Aliases: "aggregate.data.frame",
		Help: "Summarises columns within groups and returns a data frame.", Example: "aggregate(mpg ~ cyl, mtcars, mean)",
		Fn: func(c *rt.Call) value.Value {
			x, by := frames.AsFrame(c, c.Arg("x")), c.Arg("by")
			if by.Inherits("formula") {
				return c.DoWith("aggregate.formula", value.Of(by, x, c.Function("FUN")).Join(c.Dots()))
			} else if !by.IsList() {
				panic(value.Errorf("'by' must be a list").WithHint("write by = list(...) around the grouping variables"))
			}
			return aggregate(c, x.Items(), by.Items(), c.Bool("simplify"), c.Bool("drop"))
		},
	},
	{
		Name: "aggregate.formula", Formals: "x, data, FUN, ..., subset, na.action = na.omit, simplify = TRUE, drop = TRUE", Flags: rt.Method | rt.Lazy,
		Help: "Summarises the left side of a formula within the groups of the right side.", Fn: aggregateByFormula,
	},
	{
		Name: "ave", First: "...", Formals: "x, ..., FUN = mean",
		Help: "Replaces each value by the average, or another summary, of its group.", Example: "ave(1:4, c(1, 1, 2, 2))",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			g := group.Whole(x.Len())
			if c.DotCount() > 0 {
				g = groupsOf(c, c.DoWith("interaction", value.Of(c.Dots().Values...).With("drop", value.True)), x.Len())
			}
			fun := c.Callback(c.Function("FUN"), "FUN(X[[i]])")
			return putBack(c, x, g, value.Map(g.Split(c, x.WithoutAttrs("dim", "dimnames")), func(part value.Value) value.Value { return fun.Call(part) }))
		},
	},
}

func aggregateByFormula(c *rt.Call) value.Value {
	f, data := c.Arg("x"), c.Opt("data")
	left, right := formula.Sides(f)
	if left.IsNull() {
		panic(value.Errorf("argument 'x' must have both left and right hand sides"))
	}
	if data.IsMatrix() {
		data = frames.AsFrame(c, data)
	}
	if left.Symbol() == "." {
		others := data.Items().Without(formula.Variables(right)...).Names
		f = formula.Join(value.CallOf("cbind", value.Map(others, value.Sym)...), right, f.Attr(".Environment"))
	}
	variables := tables.Variables(c, f, data, "na.omit")
	measures := value.Named(variables.Name(0), variables.Values[0])
	if variables.Values[0].IsMatrix() {
		measures = frames.AsFrame(c, variables.Values[0]).Items()
	}
	return aggregate(c, measures, value.Items{Values: variables.Values[1:], Names: variables.Names[1:]}, c.Bool("simplify"), c.Bool("drop"))
}

func aggregate(c *rt.Call, measures, by value.Items, simplify, drop bool) value.Value {
	if measures.Len() == 0 || frame.Height(measures.Values[0]) == 0 {
		panic(value.Errorf("no rows to aggregate"))
	}
	g, keys := aggregateGroups(c, by, frame.Height(measures.Values[0]), drop)
	spread := vec.Positions(g.Count)
	if !drop {
		g, spread = g.Compact()
	}
	for j, column := range measures.Values {
		results := eachPart(c, usualShape, g.Split(c, column))
		if column = value.ListOf(results...); simplify {
			column = simplified(c, column)
		}
		keys.Add(measures.Name(j), frame.Take(c, column, spread))
	}
	return frame.New(keys).WithoutAttrs("class").WithClass(frame.Class)
}

// aggregateGroups returns the combinations of the variables, first one fastest, and their values.
func aggregateGroups(c *rt.Call, by value.Items, n int, drop bool) (group.Groups, value.Items) {
	var keys value.Items
	for k, key := range by.Values {
		name := by.Name(k)
		if name == "" {
			name = "Group." + strconv.Itoa(k+1)
		}
		if frame.Height(key) != n {
			panic(value.Errorf("arguments must have same length"))
		}
		keys.Add(name, key.WithoutAttrs("names"))
	}
	coded := value.Map(keys.Values, func(key value.Value) value.Value {
		if key.Kind() == value.Double && key.HasNA() { // NaN is a level of a factor, but no group
			key = c.Do("replace", key.Share(), c.Do("is.na", key), value.NA)
		}
		return frame.AsFactor(c, key)
	})
	if !drop && len(coded) > 0 {
		for k, f := range coded {
			if !keys.Values[k].IsFactor() {
				keys.Values[k] = frame.Take(c, keys.Values[k], group.Cells(f).Firsts())
			} else {
				keys.Values[k] = frame.LikeColumn(vec.Sequence(len(frame.Levels(f))), f)
			}
		}
		return group.Cells(coded...), value.Items{Values: frames.Grid(c, keys.Values), Names: keys.Names}
	}
	slices.Reverse(coded)
	g := group.Sorted(coded, n)
	samples := frame.TakeColumns(c, value.Of(coded...), g.Firsts()).Values
	g = g.Reorder(group.Where(frame.Complete(samples, g.Count), true))
	return g, frame.TakeColumns(c, keys, g.Firsts())
}

// simplified returns results of one length as a vector, or as a matrix with a row for each.
func simplified(c *rt.Call, results value.Value) value.Value {
	switch out := apply.Simplify(c, results, false); {
	case out == results:
		return results
	case out.IsMatrix():
		return c.Do("t", out)
	case results.At(0).IsObject() && frame.IsPlain(results.At(0)):
		return frame.Stack(c, results.Elems())
	default:
		return out.WithoutAttrs("names")
	}
}
