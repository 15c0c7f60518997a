package htest

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/minimize"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var exactTests = []rt.Builtin{{
	Name: "fisher.test", Unsupported: "hybrid",
	Formals: "x, y = NULL, workspace = 2e+05, hybrid = FALSE, hybridPars = c(expect = 5, percent = 80, Emin = 1), control = list(), " +
		`or = 1, alternative = "two.sided", conf.int = TRUE, conf.level = 0.95, simulate.p.value = FALSE, B = 2000`,
	Help:    "Tests independence in a two-way table exactly.",
	Example: "fisher.test(matrix(c(7, 2, 4, 11), 2))",
	Fn:      fisher,
}}

// tieTolerance is the relative difference within which two outcomes count as equally likely.
const tieTolerance = 1e-7

// rootTolerance is uniroot's default, which decides the digits of estimates that are roots.
const rootTolerance = 0x1p-13

func fisher(c *rt.Call) value.Value {
	counts, name := readCounts(c)
	switch {
	case !counts.IsMatrix():
		panic(value.Errorf("if 'x' is not a matrix, 'y' must be given"))
	case slices.Min(counts.Dim()) < 2:
		panic(value.Errorf("'x' must have at least 2 rows and columns"))
	case rmath.Sum(counts.Floats()) > math.MaxInt32:
		panic(value.Errorf("'x' has entries too large to be integer"))
	}
	m := linalg.Of(counts)
	if m.Data = value.Map(m.Data, math.RoundToEven); !slices.Equal(m.Data, counts.Floats()) {
		c.Warn("'x' has been rounded to integer: %s", text(c, c.Do("all.equal", counts.Bare(), value.Nums(m.Data...))))
	}
	t, direction, method := newCrossTable(m), readAlternative(c), "Fisher's Exact Test for Count Data"
	var out value.Items
	switch {
	case len(m.Data) == 4:
		null := readNumber(c, "or")
		if null < 0 {
			panic(value.Errorf("'or' must be a single number between 0 and Inf"))
		}
		out = cornerOf(t).infer(c, null, direction, "odds ratio", c.Bool("conf.int"))
	case c.Bool("simulate.p.value"):
		if t = t.withoutEmptyMargins(); t.Rows < 2 || t.Cols < 2 { // empty ones would use up random numbers
			panic(value.Errorf("need 2 or more non-zero %s marginals", pick(t.Rows < 2, "row", "column")))
		}
		logs := logFactorials(int(min(slices.Max(t.rows), slices.Max(t.columns))))
		cost := func(x []float64) float64 {
			return rmath.Sum(value.Map(x, func(n float64) float64 { return logs[int(n)] }))
		}
		p, words := simulatedP(c, t.Data, cost, t.drawer(c))
		out, method = value.Named("p.value", value.Float(p)), method+words
	case t.total == 0:
		panic(value.Errorf("all entries of 'x' are zero"))
	default:
		out = value.Named("p.value", value.Float(exactTableP(c, t)))
	}
	return finish(out.With("alternative", direction.value()), method, name)
}

func logFactorial(x float64) float64 { return rmath.LogGamma(x + 1) }

// A corner is the first cell of a 2 by 2 table, or the sum of several, given the margins. Its
// distribution is the non-central hypergeometric.
type corner struct {
	observed int       // counted from the least possible value
	logMass  []float64 // when the odds ratio is one
}

func cornerOf(t crossTable) corner {
	least, most := max(0, t.rows[0]-t.columns[1]), min(t.rows[0], t.columns[0])
	k := corner{int(t.Data[0] - least), value.Alloc[float64](int(most-least) + 1)}
	for i := range k.logMass {
		k.logMass[i] = dist.DHyper(least+float64(i), t.columns[0], t.columns[1], t.rows[0], true)
	}
	return k
}

func (k corner) masses(odds float64) []float64 {
	mass, logOdds := make([]float64, len(k.logMass)), rmath.Log(odds)
	if math.IsInf(logOdds, 0) {
		mass[pick(odds == 0, 0, len(mass)-1)] = 1
		return mass
	}
	for i, logMass := range k.logMass {
		mass[i] = logMass + logOdds*float64(i)
	}
	mass = moments.Shifted(mass, slices.Max(mass))
	rmath.ExpTo(mass, mass)
	total := rmath.Sum(mass)
	return value.Map(mass, func(p float64) float64 { return p / total })
}

func (k corner) atMost(odds float64) float64  { return rmath.Sum(k.masses(odds)[:k.observed+1]) }
func (k corner) atLeast(odds float64) float64 { return rmath.Sum(k.masses(odds)[k.observed:]) }

func (k corner) mean(odds float64) (mean float64) {
	for i, p := range k.masses(odds) {
		mean += float64(i) * p
	}
	return mean
}

// oddsWhere returns the odds ratio at which a rising function of it is zero. The search is over the
// ratio or its reciprocal, whichever is under one.
func oddsWhere(f func(odds float64) float64) float64 {
	atOne := f(1)
	if atOne >= 0 {
		return minimize.Root(f, 0, 1, f(0), atOne, rootTolerance, 1000).X
	}
	reciprocal := func(t float64) float64 { return f(1 / t) }
	return 1 / minimize.Root(reciprocal, 0x1p-52, 1, reciprocal(0x1p-52), atOne, rootTolerance, 1000).X
}

// infer returns the p-value, and the conditional maximum likelihood estimate with its limits.
func (k corner) infer(c *rt.Call, null float64, direction alternative, subject string, wantLimits bool) value.Items {
	p := direction.pValue(k.atMost(null), k.atLeast(null))
	if mass := k.masses(null); direction == twoSided {
		seen := mass[k.observed] * (1 + tieTolerance)
		p = rmath.Sum(slices.DeleteFunc(mass, func(chance float64) bool { return chance > seen }))
	}
	out, lowest, highest := value.Named("p.value", value.Float(min(p, 1))), k.observed == 0, k.observed == len(k.logMass)-1
	if wantLimits {
		out.Add("conf.int", interval{0, math.Inf(1), func(alpha, side float64) float64 {
			switch {
			case side < 0 && lowest || side > 0 && highest:
				return pick(side < 0, 0, math.Inf(1))
			case side < 0:
				return oddsWhere(func(odds float64) float64 { return k.atLeast(odds) - alpha })
			}
			return oddsWhere(func(odds float64) float64 { return alpha - k.atMost(odds) })
		}}.at(readLevel(c), direction))
	}
	estimate := pick(lowest, 0, math.Inf(1))
	if !lowest && !highest {
		estimate = oddsWhere(func(odds float64) float64 { return k.mean(odds) - float64(k.observed) })
	}
	return out.With("estimate", named(subject, estimate)).With("null.value", named(subject, null))
}

func (t crossTable) withoutEmptyMargins() crossTable {
	var kept linalg.Matrix
	for j, total := range t.columns {
		if total == 0 {
			continue
		}
		for i, count := range t.Col(j) {
			if t.rows[i] > 0 {
				kept.Data = append(kept.Data, count)
			}
		}
		kept.Cols++
	}
	kept.Rows = len(kept.Data) / max(1, kept.Cols)
	return newCrossTable(kept)
}
