package fit

import (
	"math"

	"mlr/runtime/rmath"
)

// exactRows bounds the lengths for which Norm takes the trouble to be correctly rounded. Beyond it,
// the rounding noise of a fit is seldom printed.
const exactRows = 2500

// Norm returns the Euclidean length of x, as if its squares were summed in extended precision.
func Norm(x []float64) float64 {
	if len(x) > exactRows {
		return roughNorm(x)
	}
	var high, low float64
	for _, a := range x {
		square := float64(a * a)
		sum := high + square
		part := sum - high
		low += (high - (sum - part)) + (square - part) + math.FMA(a, a, -square)
		high = sum
	}
	if high > 1e-280 && high < 1e280 {
		root := math.Sqrt(high)
		return root + (math.FMA(-root, root, high)+low)/(2*root)
	}
	return roughNorm(x)
}

// roughNorm is Norm to ordinary precision.
func roughNorm(x []float64) float64 {
	if squares := rmath.Dot(x, x); squares > 1e-280 && squares < 1e280 {
		return math.Sqrt(squares)
	}
	length := 0.0
	for _, a := range x {
		length = math.Hypot(length, a)
	}
	return length
}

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
