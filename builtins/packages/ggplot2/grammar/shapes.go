package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func drawPoints(b *brush) { b.scatter(1) }

func (b *brush) scatter(enlarge float64) {
	shapes, sizes, rims, inks, fills := symbols(b.get("shape")), b.cycle("size"), b.cycle("stroke"), b.paints("colour", true), b.paints("fill", true)
	b.page.Scatter(b.places(), !b.varies("shape", "size", "stroke", "colour", "fill", "alpha"), func(i int) scene.Mark {
		rim := rims.At(i) * 96 / 25.4 / 2
		size := (enlarge*sizes.At(i)*pointsPerMM + rim) / 0.6
		return scene.Mark{Symbol: shapes.At(i), Size: math.Round(size*20) / 20, Colour: inks(i), Fill: fills(i), Width: rim * canvas.PointsPerLwd}
	})
}

// line draws a line with the heads that the layer's arrow asks for.
func (b *brush) line(points []scene.Point, stroke scene.Stroke) {
	b.page.Line(points, stroke)
	if !b.layer.has("arrow") || len(points) < 2 {
		return
	}
	arrow, last := b.layer.part("arrow"), len(points)-1
	for end, pair := range [][2]scene.Point{{points[1], points[0]}, {points[last-1], points[last]}} {
		if arrow.str("ends", "last") == [2]string{"last", "first"}[end] {
			continue
		}
		head := scene.ArrowHead(pair[0], pair[1], lengthsOf(arrow.get("length"), 18).At(0), arrow.float("angle", 30))
		if stroke.Dashes = ""; arrow.str("type", "open") == "closed" {
			b.page.Polygon(head, stroke.Colour, stroke)
		} else {
			b.page.Line(head, stroke)
		}
	}
}

func drawPaths(all *brush) {
	all.eachGroup(func(b *brush) {
		points, strokes := b.pairs("x", "y"), b.strokes(true)
		if !b.varies("colour", "alpha", "linewidth") {
			b.line(b.trace(points...), strokes(0))
			return
		}
		for i := 1; i < len(points); i++ {
			b.page.Line(b.trace(points[i-1:i+1]...), strokes(i-1))
		}
	})
}

func drawSteps(all *brush) {
	all.eachGroup(func(b *brush) {
		b.line(b.trace(canvas.Steps(b.pairs("x", "y"), b.layer.str("direction", "hv") != "vh")...), b.strokes(true)(0))
	})
}

// join draws a line from each of one set of points to its partner in another.
func (b *brush) join(from, to []scene.Point, fades bool) {
	strokes := b.strokes(fades)
	for i := range from {
		b.line(b.trace(from[i], to[i]), strokes(i))
	}
}

func drawSegments(b *brush) { b.join(b.pairs("x", "y"), b.pairs("xend", "yend"), true) }

// drawCurves joins the ends with parabolas, which bulge to the right for a positive curvature.
func drawCurves(b *brush) {
	ends, strokes := b.pairs("xend", "yend"), b.strokes(true)
	for i, from := range b.places() {
		chord := b.place(ends[i]).Sub(from)
		bulge := chord.Rotate(-90).Scale(2 * b.layer.float("curvature", 0.5))
		b.line(value.Map(ticks.Even(0, 1, 40), func(t float64) scene.Point { return from.Add(chord.Scale(t)).Add(bulge.Scale(t * (1 - t))) }), strokes(i))
	}
}

// drawLogTicks marks 1 to 9 times each power of ten, along axes that show common logarithms.
func drawLogTicks(b *brush) {
	for _, side := range b.layer.str("sides", "bl") {
		along := b.view.flipIf(side == 'l' || side == 'r')
		edge := float64(value.BoolToInt(side == 't' || side == 'r'))
		inward := along.place(scene.Point{Y: 1 - edge}).Sub(along.place(scene.Point{Y: edge}))
		for power := max(math.Floor(along.ranges[0][0]), -50); power <= min(along.ranges[0][1], 50); power++ {
			for k, millimetres := range []float64{3, 1, 1, 1, 2, 1, 1, 1, 1} {
				at := along.place(scene.Point{X: along.fraction(0, power+math.Log10(float64(k+1))), Y: edge})
				b.page.Line([]scene.Point{at, at.Add(inward.Scale(millimetres * pointsPerMM / inward.Length()))}, b.strokes(true)(0))
			}
		}
	}
}

func drawRanges(b *brush) { b.join(b.pairs("x", "ymin"), b.pairs("x", "ymax"), true) }

