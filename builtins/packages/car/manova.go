package car

import (
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/aov"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const manovaFormals = `mod, type = c("II", "III", "2", "3"), ..., test.statistic = c("Pillai", "Wilks", "Hotelling-Lawley", "Roy")`

var manovas = []rt.Builtin{
	{
		Name: "Manova", Formals: manovaFormals,
		Help:    "Tests each term on all the responses at once, after the other terms.",
		Example: "car::Manova(lm(cbind(mpg, hp) ~ wt + qsec, mtcars))",
		Fn:      manova,
	},
	model.Method("Anova.mlm", manovaFormals, "Is Manova.", manova),
	model.Printer("Anova.mlm", "", func(c *rt.Call, x model.Fit) { c.Do("print", x.Field("table")) }),
	model.Method("summary.Anova.mlm", "object, ...", "Is not supported: print the tests instead.",
		func(c *rt.Call) value.Value { panic(c.Unsupported("the long report")) }),
}

func manova(c *rt.Call) value.Value {
	if c.DotCount() > 0 {
		panic(c.Unsupported("repeated measures, or any further argument"))
	}
	m, test, third := model.Of(c), c.Choice("test.statistic"), slices.Contains([]string{"III", "3"}, strings.Join(c.Strings("type"), ""))
	x, terms, y := m.Design(c), m.Terms(), fit.MatrixOf(m.Frame(c).Response())
	residualProducts := func(without []int) (fit.Matrix, int) {
		q := fit.Decompose(x.Columns(x.ColumnsWhere(func(term int) bool { return !slices.Contains(without, term-1) })), fit.Tolerance)
		var residuals fit.Matrix
		for j := range y.Cols {
			residuals = residuals.Beside(fit.Column(q.Resid(y.Col(j))))
		}
		return residuals.Cross(residuals), q.Rank
	}
	t, rows, title := &model.Table{Rows: terms.Labels}, fit.Matrix{}, "II"
	if third {
		if title = "III"; terms.Intercept {
			t.Rows = append([]string{"(Intercept)"}, t.Rows...)
		}
	}
	for j := len(terms.Labels) - len(t.Rows); j < len(terms.Labels); j++ {
		var above []int
		if !third {
			above = slices.DeleteFunc(terms.Relatives(j), func(k int) bool { return k == j })
		}
		with, rank := residualProducts(above)
		lacking, smaller := residualProducts(append(above, j))
		lacking.Data = fit.Difference(lacking.Data, with.Data)
		rows = rows.Beside(fit.Column(append([]float64{float64(rank - smaller)}, aov.TestProducts(c, m, test, lacking, float64(rank-smaller))...)))
	}
	for k, head := range []string{"Df", "test stat", "approx F", "num Df", "den Df", "Pr(>F)"} {
		t.Add(head, rows.Row(k))
	}
	return value.Named("table", t.Value("\nType "+title+" MANOVA Tests: "+test+" test statistic")).List().WithClass("Anova.mlm")
}
