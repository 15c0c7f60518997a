package dist

import (
	"math"

	"mlr/runtime/heap"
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

// gammaLogs is the log of DGamma over a slice.
func gammaLogs(out, x []float64, shape, scale float64) {
	if !isModerate(shape) || !(scale > tiny && scale < inf) {
		abandon(out)
		return
	}
	constant := rmath.LogGamma(shape) + float64(shape*rmath.Log(scale))
	rmath.LogTo(out, x)
	for i, xi := range x {
		out[i] = gammaLog(xi, out[i], shape, scale, constant)
	}
	mendGammaLogs(out, x, shape, scale, leastExact(shape, constant))
}

func gammaLog(x, logX, shape, scale, constant float64) float64 {
	return float64((shape-1)*logX) - x/scale - constant
}

// VaryingGammaLogs is gammaLogs for parameters with one element or as many as x, as in a regression.
func VaryingGammaLogs(out, x, shape, scale []float64) {
	m, n, gammas, logScales := rmath.StepMask(shape), rmath.StepMask(scale), logGammas(shape), logs(scale)
	rmath.LogTo(out, x)
	for i, xi := range x {
		a, s := shape[i&m], scale[i&n]
		constant := gammas[i&m] + float64(a*logScales[i&n])
		if out[i] = gammaLog(xi, out[i], a, s, constant); !isModerate(a) || s <= tiny || !isExact(out[i], a, constant) {
			out[i] = nan
		}
	}
}

// isExact reports whether a log density is finite and has kept its digits beside terms of these sizes.
func isExact(y, a, b float64) bool { return math.Abs(y) >= leastExact(a, b) && math.Abs(y) < inf }

func betaLog(x, logX, a, b, constant float64) float64 {
	return float64((a-1)*logX) + float64((b-1)*logOf(1-x, x)) - constant
}

// VaryingBetaLogs is the same for betaLogs.
func VaryingBetaLogs(out, x, a, b []float64) {
	m, n, ofA, ofB, wholes := rmath.StepMask(a), rmath.StepMask(b), logGammas(a), logGammas(b), make([]float64, len(x))
	rmath.Add.To(wholes, a, b)
	rmath.LogGammaTo(wholes, wholes)
	rmath.LogTo(out, x)
	for i, xi := range x {
		logX := out[i]
		switch a, b := a[i&m], b[i&n]; {
		case !isModerate(a) || !isModerate(b):
			out[i] = nan
		case min(a, b) <= mostDefinedShape:
			out[i] = definedBetaLog(logX, rmath.Log1p(-xi), a, b, LogBeta(a, b))
		default:
			constant := ofA[i&m] + ofB[i&n] - wholes[i]
			if out[i] = betaLog(xi, logX, a, b, constant); !isExact(out[i], wholes[i], constant) {
				out[i] = nan
			}
		}
	}
}

func logGammas(x []float64) []float64 {
	out := make([]float64, len(x))
	rmath.LogGammaTo(out, x)
	return out
}

// With a shape up to this, R's log density is the definition, term by term.
const mostDefinedShape = 2

func definedBetaLogs(out, x []float64, a, b float64) {
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	rests, constant := *room, LogBeta(a, b)
	rmath.Mul.To(rests, x, []float64{-1})
	rmath.Log1pTo(rests, rests)
	rmath.LogTo(out, x)
	for i, logX := range out {
		out[i] = definedBetaLog(logX, rests[i], a, b, constant)
	}
}

func definedBetaLog(logX, logRest, a, b, constant float64) float64 {
	y := float64((a-1)*logX) + float64((b-1)*logRest) - constant
	return rmath.Choose(math.Abs(y) < inf, y, nan)
}

// betaLogs is the log of DBeta over a slice.
func betaLogs(out, x []float64, a, b float64) {
	if !isModerate(a) || !isModerate(b) {
		abandon(out)
		return
	}
	if min(a, b) <= mostDefinedShape {
		definedBetaLogs(out, x, a, b)
		return
	}
	whole := rmath.LogGamma(a + b)
	constant := rmath.LogGamma(a) + rmath.LogGamma(b) - whole
	rmath.LogTo(out, x)
	for i, xi := range x {
		out[i] = betaLog(xi, out[i], a, b, constant)
	}
	mendBetaLogs(out, x, a, b, leastExact(whole, constant))
}

// StudentLogs is the log of DT over a slice.
func StudentLogs(out, x []float64, df float64) {
	if !isModerate(df) {
		abandon(out)
		return
	}
	constant := rmath.LogGamma((df+1)/2) - rmath.LogGamma(df/2) - rmath.Log(math.Pi*df)/2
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

func logs(x []float64) []float64 {
	out := make([]float64, len(x))
	rmath.LogTo(out, x)
	return out
}

// NegBinomLogs is the log of DNegBinom over a slice. The chances p and q = 1 - p have one element or
// as many as x.
func NegBinomLogs(out, x []float64, size float64, p, q []float64) {
	if !isModerate(size) {
		abandon(out)
		return
	}
	var ways [tabledCounts]float64 // the log of each count's coefficient, once it is known
	m, table, base, logP, logQ := rmath.StepMask(p), logFactorials(), rmath.LogGamma(size), logs(p), logs(q)
	for i, count := range x {
		k, ok := tabled(count)
		if out[i] = nan; !ok || k == 0 && q[i&m] < smallChance || p[i&m] <= 0 || q[i&m] < 0 {
			continue
		}
		if k > 0 && ways[k] == 0 {
			ways[k] = rmath.LogGamma(count+size) - base - table[k]
		}
		out[i] = ways[k] + float64(size*logP[i&m]) + float64(count*logQ[i&m])
	}
}

// NegBinomMeanLogs is NegBinomLogs in terms of the mean.
func NegBinomMeanLogs(out, x []float64, size float64, mean []float64) {
	p, q := make([]float64, len(mean)), make([]float64, len(mean))
	for i, mu := range mean {
		q[i], p[i] = shares(mu, size)
	}
	NegBinomLogs(out, x, size, p, q)
}
