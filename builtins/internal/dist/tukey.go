package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The studentized range is found by the quadrature of Copenhaver and Holland (1988), as R documents,
// so that the same digits are printed. In a tail under farTukeyTail its rounding would show in those
// digits, and adaptive quadrature takes over.
const farTukeyTail = 1e-6

// normalRange returns the chance that several ranges of normal means are all under w, in Hartley's form.
func normalRange(w, ranges, means float64) float64 {
	const far = 8
	if w/2 >= far {
		return 1
	}
	pieces := 3.0
	if w > 3 {
		pieces = 2
	}
	p, width := rmath.Pow(2*standardNormal(w/2, Lower)-1, means), (far-w/2)/pieces
	for i := 0.0; i < pieces; i++ {
		p += 2 * means * gauss12().integrate(w/2+i*width, width, func(z float64) float64 {
			return DNorm(z, 0, 1, false) * rmath.Pow(max(0, standardNormal(z, Lower)-standardNormal(z-w, Lower)), means-1)
		})
	}
	return min(1, rmath.Pow(p, ranges))
}

// PTukey is the distribution function of the studentized range.
func PTukey(q, means, df, ranges float64, t Tail) float64 {
	p := RoughTukey(q, means, df, ranges)
	if min(p, 1-p) < farTukeyTail && q > 0 && q < inf && means < 1e15 {
		return exactTukey(q, means, df, ranges, t)
	}
	return t.fromLower(p)
}

// RoughTukey is the lower tail by the fixed quadrature, however far out.
func RoughTukey(q, means, df, ranges float64) float64 {
	switch {
	case !(df >= 2 && means >= 2 && ranges >= 1) || math.IsNaN(q):
		return nan
	case q <= 0 || isInf(q):
		return Lower.edge(q > 0)
	case df > 25000:
		return normalRange(q, ranges, means)
	}
	width := 2.0
	for _, limit := range []float64{100, 800, 5000} {
		if df > limit {
			width /= 2
		}
	}
	p := 0.0
	for i := 0.0; i < 50; i++ {
		piece := gauss16().integrate(i*width, width, func(u float64) float64 {
			if logDensity := DGamma(u, df/2, 4/df, true); logDensity > -30 {
				return normalRange(q*math.Sqrt(u/2), ranges, means) * rmath.Exp(logDensity)
			}
			return 0
		})
		if piece <= 1e-16 && (i+1)*width >= 2 {
			break
		}
		p += piece
	}
	return min(p, 1)
}

func exactTukey(q, means, df, ranges float64, t Tail) float64 {
	typical := 1 + rmath.Log(means*ranges)
	return fromEitherTail(t, q > typical, func(upper bool) float64 {
		logTail := func(u float64) float64 {
			logOne := logRangeTail(rmath.Log(q)+u, means, upper)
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
		return logMeanOverScale(df, logTail, logRatio(typical, q))
	})
}

// logRangeTail returns the log of a tail of the range of normal means at exp(logW), by integrating
// over the largest.
func logRangeTail(logW, means float64, upper bool) float64 {
	w, logLower := rmath.Exp(logW), Tail{Log: true}
	switch {
	case w > 40+2*rmath.Log(means) && upper: // two pairs are hardly ever both so far apart
		return rmath.Log(means*(means-1)) + standardNormal(-w/math.Sqrt2, logLower)
	case w > 40+2*rmath.Log(means):
		return 0
	}
	others := func(z float64) float64 { return (means - 1) * logNormalWithin(z-w/2, w, logW) }
	if upper {
		others = func(z float64) float64 {
			below := standardNormal(z, logLower)
			return (means-1)*below + log1mExp((means-1)*log1mExp(min(0, standardNormal(z-w, logLower)-below)))
		}
	}
	return min(0, rmath.Log(means)+logIntegral(func(z float64) float64 { return logNormalDensity(z, 0) + others(z) }, w/2, 1))
}

// logNormalWithin returns the log of the standard normal chance of an interval of width w.
func logNormalWithin(middle, w, logW float64) float64 {
	if s, h := middle*middle, w*w; w < 0.01 {
		return logW + logNormalDensity(middle, 0) + math.Log1p(h*((s-1)/24+h*((s-6)*s+3)/1920))
	}
	near := standardNormal(w/2-math.Abs(middle), Tail{Log: true})
	return near + log1mExp(standardNormal(-w/2-math.Abs(middle), Tail{Log: true})-near)
}

// QTukey is the quantile function of the studentized range. As R documents, secant steps from the
// start of Lund and Lund (1983, AS 190) stop when they are shorter than 0.0001.
func QTukey(p, means, df, ranges float64, t Tail) float64 {
	if !(df >= 2 && means >= 2 && ranges >= 1) {
		return nan
	}
	if x, ok := t.boundary(p, 0, inf); ok {
		return x
	}
	start := 1 + rmath.Log(means*ranges)
	if lower := t.lower(p); min(lower, 1-lower) >= farTukeyTail {
		if x, ok := secantTukey(lower, means, df, ranges); ok {
			return x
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

// secantTukey reports false if its steps do not stop, stop at what is no quantile, or stop under 1,
// where their tolerance is too coarse.
func secantTukey(p, means, df, ranges float64) (float64, bool) {
	miss := func(x float64) float64 { return RoughTukey(x, means, df, ranges) - p }
	previous := tukeyStart(p, means, df)
	previousMiss, x := miss(previous), previous+1
	if previousMiss > 0 && previous > 1 {
		x = previous - 1
	}
	for i := 0; i < 50 && x < inf; i++ {
		m := miss(x)
		x, previous, previousMiss = max(0, x-m*(x-previous)/(m-previousMiss)), x, m
		if math.Abs(x-previous) < 1e-4 {
			return x, x > 1 && math.Abs(m) < min(p, 1-p)/10
		}
	}
	return 0, false
}

func tukeyStart(p, means, df float64) float64 {
	y := math.Sqrt(-2 * rmath.Log(0.5-0.5*p)) // Odeh and Evans's (1974) normal quantile
	z := y + ((((y*-0.453642210148e-4-0.204231210125)*y-0.342242088547)*y-1)*y+0.322232421088)/
		((((y*0.38560700634e-2+0.103537752850)*y+0.531103462366)*y+0.588581570495)*y+0.993484626060e-1)
	slope := 0.8832 - 0.2368*z
	if df < 120 {
		z += (z + z*z*z) / df / 4
		slope = 0.8832 - 0.2368*z + (1.208*z-1.214)/df
	}
	return z * (slope*rmath.Log(means-1) + 1.4142)
}
