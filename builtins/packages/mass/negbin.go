package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var negativeBinomial = []rt.Builtin{
	{
		Name: "glm.nb", Flags: rt.Lazy, Unsupported: "method",
		Formals: `formula, data, weights, subset, na.action, start = NULL, etastart, mustart, control = glm.control(...), method = "glm.fit", ` +
			`model = TRUE, x = FALSE, y = TRUE, contrasts = NULL, ..., init.theta, link = log`,
		Help:    "Fits a negative binomial regression for overdispersed counts.",
		Example: "summary(MASS::glm.nb(breaks ~ tension, warpbreaks))",
		Fn:      glmNB,
	},
	{
		Name: "negative.binomial", Formals: `theta, link = "log"`, Flags: rt.Lazy,
		Help:    "Returns the negative binomial family with a known theta.",
		Example: "glm(breaks ~ tension, MASS::negative.binomial(5), warpbreaks)",
		Fn:      func(c *rt.Call) value.Value { return family(c, c.Float("theta"), glm.LinkOf(c)).Value },
	},
	{
		Name: "theta.ml", Formals: "y, mu, n, weights, limit = 10, eps = .Machine$double.eps^0.25",
		Help:    "Estimates the negative binomial theta for known means.",
		Example: "MASS::theta.ml(warpbreaks$breaks, 28)",
		Fn: func(c *rt.Call) value.Value {
			y, mu := c.Arg("y"), c.Opt("mu")
			if y.Inherits("lm") {
				y, mu = y.Field("y"), y.Field("fitted.values")
			}
			weights := fit.Repeat(1, y.Len())
			copy(weights, c.Opt("weights").Floats())
			theta, se, _ := estimateTheta(c, y.Floats(), vec.Recycle(mu, y.Len()).Floats(), weights, c.Int("limit"), c.Float("eps"))
			return value.Float(theta).WithAttr("SE", value.Float(se))
		},
	},
	{
		Name: "rnegbin", Formals: "n, mu = n, theta",
		Help:    "Draws negative binomial counts with a given mean.",
		Example: "MASS::rnegbin(5, mu = 3, theta = 2)",
		Fn: func(c *rt.Call) value.Value {
			scaled := vec.Binary(c, vec.Mul, c.Arg("mu"), c.Do("rgamma", c.Arg("n"), c.Arg("theta")))
			return c.Do("rpois", c.Arg("n"), vec.Binary(c, vec.Div, scaled, c.Arg("theta")))
		},
	},
	{
		Name: "gamma.shape", Formals: "object, it.lim = 10, eps.max = .Machine$double.eps^0.25, ...",
		Help:    "Estimates the shape of a gamma regression by maximum likelihood.",
		Example: "MASS::gamma.shape(glm(mpg ~ wt, Gamma, mtcars))",
		Fn:      gammaShape,
	},
	{
		Name: "gamma.dispersion", Formals: "object, ...",
		Help:    "Estimates the dispersion of a gamma regression by maximum likelihood.",
		Example: "MASS::gamma.dispersion(glm(mpg ~ wt, Gamma, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			return value.Float(1 / model.Number(c.Forward(c.Provided("gamma.shape")).At(0)))
		},
	},
	model.Printer("gamma.shape", "", func(c *rt.Call, x model.Fit) {
		c.Do("print", linalg.Column([]float64{x.Number("alpha"), x.Number("SE")}).Value([]string{"Alpha:", "SE:"}, []string{""}))
	}),
	model.Method("summary.negbin", "object, dispersion = 1, correlation = FALSE, ...",
		"Tests the coefficients of a negative binomial model.", func(c *rt.Call) value.Value {
			return glm.Summary(c, model.Of(c)).Join(model.Of(c).Pick("theta", "SE.theta", "twologlik", "th.warn")).List().
				WithClass("summary.negbin", "summary.glm")
		}),
	model.Printer("summary.negbin", "", func(c *rt.Call, s model.Fit) {
		c.Next()
		decimals := max(2-int(math.Floor(math.Log10(s.Number("SE.theta")))), 0)
		show := func(name string, places int) string {
			return c.DoWith("format", value.Of(value.Nums(model.Round(c, s.Numbers(name), places)...)).
				With("nsmall", value.Int(min(decimals, 20)))).Strings()[0]
		}
		c.Printf("\n              Theta:  %s \n          Std. Err.:  %s \n", show("theta", decimals), show("SE.theta", decimals))
		if warning := s.Text("th.warn"); warning != "" {
			c.Printf("Warning while fitting theta: %s \n", warning)
		}
		c.Printf("\n 2 x log-likelihood:  %s \n", show("twologlik", 3))
	}),
	model.Method("logLik.negbin", "object, ...", "Returns the log-likelihood, counting theta as a parameter.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			return model.LogLik(m.Number("twologlik")/2, value.Int(m.Rank()+1), value.Int(m.Field("residuals").Len()))
		}),
	model.Method("extractAIC.negbin", "fit, scale, k = 2, ...", "Returns the degrees of freedom and AIC.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		return value.Nums(m.Number("rank"), c.Float("k")*m.Number("rank")-m.Number("twologlik"))
	}),
	model.Method("anova.negbin", `object, ..., test = "Chisq"`, "Compares negative binomial models by likelihood ratio.",
		func(c *rt.Call) value.Value {
			if c.DotCount() == 0 {
				c.Warn("tests made without re-estimating 'theta'")
				return glm.Sequential(c, model.Of(c))
			}
			return model.RatioTests(c, "Negative Binomial Models", residualDF, func(models []model.Fit, t *model.Table) []float64 {
				t.Add("theta", model.Each(models, "theta")).Add("Resid. df", model.Each(models, "df.residual")).
					Add("   2 x log-lik.", model.Each(models, "twologlik"))
				return model.Scaled(model.Each(models, "twologlik"), -1)
			})
		}),
}

