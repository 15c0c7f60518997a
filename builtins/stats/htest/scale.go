package htest

import (
	"math"
	"slices"

	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var scaleTests = []rt.Builtin{
	{
		Name: "ansari.test", Formals: "x, y, " + alternativeFormal + ", exact = NULL, conf.int = FALSE, conf.level = 0.95, ...",
		Flags: rt.Generic, Unsupported: "conf.int",
		Help:    "Tests two samples for equal scale, by the ranks of Ansari and Bradley.",
		Example: "ansari.test(1:10, c(4.5, 6.5, 18, 2.2, 21))",
		Fn:      ansari,
	},
	{
		Name: "mood.test", Formals: "x, y, " + alternativeFormal + ", ...", Flags: rt.Generic,
		Help:    "Tests two samples for equal scale, by Mood's squared ranks.",
		Example: "mood.test(1:10, c(4.5, 6.5, 18, 2.2, 21))",
		Fn:      mood,
	},
	formulaMethod("ansari.test", frameFormals, samplesByFormula),
	formulaMethod("mood.test", frameFormals, samplesByFormula),
}

// pooledRanks returns the ranks of x and then y among both, and the size of x.
func pooledRanks(c *rt.Call, usable func([]float64) []float64) (ranks []float64, m int) {
	x, y := usable(numbers(c, "x")), usable(numbers(c, "y"))
	if len(x) == 0 || len(y) == 0 {
		panic(value.Errorf("not enough observations"))
	}
	ranks, _ = moments.Ranks(slices.Concat(x, y))
	return ranks, len(x)
}

// mood averages the scores of ties (Mielke 1967). Its variance for ties is the one that gives R's results.
func mood(c *rt.Call) value.Value {
	ranks, m := pooledRanks(c, finiteOnly)
	sizes, a := map[float64]float64{}, readAlternative(c)
	for _, r := range ranks {
		sizes[r]++
	}
	middle := float64(len(ranks)+1) / 2
	scores := value.Map(ranks, func(r float64) float64 { return (r-middle)*(r-middle) + (sizes[r]*sizes[r]-1)/12 })
	_, ties := moments.Ranks(ranks)
	n := float64(len(ranks))
	lost := ties.Sum(func(t float64) float64 { return t * (t*t - 1) * (t*t - 4 + 15*(n-t)*(n-t)) }) / (n * (n - 1))
	z := (rmath.Sum(scores[:m]) - float64(m)*rmath.Mean(scores)) / math.Sqrt(float64(m)*(n-float64(m))*((n+1)*(n*n-4)-lost)/180)
	return finish(value.Named("statistic", named("Z", z)).With("p.value", value.Float(a.symmetricP(z, normalCDF))).With("alternative", a.value()),
		"Mood two-sample test of scale", dataName(c, "x", "y"))
}

// sumTails returns the chances that m of the whole scores add up to at most, and at least, the sum seen.
func sumTails(scores []float64, m, seen int) (below, above float64) {
	ways := make([][]float64, m+1)
	for k := range ways {
		ways[k] = make([]float64, int(rmath.Sum(scores))+1)
	}
	ways[0][0] = 1
	for _, score := range scores {
		for k := m; k > 0; k-- {
			rmath.Axpy(1, ways[k-1][:len(ways[k])-int(score)], ways[k][int(score):])
		}
	}
	total := rmath.Sum(ways[m])
	return rmath.Sum(ways[m][:seen+1]) / total, rmath.Sum(ways[m][seen:]) / total
}

func ansari(c *rt.Call) value.Value {
	ranks, m := pooledRanks(c, moments.Known)
	n, a := float64(len(ranks)), readAlternative(c)
	scores := value.Map(ranks, func(r float64) float64 { return min(r, n-r+1) })
	statistic, exact := rmath.Sum(scores[:m]), readExact(c, m < 50 && len(ranks)-m < 50)
	tied := len(slices.Compact(moments.Sorted(ranks))) < len(ranks)
	mean := math.Floor((n+1)*(n+1)/4) / n // of the scores, if none were tied
	variance := (rmath.Dot(scores, scores) - n*mean*mean) * float64(m) * (n - float64(m)) / (n * (n - 1))
	z := (statistic - float64(m)*mean) / math.Sqrt(variance)
	below, above := normalCDF(z), normalCDF(-z)
	switch {
	case exact && tied:
		c.Warn("cannot compute exact p-value with ties")
	case exact && n > 400:
		panic(c.Unsupported("an exact test of more than 400 observations"))
	case exact:
		below, above = sumTails(scores, m, int(statistic))
	}
	return finish(value.Named("statistic", named("AB", statistic)).With("p.value", value.Float(a.pValue(above, below))).
		With("null.value", named("ratio of scales", 1)).With("alternative", a.value()), "Ansari-Bradley test", dataName(c, "x", "y"))
}
