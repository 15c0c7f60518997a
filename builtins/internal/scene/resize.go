package scene

import "slices"

// Fitted returns a copy of the page stretched to another size. Text, marks and lines keep their weight.
func (p *Page) Fitted(width, height float64, background Colour) Page {
	stretch := func(q Point) Point { return Point{q.X * width / p.Width, q.Y * height / p.Height} }
	stretchRect := func(r Rect) Rect { return BoundsOf(mapped(r.Corners(), stretch)) }
	out := Page{Width: width, Height: height, Background: background}
	if p.Background.A > 0 {
		out.Background = p.Background
	}
	for _, item := range p.Items {
		switch item := item.(type) {
		case Clip:
			out.ClipTo(stretchRect(Rect(item)))
		case *Path:
			path := *item
			path.Parts = slices.Clone(path.Parts)
			for i, part := range path.Parts {
				path.Parts[i] = mapped(part, stretch)
			}
			out.Add(&path)
		case *Marks:
			out.Add(&Marks{mapped(item.At, stretch), item.Looks, item.Look})
		case *Text:
			middle := item.onPage(Point{item.Width / 2, 0})
			out.Add(&Text{item.Label, item.At.Add(stretch(middle).Sub(middle)), item.Angle, item.Colour})
		case *Raster:
			out.Add(&Raster{stretchRect(item.Rect), item.Image})
		}
	}
	return out
}
