package htest

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var wilcoxonTests = []rt.Builtin{{
	Name: "wilcox.test", Flags: rt.Generic,
	Formals: "x, y = NULL, " + alternativeFormal + ", mu = 0, paired = FALSE, exact = NULL, correct = TRUE, conf.int = FALSE, " +
		"conf.level = 0.95, tol.root = 1e-04, digits.rank = Inf, ...",
	Help:    "Tests one location by signed ranks, or compares two by rank sums (the Mann-Whitney test).",
	Example: "wilcox.test(c(1.1, 2.2, 3.3, 4.4), c(0.5, 1.5, 0.7))",
	Fn:      wilcoxon,
}}

// exactLimit is the sample size from which rank tests use the normal approximation by default.
const exactLimit = 50

// A rankTest is the signed-rank test of x, or the rank-sum test if there is a y.
type rankTest struct {
	x, y      []float64
	direction alternative
	correct   bool
	rounded   func([]float64) []float64 // to the digits that decide ties
}

// A rankStatistic comes with its mean and standard deviation under the null hypothesis.
type rankStatistic struct {
	value, mean, sd float64
	tied            bool
}

func (t rankTest) statistic(shift float64) rankStatistic {
	x := moments.Shifted(t.x, shift)
	if t.y != nil {
		m, n := float64(len(x)), float64(len(t.y))
		ranks, ties := moments.Ranks(t.rounded(append(x, t.y...)))
		return rankStatistic{rmath.Sum(ranks[:len(x)]) - m*(m+1)/2, m * n / 2, math.Sqrt(m * n / 12 * (m + n + 1 - ties.Cubic()/((m+n)*(m+n-1)))), ties != nil}
	}
	x = slices.DeleteFunc(x, func(v float64) bool { return v == 0 })
	ranks, ties := moments.Ranks(t.rounded(value.Map(x, math.Abs)))
	n, sum := float64(len(x)), 0.0
	for i, rank := range ranks {
		sum += pick(x[i] > 0, rank, 0)
	}
	return rankStatistic{sum, n * (n + 1) / 4, math.Sqrt(n*(n+1)*(2*n+1)/24 - ties.Cubic()/48), ties != nil}
}

func (t rankTest) z(s rankStatistic) float64 {
	gap := s.value - s.mean
	if t.correct {
		gap -= 0.5 * pick(t.direction == twoSided, sign(gap), pick(t.direction == greater, 1.0, -1))
	}
	return gap / s.sd
}

func readRankTest(c *rt.Call) rankTest {
	for _, formal := range []string{"x", "y"} {
		if c.Arg(formal).Kind() == value.Logical {
			panic(value.Errorf("'%s' must be numeric", formal))
		}
	}
	t := rankTest{x: moments.Known(numbers(c, "x")), direction: readAlternative(c), correct: c.Bool("correct")}
	t.rounded = func(x []float64) []float64 {
		if c.HasFormal("digits.rank") && c.Has("digits.rank") {
			return c.Do("signif", value.Floats(x), c.Arg("digits.rank")).Floats()
		}
		return x
	}
	switch paired, single := c.Bool("paired"), c.Arg("y").IsNull(); {
	case paired && single:
		panic(value.Errorf("'y' is missing for paired test"))
	case paired:
		t.x = moments.Known(differences(pairs(c)))
	case !single:
		if t.y = moments.Known(numbers(c, "y")); len(t.y) == 0 && len(t.x) > 0 {
			panic(value.Errorf("not enough 'y' observations"))
		}
	}
	if len(t.x) == 0 {
		panic(value.Errorf("not enough (non-missing) 'x' observations"))
	}
	return t
}

func wilcoxon(c *rt.Call) value.Value {
	t, mu := readRankTest(c), readNumber(c, "mu")
	s, method := t.statistic(mu), pick(t.y == nil, "Wilcoxon signed rank", "Wilcoxon rank sum")
	table, obstacles := t.exactTable(c, s, mu)
	p := t.direction.symmetricP(t.z(s), normalCDF)
	if table != nil {
		p, method = t.direction.pValue(table.P(s.value, dist.Lower), table.P(s.value-1, dist.Upper)), method+" exact test"
	} else {
		method += pick(t.correct, " test with continuity correction", " test")
	}
	out := outcome(named(pick(t.y == nil, "V", "W"), s.value), value.Null, p).
		With("null.value", named(pick(c.Arg("y").IsNull(), "location", "location shift"), mu)).With("alternative", t.direction.value()).
		With("method", value.Str(method)).With("data.name", dataName(c, "x", "y"))
	if c.Bool("conf.int") {
		limits, estimate := t.estimate(c, table, mu)
		out = out.With("conf.int", limits).With("estimate", named(pick(t.y == nil, "(pseudo)median", "difference in location"), estimate))
	}
	for _, obstacle := range obstacles {
		if c.Warn("cannot compute exact p-value with %s", obstacle); c.Bool("conf.int") {
			c.Warn("cannot compute exact confidence interval%s with %s", pick(t.y == nil, "", "s"), obstacle)
		}
	}
	return result(out)
}

