// Package ggplot2 has the functions with which a ggplot2 plot is put together. Each returns a plain
// R list; package grammar builds and draws the sum.
package ggplot2

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/devices"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/scene"
	"mlr/builtins/packages/ggplot2/grammar"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/scales"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is R's ggplot2 package.
var Module = rt.Module{
	Package:  "ggplot2",
	Builtins: [][]rt.Builtin{plots, geoms, stats, positions, scaling, labelling, faceting, coordinateSystems, summaries, themes, units, scales.Alpha, rlang.Quoting},
}

const withPlot = "library(ggplot2); p <- ggplot(mtcars, aes(wt, mpg, colour = factor(am))) + geom_point(); "

var plots = []rt.Builtin{
	{
		Name: "ggplot", Formals: "data = NULL, mapping = aes(), ...",
		Help: "Starts a plot, to which layers are added with +.", Example: withPlot + "p",
		Fn: func(c *rt.Call) value.Value {
			if c.Opt("data").IsFunction() {
				panic(value.Errorf("`data` cannot be a function.").WithHint("is there a data frame called `%s` yet?", c.Label("data")))
			}
			return newPlot(c, c.Opt("data"), c.Opt("mapping"))
		},
	},
	{
		Name: "aes", Formals: "x, y, ...", Flags: rt.Lazy,
		Help: "Says which variable each aesthetic shows.", Example: "ggplot2::aes(wt, mpg, colour = cyl)",
		Fn: func(c *rt.Call) value.Value { return aesthetics(quotedArguments(c)) },
	},
	{
		Name: "aes_string", Formals: "x, y, ...",
		Help: "Is aes for variables whose names are text.", Example: `ggplot2::aes_string("wt", "mpg")`,
		Fn: func(c *rt.Call) value.Value {
			given := givenOf(c, "x", "y").Join(parameters(c))
			given.Values = value.Map(given.Values, func(v value.Value) value.Value {
				if v.Kind() == value.Character && v.Len() == 1 {
					v = c.Do("str2lang", v)
				}
				return quote(v, c.Env())
			})
			return aesthetics(given)
		},
	},
	{
		Name: "aes_", Aliases: "aes_q", Formals: "x, y, ...",
		Help: "Is aes for variables that are given as formulas or quoted code.", Example: "ggplot2::aes_(~wt, quote(mpg))",
		Fn: func(c *rt.Call) value.Value {
			given := givenOf(c, "x", "y").Join(parameters(c))
			given.Values = value.Map(given.Values, func(v value.Value) value.Value {
				if v.Inherits("formula") {
					return v
				}
				return quote(v, c.Env())
			})
			return aesthetics(given)
		},
	},
	{
		Name: "ggplotGrob", Formals: "x", Help: "Returns a plot as an arrangement of one.", Example: withPlot + "gridExtra::grid.arrange(ggplotGrob(p))",
		Fn: func(c *rt.Call) value.Value { return c.Do("gridExtra::arrangeGrob", c.Arg("x")) },
	},
	{
		Name: "after_stat", Aliases: "after_scale", Formals: "x", Help: "Marks a variable in aes as one that the stat computes, or as a finished style.",
		Example: "library(ggplot2); ggplot(mtcars, aes(mpg, after_stat(density))) + geom_histogram(bins = 8)",
		Fn:      func(c *rt.Call) value.Value { return c.Arg("x") },
	},
	{
		Name: "print.uneval", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints an aesthetic mapping.",
		Fn: printMapping,
	},
	{
		Name: "print.Layer", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Names the parts of a layer.",
		Fn: printLayer,
	},
	{
		Name: "+.gg", Aliases: "%+%", Formals: "e1, e2", Flags: rt.Method, Help: "Adds a layer, scale, theme or other part to a plot.",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("e2") {
				panic(value.Errorf("Cannot use `+` with a single argument.").WithHint("put + at the end of the line before, not at the start of this one"))
			} else if c.Arg("e1").Inherits("theme") {
				return grammar.MergeThemes(c.Arg("e1"), c.Arg("e2"))
			} else if c.Arg("e1").Inherits("patchwork") {
				return patch(c, c.Arg("e1"), c.Arg("e2"))
			} else if !c.Arg("e1").Inherits("ggplot") {
				panic(value.Errorf("Cannot add <ggproto> objects together.").WithHint("a plot starts with ggplot()"))
			}
			return remember(c, add(c, c.Arg("e1"), c.Arg("e2")))
		},
	},
	{
		Name: "print.ggplot", Aliases: "plot.ggplot plot.gtable", Formals: "x, newpage = is.null(vp), vp = NULL, ...", Flags: rt.Method | rt.Invisible,
		Help: "Draws a plot on a new page, or in a viewport.",
		Fn: func(c *rt.Call) value.Value {
			showIn(c, c.Arg("x"), c.Arg("vp"))
			return remember(c, c.Arg("x"))
		},
	},
	{
		Name: "is_ggplot", Aliases: "is.ggplot", Formals: "x", Help: "Tests whether a value is a plot.", Example: withPlot + "is_ggplot(p)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("ggplot")) },
	},
	{
		Name: "last_plot", Aliases: "get_last_plot", Help: "Returns the plot that was made or changed last.", Example: withPlot + "last_plot()",
		Fn: func(c *rt.Call) value.Value { return rt.State[session](c.Interp).last },
	},
	{
		Name: "layer_data", Aliases: "get_layer_data", Formals: "plot = last_plot(), i = 1L",
		Help: "Returns the positions and styles that a layer draws.", Example: withPlot + "head(layer_data(p))",
		Fn: func(c *rt.Call) value.Value { return c.Do("[[", grammar.LayerData(c, chosenPlot(c)), c.Arg("i")) },
	},
	{
		Name: "ggplot_build", Formals: "plot", Help: "Returns a plot with the data of all its layers.", Example: withPlot + "length(ggplot_build(p)$data)",
		Fn: func(c *rt.Call) value.Value {
			return value.Named("data", grammar.LayerData(c, chosenPlot(c))).With("plot", c.Arg("plot")).List()
		},
	},
	{
		Name: "fortify", Formals: "model, data, ...", Unsupported: "data",
		Help: "Returns a linear model's variables and diagnostics as a data frame.", Example: "head(ggplot2::fortify(lm(dist ~ speed, cars)))",
		Fn: func(c *rt.Call) value.Value { return checkedData(c, c.Arg("model")) },
	},
	{
		Name: "ggsave", Flags: rt.Invisible,
		Formals: `filename, plot = last_plot(), device = NULL, path = NULL, scale = 1, width = NA, height = NA, units = c("in", "cm", "mm", "px"), ` +
			"dpi = 300, limitsize = TRUE, bg = NULL, create.dir = FALSE, ...",
		Help: "Writes a plot to a file of the kind that its name says.", Example: withPlot + `ggsave(tempfile(fileext = ".pdf"), p, width = 5, height = 4)`,
		Fn: ggsave,
	},
	{
		Name: "qplot", Aliases: "quickplot", Flags: rt.Lazy,
		Formals: `x, y, ..., data, facets = NULL, margins = FALSE, geom = "auto", xlim = c(NA, NA), ylim = c(NA, NA), log = "", main = NULL, xlab = NULL, ylab = NULL, asp = NA`,
		Help:    "Makes a scatter plot, histogram or other plot in one call.", Example: "ggplot2::qplot(wt, mpg, data = mtcars)",
		Fn: qplot,
	},
}

