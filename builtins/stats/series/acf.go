package series

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var correlations = []rt.Builtin{
	{
		Name:    "acf",
		Formals: `x, lag.max = NULL, type = c("correlation", "covariance", "partial"), plot = TRUE, na.action = na.fail, demean = TRUE, ...`,
		Help:    "Estimates and plots the autocorrelations of a series.",
		Example: "acf(sin(1:40), lag.max = 4, plot = FALSE)",
		Fn: func(c *rt.Call) value.Value {
			return show(c, correlogram(c, c.Arg("x"), c.Choice("type"), c.Bool("demean")), c.Label("x"))
		},
	},
	{
		Name: "pacf", Formals: "x, lag.max = NULL, plot = TRUE, na.action = na.fail, ...", Flags: rt.Generic,
		Help:    "Estimates and plots the partial autocorrelations of a series.",
		Example: "pacf(sin(1:40), lag.max = 4, plot = FALSE)",
		Fn: func(c *rt.Call) value.Value {
			return show(c, correlogram(c, c.Arg("x"), "partial", true), c.Label("x"))
		},
	},
	{
		Name: "ccf", Formals: `x, y, lag.max = NULL, type = c("correlation", "covariance"), plot = TRUE, na.action = na.fail, ...`,
		Help:    "Estimates and plots the cross-correlations of two series.",
		Example: "ccf(sin(1:40), cos(1:40), lag.max = 2, plot = FALSE)",
		Fn:      crossCorrelations,
	},
	{
		Name: "print.acf", Formals: "x, digits = 3L, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints autocorrelations by lag.",
		Fn:   printCorrelogram,
	},
	{
		Name: "[.acf", Formals: "x, i, j", Flags: rt.Method, Unsupported: "j",
		Help: "Selects autocorrelations by lag.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			rows := c.Do("match", c.Arg("i"), x.Field("lag").Slice(0, frame.Height(x.Field("lag")))).Share()
			for _, name := range []string{"acf", "lag"} {
				x = x.WithField(name, vec.Subset(x.Field(name), []value.Value{rows, value.Missing, value.Missing}, false))
			}
			return x
		},
	},
	{
		Name: "Box.test", Formals: `x, lag = 1, type = c("Box-Pierce", "Ljung-Box"), fitdf = 0`,
		Help:    "Tests whether the first autocorrelations of a series are all zero.",
		Example: "Box.test(sin(1:40), lag = 3)",
		Fn:      boxTest,
	},
}

// lagged holds estimates by lag, then by the later series, then by the earlier one.
type lagged struct {
	kind            string
	estimates, lags []float64
	width, used     int
	names           value.Value
}

// laggedProducts returns the mean products of a at time t+k and b at time t, for k from 0 to most.
// Missing pairs are left out.
func laggedProducts(a, b []float64, most int) []float64 {
	return value.Map(vec.Positions(most+1), func(k int) float64 {
		later, earlier := moments.CompletePairs(a[k:], b[:len(b)-k])
		if len(later) == 0 {
			return value.NAFloat
		}
		return rmath.Dot(later, earlier) / float64(len(later)+k)
	})
}

func centred(x []float64) []float64 { return moments.Shifted(x, rmath.Mean(moments.Known(x))) }

func correlogram(c *rt.Call, x value.Value, kind string, demean bool) lagged {
	series := c.Do("as.ts", x).Share()
	if x = c.Invoke(c.Function("na.action"), series); !x.IsNumber() || linalg.Of(x).Cols != linalg.Of(series).Cols {
		panic(value.Errorf("'x' must be numeric"))
	}
	data, partial := linalg.Of(x), kind == "partial"
	most := int(10 * (math.Log10(float64(data.Rows)) - math.Log10(float64(data.Cols)) + 1e-14))
	if !c.Arg("lag.max").IsNull() {
		most = c.Int("lag.max")
	}
	switch most = min(most, data.Rows-1); {
	case most < 0:
		panic(value.Errorf("'lag.max' must be at least 0"))
	case partial && most < 1:
		panic(value.Errorf("'lag.max' must be at least 1"))
	case partial && data.Cols > 1:
		panic(c.Unsupported("more than one series"))
	}
	columns := value.Map(vec.Positions(data.Cols), data.Col)
	if demean {
		columns = value.Map(columns, centred)
	}
	out := lagged{kind: kind, width: data.Cols, used: data.Rows, names: value.StringsOrNull(slices.Clone(x.DimNames(1)))}
	for j, earlier := range columns {
		for i, later := range columns {
			scale := 1.0
			if kind != "covariance" {
				scale = math.Sqrt(laggedProducts(later, later, 0)[0] * laggedProducts(earlier, earlier, 0)[0])
			}
			for k, product := range laggedProducts(later, earlier, most) {
				out.estimates = append(out.estimates, product/scale)
				out.lags = append(out.lags, math.Copysign(float64(k), float64(j-i))/clockOf(x).frequency)
			}
		}
	}
	if partial {
		out.estimates, out.lags = partialCorrelations(out.estimates), out.lags[1:]
	}
	return out
}

