package curves

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var splines = []rt.Builtin{
	{
		Name: "spline", First: "y", Formals: `x, y = NULL, n = 3 * length(x), method = "fmm", xmin = min(x), xmax = max(x), xout, ties = mean`,
		Help:    "Interpolates between points with a cubic spline.",
		Example: "spline(1:4, c(1, 4, 9, 16), xout = 2.5)",
		Fn: func(c *rt.Call) value.Value {
			s := readSpline(c)
			at := outputPoints(c, floatOr(c, "xmin", s.x[0]), floatOr(c, "xmax", s.x[len(s.x)-1]))
			return value.Named("x", at).With("y", s.evaluate(vec.Floats(c, at), 0)).List()
		},
	},
	{
		Name: "splinefun", First: "y", Formals: `x, y = NULL, method = c("fmm", "periodic", "natural", "monoH.FC", "hyman"), ties = mean`,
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
	bends    []float64
	natural  bool // it is straight beyond the knots
	periodic bool
	slopes   []float64 // if set, the first derivative at each knot, which takes the place of bends
}

func readSpline(c *rt.Call) cubicSpline {
	method := c.Choice("method", "fmm", "periodic", "natural", "monoH.FC", "hyman")
	knots := readKnots(c)
	if len(knots.x) == 0 {
		panic(value.Errorf("zero non-NA points"))
	}
	s := cubicSpline{points: points{slices.Clone(knots.x), slices.Clone(knots.y)}, bends: make([]float64, len(knots.x)),
		natural: method == "natural" || method == "monoH.FC", periodic: method == "periodic"}
	switch {
	case s.periodic:
		s.solvePeriodic(c)
	case len(s.x) <= 2:
	case method == "monoH.FC":
		s.slopes = s.monotoneSlopes()
	default:
		if s.solve(); method == "hyman" {
			s.slopes = s.filteredSlopes()
		}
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

// secant is divided for one piece.
func (p points) secant(i int) float64 { return (p.y[i+1] - p.y[i]) / (p.x[i+1] - p.x[i]) }

// solve finds the bends from the tridiagonal equations. Unless the spline is natural, its ends have the
// third derivative of the cubic through four points (Forsythe, Malcolm and Moler 1977, section 4.4).
func (s cubicSpline) solve() {
	last, m := len(s.x)-1, s.bends
	below, middle, above := make([]float64, last+1), make([]float64, last+1), make([]float64, last+1)
	for i := 1; i < last; i++ {
		below[i], above[i] = s.x[i]-s.x[i-1], s.x[i+1]-s.x[i]
		middle[i], m[i] = 2*(below[i]+above[i]), 6*(s.secant(i)-s.secant(i-1))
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

// taylor returns the value and three derivatives at the knot from which x is reached.
func (s cubicSpline) taylor(knot int, isBefore bool) (terms [4]float64) {
	i := min(knot, len(s.x)-2)
	h := s.x[i+1] - s.x[i]
	secant, left, right := s.secant(i), s.bends[i], s.bends[i+1]
	if s.slopes != nil {
		left, right = (6*secant-4*s.slopes[i]-2*s.slopes[i+1])/h, (2*s.slopes[i]+4*s.slopes[i+1]-6*secant)/h
	}
	terms = [4]float64{s.y[knot], secant - h*(2*left+right)/6, left, (right - left) / h}
	if knot > i {
		terms[1], terms[2] = terms[1]+h*(left+right)/2, right
	}
	if s.natural && (isBefore || knot > i) {
		terms[2], terms[3] = 0, 0
	}
	return terms
}

func (s cubicSpline) evaluate(at []float64, derivative int) value.Value {
	out := heap.Unset[float64](len(at))
	rmath.Parallel(len(at), func(from, to int) {
		terms, knot, last := [4]float64{s.y[0]}, 0, len(s.x)-1
		for i, x := range at[from:to] {
			if period := s.x[last] - s.x[0]; s.periodic {
				x -= period * math.Floor((x-s.x[0])/period)
			}
			distance := 0.0
			if last > 0 {
				previous := knot
				if knot = s.segmentNear(x, knot); knot != previous || knot == 0 {
					terms = s.taylor(knot, x < s.x[0])
				}
				distance = x - s.x[knot]
			}
			if derivative == 0 {
				out[from+i] = terms[0] + (terms[1]+(terms[2]+terms[3]*distance/3)*distance/2)*distance
				continue
			}
			sum := terms[3]
			for k := 2; k >= derivative; k-- {
				sum = terms[k] + sum*distance/float64(k-derivative+1)
			}
			out[from+i] = sum
		}
	})
	return value.Floats(out)
}

// solvePeriodic finds the bends of a spline whose ends join. The equations are diagonally dominant,
// so each sweep of Gauss and Seidel at least halves the error.
func (s cubicSpline) solvePeriodic(c *rt.Call) {
	n := len(s.x) - 1
	if s.y[0] != s.y[n] {
		c.Warn("spline: first and last y values differ - using y[1] for both")
		s.y[n] = s.y[0]
	}
	for range 64 {
		for i := range n {
			before := (i + n - 1) % n
			a, b := s.x[before+1]-s.x[before], s.x[i+1]-s.x[i]
			s.bends[i] = (6*(s.divided(i, i+1)-s.divided(before, before+1)) - a*s.bends[before] - b*s.bends[(i+1)%n]) / (2 * (a + b))
		}
	}
	s.bends[n] = s.bends[0]
}

// secants returns the slopes of the chords on either side of a knot. An end has its one chord twice.
func (p points) secants(i int) (before, after float64) {
	left, right := max(i-1, 0), min(i, len(p.x)-2)
	return p.divided(left, left+1), p.divided(right, right+1)
}

// monotoneSlopes shrinks the means of the secants until no piece overshoots (Fritsch and Carlson 1980).
func (p points) monotoneSlopes() []float64 {
	m := value.Map(vec.Positions(len(p.x)), func(i int) float64 {
		before, after := p.secants(i)
		return (before + after) / 2
	})
	for i := range len(m) - 1 {
		secant := p.divided(i, i+1)
		a, b := m[i]/secant, m[i+1]/secant
		if u, v := 2*a+b-3, a+2*b-3; secant == 0 {
			m[i], m[i+1] = 0, 0
		} else if u > 0 && v > 0 && a*(u+v) < u*u {
			shrink := 3 / math.Hypot(a, b)
			m[i], m[i+1] = shrink*m[i], shrink*m[i+1]
		}
	}
	return m
}

// filteredSlopes limits the spline's slopes to three times the secants beside them (Hyman 1983).
func (s cubicSpline) filteredSlopes() []float64 {
	direction := math.Copysign(1, s.y[len(s.y)-1]-s.y[0])
	return value.Map(vec.Positions(len(s.x)), func(i int) float64 {
		before, after := s.secants(i)
		if direction*after < 0 {
			panic(value.Errorf("'y' must be increasing or decreasing"))
		}
		terms := s.taylor(i, false)
		return direction * min(max(direction*terms[1], 0), 3*min(direction*before, direction*after))
	})
}
