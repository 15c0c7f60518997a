package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// differences returns the gradient by Stewart's (1967) scheme, which chooses each step from the last
// gradient and the model's curvature, and takes central differences when forward ones are too rough.
func (t *trustSearch) differences() []float64 {
	g, near := make([]float64, len(t.X)), slices.Clone(t.X)
	for i, x := range t.X {
		at := func(h float64) float64 {
			near[i] = x + h
			defer func() { near[i] = x }()
			t.Gradients++
			return t.Problem.F(near)
		}
		inside := func(h float64) bool { return t.clamp(i, x+h) == x+h }
		h, central := t.differenceStep(i)
		if central && inside(h) && inside(-h) {
			g[i] = (at(h) - at(-h)) / (2 * h)
			continue
		}
		if !inside(h) {
			h = -h
		}
		if !inside(h) {
			h = rmath.Choose(t.Upper[i]-x > x-t.Lower[i], t.Upper[i], t.Lower[i]) - x
		}
		if h != 0 {
			g[i] = (at(h) - t.F) / h
		}
	}
	return g
}

func (t *trustSearch) differenceStep(i int) (h float64, central bool) {
	const longest, tolerated = 0.02, 0.002 // of the variable's size; the relative truncation error
	x, f, slope := math.Abs(t.X[i]), math.Abs(t.F), math.Abs(t.g[i])
	size, bend := max(x, 1/t.Scales[i]), dot(t.hessian[i], t.hessian[i])
	if slope == 0 || f == 0 || bend == 0 {
		return size * rootEpsilon, false
	}
	noise, shortest := f*max(t.Noise, slope*x*epsilon/f), 50*epsilon*size
	if slope*slope > noise*bend {
		h = 2 * math.Sqrt(noise/bend)
		h *= 1 - bend*h/(3*bend*h+4*slope)
	} else {
		h = 2 * math.Cbrt(noise*slope/(bend*bend))
		h *= 1 - 2*slope/(3*bend*h+4*slope)
	}
	if h = max(h, shortest); bend*h <= tolerated*slope {
		return math.Copysign(rmath.Choose(h < longest*size, h, size*rootEpsilon), t.g[i]), false
	}
	noise *= 2000
	h = max(noise/(slope+math.Sqrt(slope*slope+bend*noise)), shortest)
	return rmath.Choose(h < longest*size, h, size*math.Cbrt(epsilon)), true
}
