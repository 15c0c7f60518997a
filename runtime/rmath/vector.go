package rmath

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Dot returns the inner product of x and the first len(x) elements of y.
func Dot(x, y []float64) float64 { return floats.Dot(x, y[:len(x)]) }

// Axpy adds a times x to the first len(x) elements of y.
func Axpy(a float64, x, y []float64) { floats.AddScaled(y[:len(x)], a, x) }

// SqrtTo stores the square root of each element of x in dst, which may be x.
func SqrtTo(dst, x []float64) {
	for i, v := range x {
		dst[i] = math.Sqrt(v)
	}
}
