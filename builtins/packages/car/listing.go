package car

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/linalg"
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
		Flags: rt.Invisible, Unsupported: "vcov.",
		Help:    "Prints the coefficients of several models side by side.",
		Example: "car::compareCoefs(lm(mpg ~ wt, mtcars), lm(mpg ~ wt + hp, mtcars))",
		Fn:      compareCoefficients,
	},
	{
		Name: "Tapply", Formals: "formula, fun, data, na.action = na.pass, ..., targs = list()",
		Help:    "Is tapply with a formula.",
		Example: "car::Tapply(mpg ~ cyl + am, mean, mtcars)",
		Fn: func(c *rt.Call) value.Value {
			columns := formula.Build(c, formula.Spec{Formula: c.Arg("formula"), Data: c.Opt("data"), NAAction: c.Arg("na.action")}).Value().Share()
			by := c.Do("[", columns, value.Int(-1))
			if by.Len() == 1 {
				by = by.At(0)
			}
			return c.DoWith("tapply", value.Of(c.Do("[[", columns, value.Int(1)), by, c.Function("fun")).
				Join(c.Dots()).Join(c.Arg("targs").Items()))
		},
	},
	{
		Name: "Boxplot", Formals: "y, g, data, id = TRUE, ...",
		Help:    "Draws box plots, and returns the labels of the outliers.",
		Example: "car::Boxplot(mpg ~ cyl, data = mtcars)",
		Fn:      labelledBoxes,
	},
}

func compareCoefficients(c *rt.Call) value.Value {
	var names, heads, rows []string
	models, text := c.Dots().Values, "Calls:\n"
	for i, m := range models {
		text += breakCall(strconv.Itoa(i+1)+": "+strings.Join(strings.Fields(model.Deparse(m.Field("call"), "")), " "), c.Width()-4)
		heads = append(heads, "Model "+strconv.Itoa(i+1))
		names = append(names, slices.DeleteFunc(slices.Clone(c.Do("coef", m).Names()), func(name string) bool { return slices.Contains(names, name) })...)
	}
	wanted := []bool{true, c.Bool("se"), c.Bool("zvals"), c.Bool("pvals"), c.Bool("se") || c.Bool("zvals") || c.Bool("pvals")}
	shown := fit.Where(len(wanted), func(k int) bool { return wanted[k] })
	table := linalg.Matrix{Rows: len(shown) * len(names), Cols: len(models), Data: fit.Repeat(value.NAFloat, len(shown)*len(names)*len(models))}
	for i, m := range models {
		coef, errors := c.Do("coef", m).Share(), model.StandardErrors(linalg.Of(c.Do("vcov", m)))
		for j, at := range vec.MatchNames(coef.Names(), names) {
			z := coef.FloatAt(j) / errors[j]
			copy(table.Col(i)[len(shown)*at:], fit.Take([]float64{coef.FloatAt(j), errors[j], z, model.TwoSided(z, math.Inf(1)), value.NAFloat}, shown))
		}
	}
	cells := make([]string, len(table.Data))
	for j, name := range names {
		rows = append(rows, fit.Take([]string{name, "SE", "z", "Pr(>|z|)", ""}, shown)...)
		lay := func(kind int, belongs func(k int) bool) {
			own := fit.Where(len(cells), func(k int) bool { return belongs(k) && value.IsFinite(table.Data[k]) })
			for k, cell := range formatComparison(c, kind, fit.Take(table.Data, own)) {
				cells[own[k]] = cell
			}
		}
		lay(0, func(k int) bool { return k%table.Rows/len(shown) == j && shown[k%len(shown)] < 2 })
		lay(2, func(k int) bool { return k%table.Rows/len(shown) == j && shown[k%len(shown)] == 2 })
		lay(3, func(k int) bool { return j == 0 && shown[k%len(shown)] == 3 })
	}
	if c.Bool("print") {
		c.Print(text + "\n" + model.Grid(rows, heads, len(rows), cells).Text(c.Width()))
	}
	return table.Value(rows, heads)
}

// breakCall ends each line at its last space, comma or equals sign.
func breakCall(call string, width int) string {
	var lines []string
	for len(call) > width {
		end := strings.LastIndexAny(call[:width], " ,=") + 1
		if end == 0 {
			break
		}
		lines, call = append(lines, call[:end]), call[end:]
	}
	return strings.Join(append(lines, call), "\n  ") + "\n"
}

// wrapCall fills lines with a model's call.
func wrapCall(c *rt.Call, m value.Value) string {
	lines := c.Do("strwrap", value.Str("Call: "+model.Deparse(m.Field("call"), "")), value.Int(c.Width()))
	indent := len("Call: lm(") + int(value.BoolToInt(m.Inherits("glm")))
	return strings.Join(lines.Strings(), "\n"+strings.Repeat(" ", indent)) + "\n"
}

// formatComparison lays out estimates with their errors (kind 0), z values (2) or p-values (3).
func formatComparison(c *rt.Call, kind int, x []float64) []string {
	digits := c.Count("digits")
	switch kind {
	case 2:
		return c.Style().Floats(model.Round(c, x, digits-1))
	case 3:
		return model.FormatP(c, max(1, digits-1), fit.Epsilon, x...)
	}
	return model.Format(c, digits, x...)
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
	labels := boxesOf(c, f, f.Names(c), c.Dots(), c.Arg("id") != value.False)
	if labels.IsNull() || c.Arg("y").Inherits("formula") {
		return labels
	}
	return vec.As(c, labels, value.Integer)
}

// boxesOf draws a frame's first column by the others, and if asked returns the labels of the outliers.
func boxesOf(c *rt.Call, f *formula.Frame, names []string, settings value.Items, identify bool) value.Value {
	y, groups := f.Columns.Values[0].Bare().WithNames(names).Share(), value.Int(1)
	if f.Columns.Len() > 1 {
		groups = value.ListOf(f.Columns.Values[1:]...)
	}
	parts := c.Do("split", y, groups).Share()
	c.DoWith("boxplot", value.Of(parts).Join(settings))
	var labels []string
	for _, part := range parts.Elems() {
		labels = append(labels, outlierLabels(c, part)...)
	}
	if len(labels) == 0 || !identify {
		return c.Invisible(value.Null)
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
