package series

import (
	"math"
	"math/cmplx"
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const periodogramFormals = "spans = NULL, kernel = NULL, taper = 0.1, pad = 0, fast = TRUE, demean = FALSE, detrend = TRUE, plot = TRUE, na.action"

var spectra = []rt.Builtin{
	{
		Name: "spec.pgram", Formals: "x, " + periodogramFormals + ", ...", Unsupported: "na.action",
		Help:    "Estimates and plots a series' spectrum from its periodogram.",
		Example: "spec.pgram(lh, spans = 3)",
		Fn:      periodogram,
	},
	{
		Name: "spectrum", Formals: `x, ..., method = c("pgram", "ar")`, Flags: rt.Lazy,
		Help:    "Estimates and plots a series' spectrum.",
		Example: "spectrum(lh)",
		Fn: func(c *rt.Call) value.Value {
			scope := rt.NewEnvOf(value.Named("x", c.Arg("x")), c.Global)
			return c.EvalAsCall(value.NewCall(c.Provided("spec."+c.Choice("method")), value.Of(value.Sym("x")).Join(c.Dots())), scope)
		},
	},
	{
		Name: "spec.ar", Formals: `x, n.freq = 500, order = NULL, plot = TRUE, na.action, method = "yule-walker", ...`, Unsupported: "na.action",
		Help:    "Estimates and plots a series' spectrum from an autoregression.",
		Example: "spec.ar(lh)",
		Fn:      autoregressiveSpectrum,
	},
	model.Method("plot.spec", `x, ..., log = "yes", main = x$method, xlab = "frequency", ylab = "spectrum", type = "l"`, "Plots a spectrum.",
		func(c *rt.Call) value.Value {
			args := value.Of(c.Arg("x").Field("freq"), c.Arg("x").Field("spec")).Join(c.Dots())
			for _, name := range []string{"main", "xlab", "ylab", "type"} {
				args.Add(name, c.Arg(name))
			}
			if c.Choice("log", "yes", "dB", "no") != "no" {
				args.Add("log", value.Str("y"))
			}
			c.DoWith("plot", args)
			return c.Invisible(c.Arg("x"))
		}),
	{
		Name: "cpgram", Formals: `ts, taper = 0.1, main, ci.col = "blue"`, Flags: rt.Invisible,
		Help:    "Plots the cumulative periodogram, with 95% bounds for white noise.",
		Example: "cpgram(lh)",
		Fn:      cumulativePeriodogram,
	},
	{
		Name: "nextn", Formals: "n, factors = c(2, 3, 5)",
		Help:    "Gives the next length that has only small factors.",
		Example: "nextn(1001)",
		Fn: func(c *rt.Call) value.Value {
			factors := slices.Compact(moments.Sorted(c.Floats("factors")))
			if len(factors) == 0 || len(factors) > 10 || !(slices.Min(factors) >= 2 && slices.Max(factors) <= 1e9) {
				panic(value.Errorf("invalid factors"))
			}
			return value.Ints(value.Map(vec.As(c, c.Arg("n"), value.Integer).Ints(), func(n int32) int32 {
				if n == value.NAInt {
					return n
				}
				return value.FloatToInt(float64(nextComposite(int(n), factors)))
			}))
		},
	},
	{
		Name: "convolve", Formals: `x, y, conj = TRUE, type = c("circular", "open", "filter")`,
		Help:    "Convolves two sequences by the Fourier transform.",
		Example: `convolve(1:3, c(0, 1, 0.5), type = "open")`,
		Fn:      fourierConvolution,
	},
}

func transform(c *rt.Call, x []float64) []complex128 { return c.Do("fft", value.Floats(x)).Complexes() }

func fourierConvolution(c *rt.Call) value.Value {
	x, y, kind, conjugate := c.Floats("x"), c.Floats("y"), c.Choice("type"), c.Bool("conj")
	if len(x) == 0 || len(y) == 0 || kind == "circular" && len(x) != len(y) || kind == "filter" && len(x) < len(y) {
		panic(value.Errorf("length mismatch in convolution"))
	}
	lead, tail := len(y)-1, len(x)-1
	if kind == "circular" {
		lead, tail = 0, 0
	}
	a, b := transform(c, slices.Concat(make([]float64, lead), x)), transform(c, slices.Concat(y, make([]float64, tail)))
	product := vec.Zip(make([]complex128, len(a)), a, b, func(u, v complex128) complex128 {
		if conjugate {
			return u * cmplx.Conj(v)
		}
		return u * v
	})
	out := value.Map(c.Do("fft", value.Complexes(product), value.True).Complexes(), func(z complex128) float64 { return real(z) / float64(len(a)) })
	if kind == "filter" {
		out = out[lead : len(out)-lead]
	}
	return value.Floats(out)
}

// smoothingKernel returns the kernel that the arguments spans and kernel ask for, or NULL.
func smoothingKernel(c *rt.Call) value.Value {
	switch spans := c.Arg("spans"); {
	case spans.Inherits("tskernel"):
		return spans
	case spans.IsNull():
		return c.Arg("kernel")
	}
	return daniell(value.Map(c.Floats("spans"), func(span float64) float64 { return math.Floor(span / 2) }), true)
}

// tapered returns the series without its trend or mean, and with a cosine bell on each end.
func tapered(c *rt.Call) []float64 {
	x, share := readSeries(c), c.Float("taper")
	if len(x) < 2 || !fit.AllFinite(x) || !(share >= 0 && share <= 0.5) {
		panic(value.Errorf("'x' must have no missing values, and 'taper' be between 0 and 0.5"))
	}
	if c.Bool("detrend") || c.Bool("demean") {
		x = centred(x)
	}
	if t := centred(moments.Grid(1, float64(len(x)), len(x))); c.Bool("detrend") {
		rmath.Axpy(-rmath.Dot(t, x)/rmath.Dot(t, t), t, x)
	}
	m := int(float64(len(x)) * share)
	for i := range m {
		w := (1 - math.Cos(math.Pi*float64(2*i+1)/float64(2*m))) / 2
		x[i], x[len(x)-1-i] = w*x[i], w*x[len(x)-1-i]
	}
	return x
}

// nextComposite returns the least product of powers of the factors that is at least n.
func nextComposite(n int, factors []float64) int {
	least := math.MaxInt
	for power := 1; ; power *= int(factors[0]) {
		if power >= n {
			return min(least, power)
		} else if len(factors) > 1 {
			least = min(least, power*nextComposite((n+power-1)/power, factors[1:]))
		}
	}
}

// periodogram follows Bloomfield (1976).
func periodogram(c *rt.Call) value.Value {
	x, frequency, taper := tapered(c), clockOf(c.Arg("x")).frequency, c.Float("taper")
	seen, n := float64(len(x)), len(x)+int(float64(len(x))*min(max(c.Float("pad"), 0), 1e4))
	if c.Bool("fast") {
		n = nextComposite(n, []float64{2, 3, 5})
	}
	u2, u4 := 1-1.25*taper, 1-93*taper/64
	power := value.Map(transform(c, append(x, value.Alloc[float64](n-len(x))...)), func(z complex128) float64 {
		return real(z*cmplx.Conj(z)) / (seen * frequency * u2)
	})
	power[0] = (power[1] + power[n-1]) / 2
	kernel, weights, method := smoothingKernel(c), []float64{1}, "Raw Periodogram"
	if !kernel.IsNull() {
		weights = weightsOf(kernel)
		power, method = convolve(power, weights, len(weights)/2, true), "Smoothed Periodogram"
	}
	step := frequency / float64(n)
	out := value.Named("freq", value.Floats(fit.Fill(n/2, func(i int) float64 { return step + float64(i)*step }))).
		With("spec", value.Floats(power[1:n/2+1])).With("coh", value.Null).With("phase", value.Null).With("kernel", kernel).
		With("df", value.Float(2/rmath.Dot(weights, weights)*u2*u2/u4*seen/float64(n))).With("bandwidth", value.Float(bandwidth(weights)*step)).
		With("n.used", value.Int(n)).With("orig.n", value.Int(len(x))).With("series", value.Str(c.Label("x"))).With("snames", value.Null).
		With("method", value.Str(method)).With("taper", c.Arg("taper")).With("pad", c.Arg("pad")).With("detrend", c.Arg("detrend")).
		With("demean", c.Arg("demean")).List().WithClass("spec").Share()
	return plotIfWanted(c, out)
}

func autoregressiveSpectrum(c *rt.Call) value.Value {
	m := model.Of(c)
	if !m.Inherits("ar") {
		m.Value = c.Do("ar", m.Value, value.Bool(c.Arg("order").IsNull()), c.Arg("order"), c.Arg("method"))
	}
	phi, frequency, cycles := m.Numbers("ar"), m.Number("frequency"), moments.Grid(0, 0.5, c.Count("n.freq"))
	density := value.Map(cycles, func(f float64) float64 {
		response := complex(1, 0)
		for k, weight := range phi {
			response -= cmplx.Rect(weight, 2*math.Pi*f*float64(k+1))
		}
		return m.Number("var.pred") / frequency / real(response*cmplx.Conj(response))
	})
	out := value.Named("freq", value.Floats(model.Scaled(cycles, frequency))).With("spec", value.Floats(density).WithDim(len(density), 1)).
		With("series", value.Str(c.Label("x"))).With("method", value.Str("AR ("+strconv.Itoa(len(phi))+") spectrum ")).List().WithClass("spec")
	if c.Bool("plot") {
		return c.Invisible(c.DoWith("plot", value.Of(out).Join(c.Dots())))
	}
	return out
}

// cumulativePeriodogram draws Bartlett's test, with Stephens's (1970) form of the Kolmogorov bound.
func cumulativePeriodogram(c *rt.Call) value.Value {
	s := c.DoWith("spec.pgram", value.Of(c.Do("na.omit", c.Arg("ts"))).With("taper", c.Arg("taper")).With("fast", value.False).
		With("detrend", value.False).With("demean", value.True).With("plot", value.False)).Share()
	title := value.Str("Series:  " + c.Label("ts"))
	if c.Has("main") {
		title = c.Arg("main")
	}
	top, root := clockOf(c.Arg("ts")).frequency/2, math.Sqrt(float64(s.Field("freq").Len()))
	c.DoWith("plot", value.Of(s.Field("freq"), c.Do("cumsum", c.Do("proportions", s.Field("spec")))).With("type", value.Str("s")).
		With("xlim", value.Nums(0, top)).With("ylim", value.Nums(0, 1)).With("xaxs", value.Str("i")).With("yaxs", value.Str("i")).
		With("xlab", value.Str("frequency")).With("ylab", value.Str("")).With("main", title))
	for _, side := range []float64{-1, 1} {
		c.DoWith("abline", value.Of(value.Float(side*1.358/(root+0.12+0.11/root)), value.Float(1/top)).With("col", c.Arg("ci.col")).With("lty", value.Int(2)))
	}
	return value.Null
}
