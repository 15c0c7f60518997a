package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// betaAtoms returns the two equally likely values of a beta distribution with a zero or infinite shape.
func betaAtoms(a, b float64) (first, second float64, ok bool) {
	switch {
	case a > 0 && b > 0 && a < inf && b < inf:
		return 0, 0, false
	case a == 0 && b == 0:
		return 0, 1, true
	case a == b:
		return 0.5, 0.5, true
	case a < b:
		return 0, 0, true
	}
	return 1, 1, true
}

// DBeta is the beta density.
func DBeta(x, a, b float64, log bool) float64 {
	if !log {
		if hasTies(a, b) && isShortDecimal(x) {
			return tiedBetaDensity(x, a, b)
		}
		if y := betaProduct(x, a, b); !math.IsNaN(y) {
			return y
		}
		return betaDensity(x, a, b, false)
	}
	if min(a, b) <= mostDefinedShape && isModerate(a) && isModerate(b) && x > 0 && x < 1 {
		return definedBetaLog(rmath.Log(x), rmath.Log1p(-x), a, b, LogBeta(a, b))
	}
	var y [1]float64
	if betaLogs(y[:], []float64{x}, a, b); math.Abs(y[0]) < inf {
		return y[0]
	}
	if y[0] = betaDensity(x, a, b, true); x > 0 && x < 1 {
		mendBetaLogs(y[:], []float64{x}, a, b, leastSaddle(a+b))
	}
	return y[0]
}

func betaDensity(x, a, b float64, log bool) float64 {
	first, second, atomic := betaAtoms(a, b)
	switch {
	case a < 0 || b < 0:
		return nan
	case x < 0 || x > 1 || atomic && x != first && x != second:
		return zero(log)
	case atomic || x == 0 && a < 1 || x == 1 && b < 1:
		return inf
	case a > 1 && b > 1 && x > 0 && x < 1:
		return withChances(a-1, b-1, x, 1-x).saddle().times(a + b - 1).value(log)
	case a >= 1 && b >= 1:
		return times(withChances(a-1, b-1, x, 1-x).chance(log), a+b-1, log)
	case x == 0 && a == 1 || x == 1 && b == 1:
		return logIf(a*b, log)
	case x == 0 || x == 1:
		return zero(log)
	}
	return expUnless((a-1)*rmath.Log(x)+(b-1)*math.Log1p(-x)-logBeta(a, b), log)
}

// logBeta returns the logarithm of the beta function when one argument is small.
func logBeta(a, b float64) float64 {
	return rmath.LogGamma(min(a, b)) - logGammaRatio(max(a, b), min(a, b))
}

// PBeta is the beta distribution function.
func PBeta(x, a, b float64, t Tail) float64 {
	first, second, atomic := betaAtoms(a, b)
	switch {
	case !(a >= 0 && b >= 0) || math.IsNaN(x):
		return nan
	case atomic && x >= first && x < second:
		return t.fromLower(0.5)
	case atomic:
		return t.edge(x >= second)
	}
	return wholeBetaTail(a, b, x, t)
}

// QBeta is the beta quantile function.
func QBeta(p, a, b float64, t Tail) float64 {
	if !(a >= 0 && b >= 0) {
		return nan
	}
	if x, ok := t.boundary(p, 0, 1); ok {
		return x
	}
	if first, second, atomic := betaAtoms(a, b); atomic {
		return first + (second-first)*(0.5+sign(t.lower(p)-0.5)/2)
	}
	return fromOdds(betaOddsQuantile(p, a, b, t))
}

func sign(x float64) float64 {
	if x == 0 {
		return 0
	}
	return math.Copysign(1, x)
}

// fromOdds returns the probability with the given odds.
func fromOdds(odds float64) float64 {
	if odds > 1 {
		return 1 - 1/(1+odds)
	}
	return odds / (1 + odds)
}

// betaOddsQuantile returns the quantile of X/(1-X) for a beta X, which keeps both ends accurate.
func betaOddsQuantile(p, a, b float64, t Tail) float64 {
	return positiveLaw{
		func(odds float64, t Tail) float64 { return withChances(a, b, odds/(1+odds), 1/(1+odds)).betaTail(t) },
		func(odds float64) (term, float64) {
			return withChances(a, b, odds/(1+odds), 1/(1+odds)).logOddsDensity()
		},
	}.invert(p, t, a/b*roughRatio(p, a, b, t))
}

// roughRatio approximates a quantile of a beta variable's odds over a/b.
func roughRatio(p, a, b float64, t Tail) float64 {
	return rmath.Exp(QNorm(p, 0, 1, t) * math.Sqrt(1/a+1/b))
}

// DF is the density of the F distribution.
func DF(x, df1, df2 float64, log bool) float64 {
	switch {
	case df1 <= 0 || df2 <= 0:
		return nan
	case x < 0 || x == inf || x == 0 && df1 > 2:
		return zero(log)
	case isInf(df1) && isInf(df2):
		return degenerateDensity(x == 1, 0, log)
	case isInf(df2) || x == 0:
		return DGamma(x, df1/2, 2/df1, log)
	case isInf(df1):
		return over(times(poissonTerm(df2/2, df2/2/x, log), df2/2, log), x, log)
	case df1 == 2:
		return expUnless(-(1+df2/2)*log1pRatio(x, df2/2), log)
	}
	return withRatio(df1/2, df2/2, x).ratioDensity(x, log)
}

// log1pRatio returns log(1 + x/y) without overflow.
func log1pRatio(x, y float64) float64 {
	if x/y == inf {
		return logRatio(x, y)
	}
	return math.Log1p(x / y)
}

// ratioDensity is the density at x of a variable that the odds are proportional to.
func (s *trials) ratioDensity(x float64, log bool) float64 {
	factor := s.a * (s.b / (s.a + s.b))
	if !log {
		if chance := s.chance(false) * factor; chance >= tiny {
			return chance / x
		}
	}
	return expUnless(s.chance(true)+logRatio(factor, x), log)
}

// PF is the distribution function of the F distribution.
func PF(x, df1, df2 float64, t Tail) float64 {
	switch {
	case !(df1 > 0 && df2 > 0) || math.IsNaN(x):
		return nan
	case x <= 0 || isInf(x):
		return t.edge(x > 0)
	case isInf(df1) && isInf(df2):
		return t.fromLower(0.5 + sign(x-1)/2)
	case isInf(df2):
		return PChisq(x*df1, df1, t)
	case isInf(df1):
		return PChisq(df2/x, df2, t.Other())
	}
	return withRatio(df1/2, df2/2, x).betaTail(t)
}

// QF is the quantile function of the F distribution.
func QF(p, df1, df2 float64, t Tail) float64 {
	if !(df1 > 0 && df2 > 0) {
		return nan
	}
	if x, ok := t.boundary(p, 0, inf); ok {
		return x
	}
	switch {
	case isInf(df1) && isInf(df2):
		return 1
	case isInf(df2):
		return QChisq(p, df1, t) / df1
	case isInf(df1):
		return df2 / QChisq(p, df2, t.Other())
	}
	return positiveLaw{
		func(x float64, t Tail) float64 { return withRatio(df1/2, df2/2, x).betaTail(t) },
		func(x float64) (term, float64) { return withRatio(df1/2, df2/2, x).logOddsDensity() },
	}.invert(p, t, roughRatio(p, df1/2, df2/2, t))
}
