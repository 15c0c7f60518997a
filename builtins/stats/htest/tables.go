package htest

import (
	"fmt"
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var tableTests = []rt.Builtin{
	{
		Name:    "chisq.test",
		Formals: "x, y = NULL, correct = TRUE, p = rep(1/length(x), length(x)), rescale.p = FALSE, simulate.p.value = FALSE, B = 2000",
		Help:    "Tests independence in a two-way table, or the fit of counts to given probabilities.",
		Example: "chisq.test(matrix(c(12, 5, 7, 16), 2))",
		Fn:      chisqTest,
	},
	{
		Name: "mcnemar.test", Formals: "x, y = NULL, correct = TRUE",
		Help:    "Tests the symmetry of a square table of paired outcomes.",
		Example: "mcnemar.test(matrix(c(52, 21, 8, 39), 2))",
		Fn:      mcnemar,
	},
}

func checkCounts(x value.Value) value.Value {
	if !x.IsNumber() || x.IsFactor() || slices.ContainsFunc(x.Floats(), func(v float64) bool { return !(v >= 0 && v < math.Inf(1)) }) {
		panic(value.Errorf("all entries of 'x' must be nonnegative and finite"))
	}
	return x
}

// readCounts returns the argument x if it holds counts, or else its cross-tabulation with y.
func readCounts(c *rt.Call) (counts, name value.Value) {
	x, y := c.Arg("x"), c.Arg("y")
	if frame.Is(x) {
		x = c.Do("as.matrix", x)
	}
	if x.IsMatrix() && (y.IsNull() || slices.Min(x.Dim()) > 1) || y.IsNull() {
		return checkCounts(x).Share(), dataName(c, "x")
	}
	if x.Len() != y.Len() {
		panic(value.Errorf("'x' and 'y' must have the same length"))
	}
	known := c.Do("complete.cases", x, y).Share()
	var factors value.Items
	for _, formal := range []string{"x", "y"} {
		factor, label := frame.AsFactor(c, c.Do("[", c.Arg(formal), known)), c.Label(formal)
		if c.Name() == "chisq.test" { // the other tests keep empty levels
			factor = frame.DropLevels(factor)
		}
		if len(frame.Levels(factor)) < 2 {
			panic(value.Errorf("'x' and 'y' must have at least 2 levels"))
		}
		factors.Add(pick(len(label) > 30, "", label), factor)
	}
	return c.DoWith("table", value.Of(factors.Values...).With("dnn", value.Strings(factors.Names))).Share(), dataName(c, "x", "y")
}

// A crossTable is a two-way table with its margins.
type crossTable struct {
	linalg.Matrix
	rows, columns []float64
	total         float64
}

func newCrossTable(m linalg.Matrix) crossTable {
	t := crossTable{m, make([]float64, m.Rows), make([]float64, m.Cols), rmath.Sum(m.Data)}
	for k, count := range m.Data {
		t.rows[k%m.Rows] += count
		t.columns[k/m.Rows] += count
	}
	return t
}

func (t crossTable) expected() []float64 {
	out := make([]float64, len(t.Data))
	for k := range out {
		out[k] = t.rows[k%t.Rows] * t.columns[k/t.Rows] / t.total
	}
	return out
}

func wholes(x []float64) []int {
	return value.Map(x, func(v float64) int { return int(math.Round(v)) })
}

// drawer returns a function that draws a table with the same margins.
func (t crossTable) drawer(c *rt.Call) func(out []float64) {
	if slices.ContainsFunc(t.Data, func(v float64) bool { return v != math.Floor(v) }) {
		panic(value.Errorf("a simulated p-value needs whole counts"))
	}
	tables, cells := rng.NewTables(wholes(t.rows), wholes(t.columns)), make([]int32, len(t.Data))
	return func(out []float64) {
		tables.Draw(rng.Of(c.Interp), cells)
		for k, count := range cells {
			out[k] = float64(count)
		}
	}
}

// simulatedP returns the Monte Carlo p-value over B draws of counts, and the words that say so.
func simulatedP(c *rt.Call, observed []float64, statistic func([]float64) float64, draw func([]float64)) (float64, string) {
	seen, counts, extreme := statistic(observed), make([]float64, len(observed)), 1.0
	for range c.Count("B") {
		c.Poll()
		if draw(counts); statistic(counts) >= seen-64*0x1p-52*math.Abs(seen) {
			extreme++
		}
	}
	return extreme / float64(c.Count("B")+1), fmt.Sprintf(" with simulated p-value\n\t (based on %s replicates)", c.Style().Float(c.Float("B")))
}

func pearson(observed, expected []float64, correction float64) float64 {
	var sum rmath.Accumulator
	for k, e := range expected {
		gap := math.Abs(observed[k]-e) - correction
		sum.Add(gap * gap / e)
	}
	return sum.Value()
}

// A countModel is what a chi-squared test expects of each cell.
type countModel struct {
	method             string
	expected, variance []float64
	df                 value.Value
	correction         float64
	drawer             func(*rt.Call) func([]float64)
}

func independence(c *rt.Call, t crossTable) countModel {
	m := countModel{method: "Pearson's Chi-squared test", expected: t.expected(), df: value.Int((t.Rows - 1) * (t.Cols - 1)), drawer: t.drawer}
	for k, e := range m.expected {
		m.variance = append(m.variance, e*(1-t.rows[k%t.Rows]/t.total)*(1-t.columns[k/t.Rows]/t.total))
	}
	if c.Bool("simulate.p.value") && slices.Contains(m.expected, 0) {
		c.Warn("cannot compute simulated p-value with zero marginals")
		m.drawer = nil
	}
	if len(t.Data) == 4 && c.Bool("correct") && !c.Bool("simulate.p.value") {
		gaps := value.Map(differences(t.Data, m.expected), math.Abs) // equal but for rounding, which then shows
		if m.correction = min(0.5, slices.Min(gaps)); m.correction > 0 {
			m.method += " with Yates' continuity correction"
		}
	}
	return m
}

func givenChances(c *rt.Call, x []float64) countModel {
	p, n := slices.Repeat([]float64{1 / float64(len(x))}, len(x)), rmath.Sum(x)
	if c.Has("p") {
		p = c.Floats("p")
	}
	total := rmath.Sum(p)
	switch {
	case len(x) == 1:
		panic(value.Errorf("'x' must at least have 2 elements"))
	case len(p) != len(x):
		panic(value.Errorf("'x' and 'p' must have the same number of elements"))
	case !(slices.Min(p) >= 0):
		panic(value.Errorf("probabilities must be non-negative."))
	case math.Abs(total-1) <= 0x1p-26:
	case !c.Bool("rescale.p"):
		panic(value.Errorf("probabilities must sum to 1."))
	default:
		p = value.Map(p, func(v float64) float64 { return v / total })
	}
	return countModel{
		method: "Chi-squared test for given probabilities", df: value.Float(float64(len(x) - 1)),
		expected: value.Map(p, func(v float64) float64 { return n * v }), variance: value.Map(p, func(v float64) float64 { return n * v * (1 - v) }),
		drawer: func(c *rt.Call) func([]float64) { return multinomialDrawer(c, p, int(n)) },
	}
}

// multinomialDrawer classifies n trials one by one, which is how R's test uses the stream.
func multinomialDrawer(c *rt.Call, p []float64, n int) func([]float64) {
	return func(out []float64) {
		clear(out)
		for _, k := range rng.Of(c.Interp).WeightedSample(slices.Clone(p), n, true) {
			out[k-1]++
		}
	}
}

func chisqTest(c *rt.Call) value.Value {
	counts, name := readCounts(c)
	if len(counts.Dim()) > 2 {
		panic(value.Errorf("invalid 'x'").WithHint("The table has more than two dimensions. summary(x) tests all for independence."))
	}
	if counts.IsMatrix() && slices.Min(counts.Dim()) == 1 {
		counts = counts.Bare().Share()
	}
	observed := counts.Floats()
	if rmath.Sum(observed) == 0 {
		panic(value.Errorf("at least one entry of 'x' must be positive"))
	}
	var m countModel
	var expected value.Value
	if counts.IsMatrix() {
		m = independence(c, newCrossTable(linalg.Of(counts)))
		expected = vec.KeepShape(value.Floats(m.expected), counts)
	} else {
		m = givenChances(c, observed)
		expected = value.Floats(m.expected).WithNames(counts.Names())
	}
	out := chisqOutcome("X-squared", pearson(observed, m.expected, m.correction), m.df)
	if c.Bool("simulate.p.value") && m.drawer != nil {
		p, words := simulatedP(c, observed, func(x []float64) float64 { return pearson(x, m.expected, 0) }, m.drawer(c))
		out, m.method = outcome(out.Values[0], value.NA.WithNames([]string{"df"}), p), m.method+words
	} else if slices.Min(m.expected) < 5 {
		c.Warn("Chi-squared approximation may be incorrect")
	}
	standardised := func(variance []float64) value.Value {
		residuals := differences(observed, m.expected)
		for k := range residuals {
			residuals[k] /= math.Sqrt(variance[k])
		}
		return value.Floats(residuals).WithAttrsOf(counts)
	}
	return result(out.With("method", value.Str(m.method)).With("data.name", name).With("observed", counts).With("expected", expected).
		With("residuals", standardised(m.expected)).With("stdres", standardised(m.variance)))
}

func mcnemar(c *rt.Call) value.Value {
	counts, name := readCounts(c)
	if !counts.IsMatrix() {
		panic(value.Errorf("if 'x' is not a matrix, 'y' must be given"))
	}
	t := linalg.Of(counts)
	if t.Rows < 2 || t.Rows != t.Cols {
		panic(value.Errorf("'x' must be square with at least two rows and columns"))
	}
	corrected, statistic := c.Bool("correct") && t.Rows == 2 && t.At(0, 1) != t.At(1, 0), 0.0
	for j := range t.Cols {
		for i := range j {
			gap := math.Abs(t.At(i, j)-t.At(j, i)) - pick(corrected, 1.0, 0)
			statistic += gap * gap / (t.At(i, j) + t.At(j, i))
		}
	}
	return finish(chisqOutcome("McNemar's chi-squared", statistic, value.Float(float64(t.Rows*(t.Rows-1)/2))),
		"McNemar's Chi-squared test"+pick(corrected, " with continuity correction", ""), name)
}
