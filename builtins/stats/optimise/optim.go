package optimise

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var general = []rt.Builtin{
	{
		Name: "optim",
		Formals: `par, fn, gr = NULL, ..., method = c("Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent"), ` +
			"lower = -Inf, upper = Inf, control = list(), hessian = FALSE",
		Help:    "Minimises a function of several parameters, such as a negative log-likelihood.",
		Example: "optim(c(0, 0), function(p) (p[1] - 1)^2 + (p[2] - 2)^2)$par",
		Fn: func(c *rt.Call) value.Value {
			method, settings := chooseMethod(c), readOptimControl(c)
			return optim(newObjective(c, c.Arg("par"), settings), c.Arg("par"), method, settings, c.Bool("hessian")).List()
		},
	},
	{
		Name: "optimHess", Formals: "par, fn, gr = NULL, ..., control = list()",
		Help:    "Estimates the Hessian of a function by finite differences.",
		Example: "optimHess(c(1, 2), function(p) sum(p^2))",
		Fn: func(c *rt.Call) value.Value {
			return newObjective(c, c.Arg("par"), readControl(c)).hessian(vec.Floats(c, c.Arg("par")))
		},
	},
}

func readOptimControl(c *rt.Call) control {
	settings := readControl(c)
	if unknown := settings.unknown("trace", "fnscale", "parscale", "ndeps", "maxit", "abstol", "reltol", "alpha", "beta", "gamma",
		"REPORT", "warn.1d.NelderMead", "type", "lmm", "factr", "pgtol", "tmax", "temp"); len(unknown) > 0 {
		c.Warn("unknown names in control: %s", strings.Join(unknown, ", "))
	}
	return settings
}

func chooseMethod(c *rt.Call) string {
	method := c.Choice("method")
	if method == "L-BFGS-B" || method == "Brent" || !c.Has("lower") && !c.Has("upper") {
		return method
	}
	if box := bounds(c, c.Arg("par").Len()); slices.ContainsFunc(slices.Concat(box.Lower, box.Upper), value.IsFinite) {
		c.Warn("bounds can only be used with method L-BFGS-B (or Brent)")
		return "L-BFGS-B"
	}
	return method
}

// An outcome is a method's result, with R's account of it.
type outcome struct {
	minimize.Result
	code    int
	message value.Value
}

// notCounted stands for a count that a method does not keep.
const notCounted = value.NAInt

func optim(o *objective, par value.Value, method string, settings control, wantHessian bool) value.Items {
	start := o.scaled(vec.Floats(o.c, par))
	var r outcome
	switch method {
	case "Nelder-Mead":
		r.Result = nelderMead(o, start, settings)
	case "BFGS":
		r.Result = minimize.BFGS(o.problem(), start, settings.shared(100, 10))
	case "CG":
		r.Result = conjugateGradients(o, start, settings)
	case "L-BFGS-B":
		r = limitedMemory(o, start, settings)
	case "SANN":
		r.Result = anneal(o, start, settings)
	case "Brent":
		r.Result, par = brent(o, start, settings), value.Null
	default:
		panic(value.Errorf("unknown 'method'"))
	}
	switch r.Status {
	case minimize.BadStart:
		panic(o.notFinite(badStart(method), start, r.F))
	case minimize.IterationLimit:
		r.code = 1
	case minimize.Degenerate:
		r.code = 10
	default:
	}
	o.noteOutcome(o.c, start, r.X, r.Evaluations)
	estimate := o.unscaled(r.X)
	counts := value.Ints([]int32{int32(r.Evaluations), int32(r.Gradients)}).WithNames([]string{"function", "gradient"})
	out := value.Named("par", value.Floats(estimate).WithAttrsOf(par)).With("value", value.Float(r.F*o.fnScale)).
		With("counts", counts).With("convergence", value.Int(r.code)).With("message", r.message)
	if wantHessian {
		out.Add("hessian", o.hessian(estimate))
	}
	return out
}

func badStart(method string) *value.Fault {
	if method == "BFGS" { // labs and their readers know this wording
		return value.Errorf("initial value in 'vmmin' is not finite")
	}
	return value.Errorf("function cannot be evaluated at initial parameters")
}

func (s control) shared(maxIterations, report int) minimize.Settings {
	out := minimize.DefaultSettings()
	out.MaxIterations, out.Report = s.whole("maxit", maxIterations), s.whole("REPORT", report)
	out.AbsTol, out.RelTol = s.number("abstol", out.AbsTol), s.number("reltol", out.RelTol)
	if out.Report <= 0 {
		panic(value.Errorf("REPORT must be > 0"))
	}
	if s.number("trace", 0) > 0 {
		out.Trace = s.c.Printf
	}
	return out
}

