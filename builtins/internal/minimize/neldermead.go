package minimize

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// SimplexFactors scale the moves of NelderMead.
type SimplexFactors struct{ Reflect, Contract, Expand float64 }

type simplex struct {
	Problem
	SimplexFactors
	vertices               [][]float64
	values                 []float64
	low, high, evaluations int
	size                   float64
	centre, trial          []float64
}

// NelderMead is the method of Nelder and Mead (1965), as in Nash (1990, algorithm 19).
// MaxIterations limits the evaluations.
func NelderMead(p Problem, start []float64, factors SimplexFactors, s Settings) Result {
	s.trace("  Nelder-Mead direct search function minimizer\n")
	r := startAt(p, start)
	if r.Status == BadStart || s.MaxIterations <= 0 {
		r.Evaluations = 0
		return r
	}
	tolerance := s.RelTol * (math.Abs(r.F) + s.RelTol)
	s.trace("function value for initial parameters = %f\n  Scaled convergence tolerance is %.6g\n", r.F, tolerance)
	x := &simplex{Problem: p, SimplexFactors: factors, evaluations: 1, centre: slices.Clone(start), trial: slices.Clone(start)}
	s.trace("Stepsize computed as %f\n", x.build(start, r.F))
	for action := "BUILD"; r.Status == Converged; {
		if action == "BUILD" || action == "SHRINK" {
			x.evaluateVertices()
		}
		low, high := x.rank()
		if high <= low+tolerance || low <= s.AbsTol {
			break
		}
		if s.Trace != nil {
			s.Trace("%-16s%4d %f %f\n", action, x.evaluations, high, low)
		}
		if action = x.move(); action == "SHRINK" && !x.shrink() {
			s.trace("Polytope size measure not decreasing\n")
			r.Status = Degenerate
		}
		if x.evaluations > s.MaxIterations {
			break
		}
	}
	if x.evaluations > s.MaxIterations {
		r.Status = IterationLimit
	}
	s.trace("Exiting from Nelder Mead minimizer\n    %d function evaluations used\n", x.evaluations)
	return Result{X: x.vertices[x.low], F: x.values[x.low], Evaluations: x.evaluations, Status: r.Status}
}

// build places a vertex along each axis, and returns how far.
func (x *simplex) build(start []float64, f float64) float64 {
	edge := 0.0
	for _, s := range start {
		edge = max(edge, 0.1*math.Abs(s))
	}
	edge = rmath.Choose(edge == 0, 0.1, edge)
	x.vertices, x.values = [][]float64{slices.Clone(start)}, make([]float64, len(start)+1)
	x.values[0] = f
	for i := range start {
		x.vertices = append(x.vertices, slices.Clone(start))
		x.vertices[i+1][i] += edge
		x.size += edge
	}
	return edge
}

func (x *simplex) evaluate(point []float64) float64 {
	x.evaluations++
	return orWorst(x.F(point))
}

func (x *simplex) evaluateVertices() {
	for j, vertex := range x.vertices {
		if j != x.low {
			x.values[j] = x.evaluate(vertex)
		}
	}
}

// rank finds the best and worst vertices, and returns their values.
func (x *simplex) rank() (low, high float64) {
	x.high = x.low
	for j, f := range x.values {
		if f < x.values[x.low] {
			x.low = j
		}
		if f > x.values[x.high] {
			x.high = j
		}
	}
	return x.values[x.low], x.values[x.high]
}

// try evaluates the point a*u + b*v.
func (x *simplex) try(a float64, u []float64, b float64, v []float64) float64 {
	for i := range x.trial {
		x.trial[i] = float64(a*u[i]) + float64(b*v[i])
	}
	return x.evaluate(x.trial)
}

// accept replaces the worst vertex with the trial point if f is an improvement.
func (x *simplex) accept(f float64) bool {
	if f >= x.values[x.high] {
		return false
	}
	copy(x.vertices[x.high], x.trial)
	x.values[x.high] = f
	return true
}

// move tries to improve the worst vertex, and returns the name of what it did or what is needed.
func (x *simplex) move() string {
	high := x.vertices[x.high]
	for i := range x.centre {
		sum := -high[i]
		for _, vertex := range x.vertices {
			sum += vertex[i]
		}
		x.centre[i] = sum / float64(len(high))
	}
	reflected := x.try(1+x.Reflect, x.centre, -x.Reflect, high)
	improved := x.accept(reflected)
	if reflected < x.values[x.low] {
		if x.accept(x.try(x.Expand, high, 1-x.Expand, x.centre)) {
			return "EXTENSION"
		}
		return "REFLECTION"
	}
	contracted := x.accept(x.try(1-x.Contract, high, x.Contract, x.centre))
	switch {
	case improved:
		return "LO-REDUCTION"
	case contracted:
		return "HI-REDUCTION"
	}
	return "SHRINK"
}

// shrink pulls every vertex towards the best, and reports whether the simplex got smaller.
func (x *simplex) shrink() bool {
	before, low := x.size, x.vertices[x.low]
	x.size = 0
	for _, vertex := range x.vertices {
		for i := range vertex {
			vertex[i] = float64(x.Contract*(vertex[i]-low[i])) + low[i]
			x.size += math.Abs(vertex[i] - low[i])
		}
	}
	return x.size < before
}
