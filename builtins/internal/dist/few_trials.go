package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// For few trials Loader's (2000) formula is taken in the order that gives R's last bit, since that
// bit decides how a table rounds a chance such as 0.140625. Its roundings then cost under three digits.

func isPlain(a, b, p, q float64) bool { return a+b <= 100 && a >= 1 && b >= 1 && p > 1e-6 && q > 1e-6 }

// plainParts returns the two terms of the log chance that do not depend on p.
func plainParts(a, b float64) (first, last float64) {
	n := a + b
	return stirlingError(n) - stirlingError(a) - stirlingError(b), (2*logRoot2Pi + rmath.Log(a) + math.Log1p(-a/n)) / 2
}

// plainDeviance is deviance, given log(x / mean). It uses the series only for a narrow gap.
func plainDeviance(x, mean, logRatio float64) float64 {
	switch gap := x - mean; {
	case math.Abs(gap) < 0.1*(x+mean):
		return devianceSeries(x, gap, gap/(x+mean))
	case gap > 0:
		return float64(x*(logRatio-1)) + mean
	}
	return float64(x*logRatio) + mean - x
}

func plainChance(a, b, p, q float64) float64 {
	first, last := plainParts(a, b)
	np, nq := float64((a+b)*p), float64((a+b)*q)
	return rmath.Exp(first - plainDeviance(a, np, rmath.Log(a/np)) - plainDeviance(b, nq, rmath.Log(b/nq)) - last)
}

// BinomialChances is DBinom over a slice. The parameters have one element or as many as x.
func BinomialChances(out, x, size, p []float64, log bool) {
	switch {
	case log:
		binomialLogs(out, x, size, p)
	case len(size) == 1 && size[0] == 1:
		bernoulliChances(out, x, p, 0)
	default:
		plainChances(out, x, size, p)
	}
}

func plainChances(out, x, size, p []float64) {
	room := borrow(2 * len(x))
	defer rooms.Put(room)
	s, m, logs := rmath.StepMask(size), rmath.StepMask(p), *room
	for i, a := range x { // the ratios that do not count are kept at 1, where the kernel is quick
		n, chance := size[i&s], p[i&m]
		logs[2*i], logs[2*i+1] = rmath.Choose(a > 0, a/(n*chance), 1), rmath.Choose(a < n, (n-a)/(n*(1-chance)), 1)
	}
	rmath.LogTo(logs, logs)
	var latest [2]float64
	var first, last float64
	for i, a := range x {
		n, chance := size[i&s], p[i&m]
		if out[i] = nan; !isPlain(a, n-a, chance, 1-chance) || a != math.Floor(a) || n != math.Floor(n) {
			continue
		}
		if latest != [2]float64{a, n} {
			latest = [2]float64{a, n}
			first, last = plainParts(a, n-a)
		}
		out[i] = first - plainDeviance(a, float64(n*chance), logs[2*i]) - plainDeviance(n-a, float64(n*(1-chance)), logs[2*i+1]) - last
	}
	rmath.ExpTo(out, out)
}
