package series

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var filters = []rt.Builtin{
	{
		Name: "filter", Formals: `x, filter, method = c("convolution", "recursive"), sides = 2L, circular = FALSE, init = NULL`,
		Help:    "Applies a moving average or an autoregression to a series.",
		Example: "filter(1:6, rep(1/3, 3))",
		Fn:      filter,
	},
	{
		Name: "decompose", Formals: `x, type = c("additive", "multiplicative"), filter = NULL`,
		Help:    "Splits a series into trend, season and remainder by moving averages.",
		Example: "decompose(ts(c(1, 3, 2, 5, 3, 7), frequency = 2))$figure",
		Fn:      decompose,
	},
	{
		Name: "embed", Formals: "x, dimension = 1",
		Help:    "Sets a series beside its own lags, as the columns of a matrix.",
		Example: "embed(1:5, 2)",
		Fn: func(c *rt.Call) value.Value {
			x, width := c.Arg("x"), c.Int("dimension")
			rows := frame.Height(x) - width + 1
			if width < 1 || rows < 1 {
				panic(value.Errorf("wrong embedding dimension"))
			}
			lags := vec.Concat(c, value.Map(vec.Positions(width), func(k int) value.Value { return rowsOf(x, width-1-k, rows, 1) }))
			return lags.WithDim(rows, lags.Len()/rows)
		},
	},
	{
		Name: "toeplitz", Formals: "x",
		Help:    "Makes the symmetric matrix that is constant along each diagonal.",
		Example: "toeplitz(0.5^(0:2))",
		Fn: func(c *rt.Call) value.Value {
			n := c.Arg("x").Len()
			positions := value.Alloc[int](n * n)
			for k := range positions {
				positions[k] = max(k%n-k/n, k/n-k%n)
			}
			return c.Arg("x").Take(positions).WithDim(n, n)
		},
	},
	{
		Name: "fft", Formals: "z, inverse = FALSE",
		Help:    "Gives the discrete Fourier transform of a vector.",
		Example: "Re(fft(1:4))",
		Fn: func(c *rt.Call) value.Value {
			z := c.Arg("z")
			switch {
			case !z.IsNumber() && z.Kind() != value.Complex:
				panic(value.Errorf("non-numeric argument"))
			case z.Len() != frame.Height(z):
				panic(c.Unsupported("a matrix"))
			case z.Len() == 0:
				return value.Complexes(nil)
			}
			out := fourierTransform(c, z)
			if c.Bool("inverse") {
				out = inverted(out)
			}
			return value.Complexes(out).WithAttrsOf(z)
		},
	},
}

// latestTransform keeps the sines and cosines of the last length.
type latestTransform struct{ *fourierPlan }

func planFor(c *rt.Call, n int) *fourierPlan {
	if n > 1<<17 {
		return newFourierPlan(n)
	}
	latest := rt.State[latestTransform](c.Interp)
	if latest.fourierPlan == nil || latest.length != n {
		latest.fourierPlan = newFourierPlan(n)
	}
	return latest.fourierPlan
}

func fourierTransform(c *rt.Call, z value.Value) []complex128 {
	if z.IsNumber() && z.Len()%2 == 0 && fit.AllFinite(z.Floats()) {
		return planFor(c, z.Len()/2).ofReals(z.Floats())
	}
	return planFor(c, z.Len()).forward(heap.Clone(z.Complexes()))
}

