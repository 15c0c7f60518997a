// Package lattice has the common plots of R's lattice package. They are drawn with base graphics, so
// that a lab's own panel function can add to a panel as it would to a plot.
package lattice

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the lattice package.
var Module = rt.Module{Package: "lattice", Builtins: [][]rt.Builtin{plots, surfaces, panels, additions}}

const plotFormals = "x, data = NULL, ..., groups = NULL, subset = TRUE"

func plot(name, help, example string) rt.Builtin {
	return rt.Builtin{Name: name, Formals: plotFormals, Flags: rt.Lazy | rt.Generic, Help: help, Example: name + "(" + example + ")", Fn: newTrellis}
}

var plots = []rt.Builtin{
	plot("xyplot", "Draws y against x, in a panel for each level of the variables after a bar.", "mpg ~ wt | factor(cyl), mtcars"),
	plot("dotplot", "Draws values as dots on a line for each category.", "feed ~ weight, chickwts"),
	plot("stripplot", "Draws values as points in a strip for each category.", "feed ~ weight, chickwts"),
	plot("bwplot", "Draws a box and whiskers for each category.", "len ~ supp | factor(dose), ToothGrowth"),
	plot("barchart", "Draws a bar for each category.", "table(chickwts$feed)"),
	plot("histogram", "Draws a histogram in each panel.", "~ len | supp, ToothGrowth"),
	plot("densityplot", "Draws a density estimate for each group.", "~ len, ToothGrowth, groups = supp"),
	plot("qqmath", "Draws a sample against the quantiles of a distribution.", "~ len | supp, ToothGrowth"),
	{
		Name: "print.trellis", Aliases: "plot.trellis", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Draws a lattice plot on a new page.",
		Fn: func(c *rt.Call) value.Value {
			if c.DotCount() > 0 {
				c.Note("each lattice plot takes a page of its own")
			}
			if x := c.Arg("x"); x.Field("call").IsNull() {
				draw(c, x)
			} else {
				c.Eval(x.Field("call"), c.Base)
			}
			return c.Arg("x")
		},
	},
	{
		Name: "update.trellis", Formals: "object, ...", Flags: rt.Method | rt.Lazy, Help: "Changes the settings of a lattice plot.",
		Fn: func(c *rt.Call) value.Value {
			object := c.Arg("object")
			return object.WithField("settings", object.Field("settings").Items().Without(c.DotExprs().Names...).Join(settingsOf(c)).List())
		},
	},
	{
		Name: "trellis.par.set", Aliases: "lattice.options", Formals: "...", Flags: rt.Lazy | rt.Invisible,
		Help: "Does nothing, as lattice plots have one look.", Example: "trellis.par.set(fontsize = list(text = 10))",
		Fn: func(c *rt.Call) value.Value {
			c.Note("lattice's themes are passed over")
			return value.Null
		},
	},
}

// terms returns the parts of an expression that are joined by any of some operators.
func terms(expr value.Value, operators ...string) []value.Value {
	if !slices.Contains(operators, expr.Callee()) {
		return []value.Value{expr}
	}
	return slices.Concat(value.Map(expr.Call().Args, func(arg value.Value) []value.Value { return terms(arg, operators...) })...)
}

// variables reads a formula such as y ~ x | a * b in the argument data.
type variables struct {
	c           *rt.Call
	env         *rt.Env
	left, right value.Value // left is NULL if there is none
	given       []value.Value
}

func readFormula(c *rt.Call, formula, data value.Value) variables {
	if data.Inherits("table") || data.IsMatrix() {
		data = c.Do("as.data.frame", data)
	}
	sides := formula.Call().Args
	v := variables{c: c, env: canvas.FormulaEnv(c, formula, data), right: sides[len(sides)-1]}
	if len(sides) == 2 {
		v.left = sides[0]
	}
	if v.right.Callee() == "|" {
		v.right, v.given = v.right.Call().Args[0], terms(v.right.Call().Args[1], "*", "+")
	}
	return v
}

func (v variables) get(expr value.Value) value.Value {
	column := v.c.Eval(expr, v.env).Share()
	if column.Kind() == value.Character || column.Kind() == value.Logical {
		return frame.AsFactor(v.c, column).Share()
	}
	return column
}

