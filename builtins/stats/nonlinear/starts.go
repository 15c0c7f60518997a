package nonlinear

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// profile is the mean response at each distinct input, in order. Each self-starting curve is first
// straightened by a transformation, which gives the start of a separable fit (Pinheiro and Bates 2000, appendix C).
type profile struct {
	c       *rt.Call
	x, y    []float64
	control model.Fit
	trace   bool
}

func (d *profile) average(x, y []float64) {
	rows := fit.Where(min(len(x), len(y)), func(i int) bool { return value.IsFinite(x[i] + y[i]) })
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(x[a], x[b]) })
	for len(rows) > 0 {
		run := 1
		for run < len(rows) && x[rows[run]] == x[rows[0]] {
			run++
		}
		d.x, d.y, rows = append(d.x, x[rows[0]]), append(d.y, rmath.Mean(fit.Take(y, rows[:run]))), rows[run:]
	}
}

// line returns the intercept and slope of v on u, over the points where both are finite.
func line(u, v []float64) (intercept, slope float64) {
	rows := fit.Where(len(u), func(i int) bool { return value.IsFinite(u[i] + v[i]) })
	if len(rows) < 2 {
		panic(notFinite())
	}
	b := fit.Decompose(linalg.Column(fit.Repeat(1, len(rows))).Beside(linalg.Column(fit.Take(u, rows))), fit.Tolerance).Coef(fit.Take(v, rows))
	return b[0], b[1]
}

// separable returns the parameters, and then the coefficients, of the best fit of the columns that row gives.
func (d profile) separable(row func(x float64, p []float64) []float64, start ...float64) []float64 {
	m := &curve{c: d.c, y: d.y, roots: fit.Repeat(1, len(d.y)), free: vec.Positions(len(start)), control: d.control, trace: d.trace, separable: true}
	m.right = func(p []float64) value.Value {
		rows := slices.Concat(value.Map(d.x, func(x float64) []float64 { return row(x, p) })...)
		return linalg.Matrix{Rows: len(rows) / len(d.x), Cols: len(d.x), Data: rows}.T().Value(nil, nil)
	}
	return m.accept(m.gaussNewton(m.at(start))).all()
}

// asymptote guesses the level that the responses approach at the end where one of them is.
func (d profile) asymptote(end float64) float64 {
	low, high := slices.Min(d.y), slices.Max(d.y)
	if high-end < end-low {
		return high + (high-low)/8
	}
	return low - (high-low)/8
}

func (d profile) limit() float64 { return d.asymptote(d.y[len(d.y)-1]) }

func logSize(y float64) float64 { return rmath.Log(math.Abs(y)) }

// logRate guesses how fast the responses approach their limit.
func (d profile) logRate() float64 {
	limit := d.limit()
	_, slope := line(d.x, value.Map(d.y, func(y float64) float64 { return logSize(y - limit) }))
	return rmath.Log(-slope)
}

// midpoint guesses the centre and scale of a logistic curve.
func (d profile) midpoint() (centre, scale float64) {
	low, width := slices.Min(d.y), slices.Max(d.y)-slices.Min(d.y)
	return line(value.Map(d.y, func(y float64) float64 {
		share := (y - low + float64(0.05*width)) / (1.1 * width)
		return rmath.Log(share / (1 - share))
	}), d.x)
}

func (d profile) logistic() []float64 {
	centre, scale := d.midpoint()
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{rise(x, p[0], p[1])} }, centre, scale)
	return []float64{b[2], b[0], b[1]}
}

func (d profile) fourParameter() []float64 {
	centre, scale := d.midpoint()
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{1, rise(x, p[0], rmath.Exp(p[1]))} }, centre, logSize(scale))
	return []float64{b[2], b[2] + b[3], b[0], rmath.Exp(b[1])}
}

func (d profile) michaelis() []float64 {
	reciprocal := func(x float64) float64 { return 1 / x }
	intercept, slope := line(value.Map(d.x, reciprocal), value.Map(d.y, reciprocal))
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{x / (p[0] + x)} }, math.Abs(slope/intercept))
	return []float64{b[1], b[0]}
}

func (d profile) asymptotic() []float64 {
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{1 - fade(x, p[0]), fade(x, p[0])} }, d.logRate())
	return []float64{b[1], b[2], b[0]}
}

func (d profile) delayed() []float64 {
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{1, fade(x, p[0])} }, d.logRate())
	return []float64{b[1], b[0], rmath.Exp(-b[0]) * rmath.Log(-b[2]/b[1])}
}

func (d profile) fromOrigin() []float64 {
	limit := d.limit()
	rates := fit.Fill(len(d.x), func(i int) float64 { return rmath.Log(1-d.y[i]/limit) / d.x[i] })
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{1 - fade(x, p[0])} },
		logSize(rmath.Mean(slices.DeleteFunc(rates, func(r float64) bool { return !value.IsFinite(r) }))))
	return []float64{b[1], b[0]}
}

// peeled fits the slow decay to the later half, and the fast one to what that leaves of the earlier.
func (d profile) peeled() []float64 {
	early := len(d.x) - max(3, int(math.RoundToEven(float64(len(d.x))/2)))
	height, slow := line(d.x[early:], value.Map(d.y[early:], logSize))
	_, fast := line(d.x[:early], fit.Fill(early, func(i int) float64 { return logSize(d.y[i] - rmath.Exp(height+float64(slow*d.x[i]))) }))
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{fade(x, p[0]), fade(x, p[1])} }, logSize(fast), logSize(slow))
	return []float64{b[2], b[0], b[3], b[1]}
}

func (d profile) gompertz() []float64 {
	logs := d
	logs.y, logs.trace = value.Map(d.y, rmath.Log), false
	b := logs.separable(func(x float64, p []float64) []float64 { return []float64{1, 1 - fade(x, p[0])} }, logs.logRate())
	b = d.separable(func(x float64, p []float64) []float64 { return []float64{rmath.Exp(-p[0] * rmath.Pow(p[1], x))} }, b[2], fade(1, b[0]))
	return []float64{b[2], b[0], b[1]}
}

func (d profile) weibull() []float64 {
	first, limit := d.asymptote(d.y[0]), d.limit()
	rate, power := line(value.Map(d.x, rmath.Log), value.Map(d.y, func(y float64) float64 { return rmath.Log(-rmath.Log((limit - y) / (limit - first))) }))
	b := d.separable(func(x float64, p []float64) []float64 { return []float64{1, -fade(rmath.Pow(x, p[1]), p[0])} }, rate, power)
	return []float64{b[2], b[3], b[0], b[1]}
}
