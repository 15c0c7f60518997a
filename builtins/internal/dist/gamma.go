package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// DGamma is the gamma density.
func DGamma(x, shape, scale float64, log bool) float64 {
	if !log {
		if y := gammaProduct(x, shape, scale); !math.IsNaN(y) {
			return y
		}
		return gammaDensity(x, shape, scale, false)
	}
	var y [1]float64
	if gammaLogs(y[:], []float64{x}, shape, scale); math.Abs(y[0]) < inf {
		return y[0]
	}
	if y[0] = gammaDensity(x, shape, scale, true); x > 0 && shape >= 1 {
		mendGammaLogs(y[:], []float64{x}, shape, scale, leastSaddle(shape))
	}
	return y[0]
}

func gammaDensity(x, shape, scale float64, log bool) float64 {
	switch {
	case shape < 0 || scale <= 0:
		return nan
	case x == 0 && shape < 1:
		return inf
	case x < 0 || shape == 0:
		return zero(log)
	case shape < 1 && log:
		return poissonTerm(shape, x/scale, true) + logRatio(shape, x)
	case shape < 1:
		return poissonTerm(shape, x/scale, false) * shape / x
	}
	return over(poissonTerm(shape-1, x/scale, log), scale, log)
}

// PGamma is the gamma distribution function.
func PGamma(x, shape, scale float64, t Tail) float64 {
	switch {
	case !(shape >= 0 && scale > 0) || math.IsNaN(x/scale):
		return nan
	case shape == 0:
		return t.edge(x > 0)
	}
	return incompleteGamma(x/scale, shape, t)
}

// QGamma is the gamma quantile function.
func QGamma(p, shape, scale float64, t Tail) float64 {
	if x, ok := t.boundary(p, 0, inf); ok {
		return x
	}
	switch {
	case !(shape >= 0 && scale >= 0):
		return nan
	case shape == 0 || isInf(shape):
		return shape
	}
	// The start is Wilson and Hilferty's (1931), or the first term of the series near zero.
	root := 1 - 1/(9*shape) + QNorm(p, 0, 1, t)/(3*math.Sqrt(shape))
	start := shape * root * root * root
	if root < 0.5 {
		start = max(start, rmath.Exp((t.logLower(p)+rmath.LogGamma(shape+1))/shape))
	}
	return scale * positiveLaw{
		func(x float64, t Tail) float64 { return incompleteGamma(x, shape, t) },
		func(x float64) (term, float64) { return gammaTerm(shape, x).times(shape), shape - x },
	}.invert(p, t, start)
}

// DChisq is the chi-squared density.
func DChisq(x, df float64, log bool) float64 { return DGamma(x, df/2, 2, log) }

// PChisq is the chi-squared distribution function.
func PChisq(x, df float64, t Tail) float64 { return PGamma(x, df/2, 2, t) }

// QChisq is the chi-squared quantile function.
func QChisq(p, df float64, t Tail) float64 { return QGamma(p, df/2, 2, t) }
