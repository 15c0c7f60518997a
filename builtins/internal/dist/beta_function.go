package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// These are the beta functions that a lab calls, by the methods of Fullerton (1977), which round as R's do.

// Beta is the beta function.
func Beta(a, b float64) float64 {
	if a > 1e-100 && b > 1e-100 && a+b < 171 {
		return 1 / rmath.Gamma(a+b) * rmath.Gamma(a) * rmath.Gamma(b)
	}
	return rmath.Exp(LogBeta(a, b))
}

// LogBeta cancels the large terms of Stirling's series by hand.
func LogBeta(a, b float64) float64 {
	small, large, sum := min(a, b), max(a, b), a+b
	switch {
	case small < 0:
		return nan
	case small == 0:
		return inf
	case large == inf:
		return -inf
	case small >= rmath.StirlingStart:
		return logRoot2Pi - rmath.Log(large)/2 + (rmath.StirlingRemainder(small) + rmath.StirlingRemainder(large) - rmath.StirlingRemainder(sum)) +
			float64((small-0.5)*rmath.Log(small/sum)) + float64(large*math.Log1p(-small/sum))
	case large >= rmath.StirlingStart:
		return rmath.LogGamma(small) + (rmath.StirlingRemainder(large) - rmath.StirlingRemainder(sum)) + small -
			float64(small*rmath.Log(sum)) + float64((large-0.5)*math.Log1p(-small/sum))
	case small < 1e-300:
		return rmath.LogGamma(small) + (rmath.LogGamma(large) - rmath.LogGamma(sum))
	}
	return rmath.Log(rmath.Gamma(small) * (rmath.Gamma(large) / rmath.Gamma(sum)))
}
