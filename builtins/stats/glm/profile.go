package glm

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var profiles = []rt.Builtin{
	{
		Name: "confint.glm", Formals: `object, parm, level = 0.95, trace = FALSE, test = c("LRT", "Rao"), ...`, Unsupported: "trace",
		Flags: rt.Method,
		Help:  "Returns profile-likelihood intervals for the coefficients.",
		Fn: func(c *rt.Call) value.Value {
			c.Message("Waiting for profiling to be done...\n")
			p := newProfiler(c, model.Of(c), (1-c.Float("level"))/4)
			return model.ProfileIntervals(c, p.m.CoefNames(), math.Inf(1), p.trace)
		},
	},
	model.Method("confint.profile.glm", "object, parm, level = 0.95, ...", "Returns intervals from a profile.",
		func(c *rt.Call) value.Value { return model.IntervalsOfProfile(c, math.Inf(1)) }),
	{
		Name: "profile.glm", Formals: `fitted, which, alpha = 0.01, maxsteps = 10, del, trace = FALSE, test = c("LRT", "Rao"), ...`,
		Unsupported: "trace", Flags: rt.Method,
		Help: "Traces the signed root of the deviance along each coefficient.",
		Fn: func(c *rt.Call) value.Value {
			p := newProfiler(c, model.Of(c), c.Float("alpha"))
			if p.steps = c.Count("maxsteps"); c.Has("del") {
				p.stride = c.Float("del")
			}
			return model.ProfileValue(c, p.m.CoefNames(), p.head, p.trace).WithClass("profile.glm", "profile")
		},
	},
}

// profiler fixes one coefficient at points on either side of its estimate and fits the others
// (Venables and Ripley 2002, section 8.4).
type profiler struct {
	m             model.Fit
	problem       *Problem
	errors        []float64
	dispersion    float64
	limit, stride float64 // in units of the signed root
	steps         int
	head          string
	byScore       bool
}

func newProfiler(c *rt.Call, m model.Fit, alpha float64) *profiler {
	p := &profiler{m: m, problem: ProblemOf(c, m), steps: 10, byScore: c.Choice("test") == "Rao", head: "z", limit: math.Sqrt(dist.QChisq(1-alpha, 1, dist.Lower))}
	p.dispersion, _ = Dispersion(c, m)
	if name := p.problem.Family.Name(); name != "binomial" && name != "poisson" {
		p.head, p.limit = "tau", math.Sqrt(dist.QF(1-alpha, 1, float64(len(p.problem.y)-len(m.CoefNames())), dist.Lower))
	}
	p.errors, p.stride = model.StandardErrors(linalg.Of(linear.Covariance(m, p.dispersion, true))), p.limit/5
	return p
}

func (p *profiler) trace(j int) []model.ProfilePoint {
	estimates := p.m.Numbers("coefficients")
	if math.IsNaN(estimates[j]) {
		return nil
	}
	others := slices.DeleteFunc(vec.Positions(len(estimates)), func(k int) bool { return k == j || math.IsNaN(estimates[k]) })
	rest, points := p.problem.WithColumns(others), []model.ProfilePoint{{Coef: estimates}}
	for _, sign := range []float64{-1, 1} {
		eta, root := p.m.Numbers("linear.predictors"), 0.0
		for step := 1; step < p.steps && math.Abs(root) < p.limit; step++ {
			coef := slices.Clone(estimates)
			coef[j] += sign * float64(step) * p.stride * p.errors[j]
			rest.Offset = model.Scaled(p.problem.X.Col(j), coef[j])
			rmath.Axpy(1, p.problem.Offset, rest.Offset)
			f := rest.Solve(nil, eta, nil)
			for k, column := range others {
				coef[column] = f.Coef[k]
			}
			rise := f.Deviance - p.m.Number("deviance")
			if p.byScore {
				rise = Score(p.problem.X.Matrix, rest.WorkingResiduals(f), WorkingWeights(f), false)
			}
			eta, root = f.Eta, model.SignedRoot(sign, rise/p.dispersion)
			points = append(points, model.ProfilePoint{Root: root, Coef: coef})
		}
	}
	return points
}
