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

// Each node of a piece of the scale's integral has its own integral, of up to three pieces.
const (
	scaleNodes     = 16
	mostRangeNodes = scaleNodes * 3 * 12
)

// rangePieces returns how the integral for the range w is cut up.
func rangePieces(w float64) (pieces int, width float64) {
	const far = 8
	switch {
	case w/2 >= far:
		return 0, 0
	case w > 3:
		return 2, (far - w/2) / 2
	}
	return 3, (far - w/2) / 3
}

// normalRanges replaces each w by the chance that several ranges of normal means are all under it, in
// Hartley's form. It takes them together so that the integrand runs on the vector kernels.
func normalRanges(ws []float64, ranges, means float64) {
	var tops, bottoms [mostRangeNodes]float64
	rule, n := gauss12(), 0
	for _, w := range ws {
		pieces, width := rangePieces(w)
		for i := range pieces {
			for _, node := range rule.nodes {
				z := w/2 + float64(i)*width + width*node
				tops[n], bottoms[n], n = z, z-w, n+1
			}
		}
	}
	heights := rangeIntegrand(tops[:n], bottoms[:n], means)
	for k, w := range ws {
		pieces, width := rangePieces(w)
		p := rmath.Pow(2*standardNormal(w/2, Lower)-1, means)
		for range pieces {
			p, heights = p+2*means*rule.weigh(heights, width), heights[len(rule.nodes):]
		}
		if ws[k] = 1; pieces > 0 {
			ws[k] = min(1, flushed(rmath.Pow(p, ranges)))
		}
	}
}

// rangeIntegrand returns, in place of bottoms, the density that one mean is at each top and the others
// are between it and its bottom.
func rangeIntegrand(tops, bottoms []float64, means float64) []float64 {
	var room [mostRangeNodes]float64
	spare, centre := room[:len(tops)], []float64{0}
	NormalTails(spare, tops, centre, 1, Lower)
	NormalTails(bottoms, bottoms, centre, 1, Lower)
	for i, below := range spare {
		bottoms[i] = max(0, below-bottoms[i])
	}
	rmath.PowTo(bottoms, bottoms, []float64{means - 1})
	NormalDensities(spare, tops, centre, []float64{1}, false)
	for i, z := range tops {
		if bottoms[i] = spare[i] * flushed(bottoms[i]); z*z > mostSquare {
			bottoms[i] = 0
		}
	}
	return bottoms
}

// The positive half of Gauss's rule of 16 points (Abramowitz and Stegun 1964, table 25.4). The density of the scale
// magnifies an error in the last bit of a node, and TukeyHSD's smallest p-values consist of such rounding.
var (
	scaleAbscissas = [scaleNodes / 2]float64{
		0.98940093499164993260, 0.94457502307323257608, 0.86563120238783174388, 0.75540440835500303390,
		0.61787624440264374845, 0.45801677765722738634, 0.28160355077925891323, 0.09501250983763744019,
	}
	scaleWeights = [scaleNodes / 2]float64{
		0.02715245941175409485, 0.06225352393864789286, 0.09515851168249278481, 0.12462897125553387205,
		0.14959598881657673208, 0.16915651939500253819, 0.18260341504492358887, 0.18945061045506849629,
	}
)

// scalePiece integrates the chance of the range q over a stretch of the squared scale's density.
func scalePiece(from, width, q, means, df, ranges float64) (sum float64) {
	var weights, densities [scaleNodes]float64
	ws, half := make([]float64, 0, scaleNodes), width/2
	constant := float64(df/2*rmath.Log(df)) - float64(df*math.Ln2) - rmath.LogGamma(df/2) + rmath.Log(half)
	for _, side := range [...]float64{-half, half} {
		for i, x := range scaleAbscissas {
			u := from + half + float64(side*x)
			if logDensity := constant + float64((df/2-1)*rmath.Log(u)) - float64(u*df/4); logDensity > leastLogChance {
				weights[len(ws)], densities[len(ws)] = scaleWeights[i], rmath.Exp(logDensity)
				ws = append(ws, q*math.Sqrt(u/2))
			}
		}
	}
	normalRanges(ws, ranges, means)
	for i, chance := range ws {
		sum += float64(chance * weights[i] * densities[i])
	}
	return sum
}

// RoughTukey is the lower tail by the fixed quadrature, however far out.
func RoughTukey(q, means, df, ranges float64) float64 {
	switch {
	case !isTukey(means, df, ranges) || math.IsNaN(q):
		return nan
	case q <= 0 || isInf(q):
		return Lower.edge(q > 0)
	case df > roughNormalDF:
		chance := []float64{q}
		normalRanges(chance, ranges, means)
		return chance[0]
	}
	width := 2.0
	for _, limit := range []float64{100, 800, 5000} {
		if df > limit {
			width /= 2
		}
	}
	p := 0.0
	for i := 0.0; i < 50; i++ {
		piece := scalePiece(i*width, width, q, means, df, ranges)
		if piece <= 1e-16 && (i+1)*width >= 2 {
			break
		}
		p += piece
	}
	return min(p, 1)
}

// roughHolds reports whether the quadrature's rounding stays under 1e-12 of a chance.
func roughHolds(chance float64) bool { return chance > 1e-3 }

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
