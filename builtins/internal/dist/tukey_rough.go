package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// This file finds the studentized range by the quadrature of Copenhaver and Holland (1988), as R
// documents. It has about eight digits, and as few as one for 2 degrees of freedom; labs print them.

// R's results show what it leaves out: chances under exp(-30), and the normal density beyond sqrt(60).
const (
	leastLogChance = -30
	leastChance    = 9.357622968840175e-14
	mostSquare     = 60
)

// roughNormalDF is the number of degrees of freedom beyond which the scale is taken as known.
const roughNormalDF = 25000

func flushed(p float64) float64 {
	if p < leastChance {
		return 0
	}
	return p
}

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
			if z*z > mostSquare {
				return 0
			}
			within := max(0, standardNormal(z, Lower)-standardNormal(z-w, Lower))
			return DNorm(z, 0, 1, false) * flushed(rmath.Pow(within, means-1))
		})
	}
	return min(1, flushed(rmath.Pow(p, ranges)))
}

// RoughTukey is the lower tail by the fixed quadrature, however far out.
func RoughTukey(q, means, df, ranges float64) float64 {
	switch {
	case !isTukey(means, df, ranges) || math.IsNaN(q):
		return nan
	case q <= 0 || isInf(q):
		return Lower.edge(q > 0)
	case df > roughNormalDF:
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
			if logDensity := DGamma(u, df/2, 4/df, true); logDensity > leastLogChance {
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

// roughHolds reports whether the quadrature's rounding stays under 1e-12 of a chance. It comes mostly
// from the constant of the scale's density, whose terms grow as df log df.
func roughHolds(chance, df float64) bool {
	rounding := 1e-14
	if df <= roughNormalDF {
		rounding += 1.5e-16 * df * rmath.Log(df)
	}
	return rounding < 1e-12*chance
}

// RoughQTukey inverts RoughTukey. As R documents, secant steps from the start of Lund and Lund (1983,
// AS 190) stop when they are shorter than 0.0001. The result is NaN if they do not stop, stop at what
// is no quantile, or stop under 1, where their tolerance is too coarse.
func RoughQTukey(p, means, df, ranges float64) (x, slope float64) {
	miss := func(x float64) float64 { return RoughTukey(x, means, df, ranges) - p }
	previous := tukeyStart(p, means, df)
	previousMiss, x := miss(previous), previous+1
	if previousMiss > 0 && previous > 1 {
		x = previous - 1
	}
	for i := 0; i < 50 && x < inf; i++ {
		m := miss(x)
		slope = (m - previousMiss) / (x - previous)
		x, previous, previousMiss = max(0, x-m*(x-previous)/(m-previousMiss)), x, m
		if math.Abs(x-previous) < 1e-4 {
			if x > 1 && math.Abs(m) < min(p, 1-p)/10 {
				return x, slope
			}
			break
		}
	}
	return nan, nan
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
