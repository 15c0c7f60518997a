package car

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var hypotheses = []rt.Builtin{
	{
		Name: "linearHypothesis", Aliases: "lht", Flags: rt.Generic,
		Formals: `model, hypothesis.matrix, rhs = NULL, test = c("F", "Chisq"), vcov. = NULL, white.adjust = FALSE, singular.ok = FALSE, ...`,
		Help:    "Tests linear restrictions on the coefficients of a model.",
		Example: `car::linearHypothesis(lm(mpg ~ wt + hp, mtcars), "wt = 100 * hp")`,
		Fn:      linearHypothesis,
	},
	{
		Name: "matchCoefs", Formals: "model, pattern, ...",
		Help:    "Returns the names of the coefficients that match a pattern.",
		Example: `car::matchCoefs(lm(mpg ~ factor(cyl), mtcars), "cyl")`,
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("grep", value.Of(c.Arg("pattern"), c.Do("coef", c.Arg("model")).NamesValue()).With("value", value.True))
		},
	},
	{
		Name: "hccm", Formals: `model, type = c("hc3", "hc0", "hc1", "hc2", "hc4")`,
		Help:    "Returns a covariance of the coefficients that allows for unequal variances.",
		Example: "car::hccm(lm(mpg ~ wt, mtcars))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("sandwich::vcovHC", c.Arg("model"), value.Str(strings.ToUpper(c.Choice("type"))))
		},
	},
	{
		Name: "deltaMethod", Formals: "object, g., vcov. = NULL, parameterNames, level = 0.95, func = g., constants = NULL, rhs = NULL",
		Help:    "Estimates a function of the coefficients with its standard error.",
		Example: `car::deltaMethod(lm(mpg ~ wt + hp, mtcars), "wt / hp")`,
		Fn:      deltaMethod,
	},
	model.Printer("deltaMethod", "digits", func(c *rt.Call, x model.Fit) { model.NewCoefmat(c, x.Value, model.Digits(c, 2)).Print(c) }),
}

// parseRestriction reads an equation such as "2 * a - b = 1" as a multiplier for each name and then
// the right side. Names are matched longest first, since they may hold spaces and operators.
func parseRestriction(text string, names []string) []float64 {
	row, number := make([]float64, len(names)+1), regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	rest, side, factor, target, started := strings.ReplaceAll(text, " ", ""), 1.0, 1.0, len(names), false
	flush := func() {
		if started {
			row[target] += side * factor
		}
		factor, target, started = 1, len(names), false
	}
	for rest != "" {
		longest, used := 0, 1
		for j, name := range names {
			if name = strings.ReplaceAll(name, " ", ""); len(name) > longest && strings.HasPrefix(rest, name) {
				longest, target = len(name), j
			}
		}
		switch digits := number.FindString(rest); {
		case longest > 0:
			used, started = longest, true
		case digits != "":
			x, _ := vec.ParseFloat(digits)
			used, started, factor = len(digits), true, factor*x
		case rest[0] == '=' && side > 0:
			flush()
			side = -1
		case rest[0] == '+':
			flush()
		case rest[0] == '-':
			flush()
			factor = -1
		case rest[0] != '*':
			panic(value.Errorf("The hypothesis \"%s\" is not well formed: contains bad coefficient/variable names.", text).
				WithHint("the coefficients are %s", strings.Join(names, ", ")))
		}
		rest = rest[used:]
	}
	flush()
	row[len(names)] = 0 - row[len(names)]
	return row
}

func describeRestriction(c *rt.Call, row []float64, names []string) string {
	var text string
	for j, name := range names {
		multiplier := model.Cat(c, math.Abs(row[j])) + " "
		if math.Abs(row[j]) == 1 {
			multiplier = ""
		}
		switch {
		case row[j] < 0:
			text += " - " + multiplier + name
		case row[j] > 0 && text != "":
			text += "  + " + multiplier + name
		case row[j] > 0:
			text = multiplier + name
		}
	}
	return strings.TrimSpace(text) + " = " + strings.Replace(model.Cat(c, row[len(names)]), "-", "- ",
		int(value.BoolToInt(row[len(names)] < 0)))
}

// restrictions returns a column for each restriction, with its right side last.
func restrictions(c *rt.Call, names []string) (rows linalg.Matrix) {
	given := c.Arg("hypothesis.matrix")
	if given.Kind() == value.Character {
		for _, text := range given.Strings() {
			rows = rows.Beside(linalg.Column(parseRestriction(text, names)))
		}
	} else {
		if rows = linalg.Of(given); !given.IsMatrix() {
			rows = rows.T()
		}
		rows = rows.Beside(linalg.New(rows.Rows, 1)).T()
	}
	if rows.Rows != len(names)+1 {
		panic(value.Errorf("non-conformable arguments").WithHint("each restriction needs %d numbers, one for each coefficient", len(names)))
	}
	if rhs := c.Arg("rhs"); !rhs.IsNull() {
		for k, x := range vec.Floats(c, vec.Recycle(rhs, rows.Cols)) {
			rows.Set(len(names), k, x)
		}
	}
	return rows
}

