package fit

import (
	"math"

	"mlr/runtime/rmath"
)

// Total returns the compensated sum of f over the positions below n.
func Total(n int, f func(i int) float64) float64 {
	var sum rmath.Accumulator
	for i := range n {
		sum.Add(f(i))
	}
	return sum.Value()
}

// SumSquares returns the sum of the squares of x, each times its weight unless weights is nil.
func SumSquares(x, weights []float64) float64 {
	var sum rmath.Accumulator
	var buffer [256]float64
	for from := 0; from < len(x); from += len(buffer) {
		part := x[from:min(len(x), from+len(buffer))]
		squares := buffer[:len(part)]
		if rmath.Mul.To(squares, part, part); weights != nil {
			rmath.Mul.To(squares, squares, weights[from:from+len(part)])
		}
		sum.AddAll(squares)
	}
	return sum.Value()
}

// WeightedMean returns the mean of x under the weights, which may be nil.
func WeightedMean(x, weights []float64) float64 {
	if weights == nil {
		return rmath.Mean(x)
	}
	return Total(len(x), func(i int) float64 { return weights[i] * x[i] }) / rmath.Sum(weights)
}

// AllFinite reports whether x has no missing or infinite element.
func AllFinite(x []float64) bool {
	if rmath.Dot(x, x) <= math.MaxFloat64 {
		return true
	}
	for _, a := range x {
		if math.IsNaN(a * 0) {
			return false
		}
	}
	return true
}
