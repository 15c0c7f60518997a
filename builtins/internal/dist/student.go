package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// normalDF is the number of degrees of freedom past which t and normal agree to the last digit.
const normalDF = 1e25

// DT is the density of Student's t distribution.
func DT(x, df float64, log bool) float64 {
	var y [1]float64
	if StudentLogs(y[:], []float64{x}, df); math.Abs(y[0]) < inf {
		return expUnless(y[0], log)
	}
	switch {
	case df <= 0:
		return nan
	case df > normalDF:
		return DNorm(x, 0, 1, log)
	}
	half := df / 2
	peak := stirlingError(half+0.5) - stirlingError(half) - deviance(half, half+0.5, -0.5)
	return expUnless(peak-logRoot2Pi-(half+0.5)*log1pSquare(x, df), log)
}

// log1pSquare returns log(1 + x^2/df) without overflow.
func log1pSquare(x, df float64) float64 {
	if ratio := x * x / df; ratio < 1e100 {
		return math.Log1p(ratio)
	}
	return 2*rmath.Log(math.Abs(x)) - rmath.Log(df)
}

// PT is the distribution function of Student's t distribution.
func PT(x, df float64, t Tail) float64 {
	switch {
	case !(df > 0) || math.IsNaN(x):
		return nan
	case df > normalDF:
		return PNorm(x, 0, 1, t)
	}
	if t = t.flipIf(x > 0); t.Log && !t.Upper {
		return absoluteT(x, df, Tail{Upper: true, Log: true}) - math.Ln2
	}
	return t.fromLower(absoluteT(x, df, Upper) / 2)
}

// absoluteT is the distribution function of |T| at |x|.
func absoluteT(x, df float64, t Tail) float64 {
	if x*x/df > 1e100 {
		return t.Other().fromLogLower(-df/2*log1pSquare(x, df) - logBeta(df/2, 0.5) - rmath.Log(df/2))
	}
	p, q := shares(x*x, df)
	if p*df < 9 && p < 0.9 && df <= 64 && df == math.Floor(df) && p > tiny {
		if within := wholeT(p, q, int(df)); within < 0.98 || t == Lower { // its complement has lost few digits
			return t.fromLower(within)
		}
	}
	if df >= 30 && p < 0.3 && x*x < 400 && (t == Upper || x*x > 0.25) {
		return t.Other().fromLower(manyDegreesT(x, df))
	}
	return withChances(0.5, df/2, p, q).betaTail(t)
}

// sinhTerms are the coefficients of s^2, s^4, ... in the square root of (s/2)/sinh(s/2).
var sinhTerms = [...]float64{
	-1. / 48, 1. / 2560, -61. / 7741440, 1.6967665791721782e-07, -3.805064191721906e-09, 8.748377596315407e-11, -2.044523359411974e-12,
}

// manyDegreesT is the upper tail of |T| as a series of incomplete gamma functions (DiDonato and Morris
// 1992, section 2), divided by the same series at zero.
func manyDegreesT(x, df float64) float64 {
	u, rate := math.Log1p(x*x/df), df/2-0.25
	root, shrink := math.Sqrt(rate*u), 1/rate
	part, whole, edge, k := math.Erfc(root), 1.0, root*rmath.Exp(-rate*u)*shrink/math.SqrtPi, 0.5
	tail, total := part, whole
	for _, term := range sinhTerms {
		growth := k * (k + 1) * shrink * shrink
		part, whole = growth*part+edge*((k+1)*shrink+u), growth*whole
		tail, total, edge, k = tail+term*part, total+term*whole, edge*u*u, k+2
	}
	return tail / total
}

// wholeT is the finite series for |T| with whole degrees of freedom, in terms of a squared sine and
// cosine (Abramowitz and Stegun 1964, 26.7.3 and 26.7.4).
func wholeT(sin2, cos2 float64, df int) float64 {
	sum, power := 0.0, 1.0
	for k := 2 + df%2; k <= df; k += 2 {
		sum += power
		power *= cos2 * (float64(k-1) / float64(k))
	}
	if df%2 == 0 {
		return math.Sqrt(sin2) * sum
	}
	return 2 / math.Pi * (math.Atan(math.Sqrt(sin2/cos2)) + math.Sqrt(sin2*cos2)*sum)
}

// QT is the quantile function of Student's t distribution.
func QT(p, df float64, t Tail) float64 {
	z := QNorm(p, 0, 1, t)
	switch {
	case !(df > 0):
		return nan
	case df > normalDF || z == 0 || !(math.Abs(z) < inf):
		return z
	}
	side := t.flipIf(z > 0)
	both, form := 2*side.lower(p), Upper
	if t.Log {
		both, form.Log = side.logLower(p)+math.Ln2, true
	}
	s, v := z*z, 1/df // the start is the expansion of Fisher and Cornish (1960)
	start := math.Abs(z) * (1 + v*((s+1)/4+v*(((5*s+16)*s+3)/96+v*((((3*s+19)*s+17)*s-15)/384+v*((((79*s+776)*s+1482)*s-1920)*s-945)/92160))))
	return math.Copysign(positiveLaw{
		func(x float64, t Tail) float64 { return absoluteT(x, df, t) },
		func(x float64) (term, float64) {
			if x*x/df > 1e100 {
				return term{DT(x, df, true), 2 * x}, -df
			}
			p, q := shares(x*x, df)
			density, slope := withChances(0.5, df/2, p, q).logOddsDensity()
			return density.times(2), 2 * slope
		},
	}.invert(both, form, start), z)
}
