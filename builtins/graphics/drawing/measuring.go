package drawing

import (
	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const textSizeFormals = `s, units = "user", cex = NULL, font = NULL, vfont = NULL, ...`

var measuring = []rt.Builtin{
	{
		Name: "strwidth", Formals: textSizeFormals, Help: "Returns the width of text as it would be drawn.", Example: `strwidth("label", "inches")`,
		Fn: func(c *rt.Call) value.Value { return textSizes(c, 1, func(l scene.Label) float64 { return l.Width }) },
	},
	{
		Name: "strheight", Formals: textSizeFormals, Help: "Returns the height of text as it would be drawn.", Example: `strheight("label", "inches")`,
		Fn: func(c *rt.Call) value.Value { return textSizes(c, 2, scene.Label.Height) },
	},
	{
		Name: "axTicks", Formals: "side, axp = NULL, usr = NULL, log = NULL, nintLog = NULL", Unsupported: "axp usr log nintLog",
		Help: "Returns where the ticks of an axis go.", Example: "plot(1:10); axTicks(1)",
		Fn: func(c *rt.Call) value.Value {
			return value.Floats(canvas.Of(c.Interp).Along(side(c.Float("side"))).TickValues(10))
		},
	},
	{
		Name: "xinch", Aliases: "yinch", Formals: "x = 1, warn.log = TRUE",
		Help: "Converts inches across or up to user coordinates.", Example: "plot(1:10); xinch(0.5)",
		Fn: func(c *rt.Call) value.Value {
			cv := canvas.Of(c.Interp)
			perPoint := (cv.X.To - cv.X.From) / cv.Plot.Width()
			if c.Name() == "yinch" {
				perPoint = (cv.Y.To - cv.Y.From) / cv.Plot.Height()
			}
			return value.Floats(value.Map(c.Floats("x"), func(x float64) float64 { return x * scene.Inch * perPoint }))
		},
	},
	{
		Name: "grconvertX", Formals: `x, from = "user", to = "user"`,
		Help: "Converts horizontal positions between coordinate systems.", Example: `plot(1:3); grconvertX(0.5, "npc")`,
		Fn: func(c *rt.Call) value.Value { return convert(c, 1, c.Floats("x")) },
	},
	{
		Name: "grconvertY", Formals: `y, from = "user", to = "user"`,
		Help: "Converts vertical positions between coordinate systems.", Example: `plot(1:3); grconvertY(0.5, "npc")`,
		Fn: func(c *rt.Call) value.Value { return convert(c, 2, c.Floats("y")) },
	},
	{
		Name: "locator", Formals: `n = 512, type = "n", ...`, Help: "Returns NULL, since no plot can be clicked.", Example: "plot(1:3); locator(1)",
		Fn: func(c *rt.Call) value.Value { return c.Invisible(noClicks(c, value.Null)) },
	},
	{
		Name: "identify", Formals: "x, ...", Flags: rt.Lazy, Help: "Returns no points, since no plot can be clicked.", Example: "plot(1:3); identify(1:3)",
		Fn: func(c *rt.Call) value.Value { return noClicks(c, value.Ints(nil)) },
	},
}

func noClicks(c *rt.Call, result value.Value) value.Value {
	c.Note("%s() needs a window to click in, so it found no points", c.Name())
	return result
}

// span returns where a coordinate system starts along a side, and the length of its unit.
func span(cv *canvas.Canvas, side int, system string) (origin, unit float64) {
	page := cv.Get("din").Floats()
	r, ok := map[string]scene.Rect{
		"user": cv.Plot, "npc": cv.Plot, "nfc": cv.Figure, "figure": cv.Figure, "nic": cv.Inner,
		"ndc": {Right: page[0] * scene.Inch, Top: page[1] * scene.Inch},
	}[system]
	if !ok {
		return 0, map[string]float64{"device": 1, "inches": scene.Inch, "lines": cv.LineHeight(), "chars": 1.2 * cv.FontSize()}[system]
	} else if side == 1 {
		return r.Left, r.Width()
	}
	return r.Bottom, r.Height()
}

func textSizes(c *rt.Call, side int, measure func(scene.Label) float64) value.Value {
	p, system := canvas.NewPen(c), c.Choice("units", "user", "figure", "inches")
	_, unit := span(p.Canvas(), side, system)
	if scale := p.Canvas().Along(side); system == "user" {
		unit /= scale.To - scale.From
	}
	font := p.Fonts()(0)
	return value.Floats(value.Map(plotmath.Elements(c, c.Arg("s")), func(s value.Value) float64 { return measure(plotmath.Set(s, font, 0)) / unit }))
}

func convert(c *rt.Call, side int, x []float64) value.Value {
	cv, systems := canvas.Of(c.Interp), []string{"user", "inches", "device", "ndc", "nic", "nfc", "npc", "lines", "chars"}
	from, to := c.Choice("from", systems...), c.Choice("to", systems...)
	fromOrigin, fromUnit := span(cv, side, from)
	toOrigin, toUnit := span(cv, side, to)
	return value.Floats(value.Map(x, func(x float64) float64 {
		if from == "user" {
			x = cv.Along(side).Fraction(x)
		}
		if x = (fromOrigin + x*fromUnit - toOrigin) / toUnit; to == "user" {
			return cv.Along(side).At(x)
		}
		return x
	}))
}
