package aov

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

const testFormal = `test = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy")`

var multivariate = []rt.Builtin{
	{
		Name: "manova", Formals: "...", Flags: rt.Lazy,
		Help:    "Fits an analysis of variance with several responses.",
		Example: "summary(manova(cbind(mpg, hp) ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			m := c.Forward(c.Provided("aov"))
			if !m.Inherits("mlm") {
				panic(value.Errorf("need multiple responses"))
			}
			return m.WithField("call", c.MatchedCall()).WithClass("manova", "maov", "aov", "mlm", "lm")
		},
	},
	model.Method("summary.manova", "object, "+testFormal+", intercept = FALSE, tol = 1e-07, ...", "Tests each term on all the responses at once.",
		func(c *rt.Call) value.Value {
			t, products, roots := multivariateTests(c, model.Of(c), c.Bool("intercept"))
			stats := c.Do("as.matrix", t.Value())
			return value.Named("row.names", value.Strs(t.Rows...)).With("SS", products.List()).
				With("Eigenvalues", roots.T().Value(t.Rows[:roots.Cols], nil)).With("stats", stats).List().WithClass("summary.manova")
		}),
	model.Printer("summary.manova", "digits", func(c *rt.Call, s model.Fit) {
		c.Do("print", c.Do("as.data.frame", s.Field("stats")).WithClass("anova", "data.frame"))
	}),
	model.Refusing("Sigma T", model.Method("anova.mlm", `object, ..., test = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy", "Spherical"), `+withinFormals,
		"Tests the terms of a linear model on all its responses, or on contrasts among them.", func(c *rt.Call) value.Value {
			if c.DotCount() > 0 {
				return compareMultivariate(c)
			}
			m := onContrasts(c, model.Of(c))
			t, _, _ := multivariateTests(c, m, true)
			return t.Value(append([]string{"Analysis of Variance Table\n"}, withinNotes(c, m)...)...)
		})),
}

// approximateF returns a statistic of the eigenvalues, its F approximation and the two degrees of
// freedom, for a term with q degrees of freedom (Rencher 2002, section 6.1).
func approximateF(test string, roots []float64, q, df float64) []float64 {
	p := float64(len(roots))
	s, m, n := min(p, q), (math.Abs(p-q)-1)/2, (df-p-1)/2
	sum := func(f func(float64) float64) float64 {
		return fit.Total(len(roots), func(i int) float64 { return f(roots[i]) })
	}
	row := func(statistic, odds, df1, df2 float64) []float64 {
		return []float64{statistic, odds * df2 / df1, df1, df2}
	}
	switch test {
	case "Pillai":
		v := sum(func(x float64) float64 { return x / (1 + x) })
		return row(v, v/(s-v), s*(2*m+s+1), s*(2*n+s+1))
	case "Wilks":
		lambda, t := math.Exp(-sum(math.Log1p)), 1.0
		if p*p+q*q > 5 {
			t = math.Sqrt((p*p*q*q - 4) / (p*p + q*q - 5))
		}
		return row(lambda, math.Pow(lambda, -1/t)-1, p*q, (df-(p-q+1)/2)*t-(p*q-2)/2)
	case "Roy":
		return row(slices.Max(roots), slices.Max(roots), max(p, q), df-max(p, q)+q)
	}
	u := sum(func(x float64) float64 { return x })
	return row(u, u/s, s*(2*m+s+1), 2*(s*n+1))
}

// multivariateTests returns the table of sequential tests, with each term's sums of products and eigenvalues.
func multivariateTests(c *rt.Call, m model.Fit, intercept bool) (t *model.Table, products value.Items, roots linalg.Matrix) {
	q := residualFactor(c, m, fit.Tolerance)
	test, df, names := c.Choice("test"), m.Number("df.residual"), m.Field("coefficients").DimNames(1)
	effects, residuals := linalg.Of(m.Field("effects")), linalg.Of(m.Field("residuals"))
	s, rows := linear.Sequential(linear.Responses(c, m)[0], true), linalg.Matrix{}
	var labels []string
	first := 0
	for i, label := range s.Labels {
		own := effects.TakeRows(fit.Fill(int(s.DF[i]), func(k int) int { return first + k }))
		if first += own.Rows; label == formula.Intercept && !intercept {
			continue
		}
		values := relativeRoots(own.Cross(own), q)
		products.Add(label, own.Cross(own).Value(names, names))
		labels, roots = append(labels, label), roots.Beside(linalg.Column(values))
		rows = rows.Beside(linalg.Column(append([]float64{s.DF[i]}, TestProducts(c, m, test, own.Cross(own), s.DF[i])...)))
	}
	products.Add("Residuals", residuals.Cross(residuals).Value(names, names))
	rows, t = rows.Beside(linalg.Column(append([]float64{df}, fit.Repeat(value.NAFloat, len(testHeads(test)))...))), &model.Table{Rows: append(labels, "Residuals")}
	for k, head := range append([]string{"Df"}, testHeads(test)...) {
		t.Add(head, rows.Row(k))
	}
	return t, products, roots
}

