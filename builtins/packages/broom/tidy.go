// Package broom turns models and tests into tibbles, as R's broom package does.
package broom

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is R's broom package.
var Module = rt.Module{Package: "broom", Builtins: [][]rt.Builtin{tidiers, summaries, unsupervised}}

func generic(name, help string) rt.Builtin {
	return rt.Builtin{Name: name, Formals: "x, ...", Flags: rt.Generic, Help: help, Example: "broom::" + name + "(lm(mpg ~ wt, mtcars))"}
}

// method returns a method for several classes, whose function gives the columns of a tibble.
func method(generic, classes, formals string, columns func(*rt.Call, model.Fit) value.Items) rt.Builtin {
	names := value.Map(strings.Fields(classes), func(class string) string { return generic + "." + class })
	b := model.Method(names[0], "x, "+formals+"...",
		"Returns a tibble about an object of class "+strings.ReplaceAll(classes, " ", " or ")+".", func(c *rt.Call) value.Value {
			return frame.New(columns(c, model.Of(c))).WithClass("tbl_df", "tbl", frame.Class)
		})
	b.Aliases = strings.Join(names[1:], " ")
	return b
}

const intervalFormals = "conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, "

var tidiers = []rt.Builtin{
	generic("tidy", "Returns a model's coefficients, or a test's result, as a tibble."),
	method("tidy", "lm glm nls coeftest summary.lm", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		table := m.Value
		if m.Inherits("summary.lm") {
			table = m.Field("coefficients")
		} else if !m.IsMatrix() {
			table = c.Do("summary", m.Value).Field("coefficients")
		}
		if all := m.Field("coefficients").Names(); all != nil {
			table = vec.SubsetArray(table, [][]int{vec.MatchNames(all, table.DimNames(0)), vec.Positions(fit.MatrixOf(table).Cols)}).
				WithDimNames(all, nil)
		}
		return coefficients(c, table, func() fit.Matrix { return intervals(c, m, table.DimNames(0)) })
	}),
	method("tidy", "polr", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		table := c.Do("summary", m.Value).Field("coefficients")
		kinds := slices.Concat(slices.Repeat([]string{"coefficient"}, len(m.CoefNames())),
			slices.Repeat([]string{"scale"}, m.Field("zeta").Len()))
		return coefficients(c, table, func() fit.Matrix { return intervals(c, m, table.DimNames(0)) }).
			With("coef.type", value.Strings(kinds))
	}),
	method("tidy", "multinom", intervalFormals, tidyMultinomial),
	method("tidy", "Arima fitdistr", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		coef := c.Do("coef", m.Value).Share()
		errors := model.StandardErrors(fit.MatrixOf(c.Do("vcov", m.Value)))
		if len(errors) != coef.Len() {
			panic(c.Unsupported("a model with fixed coefficients"))
		}
		table := fit.Column(coef.Floats()).Beside(fit.Column(errors)).Value(coef.Names(), nil)
		return coefficients(c, table, func() fit.Matrix { return intervals(c, m, coef.Names()) })
	}),
	method("tidy", "htest", "", tidyTest),
	method("tidy", "anova", "", func(c *rt.Call, m model.Fit) value.Items { return tidyAnova(m.Value) }),
	method("tidy", "aov", "intercept = FALSE, ", func(c *rt.Call, m model.Fit) value.Items {
		return tidyAnova(c.Do("summary", m.Value, c.Arg("intercept")).At(0))
	}),
	method("tidy", "TukeyHSD", "", func(_ *rt.Call, m model.Fit) value.Items {
		var terms, contrasts []string
		var rows fit.Matrix
		for i, table := range m.Elems() {
			terms, contrasts = append(terms, slices.Repeat(m.Names()[i:i+1], len(table.DimNames(0)))...), append(contrasts,
				table.DimNames(0)...)
			rows = rows.Beside(fit.MatrixOf(table).T())
		}
		return value.Named("term", value.Strings(terms)).With("contrast", value.Strings(contrasts)).
			With("null.value", value.New(value.Double, len(terms))).
			Join(columnsOf(rows.T(), "estimate", "conf.low", "conf.high", "adj.p.value"))
	}),
}

func columnsOf(m fit.Matrix, names ...string) value.Items {
	return value.Items{Values: fit.Fill(m.Cols, func(j int) value.Value { return value.Nums(m.Col(j)...) }), Names: names[:m.Cols]}
}

