package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// backtrack is Nash's acceptable-point search. It shortens the step from origin until r.X is
// sufficiently below r.F, and returns the last value and length. It fails when the step no longer
// changes anything.
func (r *Result) backtrack(p Problem, origin, direction []float64, length, slope float64) (f, taken float64, ok bool) {
	const offset, sufficient, reduction = 10, 1e-4, 0.2
	for f = r.F; length > 0; length *= reduction {
		step(r.X, origin, length, direction)
		if slices.EqualFunc(r.X, origin, func(a, b float64) bool { return offset+a == offset+b }) {
			break
		}
		r.Evaluations++
		if f = p.F(r.X); isFinite(f) && f <= r.F+float64(slope*length*sufficient) {
			return f, length, true
		}
	}
	return f, length, false
}

// BFGS is the variable metric method of Fletcher (1970), as in Nash (1990, algorithm 21).
func BFGS(p Problem, start []float64, s Settings) Result {
	r := startAt(p, start)
	if r.Status == BadStart || s.MaxIterations == 0 {
		return Result{X: r.X, F: r.F, Status: r.Status}
	}
	r.Gradients = 1
	s.trace("initial  value %f \n", r.F)
	n := len(start)
	g, change, direction, origin := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	inverse := inverseHessian{n, value.Alloc[float64](n * n)}
	p.Gradient(g, r.X)
	for restart, done := 1, false; !done; { // restart is the gradient count at which inverse was last reset
		if restart == r.Gradients {
			inverse.reset()
		}
		copy(origin, r.X)
		inverse.times(direction, g)
		rmath.Scale(direction, -1)
		length, progressed := 0.0, false
		if slope := dot(direction, g); slope < 0 {
			var f float64
			f, length, progressed = r.backtrack(p, origin, direction, 1, slope)
			if enough := f > s.AbsTol && math.Abs(f-r.F) > s.RelTol*(math.Abs(r.F)+s.RelTol); isFinite(f) && (progressed || !enough) {
				r.F, progressed = f, progressed && enough
			}
		}
		if progressed {
			copy(change, g)
			p.Gradient(g, r.X)
			r.Gradients++
			step(change, g, -1, change)
			rmath.Scale(direction, length)
		} else {
			done = restart == r.Gradients
		}
		if !progressed || !inverse.update(direction, change, origin) || r.Gradients-restart > 2*n {
			restart = r.Gradients
		}
		if s.Trace != nil && r.Gradients%s.Report == 0 { // again, if the search failed
			s.Trace("iter%4d value %f\n", r.Gradients, r.F)
		}
		if r.Gradients >= s.MaxIterations {
			r.Status, done = IterationLimit, true
		}
	}
	s.traceEnd(r, r.Gradients)
	return r
}

func (s *Settings) traceEnd(r Result, iterations int) {
	if s.trace("final  value %f \n", r.F); r.Status == IterationLimit || r.Status == Stalled {
		s.trace("stopped after %d iterations\n", iterations)
	} else {
		s.trace("converged\n")
	}
}

// inverseHessian is a symmetric matrix.
type inverseHessian struct {
	n     int
	cells []float64
}

func (h inverseHessian) reset() {
	clear(h.cells)
	for i := range h.n {
		h.cells[i*h.n+i] = 1
	}
}

func (h inverseHessian) times(out, x []float64) {
	for i := range out {
		out[i] = dot(h.cells[i*h.n:][:h.n], x)
	}
}

// update takes account of a step s that changed the gradient by y, unless the curvature is not positive.
func (h inverseHessian) update(s, y, work []float64) bool {
	curvature := dot(s, y)
	if !(curvature > 0) {
		return false
	}
	h.times(work, y)
	weight := 1 + dot(work, y)/curvature
	for i := range h.n {
		for j := range i + 1 {
			h.cells[i*h.n+j] += (float64(weight*s[i]*s[j]) - float64(work[i]*s[j]) - float64(s[i]*work[j])) / curvature
			h.cells[j*h.n+i] = h.cells[i*h.n+j]
		}
	}
	return true
}
