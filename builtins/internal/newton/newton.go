// Package newton minimises a smooth function within bounds, from its gradient and Hessian.
//
// Each step is Newton's, on parameters scaled by their curvature (Moré 1978), with negative
// curvature reflected and with Levenberg-Marquardt damping, which keeps the step within the region
// where the quadratic model is trusted (Nielsen 1999).
package newton

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Point is a place with the function's value and derivatives there.
type Point struct {
	X, Gradient []float64
	F           float64
	Hessian     linalg.Matrix
}

// IsFinite reports whether the value and the derivatives are all finite.
func (p Point) IsFinite() bool {
	return value.IsFinite(p.F) && value.IsFinite(rmath.Sum(p.Gradient)) && p.Hessian.IsFinite()
}

// Problem is what to minimise.
type Problem struct {
	Value        func(x []float64) float64
	Derivatives  func(x []float64) Point
	Lower, Upper []float64
	MaxSteps     int
	Noise        float64 // the relative error of the derivatives
}

// Result is where the search ended, and what is wrong there. The lists hold parameter positions.
type Result struct {
	Point
	Steps, Evaluations int
	Stationary         bool // the gradient vanishes, and the function curves down in no direction
	OnBound            []int
	Unidentified       []int
	Diverging          []int
}

type search struct {
	Problem
	Result
	scale    []float64
	damping  float64
	start    float64
	lastStep []float64
	trusted  bool // the last step fell about as far as expected
	heldBack bool // the last step stopped short of a bound
	idle     int  // how many steps in a row have gained only rounding error
}

// model is the quadratic model over the free parameters, in its scaled eigenbasis.
type model struct {
	free          []int
	scale         []float64
	curves, slope []float64
	axes          linalg.Matrix
}

func newModel(p Point, free []int, scale func(i int) float64) model {
	m, n := model{free: free, scale: value.Map(free, scale)}, len(free)
	if n == 0 {
		return m
	}
	hessian, gradient := linalg.New(n, n), linalg.New(n, 1)
	for a, i := range free {
		gradient.Data[a] = p.Gradient[i] / m.scale[a]
		for b, j := range free {
			hessian.Col(a)[b] = p.Hessian.At(i, j) / m.scale[a] / m.scale[b]
		}
	}
	m.curves, m.axes = linalg.SymmetricEigen(hessian, true)
	m.slope = linalg.CrossProduct(m.axes, gradient).Data
	return m
}

// flat is the curvature, relative to the largest, below which a direction counts as having none.
const flat = 1e-13

// step returns the damped step over all size parameters, and the fall that the model expects.
func (m model) step(damping float64, size int) (step []float64, fall float64) {
	step = make([]float64, size)
	for k, curve := range m.curves {
		if damping == 0 && math.Abs(curve) <= flat*math.Abs(m.curves[0]) {
			continue
		}
		length := -m.slope[k] / (math.Abs(curve) + damping)
		if curve < -1e-6 && math.Abs(length) < 1e-8 { // at a saddle the gradient shows no way down
			length = 1 / (1 + damping)
		}
		fall -= length * (m.slope[k] + 0.5*curve*length)
		for a, i := range m.free {
			step[i] += length * m.axes.At(a, k) / m.scale[a]
		}
	}
	return step, fall
}

func (s *search) free() (free []int) {
	for i, x := range s.X {
		if s.Lower[i] < s.Upper[i] && (x > s.Lower[i] || s.Gradient[i] < 0) && (x < s.Upper[i] || s.Gradient[i] > 0) {
			free = append(free, i)
		}
	}
	return free
}

func (s *search) model() model {
	return newModel(s.Point, s.free(), func(i int) float64 {
		if s.scale[i] = max(s.scale[i], math.Sqrt(math.Abs(s.Hessian.At(i, i)))); s.scale[i] > 0 {
			return s.scale[i]
		}
		return max(math.Abs(s.Gradient[i])/math.Sqrt(1+math.Abs(s.F)), 1e-8/max(math.Abs(s.X[i]), 1))
	})
}