func residualDF(m model.Fit) float64 { return m.Number("df.residual") }

func family(c *rt.Call, theta float64, link value.Value) *glm.Family {
	name := "Negative Binomial(" + model.Cat(c, model.Round(c, []float64{theta}, 4)[0]) + ")"
	return glm.FamilyOf(c, glm.NewFamily(c, name, link, value.Float(theta), value.Float(theta)).Share())
}

// polygammas returns a function such as digamma at the shift plus each count, computing it once
// for each small whole count.
func polygammas(c *rt.Call, name string, shift float64, counts []float64) []float64 {
	at := func(x []float64) []float64 {
		return c.Do(name, value.Floats(value.Map(x, func(a float64) float64 { return a + shift }))).Floats()
	}
	largest := slices.Max(counts)
	if largest > float64(len(counts)) || slices.ContainsFunc(counts, func(y float64) bool { return y < 0 || y != math.Floor(y) }) {
		return at(counts)
	}
	table := at(fit.Fill(int(largest)+1, func(i int) float64 { return float64(i) }))
	return value.Map(counts, func(y float64) float64 { return table[int(y)] })
}

// estimateTheta takes Newton steps from a moment estimate (Lawless 1987).
func estimateTheta(c *rt.Call, y, mu, w []float64, limit int, eps float64) (theta, se float64, warning string) {
	n := len(y)
	if n == 0 {
		panic(rt.Invalid("y"))
	}
	theta = rmath.Sum(w) / fit.Total(n, func(i int) float64 { return w[i] * (y[i]/mu[i] - 1) * (y[i]/mu[i] - 1) })
	information, iteration, counts := 0.0, 1, append([]float64{0}, y...)
	for step := 1.0; iteration < limit && math.Abs(step) > eps; iteration++ {
		theta = math.Abs(theta)
		di, tri, logTheta := polygammas(c, "digamma", theta, counts), polygammas(c, "trigamma", theta, counts), rmath.Log(theta)
		score := fit.Total(n, func(i int) float64 {
			return w[i] * (di[i+1] - di[0] + logTheta + 1 - rmath.Log(theta+mu[i]) - (y[i]+theta)/(mu[i]+theta))
		})
		information = fit.Total(n, func(i int) float64 {
			return w[i] * (-tri[i+1] + tri[0] - 1/theta + 2/(mu[i]+theta) - (y[i]+theta)/((mu[i]+theta)*(mu[i]+theta)))
		})
		step = score / information
		theta += step
	}
	if theta < 0 {
		warning = "estimate truncated at zero"
	}
	if iteration == limit {
		warning = "iteration limit reached"
	}
	if warning != "" {
		c.Warn("%s", warning)
	}
	return max(theta, 0), math.Sqrt(1 / information), warning
}

