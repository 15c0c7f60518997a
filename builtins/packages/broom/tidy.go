// Package broom turns models and tests into tibbles, as R's broom package does.
package broom

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/moments"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is R's broom package.
var Module = rt.Module{Package: "broom", Builtins: [][]rt.Builtin{tidiers, testTidiers, summaries, augmenters, unsupervised}}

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
	method("tidy", "summaryDefault", "", func(_ *rt.Call, m model.Fit) value.Items {
		names := []string{"minimum", "q1", "median", "mean", "q3", "maximum", "na"}
		if m.Kind() != value.Double || m.Len() > len(names) {
			panic(value.Errorf("only the summary of numbers can be tidied"))
		}
		return value.Items{Values: value.Map(m.Floats(), value.Float), Names: names[:m.Len()]}
	}),
	method("tidy", "lm glm nls coeftest summary.lm", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		table := m.Value
		if m.Inherits("summary.lm") {
			table = m.Field("coefficients")
		} else if !m.IsMatrix() {
			table = c.Do("summary", m.Value).Field("coefficients")
		}
		if all := m.Field("coefficients").Names(); all != nil {
			table = vec.SubsetArray(table, [][]int{vec.MatchNames(all, table.DimNames(0)), vec.Positions(linalg.Of(table).Cols)}).
				WithDimNames(all, nil)
		}
		return coefficients(c, table, func() linalg.Matrix { return intervals(c, m, table.DimNames(0)) })
	}),
	method("tidy", "polr", intervalFormals+"p.values = FALSE, ", func(c *rt.Call, m model.Fit) value.Items {
		table := c.Do("summary", m.Value).Field("coefficients")
		kinds := slices.Concat(slices.Repeat([]string{"coefficient"}, len(m.CoefNames())),
			slices.Repeat([]string{"scale"}, m.Field("zeta").Len()))
		out := coefficients(c, table, func() linalg.Matrix { return intervals(c, m, table.DimNames(0)) })
		if c.Bool("p.values") {
			out.Add("p.value", deletionTails(c, m, len(kinds)))
		}
		return out.With("coef.type", value.Strings(kinds))
	}),
	method("tidy", "numeric", "", func(_ *rt.Call, m model.Fit) (out value.Items) {
		linear.AddKnown(&out, "names", m.NamesValue())
		if m.IsMatrix() {
			return out.With("x", m.Value)
		}
		return out.With("x", m.Bare())
	}),
	method("tidy", "multinom", intervalFormals, tidyMultinomial),
	method("tidy", "Arima fitdistr", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		coef := c.Do("coef", m.Value).Share()
		errors := model.StandardErrors(linalg.Of(c.Do("vcov", m.Value)))
		if len(errors) != coef.Len() {
			panic(c.Unsupported("a model with fixed coefficients"))
		}
		table := linalg.Column(coef.Floats()).Beside(linalg.Column(errors)).Value(coef.Names(), nil)
		return coefficients(c, table, func() linalg.Matrix { return intervals(c, m, coef.Names()) })
	}),
	method("tidy", "mlm", intervalFormals, func(c *rt.Call, m model.Fit) value.Items {
		each := linear.Responses(c, m)
		return stacked(c, "response", m.Field("coefficients").DimNames(1), func(i int) value.Items {
			return c.DoWith("broom::tidy", value.Of(each[i].Value, c.Arg("conf.int"), c.Arg("conf.level"))).Items()
		})
	}),
	method("tidy", "boot", `conf.int = FALSE, conf.level = 0.95, conf.method = c("perc", "bca", "basic", "norm"), `, tidyBootstrap),
	method("tidy", "list", "", func(c *rt.Call, m model.Fit) value.Items {
		estimates := optimum(m).Field("par")
		names := estimates.NamesValue()
		if names.IsNull() {
			names = c.Do("paste0", value.Str("parameter"), vec.Sequence(estimates.Len()))
		}
		out := value.Named("parameter", names).With("value", estimates.Bare())
		if hessian := m.Field("hessian"); !hessian.IsNull() {
			out.Add("std.error", value.Floats(model.StandardErrors(linalg.Of(c.Do("solve", hessian)))))
		}
		return out
	}),
	method("tidy", "density", "", func(_ *rt.Call, m model.Fit) value.Items { return m.Pick("x", "y") }),
	method("tidy", "acf", "", func(_ *rt.Call, m model.Fit) value.Items {
		return value.Named("lag", m.Field("lag").Bare()).With("acf", m.Field("acf").Bare())
	}),
}

