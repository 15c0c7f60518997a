package charts

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var dots = []rt.Builtin{
	{
		Name: "stripchart", Flags: rt.Generic | drawing,
		Formals: `x, method = "overplot", jitter = 0.1, offset = 1/3, vertical = FALSE, group.names, add = FALSE, at = NULL, xlim = NULL, ylim = NULL, ` +
			`ylab = NULL, xlab = NULL, dlab = "", glab = "", log = "", pch = 0, col = par("fg"), cex = par("cex"), axes = TRUE, frame.plot = axes, ...`,
		Help: "Draws each sample as points along a line.", Example: `stripchart(len ~ dose, ToothGrowth, method = "stack")`,
		Fn: canvas.Draws(func(p canvas.Pen) { stripchart(p, groupsOf(p.Arg("x"))) }),
	},
	{
		Name: "stripchart.formula", Formals: "x, data = NULL, dlab = NULL, ..., subset, na.action = NULL", Flags: drawingMethod,
		Help: "Draws a response as points along a line for each group.",
		Fn: func(c *rt.Call) value.Value {
			model, p := canvas.ReadFormula(c, "x")
			groups, response, _ := splitResponse(p, model)
			stripchart(p.OrStr("dlab", response).Or("vertical", p.Arg("vert")), groups)
			return value.Null
		},
	},
	{
		Name: "dotchart", Flags: drawing,
		Formals: `x, labels = NULL, groups = NULL, gdata = NULL, offset = 1/8, ann = par("ann"), xaxt = par("xaxt"), frame.plot = TRUE, log = "", ` +
			`cex = par("cex"), pt.cex = cex, pch = 21, gpch = 21, bg = par("bg"), color = par("fg"), gcolor = par("fg"), lcolor = "gray", ` +
			"xlim, main = NULL, xlab = NULL, ylab = NULL, ...",
		Help: "Draws Cleveland's dot plot of labelled values.", Example: "dotchart(VADeaths)",
		Fn: canvas.Draws(func(p canvas.Pen) { p.Canvas().Borrow(func() { dotchart(p) }) }),
	},
	{
		Name: "symbols", Flags: drawing, Unsupported: "stars thermometers boxplots",
		Formals: `x, y = NULL, circles, squares, rectangles, stars, thermometers, boxplots, inches = TRUE, add = FALSE, fg = par("col"), bg = NA, ` +
			"xlab = NULL, ylab = NULL, main = NULL, xlim = NULL, ylim = NULL, ...",
		Help: "Draws circles, squares or rectangles whose sizes show a third variable.", Example: "with(trees, symbols(Height, Volume, circles = Girth, inches = 0.2))",
		Fn: canvas.Draws(symbols),
	},
	{
		Name: "sunflowerplot", Formals: "x, y = NULL, ..., add = FALSE, pch = 16, size = 1/8, seg.col = 2, seg.lwd = 1.5", Flags: rt.Generic | drawing,
		Help: "Draws a scatter plot with a petal for each repeat of a point.", Example: "sunflowerplot(mtcars$cyl, mtcars$gear)",
		Fn: canvas.Draws(func(p canvas.Pen) { sunflowers(p, canvas.CallCoordinates(p.C)) }),
	},
	{
		Name: "smoothScatter", Formals: "x, y = NULL, nbin = 128, bandwidth, colramp, nrpoints = 100, ret.selection = FALSE, ...", Flags: drawing, Unsupported: "ret.selection",
		Help: "Shades the density of many points, and draws the most isolated.", Example: "smoothScatter(rnorm(200), rnorm(200))",
		Fn: func(c *rt.Call) value.Value {
			smoothScatter(canvas.OpenPen(c, c.Dot), canvas.CallCoordinates(c))
			return value.Null
		},
	},
	{
		Name: "sunflowerplot.formula", Formals: "formula, data = NULL, ..., subset", Flags: drawingMethod,
		Help: "Draws a sunflower plot of a response against one variable.",
		Fn: func(c *rt.Call) value.Value {
			model, p := readPair(c)
			sunflowers(p, canvas.Pair(c, model.Values[1], model.Values[0], model.Names[1], model.Names[0]))
			return value.Null
		},
	},
}

