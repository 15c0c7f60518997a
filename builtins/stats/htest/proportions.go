package htest

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var proportionTests = []rt.Builtin{
	{
		Name: "prop.test", Formals: "x, n, p = NULL, " + alternativeFormal + ", conf.level = 0.95, correct = TRUE",
		Help:    "Tests whether proportions are equal, or equal to given values.",
		Example: "prop.test(c(45, 68), c(300, 310))",
		Fn:      proportionTest,
	},
	{
		Name: "prop.trend.test", Formals: "x, n, score = seq_along(x)",
		Help:    "Tests for a linear trend in proportions.",
		Example: "prop.trend.test(c(12, 19, 31), c(100, 100, 100))",
		Fn:      trendTest,
	},
	{
		Name: "binom.test", Formals: "x, n, p = 0.5, " + alternativeFormal + ", conf.level = 0.95",
		Help:    "Tests a probability of success exactly.",
		Example: "binom.test(27, 80, p = 0.25)",
		Fn:      binomialTest,
	},
	{
		Name: "poisson.test", Formals: "x, T = 1, r = 1, " + alternativeFormal + ", conf.level = 0.95",
		Help:    "Tests a Poisson rate, or the ratio of two, exactly.",
		Example: "poisson.test(10, 2, r = 3)",
		Fn:      poissonTest,
	},
}

// readTrials returns successes and trials from two vectors, or from a table of successes and failures.
func readTrials(c *rt.Call) (x, n []float64, name string) {
	counts := c.Arg("x")
	switch x = numbers(c, "x"); {
	case counts.Inherits("table") && len(counts.Dim()) == 1 && len(x) != 2:
		panic(value.Errorf("table 'x' should have 2 entries"))
	case counts.IsMatrix() && counts.Dim()[1] != 2:
		panic(value.Errorf("'x' must have 2 columns"))
	case counts.IsMatrix() || counts.Inherits("table") && len(counts.Dim()) == 1:
		k := len(x) / 2
		x, n, name = x[:k], vec.Zip(make([]float64, k), x[:k], x[k:], func(a, b float64) float64 { return a + b }), c.Label("x")
	default:
		n, name = numbers(c, "n"), c.Label("x")+" out of "+c.Label("n")
	}
	if len(x) != len(n) {
		panic(value.Errorf("'x' and 'n' must have the same length"))
	}
	switch x, n = moments.CompletePairs(x, n); {
	case len(x) == 0:
		panic(value.Errorf("not enough data"))
	case slices.Min(n) <= 0:
		panic(value.Errorf("elements of 'n' must be positive"))
	case slices.Min(x) < 0:
		panic(value.Errorf("elements of 'x' must be nonnegative"))
	case slices.Max(differences(x, n)) > 0:
		panic(value.Errorf("elements of 'x' must not be greater than those of 'n'"))
	}
	return x, n, name
}

// A proportionsTest compares the estimates x/n with the probabilities p.
type proportionsTest struct {
	x, n, estimates, p []float64
	correction         float64
}

func (t proportionsTest) statistic(c *rt.Call) float64 {
	expected := vec.Zip(make([]float64, len(t.n)), t.n, t.p, func(n, p float64) float64 { return n * p })
	expected = append(expected, vec.Zip(make([]float64, len(t.n)), t.n, t.p, func(n, p float64) float64 { return n * (1 - p) })...)
	if slices.Min(expected) < 5 {
		c.Warn("Chi-squared approximation may be incorrect")
	}
	return pearson(slices.Concat(t.x, differences(t.n, t.x)), expected, t.correction)
}

// wilson is the score interval for one proportion (Newcombe 1998).
func (t proportionsTest) wilson() interval {
	return interval{0, 1, func(alpha, side float64) float64 {
		z, n := normalAbove(alpha), t.n[0]
		p, half := t.estimates[0]+side*t.correction/n, z*z/(2*n)
		if side < 0 && p <= 0 || side > 0 && p >= 1 {
			return max(side, 0)
		}
		return min(max((p+half+side*z*math.Sqrt(p*(1-p)/n+half/(2*n)))/(1+2*half), 0), 1)
	}}
}

// wald is the interval for the difference of two proportions.
func (t proportionsTest) wald() interval {
	a, b := t.estimates[0], t.estimates[1]
	return interval{-1, 1, func(alpha, side float64) float64 {
		width := normalAbove(alpha)*math.Sqrt(a*(1-a)/t.n[0]+b*(1-b)/t.n[1]) + t.correction*(1/t.n[0]+1/t.n[1])
		return min(max(a-b+side*width, -1), 1)
	}}
}

