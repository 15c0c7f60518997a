package optimise

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var constrained = []rt.Builtin{
	{
		Name: "constrOptim",
		Formals: `theta, f, grad, ui, ci, mu = 1e-04, control = list(), method = if (is.null(grad)) "Nelder-Mead" else "BFGS", ` +
			"outer.iterations = 100, outer.eps = 1e-05, ..., hessian = FALSE",
		Help:    "Minimises a function under linear inequality constraints.",
		Example: "constrOptim(c(2, 2), function(p) sum(p^2), NULL, ui = rbind(c(1, 1)), ci = 1)$par",
		Fn:      constrOptim,
	},
}

// barrier is the adaptive logarithmic barrier of Lange (2001, chapter 14) for ui %*% theta >= ci.
type barrier struct {
	rows    [][]float64
	limits  []float64
	mu      float64
	weights []float64 // the slack at the start of the outer iteration
}

func (b *barrier) slack(theta []float64) []float64 {
	out := make([]float64, len(b.rows))
	for i, row := range b.rows {
		out[i] = rmath.Dot(row, theta) - b.limits[i]
	}
	return out
}

// penalty is NaN outside the feasible region.
func (b *barrier) penalty(theta []float64) float64 {
	var sum rmath.Accumulator
	for i, slack := range b.slack(theta) {
		sum.Add(b.weights[i]*rmath.Log(slack) - rmath.Dot(b.rows[i], theta))
	}
	return -b.mu * sum.Value()
}

func (b *barrier) addGradient(g, theta []float64) []float64 {
	for i, slack := range b.slack(theta) {
		rmath.Axpy(-b.mu*(b.weights[i]/slack-1), b.rows[i], g)
	}
	return g
}

func readBarrier(c *rt.Call, n int) *barrier {
	ui := c.Floats("ui")
	if n == 0 || len(ui) == 0 || len(ui)%n != 0 {
		panic(value.Errorf("non-conformable arguments"))
	}
	b := &barrier{rows: make([][]float64, len(ui)/n), limits: vec.Floats(c, vec.Recycle(c.Arg("ci"), len(ui)/n)), mu: c.Float("mu")}
	for k, u := range ui {
		b.rows[k%len(b.rows)] = append(b.rows[k%len(b.rows)], u)
	}
	return b
}

// penalised returns the user's objective with the barrier added.
func (b *barrier) penalised(c *rt.Call, f func(value.Value) value.Value, theta value.Value, settings control) *objective {
	o := scaledObjective(c, theta, settings)
	o.fn = func(par value.Value) value.Value {
		penalty := b.penalty(par.Floats())
		if math.IsNaN(penalty) {
			return value.Float(penalty)
		}
		return value.Float(oneNumber(f(par), "constrOptim") + penalty)
	}
	if !c.Opt("grad").IsNull() {
		gradient := caller(c, "grad", "grad(theta, ...)")
		o.gr = func(par value.Value) value.Value {
			g := slices.Clone(vec.Floats(c, gradient(par.Share())))
			if len(g) == par.Len() {
				b.addGradient(g, par.Floats())
			}
			return value.Floats(g)
		}
	}
	if o.fnScale < 0 {
		b.mu = -b.mu
	}
	return o
}

func constrOptim(c *rt.Call) value.Value {
	theta, f, settings := c.Arg("theta"), caller(c, "f", "f(theta, ...)"), readOptimControl(c)
	b := readBarrier(c, theta.Len())
	if !(slices.Min(b.slack(c.Floats("theta"))) > 0) {
		panic(value.Errorf("initial value is not in the interior of the feasible region"))
	}
	o, plain := b.penalised(c, f, theta, settings), f(theta).Share()
	b.weights = b.slack(theta.Floats())
	best, counts := o.fn(theta).FloatAt(0), value.Int(0)
	var fit value.Value
	code, message, round := 7, "Barrier algorithm ran out of iterations and did not converge", 1
	for ; ; round++ {
		b.weights = b.slack(theta.Floats())
		fit = optim(o, theta, c.Str("method"), settings, c.Bool("hessian")).List().Share()
		previous, before := best, plain.FloatAt(0)
		if best = fit.Field("value").FloatAt(0); math.Abs(best-previous) < (0.001+math.Abs(best))*c.Float("outer.eps") {
			code = 0
			break
		}
		theta, counts = fit.Field("par"), vec.Binary(c, vec.Add, counts, fit.Field("counts"))
		if plain = f(theta).Share(); b.mu*(plain.FloatAt(0)-before) > 0 {
			code, message = 11, "Objective function moved the wrong way at the last outer iteration"
			break
		}
		if round >= c.Int("outer.iterations") {
			break
		}
	}
	if code != 0 {
		fit = fit.WithField("convergence", value.Int(code)).WithField("message", value.Str(message))
	}
	plain = f(fit.Field("par")).Share()
	return fit.WithField("value", plain).WithField("counts", counts).WithField("outer.iterations", value.Int(round)).
		WithField("barrier.value", value.Float(best-plain.FloatAt(0)))
}
