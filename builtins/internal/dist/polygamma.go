package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"mlr/runtime/rmath"
)

// asymptoticStart is where the series for digamma and trigamma are accurate.
const asymptoticStart = 12

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Digamma recurs upward and then uses the asymptotic series (Abramowitz and Stegun 1964, 6.3.18).
func Digamma(x float64) float64 {
	if isPole(x) {
		return nan
	} else if x < 0 {
		return Digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	}
	var sum rmath.Accumulator
	for ; x < asymptoticStart; x++ {
		sum.Add(-1 / x)
	}
	z := 1 / (x * x)
	sum.Add(rmath.Log(x))
	sum.Add(-0.5/x - z*(1.0/12-z*(1.0/120-z*(1.0/252-z*(1.0/240-z*(1.0/132-z*(691.0/32760-z/12)))))))
	return sum.Value()
}

// trigamma does likewise for a positive x (6.4.12).
func trigamma(x float64) float64 {
	var sum rmath.Accumulator
	for ; x < asymptoticStart; x++ {
		sum.Add(1 / (x * x))
	}
	z := 1 / (x * x)
	sum.Add(1 / x)
	sum.Add(z * (0.5 + (1.0/6-z*(1.0/30-z*(1.0/42-z*(1.0/30-z*(5.0/66-z*(691.0/2730-z*7/6))))))/x))
	return sum.Value()
}

// Polygamma returns a derivative of Digamma.
func Polygamma(x, order float64) float64 {
	switch order = math.Round(order); {
	case order == 0:
		return Digamma(x)
	case order < 0 || order > 100 || math.IsNaN(x) || x < -1e6:
		return nan
	case isPole(x):
		return inf
	case x == inf:
		return 0
	case order == 1 && x > 0:
		return trigamma(x)
	}
	return math.Pow(-1, order+1) * math.Gamma(order+1) * mathext.Zeta(order+1, x)
}
