package mass

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var plots = []rt.Builtin{
	{
		Name: "eqscplot", Formals: "x, y, ratio = 1, tol = 0.04, ...", Flags: rt.Lazy | rt.Invisible,
		Help:    "Draws a scatter plot with equal scales on its axes.",
		Example: "MASS::eqscplot(cars$speed, cars$dist)",
		Fn: func(c *rt.Call) value.Value {
			args := c.Syntax().Call().Arguments().Without("ratio").Without("tol").With("asp", c.Arg("ratio"))
			return c.Eval(value.NewCall(c.Provided("plot"), args), c.Env())
		},
	},
	{
		Name: "parcoord", Formals: "x, col = 1, lty = 1, var.label = FALSE, ...", Flags: rt.Invisible,
		Help:    "Draws each row as a line across parallel axes.",
		Example: "MASS::parcoord(iris[1:4], col = iris$Species)",
		Fn:      parallelAxes,
	},
	{
		Name: "ldahist", Formals: "data, g, ...", Flags: rt.Invisible,
		Help:    "Draws a histogram of each group, on one scale.",
		Example: "MASS::ldahist(iris$Petal.Length, iris$Species)",
		Fn:      func(c *rt.Call) value.Value { return stackHistograms(c, c.Arg("data"), c.Arg("g")) },
	},
	model.Method("plot.rlm", "x, ...", "Draws the diagnostic plots of a robust fit.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		plain := m.WithField("df.residual", value.Int(m.Field("residuals").Len()-m.Rank())).WithClass("lm")
		return c.Invisible(c.DoWith("plot", value.Of(plain).Join(c.Dots())))
	}),
	model.Method("plot.lda", "x, ..., dimen = 2", "Plots the training data on the first discriminants.", plotDiscriminants),
}

func parallelAxes(c *rt.Call) value.Value {
	x := c.Do("as.matrix", c.Arg("x")).Share()
	if !x.IsNumber() || x.Len() == 0 {
		panic(rt.Invalid("x"))
	}
	m := linalg.Of(x).Clone()
	for j := range m.Cols {
		ends := c.DoWith("range", value.Of(value.Nums(m.Col(j)...)).With("na.rm", value.True)).Floats()
		copy(m.Col(j), value.Map(m.Col(j), func(v float64) float64 { return (v - ends[0]) / (ends[1] - ends[0]) }))
	}
	at := vec.Sequence(m.Cols).Share()
	c.DoWith("matplot", value.Of(at, m.T().Value(nil, nil)).With("type", value.Str("l")).With("col", c.Arg("col")).With("lty", c.Arg("lty")).
		With("xlab", value.Str("")).With("ylab", value.Str("")).With("axes", value.False).Join(c.Dots()))
	c.Do("axis", value.Int(1), at, c.Do("colnames", x))
	c.DoWith("abline", value.Named("v", at).With("col", value.Str("grey70")))
	return value.Null
}

func stackHistograms(c *rt.Call, x, groups value.Value) value.Value {
	parts, breaks := c.Do("split", x.Bare(), groups).Share(), c.Do("pretty", c.Do("range", x), value.Int(25)).Share()
	old := c.DoWith("par", value.Named("mfrow", value.FromInts([]int{max(1, parts.Len()), 1}, 0)).With("mar", value.Nums(4, 4, 1, 1))).Share()
	for k, part := range parts.Elems() {
		c.DoWith("hist", value.Of(part, breaks).With("freq", value.False).With("col", value.Int(5)).With("main", value.Str("")).
			With("xlab", value.Str("group "+parts.Names()[k])))
	}
	c.Do("par", old)
	return value.Null
}

func plotDiscriminants(c *rt.Call) value.Value {
	m := model.Of(c)
	scores := c.Do("predict", m.Value).Field("x").Share()
	var groups value.Value
	if m.Field("terms").IsNull() {
		groups = c.Eval(c.Do("[[", m.Field("call"), value.Int(3)), c.Env())
	} else {
		groups = m.Frame(c).Response()
	}
	x := linalg.Of(scores)
	first := value.Floats(slices.Clone(x.Col(0))).Share()
	if min(x.Cols, c.Count("dimen")) < 2 {
		return c.Invisible(stackHistograms(c, first, groups))
	}
	second := value.Nums(x.Col(1)...).Share()
	c.DoWith("plot", value.Of(first, second).With("type", value.Str("n")).With("xlab", value.Str("LD1")).With("ylab", value.Str("LD2")).With("asp", value.Int(1)))
	c.DoWith("text", value.Of(first, second, c.Do("as.character", groups)).Join(c.Dots()))
	return c.Invisible(value.Null)
}
