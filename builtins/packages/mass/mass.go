// Package mass has the functions of R's MASS package, which accompanies Venables and Ripley (2002).
package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	"mlr/builtins/stats/selection"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the functions of MASS. Its data sets are with the others.
var Module = rt.Module{Package: "MASS", Builtins: [][]rt.Builtin{tools, matrices, negativeBinomial, ordinal, robust, discriminant,
	densities, rationals, logLinear, ridges, plots, correspondences, resistant, scalings}}

const singleFormals = `object, scope, scale = 0, test = c("none", "Chisq", "F"), k = 2, sorted = FALSE, trace = FALSE, ...`

var tools = []rt.Builtin{
	{
		Name: "stepAIC", Formals: `object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1, keep = NULL, steps = 1000, use.start = FALSE, k = 2, ...`,
		Help:    "Chooses a model by adding and dropping terms while the AIC falls.",
		Example: "MASS::stepAIC(lm(mpg ~ wt + hp + drat, mtcars), trace = FALSE)",
		Fn:      selection.Style{IsMASS: true}.Step,
	},
	{
		Name: "dropterm", Formals: singleFormals, Flags: rt.Generic,
		Help:    "Tests each term that can be dropped from a model.",
		Example: `MASS::dropterm(lm(mpg ~ wt + hp, mtcars), test = "F")`,
		Fn:      selection.Style{IsMASS: true}.Drop,
	},
	{
		Name: "addterm", Formals: singleFormals, Flags: rt.Generic,
		Help:    "Tests each term that could be added to a model.",
		Example: `MASS::addterm(lm(mpg ~ wt, mtcars), ~ . + hp, test = "F")`,
		Fn:      selection.Style{IsMASS: true}.Add,
	},
	model.Printer("Anova", "digits", func(c *rt.Call, x model.Fit) {
		for _, line := range x.Attr("heading").Strings() {
			c.Print(line + "\n")
		}
		cells := c.DoWith("format", value.Of(x.WithClass("data.frame")).With("digits", value.Int(model.Digits(c, 0)))).Clone()
		for j, column := range x.Elems() {
			text := slices.Clone(cells.At(j).Strings())
			for _, i := range fit.Where(len(text), column.IsNAAt) {
				text[i] = ""
			}
			cells.SetElem(j, value.Strings(text))
		}
		c.Do("print", cells)
	}),
	{
		Name: "studres", Formals: "object", Help: "Returns studentised residuals.", Example: "MASS::studres(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value { return c.Do("rstudent", asLeastSquares(c)) },
	},
	{
		Name: "stdres", Formals: "object", Help: "Returns standardised residuals.", Example: "MASS::stdres(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value { return c.Do("rstandard", asLeastSquares(c)) },
	},
	{
		Name: "boxcox", Formals: `object, lambda = seq(-2, 2, 1/10), plotit = TRUE, interp, eps = 1/50, xlab = "λ", ylab = "log-Likelihood", ..., data, subset, weights`,
		Flags:   rt.Generic | rt.Lazy,
		Help:    "Draws the profile likelihood of a power transformation of the response.",
		Example: "MASS::boxcox(Volume ~ Girth, data = trees, plotit = FALSE)",
		Fn:      boxCox,
	},
	{
		Name: "dose.p", Formals: "obj, cf = 1:2, p = 0.5",
		Help:    "Estimates the dose at which a binomial model reaches a given probability.",
		Example: "MASS::dose.p(glm(am ~ wt, binomial, mtcars))",
		Fn:      dose,
	},
	model.Printer("glm.dose", "digits", func(c *rt.Call, x model.Fit) {
		model.Print(c, linalg.Column(x.Floats()).Beside(linalg.Column(x.Attr("SE").Floats())).Value(x.Names(), []string{"Dose", "SE"}), model.Digits(c, 0))
	}),
}

