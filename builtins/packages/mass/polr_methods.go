package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var ordinal = []rt.Builtin{
	{
		Name: "polr", Flags: rt.Lazy,
		Formals: `formula, data, weights, start, ..., subset, na.action, contrasts = NULL, Hess = FALSE, model = TRUE, method = c("logistic", "probit", "loglog", "cloglog", "cauchit")`,
		Help:    "Fits an ordered logit or probit regression.",
		Example: "summary(MASS::polr(factor(gear) ~ wt, mtcars, Hess = TRUE))",
		Fn:      polr,
	},
	model.Printer("polr", "digits", func(c *rt.Call, m model.Fit) {
		printOrdinal(c, m, m.Field("coefficients"), m.Field("zeta"), model.Digits(c, 0))
		if m.Number("convergence") > 0 {
			c.Print("Warning: did not converge as iteration limit reached\n")
		}
	}),
	model.Method("vcov.polr", "object, ...", "Returns the covariance of the slopes and thresholds.",
		func(c *rt.Call) value.Value { return ordinalCovariance(c, model.Of(c)) }),
	model.Method("summary.polr", "object, digits, correlation = FALSE, ...", "Returns the estimates with their standard errors.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			covariance := ordinalCovariance(c, m)
			s := m.WithField("coefficients", valueTable(covariance.DimNames(0),
				slices.Concat(m.Numbers("coefficients"), m.Numbers("zeta")), linalg.Of(covariance))).
				WithField("pc", value.Int(m.Field("coefficients").Len())).WithField("digits", value.Int(model.Digits(c, 3)))
			if c.Bool("correlation") {
				s = s.WithField("correlation", value.Floats(model.Correlations(linalg.Of(covariance)).Data).WithAttrsOf(covariance))
			}
			return s.WithClass("summary.polr")
		}),
	model.Printer("summary.polr", "digits", func(c *rt.Call, s model.Fit) {
		digits, table := int(s.Number("digits")), s.Field("coefficients")
		if c.Has("digits") {
			digits = c.Count("digits")
		}
		rows, slopes := vec.Positions(table.Len()/3), int(s.Number("pc"))
		text := vec.KeepShape(value.Strings(c.Style().Floats(model.Round(c, table.Floats(), digits))), table).Share()
		printOrdinal(c, s, vec.SubsetArray(table, [][]int{rows[:slopes], {0, 1, 2}}),
			c.Do("noquote", vec.SubsetArray(text, [][]int{rows[slopes:], {0, 1, 2}})), digits)
	}),
	model.Method("predict.polr", `object, newdata, type = c("class", "probs"), ...`, "Predicts categories or their probabilities.",
		func(c *rt.Call) value.Value {
			m := model.Of(c)
			probabilities := m.Pad(m.Field("fitted.values"))
			if f := m.Rows(c); f != nil {
				probabilities = cumulativeOf(c, m, f).probabilities(m.Numbers("coefficients"), m.Numbers("zeta")).
					Value(f.Names(c), m.Labels("lev"))
			}
			if c.Choice("type") == "class" {
				return model.Classify(c, linalg.Of(probabilities), m.Labels("lev"))
			}
			return vec.Drop(probabilities)
		}),
	model.Method("logLik.polr", "object, ...", "Returns the log-likelihood.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		return model.LogLik(-m.Number("deviance")/2, m.Field("edf"), m.Field("nobs"))
	}),
	{
		Name: "extractAIC.polr", Aliases: "extractAIC.multinom", Formals: "fit, scale = 0, k = 2, ...", Flags: rt.Method,
		Help: "Returns the degrees of freedom and AIC.",
		Fn: func(c *rt.Call) value.Value {
			m := model.Of(c)
			return value.Nums(m.Number("edf"), m.Number("deviance")+c.Float("k")*m.Number("edf"))
		},
	},
	model.Method("anova.polr", `object, ..., test = "Chisq"`, "Compares ordinal models by likelihood ratio.", func(c *rt.Call) value.Value {
		return model.RatioTests(c, "ordinal regression models", residualDF, func(models []model.Fit, t *model.Table) []float64 {
			return t.Add("Resid. df", model.Each(models, "df.residual")).Add("Resid. Dev", model.Each(models, "deviance")).Get("Resid. Dev")
		})
	}),
	model.Method("confint.polr", "object, parm, level = 0.95, ...", "Returns profile-likelihood intervals for the slopes.",
		func(c *rt.Call) value.Value {
			c.Message("Waiting for profiling to be done...\n")
			return model.ProfileIntervals(c, model.Of(c).CoefNames(), math.Inf(1), ordinalTracer(c, model.Of(c), (1-c.Float("level"))/4))
		}),
}

