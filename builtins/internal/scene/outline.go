package scene

import (
	"fmt"
	"strings"
)

// Outline describes the display list, an item to a line, with lengths rounded to whole points.
// Tests compare it in place of pixels.
func (p *Page) Outline() string {
	var out markup
	out.printf("page %.0fx%.0f\n", p.Width, p.Height)
	for _, item := range p.Items {
		switch item := item.(type) {
		case Clip:
			out.put("clip ", Rect(item).outline())
		case *Path:
			out.put(item.outline())
		case *Marks:
			first := item.Looks[0]
			out.printf("marks %d in %s, %d looks, first %d %s", len(item.At), BoundsOf(item.At).outline(), len(item.Looks), first.Symbol, paintName(first.Colour))
		case *Text:
			var texts []string
			for _, run := range item.Runs {
				texts = append(texts, run.Text)
			}
			out.printf("text %q at %s", strings.Join(texts, "|"), item.At.outline())
		case *Raster:
			out.printf("raster %v in %s", item.Image.Rect.Size(), item.Rect.outline())
		}
		out.put("\n")
	}
	return out.String()
}

// outline rounds a little off the half, where layouts often land.
func (p Point) outline() string { return fmt.Sprintf("%.0f,%.0f", p.X+0.013, p.Y+0.013) }

func (r Rect) outline() string { return r.At(0, 0).outline() + " " + r.At(1, 1).outline() }

func (p *Path) outline() string {
	count := 0
	for _, part := range p.Parts {
		count += len(part)
	}
	text := fmt.Sprintf("path %d in %s", count, BoundsOf(p.Parts...).outline())
	if p.Fill.A > 0 {
		text += " fill " + paintName(p.Fill)
	}
	if p.Stroke.isVisible() {
		text += strings.TrimRight(fmt.Sprintf(" line %s %.1f %s", paintName(p.Stroke.Colour), p.Stroke.Width, p.Stroke.Dashes), " ")
	}
	return text
}

func paintName(c Colour) string {
	if c.A < 255 {
		return fmt.Sprintf("%s%02X", hex(c), c.A)
	}
	return hex(c)
}
