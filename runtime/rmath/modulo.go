package rmath

import "math"

// Mod returns R's x %% y, which has the sign of y.
func Mod(x, y float64) float64 {
	if i, j := int64(x), int64(y); float64(i) == x && float64(j) == y && j > 0 && math.Abs(x) < 1<<53 {
		r := i % j
		return float64(r + j&(r>>63))
	}
	// The quotient may be rounded up to a whole number, which leaves a remainder of the wrong sign.
	q := math.Floor(x / y)
	r := math.FMA(-q, y, x)
	if math.IsNaN(x) || math.IsNaN(y) {
		return x + y
	} else if !(math.Abs(q) < 1<<52) || !(math.Abs(r) < math.Abs(y)) {
		r = math.Mod(x, y)
	}
	if r != 0 && (r < 0) != (y < 0) {
		if r += y; r == y && !math.IsInf(y, 0) {
			return 0
		}
	}
	return r + 0
}

// FloorDiv returns R's x %/% y, which agrees with Mod.
func FloorDiv(x, y float64) float64 {
	q := x / y
	if whole := math.Floor(q); whole < q { // rounding has not carried it over a whole number
		return whole
	}
	if y == 0 || !(math.Abs(q) < 1<<52) {
		return q
	}
	if math.IsInf(y, 0) {
		if x != 0 && (x < 0) != (y < 0) {
			return -1
		}
		return 0
	}
	whole := math.Floor(q)
	return whole + math.Floor(math.FMA(-whole, y, x)/y)
}
