package model

import (
	"fmt"
	"math"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Table is a table of tests in the making.
type Table struct {
	Rows    []string
	Columns value.Items
}

// Numbered returns a table with a row for each of n models.
func Numbered(c *rt.Call, n int) *Table { return &Table{Rows: formula.Numbers(c, n)} }

// Add appends a column.
func (t *Table) Add(head string, x []float64) *Table {
	t.Columns.Add(head, value.Nums(x...))
	return t
}

// AddCounts appends a column of whole numbers.
func (t *Table) AddCounts(head string, x []float64) *Table {
	t.Columns.Add(head, value.Ints(value.Map(x, value.FloatToInt)))
	return t
}

// Get returns the column with this head.
func (t *Table) Get(head string) []float64 {
	column, _ := t.Columns.Get(head)
	return column.Floats()
}

// Value returns R's anova object, with the lines that are printed above it.
func (t *Table) Value(heading ...string) value.Value {
	table := frame.NewWith(t.Columns, value.Strs(t.Rows...)).WithClass("anova", frame.Class)
	if len(heading) == 0 {
		return table
	}
	return table.WithAttr("heading", value.Strs(heading...))
}

// Drops returns NA and then how much each element falls short of the one before.
func Drops(x []float64) []float64 {
	return fit.Fill(len(x), func(i int) float64 {
		if i == 0 {
			return value.NAFloat
		}
		return x[i-1] - x[i]
	})
}

// Ratio returns a divided by b, element by element. NA stays NA.
func Ratio(a, b []float64) []float64 {
	return fit.Fill(len(a), func(i int) float64 {
		if value.IsNA(a[i]) || value.IsNA(b[i]) {
			return value.NAFloat
		}
		return a[i] / b[i]
	})
}

// Scaled returns x times a number.
func Scaled(x []float64, by float64) []float64 { return linalg.Column(x).Scaled(by).Data }

// ChisqTails returns the p-value of each statistic, or NA where there is nothing to test.
func ChisqTails(statistics, df []float64) []float64 { return tails(statistics, df, math.Inf(1), true) }

// FTails is ChisqTails for F statistics.
func FTails(statistics, df []float64, residualDF float64) []float64 {
	return tails(statistics, df, residualDF, false)
}

func tails(statistics, df []float64, residualDF float64, chisq bool) []float64 {
	return fit.Fill(len(df), func(i int) float64 {
		switch x := statistics[i]; {
		case df[i] == 0 || math.IsNaN(df[i]) || value.IsNA(x):
			return value.NAFloat
		case chisq:
			return dist.PChisq(x, math.Abs(df[i]), dist.Upper)
		default:
			return dist.PF(x, math.Abs(df[i]), residualDF, dist.Upper)
		}
	})
}

// Comparison is what a test between nested models needs, with one element for each row of a table.
type Comparison struct {
	DF, Change           []float64 // from the row before
	ResidualDF, Deviance []float64
	Scale, ScaleDF       float64 // the dispersion and its degrees of freedom
	Observations         int
}

// AddTest appends the columns of the test "F" or "Cp", or else of a chi-squared test.
func (t *Table) AddTest(test string, k Comparison) {
	statistics := func(divisor func(df float64) float64) []float64 {
		return fit.Fill(len(k.DF), func(i int) float64 {
			if x := k.Change[i] / divisor(k.DF[i]) / k.Scale; k.DF[i] != 0 && !math.IsNaN(k.DF[i]) && (x >= 0 || math.IsNaN(x)) {
				return x
			}
			return value.NAFloat
		})
	}
	switch test {
	case "F":
		f := statistics(func(df float64) float64 { return df })
		t.Add("F", f).Add("Pr(>F)", FTails(f, k.DF, k.ScaleDF))
	case "Cp":
		t.Add("Cp", fit.Fill(len(k.DF), func(i int) float64 { return k.Deviance[i] + 2*k.Scale*(float64(k.Observations)-k.ResidualDF[i]) }))
	default:
		t.Add("Pr(>Chi)", ChisqTails(statistics(func(df float64) float64 { return math.Copysign(1, df) }), k.DF))
	}
}

// ListModels returns the lines "Model 1: ..." for a heading.
func ListModels(descriptions []string) string {
	width := len(format.Int(int32(len(descriptions))))
	return strings.Join(fit.Fill(len(descriptions),
		func(i int) string { return fmt.Sprintf("Model %*d: %s", width, i+1, descriptions[i]) }), "\n")
}

// Formulas returns the formula of each model as text.
func Formulas(c *rt.Call, models []Fit) []string {
	return value.Map(models, func(m Fit) string { return Deparse(c.Do("formula", m.Value), "\n") })
}

// Comparable returns those of the models that have the first one's response, all of which must
// have as many observations.
func Comparable(c *rt.Call, objects []value.Value) []Fit {
	var kept []Fit
	var others []string
	for _, object := range objects {
		if m := (Fit{object}); m.Field("terms").IsNull() {
			panic(value.Errorf("every argument to compare must be a fitted model"))
		} else if len(kept) == 0 || m.Response() == kept[0].Response() {
			kept = append(kept, m)
		} else {
			others = append(others, m.Response())
		}
	}
	if others != nil {
		c.Warn("models with response ‘%s’ removed because response differs from model 1", format.Code(value.Strings(others)))
	}
	for _, m := range kept {
		if m.Field("residuals").Len() != kept[0].Field("residuals").Len() {
			panic(value.Errorf("models were not all fitted to the same size of dataset").
				WithHint("missing values remove different rows from each; fit all of them to na.omit() of the data"))
		}
	}
	return kept
}
