package broom

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var testTidiers = []rt.Builtin{
	method("tidy", "htest", "", tidyTest),
	method("tidy", "anova", "", func(_ *rt.Call, m model.Fit) value.Items {
		switch heading := strings.Join(m.Attr("heading").Strings(), "\n"); {
		case strings.HasPrefix(heading, "Levene"):
			return value.Named("statistic", m.Field("F value").At(0)).With("p.value", m.Field("Pr(>F)").At(0)).
				With("df", m.Field("Df").At(0)).With("df.residual", m.Field("Df").At(1))
		case strings.HasPrefix(heading, "\nLinear hypothesis"):
			return tidyRestrictions(m.Value)
		}
		return tidyAnova(m.Value)
	}),
	method("tidy", "aov", "intercept = FALSE, ", func(c *rt.Call, m model.Fit) value.Items {
		return tidyAnova(c.Do("summary", m.Value, c.Arg("intercept")).At(0))
	}),
	method("tidy", "aovlist", "", func(c *rt.Call, m model.Fit) value.Items {
		strata := c.Do("summary", m.Value).Share()
		return stacked(c, "stratum", value.Map(strata.Names(), func(name string) string { return strings.TrimPrefix(name, "Error: ") }),
			func(i int) value.Items { return tidyAnova(strata.At(i).At(0)) })
	}),
	method("tidy", "manova", `test = "Pillai", `, func(c *rt.Call, m model.Fit) value.Items {
		table := c.Do("summary", m.Value, c.Arg("test")).Field("stats")
		name := strings.NewReplacer("hotelling-lawley", "hl").Replace(strings.ToLower(table.DimNames(1)[1]))
		return value.Named("term", value.Strs(table.DimNames(0)...)).
			Join(columnsOf(linalg.Of(table), "df", name, "statistic", "num.df", "den.df", "p.value"))
	}),
	method("tidy", "pairwise.htest", "", func(_ *rt.Call, m model.Fit) value.Items {
		table := m.Field("p.value")
		p := linalg.Of(table).T()
		known := fit.Where(len(p.Data), func(k int) bool { return !math.IsNaN(p.Data[k]) })
		return value.Named("group1", value.Strings(value.Map(known, func(k int) string { return table.DimNames(0)[k/p.Rows] }))).
			With("group2", value.Strings(value.Map(known, func(k int) string { return table.DimNames(1)[k%p.Rows] }))).
			With("p.value", value.Floats(fit.Take(p.Data, known)))
	}),
	method("tidy", "power.htest", "", func(c *rt.Call, m model.Fit) value.Items {
		return c.DoWith("data.frame", m.Pick("n", "delta", "sd", "sig.level", "power", "p1", "p2")).Items()
	}),
	method("tidy", "durbinWatsonTest", "", func(_ *rt.Call, m model.Fit) value.Items {
		return value.Named("statistic", m.Field("dw")).With("p.value", m.Field("p")).With("autocorrelation", m.Field("r")).
			With("method", vec.Recycle(value.Str("Durbin-Watson Test"), m.Field("dw").Len())).
			With("alternative", vec.Recycle(m.Field("alternative"), m.Field("dw").Len()))
	}),
	method("tidy", "TukeyHSD", "", func(_ *rt.Call, m model.Fit) value.Items {
		var terms, contrasts []string
		var rows linalg.Matrix
		for i, table := range m.Elems() {
			terms, contrasts = append(terms, slices.Repeat(m.Names()[i:i+1], len(table.DimNames(0)))...), append(contrasts,
				table.DimNames(0)...)
			rows = rows.Beside(linalg.Of(table).T())
		}
		return value.Named("term", value.Strings(terms)).With("contrast", value.Strings(contrasts)).
			With("null.value", value.New(value.Double, len(terms))).
			Join(columnsOf(rows.T(), "estimate", "conf.low", "conf.high", "adj.p.value"))
	}),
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
		{"df", "Df"}, {"X.Df", "#Df"}, {"sumsq", "Sum Sq", "Sum of Sq"}, {"meansq", "Mean Sq"}, {"statistic", "F value", "F", "Chisq", "LR Chisq"},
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

// tidyRestrictions gives a row for each restriction of car's linearHypothesis, all with the joint test.
func tidyRestrictions(table value.Value) value.Items {
	gaps := table.Attr("value").Floats()
	terms, nulls := make([]string, len(gaps)), make([]float64, len(gaps))
	for i, line := range table.Attr("heading").Strings()[1:][:len(gaps)] {
		left, right, _ := strings.Cut(line, " = ")
		terms[i] = strings.Join(strings.Fields(left), " ")
		nulls[i], _ = vec.ParseFloat(strings.ReplaceAll(right, " ", ""))
	}
	out := value.Named("term", value.Strings(terms)).With("null.value", value.Floats(nulls)).With("estimate", value.Nums(gaps...)).
		With("std.error", value.Floats(model.StandardErrors(linalg.Of(table.Attr("vcov")))))
	joint := model.Fit{Value: tidyAnova(table).List()}.Pick("statistic", "p.value", "df.residual", "rss", "df", "sumsq")
	for j, column := range joint.Values {
		out.Add(joint.Names[j], vec.Recycle(column.At(1), len(gaps)))
	}
	return out
}
