package car

import (
	"slices"
	"strconv"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/formula"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var listings = []rt.Builtin{
	{
		Name: "some", Formals: "x, n = 10, cols, ...", Flags: rt.Generic, Unsupported: "cols",
		Help:    "Picks a few rows or elements at random, in their order.",
		Example: "car::some(mtcars, 3)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			n := int(c.Do("NROW", x).IntAt(0))
			rows := c.Do("sort", c.Do("sample.int", value.Int(n), value.Int(min(n, c.Count("n")))))
			if frame.Is(x) || x.IsMatrix() {
				return c.DoWith("[", value.Of(x, rows, value.True).With("drop", value.False))
			}
			return c.Do("[", x, rows)
		},
	},
	{
		Name: "compareCoefs", Formals: "..., se = TRUE, zvals = FALSE, pvals = FALSE, vcov., print = TRUE, digits = 3",
		Flags: rt.Invisible, Unsupported: "se zvals pvals vcov. print",
		Help:    "Prints the coefficients of several models side by side.",
		Example: "car::compareCoefs(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))",
		Fn:      compareCoefficients,
	},
	{
		Name: "Boxplot", Formals: "y, g, data, id = TRUE, ...",
		Help:    "Draws box plots, and returns the labels of the outliers.",
		Example: "car::Boxplot(mpg ~ cyl, data = mtcars)",
		Fn:      labelledBoxes,
	},
}

func compareCoefficients(c *rt.Call) value.Value {
	var names, heads, rows, cells []string
	models := c.Dots().Values
	c.Print("Calls:\n")
	for i, m := range models {
		c.Printf("%d: %s\n", i+1, model.Deparse(m.Field("call"), "\n  "))
		heads = append(heads, "Model "+strconv.Itoa(i+1))
		names = append(names, slices.DeleteFunc(slices.Clone(c.Do("coef", m).Names()), func(name string) bool { return slices.Contains(names, name) })...)
	}
	table := fit.Repeat(value.NAFloat, 3*len(names)*len(models))
	for i, m := range models {
		coef, errors := c.Do("coef", m).Share(), model.StandardErrors(fit.MatrixOf(c.Do("vcov", m)))
		for j, at := range vec.MatchNames(coef.Names(), names) {
			copy(table[3*(i*len(names)+at):], []float64{coef.FloatAt(j), errors[j]})
		}
	}
	cells = make([]string, len(table))
	for j, name := range names {
		rows = append(rows, name, "SE", "")
		own := fit.Where(len(table), func(k int) bool { return k/3%len(names) == j && value.IsFinite(table[k]) })
		for k, text := range model.Format(c, c.Count("digits"), fit.Take(table, own)...) {
			cells[own[k]] = text
		}
	}
	c.Print("\n" + model.Grid(rows, heads, len(rows), cells).Text(c.Width()))
	return value.Floats(table).WithDim(len(rows), len(heads)).WithDimNames(rows, heads)
}

func labelledBoxes(c *rt.Call) value.Value {
	spec := formula.Spec{Formula: c.Arg("y"), Data: c.Opt("data")}
	switch {
	case !spec.Formula.Inherits("formula") && c.Has("g"):
		spec = formula.Spec{Formula: value.Str("y ~ g"), Data: value.Named("y", c.Arg("y")).With("g", c.Arg("g")).List()}
	case !spec.Formula.Inherits("formula"):
		spec = formula.Spec{Formula: value.Str("~ y"), Data: value.Named("y", c.Arg("y")).List()}
	case c.Has("g"):
		spec.Data = c.Arg("g")
	}
	f := formula.Build(c, spec)
	y, groups := f.Columns.Values[0].Bare().WithNames(f.Names(c)).Share(), value.Int(1)
	if f.Columns.Len() > 1 {
		groups = value.ListOf(f.Columns.Values[1:]...)
	}
	parts := c.Do("split", y, groups).Share()
	c.DoWith("boxplot", value.Of(parts).Join(c.Dots()))
	var labels []string
	for _, part := range parts.Elems() {
		labels = append(labels, outlierLabels(c, part)...)
	}
	if len(labels) == 0 || c.Arg("id") == value.False {
		return c.Invisible(value.Null)
	}
	if !c.Arg("y").Inherits("formula") {
		return vec.As(c, value.Strings(labels), value.Integer)
	}
	return value.Strings(labels)
}

// outlierLabels names the points under a box's whiskers and then those over, up to the ten furthest of each.
func outlierLabels(c *rt.Call, x value.Value) (labels []string) {
	const most = 10
	box, y := c.Do("boxplot.stats", x).Field("stats").Floats(), x.Floats()
	for _, side := range [][2]float64{{-1, box[0]}, {1, box[4]}} {
		beyond := fit.Where(len(y), func(i int) bool { return side[0]*(y[i]-side[1]) > 0 })
		if len(beyond) > most {
			beyond = fit.Take(beyond, largest(fit.Difference(fit.Take(y, beyond), fit.Repeat(side[1], len(beyond))))[:most])
		}
		labels = append(labels, fit.Take(x.Names(), beyond)...)
	}
	return labels
}
