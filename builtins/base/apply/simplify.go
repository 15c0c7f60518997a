package apply

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// simplifyAs simplifies results as the named argument asks: TRUE, FALSE or "array".
func simplifyAs(c *rt.Call, results value.Value, argument string) value.Value {
	if c.Arg(argument).Kind() == value.Character {
		return Simplify(c, results, c.Str(argument) == "array")
	}
	if c.Bool(argument) {
		return Simplify(c, results, false)
	}
	return results
}

// Simplify turns a list of results of one length into a vector or matrix, as sapply does. With
// higher, arrays of one shape make an array with one more axis.
func Simplify(c *rt.Call, results value.Value, higher bool) value.Value {
	elems := results.Elems()
	if len(elems) == 0 {
		return results
	}
	first := elems[0]
	if first.Len() == 0 || slices.ContainsFunc(elems, func(v value.Value) bool { return v.Len() != first.Len() }) {
		return results
	}
	if first.Len() == 1 {
		if first.IsFactor() {
			return c.Do("unlist", results)
		}
		return vec.Combine(c, results.Items(), false, true)
	}
	if !slices.ContainsFunc(elems, func(v value.Value) bool { return !v.IsFactor() }) {
		elems = value.Map(elems, vec.Labels)
	}
	flat := vec.Concat(c, elems)
	if flat.Len() != first.Len()*len(elems) {
		return results
	}
	if higher && first.Dim() != nil && !slices.ContainsFunc(elems, func(v value.Value) bool { return !slices.Equal(v.Dim(), first.Dim()) }) {
		return stack(flat, first, len(elems), results.Names())
	}
	if higher && !slices.ContainsFunc(elems, func(v value.Value) bool { return !frame.Is(v) || frame.Rows(v) != 1 }) {
		return flat.WithDim(1, first.Len(), len(elems)).WithDimNames(frame.RowNames(first), first.Names(), results.Names())
	}
	return flat.WithDim(first.Len(), len(elems)).WithDimNames(first.Names(), results.Names())
}

// stack shapes flat as count arrays like model, along a new last axis.
func stack(flat, model value.Value, count int, names []string) value.Value {
	dim := model.Dim()
	axes := make([][]string, len(dim), len(dim)+1)
	for axis := range axes {
		axes[axis] = model.DimNames(axis)
	}
	out := flat.WithDim(append(dim, count)...).WithDimNames(append(axes, names)...)
	if labels := model.Attr("dimnames").Names(); labels != nil {
		return out.WithAttr("dimnames", out.Attr("dimnames").WithNames(append(slices.Clone(labels), "")))
	}
	return out
}
