package basis

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// SplinesModule is R's splines package.
var SplinesModule = rt.Module{Package: "splines", Builtins: [][]rt.Builtin{splines, reuse("bs", "degree"), reuse("ns")}}

var splines = []rt.Builtin{
	{
		Name: "splineDesign", Formals: "knots, x, ord = 4L, derivs = 0L, outer.ok = FALSE",
		Help:    "Evaluates the B-splines on given knots, or their derivatives.",
		Example: "splines::splineDesign(1:10, 4:7)",
		Fn:      splineDesign,
	},
	{
		Name: "bs", Formals: "x, df = NULL, knots = NULL, degree = 3, intercept = FALSE, Boundary.knots = range(x), warn.outside = TRUE",
		Help:    "Returns a B-spline basis for a predictor.",
		Example: "lm(dist ~ splines::bs(speed, df = 5), cars)",
		Fn: func(c *rt.Call) value.Value {
			degree := c.Int("degree")
			if degree < 1 {
				panic(value.Errorf("'degree' must be integer >= 1"))
			}
			s := newSpline(c, degree, degree)
			if c.Bool("warn.outside") && slices.ContainsFunc(s.x, s.isOutside) {
				c.Warn("some 'x' values beyond boundary knots may cause ill-conditioned bases")
			}
			return s.value(c, s.basis(c, s.x, 0, degree))
		},
	},
	{
		Name: "ns", Formals: "x, df = NULL, knots = NULL, intercept = FALSE, Boundary.knots = range(x)",
		Help:    "Returns a basis of cubic splines that are straight beyond the boundary knots.",
		Example: "lm(dist ~ splines::ns(speed, df = 3), cars)",
		Fn: func(c *rt.Call) value.Value {
			s := newSpline(c, 3, 1)
			// Rotate the basis so that all but two of its members have no curvature at either end.
			q := fit.Decompose(s.basis(c, s.boundary, 2, 3).T(), fit.Tolerance)
			return s.value(c, q.RotateRows(s.basis(c, s.x, 0, 1)).Columns(vec.Positions(q.Rows)[2:]))
		},
	},
}

// reuse returns the methods that evaluate a fitted basis on new data.
func reuse(name string, more ...string) []rt.Builtin {
	settings := func(basis value.Value) (args value.Items) {
		for _, attr := range append(more, "knots", "Boundary.knots", "intercept") {
			args.Add(attr, basis.Attr(attr))
		}
		return args
	}
	return []rt.Builtin{
		model.Method("predict."+name, "object, newx, ...", "Evaluates a spline basis at new points.", func(c *rt.Call) value.Value {
			if !c.Has("newx") {
				return c.Arg("object")
			}
			return c.DoWith("splines::"+name, value.Of(c.Arg("newx")).Join(settings(c.Arg("object"))))
		}),
		model.Method("makepredictcall."+name, "var, call", "Makes a spline term use the fitted knots on new data.",
			func(c *rt.Call) value.Value {
				if call := c.Arg("call"); !calls(call, name) || call.Len() < 2 {
					return call
				}
				call := c.Arg("call").Call()
				return value.NewCall(call.Fn, value.Of(call.Args[0]).Join(settings(c.Arg("var"))))
			}),
	}
}

type spline struct {
	x, inner, boundary []float64
	degree             int
}

// newSpline reads the knots. Without inner ones, the basis has fewest columns besides the intercept.
func newSpline(c *rt.Call, degree, fewest int) *spline {
	s := &spline{x: c.Floats("x"), degree: degree, inner: slices.Clone(c.Floats("knots"))}
	known := moments.Known(s.x)
	if c.Has("Boundary.knots") {
		s.boundary = slices.Sorted(slices.Values(c.Floats("Boundary.knots")))
	} else if len(known) > 0 {
		s.boundary = []float64{slices.Min(known), slices.Max(known)}
	}
	if len(s.boundary) != 2 || !fit.AllFinite(s.boundary) || !fit.AllFinite(s.inner) || s.boundary[0] == s.boundary[1] {
		panic(value.Errorf("a spline needs finite knots and two distinct boundary knots"))
	}
	if !c.Arg("df").IsNull() && c.Arg("knots").IsNull() {
		fewest += int(value.BoolToInt(c.Bool("intercept")))
		count := c.Int("df") - fewest
		if count < 0 {
			c.Warn("'df' was too small; have used %d", fewest)
		}
		shares := fit.Fill(max(count, 0), func(i int) float64 { return float64(i+1) * (1 / float64(count+1)) })
		s.inner = slices.Clone(c.Do("quantile", value.Floats(slices.DeleteFunc(known, s.isOutside)), value.Floats(shares)).Floats())
		s.moveInside(c)
	}
	return s
}

