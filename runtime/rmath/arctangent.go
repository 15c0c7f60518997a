package rmath

import "math"

// The inverse trigonometric functions are all the angle of a point. Its slope is held in two doubles,
// and the angle comes from the Taylor series about the nearest tabulated slope.

// precise is a number held as the sum of two doubles.
type precise struct{ high, low float64 }

// Atan returns the inverse tangent of x.
func Atan(x float64) float64 {
	if size := math.Abs(x); size > 0 && size < 1e140 {
		return math.Copysign(angle(precise{size, 0}, precise{1, 0}, false), x)
	}
	return math.Atan(x)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if a, b := math.Abs(x), math.Abs(y); !(a > 1e-140 && b > 1e-140 && a+b < 1e140) {
		return math.Atan2(y, x)
	}
	return math.Copysign(angle(precise{math.Abs(y), 0}, precise{math.Abs(x), 0}, x < 0), y)
}

// Asin returns the inverse sine of x.
func Asin(x float64) float64 {
	if x == 0 || !(math.Abs(x) < 1) {
		return math.Asin(x)
	}
	return math.Copysign(angle(precise{math.Abs(x), 0}, otherSide(x), false), x)
}

// Acos returns the inverse cosine of x.
func Acos(x float64) float64 {
	if !(math.Abs(x) < 1) {
		return math.Acos(x)
	}
	return angle(otherSide(x), precise{math.Abs(x), 0}, x < 0)
}

// AtanTo stores the inverse tangent of each element of x in dst, which may be x.
func AtanTo(dst, x []float64) { mapWith(dst, x, Atan, atanKernel) }

// AsinTo is the same for the inverse sine.
func AsinTo(dst, x []float64) { mapWith(dst, x, Asin, asinKernel) }

// AcosTo is the same for the inverse cosine.
func AcosTo(dst, x []float64) { mapWith(dst, x, Acos, acosKernel) }

// otherSide returns the square root of 1 - x^2.
func otherSide(x float64) precise {
	square := float64(x * x)
	high, low := ExactSum(1, -square, math.FMA(-x, x, square))
	root := math.Sqrt(high + low)
	return precise{root, (math.FMA(-root, root, high) + low) / (2 * root)}
}

// angle takes the lengths of two sides, and whether the second points left.
func angle(rise, run precise, isLeft bool) float64 {
	// Within the first eighth of a turn, found without branches, since their outcomes would be random.
	sides, steep, left := [2]precise{rise, run}, Bit(rise.high > run.high)&1, Bit(isLeft)
	rise, run = sides[steep], sides[1-steep]
	quarters, side := float64(steep+2*left*(1-steep)), float64(1-2*(steep^left))
	inverse := 1 / run.high
	slope := float64(rise.high * inverse)
	slopeLost := float64((math.FMA(-slope, run.high, rise.high) + (rise.low - float64(slope*run.low))) * inverse)
	rounded := float64(slope*angleSteps) + roundingShift
	row, beyond := &angleTable[uint8(math.Float64bits(rounded))], slope-float64((rounded-roundingShift)*(1.0/angleSteps))
	rest := float64(beyond*Septic(beyond, (*[8]float64)(row[:]))) + float64(slopeLost*(1+row[7])) + row[9]
	high, low := ExactSum(float64(quarters*halfPi), float64(side*row[8]), float64(quarters*halfPiMid))
	high, low = ExactSum(high, float64(side*beyond), low)
	return high + (low + float64(side*rest))
}
