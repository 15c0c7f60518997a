// Package drawing has the functions of R's graphics package that set up a page or add to a plot.
package drawing

import (
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's graphics package.
var Module = rt.Module{Package: "graphics", Builtins: [][]rt.Builtin{adding, annotating, setup, splitting, pictures, measuring}}

const formulaFormals = "formula, data = NULL, ..., subset"

var adding = []rt.Builtin{
	{
		Name: "points", Formals: `x, y = NULL, type = "p", ...`, Flags: rt.Generic | rt.Invisible,
		Help: "Adds points to the current plot.", Example: "plot(1:5); points(2, 4, pch = 19)",
		Fn: canvas.Draws(func(p canvas.Pen) { trace(p, canvas.CallCoordinates(p.C)) }),
	},
	{
		Name: "lines", Formals: `x, y = NULL, type = "l", ...`, Flags: rt.Generic | rt.Invisible,
		Help: "Adds a line through points to the current plot.", Example: "plot(1:5); lines(1:5, lty = 2)",
		Fn: canvas.Draws(func(p canvas.Pen) { trace(p.OrStr("type", "l"), canvas.CallCoordinates(p.C)) }),
	},
	{
		Name: "lines.formula", Aliases: "points.formula text.formula", Formals: formulaFormals, Flags: rt.Method | rt.Lazy | rt.Invisible,
		Help: "Adds the variables of a formula to the current plot.",
		Fn:   addFormula,
	},
	{
		Name: "lines.table", Aliases: "points.table", Formals: `x, y = NULL, type = "h", lwd = 2, ...`, Flags: rt.Method | rt.Invisible,
		Help: "Adds the counts of a one-way table to the current plot.",
		Fn: canvas.Draws(func(p canvas.Pen) {
			if p.Has("y") {
				trace(p, canvas.CallCoordinates(p.C))
				return
			}
			at, _ := canvas.TablePositions(p.Arg("x"))
			p.OrStr("type", "h").OrNum("lwd", 2).Trace(at, p.Floats("x"))
		}),
	},
	{
		Name: "abline", Formals: "a = NULL, b = NULL, h = NULL, v = NULL, reg = NULL, coef = NULL, untf = FALSE, ...", Flags: rt.Invisible,
		Help: "Adds straight lines to the current plot: level, upright, or a fitted model's.", Example: "plot(cars); abline(lm(dist ~ speed, cars))",
		Fn: canvas.Draws(abline),
	},
	{
		Name: "segments", Formals: `x0, y0, x1 = x0, y1 = y0, col = par("fg"), lty = par("lty"), lwd = par("lwd"), ...`, Flags: rt.Invisible,
		Help: "Adds separate straight lines to the current plot.", Example: "plot(1:3); segments(1:3, 1, 1:3, 1:3)",
		Fn: canvas.Draws(func(p canvas.Pen) { p.Segments(ends(p.C, "x0", "y0", "x1", "y1")) }),
	},
	{
		Name: "arrows", Flags: rt.Invisible,
		Formals: `x0, y0, x1 = x0, y1 = y0, length = 0.25, angle = 30, code = 2, col = par("fg"), lty = par("lty"), lwd = par("lwd"), ...`,
		Help:    "Adds arrows or error bars to the current plot.", Example: "plot(1:3); arrows(1, 1, 2, 2)",
		Fn: canvas.Draws(func(p canvas.Pen) { p.Arrows(ends(p.C, "x0", "y0", "x1", "y1")) }),
	},
	{
		Name: "rect", Flags: rt.Invisible,
		Formals: `xleft, ybottom, xright, ytop, density = NULL, angle = 45, col = NA, border = NULL, lty = par("lty"), lwd = par("lwd"), ...`,
		Help:    "Adds rectangles to the current plot.", Example: `plot(1:3); rect(1, 1, 2, 2, col = "wheat")`,
		Fn: canvas.Draws(func(p canvas.Pen) { p.Rects(ends(p.C, "xleft", "ybottom", "xright", "ytop")) }),
	},
	{
		Name: "polygon", First: "y", Formals: `x, y = NULL, density = NULL, angle = 45, border = NULL, col = NA, lty = par("lty"), ..., fillOddEven = FALSE`,
		Flags: rt.Invisible, Unsupported: "fillOddEven",
		Help: "Adds a filled shape to the current plot.", Example: `plot(1:3); polygon(c(1, 2, 3), c(1, 3, 1), col = "grey")`,
		Fn: canvas.Draws(func(p canvas.Pen) {
			data := canvas.CallCoordinates(p.C)
			p.Polygons(data.X, data.Y)
		}),
	},
	{
		Name: "grid", Formals: `nx = NULL, ny = nx, col = "lightgray", lty = "dotted", lwd = par("lwd"), equilogs = TRUE`, Flags: rt.Invisible,
		Help: "Adds grid lines to the current plot.", Example: "plot(1:5); grid()",
		Fn: grid,
	},
	{
		Name: "rug", Formals: `x, ticksize = 0.03, side = 1, lwd = 0.5, col = par("fg"), quiet = FALSE, ...`, Flags: rt.Invisible,
		Help: "Marks each value with a tick along an edge of the current plot.", Example: "hist(precip); rug(precip)",
		Fn: func(c *rt.Call) value.Value {
			p := canvas.NewPen(c).With("labels", value.False).WithNum("tck", c.Float("ticksize")).WithNum("lwd.ticks", c.Float("lwd"))
			return value.Nums(p.Using("at", "x").WithNum("lwd", 0).WithStr("xaxt", "s").WithStr("yaxt", "s").Axis(side(c.Float("side")))...)
		},
	},
	{
		Name: "panel.smooth", Flags: rt.Invisible,
		Formals: `x, y, col = par("col"), bg = NA, pch = par("pch"), cex = 1, col.smooth = 2, span = 2/3, iter = 3, ...`,
		Help:    "Adds points and a lowess curve, as a panel of pairs or coplot.", Example: "pairs(trees, panel = panel.smooth)",
		Fn: canvas.Draws(func(p canvas.Pen) {
			data := canvas.CallCoordinates(p.C)
			p.Points(data.X, data.Y)
			p.With("col", p.C.Arg("col.smooth")).Lowess(data.X, data.Y, p.C.Float("span"), p.C.Int("iter"))
		}),
	},
}

func trace(p canvas.Pen, data canvas.XY) { p.Trace(data.X, data.Y) }

func addFormula(c *rt.Call) value.Value {
	model, p := canvas.ReadFormula(c, "formula")
	if model.Len() > 2 {
		panic(value.Errorf("cannot handle more than one 'x' coordinate"))
	}
	data := canvas.Coordinates(c, model.Values[0], value.Null, "", "")
	if model.Len() == 2 {
		data = canvas.Pair(c, model.Values[1], model.Values[0], "", "")
	}
	switch c.Name() {
	case "text.formula":
		p.Text(data.X, data.Y, p.Or("labels", vec.Sequence(len(data.X))).Arg("labels"))
	case "lines.formula":
		trace(p.OrStr("type", "l"), data)
	default:
		trace(p, data)
	}
	return value.Null
}

func ends(c *rt.Call, names ...string) (x0, y0, x1, y1 []float64) {
	if !c.Has(names[2]) && !c.Has(names[3]) {
		panic(value.Errorf("one of '%s' and '%s' must be given", names[2], names[3]))
	}
	all := value.Map(names, func(name string) []float64 { return canvas.Numbers(c, c.Arg(name)) })
	return all[0], all[1], all[2], all[3]
}

func abline(p canvas.Pen) {
	p.Page()
	p = p.Or("reg", p.Arg("a"))
	line := p.Arg("reg")
	if line.IsList() {
		if line = p.C.Do("coef", line); line.Len() == 1 { // a fit through the origin, or of the mean alone
			line = value.Nums(0, line.FloatAt(0))
			if names := p.C.Do("coef", p.Arg("reg")).Names(); len(names) == 1 && names[0] == "(Intercept)" {
				line = value.Nums(line.FloatAt(1), 0)
			}
		} else if line.Len() > 2 {
			p.C.Warn("only using the first two of %d regression coefficients", line.Len())
		}
	}
	coefficients := vec.Floats(p.C, p.Or("coef", line).Arg("coef"))
	if b := p.Floats("b"); len(b) > 0 && len(coefficients) > 0 {
		coefficients = []float64{coefficients[0], b[0]}
	}
	if len(coefficients) == 1 {
		panic(value.Errorf("invalid a=, b= specification"))
	} else if len(coefficients) > 1 {
		if !value.IsFinite(coefficients[0] + coefficients[1]) {
			panic(value.Errorf("'a' and 'b' must be finite"))
		}
		p.Slope(coefficients[0], coefficients[1])
	}
	p.Rules(2, p.Floats("h")...)
	p.Rules(1, p.Floats("v")...)
}

func grid(c *rt.Call) value.Value {
	p := canvas.NewPen(c).OrStr("col", "lightgray").OrStr("lty", "dotted")
	var places value.Items
	for i, axis := range []string{"x", "y"} {
		at := p.TickValues(i + 1)
		if count := c.Arg("n" + axis); !count.IsNull() {
			n := int(min(max(p.With("n", count).Float("n", 1), 1), 10000))
			at = value.Map(ticks.Even(0, 1, n)[1:n], p.Canvas().Along(i+1).At)
		}
		p.Rules(i+1, at...)
		places.Add("at"+axis, value.Floats(slices.Clone(at)))
	}
	return places.List()
}
