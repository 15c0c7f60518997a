package broom

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var summaries = []rt.Builtin{
	generic("glance", "Returns a model's measures of fit as a tibble of one row."),
	method("glance", "lm", "", func(c *rt.Call, m model.Fit) value.Items {
		return explained(model.Fit{Value: c.Do("summary.lm", m.Value)}).Join(measures(c, m, likelihood))
	}),
	method("glance", "summary.lm", "", func(_ *rt.Call, s model.Fit) value.Items {
		df := s.Field("df")
		return explained(s).With("df.residual", df.At(1)).With("nobs", value.Float(rmath.Sum(df.Slice(0, 2).Floats())))
	}),
	method("glance", "aov", "", func(c *rt.Call, m model.Fit) value.Items {
		return measures(c, m, "logLik AIC BIC deviance nobs").With("r.squared", c.Do("summary.lm", m.Value).Field("r.squared"))
	}),
	method("glance", "glm", "", func(c *rt.Call, m model.Fit) value.Items {
		return m.Pick("null.deviance", "df.null").Join(measures(c, m, likelihood))
	}),
	method("glance", "rlm", "", func(c *rt.Call, m model.Fit) value.Items {
		return value.Named("sigma", m.Field("s")).Join(m.Pick("converged")).With("logLik", c.Do("logLik", m.Value)).
			Join(measures(c, m, "AIC BIC deviance nobs"))
	}),
	method("glance", "nls", "", func(c *rt.Call, m model.Fit) value.Items {
		return measures(c, m, "sigma").Join(model.Fit{Value: m.Field("convInfo")}.Pick("isConv", "finTol")).Join(measures(c, m, likelihood))
	}),
	method("glance", "polr", "", func(c *rt.Call, m model.Fit) value.Items { return m.Pick("edf").Join(measures(c, m, likelihood)) }),
	method("glance", "multinom", "", func(_ *rt.Call, m model.Fit) value.Items {
		return m.Pick("edf", "deviance", "AIC").With("nobs", value.Int(m.Field("weights").Len()))
	}),
	method("glance", "Arima", "", func(c *rt.Call, m model.Fit) value.Items {
		return value.Named("sigma", value.Float(math.Sqrt(m.Number("sigma2")))).Join(measures(c, m, "logLik AIC BIC nobs"))
	}),
	method("glance", "fitdistr", "", func(c *rt.Call, m model.Fit) value.Items {
		return value.Named("logLik", c.Do("logLik", m.Value)).Join(measures(c, m, "AIC BIC")).With("nobs", m.Field("n"))
	}),
	method("glance", "negbin", "", func(c *rt.Call, m model.Fit) value.Items {
		return m.Pick("null.deviance", "df.null").With("logLik", c.Do("logLik", m.Value)).Join(measures(c, m, "AIC BIC deviance df.residual nobs"))
	}),
	method("glance", "list", "", func(_ *rt.Call, m model.Fit) value.Items {
		counts := optimum(m).Field("counts")
		return m.Pick("value").With("function.count", counts.At(0)).With("gradient.count", counts.At(1)).Join(m.Pick("convergence"))
	}),
	method("glance", "htest", "", tidyTest),
}

const likelihood = "logLik AIC BIC deviance df.residual nobs"

// measures returns what each of several generics says of a model.
func measures(c *rt.Call, m model.Fit, generics string) (out value.Items) {
	for generic := range strings.FieldsSeq(generics) {
		out.Add(generic, c.Do(generic, m.Value).Bare())
	}
	return out
}

// explained returns how well a linear model fits, from its summary.
func explained(s model.Fit) value.Items {
	f := append(slices.Clip(s.Numbers("fstatistic")), value.NAFloat, value.NAFloat, value.NAFloat)
	return s.Pick("r.squared", "adj.r.squared", "sigma").With("statistic", value.Float(f[0])).
		With("p.value", value.Floats(model.FTails(f[:1], f[1:2], f[2]))).With("df", value.Float(f[1]))
}