// nullChances returns the argument p, which is a half by default for one sample, and says so.
func nullChances(c *rt.Call, k int) (p []float64, words string) {
	if c.Arg("p").IsNull() {
		return pick(k == 1, []float64{0.5}, nil), pick(k == 1, ", null probability 0.5", "")
	}
	switch p = c.Floats("p"); {
	case len(p) != k:
		panic(value.Errorf("'p' must have the same length as 'x' and 'n'"))
	case !(slices.Min(p) > 0 && slices.Max(p) < 1):
		panic(value.Errorf("elements of 'p' must be in (0,1)"))
	}
	return p, pick(k == 1, ", null probability ", ", null probabilities ") + c.Label("p")
}

func proportionTest(c *rt.Call) value.Value {
	x, n, name := readTrials(c)
	k, direction, level := len(x), readAlternative(c), readLevel(c)
	given, words := nullChances(c, k)
	t := proportionsTest{x, n, vec.Zip(make([]float64, k), x, n, func(a, b float64) float64 { return a / b }), given, pick(c.Bool("correct") && k <= 2, 0.5, 0)}
	labels, limits, gap := []string{"p"}, value.Null, 0.0
	title, df := fmt.Sprintf("%d-sample test for given proportions", k), value.Int(k)
	if given == nil {
		t.p, title, df = []float64{rmath.Sum(x) / rmath.Sum(n)}, fmt.Sprintf("%d-sample test for equality of proportions", k), value.Float(float64(k-1))
	}
	switch {
	case k == 1:
		gap, title, t.correction = t.estimates[0]-given[0], "1-sample proportions test", min(t.correction, math.Abs(x[0]-n[0]*given[0]))
		limits = t.wilson().at(level, direction)
	case k == 2 && given == nil:
		gap = t.estimates[0] - t.estimates[1]
		t.correction = min(t.correction, math.Abs(gap)/(1/n[0]+1/n[1]))
		limits = t.wald().at(level, direction)
	default:
		direction = twoSided
	}
	if k > 1 {
		labels = value.Map(vec.Positions(k), func(i int) string { return "prop " + strconv.Itoa(i+1) })
	}
	statistic, null := t.statistic(c), value.Null
	out := chisqOutcome("X-squared", statistic, df)
	if direction != twoSided {
		out.Values[2] = value.Float(direction.symmetricP(sign(gap)*math.Sqrt(statistic), normalCDF))
	}
	if given != nil {
		null = value.Nums(given...).WithNames(labels)
	}
	return finish(out.With("estimate", value.Floats(t.estimates).WithNames(labels)).With("null.value", null).With("conf.int", limits).
		With("alternative", direction.value()), title+pick(t.correction > 0, " with", " without")+" continuity correction", value.Str(name+words))
}

// trendTest is the test of Cochran (1954) and Armitage (1955).
func trendTest(c *rt.Call) value.Value {
	x, n, score := numbers(c, "x"), numbers(c, "n"), numbers(c, "score")
	if len(x) != len(n) || len(x) != len(score) {
		panic(value.Errorf("'x', 'n' and 'score' must have the same length"))
	}
	p, centred := rmath.Sum(x)/rmath.Sum(n), moments.Shifted(score, rmath.Dot(n, score)/rmath.Sum(n))
	trend, spread := rmath.Dot(x, centred), rmath.Dot(n, value.Map(centred, func(s float64) float64 { return s * s }))
	return finish(chisqOutcome("X-squared", trend*trend/(p*(1-p)*spread), value.Float(1)), "Chi-squared Test for Trend in Proportions",
		value.Str(c.Label("x")+" out of "+c.Label("n")+" ,\n using scores: "+text(c, c.Arg("score"))))
}

// A countLaw is a unimodal distribution on 0 to top.
type countLaw struct {
	mean, top float64
	mass      func(k float64) float64
	cdf       func(k float64, t dist.Tail) float64
}

// pValue adds, for a two-sided test, the outcomes across the mean that are no more likely than x.
func (l countLaw) pValue(x float64, direction alternative) float64 {
	below, above := l.cdf(x, dist.Lower), l.cdf(x-1, dist.Upper)
	if direction != twoSided || x == l.mean {
		return pick(direction == twoSided, 1, direction.pValue(below, above))
	}
	seen := l.mass(x) * (1 + tieTolerance)
	if x < l.mean {
		start := math.Ceil(l.mean)
		skipped := sort.Search(int(l.top-start)+1, func(i int) bool { return l.mass(start+float64(i)) <= seen })
		return min(1, below+l.cdf(start+float64(skipped)-1, dist.Upper))
	}
	unlikely := sort.Search(int(l.mean)+1, func(k int) bool { return l.mass(float64(k)) > seen })
	return min(1, above+l.cdf(float64(unlikely)-1, dist.Lower))
}

func binomialLaw(n, p float64) countLaw {
	return countLaw{
		n * p, n, func(k float64) float64 { return dist.DBinom(k, n, p, false) },
		func(k float64, t dist.Tail) float64 { return dist.PBinom(k, n, p, t) },
	}
}

