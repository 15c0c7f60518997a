package model

import (
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Deparse returns code as deparse breaks it into lines, joined by sep.
func Deparse(expr value.Value, sep string) string { return strings.Join(format.Deparse(expr), sep) }

// Call returns the model's call as text.
func (m Fit) Call() string { return Deparse(m.Field("call"), "\n") }

// Show returns one number with this many significant digits.
func Show(c *rt.Call, digits int, x float64) string { return c.Style().WithDigits(digits).Float(x) }

// Cat returns one number as cat writes it.
//
//go:noinline
func Cat(c *rt.Call, x float64) string { return c.Style().Float(x) }

// Signif returns one number rounded to this many significant digits, as cat would write it.
func Signif(c *rt.Call, digits int, x float64) string {
	return Cat(c, c.Do("signif", value.Float(x), value.Int(digits)).FloatAt(0))
}

// Print prints a value with this many significant digits.
func Print(c *rt.Call, x value.Value, digits int) {
	c.DoWith("print", value.Of(x).With("digits", value.Int(digits)))
}

// PrintText prints text without quotes, in the shape of model and with gap spaces between columns.
func PrintText(c *rt.Call, text []string, model value.Value, gap int) {
	c.DoWith("print", value.Of(vec.KeepShape(value.Strs(text...), model)).With("quote", value.False).With("print.gap", value.Int(gap)))
}

// PrintEstimates prints coefficients in one notation, well spaced.
func PrintEstimates(c *rt.Call, coef value.Value, digits int) {
	PrintText(c, Format(c, digits, coef.Floats()...), coef, 2)
}

// PrintOmitted says, between two pieces of text, how many rows were left out, if any were.
func (m Fit) PrintOmitted(c *rt.Call, before, after string) {
	if text := formula.DescribeOmitted(m.Field("na.action")); text != "" {
		c.Print(before + text + after)
	}
}

// Spread returns the quartiles of the residuals, or all of them if there are few degrees of freedom.
func Spread(c *rt.Call, residuals value.Value, df float64, digits int) value.Value {
	if df > 5 {
		quartiles := c.DoWith("quantile", value.Of(residuals.Bare()).With("na.rm", value.True)).Floats()
		residuals = value.Nums(Zap(c, quartiles, digits+1)...).WithNames([]string{"Min", "1Q", "Median", "3Q", "Max"})
	}
	return residuals
}

// PrintCoefficients prints the table of a summary under its title, with a row of NA for each
// aliased coefficient.
func (m Fit) PrintCoefficients(c *rt.Call, digits int) {
	table, aliased := m.Field("coefficients"), m.Field("aliased")
	if aliased.Len() == 0 {
		c.Print("\nNo Coefficients\n")
		return
	}
	if lost := aliased.Len() - table.Len()/4; lost > 0 {
		c.Printf("\nCoefficients: (%d not defined because of singularities)\n", lost)
		table = vec.SubsetArray(table, [][]int{vec.MatchNames(aliased.Names(), table.DimNames(0)), vec.Positions(4)}).
			WithDimNames(aliased.Names(), table.DimNames(1))
	} else {
		c.Print("\nCoefficients:\n")
	}
	NewCoefmat(c, table, digits).Print(c)
}

// PrintCorrelations prints the lower triangle of a summary's correlations under a title, if it has any.
func (m Fit) PrintCorrelations(c *rt.Call, title string, digits, decimals int) {
	all := m.Field("correlation")
	if all.Len() < 4 {
		return
	}
	symbolic := m.Field("symbolic.cor")
	if c.HasFormal("symbolic.cor") && c.Has("symbolic.cor") {
		symbolic = c.Arg("symbolic.cor")
	}
	if Number(symbolic) == 1 {
		c.Print(title)
		c.Do("print", c.DoWith("symnum", value.Of(all).With("abbr.colnames", value.Null)))
		return
	}
	r, names := linalg.Of(all), all.DimNames(0)
	style := c.Style().WithDigits(digits).Layout(Round(c, r.Data, decimals)...)
	style.Decimals = max(style.Decimals, 2)
	text := value.Map(Round(c, r.Data, decimals), style.Format)
	width, p := format.MaxWidth(text), r.Rows-1
	lower := fit.Fill(p*p, func(k int) string {
		if i, j := k%p+1, k/p; i > j {
			return format.PadLeft(text[j*r.Rows+i], width)
		}
		return ""
	})
	c.Print(title)
	PrintText(c, lower, linalg.New(p, p).Value(slices.Clone(names[1:]), slices.Clone(names[:p])), 1)
}
