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
		Name: "spec.pgram", Formals: "x, " + periodogramFormals + ", ...", Unsupported: "kernel na.action",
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

// daniellWeights returns the weights of modified Daniell smoothers applied in turn.
func daniellWeights(spans []float64, most int) []float64 {
	weights := []float64{1}
	for _, span := range spans {
		if !(span >= 2 && span+float64(len(weights)) <= float64(most)) {
			panic(rt.Invalid("spans"))
		}
		width := int(span) / 2 * 2
		wider := make([]float64, len(weights)+width)
		for j := range width {
			rmath.Axpy(0.5/float64(width), weights, wider[j:][:len(weights)])
			rmath.Axpy(0.5/float64(width), weights, wider[j+1:][:len(weights)])
		}
		weights = wider
	}
	return weights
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

func hasLargeFactor(n int) bool {
	for _, p := range []int{2, 3, 5} {
		for n%p == 0 {
			n /= p
		}
	}
	return n > 1
}

// periodogram follows Bloomfield (1976).
func periodogram(c *rt.Call) value.Value {
	x, frequency, taper := tapered(c), clockOf(c.Arg("x")).frequency, c.Float("taper")
	seen, n := float64(len(x)), len(x)+int(float64(len(x))*min(max(c.Float("pad"), 0), 1e4))
	for c.Bool("fast") && hasLargeFactor(n) {
		n++
	}
	u2, u4 := 1-1.25*taper, 1-93*taper/64
	power := value.Map(transform(c, append(x, value.Alloc[float64](n-len(x))...)), func(z complex128) float64 {
		return real(z*cmplx.Conj(z)) / (seen * frequency * u2)
	})
	power[0] = (power[1] + power[n-1]) / 2
	weights, method := daniellWeights(c.Floats("spans"), n), "Raw Periodogram"
	half := len(weights) / 2
	if half > 0 {
		power, method = convolve(power, weights, half, true), "Smoothed Periodogram"
	}
	spread := fit.Total(len(weights), func(j int) float64 { return (1.0/12 + float64((j-half)*(j-half))) * weights[j] })
	step := frequency / float64(n)
	out := value.Named("freq", value.Floats(fit.Fill(n/2, func(i int) float64 { return step + float64(i)*step }))).
		With("spec", value.Floats(power[1:n/2+1])).With("coh", value.Null).With("phase", value.Null).With("kernel", value.Null).
		With("df", value.Float(2/rmath.Dot(weights, weights)*u2*u2/u4*seen/float64(n))).With("bandwidth", value.Float(math.Sqrt(spread)*step)).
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
