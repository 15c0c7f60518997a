package tibble

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/base/text"
	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// family returns a word that two columns share if the tidyverse lets them be combined.
func family(column value.Value) string {
	switch {
	case column.IsFactor() || column.Kind() == value.Character:
		return "text"
	case column.Inherits("Date") || column.Inherits("POSIXt"):
		return "time"
	case column.IsAtomic():
		return "number"
	}
	return "list"
}

// CheckCombinable stops if some vectors mix text, numbers, times or lists.
func CheckCombinable(name string, parts ...value.Value) {
	var model value.Value
	for _, part := range parts {
		switch {
		case part.IsNull() || part.Kind() == model.Kind() && !part.IsObject() && !model.IsObject() || frame.IsBlank(part):
		case model.IsNull():
			model = part
		case family(part) != family(model):
			panic(value.Errorf("Can't combine <%s> and <%s> in `%s`.", typeLabel(model), typeLabel(part), name))
		}
	}
}

// Stack returns vectors end to end, which must be of types that can be combined.
func Stack(c *rt.Call, name string, parts []value.Value) value.Value {
	CheckCombinable(name, parts...)
	if len(parts) == 1 {
		return parts[0]
	}
	out := frame.Stack(c, calendar.OnOneScale(c, parts))
	if at := slices.IndexFunc(parts, func(part value.Value) bool { return part.Attr("dim").Len() == 1 }); at >= 0 && !out.IsObject() {
		return out.WithDim(out.Len()).WithAttr("class", parts[at].Attr("class"))
	}
	return out
}

// BindRows stacks data frames, with NA where one lacks a column.
func BindRows(c *rt.Call, tables []value.Value) value.Items {
	return frame.StackByName(c, tables, func(name string, parts []value.Value) value.Value { return Stack(c, name, parts) })
}

// typeLabel returns the short name of a column's type.
func typeLabel(column value.Value) string {
	if !column.IsObject() {
		switch kind := column.Kind(); {
		case kind <= value.List:
			return [...]string{"NULL", "raw", "lgl", "int", "dbl", "cpl", "chr", "list"}[kind]
		case column.IsFunction():
			return "fn"
		case kind == value.Symbol || kind == value.Environment:
			return kind.String()[:3]
		default:
			return kind.String()
		}
	}
	if Is(column) && !column.Inherits("grouped_df") && !column.Inherits("rowwise_df") {
		return "tibble"
	} else if column.Inherits(listOfClass) {
		return "list<tibble[," + strconv.Itoa(column.Attr("ptype").Len()) + "]>"
	}
	classes := []string{"factor", "ordered", "Date", "POSIXct", "POSIXlt", "difftime", "hms", frame.Class}
	if i := slices.Index(classes, column.Class()[0]); i >= 0 {
		return [...]string{"fct", "ord", "date", "dttm", "dttm", "drtn", "time", "df"}[i]
	}
	if bare := column.Share().WithoutAttrs("class"); column.Inherits("AsIs") {
		return "I<" + typeLabel(bare) + ">"
	} else if column.Inherits("haven_labelled") {
		return typeLabel(bare) + "+lbl"
	}
	return text.Abbreviate(column.Class()[0], 8, true)
}

// shapedLabel is typeLabel with the width of a column that has dimensions.
func shapedLabel(column value.Value) string {
	switch dim := column.Dim(); {
	case frame.Is(column):
		return typeLabel(column) + "[," + strconv.Itoa(column.Len()) + "]"
	case len(dim) == 1:
		return typeLabel(column) + "[1d]"
	case len(dim) > 1:
		return typeLabel(column) + "[," + strings.Join(value.Map(dim[1:], strconv.Itoa), ",") + "]"
	}
	return typeLabel(column)
}

// Like returns n rows of columns as the same kind of data frame as the model, grouped as far as it can be.
func Like(model value.Value, columns value.Items, n int) value.Value {
	out := frame.NewWith(columns, vec.CompactRowNames(n))
	switch {
	case !Is(model):
		return out
	case model.Inherits("rowwise_df"):
		return Of(out).WithAttr("class", model.Attr("class")).WithAttr("groups", model.Attr("groups"))
	}
	kept := slices.DeleteFunc(GroupNames(model), func(name string) bool { return !slices.Contains(columns.Names, name) })
	return WithGroups(Of(out), kept, KeepsEmptyGroups(model))
}

// WithColumns is Like for the model's own rows, whose names a plain data frame keeps.
func WithColumns(model value.Value, columns value.Items) value.Value {
	if !Is(model) {
		return frame.WithColumns(model, columns)
	}
	return Like(model, columns, frame.Rows(model))
}

// TakeRows returns some rows of a data frame. Row names are kept only if they are text.
func TakeRows(c *rt.Call, data value.Value, rows []int) value.Value {
	out := Like(data, frame.TakeColumns(c, data.Items(), rows), len(rows))
	if names := data.Attr("row.names"); names.Kind() == value.Character && !Is(data) {
		return out.WithAttr("row.names", value.Strings(Numbered(names.Take(rows).Strings())))
	}
	return out
}

// Numbered returns names with ... and the position after each that is empty or repeated.
func Numbered(names []string) []string {
	counts, unique := map[string]int{"": 1}, slices.Clone(names)
	for _, name := range names {
		counts[name]++
	}
	for i, name := range names {
		if counts[name] > 1 {
			unique[i] += "..." + strconv.Itoa(i+1)
		}
	}
	return unique
}