var matrices = []rt.Builtin{
	{
		Name: "ginv", Formals: "X, tol = sqrt(.Machine$double.eps)",
		Help:    "Returns the Moore-Penrose inverse of a matrix.",
		Example: "MASS::ginv(matrix(1:6, 2))",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("X")
			if !x.IsNumber() || len(x.Dim()) > 2 || x.Len() == 0 {
				panic(value.Errorf("'X' must be a numeric or complex matrix"))
			}
			if !fit.AllFinite(x.Floats()) {
				panic(value.Errorf("infinite or missing values in 'x'"))
			}
			return fit.GeneralisedInverse(linalg.Of(x), c.Float("tol")).Value(nil, nil)
		},
	},
	{
		Name: "contr.sdif", Formals: "n, contrasts = TRUE, sparse = FALSE", Unsupported: "contrasts sparse",
		Help:    "Codes a factor so that its coefficients are the differences between successive levels.",
		Example: "MASS::contr.sdif(4)",
		Fn: func(c *rt.Call) value.Value {
			coding := c.Do("contr.treatment", c.Arg("n"))
			levels, out := coding.DimNames(0), linalg.Of(coding).Clone()
			for k := range out.Data {
				i, j := k%out.Rows, k/out.Rows
				out.Data[k] = float64(j+1-out.Rows*int(value.BoolToInt(i <= j))) / float64(out.Rows)
			}
			return out.Value(levels, fit.Fill(out.Cols, func(j int) string { return levels[j+1] + "-" + levels[j] }))
		},
	},
	{
		Name: "Null", Formals: "M",
		Help:    "Returns a basis of the vectors orthogonal to a matrix's columns.",
		Example: "MASS::Null(matrix(1, 3, 1))",
		Fn: func(c *rt.Call) value.Value {
			q := fit.QROf(c.Do("qr", c.Arg("M")))
			return q.Q(q.Rows).Columns(vec.Positions(q.Rows)[q.Rank:]).Value(nil, nil)
		},
	},
	{
		Name: "mvrnorm", First: "mu Sigma", Formals: "n = 1, mu, Sigma, tol = 1e-06, empirical = FALSE",
		Help:    "Draws from a multivariate normal distribution.",
		Example: "MASS::mvrnorm(3, c(0, 0), diag(2))",
		Fn:      mvrnorm,
	},
}

// asLeastSquares treats a generalised linear model as the weighted regression of its last step.
func asLeastSquares(c *rt.Call) value.Value {
	if m := c.Arg("object"); m.Inherits("glm") {
		return m.WithField("family", value.Null).WithClass("lm")
	}
	return c.Arg("object")
}

func mvrnorm(c *rt.Call) value.Value {
	n, mu, sigma := c.Count("n"), c.Floats("mu"), c.Do("as.matrix", c.Arg("Sigma"))
	p, covariance := len(mu), linalg.Of(sigma)
	if covariance.Rows != p || covariance.Cols != p || p == 0 {
		panic(value.Errorf("incompatible arguments").WithHint("mu has %d elements and Sigma is %s", p, vec.Shape(sigma)))
	}
	if !covariance.IsFinite() {
		panic(value.Errorf("infinite or missing values in 'x'"))
	}
	values, vectors := linalg.SymmetricEigen(covariance, true)
	if values[p-1] < -c.Float("tol")*math.Abs(values[0]) {
		panic(value.Errorf("'Sigma' is not positive definite"))
	}
	z := linalg.New(n, p)
	if rng.Of(c.Interp).Normals(z.Data); c.Bool("empirical") {
		centred := c.Do("scale", z.Value(nil, nil), value.True, value.False).Share()
		z = linalg.Of(c.Do("scale", c.Do("%*%", centred, c.Do("svd", centred, value.Int(0)).Field("v")), value.False, value.True))
	}
	out := z.Times(vectors.T().ScaledRows(value.Map(values, func(v float64) float64 { return math.Sqrt(max(v, 0)) })))
	for j := range mu {
		rmath.Add.To(out.Col(j), out.Col(j), mu[j:j+1])
	}
	names := c.Arg("mu").Names()
	if names == nil {
		names = sigma.DimNames(0)
	}
	if n == 1 {
		return value.Floats(out.Data).WithNames(names)
	}
	return out.Value(nil, names).WithAttr("dimnames", value.ListOf(value.Null, value.StringsOrNull(names)))
}

