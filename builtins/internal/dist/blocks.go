package dist

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
)

// The functions here evaluate the commonest likelihoods over a slice with vector kernels, and give
// the same bits as the scalar functions. A parameter has one element or as many as x. Where the plain
// formula does not apply they store NaN, and the caller asks the scalar function.

// stride returns the mask that turns a position in x into one in a parameter.
func stride(parameter []float64) int {
	if len(parameter) == 1 {
		return 0
	}
	return -1
}

// chunk is the length of the scratch arrays.
const chunk = 128

// NormalDensities is DNorm over a slice.
func NormalDensities(out, x, mean, sd []float64, log bool) {
	rmath.Sub.To(out, x, mean)
	rmath.Div.To(out, out, sd)
	rmath.Mul.To(out, out, out)
	rmath.Mul.To(out, out, []float64{-0.5})
	switch {
	case !(slices.Min(sd) > 0):
		rmath.Mul.To(out, out, []float64{nan})
	case !log:
		rmath.ExpTo(out, out)
		rmath.Mul.To(out, out, []float64{invRoot2Pi})
		rmath.Div.To(out, out, sd)
	default:
		rmath.Sub.To(out, out, []float64{logRoot2Pi})
		rmath.Sub.To(out, out, logs(sd))
	}
}

// NormalTails is PNorm over a slice, for a positive sd and a tail that is not a logarithm.
func NormalTails(out, x, mean []float64, sd float64, upper bool) {
	if upper {
		sd = -sd
	}
	rmath.Sub.To(out, x, mean)
	rmath.Div.To(out, out, []float64{sd})
	for z := range slices.Chunk(out, chunk) {
		standardTails(z)
	}
}

// standardTails sorts z by range first, so that no branch depends on the data.
func standardTails(z []float64) {
	var central, outer [chunk]uint8
	var ratios, large, small [chunk]float64
	inside, outside := 0, 0
	for i, zi := range z {
		central[inside%chunk], outer[outside%chunk] = uint8(i), uint8(i)
		isCentral := 0
		if math.Abs(zi) <= normalQuartile {
			isCentral = 1
		}
		inside, outside = inside+isCentral, outside+1-isCentral
	}
	for _, i := range central[:inside] {
		z[i] = centralNormal(z[i])
	}
	for k, i := range outer[:outside] {
		y := math.Abs(z[i])
		ratios[k] = normalTailRatio(y)
		large[k], small[k] = halfSquare(y)
	}
	rmath.ExpTo(large[:outside], large[:outside])
	rmath.ExpTo(small[:outside], small[:outside])
	for k, i := range outer[:outside] {
		side := math.Copysign(1, z[i])
		z[i] = (1+side)/2 - float64(side*(large[k]*small[k]*ratios[k]))
	}
}

// PoissonLogs is the log of DPois over a slice.
func PoissonLogs(out, x, mean []float64) {
	rmath.LogTo(out[:len(mean)], mean)
	if len(mean) == 1 {
		rmath.Mul.To(out, x, []float64{out[0]})
	} else {
		rmath.Mul.To(out, x, out)
	}
	rmath.Sub.To(out, out, mean)
	table := logFactorials()
	for i, count := range x {
		if k, ok := tabled(count); ok {
			out[i] -= table[k]
		} else {
			out[i] = nan
		}
	}
}

// BinomialLogs is the log of DBinom over a slice.
func BinomialLogs(out, x, size, p []float64) {
	logP, logQ := logs(p), make([]float64, len(p))
	rmath.Sub.To(logQ, []float64{1}, p)
	rmath.LogTo(logQ, logQ)
	s, m, table := stride(size), stride(p), logFactorials()
	for i, count := range x {
		k, countTabled := tabled(count)
		n, sizeTabled := tabled(size[i&s])
		if out[i] = nan; countTabled && sizeTabled && k <= n && p[i&m]+count >= smallChance {
			out[i] = table[n] - table[k] - table[n-k] + float64(count*logP[i&m]) + float64(float64(n-k)*logQ[i&m])
		}
	}
}

// ExponentialLogs is the log of DExp over a slice, in terms of the rate.
func ExponentialLogs(out, x, rate []float64) {
	scale := make([]float64, len(rate))
	rmath.Div.To(scale, []float64{1}, rate)
	rmath.Div.To(out, x, scale)
	m, logScale := stride(rate), logs(scale)
	for i, xi := range x {
		if out[i] = -out[i] - logScale[i&m]; xi < 0 {
			out[i] = nan
		}
	}
}

// LogNormalLogs is the log of DLogNormal over a slice.
func LogNormalLogs(out, x, meanLog, sdLog []float64) {
	z := logs(x)
	rmath.Sub.To(z, z, meanLog)
	rmath.Div.To(z, z, sdLog)
	rmath.Mul.To(out, x, sdLog)
	rmath.LogTo(out, out)
	for i, zi := range z {
		out[i] = logNormalDensity(zi, out[i])
	}
}

// LogisticLogs is the log of DLogis over a slice.
func LogisticLogs(out, x, location, scale []float64) {
	z, m := make([]float64, len(x)), stride(scale)
	rmath.Sub.To(z, x, location)
	rmath.Div.To(z, z, scale)
	for i := range z {
		z[i] = -math.Abs(z[i])
	}
	rmath.ExpTo(out, z)
	for i, e := range out {
		out[i] = scale[i&m] * (1 + e) * (1 + e)
	}
	rmath.LogTo(out, out)
	rmath.Sub.To(out, z, out)
}

// Logistics is PLogis over a slice, for the standard distribution and the lower tail.
func Logistics(out, x []float64) {
	rmath.Mul.To(out, x, []float64{-1})
	rmath.ExpTo(out, out)
	rmath.Add.To(out, out, []float64{1})
	rmath.Div.To(out, []float64{1}, out)
}
