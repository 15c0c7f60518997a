package car

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/aov"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

func summariseManova(c *rt.Call) value.Value {
	x := model.Of(c)
	out := x.Pick("type", "repeated")
	if c.Bool("multivariate") {
		tests, tables := manovaTests, value.Items{}
		if c.Has("test.statistic") {
			tests = value.Map(c.Strings("test.statistic"), func(test string) string { return rt.MatchChoice(value.Str(test), manovaTests) })
		}
		for _, term := range x.Labels("terms") {
			rows := value.Map(tests, func(test string) []float64 { return multivariateTest(c, x, term, test) })
			labels, title := tests, "\nMultivariate Tests: "
			if len(tests) == 1 {
				labels, title = []string{term}, "\nMultivariate Test: "
			}
			tables.Add(term, testTable(labels, rows).Value(title+term))
		}
		out.Add("multivariate.tests", tables.List())
	}
	if x.Number("repeated") == 1 && c.Bool("univariate") {
		out = out.Join(univariateTests(c, x))
	}
	return out.Join(x.Pick("SSP", "SSPE", "P")).List().WithClass("summary.Anova.mlm")
}

// univariateTests pools each term's orthonormal contrasts, and corrects for their unequal variances.
func univariateTests(c *rt.Call, x model.Fit) value.Items {
	var tests, sphericity, corrections [][]float64
	var corrected []string
	for _, term := range x.Labels("terms") {
		p := linalg.Of(x.Field("P").Field(term))
		q := fit.Decompose(p.Clone(), fit.Tolerance)
		m := onBasis(x, q.Q(p.Cols))
		ss, rss := rmath.Dot(x.Field("SSP").Field(term).Floats(), q.Unscaled().Data), fit.SumSquares(m.Numbers("residuals"), nil)
		df1, df2 := termDF(x, term)*float64(p.Cols), x.Number("error.df")*float64(p.Cols)
		f := ss / df1 / (rss / df2)
		tail := func(epsilon float64) float64 { return dist.PF(f, epsilon*df1, epsilon*df2, dist.Upper) }
		if tests = append(tests, []float64{ss, df1, rss, df2, f, tail(1)}); p.Cols > 1 {
			mauchly := model.Fit{Value: c.DoWith("mauchly.test", value.Of(x.Field("model")).With("M", x.Field("P").Field(term)))}
			gg, hf := aov.Epsilons(m)
			corrected, sphericity = append(corrected, term), append(sphericity, []float64{mauchly.Number("statistic"), mauchly.Number("p.value")})
			corrections = append(corrections, []float64{gg, tail(gg), hf, tail(math.Min(1, hf))})
		}
	}
	if slices.ContainsFunc(corrections, func(row []float64) bool { return row[2] > 1 }) {
		c.Warn("HF eps > 1 treated as 1")
	}
	matrix := func(t *model.Table) value.Value { return c.Do("as.matrix", t.Value()) }
	out := value.Named("univariate.tests",
		matrix(tableOfRows(x.Labels("terms"), tests, "Sum Sq", "num Df", "Error SS", "den Df", "F value", "Pr(>F)")).WithClass("anova"))
	if corrected == nil {
		return out
	}
	return out.With("pval.adjustments", matrix(tableOfRows(corrected, corrections, "GG eps", "Pr(>F[GG])", "HF eps", "Pr(>F[HF])"))).
		With("sphericity.tests", matrix(tableOfRows(corrected, sphericity, "Test statistic", "p-value")).WithClass("anova"))
}

func printManovaSummary(c *rt.Call, s model.Fit) {
	show := func(title string, x value.Value) {
		c.Print(title)
		c.Do("print", x)
	}
	if tests := s.Field("multivariate.tests"); !tests.IsNull() {
		if c.Print(manovaTitle(s) + "\n"); s.Number("repeated") == 0 {
			show("\nSum of squares and products for error:\n", s.Field("SSPE"))
		}
		for i, term := range tests.Names() {
			if c.Printf("\n%s\n \nTerm: %s \n", strings.Repeat("-", 42), term); s.Number("repeated") == 1 {
				show("\n Response transformation matrix:\n", s.Field("P").Field(term))
			}
			show("\nSum of squares and products for the hypothesis:\n", s.Field("SSP").Field(term))
			model.Print(c, tests.At(i), model.Digits(c, 0))
		}
	}
	if tests := s.Field("univariate.tests"); !tests.IsNull() {
		show("\nUnivariate Type "+s.Text("type")+" Repeated-Measures ANOVA Assuming Sphericity\n\n", tests)
	}
	if all := s.Field("pval.adjustments"); !all.IsNull() {
		columns := func(first int) value.Value {
			return linalg.Of(all).Columns([]int{first, first + 1}).Value(all.DimNames(0), slices.Clone(all.DimNames(1)[first:][:2]))
		}
		show("\n\nMauchly Tests for Sphericity\n\n", s.Field("sphericity.tests"))
		show("\n\nGreenhouse-Geisser and Huynh-Feldt Corrections\n for Departure from Sphericity\n\n", columns(0).WithClass("anova"))
		show("\n", columns(2))
	}
}