func nelderMead(o *objective, start []float64, s control) minimize.Result {
	if len(start) == 1 && s.number("warn.1d.NelderMead", 1) != 0 {
		o.c.Warn("one-dimensional optimization by Nelder-Mead is unreliable:\nuse \"Brent\" or optimize() directly")
	}
	factors := minimize.SimplexFactors{Reflect: s.number("alpha", 1), Contract: s.number("beta", 0.5), Expand: s.number("gamma", 2)}
	r := minimize.NelderMead(o.problem(), start, factors, s.shared(500, 10))
	r.Gradients = notCounted
	return r
}

func conjugateGradients(o *objective, start []float64, s control) minimize.Result {
	update := minimize.Update(s.whole("type", 1))
	if update < minimize.FletcherReeves || update > minimize.BealeSorenson {
		panic(value.Errorf("unknown 'type' in \"CG\" method"))
	}
	if s.number("trace", 0) > 0 {
		o.c.Note("mlr prints no trace for the CG method.")
	}
	return minimize.ConjugateGradients(o.problem(), start, update, s.shared(100, 10))
}

func limitedMemory(o *objective, start []float64, s control) outcome {
	if !s.list.Field("reltol").IsNull() || !s.list.Field("abstol").IsNull() {
		o.c.Warn("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
	}
	box := minimize.Box{Lower: slices.Repeat([]float64{math.Inf(-1)}, len(start)), Upper: slices.Repeat([]float64{math.Inf(1)}, len(start))}
	if o.c.HasFormal("lower") {
		box = bounds(o.c, len(start))
	}
	if isInfeasible(box) {
		return outcome{minimize.Result{X: start}, 52, value.Str("ERROR: NO FEASIBLE SOLUTION")}
	}
	o.box = &minimize.Box{Lower: o.scaled(box.Lower), Upper: o.scaled(box.Upper)}
	problem, settings := o.problem(), s.shared(100, 10)
	settings.RelTol = s.number("factr", 1e7) * 0x1p-52
	problem.F = func(x []float64) float64 {
		f := o.value(x)
		if !value.IsFinite(f) {
			panic(o.notFinite(value.Errorf("L-BFGS-B needs finite values of 'fn'"), x, f))
		}
		return f
	}
	r := minimize.Bounded(problem, start, *o.box, max(1, s.whole("lmm", 5)), s.number("pgtol", 0), settings)
	switch r.Status {
	case minimize.IterationLimit:
		return outcome{r, 1, value.Str("NEW_X")}
	case minimize.Stalled:
		return outcome{r, 52, value.Str("ERROR: ABNORMAL_TERMINATION_IN_LNSRCH")}
	case minimize.SmallGradient:
		return outcome{r, 0, value.Str("CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL")}
	default:
		return outcome{r, 0, value.Str("CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH")}
	}
}

func anneal(o *objective, start []float64, s control) minimize.Result {
	// R's own draws do not reach the session's seed until the end, so a function that draws
	// random numbers takes up the stream where the last such function left it.
	var seen, own rng.Stream
	stream := func() *rng.Stream {
		if now := rng.Of(o.c.Interp); *now != seen {
			seen, own = *now, *now
		}
		return &own
	}
	search := minimize.Annealing{
		Temperature: s.number("temp", 10), Stage: s.whole("tmax", 10),
		Uniform: func() float64 { return stream().Uniform() },
		Propose: func(candidate, x []float64, heat float64) {
			if o.gr == nil {
				stream().Normals(candidate)
				vec.Zip(candidate, x, candidate, func(from, z float64) float64 { return from + float64(heat*z) })
				return
			}
			proposed := vec.Floats(o.c, o.gr(o.parameters(x)))
			if len(proposed) != len(x) {
				panic(value.Errorf("candidate point in 'optim' evaluated to length %d not %d", len(proposed), len(x)))
			}
			copy(candidate, o.scaled(proposed))
		},
	}
	if search.Stage < 1 {
		panic(value.Errorf("'tmax' is not a positive integer"))
	}
	r := minimize.Anneal(o.problem(), start, search, s.shared(10000, 100))
	r.Gradients, *rng.Of(o.c.Interp) = notCounted, *stream()
	return r
}

func brent(o *objective, start []float64, s control) minimize.Result {
	if len(start) != 1 || !o.c.HasFormal("lower") {
		panic(value.Errorf("method = \"Brent\" is only available for one-dimensional optimization"))
	}
	box := bounds(o.c, 1)
	if !value.IsFinite(box.Lower[0]) || !value.IsFinite(box.Upper[0]) {
		panic(value.Errorf("'lower' and 'upper' must be finite values"))
	}
	o.parScale, o.names = []float64{1}, value.Null
	f := func(x float64) float64 { return o.value([]float64{x}) }
	x := searchInterval(o.c, f, box.Lower[0], box.Upper[0], s.shared(0, 1).RelTol, 1)
	return minimize.Result{X: []float64{x}, F: f(x), Evaluations: notCounted, Gradients: notCounted}
}
