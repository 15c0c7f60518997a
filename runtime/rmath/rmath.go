// Package rmath holds the elementary functions and sums that decide R's digits. Every exp, log
// and power in mlr goes through it, so that results are the same on every processor.
package rmath

import "math"

// Exp returns e to the power x.
func Exp(x float64) float64 { return math.Exp(x) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return math.Log(x) }

// ExpTo stores the exponential of each element of x in dst, which may be x.
func ExpTo(dst, x []float64) {
	for i, v := range x {
		dst[i] = Exp(v)
	}
}

// LogTo stores the logarithm of each element of x in dst, which may be x.
func LogTo(dst, x []float64) {
	for i, v := range x {
		dst[i] = Log(v)
	}
}

// Pow returns R's x^y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 1 || y == 0:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case x < 0 && math.IsInf(y, 0):
		return math.NaN()
	}
	return math.Pow(x, y)
}

// Log10 returns the common logarithm of x, exactly for a power of ten.
func Log10(x float64) float64 {
	y := Log(x) / math.Ln10
	if whole := math.Round(y); math.Abs(whole) < 309 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// Log2 returns the binary logarithm of x, exactly for a power of two.
func Log2(x float64) float64 {
	if fraction, exponent := math.Frexp(x); fraction == 0.5 {
		return float64(exponent - 1)
	}
	return Log(x) / math.Ln2
}
