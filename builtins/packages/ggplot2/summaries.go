package ggplot2

import (
	"math"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var summaries = []rt.Builtin{
	{
		Name: "mean_se", Aliases: "mean_sdl mean_cl_normal", Formals: "x, mult, conf.int = 0.95",
		Help: "Returns a mean with a standard error, two standard deviations or a t interval on each side.", Example: "ggplot2::mean_se(precip)",
		Fn: func(c *rt.Call) value.Value {
			x := observed(c)
			mean, spread, times := c.Do("mean", x).FloatAt(0), c.Do("sd", x).FloatAt(0), 2.0
			if c.Name() != "mean_sdl" {
				spread, times = spread/math.Sqrt(float64(x.Len())), 1
			}
			if c.Has("mult") {
				times = c.Float("mult")
			} else if c.Name() == "mean_cl_normal" {
				times = c.Do("qt", value.Float((1+c.Float("conf.int"))/2), value.Int(x.Len()-1)).FloatAt(0)
			}
			return interval(mean, mean-times*spread, mean+times*spread)
		},
	},
	{
		Name: "cut_width", Formals: "x, width, center = 0, boundary = center - width/2, closed = c(\"right\", \"left\"), ...",
		Help: "Cuts numbers into groups of a given width.", Example: "table(ggplot2::cut_width(precip, 20))",
		Fn: func(c *rt.Call) value.Value {
			lo, hi := canvas.Range(c.Floats("x"))
			breaks := value.Floats(grammar.BinEdges(lo, hi, c.Float("width"), c.Float("boundary")))
			return c.DoWith("cut", value.Of(c.Arg("x"), breaks).With("include.lowest", value.True).With("right", value.Bool(c.Choice("closed") == "right")).Join(c.Dots()))
		},
	},
	{
		Name: "cut_number", Aliases: "cut_interval", Formals: "x, n = NULL, length = NULL, ...",
		Help: "Cuts numbers into n groups of equal size, or of equal range.", Example: "table(ggplot2::cut_number(precip, 3))",
		Fn: func(c *rt.Call) value.Value {
			lo, hi := canvas.Range(c.Floats("x"))
			if c.Has("length") {
				return c.DoWith("ggplot2::cut_width", value.Of(c.Arg("x"), c.Arg("length")).With("boundary", value.Float(0)).Join(c.Dots()))
			}
			steps := value.Named("length.out", value.Int(c.Count("n")+1))
			breaks := c.DoWith("seq", value.Of(value.Float(lo), value.Float(hi)).Join(steps))
			if c.Name() == "cut_number" {
				breaks = c.DoWith("quantile", value.Of(c.Arg("x"), c.DoWith("seq", value.Of(value.Float(0), value.Float(1)).Join(steps))).With("na.rm", value.True))
			}
			return c.DoWith("cut", value.Of(c.Arg("x"), breaks).With("include.lowest", value.True).Join(c.Dots()))
		},
	},
	{
		Name: "median_hilow", Formals: "x, conf.int = 0.95", Help: "Returns a median with a quantile on each side.", Example: "ggplot2::median_hilow(precip)",
		Fn: func(c *rt.Call) value.Value { return central(c, c.Do("median", observed(c)), observed(c)) },
	},
	{
		Name: "mean_cl_boot", Formals: "x, conf.int = 0.95, B = 1000", Help: "Returns a mean with a percentile bootstrap interval.", Example: "ggplot2::mean_cl_boot(precip)",
		Fn: func(c *rt.Call) value.Value {
			x, means := observed(c), value.Alloc[float64](c.Count("B"))
			for i := range means {
				c.Poll()
				means[i] = c.Do("mean", c.Do("[", x, c.Do("sample.int", value.Int(x.Len()), value.Int(x.Len()), value.True))).FloatAt(0)
			}
			return central(c, c.Do("mean", x), value.Floats(means))
		},
	},
}

func interval(middle, lower, upper float64) value.Value {
	return frame.New(value.Named("y", value.Float(middle)).With("ymin", value.Float(lower)).With("ymax", value.Float(upper)))
}

// observed returns the argument x without its missing values.
func observed(c *rt.Call) value.Value {
	return value.Floats(moments.Known(c.Floats("x"))).Share()
}

// central returns the interval that holds the share conf.int of some numbers, round a given middle.
func central(c *rt.Call, middle, x value.Value) value.Value {
	tail := (1 - c.Float("conf.int")) / 2
	ends := c.Do("quantile", x, value.Nums(tail, 1-tail)).Floats()
	return interval(middle.FloatAt(0), ends[0], ends[1])
}
