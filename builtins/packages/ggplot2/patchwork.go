package ggplot2

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const withPatchwork = withPlot + "library(patchwork); "

// Patchwork is the part of R's patchwork package that joins plots with operators.
var Patchwork = rt.Module{Package: "patchwork", Builtins: [][]rt.Builtin{{
	{
		Name: "wrap_plots", Formals: "..., ncol = NULL, nrow = NULL, byrow = NULL, widths = NULL, heights = NULL",
		Help: "Joins plots, or a list of them, into one, as the operators do.", Example: withPatchwork + "wrap_plots(p, p) / p",
		Fn: func(c *rt.Call) value.Value {
			plots := c.Dots().Values
			if len(plots) == 1 && !plots[0].IsObject() {
				plots = plots[0].Elems()
			}
			return patchwork(c, plots, givenOf(c, "ncol", "nrow", "byrow", "widths", "heights"))
		},
	},
	{
		Name: "plot_layout", Formals: "ncol = NULL, nrow = NULL, byrow = NULL, widths = NULL, heights = NULL, guides = NULL",
		Help: "Sets the rows and columns of joined plots.", Example: withPatchwork + "p + p + plot_layout(ncol = 1)",
		Fn: func(c *rt.Call) value.Value {
			if c.Has("guides") {
				c.Note("each plot keeps its own legend")
			}
			return givenOf(c, "ncol", "nrow", "byrow", "widths", "heights").List().WithClass("plot_layout")
		},
	},
	{
		Name: "plot_annotation", Formals: "title = NULL, subtitle = NULL, caption = NULL, tag_levels = NULL",
		Help: "Gives joined plots a title, a caption, or a tag each.", Example: withPatchwork + `p + p + plot_annotation("Cars", tag_levels = "A")`,
		Fn: func(c *rt.Call) value.Value {
			return givenOf(c, "title", "subtitle", "caption", "tag_levels").List().WithClass("plot_annotation")
		},
	},
	{
		Name: "|.gg", Aliases: "/.gg", Formals: "e1, e2", Flags: rt.Method, Help: "Puts plots side by side, or one over another.",
		Fn: func(c *rt.Call) value.Value {
			line, plots := map[byte]string{'|': "nrow", '/': "ncol"}[c.Name()[0]], []value.Value{c.Arg("e1")}
			if first := plots[0]; first.Inherits("patchwork") && first.Field("settings").Field(line) == value.Int(1) {
				plots = first.Field("plots").Elems()
			}
			return patchwork(c, append(slices.Clip(plots), c.Arg("e2")), value.Named(line, value.Int(1)))
		},
	},
	{
		Name: "&.gg", Formals: "e1, e2", Flags: rt.Method, Help: "Adds a part to each of some joined plots.",
		Fn: func(c *rt.Call) value.Value {
			return eachPlot(c, c.Arg("e1"), func() value.Value { return c.Arg("e2") })
		},
	},
	{
		Name: "print.patchwork", Aliases: "plot.patchwork", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Draws joined plots on a new page.",
		Fn: showGroup,
	},
}}}

func patchwork(c *rt.Call, plots []value.Value, settings value.Items) value.Value {
	parts := value.Named("plots", value.ListOf(value.Map(plots, checkedGrob)...)).With("settings", settings.List())
	return remember(c, parts.List().WithClass("patchwork", "gtable", "grob", "gg"))
}

// patch is + where either side is joined plots or about them. Any other part goes to the last plot.
func patch(c *rt.Call, whole, part value.Value) value.Value {
	plots, settings := []value.Value{whole}, value.Items{}
	if whole.Inherits("patchwork") {
		plots, settings = slices.Clone(whole.Field("plots").Elems()), whole.Field("settings").Items()
	}
	switch last := len(plots) - 1; {
	case part.Inherits("plot_layout") || part.Inherits("plot_annotation"):
		if part.Field("ncol").Len()+part.Field("nrow").Len() > 0 {
			settings = settings.Without("ncol", "nrow")
		}
		settings = grammar.Merge(settings, part.Items())
	case part.Inherits("ggplot") || part.Inherits("grob") || last < 0:
		plots = append(plots, part)
	default:
		plots[last] = c.Do("+", plots[last], part)
	}
	return patchwork(c, plots, settings)
}

// eachPlot adds a part to every plot within joined ones, in order.
func eachPlot(c *rt.Call, whole value.Value, part func() value.Value) value.Value {
	if whole.Inherits("ggplot") {
		return add(c, whole, part())
	} else if !whole.Inherits("patchwork") {
		return whole
	}
	return whole.WithField("plots", value.ListOf(value.Map(whole.Field("plots").Elems(), func(plot value.Value) value.Value { return eachPlot(c, plot, part) })...))
}

// arrangementOf returns joined plots as gridExtra arranges them.
func arrangementOf(c *rt.Call, whole value.Value) value.Value {
	settings := whole.Field("settings")
	if levels := c.AsStrings(settings.Field("tag_levels")); len(levels) > 0 {
		next := 0
		whole = eachPlot(c, whole, func() value.Value {
			next++
			return labels(value.Named("tag", value.Str(tag(levels[0], next))))
		})
	}
	args := value.Named("grobs", whole.Field("plots")).With("as.table", cmp.Or(settings.Field("byrow"), value.True)).With("bottom", settings.Field("caption"))
	if heading := slices.Concat(c.AsStrings(settings.Field("title")), c.AsStrings(settings.Field("subtitle"))); len(heading) > 0 {
		args.Add("top", value.Str(strings.Join(heading, "\n")))
	}
	shape := settings.Items().Without("byrow", "title", "subtitle", "caption", "tag_levels")
	if shape.Len() == 0 {
		shape.Add("ncol", c.Do("n2mfrow", value.Int(whole.Field("plots").Len())).At(0))
	}
	return c.DoWith("gridExtra::arrangeGrob", args.Join(shape))
}

// tag returns the label of plot n, in a series that starts with first.
func tag(first string, n int) string {
	if first == "A" || first == "a" {
		return string(rune(int(first[0]) + (n-1)%26))
	}
	return strconv.Itoa(n)
}
