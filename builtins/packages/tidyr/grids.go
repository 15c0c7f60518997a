package tidyr

import (
	"math"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var grids = []rt.Builtin{
	{
		Name: "expand_grid", Formals: `..., .name_repair = "check_unique", .vary = "slowest"`, Flags: rt.Lazy, Unsupported: ".name_repair .vary",
		Help: "Makes a tibble of every combination of some vectors, last one fastest.", Example: `expand_grid(n = 1:2, arm = c("a", "b"))`,
		Fn: func(c *rt.Call) value.Value { return crossed(c, value.Null, false) },
	},
	{
		Name: "crossing", Formals: `..., .name_repair = "check_unique"`, Flags: rt.Lazy, Unsupported: ".name_repair",
		Help: "Makes a tibble of every combination of the sorted distinct values of some vectors.", Example: "crossing(a = c(2, 1, 2), b = 1:2)",
		Fn: func(c *rt.Call) value.Value { return crossed(c, value.Null, true) },
	},
	{
		Name: "nesting", Formals: `..., .name_repair = "check_unique"`, Flags: rt.Lazy, Unsupported: ".name_repair",
		Help: "Lists the combinations that occur, in order.", Example: "nesting(a = c(2, 1, 2), b = c(1, 1, 1))",
		Fn: func(c *rt.Call) value.Value { return frames.SortedValues(c, c.Forward(c.Provided("tibble::tibble"))) },
	},
	{
		Name: "full_seq", Formals: "x, period, tol = 1e-06",
		Help: "Fills the gaps in a regular sequence.", Example: "full_seq(c(1, 4), 1)",
		Fn: func(c *rt.Call) value.Value {
			first, period := c.Do("min", c.Arg("x")).Share(), c.Float("period")
			for _, x := range c.Floats("x") {
				if math.Abs(math.Remainder(x-first.FloatAt(0), period)) > c.Float("tol") {
					panic(value.Errorf("`x` is not a regular sequence."))
				}
			}
			return c.DoWith("seq", value.Of(first, c.Do("max", c.Arg("x"))).With("by", c.Arg("period")))
		},
	},
	{
		Name: "expand", Formals: `data, ..., .name_repair = "check_unique"`, Flags: rt.Lazy, Unsupported: ".name_repair",
		Help: "Makes every combination of the values of some columns.", Example: "expand(mtcars, cyl, am)",
		Fn: func(c *rt.Call) value.Value {
			return inEachGroup(c, func(data value.Value) value.Value { return crossed(c, data, true) })
		},
	},
	{
		Name: "complete", Formals: "data, ..., fill = list(), explicit = TRUE", Flags: rt.Lazy, Unsupported: "explicit",
		Help: "Adds a row for each combination of some columns that is absent.", Example: "complete(tibble(a = 1:2, b = 1:2, n = 5), a, b)",
		Fn: func(c *rt.Call) value.Value {
			return inEachGroup(c, func(data value.Value) value.Value {
				grid := crossed(c, data.Share(), true)
				return replaceMissing(c, c.Do("dplyr::full_join", grid, data, grid.Attr("names")), c.Opt("fill"))
			})
		},
	},
	{
		Name: "uncount", Formals: "data, weights, ..., .remove = TRUE, .id = NULL", Flags: rt.Lazy,
		Help: "Repeats each row as often as a count says.", Example: `uncount(tibble(x = c("a", "b"), n = 1:2), n)`,
		Fn: func(c *rt.Call) value.Value {
			data, q := wholeData(c), rlang.Arg(c, "weights")
			n := frame.Rows(data)
			counts := frames.FitColumn(c, c.Eval(q.Expr, frames.DataEnv(data, q.Scope())), n).Share()
			if c.Bool(".remove") {
				data = tibble.WithColumns(data, data.Items().Without(q.Expr.Symbol()))
			}
			out := tibble.TakeRows(c, data, vec.Resolve(c.Do("rep", vec.Sequence(n), counts), n, nil))
			if c.Arg(".id").IsNull() {
				return out
			}
			return out.WithField(c.Str(".id"), c.Do("sequence", counts))
		},
	},
}

// inEachGroup returns f of the argument data, or of each of its groups, stacked after their keys.
func inEachGroup(c *rt.Call, f func(data value.Value) value.Value) value.Value {
	data := tibble.Data(c, "data")
	if !data.Inherits("grouped_df") {
		return f(data)
	}
	return c.Do("dplyr::group_modify", data, c.NewFunction(rt.Builtin{Name: c.Name(), Formals: "data, keys", Fn: func(c *rt.Call) value.Value {
		return f(c.Arg("data"))
	}}))
}

func crossed(c *rt.Call, data value.Value, distinct bool) value.Value {
	var vectors, columns value.Items
	var isNamed []bool
	for _, q := range rlang.Dots(c) {
		v := c.Eval(q.Expr, frames.DataEnv(data, q.Scope()))
		if distinct && !v.IsNull() {
			v = frames.SortedValues(c, v)
		}
		if !v.IsNull() {
			vectors.Add(q.Label(), v)
			isNamed = append(isNamed, q.Name != "")
		}
	}
	for k, column := range frames.CrossedRows(c, vectors).Values {
		if frame.Is(column) && isNamed[k] {
			columns.Add(vectors.Name(k), frame.Renumber(column))
		} else if frame.Is(column) {
			columns = columns.Join(column.Items())
		} else {
			columns.Add(vectors.Name(k), column)
		}
	}
	return tibble.New(columns)
}
