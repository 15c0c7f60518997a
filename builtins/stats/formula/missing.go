package formula

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// HandleMissing applies a function such as na.omit, given by name or value; NULL is the option.
func (f *Frame) HandleMissing(c *rt.Call, action value.Value) {
	if action.IsNull() {
		action = c.Option("na.action")
	}
	name := "na.omit"
	if b := rt.BuiltinOf(action); b != nil {
		name = b.Name
	} else if action.Kind() == value.Character && action.Len() > 0 {
		name = action.Strings()[0]
	} else if !action.IsNull() {
		name = ""
	}
	switch name {
	case "na.pass":
	case "na.fail":
		if f.incomplete() != nil {
			panic(value.Errorf("missing values in object"))
		}
	case "na.omit", "na.exclude":
		f.omit(c, name[len("na."):])
		f.Times = value.Null
	default:
		*f = *FrameOf(c.Invoke(c.Do("match.fun", action), f.Value()).WithAttr("terms", f.Terms.Value))
	}
}

// incomplete marks the rows that have a missing value, or returns nil if none has.
func (f *Frame) incomplete() []bool {
	var marks []bool
	for _, column := range f.Columns.Values {
		if !hasMissing(column) {
			continue
		}
		if marks == nil {
			marks = make([]bool, f.Rows)
		}
		for i := range column.Len() {
			if column.IsNAAt(i) {
				marks[i%f.Rows] = true
			}
		}
	}
	return marks
}

func hasMissing(column value.Value) bool {
	switch column.Kind() {
	case value.Double:
		return !fit.AllFinite(column.Floats()) && slices.ContainsFunc(column.Floats(), math.IsNaN)
	case value.Integer, value.Logical:
		return slices.Contains(column.Ints(), value.NAInt)
	case value.Character:
		return slices.Contains(column.Strings(), value.NAString)
	}
	return false
}

func (f *Frame) omit(c *rt.Call, class string) {
	marks := f.incomplete()
	if marks == nil {
		return
	}
	gone := fit.Where(f.Rows, func(i int) bool { return marks[i] })
	f.Omitted = value.FromInts(gone, 1).WithNames(fit.Take(f.Names(c), gone)).WithClass(class).Share()
	f.Take(fit.Where(f.Rows, func(i int) bool { return !marks[i] }))
}

// Pad puts NA in the rows of a result that na.exclude left out of a fit.
func Pad(x, omitted value.Value) value.Value {
	if !omitted.Inherits("exclude") || x.IsNull() {
		return x
	}
	n := frame.Height(x) + omitted.Len()
	rows, next := make([]int, n), 0
	for _, i := range omitted.Ints() {
		if i < 1 || int(i) > n {
			panic(value.Errorf("invalid argument 'omit'"))
		}
		rows[i-1] = vec.NAPosition
	}
	for i := range rows {
		if rows[i] != vec.NAPosition {
			rows[i] = next
			next++
		}
	}
	padded := TakeRows(x, rows)
	fill := func(names []string) []string {
		names = slices.Clone(names)
		for k, name := range omitted.Names() {
			if names != nil {
				names[omitted.IntAt(k)-1] = name
			}
		}
		return names
	}
	if padded.IsMatrix() {
		return padded.WithDimNames(fill(padded.DimNames(0)), padded.DimNames(1))
	}
	return padded.WithNames(fill(padded.Names()))
}

// DescribeOmitted says how many rows were left out, or is empty if none was.
func DescribeOmitted(omitted value.Value) string {
	if omitted.Len() == 0 {
		return ""
	}
	return format.Int(int32(omitted.Len())) + " observation" + format.Plural(omitted.Len()) + " deleted due to missingness"
}
