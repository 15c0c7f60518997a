// Package car has the regression tools of R's car package, which accompanies Fox and Weisberg (2019).
package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/glm"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is R's car package.
var Module = rt.Module{Package: "car", Attaches: []string{"carData"},
	Builtins: [][]rt.Builtin{anovas, hypotheses, diagnostics, plots, recoding, transformations, listings, scatters,
		distributionPlots, summaries, bootstraps, predictorPowers, manovas}}

var anovas = []rt.Builtin{{
	Name: "Anova", Flags: rt.Generic, Unsupported: "error error.estimate idata idesign",
	Formals: `mod, error, type = "II", test.statistic, white.adjust = FALSE, vcov. = NULL, singular.ok, ...,` +
		` error.estimate = "pearson", idata, idesign`,
	Help:    "Tests each term of a model after the others (type II or III).",
	Example: "car::Anova(lm(mpg ~ wt * hp, mtcars))",
	Fn:      anova,
}}

// termTests compares, for each term, the model without it to the model with it. In a test of type
// II both lack the terms that contain it.
type termTests struct {
	c     *rt.Call
	m     model.Fit
	terms *formula.Terms
	kind  string
}

// misfit measures the model that lacks some terms, counted from 1, and counts its coefficients.
type misfit func(lacks []int) (measure, rank float64)

func (t termTests) run(measure misfit, intercept bool) (labels []string, changes, df []float64) {
	whole, wholeRank := measure(nil)
	for term, label := range append([]string{formula.Intercept}, t.terms.Labels...) {
		if term == 0 && (!intercept || t.kind == "II" || !t.terms.Intercept) {
			continue
		}
		var relatives []int
		with, withRank := whole, wholeRank
		if t.kind == "II" {
			relatives = value.Map(t.terms.Relatives(term-1), func(j int) int { return j + 1 })
		}
		if len(relatives) > 0 {
			with, withRank = measure(relatives)
		}
		without, withoutRank := measure(append(relatives, term))
		if labels, df = append(labels, label), append(df, withRank-withoutRank); withRank == withoutRank {
			changes = append(changes, value.NAFloat)
		} else {
			changes = append(changes, without-with)
		}
	}
	return labels, changes, df
}

func lacking(x *formula.Design, terms []int) []int {
	return x.ColumnsWhere(func(term int) bool { return !slices.Contains(terms, term) })
}

func (t termTests) finish(table *model.Table, title string, notes ...string) value.Value {
	return table.Value(append([]string{title + " (Type " + t.kind + " tests)\n", "Response: " + t.m.Response()}, notes...)...)
}

// fTable tests changes against a residual sum of squares.
func fTable(labels []string, changes, df []float64, rss, residualDF float64) *model.Table {
	f, df := append(model.Scaled(model.Ratio(changes, df), residualDF/rss), value.NAFloat), append(df, residualDF)
	return (&model.Table{Rows: append(labels, "Residuals")}).Add("Sum Sq", append(changes, rss)).Add("Df", df).Add("F value", f).
		Add("Pr(>F)", model.FTails(f, df, residualDF))
}

const devianceTitle = "Analysis of Deviance Table"

func anova(c *rt.Call) value.Value {
	m := model.Of(c)
	t := termTests{c, m, formula.TermsOf(c.Do("terms", m.Value)),
		strings.NewReplacer("2", "II", "3", "III").Replace(strings.Join(c.Strings("type"), ""))}
	rt.MatchChoice(value.Str(t.kind), []string{"II", "III"})
	if m.Inherits("mlm") {
		panic(c.Unsupported("several responses"))
	}
	if len(t.terms.List) == 0 && t.kind == "II" && !m.Inherits("glm") {
		c.Warn("the model contains only an intercept: Type III test substituted")
		t.kind = "III"
	}
	if slices.ContainsFunc(m.Numbers("coefficients"), math.IsNaN) && t.kind == "III" && c.Opt("singular.ok") != value.True {
		panic(value.Errorf("there are aliased coefficients in the model"))
	}
	test := rt.MatchChoice(c.Opt("test.statistic"), []string{"LR", "Wald", "F", "Chisq"})
	switch covariance := covarianceOf(c); {
	case m.Inherits("glm") && test != "Wald":
		return t.byDeviance(test)
	case m.Inherits("polr") || m.Inherits("multinom"):
		return t.byRefitting()
	case m.Inherits("glm") || !covariance.IsNull() || m.Inherits("rlm") || !m.Inherits("lm"):
		return t.byWald(covariance)
	}
	f := m.Frame(c)
	x, y := m.Design(c), fit.Difference(f.Response().Floats(), f.Offset())
	labels, changes, df := t.run(func(lacks []int) (float64, float64) {
		rss, rank := fit.ResidualSquares(x.Columns(lacking(x, lacks)), y, f.Weights())
		return rss, float64(rank)
	}, true)
	rss, residualDF := linear.RSS(m), m.Number("df.residual")
	if sigma := math.Sqrt(rss / residualDF); m.Rank() == x.Cols && sigma > 0 {
		if t.roundAsWald(x, labels, changes, sigma*sigma); t.kind == "II" {
			rss = sigma * sigma * residualDF
		}
	}
	return t.finish(fTable(labels, changes, df, rss, residualDF), "Anova Table")
}

