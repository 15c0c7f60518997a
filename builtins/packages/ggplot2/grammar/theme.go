package grammar

import (
	"math"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/runtime/value"
)

// theme is a list of elements, each of which inherits from the one whose name is a dot shorter.
type theme struct{ options }

// MergeThemes returns base with changes applied. A complete theme replaces it.
func MergeThemes(base, changes value.Value) value.Value {
	if !changes.Attr("complete").IsNull() || base.IsNull() {
		return changes
	}
	merged := base.Items()
	for i, name := range changes.Names() {
		element := changes.At(i)
		if old := base.Field(name); old.IsList() && element.IsList() && old.Class()[0] == element.Class()[0] {
			element = Merge(old.Items().Without("inherit.blank"), element.Items()).List().WithClass(element.Class()...)
		}
		merged = Merge(merged, value.Named(name, element))
	}
	return merged.List().WithClass(base.Class()...).WithAttr("complete", base.Attr("complete"))
}

// lineage returns the names from which an element inherits, the most general first.
func lineage(name, root string) []string {
	names := []string{root}
	if strings.Contains(name, "title") || name == "plot.caption" {
		names = append(names, "title")
	} else if name == "legend.key" {
		names = append(names, "panel.background")
	}
	for i, letter := range name + "." {
		if letter == '.' {
			names = append(names, name[:i])
		}
	}
	return names
}

// element returns the settings of an element, and false if it is blank.
func (t theme) element(name, root string) (o options, isDrawn bool) {
	o, isDrawn = options{c: t.c}, true
	for _, ancestor := range lineage(name, root) {
		e := t.get(ancestor)
		if e.Inherits("element_blank") {
			isDrawn = false
		} else if e.Inherits("element_" + root) {
			isDrawn = isDrawn || e.Field("inherit.blank").IsNull()
			for i, field := range e.Names() {
				v := e.At(i)
				if v.Inherits("rel") {
					v = value.Float(v.FloatAt(0) * o.float(field, 1))
				}
				o.items = value.Named(field, v).Join(o.items)
			}
		}
	}
	return o, isDrawn
}

func (o options) colour(name string) scene.Colour { return colours.First(o.c, o.get(name)) }

func (o options) stroke() scene.Stroke {
	pattern := canvas.Cycle[string](nil)
	if o.has("linetype") {
		pattern = canvas.LineTypes(o.get("linetype"))
	}
	if o.float("linewidth", 0.5) == 0 {
		return scene.Stroke{}
	}
	return canvas.NewStroke(o.colour("colour"), o.float("linewidth", 0.5)*pointsPerMM, pattern.At(0), true)
}

// line returns the style of a line element, which draws nothing if it is blank.
func (t theme) line(name string) scene.Stroke {
	if o, isDrawn := t.element(name, "line"); isDrawn {
		return o.stroke()
	}
	return scene.Stroke{}
}

func (t theme) paint(page *scene.Page, name string, r scene.Rect) {
	o, isDrawn := t.element(name, "rect")
	if !isDrawn {
		return
	}
	fill, stroke := o.colour("fill"), o.stroke()
	if name == "panel.border" {
		fill = scene.Colour{}
	} else if name == "legend.key" && !t.has(name) {
		stroke = scene.Stroke{}
	}
	page.Polygon(r.Corners(), fill, stroke)
}

// lengthsOf returns a unit in points.
func lengthsOf(unit value.Value, fallback float64) canvas.Cycle[float64] {
	if !unit.IsNumber() || unit.Len() == 0 {
		return []float64{fallback}
	}
	per := 1.0
	switch name := canvas.Cycle[string](unit.Attr("unit").Strings()).At(0); {
	case strings.HasPrefix(name, "in"):
		per = scene.Inch
	case name == "cm":
		per = scene.Inch / 2.54
	case name == "mm":
		per = scene.Inch / 25.4
	case strings.HasPrefix(name, "line") || name == "char":
		per = 14.4
	case name == "npc":
		per = 400 // about the side of a panel
	}
	return over(unit.Floats(), 1/per)
}

func (t theme) length(name string) float64 { return lengthsOf(t.get(name), 0).At(0) }

// block is text with its margins, ready to be laid out. The zero block takes no room.
type block struct {
	label         scene.Label
	style         options
	margin        canvas.Cycle[float64] // top, right, bottom, left
	width, height float64
	angle         float64
}

func (t theme) text(name string, label value.Value) block {
	o, isDrawn := t.element(name, "text")
	size := o.float("size", 11)
	b := block{style: o, margin: lengthsOf(o.get("margin"), 0), angle: o.float("angle", 0)}
	if b.label = plotmath.Set(label, scene.Font{Face: faceOf(o.get("face")), Size: size}, o.float("hjust", 0.5)); !isDrawn || b.label.IsEmpty() {
		return block{}
	}
	sin, cos := math.Sincos(b.angle * math.Pi / 180)
	tall := b.label.Height() + scene.Descender*size
	b.width = math.Abs(cos)*b.label.Width + math.Abs(sin)*tall + b.margin.At(1) + b.margin.At(3)
	b.height = math.Abs(sin)*b.label.Width + math.Abs(cos)*tall + b.margin.At(0) + b.margin.At(2)
	return b
}

// draw puts the text in a cell, as it is justified. A cell with no width or no height is a line on
// which the text is anchored.
func (b block) draw(page *scene.Page, cell scene.Rect) {
	if b.label.IsEmpty() {
		return
	}
	across, up := b.style.float("hjust", 0.5), b.style.float("vjust", 0.5)
	inner := cell.Inset(b.margin.At(2), b.margin.At(3), b.margin.At(0), b.margin.At(1))
	// The anchor turns with the text, a quarter at a time.
	anchor := scene.Point{X: across - 0.5, Y: up - 0.5}.Rotate(90 * math.Trunc(b.angle/90))
	at := inner.At(anchor.X+0.5, anchor.Y+0.5)
	if cell.Width() == 0 {
		at.X = cell.Left
	}
	if cell.Height() == 0 {
		at.Y = cell.Top
	}
	page.Write(b.label.Place(at, across, up, b.angle, b.style.colour("colour")))
}

// drawBelow hangs the text from the top of a cell, however it is turned.
func (b block) drawBelow(page *scene.Page, cell scene.Rect) {
	if b.label.IsEmpty() {
		return
	}
	across, up := b.style.float("hjust", 0.5), b.style.float("vjust", 1)
	if b.angle == 0 || math.Mod(b.angle, 90) != 0 {
		text := b.label.Place(scene.Point{X: cell.Left}, across, up, b.angle, b.style.colour("colour"))
		rise := scene.BoundsOf(value.Map(scene.Rect{Right: b.label.Width, Top: b.label.Ascent}.Corners(), func(p scene.Point) scene.Point { return p.Rotate(b.angle) })).Top
		text.At.Y = cell.Top - b.margin.At(0) - rise
		page.Write(text)
		return
	}
	b.draw(page, cell)
}
