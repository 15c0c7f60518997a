package optimise

import (
	"math"

	"mlr/builtins/internal/quadrature"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var integration = []rt.Builtin{
	{
		Name: "integrate",
		Formals: "f, lower, upper, ..., subdivisions = 100L, rel.tol = .Machine$double.eps^0.25, abs.tol = rel.tol, " +
			"stop.on.error = TRUE, keep.xy = FALSE, aux = NULL",
		Help:    "Integrates a vectorised function over a finite or infinite range.",
		Example: "integrate(dnorm, -1.96, 1.96)",
		Fn:      integrate,
	},
	{
		Name: "print.integrate", Formals: `x, digits = getOption("digits"), ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints an integral and its error.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if message := c.AsStrings(x.Field("message"))[0]; message != "OK" {
				c.Printf("failed with message ‘%s’\n", message)
				return x
			}
			c.Printf("%s with absolute error < %s\n", c.Digits("digits").Element(x.Field("value"), 0), c.Style().WithDigits(2).Element(x.Field("abs.error"), 0))
			return x
		},
	},
}

var troubles = [...]string{
	quadrature.None:                  "OK",
	quadrature.TooManyPanels:         "maximum number of subdivisions reached",
	quadrature.Roundoff:              "roundoff error was detected",
	quadrature.BadIntegrand:          "extremely bad integrand behaviour",
	quadrature.ExtrapolationRoundoff: "roundoff error is detected in the extrapolation table",
	quadrature.Divergent:             "the integral is probably divergent",
}

func integrate(c *rt.Call) value.Value {
	for _, limit := range []string{"lower", "upper"} {
		if c.Arg(limit).Len() != 1 {
			panic(value.Errorf("length(%s) == 1 is not TRUE", limit))
		}
		if math.IsNaN(c.Float(limit)) {
			panic(value.Errorf("a limit is NA or NaN"))
		}
	}
	request := quadrature.Request{RelTol: floatOr(c, "rel.tol", defaultTolerance), MaxPanels: c.Int("subdivisions")}
	request.AbsTol = floatOr(c, "abs.tol", request.RelTol)
	if request.MaxPanels < 1 || !(request.AbsTol > 0 || request.RelTol >= 50*0x1p-52) {
		panic(value.Errorf("invalid parameter values"))
	}
	r := quadrature.Integrate(integrand(c), c.Float("lower"), c.Float("upper"), request)
	if r.Trouble != quadrature.None && c.Bool("stop.on.error") {
		panic(value.Errorf("%s", troubles[r.Trouble]))
	}
	return value.Named("value", value.Float(r.Value)).With("abs.error", value.Float(r.Error)).With("subdivisions", value.Int(r.Panels)).
		With("message", value.Str(troubles[r.Trouble])).With("call", c.MatchedCall()).List().WithClass("integrate")
}

func integrand(c *rt.Call) quadrature.Integrand {
	call := caller(c, "f", "f(x, ...)")
	return func(x []float64) []float64 {
		points := value.Floats(x).Share()
		y := call(points)
		switch {
		case y.Len() != len(x):
			panic(value.Errorf("evaluation of function gave a result of wrong length").
				WithHint("integrate passes many points at once and needs a value for each. Try integrate(Vectorize(f), ...)."))
		case y.Kind() != value.Integer && y.Kind() != value.Double:
			panic(value.Errorf("evaluation of function gave a result of wrong type"))
		}
		for i, f := range y.Floats() {
			if !value.IsFinite(f) {
				panic(value.Errorf("non-finite function value").WithHint("The function was %s at %g.", c.Style().Float(f), x[i]))
			}
		}
		return y.Floats()
	}
}
