package dist

import (
	"math"

	"mlr/runtime/rmath"
)

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func isCount(x float64) bool { return x >= 0 && x < inf && !IsFractional(x) }

// onlyLog returns the log of the chance of the only outcome seen, from the smaller of it and the other's.
func onlyLog(chance, other float64) float64 {
	if chance > 0.5 {
		return rmath.Log1p(-other)
	}
	return rmath.Log(chance)
}

// DBinom is the binomial probability.
func DBinom(x, size, p float64, log bool) float64 {
	if log && (x == 0 || x == size) && size >= 1 && p > 0 && p < 1 && isCount(size) {
		return math.RoundToEven(size) * onlyLog(rmath.Choose(x == 0, 1-p, p), rmath.Choose(x == 0, p, 1-p))
	}
	if !isProbability(p) || size < 0 || IsFractional(size) {
		return nan
	}
	k, n := math.RoundToEven(x), math.RoundToEven(size)
	if !isCount(x) || k > n || isInf(n) {
		return zero(log)
	}
	return withChances(k, n-k, p, 1-p).chance(log)
}

// PBinom is the binomial distribution function.
func PBinom(x, size, p float64, t Tail) float64 {
	if !isProbability(p) || !isCount(size) {
		return nan
	}
	k, n := floorCount(x), math.RoundToEven(size)
	if x < 0 || k >= n {
		return t.edge(x >= 0)
	}
	return wholeBetaTail(k+1, n-k, p, t.Other())
}

// QBinom is the binomial quantile function.
func QBinom(prob, size, p float64, t Tail) float64 {
	if !isProbability(p) || !isCount(size) {
		return nan
	}
	n := math.RoundToEven(size)
	return invertCount(prob, t, 0, n, n*p, math.Sqrt(n*p*(1-p)), func(x float64, t Tail) float64 { return PBinom(x, n, p, t) })
}

// DPois is the Poisson probability.
func DPois(x, mean float64, log bool) float64 {
	if k, ok := tabled(x); ok && log && mean > 0 && mean < inf {
		return float64(x*rmath.Log(mean)) - mean - logFactorials()[k]
	}
	if !log && x <= mostDirectCount {
		if decay := rmath.Exp(-mean); decay < 1 {
			if y := poissonProduct(x, rmath.Pow(mean, x), decay); !math.IsNaN(y) {
				return y
			}
		}
	}
	switch {
	case mean < 0:
		return nan
	case !isCount(x):
		return zero(log)
	}
	return poissonTerm(math.RoundToEven(x), mean, log)
}

// PPois is the Poisson distribution function.
func PPois(x, mean float64, t Tail) float64 {
	switch {
	case !(mean >= 0):
		return nan
	case x < 0 || isInf(x):
		return t.edge(x > 0)
	}
	return incompleteGamma(mean, floorCount(x)+1, t.Other())
}

// QPois is the Poisson quantile function.
func QPois(p, mean float64, t Tail) float64 {
	if !(mean >= 0 && mean < inf) {
		return nan
	}
	return invertCount(p, t, 0, endless(mean), mean, math.Sqrt(mean), func(x float64, t Tail) float64 { return PPois(x, mean, t) })
}

// endless returns the top of the support of a count with this mean.
func endless(mean float64) float64 {
	if mean == 0 {
		return 0
	}
	return inf
}

// DNegBinom is the probability of x failures before size successes.
func DNegBinom(x, size, p float64, log bool) float64 {
	if log {
		var y [1]float64
		if NegBinomLogs(y[:], []float64{x}, size, []float64{p}, []float64{1 - p}); math.Abs(y[0]) < inf {
			return y[0]
		}
	}
	if p <= 0 || p > 1 || size < 0 {
		return nan
	}
	return byChance(min(size, math.MaxFloat64), p).chance(x, log)
}

// DNegBinomMean is DNegBinom in terms of the mean.
func DNegBinomMean(x, size, mean float64, log bool) float64 {
	if log {
		var y [1]float64
		if NegBinomMeanLogs(y[:], []float64{x}, size, []float64{mean}); math.Abs(y[0]) < inf {
			return y[0]
		}
	}
	switch {
	case mean < 0 || size < 0:
		return nan
	case isInf(size):
		return DPois(x, mean, log)
	}
	return byMean(size, mean).chance(x, log)
}

// waiting is a negative binomial distribution: the failures before size successes.
type waiting struct {
	size, p, q float64
	mean       float64 // NaN unless it is what was given
}

func byChance(size, p float64) waiting { return waiting{size, p, 1 - p, nan} }

func byMean(size, mean float64) waiting {
	q, p := shares(mean, size)
	return waiting{size, p, q, mean}
}

func (w waiting) gap(failures float64) float64 {
	if w.mean < inf {
		return w.p * (w.mean - failures)
	}
	return excess(w.size, failures, w.p, w.q)
}

func (w waiting) chance(x float64, log bool) float64 {
	k := math.RoundToEven(x)
	switch {
	case !isCount(x) || w.size == 0 && k > 0:
		return zero(log)
	case w.size == 0:
		return one(log)
	}
	return times(withGap(w.size, k, w.p, w.q, w.gap(k)).chance(log), w.size/(w.size+k), log)
}

