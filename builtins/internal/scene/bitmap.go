package scene

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

// PNG returns the page as a PNG file with the given number of pixels to the inch.
func (p *Page) PNG(resolution float64) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, p.Bitmap(resolution, Colour{})) // a Buffer does not fail
	return file.Bytes()
}

// JPEG returns the page as a JPEG file, with a quality from 1 to 100.
func (p *Page) JPEG(resolution float64, quality int) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, p.Bitmap(resolution, Colour{R: 255, G: 255, B: 255, A: 255}), &jpeg.Options{Quality: quality}) // as above
	return file.Bytes()
}

// Bitmap paints the page on paper of the given colour.
func (p *Page) Bitmap(resolution float64, paper Colour) *image.RGBA {
	scale := resolution / Inch
	pixels := image.NewRGBA(image.Rect(0, 0, max(1, int(p.Width*scale+0.5)), max(1, int(p.Height*scale+0.5))))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	draw.Draw(pixels, pixels.Rect, image.NewUniform(p.Background), image.Point{}, draw.Over)
	b := &bitmap{brush: &brush{}, pixels: pixels, clip: pixels.Rect, scale: scale, origin: Point{0, float64(pixels.Rect.Dy())}, snaps: true}
	b.items(p.Items)
	return pixels
}

// brush is the working memory for filling shapes.
type brush struct {
	shape    vector.Rasterizer
	coverage []uint8
	area     image.Rectangle // the pixels that the shape may touch
}

// bitmap paints items on pixels. Its methods past toPixels work in pixels, with y downwards.
type bitmap struct {
	*brush
	pixels *image.RGBA
	clip   image.Rectangle
	scale  float64
	origin Point
	snaps  bool // upright lines move to whole pixels, to stay sharp
}

func (b *bitmap) toPixels(p Point) Point {
	return Point{b.origin.X + p.X*b.scale, b.origin.Y - p.Y*b.scale}
}

func (b *bitmap) pixelRect(r Rect) image.Rectangle {
	from, to := b.toPixels(Point{r.Left, r.Top}), b.toPixels(Point{r.Right, r.Bottom})
	return image.Rect(int(math.Round(from.X)), int(math.Round(from.Y)), int(math.Round(to.X)), int(math.Round(to.Y)))
}

func (b *bitmap) items(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Clip:
			b.clip = b.pixelRect(Rect(item)).Intersect(b.pixels.Rect)
		case *Path:
			b.path(item)
		case *Marks:
			b.marks(item)
		case *Text:
			b.text(item)
		case *Raster:
			b.raster(item)
		}
	}
}

// begin starts a shape within margin of bounds, and reports whether any of it can be seen.
func (b *bitmap) begin(bounds Rect, margin float64) bool {
	r := bounds.Inset(-margin, -margin, -margin-1, -margin-1)
	b.area = image.Rect(int(math.Floor(r.Left)), int(math.Floor(r.Bottom)), int(r.Right)+1, int(r.Top)+1).Intersect(b.clip)
	b.shape.Reset(b.area.Dx(), b.area.Dy())
	return !b.area.Empty()
}

func (b *bitmap) local(p Point) (x, y float32) {
	return float32(p.X - float64(b.area.Min.X)), float32(p.Y - float64(b.area.Min.Y))
}

func (b *bitmap) polygon(points ...Point) {
	b.shape.MoveTo(b.local(points[0]))
	for _, p := range points[1:] {
		b.shape.LineTo(b.local(p))
	}
	b.shape.ClosePath()
}

// finish paints the shape.
func (b *bitmap) finish(colour Colour) {
	width, height := b.area.Dx(), b.area.Dy()
	if cap(b.coverage) < width*height {
		b.coverage = make([]uint8, width*height)
	}
	mask := &image.Alpha{Pix: b.coverage[:width*height], Stride: width, Rect: image.Rect(0, 0, width, height)}
	b.shape.DrawOp = draw.Src
	b.shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for y := range height {
		row := b.pixels.Pix[b.pixels.PixOffset(b.area.Min.X, b.area.Min.Y+y):]
		for x, covered := range mask.Pix[y*width:][:width] {
			if covered > 0 {
				blend(row[4*x:], premultiplied(colour, covered))
			}
		}
	}
}

