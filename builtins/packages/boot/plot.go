package boot

import (
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var drawing = []rt.Builtin{{
	Name: "jack.after.boot", Flags: rt.Invisible, Unsupported: "t L useJ",
	Formals: "boot.out, index = 1, t = NULL, L = NULL, useJ = TRUE, stinf = TRUE, alpha = NULL, main = \"\", ...",
	Help:    "Shows how the quantiles of a bootstrap distribution move when each observation is left out.",
	Example: "jack.after.boot(boot(c(3, 5, 7, 18, 43), function(x, i) mean(x[i]), R = 199))",
	Fn:      jackknifeAfter,
}, {
	Name: "glm.diag.plots", Formals: "glmfit, glmdiag = glm.diag(glmfit), subset = NULL, iden = FALSE, labels = NULL, ret = FALSE",
	Unsupported: "subset iden labels", Flags: rt.Invisible,
	Help:    "Draws the residuals and Cook's distances of a generalised linear model.",
	Example: "glm.diag.plots(glm(am ~ wt, binomial, mtcars))",
	Fn:      plotDiagnostics,
}}

func labels(x, y string) value.Items {
	return value.Named("xlab", value.Str(x)).With("ylab", value.Str(y))
}

func plotDiagnostics(c *rt.Call) value.Value {
	d := c.Arg("glmdiag").Share()
	odds := value.Floats(value.Map(d.Field("h").Floats(), func(h float64) float64 { return h / (1 - h) }))
	before := c.DoWith("par", value.Named("mfrow", value.Nums(2, 2))).Share()
	c.Finally(func() {
		c.DoWith("plot", value.Of(c.Arg("glmfit").Field("linear.predictors"), d.Field("res")).Join(labels("Linear predictor", "Residuals")))
		c.DoWith("qqnorm", value.Of(d.Field("rd")).With("main", value.Str("")).Join(labels("Quantiles of standard normal", "Ordered deviance residuals")))
		c.DoWith("abline", value.Of(value.Float(0), value.Float(1)).With("lty", value.Int(2)))
		c.DoWith("plot", value.Of(odds, d.Field("cook")).Join(labels("h/(1-h)", "Cook statistic")))
		c.DoWith("plot", value.Of(d.Field("cook")).Join(labels("Case", "Cook statistic")))
	}, func() { c.Do("par", before) })
	if c.Bool("ret") {
		return d
	}
	return value.Null
}

// jackknifeAfter uses the resamples that lack each observation (Efron 1992).
func jackknifeAfter(c *rt.Call) value.Value {
	result, levels := c.Arg("boot.out"), c.Arg("alpha")
	if levels.IsNull() {
		levels = value.Nums(0.05, 0.1, 0.16, 0.5, 0.84, 0.9, 0.95).Share()
	}
	t, counts := replicatesOf(c, result), replay(c, result).frequencies()
	quantiles := func(t []float64) []float64 {
		return c.Do("quantile", value.Floats(moments.Shifted(t, rmath.Mean(t))), levels).Floats()
	}
	var rows linalg.Matrix
	means := fit.Fill(counts.Cols, func(i int) float64 {
		without := moments.Known(fit.Take(t, fit.Where(len(t), func(r int) bool { return counts.At(r, i) == 0 })))
		rows = rows.Beside(linalg.Column(quantiles(without)))
		return -rmath.Mean(without)
	})
	influences := c.Do("scale", value.Floats(model.Scaled(means, float64(counts.Cols-1))), value.True, c.Arg("stinf")).Share()
	order := c.Do("order", influences).Share()
	c.DoWith("matplot", value.Of(c.Do("[", influences, order), c.Do("[", rows.T().Value(nil, nil), order, value.True)).With("type", value.Str("b")).
		With("pch", value.Str("*")).With("col", value.Int(1)).With("lty", value.Int(1)).With("main", c.Arg("main")).
		Join(labels("jackknife value", "quantiles of T* - t")))
	c.DoWith("abline", value.Named("h", value.Floats(quantiles(moments.Known(t)))).With("lty", value.Int(2)))
	c.Do("text", influences, value.Floats(rows.Row(0)), vec.Sequence(counts.Cols), value.Null, value.Int(3))
	return value.Null
}

// replicatesOf returns the replicates of the statistic that the argument index names.
func replicatesOf(c *rt.Call, result value.Value) []float64 {
	table := linalg.Of(result.Field("t"))
	if j := c.Count("index"); j >= 1 && j <= table.Cols {
		return table.Col(j - 1)
	}
	panic(rt.Invalid("index"))
}
