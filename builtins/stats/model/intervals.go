package model

import (
	"math"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var intervals = []rt.Builtin{
	Generic("confint", "object, parm, level = 0.95, ...", "Returns confidence intervals for the coefficients of a model.",
		func(c *rt.Call) value.Value {
			return WaldIntervals(c, c.Do("coef", c.Arg("object")), c.Do("vcov", c.Arg("object")), math.Inf(1))
		}),
}

// TQuantile is the quantile of Student's t, or of the normal if df is infinite.
func TQuantile(p, df float64) float64 { return dist.QT(p, df, dist.Lower) }

// TwoSided returns the p-value of a t statistic, or of a normal one if df is infinite.
func TwoSided(t, df float64) float64 {
	if math.IsNaN(t) {
		return t
	}
	return 2 * dist.PT(math.Abs(t), df, dist.Upper)
}

// Limits returns the two tail probabilities of a confidence level, and their labels.
func Limits(level float64) ([]float64, []string) {
	tail := (1 - level) / 2
	return []float64{tail, 1 - tail}, value.Map(format.Style{Digits: 3, Scipen: 100}.Floats([]float64{100 * tail, 100 * (1 - tail)}),
		func(s string) string { return strings.TrimSpace(s) + " %" })
}

// Chosen returns the names that the argument parm selects.
func Chosen(c *rt.Call, names []string) []string {
	switch parm := c.Opt("parm"); {
	case parm.IsNull():
		return names
	case parm.Kind() == value.Character:
		return parm.Strings()
	default:
		return vec.Subset(value.Strs(names...), []value.Value{parm}, true).Strings()
	}
}

// WaldIntervals returns estimates plus and minus t standard errors, for the arguments parm and level.
func WaldIntervals(c *rt.Call, coef, covariance value.Value, df float64) value.Value {
	names := Chosen(c, coef.Names())
	tails, labels := Limits(c.Float("level"))
	quantiles := []float64{TQuantile(tails[0], df), TQuantile(tails[1], df)}
	if value.IsNA(df) {
		quantiles = []float64{df, df}
	} else if math.IsNaN(quantiles[0]) {
		c.Warn("NaNs produced")
	}
	estimates := coef.Take(vec.MatchNames(names, coef.Names())).Floats()
	errors := value.Floats(StandardErrors(linalg.Of(covariance))).Take(vec.MatchNames(names, covariance.DimNames(0))).Floats()
	out := linalg.New(len(names), 2)
	for j, q := range quantiles {
		for i, estimate := range estimates {
			out.Set(i, j, estimate+float64(errors[i]*q))
		}
	}
	return out.Value(names, labels)
}

// CoefTable returns estimates with their standard errors, and t tests on df degrees of freedom, or
// z tests if df is infinite.
func CoefTable(names []string, estimates, errors []float64, df float64) value.Value {
	letter := "t"
	if math.IsInf(df, 1) {
		letter = "z"
	}
	table := linalg.New(len(estimates), 4)
	for i, estimate := range estimates {
		for j, x := range []float64{estimate, errors[i], estimate / errors[i], TwoSided(estimate/errors[i], df)} {
			table.Set(i, j, x)
		}
	}
	return table.Value(names, []string{"Estimate", "Std. Error", letter + " value", "Pr(>|" + letter + "|)"})
}