// glmNB alternates between the coefficients for a fixed theta and theta for fixed means.
func glmNB(c *rt.Call) value.Value {
	f, settings := linear.FrameOfCall(c, "weights", "etastart", "mustart"), c.Opt("control").Items()
	if !c.Has("control") {
		settings = c.Dots()
	}
	link, control := glm.LinkOf(c).Share(), glm.ControlOf(c, settings)
	first := glm.FamilyOf(c, glm.NewFamily(c, "poisson", link, value.Str("mu"), value.Str("poisson")))
	if c.Has("init.theta") {
		first = family(c, c.Float("init.theta"), link)
	}
	p := glm.NewProblem(c, f, first, c.Arg("contrasts"), control)
	solved, limit := p.Solve(c.Floats("start"), f.Extra("etastart").Floats(), f.Extra("mustart").Floats()), int(control.Number("maxit"))
	y, w := p.Response()
	estimate := func() (float64, float64, string) {
		return estimateTheta(c, y, solved.Mu, w, limit, math.Pow(fit.Epsilon, 0.25))
	}
	theta, se, warning := estimate()
	logLik := func() float64 {
		return fit.Total(len(y), func(i int) float64 { return w[i] * glm.LogNegativeBinomial(y[i], solved.Mu[i], theta) })
	}
	current, scale := logLik(), math.Sqrt(2*max(1, float64(p.Observations()-solved.Rank())))
	for round, change := 1, 3.0; change > control.Number("epsilon"); round++ {
		if round > limit {
			warning = "alternation limit reached"
			c.Warn("%s", warning)
			break
		}
		p.Family = family(c, theta, link)
		next, oldTheta, oldLogLik := p.Solve(nil, nil, solved.Mu), theta, current
		theta, se, warning = estimate()
		solved = next
		current = logLik()
		change = math.Abs(oldLogLik-current)/scale + math.Abs(oldTheta-theta)
	}
	call := formula.WithArgument(c.MatchedCall(), "init.theta", c.Do("signif", value.Float(theta), value.Int(10)))
	out := p.ModelComponents(solved).With("terms", f.Terms.Value).With("call", formula.WithArgument(call, "link", c.Expr("link"))).
		With("model", f.Value())
	linear.AddKnown(&out, "na.action", f.Omitted)
	out = out.With("theta", value.Float(theta)).With("SE.theta", value.Float(se)).With("twologlik", value.Float(2*current))
	if warning != "" {
		out.Add("th.warn", value.Str(warning))
	}
	linear.AddKnown(&out, "contrasts", p.X.Contrasts)
	out = out.With("xlevels", f.XLevels(c)).With("method", c.Arg("method")).With("control", control.Value)
	linear.AddKnown(&out, "offset", formula.FloatsOrNull(p.Offset))
	return out.List().WithField("aic", value.Float(2*(float64(solved.Rank()+1)-current))).WithClass("negbin", "glm", "lm")
}

func gammaShape(c *rt.Call) value.Value {
	m := model.Of(c)
	y, mu, w := m.Numbers("y"), m.Numbers("fitted.values"), m.Numbers("prior.weights")
	if len(y) == 0 || len(y) != len(mu) || len(w) != len(y) {
		panic(rt.Invalid("object"))
	}
	mean := m.Number("deviance") / m.Number("df.residual")
	alpha, information := (6+2*mean)/(mean*(6+mean)), 0.0
	for iteration, step := 0, 1.0; iteration < c.Int("it.lim") && math.Abs(step) > c.Float("eps.max"); iteration++ {
		shapes := model.Scaled(w, alpha)
		di, tri := polygammas(c, "digamma", 0, shapes), polygammas(c, "trigamma", 0, shapes)
		information = fit.Total(len(y), func(i int) float64 { return w[i] * (w[i]*tri[i] - 1/alpha) })
		step = fit.Total(len(y), func(i int) float64 { return w[i] * (1 - y[i]/mu[i] + rmath.Log(shapes[i]*y[i]/mu[i]) - di[i]) }) / information
		alpha += step
	}
	return value.Named("alpha", value.Float(alpha)).With("SE", value.Float(math.Sqrt(1/information))).List().WithClass("gamma.shape")
}
