package charts

import (
	"image"
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/isolines"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const gridFormals = "x = seq(0, 1, length.out = nrow(z)), y = seq(0, 1, length.out = ncol(z)), z, "

var surfaces = []rt.Builtin{
	{
		Name: "contour", Flags: rt.Generic | drawing,
		Formals: gridFormals + `nlevels = 10, levels = pretty(zlim, nlevels), labels = NULL, xlim, ylim, zlim, labcex = 0.6, drawlabels = TRUE, ` +
			`method = "flattest", vfont, axes = TRUE, frame.plot = axes, col = par("fg"), lty = par("lty"), lwd = par("lwd"), add = FALSE, ...`,
		Help: "Draws the level curves of a matrix of heights.", Example: "contour(outer(1:9, 1:9))",
		Fn: canvas.Draws(contour),
	},
	{
		Name: "image", Flags: rt.Generic | drawing,
		Formals: gridFormals + `zlim, xlim, ylim, col = hcl.colors(12, "YlOrRd", rev = TRUE), add = FALSE, xaxs = "i", yaxs = "i", xlab, ylab, breaks, useRaster, ...`,
		Help:    "Draws a matrix as coloured cells.", Example: "image(outer(1:9, 1:9))",
		Fn: canvas.Draws(drawImage),
	},
	{
		Name: "filled.contour", Flags: drawing,
		Formals: gridFormals + "xlim, ylim, zlim, levels = pretty(zlim, nlevels), nlevels = 20, color.palette, col, plot.title, plot.axes, key.title, " +
			`key.axes, key.border = NULL, asp = NA, xaxs = "i", yaxs = "i", las = 1, axes = TRUE, frame.plot = axes, ...`,
		Help: "Draws a matrix of heights as coloured bands, with a key.", Example: "filled.contour(outer(1:9, 1:9))",
		Fn: canvas.Draws(filledContour),
	},
}

// readGrid reads x, y and z, where x alone may be the matrix, or a list of all three.
func readGrid(p canvas.Pen) (g isolines.Grid, rows, columns int) {
	x, y, z := p.Arg("x"), p.Arg("y"), p.Arg("z")
	if x.IsList() {
		x, y, z = x.Field("x"), x.Field("y"), p.Or("z", x.Field("z")).Arg("z")
	} else if z.IsNull() {
		x, z = value.Null, x
	}
	if !z.IsMatrix() || !z.IsNumber() {
		panic(value.Errorf("'z' must be a matrix").WithHint("outer(x, y, f) evaluates a function on a grid"))
	}
	axis := func(v value.Value, n int) []float64 {
		if v.IsNull() {
			return ticks.Even(0, 1, n-1)
		}
		at := canvas.Numbers(p.C, v)
		for i := range at {
			if !value.IsFinite(at[i]) || i > 0 && at[i] <= at[i-1] {
				panic(value.Errorf("increasing 'x' and 'y' values expected"))
			}
		}
		return at
	}
	rows, columns = z.Dim()[0], z.Dim()[1]
	return isolines.Grid{X: axis(x, rows), Y: axis(y, columns), Z: z.Floats()}, rows, columns
}

// readSurface is readGrid for heights that are given at the nodes.
func readSurface(p canvas.Pen) isolines.Grid {
	g, rows, columns := readGrid(p)
	if len(g.X) != rows || len(g.Y) != columns {
		panic(value.Errorf("dimensions of 'x', 'y' and 'z' do not match"))
	} else if min(rows, columns) < 2 {
		panic(value.Errorf("no proper 'z' matrix specified"))
	}
	return g
}

func heightRange(p canvas.Pen, g isolines.Grid) (lo, hi float64) {
	if p.Has("zlim") {
		return canvas.Range(p.Floats("zlim"))
	}
	return canvas.Range(g.Z)
}

func contourLevels(p canvas.Pen, g isolines.Grid, n float64) []float64 {
	if lo, hi := heightRange(p, g); !p.Has("levels") && lo <= hi {
		return ticks.Pretty(lo, hi, int(min(p.Float("nlevels", n), 10000)))
	}
	return p.Floats("levels")
}

func onPage(cv *canvas.Canvas, points []scene.Point) []scene.Point {
	return value.Map(points, func(at scene.Point) scene.Point { return cv.Point(at.X, at.Y) })
}

func contour(p canvas.Pen) {
	g := readSurface(p)
	if !p.Bool("add", false) {
		p.Spanning("x", g.X).Spanning("y", g.Y).Open()
		p.Decorate(value.Null, value.Null)
	}
	page, cv, strokes, font := p.Page(), p.Canvas(), p.Strokes("col"), p.WithNum("cex", p.Float("labcex", 0.6)).Fonts()(0)
	labels := canvas.Cycle[value.Value](plotmath.Elements(p.C, p.Arg("labels")))
	var taken []scene.Point
	for i, level := range contourLevels(p, g, 10) {
		p.C.Poll()
		label := font.Set(p.C.Style().Float(level), 0)
		if len(labels) > 0 {
			label = plotmath.Set(labels.At(i), font, 0)
		}
		for _, line := range g.Lines(level) {
			line = onPage(cv, line)
			from, to, ok := flattest(line, label.Width+font.Size/2, cv.Plot, taken)
			if !ok || !p.Bool("drawlabels", true) {
				page.Line(line, strokes(i))
				continue
			}
			step := line[to].Sub(line[from])
			end := line[from].Add(step.Scale((label.Width + font.Size/2) / step.Length()))
			middle := line[from].Add(end).Scale(0.5)
			page.Draw(scene.Path{Parts: [][]scene.Point{line[:from+1], append([]scene.Point{end}, line[to:]...)}, Stroke: strokes(i)})
			page.Write(label.Place(middle, 0.5, 0.5, math.Atan(step.Y/step.X)*180/math.Pi, strokes(i).Colour))
			taken = append(taken, middle)
		}
	}
}

// flattest finds the most level stretch of a line that has room for a label, clear of the others.
func flattest(line []scene.Point, width float64, plot scene.Rect, taken []scene.Point) (from, to int, ok bool) {
	best, inside := math.Inf(1), plot.Inset(6, 6, 6, 6)
	for i, j := 0, 0; i < len(line); i++ {
		for j = max(i, j); j < len(line) && line[j].Sub(line[i]).Length() < width; {
			j++
		}
		if j == len(line) {
			break
		}
		middle, step := line[i].Add(line[j]).Scale(0.5), line[j].Sub(line[i])
		cost := math.Abs(step.Y)/step.Length() + line[(i+j)/2].Sub(middle).Length()/width
		if cost < best && inside.Contains(line[i]) && inside.Contains(line[j]) &&
			!slices.ContainsFunc(taken, func(other scene.Point) bool { return other.Sub(middle).Length() < 1.2*width }) {
			best, from, to, ok = cost, i, j, true
		}
	}
	return from, to, ok
}

// cellEdges returns the n+1 boundaries of cells, given those or the n midpoints.
func cellEdges(at []float64, n int) []float64 {
	switch {
	case len(at) == n+1:
		return at
	case len(at) != n || n == 0:
		panic(value.Errorf("dimensions of z are not length(x)(-1) times length(y)(-1)"))
	case n == 1:
		return []float64{at[0] - 1, at[0] + 1}
	}
	edges := []float64{at[0] - (at[1]-at[0])/2}
	for i := 1; i < n; i++ {
		edges = append(edges, (at[i-1]+at[i])/2)
	}
	return append(edges, at[n-1]+(at[n-1]-at[n-2])/2)
}

// isRegular reports whether edges fall evenly along a scale.
func isRegular(edges []float64, scale canvas.Scale) bool {
	even := ticks.Even(edges[0], edges[len(edges)-1], len(edges)-1)
	return !scale.IsLog && scale.From < scale.To && slices.EqualFunc(edges, even, func(a, b float64) bool { return math.Abs(a-b) < 1e-3*(even[1]-even[0]) })
}

// cellColours returns the function that gives a height its colour.
func cellColours(p canvas.Pen, g isolines.Grid) func(z float64) scene.Colour {
	fills, breaks := p.With("col", p.C.Arg("col")).Fills("col"), slices.Sorted(slices.Values(p.Floats("breaks")))
	if lo, hi := heightRange(p, g); lo == hi && breaks == nil {
		breaks = ticks.Even(lo-1, hi+1, len(fills))
	} else if breaks == nil {
		breaks = ticks.Even(lo, hi, len(fills))
	}
	if len(breaks) != len(fills)+1 {
		panic(value.Errorf("must have one more break than colour"))
	}
	return func(z float64) scene.Colour {
		if !(z >= breaks[0] && z <= breaks[len(fills)]) {
			return scene.Colour{}
		}
		band, _ := slices.BinarySearch(breaks[1:], z)
		return fills.At(band)
	}
}

func drawImage(p canvas.Pen) {
	g, rows, columns := readGrid(p)
	xs, ys, paint, adds := cellEdges(g.X, rows), cellEdges(g.Y, columns), cellColours(p, g), p.Bool("add", false)
	if p.Has("z") && p.Has("x") && p.Has("y") {
		p = p.OrStr("xlab", p.C.Label("x")).OrStr("ylab", p.C.Label("y"))
	}
	if !adds {
		p.Spanning("x", xs).Spanning("y", ys).OrStr("xaxs", "i").OrStr("yaxs", "i").Open()
	}
	page, cv := p.Page(), p.Canvas()
	cell := func(i, j, across, up int) scene.Rect {
		return scene.BoundsOf([]scene.Point{cv.Point(xs[i], ys[j]), cv.Point(xs[i+across], ys[j+up])})
	}
	// Viewers may blur a small image, and show seams between many small rectangles.
	if len(g.Z) > 400 && isRegular(xs, cv.X) && isRegular(ys, cv.Y) {
		pixels := image.NewNRGBA(image.Rect(0, 0, rows, columns))
		for k, z := range g.Z {
			pixels.SetNRGBA(k%rows, columns-1-k/rows, paint(z))
		}
		page.Add(&scene.Raster{Rect: cell(0, 0, rows, columns), Image: pixels})
	} else {
		for k, z := range g.Z {
			page.Polygon(cell(k%rows, k/rows, 1, 1).Corners(), paint(z), scene.Stroke{})
		}
	}
	if !adds {
		p.Decorate(p.Arg("x"), p.Arg("y"))
	}
}

func filledContour(p canvas.Pen) {
	c, cv, g := p.C, p.Canvas(), readSurface(p)
	levels := contourLevels(p, g, 20)
	if len(levels) < 2 {
		panic(value.Errorf("no contour values"))
	}
	count := value.Int(len(levels) - 1)
	if p.Has("color.palette") {
		p = p.Or("col", c.Invoke(c.Arg("color.palette"), count))
	}
	p = p.Or("col", c.Do("rev", c.Do("hcl.colors", count, value.Str("YlOrRd")))).OrStr("xaxs", "i").OrStr("yaxs", "i")
	m, keyWidth := [4]float64(cv.Get("mar").Floats()), 7*cv.LineHeight()/cv.Number("cex")
	layout := canvas.Layout{Cells: []int{2, 1}, Widths: []float64{max(cv.Inner.Width()-keyWidth, 1), keyWidth}, Heights: []float64{1}}
	cv.WholePage(layout, [4]float64{m[0], 1, m[2], m[1]}, [4]float64{}, func() {
		cv.Set(c, "las", c.Arg("las"))
		p.WithNum("xlim", 0, 1).WithNum("ylim", levels[0], levels[len(levels)-1]).Without("asp").Open()
		p.Using("border", "key.border").Rects([]float64{0}, levels[:len(levels)-1], []float64{1}, levels[1:])
		if p.Run("key.axes"); !c.Has("key.axes") {
			p.Frame().Axis(4)
		}
		p.Run("key.title")
		cv.Set(c, "mar", value.Nums(m[0], m[1], m[2], 1))
		p.Spanning("x", g.X).Spanning("y", g.Y).Open()
		for i, fills := 1, p.Fills("col"); i < len(levels); i++ {
			cells := value.Map(g.Band(levels[i-1], levels[i]), func(cell []scene.Point) []scene.Point { return onPage(cv, cell) })
			p.Page().Draw(scene.Path{Parts: cells, Closed: true, Fill: fills.At(i - 1), Stroke: scene.Stroke{Colour: fills.At(i - 1), Width: 0.4}})
		}
		p.Run("plot.axes")
		p.Run("plot.title")
		p.With("frame.plot", c.Arg("frame.plot")).With("axes", value.Bool(c.Bool("axes") && !c.Has("plot.axes"))).Decorate(value.Null, value.Null)
	})
}