// valueTable returns estimates, standard errors and their ratios.
func valueTable(names []string, estimates []float64, covariance linalg.Matrix) value.Value {
	errors := model.StandardErrors(covariance)
	return linalg.Matrix{Rows: len(estimates), Cols: 3, Data: slices.Concat(estimates, errors, model.Ratio(estimates, errors))}.
		Value(names, []string{"Value", "Std. Error", "t value"})
}

func printOrdinal(c *rt.Call, m model.Fit, slopes, cuts value.Value, digits int) {
	if c.Print("Call:\n" + m.Call() + "\n"); slopes.Len() == 0 {
		c.Print("\nNo coefficients\n")
	} else {
		c.Print("\nCoefficients:\n")
		model.Print(c, slopes, digits)
	}
	c.Print("\nIntercepts:\n")
	model.Print(c, cuts, digits)
	model.PrintDeviance(c, m.Number("deviance"), m.Number("edf"))
	m.PrintOmitted(c, "(", ")\n")
	m.PrintCorrelations(c, "\nCorrelation of Coefficients:\n", digits, digits)
}

func cumulativeOf(c *rt.Call, m model.Fit, f *formula.Frame) *cumulative {
	out := newCumulative(c, f, m.Field("contrasts"), m.Text("method"))
	out.keep(m.CoefNames())
	return out
}

func ordinalCovariance(c *rt.Call, m model.Fit) value.Value {
	problem, parameters := cumulativeOf(c, m, m.Frame(c)), packed(m.Numbers("coefficients"), m.Numbers("zeta"))
	if m.Field("Hessian").IsNull() {
		c.Message("\nRe-fitting to get Hessian\n\n")
	}
	h := problem.hessian(parameters)
	if !h.IsFinite() {
		panic(value.Errorf("infinite or missing values in 'x'"))
	}
	jacobian, names := problem.jacobian(parameters), slices.Concat(m.CoefNames(), m.Field("zeta").Names())
	return jacobian.Times(fit.GeneralisedInverse(h, math.Sqrt(fit.Epsilon))).Times(jacobian.T()).Value(names, names)
}

func ordinalTracer(c *rt.Call, m model.Fit, alpha float64) model.Tracer {
	whole, best := cumulativeOf(c, m, m.Frame(c)), m.Numbers("coefficients")
	errors, limit := model.StandardErrors(linalg.Of(ordinalCovariance(c, m))), math.Sqrt(dist.QChisq(1-alpha, 1, dist.Lower))
	return func(j int) []model.ProfilePoint {
		rest := *whole
		rest.keep(slices.Delete(slices.Clone(whole.names), j, j+1))
		start, points := packed(slices.Delete(slices.Clone(best), j, j+1), m.Numbers("zeta")), []model.ProfilePoint{{Coef: best}}
		for _, sign := range []float64{-1, 1} {
			for step, root := 1, 0.0; step < 10 && math.Abs(root) < limit; step++ {
				fixed := best[j] + sign*float64(step)*limit/5*errors[j]
				rest.offset = fit.Difference(whole.offset, model.Scaled(whole.x.Col(j), -fixed))
				r := rest.minimise(slices.Clone(start), model.Fit{})
				root = model.SignedRoot(sign, 2*r.F-m.Number("deviance"))
				points = append(points, model.ProfilePoint{Root: root, Coef: slices.Insert(r.X[:rest.x.Cols], j, fixed)})
			}
		}
		return points
	}
}
