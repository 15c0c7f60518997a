package fit

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// Epsilon is the spacing of doubles at 1.
const Epsilon = 0x1p-52

// Mapping stores a function of each element of x in dst, which is not x.
type Mapping func(dst, x []float64)

// Of returns the function of each element of x.
func (m Mapping) Of(x []float64) []float64 {
	out := make([]float64, len(x))
	m(out, x)
	return out
}

func mapping(f func(float64) float64) Mapping {
	return func(dst, x []float64) {
		for i, a := range x {
			dst[i] = f(a)
		}
	}
}

// Link ties the mean of a generalised linear model to its linear predictor.
type Link struct {
	Forward Mapping // from the mean
	Inverse Mapping
	Slope   Mapping // of the mean, as a function of the linear predictor
	Valid   func(eta []float64) bool
}

func always([]float64) bool { return true }

func all(test func(float64) bool) func([]float64) bool {
	return func(x []float64) bool {
		return AllFinite(x) && !slices.ContainsFunc(x, func(a float64) bool { return !test(a) })
	}
}

func positive(x float64) bool { return x > 0 }

// LinkNamed returns one of the standard links. Means are kept a rounding error away from the ends
// of their range.
func LinkNamed(name string) (Link, bool) {
	switch name {
	case "logit":
		return Link{logit, logistic, logisticSlope, always}, true
	case "probit":
		return quantileLink(dist.QNorm, dist.PNorm, dist.DNorm), true
	case "cauchit":
		return quantileLink(dist.QCauchy, dist.PCauchy, dist.DCauchy), true
	case "cloglog":
		return Link{
			mapping(func(mu float64) float64 { return rmath.Log(-rmath.Log(1 - mu)) }),
			mapping(func(eta float64) float64 { return max(min(-math.Expm1(-rmath.Exp(eta)), 1-Epsilon), Epsilon) }),
			mapping(func(eta float64) float64 { e := rmath.Exp(min(eta, 700)); return max(e*rmath.Exp(-e), Epsilon) }),
			always,
		}, true
	case "identity":
		same := func(dst, x []float64) { copy(dst, x) }
		return Link{same, same, mapping(func(float64) float64 { return 1 }), always}, true
	case "log":
		return Link{rmath.LogTo, flooredExp, flooredExp, always}, true
	case "sqrt":
		return Link{mapping(math.Sqrt), mapping(square), mapping(func(eta float64) float64 { return 2 * eta }), all(positive)}, true
	case "inverse":
		inverse := mapping(func(x float64) float64 { return 1 / x })
		return Link{inverse, inverse, mapping(func(eta float64) float64 { return -1 / (eta * eta) }), all(func(eta float64) bool { return eta != 0 })}, true
	case "1/mu^2":
		return Link{
			mapping(func(mu float64) float64 { return 1 / (mu * mu) }),
			mapping(func(eta float64) float64 { return 1 / math.Sqrt(eta) }),
			mapping(func(eta float64) float64 { return -1 / (2 * rmath.Pow(eta, 1.5)) }),
			all(positive),
		}, true
	}
	return Link{}, false
}

// PowerLink returns the link that raises the mean to a positive power.
func PowerLink(lambda float64) Link {
	return Link{
		mapping(func(mu float64) float64 { return rmath.Pow(mu, lambda) }),
		mapping(func(eta float64) float64 { return max(rmath.Pow(eta, 1/lambda), Epsilon) }),
		mapping(func(eta float64) float64 { return max(rmath.Pow(eta, 1/lambda-1)/lambda, Epsilon) }),
		all(positive),
	}
}

func square(x float64) float64 { return x * x }

func quantileLink(q, p func(x, location, scale float64, t dist.Tail) float64, d func(x, location, scale float64, log bool) float64) Link {
	limit := -q(Epsilon, 0, 1, dist.Lower)
	return Link{
		mapping(func(mu float64) float64 { return q(mu, 0, 1, dist.Lower) }),
		mapping(func(eta float64) float64 { return p(max(-limit, min(eta, limit)), 0, 1, dist.Lower) }),
		mapping(func(eta float64) float64 { return max(d(eta, 0, 1, false), Epsilon) }),
		always,
	}
}

func flooredExp(dst, eta []float64) {
	rmath.ExpTo(dst, eta)
	for i, mu := range dst {
		if mu < Epsilon {
			dst[i] = Epsilon
		}
	}
}

func logit(dst, mu []float64) {
	for i, p := range mu {
		dst[i] = p / (1 - p)
	}
	rmath.LogTo(dst, dst)
}

// logitLimit is the size of linear predictor beyond which a probability counts as 0 or 1.
const logitLimit = 30

// oddsOver stores the odds divided by a power, 1 or 2, of one plus the odds.
func oddsOver(dst, eta []float64, power int) {
	borrowed := heap.Borrow(len(eta))
	defer heap.Return(borrowed)
	divisors := *borrowed
	rmath.ExpTo(dst, eta)
	if rmath.Add.To(divisors, dst, []float64{1}); power == 2 {
		rmath.Mul.To(divisors, divisors, divisors)
	}
	rmath.Div.To(dst, dst, divisors)
}

func logistic(dst, eta []float64) {
	oddsOver(dst, eta, 1)
	for i, x := range eta {
		if x*x > logitLimit*logitLimit {
			odds := math.Pow(Epsilon, math.Copysign(1, -x))
			dst[i] = odds / (1 + odds)
		}
	}
}

func logisticSlope(dst, eta []float64) {
	oddsOver(dst, eta, 2)
	for i, x := range eta {
		if x*x > logitLimit*logitLimit {
			dst[i] = Epsilon
		}
	}
}

// Softmax turns each row of scores into probabilities in proportion to their exponentials.
func Softmax(scores linalg.Matrix) linalg.Matrix {
	out, largest, totals := scores.Clone(), Repeat(math.Inf(-1), scores.Rows), make([]float64, scores.Rows)
	for j := range out.Cols {
		for i, score := range out.Col(j) {
			largest[i] = max(largest[i], score)
		}
	}
	for j := range out.Cols {
		rmath.Axpy(-1, largest, out.Col(j))
		rmath.ExpTo(out.Col(j), out.Col(j))
		rmath.Axpy(1, out.Col(j), totals)
	}
	for j := range out.Cols {
		for i, total := range totals {
			out.Col(j)[i] /= total
		}
	}
	return out
}
