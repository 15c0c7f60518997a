package linear

import (
	"fmt"
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var summaries = []rt.Builtin{
	{
		Name: "summary.lm", Formals: "object, correlation = FALSE, symbolic.cor = FALSE, ...",
		Flags: rt.Method,
		Help:  "Tests the coefficients of a linear model and measures its fit.",
		Fn:    func(c *rt.Call) value.Value { return summarise(c, model.Of(c), c.Bool("correlation")) },
	},
	model.Method("summary.mlm", "object, ...", "Summarises a linear model for each response.", func(c *rt.Call) value.Value {
		var all value.Items
		for _, one := range Responses(c, model.Of(c)) {
			all.Add("Response "+one.Response(), summarise(c, one, false))
		}
		return all.List().WithClass("listof")
	}),
	model.Method("vcov.summary.lm", "object, complete = TRUE, ...", "Returns the covariance of the coefficients.",
		func(c *rt.Call) value.Value {
			s := model.Of(c)
			kept := vec.Binary(c, vec.Mul, value.Float(s.Number("sigma")*s.Number("sigma")), s.Field("cov.unscaled"))
			if c.Bool("complete") {
				return model.Complete(kept, s.Field("aliased"))
			}
			return kept
		}),
	model.Printer("summary.lm", "digits, symbolic.cor = FALSE, signif.stars", printSummary),
}

// Responses splits a model with a matrix of responses into one model for each.
func Responses(c *rt.Call, m model.Fit) []model.Fit {
	coef := m.Field("coefficients")
	left, right := formula.Sides(m.Field("terms"))
	return fit.Fill(linalg.Of(coef).Cols, func(j int) model.Fit {
		one, name := m.WithClass("lm"), value.Sym(fmt.Sprint("Y", j+1))
		if names := coef.DimNames(1); names != nil && names[j] != "" {
			name = value.Sym(names[j])
		} else if names == nil && left.Callee() == "cbind" && left.Len() == coef.Dim()[1]+1 {
			name = left.Call().Args[j]
		}
		for _, part := range []string{"coefficients", "residuals", "fitted.values", "effects"} {
			one = one.WithField(part, vec.Subset(m.Field(part), []value.Value{value.Missing, value.Int(j + 1)}, false).Bare().
				WithNames(m.Field(part).DimNames(0)))
		}
		f := value.CallOf("~", name, right)
		return model.Fit{Value: one.WithField("call", formula.WithArgument(m.Field("call"), "formula", f)).
			WithField("terms", f.WithAttrsOf(m.Field("terms")))}
	})
}

// residualVariance estimates the variance of the errors, and warns if it is mere rounding.
func residualVariance(c *rt.Call, m model.Fit) float64 {
	variance, fitted := RSS(m)/m.Number("df.residual"), m.Numbers("fitted.values")
	if variance < 1e-30*rmath.Dot(fitted, fitted)/float64(len(fitted)) {
		c.Warn("essentially perfect fit: summary may be unreliable")
	}
	return variance
}

func summarise(c *rt.Call, m model.Fit, correlation bool) value.Value {
	if m.Field("terms").IsNull() {
		panic(value.Errorf("invalid 'lm' object:  no 'terms' component"))
	}
	q, names, df, variance := m.QR(), m.KeptNames(), m.Number("df.residual"), residualVariance(c, m)
	unscaled := q.Unscaled()
	table := model.CoefTable(names, fit.Take(m.Numbers("coefficients"), q.Kept()), model.StandardErrors(unscaled.Scaled(variance)), df)
	out := m.Pick("call", "terms")
	AddKnown(&out, "weights", m.Field("weights"))
	out = out.With("residuals", Weighted(m)).With("coefficients", table).With("aliased", m.Aliased()).
		With("sigma", value.Float(math.Sqrt(variance))).With("df", value.FromInts([]int{q.Rank, int(df), q.Cols}, 0)).
		Join(explained(m, variance))
	if correlation {
		out = out.With("cov.unscaled", unscaled.Clone().Value(names, names)).
			With("correlation", model.Correlations(unscaled).Value(names, names)).With("symbolic.cor", c.Arg("symbolic.cor"))
	} else {
		out.Add("cov.unscaled", unscaled.Value(names, names))
	}
	return out.Join(m.Pick("na.action")).List().WithClass("summary.lm")
}

// explained returns R squared, its adjusted form, and the F test of all the terms.
func explained(m model.Fit, variance float64) value.Items {
	intercept, df, w := model.Number(m.Field("terms").Attr("intercept")), m.Number("df.residual"), m.Numbers("weights")
	terms := m.Number("rank") - intercept
	if terms <= 0 {
		return value.Named("r.squared", value.Float(0)).With("adj.r.squared", value.Float(0))
	}
	fitted := fit.Difference(m.Numbers("fitted.values"), m.Numbers("offset"))
	if intercept == 1 {
		mean := fit.WeightedMean(fitted, w)
		for i := range fitted {
			fitted[i] -= mean
		}
	}
	mss := fit.SumSquares(fitted, w)
	r2 := mss / (mss + RSS(m))
	return value.Named("r.squared", value.Float(r2)).With("adj.r.squared", value.Float(1-(1-r2)*((terms+df)/df))).
		With("fstatistic", value.Nums(mss/terms/variance, terms, df).WithNames([]string{"value", "numdf", "dendf"}))
}

func printSummary(c *rt.Call, s model.Fit) {
	if len(s.Numbers("df")) != 3 {
		panic(rt.Invalid("x"))
	}
	digits, df, w := model.Digits(c, 3), s.Numbers("df")[1], s.Numbers("weights")
	c.Print("\nCall:\n" + s.Call() + "\n\n")
	if len(w) > 0 && slices.Min(w) != slices.Max(w) {
		c.Print("Weighted ")
	}
	if c.Print("Residuals:\n"); df > 0 {
		model.Print(c, model.Spread(c, s.Field("residuals"), df, digits), digits)
	} else {
		c.Printf("ALL %s residuals are 0: no residual degrees of freedom!\n", model.Cat(c, s.Number("df")))
	}
	s.PrintCoefficients(c, digits)
	c.Printf("\nResidual standard error: %s on %d degrees of freedom\n", model.Signif(c, digits, s.Number("sigma")), int(df))
	s.PrintOmitted(c, "  (", ")\n")
	if f := s.Numbers("fstatistic"); len(f) == 3 {
		general := func(x float64) string {
			return c.DoWith("formatC", value.Of(value.Float(x)).With("digits", value.Int(digits))).Strings()[0]
		}
		c.Printf("Multiple R-squared:  %s,\tAdjusted R-squared:  %s \n", general(s.Number("r.squared")), general(s.Number("adj.r.squared")))
		c.Printf("F-statistic: %s on %s and %s DF,  p-value: %s\n", general(f[0]), model.Cat(c, f[1]), model.Cat(c, f[2]),
			model.FormatP(c, digits, fit.Epsilon, dist.PF(f[0], f[1], f[2], dist.Upper))[0])
	}
	s.PrintCorrelations(c, "\nCorrelation of Coefficients:\n", digits, 2)
	c.Print("\n")
}
