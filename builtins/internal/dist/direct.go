package dist

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// With moderate shapes the textbook formula for a log density loses only its last digits, and it is
// several times quicker than the saddle-point form. Each function here serves one value and a slice
// alike: it takes the constant once, and stores NaN where the formula does not apply.

// isModerate reports whether the formulas suit a shape.
func isModerate(shape float64) bool { return shape > 1e-3 && shape < 100 }

func abandon(out []float64) {
	for i := range out {
		out[i] = nan
	}
}

// GammaLogs is the log of DGamma over a slice.
func GammaLogs(out, x []float64, shape, scale float64) {
	if !isModerate(shape) || !(scale > tiny && scale < inf) {
		abandon(out)
		return
	}
	constant := logGamma(shape) + shape*rmath.Log(scale)
	rmath.LogTo(out, x)
	for i, xi := range x {
		out[i] = float64((shape-1)*out[i]) - xi/scale - constant
	}
}

// BetaLogs is the log of DBeta over a slice.
func BetaLogs(out, x []float64, a, b float64) {
	if !isModerate(a) || !isModerate(b) {
		abandon(out)
		return
	}
	constant := logGamma(a) + logGamma(b) - logGamma(a+b)
	rmath.LogTo(out, x)
	for i, xi := range x {
		out[i] = float64((a-1)*out[i]) + float64((b-1)*logOf(1-xi, xi)) - constant
	}
}

// StudentLogs is the log of DT over a slice.
func StudentLogs(out, x []float64, df float64) {
	if !isModerate(df) {
		abandon(out)
		return
	}
	constant := logGamma((df+1)/2) - logGamma(df/2) - rmath.Log(math.Pi*df)/2
	for i, xi := range x {
		if out[i] = 1 + xi*xi/df; out[i] == inf {
			out[i] = nan
		}
	}
	rmath.LogTo(out, out)
	for i, y := range out {
		out[i] = constant - float64((df+1)/2*y)
	}
}

// NegBinomLogs is the log of DNegBinomMean over a slice. The mean has one element or as many as x.
func NegBinomLogs(out, x []float64, size float64, mean []float64) {
	if !isModerate(size) || !(slices.Min(mean) >= 0) {
		abandon(out)
		return
	}
	var ways [tabledCounts]float64 // the log of each count's coefficient, once it is known
	m, table, base := stride(mean), logFactorials(), logGamma(size)
	for i, count := range x {
		k, ok := tabled(count)
		if out[i] = nan; !ok {
			continue
		}
		if k > 0 && ways[k] == 0 {
			ways[k] = logGamma(count+size) - base - table[k]
		}
		q, p := shares(mean[i&m], size)
		out[i] = ways[k] + float64(size*logOf(p, q)) + float64(count*rmath.Log(q))
	}
}
