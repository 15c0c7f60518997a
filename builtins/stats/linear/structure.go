package linear

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var structure = []rt.Builtin{
	model.Generic("alias", "object, data, ...", "Shows how each aliased column depends on the others.", alias),
	model.Printer("mtable", "", func(c *rt.Call, x model.Fit) {
		if x.IsMatrix() && x.Attr("dimnames").Names() == nil {
			model.PrintText(c, c.DoWith("format", value.Of(c.Do("as.character", c.Do("MASS::fractions", x.Bare()))).With("justify", value.Str("right"))).Strings(), x.Value, 1)
		} else {
			c.Do("print", x.WithoutAttrs("class"))
		}
	}),
	model.Generic("proj", "object, ...", "Splits the response into what each term adds and the residuals.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		if !m.Inherits("lm") || m.Inherits("mlm") || m.Inherits("glm") || !m.Field("weights").IsNull() {
			panic(c.Unsupported("anything but an unweighted linear model with one response"))
		}
		heads := slices.Concat([]string{formula.Intercept}, m.Terms().Labels, []string{"Residuals"})
		fitted := fit.Take(m.Field("assign").Ints(), m.QR().Kept())
		shown := fit.Where(len(heads), func(j int) bool {
			return slices.Contains(fitted, int32(j)) || j == len(heads)-1 && m.Number("df.residual") > 0
		})
		return Projections(m).Beside(linalg.Column(m.Numbers("residuals"))).Columns(shown).Value(m.Field("residuals").Names(), fit.Take(heads, shown))
	}),
	{
		Name: "lsfit", Formals: "x, y, wt = NULL, intercept = TRUE, tolerance = 1e-07",
		Help:    "Fits a response to a vector or matrix by least squares.",
		Example: "lsfit(cars$speed, cars$dist)$coefficients",
		Fn:      lsfit,
	},
	{
		Name: "ls.print", Formals: "ls.out, digits = 4L, print.it = TRUE", Flags: rt.Invisible,
		Help:    "Prints the tests of a fit by lsfit.",
		Example: "ls.print(lsfit(cars$speed, cars$dist))",
		Fn:      printLeastSquares,
	},
	model.Method("kappa.lm", "z, ...", "Estimates the condition number of the model matrix.", func(c *rt.Call) value.Value {
		return c.DoWith("kappa", value.Of(c.Do("qr.R", c.Arg("z").Field("qr"))).Join(c.Dots()))
	}),
}

// Projections returns the part of the fitted values that each term adds, the intercept first.
func Projections(m model.Fit) linalg.Matrix {
	q, effects := m.QR(), m.Numbers("effects")
	out := linalg.New(q.Rows, len(m.Terms().List)+1)
	assign := fit.Take(m.Field("assign").Ints(), q.Kept())
	for term := range out.Cols {
		columns := fit.Where(q.Rank, func(j int) bool { return int(assign[j]) == term })
		parts := linalg.New(q.Rows, len(columns))
		for k, j := range columns {
			parts.Set(j, k, effects[j])
			copy(parts.Col(k), q.Qy(parts.Col(k)))
		}
		copy(out.Col(term), ColumnTotal(parts))
	}
	return out
}

// ColumnTotal adds up the columns of x by a matrix product, whose rounding settles a tied mean as R's does.
func ColumnTotal(x linalg.Matrix) []float64 {
	return linalg.Multiply(x, linalg.Column(fit.Repeat(1, x.Cols))).Data
}

func alias(c *rt.Call) value.Value {
	m := model.Of(c)
	if m.Inherits("formula") {
		m.Value = c.Do("lm", m.Value, c.Opt("data"))
	}
	q, out := m.QR(), value.Named("Model", c.Do("formula", m.Value))
	if q.Rank < q.Cols {
		var weights linalg.Matrix
		for j := q.Rank; j < q.Cols; j++ {
			weights = weights.Beside(linalg.Column(q.BackSolve(q.Col(j))))
		}
		weights.Data = model.Zap(c, weights.Data, 6)
		out.Add("Complete", weights.T().Value(fit.Take(m.CoefNames(), q.Pivot[q.Rank:]), m.KeptNames()).WithClass("mtable"))
	}
	return out.List().WithClass("listof")
}

