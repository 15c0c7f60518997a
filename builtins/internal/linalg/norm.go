package linalg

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
		return RoughNorm(x)
	}
	var high, low float64
	for _, a := range x {
		square := float64(a * a)
		var lost float64
		high, lost = rmath.ExactSum(high, square, math.FMA(a, a, -square))
		low += lost
	}
	if high > 1e-280 && high < 1e280 {
		root := math.Sqrt(high)
		return root + (math.FMA(-root, root, high)+low)/(2*root)
	}
	return RoughNorm(x)
}

// RoughNorm is Norm to ordinary precision.
func RoughNorm(x []float64) float64 {
	if squares := rmath.Dot(x, x); squares > 1e-280 && squares < 1e280 {
		return math.Sqrt(squares)
	}
	length := 0.0
	for _, a := range x {
		length = math.Hypot(length, a)
	}
	return length
}