func filter(c *rt.Call) value.Value {
	x := c.Arg("x")
	if frame.Is(x) && c.Arg("filter").Kind() == value.Logical {
		panic(value.Errorf("this is the filter for time series, which cannot select rows").WithHint("For dplyr's filter, run library(dplyr) first."))
	}
	x, weights := c.Do("as.ts", x), vec.Floats(c, c.Arg("filter"))
	if rmath.HasNaN(weights) || len(weights) == 0 {
		panic(value.Errorf("missing values in 'filter'"))
	}
	data := linalg.Of(vec.As(c, x, value.Double))
	var filtered []float64
	for j := range data.Cols {
		if c.Choice("method") == "recursive" {
			filtered = append(filtered, recur(data.Col(j), weights, initialValues(c, len(weights), j))...)
			continue
		}
		if sides := c.Int("sides"); sides != 1 && sides != 2 {
			panic(value.Errorf("argument 'sides' must be 1 or 2"))
		}
		filtered = append(filtered, convolve(data.Col(j), weights, len(weights)/2*(c.Int("sides")-1), c.Bool("circular"))...)
	}
	return clockOf(x).series(value.Floats(filtered).WithAttr("dim", x.Attr("dim")))
}

func initialValues(c *rt.Call, order, column int) []float64 {
	init := c.Floats("init")
	if len(init) == 0 {
		return make([]float64, order)
	}
	if frame.Height(c.Arg("init")) != order {
		panic(value.Errorf("length of 'init' must equal length of 'filter'"))
	}
	return init[column*order%len(init):][:order]
}

// convolve returns moving sums whose first weight falls lead observations ahead.
func convolve(x, weights []float64, lead int, circular bool) []float64 {
	if len(weights) > len(x) {
		panic(value.Errorf("'filter' is longer than time series"))
	}
	out := heap.Unset[float64](len(x))
	rmath.Parallel(len(out), func(from, to int) {
		for i := from; i < to; i++ {
			sum := 0.0
			for k, w := range weights {
				if at := i + lead - k; uint(at) < uint(len(x)) {
					sum += float64(w * x[at])
				} else if circular {
					sum += float64(w * x[(at+len(x))%len(x)])
				} else {
					sum = math.NaN()
				}
			}
			if out[i] = sum; math.IsNaN(sum) {
				out[i] = value.NAFloat
			}
		}
	})
	return out
}

// recur runs an autoregression from initial values, which are in reverse order of time.
func recur(x, weights, initial []float64) []float64 {
	out := slices.Concat(initial, x)
	slices.Reverse(out[:len(initial)])
	for i := len(initial); i < len(out); i++ {
		for k, w := range weights {
			out[i] += float64(w * out[i-1-k])
		}
	}
	return out[len(initial):]
}

// decompose is the classical decomposition (Kendall and Stuart 1983, chapter 46).
func decompose(c *rt.Call) value.Value {
	x, k, kind := c.Floats("x"), clockOf(c.Arg("x")), c.Choice("type")
	period, weights := int(k.frequency), c.Floats("filter")
	if period <= 1 || len(x) < 2*period || len(x) != frame.Height(c.Arg("x")) {
		panic(value.Errorf("time series has no or less than 2 periods"))
	}
	if len(weights) == 0 {
		if weights = slices.Repeat([]float64{1 / k.frequency}, period|1); period%2 == 0 {
			weights[0], weights[period] = weights[0]/2, weights[0]/2
		}
	}
	remove := func(a, b []float64) []float64 {
		out := make([]float64, len(a))
		map[string]vec.Op{"additive": vec.Sub, "multiplicative": vec.Div}[kind].Floats(out, a, b)
		return out
	}
	trend := convolve(x, weights, len(weights)/2, false)
	seasons := make([][]float64, period)
	for i, v := range remove(x, trend) {
		seasons[i%period] = append(seasons[i%period], v)
	}
	figure := value.Map(seasons, func(v []float64) float64 { return rmath.Mean(moments.Known(v)) })
	figure = remove(figure, []float64{rmath.Mean(figure)})
	return value.Named("x", c.Arg("x")).With("seasonal", k.series(vec.Recycle(value.Nums(figure...), len(x)))).With("trend", k.series(value.Floats(trend))).
		With("random", k.series(value.Floats(remove(remove(x, figure), trend)))).With("figure", value.Floats(figure)).With("type", value.Str(kind)).
		List().WithClass("decomposed.ts")
}
