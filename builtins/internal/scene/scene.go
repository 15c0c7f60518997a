// Package scene is the display list under every plot, with its renderers for PDF, SVG, PostScript
// and bitmaps. Lengths are in points, measured from the bottom left corner of the page.
package scene

import (
	"image"
	"image/color"
	"math"
)

// Inch is the number of points in an inch.
const Inch = 72

// Colour is a colour with its opacity. The zero Colour draws nothing.
type Colour = color.NRGBA

// Point is a place on the page.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the step from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p times k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length returns the distance of p from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Rotate turns p anticlockwise about the origin.
func (p Point) Rotate(degrees float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// IsFinite reports whether p can be drawn.
func (p Point) IsFinite() bool { return p.X-p.X == 0 && p.Y-p.Y == 0 }

// Rect is a rectangle with upright sides.
type Rect struct{ Left, Bottom, Right, Top float64 }

// Width returns the horizontal extent of r.
func (r Rect) Width() float64 { return r.Right - r.Left }

// Height returns the vertical extent of r.
func (r Rect) Height() float64 { return r.Top - r.Bottom }

// At returns the point that lies these fractions of the way across and up r.
func (r Rect) At(across, up float64) Point {
	return Point{r.Left + across*r.Width(), r.Bottom + up*r.Height()}
}

// Inset returns r with each side moved inwards.
func (r Rect) Inset(bottom, left, top, right float64) Rect {
	return Rect{r.Left + left, r.Bottom + bottom, r.Right - right, r.Top - top}
}

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Left && p.X <= r.Right && p.Y >= r.Bottom && p.Y <= r.Top
}

// Corners returns the outline of r.
func (r Rect) Corners() []Point {
	return []Point{{r.Left, r.Bottom}, {r.Right, r.Bottom}, {r.Right, r.Top}, {r.Left, r.Top}}
}

// Stroke is how a line is drawn.
type Stroke struct {
	Colour Colour
	Width  float64
	Dashes string // hexadecimal digits: the lengths of dashes and gaps, in line widths
	Butt   bool   // ends are cut square, not rounded
}

func (s Stroke) isVisible() bool { return s.Colour.A > 0 && s.Width > 0 }

// dashLengths returns the lengths to draw and to skip, allowing for what round ends add.
func (s Stroke) dashLengths() []float64 {
	lengths := make([]float64, len(s.Dashes))
	for i, digit := range []byte(s.Dashes) {
		units := float64(digit&15 + digit>>6*9)
		lengths[i] = units * max(s.Width, 0.75)
		if !s.Butt {
			lengths[i] = max(lengths[i]+s.Width*float64(i%2*2-1), 0.01)
		}
	}
	return lengths
}

// Item is one entry of the display list: a *Path, *Marks, *Text, *Raster or Clip.
type Item interface{ isItem() }

// Clip confines the items that follow it.
type Clip Rect

// Path is one or more lines or polygons that are painted alike.
type Path struct {
	Parts  [][]Point
	Closed bool
	Fill   Colour
	Stroke Stroke
}

// Raster is an image stretched over a rectangle, without smoothing.
type Raster struct {
	Rect  Rect
	Image *image.NRGBA
}

func (Clip) isItem()    {}
func (*Path) isItem()   {}
func (*Marks) isItem()  {}
func (*Text) isItem()   {}
func (*Raster) isItem() {}

// Page is one picture. Items are never changed once they are on it.
type Page struct {
	Width, Height float64
	Background    Colour
	Items         []Item
	clip          Rect
}

// Bounds returns the whole page.
func (p *Page) Bounds() Rect { return Rect{0, 0, p.Width, p.Height} }

// ClipTo confines what is drawn next to r.
func (p *Page) ClipTo(r Rect) {
	if r != p.clip {
		p.clip = r
		p.Add(Clip(r))
	}
}

// Add appends an item whose coordinates are all finite.
func (p *Page) Add(item Item) { p.Items = append(p.Items, item) }

// Line draws a line through the points, broken wherever one is not finite.
func (p *Page) Line(points []Point, stroke Stroke) {
	p.Draw(Path{Parts: [][]Point{points}, Stroke: stroke})
}

// Segment draws a straight line.
func (p *Page) Segment(from, to Point, stroke Stroke) { p.Line([]Point{from, to}, stroke) }

// Polygon fills and outlines a shape.
func (p *Page) Polygon(points []Point, fill Colour, stroke Stroke) {
	p.Draw(Path{Parts: [][]Point{points}, Closed: true, Fill: fill, Stroke: stroke})
}

// Draw adds what can be seen of a path. Parts are split at points that are not finite.
func (p *Page) Draw(path Path) {
	if path.Fill.A == 0 && !path.Stroke.isVisible() {
		return
	}
	const reach = 2000 // renderers lose precision on coordinates far off the page
	near, parts := p.Bounds().Inset(-reach, -reach, -reach, -reach), make([][]Point, 0, len(path.Parts))
	for _, part := range path.Parts {
		for _, run := range FiniteRuns(part) {
			if run = confine(run, near, path.Closed); len(run) > 1 {
				parts = append(parts, run)
			}
		}
	}
	if path.Parts = parts; len(parts) > 0 {
		p.Add(&path)
	}
}