func lsfit(c *rt.Call) value.Value {
	matrix, y, weights := c.Do("as.matrix", c.Arg("x")), c.Floats("y"), c.Floats("wt")
	x, names := linalg.Of(matrix), matrix.DimNames(1)
	if x.Rows != len(y) || weights != nil && len(weights) != len(y) {
		panic(value.Errorf("'X' matrix has %d cases (rows), 'Y' has %d cases (rows)", x.Rows, len(y)))
	}
	if names == nil {
		if names = value.Map(formula.Numbers(c, x.Cols), func(number string) string { return "X" + number }); x.Cols == 1 {
			names[0] = "X"
		}
	}
	if c.Bool("intercept") {
		x, names = linalg.Column(fit.Repeat(1, x.Rows)).Beside(x), append([]string{"Intercept"}, names...)
	}
	known := fit.Where(x.Rows, func(i int) bool { return value.IsFinite(y[i] + rmath.Sum(x.Row(i))) })
	if len(known) < x.Rows {
		c.Warn("%d missing values deleted", x.Rows-len(known))
	}
	if weights != nil {
		weights = fit.Take(weights, known)
	}
	p := &Problem{X: &formula.Design{Matrix: x.TakeRows(known), Names: slices.Clone(names)}, Y: value.Floats(fit.Take(y, known)),
		Weights: weights, Tolerance: c.Float("tolerance")}
	m, residuals := model.Fit{Value: p.Solve().List()}, value.NewNA(value.Double, x.Rows)
	residuals.Put(known, m.Field("residuals"))
	out := m.Pick("coefficients").With("residuals", residuals).With("intercept", c.Arg("intercept")).Join(m.Pick("qr"))
	AddKnown(&out, "wt", c.Arg("wt"))
	return out.List()
}

func printLeastSquares(c *rt.Call) value.Value {
	m, digits := model.Of(c), c.Count("digits")
	if m.Field("intercept").IsNull() {
		panic(value.Errorf("'ls.out' must be a result of lsfit"))
	}
	q, residuals, weights := m.QR(), m.Numbers("residuals"), m.Numbers("wt")
	known := fit.Where(len(residuals), func(i int) bool { return !math.IsNaN(residuals[i]) })
	if weights != nil {
		weights = fit.Take(weights, known)
	}
	coef, first := fit.Take(m.Numbers("coefficients"), q.Kept()), int(m.Number("intercept"))
	rss, df, slopes := fit.SumSquares(fit.Take(residuals, known), weights), float64(q.Rows-q.Rank), float64(q.Rank-first)
	explained := fit.SumSquares(q.R(q.Rank).Apply(slices.Concat(coef, make([]float64, q.Cols-q.Rank)))[first:], nil)
	f := explained / slopes / (rss / df)
	table := c.Do("round", model.CoefTable(m.KeptNames(), coef, model.StandardErrors(q.Unscaled().Scaled(rss/df)), df), value.Int(digits)).
		WithDimNames(m.KeptNames(), []string{"Estimate", "Std.Err", "t-value", "Pr(>|t|)"}).Share()
	if c.Bool("print.it") {
		shown := value.Map(model.Round(c, []float64{math.Sqrt(rss / df), explained / (explained + rss), f, model.FTails([]float64{f}, []float64{slopes}, df)[0]}, digits),
			func(x float64) string { return model.Cat(c, x) })
		c.Printf("Residual Standard Error=%s\nR-Square=%s\nF-statistic (df=%.0f, %.0f)=%s\np-value=%s\n\n", shown[0], shown[1], slopes, df, shown[2], shown[3])
		c.Do("print", table)
		c.Print("\n\n")
	}
	return value.Named("coef.table", value.ListOf(table)).List()
}
