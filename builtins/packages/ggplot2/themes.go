package ggplot2

import (
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var themes = []rt.Builtin{
	{
		Name: "theme_grey", Aliases: "theme_gray theme_bw theme_minimal theme_classic theme_light theme_dark theme_linedraw theme_test theme_void",
		Formals: `base_size = 11, base_family = "", ...`,
		Help:    "Returns a complete look for a plot.", Example: withPlot + "p + theme_bw(base_size = 14)",
		Fn: func(c *rt.Call) value.Value {
			canvas.NoteFamily(c, c.Arg("base_family"))
			return completeTheme(strings.TrimPrefix(c.Name(), "theme_"), c.Float("base_size"))
		},
	},
	{
		Name: "theme", Formals: "...", Help: "Changes single elements of a plot's look.", Example: withPlot + `p + theme(legend.position = "bottom")`,
		Fn: func(c *rt.Call) value.Value { return themeOf(parameters(c)) },
	},
	{
		Name: "%+replace%", Formals: "e1, e2", Help: "Replaces whole elements of a theme.", Example: `library(ggplot2); bare <- theme_bw() %+replace% theme(legend.position = "none")`,
		Fn: func(c *rt.Call) value.Value {
			return themeOf(grammar.Merge(c.Arg("e1").Items(), c.Arg("e2").Items())).WithAttr("complete", c.Arg("e1").Attr("complete"))
		},
	},
	{
		Name: "element_text", Formals: "family, face, colour, size, hjust, vjust, angle, lineheight, color, margin, ...",
		Help: "Describes text in a theme.", Example: withPlot + `p + theme(axis.title = element_text(face = "bold"))`, Fn: callElement,
	},
	{
		Name: "element_line", Formals: "colour, linewidth, linetype, lineend, color, linejoin, arrow, arrow.fill, inherit.blank, size, ...",
		Help: "Describes lines in a theme.", Example: withPlot + `p + theme(axis.line = element_line("black"))`, Fn: callElement,
	},
	{
		Name: "element_rect", Formals: "fill, colour, linewidth, linetype, color, linejoin, inherit.blank, size, ...",
		Help: "Describes a background or border in a theme.", Example: withPlot + `p + theme(panel.background = element_rect("ivory"))`, Fn: callElement,
	},
	{
		Name: "element_blank", Help: "Removes an element of a theme.", Example: withPlot + "p + theme(panel.grid = element_blank())", Fn: callElement,
	},
	{
		Name: "rel", Formals: "x", Help: "Gives a size as a multiple of the inherited one.", Example: withPlot + "p + theme(axis.text = element_text(size = rel(1.2)))",
		Fn: func(c *rt.Call) value.Value { return rel(c.Float("x")) },
	},
	{
		Name: "margin", Formals: `t = 0, r = 0, b = 0, l = 0, unit = "pt"`, Help: "Gives the space round an element of a theme.",
		Example: withPlot + "p + theme(plot.margin = margin(20, 20, 20, 20))",
		Fn: func(c *rt.Call) value.Value {
			return unit(value.Nums(c.Float("t"), c.Float("r"), c.Float("b"), c.Float("l")), c.Arg("unit"))
		},
	},
	{
		Name: "theme_get", Aliases: "get_theme", Help: "Returns the default theme.", Example: "old <- ggplot2::theme_get()", Fn: currentTheme,
	},
	{
		Name: "theme_set", Aliases: "set_theme", Formals: "new", Flags: rt.Invisible,
		Help: "Sets the default theme, and returns the old one.", Example: "library(ggplot2); theme_set(theme_bw())",
		Fn: func(c *rt.Call) value.Value { return changeTheme(c, c.Arg("new")) },
	},
	{
		Name: "theme_update", Aliases: "update_theme", Formals: "...", Flags: rt.Invisible,
		Help: "Changes elements of the default theme.", Example: `ggplot2::theme_update(legend.position = "top")`,
		Fn: func(c *rt.Call) value.Value { return changeTheme(c, themeOf(parameters(c))) },
	},
}

func themeOf(elements value.Items) value.Value { return elements.List().WithClass("theme", "gg") }

func currentTheme(c *rt.Call) value.Value {
	state := rt.State[session](c.Interp)
	if state.theme.IsNull() {
		state.theme = completeTheme("grey", 11).Share()
	}
	return state.theme
}

func changeTheme(c *rt.Call, changes value.Value) value.Value {
	if !changes.Inherits("theme") {
		panic(value.Errorf("`new` must be a <theme> object."))
	}
	old := currentTheme(c)
	rt.State[session](c.Interp).theme = grammar.MergeThemes(old, changes).Share()
	return old
}

func callElement(c *rt.Call) value.Value {
	var fields value.Items
	given := settingsOf(c, "").Without("kind", "inherit.blank")
	for i, name := range given.Names {
		if name = standardName(name); name == "size" && c.Name() != "element_text" {
			name = "linewidth"
		}
		if name == "family" {
			canvas.NoteFamily(c, given.Values[i])
		} else if !given.Values[i].IsNull() {
			fields.Add(name, given.Values[i])
		}
	}
	return fields.List().WithClass(c.Name(), "element")
}

func rel(x float64) value.Value { return value.Float(x).WithClass("rel") }

func points(x ...float64) value.Value { return unit(value.Nums(x...), value.Str("pt")) }

// look is a complete theme in the making.
type look struct{ value.Items }

// set replaces elements, whose names are separated by spaces.
func (l *look) set(names string, element value.Value) {
	for name := range strings.FieldsSeq(names) {
		l.Items = l.Without(name).With(name, element.Share())
	}
}

func element(kind string, fields value.Items) value.Value {
	return fields.With("inherit.blank", value.True).List().WithClass("element_"+kind, "element")
}

func (l *look) hide(names string) { l.set(names, element("blank", value.Items{})) }

func (l *look) rect(name, fill, edge string) {
	l.set(name, element("rect", value.Named("fill", value.Str(fill)).With("colour", value.Str(edge))))
}

func (l *look) line(name, colour string, weight float64) {
	l.set(name, element("line", value.Named("colour", value.Str(colour)).With("linewidth", rel(weight))))
}

// text sets a relative size, a justification and margins.
func (l *look) text(name string, size, hjust, vjust float64, margins value.Value) {
	l.set(name, element("text", value.Named("size", rel(size)).With("hjust", value.Float(hjust)).With("vjust", value.Float(vjust)).With("margin", margins)))
}

// amend changes one field of an element.
func (l *look) amend(name, field string, v value.Value) {
	old, _ := l.Get(name)
	l.set(name, old.WithField(field, v))
}

// greyLook is ggplot2's default.
func greyLook(size float64) *look {
	l, half, black, none := &look{}, size/2, value.Str("black"), points(0).Share()
	l.set("line", element("line", value.Named("colour", black.Share()).With("linewidth", value.Float(size/22))))
	l.set("rect", element("rect", value.Named("fill", value.Str("white")).With("colour", black).With("linewidth", value.Float(size/22))))
	l.set("text", element("text", value.Named("colour", black).With("size", value.Float(size))))
	l.set("axis.text", element("text", value.Named("colour", value.Str("grey30")).With("size", rel(0.8))))
	l.text("axis.text.x", 1, 0.5, 1, points(0.4*half, 0, 0, 0))
	l.text("axis.text.y", 1, 1, 0.5, points(0, 0.4*half, 0, 0))
	l.text("axis.title.x", 1, 0.5, 1, points(half/2, 0, 0, 0))
	l.text("axis.title.y", 1, 0.5, 1, points(0, half/2, 0, 0))
	l.amend("axis.title.y", "angle", value.Float(90))
	l.set("axis.title.y.right", element("text", value.Named("angle", value.Float(-90))))
	l.text("plot.title", 1.2, 0, 1, points(0, 0, half, 0))
	l.text("plot.subtitle", 1, 0, 1, points(0, 0, half, 0))
	l.text("plot.caption", 0.8, 1, 1, points(half, 0, 0, 0))
	l.text("plot.tag", 1.2, 0.5, 0.5, none)
	l.text("legend.text", 0.8, 0, 0.5, none)
	l.text("legend.title", 1, 0, 0.5, none)
	l.text("strip.text", 0.8, 0.5, 0.5, points(0.8*half))
	l.amend("strip.text", "colour", value.Str("grey10"))
	l.set("strip.text.y", element("text", value.Named("angle", value.Float(-90))))
	l.line("axis.ticks", "grey20", 1)
	l.set("panel.grid", element("line", value.Named("colour", value.Str("white"))))
	l.set("panel.grid.minor", element("line", value.Named("linewidth", rel(0.5))))
	l.rect("plot.background", "white", "white")
	l.rect("panel.background", "grey92", "NA")
	l.rect("strip.background", "grey85", "NA")
	l.rect("legend.background", "white", "NA")
	l.hide("axis.line panel.border")
	l.set("spacing panel.spacing plot.margin", points(half))
	l.set("axis.ticks.length", points(half/2))
	l.set("legend.key.size", points(17.28))
	l.set("legend.position", value.Str("right"))
	return l
}

func (l *look) framed(panel, grid, border, strip string) {
	l.rect("panel.background", panel, "NA")
	l.amend("panel.grid", "colour", value.Str(grid))
	l.rect("panel.border", "NA", border)
	l.rect("strip.background", strip, border)
}

func completeTheme(name string, size float64) value.Value {
	l, white := greyLook(size), value.Str("white").Share()
	switch name {
	case "bw":
		l.framed("white", "grey92", "grey20", "grey85")
	case "test":
		l.framed("white", "NA", "grey20", "grey85")
	case "minimal":
		l.framed("NA", "grey92", "NA", "NA")
		l.hide("axis.ticks legend.background")
	case "classic":
		l.framed("white", "NA", "NA", "white")
		l.rect("strip.background", "white", "black")
		l.line("axis.line", "black", 1)
		l.amend("axis.text", "colour", value.Str("black"))
	case "light":
		l.framed("white", "grey87", "grey70", "grey70")
		l.line("axis.ticks", "grey70", 0.5)
	case "dark":
		l.framed("grey50", "grey42", "NA", "grey15")
	case "linedraw":
		l.framed("white", "grey40", "black", "black")
		l.amend("axis.text", "colour", value.Str("black"))
	case "void":
		l.hide("axis.text axis.title axis.ticks panel.grid panel.background plot.background strip.background legend.background")
		l.set("axis.ticks.length plot.margin", points(0))
	}
	if name == "light" || name == "dark" || name == "linedraw" {
		l.amend("strip.text", "colour", white)
		l.amend("panel.grid", "linewidth", rel(0.5))
	}
	return themeOf(l.Items).WithAttr("complete", value.True)
}
