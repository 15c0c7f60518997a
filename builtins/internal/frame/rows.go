package frame

import (
	"slices"
	"strconv"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// IsPlain reports whether a column is a vector whose elements can be moved about without dispatch:
// one without a class, a factor, a date or a time.
func IsPlain(column value.Value) bool {
	if !column.IsObject() {
		return column.Attr("dim").IsNull()
	}
	switch column.Attr("class").Strings()[0] {
	case "factor", "ordered", "Date", "POSIXct", "difftime":
		return column.Attr("dim").IsNull()
	}
	return false
}

// Take returns the given 0-based rows of any column, as [ would. A negative row gives NA.
func Take(c *rt.Call, column value.Value, rows []int) value.Value {
	switch {
	case !column.HasAttrs() || !column.IsVector():
		return column.Take(rows)
	case IsPlain(column):
		return LikeColumn(vec.Select(column, rows), column)
	case Is(column):
		return TakeRows(c, column, rows)
	case column.IsMatrix():
		return c.DoWith("[", value.Of(column, Index(rows), value.Missing).With("drop", value.False))
	}
	return c.Do("[", column, Index(rows))
}

// LikeColumn gives elements taken from a plain column the attributes that say what they mean.
func LikeColumn(elements, column value.Value) value.Value {
	if !column.IsObject() {
		return elements
	}
	attrs := slices.Clone(elements.Attrs())
	for _, attr := range column.Attrs() {
		switch attr.Name {
		case "levels", "class", "contrasts", "tzone", "units":
			attrs = append(attrs, attr)
		}
	}
	return elements.WithAttrs(attrs)
}

// Index returns 0-based positions as an R subscript, with NA for a negative one.
func Index(positions []int) value.Value {
	return value.Ints(value.Map(positions, func(p int) int32 {
		if p < 0 {
			return value.NAInt
		}
		return int32(p + 1)
	}))
}

// TakeColumns returns the given rows of each column.
func TakeColumns(c *rt.Call, columns value.Items, rows []int) value.Items {
	taken := value.Map(columns.Values, func(column value.Value) value.Value { return Take(c, column, rows) })
	return value.Items{Values: taken, Names: slices.Clip(columns.Names)}
}

// TakeRows returns data[rows, , drop = FALSE], for 0-based rows, with R's row names.
func TakeRows(c *rt.Call, data value.Value, rows []int) value.Value {
	attrs := make([]value.Attr, 0, len(data.Attrs()))
	for _, attr := range data.Attrs() {
		if attr.Name != "row.names" && attr.Name != "class" {
			attrs = append(attrs, attr)
		}
	}
	attrs = append(attrs,
		value.Attr{Name: "row.names", Value: TakeRowNames(data, rows)},
		value.Attr{Name: "class", Value: data.Attr("class")})
	return value.ListOf(TakeColumns(c, data.Items(), rows).Values...).WithAttrs(attrs)
}

// TakeRowNames returns the stored row names of some rows of a data frame, made unique.
func TakeRowNames(data value.Value, rows []int) value.Value {
	names, n := data.Attr("row.names"), Rows(data)
	if vec.IsCompactRowNames(names) {
		names = Index(rows)
	} else {
		names = names.Take(rows)
	}
	if areDistinctRows(rows, n) {
		return vec.StoredRowNames(names)
	}
	if repeats, ok := numberRepeats(names, rows, n); ok {
		return value.Strings(repeats)
	}
	texts := vec.Strings(vec.Quiet{}, names)
	for i, row := range rows {
		if row >= n {
			texts[i] = value.NAString
		}
		texts[i] = format.ShowNA(texts[i], "NA")
	}
	return value.Strings(MakeUnique(texts, "."))
}

// numberRepeats is MakeUnique for the names of a resample, without hashing. It declines if a row
// does not exist, or if a name has a dot and so might be what a repeat would be called.
func numberRepeats(names value.Value, rows []int, n int) ([]string, bool) {
	if n > 8*len(rows) || slices.ContainsFunc(rows, func(row int) bool { return row < 0 || row >= n }) {
		return nil, false
	}
	seen, ends, text := make([]int32, n), make([]int, len(rows)), make([]byte, 0, 8*len(rows))
	for i, row := range rows {
		if names.Kind() == value.Integer {
			text = strconv.AppendInt(text, int64(names.IntAt(i)), 10)
		} else if name := names.Strings()[i]; strings.Contains(name, ".") {
			return nil, false
		} else {
			text = append(text, name...)
		}
		if seen[row] > 0 {
			text = strconv.AppendInt(append(text, '.'), int64(seen[row]), 10)
		}
		seen[row]++
		ends[i] = len(text)
	}
	all, start := string(text), 0
	return value.Map(ends, func(end int) (name string) {
		name, start = all[start:end], end
		return name
	}), true
}

func areDistinctRows(rows []int, n int) bool {
	last, rising := -1, true
	for _, row := range rows {
		if row < 0 || row >= n {
			return false
		}
		rising, last = rising && row > last, row
	}
	if rising {
		return true
	}
	seen := make([]bool, n)
	for _, row := range rows {
		if seen[row] {
			return false
		}
		seen[row] = true
	}
	return true
}

// ReplacementArgs returns the subscripts and the new value of a method whose formals are
// x, ... and value. The value need not be named.
func ReplacementArgs(c *rt.Call) ([]value.Value, value.Value) {
	indices := c.Subscripts()
	if c.Has("value") || len(indices) == 0 {
		return indices, c.Arg("value")
	}
	return indices[:len(indices)-1], indices[len(indices)-1]
}
