package boot

import (
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var drawing = []rt.Builtin{{
	Name: "plot.boot", Flags: rt.Method | rt.Invisible, Unsupported: "t0 t jack qdist df",
	Formals: `x, index = 1, t0 = NULL, t = NULL, jack = FALSE, qdist = "norm", nclass = NULL, df, ...`,
	Help:    "Draws a histogram and a normal quantile plot of bootstrap replicates.",
	Fn:      plotBoot,
}}

func plotBoot(c *rt.Call) value.Value {
	x := c.Arg("x")
	table := linalg.Of(x.Field("t"))
	j := vec.ResolveAxis(value.Int(c.Count("index")), table.Cols, nil)
	if len(j) != 1 {
		panic(rt.Invalid("index"))
	}
	t, classes := value.Floats(moments.Known(table.Column(j[0]))).Share(), c.Arg("nclass")
	if classes.IsNull() {
		classes = value.Int(min(max(t.Len()/25, 10), 100))
	}
	before, dashed := c.DoWith("par", value.Named("mfrow", value.Nums(1, 2))).Share(), value.Named("lty", value.Int(2))
	c.Finally(func() {
		c.DoWith("hist", value.Of(t).With("breaks", classes).With("probability", value.True).
			With("main", value.Str("Histogram of t")).With("xlab", value.Str("t*")))
		c.DoWith("abline", value.Named("v", x.Field("t0").At(j[0])).Join(dashed))
		c.DoWith("qqnorm", value.Of(t).With("main", value.Str("")).With("xlab", value.Str("Quantiles of Standard Normal")).With("ylab", value.Str("t*")))
		c.DoWith("abline", value.Of(c.Do("mean", t), c.Do("sd", t)).Join(dashed))
	}, func() { c.Do("par", before) })
	return x
}
