package describe

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var quantiles = []rt.Builtin{
	{
		Name: "median", Formals: "x, na.rm = FALSE, ...", Flags: rt.Generic | rt.Pure,
		Help:    "Gives the middle value.",
		Example: "median(c(3, 1, 10, 4))",
		Fn:      median,
	},
	{
		Name: "quantile", Flags: rt.Generic | rt.Pure, Unsupported: "fuzz",
		Formals: "x, probs = seq(0, 1, 0.25), na.rm = FALSE, names = TRUE, type = 7L, digits = 7, " +
			"fuzz = if (type == 7L) 0 else 4 * .Machine$double.eps, ...",
		Help:    "Gives sample quantiles.",
		Example: "quantile(1:10, c(0.1, 0.9))",
		Fn:      quantile,
	},
	{
		Name: "IQR", Formals: "x, na.rm = FALSE, type = 7",
		Help:    "Gives the interquartile range.",
		Example: "IQR(1:10)",
		Fn: func(c *rt.Call) value.Value {
			q := quantilesOf(c, vec.Floats(c, c.Arg("x")), []float64{0.25, 0.75})
			return value.Float(q[1] - q[0])
		},
	},
	{
		Name: "mad", Formals: "x, center = median(x), constant = 1.4826, na.rm = FALSE, low = FALSE, high = FALSE",
		Help:    "Gives the median absolute deviation, scaled to estimate a normal standard deviation.",
		Example: "mad(c(1, 2, 4, 8, 100))",
		Fn:      mad,
	},
	{
		Name: "fivenum", Formals: "x, na.rm = TRUE",
		Help:    "Gives Tukey's five numbers: the extremes, the hinges and the median.",
		Example: "fivenum(1:10)",
		Fn:      fivenum,
	},
	{
		Name: "ppoints", Formals: "n, a = if (n <= 10) 3/8 else 1/2",
		Help:    "Gives the probabilities at which a quantile plot places n points.",
		Example: "ppoints(5)",
		Fn:      ppoints,
	},
}

// usable returns a copy of the numbers in x, less any missing ones if na.rm says so, and whether
// there are some and all are known.
func usable(c *rt.Call, x []float64) ([]float64, bool) {
	known := moments.Known(x)
	return known, len(known) > 0 && (len(known) == len(x) || c.Bool("na.rm"))
}

func median(c *rt.Call) value.Value {
	x := c.Arg("x")
	switch {
	case x.IsFactor() || frame.Is(x):
		panic(value.Errorf("need numeric data"))
	case x.IsNull():
		return x
	case !x.IsNumber():
		return medianBySorting(c, x)
	}
	data, ok := usable(c, x.Floats())
	if !ok {
		return likeTime(value.NewNA(x.Kind(), 1), x)
	}
	middle := value.Float(moments.Median(data))
	if len(data)%2 == 1 {
		middle = vec.As(c, middle, x.Kind())
	}
	return likeTime(middle, x)
}

// likeTime gives a summary of dates, times or durations their class.
func likeTime(summary, x value.Value) value.Value {
	if x.Inherits("Date") || x.Inherits("POSIXct") || x.Inherits("difftime") {
		return frame.LikeColumn(summary, x)
	}
	return summary
}

func medianBySorting(c *rt.Call, x value.Value) value.Value {
	sorted := c.Do("sort", x.WithNames(nil)).Share()
	switch n := sorted.Len(); {
	case n == 0 || n < x.Len() && !c.Bool("na.rm"):
		return value.NewNA(x.Kind(), 1)
	case n%2 == 1:
		return sorted.Slice(n/2, n/2+1)
	default:
		return c.Do("mean", sorted.Slice(n/2-1, n/2+1))
	}
}