// partialCorrelations is the recursion of Durbin (1960) and Levinson (1947).
func partialCorrelations(r []float64) (partial []float64) {
	var coefficients []float64
	for k := 1; k < len(r); k++ {
		reversed := slices.Clone(coefficients)
		slices.Reverse(reversed)
		last := (r[k] - rmath.Dot(reversed, r[1:k])) / (1 - rmath.Dot(coefficients, r[1:k]))
		coefficients, partial = extendAR(coefficients, last), append(partial, last)
	}
	return partial
}

// show returns the estimates as R's object, and plots them if that is wanted.
func show(c *rt.Call, l lagged, label string) value.Value {
	array := func(x []float64) value.Value {
		return value.Floats(x).WithDim(len(x)/(l.width*l.width), l.width, l.width)
	}
	out := value.Named("acf", array(l.estimates)).With("type", value.Str(l.kind)).With("n.used", value.Int(l.used)).
		With("lag", array(l.lags)).With("series", value.Str(label)).With("snames", l.names).List().WithClass("acf").Share()
	return plotIfWanted(c, out)
}

// plotIfWanted returns a shared result, invisibly if it has been plotted.
func plotIfWanted(c *rt.Call, out value.Value) value.Value {
	if !c.Bool("plot") {
		return out
	}
	c.DoWith("plot", value.Of(out).Join(c.Dots()))
	return c.Invisible(out)
}

func crossCorrelations(c *rt.Call) value.Value {
	if c.Arg("x").IsMatrix() || c.Arg("y").IsMatrix() {
		panic(value.Errorf("univariate time series only"))
	}
	l := correlogram(c, c.Do("ts.intersect", c.Do("as.ts", c.Arg("x")), c.Do("as.ts", c.Arg("y"))), c.Choice("type"), true)
	bothWays := func(x []float64) []float64 {
		n := len(x) / 4
		slices.Reverse(x[n : 2*n])
		return slices.Delete(x[n:3*n], n-1, n)
	}
	l.estimates, l.lags, l.width, l.names = bothWays(l.estimates), bothWays(l.lags), 1, value.Str(c.Label("x")+" & "+c.Label("y"))
	return show(c, l, "X")
}

func printCorrelogram(c *rt.Call) value.Value {
	x := c.Arg("x")
	titles := map[string]string{"correlation": "Autocorrelations", "covariance": "Autocovariances", "partial": "Partial autocorrelations"}
	kind, estimates := strings.Join(c.AsStrings(x.Field("type")), ""), x.Field("acf").Bare()
	c.Printf("\n%s of series ‘%s’, by lag\n\n", titles[kind], strings.Join(c.AsStrings(x.Field("series")), ""))
	if kind != "covariance" {
		estimates = c.Do("round", estimates, c.Arg("digits"))
	}
	lags, height := c.DoWith("format", value.Of(x.Field("lag").Bare()).With("digits", value.Int(3))).Strings(), frame.Height(x.Field("acf"))
	if estimates.Len() == height {
		c.DoWith("print", value.Of(estimates.WithNames(lags)).With("digits", c.Arg("digits")))
		return x
	}
	cells := vec.Zip(make([]string, len(lags)), c.Do("format", estimates).Strings(), lags, func(a, b string) string { return a + " (" + b + ")" })
	names := x.Field("snames").Strings()
	c.DoWith("print", value.Of(value.Strings(cells).WithAttrsOf(x.Field("acf")).WithDimNames(make([]string, height), names, names)).With("quote", value.False))
	return x
}

// boxTest has the tests of Box and Pierce (1970) and of Ljung and Box (1978).
func boxTest(c *rt.Call) value.Value {
	x, most, ljung := centred(c.Floats("x")), c.Count("lag"), c.Choice("type") == "Ljung-Box"
	switch {
	case len(x) != frame.Height(c.Arg("x")):
		panic(value.Errorf("x is not a vector or univariate time series"))
	case c.Arg("x").Kind() == value.Logical:
		panic(value.Errorf("'x' must be numeric"))
	case most >= len(x):
		panic(value.Errorf("'lag' must be less than the length of the series"))
	}
	n, products, method := float64(len(moments.Known(x))), laggedProducts(x, x, most), "Box-Pierce test"
	statistic, df := 0.0, float64(most)-c.Float("fitdf")
	for k := 1; k <= most; k++ {
		term := n * (products[k] / products[0]) * (products[k] / products[0])
		if ljung {
			term, method = term*(n+2)/(n-float64(k)), "Box-Ljung test"
		}
		statistic += term
	}
	return value.Named("statistic", value.Float(statistic).WithNames([]string{"X-squared"})).
		With("parameter", value.Float(df).WithNames([]string{"df"})).With("p.value", value.Float(dist.PChisq(statistic, df, dist.Upper))).
		With("method", value.Str(method)).With("data.name", value.Str(c.Label("x"))).List().WithClass("htest")
}
