package dist

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"mlr/runtime/rmath"
)

// The studentized range, by the quadrature of Copenhaver and Holland (1988). It is good to about
// eight decimals.

type gaussRule struct{ nodes, weights []float64 }

func legendre(n int) func() gaussRule {
	return sync.OnceValue(func() gaussRule {
		rule := gaussRule{make([]float64, n), make([]float64, n)}
		quad.Legendre{}.FixedLocations(rule.nodes, rule.weights, 0, 1)
		return rule
	})
}

var rangeRule, scaleRule = legendre(12), legendre(16)

func (r gaussRule) integrate(from, width float64, f func(float64) float64) float64 {
	sum := 0.0
	for i, node := range r.nodes {
		sum += r.weights[i] * f(from+width*node)
	}
	return sum * width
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
		p += 2 * means * rangeRule().integrate(w/2+i*width, width, func(z float64) float64 {
			return DNorm(z, 0, 1, false) * rmath.Pow(max(0, standardNormal(z, Lower)-standardNormal(z-w, Lower)), means-1)
		})
	}
	return min(1, rmath.Pow(p, ranges))
}

// PTukey is the distribution function of the studentized range.
func PTukey(q, means, df, ranges float64, t Tail) float64 {
	switch {
	case !(df >= 2 && means >= 2 && ranges >= 1):
		return nan
	case q <= 0 || isInf(q):
		return t.edge(q > 0)
	case df > 25000:
		return t.fromLower(normalRange(q, ranges, means))
	}
	width := 2.0
	for _, limit := range []float64{100, 800, 5000} {
		if df > limit {
			width /= 2
		}
	}
	p := 0.0
	for i := 0.0; i < 50; i++ {
		piece := scaleRule().integrate(i*width, width, func(u float64) float64 {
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
	return t.fromLower(min(p, 1))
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
	miss := func(x float64) float64 { return PTukey(x, means, df, ranges, Lower) - t.lower(p) }
	previous := tukeyStart(t.lower(p), means, df)
	previousMiss, x := miss(previous), previous+1
	if previousMiss > 0 && previous > 1 {
		x = previous - 1
	}
	for range 50 {
		m := miss(x)
		x, previous, previousMiss = max(0, x-m*(x-previous)/(m-previousMiss)), x, m
		if math.Abs(x-previous) < 1e-4 {
			return x
		}
	}
	return invertPositive(p, t, 3,
		func(x float64, t Tail) float64 { return PTukey(x, means, df, ranges, t) },
		func(float64) float64 { return nan })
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
