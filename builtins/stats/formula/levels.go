package formula

import (
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// AsFactor returns a character or logical variable as a factor, and any other as it is.
func AsFactor(c *rt.Call, column value.Value) value.Value {
	switch {
	case column.Kind() == value.Character:
		return frame.AsFactor(c, column.Bare())
	case column.Kind() == value.Logical && !column.IsMatrix():
		codes := value.Map(column.Ints(), func(b int32) int32 { return b + value.BoolToInt(b != value.NAInt) })
		return frame.NewFactor(codes, []string{"FALSE", "TRUE"})
	}
	return column
}

func (f *Frame) setLevels(c *rt.Call, spec Spec) {
	for i, column := range f.Columns.Values {
		name := f.Columns.Name(i)
		if wanted := spec.Levels.Field(name); !wanted.IsNull() {
			f.Columns.Values[i] = withLevels(c, name, column, wanted.Strings()).Share()
		} else if spec.DropLevels && column.IsFactor() {
			if used := frame.DropLevels(column); used != column {
				if !column.Attr("contrasts").IsNull() {
					c.Warn("contrasts dropped from factor %s due to missing levels", name)
				}
				f.Columns.Values[i] = used.WithoutAttrs("contrasts").Share()
			}
		}
	}
}

func withLevels(c *rt.Call, name string, column value.Value, levels []string) value.Value {
	if column.Kind() == value.Character {
		column = AsFactor(c, column)
	}
	if !column.IsFactor() {
		c.Warn("variable '%s' is not a factor", name)
		return column
	}
	column = frame.DropLevels(column)
	used := frame.Levels(column)
	codes := order.Match(value.Strs(used...), value.Strs(levels...))
	unknown := fit.Take(used, fit.Where(len(used), func(i int) bool { return codes[i] == value.NAInt }))
	if len(unknown) > 0 {
		panic(value.Errorf("factor %s has new level%s %s", name, format.Plural(len(used)), strings.Join(unknown, ", ")).
			WithHint("the model knows only %s", strings.Join(levels[:min(len(levels), 12)], ", ")))
	}
	return frame.Recode(column, codes, levels).WithoutAttrs("contrasts")
}

// XLevels returns the levels of each categorical predictor, or NULL if there is no predictor.
func (f *Frame) XLevels(c *rt.Call) value.Value {
	first := int(value.BoolToInt(f.Terms.Response))
	if first == len(f.Terms.Variables) {
		return value.Null
	}
	levels := value.Items{Names: []string{}}
	for v := first; v < len(f.Terms.Variables); v++ {
		if column := f.Columns.Values[v]; column.IsFactor() || column.Kind() == value.Character {
			levels.Add(f.Columns.Name(v), AsFactor(c, column).Attr("levels"))
		}
	}
	return levels.List()
}

// DataClass returns the kind of variable that a column is, as dataClasses records it.
func DataClass(column value.Value) string {
	switch {
	case column.Kind() == value.Logical:
		return "logical"
	case column.Inherits("ordered"):
		return "ordered"
	case column.IsFactor():
		return "factor"
	case column.Kind() == value.Character:
		return "character"
	case !column.IsNumber() || column.Inherits("Date") || column.Inherits("POSIXt") || column.Inherits("difftime"):
		return "other"
	case column.IsMatrix():
		return "nmatrix." + strconv.Itoa(column.Dim()[1])
	}
	return "numeric"
}

// CheckClasses stops if a variable is not of the kind that it was when a model was fitted.
func (f *Frame) CheckClasses(fitted value.Value) {
	categorical := func(class string) bool { return class == "factor" || class == "ordered" || class == "character" }
	var wrong, was, is []string
	for i, at := range vec.MatchNames(f.Columns.Names, fitted.Names()) {
		if at < 0 {
			continue
		}
		if old, now := fitted.Strings()[at], DataClass(f.Columns.Values[i]); old != now && (!categorical(old) || !categorical(now)) {
			wrong, was, is = append(wrong, f.Columns.Name(i)), append(was, old), append(is, now)
		}
	}
	if len(wrong) == 1 {
		panic(value.Errorf("variable '%s' was fitted with type \"%s\" but type \"%s\" was supplied", wrong[0], was[0], is[0]))
	}
	if len(wrong) > 1 {
		panic(value.Errorf("variables ‘%s’ were specified with different types from the fit", strings.Join(wrong, "’, ‘")))
	}
}