// roundAsWald gives the terms that are tested against the whole model the sums of squares of their Wald tests.
// These differ only in rounding, which decides how one that ends in 5 is printed.
func (t termTests) roundAsWald(x *formula.Design, labels []string, changes []float64, dispersion float64) {
	covariance := linalg.Of(linear.Covariance(t.m, dispersion, true))
	for i, label := range labels {
		term := slices.Index(t.terms.Labels, label) + 1
		if t.kind == "II" && len(t.terms.Relatives(term-1)) > 0 {
			continue
		}
		columns := x.ColumnsWhere(func(of int) bool { return of == term })
		if inverse, ok := fit.Solve(covariance.Block(columns), linalg.Identity(len(columns), len(columns))); ok {
			coef := linalg.Column(fit.Take(t.m.Numbers("coefficients"), columns))
			changes[i] = restrictedSquares(t.m, linalg.Multiply(linalg.Multiply(coef.T(), inverse), coef).Data[0]) - linear.RSS(t.m)
		}
	}
}

// restrictedSquares returns the residual sum of squares under a hypothesis with this Wald statistic.
func restrictedSquares(m model.Fit, wald float64) float64 {
	return linear.RSS(m) + wald*linear.RSS(m)/m.Number("df.residual")
}

// covarianceOf returns the covariance that the arguments vcov. and white.adjust ask for, or NULL.
func covarianceOf(c *rt.Call) value.Value {
	switch white := c.Arg("white.adjust"); white {
	case value.False:
		return c.Arg("vcov.")
	case value.True:
		return c.Do("hccm", c.At(0))
	default:
		return c.Do("hccm", c.At(0), white)
	}
}

func (t termTests) chisqTable(labels []string, changes, df []float64) value.Value {
	return t.finish((&model.Table{Rows: labels}).Add("LR Chisq", changes).Add("Df", df).
		Add("Pr(>Chisq)", model.ChisqTails(changes, df)), devianceTitle)
}

func (t termTests) byDeviance(test string) value.Value {
	p := glm.ProblemOf(t.c, t.m)
	labels, changes, df := t.run(func(lacks []int) (float64, float64) {
		if lacks == nil {
			return t.m.Number("deviance"), t.m.Number("rank")
		}
		f := p.WithColumns(lacking(p.X, lacks)).Solve(nil, nil, nil)
		return f.Deviance, float64(f.Rank())
	}, false)
	if test == "F" {
		table := fTable(labels, changes, df, fit.SumSquares(glm.Residuals(t.c, t.m, "pearson"), nil), t.m.Number("df.residual"))
		return t.finish(table, devianceTitle, "Error estimate based on Pearson residuals \n")
	}
	dispersion, _ := glm.Dispersion(t.c, t.m)
	return t.chisqTable(labels, model.Scaled(changes, 1/dispersion), df)
}

func (t termTests) byRefitting() value.Value {
	var quiet value.Items
	if t.m.Inherits("multinom") && len(t.terms.List) > 1 { // R shows the fit of the empty model
		quiet.Add("trace", value.False)
	}
	return t.chisqTable(t.run(func(lacks []int) (float64, float64) {
		other := t.m
		if t.kind == "III" && lacks != nil && len(t.terms.Relatives(lacks[0]-1)) > 0 {
			other = t.withoutColumns(lacks)
		} else if lacks != nil {
			labels := value.Map(lacks, func(term int) string { return t.terms.Labels[term-1] })
			other = t.m.OnSameRows(t.c, value.Str("~ . - "+strings.Join(labels, " - ")), quiet, formula.Env(t.c, t.terms.Value))
		}
		if other.Field("fitted.values").Len() != t.m.Field("fitted.values").Len() {
			panic(value.Errorf("number of rows in use has changed: remove missing values?"))
		}
		return other.Number("deviance"), other.Number("edf")
	}, false))
}

// withoutColumns fits a multinomial or ordinal model without the columns of a term that its interactions
// contain, which no change to the formula can do.
func (t termTests) withoutColumns(lacks []int) model.Fit {
	f, x := t.m.Frame(t.c), t.m.Design(t.c)
	columns := x.Columns(x.ColumnsWhere(func(term int) bool { return term > 0 && !slices.Contains(lacks, term) }))
	data := value.Named("y", f.Response()).With("x", columns.Value(nil, nil))
	fitter, text, args := "nnet::multinom", "y ~ x", value.Named("trace", value.False)
	if t.m.Inherits("polr") {
		fitter, args = "MASS::polr", t.m.Pick("method")
	}
	if offset := f.Offset(); offset != nil {
		data, text = data.With("o", value.Nums(offset...)), text+" + offset(o)"
	}
	if !t.terms.Intercept {
		text += " - 1"
	}
	if weights := f.Weights(); weights != nil {
		args.Add("weights", value.Nums(weights...))
	}
	return model.Fit{Value: t.c.DoWith(fitter, value.Of(formula.As(t.c, value.Str(text)), data.List()).Join(args)).Share()}
}

func (t termTests) byWald(covariance value.Value) value.Value {
	e, x := model.EstimatesOf(t.c, t.m.Value, covariance, value.Items{}), t.m.Design(t.c)
	labels, changes, df := t.run(func(lacks []int) (float64, float64) {
		kept := fit.Take(x.Names, lacking(x, lacks))
		tested := fit.Where(len(e.Names), func(j int) bool { return !slices.Contains(kept, e.Names[j]) })
		return e.Wald(tested), -float64(len(tested))
	}, true)
	if t.m.Inherits("glm") {
		return t.finish((&model.Table{Rows: labels}).Add("Df", df).Add("Chisq", changes).
			Add("Pr(>Chisq)", model.ChisqTails(changes, df)), devianceTitle)
	}
	residualDF := float64(x.Rows - len(e.Coef))
	f, df := append(model.Ratio(changes, df), value.NAFloat), append(df, residualDF)
	return t.finish((&model.Table{Rows: append(labels, "Residuals")}).Add("Df", df).Add("F", f).
		Add("Pr(>F)", model.FTails(f, df, residualDF)), devianceTitle)
}
