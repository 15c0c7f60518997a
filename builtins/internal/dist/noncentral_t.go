package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The non-central t is (Z + ncp) / S. Its functions are means over S of normal ones, which are all
// positive, so that nothing cancels in either tail. Series are quicker where they cancel little.

// leastDF is where S is as good as certain to be 0.
const leastDF = 1e-100

// seriesNoncentrality bounds the non-centrality of the series.
const seriesNoncentrality = 12

// tDensitySeries returns the density over the central one and exp(-ncp^2/2) (Johnson, Kotz and
// Balakrishnan 1995, chapter 31), and whether it is accurate.
func tDensitySeries(x, df, ncp float64) (float64, bool) {
	if !(math.Abs(ncp) <= seriesNoncentrality && x*x < inf) {
		return 0, false
	}
	y := ncp * x * math.Sqrt(2/(df+x*x))
	even, odd := 1.0, y*rmath.Exp(logGammaRatio((df+1)/2, 0.5))
	evens, odds := even, odd
	for j := 1.0; even > epsilon*evens/8 && evens < inf; j += 2 {
		even *= y * y * (df + j) / (2 * j * (j + 1))
		odd *= y * y * (df + j + 1) / (2 * (j + 1) * (j + 2))
		evens, odds = evens+even, odds+odd
	}
	return evens + odds, evens+odds > evens/100 && evens < inf
}

// tSeries returns the lower tail at a positive x by Lenth's (1989) recurrences, and the least
// probability for which its error is slight.
func tSeries(x, df, ncp float64) (lower, least float64) {
	mean, sum := ncp*ncp/2, 0.0
	p, q := shares(x*x, df)
	for _, part := range [2][2]float64{{0, 1}, {0.5, ncp * math.Sqrt2 / math.SqrtPi}} {
		j, weight := part[0], part[1]
		s := withChances(j+0.5, df/2, p, q)
		tail, fall := s.betaTail(Lower), s.term().times(s.b/(s.a+s.b)).value(false)
		for floor := 1e-17 * rmath.Exp(mean); j < mean || math.Abs(weight*tail) > floor; j++ {
			sum += weight * tail
			tail, fall, weight = tail-fall, fall*(p*(j+0.5+df/2)/(j+1.5)), weight*(mean/(j+1))
		}
	}
	return standardNormal(-ncp, Lower) + sum*rmath.Exp(-mean)/2, 0.002 * (1 + x*x/2 + mean)
}

// tLadders returns a tail at a positive x for a positive ncp. The terms are tSeries's, with nothing subtracted.
func tLadders(x, df, ncp float64, upper bool) float64 {
	p, q := shares(x*x, df)
	mean := ncp * ncp / 2
	first := rmath.Exp(-mean)
	sum := withChances(0.5, df/2, p, q).ladder().weighted(mean, 0, first, 1, upper) +
		withChances(1, df/2, p, q).ladder().weighted(mean, 0.5, first*ncp*math.Sqrt2/math.SqrtPi, math.Erf(ncp/math.Sqrt2), upper)
	if upper {
		return sum / 2
	}
	return standardNormal(-ncp, Lower) + sum/2
}

// tFarSide returns the upper tail at a positive x for a negative ncp, where the series would cancel. It is
// the trapezoid rule in log S, outwards from near the peak, with a step that is exact for a gamma density.
func tFarSide(x, df, ncp float64) float64 {
	const count = 32
	slope := x * (0.5 - ncp)
	peak, step := rmath.Log(2*df/(slope+math.Sqrt(slope*slope+4*df*(df+x*x)))), math.Pi/math.Sqrt(39*df+900)
	var tails, weights [count]float64
	sum := 0.0
	for _, direction := range [2]float64{-1, 1} {
		for from, last := 0.5, inf; last > 1e-17*sum; from += count {
			for i := range tails {
				u := peak + step*(direction*(from+float64(i))-count/2)
				tails[i], weights[i] = u, -df/2*expRemainder(2*u)
			}
			rmath.ExpTo(tails[:], tails[:])
			rmath.Scale(tails[:], x)
			NormalTails(tails[:], tails[:], []float64{ncp}, 1, Upper)
			rmath.ExpTo(weights[:], weights[:])
			sum, last = sum+rmath.Dot(tails[:], weights[:]), tails[count-1]*weights[count-1]
		}
	}
	return sum * step * math.Sqrt(df/math.Pi) * rmath.Exp(-stirlingError(df/2))
}

