package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// geom is a kind of shape. It is written for data that run along x.
type geom struct {
	needs    string // aesthetics, separated by spaces
	defaults string // such as "colour=black size=1.5"
	turns    bool   // it may run along y instead
	isLine   bool   // size is an old name for linewidth
	joins    bool   // a missing value breaks the line, and stays in the data
	setup    func(l *layer, t *table) *table
	draw     func(b *brush)
	key      func(b *brush) // draws its legend key, in a unit square
}

const (
	lineStyle  = "colour=black linewidth=0.5 linetype=1"
	pointStyle = "shape=19 colour=black fill=NA size=1.5 alpha=NA stroke=0.5"
	barStyle   = "colour=NA fill=#595959FF linewidth=0.5 linetype=1"
	areaStyle  = "colour=NA fill=#333333FF linewidth=0.5 linetype=1"
	boxStyle   = "colour=#333333FF fill=white linewidth=0.5 linetype=1"
	textStyle  = "colour=black size=3.88 angle=0 hjust=0.5 vjust=0.5 fontface=1"
)

func lineGeom(needs string, setup func(*layer, *table) *table, draw func(*brush)) geom {
	return geom{needs: needs, defaults: lineStyle, isLine: true, setup: setup, draw: draw, key: lineKey}
}

func filledGeom(needs, defaults string, setup func(*layer, *table) *table, draw func(*brush)) geom {
	return geom{needs: needs, defaults: defaults, isLine: true, setup: setup, draw: draw, key: filledKey}
}

func (g geom) turning() geom {
	g.turns = true
	return g
}

func (g geom) joining() geom {
	g.joins = true
	return g
}

func (g geom) with(defaults string, key func(*brush)) geom {
	g.defaults, g.key = defaults, key
	return g
}

// geomNamed returns a geom, or one that cannot draw if there is none of that name.
func geomNamed(name string) geom {
	switch name {
	case "blank":
		return geom{draw: func(*brush) {}}
	case "custom":
		return geom{draw: drawCustom}
	case "point":
		return geom{needs: "x y", defaults: pointStyle, draw: drawPoints, key: drawPoints}
	case "path", "function":
		return lineGeom("x y", nil, drawPaths).joining()
	case "contour", "density_2d", "density2d", "quantile":
		return lineGeom("x y", nil, drawPaths).with("colour=#3366FF linewidth=0.5 linetype=1", lineKey)
	case "line":
		return lineGeom("x y", sortAlong, drawPaths).joining()
	case "step":
		return lineGeom("x y", sortAlong, drawSteps).joining()
	case "segment":
		return lineGeom("x y", completeEnds, drawSegments)
	case "curve":
		return lineGeom("x y xend yend", nil, drawCurves)
	case "spoke":
		return lineGeom("x y angle radius", aimSpokes, drawSegments)
	case "logticks":
		return lineGeom("", nil, drawLogTicks)
	case "hline":
		return lineGeom("yintercept", nil, drawRules)
	case "vline":
		return lineGeom("xintercept", nil, drawRules).with(lineStyle, drawRanges)
	case "abline":
		return lineGeom("slope intercept", nil, drawSlopes)
	case "rug":
		return lineGeom("", nil, drawRug)
	case "errorbar", "errorbarh":
		return lineGeom("x ymin ymax", widen, drawErrorBars).turning()
	case "linerange":
		return lineGeom("x ymin ymax", nil, drawRanges).turning().with(lineStyle, drawRanges)
	case "pointrange":
		return geom{needs: "x y", defaults: lineStyle + " size=0.5 shape=19 fill=NA stroke=1", turns: true, draw: drawPointRanges, key: drawPointRanges}
	case "crossbar":
		return filledGeom("x y ymin ymax", lineStyle+" fill=NA", widenCrossbars, drawCrossbars).turning()
	case "bar", "col":
		return filledGeom("x y", barStyle, standOnZero, drawRects).turning()
	case "rect":
		return filledGeom("xmin xmax ymin ymax", barStyle, nil, drawRects)
	case "tile", "raster":
		return filledGeom("x y", "fill=#333333FF colour=NA linewidth=0.2 linetype=1", tile, drawRects)
	case "hex":
		return filledGeom("x y", barStyle, tile, drawHexagons)
	case "polygon":
		return filledGeom("x y", areaStyle, nil, drawPolygons)
	case "contour_filled", "density_2d_filled", "density2d_filled":
		return filledGeom("x y", areaStyle, nil, drawBands).joining()
	case "ribbon":
		return filledGeom("x ymin ymax", areaStyle, sortAlong, drawRibbons).turning().joining()
	case "area":
		return filledGeom("x y", areaStyle, fillUnder, drawAreas).joining()
	case "density":
		return filledGeom("x y", lineStyle+" fill=NA", fillUnder, drawAreas).joining()
	case "smooth":
		return filledGeom("x y", "", sortAlong, drawSmooths).joining().with("colour=#3366FF fill=#999999FF linewidth=1 linetype=1 weight=1 alpha=0.4", smoothKey)
	case "boxplot":
		return filledGeom("x lower upper middle ymin ymax", "", widenBoxes, drawBoxes).turning().with(boxStyle+" size=1.5 shape=19", drawBoxes)
	case "violin":
		return filledGeom("x y", boxStyle, widenViolins, drawViolins).turning()
	case "dotplot":
		return filledGeom("x", "colour=black fill=black linewidth=0.35 linetype=1", roomForDots, drawDots)
	case "text":
		return geom{needs: "x y label", defaults: textStyle, draw: drawText, key: drawText}
	case "label":
		return geom{needs: "x y label", defaults: textStyle + " fill=white", draw: drawLabels, key: drawLabels}
	}
	return geom{}
}

