package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// isTibble reports whether replacement in data follows a tibble's stricter rules.
func isTibble(c *rt.Call, data value.Value) bool {
	return data.Inherits("tbl_df") && !c.IsDormant("tbl_df")
}

// wholeColumn returns a value as a column of data. In a tibble it keeps its names.
func wholeColumn(c *rt.Call, data, column value.Value) value.Value {
	n := frame.Rows(data)
	if column.IsNull() || !isTibble(c, data) {
		return FitColumn(c, column, n)
	}
	checkHeight(column, n)
	return frame.Repeat(c, column, n)
}

// checkTibbleSize stops if data is a tibble, and a replacement for n rows has neither so many nor one.
func checkTibbleSize(c *rt.Call, data, replacement value.Value, n int) {
	if !isTibble(c, data) {
		return
	}
	if !replacement.IsList() || replacement.Inherits("POSIXlt") {
		checkHeight(replacement, n)
		return
	}
	for _, part := range replacement.Elems() {
		checkHeight(part, n)
	}
}

func checkHeight(part value.Value, n int) {
	if height := frame.Height(part); height != 1 && height != n && !part.IsNull() {
		panic(value.Errorf("Assigned data must be compatible with existing data.\n✖ %d row%s must be assigned.\n✖ Assigned data has %d rows.", n, format.Plural(n), height).
			WithHint("a tibble recycles only a single value: use rep() to fill a column, or as.list() to fill a row"))
	}
}

// checkTibbleRows stops if data is a tibble, and the subscript i would be recycled or leave a gap.
func checkTibbleRows(c *rt.Call, data, i value.Value, rows place) {
	switch n := frame.Rows(data); {
	case !isTibble(c, data):
	case i.Kind() == value.Logical && i.Len() != 1 && i.Len() != n:
		panic(value.Errorf("Can't assign rows: a logical subscript must be size 1 or %d, not %d.", n, i.Len()))
	case len(rows.added) > 0 && len(rows.added) > len(slices.DeleteFunc(slices.Clone(rows.positions), func(row int) bool { return row < n })):
		panic(value.Errorf("Can't assign to rows beyond the end with non-consecutive locations."))
	}
}
