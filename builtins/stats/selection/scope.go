// Package selection adds and drops the terms of a model, one at a time or stepwise.
package selection

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{functions}}

// Style tells the functions of stats from their twins in MASS, which word their tables differently
// and estimate a negative binomial model's theta anew for each term.
type Style struct{ IsMASS bool }

func (s Style) choose(inStats, inMASS string) string {
	if s.IsMASS {
		return inMASS
	}
	return inStats
}

const singleFormals = `object, scope, scale = 0, test = c("none", "Rao", "LRT", "Chisq", "F"), k = 2, trace = FALSE, ...`

var functions = []rt.Builtin{
	{
		Name: "drop1", Formals: singleFormals, Flags: rt.Generic,
		Help:    "Tests each term that can be dropped from a model.",
		Example: `drop1(lm(mpg ~ wt + hp, mtcars), test = "F")`,
		Fn:      Style{}.Drop,
	},
	{
		Name: "add1", Formals: singleFormals, Flags: rt.Generic,
		Help:    "Tests each term that could be added to a model.",
		Example: `add1(lm(mpg ~ wt, mtcars), ~ . + hp + qsec, test = "F")`,
		Fn:      Style{}.Add,
	},
	{
		Name: "step", Formals: `object, scope, scale = 0, direction = c("both", "backward", "forward"), trace = 1, keep = NULL, steps = 1000, k = 2, ...`,
		Help:    "Chooses a model by adding and dropping terms while the AIC falls.",
		Example: "step(lm(mpg ~ wt + hp + drat, mtcars))",
		Fn:      Style{}.Step,
	},
}

func termsOf(c *rt.Call, m value.Value) *formula.Terms { return formula.TermsOf(c.Do("terms", m)) }

// changed returns the terms of a model after an update of its formula.
func changed(c *rt.Call, t *formula.Terms, change value.Value) *formula.Terms {
	return formula.Expand(c, formula.Update(c, t.Value, formula.As(c, change)), formula.Options{})
}

func keys(t *formula.Terms) []string { return fit.Fill(len(t.List), t.Key) }

// droppable returns the terms that no other contains and that lower, unless nil, does not require.
func droppable(t, lower *formula.Terms) []string {
	var required []string
	if lower != nil {
		required = keys(lower)
	}
	return fit.Take(t.Labels, fit.Where(len(t.List),
		func(j int) bool { return len(t.Relatives(j)) == 0 && !slices.Contains(required, t.Key(j)) }))
}

// addable returns the terms of upper that t lacks, and whose own parts it has.
func addable(t, upper *formula.Terms) []string {
	present := keys(t)
	absent := fit.Where(len(upper.List), func(j int) bool { return !slices.Contains(present, upper.Key(j)) })
	return fit.Take(upper.Labels, slices.DeleteFunc(slices.Clone(absent), func(j int) bool {
		return slices.ContainsFunc(absent, func(k int) bool { return k != j && upper.List[k].Within(upper.List[j]) })
	}))
}

// Drop is drop1.
func (s Style) Drop(c *rt.Call) value.Value {
	t := termsOf(c, c.Arg("object"))
	labels := droppable(t, nil)
	if scope := c.Opt("scope"); scope.Kind() == value.Character {
		labels = scope.Strings()
	} else if !scope.IsNull() {
		labels = changed(c, t, scope).Labels
	}
	if slices.ContainsFunc(labels, func(label string) bool { return !slices.Contains(t.Labels, label) }) {
		panic(value.Errorf("scope is not a subset of term labels"))
	}
	return s.single(c, labels, false, "Single term deletions")
}

// Add is add1.
func (s Style) Add(c *rt.Call) value.Value {
	var labels []string
	switch t, scope := termsOf(c, c.Arg("object")), c.Opt("scope"); {
	case scope.IsNull():
		panic(value.Errorf("no terms in scope"))
	case scope.Kind() == value.Character:
		labels = scope.Strings()
	default:
		labels = addable(t, changed(c, t, scope))
	}
	if len(labels) == 0 {
		panic(value.Errorf("no terms in scope for adding to object"))
	}
	return s.single(c, labels, true, "Single term additions")
}

func (s Style) single(c *rt.Call, labels []string, adding bool, title string) value.Value {
	m := model.Of(c)
	t := &trial{s, c, m, labels, adding, c.Choice("test"), c.Float("scale"), c.Float("k"), c.Bool("trace")}
	table := t.table()
	heading := []string{title, "\nModel:", model.Deparse(c.Do("formula", m.Value), "\n")}
	if c.Float("scale") > 0 {
		heading = append(heading, "\nscale:  "+model.Cat(c, c.Float("scale"))+" \n")
	}
	if c.HasFormal("sorted") && c.Bool("sorted") {
		table = byCriterion(table)
	}
	return t.value(table, heading...)
}
