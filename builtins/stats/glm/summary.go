package glm

import (
	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var summaries = []rt.Builtin{
	{
		Name: "summary.glm", Formals: "object, dispersion = NULL, correlation = FALSE, symbolic.cor = FALSE, ...",
		Flags: rt.Method,
		Help:  "Tests the coefficients of a generalised linear model.",
		Fn:    func(c *rt.Call) value.Value { return Summary(c, model.Of(c)).List().WithClass("summary.glm") },
	},
	model.Method("vcov.summary.glm", "object, complete = TRUE, ...", "Returns the covariance of the coefficients.", func(c *rt.Call) value.Value {
		if !c.Bool("complete") {
			return c.Arg("object").Field("cov.scaled")
		}
		return model.Complete(c.Arg("object").Field("cov.scaled"), c.Arg("object").Field("aliased"))
	}),
	model.Method("sigma.glm", "object, ...", "Returns the square root of the dispersion.", func(c *rt.Call) value.Value {
		return c.Do("sqrt", c.Do("summary", c.Arg("object")).Field("dispersion"))
	}),
	model.Printer("glm", "digits", printModel),
	model.Printer("summary.glm", "digits, symbolic.cor = FALSE, signif.stars, show.residuals = FALSE",
		printSummary),
}

// Summary returns the components of a summary, for the builtin's dispersion and correlation.
func Summary(c *rt.Call, m model.Fit) value.Items {
	if m.Field("family").IsNull() {
		panic(value.Errorf("'family' not recognized"))
	}
	dispersion, df := Dispersion(c, m)
	q, names := m.QR(), m.KeptNames()
	unscaled := q.Unscaled()
	scaled := unscaled.Scaled(dispersion)
	out := m.Pick("call", "terms", "family", "deviance", "aic", "contrasts", "df.residual", "null.deviance", "df.null", "iter",
		"na.action").
		With("deviance.resid", residualVector(c, m, "deviance")).
		With("coefficients", model.CoefTable(names, fit.Take(m.Numbers("coefficients"), q.Kept()), model.StandardErrors(scaled), df)).
		With("aliased", m.Aliased()).With("dispersion", value.Float(dispersion)).
		With("df", value.FromInts([]int{q.Rank, int(m.Number("df.residual")), q.Cols}, 0)).
		With("cov.unscaled", unscaled.Value(names, names)).With("cov.scaled", scaled.Value(names, names))
	if c.Bool("correlation") {
		out = out.With("correlation", model.Correlations(unscaled).Value(names, names))
		if c.HasFormal("symbolic.cor") {
			out.Add("symbolic.cor", c.Arg("symbolic.cor"))
		}
	}
	return out
}

func printModel(c *rt.Call, m model.Fit) {
	digits := model.Digits(c, 3)
	c.Print("\nCall:  " + m.Call() + "\n\n")
	if coef := m.Field("coefficients"); coef.Len() == 0 {
		c.Print("No coefficients\n\n")
	} else {
		c.Print("Coefficients:\n")
		model.PrintEstimates(c, coef, digits)
	}
	c.Printf("\nDegrees of Freedom: %d Total (i.e. Null);  %d Residual\n", int(m.Number("df.null")), int(m.Number("df.residual")))
	m.PrintOmitted(c, "  (", ")\n")
	rounded := func(name string) string { return model.Signif(c, digits, m.Number(name)) }
	c.Printf("Null Deviance:\t    %s \nResidual Deviance: %s \tAIC: %s\n", rounded("null.deviance"), rounded("deviance"), rounded("aic"))
}

func printSummary(c *rt.Call, s model.Fit) {
	digits := model.Digits(c, 3)
	c.Print("\nCall:\n" + s.Call() + "\n")
	if c.Bool("show.residuals") {
		c.Print("\nDeviance Residuals: \n")
		model.PrintEstimates(c, model.Spread(c, s.Field("deviance.resid"), s.Number("df.residual"), digits), digits)
	}
	s.PrintCoefficients(c, digits)
	c.Printf("\n(Dispersion parameter for %s family taken to be %s)\n\n", model.Fit{Value: s.Field("family")}.Text("family"),
		model.Cat(c, s.Number("dispersion")))
	deviances := model.Format(c, max(5, digits+1), s.Number("null.deviance"), s.Number("deviance"))
	df := c.Do("format", value.Ints([]int32{value.FloatToInt(s.Number("df.null")), value.FloatToInt(s.Number("df.residual"))})).Strings()
	c.Printf("    Null deviance: %s  on %s  degrees of freedom\nResidual deviance: %s  on %s  degrees of freedom\n", deviances[0],
		df[0], deviances[1], df[1])
	s.PrintOmitted(c, "  (", ")\n")
	c.Printf("AIC: %s\n\nNumber of Fisher Scoring iterations: %d\n", model.Show(c, max(4, digits+1), s.Number("aic")),
		int(s.Number("iter")))
	s.PrintCorrelations(c, "\nCorrelation of Coefficients:\n", digits, 2)
	c.Print("\n")
}
