// Package vectors has the functions that generate, rearrange, search and compare vectors.
package vectors

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// The parts of R's packages that are here.
var (
	Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{sequences, sorting, matching, selection, runs, nearEquality}}
	Utils  = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{ends, lists}}
	Stats  = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{naming}}
)

// pick returns x[positions + 1], through x's method if it has a class.
func pick(c *rt.Call, x value.Value, positions []int) value.Value {
	if x.IsObject() || !x.IsVector() || x.Attr("dim").Len() == 1 {
		return c.Do("[", x, value.FromInts(positions, 1))
	}
	return vec.Select(x, positions)
}

// lengthOf returns length(x), through x's method if it has a class.
func lengthOf(c *rt.Call, x value.Value) int {
	if x.IsObject() || x.Kind() == value.Environment {
		return int(c.Do("length", x).IntAt(0))
	}
	return x.Len()
}

// where returns the positions below n at which keep holds.
func where(n int, keep func(i int) bool) []int {
	var positions []int
	for i := range n {
		if keep(i) {
			positions = append(positions, i)
		}
	}
	return positions
}
