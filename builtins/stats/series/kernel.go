package series

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var kernels = []rt.Builtin{
	{
		Name: "kernel", Formals: `coef, m = 2, r, name = "unknown"`,
		Help:    "Makes symmetric weights for smoothing a series or a periodogram.",
		Example: `kernel("daniell", c(1, 1))`,
		Fn:      makeKernel,
	},
	{
		Name: "kernapply", Formals: "x, k, circular = FALSE, ...", Flags: rt.Generic,
		Help:    "Smooths a series with a kernel.",
		Example: `kernapply(lh, kernel("daniell", 2))`,
		Fn:      applyKernel,
	},
	{
		Name: "df.kernel", Formals: "k", Help: "Gives a kernel's equivalent degrees of freedom.", Example: `df.kernel(kernel("daniell"))`,
		Fn: func(c *rt.Call) value.Value { return value.Float(2 / fit.SumSquares(weightsOf(c.Arg("k")), nil)) },
	},
	{
		Name: "bandwidth.kernel", Formals: "k", Help: "Gives a kernel's standard deviation.", Example: `bandwidth.kernel(kernel("daniell"))`,
		Fn: func(c *rt.Call) value.Value { return value.Float(bandwidth(weightsOf(c.Arg("k")))) },
	},
	model.Method("[.tskernel", "k, i", "Gives a kernel's weights at lags of either sign.", func(c *rt.Call) value.Value {
		weights := weightsOf(c.Arg("k"))
		return c.Do("[", value.Floats(weights), c.Do("+", c.Arg("i"), value.Int(len(weights)/2+1)))
	}),
	model.Method("plot.tskernel", `x, type = "h", xlab = "k", ylab = "W[k]", main = attr(x, "name"), ...`, "Plots a kernel's weights.",
		func(c *rt.Call) value.Value {
			weights := weightsOf(c.Arg("x"))
			return c.Invisible(c.DoWith("plot", value.Of(lagsOf(weights), value.Floats(weights)).With("type", c.Arg("type")).
				With("xlab", c.Arg("xlab")).With("ylab", c.Arg("ylab")).With("main", c.Arg("main")).Join(c.Dots())))
		}),
	model.Printer("tskernel", "digits", func(c *rt.Call, k model.Fit) {
		weights := weightsOf(k.Value)
		lags := c.Do("format", lagsOf(weights)).Strings()
		c.Print(rt.NameOf(k.Attr("name")) + " \n")
		for i, text := range model.Format(c, model.Digits(c, 3), weights...) {
			c.Print("coef[" + lags[i] + "] = " + text + "\n")
		}
	}),
}

func lagsOf(weights []float64) value.Value {
	return value.FromInts(vec.Positions(len(weights)), -(len(weights) / 2))
}

// mirrored returns all the weights, given those from the centre on.
func mirrored(half []float64) []float64 {
	left := slices.Clone(half[min(1, len(half)):])
	slices.Reverse(left)
	return append(left, half...)
}

func weightsOf(k value.Value) []float64 {
	if !k.Inherits("tskernel") || k.Field("coef").Len() == 0 {
		panic(value.Errorf("'k' is not a kernel"))
	}
	return mirrored(k.Field("coef").Floats())
}

func kernelValue(weights []float64, name string) value.Value {
	return value.Named("coef", value.Nums(weights[len(weights)/2:]...)).With("m", value.Int(len(weights)/2)).List().
		WithAttr("name", value.Str(name)).WithClass("tskernel")
}

func bandwidth(weights []float64) float64 {
	half := len(weights) / 2
	return math.Sqrt(fit.Total(len(weights), func(j int) float64 { return (1.0/12 + float64((j-half)*(j-half))) * weights[j] }))
}

// daniell returns moving averages of the given half-widths applied in turn. Modified ones count their ends half.
func daniell(halves []float64, modified bool) value.Value {
	weights, name := []float64{1}, "Daniell("
	if modified {
		name = "mDaniell("
	}
	for _, half := range halves {
		if !(half >= 0 && half+float64(len(weights)) <= 1e5) {
			panic(value.Errorf("'m' must be numeric with non-negative integers"))
		}
		own := fit.Repeat(1, 2*int(half)+1)
		if modified {
			own[0], own[len(own)-1] = 0.5, 0.5
		}
		wider := make([]float64, len(weights)+len(own)-1)
		for j, w := range model.Scaled(own, 1/rmath.Sum(own)) {
			rmath.Axpy(w, weights, wider[j:][:len(weights)])
		}
		weights, name = wider, name+format.Int(int32(half))+","
	}
	return kernelValue(weights, strings.TrimSuffix(name, ",")+")")
}

func makeKernel(c *rt.Call) value.Value {
	if c.Arg("coef").IsNumber() {
		weights := mirrored(c.Floats("coef"))
		if !(math.Abs(rmath.Sum(weights)-1) <= 1e-10) {
			panic(value.Errorf("coefficients do not add to 1"))
		}
		return kernelValue(weights, c.Str("name"))
	}
	kind := c.Choice("coef", "daniell", "modified.daniell")
	return daniell(c.Floats("m"), kind != "daniell")
}

func applyKernel(c *rt.Call) value.Value {
	x, weights := readSeries(c), weightsOf(c.Arg("k"))
	if len(x) < len(weights) {
		panic(value.Errorf("'x' is shorter than kernel 'k'"))
	}
	smooth, lost := convolve(x, weights, len(weights)/2, true), len(weights)/2
	if c.Bool("circular") {
		lost = 0
	}
	out := value.Floats(smooth[lost : len(x)-lost])
	if !c.Arg("x").Inherits("ts") {
		return out
	}
	return clockOf(c.Arg("x")).advanced(2 * lost).series(out) // R's ends with the series, and is not centred
}
