package mass

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var logLinear = []rt.Builtin{
	{
		Name: "loglm", Flags: rt.Lazy, Unsupported: "subset na.action",
		Formals: "formula, data, subset, na.action, ..., start, fit = FALSE, fitted = fit, keep.frequencies = fitted, param = TRUE, eps = 0.1, iter = 40, print = FALSE",
		Help:    "Fits a log-linear model, given by a formula, to a table of counts.",
		Example: "MASS::loglm(~ Hair * Eye + Sex, HairEyeColor)",
		Fn:      loglm,
	},
	model.Printer("loglm", "", func(c *rt.Call, m model.Fit) {
		c.Print("Call:\n" + m.Call() + "\n\nStatistics:\n")
		c.Do("print", goodness(m))
	}),
	model.Method("summary.loglm", "object, ...", "Returns the tests of a log-linear model's fit.", func(c *rt.Call) value.Value {
		return value.Named("formula", c.Arg("object").Field("terms")).With("tests", goodness(model.Of(c))).List().WithClass("summary.loglm")
	}),
	model.Printer("summary.loglm", "", func(c *rt.Call, s model.Fit) {
		c.Print("Formula:\n")
		c.Do("print", s.Field("formula"))
		c.Print("\nStatistics:\n")
		c.Do("print", s.Field("tests"))
	}),
	model.Method("coef.loglm", "object, ...", "Returns the effects in a log-linear model.",
		func(c *rt.Call) value.Value { return c.Arg("object").Field("param") }),
	model.Method("fitted.loglm", "object, ...", "Returns the expected counts of a log-linear model.", func(c *rt.Call) value.Value {
		return withCounts(c, "fitted", "fitted values").Field("fitted").WithoutAttrs("class", "call")
	}),
	model.Method("residuals.loglm", `object, type = c("deviance", "pearson", "response"), ...`,
		"Returns the residuals of a log-linear model.", cellResiduals),
	model.Method("extractAIC.loglm", "fit, scale, k = 2, ...", "Returns a log-linear model's size and AIC.", func(c *rt.Call) value.Value {
		m := model.Of(c)
		size := m.Number("nobs") - m.Number("df")
		return value.Nums(size, m.Number("deviance")+c.Float("k")*size)
	}),
	model.Method("anova.loglm", `object, ..., test = c("Chisq", "chisq", "LR")`, "Compares log-linear models.", func(c *rt.Call) value.Value {
		models := value.Map(model.Models(c), func(m value.Value) model.Fit { return model.Fit{Value: m} })
		if len(models) == 1 {
			return models[0].Value
		}
		return compareLogLinear(models)
	}),
	model.Printer("anova.loglm", "", func(c *rt.Call, x model.Fit) {
		c.Print("LR tests for hierarchical log-linear models\n\n")
		for i, f := range x.Attr("formulae").Elems() {
			c.Printf("Model %d:\n %s \n", i+1, model.Deparse(f, " "))
		}
		c.Print("\n")
		c.DoWith("print", value.Of(x.WithoutAttrs("class", "formulae")).With("na.print", value.Str("")))
	}),
}

func beyond(statistic, df float64) float64 {
	if df <= 0 {
		return 1
	}
	return 1 - dist.PChisq(statistic, df, dist.Lower)
}

func goodness(m model.Fit) value.Value {
	ratio, pearson, df := m.Number("lrt"), m.Number("pearson"), m.Number("df")
	return value.Nums(ratio, pearson, df, df, beyond(ratio, df), beyond(pearson, df)).WithDim(2, 3).
		WithDimNames([]string{"Likelihood Ratio", "Pearson"}, []string{"X^2", "df", "P(> X^2)"})
}

func compareLogLinear(models []model.Fit) value.Value {
	slices.SortStableFunc(models, func(a, b model.Fit) int { return cmp.Compare(b.Number("df"), a.Number("df")) })
	deviance, df := append(model.Each(models, "deviance"), 0), append(model.Each(models, "df"), 0)
	change, lost := model.Drops(deviance), model.Drops(df)
	p := fit.Fill(len(df), func(i int) float64 { return rmath.Round(beyond(change[i], lost[i]), 5) })
	p[0] = value.NAFloat
	rows := append(fit.Fill(len(models), func(i int) string { return "Model " + strconv.Itoa(i+1) }), "Saturated")
	return value.Floats(slices.Concat(deviance, df, change, lost, p)).WithDim(len(df), 5).
		WithDimNames(rows, []string{"Deviance", "df", "Delta(Dev)", "Delta(df)", "P(> Delta(Dev)"}).
		WithAttr("formulae", value.ListOf(value.Map(models, func(m model.Fit) value.Value { return m.Field("formula") })...)).WithClass("anova.loglm")
}

// withCounts returns a builtin's model, fitted again if it did not keep the component needed.
func withCounts(c *rt.Call, needed, what string) value.Value {
	m := c.Arg("object")
	if !m.Field(needed).IsNull() {
		return m
	}
	c.Print("Re-fitting to get " + what + "\n")
	return c.Eval(model.Updated(c, m, value.Null, value.Named("fitted", value.True).With("keep.frequencies", value.True)), c.Env()).Share()
}

