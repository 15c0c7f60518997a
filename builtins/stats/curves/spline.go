package curves

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var splines = []rt.Builtin{
	{
		Name: "spline", Formals: `x, y = NULL, n = 3 * length(x), method = "fmm", xmin = min(x), xmax = max(x), xout, ties = mean`,
		Help:    "Interpolates between points with a cubic spline.",
		Example: "spline(1:4, c(1, 4, 9, 16), xout = 2.5)",
		Fn: func(c *rt.Call) value.Value {
			s := readSpline(c)
			at := outputPoints(c, floatOr(c, "xmin", s.x[0]), floatOr(c, "xmax", s.x[len(s.x)-1]))
			return value.Named("x", at).With("y", s.evaluate(vec.Floats(c, at), 0)).List()
		},
	},
	{
		Name: "splinefun", Formals: `x, y = NULL, method = c("fmm", "periodic", "natural", "monoH.FC", "hyman"), ties = mean`,
		Help:    "Returns the cubic spline through points, as a function.",
		Example: "splinefun(1:4, c(1, 4, 9, 16))(2.5)",
		Fn: func(c *rt.Call) value.Value {
			s := readSpline(c)
			return c.NewFunction(rt.Builtin{Name: "splinefun", Formals: "x, deriv = 0L", Fn: func(c *rt.Call) value.Value {
				if c.Count("deriv") > 3 {
					panic(value.Errorf("'deriv' must be between 0 and 3"))
				}
				return s.evaluate(vec.Floats(c, c.Arg("x")), c.Int("deriv"))
			}})
		},
	},
}

// A cubicSpline is held as its second derivative at each knot.
type cubicSpline struct {
	points
	bends   []float64
	natural bool // it is straight beyond the knots
}

func readSpline(c *rt.Call) cubicSpline {
	method := c.Choice("method", "fmm", "periodic", "natural", "monoH.FC", "hyman")
	if method != "fmm" && method != "natural" {
		panic(c.Unsupported(`method = "` + method + `"`))
	}
	knots := readKnots(c)
	if len(knots.x) == 0 {
		panic(value.Errorf("zero non-NA points"))
	}
	s := cubicSpline{points{append([]float64(nil), knots.x...), append([]float64(nil), knots.y...)}, make([]float64, len(knots.x)), method == "natural"}
	if len(s.x) > 2 {
		s.solve()
	}
	return s
}

// divided returns the divided difference over the knots from i to j.
func (p points) divided(i, j int) float64 {
	if i == j {
		return p.y[i]
	}
	return (p.divided(i+1, j) - p.divided(i, j-1)) / (p.x[j] - p.x[i])
}

// solve finds the bends from the tridiagonal equations. Unless the spline is natural, its ends have the
// third derivative of the cubic through four points (Forsythe, Malcolm and Moler 1977, section 4.4).
func (s cubicSpline) solve() {
	last, m := len(s.x)-1, s.bends
	below, middle, above := make([]float64, last+1), make([]float64, last+1), make([]float64, last+1)
	for i := 1; i < last; i++ {
		below[i], above[i] = s.x[i]-s.x[i-1], s.x[i+1]-s.x[i]
		middle[i], m[i] = 2*(below[i]+above[i]), 6*(s.divided(i, i+1)-s.divided(i-1, i))
	}
	if middle[0], middle[last] = 1, 1; !s.natural {
		if above[0], below[last] = -1, -1; last > 2 {
			m[0], m[last] = -6*below[1]*s.divided(0, 3), 6*above[last-1]*s.divided(last-3, last)
		}
	}
	for i := 1; i <= last; i++ {
		factor := below[i] / middle[i-1]
		middle[i], m[i] = middle[i]-factor*above[i-1], m[i]-factor*m[i-1]
	}
	m[last] /= middle[last]
	for i := last - 1; i >= 0; i-- {
		m[i] = (m[i] - above[i]*m[i+1]) / middle[i]
	}
}

// taylor returns the value and three derivatives at the knot from which x is reached, and the distance.
func (s cubicSpline) taylor(x float64) (terms [4]float64, distance float64) {
	knot := s.segment(x)
	if len(s.x) == 1 {
		return [4]float64{s.y[0]}, 0
	}
	i := min(knot, len(s.x)-2)
	h := s.x[i+1] - s.x[i]
	terms = [4]float64{s.y[knot], s.divided(i, i+1) - h*(2*s.bends[i]+s.bends[i+1])/6, s.bends[knot], (s.bends[i+1] - s.bends[i]) / h}
	if knot > i {
		terms[1] += h * (s.bends[i] + s.bends[i+1]) / 2
	}
	if s.natural && (x < s.x[0] || knot > i) {
		terms[3] = 0
	}
	return terms, x - s.x[knot]
}

func (s cubicSpline) evaluate(at []float64, derivative int) value.Value {
	return value.Floats(value.Map(at, func(x float64) float64 {
		terms, distance := s.taylor(x)
		sum := terms[3]
		for k := 2; k >= derivative; k-- {
			sum = terms[k] + sum*distance/float64(k-derivative+1)
		}
		return sum
	}))
}