func linearHypothesis(c *rt.Call) value.Value {
	m, covariance, test := model.Of(c), covarianceOf(c), c.Choice("test")
	if slices.ContainsFunc(m.Numbers("coefficients"), math.IsNaN) && !c.Bool("singular.ok") {
		panic(value.Errorf("there are aliased coefficients in the model"))
	}
	isLinear := m.Inherits("lm") && !m.Inherits("glm")
	if !isLinear && !c.Has("test") {
		test = "Chisq"
	}
	e := model.EstimatesOf(c, m.Value, covariance, c.Dots())
	rows := restrictions(c, e.Names)
	left, q, df := rows.TakeRows(vec.Positions(len(e.Names))), float64(rows.Cols), model.ResidualDF(c, m.Value)
	if m.Inherits("rlm") {
		df = float64(m.Field("residuals").Len() - m.Rank())
	}
	gaps, spread := fit.Difference(left.T().Apply(e.Coef), rows.Row(len(e.Names))), left.Cross(e.Covariance.Times(left))
	wald, labels := fit.InverseForm(spread, gaps), []string(nil)
	if given := c.Arg("hypothesis.matrix"); given.Kind() == value.Character {
		labels = given.Share().Strings()
	}
	heading := append([]string{"\nLinear hypothesis test:"},
		fit.Fill(rows.Cols, func(k int) string { return describeRestriction(c, rows.Col(k), e.Names) })...)
	heading = append(heading, "", "Model 1: restricted model\nModel 2: "+model.Deparse(c.Do("formula", m.Value), "\n"), "")
	t, changes := model.Numbered(c, 2), []float64{value.NAFloat, q}
	if !math.IsInf(df, 1) {
		t.Add("Res.Df", []float64{df + q, df})
	}
	if rss := linear.RSS; isLinear && covariance.IsNull() && !m.Inherits("rlm") {
		t.Add("RSS", []float64{restrictedSquares(m, wald), rss(m)}).Add("Df", changes).
			Add("Sum of Sq", []float64{value.NAFloat, restrictedSquares(m, wald) - rss(m)})
	} else if t.Add("Df", changes); !covariance.IsNull() {
		heading = append(heading, "Note: Coefficient covariance matrix supplied.\n")
	}
	if test == "F" {
		t.Add(test, []float64{value.NAFloat, wald / q}).Add("Pr(>F)", model.FTails(t.Get(test), changes, df))
	} else {
		t.Add(test, []float64{value.NAFloat, wald}).Add("Pr(>Chisq)", model.ChisqTails(t.Get(test), changes))
	}
	return t.Value(heading...).WithAttr("value", linalg.Column(gaps).Value(labels, nil)).WithAttr("vcov", spread.Value(labels, labels))
}

func deltaMethod(c *rt.Call) value.Value {
	object := c.Arg("object")
	if object.IsNumber() {
		object = value.Named("coefficients", object).List()
	}
	e := model.EstimatesOf(c, object, c.Arg("vcov."), value.Items{})
	names := value.Map(e.Names, func(name string) string { return strings.Replace(name, formula.Intercept, "Intercept", 1) })
	if c.Has("parameterNames") {
		copy(names, c.Strings("parameterNames"))
	}
	expr, env := c.Do("str2lang", value.Str(strings.ReplaceAll(c.Str("g."), formula.Intercept, "Intercept"))).Share(), rt.NewEnvOf(value.Items{Values: value.Map(e.Coef, value.Float), Names: names}.
		Join(vec.As(c, c.Arg("constants"), value.List).Items()), c.Env())
	slopes := value.Map(names, func(name string) float64 { return model.Number(c.Eval(c.Do("D", expr, value.Str(name)), env)) })
	estimate, se := model.Number(c.Eval(expr, env)), math.Sqrt(rmath.Dot(slopes, e.Covariance.Apply(slopes)))
	out := value.Named("Estimate", value.Float(estimate)).With("SE", value.Float(se))
	tails, labels := model.Limits(c.Float("level"))
	for k, tail := range tails {
		out.Add(labels[k], value.Float(estimate+se*model.TQuantile(tail, math.Inf(1))))
	}
	if rhs := c.Arg("rhs"); !rhs.IsNull() {
		z := (estimate - model.Number(rhs)) / se
		out = out.With("Hypothesis", rhs).With("z value", value.Float(z)).With("Pr(>|z|)", value.Float(model.TwoSided(z, math.Inf(1))))
	}
	label := rt.Label(expr)
	if c.Has("func") {
		label = c.Str("func")
	}
	return frame.NewWith(out, value.Str(label)).WithClass("deltaMethod", frame.Class)
}
