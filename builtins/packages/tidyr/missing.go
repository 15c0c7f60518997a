package tidyr

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var missingValues = []rt.Builtin{
	{
		Name: "drop_na", Formals: "data, ...", Flags: rt.Lazy,
		Help: "Drops the rows with a missing value in any of some columns.", Example: "nrow(drop_na(airquality, Ozone))",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, "data")
			columns := data.Items()
			if c.DotCount() > 0 {
				columns = tidyselect.Select(c, columns, rlang.Dots(c)...).From(columns)
			}
			return tibble.TakeRows(c, data, group.Where(frame.Complete(columns.Values, frame.Rows(data)), true))
		},
	},
	{
		Name: "replace_na", Formals: "data, replace, ...",
		Help: "Replaces missing values, in a vector or column by column.", Example: "replace_na(c(1, NA), 0)",
		Fn: func(c *rt.Call) value.Value { return replaceMissing(c, c.Arg("data"), c.Arg("replace")) },
	},
	{
		Name: "fill", Formals: `data, ..., .direction = c("down", "up", "downup", "updown"), .by = NULL`, Flags: rt.Lazy,
		Help: "Fills missing values with the nearest one above or below.", Example: "fill(tibble(x = c(1, NA)), x)",
		Fn: fill,
	},
}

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
		Fn: func(c *rt.Call) value.Value { return crossed(c, ungrouped(c), true) },
	},
	{
		Name: "complete", Formals: "data, ..., fill = list(), explicit = TRUE", Flags: rt.Lazy, Unsupported: "explicit",
		Help: "Adds a row for each combination of some columns that is absent.", Example: "complete(tibble(a = 1:2, b = 1:2, n = 5), a, b)",
		Fn: func(c *rt.Call) value.Value {
			grid := crossed(c, ungrouped(c), true)
			return replaceMissing(c, c.Do("dplyr::full_join", grid, c.Arg("data"), grid.Attr("names")), c.Opt("fill"))
		},
	},
	{
		Name: "uncount", Formals: "data, weights, ..., .remove = TRUE, .id = NULL", Flags: rt.Lazy, Unsupported: ".id",
		Help: "Repeats each row as often as a count says.", Example: `uncount(tibble(x = c("a", "b"), n = 1:2), n)`,
		Fn: func(c *rt.Call) value.Value {
			data, q := tibble.Data(c, "data"), rlang.Arg(c, "weights")
			n := frame.Rows(data)
			rows := c.Do("rep", vec.Sequence(n), frames.FitColumn(c, c.Eval(q.Expr, frames.DataEnv(data, q.Scope())), n))
			if c.Bool(".remove") {
				data = tibble.WithColumns(data, data.Items().Without(q.Expr.Symbol()))
			}
			return tibble.TakeRows(c, data, vec.Resolve(rows, n, nil))
		},
	},
}

func replaceMissing(c *rt.Call, data, replacement value.Value) value.Value {
	if frame.Is(data) {
		for i, name := range replacement.Names() {
			if column := data.Field(name); !column.IsNull() {
				data = data.WithField(name, replaceMissing(c, column, replacement.At(i)))
			}
		}
		return data
	}
	if replacement.Len() != 1 {
		panic(value.Errorf("Replacement for `data` must be length 1, not length %d.", replacement.Len()))
	}
	sources := vec.Positions(data.Len())
	for _, row := range group.Where(frame.Complete([]value.Value{data}, data.Len()), false) {
		sources[row] = data.Len()
	}
	return frame.Take(c, tibble.Stack(c, "replace", []value.Value{data, inTypeOf(c, data, replacement)}), sources).WithNames(data.Names())
}

func fill(c *rt.Call) value.Value {
	data, direction := tibble.Data(c, "data"), c.Choice(".direction")
	out, n := data.Clone(), frame.Rows(data)
	groups := group.By(frames.ColumnsNamed(data, append(tibble.GroupNames(data), tidyselect.Arg(c, data.Items(), ".by").Names()...)), n).Rows()
	for _, p := range tidyselect.Select(c, data.Items(), rlang.Dots(c)...) {
		sources := slices.Repeat([]int{-1}, n)
		for _, row := range group.Where(frame.Complete([]value.Value{data.At(p.At)}, n), true) {
			sources[row] = row
		}
		for _, rows := range groups {
			carry(sources, rows, strings.HasPrefix(direction, "up"))
			carry(sources, rows, strings.HasSuffix(direction, "up"))
		}
		out.SetElem(p.At, frame.Take(c, data.At(p.At), sources))
	}
	return out
}

// carry gives each of some rows that has no source the source of the row before, or after.
func carry(sources, rows []int, upwards bool) {
	last, inTurn := -1, slices.All(rows)
	if upwards {
		inTurn = slices.Backward(rows)
	}
	for _, row := range inTurn {
		if sources[row] < 0 {
			sources[row] = last
		}
		last = sources[row]
	}
}

func ungrouped(c *rt.Call) value.Value {
	data := tibble.Data(c, "data")
	if data.Inherits("grouped_df") {
		panic(c.Unsupported("grouped data as an argument"))
	}
	return data
}

func crossed(c *rt.Call, data value.Value, distinct bool) value.Value {
	var vectors, columns value.Items
	for _, q := range rlang.Dots(c) {
		v := c.Eval(q.Expr, frames.DataEnv(data, q.Scope()))
		if distinct && !v.IsNull() {
			v = frames.SortedValues(c, v)
		}
		if !v.IsNull() {
			vectors.Add(q.Label(), v)
		}
	}
	for k, column := range frames.CrossedRows(c, vectors).Values {
		if frame.Is(column) {
			columns = columns.Join(column.Items())
		} else {
			columns.Add(vectors.Name(k), column)
		}
	}
	return tibble.New(columns)
}
