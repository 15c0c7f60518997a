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

const withBars = "library(ggplot2); ggplot(mtcars, aes(factor(cyl), fill = factor(am))) + "

var positions = []rt.Builtin{
	{
		Name: "position_dodge", Aliases: "position_dodge2", Formals: `width = NULL, preserve = "total", orientation = "x", reverse = FALSE, ...`, Unsupported: "orientation",
		Help: "Puts groups side by side.", Example: withBars + "geom_bar(position = position_dodge())", Fn: callPosition,
	},
	{
		Name: "position_stack", Aliases: "position_fill", Formals: "vjust = 1, reverse = FALSE",
		Help: "Piles groups up, as they are or to a total of 1.", Example: withBars + "geom_bar(position = position_fill())", Fn: callPosition,
	},
	{
		Name: "position_jitter", Formals: "width = NULL, height = NULL, seed = NA",
		Help: "Moves points a little at random.", Example: withPlot + "p + geom_point(position = position_jitter(0.1, 0, seed = 1))", Fn: callPosition,
	},
	{
		Name: "position_jitterdodge", Formals: "jitter.width = NULL, jitter.height = 0, dodge.width = 0.75, reverse = FALSE, seed = NA",
		Help: "Puts groups side by side and moves their points at random.", Example: withBars + "geom_point(aes(y = mpg), position = position_jitterdodge())", Fn: callPosition,
	},
	{
		Name: "position_nudge", Aliases: "position_identity", Formals: "x = 0, y = 0",
		Help: "Moves everything by a fixed amount, or not at all.", Example: withPlot + "p + geom_point(position = position_nudge(y = 1))", Fn: callPosition,
	},
}

var labelling = []rt.Builtin{
	{
		Name: "labs", Formals: "...", Help: "Sets the titles of a plot, its axes and its legends.", Example: withPlot + `p + labs(title = "Cars", x = "Weight")`,
		Fn: func(c *rt.Call) value.Value {
			if first := c.DotExprs(); first.Len() == 1 && first.Name(0) == "" && c.Dot(0).IsList() {
				return labels(c.Dot(0).Items())
			}
			return labels(parameters(c))
		},
	},
	{
		Name: "xlab", Aliases: "ylab", Formals: "label", Help: "Sets the title of an axis.", Example: withPlot + `p + xlab("Weight")`,
		Fn: func(c *rt.Call) value.Value { return labels(value.Named(c.Name()[:1], c.Arg("label"))) },
	},
	{
		Name: "ggtitle", Formals: "label, subtitle", Help: "Sets the title of a plot.", Example: withPlot + `p + ggtitle("Cars")`,
		Fn: func(c *rt.Call) value.Value {
			return labels(value.Named("title", c.Arg("label")).Join(givenOf(c, "subtitle")))
		},
	},
	{
		Name: "guides", Formals: "...", Help: "Chooses or removes the legend of each aesthetic.", Example: withPlot + `p + guides(colour = "none")`,
		Fn: func(c *rt.Call) value.Value { return parameters(c).List().WithClass("guides", "gg") },
	},
	{
		Name: "guide_legend", Aliases: "guide_colourbar guide_colorbar guide_coloursteps guide_colorsteps guide_bins guide_none guide_axis", Formals: "title, ...",
		Help: "Describes a legend, a colour bar, or the angle of the labels of an axis.", Example: withPlot + `p + guides(colour = guide_legend("Gearbox", reverse = TRUE))`,
		Fn: func(c *rt.Call) value.Value {
			settings := settingsOf(c, "guide_").Join(parameters(c))
			if own, ok := settings.Get("override.aes"); ok {
				settings = settings.Without("override.aes").With("override.aes", own.Clone().WithNames(value.Map(own.Names(), standardName)))
			}
			return settings.List().WithClass("Guide", "gg")
		},
	},
	{
		Name: "waiver", Help: "Stands for the default of an argument.", Example: withPlot + "p + scale_x_continuous(breaks = waiver())",
		Fn: func(*rt.Call) value.Value { return value.ListOf().WithClass("waiver") },
	},
}

