package rmath

import "math"

// When the terms of a sum cancel, as residuals do, what a lab prints is the rounding of R's 80-bit
// arithmetic. Such a sum is done again here, in that arithmetic.

// longestReplay is the most terms that are added a second time.
const longestReplay = 1 << 16

// IsResidue reports whether the sum of n terms is no more than their rounding errors. Either it is
// small beside what compensation recovered, or it is tiny and has few significant bits.
func (a Accumulator) IsResidue(n int) bool {
	size := math.Abs(a.sum + a.lost)
	return (size < 0x1p20*math.Abs(a.lost) || size < 0x1p-20 && size > 0 && a.lost == 0 && math.Float64bits(size)<<32 == 0) &&
		n > 1 && n <= longestReplay
}

// extended is a number with a 64-bit significand: the nearest double, and the rest.
type extended struct{ high, low float64 }

// rounded returns high + low, to nearest with ties to even, where low is the smaller. It has no
// branches, since their outcomes would be random.
func rounded(high, low float64) extended {
	sum := high + low
	low -= sum - high
	// Just under a power of two, the spacing is that of the numbers below.
	bits := math.Float64bits(sum)
	binade := (max(bits<<1>>1, 1) - (bits^math.Float64bits(low))>>63) & (0x7ff << 52)
	shift := math.Float64frombits(binade) * (1.5 * 0x1p-11)
	return extended{sum, (low + shift) - shift}
}

// ExactSum returns a + b and its rounding error, to which it adds rest.
func ExactSum(a, b, rest float64) (high, low float64) {
	high = a + b
	kept := high - a
	return high, rest + ((a - (high - kept)) + (b - kept))
}

func (x extended) plus(y extended) extended { return rounded(ExactSum(x.high, y.high, x.low+y.low)) }

func (x extended) times(y extended) extended {
	high := float64(x.high * y.high)
	return rounded(high, math.FMA(x.high, y.low, math.FMA(x.low, y.high, math.FMA(x.high, y.high, -high))))
}

func (x extended) over(n float64) extended {
	q := x.high / n
	return rounded(q, (math.FMA(-q, n, x.high)+x.low)/n)
}

func (x extended) value() float64 { return x.high + x.low }

func extendedSum(x []float64) (sum extended) {
	for _, v := range x {
		sum = rounded(ExactSum(sum.high, v, sum.low))
	}
	return sum
}

// extendedMean corrects a first mean by the mean of the deviations from it.
func extendedMean(x []float64) float64 {
	n := float64(len(x))
	first, deviations := extendedSum(x).over(n), extended{}
	for _, v := range x {
		deviations = deviations.plus(rounded(ExactSum(v, -first.high, -first.low)))
	}
	return first.plus(deviations.over(n)).value()
}

// ExtendedCovariance returns the sample covariance as 80-bit arithmetic gives it.
func ExtendedCovariance(x, y []float64, xMean, yMean float64) float64 {
	var sum extended
	for i := range x {
		sum = sum.plus(rounded(ExactSum(x[i], -xMean, 0)).times(rounded(ExactSum(y[i], -yMean, 0))))
	}
	return sum.over(float64(len(x) - 1)).value()
}
