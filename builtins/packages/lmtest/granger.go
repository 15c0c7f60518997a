package lmtest

import (
	"fmt"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var causality = []rt.Builtin{{
	Name: "grangertest", Formals: "x, y, order = 1, na.action, ..., data", Unsupported: "na.action",
	Help:    "Tests whether the past of x helps to predict y, after Granger (1969).",
	Example: "lmtest::grangertest(mdeaths, fdeaths, order = 2)",
	Fn:      granger,
}}

// causeAndEffect returns the two series, named.
func causeAndEffect(c *rt.Call) value.Items {
	x := c.Arg("x")
	if c.DotCount() > 0 || !x.Inherits("formula") && !c.Has("y") {
		panic(c.Unsupported("anything but two series or a formula"))
	}
	if !x.Inherits("formula") {
		return value.Named(c.Label("x"), x).With(c.Label("y"), c.Arg("y"))
	}
	columns := formula.Build(c, formula.Spec{Formula: x, Data: c.Opt("data")}).Columns
	if columns.Len() != 2 {
		panic(value.Errorf("the formula must have one variable on each side"))
	}
	return value.Named(columns.Name(1), columns.Values[1]).With(columns.Name(0), columns.Values[0])
}

func granger(c *rt.Call) value.Value {
	series, order := causeAndEffect(c), c.Count("order")
	x, y := vec.Floats(c, series.Values[0]), vec.Floats(c, series.Values[1])
	a, b := series.Values[0].Attr("tsp"), series.Values[1].Attr("tsp")
	if len(x) != len(y) || !fit.AllFinite(x) || !fit.AllFinite(y) || !a.IsNull() && !b.IsNull() && !vec.Identical(a, b) {
		panic(c.Unsupported("series that have missing values or cover different times"))
	}
	if order < 1 || len(y) <= 3*order+1 {
		panic(rt.Invalid("order"))
	}
	design, rss, df := linalg.Column(fit.Repeat(1, len(y)-order)), make([]float64, 2), make([]float64, 2)
	for k, past := range [][]float64{y, x} {
		for lag := 1; lag <= order; lag++ {
			design = design.Beside(linalg.Column(past[order-lag : len(y)-lag]))
		}
		q := fit.Decompose(design.Clone(), fit.Tolerance)
		rss[1-k], df[1-k] = fit.SumSquares(q.Resid(y[order:]), nil), float64(q.Rows-q.Rank)
	}
	f := []float64{value.NAFloat, (rss[1] - rss[0]) / (df[1] - df[0]) / (rss[0] / df[0])}
	own := fmt.Sprintf("%s ~ Lags(%[1]s, 1:%d)", series.Name(1), order)
	return model.Numbered(c, 2).Add("Res.Df", df).Add("Df", model.Drops(df)).Add("F", f).
		Add("Pr(>F)", model.FTails(f, fit.Repeat(df[1]-df[0], 2), df[0])).
		Value("Granger causality test\n", model.ListModels([]string{fmt.Sprintf("%s + Lags(%s, 1:%d)", own, series.Name(0), order), own}))
}
