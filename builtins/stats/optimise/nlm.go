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

var newtonType = []rt.Builtin{
	{
		Name: "nlm",
		Formals: "f, p, ..., hessian = FALSE, typsize = rep(1, length(p)), fscale = 1, print.level = 0, ndigit = 12, gradtol = 1e-06, " +
			"stepmax = max(1000 * sqrt(sum((p/typsize)^2)), 1000), steptol = 1e-06, iterlim = 100, check.analyticals = TRUE",
		Help:    "Minimises a function by a Newton-type method.",
		Example: "nlm(function(p) sum((p - 2)^2), c(10, 10))$estimate",
		Fn:      nlm,
	},
	{
		Name:    "nlminb",
		Formals: "start, objective, gradient = NULL, hessian = NULL, ..., scale = 1, control = list(), lower = -Inf, upper = Inf",
		Help:    "Minimises a function within bounds.",
		Example: "nlminb(c(1, 1), function(p) sum((p - 2)^2), upper = 1.5)$par",
		Fn:      nlminb,
	},
}

// nlmStops gives the code and the words of each way that nlm ends.
var nlmStops = [...]struct {
	code int
	text string
}{
	minimize.SmallGradient:  {1, "Relative gradient close to zero.\nCurrent iterate is probably solution."},
	minimize.SmallStep:      {2, "Successive iterates within tolerance.\nCurrent iterate is probably solution."},
	minimize.Stalled:        {3, "Last global step failed to locate a point lower than x."},
	minimize.IterationLimit: {4, "Iteration limit exceeded.  Algorithm failed."},
	minimize.Diverging:      {5, "Maximum step size exceeded 5 consecutive times."},
}

func nlm(c *rt.Call) value.Value {
	start := vec.Floats(c, c.Arg("p"))
	switch {
	case len(start) == 0 || c.Arg("typsize").Len() != len(start):
		panic(value.Errorf("invalid parameter length in 'nlm' optimizer"))
	case !value.IsFinite(rmath.Sum(start)):
		panic(value.Errorf("missing value in parameter"))
	}
	level := c.Int("print.level")
	method := minimize.Newton{
		Typical: value.Map(c.Floats("typsize"), math.Abs), TypicalF: math.Abs(c.Float("fscale")),
		Noise: max(rmath.Pow(10, -c.Float("ndigit")), 0x1p-52), GradientTol: c.Float("gradtol"), StepTol: c.Float("steptol"),
		MaxStep: c.Float("stepmax"), MaxIterations: c.Int("iterlim"),
		Report: func(r minimize.Result, moved, g []float64) {
			if level > 1 || level == 1 && moved == nil {
				printIterate(c, r, append(slices.Clone(moved), make([]float64, len(g)-len(moved))...), g)
			}
		},
	}
	connect(c, &method, start)
	r, gradient := method.Minimise(start)
	if level > 0 {
		printIterate(c, r, nil, gradient)
		c.Print(nlmStops[r.Status].text + "\n\n")
	}
	out := value.Named("minimum", value.Float(r.F)).With("estimate", value.Floats(r.X)).With("gradient", value.Floats(gradient))
	if c.Bool("hessian") {
		out.Add("hessian", value.Floats(method.DifferenceHessian(r)).WithDim(len(start), len(start)))
	}
	return out.With("code", value.Int(nlmStops[r.Status].code)).With("iterations", value.Int(r.Iterations)).List()
}

