package htest

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const frameFormals = "formula, data, subset, na.action, ..."

var formulaMethods = []rt.Builtin{
	{
		Name: "Pair", Formals: "x, y",
		Help:    "Marks two variables as paired, in the formula of a test.",
		Example: "t.test(Pair(c(5, 7, 9), c(4, 5, 8)) ~ 1)",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("cbind", value.Named("x", c.Arg("x")).With("y", c.Arg("y"))).WithClass("Pair")
		},
	},
	formulaMethod("t.test", "formula, data, subset, na.action = na.pass, ...", tTestByFormula),
	formulaMethod("wilcox.test", "formula, data, subset, na.action = na.pass, ...", samplesByFormula),
	formulaMethod("var.test", frameFormals, samplesByFormula),
	formulaMethod("ks.test", frameFormals, samplesByFormula),
	formulaMethod("kruskal.test", frameFormals, groupsByFormula),
	formulaMethod("bartlett.test", frameFormals, groupsByFormula),
	formulaMethod("fligner.test", frameFormals, groupsByFormula),
	formulaMethod("cor.test", frameFormals, correlationByFormula),
	formulaMethod("friedman.test", frameFormals, blocksByFormula),
	formulaMethod("quade.test", frameFormals, blocksByFormula),
}

func formulaMethod(test, formals string, run func(c *rt.Call, test string) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: test + ".formula", Formals: formals, Flags: rt.Method | rt.Lazy,
		Help: "Runs " + test + " on the variables of a formula.",
		Fn:   func(c *rt.Call) value.Value { return run(c, test) },
	}
}

func badFormula() *value.Fault { return value.Errorf("'formula' missing or incorrect") }

// variablesOf returns the columns of the call's model frame, which has a response or not as stated.
func variablesOf(c *rt.Call, response bool) value.Items {
	built := formula.Build(c, formula.SpecOf(c))
	if built.Terms.Response != response {
		panic(badFormula())
	}
	return built.Columns
}

// onColumns runs a test on data from a model frame, and names the data after the formula's variables.
func onColumns(c *rt.Call, test string, data value.Items, names []string, joint string) value.Value {
	args := data.Join(c.Dots())
	placeholders := value.Items{Values: slices.Repeat([]value.Value{value.Sym("x")}, args.Len()), Names: args.Names}
	return c.Apply(c.Provided(test), value.NewCall(value.Sym(test), placeholders), args, c.Peek()).
		WithField("data.name", value.Str(strings.Join(names, joint)))
}

// splitBy returns the values of x at each level of a factor.
func splitBy(x []float64, factor value.Value) [][]float64 {
	if len(x) != factor.Len() {
		panic(value.Errorf("the response and the groups must be vectors of the same length"))
	}
	parts := make([][]float64, len(frame.Levels(factor)))
	for i, code := range factor.Ints() {
		if code != value.NAInt {
			parts[code-1] = append(parts[code-1], x[i])
		}
	}
	return parts
}

func asGroups(c *rt.Call, v value.Value) value.Value { return frame.DropLevels(frame.AsFactor(c, v)) }

// samplesOf runs a test on the one or two samples that a formula describes, and returns the groups' labels too.
func samplesOf(c *rt.Call, test string) (value.Value, []string) {
	if slices.ContainsFunc(c.DotExprs().Names, func(name string) bool { return len(name) > 1 && strings.HasPrefix("paired", name) }) {
		panic(value.Errorf("cannot use 'paired' in formula method").
			WithHint("Give the two samples as vectors in the same order: %s(x, y, paired = TRUE).", test))
	}
	columns := variablesOf(c, true)
	response := columns.Values[0]
	switch {
	case columns.Len() == 1 && response.Inherits("Pair"):
		half := response.Len() / 2
		samples := value.Of(response.Slice(0, half), response.Slice(half, 2*half)).With("paired", value.True)
		return onColumns(c, test, samples, columns.Names, ""), nil
	case columns.Len() == 1:
		return onColumns(c, test, value.Of(columns.Values...), columns.Names, ""), nil
	case columns.Len() != 2:
		panic(badFormula())
	case !response.IsNumber() || response.IsFactor() || response.Len() != columns.Values[1].Len():
		panic(value.Errorf("the response must be a numeric vector"))
	}
	groups := asGroups(c, columns.Values[1])
	if len(frame.Levels(groups)) != 2 {
		panic(value.Errorf("grouping factor must have exactly 2 levels"))
	}
	return onColumns(c, test, value.Of(value.Map(splitBy(response.Floats(), groups), value.Floats)...), columns.Names, " by "), frame.Levels(groups)
}

func samplesByFormula(c *rt.Call, test string) value.Value {
	out, _ := samplesOf(c, test)
	return out
}

func tTestByFormula(c *rt.Call, test string) value.Value {
	out, levels := samplesOf(c, test)
	if levels == nil {
		return out
	}
	return out.WithField("estimate", out.Field("estimate").WithNames([]string{"mean in group " + levels[0], "mean in group " + levels[1]})).
		WithField("null.value", out.Field("null.value").WithNames([]string{"difference in means between group " + levels[0] + " and group " + levels[1]}))
}

func groupsByFormula(c *rt.Call, test string) value.Value {
	columns := variablesOf(c, true)
	if columns.Len() != 2 {
		panic(value.Errorf("'formula' should be of the form response ~ group"))
	}
	return onColumns(c, test, value.Of(columns.Values...), columns.Names, " by ")
}

func correlationByFormula(c *rt.Call, test string) value.Value {
	columns := variablesOf(c, false)
	if columns.Len() != 2 {
		panic(value.Errorf("invalid formula"))
	}
	return onColumns(c, test, value.Of(columns.Values...), columns.Names, " and ")
}

// blocksByFormula reads response ~ group | block.
func blocksByFormula(c *rt.Call, test string) value.Value {
	spec := formula.SpecOf(c)
	left, right := formula.Sides(spec.Formula)
	if left.IsNull() || right.Callee() != "|" {
		panic(value.Errorf("incorrect specification for 'formula'"))
	}
	spec.Formula = formula.Join(left, formula.Chain("+", right.Call().Args), formula.Env(c, spec.Formula).Value())
	columns := formula.Build(c, spec).Columns
	return onColumns(c, test, value.Of(columns.Values...), columns.Names, " and ")
}
