package fit

import (
	"math"

	"mlr/runtime/rmath"
)

// Dot returns the inner product of x and the start of y. Like Axpy, it rounds in the order that the
// reference R was seen to, so that even the noise in a fit prints the same.
func Dot(x, y []float64) float64 {
	var s [16]float64
	whole := len(x) &^ 15
	for i, a := range x[:whole] {
		s[i&15] = math.FMA(a, y[i], s[i&15])
	}
	lane := func(i int) float64 {
		return ((s[i] + s[i+2]) + (s[i+4] + s[i+6])) + ((s[i+8] + s[i+10]) + (s[i+12] + s[i+14]))
	}
	sum := lane(0) + lane(1)
	for i := whole; i < len(x); i++ {
		sum += float64(x[i] * y[i])
	}
	return sum
}

// Axpy adds a times x to the start of y.
func Axpy(a float64, x, y []float64) {
	whole := len(x) &^ 15
	for i, b := range x[:whole] {
		y[i] = math.FMA(a, b, y[i])
	}
	for i := whole; i < len(x); i++ {
		y[i] += float64(a * x[i])
	}
}

// Norm returns the Euclidean length of x, as if its squares were summed in extended precision.
func Norm(x []float64) float64 {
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
	for i, a := range x {
		if weights == nil {
			sum.Add(float64(a * a))
		} else {
			sum.Add(float64(weights[i] * float64(a*a)))
		}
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
	for _, a := range x {
		if math.IsNaN(a * 0) {
			return false
		}
	}
	return true
}
