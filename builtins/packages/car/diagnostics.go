package car

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/rng"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var diagnostics = []rt.Builtin{
	{
		Name: "vif", Formals: `mod, type = "terms", ...`, Flags: rt.Generic, Unsupported: "type",
		Help:    "Returns how much correlation among the predictors inflates each variance.",
		Example: "car::vif(lm(mpg ~ wt + hp, mtcars))",
		Fn:      vif,
	},
	{
		Name: "leveneTest", Formals: "y, group, center = median, data, ...", Flags: rt.Generic | rt.Lazy,
		Help:    "Tests whether groups have equal variances.",
		Example: "car::leveneTest(weight ~ group, PlantGrowth)",
		Fn:      levene,
	},
	{
		Name: "durbinWatsonTest", Aliases: "dwt",
		Formals: `model, max.lag = 1, simulate = TRUE, reps = 1000, method = c("resample", "normal"), alternative = c("two.sided", "positive", "negative")`,
		Help:    "Tests residuals for serial correlation, with a bootstrap p-value.",
		Example: "car::durbinWatsonTest(lm(dist ~ speed, cars))",
		Fn:      durbinWatson,
	},
	model.Printer("durbinWatsonTest", "", func(c *rt.Call, x model.Fit) {
		lags := x.Field("dw").Len()
		columns := value.Named("lag", vec.Sequence(lags)).With("Autocorrelation", x.Field("r")).With("D-W Statistic", x.Field("dw"))
		linear.AddKnown(&columns, "p-value", x.Field("p"))
		table := c.DoWith("cbind", columns)
		c.Do("print", table.WithDimNames(make([]string, lags), columns.Names))
		rho := "rho[lag]"
		if lags == 1 {
			rho = "rho"
		}
		c.Printf(" Alternative hypothesis: %s%s0\n", rho,
			map[string]string{"two.sided": " != ", "positive": " > ", "negative": " < "}[x.Text("alternative")])
	}),
	{
		Name: "ncvTest", Formals: "model, var.formula",
		Help:    "Tests whether the error variance changes with the fitted values or other variables.",
		Example: "car::ncvTest(lm(dist ~ speed, cars))",
		Fn:      nonConstantVariance,
	},
	model.Printer("chisqTest", "", func(c *rt.Call, x model.Fit) {
		_, right := formula.Sides(x.Field("formula"))
		c.Printf("Non-constant Variance Score Test \nVariance formula: ~ %s \nChisquare = %s, Df = %s, p = %s\n", rt.Label(right),
			model.Cat(c, x.Number("ChiSquare")), model.Cat(c, x.Number("Df")), model.FormatP(c, max(1, c.Style().Digits-2),
				fit.Epsilon, x.Number("p"))[0])
	}),
	{
		Name: "outlierTest", Formals: "model, cutoff = 0.05, n.max = 10",
		Help:    "Tests the largest studentised residuals, with Bonferroni's correction.",
		Example: "car::outlierTest(lm(dist ~ speed, cars))",
		Fn:      outliers,
	},
	model.Printer("outlierTest", "digits = 5", func(c *rt.Call, x model.Fit) {
		if x.Number("signif") == 0 {
			c.Printf("No Studentized residuals with Bonferroni p < %s\nLargest |rstudent|:\n", model.Cat(c, x.Number("cutoff")))
		}
		rounded := func(name string) value.Value { return c.Do("signif", x.Field(name).Bare(), c.Arg("digits")) }
		c.Do("print", frame.NewWith(value.Named("rstudent", x.Field("rstudent").Bare()).With("unadjusted p-value", rounded("p")).
			With("Bonferroni p", rounded("bonf.p")),
			x.Field("rstudent").NamesValue()))
	}),
}

func logDeterminant(m linalg.Matrix) float64 {
	pivots := linalg.NewLU(m).Diagonal()
	return fit.Total(len(pivots), func(i int) float64 { return rmath.Log(math.Abs(pivots[i])) })
}