// session is what ggplot2 remembers between calls.
type session struct {
	last, theme value.Value
	viewports   []value.Value // those that have been pushed, the outermost first
}

func remember(c *rt.Call, plot value.Value) value.Value {
	rt.State[session](c.Interp).last = plot.Share()
	return plot
}

func chosenPlot(c *rt.Call) value.Value {
	plot := rt.State[session](c.Interp).last
	if c.Has("plot") {
		plot = c.Arg("plot")
	}
	if !plot.Inherits("ggplot") && !plot.Inherits("gtable") {
		panic(value.Errorf("`plot` must be a plot made by ggplot(), not a %s.", plot.Class()[0]))
	}
	return plot
}

func newPlot(c *rt.Call, data, mapping value.Value) value.Value {
	parts := value.Named("data", checkedData(c, data)).With("layers", value.ListOf()).With("mapping", checkedMapping(mapping))
	return remember(c, parts.List().WithClass("ggplot2::ggplot", "ggplot", "ggplot2::gg", "S7_object", "gg"))
}

func printLayer(c *rt.Call) value.Value {
	layer := c.Arg("x")
	if mapping := layer.Field("mapping"); mapping.Len() > 0 {
		pairs := make([]string, mapping.Len())
		for i, name := range mapping.Names() {
			pairs[i] = name + " = " + rt.Label(mapping.At(i).Bare())
		}
		c.Printf("mapping: %s \n", strings.Join(pairs, ", "))
	}
	name := func(part value.Value) string { return strings.Join(part.Strings(), "") }
	dropsQuietly := rt.Label(value.Bool(layer.Field("params").Field("na.rm").Unbox() == value.True))
	c.Printf("geom_%s: na.rm = %s\nstat_%s: na.rm = %[2]s\nposition_%[4]s \n",
		name(layer.Field("geom")), dropsQuietly, name(layer.Field("stat")), name(layer.Field("position").Field("kind")))
	c.Note("this layer is not part of any plot: is there a + missing at the end of the line before?")
	return layer
}

func add(c *rt.Call, plot, part value.Value) value.Value {
	merge := func(field string, items value.Items) value.Value {
		return plot.WithField(field, grammar.Merge(plot.Field(field).Items(), items).List())
	}
	switch part.Class()[0] {
	case "NULL":
		return plot
	case "Layer":
		return plot.WithField("layers", value.ListOf(append(slices.Clone(plot.Field("layers").Elems()), part)...))
	case "Scale":
		for _, name := range part.Field("aesthetics").Strings() {
			plot = merge("scales", value.Named(standardName(name), part))
		}
		return plot
	case "uneval":
		return merge("mapping", part.Items())
	case "labels", "guides":
		return merge(part.Class()[0], part.Items())
	case "theme":
		return plot.WithField("theme", grammar.MergeThemes(plot.Field("theme"), part))
	case "Facet":
		return plot.WithField("facet", part)
	case "Coord":
		return plot.WithField("coordinates", part)
	case "list":
		for _, each := range part.Elems() {
			plot = add(c, plot, each)
		}
		return plot
	case "ggplot2::ggplot", "patchwork", "plot_layout", "plot_annotation":
		return patch(c, plot, part)
	case "function":
		panic(value.Errorf("Can't add `%s` to a <ggplot> object.", c.Label("e2")).WithHint("it needs its parentheses: %s()", c.Label("e2")))
	}
	if frame.Is(part) {
		return plot.WithField("data", part)
	}
	panic(value.Errorf("Can't add `%s` to a <ggplot> object.", c.Label("e2")))
}

// show draws a plot, or an arrangement of plots, on a new page of the current device.
func show(c *rt.Call, plot value.Value) {
	draw(c, plot, func() (*scene.Page, scene.Rect) {
		device := devices.Current(c.Interp)
		page := device.NewPage(device.Background)
		return page, page.Bounds()
	})
}
