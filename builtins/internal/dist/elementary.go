package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The families in this file have closed forms.

// DUnif is the uniform density.
func DUnif(x, lo, hi float64, log bool) float64 {
	switch {
	case hi <= lo:
		return nan
	case x < lo || x > hi:
		return zero(log)
	}
	return over(one(log), hi-lo, log)
}

// PUnif is the uniform distribution function.
func PUnif(x, lo, hi float64, t Tail) float64 {
	switch {
	case hi < lo || isInf(lo) || isInf(hi):
		return nan
	case x >= hi || x <= lo:
		return t.edge(x >= hi)
	case t.Upper:
		return logIf((hi-x)/(hi-lo), t.Log)
	}
	return logIf((x-lo)/(hi-lo), t.Log)
}

// QUnif is the uniform quantile function.
func QUnif(p, lo, hi float64, t Tail) float64 {
	if share := t.lower(p); isProbability(share) && hi >= lo {
		return lo + share*(hi-lo)
	}
	return nan
}

// DExp is the exponential density.
func DExp(x, scale float64, log bool) float64 {
	switch {
	case scale <= 0:
		return nan
	case x < 0:
		return zero(log)
	}
	return over(expUnless(-x/scale, log), scale, log)
}

// PExp is the exponential distribution function.
func PExp(x, scale float64, t Tail) float64 {
	switch {
	case scale < 0:
		return nan
	case x <= 0:
		return t.edge(false)
	}
	return t.Other().fromLogLower(-x / scale)
}

// QExp is the exponential quantile function.
func QExp(p, scale float64, t Tail) float64 {
	if scale < 0 {
		return nan
	}
	if x, ok := t.boundary(p, 0, scale*inf); ok {
		return x
	}
	return -scale * t.Other().logLower(p)
}

// DWeibull is the Weibull density.
func DWeibull(x, shape, scale float64, log bool) float64 {
	switch {
	case shape <= 0 || scale <= 0:
		return nan
	case x < 0 || isInf(x):
		return zero(log)
	}
	if ratio := x / scale; x > 0 && scale < inf && (ratio < tiny || ratio == inf) {
		logHazard := shape * logRatio(x, scale)
		return expUnless(logRatio(shape, x)+logHazard-rmath.Exp(logHazard), log)
	}
	slope := rmath.Pow(x/scale, shape-1)
	if x == 0 {
		return logIf(shape*slope/scale, log)
	}
	hazard := float64(slope * (x / scale))
	switch {
	case isInf(hazard):
		return zero(log)
	case log && slope < tiny:
		return -hazard + rmath.Log(shape/scale) + (shape-1)*rmath.Log(x/scale)
	case log:
		return -hazard + rmath.Log(shape*slope/scale)
	}
	return shape * slope * rmath.Exp(-hazard) / scale
}

// PWeibull is the Weibull distribution function.
func PWeibull(x, shape, scale float64, t Tail) float64 {
	if shape <= 0 || scale <= 0 {
		return nan
	}
	return PExp(rmath.Pow(max(x, 0)/scale, shape), 1, t)
}

// QWeibull is the Weibull quantile function.
func QWeibull(p, shape, scale float64, t Tail) float64 {
	if shape <= 0 || scale <= 0 {
		return nan
	}
	return scale * rmath.Pow(QExp(p, 1, t), 1/shape)
}

// DLogis is the logistic density.
func DLogis(x, location, scale float64, log bool) float64 {
	if scale <= 0 {
		return nan
	}
	z := math.Abs((x - location) / scale)
	e := rmath.Exp(-z)
	if log {
		return -(z + rmath.Log(scale*(1+e)*(1+e)))
	}
	return e / (scale * (1 + e) * (1 + e))
}

// PLogis is the logistic distribution function.
func PLogis(x, location, scale float64, t Tail) float64 {
	if scale <= 0 {
		return nan
	}
	z := (location - x) / scale
	if t.Upper {
		z = -z
	}
	if t.Log {
		return -log1pExp(z)
	}
	return 1 / (1 + rmath.Exp(z))
}

// QLogis is the logistic quantile function.
func QLogis(p, location, scale float64, t Tail) float64 {
	if x, ok := t.boundary(p, -inf, inf); ok {
		return x
	}
	switch {
	case scale < 0:
		return nan
	case t.Log:
		return location + scale*(t.logLower(p)-t.Other().logLower(p))
	case t.Upper:
		return location + scale*rmath.Log((1-p)/p)
	}
	return location + scale*rmath.Log(p/(1-p))
}

// DCauchy is the Cauchy density.
func DCauchy(x, location, scale float64, log bool) float64 {
	if scale <= 0 {
		return nan
	}
	z := (x - location) / scale
	return over(one(log), math.Pi*scale*(1+z*z), log)
}

// PCauchy is the Cauchy distribution function.
func PCauchy(x, location, scale float64, t Tail) float64 {
	if scale <= 0 {
		return nan
	}
	z := (x - location) / scale
	if math.Abs(z) <= 1 {
		return Tail{Log: t.Log}.fromLower(0.5 + rmath.Atan(rmath.Choose(t.Upper, -z, z))/math.Pi)
	}
	return t.flipIf(z > 0).fromLower(rmath.Atan(1/math.Abs(z)) / math.Pi)
}

// QCauchy is the Cauchy quantile function.
func QCauchy(p, location, scale float64, t Tail) float64 {
	if scale < 0 {
		return nan
	}
	if x, ok := t.boundary(p, -inf, inf); ok {
		return x
	}
	side := sign(t.lower(p) - 0.5)
	switch tail := t.flipIf(side > 0).lower(p); {
	case tail == 0.25:
		return location + side*scale
	case tail > 0.499: // where the rounding of pi would show
		return location + side*scale*rmath.Tan(math.Pi*(0.5-tail))
	default:
		return location + side*scale/rmath.Tan(math.Pi*tail)
	}
}
