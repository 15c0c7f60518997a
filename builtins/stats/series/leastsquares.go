package series

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var lagRegressions = []rt.Builtin{
	{
		Name: "ar.ols", Formals: "x, aic = TRUE, order.max = NULL, na.action, demean = TRUE, intercept = demean, series, ...",
		Flags: rt.Lazy, Unsupported: "na.action",
		Help:    "Fits an autoregression by least squares.",
		Example: "ar.ols(lh)",
		Fn:      func(c *rt.Call) value.Value { return autoregress(c, "ols") },
	},
	{
		Name: "PP.test", Formals: "x, lshort = TRUE",
		Help:    "Tests for a unit root by the method of Phillips and Perron.",
		Example: "PP.test(lh)",
		Fn:      phillipsPerron,
	},
}

// A lagFit is an autoregression of one order, fitted for itself.
type lagFit struct {
	phi, residuals      []float64
	variance, criterion float64
	mean                float64
	more                value.Items
}

// regressOnLags fits x, from which mean was taken, to its own past.
func regressOnLags(x []float64, mean float64, order int, intercept bool) lagFit {
	rows := len(x) - order
	design := linalg.New(rows, 0)
	for lag := 1; lag <= order; lag++ {
		design = design.Beside(linalg.Column(x[order-lag:][:rows]))
	}
	if intercept {
		design = design.Beside(linalg.Column(fit.Repeat(1, rows)))
	}
	size, q := design.Cols, fit.Decompose(design, fit.Tolerance)
	if q.Rank < size || rows <= size {
		return lagFit{criterion: math.Inf(1)}
	}
	coef, residuals := q.Coef(x[order:]), q.Resid(x[order:])
	variance := fit.SumSquares(residuals, nil) / float64(rows)
	errors := model.StandardErrors(q.Unscaled().Scaled(variance))
	f := lagFit{phi: coef[:order], residuals: append(fit.Repeat(value.NAFloat, order), residuals...), variance: variance, mean: mean,
		criterion: float64(len(x))*rmath.Log(variance) + 2*float64(size)}
	if intercept {
		f.more.Add("x.intercept", value.Float(coef[order]))
	}
	f.more.Add("asy.se.coef", value.Named("x.mean", value.Float(rmath.Sum(errors[order:]))).With("ar", value.Nums(errors[:order]...)).List())
	return f
}

func likeliestLags(c *rt.Call, x []float64, mean float64, order int) lagFit {
	m := model.Fit{Value: c.DoWith("arima", value.Of(value.Nums(x...), value.FromInts([]int{order, 0, 0}, 0)).With("method", value.Str("ML")).
		With("include.mean", c.Arg("demean"))).Share()}
	phi, shift := m.Numbers("coef")[:order], rmath.Sum(m.Numbers("coef")[order:])
	residuals := fit.Fill(len(x), func(t int) float64 { return x[t] - shift*(1-rmath.Sum(phi)) - weighPast(phi, x, t) })
	copy(residuals, fit.Repeat(value.NAFloat, order))
	return lagFit{phi: phi, residuals: residuals, variance: m.Number("sigma2"), criterion: m.Number("aic"), mean: mean + shift}
}

// bestOrder fits each order afresh, by least squares or by likelihood.
func bestOrder(c *rt.Call, method string, x []float64, mean float64) value.Value {
	most, least, intercept, title := readMostLags(c, len(x)), 0, c.Bool("demean"), "Unconstrained LS"
	if c.HasFormal("intercept") {
		intercept = c.Bool("intercept")
	} else if given, ok := c.Dots().Get("intercept"); ok {
		intercept = c.IsTrue(given)
	}
	if method == "mle" {
		if title = "MLE"; c.Arg("order.max").IsNull() {
			most = min(most, 12)
		}
	}
	if !c.Bool("aic") {
		least = most
	}
	fits := fit.Fill(most-least+1, func(k int) lagFit {
		if c.Poll(); method == "mle" {
			return likeliestLags(c, x, mean, least+k)
		}
		return regressOnLags(x, mean, least+k, intercept)
	})
	criteria := value.Map(fits, func(f lagFit) float64 { return f.criterion })
	best := fits[max(0, slices.Index(criteria, slices.Min(criteria)))]
	if best.residuals == nil {
		panic(value.Errorf("the lagged values are collinear"))
	}
	phi := value.Nums(best.phi...)
	if method == "ols" {
		phi = phi.WithDim(len(best.phi), 1, 1)
	}
	aic := value.Floats(fit.Difference(criteria, fit.Repeat(best.criterion, len(fits)))).WithNames(fit.Fill(len(fits), func(k int) string { return strconv.Itoa(least + k) }))
	return value.Named("order", value.Int(len(best.phi))).With("ar", phi).With("var.pred", value.Float(best.variance)).With("x.mean", value.Float(best.mean)).
		With("aic", aic).With("n.used", value.Int(len(x))).With("n.obs", value.Int(len(x))).With("order.max", value.Float(float64(most))).
		Join(describeFit(c, best.residuals, title)).Join(best.more).List().WithClass("ar")
}

