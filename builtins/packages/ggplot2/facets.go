package ggplot2

import (
	"cmp"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var faceting = []rt.Builtin{
	{
		Name: "facet_wrap", Unsupported: "shrink",
		Formals: `facets, nrow = NULL, ncol = NULL, scales = "fixed", space = "fixed", shrink = TRUE, labeller = "label_value", as.table = TRUE, ` +
			`switch = NULL, drop = TRUE, dir = "h", strip.position = "top", axes, axis.labels`,
		Help: "Draws a panel for each level of some variables.", Example: withPlot + "p + facet_wrap(~ cyl)",
		Fn: func(c *rt.Call) value.Value {
			return facet(c, value.Named("cols", value.ListOf(slices.Concat(facetSides(c, c.Arg("facets"))...)...)))
		},
	},
	{
		Name: "facet_grid", Unsupported: "shrink",
		Formals: `rows = NULL, cols = NULL, scales = "fixed", space = "fixed", shrink = TRUE, labeller = "label_value", as.table = TRUE, switch = NULL, ` +
			"drop = TRUE, margins = FALSE, axes, axis.labels, facets = rows",
		Help: "Draws a table of panels, with rows and columns for the levels of variables.", Example: withPlot + "p + facet_grid(am ~ cyl)",
		Fn: func(c *rt.Call) value.Value {
			sides := facetSides(c, c.Arg("facets"))
			if len(sides) == 1 {
				sides = append(sides, slices.Concat(facetSides(c, c.Arg("cols"))...))
			}
			return facet(c, value.Named("grid", value.True).With("rows", value.ListOf(sides[0]...)).With("cols", value.ListOf(sides[1]...)))
		},
	},
	{
		Name: "vars", Formals: "...", Flags: rt.Lazy, Help: "Names the variables of facets.", Example: withPlot + "p + facet_wrap(vars(cyl))",
		Fn: func(c *rt.Call) value.Value { return quotedArguments(c).List() },
	},
	{
		Name: "label_value", Aliases: "label_both label_parsed", Formals: `labels, multi_line = TRUE, sep = ": "`,
		Help: "Labels a facet with its level, with its variable too, or as a formula.", Example: withPlot + "p + facet_wrap(~ cyl, labeller = label_both)",
		Fn: func(c *rt.Call) value.Value {
			given := c.Arg("labels").Items()
			return value.ListOf(value.Map(vec.Positions(given.Len()), func(i int) value.Value {
				text := c.Do("as.character", given.Values[i])
				if c.Name() == "label_both" {
					return c.Do("paste0", value.Str(given.Name(i)), c.Arg("sep"), text)
				} else if c.Name() == "label_parsed" {
					return c.Do("str2expression", text)
				}
				return text
			})...)
		},
	},
	{
		Name: "label_wrap_gen", Formals: "width = 25, multi_line = TRUE", Help: "Labels facets with text that is broken into lines.",
		Example: withPlot + "p + facet_wrap(~ cyl, labeller = label_wrap_gen(10))",
		Fn: func(c *rt.Call) value.Value {
			width := value.Float(c.Float("width"))
			return c.NewFunction(rt.Builtin{Name: "wrap", Formals: "labels", Fn: func(c *rt.Call) value.Value {
				return value.Str(strings.Join(c.Do("strwrap", c.Arg("labels"), width).Strings(), "\n"))
			}})
		},
	},
	{
		Name: "label_bquote", Formals: "rows = NULL, cols = NULL", Flags: rt.Lazy, Help: "Labels facets with a formula, in which .(variable) stands for the level.",
		Example: withPlot + "p + facet_grid(~ cyl, labeller = label_bquote(cols = n == .(cyl)))",
		Fn: func(c *rt.Call) value.Value {
			rows, columns := bquoteLabeller(c, "rows"), bquoteLabeller(c, "cols")
			return value.Named(".rows", rows).With(".cols", cmp.Or(columns, rows)).List()
		},
	},
	{
		Name: "labeller", Formals: "...", Help: "Gives each facet variable its own labels.",
		Example: withPlot + `p + facet_wrap(~ am, labeller = labeller(am = c("0" = "automatic", "1" = "manual")))`,
		Fn:      func(c *rt.Call) value.Value { return c.Dots().List() },
	},
	{
		Name: "as_labeller", Formals: "x, default = label_value, multi_line = TRUE", Unsupported: "default", Help: "Labels facets from a look-up table or a function.",
		Example: withPlot + `p + facet_wrap(~ am, labeller = as_labeller(c("0" = "automatic", "1" = "manual")))`,
		Fn:      func(c *rt.Call) value.Value { return c.Arg("x") },
	},
}

func facet(c *rt.Call, variables value.Items) value.Value {
	c.Choice("scales", "fixed", "free_x", "free_y", "free")
	canvas.PlainPen(c).PassOver("strip.position", "switch", "space", "axes")
	return variables.Join(settingsOf(c, "facet_").Without("rows", "cols")).List().WithClass("Facet", "gg")
}

// facetSides returns the variables on each side of a formula, or else all of them as one side.
func facetSides(c *rt.Call, spec value.Value) [][]value.Value {
	if spec.Kind() == value.Character {
		spec = c.Do("str2lang", value.Str(strings.Join(spec.Strings(), " + ")))
	} else if spec.IsList() || spec.IsNull() {
		return [][]value.Value{slices.Clone(spec.Elems())}
	}
	env := canvas.FormulaEnv(c, spec, value.Null)
	var terms func(expr value.Value) []value.Value
	terms = func(expr value.Value) []value.Value {
		if name := expr.Callee(); name == "+" || name == "*" || name == "~" {
			return slices.Concat(value.Map(expr.Call().Args, terms)...)
		} else if expr.Symbol() == "." {
			return nil
		}
		return []value.Value{quote(expr, env)}
	}
	if spec.Callee() != "~" {
		return [][]value.Value{terms(spec)}
	} else if spec.Len() == 2 {
		return [][]value.Value{nil, terms(spec)}
	}
	return value.Map(spec.Call().Args, terms)
}

// bquoteLabeller returns the labeller for the formula in an argument, or NULL.
func bquoteLabeller(c *rt.Call, name string) value.Value {
	if !c.Has(name) {
		return value.Null
	}
	call, env := value.NewCall(c.Provided("bquote"), value.Of(c.Expr(name))).Share(), c.ArgEnv(name)
	return c.NewFunction(rt.Builtin{Name: "label_bquote", Formals: "labels", Fn: func(c *rt.Call) value.Value {
		return value.ListOfKind(value.Expression, []value.Value{c.Eval(call, rt.NewEnvOf(c.Arg("labels").Items(), env))})
	}})
}
