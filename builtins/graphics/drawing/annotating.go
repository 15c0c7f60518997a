package drawing

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var annotating = []rt.Builtin{
	{
		Name: "text", Flags: rt.Generic | rt.Invisible,
		Formals: "x, y = NULL, labels = seq_along(x$x), adj = NULL, pos = NULL, offset = 0.5, vfont = NULL, cex = 1, col = NULL, font = NULL, ...",
		Help:    "Writes text or formulas at points of the current plot.", Example: "plot(1:3); text(2, 2.5, expression(hat(mu)))",
		Fn: canvas.Draws(text),
	},
	{
		Name: "mtext", Flags: rt.Invisible,
		Formals: "text, side = 3, line = 0, outer = FALSE, at = NA, adj = NA, padj = NA, cex = NA, col = NA, font = NA, ...",
		Help:    "Writes text in a margin of the current plot.", Example: `plot(1:3); mtext("note", side = 4)`,
		Fn: canvas.Draws(mtext),
	},
	{
		Name: "title", Formals: "main = NULL, sub = NULL, xlab = NULL, ylab = NULL, line = NA, outer = FALSE, ...", Flags: rt.Invisible,
		Help: "Adds a title or axis labels to the current plot.", Example: `plot(1:3); title("Three points")`,
		Fn: canvas.Draws(canvas.Pen.Titles),
	},
	{
		Name: "axis", Flags: rt.Invisible,
		Formals: `side, at = NULL, labels = TRUE, tick = TRUE, line = NA, pos = NA, outer = FALSE, font = NA, lty = "solid", lwd = 1, ` +
			"lwd.ticks = lwd, col = NULL, col.ticks = NULL, hadj = NA, padj = NA, gap.axis = NA, ...",
		Help: "Adds an axis to the current plot.", Example: `plot(1:3, xaxt = "n"); axis(1, at = 1:3, labels = c("a", "b", "c"))`,
		Fn: func(c *rt.Call) value.Value {
			return value.Floats(slices.Sorted(slices.Values(canvas.NewPen(c).Axis(side(c.Float("side"))))))
		},
	},
	{
		Name: "axis.Date", Aliases: "axis.POSIXct", Formals: "side, x, at, format, labels = TRUE, ...", Flags: rt.Invisible,
		Help: "Adds an axis of dates to the current plot.", Example: `d <- as.Date("2024-01-01") + 0:90; plot(d, 0:90, xaxt = "n"); axis.Date(1, d, format = "%b")`,
		Fn: datedAxis,
	},
	{
		Name: "Axis", Formals: "x = NULL, at = NULL, ..., side, labels = NULL", Flags: rt.Invisible,
		Help: "Adds the axis that suits a variable.", Example: "plot(1:3); Axis(1:3, side = 3)",
		Fn: datedAxis,
	},
	{
		Name: "box", Formals: `which = "plot", lty = "solid", ...`, Flags: rt.Invisible,
		Help: "Draws a frame round the current plot.", Example: "hist(precip); box()",
		Fn: canvas.Draws(func(p canvas.Pen) {
			page, cv := p.Unclipped().Page(), p.Canvas()
			if which := p.C.Choice("which", "plot", "figure", "inner", "outer"); which == "plot" {
				p.Box()
			} else {
				page.Polygon(map[string]scene.Rect{"figure": cv.Figure, "inner": cv.Inner, "outer": page.Bounds()}[which].Corners(), scene.Colour{}, p.Stroke())
			}
		}),
	},
	{
		Name: "legend", Flags: rt.Invisible,
		Formals: `x, y = NULL, legend, fill = NULL, col = par("col"), border = "black", lty, lwd, pch, angle = 45, density = NULL, bty = "o", ` +
			`bg = par("bg"), box.lwd = par("lwd"), box.lty = par("lty"), box.col = par("fg"), pt.bg = NA, cex = 1, pt.cex = cex, pt.lwd = lwd, ` +
			`xjust = 0, yjust = 1, x.intersp = 1, y.intersp = 1, adj = c(0, 0.5), text.width = NULL, text.col = par("col"), text.font = NULL, ` +
			"merge = TRUE, trace = FALSE, plot = TRUE, ncol = 1, horiz = FALSE, title = NULL, inset = 0, xpd, title.col = text.col[1], " +
			"title.adj = 0.5, title.cex = cex[1], title.font = text.font[1], seg.len = 2",
		Help: "Adds a key to the current plot.", Example: `plot(1:3); legend("topleft", c("data", "fit"), pch = c(1, NA), lty = c(NA, 1))`,
		Fn: func(c *rt.Call) value.Value {
			p := canvas.NewPen(c).OrStr("x", "topright")
			if !c.Has("legend") {
				p = p.Using("legend", "y").Without("y")
			}
			return p.Legend()
		},
	},
}

func side(number float64) int {
	if !(number >= 1 && number < 5) {
		panic(value.Errorf("invalid 'side' value").WithHint("sides are 1 (below), 2 (left), 3 (above) and 4 (right)"))
	}
	return int(number)
}

func datedAxis(c *rt.Call) value.Value {
	p := canvas.NewPen(c)
	return value.Nums(p.AxisFor(side(c.Float("side")), p.Or("x", p.Arg("at")).Arg("x"))...)
}

func text(p canvas.Pen) {
	x, y := p.Arg("x"), p.Arg("y")
	if !p.C.Has("labels") && !y.IsNull() && (!y.IsNumber() || x.IsList()) {
		p, y = p.With("labels", y), value.Null
	}
	if x.IsNull() { // locator gives NULL, since nobody can click
		return
	}
	var data canvas.XY
	if y.IsNull() {
		data = canvas.Coordinates(p.C, x, y, "", "")
	} else {
		data.X, data.Y = canvas.Numbers(p.C, x), canvas.Numbers(p.C, y)
	}
	labels := p.Or("labels", vec.Sequence(max(len(data.X), len(data.Y)))).Arg("labels")
	if labels.Len() == 0 && len(data.X) > 0 {
		panic(value.Errorf("zero-length 'labels' specified"))
	}
	p.Text(data.X, data.Y, labels)
}

func mtext(all canvas.Pen) {
	texts, cv := canvas.Cycle[value.Value](plotmath.Elements(all.C, all.C.Arg("text"))), all.Canvas()
	for i := range max(len(texts), all.Arg("side").Len(), all.Arg("line").Len(), all.Arg("at").Len(), all.Arg("adj").Len()) {
		p := all.Nth(i, "side", "line", "outer", "at", "adj", "padj", "cex", "col", "font")
		if col := p.Arg("col"); col.Len() == 1 && col.IsNAAt(0) {
			p = p.Without("col")
		}
		edge, adj, fraction := side(p.Float("side", 3)), p.Float("adj", math.NaN()), p.Float("at", math.NaN())
		if math.IsNaN(fraction) {
			if fraction = 0.5; !p.IsSquareOn(edge) {
				fraction = p.Float("adj", 0.5)
			}
		} else if !p.Bool("outer", false) {
			fraction = cv.Along(edge).Fraction(fraction)
		}
		font := p.WithNum("cex", p.Float("cex", 1)/cv.Number("cex")).Fonts()(0) // here cex is absolute
		p.MarginText(plotmath.Set(texts.At(i), font, p.Float("adj", 0.5)), edge, p.Float("line", 0), fraction, adj, p.Colours("col").At(0))
	}
}
