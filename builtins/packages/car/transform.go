package car

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var transformations = []rt.Builtin{
	{
		Name: "powerTransform", Formals: `object, data, ..., family = "bcPower", subset, weights`, Unsupported: "family subset weights",
		Help:    "Estimates the Box-Cox powers that make responses most nearly normal.",
		Example: "summary(car::powerTransform(lm(mpg ~ wt, mtcars)))",
		Fn:      powerTransform,
	},
	model.Printer("powerTransform", "", func(c *rt.Call, m model.Fit) {
		c.Print("Estimated transformation parameter" + strings.Repeat("s", min(1, m.Field("lambda").Len()-1)) + " \n")
		c.Do("print", m.Field("lambda"))
	}),
	model.Method("coef.powerTransform", "object, round = FALSE, ...", "Returns the estimated powers.", func(c *rt.Call) value.Value {
		if c.Bool("round") {
			return c.Arg("object").Field("roundlam")
		}
		return c.Arg("object").Field("lambda")
	}),
	model.Method("summary.powerTransform", "object, ...", "Returns intervals and tests for the estimated powers.", summarisePowers),
	model.Printer("summary.powerTransform", "digits = 4", func(c *rt.Call, s model.Fit) {
		c.Print(s.Text("label"))
		c.Do("print", c.Do("round", s.Field("result"), c.Arg("digits")))
		for i, title := range s.Field("tests").Names() {
			c.Print("\nLikelihood ratio test that " + title + "\n")
			c.Do("print", s.Field("tests").At(i))
		}
	}),
	{
		Name: "testTransform", Formals: "object, lambda = rep(1, length(object$lambda))",
		Help:    "Tests given Box-Cox powers by likelihood ratio.",
		Example: "car::testTransform(car::powerTransform(rivers), 0)",
		Fn:      func(c *rt.Call) value.Value { return testPowers(c, model.Of(c), c.Floats("lambda")) },
	},
	modelPlot("inverseResponsePlot", "lambda = c(-1, 0, 1)", "Plots the fit against the response, and finds the best power of the response.", inverseResponse),
	modelPlot("invResPlot", "lambda = c(-1, 0, 1)", "Is inverseResponsePlot by a shorter name.", inverseResponse),
	model.Refusing("family", plotOf("boxCox", `object, lambda = seq(-2, 2, 1/10), plotit = TRUE, ..., family = "bcPower"`, "Plots the likelihood of each Box-Cox power.",
		powerLikelihood)),
}

// powerLikelihood is MASS's curve, but in the units of the response and not of its geometric mean.
func powerLikelihood(c *rt.Call, m model.Fit) value.Value {
	curve := c.InvokeWith(fromPackage(c, "MASS", "boxcox"), value.Of(m.Value).With("lambda", c.Arg("lambda")).With("plotit", c.Arg("plotit")))
	logs := boxCoxAll(vec.Floats(c, m.Frame(c).Response()), 0)
	return curve.WithField("y", value.Floats(moments.Shifted(curve.Field("y").Floats(), rmath.Sum(logs))))
}

func boxCox(x, power float64) float64 {
	if math.Abs(power) <= 1e-6 {
		return rmath.Log(x)
	}
	return (rmath.Pow(x, power) - 1) / power
}

func boxCoxAll(x []float64, power float64) []float64 {
	return value.Map(x, func(y float64) float64 { return boxCox(y, power) })
}

// powerMisfit is minus the profile log-likelihood of the powers (Box and Cox 1964; Velilla 1993).
func powerMisfit(c *rt.Call, q *fit.QR, y linalg.Matrix, lambda []float64) float64 {
	var residuals linalg.Matrix
	for j, power := range lambda {
		logs := value.Map(y.Col(j), rmath.Log)
		size := rmath.Pow(rmath.Exp(rmath.Mean(logs)), 1-power)
		residuals = residuals.Beside(linalg.Column(q.Resid(model.Scaled(boxCoxAll(y.Col(j), power), size))))
	}
	n := float64(y.Rows)
	return n / 2 * rmath.Log(c.Do("det", residuals.Cross(residuals).Scaled(1/n).Value(nil, nil)).FloatAt(0))
}

func readResponses(c *rt.Call) (x linalg.Matrix, y value.Value, names []string) {
	var f *formula.Frame
	switch object := c.Arg("object"); {
	case object.Inherits("lm") && object.Field("weights").IsNull():
		f = model.Of(c).Frame(c)
	case object.Inherits("formula"):
		f = formula.Build(c, formula.Spec{Formula: object, Data: c.Opt("data")})
	default:
		y, names = c.Do("na.omit", c.Do("as.matrix", object)).Share(), []string{c.Label("object")}
		x = linalg.Column(fit.Repeat(1, y.Dim()[0]))
	}
	if f != nil {
		x, y = f.Design(c, value.Null).Matrix, c.Do("as.matrix", f.Response()).Share()
	}
	if !y.IsNumber() || y.Len() == 0 || !(slices.Min(y.Floats()) > 0) {
		panic(value.Errorf("First argument must be strictly positive."))
	}
	if y.DimNames(1) != nil {
		names = y.DimNames(1)
	} else if len(names) != y.Dim()[1] {
		names = fit.Fill(y.Dim()[1], func(j int) string { return "Y" + strconv.Itoa(j+1) })
	}
	return x, y, names
}

