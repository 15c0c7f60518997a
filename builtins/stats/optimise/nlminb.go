package optimise

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/minimize"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// nlminbStops gives the code and the words of each way that nlminb ends.
var nlminbStops = [...]struct {
	code int
	text string
}{
	minimize.SmallStep:        {0, "X-convergence (3)"},
	minimize.Converged:        {0, "relative convergence (4)"},
	minimize.SmallFallAndStep: {0, "both X-convergence and relative convergence (5)"},
	minimize.SmallValue:       {0, "absolute function convergence (6)"},
	minimize.Degenerate:       {1, "singular convergence (7)"},
	minimize.Stalled:          {1, "false convergence (8)"},
	minimize.EvaluationLimit:  {1, "function evaluation limit reached without convergence (9)"},
	minimize.IterationLimit:   {1, "iteration limit reached without convergence (10)"},
	minimize.BadStart:         {1, "initial function value is not finite"},
	minimize.BadGradient:      {1, "the gradient is not finite"},
}

func nlminb(c *rt.Call) value.Value {
	par := c.Arg("start")
	method := trustMethod(c, par.Len())
	method.Problem = nlminbProblem(c, par.NamesValue())
	if method.Gradient != nil && !c.Arg("hessian").IsNull() {
		method.Hessian = nlminbHessian(c, par.NamesValue())
	}
	r := method.Minimise(vec.Floats(c, par))
	if r.Status == minimize.BadStart {
		c.Note("The objective is not finite at the start, so nlminb returns the start as it is.")
	}
	method.F(r.X) // as R does, which shows if the objective prints or keeps state
	stop := nlminbStops[r.Status]
	counts := value.FromInts([]int{r.Evaluations, r.Gradients}, 0).WithNames([]string{"function", "gradient"})
	return value.Named("par", named(r.X, par.NamesValue())).With("objective", value.Float(r.F)).With("convergence", value.Int(stop.code)).
		With("iterations", value.Int(r.Iterations)).With("evaluations", counts).With("message", value.Str(stop.text)).List()
}

func trustMethod(c *rt.Call, n int) minimize.Trust {
	s, box := readControl(c), bounds(c, n)
	if unknown := s.unknown("eval.max", "iter.max", "trace", "abs.tol", "rel.tol", "x.tol", "xf.tol", "step.min", "step.max",
		"sing.tol", "scale.init", "diff.g", "maxit"); len(unknown) > 0 {
		c.Warn("unrecognized control element named ‘%s’ ignored", strings.Join(unknown, "’, ‘"))
	}
	if isInfeasible(box) {
		panic(value.Errorf("a lower bound is above its upper bound"))
	}
	scales, every := vec.Floats(c, vec.Recycle(c.Arg("scale"), n)), s.whole("trace", 0)
	if slices.ContainsFunc(scales, func(d float64) bool { return !(d > 0) }) {
		panic(rt.Invalid("scale"))
	}
	return minimize.Trust{
		Box: box, Scales: scales, MaxIterations: s.whole("iter.max", s.whole("maxit", 150)), MaxEvaluations: s.whole("eval.max", 200),
		AbsTol: s.number("abs.tol", 0), RelTol: s.number("rel.tol", 1e-10), StepTol: s.number("x.tol", 0x1p-26),
		StalledTol: s.number("xf.tol", 100*0x1p-52), FirstRadius: s.number("step.min", 1), SingularRadius: s.number("step.max", 1),
		SingularTol: s.number("sing.tol", 1e-10), Noise: s.number("diff.g", 1000*0x1p-52),
		Report: func(r minimize.Result) {
			if every > 0 && r.Iterations%every == 0 {
				c.Printf("%3d:%#14.8g:", r.Iterations, r.F)
				for _, x := range r.X {
					c.Printf(" %#8.6g", x)
				}
				c.Print("\n")
			}
		},
	}
}

func nlminbProblem(c *rt.Call, names value.Value) minimize.Problem {
	objective := caller(c, "objective", "objective(.par, ...)")
	problem := minimize.Problem{F: func(x []float64) float64 {
		y := oneNumber(vec.As(c, objective(named(slices.Clone(x), names)), value.Double), "nlminb")
		if math.IsNaN(y) {
			c.Warn("NA/NaN function evaluation")
			return math.Inf(1)
		}
		return y
	}}
	if !c.Arg("gradient").IsNull() {
		gradient := caller(c, "gradient", "gradient(.par, ...)")
		problem.Gradient = func(g, x []float64) {
			if copy(g, vec.Floats(c, gradient(named(slices.Clone(x), names)))) != len(g) {
				panic(value.Errorf("gradient function must return a numeric vector of length %d", len(g)))
			}
			if slices.ContainsFunc(g, math.IsNaN) {
				panic(value.Errorf("NA/NaN gradient evaluation"))
			}
		}
	}
	return problem
}

func nlminbHessian(c *rt.Call, names value.Value) func(x []float64) []float64 {
	hessian := caller(c, "hessian", "hessian(.par, ...)")
	return func(x []float64) []float64 {
		h := vec.Floats(c, hessian(named(slices.Clone(x), names)))
		if len(h) != len(x)*len(x) {
			panic(value.Errorf("Hessian function must return a square numeric matrix of order %d", len(x)))
		}
		if !value.IsFinite(rmath.Sum(h)) {
			panic(value.Errorf("NA/NaN Hessian evaluation"))
		}
		return h
	}
}