// deletionTails gives each coefficient the p-value for dropping its term, if no term has several.
func deletionTails(c *rt.Call, m model.Fit, rows int) value.Value {
	tests := model.Fit{Value: c.DoWith("MASS::dropterm", value.Of(m.Value).With("test", value.Str("Chisq"))).Share()}
	p := tests.Numbers("Pr(Chi)")[1:]
	if len(p) != len(m.CoefNames()) {
		c.Note("tidy() has no p-values for a model with a factor of more than two levels, or an interaction")
		return vec.Recycle(value.NA, rows)
	}
	return value.Floats(slices.Concat(p, fit.Repeat(value.NAFloat, rows-len(p))))
}

// optimum returns a list if it is a result of optim.
func optimum(m model.Fit) model.Fit {
	if m.Pick("par", "value", "counts", "convergence").Len() < 4 {
		panic(value.Errorf("No tidy method recognized for this list."))
	}
	return m
}

// stacked puts the tables of several parts under one another, with a first column that names the part.
func stacked(c *rt.Call, head string, parts []string, table func(i int) value.Items) value.Items {
	tables := value.ListOf(fit.Fill(len(parts), func(i int) value.Value { return frame.New(table(i)) })...).WithNames(parts)
	return c.DoWith("dplyr::bind_rows", value.Of(tables).With(".id", value.Str(head))).Items()
}

func tidyBootstrap(c *rt.Call, m model.Fit) (out value.Items) {
	original, replicates := m.Field("t0"), linalg.Of(m.Field("t"))
	var rows linalg.Matrix
	for j := range min(replicates.Cols, original.Len()) {
		mean, variance := moments.MeanAndVariance(moments.Known(replicates.Col(j)))
		row := []float64{original.FloatAt(j), mean - original.FloatAt(j), math.Sqrt(variance)}
		if c.Bool("conf.int") {
			all := c.Do("boot::boot.ci", m.Value, c.Arg("conf.level"), value.Str(c.Choice("conf.method")), value.Int(j+1))
			row = append(row, c.Do("tail", c.Do("c", c.Do("[[", all, value.Int(4))), value.Int(2)).Floats()...)
		}
		rows = rows.Beside(linalg.Column(row))
	}
	linear.AddKnown(&out, "term", original.NamesValue())
	return out.Join(columnsOf(rows.T(), "statistic", "bias", "std.error", "conf.low", "conf.high"))
}

func columnsOf(m linalg.Matrix, names ...string) value.Items {
	return value.Items{Values: fit.Fill(m.Cols, func(j int) value.Value { return value.Nums(m.Col(j)...) }), Names: names[:m.Cols]}
}

func intervals(c *rt.Call, m model.Fit, terms []string) linalg.Matrix {
	limits, method := value.Null, "confint"
	if m.Inherits("rlm") { // it has no residual degrees of freedom
		method = "confint.default"
	}
	c.Muffle([]string{"message"}, "muffleMessage",
		func() { limits = c.DoWith(method, value.Of(m.Value).With("level", c.Arg("conf.level"))) })
	if !limits.IsMatrix() {
		limits = limits.Bare().WithDim(1, 2).WithDimNames(terms[:1], nil)
	}
	return linalg.Of(vec.SubsetArray(limits, [][]int{vec.MatchNames(terms, limits.DimNames(0)), {0, 1}}))
}

func coefficients(c *rt.Call, table value.Value, limits func() linalg.Matrix) value.Items {
	numbers := linalg.Of(table).Clone()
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
		Join(coefficients(c, model.CoefTable(slices.Repeat(names, len(levels)), e.Coef, errors, normal), func() linalg.Matrix {
			margins := model.Scaled(errors, model.TQuantile((1+c.Float("conf.level"))/2, normal))
			return linalg.Column(fit.Difference(e.Coef, margins)).Beside(linalg.Column(fit.Difference(e.Coef, model.Scaled(margins, -1))))
		}))
}
