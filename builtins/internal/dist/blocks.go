package dist

import (
	"mlr/runtime/rmath"
)

// The functions here evaluate the commonest likelihoods over a slice, with one vector exp or log.
// A parameter has one element or as many as x. Where the plain formula does not apply they store
// NaN, and the caller asks the scalar function.

// stride returns the mask that turns a position in x into one in a parameter.
func stride(parameter []float64) int {
	if len(parameter) == 1 {
		return 0
	}
	return -1
}

// NormalDensities is DNorm over a slice.
func NormalDensities(out, x, mean, sd []float64, log bool) {
	m, s := stride(mean), stride(sd)
	switch {
	case log && s == 0:
		logSD := rmath.Log(sd[0])
		for i, xi := range x {
			out[i] = logNormalDensity((xi-mean[i&m])/sd[0], logSD)
		}
	case log:
		rmath.LogTo(out, sd)
		for i, xi := range x {
			out[i] = logNormalDensity((xi-mean[i&m])/sd[i], out[i])
		}
	default:
		for i, xi := range x {
			z := (xi - mean[i&m]) / sd[i&s]
			out[i] = -0.5 * z * z
		}
		rmath.ExpTo(out, out)
		const atFive = 3.7266532e-6 // just over exp(-25/2)
		for i, e := range out {
			if out[i] = invRoot2Pi * e / sd[i&s]; e < atFive || sd[i&s] < 0 {
				out[i] = nan
			}
		}
	}
}

// PoissonLogs is the log of DPois over a slice.
func PoissonLogs(out, x, mean []float64) {
	m, table := stride(mean), logFactorials()
	rmath.LogTo(out[:len(mean)], mean)
	for i := len(x) - 1; i >= 0; i-- {
		if k, ok := tabled(x[i]); ok {
			out[i] = float64(x[i]*out[i&m]) - mean[i&m] - table[k]
		} else {
			out[i] = nan
		}
	}
}

// BernoulliLogs is the log of DBinom over a slice, for a size of one.
func BernoulliLogs(out, x, p []float64) {
	m := stride(p)
	for i, xi := range x {
		switch pi := p[i&m]; {
		case xi == 1 && pi <= 1:
			out[i] = pi
		case xi == 0 && pi >= smallChance:
			out[i] = 1 - pi
		default:
			out[i] = nan
		}
	}
	rmath.LogTo(out, out)
}

// Logistics is PLogis over a slice, for the standard distribution and the lower tail.
func Logistics(out, x []float64) {
	for i, xi := range x {
		out[i] = -xi
	}
	rmath.ExpTo(out, out)
	for i, e := range out {
		out[i] = 1 / (1 + e)
	}
}
