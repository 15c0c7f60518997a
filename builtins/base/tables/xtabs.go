package tables

import (
	"slices"

	"mlr/builtins/base/factors"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var crossing = []rt.Builtin{
	{
		Name: "xtabs", Flags: rt.Lazy, Unsupported: "sparse",
		Formals: "formula = ~., data = parent.frame(), subset, sparse = FALSE, na.action, na.rm = FALSE, addNA = FALSE, " +
			"exclude = if (!addNA) c(NA, NaN), drop.unused.levels = FALSE",
		Help:    "Makes a table of counts or sums from a formula.",
		Example: "xtabs(~ cyl + am, mtcars)",
		Fn:      xtabs,
	},
}

// Variables returns the variables of a formula on the rows that the arguments data, subset and
// na.action select. missing is what to do about missing values if the caller does not say.
func Variables(c *rt.Call, f, data value.Value, missing string) value.Items {
	quoted := func(v value.Value) value.Value { return value.CallOf("quote", v) }
	args, env := value.Of(quoted(f)).With("data", quoted(data)), c.Env()
	if c.Has("subset") {
		args.Add("subset", c.Expr("subset"))
	}
	action := c.Provided(missing)
	if c.Has("na.action") {
		action = c.Arg("na.action")
	}
	return c.Eval(value.NewCall(c.Provided("model.frame"), args.With("na.action", action)), env).Items()
}

func xtabs(c *rt.Call) value.Value {
	f := formula.As(c, c.Arg("formula"))
	by := Variables(c, f, c.Opt("data"), "na.pass")
	var weights value.Value
	if left, _ := formula.Sides(f); !left.IsNull() {
		weights, by = by.Values[0], value.Items{Values: by.Values[1:], Names: by.Names[1:]}
	}
	if by.Len() == 0 {
		panic(value.Errorf("nothing to tabulate"))
	}
	by.Values = value.Map(by.Values, func(x value.Value) value.Value {
		if !x.IsFactor() {
			x = factors.Encode(c, x, c.Strings("exclude"))
		} else if c.Has("exclude") {
			x = c.DoWith("factor", value.Of(x, x.Attr("levels")).With("exclude", c.Arg("exclude")))
		}
		if c.Bool("addNA") {
			x = factors.AddNA(x, true)
		}
		if c.Bool("drop.unused.levels") {
			return frame.DropLevels(x)
		}
		return x
	})
	var out value.Value
	if weights.IsNull() {
		out = Count(by)
	} else {
		out = weightedTable(c, weights, by)
	}
	return out.WithClass("xtabs", "table").WithAttr("call", c.MatchedCall())
}

// weightedTable sums a variable in each cell. The columns of a matrix make one more dimension.
func weightedTable(c *rt.Call, weights value.Value, by value.Items) value.Value {
	if weights.IsFactor() {
		panic(value.Errorf("‘sum’ not meaningful for factors"))
	}
	if weights.IsMatrix() && weights.Dim()[1] > 1 {
		by.Values = value.Map(by.Values, func(f value.Value) value.Value { return frame.Repeat(c, f, weights.Len()) })
		dim, labels := weights.Dim(), c.Do("as.data.frame", weights).Names()
		codes := value.Map(vec.Positions(weights.Len()), func(i int) int32 { return int32(i/dim[0] + 1) })
		by = value.Items{Values: by.Values, Names: slices.Clone(by.Names)}.With("", frame.NewFactor(codes, labels))
	}
	cells := group.Cells(by.Values...)
	for i := range cells.IDs {
		if weights.IsNAAt(i) && c.Bool("na.rm") {
			cells.IDs[i] = group.None
		}
	}
	return Shape(sums(weights, cells), by)
}
