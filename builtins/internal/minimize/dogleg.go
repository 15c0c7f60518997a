package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A proposal is a step within the trust region, with what the model says of it.
type proposal struct {
	x                        []float64 // where it leads
	length, slope, fall      float64   // its scaled length, its product with the gradient, and the fall predicted
	newtonLength, newtonFall float64
	isNewton                 bool
}

// doglegBias says how far the bend of the double dogleg leans from the Newton step.
const doglegBias = 0.8

// dogleg returns the double dogleg step of Dennis and Mei (1979), and how it was found. Lengths are
// measured after multiplying by scales.
func dogleg(r factor, g, scales []float64, radius float64) ([]float64, proposal) {
	newton, steepest, scaled := descent(r, g), make([]float64, len(g)), make([]float64, len(g))
	p := proposal{newtonLength: scaledNorm(newton, scales), newtonFall: -dot(g, newton) / 2}
	if p.isNewton = !(radius < p.newtonLength); p.isNewton {
		return newton, p
	}
	for i, d := range scales {
		scaled[i], steepest[i] = g[i]/d, -g[i]/d/d
	}
	size := norm(scaled)
	ratio := size / norm(r.times(steepest))
	cauchyLength := size * ratio * ratio
	relax := 1 - doglegBias*(1-size*cauchyLength/(2*p.newtonFall))
	switch {
	case radius >= relax*p.newtonLength:
		rmath.Scale(newton, radius/p.newtonLength)
		return newton, p
	case cauchyLength >= radius:
		rmath.Scale(steepest, radius/size)
		return steepest, p
	}
	rmath.Scale(steepest, ratio*ratio)
	rmath.Scale(newton, relax)
	leg, along := difference(newton, steepest), 0.0
	for i, d := range scales {
		along += float64(d * d * leg[i] * steepest[i])
	}
	room, legLength := (radius-cauchyLength)*(radius+cauchyLength), scaledNorm(leg, scales)
	step(steepest, steepest, room/(along+math.Sqrt(float64(along*along)+float64(legLength*legLength*room))), leg)
	return steepest, p
}

func scaledNorm(x, scales []float64) float64 {
	sum := 0.0
	for i, d := range scales {
		sum += float64(x[i] * d * (x[i] * d))
	}
	return math.Sqrt(sum)
}

// propose takes dogleg steps in the free variables, fixing each one that meets a bound on the way.
func (t *trustSearch) propose(radius float64) proposal {
	r, free := t.hessian, []int(nil)
	for i, x := range slices.Backward(t.X) {
		if x <= t.Lower[i] && t.g[i] >= 0 || x >= t.Upper[i] && t.g[i] <= 0 {
			r = r.without(i)
		} else {
			free = append(free, i)
		}
	}
	slices.Reverse(free)
	ofFree := func(v []float64) []float64 { return value.Map(free, func(i int) float64 { return v[i] }) }
	p, g := proposal{x: slices.Clone(t.X), isNewton: true}, t.g
	for first := true; len(free) > 0 && p.length < radius; first = false {
		part, leg := dogleg(r, ofFree(g), ofFree(t.Scales), radius-p.length)
		if p.isNewton = leg.isNewton; first {
			p.newtonLength, p.newtonFall = leg.newtonLength, leg.newtonFall
		}
		direction := make([]float64, len(g))
		for k, i := range free {
			direction[i] = part[k]
		}
		fraction := t.advance(p.x, direction)
		moved := difference(p.x, t.X)
		taken := slices.Clone(direction)
		rmath.Scale(taken, fraction)
		image := t.hessian.times(taken)
		p.length, p.slope = scaledNorm(moved, t.Scales), dot(t.g, moved)
		if p.fall -= dot(g, taken) + dot(image, image)/2; !(fraction < 1) {
			break
		}
		p.isNewton = false
		g = t.hessian.lowerTimes(t.hessian.times(moved))
		step(g, t.g, -1, g) // the model would add; R's trial points show that it subtracts, and so overshoots
		for k, i := range slices.Backward(free) {
			if t.reach(i, p.x[i], direction[i]) == 0 {
				r, free = r.without(k), slices.Delete(free, k, k+1)
			}
		}
	}
	return p
}