// Minimise searches from a point where the function and its derivatives are finite.
func Minimise(problem Problem, start Point) Result {
	s := &search{Problem: problem, Result: Result{Point: start}, scale: make([]float64, len(start.X)), start: start.F}
	for previous := math.Inf(1); s.Steps < s.MaxSteps; s.Steps++ {
		m := s.model()
		step, fall := m.step(0, len(s.X))
		// Close in, the fall is lost in the value's rounding, but the gradient still guides.
		if isClose := fall <= 1e-11*math.Abs(s.F) && s.damping < 1e3; isClose && !s.isStuckOnFlat(m) {
			if fall <= 1e-22*math.Abs(s.F) || fall > previous/4 || !s.moveTo(s.Derivatives(s.trial(step))) {
				break
			}
			previous = fall
		} else if !s.descend(m) || s.idle > 20 {
			break
		}
	}
	s.diagnose()
	return s.Result
}

// isStuckOnFlat reports whether there is slope along a direction with no curvature, which the
// undamped step leaves out.
func (s *search) isStuckOnFlat(m model) bool {
	_, fall := m.step(1e-9, len(s.X))
	return fall > 1e-9*math.Abs(s.F)
}

func (s *search) trial(step []float64) []float64 {
	x := slices.Clone(s.X)
	for i := range x {
		x[i] = min(max(x[i]+step[i], s.Lower[i]), s.Upper[i])
	}
	return x
}

func (s *search) moveTo(next Point) bool {
	if !next.IsFinite() {
		return false
	}
	s.lastStep = make([]float64, len(next.X))
	rmath.Sub.To(s.lastStep, next.X, s.X)
	// Under separation the value would dwindle until it underflows.
	hasVanished := math.Abs(next.F) < 1e-30*min(1, math.Abs(s.start))
	if s.idle++; s.F-next.F > 1e-13*math.Abs(s.F) && !hasVanished {
		s.idle = 0
	}
	s.Point = next
	return true
}

// withinBounds returns the share of a step that takes it most of the way to the first bound that it
// would cross. A long step cut off at the bounds may end in a corner far from the best optimum, so
// only the second in a row that wants to cross is left whole.
func (s *search) withinBounds(step []float64) float64 {
	share := 1.0
	for i, x := range s.trial(step) {
		if x != s.X[i]+step[i] && x != s.X[i] && !s.heldBack {
			share = min(share, 0.75*(x-s.X[i])/step[i])
		}
	}
	if share < 1e-3 { // it is as good as on that bound
		return 1
	}
	return share
}

// try moves to x if the function falls by some of what is expected, and returns that part or else 0.
func (s *search) try(x []float64, expected float64) float64 {
	const leastGain = 1e-4
	s.Evaluations++
	if !s.trusted && !((s.F-s.Value(x))/expected > leastGain) { // a value alone costs less
		return 0
	}
	next := s.Derivatives(x)
	gain := (s.F - next.F) / expected
	if !(gain > leastGain) || !s.moveTo(next) {
		return 0
	}
	return gain
}

// descend damps the step until the function falls, and reports whether it did.
func (s *search) descend(m model) bool {
	for growth := 2.0; s.damping < 1e30; growth *= 2 {
		step, expected := m.step(s.damping, len(s.X))
		share := s.withinBounds(step)
		rmath.Scale(step, share)
		x := s.trial(step)
		gain := s.try(x, expected*share*(2-share))
		if s.trusted = math.Abs(gain-1) < 0.25 && s.Noise == 0; gain > 0 {
			if s.damping *= max(0.1, 1-math.Pow(2*min(gain, 1)-1, 3)); s.damping < 1e-16 {
				s.damping = 0
			}
			s.heldBack = share < 1
			return true
		}
		if s.damping > 0 && slices.Equal(x, s.X) {
			break
		}
		s.damping = max(s.damping*growth, 1e-12, 0.1*math.Abs(m.curves[len(m.curves)-1]))
	}
	return false
}