func stripchart(p canvas.Pen, groups value.Items) {
	samples := value.Map(groups.Values, func(v value.Value) []float64 { return canvas.Numbers(p.C, v) })
	o, at := orientation{!p.Bool("vertical", false)}, p.OrNum("at", canvas.Index(len(samples))...).Floats("at")
	method := rt.MatchChoice(value.Str(p.Str("method", "overplot")), []string{"overplot", "jitter", "stack"})
	if len(at) != len(samples) {
		panic(value.Errorf("'at' must have length equal to the number %d of groups", len(samples)))
	}
	jitter := p.Float("jitter", 0.1)
	if !p.Bool("add", false) {
		room := []float64{1, float64(len(at))}
		if method == "jitter" && len(at) > 1 {
			room = []float64{1 - 2*jitter, room[1] + 2*jitter}
		} else if method == "stack" && len(at) > 1 {
			room[1] += 0.5
		}
		openStrips(p, o, room, at, samples, p.Or("group.names", value.StringsOrNull(groups.Names)).Arg("group.names"))
	}
	cv, side := p.Canvas(), 1+int(value.BoolToInt(o.isLevel))
	rise := p.Float("offset", 1.0/3) * p.Float("cex", 1) * cv.Get("cxy").FloatAt(side-1)
	for i, sample := range samples {
		places := slices.Repeat(at[i:i+1], len(sample))
		if method == "jitter" {
			places = p.C.Do("runif", value.Int(len(sample)), value.Float(at[i]-jitter), value.Float(at[i]+jitter)).Floats()
		}
		for j, seen := 0, map[float64]float64{}; j < len(sample) && method == "stack"; j++ {
			places[j] += seen[sample[j]] * rise
			seen[sample[j]]++
		}
		p.OrNum("pch", 0).Nth(i, "col", "pch", "cex", "bg").Points(o.swap(places, sample))
	}
}

func openStrips(p canvas.Pen, o orientation, room, at []float64, samples [][]float64, names value.Value) {
	across, along := o.axes()
	groupSide, valueSide := o.sides()
	p.Spanning(across, room).Spanning(along, samples...).Open()
	if p.Bool("axes", true) {
		if p.Frame().Axis(valueSide); len(at) > 1 {
			p.NamedAxis(groupSide, at, names)
		}
	}
	if p.Bool("frame.plot", p.Bool("axes", true)) {
		p.Frame().Box()
	}
	p.Or(along+"lab", p.Arg("dlab")).Or(across+"lab", p.Arg("glab")).Annotate()
}

// dotRows returns the height of each value, and that of each group's heading. The first group is on top.
func dotRows(n int, groups value.Value) (rows, headings []float64) {
	if groups.IsNull() {
		return canvas.Index(n), nil
	}
	codes, order := vec.Recycle(groups, n).Ints(), vec.Positions(n)
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(codes[j], codes[i]) })
	rows, headings = make([]float64, n), slices.Repeat([]float64{math.NaN()}, len(frame.Levels(groups)))
	height := 0.0
	for k, i := range order {
		if height++; k > 0 && codes[i] != codes[order[k-1]] {
			height += 2
		}
		if rows[i] = height; codes[i] > 0 {
			headings[codes[i]-1] = height + 1
		}
	}
	return rows, headings
}

