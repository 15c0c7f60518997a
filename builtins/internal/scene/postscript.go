package scene

import (
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// postScript writes level 2 PostScript. Letters are outlines, so that it needs no fonts.
type postScript struct{ markup }

// PostScript returns the pages as one file, which is encapsulated if there is only one.
func PostScript(pages []*Page) []byte {
	var s postScript
	if s.put("%!PS-Adobe-3.0"); len(pages) == 1 {
		s.put(" EPSF-3.0")
	}
	s.printf("\n%%%%BoundingBox: 0 0 %.0f %.0f\n%%%%Pages: %d\n%%%%EndComments\n", math.Ceil(pages[0].Width), math.Ceil(pages[0].Height), len(pages))
	if len(pages) > 1 {
		s.printf("<< /PageSize [%.2f %.2f] >> setpagedevice\n", pages[0].Width, pages[0].Height)
	}
	for i, page := range pages {
		s.printf("%%%%Page: %d %[1]d\n1 setlinejoin gsave\n", i+1)
		s.path(&Path{Parts: [][]Point{page.Bounds().Corners()}, Closed: true, Fill: page.Background})
		s.items(page.Items)
		s.put("grestore showpage\n")
	}
	s.put("%%EOF\n")
	return s.Bytes()
}

func (s *postScript) do(operator string, operands ...float64) {
	s.numbers(operands...)
	s.put(operator, "\n")
}

// onWhite returns what a colour looks like on paper, since PostScript has no transparency.
func onWhite(c Colour) []byte {
	faded := func(level byte) byte { return byte(255 - (255-int(level))*int(c.A)/255) }
	return []byte{faded(c.R), faded(c.G), faded(c.B)}
}

func (s *postScript) colour(c Colour) {
	rgb := onWhite(c)
	s.printf("%.3f %.3f %.3f setrgbcolor\n", float64(rgb[0])/255, float64(rgb[1])/255, float64(rgb[2])/255)
}

func (s *postScript) items(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Clip:
			s.put("grestore gsave ")
			s.do("rectclip", item.Left, item.Bottom, Rect(item).Width(), Rect(item).Height())
		case *Path:
			s.path(item)
		case *Marks:
			for i, at := range item.At {
				s.put("gsave ")
				s.do("translate", at.X, at.Y)
				s.items(item.Looks[item.lookAt(i)].items())
				s.do("grestore")
			}
		case *Text:
			s.text(item)
		case *Raster:
			s.raster(item)
		}
	}
}

func (s *postScript) path(p *Path) {
	for _, part := range p.Parts {
		for i, at := range part {
			s.do([2]string{"moveto", "lineto"}[min(i, 1)], at.X, at.Y)
		}
		if p.Closed {
			s.do("closepath")
		}
	}
	if p.Fill.A > 0 {
		s.colour(p.Fill)
		s.do("gsave fill grestore")
	}
	if p.Stroke.isVisible() {
		s.colour(p.Stroke.Colour)
		s.put("[")
		s.do("] 0 setdash", p.Stroke.dashLengths()...)
		s.do("setlinecap", map[bool]float64{true: 0, false: 1}[p.Stroke.Butt])
		s.do("setlinewidth stroke", p.Stroke.Width)
	}
	s.do("newpath")
}

func (s *postScript) text(t *Text) {
	s.colour(t.Colour)
	for _, run := range t.Runs {
		letters, origin := run.Font.Face.glyphs(), run.At
		for _, r := range run.Text {
			s.outline(letters.outline(r), func(p fixed.Point26_6) Point {
				return t.onPage(origin.Add(Point{ems(p.X), -ems(p.Y)}.Scale(run.Font.Size)))
			})
			origin.X += letters.advance(r) * run.Font.Size
		}
	}
	for _, rule := range t.rulePaths() {
		s.path(rule)
	}
}

// outline fills a letter, whose curves are quadratic as in any TrueType font.
func (s *postScript) outline(segments sfnt.Segments, place func(fixed.Point26_6) Point) {
	var at Point
	for _, segment := range segments {
		first := place(segment.Args[0])
		if segment.Op != sfnt.SegmentOpQuadTo {
			at = first
			s.do(map[bool]string{true: "moveto", false: "lineto"}[segment.Op == sfnt.SegmentOpMoveTo], at.X, at.Y)
			continue
		}
		end := place(segment.Args[1])
		near, far := at.Add(first.Scale(2)).Scale(1.0/3), end.Add(first.Scale(2)).Scale(1.0/3)
		s.do("curveto", near.X, near.Y, far.X, far.Y, end.X, end.Y)
		at = end
	}
	s.do("fill")
}

func (s *postScript) raster(r *Raster) {
	width, height := r.Image.Rect.Dx(), r.Image.Rect.Dy()
	s.put("gsave ")
	s.do("translate", r.Rect.Left, r.Rect.Bottom)
	s.do("scale", r.Rect.Width(), r.Rect.Height())
	s.printf("%d %d 8 [%[1]d 0 0 -%[2]d 0 %[2]d] {currentfile 3 string readhexstring pop} false 3 colorimage\n", width, height)
	for i := range width * height {
		s.printf("%x\n", onWhite(r.Image.NRGBAAt(i%width, i/width)))
	}
	s.do("grestore")
}