// moveInside moves knots that ties put on the boundary an eighth of the way to the next knot.
func (s *spline) moveInside(c *rt.Call) {
	inside := slices.DeleteFunc(slices.Clone(s.inner), func(k float64) bool { return slices.Contains(s.boundary, k) })
	if len(inside) == len(s.inner) {
		return
	}
	if len(inside) == 0 {
		panic(value.Errorf("all interior knots match left boundary knot"))
	}
	c.Warn("shoving 'interior' knots matching boundary knots to inside")
	for i, k := range s.inner {
		if side := slices.Index(s.boundary, k); side >= 0 {
			s.inner[i] += (inside[side*(len(inside)-1)] - k) / 8
		}
	}
}

func (s *spline) isOutside(x float64) bool { return x < s.boundary[0] || x > s.boundary[1] }

// basis returns a derivative of the B-splines at x. Beyond the boundary they continue as
// polynomials of the given degree.
func (s *spline) basis(c *rt.Call, x []float64, derivative, outerDegree int) linalg.Matrix {
	b := fit.NewBSplines(s.boundary[0], s.boundary[1], s.inner, s.degree)
	m, values := linalg.New(len(x), b.Count()), make([]float64, s.degree+1)
	add := func(i int, factor, at float64, derivative int) {
		first := b.Store(values, at, derivative)
		for k, height := range values {
			m.Data[(first+k)*m.Rows+i] += factor * height
		}
	}
	for i, at := range x {
		switch inside := max(s.boundary[0], min(at, s.boundary[1])); {
		case math.IsNaN(at):
			for j := range m.Cols {
				m.Set(i, j, value.NAFloat)
			}
		case inside != at && outerDegree < s.degree:
			add(i, at-inside, inside, 1)
			add(i, 1, inside, 0)
		default:
			add(i, 1, at, derivative)
		}
	}
	if c.Bool("intercept") {
		return m
	}
	return linalg.Matrix{Rows: m.Rows, Cols: m.Cols - 1, Data: m.Data[m.Rows:]}
}

func (s *spline) value(c *rt.Call, m linalg.Matrix) value.Value {
	return m.Value(c.Arg("x").Names(), formula.Numbers(c, m.Cols)).WithAttr("degree", value.Int(s.degree)).
		WithAttr("knots", value.Nums(s.inner...)).
		WithAttr("Boundary.knots", value.Nums(s.boundary...)).WithAttr("intercept", value.Bool(c.Bool("intercept"))).
		WithClass(c.Name(), "basis", "matrix")
}

func splineDesign(c *rt.Call) value.Value {
	knots, x, degree := slices.Sorted(slices.Values(c.Floats("knots"))), c.Floats("x"), c.Count("ord")-1
	switch {
	case degree < 0 || len(knots) <= degree+1:
		panic(value.Errorf("'ord' must be positive integer, at most the number of knots"))
	case !fit.AllFinite(knots) || !fit.AllFinite(x):
		panic(value.Errorf("'knots' and 'x' must be finite"))
	}
	low, high, last := knots[degree], knots[len(knots)-1-degree], knots[len(knots)-1]
	inner := fit.BSplines{Knots: knots, Degree: degree}
	padded := fit.BSplines{Knots: slices.Concat(fit.Repeat(knots[0], degree), knots, fit.Repeat(last, degree)), Degree: degree}
	out, derivatives := linalg.New(len(x), inner.Count()), vec.Floats(c, vec.Recycle(c.Arg("derivs"), len(x)))
	for i, at := range x {
		b, derivative := inner, int(derivatives[i])
		if at < low || at > high || low >= high {
			b = padded
		}
		switch {
		case derivative < 0 || derivative > degree:
			panic(value.Errorf("derivs = %d >= ord = %d, but should be in {0,..,ord-1}", derivative, degree+1))
		case (at < low || at > high) && !c.Bool("outer.ok"):
			panic(value.Errorf("the 'x' data must be in the range %g to %g unless you set 'outer.ok = TRUE'", low, high))
		case at < knots[0] || at > last || at == high && derivative == degree && degree > 0: // the last derivative jumps at the end
			continue
		}
		first, heights := b.At(at, derivative)
		for k, height := range heights {
			if j := first + k - (b.Count()-inner.Count())/2; j >= 0 && j < out.Cols {
				out.Set(i, j, height)
			}
		}
	}
	return out.Value(nil, nil)
}
