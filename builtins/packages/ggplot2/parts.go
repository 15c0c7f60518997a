package ggplot2

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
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

var coordinateSystems = []rt.Builtin{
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