func sortAlong(_ *layer, t *table) *table { return t.sortedBy("x").sortedBy("group").sortedBy("PANEL") }

func completeEnds(_ *layer, t *table) *table {
	t.ensure("xend", t.get("x"))
	t.ensure("yend", t.get("y"))
	return t
}

func aimSpokes(l *layer, t *table) *table {
	for _, name := range []string{"angle", "radius"} {
		if l.has(name) {
			t.set(name, l.checked(name, l.get(name), t.rows))
		}
	}
	x, y, angles, radii := t.nums("x"), t.nums("y"), t.nums("angle"), t.nums("radius")
	return t.compute("xend", func(i int) float64 { return x[i] + radii[i]*math.Cos(angles[i]) }).
		compute("yend", func(i int) float64 { return y[i] + radii[i]*math.Sin(angles[i]) })
}

// spread sets the two ends of each shape from its centre and its width or height.
func (l *layer) spread(t *table, axis int, share float64) *table {
	name, size := "xy"[axis:axis+1], [2]string{"width", "height"}[axis]
	if l.has(size) {
		t.set(size, l.checked(size, l.get(size), t.rows))
	} else if !t.has(size) {
		t.put(size, l.float("height", share*l.spacing(t, axis)))
	}
	centres, sizes, just := t.nums(name), t.nums(size), l.float("just", 0.5)
	return t.compute(name+"min", func(i int) float64 { return centres[i] - float64(sizes[i]*just) }).
		compute(name+"max", func(i int) float64 { return centres[i] + float64(sizes[i]*(1-just)) })
}

// widenCrossbars leaves just the middle bar of a summary that has no ends.
func widenCrossbars(l *layer, t *table) *table {
	middles := t.nums("y")
	for _, name := range []string{"ymin", "ymax"} {
		if !slices.ContainsFunc(t.nums(name), value.IsFinite) {
			t.put(name, middles...)
		}
	}
	return widen(l, t)
}

func widen(l *layer, t *table) *table { return l.spread(t, 0, 0.9) }

func tile(l *layer, t *table) *table { return l.spread(l.spread(t, 0, 1), 1, 1) }

func standOnZero(l *layer, t *table) *table {
	y := t.nums("y")
	return widen(l, t.compute("ymin", func(i int) float64 { return min(y[i], 0) }).compute("ymax", func(i int) float64 { return max(y[i], 0) }))
}

func fillUnder(l *layer, t *table) *table {
	return sortAlong(l, t.put("ymin", 0).set("ymax", t.get("y")))
}

func widenBoxes(l *layer, t *table) *table {
	if l.flag("varwidth", false) && t.has("relvarwidth") {
		widths, shares := t.nums("width"), t.nums("relvarwidth")
		t.compute("width", func(i int) float64 { return widths[i] * shares[i] / slices.Max(shares) })
	}
	if l.stat.compute != nil { // the stat has already read the parameter
		l.items = l.items.Without("width")
	}
	return l.spread(t, 0, 0.75)
}

func widenViolins(l *layer, t *table) *table {
	column := map[string]string{"area": "density", "count": "count", "width": "scaled"}[l.str("scale", "area")]
	_, widest := canvas.Range(t.nums(column))
	return widen(l, t.put("violinwidth", over(t.nums(column), widest)...))
}

func roomForDots(l *layer, t *table) *table {
	if !t.has("y") {
		lowest, _ := canvas.Range(t.nums("stackpos"))
		t.put("y", 0).put("ymin", 0.5*math.Min(0, math.Copysign(1, lowest))).put("ymax", 1+0.5*math.Min(0, math.Copysign(1, lowest)))
	}
	return l.spread(t.set("width", value.Float(l.float("binwidth", 1))), 0, 1)
}

// Custom draws something of its own in a rectangle of a panel.
type Custom func(c *rt.Call, page *scene.Page, area scene.Rect)

func drawCustom(b *brush) {
	edges := canvas.Cycle[float64](b.layer.floats("edges"))
	corner := func(k int) scene.Point {
		at := func(axis int) float64 {
			if x := edges.At(2*axis + k); !math.IsInf(x, 0) {
				return b.layer.scaleFor(b.table, axis).forward(x)
			}
			return edges.At(2*axis + k)
		}
		return b.place(b.at(at(0), at(1)))
	}
	if draw := value.Unwrap[Custom](b.layer.get("draw")); draw != nil {
		(*draw)(b.c, b.page, scene.BoundsOf([]scene.Point{corner(0), corner(1)}))
	}
}