// vif is the generalised factor of Fox and Monette (1992).
func vif(c *rt.Call) value.Value {
	m := model.Of(c)
	if slices.ContainsFunc(m.Numbers("coefficients"), math.IsNaN) {
		panic(value.Errorf("there are aliased coefficients in the model"))
	}
	t, x, e := m.Terms(), m.Design(c), model.EstimatesOf(c, m.Value, value.Null, value.Items{})
	if len(t.Labels) < 2 {
		panic(value.Errorf("model contains fewer than 2 terms"))
	}
	if !t.Intercept {
		c.Warn("No intercept: vifs may not be sensible.")
	}
	correlations := model.Correlations(e.Covariance)
	volume := func(test func(term int) bool) (float64, int) {
		columns := vec.MatchNames(fit.Take(x.Names, x.ColumnsWhere(func(term int) bool { return term > 0 && test(term) })), e.Names)
		if slices.Contains(columns, -1) {
			panic(c.Unsupported("this kind of model"))
		}
		return logDeterminant(correlations.Block(columns)), len(columns)
	}
	all, slopes := volume(func(int) bool { return true })
	table := linalg.New(3, len(t.Labels))
	for j := range t.Labels {
		own, df := volume(func(term int) bool { return term == j+1 })
		others, _ := volume(func(term int) bool { return term != j+1 })
		factor := rmath.Exp(own + others - all)
		copy(table.Col(j), []float64{factor, float64(df), rmath.Pow(factor, 0.5/float64(df))})
	}
	if slopes == len(t.Labels) {
		return value.Floats(table.Row(0)).WithNames(t.Labels)
	}
	return table.T().Value(t.Labels, []string{"GVIF", "Df", "GVIF^(1/(2*Df))"})
}

// leveneData returns the response and the groups, which cross all the factors of a formula or model.
func leveneData(c *rt.Call) (y, group value.Value) {
	var f *formula.Frame
	switch first := model.Of(c); {
	case first.Inherits("formula"):
		data := c.Opt("data")
		if data.IsNull() {
			data = c.Opt("group")
		}
		f = formula.Build(c, formula.Spec{Formula: first.Value, Data: data})
	case first.Inherits("lm"):
		f = first.Frame(c)
	default:
		if group = c.Arg("group"); !group.IsFactor() {
			c.Warn("%s coerced to factor.", c.Label("group"))
		}
		f = formula.Build(c, formula.Spec{Formula: value.Str("y ~ g"), Data: value.Named("y", first.Value).
			With("g", frame.AsFactor(c, group)).List()})
	}
	factors := f.Columns.Values[min(1, f.Columns.Len()):len(f.Terms.Variables)]
	if slices.ContainsFunc(factors, func(v value.Value) bool { return !formula.AsFactor(c, v).IsFactor() }) {
		panic(value.Errorf("Levene's test is not appropriate with quantitative explanatory variables."))
	}
	if len(factors) > 1 && len(f.Terms.List[len(f.Terms.List)-1]) != len(factors) {
		panic(value.Errorf("Model must be completely crossed formula only."))
	}
	return f.Response(), frame.DropLevels(c.Do("interaction", factors...)).Share()
}

func levene(c *rt.Call) value.Value {
	y, group := leveneData(c)
	if !y.IsNumber() || y.IsFactor() {
		panic(value.Errorf("%s is not a numeric variable", c.Label("y")))
	}
	centres := c.DoWith("tapply", value.Of(y, group, c.Function("center")).Join(c.Dots())).Floats()
	spread := fit.Fill(y.Len(), func(i int) float64 { return math.Abs(y.FloatAt(i) - centres[group.IntAt(i)-1]) })
	table := model.Fit{Value: c.Do("anova", c.DoWith("lm",
		value.Of(value.Str("spread ~ group"), value.Named("spread", value.Floats(spread)).With("group", group).List())))}
	setting := c.Label("center")
	if c.DotCount() > 0 {
		setting += ": " + rt.Label(c.DotExprs().Values[0])
	}
	return (&model.Table{Rows: []string{"group", " "}, Columns: table.Pick("Df", "F value", "Pr(>F)")}).
		Value("Levene's Test for Homogeneity of Variance (center = " + setting + ")")
}

