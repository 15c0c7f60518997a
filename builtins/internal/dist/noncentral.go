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

// A ladder is a distribution whose lower tail falls by a step each time that its shape grows by 1.
type ladder struct {
	step         float64 // the first
	shape        float64 // from j to j + 1 the step grows by (start + slope j) / (shape + j + 1)
	start, slope float64
	tail         func(j float64, t Tail) float64 // with j added to the shape
}

// mixedTail adds up the steps, each with its chance of being taken, so that nothing cancels (Ding 1992).
// Where they might underflow it leaves the work to logarithms.
func (l ladder) mixedTail(ncp float64, t Tail) float64 {
	mean := ncp / 2
	if t == Upper && mean >= 500 && mean <= MaxNoncentrality && l.tail(math.Floor(mean/2), Lower) < 1e-18 { // fewer steps are hardly ever taken
		return 1
	}
	if !(mean >= 0 && mean < 500 && l.step > 1e-200) {
		return mixedTail(ncp, t, l.tail)
	}
	return fromEitherTail(t, t.Upper, func(upper bool) float64 {
		sum := l.weighted(mean, 0, rmath.Exp(-mean), 1, upper)
		if sum < 1e-250 {
			return mixedTail(ncp, Tail{upper, true}, l.tail)
		}
		return min(0, rmath.Log(sum))
	})
}

// weighted sums the tails with weights mean^j / (j + offset)!, scaled to have the given first and total.
func (l ladder) weighted(mean, offset, weight, total float64, upper bool) (sum float64) {
	j, step := 0.0, l.step
	var weights, reached float64
	if upper {
		reached = l.tail(0, Upper)
	}
	for ; j <= mean || weight > 1e-17*rmath.Choose(upper, sum, 1); j++ {
		if weights += weight; upper {
			sum, reached = sum+weight*reached, reached+step
		} else {
			sum += step * weights
		}
		step, weight = step*((l.start+l.slope*j)/(l.shape+j+1)), weight*(mean/(j+1+offset))
	}
	if !upper {
		sum += total * l.tail(j, Lower)
	}
	return sum
}

func (s *trials) ladder() ladder {
	return ladder{
		s.term().times(s.b / (s.a + s.b)).value(false), s.a, s.p * (s.a + s.b), s.p,
		func(j float64, t Tail) float64 { return s.plus(j).betaTail(t) },
	}
}

// DNoncentralChisq is the non-central chi-squared density.
func DNoncentralChisq(x, df, ncp float64, log bool) float64 {
	if x > 0 && df > 1e-10 && ncp >= 0 && max(x, ncp) < 500 { // each term follows from the last
		sum := 1.0
		for j, term := 0.0, 1.0; term > 1e-17*sum; j++ {
			term *= ncp * x / 4 / ((j + 1) * (df/2 + j))
			sum += term
		}
		return term{DChisq(x, df, true) - ncp/2, sum}.value(log)
	}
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
	l := ladder{shape: df / 2, start: x / 2, tail: func(j float64, t Tail) float64 { return PChisq(x, df+2*j, t) }}
	if x > 0 && df > 0 {
		l.step = poissonTerm(df/2, x/2, false)
	}
	return l.mixedTail(ncp, t)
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
	if x < 1 && allPositive(x, a, b) {
		return withChances(a, b, x, 1-x).ladder().mixedTail(ncp, t)
	}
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
		return withRatio(df1/2, df2/2, x).ladder().mixedTail(ncp, t)
	}
	return mixedTail(ncp, t, func(j float64, t Tail) float64 { return PF(x*(df1/(df1+2*j)), df1+2*j, df2, t) }) + invalidIf(df1 <= 0)
}

// QNoncentralF is the non-central F quantile function.
func QNoncentralF(p, df1, df2, ncp float64, t Tail) float64 {
	return invertPositive(p, t, 1+ncp/df1,
		func(x float64, t Tail) float64 { return PNoncentralF(x, df1, df2, ncp, t) },
		func(x float64) float64 { return DNoncentralF(x, df1, df2, ncp, true) })
}
