package series

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var autoregressions = []rt.Builtin{
	{
		Name: "ar", Flags: rt.Lazy, Unsupported: "na.action",
		Formals: `x, aic = TRUE, order.max = NULL, method = c("yule-walker", "burg", "ols", "mle", "yw"), na.action, series, ..., demean = TRUE`,
		Help:    "Fits an autoregression, choosing its order by AIC.",
		Example: "ar(lh)",
		Fn: func(c *rt.Call) value.Value {
			return autoregress(c, c.Choice("method", "yule-walker", "burg", "ols", "mle", "yw"))
		},
	},
	autoregressionBy("yw", "the Yule-Walker equations"),
	autoregressionBy("burg", "Burg's method"),
	autoregressionBy("mle", "maximum likelihood"),
	model.Printer("ar", "digits", func(c *rt.Call, m model.Fit) {
		digits, phi := model.Digits(c, 3), m.Numbers("ar")
		if c.Print("\nCall:\n" + m.Call() + "\n\n"); len(phi) > 0 {
			c.Print("Coefficients:\n")
			c.DoWith("print", value.Of(value.Floats(model.Round(c, phi, digits)).WithNames(formula.Numbers(c, len(phi)))).With("print.gap", value.Int(2)))
		}
		if !m.Field("x.intercept").IsNull() {
			c.Printf("\nIntercept: %s (%s) \n", model.Show(c, digits, m.Number("x.intercept")),
				model.Show(c, digits, model.Number(m.Field("asy.se.coef").Field("x.mean"))))
		}
		c.Printf("\nOrder selected %d  sigma^2 estimated as  %s\n", len(phi), model.Show(c, digits, m.Number("var.pred")))
	}),
	model.Method("predict.ar", "object, newdata, n.ahead = 1L, se.fit = TRUE, ...", "Forecasts from an autoregression.", predictAutoregression),
	{
		Name: "ARMAacf", Formals: "ar = numeric(), ma = numeric(), lag.max, pacf = FALSE",
		Help:    "Gives the autocorrelations, or partial ones, of an ARMA process.",
		Example: "ARMAacf(ar = 0.5, ma = 0.3, lag.max = 4)",
		Fn:      processCorrelations,
	},
	{
		Name: "ARMAtoMA", Formals: "ar = numeric(), ma = numeric(), lag.max",
		Help:    "Gives the weights of an ARMA process written as a moving average.",
		Example: "ARMAtoMA(ar = 0.5, ma = 0.3, lag.max = 4)",
		Fn: func(c *rt.Call) value.Value {
			return value.Floats(process{phi: c.Floats("ar"), theta: c.Floats("ma")}.psiWeights(c.Count("lag.max"))[1:])
		},
	},
	{
		Name: "diffinv", Formals: "x, lag = 1, differences = 1, xi, ...", Flags: rt.Generic,
		Help:    "Undoes diff, from given first values or from zeros.",
		Example: "diffinv(1:5)",
		Fn:      undoDifferences,
	},
}

func autoregressionBy(method, title string) rt.Builtin {
	return rt.Builtin{
		Name: "ar." + method, Formals: "x, aic = TRUE, order.max = NULL, na.action, demean = TRUE, series, ...",
		Flags: rt.Lazy | rt.Generic, Unsupported: "na.action",
		Help: "Fits an autoregression by " + title + ".", Example: "ar." + method + "(lh)",
		Fn: func(c *rt.Call) value.Value { return autoregress(c, method) },
	}
}

// burgPartials minimises the forward and backward prediction errors of each order in turn (Burg 1968).
func burgPartials(x []float64, most int) []float64 {
	forward, backward := slices.Clone(x), slices.Clone(x)
	return fit.Fill(most, func(int) float64 {
		forward, backward = forward[1:], backward[:len(backward)-1]
		k := 2 * rmath.Dot(forward, backward) / (rmath.Dot(forward, forward) + rmath.Dot(backward, backward))
		for i, f := range forward {
			forward[i], backward[i] = f-k*backward[i], backward[i]-k*f
		}
		return k
	})
}

func readMostLags(c *rt.Call, n int) int {
	most := min(n-1, int(10*math.Log10(float64(n))))
	if !c.Arg("order.max").IsNull() {
		most = c.Count("order.max")
	}
	if most < 1 || most >= n {
		panic(value.Errorf("'order.max' must be >= 1 and < 'n.obs'"))
	}
	return most
}

