package rmath

import (
	"math"
	"sync"
)

// Gamma and LogGamma follow Fullerton (1977) and round as R's do, because a likelihood's last bit
// shows in its numerical derivatives.

// LogRoot2Pi is log(2 pi) / 2.
const LogRoot2Pi = 0.918938533204672741780329736406

// StirlingStart is where StirlingSeries alone is accurate.
const StirlingStart = 10

// StirlingTerms are the coefficients of 1/x, 1/x^3, ... in Stirling's series.
var StirlingTerms = [...]float64{1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188, -691. / 360360, 1. / 156, -3617. / 122400}

// StirlingSeries returns what Stirling's approximation leaves of log(x!).
func StirlingSeries(x float64) float64 {
	c, z := &StirlingTerms, 1/(x*x)
	return Septic(z, &[8]float64{c[7], c[6], c[5], c[4], c[3], c[2], c[1], c[0]}) / x
}

// gammaSeries holds the first terms of the Chebyshev series of Gamma(1 + x) - 15/16 from 0 to 1.
var gammaSeries = [...]float64{
	0.00857119559098933, 0.004415381324841007, 0.05685043681599363, -0.00421983539641856, 0.0013268081812124603, -0.00018930245297988805,
}

// gammaStates are the two states of Clenshaw's recurrence after the next sixteen terms, multiplied
// out as polynomials in 4x - 2, highest power first. Their rounding does not show, and this is quicker.
var gammaStates = [2][2][8]float64{
	{
		{-1.18558450022199e-16, 6.9100517473721e-16, -2.36761431463828e-15, 1.44901275940543e-14, -9.77261887054343e-14, 5.8473621721138e-13, -3.47416637881213e-12, 2.08460689716649e-11},
		{-1.2510049272833285e-10, 7.502676516361141e-10, -4.497854404382049e-09, 2.6960458311980216e-08, -1.6126943560178925e-07, 9.675544510467866e-07, -5.709822354247235e-06, 3.504370795545874e-05},
	},
	{
		{0, -1.18558450022199e-16, 6.9100517473721e-16, -2.48617276466048e-15, 1.51811327687915e-14, -1.00330919920117e-13, 6.00608355154908e-13, -3.57722058839695e-12},
		{2.1463240469938107e-11, -1.2878360937442936e-10, 7.723653177526184e-10, -4.630429986866839e-09, 2.7755573666649373e-08, -1.6603634507968052e-07, 9.961285611119803e-07, -5.880766107337324e-06},
	},
}

// gammaNearOne returns Gamma(1 + x), for x from 0 to 1.
func gammaNearOne(x float64) float64 {
	t, s := 2*(2*x-1), &gammaStates
	eighth := (t * t) * (t * t) * ((t * t) * (t * t))
	latest := float64(eighth*Septic(t, &s[0][0])) + Septic(t, &s[0][1])
	earlier := float64(eighth*Septic(t, &s[1][0])) + Septic(t, &s[1][1])
	var earliest float64
	for i := len(gammaSeries) - 1; i >= 0; i-- {
		latest, earlier, earliest = float64(t*latest)-earlier+gammaSeries[i], latest, earlier
	}
	return (latest-earliest)/2 + 15./16
}

// StirlingRemainder is the error of Stirling's formula, by a Chebyshev series in (10/x)^2 that is short
// enough to be out in the sixteenth place, as R's is.
func StirlingRemainder(x float64) float64 {
	t := 400/(x*x) - 2
	third := float64(t*6.221098041892606e-14) - 1.809129475572494e-11
	second := float64(t*third) + (9.81082564692473e-09 - 6.221098041892606e-14)
	first := float64(t*second) - third - 1.384948176067564e-05
	return (float64(t*first) - second + 0.16663894804518634 - second) / 2 / x
}

// Gamma is the gamma function.
func Gamma(x float64) float64 {
	switch isWhole := x == math.Floor(x); {
	case isWhole && x <= 0:
		return math.NaN()
	case isWhole && x <= 50:
		return wholeGammas()[int(x)]
	case !(x > 0 && x < 171):
		return math.Gamma(x)
	case x > StirlingStart:
		return Exp(float64((x-0.5)*Log(x)) - x + LogRoot2Pi + StirlingRemainder(x))
	}
	fraction := x - math.Floor(x)
	product := gammaNearOne(fraction)
	if x < 1 {
		return product / x
	}
	for factor := fraction + 1; factor < x; factor++ {
		product *= factor
	}
	return product
}

var wholeGammas = sync.OnceValue(func() *[51]float64 {
	table := &[51]float64{1: 1}
	for i := 2; i < len(table); i++ {
		table[i] = table[i-1] * float64(i-1)
	}
	return table
})

// LogGamma returns the logarithm of the absolute value of the gamma function.
func LogGamma(x float64) float64 {
	if i := int(2 * x); float64(i) == 2*x && uint(i) < uint(len(halfLogGammas)) {
		return halfLogGammas[i]
	}
	return logGamma(x)
}

// halfLogGammas holds LogGamma at 0, 1/2, 1, ..., which the shapes of priors often are.
var halfLogGammas = func() (table [64]float64) {
	for i := range table {
		table[i] = logGamma(float64(i) / 2)
	}
	return table
}()

func logGamma(x float64) float64 {
	rest, factor, power := splitLogGamma(x)
	return joinLogGamma(x, rest, Log(factor), power)
}

// splitLogGamma takes the logarithm out of LogGamma, so that a kernel can find it: the result is about
// rest + power * log(factor).
func splitLogGamma(x float64) (rest, factor, power float64) {
	switch {
	case math.IsInf(x, 0):
		return math.Inf(1), 1, 1
	case x > StirlingStart:
		return StirlingRemainder(x), x, x - 0.5
	case x > 1e-300:
		return 0, Gamma(x), 1
	case x > 0:
		return 0, x, -1
	}
	rest, _ = math.Lgamma(x)
	return rest, 1, 1
}

func joinLogGamma(x, rest, log, power float64) float64 {
	if power > 1 {
		return LogRoot2Pi + float64(power*log) - x + rest
	}
	return rest + float64(power*log)
}

// LogGammaTo stores the LogGamma of each element of x in dst, which may be x.
func LogGammaTo(dst, x []float64) {
	var rests, logs, powers [64]float64
	for from := 0; from < len(x); from += len(logs) {
		part := x[from:min(len(x), from+len(logs))]
		for i, v := range part {
			rests[i], logs[i], powers[i] = splitLogGamma(v)
		}
		LogTo(logs[:], logs[:len(part)])
		for i, v := range part {
			dst[from+i] = joinLogGamma(v, rests[i], logs[i], powers[i])
		}
	}
}
