package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// A binomial tail of few trials is often a tie, such as 0.34375, so that its last bit decides what is
// printed. Here such tails come from the series BPSER and BUP of DiDonato and Morris (1992), in the
// regions and the order that give R's bit.

// mostTiedTrials is past the number of digits that a lab prints.
const mostTiedTrials = 12

// hasTies reports whether beta shapes are those of so few trials.
func hasTies(a, b float64) bool {
	return a+b <= mostTiedTrials+1 && min(a, b) >= 1 && a == math.Floor(a) && b == math.Floor(b)
}

// isShortDecimal reports whether x is a point of a coarse grid between 0 and 1.
func isShortDecimal(x float64) bool {
	return math.Abs(float64(80*x)-math.Floor(float64(80*x)+0.5)) < 1e-12 && x > 0.01 && x < 0.99
}

// tiedBetaDensity takes R's way to a density that may be a tie: by its definition, or from a binomial chance.
func tiedBetaDensity(x, a, b float64) float64 {
	if min(a, b) <= 2 {
		return rmath.Exp(float64((a-1)*rmath.Log(x)) + float64((b-1)*math.Log1p(-x)) - LogBeta(a, b))
	}
	return rmath.Exp(rmath.Log(a+b-1) + plainLogChance(a-1, b-1, x, 1-x))
}

// wholeBetaTail is betaTail, by those series where they apply.
func wholeBetaTail(a, b, x float64, t Tail) float64 {
	y := 0.5 - x + 0.5
	if !t.Log && hasTies(a, b) && min(x, y) > 1e-6 {
		if tail := tiedTail(a, b, x, y, t); !math.IsNaN(tail) {
			return tail
		}
	}
	return withChances(a, b, x, 1-x).betaTail(t)
}

// tiedTail gives NaN where the paper calls for an asymptotic expansion.
func tiedTail(a, b, x, y float64, t Tail) float64 {
	isPastMean := rmath.Choose(a <= b, a-float64((a+b)*x), float64((a+b)*y)-b) < 0
	if min(a, b) == 1 && x > 0.5 || min(a, b) > 1 && isPastMean {
		a, b, x, y, t = b, a, y, x, t.Other()
	}
	switch {
	case b == 1 || b*x <= 0.7 && (a > 1 || x < 0.1):
		return t.fromLower(betaSeries(a, b, x))
	case a == 1 && x >= 0.3:
		return t.Other().fromLower(betaSeries(b, a, y))
	case a > 1 && x <= 0.7:
		return t.fromLower(betaSteps(a, y, x, b-1) + betaSeries(a, 1, x))
	}
	return nan
}

// betaSeries is the lower tail as a power series, which ends because b is whole.
func betaSeries(a, b, x float64) float64 {
	sum, power := 0.0, 1.0
	for k := 1.0; k < b; k++ {
		power *= (0.5 - b/k + 0.5) * x
		sum += power / (a + k)
	}
	return rmath.Exp(float64(a*rmath.Log(x))-wholeLogBeta(a, b)) / a * (1 + float64(a*sum))
}

// betaSteps returns how much the lower tail at x falls when the first shape goes up from 1 by steps.
func betaSteps(b, x, y, steps float64) float64 {
	logX, logY := rmath.Log(x), rmath.Log(y)
	if x <= 0.375 {
		logY = math.Log1p(-x)
	} else if y <= 0.375 {
		logX = math.Log1p(-y)
	}
	scaling := rmath.Choose(steps > 1, 708, 0) // the paper's guard against underflow, which also rounds
	term := rmath.Exp(-scaling)
	sum := term
	for k := range int(steps) - 1 {
		term *= (1 + b + float64(k)) / float64(2+k) * x
		sum = float64(term) + sum
	}
	return float64(rmath.Exp(scaling) * rmath.Exp(logX+float64(b*logY)-wholeLogBeta(1, b)) * sum)
}

// wholeLogBeta brings the smaller shape down to 1, and then the larger unless Stirling's series suits it.
func wholeLogBeta(a, b float64) float64 {
	a, b = min(a, b), max(a, b)
	forSmall, forLarge := 1.0, 1.0
	for ; a > 1; a-- {
		ratio := (a - 1) / b
		forSmall *= ratio / (ratio + 1)
	}
	if b >= 8 {
		remainder := stirlingError(b) - stirlingError(b+1)
		return rmath.Log(forSmall) + (remainder - float64((b+0.5)*math.Log1p(1/b)) - (rmath.Log(b) - 1))
	}
	for ; b > 1; b-- {
		forLarge *= (b - 1) / b
	}
	return rmath.Log(forSmall) + rmath.Log(forLarge)
}