// boxCox follows Box and Cox (1964), with the response scaled by its geometric mean.
func boxCox(c *rt.Call) value.Value {
	var f *formula.Frame
	if m := model.Of(c); m.Inherits("lm") {
		f = m.Frame(c)
	} else {
		f = formula.Build(c, formula.SpecOf(c, "weights"))
	}
	y, lambda := vec.Floats(c, f.Response()), c.Floats("lambda")
	if len(y) != f.Rows || len(y) == 0 || slices.Min(y) <= 0 {
		panic(value.Errorf("response variable must be positive"))
	}
	logs := fit.Mapping(rmath.LogTo).Of(y)
	logs = fit.Difference(logs, fit.Repeat(rmath.Mean(logs), len(y)))
	r := fit.NewRegression(f.Design(c, value.Null).Matrix, f.Weights(), fit.Tolerance)
	curve := value.Named("x", value.Nums(lambda...)).With("y", value.Floats(value.Map(lambda, func(power float64) float64 {
		z := logs
		if power != 0 {
			z = value.Map(logs, func(l float64) float64 { return math.Expm1(power*l) / power })
		}
		return -float64(len(y)) / 2 * rmath.Log(fit.SumSquares(r.Solve(z).Residuals, f.Weights()))
	}))).List()
	if c.Has("interp") && c.Bool("interp") || !c.Has("interp") && c.Bool("plotit") && len(lambda) < 100 {
		curve = c.Do("spline", curve.Field("x"), curve.Field("y"), value.Int(100))
	}
	if curve.Share(); !c.Bool("plotit") {
		return curve
	}
	x, logLik := curve.Field("x").Floats(), curve.Field("y").Floats()
	const halfChisq95 = 1.920729410347062
	top := slices.Max(logLik)
	inside := fit.Take(x, fit.Where(len(x), func(i int) bool { return logLik[i] >= top-halfChisq95 }))
	c.DoWith("plot", value.Of(curve.Field("x"), curve.Field("y")).With("type", value.Str("l")).With("xlab", c.Arg("xlab")).
		With("ylab", c.Arg("ylab")))
	c.DoWith("abline", value.Named("h", value.Float(top-halfChisq95)).With("lty", value.Int(3)).
		With("v", value.Nums(slices.Min(inside), x[slices.Index(logLik, top)], slices.Max(inside))))
	return c.Invisible(curve)
}

func dose(c *rt.Call) value.Value {
	m := model.Of(c)
	which := vec.ResolveAxis(c.Arg("cf"), len(m.CoefNames()), m.CoefNames())
	if len(which) != 2 || !m.Inherits("glm") {
		panic(rt.Invalid("cf"))
	}
	dispersion := model.Number(c.Do("summary", m.Value).Field("dispersion"))
	b, covariance := fit.Take(m.Numbers("coefficients"), which), linalg.Of(linear.Covariance(m, dispersion, true)).Block(which)
	doses := value.Map(c.Invoke(m.Field("family").Field("linkfun"), c.Arg("p")).Floats(),
		func(eta float64) float64 { return (eta - b[0]) / b[1] })
	errors := value.Map(doses, func(x float64) float64 {
		slope := []float64{1 / b[1], x / b[1]}
		return math.Sqrt(rmath.Dot(slope, covariance.Apply(slope)))
	})
	names := value.Map(c.Style().Floats(c.Floats("p")), func(p string) string { return "p = " + p + ":" })
	return value.Floats(doses).WithNames(names).WithAttr("SE", linalg.Column(errors).Value(names, nil)).WithAttr("p", c.Arg("p")).
		WithClass("glm.dose")
}
