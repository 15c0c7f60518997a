package model

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var likelihood = []rt.Builtin{
	Generic("logLik", "object, ...", "Returns the maximised log-likelihood of a model.", nil),
	Method("logLik.logLik", "object, ...", "Returns a log-likelihood as it is.", func(c *rt.Call) value.Value { return c.Arg("object") }),
	Generic("AIC", "object, ..., k = 2", "Returns Akaike's information criterion of one model or several.", func(c *rt.Call) value.Value {
		return criterion(c, "AIC", func(float64) float64 { return c.Float("k") })
	}),
	Generic("BIC", "object, ...", "Returns the Bayesian information criterion of one model or several.", func(c *rt.Call) value.Value {
		return criterion(c, "BIC", rmath.Log)
	}),
	Generic("extractAIC", "fit, scale, k = 2, ...", "Returns the degrees of freedom and the AIC that step compares.", nil),
	{
		Name: "str.logLik", Formals: "object, ...", Flags: rt.Method | rt.Invisible, Help: "Describes a log-likelihood in a line.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("object")
			c.Printf("Class 'logLik' : %s (df=%s)\n", Show(c, max(2, c.Style().Digits-3), Number(x)), Cat(c, Number(x.Attr("df"))))
			return value.Null
		},
	},
	Printer("logLik", "digits", func(c *rt.Call, x Fit) {
		text := c.Digits("digits").Floats(x.Floats())
		c.Print("'log Lik.' ")
		for i, number := range text {
			if i > 0 {
				c.Print(", ")
			}
			c.Print(number)
		}
		c.Printf(" (df=%s)\n", c.Style().Float(Number(x.Attr("df"))))
	}),
}

// LogLik returns a log-likelihood with its number of parameters and of observations.
func LogLik(logLik float64, df, nobs value.Value) value.Value {
	return value.Float(logLik).WithAttr("nobs", nobs).WithAttr("df", df).WithClass("logLik")
}

// Models returns a builtin's first argument followed by its dots.
func Models(c *rt.Call) []value.Value { return append([]value.Value{c.At(0)}, c.Dots().Values...) }

func criterion(c *rt.Call, name string, penalty func(nobs float64) float64) value.Value {
	var dfs, scores, sizes []float64
	for _, object := range Models(c) {
		logLik := c.Do("logLik", object)
		df, n := Number(logLik.Attr("df")), Number(logLik.Attr("nobs"))
		if value.IsNA(n) && name == "BIC" {
			c.Try(func() { n = Number(c.Do("nobs", object)) })
		}
		if !value.IsNA(n) {
			sizes = append(sizes, n)
		}
		dfs, scores = append(dfs, df), append(scores, -2*Number(logLik)+penalty(n)*df)
	}
	if len(scores) == 1 {
		return value.Float(scores[0])
	}
	if len(slices.Compact(sizes)) > 1 {
		c.Warn("models are not all fitted to the same number of observations")
	}
	labels := value.Map(append([]value.Value{c.Expr("object")}, c.DotExprs().Values...), rt.Label)
	return frame.NewWith(value.Named("df", value.Floats(dfs)).With(name, value.Floats(scores)),
		value.Strings(frame.MakeUnique(labels, ".")))
}
