// Package aov has the analysis of designed experiments: error strata, tables of means and
// Tukey's comparisons.
package aov

import (
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/linear"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{fitting, reports, means, comparisons, multivariate, repeatedMeasures, designs}}

var fitting = []rt.Builtin{
	{
		Name: "aov", Formals: "formula, data = NULL, projections = FALSE, qr = TRUE, contrasts = NULL, ..., subset, weights, na.action, offset",
		Unsupported: "projections", Flags: rt.Lazy,
		Help:    "Fits an analysis of variance, with Error() in the formula for blocks or repeated measures.",
		Example: "summary(aov(weight ~ group, data = PlantGrowth))",
		Fn:      aov,
	},
	model.Method("coef.aov", "object, complete = FALSE, ...", "Returns the coefficients that are not aliased.",
		func(c *rt.Call) value.Value {
			coef := c.Arg("object").Field("coefficients")
			if coef.Len() == 0 {
				return coef.Bare()
			}
			if c.Bool("complete") || coef.IsMatrix() {
				return coef
			}
			return model.WithoutNA(coef)
		}),
	model.Method("vcov.aov", "object, complete = FALSE, ...", "Returns the covariance of the coefficients that are not aliased.",
		func(c *rt.Call) value.Value {
			object := c.Arg("object")
			classes := object.Attr("class").Strings()
			return c.DoWith("vcov", value.Of(object.WithClass(classes[slices.Index(classes, "aov")+1:]...)).With("complete", c.Arg("complete")))
		}),
	model.Method("coef.listof", "object, ...", "Returns the coefficients of each stratum or response.", func(c *rt.Call) value.Value {
		strata := c.Arg("object")
		return value.ListOf(value.Map(strata.Elems(),
			func(m value.Value) value.Value { return c.Do("coef", m) })...).WithNames(strata.Names()).WithClass("listof")
	}),
}

const aovFormals = "formula data projections qr contrasts ..."

func aov(c *rt.Call) value.Value {
	spec := formula.SpecOf(c, "weights", "offset")
	spec.DropLevels = true
	t := formula.Expand(c, formula.As(c, spec.Formula), formula.Options{Data: formula.AsData(c, spec.Data), Specials: []string{"Error"}})
	if errors := t.Value.Attr("specials").Field("Error"); errors.Len() > 1 {
		panic(value.Errorf("there are %d Error terms: only 1 is allowed", errors.Len()))
	} else if errors.Len() == 1 {
		return stratified(c, spec, t, int(errors.IntAt(0))-1)
	}
	f := formula.Build(c, spec)
	out := linear.NewProblem(c, f, c.Arg("contrasts")).FitFrame(c, f).With("model", f.Value()).List().
		WithField("call", model.CallOver(c, aovFormals))
	if out.Field("coefficients").IsMatrix() {
		return out.WithClass("maov", "aov", "mlm", "lm")
	}
	return out.WithClass("aov", "lm")
}

// stratified rotates the data into the orthogonal spaces of the error terms and fits the treatments
// in each (Chambers and Hastie 1992, chapter 5).
func stratified(c *rt.Call, spec formula.Spec, t *formula.Terms, errorAt int) value.Value {
	if t.Variables[errorAt].Len() != 2 || spec.Extras.Len() > 0 {
		panic(value.Errorf("Error() takes one set of strata, and a fit with strata takes no weights or offset"))
	}
	env, strata := t.Formula.Attr(".Environment"), t.Variables[errorAt].Call().Args[0]
	treatments := t.Keep(c, fit.Where(len(t.List), func(j int) bool { return !slices.Contains(t.List[j], errorAt) }))
	left, right := formula.Sides(treatments.Formula)
	spec.Formula = formula.Join(left, value.CallOf("+", right, strata), env)
	f := formula.Build(c, spec)
	errorTerms := formula.Expand(c, formula.Join(left, strata, env), formula.Options{})
	blocks := helmertDesign(c, f.For(errorTerms))
	q := fit.Decompose(blocks.Matrix, fit.Tolerance)
	if q.Rank < q.Cols {
		c.Warn("Error() model is singular")
	}
	names := slices.Concat([]string{formula.Intercept}, errorTerms.Labels, []string{"Within"})
	stratum := append(fit.Take(blocks.Assign, q.Kept()), slices.Repeat([]int{len(names) - 1}, q.Rows-q.Rank)...)
	x, y := f.For(treatments).Design(c, c.Arg("contrasts")), vec.Floats(c, f.Response())
	if len(y) != x.Rows {
		panic(c.Unsupported("several responses with strata"))
	}
	for j := range x.Cols {
		copy(x.Col(j), q.Qty(x.Col(j)))
	}
	y = q.Qty(y)
	var out value.Items
	for k, name := range names {
		if rows := fit.Where(len(y), func(i int) bool { return stratum[i] == k }); len(rows) > 0 {
			out.Add(name, fitStratum(c, x, y, rows).With("terms", treatments.Value).List().WithClass("aov", "lm"))
		}
	}
	return out.List().WithClass("aovlist", "listof").WithAttr("error.qr", q.Value(nil, blocks.Names)).WithAttr("call", model.CallOver(c, aovFormals)).
		WithAttr("terms", t.Value).WithAttr("contrasts", x.Contrasts).WithAttr("xlevels", f.XLevels(c))
}

func helmertDesign(c *rt.Call, f *formula.Frame) *formula.Design {
	var schemes value.Items
	for _, name := range f.XLevels(c).Names() {
		scheme := "contr.helmert"
		if column, _ := f.Columns.Get(name); column.Inherits("ordered") {
			scheme = "contr.poly"
		}
		schemes.Add(name, value.Str(scheme))
	}
	return f.Design(c, schemes.List())
}

func fitStratum(c *rt.Call, x *formula.Design, y []float64, rows []int) value.Items {
	part := x.TakeRows(rows)
	present := fit.Where(x.Cols, func(j int) bool { return fit.SumSquares(part.Col(j), nil) > 1e-5 })
	d := &formula.Design{Matrix: part.Columns(present), Names: fit.Take(x.Names, present), Assign: fit.Take(x.Assign, present)}
	labels := fit.Take(formula.Numbers(c, len(y)), rows)
	return (&linear.Problem{X: d, Y: value.Floats(fit.Take(y, rows)), Rows: labels, Tolerance: fit.Tolerance}).Solve()
}