func dotchart(p canvas.Pen) {
	c, cv, x := p.C, p.Canvas(), p.C.Arg("x")
	if !x.IsNumber() {
		panic(value.Errorf("'x' must be a numeric vector or matrix"))
	}
	if x.IsMatrix() {
		columns := c.Do("col", x).Bare()
		if names := x.DimNames(1); names != nil {
			columns = frame.NewFactor(slices.Clone(columns.Ints()), slices.Clone(names))
		}
		p = p.Or("labels", value.StringsOrNull(x.DimNames(0))).Or("groups", columns)
	}
	groups, labels := p.Arg("groups"), p.Or("labels", x.NamesValue()).Arg("labels")
	if !groups.IsNull() {
		groups = frame.AsFactor(c, groups).Share()
	}
	if p.Has("cex") {
		cv.Set(c, "cex", value.Float(p.Float("cex", 1)))
	}
	p = p.WithNum("cex", p.Float("pt.cex", cv.Number("cex"))/cv.Number("cex"))
	texts, headings, font := c.AsStrings(labels), groups.Attr("levels").Strings(), p.Plain().Fonts()(0)
	lines := 0.0
	for _, text := range slices.Concat(texts, headings) {
		lines = max(lines, font.Set(text, 0).Width/cv.LineHeight())
	}
	margins, indent := slices.Clone(cv.Get("mar").Floats()), float64(min(len(headings), 1))*0.6
	margins[1] = max(margins[1], lines+indent+1.5+2*float64(min(p.Arg("ylab").Len(), 1)))
	cv.Set(c, "mar", value.Floats(margins))
	rows, headingRows := dotRows(x.Len(), groups)
	_, top := canvas.Range(rows, headingRows)
	p.Spanning("x", x.Floats()).WithNum("ylim", 0, top+1).WithStr("yaxs", "i").Open()
	p.Plain().With("col", c.Arg("lcolor")).WithNum("lty", 3).Rules(2, rows...)
	write := func(texts canvas.Cycle[string], rows []float64, line float64, inks canvas.Cycle[scene.Colour]) {
		for i, row := range rows {
			p.Plain().WithNum("las", 2).MarginText(font.Set(texts.At(i), 0), 2, line, cv.Y.Fraction(row), 0, inks.At(i))
		}
	}
	write(texts, rows, lines+0.5, p.Using("col", "color").Colours("col"))
	write(headings, headingRows, lines+indent+0.5, p.Using("col", "gcolor").Colours("col"))
	p = p.OrStr("bg", "white")
	p.OrNum("pch", 21).Using("col", "color").Points(x.Floats(), rows)
	p.With("pch", c.Arg("gpch")).Using("col", "gcolor").Points(p.Floats("gdata"), headingRows)
	p.WithStr("yaxt", "n").Without("ylab").Decorate(value.Null, value.Null)
	p.Plain().With("ylab", p.Arg("ylab")).WithNum("line", margins[1]-1.2).Titles()
}

func symbols(p canvas.Pen) {
	data, cv, isRound := canvas.CallCoordinates(p.C), p.Canvas(), p.Has("circles")
	sizes := p.Or("circles", p.Arg("squares")).Or("circles", p.Arg("rectangles")).Floats("circles")
	widths, heights := canvas.Cycle[float64](sizes), canvas.Cycle[float64](sizes)
	if p.Has("rectangles") {
		widths, heights = sizes[:len(sizes)/2], sizes[len(sizes)/2:]
	} else if len(sizes) == 0 {
		panic(value.Errorf("exactly one symbol type must be specified"))
	}
	_, largest := canvas.Range(sizes)
	inches := p.Float("inches", 1)
	if !p.Bool("add", false) {
		roomy := func(x []float64) []float64 {
			lo, hi := canvas.Range(x)
			if inches == 0 {
				return []float64{lo - largest, hi + largest}
			}
			return []float64{lo - 0.1*(hi-lo), hi + 0.1*(hi-lo)}
		}
		p.Spanning("x", roomy(data.X)).Spanning("y", roomy(data.Y)).Without("fg").WithStr("type", "n").Plot(data)
	}
	unit := scene.Point{X: 1, Y: 1}.Scale(inches * scene.Inch / largest)
	if inches == 0 {
		if unit = cv.Point(1, 1).Sub(cv.Point(0, 0)); !p.Has("rectangles") {
			unit.Y = unit.X
		}
	}
	paint := p.Using("border", "fg").Using("col", "bg").Shapes()
	for i, at := range cv.Points(data.X, data.Y) {
		if half := (scene.Point{X: widths.At(i) * unit.X / 2, Y: heights.At(i) * unit.Y / 2}); isRound && half.IsFinite() {
			paint(i, scene.Circle(at, 2*half.X))
		} else {
			paint(i, scene.BoundsOf([]scene.Point{at.Sub(half), at.Add(half)}).Corners())
		}
	}
}

