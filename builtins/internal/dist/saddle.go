package dist

import (
	"math"
	"sync"

	"mlr/runtime/rmath"
)

// This file has Loader's (2000) saddle-point forms of the binomial and Poisson terms, which avoid
// the cancellation between large logarithms, and the gamma-function ratios built on the same series.

// stirlingHalves holds stirlingError at 0, 1/2, 1, ...
var stirlingHalves = func() (table [512]float64) {
	for i := 1; i < len(table); i++ {
		table[i] = smallStirlingError(float64(i) / 2)
	}
	return table
}()

// stirlingError returns log(x!) less Stirling's approximation to it.
func stirlingError(x float64) float64 {
	if i := int(2 * x); float64(i) == 2*x && uint(i) < uint(len(stirlingHalves)) {
		return stirlingHalves[i]
	}
	if x >= rmath.StirlingStart {
		return rmath.StirlingSeries(x)
	}
	return rmath.LogGamma(x+1) - (x+0.5)*rmath.Log(x) + x - logRoot2Pi
}

// smallStirlingError is exact to the last digit: it climbs to the range of the series.
// Each step is (x + 1/2) log(1 + 1/x) - 1.
func smallStirlingError(x float64) float64 {
	sum := 0.0
	for ; x < 1; x++ {
		sum += (x+0.5)*(math.Log1p(x)-rmath.Log(x)) - 1
	}
	for ; x < rmath.StirlingStart; x++ {
		z := 1 / ((2*x + 1) * (2*x + 1))
		for power, k := z, 3.0; power > 1e-18; power, k = power*z, k+2 {
			sum += power / k
		}
	}
	return sum + rmath.StirlingSeries(x)
}

// deviance returns x log(x/mean) + mean - x, given also gap = x - mean.
func deviance(x, mean, gap float64) float64 {
	v := (gap / 2) / (x/2 + mean/2)
	if !(math.Abs(v) < 0.35) {
		return x*logRatio(x, mean) - gap
	}
	sum, term, square := gap*v, x*(2*v), v*v
	for k := 3.0; ; k += 2 {
		term *= square
		next := sum + term/k
		if next == sum {
			return sum
		}
		sum = next
	}
}

// poissonTerm returns mean^x exp(-mean) / x! for any real x >= 0.
func poissonTerm(x, mean float64, log bool) float64 {
	switch {
	case x == 0:
		return expUnless(-mean, log)
	case mean == 0 || isInf(mean) || isInf(x):
		return zero(log)
	case x < 1 && log:
		return x*rmath.Log(mean) - mean - logGammaRatio(1, x)
	case x < 1:
		return rmath.Pow(mean, x) * rmath.Exp(-mean) / math.Gamma(x+1)
	}
	return saddlePoisson(x, mean).value(log)
}

func saddlePoisson(x, mean float64) term {
	return term{-stirlingError(x) - deviance(x, mean, x-mean), 1 / math.Sqrt(2*math.Pi*x)}
}

// smallChance is the probability under which log(1 - p) has lost too many digits.
const smallChance = 1. / 16

// logOf returns log(p), where q = 1 - p may be the more exact of the two.
func logOf(p, q float64) float64 {
	if q < smallChance && 1-p != q {
		return math.Log1p(-q)
	}
	return rmath.Log(p)
}

// logRatio returns log(x/y) for positive x and y.
func logRatio(x, y float64) float64 {
	switch ratio := x / y; {
	case ratio > 0.5 && ratio < 2:
		return math.Log1p((x - y) / y)
	case ratio > tiny && ratio < inf:
		return rmath.Log(ratio)
	}
	return rmath.Log(x) - rmath.Log(y)
}

// powerOf returns p^n, where q = 1 - p may be the more exact of the two.
func powerOf(p, q, n float64, log bool) float64 {
	switch {
	case log:
		return n * logOf(p, q)
	case n == 1 || p <= q || 1-p == q:
		return rmath.Pow(p, n)
	}
	return rmath.Exp(n * math.Log1p(-q))
}

// logGammaRatio returns log(Gamma(x+a) / Gamma(x)), with relative accuracy however small a is.
func logGammaRatio(x, a float64) float64 {
	sum := 0.0
	for ; x < rmath.StirlingStart; x++ {
		sum -= math.Log1p(a / x)
	}
	growth, power := math.Log1p(a/x), 1/x
	for i, term := range rmath.StirlingTerms {
		sum += term * power * math.Expm1(-float64(2*i+1)*growth)
		power /= x * x
	}
	return sum + ((x-0.5)*growth - a) + a*rmath.Log(x+a)
}

// tabledCounts bounds the counts whose log densities are summed directly: the cancellation is
// still slight, and it is several times quicker than the saddle-point form.
const tabledCounts = 128

var logFactorials = sync.OnceValue(func() *[tabledCounts]float64 {
	table := new([tabledCounts]float64)
	for i := range table {
		table[i] = rmath.LogGamma(float64(i + 1))
	}
	return table
})

// tabledShapes bounds the whole and half shapes, as from small degrees of freedom, whose terms are
// likewise found directly.
const tabledShapes = 24

// halfFactorials holds (i/2)!, far enough for the sum of two tabled shapes.
var halfFactorials = func() (table [4 * tabledShapes]float64) {
	table[0], table[1] = 1, math.SqrtPi/2
	for i := 2; i < len(table); i++ {
		table[i] = table[i-2] * float64(i) / 2
	}
	return table
}()

// doubled returns twice a shape as an index into halfFactorials, if it is one.
func doubled(shape float64) (int, bool) {
	i := int(2 * shape)
	return i, uint(i) < 2*tabledShapes && float64(i) == 2*shape
}

// A term is factor * exp(exponent).
type term struct{ exponent, factor float64 }

func (m term) value(log bool) float64 {
	if log || m.exponent < -708 { // or it would underflow too soon
		return expUnless(m.exponent+rmath.Log(m.factor), log)
	}
	return rmath.Exp(m.exponent) * m.factor
}

func (m term) times(factor float64) term { return term{m.exponent, m.factor * factor} }

// gammaTerm is poissonTerm for a positive finite shape and x, and quicker if less exact.
func gammaTerm(shape, x float64) term {
	if i, ok := doubled(shape); ok && x < 500 {
		return term{shape*rmath.Log(x) - x, 1 / halfFactorials[i]}
	}
	if shape < 1 {
		return term{shape*rmath.Log(x) - x, 1 / math.Gamma(shape+1)}
	}
	return saddlePoisson(shape, x)
}

// tabled returns x as an index into logFactorials, if it is one.
func tabled(x float64) (int, bool) {
	i := int(x)
	return i, uint(i) < tabledCounts && float64(i) == x
}
