package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// smallerTail restates p as the logarithm of whichever tail is at most a half.
func smallerTail(p float64, t Tail) (float64, Tail) {
	upper := t.lower(p) > 0.5
	if t.Log {
		return t.flipIf(upper).logLower(p), Tail{upper, true}
	}
	return rmath.Log(min(p, 1-p)), Tail{upper, true}
}

// A positiveLaw is a continuous distribution on the positive numbers.
type positiveLaw struct {
	cdf func(x float64, t Tail) float64
	// density returns x times the density, and the slope of its logarithm against log x if that is known.
	density func(x float64) (density term, slope float64)
}

// invertPositive is invert for a distribution of which only the log density is known.
func invertPositive(p float64, t Tail, start float64, cdf func(float64, Tail) float64, logDensity func(float64) float64) float64 {
	return positiveLaw{cdf, func(x float64) (term, float64) { return term{logDensity(x), x}, nan }}.invert(p, t, start)
}

// step returns Halley's or else Newton's change in log x, and whether it leaves nothing to gain.
func (l positiveLaw) step(x, logP, miss, sign float64) (step float64, final bool) {
	density, slope := l.density(x)
	rate := rmath.Exp(density.exponent-logP) * density.factor
	step = miss / rate
	if bend := step * (slope - sign*rate) / 2; math.Abs(bend) < 0.5 {
		return step / (1 + bend), max(math.Abs(step), math.Abs(miss), math.Abs(bend)) < 1e-5
	}
	return step, max(math.Abs(step), math.Abs(miss)) < 1e-9
}

// invert returns a quantile. It steps on log probability against log x from start, and bisects when
// a step leaves the bracket.
func (l positiveLaw) invert(p float64, t Tail, start float64) float64 {
	if x, ok := t.boundary(p, 0, inf); ok {
		return x
	}
	target, t := smallerTail(p, t)
	sign := 1.0
	if t.Upper {
		sign = -1
	}
	const least, most = math.SmallestNonzeroFloat64, math.MaxFloat64
	lo, hi, x, lastStep := least, most, start, inf
	if !(x > tiny && x < most) {
		x = 1
	}
	for range 400 {
		logP := l.cdf(x, t)
		miss := sign * (target - logP)
		switch {
		case math.IsNaN(miss):
			return nan
		case miss == 0:
			return x
		case miss > 0:
			lo = x
		default:
			hi = x
		}
		step, final := l.step(x, logP, miss, sign)
		if final {
			return x + x*step*(1+step/2*(1+step/3))
		}
		next := x * rmath.Exp(step)
		if !(next > lo && next < hi && math.Abs(step) < 0.75*lastStep) {
			if next, step = math.Sqrt(lo)*math.Sqrt(hi), inf; next <= lo || next >= hi {
				break
			}
		}
		x, lastStep = next, math.Abs(step)
	}
	switch {
	case lo == least:
		return 0
	case hi == most:
		return inf
	}
	return x
}

// invertCount returns the least whole number from lo to hi whose distribution function reaches p.
// It gallops away from a normal approximation and then bisects.
func invertCount(p float64, t Tail, lo, hi, mean, sd float64, cdf func(float64, Tail) float64) float64 {
	if x, ok := t.boundary(p, lo, hi); ok {
		return x
	}
	// The slack keeps Q(P(x)) at x despite rounding.
	slack := epsilon * ((32-2*rmath.Log(p))*min(p, 1-p) + 2*p)
	if t.Log {
		slack = -64 * epsilon * p
	}
	reaches := func(x float64) bool {
		if t.Upper {
			return x >= hi || x >= lo && cdf(x, t) <= p+slack
		}
		return x >= hi || x >= lo && cdf(x, t) >= p-slack
	}
	above := math.Round(min(max(mean+sd*QNorm(p, 0, 1, t), lo), hi))
	if !(above < inf) {
		return above
	}
	below := above - 1
	for step := 1.0; reaches(below); step *= 2 {
		above, below = below, below-step
	}
	for step := 1.0; !reaches(above); step *= 2 {
		below, above = above, above+step
	}
	for {
		middle := math.Floor(below/2 + above/2)
		switch {
		case middle <= below || middle >= above:
			return above
		case reaches(middle):
			above = middle
		default:
			below = middle
		}
	}
}