func powerTransform(c *rt.Call) value.Value {
	x, responses, names := readResponses(c)
	q, y := fit.Decompose(x, fit.Tolerance), linalg.Of(responses)
	objective := func(y linalg.Matrix) value.Value {
		return c.NewFunction(rt.Builtin{Name: "llik", Formals: "lambda", Fn: func(c *rt.Call) value.Value {
			if c.Arg("lambda").Len() != y.Cols {
				panic(rt.Invalid("lambda"))
			}
			return value.Float(powerMisfit(c, q, y, c.Floats("lambda")))
		}}).Share()
	}
	start := fit.Fill(y.Cols, func(j int) float64 {
		return c.Do("optimize", objective(linalg.Column(y.Col(j))), value.Nums(-3, 3)).Field("minimum").FloatAt(0)
	})
	found := model.Fit{Value: c.DoWith("optim", value.Of(value.Floats(start), objective(y)).With("method", value.Str("L-BFGS-B")).
		With("hessian", value.True)).Share()}
	lambda, covariance := found.Numbers("par"), c.Do("solve", found.Field("hessian")).Share()
	errors := model.StandardErrors(linalg.Of(covariance))
	rounded := fit.Fill(len(lambda), func(j int) float64 {
		for _, simple := range []float64{1, 0, -1, 0.5, 0.33, -0.5, -0.33, 2, -2} {
			if math.Abs(lambda[j]-simple) <= 1.96*errors[j] {
				return simple
			}
		}
		return lambda[j]
	})
	return found.Pick("value", "counts", "convergence", "message", "hessian").With("lambda", value.Nums(lambda...).WithNames(names)).
		With("roundlam", value.Floats(rounded).WithNames(names)).With("invHess", covariance).With("llik", objective(y)).
		With("family", value.Str("bcPower")).List().WithClass("powerTransform")
}

func summarisePowers(c *rt.Call) value.Value {
	m := model.Of(c)
	lambda, margin := m.Numbers("lambda"), model.Scaled(model.StandardErrors(linalg.Of(m.Field("invHess"))), 1.96)
	k := len(lambda)
	table := value.Floats(slices.Concat(lambda, model.Round(c, m.Numbers("roundlam"), 2), fit.Difference(lambda, margin),
		fit.Difference(lambda, model.Scaled(margin, -1)))).WithDim(k, 4).
		WithDimNames(m.Field("lambda").Names(), []string{"Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd"})
	test := func(power float64) value.Value { return testPowers(c, m, fit.Repeat(power, k)) }
	words := []string{"Transformation to Normality", "transformation parameter is equal to 0\n (log transformation)", "no transformation is needed"}
	if k > 1 {
		words = []string{"Transformations to Multinormality", "transformation parameters are equal to 0\n (all log transformations)", "no transformations are needed"}
	}
	return value.Named("label", value.Str("bcPower "+words[0]+" \n")).With("result", table).
		With("tests", value.Named(words[1], test(0)).With(words[2], test(1)).List()).List().WithClass("summary.powerTransform")
}

func testPowers(c *rt.Call, m model.Fit, powers []float64) value.Value {
	ratio := 2 * (c.Invoke(m.Field("llik"), value.Nums(powers...)).FloatAt(0) - m.Number("value"))
	p := c.Do("format.pval", value.Float(1-dist.PChisq(ratio, float64(len(powers)), dist.Lower)))
	label := "LR test, lambda = (" + strings.Join(c.AsStrings(value.Floats(model.Round(c, powers, 2))), " ") + ")"
	return c.DoWith("data.frame", value.Named("LRT", value.Float(ratio)).With("df", value.Int(len(powers))).With("pval", p).With("row.names", value.Str(label)))
}

// inverseResponse finds the power of the response that is most nearly linear in the fitted values
// (Cook and Weisberg 1994).
func inverseResponse(c *rt.Call, m model.Fit) value.Value {
	y, fitted := m.Frame(c).Response().Floats(), m.Numbers("fitted.values")
	if len(y) == 0 || !(slices.Min(y) > 0) {
		panic(value.Errorf("First argument must be strictly positive."))
	}
	curve := func(power float64) []float64 {
		return fit.Decompose(linalg.Column(fit.Repeat(1, len(y))).Beside(linalg.Column(boxCoxAll(y, power))), fit.Tolerance).Fitted(fitted)
	}
	misfit := func(power float64) float64 { return fit.SumSquares(fit.Difference(fitted, curve(power)), nil) }
	powers := append([]float64{minimize.Brent(misfit, -10, 10, 0x1p-13)}, c.Floats("lambda")...)
	points(c, y, fitted, m.Response(), "yhat", value.Items{})
	order := largest(y)
	for k, power := range powers {
		line(c, fit.Take(y, order), fit.Take(curve(power), order), k+1)
	}
	return c.DoWith("data.frame", value.Named("lambda", value.Floats(powers)).With("RSS", value.Floats(value.Map(powers, misfit))))
}
