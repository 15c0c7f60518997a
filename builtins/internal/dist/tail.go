// Package dist has the densities (D), distribution functions (P) and quantiles (Q) of R's standard
// families, with full relative accuracy in both tails. An invalid parameter gives NaN.
package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// Tail says in what form a probability is given or wanted.
type Tail struct {
	Upper bool // P(X > x) and not P(X <= x)
	Log   bool
}

// The two plain tails.
var (
	Lower = Tail{}
	Upper = Tail{Upper: true}
)

var (
	nan = math.NaN()
	inf = math.Inf(1)
)

const (
	epsilon    = 0x1p-52
	tiny       = 0x1p-1022
	logRoot2Pi = rmath.LogRoot2Pi
	invRoot2Pi = 0.398942280401432677939946059934
)

// Other returns the opposite tail, on the same scale.
func (t Tail) Other() Tail { return Tail{!t.Upper, t.Log} }

// flipIf returns the opposite tail if flip is set.
func (t Tail) flipIf(flip bool) Tail { return Tail{t.Upper != flip, t.Log} }

// edge returns the probability below the support or, if above is set, beyond it.
func (t Tail) edge(above bool) float64 {
	if above != t.Upper {
		return one(t.Log)
	}
	return zero(t.Log)
}

// fromLower expresses the lower tail p in the form t.
func (t Tail) fromLower(p float64) float64 {
	switch {
	case !t.Upper:
		return logIf(p, t.Log)
	case t.Log:
		return logOf(1-p, p)
	}
	return 0.5 - p + 0.5
}

// fromLogLower expresses the lower tail exp(logP) in the form t.
func (t Tail) fromLogLower(logP float64) float64 {
	switch {
	case !t.Upper:
		return expUnless(logP, t.Log)
	case t.Log:
		return log1mExp(logP)
	}
	return -math.Expm1(logP)
}

// fromEitherTail expresses a probability in the form t, given the log of each tail. One near 1
// comes from the other tail. The guess says whether the upper is the smaller.
func fromEitherTail(t Tail, guess bool, logTail func(upper bool) float64) float64 {
	logP := logTail(guess)
	if logP > -0.01 {
		guess = !guess
		logP = logTail(guess)
	}
	return t.flipIf(guess).fromLogLower(min(0, logP))
}

// lower returns the lower tail that p stands for.
func (t Tail) lower(p float64) float64 {
	switch {
	case t.Log && t.Upper:
		return -math.Expm1(p)
	case t.Log:
		return rmath.Exp(p)
	case t.Upper:
		return 0.5 - p + 0.5
	}
	return p
}

// logLower returns the logarithm of the lower tail that p stands for.
func (t Tail) logLower(p float64) float64 {
	switch {
	case t.Log && t.Upper:
		return log1mExp(p)
	case t.Log:
		return p
	case t.Upper:
		return math.Log1p(-p)
	}
	return rmath.Log(p)
}

// boundary returns the quantile of a p that is not strictly a probability, for the support lo to hi.
func (t Tail) boundary(p, lo, hi float64) (x float64, ok bool) {
	switch {
	case !(p >= zero(t.Log) && p <= one(t.Log)):
		return nan, true
	case p == t.edge(false):
		return lo, true
	case p == t.edge(true):
		return hi, true
	}
	return 0, false
}

func zero(log bool) float64 {
	if log {
		return -inf
	}
	return 0
}

func one(log bool) float64 {
	if log {
		return 0
	}
	return 1
}

func logIf(p float64, log bool) float64 {
	if log {
		return rmath.Log(p)
	}
	return p
}

func expUnless(logP float64, log bool) float64 {
	if log {
		return logP
	}
	return rmath.Exp(logP)
}

// times multiplies a density, which may be a logarithm, by a plain factor.
func times(density, factor float64, log bool) float64 {
	if log {
		return density + rmath.Log(factor)
	}
	return density * factor
}

// over divides a density, which may be a logarithm, by a plain divisor.
func over(density, divisor float64, log bool) float64 {
	if log {
		return density - rmath.Log(divisor)
	}
	return density / divisor
}

// log1mExp returns log(1 - exp(x)) for x <= 0 (Mächler 2012).
func log1mExp(x float64) float64 {
	if x > -math.Ln2 {
		return rmath.Log(-math.Expm1(x))
	}
	return math.Log1p(-rmath.Exp(x))
}

// log1pExp returns log(1 + exp(x)).
func log1pExp(x float64) float64 {
	if x > 18 {
		return x + rmath.Exp(-x)
	}
	return math.Log1p(rmath.Exp(x))
}

func isInf(x float64) bool { return math.Abs(x) > math.MaxFloat64 }

// IsFractional reports whether x is too far from a whole number to be a count.
func IsFractional(x float64) bool {
	return math.Abs(x-math.RoundToEven(x)) > 1e-9*max(1, math.Abs(x))
}

// floorCount rounds the argument of a discrete distribution function down, forgiving rounding error.
func floorCount(x float64) float64 { return math.Floor(x + 1e-7) }
