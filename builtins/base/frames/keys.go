package frames

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// ColumnsNamed returns the columns with these names, all of which must exist.
func ColumnsNamed(data value.Value, names []string) []value.Value {
	return pickColumns(data, value.Strs(names...)).Elems()
}

// SharedNames returns the names that two data frames have in common.
func SharedNames(x, y value.Value) []string {
	return slices.DeleteFunc(slices.Clone(x.Names()), func(name string) bool { return !slices.Contains(y.Names(), name) })
}

// Summands returns the expressions that +, * or ~ join, less any dot.
func Summands(expr value.Value) []value.Value {
	switch callee := expr.Callee(); {
	case callee == "+" || callee == "*" || callee == "~":
		return slices.Concat(value.Map(expr.Call().Args, Summands)...)
	case expr.Symbol() == ".":
		return nil
	}
	return []value.Value{expr}
}

// SortedValues returns every level of a factor, or the sorted distinct values of another column.
// A missing value that occurs comes last.
func SortedValues(c *rt.Call, column value.Value) value.Value {
	if !column.IsFactor() {
		return frame.Take(c, column, group.Sorted([]value.Value{column}, frame.Height(column)).Firsts())
	}
	codes := vec.Sequence(len(frame.Levels(column)))
	if hasMissing(column) {
		codes = vec.Concat(c, []value.Value{codes, value.NA})
	}
	return frame.LikeColumn(codes, column)
}

// CrossedRows returns every combination of the elements of some vectors, last vector fastest.
func CrossedRows(c *rt.Call, vectors value.Items) value.Items {
	reversed := slices.Clone(vectors.Values)
	slices.Reverse(reversed)
	columns := Grid(c, reversed)
	slices.Reverse(columns)
	return value.Items{Values: columns, Names: slices.Clip(vectors.Names)}
}

// AllCombinations groups rows by some keys, with a group for each combination whether it occurs or
// not, last key fastest. It also returns the keys of each group.
func AllCombinations(c *rt.Call, keys value.Items) (group.Groups, value.Items) {
	values := value.Map(keys.Values, func(key value.Value) value.Value { return SortedValues(c, key) })
	labels := CrossedRows(c, value.Items{Values: values, Names: keys.Names})
	g, _ := group.Common(c, keys.Values, labels.Values, frame.Height(keys.Values[0]), frame.Height(labels.Values[0]))
	return g, labels
}

// SortedGroups groups n rows in the order of some keys, and returns the keys of each group. Unless
// drop is set, the combinations that do not occur are groups too.
func SortedGroups(c *rt.Call, keys value.Items, n int, drop bool) (group.Groups, value.Items) {
	if !drop && keys.Len() > 0 {
		return AllCombinations(c, keys)
	}
	g := group.Sorted(keys.Values, n)
	return g, frame.TakeColumns(c, keys, g.Firsts())
}