func durbinWatson(c *rt.Call) value.Value {
	m, lags := model.Of(c), c.Count("max.lag")
	statistics := func(e []float64) []float64 {
		if lags >= len(e) || !fit.AllFinite(e) {
			panic(value.Errorf("residuals include missing values, or are too few"))
		}
		return fit.Fill(lags, func(k int) float64 {
			return fit.SumSquares(fit.Difference(e[k+1:], e[:len(e)-k-1]), nil) / fit.SumSquares(e, nil)
		})
	}
	if m.IsNumber() {
		return value.Floats(statistics(m.Floats()))
	}
	e := c.Do("residuals", m.Value).Floats()
	observed := statistics(e)
	out := value.Named("r", value.Floats(fit.Fill(lags,
		func(k int) float64 { return rmath.Dot(e[k+1:], e) / rmath.Dot(e, e) }))).With("dw", value.Nums(observed...))
	if !c.Bool("simulate") {
		return out.List().WithClass("durbinWatsonTest")
	}
	q, smaller, reps, resample := fit.Decompose(m.Design(c).Matrix, fit.Tolerance), make([]float64,
		lags), c.Count("reps"), c.Choice("method") == "resample"
	for range reps {
		c.Poll()
		stream, draw := rng.Of(c.Interp), make([]float64, len(e))
		if resample {
			draw = value.Map(stream.Sample(len(e), len(e), true), func(i int32) float64 { return e[i-1] })
		} else {
			stream.Normals(draw)
		}
		for k, statistic := range statistics(q.Resid(draw)) {
			smaller[k] += float64(value.BoolToInt(statistic < observed[k]))
		}
	}
	alternative := c.Choice("alternative")
	return out.With("p", value.Floats(value.Map(smaller, func(count float64) float64 {
		p := count / float64(reps)
		return map[string]float64{"two.sided": 2 * min(p, 1-p), "positive": p, "negative": 1 - p}[alternative]
	}))).With("alternative", value.Str(alternative)).List().WithClass("durbinWatsonTest")
}

// nonConstantVariance is the score test of Cook and Weisberg (1983).
func nonConstantVariance(c *rt.Call) value.Value {
	m, f := model.Of(c), c.Opt("var.formula")
	if !m.Inherits("lm") || m.Inherits("glm") {
		panic(value.Errorf("requires lm object"))
	}
	e := linear.Weighted(m).Floats()
	z := linalg.Column(fit.Repeat(1, len(e))).Beside(linalg.Column(m.Numbers("fitted.values")))
	if f.IsNull() {
		f = formula.As(c, value.Str("~fitted.values"))
	} else {
		spec := formula.SpecOfFit(c, m.Value)
		spec.Formula = formula.Update(c, spec.Formula, f)
		if z = m.DesignOnRows(c, spec); z.Rows != len(e) {
			panic(value.Errorf("the variance formula has other missing rows than the model"))
		}
	}
	variance, q := fit.SumSquares(e, nil)/float64(len(e)), fit.Decompose(z, fit.Tolerance)
	statistic := fit.SumSquares(q.Fitted(value.Map(e, func(r float64) float64 { return r*r/variance - 1 })), nil) / 2
	return value.Named("formula", f).With("formula.name", value.Str("Variance")).With("ChiSquare", value.Float(statistic)).
		With("Df", value.Float(float64(q.Rank-1))).
		With("p", value.Float(dist.PChisq(statistic, float64(q.Rank-1), dist.Upper))).
		With("test", value.Str("Non-constant Variance Score Test")).List().WithClass("chisqTest")
}

// largest returns the positions of x from the largest size down.
func largest(x []float64) []int {
	order := vec.Positions(len(x))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(math.Abs(x[b]), math.Abs(x[a])) })
	return order
}

func outliers(c *rt.Call) value.Value {
	m, cutoff := model.Of(c), c.Float("cutoff")
	t, df := model.WithoutNA(c.Do("rstudent", m.Value)).Share(), m.Number("df.residual")-1
	if m.Inherits("glm") && !m.Inherits("negbin") {
		df = math.Inf(1)
	} else if m.Inherits("rlm") {
		df = float64(t.Len()-m.Rank()) - 1
	}
	p, n := value.Map(t.Floats(), func(x float64) float64 { return model.TwoSided(x, df) }), float64(t.Len())
	order := largest(t.Floats())
	count := min(c.Count("n.max"), len(fit.Where(len(p), func(i int) bool { return n*p[i] <= cutoff })))
	order = order[:min(len(order), max(1, count))]
	adjusted := value.Map(fit.Take(p, order), func(x float64) float64 {
		if n*x > 1 {
			return value.NAFloat
		}
		return n * x
	})
	chosen := vec.Select(t, order)
	return value.Named("rstudent", chosen).With("p", value.Floats(fit.Take(p, order)).WithNames(chosen.Names())).
		With("bonf.p", value.Floats(adjusted).WithNames(chosen.Names())).
		With("signif", value.Bool(count > 0)).With("cutoff", value.Float(cutoff)).List().WithClass("outlierTest")
}
