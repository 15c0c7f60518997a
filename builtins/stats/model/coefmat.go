package model

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/layout"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var printers = []rt.Builtin{
	{
		Name: "printCoefmat", Flags: rt.Invisible, Unsupported: "quote right",
		Formals: `x, digits, signif.stars, signif.legend, dig.tst, cs.ind, tst.ind, zap.ind = integer(), P.values = NULL, has.Pvalue, eps.Pvalue, na.print = "NA", quote = FALSE, right = TRUE, ...`,
		Help:    "Prints a table of estimates with their tests.",
		Example: "printCoefmat(coef(summary(lm(mpg ~ wt, mtcars))))",
		Fn:      printCoefmat,
	},
	Printer("anova", "digits, signif.stars", func(c *rt.Call, x Fit) {
		for _, line := range x.Attr("heading").Strings() {
			c.Print(line + "\n")
		}
		AnovaLayout(c, x.Value, Digits(c, 2)).Print(c)
	}),
}

// Coefmat is a table of estimates or tests, with the rules for showing each kind of column.
type Coefmat struct {
	linalg.Matrix
	Rows, Heads      []string
	Digits           int
	TestDigits       int
	Estimates, Tests []int // columns rounded together, and columns of test statistics
	Zapped           []int // columns in which what is negligible shows as 0
	HasP, FormatP    bool  // the last column holds p-values; show them as such
	Stars, Legend    bool
	Epsilon          float64
	NA               string
}

// Digits returns the argument digits, or the option less some, but at least 3.
func Digits(c *rt.Call, less int) int {
	if c.HasFormal("digits") && !c.Opt("digits").IsNull() {
		return max(1, c.Digits("digits").Digits)
	}
	if less == 0 {
		return c.Style().Digits
	}
	return max(3, c.Style().Digits-less)
}

// NewCoefmat returns the usual layout of a matrix or data frame of coefficients. It heeds the
// builtin's signif.stars.
func NewCoefmat(c *rt.Call, x value.Value, digits int) *Coefmat {
	t := &Coefmat{Digits: digits, TestDigits: max(1, min(5, digits-1)), Epsilon: fit.Epsilon, NA: "NA", Legend: true}
	switch {
	case frame.Is(x):
		t.Rows, t.Heads = frame.RowNames(x), x.Names()
		t.Matrix = linalg.Matrix{Rows: len(t.Rows), Cols: x.Len()}
		for _, column := range x.Elems() {
			t.Data = append(t.Data, vec.Floats(c, vec.Recycle(column, len(t.Rows)))...)
		}
		if frame.HasAutomaticRowNames(x) {
			t.Rows = layout.RowIndexes(len(t.Rows))
		}
	case x.IsMatrix() && x.IsNumber():
		t.Matrix, t.Rows, t.Heads = linalg.Of(x), x.DimNames(0), x.DimNames(1)
	default:
		panic(value.Errorf("'x' must be coefficient matrix/data frame"))
	}
	t.Stars = c.Option("show.signif.stars") != value.False
	if c.HasFormal("signif.stars") && c.Has("signif.stars") {
		t.Stars = c.Bool("signif.stars")
	}
	t.SetP(t.Cols >= 4 && t.lastHeadStarts("Pr(", "p-v"))
	return t
}

func (t *Coefmat) lastHeadStarts(prefixes ...string) bool {
	return len(t.Heads) > 0 && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(t.Heads[t.Cols-1], p) })
}

// SetP says whether the last column holds p-values. The one before holds test statistics, and the
// rest estimates.
func (t *Coefmat) SetP(has bool) {
	t.HasP, t.FormatP = has, has
	test := max(0, t.Cols-1-int(value.BoolToInt(has)))
	t.Estimates, t.Tests = vec.Positions(test), vec.Positions(t.Cols)[test:min(test+1, t.Cols)]
}

// AnovaLayout returns the layout of a table of tests, in which the heads tell the columns apart.
func AnovaLayout(c *rt.Call, x value.Value, digits int) *Coefmat {
	t := NewCoefmat(c, x, digits)
	t.SetP(t.lastHeadStarts("Pr(", "P("))
	t.NA, t.Estimates = "", nil
	t.Tests = fit.Where(len(t.Heads), func(j int) bool {
		return strings.Index(t.Heads[j], " value") == 1 || slices.Contains([]string{"F", "Cp", "Chisq"}, t.Heads[j])
	})
	t.Zapped = fit.Where(len(t.Heads)-int(value.BoolToInt(t.HasP)), func(j int) bool {
		return !slices.Contains(t.Tests, j) && !strings.HasSuffix(t.Heads[j], "Df")
	})
	return t
}

func printCoefmat(c *rt.Call) value.Value {
	t := NewCoefmat(c, c.Arg("x"), Digits(c, 2))
	if c.Has("has.Pvalue") {
		t.SetP(c.Bool("has.Pvalue"))
	}
	if !c.Arg("P.values").IsNull() {
		if t.FormatP = c.Bool("P.values"); t.FormatP && !t.HasP {
			panic(value.Errorf("'P.values' is TRUE, but 'has.Pvalue' is not"))
		}
	}
	columns := func(name string) []int { return vec.ResolveAxis(c.Arg(name), t.Cols, nil) }
	if c.Has("tst.ind") {
		t.Tests = columns("tst.ind")
		t.Estimates = vec.Positions(max(0, t.Cols-int(value.BoolToInt(t.HasP))-len(t.Tests)))
	}
	if c.Has("cs.ind") {
		t.Estimates = columns("cs.ind")
	}
	if c.Has("dig.tst") {
		t.TestDigits = c.Count("dig.tst")
	}
	if c.Has("eps.Pvalue") {
		t.Epsilon = c.Float("eps.Pvalue")
	}
	t.Zapped, t.NA, t.Legend = columns("zap.ind"), c.Str("na.print"), !c.Has("signif.legend") || c.Bool("signif.legend")
	t.Print(c)
	return c.Arg("x")
}

