package curves

import (
	"math"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var interpolation = []rt.Builtin{
	{
		Name: "approx", First: "y", Formals: `x, y = NULL, xout, method = "linear", n = 50, yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE`,
		Unsupported: "na.rm",
		Help:        "Interpolates between points with straight lines or steps.",
		Example:     "approx(1:3, c(2, 4, 10), xout = 2.5)",
		Fn: func(c *rt.Call) value.Value {
			line := readPolyline(c)
			at := outputPoints(c, line.x[0], line.x[len(line.x)-1])
			return value.Named("x", at).With("y", line.evaluate(vec.Floats(c, at))).List()
		},
	},
	{
		Name: "approxfun", First: "y", Formals: `x, y = NULL, method = "linear", yleft, yright, rule = 1, f = 0, ties = mean, na.rm = TRUE`,
		Unsupported: "na.rm",
		Help:        "Returns a function that interpolates between points.",
		Example:     "approxfun(1:3, c(2, 4, 10))(2.5)",
		Fn:          func(c *rt.Call) value.Value { return readPolyline(c).function(c, value.Items{}) },
	},
	{
		Name: ".approxfun", Formals: "x, y, v, method, yleft, yright, f, na.rm", Flags: rt.Method,
		Help: "Evaluates a function that approxfun, stepfun or ecdf made.",
		Fn: func(c *rt.Call) value.Value {
			line := polyline{points{c.Floats("x"), c.Floats("y")}, c.Int("method") == 2, c.Float("yleft"), c.Float("yright"), c.Float("f")}
			if len(line.x) == 0 || len(line.x) != len(line.y) {
				panic(rt.Invalid("x"))
			}
			return line.evaluate(vec.Floats(c, c.Arg("v")))
		},
	},
}

// A polyline joins sorted points with straight lines or with steps.
type polyline struct {
	points
	steps       bool
	left, right float64 // the values outside
	share       float64 // of the next point in a step's height
}

func readPolyline(c *rt.Call) *polyline {
	line := &polyline{points: readKnots(c), steps: c.Choice("method", "linear", "constant") == "constant", share: c.Float("f")}
	switch rule := c.Floats("rule"); {
	case len(line.x) < 2 && !line.steps:
		panic(value.Errorf("need at least two non-NA values to interpolate"))
	case len(line.x) == 0:
		panic(value.Errorf("zero non-NA points"))
	case len(rule) == 0 || len(rule) > 2:
		panic(rt.Invalid("rule"))
	default:
		outside := func(name string, rule, nearest float64) float64 {
			if rule == 1 {
				nearest = value.NAFloat
			}
			return floatOr(c, name, nearest)
		}
		line.left, line.right = outside("yleft", rule[0], line.y[0]), outside("yright", rule[len(rule)-1], line.y[len(line.y)-1])
	}
	return line
}

func (l *polyline) evaluate(x []float64) value.Value {
	y := heap.Unset[float64](len(x))
	rmath.Parallel(len(x), func(from, to int) {
		for i := from; i < to; i++ {
			y[i] = l.at(x[i])
		}
	})
	return value.Floats(y)
}

func (l *polyline) at(x float64) float64 {
	switch i := l.segment(x); {
	case math.IsNaN(x):
		return x
	case x < l.x[0]:
		return l.left
	case x == l.x[i]:
		return l.y[i]
	case i == len(l.x)-1:
		return l.right
	case !l.steps:
		return l.y[i] + (l.y[i+1]-l.y[i])*((x-l.x[i])/(l.x[i+1]-l.x[i]))
	case l.share == 0 || l.share == 1:
		return l.y[i+int(l.share)]
	default:
		return (1-l.share)*l.y[i] + l.share*l.y[i+1]
	}
}

// function returns a closure whose environment has the variables that it has in R, where labs look for them.
func (l *polyline) function(c *rt.Call, more value.Items) value.Value {
	method := 1
	if l.steps {
		method = 2
	}
	variables := value.Named("x", value.Nums(l.x...)).With("y", value.Nums(l.y...)).With("method", value.Int(method)).
		With("yleft", value.Float(l.left)).With("yright", value.Float(l.right)).With("f", value.Float(l.share)).With("na.rm", value.True)
	body := value.CallOf(".approxfun", value.Map([]string{"x", "y", "v", "method", "yleft", "yright", "f", "na.rm"}, value.Sym)...)
	return rt.NewClosure(value.Named("v", value.Missing), body, rt.NewEnvOf(variables.Join(more), c.Package("stats")))
}