func cellResiduals(c *rt.Call) value.Value {
	kind, m := c.Choice("type"), withCounts(c, "frequencies", "frequencies and fitted values")
	counts := m.Field("frequencies")
	if counts.Inherits("xtabs") {
		counts = counts.WithoutAttrs("class", "call")
	}
	return value.Floats(vec.Zip(make([]float64, counts.Len()), counts.Floats(), m.Field("fitted").Floats(), func(y, mu float64) float64 {
		switch {
		case kind == "response" || mu == 0:
			return y - mu
		case kind == "pearson":
			return (y - mu) / math.Sqrt(mu)
		case y == 0:
			return -math.Sqrt(2 * mu)
		}
		return math.Copysign(math.Sqrt(2*math.Abs(y*rmath.Log(y/mu)-y+mu)), y-mu)
	})).WithAttrsOf(counts)
}

// byName replaces the numbers that stand for dimensions in a formula by their names.
func byName(expr value.Value, names []string) value.Value {
	if expr.IsNumber() && expr.Len() == 1 && expr.FloatAt(0) >= 1 && expr.FloatAt(0) <= float64(len(names)) {
		return value.Sym(names[int(expr.FloatAt(0))-1])
	}
	if expr.Call() == nil {
		return expr
	}
	args := slices.Clone(expr.Call().Args)
	for i := range args {
		if i == 0 || expr.Callee() != "^" {
			args[i] = byName(args[i], names)
		}
	}
	return value.CallOf(expr.Callee(), args...)
}

// countsOf returns the table that a formula is about, and the start of its fit. Each row of a data frame is a
// cell: rows with the same levels go along a further dimension, and a cell with no row starts, and stays, at zero.
func countsOf(c *rt.Call, f value.Value) (table, start value.Value) {
	if data := c.Opt("data"); !data.IsNull() && !frame.Is(data) {
		return data, c.Opt("start")
	}
	columns := c.DoWith("model.frame", value.Of(f).With("data", c.Opt("data"))).Share().Items()
	if left, _ := formula.Sides(f); left.IsNull() || columns.Len() < 2 {
		panic(value.Errorf("the formula needs counts on its left and factors on its right, unless 'data' is a table"))
	}
	counts, factors := columns.Values[0], columns.Without(columns.Names[0])
	turns := c.DoWith("ave", value.Of(vec.Sequence(counts.Len())).Join(value.Of(factors.Values...)).With("FUN", c.Provided("seq_along"))).Share()
	if slices.Contains(turns.Floats(), 2) {
		factors.Add(".Within.", turns)
	}
	spread := func(x value.Value) value.Value {
		return c.DoWith("tapply", value.Of(x, factors.List(), c.Provided("sum")).With("default", value.Float(0))).Share()
	}
	if start = c.Opt("start"); start.IsNull() {
		start = value.Floats(fit.Repeat(1, counts.Len()))
	}
	return spread(counts), spread(start)
}

func loglm(c *rt.Call) value.Value {
	f := formula.As(c, c.Arg("formula"))
	table, start := countsOf(c, f)
	names := table.Attr("dimnames").Names()
	if names == nil || slices.Contains(names, "") {
		names = fit.Fill(len(table.Dim()), func(k int) string { return ".v" + strconv.Itoa(k+1) })
	}
	_, right := formula.Sides(f)
	columns := frame.New(value.Items{Names: names, Values: slices.Repeat([]value.Value{value.True}, len(names))})
	t := formula.Expand(c, formula.Join(value.Null, byName(right, names), f.Attr(".Environment")), formula.Options{Data: columns})
	var margins []value.Value
	for j, term := range t.List {
		if len(t.Relatives(j)) == 0 {
			margins = append(margins, value.FromInts(value.Map(term, func(v int) int { return slices.Index(names, t.ColumnName(v)) }), 1))
		}
	}
	args := value.Of(table, value.ListOf(margins...)).With("fit", c.Arg("fitted"))
	for _, name := range []string{"param", "eps", "iter", "print"} {
		args.Add(name, c.Arg(name))
	}
	empty := 0
	if !start.IsNull() {
		args.Add("start", start)
		empty = len(fit.Where(start.Len(), func(i int) bool { return start.FloatAt(i) == 0 }))
	}
	m := model.Fit{Value: c.DoWith("loglin", args).Share()}
	out := m.Pick("lrt", "pearson", "df", "margin")
	if c.Bool("fitted") {
		out.Add("fitted", m.Field("fit"))
	}
	if out = out.Join(m.Pick("param")).With("call", c.MatchedCall()).With("formula", f); c.Bool("keep.frequencies") {
		out.Add("frequencies", table)
	}
	return out.With("deviance", m.Field("lrt")).With("nobs", value.Int(table.Len()-empty)).With("terms", t.Value).List().
		WithField("df", value.Float(m.Number("df")-float64(empty))).WithClass("loglm")
}