// clopperPearson is the exact interval (Clopper and Pearson 1934).
func clopperPearson(x, n float64) interval {
	return interval{0, 1, func(alpha, side float64) float64 {
		if side < 0 {
			return dist.QBeta(alpha, x, n-x+1, dist.Lower)
		}
		return dist.QBeta(alpha, x+1, n-x, dist.Upper)
	}}
}

func readWholeNumbers(c *rt.Call, complaint string) []float64 {
	return value.Map(numbers(c, "x"), func(x float64) float64 {
		if !(x >= 0 && math.Abs(x-math.Round(x)) <= 1e-7) {
			panic(value.Errorf("%s", complaint))
		}
		return math.Round(x)
	})
}

func binomialTest(c *rt.Call) value.Value {
	counts, name := readWholeNumbers(c, "'x' must be nonnegative and integer"), dataName(c, "x")
	n, p, direction := rmath.Sum(counts), c.Float("p"), readAlternative(c)
	switch len(counts) {
	case 2:
	case 1:
		if n, name = math.Round(c.Float("n")), dataName(c, "x", "n"); c.Arg("n").Len() > 1 || !(n >= max(1, counts[0]) && math.Abs(n-c.Float("n")) <= 1e-7) {
			panic(value.Errorf("'n' must be a positive integer >= 'x'"))
		}
	default:
		panic(value.Errorf("incorrect length of 'x'"))
	}
	if c.Arg("p").Len() > 1 || !(p >= 0 && p <= 1) {
		panic(value.Errorf("'p' must be a single number between 0 and 1"))
	}
	x := counts[0]
	return finish(outcome(named("number of successes", x), named("number of trials", n), binomialLaw(n, p).pValue(x, direction)).
		With("conf.int", clopperPearson(x, n).at(readLevel(c), direction)).With("estimate", named("probability of success", x/n)).
		With("null.value", named("probability of success", p)).With("alternative", direction.value()), "Exact binomial test", name)
}

func poissonTest(c *rt.Call) value.Value {
	x, times := readWholeNumbers(c, "'x' must be finite, nonnegative, and integer"), numbers(c, "T")
	null, direction := readNumber(c, "r"), readAlternative(c)
	switch {
	case len(x) == 0 || len(x) > 2:
		panic(value.Errorf("%s", pick(len(x) == 0, "not enough data", "the case k > 2 is unimplemented")))
	case len(times) != 1 && len(times) != len(x):
		panic(value.Errorf("'x' and 'T' have incompatible length"))
	case !(slices.Min(times) >= 0):
		panic(value.Errorf("'T' must be nonnegative"))
	case null < 0:
		panic(value.Errorf("'r' must be a single positive number"))
	}
	conclude := func(start value.Items, limits interval, subject string, estimate value.Value, method string) value.Value {
		return finish(start.With("conf.int", limits.at(readLevel(c), direction)).With("estimate", estimate).
			With("null.value", named(subject, null)).With("alternative", direction.value()), method, value.Str(c.Label("x")+" time base: "+c.Label("T")))
	}
	if len(x) == 2 { // given the total, the first count is binomial
		n, exposure := x[0]+x[1], times[0]/times[len(times)-1]
		law, share := binomialLaw(n, null*exposure/(null*exposure+1)), clopperPearson(x[0], n)
		limits := interval{0, math.Inf(1), func(alpha, side float64) float64 { return 1 / (1/share.limit(alpha, side) - 1) / exposure }}
		xNames, timeNames := c.Arg("x").Names(), c.Arg("T").Names()
		return conclude(outcome(named(suffixed("count1", xNames), x[0]), named(suffixed("expected count1", timeNames), law.mean), law.pValue(x[0], direction)),
			limits, "rate ratio", named(suffixed("rate ratio", slices.Concat(xNames, timeNames)), x[0]/x[1]/exposure), "Comparison of Poisson rates")
	}
	mean := null * times[0]
	law := countLaw{
		mean, 4*mean + 1000, func(k float64) float64 { return dist.DPois(k, mean, false) },
		func(k float64, t dist.Tail) float64 { return dist.PPois(k, mean, t) },
	}
	limits := interval{0, math.Inf(1), func(alpha, side float64) float64 {
		return dist.QGamma(alpha, x[0]+max(side, 0), 1/times[0], dist.Tail{Upper: side > 0})
	}}
	return conclude(outcome(named("number of events", x[0]), named("time base", times[0]), law.pValue(x[0], direction)),
		limits, "event rate", named("event rate", x[0]/times[0]), "Exact Poisson test")
}

// suffixed adds to a label the first of the data's names, if they have any.
func suffixed(label string, names []string) string {
	if len(names) == 0 || names[0] == "" {
		return label
	}
	return label + "." + names[0]
}
