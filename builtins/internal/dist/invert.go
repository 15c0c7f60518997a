package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// smallerTail restates p as the logarithm of whichever tail is at most a half.
func smallerTail(p float64, t Tail) (float64, Tail) {
	if logP := t.logLower(p); logP <= -math.Ln2 {
		return logP, Tail{Log: true}
	}
	return t.Other().logLower(p), Tail{Upper: true, Log: true}
}

// invertPositive returns the quantile of a continuous distribution on the positive numbers. It takes
// Newton steps on log probability against log x from start, and bisects when they leave the bracket.
func invertPositive(p float64, t Tail, start float64, cdf func(float64, Tail) float64, logDensity func(float64) float64) float64 {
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
		logP := cdf(x, t)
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
		step := miss * rmath.Exp(logP-logDensity(x)-rmath.Log(x))
		next := x + x*math.Expm1(step)
		if step < -1 {
			next = x * rmath.Exp(step)
		}
		if math.Abs(step) < 1e-9 && math.Abs(miss) < 1e-9 {
			return min(max(next, lo), hi)
		}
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