// trendQuantiles are those of the Dickey-Fuller statistic with a trend, for each of trendSizes (Fuller
// 1976, table 8.5.2).
var (
	trendSizes     = [...]float64{25, 50, 100, 250, 500, 1e5}
	trendLevels    = [...]float64{0.01, 0.025, 0.05, 0.1, 0.9, 0.95, 0.975, 0.99}
	trendQuantiles = [...][len(trendSizes)]float64{
		{-4.38, -4.15, -4.04, -3.99, -3.98, -3.96}, {-3.95, -3.80, -3.73, -3.69, -3.68, -3.66},
		{-3.60, -3.50, -3.45, -3.43, -3.42, -3.41}, {-3.24, -3.18, -3.15, -3.13, -3.13, -3.12},
		{-1.14, -1.19, -1.22, -1.23, -1.24, -1.25}, {-0.80, -0.87, -0.90, -0.92, -0.93, -0.94},
		{-0.50, -0.58, -0.62, -0.64, -0.65, -0.66}, {-0.15, -0.24, -0.28, -0.31, -0.32, -0.33},
	}
)

// phillipsPerron corrects the Dickey-Fuller statistic by Newey and West's long-run variance (Perron 1988).
func phillipsPerron(c *rt.Call) value.Value {
	x := readSeries(c)
	if len(x) < 5 || !fit.AllFinite(x) {
		panic(value.Errorf("'x' must have at least 5 values, and none missing"))
	}
	rows := len(x) - 1
	n, design := float64(rows), linalg.Column(fit.Repeat(1, rows)).Beside(linalg.Column(fit.Fill(rows, func(t int) float64 { return float64(t) }))).Beside(linalg.Column(x[:rows]))
	q := fit.Decompose(design, fit.Tolerance)
	if q.Rank < 3 {
		panic(value.Errorf("singularities in regression"))
	}
	e, unscaled, reach := q.Resid(x[1:]), q.Unscaled().At(2, 2), 12.0
	if c.Bool("lshort") {
		reach = 4
	}
	lags, short := min(rows, int(reach*math.Pow(n/100, 0.25))), rmath.Dot(e, e)/n
	long := short + 2/n*fit.Total(lags, func(k int) float64 { return (1 - float64(k+1)/float64(lags+1)) * rmath.Dot(e[k+1:], e) })
	t := (q.Coef(x[1:])[2] - 1) / math.Sqrt(unscaled*short*n/(n-3))
	statistic := math.Sqrt(short/long)*t - n*math.Sqrt(unscaled*n*n/(n*n-1))*(long-short)/(2*math.Sqrt(long))
	between := func(x, y []float64, at float64) float64 {
		return c.DoWith("approx", value.Of(value.Nums(x...), value.Nums(y...), value.Float(at)).With("rule", value.Int(2))).Field("y").FloatAt(0)
	}
	quantiles := fit.Fill(len(trendLevels), func(k int) float64 { return between(trendSizes[:], trendQuantiles[k][:], n) })
	return value.Named("statistic", value.Float(statistic).WithNames([]string{"Dickey-Fuller"})).
		With("parameter", value.Float(float64(lags)).WithNames([]string{"Truncation lag parameter"})).
		With("p.value", value.Float(between(quantiles, trendLevels[:], statistic))).With("method", value.Str("Phillips-Perron Unit Root Test")).
		With("data.name", value.Str(c.Label("x"))).List().WithClass("htest")
}
