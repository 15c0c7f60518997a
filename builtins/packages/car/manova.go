package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/aov"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const manovaFormals = `mod, type = c("II", "III", "2", "3"), SSPE, error.df, idata, idesign, icontrasts = c("contr.sum", "contr.poly"), imatrix, ` +
	`test.statistic = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy"), ...`

const manovaOverrides = "SSPE error.df imatrix"

var manovaTests = []string{"Pillai", "Wilks", "Hotelling-Lawley", "Roy"}

var manovas = []rt.Builtin{
	{
		Name: "Manova", Formals: manovaFormals, Unsupported: manovaOverrides,
		Help:    "Tests each term on all the responses at once, or on contrasts among repeated measures, after the other terms.",
		Example: "car::Manova(lm(cbind(mpg, hp) ~ wt + qsec, mtcars))",
		Fn:      manova,
	},
	model.Refusing(manovaOverrides, model.Method("Anova.mlm", manovaFormals, "Is Manova.", manova)),
	model.Printer("Anova.mlm", "", func(c *rt.Call, x model.Fit) {
		rows := value.Map(x.Field("SSP").Names(), func(term string) []float64 { return multivariateTest(c, x, term, x.Text("test")) })
		c.Do("print", testTable(x.Labels("terms"), rows).Value(manovaTitle(x)+" "+x.Text("test")+" test statistic"))
	}),
	model.Method("summary.Anova.mlm", "object, test.statistic, univariate = object$repeated, multivariate = TRUE, ...",
		"Gives all the multivariate tests of each term, and univariate tests of repeated measures.", summariseManova),
	model.Printer("summary.Anova.mlm", "", printManovaSummary),
}

// betweenProducts returns the sums of products that each term of the model explains, and their degrees of freedom.
func betweenProducts(c *rt.Call, m model.Fit, third, intercept bool) (labels []string, products []linalg.Matrix, df []float64) {
	x, terms, y := m.Design(c), m.Terms(), linalg.Of(m.Frame(c).Response())
	residualProducts := func(without []int) (linalg.Matrix, int) {
		q := fit.Decompose(x.Columns(x.ColumnsWhere(func(term int) bool { return !slices.Contains(without, term-1) })), fit.Tolerance)
		var residuals linalg.Matrix
		for j := range y.Cols {
			residuals = residuals.Beside(linalg.Column(q.Resid(y.Col(j))))
		}
		return residuals.Cross(residuals), q.Rank
	}
	if labels = terms.Labels; intercept && terms.Intercept {
		labels = append([]string{formula.Intercept}, labels...)
	}
	for j := len(terms.Labels) - len(labels); j < len(terms.Labels); j++ {
		var above []int
		if !third && j < 0 {
			above = vec.Positions(len(terms.Labels))
		} else if !third {
			above = slices.DeleteFunc(terms.Relatives(j), func(k int) bool { return k == j })
		}
		with, rank := residualProducts(above)
		lacking, smaller := residualProducts(append(above, j))
		lacking.Data = fit.Difference(lacking.Data, with.Data)
		products, df = append(products, lacking), append(df, float64(rank-smaller))
	}
	return labels, products, df
}

// withinContrasts returns, for each term of idesign, the matrix that turns the responses into its contrasts.
func withinContrasts(c *rt.Call, responses []string, count int) (out value.Items) {
	f := formula.Build(c, formula.Spec{Formula: c.Arg("idesign"), Data: c.Arg("idata")})
	if f.Rows != count {
		panic(value.Errorf("'idata' must have a row for each of the %d responses", count))
	}
	var schemes value.Items
	for j, column := range f.Columns.Values {
		if formula.AsFactor(c, column).IsFactor() && column.Attr("contrasts").IsNull() {
			schemes.Add(f.Columns.Names[j], c.Do("[", c.Arg("icontrasts"), value.Int32(1+value.BoolToInt(column.Inherits("ordered")))))
		}
	}
	x := f.Design(c, schemes.List())
	products := x.Cross(x.Matrix)
	for k, product := range products.Data {
		if x.Assign[k%x.Cols] != x.Assign[k/x.Cols] && math.Abs(product) > 1e-8 {
			panic(value.Errorf("Terms in the intra-subject model matrix are not orthogonal."))
		}
	}
	for j, label := range append([]string{formula.Intercept}, f.Terms.Labels...) {
		if own := x.ColumnsWhere(func(term int) bool { return term == j }); len(own) > 0 {
			out.Add(label, x.Columns(own).Value(responses, fit.Take(x.Names, own)).Share())
		}
	}
	return out
}

