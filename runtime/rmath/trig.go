package rmath

import "math"

// Go's trigonometric functions lose relative accuracy near their zeros, where labs print values
// such as sin(pi). Reducing the angle with three doubles of pi/2 keeps it (Cody and Waite 1980).

// The Taylor series of the sine from x^3 and the cosine from x^4, in x^2 and highest power first.
var series = [2][8]float64{
	{1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6},
	{-1.0 / 6402373705728000, 1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24},
}

// reduceAngle returns x less a number of right angles, in two doubles.
func reduceAngle(x float64) (rest, lost float64, quadrant uint64) {
	rounded := float64(x*(1/halfPi)) + roundingShift
	turns := roundingShift - rounded
	rough := math.FMA(turns, halfPi, x)
	rest = math.FMA(turns, halfPiLow, math.FMA(turns, halfPiMid, rough))
	return rest, math.FMA(turns, halfPiMid, rough-rest), math.Float64bits(rounded)
}

// cosineRest is what the cosine has beyond head, which is 1 - square/2.
func cosineRest(rest, lost, square, head float64) float64 {
	return math.FMA(square*square, Septic(square, &series[1]), math.FMA(-rest, lost, math.FMA(-rest/2, rest, 1-head)))
}

// quarterTurns returns the sine of x plus a number of right angles. It finds both the sine and the
// cosine of the rest, since a branch between them would often be mispredicted.
func quarterTurns(x float64, extra uint64) float64 {
	rest, lost, quadrant := reduceAngle(x)
	square := float64(rest * rest)
	head := 1 - float64(square/2)
	quadrant += extra
	both := [2]float64{
		rest + math.FMA(rest*square, Septic(square, &series[0]), lost*head),
		head + cosineRest(rest, lost, square, head),
	}
	return math.Float64frombits(math.Float64bits(both[quadrant&1]) ^ quadrant>>1<<63)
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 || !(math.Abs(x) < reduceUpTo) {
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

// SinTo stores the sine of each element of x in dst, which may be x.
func SinTo(dst, x []float64) { mapWith(dst, x, Sin, sineKernel) }

// CosTo stores the cosine of each element of x in dst, which may be x.
func CosTo(dst, x []float64) { mapWith(dst, x, Cos, cosineKernel) }

// TanTo stores the tangent of each element of x in dst, which may be x.
func TanTo(dst, x []float64) { mapWith(dst, x, Tan, tangentKernel) }

// Tan returns the tangent of x. It divides a sine by a cosine that are each held in two doubles.
func Tan(x float64) float64 {
	if x == 0 || !(math.Abs(x) < reduceUpTo) {
		return math.Tan(x)
	}
	rest, lost, quadrant := reduceAngle(x)
	square := float64(rest * rest)
	squareLost := math.FMA(2*rest, lost, math.FMA(rest, rest, -square))
	// These are 6 sin(x)/x and 6 cos(x), so that their leading coefficients are exact.
	var highs, lows [2]float64
	fourth, triple := float64(square*square), float64(3*square)
	ratio, ratioLost := ExactSum(6, -square, math.FMA(6*fourth, Polynomial(square, series[0][:7]...), -squareLost))
	ratio, ratioLost = ExactSum(ratio, ratioLost, 0)
	highs[0] = float64(rest * ratio)
	lows[0] = math.FMA(lost, ratio, math.FMA(rest, ratioLost, math.FMA(rest, ratio, -highs[0])))
	highs[1], lows[1] = ExactSum(6, -triple, math.FMA(6*fourth, Septic(square, &series[1]), -math.FMA(3, squareLost, math.FMA(3, square, -triple))))
	highs[1], lows[1] = ExactSum(highs[1], lows[1], 0)
	top, bottom := quadrant&1, ^quadrant&1
	ratio = highs[top] / highs[bottom]
	ratio += math.FMA(-ratio, lows[bottom], math.FMA(-ratio, highs[bottom], highs[top])+lows[top]) / highs[bottom]
	return Choose(top == 0, ratio, -ratio)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 { return tanhFrom(x, Exp(doubledSize(x))) }

// TanhTo stores the Tanh of each element of x in dst, which may be x.
func TanhTo(dst, x []float64) {
	var growths [128]float64
	for from := 0; from < len(x); from += len(growths) {
		part := x[from:min(len(x), from+len(growths))]
		for i, v := range part {
			growths[i] = doubledSize(v)
		}
		ExpTo(growths[:], growths[:len(part)])
		for i, v := range part {
			dst[from+i] = tanhFrom(v, growths[i])
		}
	}
}

// doubledSize stops where the tangent has long been 1.
func doubledSize(x float64) float64 { return Choose(math.Abs(x) > 30, 60, 2*math.Abs(x)) }

// tanhFrom takes the exponential of doubledSize. Near zero, where that would cancel, it uses eight
// levels of Lambert's continued fraction.
func tanhFrom(x, growth float64) float64 {
	size, z := math.Abs(x), float64(x*x)
	top := size * z * (float64((float64((z+594)*z)+45045)*z) + 675675)
	bottom := float64((float64((float64((z+630)*z)+51975)*z)+945945)*z) + 2027025
	isSmall := size < 0.625
	return math.Copysign(Choose(isSmall, size, 1)-Choose(isSmall, top, 2)/Choose(isSmall, bottom, growth+1), x)
}
