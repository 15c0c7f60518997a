// Package fit holds the numerics under statistical models: least squares by QR, iteratively
// reweighted least squares, and smoothers. It works on plain slices, with matrices stored by column.
// Helpers that hundreds of builtins call once are not inlined, which keeps the binary small.
package fit

import (
	"slices"

	"mlr/runtime/value"
)

// Take returns the elements of x at some positions.
//
//go:noinline
func Take[T any](x []T, positions []int) []T {
	return value.Map(positions, func(i int) T { return x[i] })
}

// Where returns the positions below n that pass a test.
//
//go:noinline
func Where(n int, test func(i int) bool) []int {
	positions := []int{}
	for i := range n {
		if test(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// Fill returns f of each position below n.
func Fill[T any](n int, f func(i int) T) []T {
	out := value.Alloc[T](n)
	for i := range out {
		out[i] = f(i)
	}
	return out
}

// Repeat returns n copies of x.
//
//go:noinline
func Repeat(x float64, n int) []float64 { return slices.Repeat([]float64{x}, n) }
