package dist

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"mlr/runtime/rmath"
)

type gaussRule struct{ nodes, weights []float64 }

func legendre(n int) func() gaussRule {
	return sync.OnceValue(func() gaussRule {
		rule := gaussRule{make([]float64, n), make([]float64, n)}
		quad.Legendre{}.FixedLocations(rule.nodes, rule.weights, 0, 1)
		return rule
	})
}

var gauss12, gauss16 = legendre(12), legendre(16)

// weigh is integrate for the heights at the nodes.
func (r gaussRule) weigh(heights []float64, width float64) (sum float64) {
	for i, weight := range r.weights {
		sum += weight * heights[i]
	}
	return sum * width
}

func (r gaussRule) integrate(from, width float64, f func(float64) float64) float64 {
	sum := 0.0
	for i, node := range r.nodes {
		sum += r.weights[i] * f(from+width*node)
	}
	return sum * width
}

// refine halves an interval until two rules agree on each part. The finer is then far closer still.
// The tolerance is relative to the part and to least, a lower bound for the whole integral.
func refine(from, width, tolerance, least float64, depth int, f func(float64) float64) float64 {
	fine := gauss16().integrate(from, width, f)
	if depth == 0 || !(math.Abs(fine-gauss12().integrate(from, width, f)) > tolerance*(least+fine)) {
		return fine
	}
	return refine(from, width/2, tolerance, least, depth-1, f) + refine(from+width/2, width/2, tolerance, least, depth-1, f)
}

// climb returns a point near the top of a function with one peak, its height, and a step either
// way over which it falls little.
func climb(f func(float64) float64, x, step float64) (top, height, width float64) {
	height = f(x)
	for range 2000 {
		up, down := f(x+step), f(x-step)
		switch {
		case up > height:
			x, height, step = x+step, up, 2*step
		case down > height:
			x, height, step = x-step, down, 2*step
		case min(up, down) < height-2-1e-14*math.Abs(height):
			step /= 2
		default:
			return x, height, step
		}
	}
	return x, height, step
}

// negligible is how far the log of an integrand falls before the rest cannot count.
const negligible = 42

// logIntegral returns the log of the integral of exp(logF), which has one peak, over the whole line.
// The search for it begins at start. Any cliff must lie between two of the marks.
func logIntegral(logF func(float64) float64, start, step float64, marks ...float64) float64 {
	top, height, width := climb(logF, start, step)
	if !(math.Abs(height) < 1e15) { // the rest cannot change its digits
		return height
	}
	cuts := []float64{top}
	for _, reach := range []float64{width, -width} {
		for inside := true; inside; {
			reach *= 3
			cuts, inside = append(cuts, top+reach), logF(top+reach) > height-negligible && !isInf(reach)
		}
	}
	first, last := slices.Min(cuts), slices.Max(cuts)
	for _, mark := range marks {
		if mark > first && mark < last {
			cuts = append(cuts, mark)
		}
	}
	slices.Sort(cuts)
	sum, tolerance := 0.0, 1e-12+1e-14*math.Abs(height)
	for i, to := range cuts[1:] {
		sum += refine(cuts[i], to-cuts[i], tolerance, width, 10, func(x float64) float64 { return rmath.Exp(min(logF(x)-height, negligible)) })
	}
	return height + rmath.Log(sum)
}

// logSmoothIntegral is logIntegral for a function without cliffs, by the trapezoid rule. Halving its
// step squares its error, so it stops when a halving changes only the last half of the digits.
func logSmoothIntegral(logF func(float64) float64, start, step float64) float64 {
	top, height, step := climb(logF, start, step)
	if !(math.Abs(height) < 1e15) {
		return height
	}
	outwards := func(x, step float64) (sum float64) {
		for fall := 0.0; fall > -negligible; x += step {
			fall = min(logF(x)-height, negligible)
			sum += rmath.Exp(fall)
		}
		return sum
	}
	sum, tolerance := 1+outwards(top+step, step)+outwards(top-step, -step), 1e-8+1e-14*math.Abs(height)
	for range 8 {
		between := outwards(top+step/2, step) + outwards(top-step/2, -step)
		sum, step = sum+between, step/2
		if math.Abs(2*between-sum) < tolerance*sum {
			break
		}
	}
	return height + rmath.Log(sum*step)
}

// overScale sets up the integral for the mean of exp(logF(log S)), where S is the root of a
// chi-squared variable over its degrees of freedom. It tries 0 and the marks as starts.
func overScale(df float64, logF func(u float64) float64, marks ...float64) (integrand func(float64) float64, start, step float64) {
	half := df / 2
	constant := rmath.Log(df/math.Pi)/2 - stirlingError(half)
	integrand = func(u float64) float64 {
		if u > 350 {
			return -inf
		}
		return logF(u) + (constant - half*expRemainder(2*u))
	}
	for _, mark := range marks {
		if integrand(mark) > integrand(start) {
			start = mark
		}
	}
	return integrand, start, min(1, 1/math.Sqrt(df))
}

// expRemainder returns exp(x) - 1 - x.
func expRemainder(x float64) float64 {
	if math.Abs(x) > 0.25 {
		return rmath.Exp(x) - 1 - x
	}
	return x * x * (1./2 + x*(1./6+x*(1./24+x*(1./120+x*(1./720+x*(1./5040+x*(1./40320+x*(1./362880+x*(1./3628800+x*(1./39916800+x/479001600))))))))))
}