var layouts = []rt.Builtin{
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
		Name: "labeller", Formals: "...", Help: "Gives each facet variable its own labels.",
		Example: withPlot + `p + facet_wrap(~ am, labeller = labeller(am = c("0" = "automatic", "1" = "manual")))`,
		Fn:      func(c *rt.Call) value.Value { return c.Dots().List() },
	},
	{
		Name: "as_labeller", Formals: "x, default = label_value, multi_line = TRUE", Unsupported: "default", Help: "Labels facets from a look-up table or a function.",
		Example: withPlot + `p + facet_wrap(~ am, labeller = as_labeller(c("0" = "automatic", "1" = "manual")))`,
		Fn:      func(c *rt.Call) value.Value { return c.Arg("x") },
	},
	{
		Name: "coord_cartesian", Aliases: "coord_flip", Formals: `xlim = NULL, ylim = NULL, expand = TRUE, default = FALSE, clip = "on"`,
		Help: "Zooms in without dropping data; coord_flip also exchanges the axes.", Example: withPlot + "p + coord_cartesian(xlim = c(2, 4))", Fn: coordinates,
	},
	{
		Name: "coord_fixed", Aliases: "coord_equal", Formals: `ratio = 1, xlim = NULL, ylim = NULL, expand = TRUE, clip = "on"`,
		Help: "Fixes the length of a unit of y against one of x.", Example: withPlot + "p + coord_fixed(0.1)", Fn: coordinates,
	},
	{
		Name: "coord_transform", Aliases: "coord_trans", Formals: `x = "identity", y = "identity", xlim = NULL, ylim = NULL, limx, limy, clip = "on"`, Unsupported: "limx limy",
		Help: "Transforms the axes after the statistics have been computed.", Example: withPlot + `p + coord_trans(y = "log10")`, Fn: coordinates,
	},
	{
		Name: "coord_polar", Formals: `theta = "x", start = 0, direction = 1, clip = "on"`,
		Help: "Turns one axis into an angle, as in a pie chart.", Example: withBars + "geom_bar() + coord_polar()", Fn: coordinates,
	},
	{
		Name: "label_bquote", Formals: "rows = NULL, cols = NULL", Flags: rt.Lazy, Help: "Labels facets with a formula, in which .(variable) stands for the level.",
		Example: withPlot + "p + facet_grid(~ cyl, labeller = label_bquote(cols = n == .(cyl)))",
		Fn: func(c *rt.Call) value.Value {
			rows, columns := bquoteLabeller(c, "rows"), bquoteLabeller(c, "cols")
			return value.Named(".rows", rows).With(".cols", cmp.Or(columns, rows)).List()
		},
	},
}

func labels(items value.Items) value.Value { return items.List().WithClass("labels", "gg") }

// settingsOf returns the arguments that a builtin was given, and its kind: its name less a prefix.
func settingsOf(c *rt.Call, prefix string) value.Items {
	settings := value.Named("kind", value.Str(strings.TrimPrefix(c.Name(), prefix)))
	for _, name := range rt.BuiltinOf(c.Provided("ggplot2::" + c.Name())).FormalNames() {
		if name != "..." && c.Has(name) && !c.Arg(name).Inherits("waiver") {
			settings.Add(name, c.Arg(name))
		}
	}
	return settings
}

func callPosition(c *rt.Call) value.Value {
	return settingsOf(c, "position_").Join(parameters(c)).List().WithClass("Position", "gg")
}

func coordinates(c *rt.Call) value.Value {
	settings := settingsOf(c, "coord_")
	if c.HasFormal("ratio") {
		settings.Add("ratio", c.Arg("ratio"))
	}
	return settings.List().WithClass("Coord", "gg")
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