// exactTable returns the statistic's distribution if it is wanted, or else what rules it out.
func (t rankTest) exactTable(c *rt.Call, s rankStatistic, mu float64) (table *dist.Symmetric, obstacles []string) {
	if !readExact(c, max(len(t.x), len(t.y)) < exactLimit) {
		return nil, nil
	}
	if s.tied {
		obstacles = append(obstacles, "ties")
	}
	if t.y == nil && slices.Contains(t.x, mu) {
		obstacles = append(obstacles, "zeroes")
	}
	if obstacles != nil {
		return nil, obstacles
	}
	return exactTable(c, [2]int{len(t.x), len(t.y)}, func() *dist.Symmetric {
		if t.y == nil {
			return dist.SignedRank(len(t.x))
		}
		return dist.RankSum(len(t.x), len(t.y))
	}), nil
}

// exactTables keeps the latest few distributions of rank statistics, since a simulation repeats its tests.
type exactTables struct{ known map[tableKey]*dist.Symmetric }

type tableKey struct {
	test  string
	sizes [2]int
}

func exactTable(c *rt.Call, sizes [2]int, tabulate func() *dist.Symmetric) *dist.Symmetric {
	const most = 8
	tables, key := rt.State[exactTables](c.Interp), tableKey{c.Name(), sizes}
	if tables.known[key] == nil {
		if tables.known == nil || len(tables.known) >= most {
			tables.known = map[tableKey]*dist.Symmetric{}
		}
		if tables.known[key] = tabulate(); tables.known[key] == nil {
			panic(value.Errorf("the samples are too large for an exact test; use exact = FALSE"))
		}
	}
	return tables.known[key]
}

// estimate returns the Hodges-Lehmann estimate and its confidence limits (Bauer 1972).
func (t rankTest) estimate(c *rt.Call, table *dist.Symmetric, mu float64) (limits value.Value, estimate float64) {
	level := readLevel(c)
	if table == nil {
		return t.approximateEstimate(c, level, mu)
	}
	var shifts []float64
	for i, x := range t.x {
		if t.y == nil {
			shifts = append(shifts, value.Map(t.x[i:], func(other float64) float64 { return (x + other) / 2 })...)
		}
		shifts = append(shifts, value.Map(t.y, func(y float64) float64 { return x - y })...)
	}
	shifts = moments.Sorted(shifts)
	sides := pick(t.direction == twoSided, 2.0, 1)
	depth := max(1, table.Q((1-level)/sides, dist.Lower))
	limits = interval{math.Inf(-1), math.Inf(1), func(_, side float64) float64 {
		return shifts[pick(side < 0, int(depth)-1, len(shifts)-int(depth))]
	}}.at(level, t.direction)
	if achieved := sides * table.P(depth-1, dist.Lower); achieved > 1.5*(1-level) {
		c.Warn("%s conf.level not achievable", pick(t.y == nil, "requested", "Requested"))
		limits = limits.WithAttr("conf.level", c.Do("-", value.Float(1), c.Do("signif", value.Float(achieved), value.Int(2))))
	}
	return limits, moments.Median(shifts)
}

// approximateEstimate finds the shifts at which the normal approximation takes critical values.
func (t rankTest) approximateEstimate(c *rt.Call, level, mu float64) (limits value.Value, estimate float64) {
	if t.y == nil {
		noLimits := interval{math.Inf(-1), math.Inf(1), func(_, _ float64) float64 { return math.NaN() }}.at(0, t.direction)
		if t.x = slices.DeleteFunc(t.x, func(x float64) bool { return x == mu }); len(t.x) == 0 {
			return noLimits, math.NaN()
		}
		if slices.Min(t.x) == slices.Max(t.x) {
			c.Warn("cannot compute confidence interval when all observations are zero or tied")
			return noLimits, t.x[0]
		}
	}
	lowest, highest := slices.Min(t.x), slices.Max(t.x)
	if t.y != nil {
		lowest, highest = lowest-slices.Max(t.y), highest-slices.Min(t.y)
	}
	solve := func(z float64) float64 {
		miss := func(shift float64) float64 { return t.z(t.statistic(shift)) - z }
		atLowest, atHighest := miss(lowest), miss(highest)
		if !(atLowest > 0 && atHighest < 0) {
			return pick(atLowest > 0, highest, lowest)
		}
		return minimize.Root(miss, lowest, highest, atLowest, atHighest, c.Float("tol.root"), 1000).X
	}
	if t.y == nil {
		level = t.achievableLevel(c, level, lowest, highest)
	}
	limits = interval{math.Inf(-1), math.Inf(1), func(alpha, side float64) float64 { return solve(-side * normalAbove(alpha)) }}.at(level, t.direction)
	t.correct = false
	return limits, solve(0)
}

// achievableLevel doubles the error rate until the limits fall within the range of the data.
func (t rankTest) achievableLevel(c *rt.Call, level, lowest, highest float64) float64 {
	reach := min(pick(t.direction == less, math.Inf(1), t.z(t.statistic(lowest))), pick(t.direction == greater, math.Inf(1), -t.z(t.statistic(highest))))
	alpha := 1 - level
	for alpha > 0 && alpha < 1 && normalAbove(alpha/pick(t.direction == twoSided, 2.0, 1)) > reach {
		alpha *= 2
	}
	if alpha == 1-level {
		return level
	}
	c.Warn("requested conf.level not achievable")
	return 1 - min(1, alpha)
}
