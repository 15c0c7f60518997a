package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// Each non-central family is a Poisson mixture of central ones (Johnson, Kotz and Balakrishnan 1995,
// chapters 29 to 31).

// MaxNoncentrality bounds the Poisson mean of a mixture, whose cost grows with it. Beyond it the
// result is NaN.
const MaxNoncentrality = 1e8

// logMixture returns the log of the sum of Poisson(j; mean) exp(logTerm(j)) over j = first, first+1, ...
// It finds the largest term and sums outwards.
func logMixture(mean, first float64, logTerm func(j float64) float64) float64 {
	if !(mean >= 0 && mean <= MaxNoncentrality) {
		return nan
	}
	term := func(j float64) float64 { return poissonTerm(j+first, mean, true) + logTerm(j+first) }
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
	logTail := func(upper bool) float64 {
		return min(0, logMixture(ncp/2, 0, func(j float64) float64 { return cdf(j, Tail{upper, true}) }))
	}
	logP := logTail(t.Upper)
	if logP > -0.01 {
		return Tail{true, t.Log}.fromLogLower(logTail(!t.Upper))
	}
	return expUnless(logP, t.Log)
}

// DNoncentralChisq is the non-central chi-squared density.
func DNoncentralChisq(x, df, ncp float64, log bool) float64 {
	return expUnless(logMixture(ncp/2, 0, func(j float64) float64 { return DChisq(x, df+2*j, true) })+invalidIf(df < 0), log)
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
	return expUnless(logMixture(ncp/2, 0, func(j float64) float64 { return DBeta(x, a+j, b, true) })+invalidIf(a <= 0 || b <= 0), log)
}

// PNoncentralBeta is the non-central beta distribution function.
func PNoncentralBeta(x, a, b, ncp float64, t Tail) float64 {
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PBeta(x, a+j, b, t) }) + invalidIf(a <= 0 || b <= 0)
}

// QNoncentralBeta is the non-central beta quantile function.
func QNoncentralBeta(p, a, b, ncp float64, t Tail) float64 {
	return fromOdds(QNoncentralF(p, 2*a, 2*b, ncp, t) * a / b)
}

// DNoncentralF is the non-central F density.
func DNoncentralF(x, df1, df2, ncp float64, log bool) float64 {
	return expUnless(logMixture(ncp/2, 0, func(j float64) float64 {
		shrink := df1 / (df1 + 2*j)
		return DF(x*shrink, df1+2*j, df2, true) + rmath.Log(shrink)
	})+invalidIf(df1 <= 0), log)
}

// PNoncentralF is the non-central F distribution function.
func PNoncentralF(x, df1, df2, ncp float64, t Tail) float64 {
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PF(x*(df1/(df1+2*j)), df1+2*j, df2, t) }) + invalidIf(df1 <= 0)
}

// QNoncentralF is the non-central F quantile function.
func QNoncentralF(p, df1, df2, ncp float64, t Tail) float64 {
	return invertPositive(p, t, 1+ncp/df1,
		func(x float64, t Tail) float64 { return PNoncentralF(x, df1, df2, ncp, t) },
		func(x float64) float64 { return DNoncentralF(x, df1, df2, ncp, true) })
}

// noncentralTSeries sums Guenther's (1978) series over whole and half steps. The half steps have
// the sign of ncp, so a negative one gives absolute and not relative accuracy.
func noncentralTSeries(ncp float64, logTerm func(j float64) float64) float64 {
	whole, half := logMixture(ncp*ncp/2, 0, logTerm), logMixture(ncp*ncp/2, 0.5, logTerm)
	return max(0, rmath.Exp(whole)+math.Copysign(rmath.Exp(half), ncp)) / 2
}

// DNoncentralT is the non-central t density.
func DNoncentralT(x, df, ncp float64, log bool) float64 {
	switch {
	case df <= 0:
		return nan
	case df > normalDF || isInf(x):
		return DNorm(x, ncp, 1, log)
	case x*x < tiny:
		return expUnless(DT(0, df, true)-ncp*ncp/2, log)
	}
	p, q := shares(x*x, df)
	return logIf(2/math.Abs(x)*noncentralTSeries(ncp*sign(x), func(j float64) float64 {
		return binomialTerm(j+0.5, df/2, p, q, true) + rmath.Log((j+0.5)*df/(2*j+1+df))
	}), log)
}

// PNoncentralT is the non-central t distribution function.
func PNoncentralT(x, df, ncp float64, t Tail) float64 {
	switch {
	case df <= 0:
		return nan
	case df > normalDF || isInf(x) || isInf(ncp) || x == 0:
		return PNorm(x, ncp, 1, t)
	case x < 0:
		x, ncp, t = -x, -ncp, t.Other()
	}
	p, q := shares(x*x, df)
	series := func(upper bool) float64 {
		return noncentralTSeries(ncp, func(j float64) float64 { return incompleteBeta(p, q, j+0.5, df/2, Tail{upper, true}) })
	}
	if x > ncp {
		return t.Other().fromLower(min(1, series(true)))
	}
	return t.fromLower(min(1, standardNormal(-ncp, Lower)+series(false)))
}

// QNoncentralT is the non-central t quantile function.
func QNoncentralT(p, df, ncp float64, t Tail) float64 {
	z := QNorm(p, ncp, 1, t)
	if df > normalDF || z == 0 || !(math.Abs(z) < inf) {
		return z
	}
	ncp *= sign(z)
	return sign(z) * invertPositive(p, t.flipIf(z < 0), math.Abs(z),
		func(x float64, t Tail) float64 { return PNoncentralT(x, df, ncp, t) },
		func(x float64) float64 { return DNoncentralT(x, df, ncp, true) })
}
