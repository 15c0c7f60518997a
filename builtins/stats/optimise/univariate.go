package optimise

import (
	"math"
	"slices"

	"mlr/builtins/internal/minimize"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var univariate = []rt.Builtin{
	{
		Name: "optimize", First: "interval", Aliases: "optimise",
		Formals: "f, interval, ..., lower = min(interval), upper = max(interval), maximum = FALSE, tol = .Machine$double.eps^0.25",
		Help:    "Finds the minimum or maximum of a function of one number within an interval.",
		Example: "optimize(function(p) dbinom(7, 10, p), c(0, 1), maximum = TRUE)",
		Fn:      optimize,
	},
	{
		Name: "uniroot", First: "interval",
		Formals: "f, interval, ..., lower = min(interval), upper = max(interval), f.lower = f(lower, ...), f.upper = f(upper, ...), " +
			`extendInt = c("no", "yes", "downX", "upX"), check.conv = FALSE, tol = .Machine$double.eps^0.25, maxiter = 1000, trace = 0`,
		Unsupported: "trace",
		Help:        "Finds where a function of one number crosses zero within an interval.",
		Example:     "uniroot(function(x) x^2 - 2, c(0, 2))$root",
		Fn:          uniroot,
	},
}

// defaultTolerance is the fourth root of the machine epsilon.
const defaultTolerance = 0x1p-13

func floatOr(c *rt.Call, name string, otherwise float64) float64 {
	if c.Has(name) {
		return c.Float(name)
	}
	return otherwise
}

// searchEnds reads lower and upper, which default to the ends of interval.
func searchEnds(c *rt.Call) (lower, upper float64) {
	if !c.Has("lower") || !c.Has("upper") {
		ends := c.Floats("interval")
		if len(ends) == 0 {
			panic(rt.Invalid("interval"))
		}
		lower, upper = slices.Min(ends), slices.Max(ends)
	}
	return floatOr(c, "lower", lower), floatOr(c, "upper", upper)
}

// oneNumber checks the result of a user's function.
func oneNumber(result value.Value, user string) float64 {
	if result.Len() != 1 || !result.IsNumber() || result.Kind() == value.Logical {
		panic(value.Errorf("invalid function value in '%s'", user).
			WithHint("The function must return one number, and it returned %s of length %d.", result.Mode(), result.Len()))
	}
	return result.FloatAt(0)
}

// finite replaces a value that is not finite with the largest that is, with R's warning.
func finite(c *rt.Call, f float64) float64 {
	switch {
	case value.IsFinite(f):
		return f
	case f < 0:
		c.Warn("-Inf replaced by maximally negative value")
		return -math.MaxFloat64
	case f > 0:
		c.Warn("Inf replaced by maximum positive value")
	default:
		c.Warn("NA/NaN replaced by maximum positive value")
	}
	return math.MaxFloat64
}

func optimize(c *rt.Call) value.Value {
	call, label, sign := caller(c, "f", "f(arg, ...)"), "minimum", 1.0
	if c.Bool("maximum") {
		label, sign = "maximum", -1
	}
	lower, upper := searchEnds(c)
	f := func(x float64) float64 { return oneNumber(call(value.Float(x)), "optimize") }
	x := value.Float(searchInterval(c, f, lower, upper, floatOr(c, "tol", defaultTolerance), sign))
	return value.Named(label, x).With("objective", call(x)).List()
}

// searchInterval minimises sign * f by Brent's method, and remarks on a doubtful result.
func searchInterval(c *rt.Call, f func(float64) float64, lower, upper, tol, sign float64) float64 {
	switch {
	case !value.IsFinite(lower):
		panic(value.Errorf("invalid 'xmin' value"))
	case !value.IsFinite(upper):
		panic(value.Errorf("invalid 'xmax' value"))
	case lower >= upper:
		panic(value.Errorf("'xmin' not less than 'xmax'"))
	case !(tol > 0 && value.IsFinite(tol)):
		panic(value.Errorf("invalid 'tol' value"))
	}
	var seen history
	x := minimize.Brent(func(x float64) float64 {
		y := seen.record(sign * f(x))
		if !value.IsFinite(y) {
			c.Note("%s", notFiniteHint(value.Float(x), sign*y))
		}
		return finite(c, y)
	}, lower, upper, tol)
	if !seen.noteUnderflow(c) {
		noteEdge(c, x, lower, upper, tol)
	}
	return x
}

func uniroot(c *rt.Call) value.Value {
	if c.Has("interval") && c.Arg("interval").Len() != 2 {
		panic(value.Errorf("'interval' must be a vector of length 2"))
	}
	call := caller(c, "f", "f(arg, ...)")
	b := minimize.Bracket{F: func(x float64) float64 { return oneNumber(call(value.Float(x)), "zeroin") }}
	if b.X[0], b.X[1] = searchEnds(c); !(b.X[0] < b.X[1]) {
		panic(value.Errorf("lower < upper  is not fulfilled"))
	}
	for i, end := range []string{"lower", "upper"} {
		y := c.Opt("f." + end)
		if y.IsNull() {
			y = call(value.Float(b.X[i]))
		}
		if !c.IsTrue(c.Do("!", c.Do("is.na", y))) {
			panic(value.Errorf("f.%s = f(%s) is NA", end, end))
		}
		b.Y[i] = oneNumber(y, "zeroin")
	}
	limit, extensions := c.Int("maxiter"), widen(c, &b)
	zero := minimize.Root(func(x float64) float64 { return finite(c, b.F(x)) }, b.X[0], b.X[1],
		clampFinite(b.Y[0]), clampFinite(b.Y[1]), floatOr(c, "tol", defaultTolerance), limit)
	if !zero.Converged {
		if c.Bool("check.conv") {
			panic(value.Errorf("_NOT_ converged in %d iterations", limit))
		}
		c.Warn("_NOT_ converged in %d iterations", limit)
	}
	initial := value.Int32(value.NAInt)
	if extensions > 0 {
		initial = value.Int(extensions)
	}
	root := value.Float(zero.X)
	return value.Named("root", root).With("f.root", call(root)).With("iter", value.Int(zero.Iterations+extensions)).
		With("init.it", initial).With("estim.prec", value.Float(zero.Precision)).List()
}

func clampFinite(x float64) float64 { return max(min(x, math.MaxFloat64), -math.MaxFloat64) }

// widen extends the bracket as extendInt asks, and returns the number of steps.
func widen(c *rt.Call, b *minimize.Bracket) int {
	steps, limit := 0, c.Int("maxiter")
	switch c.Choice("extendInt") {
	case "yes":
		steps = b.Widen(limit)
	case "upX":
		steps = b.WidenMonotone(1, limit)
	case "downX":
		steps = b.WidenMonotone(-1, limit)
	}
	switch {
	case steps > limit:
		panic(value.Errorf("no sign change found in %d iterations", limit))
	case b.HoldsRoot():
		return steps
	case steps > 0:
		panic(value.Errorf("did not succeed extending the interval endpoints for f(lower) * f(upper) <= 0"))
	}
	panic(value.Errorf("f() values at end points not of opposite sign").
		WithHint("f(%g) is %g and f(%g) is %g. Choose another interval, or add extendInt = \"yes\".", b.X[0], b.Y[0], b.X[1], b.Y[1]))
}
