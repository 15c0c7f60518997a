package dist

import (
	"math"
	"slices"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// With moderate shapes a density is a product of powers and exponentials, each good to its last bit.
// The slice functions give the same bits as the scalar ones, and both give NaN where a factor may have
// left the range of full precision.

// overConstant returns a product over a constant, unless the product or its last factor has lost digits.
func overConstant(first, last, constant float64) float64 {
	if y := first * last; min(y, last) > 1e-290 && y < inf {
		return y / constant
	}
	return nan
}

func overConstants(first, last []float64, constant float64) {
	for i, y := range last {
		first[i] = overConstant(first[i], y, constant)
	}
}

// gammaConstant is NaN unless the product form applies.
func gammaConstant(shape, scale float64) float64 {
	if !isModerate(shape) || !(scale > 1e-100 && scale < 1e100) {
		return nan
	}
	return math.Gamma(shape) * scale
}

// leastBase keeps a negative or vanishing base from a power, which might hide it.
const leastBase = 1e-290

func gammaProduct(x, shape, scale float64) float64 {
	if z := x / scale; z > leastBase {
		return overConstant(rmath.Pow(z, shape-1), rmath.Exp(-z), gammaConstant(shape, scale))
	}
	return nan
}

// dropUnder sets to NaN the results whose bases are too small.
func dropUnder(out, bases []float64) {
	for i, base := range bases {
		if isSafe := base > leastBase; !isSafe {
			out[i] = nan
		}
	}
}

// GammaDensities is DGamma over a slice.
func GammaDensities(out, x []float64, shape, scale float64, log bool) {
	if log {
		gammaLogs(out, x, shape, scale)
		return
	}
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	z := *room
	rmath.Div.To(z, x, []float64{scale})
	rmath.PowTo(out, z, []float64{shape - 1})
	dropUnder(out, z)
	rmath.Scale(z, -1)
	rmath.ExpTo(z, z)
	overConstants(out, z, gammaConstant(shape, scale))
}

func betaConstant(a, b float64) float64 {
	if !isModerate(a) || !isModerate(b) || a+b > 170 {
		return nan
	}
	return math.Gamma(a) / math.Gamma(a+b) * math.Gamma(b)
}

func betaProduct(x, a, b float64) float64 {
	if x > leastBase && x < 1 {
		return overConstant(rmath.Pow(x, a-1), rmath.Pow(1-x, b-1), betaConstant(a, b))
	}
	return nan
}

// BetaDensities is DBeta over a slice.
func BetaDensities(out, x []float64, a, b float64, log bool) {
	if log {
		betaLogs(out, x, a, b)
		return
	}
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	rest := *room
	rmath.Sub.To(rest, []float64{1}, x)
	rmath.PowTo(out, x, []float64{a - 1})
	dropUnder(out, x)
	dropUnder(out, rest)
	rmath.PowTo(rest, rest, []float64{b - 1})
	if overConstants(out, rest, betaConstant(a, b)); hasTies(a, b) {
		for i, xi := range x {
			if isShortDecimal(xi) {
				out[i] = nan
			}
		}
	}
}

// WeibullDensities is DWeibull over a slice. The scale has one element or as many as x.
func WeibullDensities(out, x []float64, shape float64, scale []float64, log bool) {
	if !isModerate(shape) || !(slices.Min(scale) > 0) {
		abandon(out)
		return
	}
	room := heap.Borrow(len(x))
	defer heap.Return(room)
	z := *room
	rmath.Div.To(z, x, scale)
	rmath.PowTo(out, z, []float64{shape - 1})
	dropUnder(out, z)
	if rmath.Mul.To(z, out, z); log {
		dropUnder(out, out)
		rmath.Scale(out, shape)
		rmath.Div.To(out, out, scale)
		rmath.LogTo(out, out)
		rmath.Sub.To(out, out, z)
		return
	}
	rmath.Scale(z, -1)
	rmath.ExpTo(z, z)
	rmath.Scale(out, shape)
	overConstants(out, z, 1)
	rmath.Div.To(out, out, scale)
}

// mostDirectCount is the largest count whose factorial is exact.
const mostDirectCount = 22

// poissonProduct is mean^x exp(-mean) / x!, given the first two factors.
func poissonProduct(x, power, decay float64) float64 {
	if k := int(x); uint(k) <= mostDirectCount && float64(k) == x {
		return overConstant(power, decay, halfFactorials[2*k])
	}
	return nan
}

// PoissonChances is DPois over a slice.
func PoissonChances(out, x, mean []float64, log bool) {
	if log {
		poissonLogs(out, x, mean)
		return
	}
	room := heap.Borrow(len(mean))
	defer heap.Return(room)
	decay, m := *room, rmath.StepMask(mean)
	rmath.Mul.To(decay, mean, []float64{-1})
	rmath.ExpTo(decay, decay)
	rmath.PowTo(out, mean, x)
	for i, count := range x {
		if out[i] = poissonProduct(count, out[i], decay[i&m]); decay[i&m] >= 1 {
			out[i] = nan
		}
	}
}
