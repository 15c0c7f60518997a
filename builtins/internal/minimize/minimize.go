// Package minimize finds minima and roots. Labs print where an optimiser stops, so the order of the
// arithmetic matters: a conversion to float64 around a product forbids a fused multiply-add.
package minimize

import (
	"math"
	"slices"
)

const (
	epsilon     = 0x1p-52
	rootEpsilon = 0x1p-26
)

// Problem is a function to minimise. Neither F nor Gradient may keep or change x.
type Problem struct {
	F        func(x []float64) float64
	Gradient func(g, x []float64)
}

// Settings are those that the methods share.
type Settings struct {
	MaxIterations  int
	AbsTol, RelTol float64
	Trace          func(layout string, args ...any) // may be nil
	Report         int                              // iterations between lines of the trace
}

// DefaultSettings returns those of R's optim.
func DefaultSettings() Settings {
	return Settings{MaxIterations: 100, AbsTol: math.Inf(-1), RelTol: rootEpsilon, Report: 10}
}

func (s *Settings) trace(layout string, args ...any) {
	if s.Trace != nil {
		s.Trace(layout, args...)
	}
}

// Status says why a method stopped.
type Status int

// The reasons to stop.
const (
	Converged      Status = iota
	IterationLimit        // or the limit on evaluations
	BadStart              // the function is not finite at the starting point
	Degenerate            // the simplex has collapsed, or the Hessian is singular
	Stalled               // the line search found no better point
	SmallGradient
	SmallStep
	Diverging
	EvaluationLimit
	BadGradient
	SmallValue
	SmallFallAndStep
)

// Result is where a method stopped.
type Result struct {
	X                                  []float64
	F                                  float64
	Evaluations, Gradients, Iterations int
	Status                             Status
}

func startAt(p Problem, x []float64) Result {
	r := Result{X: slices.Clone(x), F: p.F(x), Evaluations: 1}
	if !isFinite(r.F) {
		r.Status = BadStart
	}
	return r
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// worst stands in for a value that is not finite, in the methods that only compare values.
const worst = 1e35

func orWorst(f float64) float64 {
	if isFinite(f) {
		return f
	}
	return worst
}

// dot adds the products in order.
func dot(x, y []float64) float64 {
	sum := 0.0
	for i, xi := range x {
		sum += float64(xi * y[i])
	}
	return sum
}

// step stores from + length * direction in to.
func step(to, from []float64, length float64, direction []float64) {
	for i, d := range direction {
		to[i] = from[i] + float64(length*d)
	}
}

func difference(x, y []float64) []float64 {
	out := make([]float64, len(x))
	step(out, x, -1, y)
	return out
}

func norm(x []float64) float64 { return math.Sqrt(dot(x, x)) }
