package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var summaries = []rt.Builtin{
	{
		Name: "Confint", Formals: "object, level = 0.95, ..., exponentiate = FALSE, vcov.",
		Help:    "Returns estimates with their confidence intervals.",
		Example: "car::Confint(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			object := c.Arg("object")
			if c.Has("vcov.") {
				c.Printf("Standard errors computed by %s \n", c.Label("vcov."))
				object = c.Do("lmtest::coeftest", object, c.Arg("vcov.")).Share()
			} else if object.Inherits("multinom") && c.Do("coef", object).IsMatrix() {
				panic(c.Unsupported("a model with more than two categories"))
			}
			return withIntervals(c, object, value.Named("level", c.Arg("level")).Join(c.Dots()), c.Bool("exponentiate"))
		},
	},
	{
		Name: "S", Formals: "object", Flags: rt.Invisible,
		Help:    "Prints a shorter summary of a linear or generalised linear model.",
		Example: "car::S(lm(mpg ~ wt, mtcars))",
		Fn:      shortSummary,
	},
	{
		Name: "brief", Formals: "object, digits = 3", Flags: rt.Invisible,
		Help:    "Prints a model's estimates and fit in a few lines.",
		Example: "car::brief(lm(mpg ~ wt, mtcars))",
		Fn:      brief,
	},
}

func withIntervals(c *rt.Call, object value.Value, settings value.Items, exponentiate bool) value.Value {
	limits, estimates := c.DoWith("confint", value.Of(object).Join(settings)).Share(), object.Field("t0")
	if !object.Inherits("boot") {
		estimates = c.Do("coef", object)
	} else if object.Field("t").DimNames(1) == nil { // from boot, not Boot
		return limits
	}
	table := c.DoWith("cbind", value.Named("Estimate", estimates).With("", limits))
	if object.Inherits("boot") {
		return table.WithAttr("type", limits.Attr("type")).WithAttr("class", limits.Attr("class"))
	}
	if exponentiate {
		c.Print("\nExponentiated Coefficients and Confidence Bounds\n")
		return c.Do("exp", table)
	}
	return table
}

// readSummary returns a model, its summary, and whether its coefficients are logarithms.
func readSummary(c *rt.Call) (m, s model.Fit, isLog bool) {
	if m = model.Of(c); !m.Inherits("lm") || m.Inherits("mlm") || m.Inherits("rlm") || m.Inherits("aov") {
		panic(c.Unsupported("anything but the models of lm and glm"))
	}
	link := model.Fit{Value: m.Field("family")}.Text("link")
	return m, model.Fit{Value: c.Do("summary", m.Value).Share()}, link == "log" || link == "logit"
}

func shortSummary(c *rt.Call) value.Value {
	m, s, isLog := readSummary(c)
	digits, criteria := model.Digits(c, 3), value.Named("AIC", c.Do("AIC", m.Value)).With("BIC", c.Do("BIC", m.Value))
	c.Print(wrapCall(c, m.Value))
	s.PrintCoefficients(c, digits)
	if !m.Inherits("glm") {
		c.Printf("\nResidual standard deviation: %s on %.0f degrees of freedom\n", model.Signif(c, digits, s.Number("sigma")), m.Number("df.residual"))
		m.PrintOmitted(c, "  (", ")\n")
		if f := s.Numbers("fstatistic"); len(f) == 3 {
			c.Printf("Multiple R-squared: %.*g\nF-statistic: %5.*g on %.0f and %.0f DF,  p-value: %s \n", digits, s.Number("r.squared"),
				digits, f[0], f[1], f[2], model.FormatP(c, digits, fit.Epsilon, model.FTails(f[:1], f[1:2], f[2])...)[0])
		}
		c.Do("print", c.Do("round", c.DoWith("c", criteria), value.Int(2)))
		c.Print("\n")
		return s.Value
	}
	deviances := model.Format(c, max(5, digits+1), m.Number("null.deviance"), m.Number("deviance"))
	df := model.Format(c, 7, m.Number("df.null"), m.Number("df.residual"))
	c.Printf("\n(Dispersion parameter for %s family taken to be %s)\n\n    Null deviance: %s  on %s  degrees of freedom\n"+
		"Residual deviance: %s  on %s  degrees of freedom\n\n",
		model.Fit{Value: m.Field("family")}.Text("family"), model.Cat(c, s.Number("dispersion")), deviances[0], df[0], deviances[1], df[1])
	likelihood := c.Do("logLik", m.Value).Share()
	cells := model.Format(c, 7, model.Round(c, slices.Concat(likelihood.Floats(), c.DoWith("c", criteria).Floats()), 2)...)
	cells = slices.Insert(value.Map(cells, strings.TrimSpace), 1, model.Cat(c, model.Number(likelihood.Attr("df"))))
	c.Do("print", c.Do("noquote", value.Strings(cells).WithNames([]string{"logLik", "df", "AIC", "BIC"})))
	c.Printf("\nNumber of Fisher Scoring iterations: %.0f\n", m.Number("iter"))
	if isLog {
		c.Do("print", withIntervals(c, m.Value, value.Items{}, true))
	}
	c.Print("\n")
	return s.Value
}

func brief(c *rt.Call) value.Value {
	m, s, isLog := readSummary(c)
	digits, all, rows := c.Count("digits"), linalg.Of(s.Field("coefficients")), []string{"Estimate", "Std. Error"}
	table := all.Columns([]int{0, 1})
	if isLog {
		table, rows = table.Beside(linalg.Column(value.Map(all.Col(0), math.Exp))), append(rows, "exp(Estimate)")
	}
	shown := table.T().Value(rows, slices.Clone(s.Field("coefficients").DimNames(0))).Share()
	model.Print(c, shown, digits)
	if m.Inherits("glm") {
		c.Printf("\n Residual deviance = %s on %.0f df", model.Show(c, digits, m.Number("deviance")), m.Number("df.residual"))
		if s.Number("dispersion") != 1 {
			c.Print(", Est. dispersion = " + model.Show(c, digits, s.Number("dispersion")))
		}
		c.Print("\n")
	} else {
		c.Printf("\n Residual SD = %s on %.0f df, R-squared = %s \n", model.Show(c, digits, s.Number("sigma")), m.Number("df.residual"),
			model.Show(c, digits, s.Number("r.squared")))
	}
	return shown
}
