package linear

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var variance = []rt.Builtin{
	model.Method("anova.lm", `object, ..., scale = 0, test = "F"`, "Tests the terms of a linear model in turn, or compares models.",
		func(c *rt.Call) value.Value {
			models := model.Comparable(c, model.Models(c))
			if len(models) > 1 {
				return compare(c, models)
			}
			m := models[0]
			if rss := RSS(m); rss < 1e-10*fit.SumSquares(m.Numbers("fitted.values"), m.Numbers("weights")) {
				c.Warn("ANOVA F-tests on an essentially perfect fit are unreliable")
			}
			parts := Sequential(m, false)
			parts.Add("Residuals", m.Number("df.residual"), RSS(m))
			return parts.Table(true).Value("Analysis of Variance Table\n", "Response: "+m.Response())
		}),
}

// Sums is the sums of squares of an analysis of variance.
type Sums struct {
	Labels      []string
	DF, Squares []float64
}

// Add appends a source of variation.
func (s *Sums) Add(label string, df, squares float64) {
	s.Labels, s.DF, s.Squares = append(s.Labels, label), append(s.DF, df), append(s.Squares, squares)
}

// Sequential returns what each term explains beyond those before it. A term that is wholly
// aliased is left out.
func Sequential(m model.Fit, intercept bool) *Sums {
	if m.Field("assign").Len() < m.Rank() {
		panic(value.Errorf("the fit does not split into sums of squares").WithHint("anova(fit) tests the terms of a generalised linear model."))
	}
	s, labels := &Sums{}, append([]string{formula.Intercept}, m.Terms().Labels...)
	assign, effects := fit.Take(m.Field("assign").Ints(), m.QR().Kept()), m.Numbers("effects")
	for _, term := range slices.Compact(slices.Clone(assign)) {
		if own := fit.Where(len(assign), func(j int) bool { return assign[j] == term }); term > 0 || intercept {
			s.Add(labels[term], float64(len(own)), fit.SumSquares(fit.Take(effects, own), nil))
		}
	}
	return s
}

// Table returns the sums with their means and, if tested, F tests against the last row.
func (s *Sums) Table(tested bool) *model.Table {
	means, last := model.Ratio(s.Squares, s.DF), len(s.DF)-1
	t := (&model.Table{Rows: s.Labels}).AddCounts("Df", s.DF).Add("Sum Sq", s.Squares).Add("Mean Sq", means)
	if !tested {
		return t
	}
	f := model.Ratio(means, fit.Repeat(means[last], len(means)))
	f[last] = value.NAFloat
	return t.Add("F value", f).Add("Pr(>F)", model.FTails(f, s.DF, s.DF[last]))
}

func compare(c *rt.Call, models []model.Fit) value.Value {
	df := value.Map(models, func(m model.Fit) float64 { return m.Number("df.residual") })
	rss := value.Map(models, func(m model.Fit) float64 { return model.Number(c.Do("deviance", m.Value)) })
	largest := max(0, slices.Index(df, slices.Min(df))) // a robust fit has none
	k := model.Comparison{
		DF: model.Drops(df), Change: model.Drops(rss), ResidualDF: df, Deviance: rss,
		Scale: rss[largest] / df[largest], ScaleDF: df[largest], Observations: models[0].Field("residuals").Len(),
	}
	if c.Float("scale") > 0 {
		k.Scale = c.Float("scale")
	}
	t := model.Numbered(c, len(models)).Add("Res.Df", df).Add("RSS", rss).Add("Df", k.DF).Add("Sum of Sq", k.Change)
	if !c.Arg("test").IsNull() {
		t.AddTest(c.Choice("test", "Rao", "LRT", "Chisq", "F", "Cp"), k)
	}
	return t.Value("Analysis of Variance Table\n", model.ListModels(model.Formulas(c, models)))
}