func autoregress(c *rt.Call, method string) value.Value {
	x, mean := readSeries(c), 0.0
	if !fit.AllFinite(x) {
		panic(value.Errorf("missing values in object"))
	}
	if c.Bool("demean") {
		mean, x = rmath.Mean(x), centred(x)
	}
	if method == "ols" || method == "mle" {
		return bestOrder(c, method, x, mean)
	}
	n, most := float64(len(x)), readMostLags(c, len(x))
	covariances := fit.Fill(most+1, func(lag int) float64 { return rmath.Dot(x[lag:], x[:len(x)-lag]) / n })
	if covariances[0] == 0 {
		panic(value.Errorf("zero-variance series"))
	}
	partials, title := partialCorrelations(model.Scaled(covariances, 1/covariances[0])), "Yule-Walker"
	if method == "burg" {
		partials, title = burgPartials(x, most), "Burg"
	}
	variances := []float64{covariances[0]}
	for k, partial := range partials {
		variances = append(variances, variances[k]*(1-partial*partial))
	}
	aic, order := fit.Fill(most+1, func(k int) float64 { return n*rmath.Log(variances[k]) + 2*float64(k) }), most
	if c.Bool("aic") {
		order = slices.Index(aic, slices.Min(aic))
	}
	var phi []float64
	for _, partial := range partials[:order] {
		phi = extendAR(phi, partial)
	}
	variance := variances[order]
	if method != "burg" {
		variance *= n / (n - float64(order+1))
	}
	residuals := fit.Fill(len(x), func(t int) float64 { return x[t] - weighPast(phi, x, t) })
	copy(residuals, fit.Repeat(value.NAFloat, order))
	out := value.Named("order", value.Int(order)).With("ar", value.Nums(phi...)).With("var.pred", value.Float(variance)).With("x.mean", value.Float(mean)).
		With("aic", byLag(fit.Difference(aic, fit.Repeat(slices.Min(aic), most+1)))).With("n.used", value.Int(len(x))).With("n.obs", value.Int(len(x))).
		With("order.max", value.Float(float64(most))).With("partialacf", value.Floats(partials).WithDim(most, 1, 1)).
		Join(describeFit(c, residuals, title))
	if order > 0 {
		inverse := linalg.Of(c.Do("solve", c.Do("toeplitz", value.Floats(covariances[:order]))))
		out.Add("asy.var.coef", inverse.Scaled(variance/n).Value(nil, nil))
	}
	return out.List().WithClass("ar")
}

func describeFit(c *rt.Call, residuals []float64, method string) value.Items {
	return value.Named("resid", timedLike(c.Arg("x"), residuals)).With("method", value.Str(method)).With("series", value.Str(c.Label("x"))).
		With("frequency", value.Float(clockOf(c.Arg("x")).frequency)).With("call", c.MatchedCall())
}

// timedLike returns x as a series that starts with model, if that is one.
func timedLike(model value.Value, x []float64) value.Value {
	if model.Inherits("ts") {
		return clockOf(model).series(value.Floats(x))
	}
	return value.Floats(x)
}

func byLag(x []float64) value.Value {
	return value.Floats(x).WithNames(fit.Fill(len(x), strconv.Itoa))
}

func predictAutoregression(c *rt.Call) value.Value {
	m, past, n := model.Of(c), c.Opt("newdata"), c.Count("n.ahead")
	if past.IsNull() {
		past = c.Eval(c.Do("str2lang", m.Field("series")), c.Env())
	}
	if !past.IsNumber() || n < 1 {
		panic(value.Errorf("'newdata' must be numeric and 'n.ahead' at least 1"))
	}
	phi, mean := m.Numbers("ar"), m.Number("x.mean")
	x, psi, total := fit.Difference(past.Floats(), fit.Repeat(mean, past.Len())), process{phi: phi}.psiWeights(n), 0.0
	means, errors := make([]float64, n), make([]float64, n)
	for t := range n {
		x, total = append(x, rmath.Sum(m.Numbers("x.intercept"))+weighPast(phi, x, len(x))), total+psi[t]*psi[t]
		means[t], errors[t] = mean+x[len(x)-1], math.Sqrt(total*m.Number("var.pred"))
	}
	return forecasts(c, past, means, errors)
}

// processCorrelations solves the difference equations for the autocovariances (Brockwell and Davis 1991, section 3.3).
func processCorrelations(c *rt.Call) value.Value {
	phi, theta := c.Floats("ar"), append([]float64{1}, c.Floats("ma")...)
	if len(phi)+len(theta) == 1 {
		panic(value.Errorf("empty model supplied"))
	}
	order := max(len(phi), len(theta))
	last := order
	if c.Has("lag.max") {
		if last = c.Count("lag.max"); len(phi) == 0 && !c.Bool("pacf") {
			last = max(last, len(theta)-1)
		}
	}
	psi, gamma := process{phi: phi, theta: theta[1:]}.psiWeights(len(theta)), value.Alloc[float64](max(last, order)+1)
	for k := range theta {
		gamma[k] = rmath.Dot(theta[k:], psi[:len(theta)-k])
	}
	system := linalg.Identity(len(phi)+1, len(phi)+1)
	for k := range system.Rows {
		for j, weight := range phi {
			system.Col(max(k-j-1, j+1-k))[k] -= weight
		}
	}
	copy(gamma, c.Do("solve", system.Value(nil, nil), value.Nums(gamma[:system.Rows]...)).Floats())
	for k := system.Rows; k < len(gamma); k++ {
		gamma[k] += weighPast(phi, gamma, k)
	}
	r := model.Ratio(gamma[:last+1], fit.Repeat(gamma[0], last+1))
	if c.Bool("pacf") {
		return value.Floats(partialCorrelations(r))
	}
	return byLag(r)
}

func undoDifferences(c *rt.Call) value.Value {
	lag, times := c.Count("lag"), c.Count("differences")
	if lag < 1 || times < 1 || float64(lag)*float64(times) > 1e4 {
		panic(value.Errorf("bad value for 'lag' or 'differences'"))
	}
	x, delta := value.Alloc[float64](lag*times), []float64{}
	if c.Has("xi") {
		if c.Arg("xi").Len() != len(x) {
			panic(value.Errorf("'xi' does not have the right length"))
		}
		copy(x, c.Floats("xi"))
	}
	for range times {
		delta = lagProduct(delta, []float64{1}, lag, -1)
	}
	for _, step := range readSeries(c) {
		x = append(x, step+weighPast(delta, x, len(x)))
	}
	if c.Arg("x").Inherits("ts") {
		return clockOf(c.Arg("x")).advanced(-lag * times).series(value.Floats(x))
	}
	return value.Floats(x)
}
