package drawing

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var setup = []rt.Builtin{
	{
		Name: "par", Formals: "..., no.readonly = FALSE",
		Help: "Returns or sets graphical parameters, such as margins and the grid of figures.", Example: "old <- par(mfrow = c(1, 2)); par(old)",
		Fn: par,
	},
	{
		Name: "layout", Formals: "mat, widths = 1, heights = 1, respect = FALSE", Flags: rt.Invisible,
		Help: "Divides the page among figures of unequal sizes.", Example: "layout(matrix(c(1, 1, 2, 3), 2)); plot(1:3)",
		Fn: layout,
	},
	{
		Name: "layout.show", Formals: "n = 1", Flags: rt.Invisible,
		Help: "Outlines and numbers the next figures.", Example: "layout(matrix(1:2, 1)); layout.show(2)",
		Fn: canvas.Draws(func(p canvas.Pen) {
			if p.C.Count("n") > 10000 {
				panic(value.Errorf("a plot may have 10000 panels at most"))
			}
			for i := range p.C.Count("n") {
				cv := p.Canvas()
				cv.NewPlot(p.C)
				page := p.Unclipped().Page()
				page.Polygon(cv.Figure.Corners(), scene.Colour{}, p.Stroke())
				page.Write(p.Fonts()(0).Set(strconv.Itoa(i+1), 0).Place(cv.Figure.At(0.5, 0.5), 0.5, 0.5, 0, p.Stroke().Colour))
			}
		}),
	},
	{
		Name: "plot.new", Aliases: "frame", Flags: rt.Invisible,
		Help: "Starts an empty plot.", Example: "plot.new()",
		Fn: canvas.Draws(func(p canvas.Pen) { p.Canvas().NewPlot(p.C) }),
	},
	{
		Name: "plot.window", Formals: `xlim, ylim, log = "", asp = NA, ...`, Flags: rt.Invisible,
		Help: "Sets the coordinates of the current plot.", Example: "plot.new(); plot.window(c(0, 10), c(0, 1)); axis(1)",
		Fn: canvas.Draws(canvas.Pen.Window),
	},
	{
		Name: "clip", Formals: "x1, x2, y1, y2", Flags: rt.Invisible,
		Help: "Confines drawing to a rectangle until the next plot.", Example: "plot(1:3); clip(1, 2, 1, 3); abline(h = 2)",
		Fn: func(c *rt.Call) value.Value {
			cv := canvas.Of(c.Interp)
			corners := cv.Points([]float64{c.Float("x1"), c.Float("x2")}, []float64{c.Float("y1"), c.Float("y2")})
			if !corners[0].IsFinite() || !corners[1].IsFinite() {
				panic(rt.Invalid("x1"))
			}
			cv.ClipTo(scene.BoundsOf(corners))
			return value.Null
		},
	},
}

func par(c *rt.Call) value.Value {
	cv, args := canvas.Of(c.Interp), c.Dots()
	var old value.Items
	if args.Len() == 0 {
		for name := range strings.FieldsSeq(canvas.SettingNames) {
			if !c.Bool("no.readonly") || !canvas.IsReadOnly(name) {
				old.Add(name, cv.Get(name))
			}
		}
		return old.List()
	}
	if first := args.Values[0]; args.Len() == 1 && args.Name(0) == "" && (first.IsList() || first.IsNull()) {
		args = first.Items()
	}
	sets := false
	for i, v := range args.Values {
		if name := args.Name(i); name != "" {
			old.Add(name, cv.Get(name))
			cv.Set(c, name, v)
			sets = true
		} else if v.Kind() == value.Character {
			for _, name := range v.Strings() {
				old.Add(name, cv.Get(name))
			}
		} else {
			c.Warn("argument %d does not name a graphical parameter", i+1)
		}
	}
	if sets {
		return c.Invisible(old.List())
	} else if old.Len() == 1 {
		return old.Values[0]
	} else if old.Len() == 0 && args.Len() > 0 {
		return value.Null
	}
	return old.List()
}

func layout(c *rt.Call) value.Value {
	cells := c.Do("as.matrix", c.Arg("mat"))
	figures := value.Map(vec.As(c, cells, value.Integer).Ints(), func(i int32) int { return int(i) })
	count := slices.Max(append(figures, 1))
	for figure := 1; figure <= count; figure++ {
		if !slices.Contains(figures, figure) {
			panic(value.Errorf("layout matrix must contain at least one reference\nto each of the values {1 ... %d}", count))
		}
	}
	sizes := func(name string, n int) []float64 {
		if c.Arg(name).Kind() == value.Character {
			panic(c.Unsupported("sizes in centimetres"))
		}
		all := slices.Repeat([]float64{1}, n)
		if copy(all, c.Floats(name)); !(slices.Min(all) > 0) {
			panic(rt.Invalid(name))
		}
		return all
	}
	canvas.Of(c.Interp).SetLayout(canvas.Layout{
		Cells: figures, Widths: sizes("widths", cells.Dim()[1]), Heights: sizes("heights", cells.Dim()[0]), Respect: c.Bool("respect"),
	})
	return value.Int(count)
}
