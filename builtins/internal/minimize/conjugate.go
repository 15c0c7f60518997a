package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// Update is a formula for the next conjugate direction.
type Update int

// The formulas, numbered as optim numbers them.
const (
	FletcherReeves Update = iota + 1
	PolakRibiere
	BealeSorenson
)

// ratio returns the two parts of the weight of the previous direction.
func (u Update) ratio(g, previous, direction []float64) (top, bottom float64) {
	change := difference(g, previous)
	switch u {
	case FletcherReeves:
		return dot(g, g), dot(previous, previous)
	case PolakRibiere:
		return dot(g, change), dot(previous, previous)
	}
	return dot(g, change), dot(direction, change)
}

// ConjugateGradients is algorithm 22 of Nash (1990). As in R, the point that it returns is the one
// where the last gradient was taken.
func ConjugateGradients(p Problem, start []float64, update Update, s Settings) Result {
	r, n := startAt(p, start), len(start)
	if r.Status == BadStart || s.MaxIterations <= 0 {
		return r
	}
	tolerance := s.RelTol * float64(n) * math.Sqrt(s.RelTol)
	g, previous, direction, origin := make([]float64, n), make([]float64, n), make([]float64, n), slices.Clone(start)
	for cycle, length := 1, 1.0; ; cycle++ {
		if r.Gradients++; r.Gradients > s.MaxIterations {
			r.Status = IterationLimit
			break
		}
		p.Gradient(g, r.X)
		copy(origin, r.X)
		top, bottom := update.ratio(g, previous, direction)
		copy(previous, g)
		moved := top > tolerance
		if moved {
			rmath.Scale(direction, rmath.Choose(bottom > 0, top/bottom, 1))
			step(direction, direction, -1, g)
			length, moved = r.interpolatedSearch(p, origin, direction, length, dot(direction, g))
		}
		if cycle == 1 && (!moved || r.F <= s.AbsTol) {
			break
		}
		if length = min(1, 1.7*length); !moved || cycle == n {
			clear(direction)
			clear(previous)
			cycle, length = 0, 1
		}
	}
	r.X = origin
	return r
}

// interpolatedSearch follows an acceptable point with one step of quadratic interpolation.
func (r *Result) interpolatedSearch(p Problem, origin, direction []float64, length, slope float64) (float64, bool) {
	f, length, ok := r.backtrack(p, origin, direction, length, slope)
	if !ok {
		return length, false
	}
	r.F = f
	if bend := -2 * slope * length; bend > 0 {
		step(r.X, origin, -(slope * length * length / bend), direction)
		r.Evaluations++
		if f = p.F(r.X); f < r.F {
			r.F = f
		} else {
			step(r.X, origin, length, direction)
		}
	}
	return length, true
}
