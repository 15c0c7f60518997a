package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The non-central chi-squared, beta and F are Poisson mixtures of central ones (Johnson, Kotz and
// Balakrishnan 1995, chapters 29 and 30).

// MaxNoncentrality bounds the Poisson mean of a mixture, whose cost grows with it. Beyond it the
// result is NaN.
const MaxNoncentrality = 1e8

// logMixture returns the log of the sum of Poisson(j; mean) exp(logTerm(j)) over j = 0, 1, ...
// It finds the largest term and sums outwards.
func logMixture(mean float64, logTerm func(j float64) float64) float64 {
	if !(mean >= 0 && mean <= MaxNoncentrality) {
		return nan
	}
	term := func(j float64) float64 { return poissonTerm(j, mean, true) + logTerm(j) }
	mode := math.Floor(mean)
	peak := term(mode)
	for step := math.Floor(mode/2) + 1; step >= 1 && mode < 100*MaxNoncentrality; {
		if up := term(mode + step); up > peak {
			mode, peak, step = mode+step, up, 2*step
		} else if down := term(max(mode-step, 0)); down > peak {
			mode, peak = max(mode-step, 0), down
		} else {
			step = math.Floor(step / 2)
		}
	}
	if !(math.Abs(peak) < 1e14) { // the other terms cannot change its digits
		return peak
	}
	others := 0.0
	for _, step := range []float64{1, -1} {
		for j, ratio := mode+step, 1.0; j >= 0 && ratio > 1e-18*others; j += step {
			ratio = rmath.Exp(term(j) - peak)
			others += ratio
		}
	}
	return peak + math.Log1p(others)
}

// mixedTail returns a tail of a mixture. A logarithm near zero comes from the other tail.
func mixedTail(ncp float64, t Tail, cdf func(j float64, t Tail) float64) float64 {
	return fromEitherTail(t, t.Upper, func(upper bool) float64 {
		return logMixture(ncp/2, func(j float64) float64 { return cdf(j, Tail{upper, true}) })
	})
}

// DNoncentralChisq is the non-central chi-squared density.
func DNoncentralChisq(x, df, ncp float64, log bool) float64 {
	return expUnless(logMixture(ncp/2, func(j float64) float64 { return DChisq(x, df+2*j, true) })+invalidIf(df < 0), log)
}

func invalidIf(bad bool) float64 {
	if bad {
		return nan
	}
	return 0
}

// PNoncentralChisq is the non-central chi-squared distribution function.
func PNoncentralChisq(x, df, ncp float64, t Tail) float64 {
	switch {
	case df < 0 || isInf(df):
		return nan
	case x == 0 && df == 0:
		return t.fromLogLower(-ncp / 2)
	}
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PChisq(x, df+2*j, t) })
}

// QNoncentralChisq is the non-central chi-squared quantile function.
func QNoncentralChisq(p, df, ncp float64, t Tail) float64 {
	return invertPositive(p, t, df+ncp,
		func(x float64, t Tail) float64 { return PNoncentralChisq(x, df, ncp, t) },
		func(x float64) float64 { return DNoncentralChisq(x, df, ncp, true) })
}

// DNoncentralBeta is the non-central beta density.
func DNoncentralBeta(x, a, b, ncp float64, log bool) float64 {
	return expUnless(logMixture(ncp/2, func(j float64) float64 { return DBeta(x, a+j, b, true) })+invalidIf(a <= 0 || b <= 0), log)
}

// PNoncentralBeta is the non-central beta distribution function.
func PNoncentralBeta(x, a, b, ncp float64, t Tail) float64 {
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PBeta(x, a+j, b, t) }) + invalidIf(a <= 0 || b <= 0)
}

// QNoncentralBeta is the non-central beta quantile function.
func QNoncentralBeta(p, a, b, ncp float64, t Tail) float64 {
	return fromOdds(QNoncentralF(p, 2*a, 2*b, ncp, t) * a / b)
}

func allPositive(x, df1, df2 float64) bool { return min(x, df1, df2) > 0 && max(x, df1, df2) < inf }

// DNoncentralF is the non-central F density.
func DNoncentralF(x, df1, df2, ncp float64, log bool) float64 {
	if allPositive(x, df1, df2) {
		s := withRatio(df1/2, df2/2, x)
		return expUnless(logMixture(ncp/2, func(j float64) float64 { return s.plus(j).ratioDensity(x, true) }), log)
	}
	return expUnless(logMixture(ncp/2, func(j float64) float64 {
		shrink := df1 / (df1 + 2*j)
		return DF(x*shrink, df1+2*j, df2, true) + rmath.Log(shrink)
	})+invalidIf(df1 <= 0), log)
}

// PNoncentralF is the non-central F distribution function.
func PNoncentralF(x, df1, df2, ncp float64, t Tail) float64 {
	if allPositive(x, df1, df2) {
		s := withRatio(df1/2, df2/2, x)
		return mixedTail(ncp, t, func(j float64, t Tail) float64 { return s.plus(j).betaTail(t) })
	}
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PF(x*(df1/(df1+2*j)), df1+2*j, df2, t) }) + invalidIf(df1 <= 0)
}

// QNoncentralF is the non-central F quantile function.
func QNoncentralF(p, df1, df2, ncp float64, t Tail) float64 {
	return invertPositive(p, t, 1+ncp/df1,
		func(x float64, t Tail) float64 { return PNoncentralF(x, df1, df2, ncp, t) },
		func(x float64) float64 { return DNoncentralF(x, df1, df2, ncp, true) })
}
