package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var ridges = []rt.Builtin{
	{
		Name: "lm.ridge", Formals: "formula, data, subset, na.action, lambda = 0, model = FALSE, x = FALSE, y = FALSE, contrasts = NULL, ...",
		Flags: rt.Lazy, Unsupported: "model x y",
		Help:    "Fits a ridge regression for each penalty.",
		Example: "MASS::lm.ridge(mpg ~ wt + hp, mtcars, lambda = 0:2)",
		Fn:      ridge,
	},
	{
		Name: "select", Formals: "obj, ...",
		Help:    "Prints three choices of the penalty in a ridge regression.",
		Example: "MASS::select(MASS::lm.ridge(mpg ~ wt + hp + qsec, mtcars, lambda = 0:9))",
		Flags:   rt.Lazy,
		Fn:      choosePenalty,
	},
	model.Method("coef.ridgelm", "object, ...", "Returns ridge coefficients on the scale of the data.",
		func(c *rt.Call) value.Value { return ridgeCoefficients(model.Of(c)) }),
	model.Printer("ridgelm", "", func(c *rt.Call, m model.Fit) { c.Do("print", ridgeCoefficients(m)) }),
	model.Method("plot.ridgelm", "x, ...", "Plots ridge coefficients against the penalty.", func(c *rt.Call) value.Value {
		m := c.Arg("x")
		return c.Invisible(c.DoWith("matplot", value.Of(m.Field("lambda"), c.Do("t", m.Field("coef"))).With("type", value.Str("l")).
			With("xlab", value.Str("lambda")).With("ylab", value.Str("coefficient"))))
	}),
}

func ridgeCoefficients(m model.Fit) value.Value {
	if m.Field("scales").Len() == 0 {
		panic(value.Errorf("not a fit that lm.ridge made"))
	}
	scales, names := m.Numbers("scales"), m.Field("scales").Names()
	coef := linalg.Of(m.Field("coef")).ScaledRows(model.Ratio(fit.Repeat(1, len(scales)), scales)).T()
	if m.Number("Inter") == 1 {
		coef = linalg.Column(fit.Difference(fit.Repeat(m.Number("ym"), coef.Rows), coef.Apply(m.Numbers("xm")))).Beside(coef)
		names = append([]string{""}, names...)
	}
	if coef.Rows == 1 {
		return value.Floats(coef.Data).WithNames(names)
	}
	return coef.Value(m.Field("GCV").Names(), names)
}

// ridge shrinks along the singular vectors of the scaled predictors (Brown 1994).
func ridge(c *rt.Call) value.Value {
	f := linear.FrameOfCall(c)
	design, y, lambda := f.Design(c, c.Arg("contrasts")), vec.Floats(c, f.Response()), c.Floats("lambda")
	slopes := design.ColumnsWhere(func(term int) bool { return term > 0 })
	x, names, n := design.Columns(slopes), fit.Take(design.Names, slopes), float64(len(y))
	if x.Cols == 0 || x.Rows != len(y) || !x.IsFinite() {
		panic(value.Errorf("a ridge regression needs one response and finite predictors"))
	}
	intercept := float64(value.BoolToInt(f.Terms.Intercept))
	means, scales, mean := make([]float64, x.Cols), make([]float64, x.Cols), intercept*rmath.Mean(y)
	for j := range x.Cols {
		means[j] = intercept * rmath.Mean(x.Col(j))
		centred := fit.Difference(x.Col(j), fit.Repeat(means[j], x.Rows))
		scales[j] = math.Sqrt(fit.SumSquares(centred, nil) / n)
		copy(x.Col(j), model.Scaled(centred, 1/scales[j]))
	}
	y = fit.Difference(y, fit.Repeat(mean, len(y)))
	rank := min(x.Rows, x.Cols)
	d, u, v := linalg.SVD(x, rank, rank)
	along := u.T().Apply(y)
	solve := func(penalty float64) []float64 {
		return v.Apply(fit.Fill(rank, func(k int) float64 { return d[k] * along[k] / (d[k]*d[k] + penalty) }))
	}
	rss := func(b []float64) float64 { return fit.SumSquares(fit.Difference(y, x.Apply(b)), nil) }
	var coef linalg.Matrix
	gcv := value.Map(lambda, func(penalty float64) float64 {
		b, left := solve(penalty), n-fit.Total(rank, func(k int) float64 { return d[k] * d[k] / (d[k]*d[k] + penalty) })
		coef = coef.Beside(linalg.Column(b))
		return rss(b) / (left * left)
	})
	plain, labels := solve(0), slices.Clone(c.Do("format", c.Arg("lambda")).Strings())
	spread := float64(x.Cols-2) * rss(plain) / (n - float64(x.Cols) - intercept)
	return value.Named("coef", vec.Drop(coef.Value(names, labels))).With("scales", value.Floats(scales).WithNames(names)).
		With("Inter", value.Int(int(intercept))).With("lambda", c.Arg("lambda")).With("ym", value.Float(mean)).
		With("xm", value.Floats(means).WithNames(names)).With("GCV", value.Floats(gcv).WithNames(labels)).
		With("kHKB", value.Float(spread/fit.SumSquares(plain, nil))).With("kLW", value.Float(spread*n/fit.SumSquares(x.Apply(plain), nil))).
		List().WithClass("ridgelm")
}

func choosePenalty(c *rt.Call) value.Value {
	m := model.Of(c)
	if !m.Inherits("ridgelm") {
		panic(value.Errorf("MASS's select() takes only the result of lm.ridge()").WithHint("to choose columns, write dplyr::select(...)"))
	}
	c.Printf("modified HKB estimator is %s \nmodified L-W estimator is %s \n", model.Cat(c, m.Number("kHKB")), model.Cat(c, m.Number("kLW")))
	best := vec.Subset(m.Field("lambda"), []value.Value{c.Do("which.min", m.Field("GCV"))}, true)
	c.Printf("smallest value of GCV  at %s \n", model.Cat(c, model.Number(best)))
	return c.Invisible(value.Null)
}
