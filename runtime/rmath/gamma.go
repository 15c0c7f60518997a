package rmath

import "math"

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

// LogGamma returns the logarithm of the absolute value of the gamma function.
func LogGamma(x float64) float64 {
	rest, factor, power := splitLogGamma(x)
	return joinLogGamma(x, rest, Log(factor), power)
}

// splitLogGamma takes the logarithm out of LogGamma, since Go's own is slow: the result is about
// rest + power * log(factor).
func splitLogGamma(x float64) (rest, factor, power float64) {
	factor, power = 1, 1
	switch {
	case x >= StirlingStart && x < 1e100:
		return StirlingSeries(x), x, x - 0.5
	case x >= 3 && x < StirlingStart:
		for x >= 3 {
			x--
			factor *= x
		}
	case x > 0 && x < 0.5:
		x, factor, power = x+1, x, -1
	case math.IsInf(x, -1):
		x = -x
	}
	rest, _ = math.Lgamma(x)
	return rest, factor, power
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