func sunflowers(p canvas.Pen, data canvas.XY) {
	if p = p.OrNum("pch", 16).OrNum("cex", 0.8); p.Bool("add", false) {
		p.Points(data.X, data.Y)
	} else {
		p.Plot(data)
	}
	points, repeats, drawn := p.Canvas().Points(data.X, data.Y), map[scene.Point]float64{}, map[scene.Point]float64{}
	for _, at := range points {
		repeats[at]++
	}
	var petals [][]scene.Point
	for _, at := range points {
		if drawn[at]++; repeats[at] > 1 {
			petals = append(petals, []scene.Point{at, at.Add(scene.Point{Y: p.Float("size", 0.125) * scene.Inch}.Rotate(360 * drawn[at] / repeats[at]))})
		}
	}
	p.Page().Draw(scene.Path{Parts: petals, Stroke: p.OrNum("seg.col", 2).OrNum("seg.lwd", 1.5).Using("col", "seg.col").Using("lwd", "seg.lwd").Stroke()})
}

func smoothScatter(p canvas.Pen, data canvas.XY) {
	c, n := p.C, min(max(p.C.Count("nbin"), 2), 1000)
	x, y := canvas.Complete(data.X, data.Y)
	var widths, limits []float64
	for k, along := range [][]float64{x, y} {
		width := c.Do("diff", c.Do("quantile", value.Nums(along...), value.Nums(0.05, 0.95))).FloatAt(0) / 25
		if p.Has("bandwidth") {
			width = canvas.Cycle[float64](p.Floats("bandwidth")).At(k)
		}
		lo, hi := canvas.Range(along)
		widths, limits = append(widths, 4*width), append(limits, lo-1.5*width, hi+1.5*width) // kde2d takes four standard deviations
	}
	grid := c.Do("MASS::kde2d", value.Nums(x...), value.Nums(y...), value.Floats(widths), value.Int(n), value.Nums(limits...)).Share()
	if !p.Has("colramp") {
		p = p.With("colramp", c.Do("colorRampPalette", c.Do("c", value.Str("white"), c.Do("RColorBrewer::brewer.pal", value.Int(9), value.Str("Blues")))))
	}
	shades := c.Do("^", grid.Field("z"), value.Float(0.25))
	if p.Has("transformation") {
		shades = c.Invoke(p.Arg("transformation"), grid.Field("z"))
	}
	c.DoWith("image", value.Of(grid.Field("x"), grid.Field("y"), shades).With("col", c.Invoke(p.Arg("colramp"), value.Int(256))).
		With("xlab", p.OrStr("xlab", data.XLabel).Arg("xlab")).With("ylab", p.OrStr("ylab", data.YLabel).Arg("ylab")).
		Join(p.Dots().Without("xlab", "ylab", "col", "pch", "cex", "transformation")))
	heights, order := grid.Field("z").Floats(), vec.Positions(len(x))
	node := func(at, lo, hi float64) int { return int(math.Round((at - lo) / (hi - lo) * float64(n-1))) }
	height := func(i int) float64 {
		return heights[node(x[i], limits[0], limits[1])+n*node(y[i], limits[2], limits[3])]
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(height(i), height(j)) })
	order = order[:int(min(max(p.Float("nrpoints", 100), 0), float64(len(order))))]
	p.OrStr("pch", ".").Points(value.Map(order, func(i int) float64 { return x[i] }), value.Map(order, func(i int) float64 { return y[i] }))
}
