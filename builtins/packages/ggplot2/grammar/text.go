package grammar

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/runtime/value"
)

// faceOf reads a font face, by number or by name.
func faceOf(v value.Value) scene.Face {
	if v.Kind() == value.Character {
		return scene.Face(max(0, slices.Index([]string{"plain", "bold", "italic", "bold.italic"}, canvas.Cycle[string](v.Strings()).At(0))))
	}
	return canvas.FaceOf(canvas.Cycle[float64](v.Floats()).At(0))
}

// justification reads hjust or vjust for text that lies a fraction of the way across the panel.
func justification(v value.Value, fraction float64) float64 {
	if v.Kind() != value.Character {
		return v.FloatAt(0)
	}
	switch name := v.Strings()[0]; {
	case name == "left" || name == "bottom" || name == "inward" && fraction < 0.5 || name == "outward" && fraction > 0.5:
		return 0
	case strings.HasPrefix(name, "cent") || name == "middle":
		return 0.5
	}
	return 1
}

// texts returns the label of each row, in its place.
func (b *brush) texts() []*scene.Text {
	given := b.get("label")
	if b.layer.flag("parse", false) && !plotmath.IsMath(given) {
		given = b.c.Do("str2expression", value.Strs(b.c.AsStrings(given)...))
	}
	labels, inks, sizes, angles := canvas.Cycle[value.Value](plotmath.Elements(b.c, given)), b.paints("colour", true), b.cycle("size"), b.cycle("angle")
	nth := func(name string, i int) value.Value { return b.get(name).At(i % b.get(name).Len()) }
	texts := make([]*scene.Text, b.rows)
	for i, at := range b.places() {
		across, up := justification(nth("hjust", i), (at.X-b.rect.Left)/b.rect.Width()), justification(nth("vjust", i), (at.Y-b.rect.Bottom)/b.rect.Height())
		label := plotmath.Set(labels.At(i), scene.Font{Face: faceOf(nth("fontface", i)), Size: sizes.At(i) * pointsPerMM}, across)
		texts[i] = label.Place(at, across, up, angles.At(i), inks(i))
	}
	return texts
}

func boundsOf(t *scene.Text) scene.Rect {
	return scene.Rect{Left: t.At.X, Bottom: t.At.Y - t.Descent, Right: t.At.X + t.Width, Top: t.At.Y + t.Ascent}
}

func drawText(b *brush) {
	var taken []scene.Rect
	for _, text := range b.texts() {
		if r := boundsOf(text); b.layer.flag("check_overlap", false) {
			if slices.ContainsFunc(taken, func(o scene.Rect) bool {
				return r.Left < o.Right && o.Left < r.Right && r.Bottom < o.Top && o.Bottom < r.Top
			}) {
				continue
			}
			taken = append(taken, r)
		}
		b.page.Write(text)
	}
}

func drawLabels(b *brush) {
	fills, inks := b.paints("fill", true), b.paints("colour", false)
	for i, text := range b.texts() {
		if text.Colour = inks(i); !text.IsEmpty() {
			b.page.Polygon(boundsOf(text).Inset(-4.5, -3.5, -3.5, -3.5).Corners(), fills(i), scene.Stroke{Colour: text.Colour, Width: 0.5})
			b.page.Write(text)
		}
	}
}