func intervals(c *rt.Call, m model.Fit, terms []string) fit.Matrix {
	var limits value.Value
	c.Muffle([]string{"message"}, "muffleMessage",
		func() { limits = c.DoWith("confint", value.Of(m.Value).With("level", c.Arg("conf.level"))) })
	if !limits.IsMatrix() {
		limits = limits.Bare().WithDim(1, 2).WithDimNames(terms[:1], nil)
	}
	return fit.MatrixOf(vec.SubsetArray(limits, [][]int{vec.MatchNames(terms, limits.DimNames(0)), {0, 1}}))
}

func coefficients(c *rt.Call, table value.Value, limits func() fit.Matrix) value.Items {
	numbers := fit.MatrixOf(table).Clone()
	scale := func(x []float64) {
		if c.Bool("exponentiate") {
			rmath.ExpTo(x, x)
		}
	}
	scale(numbers.Col(0))
	out := value.Named("term", value.Strs(table.DimNames(0)...)).Join(columnsOf(numbers, "estimate", "std.error", "statistic", "p.value"))
	if !c.Bool("conf.int") {
		return out
	}
	bounds := limits()
	scale(bounds.Data)
	return out.Join(columnsOf(bounds, "conf.low", "conf.high"))
}

func tidyMultinomial(c *rt.Call, m model.Fit) value.Items {
	e, names, levels := model.EstimatesOf(c, m.Value, value.Null, value.Items{}), m.Labels("coefnames"), m.Labels("lev")[1:]
	errors, normal := model.StandardErrors(e.Covariance), model.ResidualDF(c, m.Value)
	return value.Named("y.level", value.Strings(fit.Fill(len(e.Coef), func(i int) string { return levels[i/len(names)] }))).
		Join(coefficients(c, model.CoefTable(slices.Repeat(names, len(levels)), e.Coef, errors, normal), func() fit.Matrix {
			margins := model.Scaled(errors, model.TQuantile((1+c.Float("conf.level"))/2, normal))
			return fit.Column(fit.Difference(e.Coef, margins)).Beside(fit.Column(fit.Difference(e.Coef, model.Scaled(margins, -1))))
		}))
}

func tidyTest(_ *rt.Call, m model.Fit) (out value.Items) {
	estimates, parameters := m.Field("estimate"), m.Field("parameter")
	if estimates.Len() == 2 && strings.HasSuffix(m.Text("method"), "Two Sample t-test") {
		out.Add("estimate", value.Float(estimates.FloatAt(0)-estimates.FloatAt(1)))
	}
	for i := range estimates.Len() {
		if estimates.Len() == 1 {
			out.Add("estimate", estimates)
		} else {
			out.Add("estimate"+strconv.Itoa(i+1), estimates.At(i))
		}
	}
	if parameters.Len() > 1 {
		for i, name := range parameters.Names() {
			out.Add(strings.Replace(strings.ReplaceAll(name, " ", "."), "denom", "den", 1), parameters.At(i))
		}
		parameters = value.Null
	}
	linear.AddKnown(&out, "statistic", m.Field("statistic"))
	linear.AddKnown(&out, "p.value", m.Field("p.value"))
	linear.AddKnown(&out, "parameter", parameters)
	if limits := m.Field("conf.int"); limits.Len() == 2 {
		out = out.With("conf.low", limits.At(0)).With("conf.high", limits.At(1))
	}
	out.Add("method", value.Str(strings.TrimSpace(m.Text("method"))))
	return out.Join(m.Pick("alternative"))
}

func tidyHead(head string) string {
	for _, synonyms := range [][]string{
		{"df", "Df"}, {"sumsq", "Sum Sq", "Sum of Sq"}, {"meansq", "Mean Sq"}, {"statistic", "F value", "F", "Chisq", "LR Chisq"},
		{"df.residual", "Res.Df", "Resid. Df"}, {"rss", "RSS"}, {"deviance", "Deviance"}, {"residual.deviance", "Resid. Dev"},
	} {
		if slices.Contains(synonyms, head) {
			return synonyms[0]
		}
	}
	if strings.HasPrefix(head, "Pr(") {
		return "p.value"
	}
	return head
}