// relativeRoots returns the eigenvalues of a hypothesis's sums of products against those of the
// residuals, largest first.
func relativeRoots(hypothesis linalg.Matrix, residuals *fit.QR) []float64 {
	whiten := residuals.RInverse()
	values, _ := linalg.SymmetricEigen(whiten.Cross(hypothesis.Times(whiten)), false)
	return values
}

func testHeads(test string) []string {
	if test == "Spherical" {
		return []string{"F", "num Df", "den Df", "Pr(>F)", "G-G Pr", "H-F Pr"}
	}
	return []string{test, "approx F", "num Df", "den Df", "Pr(>F)"}
}

// TestProducts returns a test's statistic, approximate F, two degrees of freedom and p-value, for a
// hypothesis with q degrees of freedom.
func TestProducts(c *rt.Call, m model.Fit, test string, hypothesis linalg.Matrix, q float64) []float64 {
	if test == "Spherical" {
		return sphericalTest(m, hypothesis, q)
	}
	row := approximateF(test, relativeRoots(hypothesis, residualFactor(c, m, fit.Tolerance)), q, m.Number("df.residual"))
	return append(row, model.FTails(row[1:2], row[2:3], row[3])...)
}

// residualFactor decomposes the residuals, which must be independent to within tol.
func residualFactor(c *rt.Call, m model.Fit, tol float64) *fit.QR {
	if !m.Inherits("mlm") || !m.Field("weights").IsNull() {
		panic(c.Unsupported("anything but an unweighted fit with several responses"))
	}
	q := fit.Decompose(linalg.Of(m.Field("residuals")).Clone(), tol)
	if q.Rank < q.Cols {
		panic(value.Errorf("residuals have rank %d < %d", q.Rank, q.Cols))
	}
	return q
}

// compareMultivariate tests each model against the one before, by the residuals of the largest.
func compareMultivariate(c *rt.Call) value.Value {
	models, test := model.Comparable(c, model.Models(c)), c.Choice("test")
	models = value.Map(models, func(m model.Fit) model.Fit { return onContrasts(c, m) })
	df := model.Each(models, "df.residual")
	largest, rows, spreads := models[slices.Index(df, slices.Min(df))], linalg.Column(fit.Repeat(value.NAFloat, 1+len(testHeads(test)))), []float64(nil)
	var before linalg.Matrix
	for i, m := range models {
		r := residualFactor(c, m, fit.Tolerance)
		root := r.R(r.Cols)
		products := root.Cross(root)
		spreads = append(spreads, math.Exp(logDeterminant(root)/float64(r.Cols)+rmath.Sum(m.Numbers("log.scale")))/df[i])
		if i > 0 {
			change := df[i] - df[i-1]
			extra := linalg.Matrix{Rows: r.Cols, Cols: r.Cols, Data: fit.Difference(products.Data, before.Data)}.Scaled(math.Copysign(1, change))
			rows = rows.Beside(linalg.Column(append([]float64{change}, TestProducts(c, largest, test, extra, math.Abs(change))...)))
		}
		before = products
	}
	t := model.Numbered(c, len(models)).Add("Res.Df", df).Add("Df", rows.Row(0)).Add("Gen.var.", spreads)
	for k, head := range testHeads(test) {
		t.Add(head, rows.Row(k+1))
	}
	return t.Value(append([]string{"Analysis of Variance Table\n", model.ListModels(model.Formulas(c, models))}, withinNotes(c, largest)...)...)
}
