package htest

import (
	"math"
	"math/bits"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var correlationTests = []rt.Builtin{{
	Name: "cor.test", Flags: rt.Generic,
	Formals: "x, y, " + alternativeFormal + `, method = c("pearson", "kendall", "spearman"), exact = NULL, conf.level = 0.95, continuity = FALSE, ...`,
	Help:    "Tests for association between paired samples.",
	Example: "cor.test(1:6, c(2, 1, 4, 3, 7, 5))",
	Fn:      correlationTest,
}}

func correlationTest(c *rt.Call) value.Value {
	for _, formal := range []string{"x", "y"} {
		if !isNumeric(c.Arg(formal)) {
			panic(value.Errorf("'%s' must be a numeric vector", formal))
		}
	}
	x, y := pairs(c)
	direction, method := readAlternative(c), c.Choice("method")
	if len(x) < pick(method == "pearson", 3, 2) {
		panic(value.Errorf("not enough finite observations"))
	}
	r := c.DoWith("cor", value.Of(value.Nums(x...), value.Nums(y...)).With("method", value.Str(method))).FloatAt(0)
	conclude := func(start value.Items, estimate, null, title string) value.Items {
		return start.With("estimate", named(estimate, r)).With("null.value", named(null, 0)).With("alternative", direction.value()).
			With("method", value.Str(title)).With("data.name", dataName(c, "x", "y"))
	}
	ranked := func(symbol string, test func() value.Items) value.Items {
		if math.IsNaN(r) { // a sample is constant
			return outcome(named(symbol, r), value.Null, r)
		}
		return test()
	}
	switch method {
	case "kendall":
		return result(conclude(ranked("T", func() value.Items { return kendall(c, x, y, direction) }), "tau", "tau", "Kendall's rank correlation tau"))
	case "spearman":
		return result(conclude(ranked("S", func() value.Items { return spearman(c, x, y, r, direction) }), "rho", "rho", "Spearman's rank correlation rho"))
	}
	df := float64(len(x) - 2)
	t := math.Sqrt(df) * r / math.Sqrt(1-r*r)
	p := pick(value.IsNA(r), r, direction.symmetricP(t, studentCDF(df)))
	out := conclude(outcome(named("t", t), value.Int(len(x)-2).WithNames([]string{"df"}), p), "cor", "correlation", "Pearson's product-moment correlation")
	if len(x) > 3 {
		back := func(z float64) float64 { return pick(math.IsNaN(z), r, math.Tanh(z)) }
		out.Add("conf.int", normalInterval(math.Atanh(r), 1/math.Sqrt(df-1), back).at(readLevel(c), direction))
	}
	return result(out)
}

// canBeExact applies the argument exact, which ties overrule.
func canBeExact(c *rt.Call, byDefault bool, xTies, yTies moments.Ties) bool {
	exact := readExact(c, byDefault)
	if exact && len(xTies)+len(yTies) > 0 {
		c.Warn("Cannot compute exact p-value with ties")
		return false
	}
	return exact
}

func kendall(c *rt.Call, x, y []float64, direction alternative) value.Items {
	_, xTies := moments.Ranks(x)
	_, yTies := moments.Ranks(y)
	n, score := float64(len(x)), moments.KendallScore(x, y)
	if canBeExact(c, len(x) < exactLimit, xTies, yTies) {
		concordant := (score + n*(n-1)/2) / 2
		table := exactTable(c, [2]int{len(x)}, func() *dist.Symmetric { return dist.Inversions(len(x)) })
		return outcome(named("T", concordant), value.Null, direction.pValue(table.P(concordant, dist.Lower), table.P(concordant-1, dist.Upper)))
	}
	two := func(t float64) float64 { return t * (t - 1) }
	three := func(t float64) float64 { return two(t) * (t - 2) }
	untied := func(t float64) float64 { return two(t) * (2*t + 5) }
	variance := (untied(n)-xTies.Sum(untied)-yTies.Sum(untied))/18 + xTies.Sum(two)*yTies.Sum(two)/(2*two(n)) +
		xTies.Sum(three)*yTies.Sum(three)/max(1, 9*three(n))
	if c.Bool("continuity") {
		score -= sign(score)
	}
	z := score / math.Sqrt(variance)
	return outcome(named("z", z), value.Null, direction.symmetricP(z, normalCDF))
}

func spearman(c *rt.Call, x, y []float64, r float64, direction alternative) value.Items {
	_, xTies := moments.Ranks(x)
	_, yTies := moments.Ranks(y)
	n := float64(len(x))
	mean := (n*n*n - n) / 6
	s, exact := mean*(1-r), canBeExact(c, true, xTies, yTies) && n < 1290
	atLeast := func(s float64) float64 {
		if exact {
			return spearmanTail(c, len(x), math.Round(s))
		}
		rho := 1 - s/(mean+pick(c.Bool("continuity"), 1.0, 0))
		return dist.PT(rho/math.Sqrt((1-rho*rho)/(n-2)), n-2, dist.Lower)
	}
	above := 1 - atLeast(s)
	if exact || !c.Bool("continuity") {
		above = atLeast(2*mean - s)
	}
	return outcome(named("S", s), value.Null, direction.pValue(atLeast(s), above))
}

// spearmanTail returns the chance that the sum of squared rank differences is at least s: by counting
// for up to nine pairs, and otherwise by the Edgeworth series of Best and Roberts (1975, AS 89).
func spearmanTail(c *rt.Call, n int, s float64) float64 {
	if !(s > 0) || s > float64(n*(n*n-1)/3) {
		return pick(s > 0, 0.0, 1)
	}
	if counts := rt.State[rankGapCounts](c.Interp); n < len(counts) {
		if counts[n] == nil {
			counts[n] = countRankGaps(n)
		}
		return rmath.Sum(counts[n][int(s):]) / math.Gamma(float64(n+1))
	}
	b := 1 / float64(n)
	x := (6*(s-1)*b/(1/(b*b)-1) - 1) * math.Sqrt(1/b-1)
	y := x * x
	series := x * b * (0.2274 + b*(0.2531+0.1745*b) + y*(-0.0758+b*(0.1033+0.3932*b)-y*b*(0.0879+0.0151*b-y*(0.0072-0.0831*b+y*b*(0.0131-4.6e-4*y)))))
	return min(max(series/rmath.Exp(y/2)+normalCDF(-x), 0), 1)
}

// rankGapCounts keeps the results of countRankGaps.
type rankGapCounts [10][]float64

// countRankGaps returns how many orders of n ranks give each sum of squared differences.
func countRankGaps(n int) []float64 {
	ways := make([][]float64, 1<<n) // by the set of ranks used so far, and the sum
	for used := range ways {
		ways[used] = make([]float64, n*n*n)
	}
	ways[0][0] = 1
	for used, sums := range ways {
		for rank := range n {
			if gap := rank - bits.OnesCount(uint(used)); used>>rank&1 == 0 {
				rmath.Axpy(1, sums[:len(sums)-gap*gap], ways[used|1<<rank][gap*gap:])
			}
		}
	}
	return ways[len(ways)-1]
}
