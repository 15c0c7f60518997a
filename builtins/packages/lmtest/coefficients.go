// Package lmtest has the tests of coefficients and of regression assumptions in R's lmtest package.
package lmtest

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is R's lmtest package.
var Module = rt.Module{Package: "lmtest", Builtins: [][]rt.Builtin{coefficients, diagnostics, causality}}

var coefficients = []rt.Builtin{
	{
		Name: "coeftest", Formals: "x, vcov. = NULL, df = NULL, ...", Flags: rt.Generic,
		Help:    "Tests each coefficient, with any covariance matrix.",
		Example: "lmtest::coeftest(lm(mpg ~ wt, mtcars), vcov. = sandwich::vcovHC)",
		Fn: func(c *rt.Call) value.Value {
			e, df := estimates(c)
			table := model.CoefTable(e.Names, e.Coef, model.StandardErrors(e.Covariance), df)
			return table.WithClass("coeftest").WithAttr("method", value.Str(table.DimNames(1)[2][:1]+" test of coefficients")).
				WithAttr("df", value.Float(df))
		},
	},
	model.Printer("coeftest", "digits, signif.stars", func(c *rt.Call, x model.Fit) {
		c.Print("\n" + strings.Join(x.Attr("method").Strings(), "") + ":\n\n")
		model.NewCoefmat(c, x.Value, model.Digits(c, 2)).Print(c)
		c.Print("\n")
	}),
	model.Method("coef.coeftest", "object, ...", "Returns the estimates.",
		func(c *rt.Call) value.Value { return column(c.Arg("object"), 0) }),
	model.Method("confint.coeftest", "object, parm = NULL, level = 0.95, ...", "Returns intervals from a table of tests.",
		func(c *rt.Call) value.Value {
			table := c.Arg("object")
			errors := column(table, 1)
			covariance := linalg.Identity(errors.Len(), errors.Len()).ScaledRows(errors.Floats()).ScaledRows(errors.Floats())
			return model.WaldIntervals(c, column(table, 0), covariance.Value(errors.Names(), nil), model.Number(table.Attr("df")))
		}),
	{
		Name: "coefci", Formals: "x, parm = NULL, level = 0.95, vcov. = NULL, df = NULL, ...", Flags: rt.Generic,
		Help:    "Returns Wald intervals for the coefficients, with any covariance matrix.",
		Example: "lmtest::coefci(lm(mpg ~ wt, mtcars), vcov. = sandwich::vcovHC)",
		Fn: func(c *rt.Call) value.Value {
			e, df := estimates(c)
			return model.WaldIntervals(c, value.Nums(e.Coef...).WithNames(e.Names), e.Covariance.Value(e.Names, nil), df)
		},
	},
	{
		Name: "lrtest", Formals: "object, ...", Flags: rt.Generic,
		Help:    "Compares nested models by likelihood ratio.",
		Example: "lmtest::lrtest(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))",
		Fn:      ratioTest,
	},
	{
		Name: "waldtest", Formals: `object, ..., vcov = NULL, test = c("F", "Chisq")`, Flags: rt.Generic,
		Help:    "Compares nested models by a Wald test, with any covariance matrix.",
		Example: "lmtest::waldtest(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))",
		Fn:      waldTest,
	},
}

func column(table value.Value, j int) value.Value {
	return value.Nums(linalg.Of(table).Col(j)...).WithNames(table.DimNames(0))
}

func estimates(c *rt.Call) (*model.Estimates, float64) {
	m, df := c.Arg("x"), model.Number(c.Arg("df"))
	if c.Arg("df").IsNull() && !m.Inherits("glm") {
		df = model.ResidualDF(c, m)
	}
	if !(df > 0) {
		df = math.Inf(1)
	}
	e := model.EstimatesOf(c, m, c.Arg("vcov."), c.Dots())
	if coef := m.Field("coefficients"); c.Arg("vcov.").IsNull() && m.Inherits("lm") && !m.Inherits("aov") && !coef.IsMatrix() && coef.Len() > len(e.Coef) {
		e = &model.Estimates{Names: coef.Names(), Coef: coef.Floats(), Covariance: linalg.Of(c.Do("vcov", m))} // aliased terms show as NA
	}
	return e, df
}