func quantile(c *rt.Call) value.Value {
	x, probs := c.Arg("x"), []float64{0, 0.25, 0.5, 0.75, 1}
	if c.Has("probs") {
		probs = c.Floats("probs")
	}
	selects := c.Int("type") == 1 || c.Int("type") == 3
	switch {
	case x.IsFactor() && !x.Inherits("ordered"):
		panic(value.Errorf("(unordered) factors are not allowed"))
	case x.IsFactor() && !selects:
		panic(value.Errorf("'type' must be 1 or 3 for ordered factors"))
	case frame.Is(x):
		x = c.Do("as.matrix", x)
	}
	if !x.IsNumber() && !x.IsNull() {
		panic(value.Errorf("non-numeric argument to binary operator"))
	}
	out := likeTime(value.Floats(quantilesOf(c, x.Floats(), probs)), x)
	if selects && x.Kind() == value.Integer {
		if out = vec.As(c, out, value.Integer); x.IsFactor() {
			out = frame.LikeColumn(out, x)
		}
	}
	if c.Bool("names") && len(probs) > 0 {
		return out.WithNames(value.Map(percentages(probs, c.Int("digits")), c.Style().Marked))
	}
	return out
}

func percentages(probs []float64, digits int) []string {
	common := format.Style{Digits: digits}.Layout(value.Map(probs, func(p float64) float64 { return 100 * p })...)
	return value.Map(probs, func(p float64) string {
		switch {
		case math.IsNaN(p):
			return ""
		case len(probs) >= 100:
			return strings.TrimSpace(common.Format(100*p)) + "%"
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*p, 'e', max(digits, 2)-1, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64) + "%"
	})
}

// quantilesOf applies the call's na.rm and type.
func quantilesOf(c *rt.Call, x, probs []float64) []float64 {
	data, ok := usable(c, x)
	if len(data) < len(x) && !c.Bool("na.rm") {
		panic(value.Errorf("missing values and NaN's not allowed if 'na.rm' is FALSE"))
	}
	definition := c.Int("type")
	if definition < 1 || definition > 9 {
		panic(rt.Invalid("type"))
	}
	out := value.Map(probs, func(p float64) float64 {
		if math.Abs(p-0.5) > 0.5+100*0x1p-52 {
			panic(value.Errorf("'probs' outside [0,1]"))
		} else if math.IsNaN(p) {
			return 0
		}
		return min(max(p, 0), 1)
	})
	if ok {
		out = moments.Quantiles(data, out, definition)
	}
	for i, p := range probs {
		if !ok || math.IsNaN(p) {
			out[i] = value.NAFloat
		}
	}
	return out
}

func mad(c *rt.Call) value.Value {
	x, ok := usable(c, c.Floats("x"))
	if !ok {
		return value.Float(value.NAFloat)
	}
	if c.Has("center") {
		x = vec.Binary(c, vec.Sub, value.Floats(x), c.Arg("center")).Floats()
	} else {
		x = moments.Shifted(x, moments.Median(x))
	}
	switch x = value.Map(x, math.Abs); {
	case len(x) == 0 || rmath.HasNaN(x):
		return value.Float(value.NAFloat)
	case c.Bool("low") && c.Bool("high") && len(x)%2 == 0:
		panic(value.Errorf("'low' and 'high' cannot be both TRUE"))
	case c.Bool("low"):
		x = moments.Sorted(x)[(len(x)-1)/2:][:1]
	case c.Bool("high"):
		x = moments.Sorted(x)[len(x)/2:][:1]
	}
	return value.Float(c.Float("constant") * moments.Median(x))
}

func fivenum(c *rt.Call) value.Value {
	if _, ok := usable(c, c.Floats("x")); !ok {
		return value.NewNA(value.Logical, 5)
	}
	sorted := c.Do("sort", c.Arg("x"))
	x, n := sorted.Floats(), float64(sorted.Len())
	hinge := math.Floor((n+3)/2) / 2
	depths := []float64{1, hinge, (n + 1) / 2, n + 1 - hinge, n}
	out := vec.Select(sorted, value.Map(depths, func(d float64) int { return int(d) - 1 }))
	return value.Floats(value.Map(depths, func(d float64) float64 { return 0.5 * (x[int(d)-1] + x[int(math.Ceil(d))-1]) })).
		WithNames(slices.Clone(out.Names()))
}

func ppoints(c *rt.Call) value.Value {
	n, a := c.Arg("n").Len(), 0.5
	if n == 1 {
		n = max(0, c.Int("n"))
	}
	if c.Has("a") {
		a = c.Float("a")
	} else if n <= 10 {
		a = 0.375
	}
	out := value.Alloc[float64](n)
	for i := range out {
		out[i] = (float64(i+1) - a) / (float64(n) + 1 - 2*a)
	}
	return value.Floats(out)
}
