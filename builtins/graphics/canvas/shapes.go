package canvas

import (
	"math"
	"slices"

	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Marks draws plotting symbols at places on the page, and takes over the slice.
func (p Pen) Marks(at []scene.Point) {
	pch := p.Par("pch")
	if pch.IsList() {
		pch = vec.Combine(p.C, pch.Items(), true, false)
	}
	symbols, sizes, inks, fills := Cycle[int](Symbols(pch)), p.Sizes(), p.Colours("col"), p.Fills("bg")
	widths := Cycle[float64](vec.Floats(p.C, p.Par("lwd")))
	p.Page().Scatter(at, max(len(symbols), len(sizes), len(inks), len(fills), len(widths)) == 1, func(i int) scene.Mark {
		width := NewStroke(scene.Colour{}, widths.At(i), "", false).Width
		return scene.Mark{Symbol: symbols.At(i), Size: sizes.At(i), Colour: inks.At(i), Fill: fills.At(i), Width: width}
	})
}

// Points draws plotting symbols.
func (p Pen) Points(x, y []float64) { p.Marks(p.Canvas().Points(x, y)) }

// Lines joins points.
func (p Pen) Lines(x, y []float64) { p.Page().Line(p.Canvas().Points(x, y), p.Stroke()) }

// Trace draws data as the argument type asks.
func (p Pen) Trace(x, y []float64) {
	page, cv, kind := p.Page(), p.Canvas(), p.Str("type", "p")
	if len(kind) > 1 {
		p.C.Warn("plot type '%s' will be truncated to first character", kind)
		kind = kind[:1]
	}
	switch kind {
	case "l", "o":
		p.Lines(x, y)
	case "b", "c":
		page.Draw(scene.Path{Parts: shortened(cv.Points(x, y), 0.6*cv.FontSize()), Stroke: p.Stroke()})
	case "s", "S":
		page.Line(Steps(cv.Points(x, y), kind == "s"), p.Stroke())
	case "h":
		floor := []float64{0}
		if cv.Y.IsLog {
			floor[0] = cv.Y.At(0)
		}
		p.Segments(x, floor, x, y)
	case "p", "n":
	default:
		panic(value.Errorf("invalid plot type '%s'", kind))
	}
	if kind == "p" || kind == "o" || kind == "b" {
		p.Points(x, y)
	}
}

// shortened returns the segments between points, less a gap at each end.
func shortened(points []scene.Point, gap float64) (segments [][]scene.Point) {
	for i := 1; i < len(points); i++ {
		if step := points[i].Sub(points[i-1]); step.Length() > 2*gap {
			step = step.Scale(gap / step.Length())
			segments = append(segments, []scene.Point{points[i-1].Add(step), points[i].Sub(step)})
		}
	}
	return segments
}

// Steps returns the staircase through points, moving across first or upwards first.
func Steps(points []scene.Point, acrossFirst bool) (stairs []scene.Point) {
	for i, to := range points {
		if i > 0 && acrossFirst {
			stairs = append(stairs, scene.Point{X: to.X, Y: points[i-1].Y})
		} else if i > 0 {
			stairs = append(stairs, scene.Point{X: points[i-1].X, Y: to.Y})
		}
		stairs = append(stairs, to)
	}
	return stairs
}

// Pairs calls draw with the two ends of each element, after recycling.
func (p Pen) Pairs(x0, y0, x1, y1 Cycle[float64], draw func(i int, from, to scene.Point)) {
	cv := p.Canvas()
	for i := range CommonLength(len(x0), len(y0), len(x1), len(y1)) {
		draw(i, cv.Point(x0.At(i), y0.At(i)), cv.Point(x1.At(i), y1.At(i)))
	}
}

// Segments draws separate straight lines.
func (p Pen) Segments(x0, y0, x1, y1 []float64) {
	page, strokes := p.Page(), p.Strokes("col")
	p.Pairs(x0, y0, x1, y1, func(i int, from, to scene.Point) { page.Segment(from, to, strokes(i)) })
}

// Arrows draws segments with heads, as the arguments length, angle and code ask.
func (p Pen) Arrows(x0, y0, x1, y1 []float64) {
	page, strokes := p.Page(), p.Strokes("col")
	length, angle, code := p.Float("length", 0.25)*scene.Inch, p.Float("angle", 30), int(p.Float("code", 2))
	p.Pairs(x0, y0, x1, y1, func(i int, from, to scene.Point) {
		parts := [][]scene.Point{{from, to}}
		if code&1 != 0 {
			parts = append(parts, scene.ArrowHead(to, from, length, angle))
		}
		if code&2 != 0 {
			parts = append(parts, scene.ArrowHead(from, to, length, angle))
		}
		page.Draw(scene.Path{Parts: parts, Stroke: strokes(i)})
	})
}

// Shapes returns a function that paints polygon i as col, border, density and angle ask.
func (p Pen) Shapes() func(i int, outline []scene.Point) {
	densities, angles := Cycle[float64](p.Floats("density")), Cycle[float64](p.OrNum("angle", 45).Floats("angle"))
	if len(densities) > 0 {
		p = p.Or("col", p.Par("fg"))
		p = p.Or("border", p.Arg("col"))
	}
	page, fills, edges := p.Page(), p.Fills("col"), p.Or("border", p.Par("fg")).Strokes("border")
	return func(i int, outline []scene.Point) {
		p.C.Poll()
		fill := fills.At(i)
		if density := densities.At(i); len(densities) > 0 && density >= 0 {
			if runs := scene.FiniteRuns(outline); density > 0 && len(runs) == 1 {
				page.Draw(scene.Path{Parts: scene.Hatch(runs[0], scene.Inch/density, angles.At(i)), Stroke: NewStroke(fill, p.Number("lwd"), "", false)})
			}
			fill = scene.Colour{}
		}
		page.Polygon(outline, fill, edges(i))
	}
}

// Polygons draws shapes, which missing values separate.
func (p Pen) Polygons(x, y []float64) {
	paint := p.Shapes()
	for i, outline := range scene.FiniteRuns(p.Canvas().Points(x, y)) {
		paint(i, outline)
	}
}

// Rects draws rectangles.
func (p Pen) Rects(left, bottom, right, top []float64) {
	paint := p.Shapes()
	p.Pairs(left, bottom, right, top, func(i int, from, to scene.Point) {
		if from.IsFinite() && to.IsFinite() {
			paint(i, scene.BoundsOf([]scene.Point{from, to}).Corners())
		}
	})
}

// Rules draws lines right across the plot, at places along a side.
func (p Pen) Rules(side int, at ...float64) {
	page, cv, strokes := p.Page(), p.Canvas(), p.Strokes("col")
	for i, x := range at {
		f := cv.Along(side).Fraction(x)
		page.Segment(onSide(cv.Plot, side, f, 0), onSide(cv.Plot, (side+1)%4+1, f, 0), strokes(i))
	}
}

// Slope draws the line with an intercept and a slope. On logarithmic axes they refer to the
// logarithms, unless the argument untf is set.
func (p Pen) Slope(a, b float64) {
	cv := p.Canvas()
	if p.Bool("untf", false) {
		x := value.Map(ticks.Even(0, 1, 100), cv.X.At)
		p.Lines(x, value.Map(x, func(x float64) float64 { return a + b*x }))
		return
	}
	up := func(x float64) float64 { return (a + b*x - cv.Y.From) / (cv.Y.To - cv.Y.From) }
	p.Page().Segment(cv.Plot.At(0, up(cv.X.From)), cv.Plot.At(1, up(cv.X.To)), p.Stroke())
}

// Fonts returns the font of each element, as cex and font ask.
func (p Pen) Fonts() func(i int) scene.Font {
	sizes, faces := p.Sizes(), Cycle[float64](vec.Floats(p.C, p.Par("font")))
	return func(i int) scene.Font {
		size := sizes.At(i)
		if !(size > 0 && size < 1e4) {
			size = p.Canvas().FontSize()
		}
		return scene.Font{Face: FaceOf(faces.At(i)), Size: size}
	}
}

// Text writes labels at points, as adj, pos, offset and srt ask.
func (p Pen) Text(x, y []float64, labels value.Value) {
	page, cv, fonts, inks := p.Page(), p.Canvas(), p.Fonts(), p.Colours("col")
	points, texts := Cycle[scene.Point](cv.Points(x, y)), Cycle[value.Value](plotmath.Elements(p.C, labels))
	adj, sides := append(slices.Clone(vec.Floats(p.C, p.Par("adj"))), 0.5), Cycle[float64](p.Floats("pos"))
	gap, angle := p.Float("offset", 0.5)*1.2*cv.FontSize(), p.Number("srt")
	for i := range CommonLength(len(points), len(texts)) {
		p.C.Poll()
		at, across, up := points.At(i), orElse(adj[0], 0.5), orElse(adj[1], 0.5)
		if side := sides.At(i); side >= 1 && side <= 4 {
			away := outwards(int(side))
			at, across, up = at.Add(away.Scale(gap)), 0.5-away.X/2, 0.5-away.Y/2
		}
		page.Write(plotmath.Set(texts.At(i), fonts(i), across).Place(at, across, up, angle, inks.At(i)))
	}
}

func orElse(x, fallback float64) float64 {
	if math.IsNaN(x) {
		return fallback
	}
	return x
}

// Lowess draws a smooth curve through points.
func (p Pen) Lowess(x, y []float64, span float64, iterations int) {
	if x, y = Complete(x, y); len(x) > 0 {
		curve := p.C.Do("lowess", value.Floats(x), value.Floats(y), value.Float(span), value.Int(iterations))
		p.Lines(curve.Field("x").Floats(), curve.Field("y").Floats())
	}
}
