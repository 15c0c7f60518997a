package dist

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"mlr/runtime/rmath"
)

// The asymptotic series in 1/x^2, highest power first (Abramowitz and Stegun 1964, 6.3.18 and 6.4.12).
var (
	digammaSeries  = [8]float64{-3617. / 8160, 1. / 12, -691. / 32760, 1. / 132, -1. / 240, 1. / 252, -1. / 120, 1. / 12}
	trigammaSeries = [8]float64{-3617. / 510, 7. / 6, -691. / 2730, 5. / 66, -1. / 30, 1. / 42, -1. / 30, 1. / 6}
)

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Digamma takes the asymptotic series some whole steps up, and recurs downward (Amos 1983). Like
// trigamma, it adds in the order that gives R's last bit.
func Digamma(x float64) float64 {
	if isPole(x) {
		return nan
	} else if x < 0 {
		return Digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	}
	steps := max(0, 9-math.Floor(x))
	z := 1 / ((x + steps) * (x + steps))
	sum := float64(z*rmath.Septic(z, &digammaSeries)) + 0.5/(x+steps)
	for k := steps - 1; k >= 0; k-- {
		sum += 1 / (x + k)
	}
	return rmath.Log(x+steps) - sum
}

// trigamma does likewise for a positive x.
func trigamma(x float64) float64 {
	steps := max(0, 10-math.Floor(x))
	top := x + steps
	first, z := 1/top, 1/(top*top)
	if top < 1e6 { // beyond, this rounding would cost digits
		first = rmath.Exp(-rmath.Log(top))
	}
	sum := float64((float64(z*rmath.Septic(z, &trigammaSeries)) + (0.5/top + 1)) * first)
	for k := steps - 1; k >= 0; k-- {
		square := float64((x + k) * (x + k))
		term := 1 / square
		if square > tiny { // one rounding, as a power has
			term += (math.FMA(-term, square, 1) - float64(term*math.FMA(x+k, x+k, -square))) * term
		}
		sum += term
	}
	return sum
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
