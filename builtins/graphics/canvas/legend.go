package canvas

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// legendLayout holds the measures of a legend, in points.
type legendLayout struct {
	labels                     []scene.Label
	title                      scene.Label
	rows                       int
	char, line                 float64 // the width and height of a character
	rowHeight, columnWidth     float64
	fillWidth, lineWidth, text float64 // the room for the box and the line; where the text starts
	box                        scene.Rect
}

func (p Pen) measureLegend(texts []value.Value) legendLayout {
	cv, font := p.Canvas(), p.Nth(0, "cex").Using("font", "text.font").Fonts()
	l := legendLayout{char: 0.9 * font(0).Size, line: 1.2 * font(0).Size}
	widest, tallest := 0.0, l.line
	for i, text := range texts {
		if text.Kind() == value.Character && text.Len() == 1 && text.IsNAAt(0) {
			text = value.Str("NA")
		}
		label := plotmath.Set(text, font(i), 0)
		l.labels, widest, tallest = append(l.labels, label), max(widest, label.Width), max(tallest, label.Height())
	}
	if p.Has("text.width") {
		widest = math.Abs(p.Float("text.width", 0) * cv.Plot.Width() / (cv.X.To - cv.X.From))
	}
	columns := int(min(max(p.Float("ncol", 1), 1), 1000))
	if p.Bool("horiz", false) {
		columns = len(texts)
	}
	if p.Has("fill") || p.Has("density") {
		l.fillWidth = 0.8 * l.char
	}
	if p.Has("lty") || p.Has("lwd") {
		l.lineWidth = p.Float("seg.len", 2) * l.char
	}
	l.text = l.fillWidth + l.lineWidth + (1+p.Float("x.intersp", 1))*l.char
	if l.lineWidth > 0 && p.Has("pch") {
		l.text -= 0.7 * l.char
	}
	l.rows, l.rowHeight, l.columnWidth = (len(texts)+columns-1)/columns, tallest+(p.Float("y.intersp", 1)-1)*l.line, l.text+widest
	l.box = scene.Rect{Right: float64(columns)*l.columnWidth + l.char/2, Top: float64(l.rows)*l.rowHeight + l.line}
	if titles := plotmath.Elements(p.C, p.Arg("title")); len(titles) > 0 {
		l.title = plotmath.Set(titles[0], p.Or("title.cex", p.Arg("cex")).Using("cex", "title.cex").Using("font", "title.font").Fonts()(0), 0.5)
		l.box.Top += max(l.rowHeight, l.title.Height())
	}
	return l
}

// placeLegend returns the bottom left corner of a legend of the given size.
func (p Pen) placeLegend(size scene.Point) scene.Point {
	cv, x := p.Canvas(), p.Arg("x")
	if x.Kind() != value.Character {
		y := p.Arg("y")
		if x.IsAtomic() && y.Len() > 0 {
			x = vec.Recycle(x, max(x.Len(), y.Len()))
			y = vec.Recycle(y, x.Len())
		}
		at := Coordinates(p.C, x, y, "", "")
		corners := cv.Points(at.X, at.Y)
		if len(corners) == 0 {
			return scene.Point{X: math.NaN()}
		}
		anchor := scene.BoundsOf(corners).At(0, 1)
		return anchor.Sub(scene.Point{X: size.X * p.Float("xjust", 0), Y: size.Y * p.Float("yjust", 1)})
	}
	place := rt.MatchChoice(x, strings.Fields("bottomright bottom bottomleft left topleft top topright right center"))
	inset, free := Cycle[float64](p.Floats("inset")), cv.Plot.Inset(0, 0, size.Y, size.X)
	along := func(low, high string, inset, room float64) (fraction, shift float64) {
		if strings.Contains(place, low) {
			return 0, inset * room
		} else if strings.Contains(place, high) {
			return 1, -inset * room
		}
		return 0.5, 0
	}
	across, dx := along("left", "right", inset.At(0), cv.Plot.Width())
	up, dy := along("bottom", "top", inset.At(1), cv.Plot.Height())
	return free.At(across, up).Add(scene.Point{X: dx, Y: dy})
}