// PNegBinom is the negative binomial distribution function.
func PNegBinom(x, size, p float64, t Tail) float64 {
	if p <= 0 || p > 1 || size < 0 || isInf(size) {
		return nan
	}
	return byChance(size, p).tail(x, t)
}

// PNegBinomMean is PNegBinom in terms of the mean.
func PNegBinomMean(x, size, mean float64, t Tail) float64 {
	switch {
	case mean < 0 || size < 0 || isInf(mean):
		return nan
	case isInf(size):
		return PPois(x, mean, t)
	}
	return byMean(size, mean).tail(x, t)
}

func (w waiting) tail(x float64, t Tail) float64 {
	if x < 0 || isInf(x) || w.size == 0 {
		return t.edge(x >= 0)
	}
	k := floorCount(x) + 1
	if math.IsNaN(w.mean) {
		return wholeBetaTail(w.size, k, w.p, t)
	}
	return withGap(w.size, k, w.p, w.q, w.gap(k)).betaTail(t)
}

// QNegBinom is the negative binomial quantile function.
func QNegBinom(prob, size, p float64, t Tail) float64 {
	if p <= 0 || p > 1 || size < 0 {
		return nan
	}
	return byChance(size, p).quantile(prob, t)
}

// QNegBinomMean is QNegBinom in terms of the mean.
func QNegBinomMean(prob, size, mean float64, t Tail) float64 {
	switch {
	case mean < 0 || size < 0:
		return nan
	case isInf(size) || size == 0:
		return QPois(prob, min(mean, size), t)
	}
	return byMean(size, mean).quantile(prob, t)
}

func (w waiting) quantile(prob float64, t Tail) float64 {
	mean := w.size * w.q / w.p
	return invertCount(prob, t, 0, endless(mean), mean, math.Sqrt(w.size*w.q)/w.p, w.tail)
}

// DGeom is the probability of x failures before the first success.
func DGeom(x, p float64, log bool) float64 {
	switch {
	case p <= 0 || p > 1:
		return nan
	case !isCount(x):
		return zero(log)
	}
	return times(withChances(0, math.RoundToEven(x), p, 1-p).chance(log), p, log)
}

// PGeom is the geometric distribution function.
func PGeom(x, p float64, t Tail) float64 {
	switch {
	case p <= 0 || p > 1:
		return nan
	case x < 0:
		return t.edge(false)
	}
	return t.Other().fromLogLower(math.Log1p(-p) * (floorCount(x) + 1))
}

// QGeom is the geometric quantile function.
func QGeom(prob, p float64, t Tail) float64 {
	if p <= 0 || p > 1 {
		return nan
	}
	if x, ok := t.boundary(prob, 0, endless(1-p)); ok {
		return x
	}
	return max(0, math.Ceil(t.Other().logLower(prob)/math.Log1p(-p)-1-1e-12))
}

// DHyper is the probability of x white balls among those drawn from an urn without replacement.
func DHyper(x, white, black, drawn float64, log bool) float64 {
	if !isCount(white) || !isCount(black) || !isCount(drawn) || drawn > white+black {
		return nan
	}
	if !isCount(x) {
		return zero(log)
	}
	x, white, black, drawn = math.Round(x), math.Round(white), math.Round(black), math.Round(drawn)
	switch {
	case x > drawn || x > white || drawn-x > black:
		return zero(log)
	case drawn == 0:
		return one(log)
	}
	left := white + black - drawn
	p, q := shares(drawn, left)
	a, b, total := withChances(x, white-x, p, q).chance(log), withChances(drawn-x, black-drawn+x, p, q).chance(log), withChances(drawn, left, p, q).chance(log)
	if log {
		return a + b - total
	}
	return a * b / total
}

func isUrn(white, black, drawn float64) bool {
	return white >= 0 && black >= 0 && white+black < inf && drawn >= 0 && drawn <= white+black
}

// PHyper is the hypergeometric distribution function.
func PHyper(x, white, black, drawn float64, t Tail) float64 {
	x, white, black, drawn = floorCount(x), math.Round(white), math.Round(black), math.Round(drawn)
	switch {
	case !isUrn(white, black, drawn):
		return nan
	case x < max(0, drawn-black) || x >= min(white, drawn):
		return t.edge(x >= min(white, drawn))
	case x*(white+black) > drawn*white: // sum the shorter tail
		x, white, black, t = drawn-x-1, black, white, t.Other()
	}
	sum, term := 1.0, 1.0
	for k := x; k > 0 && term > epsilon*sum/8; k-- {
		term *= k * (black - drawn + k) / ((drawn + 1 - k) * (white + 1 - k))
		sum += term
	}
	if t.Log {
		return t.fromLogLower(DHyper(x, white, black, drawn, true) + rmath.Log(sum))
	}
	return t.fromLower(DHyper(x, white, black, drawn, false) * sum)
}

// QHyper is the hypergeometric quantile function.
func QHyper(p, white, black, drawn float64, t Tail) float64 {
	white, black, drawn = math.Round(white), math.Round(black), math.Round(drawn)
	if !isUrn(white, black, drawn) {
		return nan
	}
	return invertCount(p, t, max(0, drawn-black), min(white, drawn), drawn*white/max(1, white+black), 0,
		func(x float64, t Tail) float64 { return PHyper(x, white, black, drawn, t) })
}
