package optimise

import (
	"math"
	"slices"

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
	at = nil // R evaluates the start again, which shows if the function prints or keeps state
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
