// Package frame builds and reads data frames and factors for the builtins that work on them.
package frame

import (
	"slices"
	"strconv"

	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Class is the class of a plain data frame.
const Class = "data.frame"

// Is reports whether v is a data frame. Its columns are v.Elems() or v.Items().
func Is(v value.Value) bool { return v.Inherits(Class) && v.IsList() }

// New returns a data frame with automatic row names. The columns must be equally tall.
func New(columns value.Items) value.Value {
	rows := 0
	if columns.Len() > 0 {
		rows = Height(columns.Values[0])
	}
	return NewWith(columns, vec.CompactRowNames(rows))
}

// NewWith returns a data frame with row names in their stored form: text, integers or
// vec.CompactRowNames.
func NewWith(columns value.Items, rowNames value.Value) value.Value {
	return value.ListOf(slices.Clone(columns.Values)...).WithAttrs([]value.Attr{
		{Name: "names", Value: namesOf(columns)},
		{Name: "class", Value: value.Str(Class)},
		{Name: "row.names", Value: rowNames},
	})
}

func namesOf(columns value.Items) value.Value {
	names := make([]string, columns.Len())
	copy(names, columns.Names)
	return value.Strings(names)
}

// WithColumns returns a data frame with the rows and other attributes of model, and these columns.
func WithColumns(model value.Value, columns value.Items) value.Value {
	return value.ListOf(slices.Clone(columns.Values)...).WithAttrsOf(model).WithAttr("names", namesOf(columns))
}

// Rows returns the number of rows of a data frame.
func Rows(data value.Value) int {
	names := data.Attr("row.names")
	if vec.IsCompactRowNames(names) {
		n := int(names.IntAt(1))
		return max(n, -n)
	}
	return names.Len()
}

// Height returns the number of rows of a column: a vector, matrix, date-time list or data frame.
func Height(column value.Value) int {
	switch dim := column.Attr("dim"); {
	case !dim.IsNull():
		return int(dim.IntAt(0))
	case !column.IsList() || !column.IsObject():
	case Is(column):
		return Rows(column)
	case column.Inherits("POSIXlt"):
		return column.At(0).Len()
	}
	return column.Len()
}

// RowNames returns the row names of a data frame as text, automatic ones included.
func RowNames(data value.Value) []string {
	return vec.Strings(vec.Quiet{}, vec.GetAttr(data, "row.names"))
}

// HasAutomaticRowNames reports whether the rows are merely numbered, so that as.matrix drops their names.
func HasAutomaticRowNames(data value.Value) bool {
	names := data.Attr("row.names")
	return names.Len() == 0 || vec.IsCompactRowNames(names) && names.IntAt(1) <= 0
}

// Renumber returns a data frame with automatic row names.
func Renumber(data value.Value) value.Value {
	return data.WithAttr("row.names", vec.CompactRowNames(Rows(data)))
}

// MakeUnique returns names with a separator and a number after each repeat, as make.unique does.
func MakeUnique(names []string, sep string) []string {
	next := make(map[string]int, len(names)) // 0 for a name that is still to come
	for _, name := range names {
		next[name] = 0
	}
	if len(next) == len(names) {
		return names
	}
	unique := slices.Clone(names)
	for i, name := range names {
		k := next[name]
		for taken := k > 0; taken; k++ {
			unique[i] = format.ShowNA(name, "NA") + sep + strconv.Itoa(k)
			_, taken = next[unique[i]]
		}
		next[unique[i]] = 1
		next[name] = max(k, 1)
	}
	return unique
}