// Round returns x rounded as R's round does.
func Round(c *rt.Call, x []float64, decimals int) []float64 {
	return c.Do("round", value.Nums(x...), value.Int(decimals)).Floats()
}

// Zap rounds x so that what is negligible beside its largest element becomes 0.
func Zap(c *rt.Call, x []float64, digits int) []float64 {
	return c.DoWith("zapsmall", value.Of(value.Nums(x...)).With("digits", value.Int(digits))).Floats()
}

// Format returns numbers in one notation with this many significant digits.
func Format(c *rt.Call, digits int, x ...float64) []string {
	return c.Style().WithDigits(digits).Floats(x)
}

// FormatP returns p-values as text.
func FormatP(c *rt.Call, digits int, epsilon float64, p ...float64) []string {
	return c.DoWith("format.pval", value.Of(value.Nums(p...)).With("digits", value.Int(digits)).With("eps", value.Float(epsilon))).Strings()
}

// cells returns the text of each number, by column.
func (t *Coefmat) cells(c *rt.Call) []string {
	m, n := t.Clone(), t.Matrix.Rows
	for _, j := range t.Zapped {
		copy(m.Col(j), Zap(c, m.Col(j), t.Digits))
	}
	cells := make([]string, len(m.Data))
	for j := range m.Cols {
		copy(cells[j*n:], Format(c, t.Digits, m.Col(j)...))
	}
	together := func(columns []int, decimals int) {
		text := Format(c, t.Digits, Round(c, m.Columns(columns).Data, decimals)...)
		for k, j := range columns {
			copy(cells[j*n:], text[k*n:(k+1)*n])
		}
	}
	together(t.Estimates, max(1, t.Digits-leastMagnitude(m.Columns(t.Estimates).Data)))
	// A number that was rounded away to zero is shown after all.
	lost := fit.Where(len(cells)-n*int(value.BoolToInt(t.HasP)), func(i int) bool {
		shown, _ := vec.ParseFloat(cells[i])
		return shown == 0 && m.Data[i] != 0 && !slices.Contains(t.Tests, i/n)
	})
	for k, text := range Format(c, max(1, t.Digits-1), fit.Take(m.Data, lost)...) {
		cells[lost[k]] = text
	}
	together(t.Tests, t.TestDigits)
	if t.FormatP {
		known := fit.Where(n, func(i int) bool { return !math.IsNaN(m.At(i, m.Cols-1)) })
		for k, text := range FormatP(c, t.TestDigits, t.Epsilon, fit.Take(m.Col(m.Cols-1), known)...) {
			cells[(m.Cols-1)*n+known[k]] = text
		}
	}
	for i, x := range m.Data {
		if value.IsNA(x) {
			cells[i] = t.NA
		} else if math.IsNaN(x) {
			cells[i] = "NaN"
		}
	}
	return cells
}

// leastMagnitude returns the number of digits before the point of the smallest number that is not 0.
func leastMagnitude(numbers []float64) int {
	least := math.Inf(1)
	for _, x := range numbers {
		if x != 0 && value.IsFinite(x) {
			least = min(least, math.Abs(x))
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	_, exponent := format.Significant(least, 15)
	return exponent + 1
}

// Print writes the table, with stars and their legend if any p-value is under 0.1.
func (t *Coefmat) Print(c *rt.Call) {
	table := Grid(t.Rows, t.Heads, t.Matrix.Rows, t.cells(c))
	starred := t.Stars && t.FormatP && slices.ContainsFunc(t.Col(t.Cols-1), func(p float64) bool { return p < 0.1 })
	if starred {
		table.Columns = append(table.Columns, layout.Column{Cells: value.Map(t.Col(t.Cols-1), stars), Left: true})
	}
	c.Print(table.Text(c.Width()))
	if starred && t.Legend {
		legend := strings.ReplaceAll("0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1", "0.", "0"+rt.NameOf(c.Option("OutDec")))
		lead := "---\nSignif. codes:  "
		if c.Width() < 62 {
			lead += "\n"
		}
		if c.Option("useFancyQuotes") == value.False {
			c.Print(lead + strings.NewReplacer("‘", "'", "’", "'").Replace(legend) + "\n")
		} else {
			c.Print(lead + legend + "\n")
		}
	}
}

func stars(p float64) string {
	for i, limit := range []float64{0.001, 0.01, 0.05, 0.1, 1} {
		if p <= limit {
			return []string{"***", "**", "*", ".", " "}[i]
		}
	}
	return ""
}

// Grid returns cells, given by column, as a table aligned on the right. Either set of labels may be nil.
func Grid(rows, heads []string, height int, cells []string) layout.Table {
	if rows == nil {
		rows = layout.RowIndexes(height)
	}
	if heads == nil {
		heads = fit.Fill(len(cells)/max(1, height), layout.ColumnIndex)
	}
	return layout.Table{RowLabels: value.Map(rows, layout.Label), Columns: fit.Fill(len(heads), func(j int) layout.Column {
		return layout.Column{Head: heads[j], Cells: cells[j*height : (j+1)*height]}
	})}
}