// Legend draws a key as the arguments of R's legend describe, and returns its place.
func (p Pen) Legend() value.Value {
	texts := plotmath.Elements(p.C, p.Arg("legend"))
	if p.Page(); len(texts) == 0 {
		panic(value.Errorf("'legend' is of length 0").WithHint(`give a place and the labels: legend("topright", legend = c("a", "b"))`))
	}
	l := p.measureLegend(texts)
	spare := max(0, l.title.Width+l.char/2-l.box.Right)
	size := scene.Point{X: l.box.Right + spare, Y: l.box.Top}
	corner := p.placeLegend(size)
	l.box = scene.BoundsOf([]scene.Point{corner, corner.Add(size)})
	starts := make([]scene.Point, len(texts))
	for i := range starts {
		starts[i] = corner.Add(scene.Point{X: spare/2 + float64(i/l.rows)*l.columnWidth, Y: l.line/2 + (float64(l.rows-i%l.rows)-0.5)*l.rowHeight})
	}
	if p.Bool("plot", true) {
		p.drawLegendFrame(l)
		p.drawLegendKeys(l, starts)
	}
	cv := p.Canvas()
	var x, y []float64
	for _, start := range starts {
		textX, textY := cv.User(start.Add(scene.Point{X: l.text}))
		x, y = append(x, textX), append(y, textY)
	}
	left, top := cv.User(l.box.At(0, 1))
	right, bottom := cv.User(l.box.At(1, 0))
	rect := value.Named("w", value.Float(right-left)).With("h", value.Float(top-bottom)).With("left", value.Float(left)).With("top", value.Float(top))
	return value.Named("rect", rect.List()).With("text", value.Named("x", value.Floats(x)).With("y", value.Floats(y)).List()).List()
}

func (p Pen) drawLegendFrame(l legendLayout) {
	if p.Str("bty", "o") != "n" {
		edge := p.Or("box.col", p.Par("fg")).Using("col", "box.col").Using("lty", "box.lty").Using("lwd", "box.lwd")
		p.Page().Polygon(l.box.Corners(), p.Colours("bg").At(0), edge.Stroke())
	}
	adj, ink := p.Float("title.adj", 0.5), p.Or("title.col", p.Arg("text.col")).Using("col", "title.col").Colours("col").At(0)
	p.Page().Write(l.title.Place(l.box.Inset(0, l.char/4, l.line*0.4, l.char/4).At(adj, 1), adj, 1, 0, ink))
}

func (p Pen) drawLegendKeys(l legendLayout, starts []scene.Point) {
	page, strokes, inks := p.Page(), p.OrNum("lty", 1).Strokes("col"), p.Using("col", "text.col").Colours("col")
	boxes := p.Using("col", "fill").OrStr("border", "black").Without("lty", "lwd").Shapes()
	adj := append(slices.Clone(p.OrNum("adj", 0).Floats("adj")), 0.5)
	marks := make([]scene.Point, len(starts))
	for i, start := range starts {
		at := start.Add(scene.Point{X: l.char})
		if l.fillWidth > 0 {
			boxes(i, scene.Rect{Left: at.X, Bottom: at.Y - l.line/4, Right: at.X + l.fillWidth, Top: at.Y + l.line/4}.Corners())
			at.X += l.fillWidth
		}
		if l.lineWidth > 0 {
			if p.Has("pch") {
				at.X -= 0.7 * l.char
			}
			page.Segment(at, at.Add(scene.Point{X: l.lineWidth}), strokes(i))
		}
		marks[i] = at.Add(scene.Point{X: l.lineWidth / 2})
		page.Write(l.labels[i].Place(start.Add(scene.Point{X: l.text}), adj[0], adj[1], 0, inks.At(i)))
	}
	if p.Has("pch") {
		widths := value.Map(p.Or("pt.lwd", p.Par("lwd")).Floats("pt.lwd"), func(lwd float64) float64 { return orElse(lwd, 1) })
		p.Or("pt.cex", p.Arg("cex")).Using("cex", "pt.cex").Using("bg", "pt.bg").WithNum("lwd", widths...).Marks(marks)
	}
}
