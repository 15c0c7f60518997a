package frame

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Cast returns a replacement in the type of a column, as the tidyverse wants it, and stops if that
// would lose anything.
func Cast(c *rt.Call, column, replacement value.Value) value.Value {
	switch isText := replacement.Kind() == value.Character; {
	case column.IsFactor() && isText:
		levels := Levels(column)
		if slices.ContainsFunc(replacement.Strings(), func(s string) bool { return s != value.NAString && !slices.Contains(levels, s) }) {
			panic(value.Errorf("Can't convert from <character> to <factor> due to loss of generality.").
				WithHint("the replacement must be a level already; as.character() makes text of the column"))
		}
		return AsFactor(c, replacement)
	case column.Kind() == value.Character && replacement.IsFactor():
		return Unfactor(replacement)
	case column.IsObject() || replacement.IsObject() || IsBlank(replacement):
	case column.IsNumber() && isText || column.Kind() == value.Character && replacement.IsNumber():
		panic(value.Errorf("Can't convert <%s> to <%s>.", replacement.Kind(), column.Kind()).
			WithHint("a column keeps its type when some of its values are replaced; convert it first"))
	case column.IsNumber() && replacement.IsNumber() && column.Kind() < replacement.Kind():
		narrow := vec.As(vec.Quiet{}, replacement.Share(), column.Kind())
		if !slices.EqualFunc(narrow.Floats(), replacement.Floats(), func(x, y float64) bool { return x == y || math.IsNaN(y) }) {
			panic(value.Errorf("Can't convert from <%s> to <%s> due to loss of precision.", replacement.Kind(), column.Kind()).
				WithHint("convert the column with as.numeric() first"))
		}
		return narrow
	}
	return replacement
}
