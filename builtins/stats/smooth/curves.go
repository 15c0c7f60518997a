package smooth

import (
	"math"
	"slices"
	"sort"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const curveFormals = `span = 2/3, degree = 1, family = c("symmetric", "gaussian")`

var curves = []rt.Builtin{
	{
		Name: "lowess", First: "y", Formals: "x, y = NULL, f = 2/3, iter = 3L, delta",
		Help:    "Smooths a scatter plot by robust local lines.",
		Example: "lowess(cars)",
		Fn: func(c *rt.Call) value.Value {
			x, y, _ := sortedPairs(c)
			if !(c.Float("f") > 0) {
				panic(value.Errorf("'f' must be finite and > 0"))
			}
			delta := 0.01 * (x[len(x)-1] - x[0])
			if c.Has("delta") {
				delta = c.Float("delta")
			}
			return curve(x, fit.Lowess(x, y, min(c.Float("f"), 1), c.Count("iter"), delta))
		},
	},
	{
		Name: "loess.smooth", Formals: "x, y, " + curveFormals + ", evaluation = 50, ...",
		Help:    "Returns points along a local regression curve.",
		Example: "loess.smooth(cars$speed, cars$dist, evaluation = 5)",
		Fn:      func(c *rt.Call) value.Value { return loessCurve(c, c.Dots()) },
	},
	{
		Name: "scatter.smooth", Formals: "x, y = NULL, " + curveFormals + ", xlab = NULL, ylab = NULL, ylim = NULL, evaluation = 50, ..., lpars = list()", Flags: rt.Invisible,
		Help:    "Draws a scatter plot with a local regression curve.",
		Example: "scatter.smooth(cars$speed, cars$dist)",
		Fn: func(c *rt.Call) value.Value {
			x, y := pairs(c)
			args := value.Of(value.Nums(x...), value.Nums(y...)).With("ylim", c.Arg("ylim")).Join(c.Dots())
			for _, axis := range []string{"x", "y"} {
				if label := c.Arg(axis + "lab"); !label.IsNull() {
					args.Add(axis+"lab", label)
				} else if c.Has("y") {
					args.Add(axis+"lab", value.Str(c.Label(axis)))
				} else {
					args.Add(axis+"lab", value.Str(axis))
				}
			}
			c.DoWith("plot", args)
			return c.DoWith("lines", value.Of(loessCurve(c, value.Items{})).Join(c.Arg("lpars").Items()))
		},
	},
	{
		Name: "ksmooth", First: "y", Formals: `x, y, kernel = c("box", "normal"), bandwidth = 0.5, range.x = range(x), n.points = max(100L, length(x)), x.points`,
		Help:    "Smooths a scatter plot by a moving weighted mean.",
		Example: `ksmooth(cars$speed, cars$dist, "normal", bandwidth = 5, n.points = 5)`,
		Fn:      kernelSmooth,
	},
	{
		Name: "supsmu", First: "y", Formals: `x, y, wt, span = "cv", periodic = FALSE, bass = 0, trace = FALSE`, Unsupported: "trace",
		Help:    "Smooths a scatter plot by running lines whose span is chosen locally.",
		Example: "supsmu(cars$speed, cars$dist)",
		Fn:      superSmooth,
	},
}

func curve(x, y []float64) value.Value {
	return value.Named("x", value.Floats(x)).With("y", value.Floats(y)).List()
}

// pairs reads the arguments x and y in any of the forms that plot takes.
func pairs(c *rt.Call) (x, y []float64) {
	first, second := c.Arg("x"), c.Opt("y")
	switch {
	case !second.IsNull():
	case first.Inherits("formula"):
		left, right := formula.Sides(first)
		first, second = c.Eval(right, formula.Env(c, first)), c.Eval(left, formula.Env(c, first))
	case first.IsList() && !first.Field("y").IsNull() && !first.Inherits("data.frame"):
		first, second = first.Field("x"), first.Field("y")
	case first.IsList() && first.Len() > 1:
		first, second = first.At(0), first.At(1)
	case first.IsMatrix() && first.IsNumber() && first.Dim()[1] > 1:
		return linalg.Of(first).Col(0), linalg.Of(first).Col(1)
	case first.Inherits("ts"):
		first, second = c.Do("time", first), first
	default:
		first, second = vec.Sequence(first.Len()), first
	}
	if x, y = vec.Floats(c, first), vec.Floats(c, second); len(x) != len(y) {
		panic(value.Errorf("'x' and 'y' lengths differ"))
	}
	return x, y
}

// sortedPairs returns copies of the points in order of x, and where each came from.
func sortedPairs(c *rt.Call) (x, y []float64, rows []int) {
	x, y = pairs(c)
	rows = order.OfFloats(x)
	if c.HasFormal("evaluation") || c.Name() == "lowess" && !rmath.HasNaN(x) {
		rows = slices.DeleteFunc(rows, func(i int) bool { return math.IsNaN(x[i] + y[i]) })
	}
	if c.Name() == "lowess" && len(rows) < len(x) {
		c.Note("lowess leaves out the points whose y is missing. R keeps them, and then does not smooth the rest.")
	}
	if x, y = fit.Take(x, rows), fit.Take(y, rows); len(x) == 0 || !fit.AllFinite(x) || !fit.AllFinite(y) {
		panic(value.Errorf("missing or infinite values in inputs are not allowed"))
	}
	return x, y, rows
}

func evenly(c *rt.Call, from, to float64, n int) []float64 {
	return slices.Clone(c.DoWith("seq", value.Of(value.Float(from), value.Float(to)).With("length.out", value.Int(n))).Floats())
}

func loessCurve(c *rt.Call, control value.Items) value.Value {
	x, y, _ := sortedPairs(c)
	pars := settings(c, model.Fit{Value: c.DoWith("loess.control", control)}, []string{"x"})
	_, robust := robustFit(pars, smoother(pars, linalg.Column(x), fit.Repeat(1, len(x))), y)
	points := evenly(c, x[0], x[len(x)-1], c.Count("evaluation"))
	return curve(points, smoother(pars, linalg.Column(x), robust).Predict(linalg.Column(points), y))
}

// kernelSmooth scales each kernel so that its quartiles are a quarter of the bandwidth from its centre.
func kernelSmooth(c *rt.Call) value.Value {
	x, y, _ := sortedPairs(c)
	points := slices.Sorted(slices.Values(c.Opt("x.points").Floats()))
	if limits := c.Floats("range.x"); !c.Has("x.points") && len(limits) == 2 {
		points = evenly(c, limits[0], limits[1], c.Count("n.points"))
	}
	reach, sd, isNormal := c.Float("bandwidth")/2, 0.3706506*c.Float("bandwidth"), c.Choice("kernel") == "normal"
	if isNormal {
		reach = 4 * sd
	}
	room := fit.Repeat(1, len(x))
	return curve(points, value.Map(points, func(at float64) float64 {
		from := sort.SearchFloat64s(x, at-reach)
		w := room[from:max(from, order.CountBelow(x, at+reach, true))]
		if isNormal {
			for i := range w {
				z := (x[from+i] - at) / sd
				w[i] = -0.5 * z * z
			}
			rmath.ExpTo(w, w)
		}
		var sum, total float64
		for i, weight := range w {
			sum, total = sum+weight*y[from+i], total+weight
		}
		if total == 0 {
			return value.NAFloat
		}
		return sum / total
	}))
}

func superSmooth(c *rt.Call) value.Value {
	x, y := pairs(c)
	weights := fit.Repeat(1, len(x))
	if c.Has("wt") {
		weights = c.Floats("wt")
	}
	if len(weights) != len(x) {
		panic(value.Errorf("number of weights must match number of observations."))
	}
	rows := slices.DeleteFunc(order.OfFloats(x, y), func(i int) bool { return !value.IsFinite(x[i] + y[i] + weights[i]) })
	if len(rows) == 0 {
		panic(value.Errorf("no finite observations"))
	} else if lost := len(x) - len(rows); lost > 0 {
		c.Warn("%d observation%s with NA, NaN or Inf deleted", lost, format.Plural(lost))
	}
	x, y = fit.Take(x, rows), fit.Take(y, rows)
	s := fit.SuperSmoother{X: x, Weights: fit.Take(weights, rows), Periodic: c.Bool("periodic")}
	switch {
	case s.Periodic && (x[0] < 0 || x[len(x)-1] > 1):
		panic(value.Errorf("'x' must be between 0 and 1 for periodic smooth"))
	case !c.Arg("span").IsNumber() || c.Float("span") == 0:
		y = s.Smooth(y, c.Float("bass"))
	case c.Float("span") > 0 && c.Float("span") <= 1:
		y, _ = s.Lines(y, c.Float("span"))
	default:
		panic(value.Errorf("'span' must be between 0 and 1."))
	}
	firsts := fit.Where(len(x), func(i int) bool { return i == 0 || x[i] != x[i-1] })
	return curve(fit.Take(x, firsts), fit.Take(y, firsts))
}
