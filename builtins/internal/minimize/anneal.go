package minimize

import (
	"slices"

	"mlr/runtime/rmath"
)

// Annealing describes the search of Anneal.
type Annealing struct {
	Temperature float64
	Stage       int // evaluations at each temperature
	// Propose stores a candidate near x; heat is the temperature relative to the first.
	Propose func(candidate, x []float64, heat float64)
	Uniform func() float64
}

// Anneal is simulated annealing with the logarithmic cooling of Bélisle (1992).
func Anneal(p Problem, start []float64, a Annealing, s Settings) Result {
	best := Result{X: slices.Clone(start), F: orWorst(p.F(start)), Evaluations: s.MaxIterations}
	x, f, candidate := slices.Clone(start), best.F, make([]float64, len(start))
	s.trace("sann objective function values\ninitial       value %f\n", f)
	for i := 1; i < s.MaxIterations; i++ {
		temperature := a.Temperature / rmath.Log(float64((i-1)/a.Stage*a.Stage)+2.7182818)
		a.Propose(candidate, x, temperature/a.Temperature)
		if tried := orWorst(p.F(candidate)); tried <= f || a.Uniform() < rmath.Exp((f-tried)/temperature) {
			if x, candidate, f = candidate, x, tried; f <= best.F {
				best.F = f
				copy(best.X, x)
			}
		}
		if stage := (i-1)/a.Stage + 1; s.Trace != nil && (i%a.Stage == 0 || i == s.MaxIterations-1) && stage%s.Report == 0 {
			s.Trace("iter %8d value %f\n", i, best.F)
		}
	}
	s.trace("final         value %f\nsann stopped after %d iterations\n", best.F, s.MaxIterations-1)
	return best
}
