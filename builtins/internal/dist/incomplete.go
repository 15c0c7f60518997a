package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// largeShape is where series and continued fractions, which take about sqrt(shape) steps near the
// mean, give way there to Temme's (1979) uniform expansion. Past hugeShape it is used further out.
const largeShape, hugeShape = 50, 1e9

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
	// R subtracts the smaller tail from 1 with one rounding, which shows in 1 - pchisq(x, df).
	if !t.Log && (t.Upper && x < a-1 || !t.Upper && x > a+1) {
		return 1 - incompleteGamma(x, a, t.Other())
	}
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
	case a > largeShape && math.Abs(x-a) < min(0.3*a, 8*math.Sqrt(a)) || a > hugeShape && math.Abs(x-a) < a/1000:
		return uniformGamma(x, a, t)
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

// temmeTerms are the coefficients of eta, eta^2, ... in eta/(x/a - 1), where a eta^2/2 is the deviance.
var temmeTerms = [...]float64{
	-1. / 3, 1. / 12, -2. / 135, 1. / 864, 1. / 2835, -0.0001787551440329218, 3.919263178522438e-05, -2.185448510679992e-06,
	-1.85406221071516e-06, 8.296711340953087e-07, -1.7665952736826078e-07, 6.707853543401498e-09, 1.0261809784240309e-08,
	-4.382036018453353e-09, 9.14769958223679e-10, -2.5514193994946248e-11,
}

// uniformGamma sums Temme's expansion by the backward recurrence of Gil, Segura and Temme (2012).
func uniformGamma(x, a float64, t Tail) float64 {
	root, shrink := math.Copysign(math.Sqrt(2*deviance(a, x, a-x)), x-a), 1/a
	spread := math.Sqrt(shrink)
	eta, sum, next, afterNext := root*spread, 0.0, 0.0, 0.0
	for m := len(temmeTerms) - 1; m >= 0; m-- {
		next, afterNext = temmeTerms[m]+float64(m+2)*shrink*afterNext, next
		sum = sum*eta + next
	}
	return correctedNormal(root, -sum*spread/(1+afterNext*shrink), t)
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
	if z > -10 {
		return t.fromLower(standardNormal(z, Lower) + correction*DNorm(z, 0, 1, false))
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