// formulaOf returns the argument x as a formula with its data. A vector or a table stands for one.
func formulaOf(c *rt.Call) (formula, data value.Value) {
	x := c.Arg("x")
	if x.Inherits("formula") {
		return x, c.Arg("data")
	} else if !x.IsAtomic() {
		panic(value.Errorf("mlr's %s needs a formula, a vector or a table, not a %s", c.Record().Name, x.Class()[0]))
	}
	var text string
	switch {
	case (x.Dim() != nil || x.Names() != nil) && (c.Record().Name == "barchart" || c.Record().Name == "dotplot"):
		data, text = c.Do("as.data.frame", c.Do("as.table", x)), ".category ~ Freq"
		last := data.Len() - 2
		if last > 1 {
			text += " | " + strings.Join(value.Map(data.Names()[1:last], format.Name), " * ")
		}
		data = data.WithField(".category", data.At(0)).WithField(".groups", data.At(max(last, 1)))
	case c.Record().Name == "xyplot":
		data, text = value.Named("x", x).With("Time", c.Do("time", x)).List(), "x ~ Time"
	default:
		text, data = "~ "+format.Name(c.Label("x")), value.Named(c.Label("x"), x).List()
	}
	return c.Eval(rt.Parse(text), c.Base), data
}

// newTrellis returns a plot as a list of its rows of data, and its settings. As in lattice, groups
// stays whole, and the subscripts of the rows pick from it.
func newTrellis(c *rt.Call) value.Value {
	formula, data := formulaOf(c)
	v := readFormula(c, formula, data)
	x, labels := v.get(v.right), value.Named("xlab", value.Str(rt.Label(v.right)))
	groups := inData(c, "groups", data)
	if groups.IsNull() && data.Field(".groups").IsFactor() {
		groups = data.Field(".groups")
	}
	rows := vec.Resolve(inData(c, "subset", data), x.Len(), nil)
	columns := value.Named("subscripts", frame.Index(rows))
	if responses := terms(v.left, "+"); !v.left.IsNull() {
		var subscripts []int // several responses, as in a + b ~ x, are stacked as groups
		for k := range responses {
			subscripts = append(subscripts, value.Map(rows, func(row int) int { return row + k*x.Len() })...)
		}
		y := frame.Stack(c, value.Map(responses, func(expr value.Value) value.Value { return frame.Take(c, v.get(expr), rows) }))
		columns, rows = value.Named("subscripts", frame.Index(subscripts)).With("y", y), slices.Repeat(rows, len(responses))
		if len(responses) > 1 {
			groups = c.Do("rep", c.Do("forcats::fct", value.Strings(value.Map(responses, rt.Label))), value.Ints(slices.Repeat([]int32{int32(x.Len())}, len(responses))))
		}
		if v.left.Symbol() != ".category" {
			labels.Add("ylab", value.Str(rt.Label(v.left)))
		}
	}
	settings := settingsOf(c)
	if !groups.IsNull() {
		settings = settings.With("groups", frame.AsFactor(c, groups))
	}
	given := value.Map(v.given, func(expr value.Value) value.Value { return frame.Take(c, frame.AsFactor(c, v.get(expr)), rows) })
	return value.Named("kind", value.Str(c.Record().Name)).With("rows", value.Named("x", frame.Take(c, x, rows)).Join(columns).List()).
		With("given", value.ListOf(given...)).With("labels", labels.List()).With("settings", settings.List()).List().WithClass("trellis")
}

// settingsOf returns the dots, less the cosmetic ones that have no effect, which it does not evaluate.
func settingsOf(c *rt.Call) (settings value.Items) {
	for i := range c.DotCount() {
		switch name := c.DotExprs().Name(i); name {
		case "key", "prepanel", "strip", "strip.left", "aspect", "par.settings", "par.strip.text", "between", "index.cond", "stack":
			c.Note("the lattice setting '%s' is passed over", name)
		default:
			settings.Add(name, c.Dot(i))
		}
	}
	return settings
}

// inData evaluates an argument among the columns of the data.
func inData(c *rt.Call, name string, data value.Value) value.Value {
	return c.Eval(c.Expr(name), frames.DataEnv(data, c.ArgEnv(name)))
}
