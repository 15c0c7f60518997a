package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// Where a density is near 1, the terms of its log cancel. They are then added again in two doubles.

// leastExact returns the least sum of terms of these sizes that keeps 12 digits.
func leastExact(a, b float64) float64 { return (math.Abs(a) + math.Abs(b)) / 1024 }

// leastSaddle is leastExact for the saddle-point forms. With huge shapes two doubles do no better.
func leastSaddle(shape float64) float64 {
	if shape > 1e4 {
		return 0
	}
	return 1. / 128
}

// addLogGamma adds sign * log(Gamma(x)), from an exact factorial or by Stirling's series at x + n.
func addLogGamma(sum *rmath.Accumulator, sign, x float64) {
	const start = 2 * rmath.StirlingStart
	if x == math.Trunc(x) && x < start {
		sum.AddLog(sign, halfFactorials[2*int(x-1)])
		return
	}
	for x < start {
		sum.AddLog(-sign, x)
		x = stepUp(sum, sign, x, 1)
	}
	sum.AddLog(sign*x, x)
	sum.AddLog(-sign/2, x)
	sum.Add(-sign * x)
	sum.Add(sign * rmath.StirlingSeries(x))
	sum.Add(sign * logRoot2Pi)
	sum.Add(sign * -3.8782941580672414e-17) // what a double leaves of that constant
}

// stepUp returns x + step, rounded, and adds what the rounding changes in sign * log(Gamma(x + step)).
func stepUp(sum *rmath.Accumulator, sign, x, step float64) float64 {
	next := x + step
	if lost := min(x, step) - (next - max(x, step)); lost != 0 {
		sum.Add(sign * lost * Digamma(next))
	}
	return next
}

// mendGammaLogs finds again the log densities that are smaller than least.
func mendGammaLogs(out, x []float64, shape, scale, least float64) {
	mend(out, least, func(sum *rmath.Accumulator) {
		sum.AddLog(-shape, scale)
		addLogGamma(sum, -1, shape)
	}, func(sum rmath.Accumulator, i int) float64 {
		ratio := x[i] / scale
		sum.AddLog(shape, x[i])
		sum.AddLog(-1, x[i])
		return sum.Plus(-ratio).Plus(math.FMA(ratio, scale, -x[i]) / scale).Value()
	})
}

func mendBetaLogs(out, x []float64, a, b, least float64) {
	mend(out, least, func(sum *rmath.Accumulator) {
		addLogGamma(sum, -1, a)
		addLogGamma(sum, -1, b)
		addLogGamma(sum, 1, stepUp(sum, 1, a, b))
	}, func(sum rmath.Accumulator, i int) float64 {
		rest := 1 - x[i]
		sum.AddLog(a, x[i])
		sum.AddLog(-1, x[i])
		sum.AddLog(b, rest)
		sum.AddLog(-1, rest)
		return sum.Plus((b - 1) * (1 - rest - x[i]) / rest).Value()
	})
}

// mend adds up the constant terms only if some element needs them. An exact 0 is left as it is.
func mend(out []float64, least float64, addConstant func(*rmath.Accumulator), finish func(rmath.Accumulator, int) float64) {
	var constant *rmath.Accumulator
	for i, y := range out {
		if math.Abs(y) < least && y != 0 {
			if constant == nil {
				constant = new(rmath.Accumulator)
				addConstant(constant)
			}
			out[i] = finish(*constant, i)
		}
	}
}
