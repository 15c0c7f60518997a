package series

import (
	"math"
	"strconv"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var exponential = []rt.Builtin{
	{
		Name: "HoltWinters",
		Formals: `x, alpha = NULL, beta = NULL, gamma = NULL, seasonal = c("additive", "multiplicative"), start.periods = 2, l.start = NULL, ` +
			`b.start = NULL, s.start = NULL, optim.start = c(alpha = 0.3, beta = 0.1, gamma = 0.1), optim.control = list()`,
		Help:    "Smooths a series exponentially, with a trend and a season.",
		Example: "HoltWinters(Nile, beta = FALSE, gamma = FALSE)",
		Fn:      holtWinters,
	},
	model.Printer("HoltWinters", "", func(c *rt.Call, m model.Fit) {
		trend, season := "with", "with "+m.Text("seasonal")
		if isOff(m.Field("beta")) {
			trend = "without"
		}
		if isOff(m.Field("gamma")) {
			season = "without"
		} else if trend == "with" {
			season = m.Text("seasonal")
		}
		c.Printf("Holt-Winters exponential smoothing %s trend and %s seasonal component.\n\nCall:\n%s\n\nSmoothing parameters:\n", trend, season, m.Call())
		for _, name := range smoothingWeights {
			c.Printf(" %-5s: %s\n", name, c.Do("format", m.Field(name)).Strings()[0])
		}
		c.Print("\nCoefficients:\n")
		c.Do("print", c.Do("as.matrix", m.Field("coefficients")))
	}),
	model.Method("predict.HoltWinters", "object, n.ahead = 1L, prediction.interval = FALSE, level = 0.95, ...",
		"Forecasts by exponential smoothing.", predictSmoothed),
	model.Method("residuals.HoltWinters", "object, ...", "Returns the errors of the forecasts one step ahead.",
		func(c *rt.Call) value.Value {
			return c.Do("-", c.Arg("object").Field("x"), oneStepAhead(c, c.Arg("object")))
		}),
	model.Method("plot.HoltWinters", `x, predicted.values, ..., main = "Holt-Winters filtering", ylab = "Observed / Fitted"`,
		"Plots a series with its smooth and any forecasts.", func(c *rt.Call) value.Value {
			curves := value.Of(c.Arg("x").Field("x"), oneStepAhead(c, c.Arg("x")))
			if c.Has("predicted.values") {
				curves.Add("", c.Arg("predicted.values"))
			}
			style := value.Named("col", value.Nums(1, 2, 2, 4, 4)).With("main", c.Arg("main")).With("ylab", c.Arg("ylab"))
			return c.Invisible(c.DoWith("ts.plot", curves.With("gpars", style.List())))
		}),
}

var smoothingWeights = [...]string{"alpha", "beta", "gamma"}

func isOff(weight value.Value) bool {
	return weight.Kind() == value.Logical && weight.Len() == 1 && weight.IntAt(0) == 0
}

func oneStepAhead(c *rt.Call, m value.Value) value.Value {
	return c.Do("[", m.Field("fitted"), value.Missing, value.Int(1))
}

// A smoothing is the state of the recursions of Holt (1957) and Winters (1960).
type smoothing struct {
	level, trend float64
	season       []float64 // the next one first
	multiplies   bool
}

func (s smoothing) forecast(steps int) float64 {
	if s.multiplies {
		return (s.level + float64(steps)*s.trend) * s.season[(steps-1)%len(s.season)]
	}
	return s.level + float64(steps)*s.trend + s.season[(steps-1)%len(s.season)]
}

// run returns the state after x, each forecast with its three parts if wanted, and the sum of squared errors.
func (s smoothing) run(x, weights []float64, wantRows bool) (last smoothing, rows []float64, squares float64) {
	without := func(y, part float64) float64 {
		if s.multiplies {
			return y / part
		}
		return y - part
	}
	s.season = append(make([]float64, 0, len(s.season)+len(x)), s.season...)
	for _, y := range x {
		expected, before := s.forecast(1), s.level
		if squares += (y - expected) * (y - expected); wantRows {
			rows = append(rows, expected, s.level, s.trend, s.season[0])
		}
		s.level = weights[0]*without(y, s.season[0]) + (1-weights[0])*(s.level+s.trend)
		s.trend = weights[1]*(s.level-before) + (1-weights[1])*s.trend
		s.season = append(s.season[1:], weights[2]*without(y, s.level)+(1-weights[2])*s.season[0])
	}
	return s, rows, squares
}

// startSmoothing returns the first state, and the number of observations that come before it.
func startSmoothing(c *rt.Call, x []float64) (s smoothing, skip int) {
	s, skip = smoothing{level: x[0], season: []float64{0}}, 1
	hasTrend, k := !isOff(c.Arg("beta")), clockOf(c.Arg("x"))
	if !isOff(c.Arg("gamma")) {
		first := k.series(value.Nums(x[:min(len(x), c.Count("start.periods")*int(k.frequency))]...))
		parts := c.Do("decompose", first, value.Str(c.Choice("seasonal"))).Share()
		trend := moments.Known(parts.Field("trend").Floats())
		times := linalg.Column(fit.Repeat(1, len(trend))).Beside(linalg.Column(moments.Grid(1, float64(len(trend)), len(trend))))
		line := fit.Decompose(times, fit.Tolerance).Coef(trend)
		s, skip = smoothing{line[0], line[1], parts.Field("figure").Floats(), c.Choice("seasonal") != "additive"}, int(k.frequency)
	} else if hasTrend {
		s.level, s.trend, skip = x[1], x[1]-x[0], 2
	}
	if !c.Arg("l.start").IsNull() {
		s.level = c.Float("l.start")
	}
	if !hasTrend {
		s.trend = 0
	} else if !c.Arg("b.start").IsNull() {
		s.trend = c.Float("b.start")
	}
	if c.Arg("s.start").Len() == skip && !isOff(c.Arg("gamma")) {
		s.season = c.Floats("s.start")
	} else if !c.Arg("s.start").IsNull() && !isOff(c.Arg("gamma")) {
		panic(rt.Invalid("s.start"))
	}
	return s, skip
}

// chooseWeights returns alpha, beta and gamma, with those not given minimising the squared errors.
func chooseWeights(c *rt.Call, s smoothing, x []float64) (weights []float64, shown value.Items) {
	weights = make([]float64, len(smoothingWeights))
	var free []int
	for j, name := range smoothingWeights {
		if shown.Add(name, c.Arg(name)); c.Arg(name).IsNull() {
			free = append(free, j)
		} else if weights[j] = c.Float(name); !(weights[j] >= 0 && weights[j] <= 1) {
			panic(value.Errorf("'alpha', 'beta' and 'gamma' must be within the unit interval"))
		}
	}
	set := func(p []float64) {
		for i, j := range free {
			weights[j] = p[i]
		}
	}
	objective := c.NewFunction(rt.Builtin{Name: "error", Formals: "p", Fn: func(c *rt.Call) value.Value {
		set(c.Floats("p"))
		_, _, squares := s.run(x, weights, false)
		return value.Float(squares)
	}})
	names := fit.Take(smoothingWeights[:], free)
	if len(free) == 1 {
		set(c.Do("optimize", objective, value.Nums(0, 1)).Field("minimum").Floats())
	} else if len(free) > 1 {
		set(c.DoWith("optim", value.Of(c.Do("[", c.Arg("optim.start"), value.Strs(names...)), objective).With("method", value.Str("L-BFGS-B")).
			With("lower", value.Float(0)).With("upper", value.Float(1)).With("control", c.Arg("optim.control"))).Field("par").Floats())
	}
	for i, j := range free {
		if shown.Values[j] = value.Float(weights[j]); len(free) > 1 {
			shown.Values[j] = shown.Values[j].WithNames([]string{names[i]})
		}
	}
	return weights, shown
}

func holtWinters(c *rt.Call) value.Value {
	x := readSeries(c)
	if len(x) < 3 || !fit.AllFinite(x) {
		panic(value.Errorf("'x' must have at least 3 values, and none missing"))
	}
	s, skip := startSmoothing(c, x)
	weights, shown := chooseWeights(c, s, x[skip:])
	last, rows, squares := s.run(x[skip:], weights, true)
	kept, coef := []int{0, 1}, value.Named("a", value.Float(last.level))
	if !isOff(c.Arg("beta")) {
		kept, coef = append(kept, 2), coef.With("b", value.Float(last.trend))
	}
	if !isOff(c.Arg("gamma")) {
		kept = append(kept, 3)
		for i, effect := range last.season {
			coef.Add("s"+strconv.Itoa(i+1), value.Float(effect))
		}
	}
	fitted := linalg.Matrix{Rows: 4, Cols: len(rows) / 4, Data: rows}.T().Columns(kept).Value(nil, fit.Take([]string{"xhat", "level", "trend", "season"}, kept))
	return value.Named("fitted", clockOf(c.Arg("x")).advanced(skip).series(fitted)).With("x", c.Do("as.ts", c.Arg("x"))).Join(shown).
		With("coefficients", c.Do("unlist", coef.List())).With("seasonal", value.Str(c.Choice("seasonal"))).With("SSE", value.Float(squares)).
		With("call", c.MatchedCall()).List().WithClass("HoltWinters")
}

func predictSmoothed(c *rt.Call) value.Value {
	m, n := model.Of(c), c.Count("n.ahead")
	coef := m.Numbers("coefficients")
	if len(coef) == 0 || m.Field("SSE").IsNull() {
		panic(value.Errorf("not a fit that HoltWinters made"))
	}
	s := smoothing{level: coef[0], season: []float64{0}}
	if coef = coef[1:]; !isOff(m.Field("beta")) {
		s.trend, coef = coef[0], coef[1:]
	}
	if len(coef) > 0 {
		s.season, s.multiplies = coef, m.Text("seasonal") != "additive"
	}
	out := linalg.Column(value.Alloc[float64](n))
	for h := range n {
		out.Data[h] = s.forecast(h + 1)
	}
	if c.Bool("prediction.interval") {
		alpha, total := m.Number("alpha"), 0.0
		z := dist.StandardQuantile((1+c.Float("level"))/2) * math.Sqrt(moments.Variance(c.Do("residuals", m.Value).Floats()))
		margins := fit.Fill(n, func(h int) float64 {
			psi := alpha*(1+float64(h)*m.Number("beta")) + float64(value.BoolToInt(h%len(s.season) == 0))*m.Number("gamma")*(1-alpha)
			if h == 0 {
				psi = 1
			}
			if s.multiplies {
				return z * math.Sqrt(multiplicativeVariance(m, s, h+1))
			}
			total += psi * psi
			return z * math.Sqrt(total)
		})
		out = out.Beside(linalg.Column(fit.Difference(out.Data, model.Scaled(margins, -1)))).Beside(linalg.Column(fit.Difference(out.Col(0), margins)))
	}
	return clockOf(m.Field("x")).advanced(m.Field("x").Len()).series(out.Value(nil, []string{"fit", "upr", "lwr"}[:out.Cols]))
}

// multiplicativeVariance is the variance of a forecast some steps ahead, as a multiple of the residuals'
// (Yar and Chatfield 1990). It follows R's output, which gives the latest error the weight of a whole
// period's lag, and divides by the trend in place of the last season's factor.
func multiplicativeVariance(m model.Fit, s smoothing, steps int) float64 {
	alpha, beta, gamma, period := m.Number("alpha"), m.Number("beta"), m.Number("gamma"), len(s.season)
	divisors := append([]float64{s.trend}, s.season...)
	return fit.Total(steps, func(j int) float64 {
		psi := alpha*(1+float64(j)*beta) + float64(value.BoolToInt(j%period == 0))*gamma*(1-alpha)
		psi *= s.season[(steps-1)%period] / divisors[(steps-j)%period]
		return psi * psi
	})
}