// connect gives the method the user's function, and the derivatives that its result has as attributes.
func connect(c *rt.Call, method *minimize.Newton, start []float64) {
	call := caller(c, "f", "f(x, ...)")
	var at []float64
	var result value.Value
	evaluate := func(x []float64) value.Value {
		if !slices.Equal(x, at) {
			at, result = slices.Clone(x), call(value.Nums(x...)).Share()
		}
		return result
	}
	method.F = func(x []float64) float64 {
		f := evaluate(x)
		if f.Len() != 1 || !f.IsNumber() {
			panic(value.Errorf("invalid function value in 'nlm' optimizer"))
		}
		return finite(c, f.FloatAt(0))
	}
	derivative := func(name string, size int) func(out, x []float64) {
		if evaluate(start).Attr(name).Len() != size {
			return nil
		}
		return func(out, x []float64) { copy(out, vec.Floats(c, evaluate(x).Attr(name))) }
	}
	if method.Gradient = derivative("gradient", len(start)); method.Gradient != nil {
		method.Hessian = derivative("hessian", len(start)*len(start))
	}
}

func printIterate(c *rt.Call, r minimize.Result, moved, g []float64) {
	c.Printf("iteration = %d\n", r.Iterations)
	show := func(title string, x ...float64) {
		if len(x) > 0 {
			c.Print(title + "\n")
			c.Do("print", value.Nums(x...))
		}
	}
	show("Step:", moved...)
	show("Parameter:", r.X...)
	show("Function Value", r.F)
	show("Gradient:", g...)
	c.Print("\n")
}

// nlminb reaches the minimum by L-BFGS-B with a long memory and tight tolerances, so it needs
// neither the Hessian nor the scale that it may be given.
func nlminb(c *rt.Call) value.Value {
	par, settings := c.Arg("start"), readControl(c)
	if unknown := settings.unknown("eval.max", "iter.max", "trace", "abs.tol", "rel.tol", "x.tol", "xf.tol", "step.min", "step.max",
		"sing.tol", "scale.init", "diff.g", "maxit"); len(unknown) > 0 {
		c.Warn("unrecognized control element named ‘%s’ ignored", strings.Join(unknown, "’, ‘"))
	}
	call, box := caller(c, "objective", "objective(.par, ...)"), bounds(c, par.Len())
	if isInfeasible(box) {
		panic(value.Errorf("a lower bound is above its upper bound"))
	}
	f := func(x []float64) float64 {
		y := oneNumber(vec.As(c, call(named(slices.Clone(x), par.NamesValue())), value.Double), "nlminb")
		if math.IsNaN(y) {
			c.Warn("NA/NaN function evaluation")
			return math.Inf(1)
		}
		return y
	}
	problem := minimize.Problem{F: f, Gradient: box.Differences(f)}
	if !c.Arg("gradient").IsNull() {
		gradient := caller(c, "gradient", "gradient(.par, ...)")
		problem.Gradient = func(g, x []float64) {
			if copy(g, vec.Floats(c, gradient(named(slices.Clone(x), par.NamesValue())))) != len(g) {
				panic(value.Errorf("gradient function must return a numeric vector of length %d", len(g)))
			}
		}
	}
	limit := settings.whole("iter.max", settings.whole("maxit", 150))
	r := minimize.Bounded(problem, vec.Floats(c, par), box, 20, 0,
		minimize.Settings{MaxIterations: limit - 1, RelTol: settings.number("rel.tol", 1e-10) * 1e-5, Report: 1})
	code, message := 0, "relative convergence (4)"
	switch {
	case r.Status == minimize.BadStart:
		c.Note("The objective is not finite at the start, so nlminb returns the start as it is.")
		code, message = 1, "initial function value is not finite"
	case r.Status == minimize.IterationLimit:
		code, message = 1, "iteration limit reached without convergence (10)"
	case r.Status == minimize.Stalled && !box.IsStationary(problem, r):
		code, message = 1, "false convergence (8)"
	}
	counts := value.FromInts([]int{r.Evaluations, r.Gradients}, 0).WithNames([]string{"function", "gradient"})
	return value.Named("par", named(r.X, par.NamesValue())).With("objective", value.Float(r.F)).With("convergence", value.Int(code)).
		With("iterations", value.Int(r.Iterations)).With("evaluations", counts).With("message", value.Str(message)).List()
}
