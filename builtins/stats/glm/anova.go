package glm

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var deviances = []rt.Builtin{
	model.Method("anova.glm", "object, ..., dispersion = NULL, test = NULL",
		"Tests the terms of a generalised linear model in turn, or compares models.",
		func(c *rt.Call) value.Value {
			objects := []value.Value{c.Arg("object")}
			for i, other := range c.Dots().Values {
				if name := c.Dots().Name(i); name != "" {
					c.Warn("the following arguments to 'anova.glm' are invalid and dropped: list(%s = %s)", name, format.FirstLine(other))
				} else if other.Inherits("glm") {
					objects = append(objects, other)
				}
			}
			models := model.Comparable(c, objects)
			if len(models) > 1 {
				return compare(c, models)
			}
			return Sequential(c, models[0])
		}),
}

// Score returns Rao's statistic for adding the columns of x to a fit with these working residuals
// and weights, before it is divided by the dispersion. If centred, it leaves out the part of their
// mean, which an intercept makes zero but for the fit's tolerance.
func Score(x linalg.Matrix, residuals, weights []float64, centred bool) float64 {
	r := fit.NewRegression(x.Clone(), weights, fit.Tolerance)
	score := fit.SumSquares(r.Solve(residuals).Effects[:r.Rank], nil)
	if centred {
		total := rmath.Dot(residuals, weights)
		score -= total * total / rmath.Sum(weights)
	}
	return score
}

// chosenTest returns the test that the builtin is asked for, or that suits the dispersion; "" is none.
func chosenTest(c *rt.Call, m model.Fit, dispersionDF float64) string {
	fixed := math.IsInf(dispersionDF, 1)
	switch test := c.Arg("test"); {
	case test == value.False, test.IsNull() && !fixed && m.Field("family").Field("dispersion").IsNull():
		return ""
	case test.IsNull() && fixed:
		return "Chisq"
	case test.IsNull():
		return "F"
	}
	test, family := c.Choice("test", "Rao", "LRT", "Chisq", "F", "Cp"), model.Fit{Value: m.Field("family")}.Text("family")
	if test == "F" && fixed && (family == "binomial" || family == "poisson") {
		c.Warn("using F test with a '%s' family is inappropriate", family)
	} else if test == "F" && fixed {
		c.Warn("using F test with a fixed dispersion is inappropriate")
	}
	return test
}

// A devianceTest is the test that the builtin is asked for, with the dispersion of the largest model.
type devianceTest struct {
	name string
	model.Comparison
}

func testFor(c *rt.Call, m model.Fit) devianceTest {
	k := model.Comparison{Observations: m.Field("residuals").Len()}
	k.Scale, k.ScaleDF = Dispersion(c, m)
	return devianceTest{chosenTest(c, m, k.ScaleDF), k}
}

// addTo appends the test's columns. Only Rao's needs the scores.
func (k devianceTest) addTo(t *model.Table, scores func() []float64) {
	k.DF, k.Change, k.ResidualDF, k.Deviance = t.Get("Df"), t.Get("Deviance"), t.Get("Resid. Df"), t.Get("Resid. Dev")
	if k.name == "Rao" {
		k.Change = append([]float64{value.NAFloat}, scores()...)
		t.Add("Rao", k.Change)
	}
	if k.name != "" {
		t.AddTest(k.name, k.Comparison)
	}
}

// Sequential returns the analysis of deviance of one model, for the builtin's test.
func Sequential(c *rt.Call, m model.Fit) value.Value {
	p, labels := ProblemOf(c, m), m.Terms().Labels
	upTo := func(term int) *Problem {
		return p.WithColumns(p.X.ColumnsWhere(func(of int) bool { return of <= term }))
	}
	df, deviance := []float64{m.Number("df.null")}, []float64{m.Number("null.deviance")}
	test := testFor(c, m)
	var scores []float64
	for term := rmath.Bit(test.name != "Rao"); term < len(labels); term++ {
		f := upTo(term).Solve(nil, nil, nil)
		if term > 0 {
			df, deviance = append(df, float64(p.Observations()-f.Rank())), append(deviance, f.Deviance)
		}
		if test.name == "Rao" {
			scores = append(scores, Score(upTo(term+1).X.Matrix, p.WorkingResiduals(f), WorkingWeights(f), p.Intercept))
		}
	}
	if len(labels) > 0 {
		df, deviance = append(df, m.Number("df.residual")), append(deviance, m.Number("deviance"))
	}
	change := model.Drops(deviance)
	for i := 1; i < len(change); i++ {
		change[i] = max(0, change[i])
	}
	t := (&model.Table{Rows: append([]string{"NULL"}, labels...)}).AddCounts("Df", model.Drops(df)).Add("Deviance", change).
		AddCounts("Resid. Df", df).Add("Resid. Dev", deviance)
	test.addTo(t, func() []float64 { return scores })
	return t.Value(strings.Join([]string{
		"Analysis of Deviance Table", "Model: " + p.Family.Name() + ", link: " + p.Family.Text("link"), "Response: " + m.Response(),
		"Terms added sequentially (first to last)", "",
	}, "\n\n"))
}

func compare(c *rt.Call, models []model.Fit) value.Value {
	df := value.Map(models, func(m model.Fit) float64 { return m.Number("df.residual") })
	deviance := value.Map(models, func(m model.Fit) float64 { return m.Number("deviance") })
	t := model.Numbered(c, len(models)).Add("Resid. Df", df).Add("Resid. Dev", deviance).Add("Df", model.Drops(df)).
		Add("Deviance", model.Drops(deviance))
	testFor(c, models[slices.Index(df, slices.Min(df))]).addTo(t, func() []float64 {
		return fit.Fill(len(models)-1, func(i int) float64 {
			small, large, sign := models[i], models[i+1], 1.0
			if df[i] < df[i+1] {
				small, large, sign = large, small, -1
			}
			return sign * Score(large.Design(c).Matrix, small.Numbers("residuals"), small.Numbers("weights"), small.Terms().Intercept)
		})
	})
	return t.Value("Analysis of Deviance Table\n", model.ListModels(model.Formulas(c, models)))
}