func times(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

func premultiplied(c Colour, coverage uint8) color.RGBA {
	alpha := times(c.A, coverage)
	return color.RGBA{times(c.R, alpha), times(c.G, alpha), times(c.B, alpha), alpha}
}

func blend(pixel []uint8, c color.RGBA) {
	p, rest := pixel[:4], 255-c.A
	p[0], p[1], p[2], p[3] = c.R+times(p[0], rest), c.G+times(p[1], rest), c.B+times(p[2], rest), c.A+times(p[3], rest)
}

func isUpright(points []Point, closed bool) bool {
	for i, p := range points {
		if next := points[(i+1)%len(points)]; p.X != next.X && p.Y != next.Y && (closed || i+1 < len(points)) {
			return false
		}
	}
	return len(points) <= 5
}

func (b *bitmap) path(p *Path) {
	width, shift := p.Stroke.Width*b.scale, 0.0
	if p.Stroke.isVisible() && int(max(1, math.Round(width)))%2 == 1 {
		shift = 0.5
	}
	snap := func(p Point) Point { return Point{math.Round(p.X-shift) + shift, math.Round(p.Y-shift) + shift} }
	parts := make([][]Point, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = mapped(part, b.toPixels)
		if box := BoundsOf(parts[i]); b.snaps && isUpright(part, p.Closed) && (!p.Closed || min(box.Width(), box.Height()) >= 1) {
			parts[i] = mapped(parts[i], snap)
		}
	}
	bounds := BoundsOf(parts...)
	if p.Fill.A > 0 && b.begin(bounds, 0) {
		for _, part := range parts {
			b.polygon(part...)
		}
		b.finish(p.Fill)
	}
	if p.Stroke.isVisible() && b.begin(bounds, width) {
		for _, part := range parts {
			if p.Closed {
				part = append(part, part[0])
			}
			b.outline(part, p.Stroke, p.Closed)
		}
		b.finish(p.Stroke.Colour)
	}
}

func (b *bitmap) outline(line []Point, s Stroke, closed bool) {
	pieces, lengths := [][]Point{line}, s.dashLengths()
	for i := range lengths {
		lengths[i] *= b.scale
	}
	if len(lengths) > 0 {
		pieces, closed = dashed(line, lengths), false
	}
	for _, piece := range pieces {
		b.thicken(piece, s.Width*b.scale/2, closed || !s.Butt)
	}
}

// thicken adds a band along each segment, and a fan on the outside of each bend. They all wind the
// same way, so that overlaps do not cancel.
func (b *bitmap) thicken(line []Point, radius float64, roundEnds bool) {
	var side Point // from the line to its edge, along the latest segment
	from := line[0]
	for _, to := range line[1:] {
		step := to.Sub(from)
		if step.Length() < 1e-4 {
			continue
		}
		next := Point{-step.Y, step.X}.Scale(radius / step.Length())
		switch {
		case side == Point{} && roundEnds:
			b.fan(from, next.Scale(-1), next)
		case side.X*next.Y < side.Y*next.X:
			b.fan(from, side, next)
		case side != Point{}:
			b.fan(from, next.Scale(-1), side.Scale(-1))
		}
		b.polygon(from.Add(next), to.Add(next), to.Sub(next), from.Sub(next))
		from, side = to, next
	}
	if roundEnds && side != (Point{}) {
		b.fan(from, side, side.Scale(-1))
	}
}

// fan adds the sector that turns clockwise, by at most half a circle, from one radius to another.
func (b *bitmap) fan(centre, from, to Point) {
	chord := to.Sub(from)
	if radius := from.Length(); chord.Length() > max(0.5, radius/2) {
		middle := Point{-chord.Y, chord.X}.Scale(radius / chord.Length())
		b.fan(centre, from, middle)
		b.fan(centre, middle, to)
		return
	}
	b.polygon(centre, centre.Add(from), centre.Add(to))
}

// speck is one pixel of a mark, relative to the mark's own.
type speck struct {
	x, y   int32
	colour color.RGBA
}

// marks paints each look once for each quarter of a pixel at which it falls, and copies that.
func (b *bitmap) marks(m *Marks) {
	const steps = 4
	stamps := make([]*[steps * steps][]speck, len(m.Looks))
	for i, at := range m.At {
		p, look := b.toPixels(at), m.lookAt(i)
		fineX, fineY := int(math.Floor(p.X*steps+0.5)), int(math.Floor(p.Y*steps+0.5))
		if stamps[look] == nil {
			stamps[look] = new([steps * steps][]speck)
		}
		stamp := &stamps[look][fineY&3*steps+fineX&3]
		if *stamp == nil {
			*stamp = b.stamp(m.Looks[look], Point{float64(fineX&3) / steps, float64(fineY&3) / steps})
		}
		for _, s := range *stamp {
			if x, y := fineX>>2+int(s.x), fineY>>2+int(s.y); (image.Point{x, y}).In(b.clip) {
				blend(b.pixels.Pix[y*b.pixels.Stride+4*x:], s.colour)
			}
		}
	}
}

func (b *bitmap) stamp(look Mark, offset Point) []speck {
	reach := min(int((look.Size*0.6+look.Width)*b.scale)+2, max(b.pixels.Rect.Dx(), b.pixels.Rect.Dy()))
	pixels := image.NewRGBA(image.Rect(-reach, -reach, reach, reach))
	(&bitmap{brush: b.brush, pixels: pixels, clip: pixels.Rect, scale: b.scale, origin: offset}).items(look.items())
	specks := []speck{}
	for y := -reach; y < reach; y++ {
		for x := -reach; x < reach; x++ {
			if c := pixels.RGBAAt(x, y); c.A > 0 {
				specks = append(specks, speck{int32(x), int32(y), c})
			}
		}
	}
	return specks
}

func (b *bitmap) text(t *Text) {
	place := func(p Point) Point { return b.toPixels(t.onPage(p)) }
	box := mapped(Rect{0, -t.Descent, t.Width, t.Ascent}.Corners(), place)
	if len(t.Runs) > 0 && b.begin(BoundsOf(box), t.Runs[0].Font.Size*b.scale/2) {
		for _, run := range t.Runs {
			g, pen := run.Font.Face.glyphs(), run.At
			for _, r := range run.Text {
				b.glyph(g.outline(r), func(p Point) Point { return place(pen.Add(p.Scale(run.Font.Size))) })
				pen.X += g.advance(r) * run.Font.Size
			}
		}
		b.finish(t.Colour)
	}
	for _, rule := range t.rulePaths() {
		b.path(rule)
	}
}

func (b *bitmap) glyph(outline sfnt.Segments, place func(Point) Point) {
	for _, s := range outline {
		x, y := b.local(place(Point{ems(s.Args[0].X), -ems(s.Args[0].Y)}))
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			b.shape.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			b.shape.LineTo(x, y)
		default: // TrueType has only quadratic curves
			endX, endY := b.local(place(Point{ems(s.Args[1].X), -ems(s.Args[1].Y)}))
			b.shape.QuadTo(x, y, endX, endY)
		}
	}
}

func (b *bitmap) raster(r *Raster) {
	whole, size := b.pixelRect(r.Rect), r.Image.Rect.Size()
	seen := whole.Intersect(b.clip)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		row := (2*(y-whole.Min.Y) + 1) * size.Y / (2 * whole.Dy())
		for x := seen.Min.X; x < seen.Max.X; x++ {
			column := (2*(x-whole.Min.X) + 1) * size.X / (2 * whole.Dx())
			blend(b.pixels.Pix[b.pixels.PixOffset(x, y):], premultiplied(r.Image.NRGBAAt(column, row), 255))
		}
	}
}
