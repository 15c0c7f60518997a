package boot

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var diagnostics = []rt.Builtin{
	{
		Name: "corr", Formals: "d, w = rep(1, nrow(d))/nrow(d)",
		Help:    "Gives the weighted correlation of two columns.",
		Example: "boot::corr(cars)",
		Fn: func(c *rt.Call) value.Value {
			r := c.DoWith("cov.wt", value.Of(c.Arg("d"), c.Arg("w")).With("cor", value.True)).Field("cor")
			return c.Do("[", r, value.Int(1), value.Int(2))
		},
	},
	{
		Name: "glm.diag", Formals: "glmfit",
		Help:    "Gives the residuals, leverages and Cook's distances of a generalised linear model.",
		Example: "boot::glm.diag(glm(am ~ wt, binomial, mtcars))$cook",
		Fn:      glmDiagnostics,
	},
}

// glmDiagnostics follows Davison and Snell (1991).
func glmDiagnostics(c *rt.Call) value.Value {
	m, sd := model.Of(c), 1.0
	if !m.Inherits("glm") || !m.Field("na.action").IsNull() && m.Field("na.action").Inherits("exclude") {
		panic(c.Unsupported("anything but a glm fit without excluded rows"))
	}
	switch family := (model.Fit{Value: m.Field("family")}).Text("family"); family {
	case "gaussian":
		sd = math.Sqrt(m.Number("deviance") / m.Number("df.residual"))
	case "Gamma":
		sd = math.Sqrt(fit.SumSquares(c.Do("residuals", m.Value, value.Str("pearson")).Floats(), nil) / m.Number("df.residual"))
	}
	h := c.Do("hatvalues", m.Value).Floats()
	standardised := func(kind string) []float64 {
		r := c.Do("residuals", m.Value, value.Str(kind)).Floats()
		return fit.Fill(len(h), func(i int) float64 { return r[i] / (sd * math.Sqrt(1-h[i])) })
	}
	rd, rp := standardised("deviance"), standardised("pearson")
	return value.Named("res", m.PerRow(fit.Fill(len(h), func(i int) float64 {
		return math.Copysign(math.Sqrt((1-h[i])*rd[i]*rd[i]+h[i]*rp[i]*rp[i]), rd[i])
	}))).With("rd", m.PerRow(rd)).With("rp", m.PerRow(rp)).
		With("cook", m.PerRow(fit.Fill(len(h), func(i int) float64 { return h[i] * rp[i] * rp[i] / ((1 - h[i]) * m.Number("rank")) }))).
		With("h", value.Nums(h...)).With("sd", value.Float(sd)).List()
}
