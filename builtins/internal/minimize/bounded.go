package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// Box is a lower and an upper bound, perhaps infinite, for each variable.
type Box struct{ Lower, Upper []float64 }

func (b Box) clamp(i int, x float64) float64 { return min(max(x, b.Lower[i]), b.Upper[i]) }

// inside returns the nearest point to x in the box.
func (b Box) inside(x []float64) []float64 {
	out := make([]float64, len(x))
	for i := range x {
		out[i] = b.clamp(i, x[i])
	}
	return out
}

// reach returns the multiple of d that takes variable i from x to a bound.
func (b Box) reach(i int, x, d float64) float64 {
	if d == 0 {
		return math.Inf(1)
	}
	return max(0, (rmath.Choose(d < 0, b.Lower[i], b.Upper[i])-x)/d)
}

func (b Box) longestStep(x, direction []float64, limit float64) float64 {
	for i, d := range direction {
		limit = min(limit, b.reach(i, x[i], d))
	}
	return limit
}

// advance adds direction to x, or as much of it as the box allows, and returns that fraction.
func (b Box) advance(x, direction []float64) float64 {
	length := b.longestStep(x, direction, 1)
	for i, d := range direction {
		x[i] = rmath.Choose(length < 1 && b.reach(i, x[i], d) <= length, rmath.Choose(d < 0, b.Lower[i], b.Upper[i]), x[i]+float64(length*d))
	}
	return length
}

func (b Box) projectedGradient(x, g []float64) float64 {
	largest := 0.0
	for i, gi := range g {
		largest = max(largest, min(math.Abs(gi), math.Abs(x[i]-rmath.Choose(gi > 0, b.Lower[i], b.Upper[i]))))
	}
	return largest
}

// finiteBounds counts the bounds that are in force.
func (b Box) finiteBounds() (count int) {
	for _, bound := range slices.Concat(b.Lower, b.Upper) {
		if isFinite(bound) {
			count++
		}
	}
	return count
}

// Bounded is the limited-memory method L-BFGS-B of Byrd, Lu, Nocedal and Zhu (1995). It keeps the
// given number of updates, and stops when the value falls by less than the fraction RelTol or the
// projected gradient is within gradientTol.
func Bounded(p Problem, start []float64, box Box, updates int, gradientTol float64, s Settings) Result {
	x, g := box.inside(start), make([]float64, len(start))
	r, model := startAt(p, x), curvature{theta: 1}
	if r.Status == BadStart {
		return r
	}
	p.Gradient(g, x)
	for r.Gradients = 1; r.Status == Converged; {
		if box.projectedGradient(r.X, g) <= gradientTol {
			r.Status = SmallGradient
			break
		}
		target := model.target(r.X, g, box)
		before, oldGradient, direction := r, slices.Clone(g), difference(target, r.X)
		length, ok := r.searchTowards(p, target, g, box)
		if !ok {
			r.X, r.F, g = before.X, before.F, oldGradient
			if len(model.pairs) == 0 {
				r.Status = Stalled
			}
			model.forget()
			continue
		}
		if r.Iterations++; r.Iterations%s.Report == 0 {
			s.trace("iter %4d value %f\n", r.Iterations, r.F)
		}
		if r.Iterations > s.MaxIterations {
			r.Status = IterationLimit
		} else if box.projectedGradient(r.X, g) > gradientTol && before.F-r.F <= s.RelTol*max(math.Abs(before.F), math.Abs(r.F), 1) {
			break
		}
		slope := rmath.Dot(oldGradient, direction)
		if bend := (rmath.Dot(g, direction) - slope) * length; bend > -epsilon*slope*length {
			square := length * length * rmath.Dot(direction, direction)
			rmath.Scale(direction, length)
			model.remember(direction, difference(g, oldGradient), square, bend, updates)
		}
	}
	s.traceEnd(r, r.Iterations)
	return r
}

// target returns where the model would go from x. A model that rounding has spoilt is dropped.
func (m *curvature) target(x, g []float64, box Box) []float64 {
	c := corner{slices.Clone(x), slices.Repeat([]bool{true}, len(x)), make([]float64, 2*len(m.pairs))}
	if len(m.pairs) == 0 || box.finiteBounds() > 0 {
		c = m.cauchyPoint(x, g, box)
	}
	if !m.minimiseFree(c, x, g, box) {
		m.forget()
		return m.target(x, g, box)
	}
	return c.point
}

// searchTowards moves r along the line through target, leaves the gradient there in g, and returns
// the multiple of the way that it went.
func (r *Result) searchTowards(p Problem, target, g []float64, box Box) (taken float64, ok bool) {
	origin, direction, bounds := r.X, difference(target, r.X), box.finiteBounds()
	first, longest := 1.0, box.longestStep(origin, direction, 1e10)
	if r.Iterations == 0 && bounds > 0 {
		longest = 1
	}
	if r.Iterations == 0 && bounds < 2*len(g) {
		first = min(1/norm(direction), longest)
	}
	r.X = make([]float64, len(g))
	ok = wolfeSearch(probe{0, r.F, rmath.Dot(g, direction)}, first, longest, func(length float64) probe {
		taken = length
		for i, d := range direction {
			r.X[i] = rmath.Choose(length == 1, target[i], box.clamp(i, origin[i]+float64(length*d)))
		}
		r.Evaluations++
		if r.F = p.F(r.X); isFinite(r.F) {
			p.Gradient(g, r.X)
			r.Gradients++
		}
		return probe{length, r.F, rmath.Dot(g, direction)}
	})
	return taken, ok
}