func drawErrorBars(b *brush) {
	drawRanges(b)
	b.join(b.pairs("xmin", "ymin"), b.pairs("xmax", "ymin"), true)
	b.join(b.pairs("xmin", "ymax"), b.pairs("xmax", "ymax"), true)
}

func drawPointRanges(b *brush) {
	drawRanges(b)
	b.scatter(b.layer.float("fatten", 4))
}

func drawRules(b *brush) {
	b.put("low", math.Inf(-1)).put("high", math.Inf(1))
	if b.layer.geom.needs == "xintercept" {
		b.join(b.pairs("xintercept", "low"), b.pairs("xintercept", "high"), true)
	} else {
		b.join(b.pairs("low", "yintercept"), b.pairs("high", "yintercept"), true)
	}
}

func drawSlopes(b *brush) {
	slopes, intercepts := b.nums("slope"), b.nums("intercept")
	ends := value.Map(b.ranges[0][:], func(x float64) []scene.Point {
		return value.Map(vec.Positions(b.rows), func(i int) scene.Point { return b.at(x, intercepts[i]+slopes[i]*x) })
	})
	b.join(ends[0], ends[1], true)
}

func drawRug(b *brush) {
	for _, side := range b.layer.str("sides", "bl") {
		edge, depth := 0.0, 0.03
		if side == 't' || side == 'r' {
			edge, depth = 1, 0.97
		}
		at := func(level float64) []scene.Point {
			return value.Map(b.pairs("x", "y"), func(p scene.Point) scene.Point {
				if side == 'b' || side == 't' {
					return scene.Point{X: p.X, Y: level}
				}
				return scene.Point{X: level, Y: p.Y}
			})
		}
		b.join(at(edge), at(depth), true)
	}
}

func (b *brush) rects(low, high string) {
	paint, far := b.shapes(), b.pairs("xmax", high)
	for i, near := range b.pairs("xmin", low) {
		if near.IsFinite() && far[i].IsFinite() {
			paint(i, scene.BoundsOf([]scene.Point{near, far[i]}).Corners()...)
		}
	}
}

func drawRects(b *brush) { b.rects("ymin", "ymax") }

// crossLines draws a heavier line across each box.
func (b *brush) crossLines(level string, fatten float64) {
	heavy := b.on(b.take(vec.Positions(b.rows)).put("linewidth", over(b.nums("linewidth"), 1/b.layer.float("fatten", fatten))...))
	heavy.join(b.pairs("xmin", level), b.pairs("xmax", level), false)
}

func drawCrossbars(b *brush) {
	drawRects(b)
	b.crossLines("y", 2.5)
}

func drawHexagons(b *brush) {
	paint, x, y, w, h := b.shapes(), b.nums("x"), b.nums("y"), b.nums("width"), b.nums("height")
	for i := range x {
		paint(i, value.Map([]float64{30, 90, 150, 210, 270, 330}, func(angle float64) scene.Point {
			corner := scene.Point{X: 1 / math.Sqrt(3)}.Rotate(angle)
			return b.at(x[i]+corner.X*w[i], y[i]+corner.Y*h[i])
		})...)
	}
}

func drawPolygons(all *brush) { all.eachGroup(func(b *brush) { b.shapes()(0, b.pairs("x", "y")...) }) }

// drawBands outlines each band in its own colour, which hides the seams between its cells.
func drawBands(all *brush) {
	all.eachGroup(func(b *brush) {
		fill := b.paints("fill", true)(0)
		b.page.Polygon(b.places(), fill, scene.Stroke{Colour: fill, Width: 0.4})
	})
}

// band fills between ymin and ymax, in pieces where either is missing.
func (b *brush) band() {
	lower, upper, fill := b.pairs("x", "ymin"), b.pairs("x", "ymax"), b.paints("fill", true)(0)
	for start, i := 0, 0; i <= len(lower); i++ {
		if i == len(lower) || !lower[i].IsFinite() || !upper[i].IsFinite() {
			back := slices.Clone(lower[start:i])
			slices.Reverse(back)
			b.page.Polygon(b.trace(slices.Concat(upper[start:i], back)...), fill, scene.Stroke{})
			start = i + 1
		}
	}
}

func (b *brush) edges(names ...string) {
	for _, name := range names {
		b.page.Line(b.trace(b.pairs("x", name)...), b.strokes(false)(0))
	}
}

func drawRibbons(all *brush) { all.eachGroup(func(b *brush) { b.band(); b.edges("ymin", "ymax") }) }

