package tidyr

import (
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
			data := wholeData(c)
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
	if data.IsAtomic() && !data.HasNA() {
		return data
	}
	sources := vec.Positions(data.Len())
	for row, known := range frame.Complete([]value.Value{data}, data.Len()) {
		if !known || data.IsList() && data.At(row).IsNull() {
			sources[row] = data.Len()
		}
	}
	return frame.Take(c, tibble.Stack(c, "replace", []value.Value{data, frame.Cast(c, data, replacement)}), sources).WithNames(data.Names())
}

func fill(c *rt.Call) value.Value {
	data, direction := tibble.Data(c, "data"), c.Choice(".direction")
	out, n := data.Clone(), frame.Rows(data)
	if data.Inherits("rowwise_df") {
		return data
	}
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

// wholeData returns a verb's table, which stops being taken row by row.
func wholeData(c *rt.Call) value.Value {
	if !slices.Contains([]string{"expand", "complete", "unnest"}, c.Name()) { // these make columns of them
		c.RefuseNamedDots()
	}
	data := tibble.Data(c, "data")
	if data.Inherits("rowwise_df") {
		return tibble.Of(data)
	}
	return data
}
