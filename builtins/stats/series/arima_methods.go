package series

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var arimas = []rt.Builtin{
	{
		Name: "arima", Flags: rt.Lazy,
		Formals: `x, order = c(0L, 0L, 0L), seasonal = list(order = c(0L, 0L, 0L), period = NA), xreg = NULL, include.mean = TRUE, ` +
			`transform.pars = TRUE, fixed = NULL, init = NULL, method = c("CSS-ML", "ML", "CSS"), n.cond, SSinit, ` +
			`optim.method = "BFGS", optim.control = list(), kappa = 1e+06`,
		Help:    "Fits an ARIMA model to a time series.",
		Example: "arima(lh, order = c(1, 0, 1))",
		Fn:      arima,
	},
	model.Printer("Arima", "digits, se = TRUE", printArima),
	model.Method("coef.Arima", "object, ...", "Returns the coefficients of an ARIMA model.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("coef") }),
	model.Method("vcov.Arima", "object, ...", "Returns the covariance of an ARIMA model's estimates.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("var.coef") }),
	model.Method("logLik.Arima", "object, ...", "Returns the log-likelihood of an ARIMA model.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		if math.IsNaN(m.Number("aic")) {
			return model.LogLik(value.NAFloat, value.NA, m.Field("nobs"))
		}
		return model.LogLik(m.Number("loglik"), value.Float(fit.SumSquares(m.Numbers("mask"), nil)+1), m.Field("nobs"))
	}),
	model.Method("predict.Arima", "object, n.ahead = 1L, newxreg = NULL, se.fit = TRUE, ...", "Forecasts from an ARIMA model.", predictArima),
	{
		Name: "tsdiag", Formals: "object, gof.lag = 10, ...", Flags: rt.Generic,
		Help:    "Plots an ARIMA model's residuals, their autocorrelations and Ljung-Box p-values.",
		Example: "tsdiag(arima(lh, order = c(1, 0, 0)))",
		Fn:      diagnose,
	},
}

func printArima(c *rt.Call, m model.Fit) {
	digits, coef := model.Digits(c, 3), m.Field("coef")
	c.Print("\nCall:\n" + strings.Join(c.Do("deparse", m.Field("call"), value.Int(75)).Strings(), "\n"))
	if c.Print("\n\n"); coef.Len() > 0 {
		c.Print("Coefficients:\n")
		table := value.Floats(model.Round(c, coef.Floats(), digits)).WithNames(coef.Names())
		if c.Bool("se") && m.Field("var.coef").Len() > 0 {
			errors, found := make([]float64, coef.Len()), model.StandardErrors(linalg.Of(m.Field("var.coef")))
			for i, j := range fit.Where(len(errors), func(j int) bool { return m.Numbers("mask")[j] == 1 }) {
				errors[j] = found[i]
			}
			table = linalg.Column(table.Floats()).Beside(linalg.Column(model.Round(c, errors, digits))).T().Value([]string{"", "s.e."}, coef.Names())
		}
		c.DoWith("print", value.Of(table).With("print.gap", value.Int(2)))
	}
	rounded := func(name string) string { return model.Cat(c, model.Round(c, []float64{m.Number(name)}, 2)[0]) }
	if c.Print("\nsigma^2 estimated as " + model.Show(c, digits, m.Number("sigma2"))); math.IsNaN(m.Number("aic")) {
		c.Print(":  part log likelihood = " + rounded("loglik") + "\n")
	} else {
		c.Print(":  log likelihood = " + rounded("loglik") + ",  aic = " + rounded("aic") + "\n")
	}
}

// forecasts returns predictions that follow a series, with their standard errors if those are wanted.
func forecasts(c *rt.Call, past value.Value, means, errors []float64) value.Value {
	k := clockOf(past).advanced(past.Len())
	if !c.Bool("se.fit") {
		return k.series(value.Floats(means))
	}
	return value.Named("pred", k.series(value.Floats(means))).With("se", k.series(value.Floats(errors))).List()
}

// futureMeans returns the regression part of n forecasts.
func futureMeans(c *rt.Call, m model.Fit, n int) []float64 {
	skip := int(fit.Total(4, func(k int) float64 { return m.Numbers("arma")[k] }))
	coef, x := m.Numbers("coef")[skip:], linalg.New(n, 0)
	if slices.Contains(m.Field("coef").Names(), "intercept") {
		x = linalg.Column(fit.Repeat(1, n))
	}
	if !c.Arg("newxreg").IsNull() {
		given := linalg.Of(c.Do("as.matrix", c.Arg("newxreg")))
		x = x.Beside(given.TakeRows(fit.Fill(n, func(i int) int { return i % given.Rows })))
	}
	if x.Cols != len(coef) {
		panic(value.Errorf("'xreg' and 'newxreg' have different numbers of columns"))
	}
	return x.Apply(coef)
}

func predictArima(c *rt.Call) value.Value {
	m, n := model.Of(c), c.Count("n.ahead")
	if m.Field("arma").Len() != 7 || m.Field("model").IsNull() {
		panic(value.Errorf("not a fit that arima made"))
	}
	saved := model.Fit{Value: m.Field("model")}
	k := process{saved.Numbers("phi"), saved.Numbers("theta"), saved.Numbers("Delta")}.filter()
	copy(k.state, saved.Numbers("a"))
	copy(k.cov.Data, saved.Numbers("P"))
	rows := n
	if given := c.Arg("newxreg"); !given.IsNull() {
		rows = max(n, int(c.Do("NROW", given).IntAt(0)))
	}
	steps, errors, with := value.Alloc[float64](n), value.Alloc[float64](n), make([]float64, len(k.state))
	for t := range n {
		k.advance()
		steps[t], errors[t] = k.observe(k.state), math.Sqrt(k.spread(with)*m.Number("sigma2"))
	}
	means := vec.Binary(c, vec.Add, value.Floats(steps), value.Floats(futureMeans(c, m, rows)))
	return forecasts(c, m.Field("residuals"), slices.Clone(means.Floats()), errors)
}

func diagnose(c *rt.Call) value.Value {
	m := model.Of(c)
	residuals := m.Field("residuals")
	p := fit.Fill(min(c.Count("gof.lag"), residuals.Len()), func(i int) float64 {
		return c.Do("Box.test", residuals, value.Int(i+1), value.Str("Ljung-Box")).Field("p.value").FloatAt(0)
	})
	before := c.DoWith("par", value.Named("mfrow", value.Nums(3, 1))).Share()
	titled := func(x value.Value, title, y string) value.Items {
		return value.Of(x).With("main", value.Str(title)).With("ylab", value.Str(y))
	}
	standardised := clockOf(residuals).series(value.Floats(model.Scaled(m.Numbers("residuals"), 1/math.Sqrt(m.Number("sigma2")))))
	c.DoWith("plot", titled(standardised, "Standardized Residuals", "").With("type", value.Str("h")))
	c.DoWith("acf", titled(residuals, "ACF of Residuals", "ACF"))
	c.DoWith("plot", titled(value.Floats(p), "p values for Ljung-Box statistic", "p value").With("xlab", value.Str("lag")).With("ylim", value.Nums(0, 1)))
	c.DoWith("abline", value.Named("h", value.Float(0.05)).With("lty", value.Int(2)))
	c.Do("par", before)
	return c.Invisible(value.Null)
}