// sequence returns the models to compare. Each after the first may be given as a change to the one
// before: a formula, or the labels or positions of terms to drop.
func sequence(c *rt.Call) []model.Fit {
	given := model.Models(c)
	if len(given) == 1 {
		null := ". ~ 1"
		if c.Generic() == "waldtest" && !slices.Contains(c.Do("coef", given[0]).Names(), formula.Intercept) && given[0].Inherits("lm") {
			null = ". ~ 0"
		}
		given = append(given, formula.As(c, value.Str(null)))
	}
	models := []model.Fit{{Value: given[0]}}
	for _, next := range given[1:] {
		last := models[len(models)-1]
		if next.IsNumber() {
			next = c.Do("[", c.Do("terms", last.Value).Attr("term.labels"), next)
		}
		if next.Kind() == value.Character {
			next = formula.As(c, value.Str(". ~ . - "+strings.Join(next.Strings(), " - ")))
		}
		if next.Inherits("formula") {
			next = last.OnSameRows(c, next, value.Items{}, c.Env()).Value
		}
		if model.Number(c.Do("nobs", next)) != model.Number(c.Do("nobs", last.Value)) {
			panic(value.Errorf("models were not all fitted to the same size of dataset"))
		}
		models = append(models, model.Fit{Value: next})
	}
	return models
}

func ratioTest(c *rt.Call) value.Value {
	var df, logLiks []float64
	models := sequence(c)
	for _, m := range models {
		logLik := c.Do("logLik", m.Value)
		df, logLiks = append(df, model.Number(logLik.Attr("df"))), append(logLiks, model.Number(logLik))
	}
	change, statistics := model.Drops(model.Scaled(df, -1)), fit.Magnitudes(model.Drops(model.Scaled(logLiks, 2)))
	return model.Numbered(c, len(df)).Add("#Df", df).Add("LogLik", logLiks).Add("Df", change).Add("Chisq", statistics).
		Add("Pr(>Chisq)", append([]float64{value.NAFloat}, upperChisq(c, statistics[1:], change[1:])...)).
		Value("Likelihood ratio test\n", model.ListModels(model.Formulas(c, models)))
}

// upperChisq gives a p-value even on 0 degrees of freedom, as lmtest does.
func upperChisq(c *rt.Call, statistics, df []float64) []float64 {
	return c.DoWith("pchisq", value.Of(value.Nums(statistics...), value.Floats(fit.Magnitudes(df))).
		With("lower.tail", value.False)).Floats()
}

func waldTest(c *rt.Call) value.Value {
	models := sequence(c)
	df := value.Map(models, func(m model.Fit) float64 {
		if df := model.ResidualDF(c, m.Value); !math.IsInf(df, 1) {
			return df
		}
		return model.Number(c.Do("nobs", m.Value)) - float64(c.Do("coef", m.Value).Len())
	})
	change, statistics, p := model.Drops(df), fit.Repeat(value.NAFloat, len(df)), fit.Repeat(value.NAFloat, len(df))
	test := c.Choice("test")
	if !c.Has("test") && !models[0].Inherits("lm") {
		test = "Chisq"
	}
	for i := 1; i < len(models); i++ {
		small, large := i-1, i
		if change[i] < 0 {
			small, large = i, i-1
		}
		kept, e := model.WithoutNA(c.Do("coef", models[small].Value)).Names(), model.EstimatesOf(c, models[large].Value, c.Arg("vcov"),
			value.Items{})
		tested := fit.Where(len(e.Names), func(j int) bool { return !slices.Contains(kept, e.Names[j]) })
		if len(tested)+len(kept) != len(e.Names) {
			panic(value.Errorf("models are not nested"))
		}
		if statistics[i] = e.Wald(tested); test == "F" {
			statistics[i] /= float64(len(tested))
			p[i] = model.FTails(statistics, change, df[large])[i]
		} else {
			p[i] = model.ChisqTails(statistics, change)[i]
		}
	}
	return model.Numbered(c, len(df)).Add("Res.Df", df).Add("Df", change).Add(test, statistics).Add("Pr(>"+test+")", p).
		Value("Wald test\n", model.ListModels(model.Formulas(c, models)))
}
