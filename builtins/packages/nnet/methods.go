package nnet

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var methods = []rt.Builtin{
	model.Method("coef.multinom", "object, ...", "Returns a row of coefficients for each category but the first.",
		func(c *rt.Call) value.Value {
			return arranged(model.Of(c), model.Of(c).Numbers("wts"))
		}),
	model.Method("vcov.multinom", "object, ...", "Returns the covariance of the coefficients.", func(c *rt.Call) value.Value {
		names := jointNames(model.Of(c))
		return covariance(c, model.Of(c)).Value(names, names)
	}),
	model.Method("logLik.multinom", "object, ...", "Returns the log-likelihood.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		return model.LogLik(-m.Number("deviance")/2, m.Field("edf"), value.Float(rmath.Sum(m.Numbers("weights"))))
	}),
	model.Method("nobs.multinom", "object, ...", "Counts the rows, whatever their weights.",
		func(c *rt.Call) value.Value { return value.Int(model.Of(c).Field("weights").Len()) }),
	model.Method("summary.multinom", "object, correlation = FALSE, digits, Wald.ratios = FALSE, ...",
		"Returns the coefficients with their standard errors.", summarise),
	model.Printer("multinom", "digits", func(c *rt.Call, m model.Fit) {
		c.Print("Call:\n" + m.Call() + "\n\nCoefficients:\n")
		model.Print(c, c.Do("coef", m.Value), model.Digits(c, 0))
		printDeviance(c, m)
	}),
	model.Printer("summary.multinom", "digits", printSummary),
	model.Method("predict.multinom", `object, newdata, type = c("class", "probs"), ...`, "Predicts categories or their probabilities.",
		predict),
	model.Method("confint.multinom", "object, parm, level = 0.95, ...", "Returns Wald intervals for the coefficients.", intervals),
	model.Method("anova.multinom", `object, ..., test = "Chisq"`, "Compares multinomial models by likelihood ratio.",
		func(c *rt.Call) value.Value {
			df := func(m model.Fit) float64 {
				return float64(m.Field("weights").Len()*(m.Field("lev").Len()-1)) - m.Number("edf")
			}
			return model.RatioTests(c, "Multinomial Models", df, func(models []model.Fit, t *model.Table) []float64 {
				return t.Add("Resid. df", value.Map(models, df)).Add("Resid. Dev", model.Each(models, "deviance")).Get("Resid. Dev")
			})
		}),
}

func isBinary(m model.Fit) bool { return linalg.Of(m.Field("fitted.values")).Cols == 1 }

// arranged shapes one number for each coefficient as coef does.
func arranged(m model.Fit, x []float64) value.Value {
	names := m.Labels("coefnames")
	if isBinary(m) {
		return value.Nums(x...).WithNames(names)
	}
	return linalg.Matrix{Rows: len(names), Cols: len(x) / len(names), Data: x}.T().Value(m.Labels("lev")[1:], names)
}

func jointNames(m model.Fit) []string {
	names, levels := m.Labels("coefnames"), m.Labels("lev")
	if isBinary(m) {
		return names
	}
	return fit.Fill(m.Field("wts").Len(), func(i int) string { return levels[1+i/len(names)] + ":" + names[i%len(names)] })
}

func covariance(c *rt.Call, m model.Fit) linalg.Matrix {
	return fit.GeneralisedInverse(hessian(m.Design(c).Matrix, m.Numbers("wts"), m.Numbers("weights")), math.Sqrt(fit.Epsilon))
}

func summarise(c *rt.Call) value.Value {
	m := model.Of(c)
	errors := model.StandardErrors(covariance(c, m))
	out := m.Items().With("is.binomial", value.Bool(isBinary(m))).With("digits", value.Int(model.Digits(c, 0))).
		With("coefficients", arranged(m, m.Numbers("wts"))).With("standard.errors", arranged(m, errors))
	if c.Bool("Wald.ratios") {
		out.Add("Wald.ratios", arranged(m, model.Ratio(m.Numbers("wts"), errors)))
	}
	if c.Bool("correlation") {
		out.Add("correlation", c.Do("cov2cor", c.Do("vcov", m.Value)))
	}
	return out.List().WithClass("summary.multinom")
}

func printDeviance(c *rt.Call, m model.Fit) {
	c.Printf("\nResidual Deviance: %s \nAIC: %s \n", model.Cat(c, m.Number("deviance")), model.Cat(c, m.Number("AIC")))
}

func printSummary(c *rt.Call, s model.Fit) {
	digits, parts := int(s.Number("digits")), s.Pick("coefficients", "standard.errors", "Wald.ratios")
	if c.Has("digits") {
		digits = c.Count("digits")
	}
	if c.Print("Call:\n" + s.Call() + "\n"); isBinary(s) {
		parts = value.Of(c.DoWith("cbind", value.Items{Values: parts.Values,
			Names: []string{"Values", "Std. Err.", "Value/SE"}[:parts.Len()]}))
	}
	for i, part := range parts.Values {
		c.Print("\n" + []string{"Coefficients", "Std. Errors", "Value/SE (Wald statistics)"}[i] + ":\n")
		model.Print(c, part, digits)
	}
	printDeviance(c, s)
	s.PrintCorrelations(c, "\nCorrelation of Coefficients:\n", digits, digits)
}

func predict(c *rt.Call) value.Value {
	m := model.Of(c)
	f, levels, pad := m.Rows(c), m.Labels("lev"), func(x value.Value) value.Value { return x }
	if f == nil {
		f, pad = m.Frame(c), m.Pad
	}
	p := probabilities(f.Design(c, m.Field("contrasts")).Matrix, m.Numbers("wts"))
	switch {
	case c.Choice("type") == "class":
		return pad(model.Classify(c, p, levels))
	case isBinary(m):
		return pad(value.Nums(p.Col(1)...).WithNames(f.Names(c)))
	}
	return vec.Drop(pad(p.Value(f.Names(c), levels)))
}

func intervals(c *rt.Call) value.Value {
	m := model.Of(c)
	names, all, levels := m.Labels("coefnames"), covariance(c, m), m.Labels("lev")[1:]
	tables := fit.Fill(len(levels), func(k int) value.Value {
		own := vec.Positions((k + 1) * len(names))[k*len(names):]
		return model.WaldIntervals(c, value.Floats(fit.Take(m.Numbers("wts"), own)).WithNames(names), all.Block(own).
			Value(names, names), math.Inf(1))
	})
	if isBinary(m) {
		return tables[0]
	}
	return value.Floats(slices.Concat(value.Map(tables, value.Value.Floats)...)).WithDim(tables[0].Dim()[0], 2, len(levels)).
		WithDimNames(tables[0].DimNames(0), tables[0].DimNames(1), levels)
}