// manova follows O'Brien and Kaiser (1985) for repeated measures.
func manova(c *rt.Call) value.Value {
	m, kind, repeated := model.Of(c), "II", c.Has("idata")
	if c.DotCount() > 0 || !m.Inherits("mlm") || !m.Field("weights").IsNull() {
		panic(c.Unsupported("any further argument, or anything but an unweighted fit with several responses"))
	}
	if slices.Contains([]string{"III", "3"}, strings.Join(c.Strings("type"), "")) {
		kind = "III"
	} else if len(m.Terms().List) == 0 {
		c.Message("Note: model has only an intercept; equivalent type-III tests substituted.\n")
		kind = "III"
	}
	residuals, responses := linalg.Of(m.Field("residuals")), m.Field("residuals").DimNames(1)
	within := value.Named(formula.Intercept, linalg.Identity(residuals.Cols, residuals.Cols).Value(responses, responses))
	if repeated {
		within = withinContrasts(c, responses, residuals.Cols)
	}
	labels, products, df := betweenProducts(c, m, kind == "III", kind == "III" || repeated)
	var hypotheses, errors, contrasts value.Items
	for w, contrast := range within.Values {
		p, heads := linalg.Of(contrast), contrast.DimNames(1)
		for b, label := range labels {
			if label == formula.Intercept {
				label = within.Names[w]
			} else if within.Names[w] != formula.Intercept {
				label += ":" + within.Names[w]
			}
			hypotheses.Add(label, p.Cross(products[b].Times(p)).Value(heads, heads))
			errors.Add(label, p.Cross(residuals.Cross(residuals).Times(p)).Value(heads, heads))
			contrasts.Add(label, contrast)
		}
	}
	out := value.Named("SSP", hypotheses.List()).With("SSPE", residuals.Cross(residuals).Value(responses, responses))
	if repeated {
		out = out.Without("SSPE").With("SSPE", errors.List()).With("P", contrasts.List())
	}
	return out.With("df", value.Floats(slices.Repeat(df, within.Len())).WithNames(hypotheses.Names)).With("error.df", m.Field("df.residual")).
		With("terms", value.Strs(hypotheses.Names...)).With("repeated", value.Bool(repeated)).With("type", value.Str(kind)).
		With("test", value.Str(c.Choice("test.statistic"))).With("model", m.Value).List().WithClass("Anova.mlm")
}

// onBasis returns the model of a result of manova, with its residuals turned into contrasts if p has any.
func onBasis(x model.Fit, p linalg.Matrix) model.Fit {
	m := model.Fit{Value: x.Field("model")}
	if p.Cols > 0 {
		m.Value = m.WithField("residuals", linalg.Of(m.Field("residuals")).Times(p).Value(nil, nil)).Share()
	}
	return m
}

func termDF(x model.Fit, term string) float64 {
	return x.Numbers("df")[slices.Index(x.Field("df").Names(), term)]
}

func multivariateTest(c *rt.Call, x model.Fit, term, test string) []float64 {
	var p linalg.Matrix
	if x.Number("repeated") == 1 {
		p = linalg.Of(x.Field("P").Field(term))
	}
	return append([]float64{termDF(x, term)}, aov.TestProducts(c, onBasis(x, p), test, linalg.Of(x.Field("SSP").Field(term)), termDF(x, term))...)
}

func tableOfRows(labels []string, rows [][]float64, heads ...string) *model.Table {
	t := &model.Table{Rows: labels}
	for k, head := range heads {
		t.Add(head, value.Map(rows, func(row []float64) float64 { return row[k] }))
	}
	return t
}

func testTable(labels []string, rows [][]float64) *model.Table {
	return tableOfRows(labels, rows, "Df", "test stat", "approx F", "num Df", "den Df", "Pr(>F)")
}

func manovaTitle(x model.Fit) string {
	if x.Number("repeated") == 1 {
		return "\nType " + x.Text("type") + " Repeated Measures MANOVA Tests:"
	}
	return "\nType " + x.Text("type") + " MANOVA Tests:"
}