// moderateT is PNoncentralT for a positive x, within the bounds of the series. It is NaN where they all fail.
func moderateT(x, df, ncp float64, t Tail) float64 {
	z := (x - ncp) / math.Sqrt(1+x*x/(2*df)) // roughly the normal score
	if isUsual := df >= 4 && df <= 1e6; !isUsual || math.Abs(z) < 2.5 || t == (Tail{Upper: z < 0}) {
		if lower, least := tSeries(x, df, ncp); min(lower, 1-lower) > least || !t.Log && t.fromLower(lower) > 0.5 && least < 1 {
			return t.fromLower(min(max(lower, 0), 1))
		} else if !isUsual {
			return nan
		}
	}
	if ncp < 0 {
		return t.Other().fromLower(tFarSide(x, df, ncp))
	}
	return t.flipIf(z > 0).fromLower(tLadders(x, df, ncp, z > 0))
}

// meanAtScaled returns the log of the mean of exp(logF(x S - ncp, log S)).
func meanAtScaled(x, df, ncp float64, logF func(z, u float64) float64) float64 {
	// The normal factor changes quickly where x S is near ncp.
	size := max(math.Abs(ncp), 1)
	middle, reach := logRatio(size, math.Abs(x)), min(8/size, 2)
	marks := []float64{middle - reach, middle, middle + reach}
	integrand, start, step := overScale(df, func(u float64) float64 {
		if math.Abs(u) < 0.25 {
			return logF(x*(u+expRemainder(u))+(x-ncp), u)
		}
		root := rmath.Exp(u / 2) // S itself may underflow
		return logF(x*root*root-ncp, u)
	}, marks...)
	if max(size, math.Abs(x)) <= seriesNoncentrality && df >= 4 { // so there is no cliff, and no long tail
		return logSmoothIntegral(integrand, start, step)
	}
	return logIntegral(integrand, start, step, marks...)
}

// DNoncentralT is the non-central t density.
func DNoncentralT(x, df, ncp float64, log bool) float64 {
	switch {
	case df <= 0:
		return nan
	case df > normalDF || isInf(x) || isInf(ncp):
		return DNorm(x, ncp, 1, log)
	case x == 0 || ncp == 0:
		return expUnless(DT(x, df, true)-ncp*ncp/2, log)
	case df < leastDF && x*x > df/epsilon:
		return term{DT(x, df, true), 2 * standardNormal(ncp*sign(x), Lower)}.value(log)
	}
	if ratio, ok := tDensitySeries(x, df, ncp); ok {
		return term{DT(x, df, true) - ncp*ncp/2, ratio}.value(log)
	}
	return expUnless(meanAtScaled(x, df, ncp, func(z, u float64) float64 { return logNormalDensity(z, -u) }), log)
}

// PNoncentralT is the non-central t distribution function.
func PNoncentralT(x, df, ncp float64, t Tail) float64 {
	switch {
	case df <= 0:
		return nan
	case df > normalDF || isInf(x) || isInf(ncp) || x == 0:
		return PNorm(x, ncp, 1, t)
	case df < leastDF:
		return PNorm(0, ncp, 1, t)
	case ncp == 0:
		return PT(x, df, t)
	case x < 0:
		x, ncp, t = -x, -ncp, t.Other()
	}
	if math.Abs(ncp) <= seriesNoncentrality && x < seriesNoncentrality && x > 1e-100 {
		if p := moderateT(x, df, ncp, t); !math.IsNaN(p) {
			return p
		}
	}
	return fromEitherTail(t, x > ncp, func(upper bool) float64 {
		return meanAtScaled(x, df, ncp, func(z, _ float64) float64 { return standardNormal(z, Tail{upper, true}) })
	})
}

// QNoncentralT is the non-central t quantile function.
func QNoncentralT(p, df, ncp float64, t Tail) float64 {
	z := QNorm(p, ncp, 1, t)
	switch {
	case df <= 0:
		return nan
	case df > normalDF || z == 0 || !(math.Abs(z) < inf):
		return z
	case math.Abs(z) < min(df, 1)/100 && math.Abs(ncp) < 1:
		return smallNoncentralT(t.lower(p)-0.5+math.Erf(ncp/math.Sqrt2)/2, df, ncp)
	}
	ncp *= sign(z)
	return sign(z) * invertPositive(p, t.flipIf(z < 0), math.Abs(z),
		func(x float64, t Tail) float64 { return PNoncentralT(x, df, ncp, t) },
		func(x float64) float64 { return DNoncentralT(x, df, ncp, true) })
}

// smallNoncentralT returns the x near 0 that has the given chance between it and 0. The whole tail
// would hold too few of that chance's digits.
func smallNoncentralT(chance, df, ncp float64) float64 {
	density := func(x float64) float64 { return DNoncentralT(x, df, ncp, false) }
	x := chance / density(0)
	for range 3 {
		x += (chance - gauss12().integrate(0, x, density)) / density(x)
	}
	return x
}
