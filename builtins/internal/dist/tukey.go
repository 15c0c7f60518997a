package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The studentized range has R's value wherever R's method fixes twelve digits, and its true value
// elsewhere. That is in the tails, where the method's own error is also at its largest.

func isTukey(means, df, ranges float64) bool { return df >= 2 && means >= 2 && ranges >= 1 }

// PTukey is the distribution function of the studentized range.
func PTukey(q, means, df, ranges float64, t Tail) float64 {
	p := RoughTukey(q, means, df, ranges)
	if !math.IsNaN(p) && !roughHolds(min(p, 1-p)) && q > 0 && q < inf && means < 1e15 {
		return exactTukey(q, means, df, ranges, t)
	}
	return t.fromLower(p)
}

// QTukey is the quantile function of the studentized range.
func QTukey(p, means, df, ranges float64, t Tail) float64 {
	if !isTukey(means, df, ranges) {
		return nan
	}
	if x, ok := t.boundary(p, 0, inf); ok {
		return x
	}
	start := 1 + rmath.Log(means*ranges)
	if lower := t.lower(p); min(lower, 1-lower) > 1e-6 {
		x, slope := RoughQTukey(lower, means, df, ranges)
		if roughHolds(x * slope) {
			return x
		}
		if x > 0 {
			start = x
		}
	}
	// The slope that Newton's method needs is a difference quotient.
	_, smaller := smallerTail(p, t)
	last := nan
	return positiveLaw{
		func(x float64, t Tail) float64 {
			last = exactTukey(x, means, df, ranges, t)
			return last
		},
		func(x float64) (term, float64) {
			const h = 1e-6
			return term{last, math.Abs(exactTukey(x*(1+h), means, df, ranges, smaller)-last) / h}, nan
		},
	}.invert(p, t, start)
}

func exactTukey(q, means, df, ranges float64, t Tail) float64 {
	typical, grid := 1+rmath.Log(means*ranges), newRangeGrid(means)
	return fromEitherTail(t, q > typical, func(upper bool) float64 {
		logTail := func(u float64) float64 {
			logOne := logRangeTail(rmath.Log(q)+u, means, upper, grid)
			switch {
			case !upper:
				return ranges * logOne
			case logOne < -100:
				return logOne + rmath.Log(ranges)
			}
			return log1mExp(ranges * log1mExp(logOne))
		}
		if df > normalDF {
			return logTail(0)
		}
		return logSmoothIntegral(overScale(df, logTail, logRatio(typical, q)))
	})
}

// logRangeTail returns the log of a tail of the range of normal means at exp(logW), by integrating
// over the largest.
func logRangeTail(logW, means float64, upper bool, grid *rangeGrid) float64 {
	w, logLower := rmath.Exp(logW), Tail{Log: true}
	switch {
	case w > 40+2*rmath.Log(means) && upper: // two pairs are hardly ever both so far apart
		return rmath.Log(means*(means-1)) + standardNormal(-w/math.Sqrt2, logLower)
	case w > 40+2*rmath.Log(means):
		return 0
	case grid != nil && w < widestGridRange && (upper || w > 0.1):
		return min(0, rmath.Log(grid.tail(w, upper)))
	}
	others := func(z float64) float64 { return (means - 1) * logNormalWithin(z-w/2, w, logW) }
	if upper {
		others = func(z float64) float64 {
			below := standardNormal(z, logLower)
			return (means-1)*below + log1mExp((means-1)*log1mExp(min(0, standardNormal(z-w, logLower)-below)))
		}
	}
	return min(0, rmath.Log(means)+logSmoothIntegral(func(z float64) float64 { return logNormalDensity(z, 0) + others(z) }, w/2, 1))
}

// A rangeGrid does that integral where nothing underflows, by the trapezoid rule on the vector kernels.
type rangeGrid struct {
	means                   int
	step                    float64 // to suit a product of so many normal factors
	z, below, density, room []float64
}

const gridReach, widestGridRange = 9, 30

// newRangeGrid returns nil unless there are a few whole means.
func newRangeGrid(means float64) *rangeGrid {
	if means > 90 || means != math.Floor(means) {
		return nil
	}
	step := 0.7 / math.Sqrt(means)
	n := int((2*gridReach+widestGridRange/2)/step) + 2
	g := &rangeGrid{int(means), step, make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
	for i := range g.z {
		g.z[i] = step * (float64(i) - math.Floor(gridReach/step))
	}
	NormalTails(g.below, g.z, []float64{0}, 1, Lower)
	NormalDensities(g.density, g.z, []float64{0}, []float64{1}, false)
	return g
}

func (g *rangeGrid) tail(w float64, upper bool) float64 {
	from, heights := int(rmath.Choose(upper, w/2, 0)/g.step), g.room[:int(2*gridReach/g.step)+1]
	NormalTails(heights, g.z[from:][:len(heights)], []float64{w}, 1, Lower)
	for i, far := range heights {
		below, allNear, anyFar := g.below[from+i], 1.0, 0.0 // chances for the other means so far
		for range g.means - 1 {
			allNear, anyFar = allNear*(below-far), float64(anyFar*below)+float64(allNear*far)
		}
		heights[i] = rmath.Choose(upper, anyFar, allNear)
	}
	return float64(g.means) * g.step * rmath.Dot(heights, g.density[from:])
}

// logNormalWithin returns the log of the standard normal chance of an interval of width w.
func logNormalWithin(middle, w, logW float64) float64 {
	if s, h := middle*middle, w*w; w < 0.01 {
		return logW + logNormalDensity(middle, 0) + math.Log1p(h*((s-1)/24+h*((s-6)*s+3)/1920))
	}
	near := standardNormal(w/2-math.Abs(middle), Tail{Log: true})
	return near + log1mExp(standardNormal(-w/2-math.Abs(middle), Tail{Log: true})-near)
}
