package minimize

import (
	"math"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Trust is the quasi-Newton trust-region method of Gay (1983), with the step assessment and the
// convergence tests of Dennis, Gay and Welsch (1981). Without a Gradient it takes differences, and
// then the result counts their evaluations as gradients.
type Trust struct {
	Problem
	Box
	Hessian                             func(x []float64) []float64 // if not nil, it takes the place of the secant updates
	Scales                              []float64
	MaxIterations, MaxEvaluations       int
	AbsTol, RelTol, StepTol, StalledTol float64
	FirstRadius                         float64
	SingularRadius, SingularTol         float64 // no step this long may promise more than this relative fall
	Noise                               float64 // the relative error in F
	Report                              func(Result)
}

type trustSearch struct {
	*Trust
	Result
	g       []float64
	hessian factor
	radius  float64
}

// A trial is a proposal with the value that it led to.
type trial struct {
	proposal
	f float64
}

// A verdict ends an iteration.
type verdict struct {
	trial
	growth  float64 // of the radius, as a multiple of the step's length
	mayGrow bool    // the next gradient decides whether it grows
	done    bool
}

// Minimise returns where the method stopped.
func (m *Trust) Minimise(start []float64) Result {
	t := &trustSearch{Trust: m, g: make([]float64, len(start)), hessian: diagonalFactor(m.Scales), radius: m.FirstRadius}
	t.Result = startAt(m.Problem, m.inside(start))
	if t.Status == BadStart {
		return t.Result
	}
	t.g = t.gradient()
	t.descend()
	m.Report(t.Result)
	return t.Result
}

func (t *trustSearch) descend() {
	for {
		t.Report(t.Result)
		switch {
		case !isFinite(dot(t.g, t.g)):
			t.Status = BadGradient
			return
		case t.Iterations >= t.MaxIterations:
			t.Status = IterationLimit
			return
		}
		if t.Iterations++; t.Hessian != nil {
			t.hessian = definiteFactor(t.Hessian(t.X), len(t.X))
		}
		v := t.iterate()
		if v.f < t.F {
			t.accept(v)
		}
		if v.done {
			return
		}
	}
}

func (t *trustSearch) gradient() []float64 {
	if t.Gradient == nil {
		return t.differences()
	}
	g := make([]float64, len(t.X))
	t.Gradient(g, t.X)
	t.Gradients++
	return g
}

// iterate tries steps, shorter ones while they fail and longer ones while they do as well as predicted.
func (t *trustSearch) iterate() verdict {
	start := t.F
	best, shrunk, grown := trial{f: start}, false, false
	for {
		if t.Evaluations >= t.MaxEvaluations {
			t.Status = EvaluationLimit
			return verdict{trial: best, done: true}
		}
		v, again := verdict{trial: t.try(), growth: 1}, false
		restored := best.f < start && !(v.f < best.f)
		if restored {
			v.trial = best
		}
		fall, poor := start-v.f, false
		switch {
		case !(fall > 0.1*v.fall):
			poor, again = true, !(fall > 1e-4*v.fall) && !grown
			v.growth, shrunk = v.shrinkage(fall), true
		case fall < -0.75*v.slope || shrunk || restored:
			v.mayGrow = true
		default:
			v.growth, grown = 4, true
			if fall < (0.5/4-1)*v.slope {
				v.growth = max(2, 0.5*v.slope/(v.slope+fall))
			}
			again = v.newtonLength >= 2*v.length && v.newtonFall >= 1.2*fall
		}
		if v.done = t.hasConverged(v.trial, poor, restored); v.done || !again {
			return v
		}
		if t.radius = v.growth * v.length; v.f < best.f {
			best = v.trial
		}
	}
}

func (t *trustSearch) try() trial {
	next := trial{t.propose(t.radius), t.F}
	if next.length > 0 && next.fall > 0 {
		t.Evaluations++
		next.f = t.Problem.F(next.x)
	}
	return next
}

// shrinkage is Fletcher's: the minimum of the parabola through the two values and the first slope.
func (p proposal) shrinkage(fall float64) float64 {
	if !(p.slope < 0) {
		return 0.5
	}
	if excess := p.slope + fall; excess < p.slope {
		return max(0.1, 0.5*p.slope/excess)
	}
	return 0.5
}

// hasConverged applies the stopping tests to a trial, and sets the status if one holds.
func (t *trustSearch) hasConverged(v trial, poor, restored bool) bool {
	var change, size float64
	for i, d := range t.Scales {
		change, size = max(change, d*math.Abs(v.x[i]-t.X[i])), max(size, d*(math.Abs(v.x[i])+math.Abs(t.X[i])))
	}
	start := t.F
	trusted, negligible := (start-v.f)/2 <= v.fall, t.SingularTol*math.Abs(start)
	smallFall := trusted && (v.newtonFall > 0 || v.newtonLength == 0 && t.finiteBounds() == 0) && v.newtonFall <= t.RelTol*math.Abs(start)
	smallStep := trusted && v.isNewton && change <= t.StepTol*size && !restored
	switch {
	case math.Abs(min(v.f, start)) < t.AbsTol:
		t.Status = SmallValue
	case smallFall && smallStep:
		t.Status = SmallFallAndStep
	case smallFall:
		t.Status = Converged
	case smallStep:
		t.Status = SmallStep
	case trusted && !v.isNewton && (v.fall <= negligible || v.length > t.SingularRadius) && t.propose(t.SingularRadius).fall <= negligible:
		t.Status = Degenerate
	case poor && !(change >= t.StalledTol*size && change > 0):
		t.Status = Stalled
	default:
		return false
	}
	return true
}

// accept moves to the end of a step, and revises the radius and the Hessian.
func (t *trustSearch) accept(v verdict) {
	moved, old := difference(v.x, t.X), t.g
	image := t.hessian.times(moved)
	predicted := t.hessian.lowerTimes(image)
	t.X, t.F = v.x, v.f
	t.g = t.gradient()
	change := difference(t.g, old)
	t.resize(v, moved, change, predicted)
	// Powell's damping keeps the BFGS update positive definite.
	expected, observed := dot(image, image), dot(change, moved)
	if observed < 0.1*expected {
		share := 0.9 * expected / (expected - observed)
		rmath.Scale(change, share)
		step(change, change, 1-share, predicted)
		observed = 0.1 * expected
	}
	if ratio := math.Sqrt(observed / expected); ratio > 0 {
		t.hessian.secant(image, change, predicted, ratio, observed)
	}
}

// resize sets the next radius. It doubles if the gradient held no surprise, or the way is still steep.
// Within bounds, R was seen to count any change as surprise, and to keep the radius after a good step.
func (t *trustSearch) resize(v verdict, moved, change, predicted []float64) {
	bounded, inverse := t.finiteBounds() > 0, value.Map(t.Scales, func(d float64) float64 { return 1 / d })
	surprise := change
	if !bounded {
		surprise = difference(change, predicted)
	}
	if v.mayGrow && (scaledNorm(surprise, inverse) <= 0.5*scaledNorm(t.g, inverse) || dot(t.g, moved) < 0.75*v.slope) {
		v.growth = 2
	}
	if radius := v.growth * v.length; v.growth < 1 || radius > t.radius || !bounded {
		t.radius = radius
	}
}