func drawAreas(all *brush) { all.eachGroup(func(b *brush) { b.band(); b.edges("ymax") }) }

func drawSmooths(all *brush) { all.eachGroup(func(b *brush) { b.band(); b.edges("y") }) }

func drawBoxes(b *brush) {
	b.join(b.pairs("x", "upper"), b.pairs("x", "ymax"), false)
	b.join(b.pairs("x", "lower"), b.pairs("x", "ymin"), false)
	if share := b.layer.float("staplewidth", 0); share > 0 {
		staples := b.narrowed(share)
		staples.crossLines("ymin", 1)
		staples.crossLines("ymax", 1)
	}
	if b.layer.flag("notch", false) && b.has("notchupper") {
		b.notchedBoxes()
	} else {
		b.rects("lower", "upper")
		b.crossLines("middle", 2)
	}
	for i, outliers := range b.whole("outliers").Elems() {
		t := b.take([]int{i}).set("y", outliers).put("stroke", 0.5)
		for _, name := range []string{"colour", "fill", "shape", "size", "stroke", "alpha"} {
			if own := b.layer.get("outlier." + name); !own.IsNull() {
				t.set(name, own)
			}
		}
		t.rows = outliers.Len()
		drawPoints(b.on(t))
	}
}

// narrowed returns the boxes with a share of their widths.
func (b *brush) narrowed(share float64) *brush {
	x, left, right := b.nums("x"), b.nums("xmin"), b.nums("xmax")
	return b.on(b.take(vec.Positions(b.rows)).compute("xmin", func(i int) float64 { return x[i] + share*(left[i]-x[i]) }).
		compute("xmax", func(i int) float64 { return x[i] + share*(right[i]-x[i]) }))
}

func (b *brush) notchedBoxes() {
	waist := b.narrowed(b.layer.float("notchwidth", 0.5))
	side := func(name string) [][]scene.Point {
		return [][]scene.Point{b.pairs(name, "lower"), b.pairs(name, "notchlower"), waist.pairs(name, "middle"), b.pairs(name, "notchupper"), b.pairs(name, "upper")}
	}
	down := side("xmax")
	slices.Reverse(down)
	for i, paint, corners := 0, b.shapes(), append(side("xmin"), down...); i < b.rows; i++ {
		paint(i, value.Map(corners, func(corner []scene.Point) scene.Point { return corner[i] })...)
	}
	waist.crossLines("middle", 2)
}

func drawViolins(all *brush) {
	all.eachGroup(func(b *brush) {
		x, y, right, widths := b.nums("x"), b.nums("y"), b.nums("xmax"), b.nums("violinwidth")
		outline := make([]scene.Point, 2*b.rows)
		for i := range x {
			half := widths[i] * (right[i] - x[i])
			outline[i], outline[len(outline)-1-i] = b.at(x[i]-half, y[i]), b.at(x[i]+half, y[i])
		}
		b.shapes()(0, outline...)
		if !b.has("quantiles") {
			return
		}
		for _, level := range b.whole("quantiles").Elems()[0].Floats() {
			half := between(y, widths, level) * (right[0] - x[0])
			b.page.Line(b.trace(b.at(x[0]-half, level), b.at(x[0]+half, level)), b.strokes(false)(0))
		}
	})
}

func drawDots(b *brush) {
	origin, fills, strokes, places := b.place(b.at(0, 0)), b.paints("fill", true), b.strokes(true), b.nums("stackpos")
	diameter := b.place(b.at(b.layer.float("binwidth", 1), 0)).Sub(origin).Length() * b.layer.float("dotsize", 1)
	up := b.place(b.at(0, 1)).Sub(origin)
	up = up.Scale(diameter * b.layer.float("stackratio", 1) / up.Length())
	for i, at := range b.places() {
		b.page.Polygon(scene.Circle(at.Add(up.Scale(places[i])), diameter/2), fills(i), strokes(i))
	}
}

func lineKey(b *brush) { b.join(b.pairs("xmin", "y"), b.pairs("xmax", "y"), true) }

func filledKey(b *brush) {
	b.shapes()(0, scene.Rect{Left: 0.04, Bottom: 0.04, Right: 0.96, Top: 0.96}.Corners()...)
}

func smoothKey(b *brush) {
	if b.layer.data.has("ymin") {
		b.page.Polygon(b.rect.Corners(), b.paints("fill", true)(0), scene.Stroke{})
	}
	b.join(b.pairs("xmin", "y"), b.pairs("xmax", "y"), false)
}
