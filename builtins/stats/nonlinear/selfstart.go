package nonlinear

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// shape is a curve that finds its own starting values: it is linear in some parameters, and the
// others are searched over a grid.
type shape struct {
	name, formals, help string
	at                  func(x float64, p []float64) float64
	grids               []grid // one for each parameter; nil if the curve is linear in it
}

// grid maps a share from 0 to 1 to a plausible value, given the range of the input.
type grid func(share, low, high float64) float64

func location(share, low, high float64) float64 { return low + (1.5*share-0.25)*(high-low) }
func length(share, low, high float64) float64   { return (high - low) * math.Pow(10, 3*share-2.5) }
func logRate(share, low, high float64) float64  { return -math.Log(length(share, low, high)) }
func positive(share, _, _ float64) float64      { return math.Pow(10, 3*share-1.5) }
func decay(share, low, high float64) float64    { return math.Exp(-1 / length(share, low, high)) }
func anyLog(share, _, _ float64) float64        { return 30*share - 25 }
func signed(share, low, high float64) float64 {
	return math.Copysign(length(math.Abs(2*share-1), low, high), share-0.5)
}

func fade(x, logRate float64) float64 { return rmath.Exp(-rmath.Exp(logRate) * x) }

var shapes = []shape{
	{"SSlogis", "input, Asym, xmid, scal", "a logistic curve",
		func(x float64, p []float64) float64 { return p[0] / (1 + rmath.Exp((p[1]-x)/p[2])) }, []grid{nil, location, signed}},
	{"SSfpl", "input, A, B, xmid, scal", "a logistic curve between two levels", func(x float64, p []float64) float64 {
		return p[0] + (p[1]-p[0])/(1+rmath.Exp((p[2]-x)/p[3]))
	}, []grid{nil, nil, location, length}},
	{"SSmicmen", "input, Vm, K", "the Michaelis-Menten curve",
		func(x float64, p []float64) float64 { return p[0] * x / (p[1] + x) }, []grid{nil, length}},
	{"SSasymp", "input, Asym, R0, lrc", "an exponential approach to a level",
		func(x float64, p []float64) float64 { return p[0] + (p[1]-p[0])*fade(x, p[2]) }, []grid{nil, nil, logRate}},
	{"SSasympOff", "input, Asym, lrc, c0", "an exponential approach to a level after a delay", func(x float64, p []float64) float64 {
		return p[0] * (1 - fade(x-p[2], p[1]))
	}, []grid{nil, logRate, location}},
	{"SSasympOrig", "input, Asym, lrc", "an exponential approach to a level from the origin",
		func(x float64, p []float64) float64 { return p[0] * (1 - fade(x, p[1])) }, []grid{nil, logRate}},
	{"SSbiexp", "input, A1, lrc1, A2, lrc2", "a sum of two exponential decays", func(x float64, p []float64) float64 {
		return p[0]*fade(x, p[1]) + p[2]*fade(x, p[3])
	}, []grid{nil, logRate, nil, logRate}},
	{"SSgompertz", "x, Asym, b2, b3", "the Gompertz growth curve",
		func(x float64, p []float64) float64 { return p[0] * rmath.Exp(-p[1]*rmath.Pow(p[2], x)) }, []grid{nil, positive, decay}},
	{"SSweibull", "x, Asym, Drop, lrc, pwr", "the Weibull growth curve", func(x float64, p []float64) float64 {
		return p[0] - p[1]*fade(rmath.Pow(x, p[3]), p[2])
	}, []grid{nil, nil, anyLog, positive}},
}

var selfStarting = []rt.Builtin{
	shapes[0].builtin(), shapes[1].builtin(), shapes[2].builtin(), shapes[3].builtin(), shapes[4].builtin(),
	shapes[5].builtin(), shapes[6].builtin(), shapes[7].builtin(), shapes[8].builtin(),
}

func (s shape) builtin() rt.Builtin {
	return rt.Builtin{
		Name: s.name, Formals: s.formals, Help: "Evaluates " + s.help + ", for which nls needs no starting values.",
		Example: s.name + "(1:3" + strings.Repeat(", 0.5", len(s.grids)) + ")",
		Fn: func(c *rt.Call) value.Value {
			x := vec.Floats(c, c.At(0))
			columns := fit.Fill(len(s.grids), func(j int) []float64 { return vec.Floats(c, vec.Recycle(c.At(j+1), len(x))) })
			p := make([]float64, len(columns))
			return value.Floats(fit.Fill(len(x), func(i int) float64 {
				for j, column := range columns {
					p[j] = column[i]
				}
				return s.at(x[i], p)
			}))
		},
	}
}

// selfStart returns rough parameters if the right side of a formula is a self-starting curve.
func selfStart(c *rt.Call, f value.Value, scope *rt.Env) (start value.Items) {
	left, right := formula.Sides(f)
	k := slices.IndexFunc(shapes, func(s shape) bool { return s.name == right.Callee() })
	if k < 0 || right.Len() != len(shapes[k].grids)+2 {
		return start
	}
	args := rt.MatchCall(c.Provided(right.Callee()), right, scope, true).Call().Args
	x, y := vec.Floats(c, c.Eval(args[0], scope)), vec.Floats(c, c.Eval(left, scope))
	known := fit.Where(min(len(x), len(y)), func(i int) bool { return value.IsFinite(x[i] + y[i]) })
	if len(known) <= len(shapes[k].grids) {
		panic(value.Errorf("too few distinct input values to fit this curve"))
	}
	for j, guess := range shapes[k].guess(fit.Take(x, known), fit.Take(y, known)) {
		start.Add(rt.Label(args[j+1]), value.Float(guess))
	}
	return start
}

func (s shape) guess(x, y []float64) []float64 {
	const points = 24
	linear := fit.Where(len(s.grids), func(j int) bool { return s.grids[j] == nil })
	best, least, low, high := fit.Repeat(1, len(s.grids)), math.Inf(1), slices.Min(x), slices.Max(x)
	for cell := range int(math.Pow(points, float64(len(s.grids)-len(linear)))) {
		p, basis := make([]float64, len(s.grids)), fit.NewMatrix(len(x), len(linear))
		for j := len(p) - 1; j >= 0; j-- {
			if s.grids[j] != nil {
				p[j], cell = s.grids[j](float64(cell%points)/(points-1), low, high), cell/points
			}
		}
		for k, j := range linear {
			p[j] = 1
			copy(basis.Col(k), value.Map(x, func(a float64) float64 { return s.at(a, p) }))
			p[j] = 0
		}
		q := fit.Decompose(basis, fit.Tolerance)
		if rss := fit.SumSquares(q.Resid(y), nil); q.Rank == len(linear) && rss < least*(1-1e-9) {
			for k, b := range q.Coef(y) {
				p[linear[k]] = b
			}
			best, least = p, rss
		}
	}
	return best
}
