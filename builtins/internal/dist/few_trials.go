package dist

import (
	"math"
	"sync"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// For few trials Loader's (2000) formula is taken in the order that gives R's last bit, since that
// bit decides how a table rounds a chance such as 0.140625, and shows in the numerical derivatives of
// a likelihood. Its roundings then cost about three digits.

func isPlain(a, b, p, q float64) bool { return a+b <= 1000 && a >= 1 && b >= 1 && p > 1e-6 && q > 1e-6 }

// plainParts returns the two terms of the log chance that do not depend on p.
func plainParts(a, b float64) (first, last float64) {
	n := a + b
	return stirlingError(n) - stirlingError(a) - stirlingError(b), (2*logRoot2Pi + rmath.Log(a) + math.Log1p(-a/n)) / 2
}

// plainDeviance is deviance, given log(x / mean). It uses the series only for a narrow gap, and has
// no branch, since data fall on every side.
func plainDeviance(x, mean, logRatio float64) float64 {
	gap := x - mean
	v := gap / (x + mean)
	series, term, square := float64(gap*v), x*(2*v), v*v
	for _, weight := range &[...]float64{1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15} {
		term *= square
		series += float64(term * weight)
	}
	direct := rmath.Choose(gap > 0, float64(x*(logRatio-1))+mean, float64(x*logRatio)+mean-x)
	return rmath.Choose(math.Abs(gap) < 0.1*(x+mean), series, direct)
}

// tabledParts holds plainParts for the whole counts of a small total.
var tabledParts = sync.OnceValue(func() *[mostTabledTrials + 1][mostTabledTrials][2]float64 {
	table := new([mostTabledTrials + 1][mostTabledTrials][2]float64)
	for n := range table {
		for a := 1; a < n; a++ {
			table[n][a][0], table[n][a][1] = plainParts(float64(a), float64(n-a))
		}
	}
	return table
})

const mostTabledTrials = 64

func plainLogChance(a, b, p, q float64) float64 {
	var first, last float64
	if k, n := int(a), int(a+b); n <= mostTabledTrials && float64(k) == a && float64(n-k) == b {
		parts := &tabledParts()[n][k]
		first, last = parts[0], parts[1]
	} else {
		first, last = plainParts(a, b)
	}
	np, nq := float64((a+b)*p), float64((a+b)*q)
	return first - plainDeviance(a, np, rmath.Log(a/np)) - plainDeviance(b, nq, rmath.Log(b/nq)) - last
}

// BinomialChances is DBinom over a slice. The parameters have one element or as many as x.
func BinomialChances(out, x, size, p []float64, log bool) {
	switch isBernoulli := len(size) == 1 && size[0] == 1; {
	case isBernoulli && log:
		bernoulliLogs(out, x, p)
	case isBernoulli:
		bernoulliChances(out, x, p)
	default:
		if plainLogChances(out, x, size, p); !log {
			rmath.ExpTo(out, out)
		}
	}
}

func plainLogChances(out, x, size, p []float64) {
	room := heap.Borrow(2 * len(x))
	defer heap.Return(room)
	s, m, logs := rmath.StepMask(size), rmath.StepMask(p), *room
	for i, a := range x { // the ratios that do not count are kept at 1, where the kernel is quick
		n, chance := size[i&s], p[i&m]
		logs[2*i], logs[2*i+1] = rmath.Choose(a > 0, a/(n*chance), 1), rmath.Choose(a < n, (n-a)/(n*(1-chance)), 1)
	}
	rmath.LogTo(logs, logs)
	table := tabledParts()
	var latest [2]float64
	var first, last float64
	for i, a := range x {
		n, chance := size[i&s], p[i&m]
		if out[i] = nan; !isPlain(a, n-a, chance, 1-chance) || a != math.Floor(a) || n != math.Floor(n) {
			continue
		}
		if n <= mostTabledTrials {
			parts := &table[int(n)][int(a)]
			latest, first, last = [2]float64{}, parts[0], parts[1]
		} else if latest != [2]float64{a, n} {
			latest = [2]float64{a, n}
			first, last = plainParts(a, n-a)
		}
		out[i] = first - plainDeviance(a, float64(n*chance), logs[2*i]) - plainDeviance(n-a, float64(n*(1-chance)), logs[2*i+1]) - last
	}
}