func tidyAnova(table value.Value) value.Items {
	terms, heading := value.Map(frame.RowNames(table), strings.TrimSpace), strings.Join(table.Attr("heading").Strings(), "\n")
	if _, listed, found := strings.Cut(heading, "Model 1: "); found {
		for i := range terms {
			terms[i], listed, _ = strings.Cut(listed, "\nModel "+strconv.Itoa(i+2)+": ")
			terms[i] = strings.TrimSpace(terms[i])
		}
	}
	return value.Named("term", value.Strings(terms)).Join(value.Items{Values: table.Elems(), Names: value.Map(table.Names(), tidyHead)})
}

var summaries = []rt.Builtin{
	generic("glance", "Returns a model's measures of fit as a tibble of one row."),
	method("glance", "lm", "", func(c *rt.Call, m model.Fit) value.Items {
		s := model.Fit{Value: c.Do("summary.lm", m.Value)}
		f := append(slices.Clip(s.Numbers("fstatistic")), value.NAFloat, value.NAFloat, value.NAFloat)
		return s.Pick("r.squared", "adj.r.squared", "sigma").With("statistic", value.Float(f[0])).
			With("p.value", value.Floats(model.FTails(f[:1], f[1:2], f[2]))).With("df", value.Float(f[1])).Join(likelihood(c, m))
	}),
	method("glance", "glm", "", func(c *rt.Call, m model.Fit) value.Items {
		return m.Pick("null.deviance", "df.null").Join(likelihood(c, m))
	}),
	method("glance", "polr", "", func(c *rt.Call, m model.Fit) value.Items { return m.Pick("edf").Join(likelihood(c, m)) }),
	method("glance", "htest", "", tidyTest),
	generic("augment", "Returns a model's data with fitted values, residuals and diagnostics."),
	method("augment", "lm", `data, newdata = NULL, se_fit = FALSE, interval = c("none", "confidence", "prediction"), conf.level = 0.95, `, func(c *rt.Call, m model.Fit) value.Items {
		return augment(c, m, value.Named("interval", value.Str(c.Choice("interval"))).With("level", c.Arg("conf.level")), "response")
	}),
	method("augment", "glm", `data, newdata = NULL, type.predict = c("link", "response"), type.residuals = c("deviance", "pearson"), se_fit = FALSE, `,
		func(c *rt.Call, m model.Fit) value.Items {
			return augment(c, m, value.Named("type", value.Str(c.Choice("type.predict"))), c.Choice("type.residuals"))
		}),
}

func likelihood(c *rt.Call, m model.Fit) (out value.Items) {
	for _, generic := range []string{"logLik", "AIC", "BIC", "deviance", "df.residual", "nobs"} {
		out.Add(generic, c.Do(generic, m.Value).Bare())
	}
	return out
}

func augment(c *rt.Call, m model.Fit, settings value.Items, residualKind string) (out value.Items) {
	data, isNew := c.Arg("newdata"), !c.Arg("newdata").IsNull()
	if isNew {
		settings.Add("newdata", data)
	} else if data = c.Opt("data"); data.IsNull() {
		data, m.Value = m.Frame(c).Value(), m.WithField("na.action", value.Null).Share()
	}
	if rows := frame.RowNames(data); !slices.Equal(rows, formula.Numbers(c, len(rows))) {
		out.Add(".rownames", value.Strs(rows...))
	}
	predicted := c.DoWith("predict", value.Of(m.Value).With("se.fit", value.True).Join(settings))
	fitted := fit.MatrixOf(predicted.Field("fit"))
	if fitted.Rows != frame.Rows(data) {
		panic(value.Errorf("'data' must have the %d rows that the model was fitted to", fitted.Rows))
	}
	if out = out.Join(data.Items()).Join(columnsOf(fitted, ".fitted", ".lower", ".upper")); c.Bool("se_fit") {
		out.Add(".se.fit", predicted.Field("se.fit").Bare())
	}
	if isNew {
		if y := data.Field(m.Response()); y.IsNumber() && !m.Inherits("glm") {
			out.Add(".resid", value.Floats(fit.Difference(y.Floats(), fitted.Col(0))))
		}
		return out
	}
	influence, standardised := c.Do("influence", m.Value, value.False), value.Of(m.Value)
	if m.Inherits("glm") {
		standardised.Add("type", value.Str(residualKind))
	}
	return out.With(".resid", c.Do("residuals", m.Value, value.Str(residualKind)).Bare()).With(".hat", influence.Field("hat").Bare()).
		With(".sigma", influence.Field("sigma").Bare()).
		With(".cooksd", c.Do("cooks.distance", m.Value).Bare()).With(".std.resid", c.DoWith("rstandard", standardised).Bare())
}
