package mass

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var correspondences = []rt.Builtin{
	{
		Name: "corresp", Formals: "x, nf = 1",
		Help:    "Finds the scores for a table's rows and columns that correlate most.",
		Example: "MASS::corresp(MASS::caith, nf = 2)",
		Fn:      correspondence,
	},
	model.Printer("correspondence", "", func(c *rt.Call, m model.Fit) {
		c.Do("cat", value.Str("First canonical correlation(s):"), c.Do("format", m.Field("cor")), value.Str("\n"))
		labels := append(m.Field("Freq").Attr("dimnames").Names(), "Row", "Column")
		for k, scores := range []string{"rscore", "cscore"} {
			c.Print("\n " + labels[k] + " scores:\n")
			c.Do("print", m.Field(scores))
		}
	}),
	model.Method("biplot.correspondence", "x, ...", "Plots the first two scores of the rows and the columns.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		scaled := func(name string) value.Value {
			return c.Do("sweep", m.Field(name), value.Int(2), m.Field("cor"), value.Str("*"))
		}
		return c.Invisible(c.DoWith("biplot", value.Of(scaled("rscore"), scaled("cscore")).With("var.axes", value.False).Join(c.Dots())))
	}),
}

// correspondence takes the singular vectors of the table's standardised residuals (Greenacre 1984).
func correspondence(c *rt.Call) value.Value {
	table := c.Do("as.matrix", c.Arg("x")).Share()
	if !table.IsNumber() || table.Len() == 0 || !fit.AllFinite(table.Floats()) {
		panic(value.Errorf("invalid table specification"))
	}
	shares, count := linalg.Of(table).Scaled(1/rmath.Sum(table.Floats())), c.Count("nf")
	rows, cols := shares.Apply(fit.Repeat(1, shares.Cols)), shares.T().Apply(fit.Repeat(1, shares.Rows))
	if !(min(slices.Min(rows), slices.Min(cols)) > 0) || count < 1 || count > min(shares.Rows, shares.Cols) {
		panic(value.Errorf("empty row or column in table, or too many factors"))
	}
	weights := func(margin []float64) []float64 {
		return value.Map(margin, func(p float64) float64 { return 1 / math.Sqrt(p) })
	}
	shares.Data = fit.Difference(shares.Data, linalg.Column(rows).Times(linalg.Column(cols).T()).Data)
	d, u, v := linalg.SVD(shares.ScaledRows(weights(rows)).T().ScaledRows(weights(cols)).T(), count, count)
	scores := func(vectors linalg.Matrix, margin []float64, axis int) value.Value {
		return c.Do("drop", vectors.ScaledRows(weights(margin)).Value(table.DimNames(axis), nil))
	}
	return value.Named("cor", value.Floats(d[:count])).With("rscore", scores(u, rows, 0)).With("cscore", scores(v, cols, 1)).With("Freq", table).
		List().WithClass("correspondence")
}
