package exact

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/newton"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var fitting = []rt.Builtin{{
	Name:    "mlfit",
	Formals: "par, fn, ..., maximize = FALSE, lower = -Inf, upper = Inf, gr = NULL, method = NULL, control = list(), hessian = TRUE",
	Help:    "Fits by maximum likelihood with exact derivatives; it takes optim's arguments. R does not have it.",
	Example: "fit <- mlfit(c(p = 0.5), function(p) -dbinom(7, 10, p, log = TRUE), lower = 0, upper = 1)\nsummary(fit)",
	Fn:      mlfit,
}}

// The values of a fit's convergence. The first two are optim's.
const (
	converged = iota
	outOfSteps
	notAnOptimum
	notIdentified
	diverged
	onBound
)

const defaultMaxSteps = 2000

func mlfit(c *rt.Call) value.Value {
	o := newObjective(c, c.Function("fn"), c.Arg("par"), withoutGradient(c.Dots()))
	control := c.Opt("control")
	if scale := control.Field("fnscale"); c.Bool("maximize") || scale.IsNumber() && scale.Len() == 1 && scale.FloatAt(0) < 0 {
		o.sign = -1
	}
	problem := o.problem(bound(c, "lower", o.model.Len()), bound(c, "upper", o.model.Len()))
	if steps := control.Field("maxit"); steps.IsNumber() && steps.Len() == 1 {
		problem.MaxSteps = int(steps.IntAt(0))
	}
	result, ok := o.minimise(problem, o.start())
	if !ok {
		panic(value.Errorf("the function or its derivatives are not finite at the starting values").
			WithHint("its value there is %s", c.Style().Float(o.sign*result.F)))
	}
	code, message := verdict(result, problem, labels(o.model))
	if code == notAnOptimum && o.failure != "" {
		message = "the search stopped short of an optimum, near where the function fails: " + o.failure
	}
	if code != converged {
		c.Warn("%s", message)
	}
	return o.pack(result, problem).With("convergence", value.Int(code)).With("message", value.Str(message)).
		With("call", c.MatchedCall()).List().WithClass("mlfit")
}

// withoutGradient drops the argument that optim would take as gr, if it is one.
func withoutGradient(args value.Items) value.Items {
	at := slices.IndexFunc(vec.Positions(args.Len()), func(i int) bool { return args.Name(i) == "" })
	if at < 0 || !args.Values[at].IsFunction() && !args.Values[at].IsNull() {
		return args
	}
	return vec.Delete(args.List(), []int{at}).Items()
}

func bound(c *rt.Call, name string, n int) []float64 {
	if limits := c.Floats(name); len(limits) == 0 || len(limits) > n || slices.ContainsFunc(limits, math.IsNaN) {
		panic(rt.Invalid(name))
	}
	return vec.Recycle(c.Arg(name), n).Floats()
}

func (o *objective) problem(lower, upper []float64) newton.Problem {
	return newton.Problem{Value: o.value, Derivatives: o.derivatives, Lower: lower, Upper: upper, MaxSteps: defaultMaxSteps}
}

// minimise reports false if it cannot start.
func (o *objective) minimise(problem newton.Problem, x []float64) (newton.Result, bool) {
	for i := range x {
		if problem.Lower[i] > problem.Upper[i] {
			panic(value.Errorf("'lower' is above 'upper'"))
		}
		x[i] = min(max(x[i], problem.Lower[i]), problem.Upper[i])
	}
	start := o.derivatives(x)
	if !start.IsFinite() {
		return newton.Result{Point: start}, false
	}
	if o.obstacle != "" {
		problem.Noise = newton.DifferenceNoise
	}
	return newton.Minimise(problem, start), true
}

// labels returns the parameters' names, or else their subscripts.
func labels(parameters value.Value) []string {
	named := value.Items{Names: parameters.Names()}
	return value.Map(vec.Positions(parameters.Len()), func(i int) string {
		if named.Name(i) == "" {
			return fmt.Sprintf("par[%d]", i+1)
		}
		return named.Name(i)
	})
}

func verdict(r newton.Result, problem newton.Problem, names []string) (code int, message string) {
	list := func(positions []int) string {
		return strings.Join(value.Map(positions, func(i int) string { return names[i] }), ", ")
	}
	switch {
	case r.Diverging != nil && r.F < -1e30:
		return diverged, "the function has no optimum (a log-likelihood needs maximize = TRUE); these run off to infinity: " + list(r.Diverging)
	case r.Diverging != nil:
		return diverged, "no optimum exists: the fit keeps improving as these run off to infinity: " + list(r.Diverging)
	case !r.Stationary && r.Steps >= problem.MaxSteps:
		return outOfSteps, fmt.Sprintf("no optimum was found in %d steps", r.Steps)
	case !r.Stationary:
		return notAnOptimum, "the search stopped at a point that is not an optimum; the function may not be smooth there, or not finite just beyond"
	case r.Unidentified != nil:
		return notIdentified, "the data do not identify these parameters: " + list(r.Unidentified)
	case r.OnBound != nil:
		return onBound, "the optimum is on a bound, where standard errors do not apply, for: " + list(r.OnBound)
	}
	return converged, "converged"
}

func (o *objective) pack(r newton.Result, problem newton.Problem) value.Items {
	names := o.model.Names()
	signed := func(x []float64) value.Value {
		return value.Floats(value.Map(x, func(v float64) float64 { return o.sign*v + 0 }))
	}
	counts := value.FromInts([]int{r.Evaluations, r.Steps + 1}, 0).WithNames([]string{"function", "gradient"})
	return value.Named("par", o.shaped(r.X)).With("value", value.Float(o.sign*r.F)).With("counts", counts).
		With("gradient", signed(r.Gradient).WithNames(names)).
		With("hessian", signed(r.Hessian.Data).WithDim(len(r.X), len(r.X)).WithDimNames(names, names)).
		With("vcov", covariance(r, problem).WithDimNames(names, names)).
		With("obstacle", value.Str(o.obstacle)).With("fn", o.fn).With("args", o.args.List()).With("maximize", value.Bool(o.sign < 0)).
		With("lower", value.Nums(problem.Lower...)).With("upper", value.Nums(problem.Upper...))
}

// covariance inverts the curvature of the parameters inside their bounds. It is NA wherever it
// would mean nothing.
func covariance(r newton.Result, problem newton.Problem) value.Value {
	n := len(r.X)
	out := value.NewNA(value.Double, n*n).WithDim(n, n)
	inside := slices.DeleteFunc(vec.Positions(n), func(i int) bool {
		return slices.Contains(r.OnBound, i) || problem.Lower[i] == problem.Upper[i]
	})
	if !r.Stationary || r.Unidentified != nil || r.Diverging != nil || len(inside) == 0 {
		return out
	}
	cells := vec.GridPositions([]int{n, n}, [][]int{inside, inside})
	curvature := linalg.Matrix{Rows: len(inside), Cols: len(inside), Data: value.Map(cells, func(i int) float64 { return r.Hessian.Data[i] })}
	if root, failed := linalg.Cholesky(curvature); failed == 0 {
		inverse := linalg.SolveTriangular(root, linalg.Identity(root.Rows, root.Rows), true, false)
		out.Put(cells, value.Floats(linalg.TCrossProduct(inverse, inverse).Data))
	}
	return out
}
