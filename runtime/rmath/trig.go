package rmath

import "math"

// Go's trigonometric functions lose relative accuracy near their zeros, where labs print values
// such as sin(pi). Reducing the angle with three doubles of pi/2 keeps it (Cody and Waite 1980).
const (
	halfPi     = math.Pi / 2
	halfPiMid  = 6.123233995736766e-17
	halfPiLow  = -1.4973849048591698e-33
	reduceUpTo = 1e9
)

// quarterTurns returns the sine of x plus a number of right angles.
func quarterTurns(x float64, extra int64) float64 {
	turns := math.Round(x / halfPi)
	rest := math.FMA(-turns, halfPiLow, math.FMA(-turns, halfPiMid, math.FMA(-turns, halfPi, x)))
	switch (int64(turns) + extra) & 3 {
	case 0:
		return math.Sin(rest)
	case 1:
		return math.Cos(rest)
	case 2:
		return -math.Sin(rest)
	}
	return -math.Cos(rest)
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !(math.Abs(x) < reduceUpTo) {
		return math.Sin(x)
	}
	return quarterTurns(x, 0)
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !(math.Abs(x) < reduceUpTo) {
		return math.Cos(x)
	}
	return quarterTurns(x, 1)
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if math.Abs(x) < 1.5 {
		return math.Tan(x)
	}
	return Sin(x) / Cos(x)
}
