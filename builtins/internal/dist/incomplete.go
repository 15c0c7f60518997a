package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// hugeShape is where series and continued fractions, which take about sqrt(shape) steps near the
// mean, give way to Temme's (1979, 1982) uniform expansions.
const hugeShape = 1e9

// maxSteps bounds every series and continued fraction.
const maxSteps = 1 << 20

// tail expresses the lower tail m in the form t, through logarithms only when they are wanted.
func (m term) tail(t Tail) float64 {
	if t.Log && !t.Upper {
		return m.value(true)
	}
	return t.fromLower(min(m.value(false), 1))
}

// incompleteGamma returns a tail of the gamma distribution with shape a > 0 and scale 1.
func incompleteGamma(x, a float64, t Tail) float64 {
	switch {
	case x <= 0 || isInf(x) || isInf(a):
		return t.edge(x == inf)
	case a < 0.5 && x < 1.5:
		sum, power := 0.0, 1.0
		for n := 1.0; math.Abs(power) > epsilon*math.Abs(sum)/4; n++ {
			power *= -x / n
			sum += power / (a + n)
		}
		return t.fromLogLower(a*rmath.Log(x) - logGammaRatio(1, a) + math.Log1p(a*sum))
	case a > hugeShape && math.Abs(x-a) < a/1000:
		root := math.Copysign(math.Sqrt(2*deviance(a, x, a-x)), x-a)
		eta := root / math.Sqrt(a)
		return correctedNormal(root, (1./3-eta/12+2*eta*eta/135)/math.Sqrt(a), t)
	case x < a+1:
		sum, power := 1.0, 1.0
		for n := 1.0; power > epsilon*sum/8; n++ {
			power *= x / (a + n)
			sum += power
		}
		return gammaTerm(a, x).times(sum).tail(t)
	}
	if _, ok := doubled(a); ok && x < 500 {
		return t.Other().fromLower(wholeChisqTail(x, a))
	}
	// Legendre's continued fraction.
	fraction := continuedFraction(x-a+1, func(n float64) (float64, float64) { return n * (a - n), x - a + 2*n + 1 })
	return gammaTerm(a, x).times(a / fraction).tail(t.Other())
}

// wholeChisqTail is the finite series for the upper tail with a whole or half shape (Abramowitz and
// Stegun 1964, 26.4.4 and 26.4.5).
func wholeChisqTail(x, a float64) float64 {
	sum, power, k := 0.0, 1.0, a
	for ; k >= 1; k-- {
		power *= k / x
		sum += power
	}
	sum *= gammaTerm(a, x).value(false)
	if k > 0 {
		sum += math.Erfc(math.Sqrt(x))
	}
	return sum
}

// correctedNormal expresses the lower tail Phi(z) + correction * phi(z) in the form t.
func correctedNormal(z, correction float64, t Tail) float64 {
	if z > 0 {
		z, correction, t = -z, -correction, t.Other()
	}
	logP := standardNormal(z, Tail{Log: true})
	return t.fromLogLower(logP + math.Log1p(correction*rmath.Exp(DNorm(z, 0, 1, true)-logP)))
}

// continuedFraction returns first + a1/(b1 + a2/(b2 + ...)) by Steed's method (Barnett and others 1974).
func continuedFraction(first float64, terms func(n float64) (a, b float64)) float64 {
	sum, lost, carried, d := first, 0.0, 1.0, 0.0
	for n := 1.0; n < maxSteps; n++ {
		a, b := terms(n)
		d = 1 / (b + a*d)
		change := carried * a * d
		lost += change - (sum + change - sum)
		if sum, carried = sum+change, -change*d; !(n*math.Abs(change) > 2*epsilon*math.Abs(sum)) {
			break
		}
	}
	return sum + lost
}
