package scene

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"image/png"
)

// svg writes one picture. Names are checksums of what they name, so that pictures that share an
// HTML page cannot confuse each other.
type svg struct {
	markup
	height      float64 // y runs downwards in SVG
	definitions *svgDefinitions
	isClipped   bool
}

type svgDefinitions struct {
	markup
	known     map[uint32]bool
	alphabets [4]alphabet
}

// SVG returns the page as a self-contained SVG element.
func (p *Page) SVG() []byte {
	defs := &svgDefinitions{known: map[uint32]bool{}}
	body := &svg{height: p.Height, definitions: defs}
	if p.Background.A > 0 {
		body.path(&Path{Parts: [][]Point{p.Bounds().Corners()}, Closed: true, Fill: p.Background})
	}
	body.items(p.Items)
	body.endClip()
	family, faces := defs.fontFaces()
	var out markup
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%gpt" height="%gpt" viewBox="0 0 %[1]g %[2]g"`+
		` font-family="%[3]s, 'Liberation Sans', Arial, Helvetica, sans-serif" stroke-linejoin="round" xml:space="preserve">`+"\n", p.Width, p.Height, family)
	out.put("<defs><style>", faces, "</style>\n", defs.String(), "</defs>\n", body.String(), "</svg>\n")
	return out.Bytes()
}

// define adds an element to the definitions, once, and returns its name.
func (d *svgDefinitions) define(tag, content string) string {
	sum := crc32.ChecksumIEEE([]byte(content))
	name := fmt.Sprintf("d%08x", sum)
	if !d.known[sum] {
		d.known[sum] = true
		d.put("<", tag, ` id="`, name, `">`, content, "</", tag, ">\n")
	}
	return name
}

func (d *svgDefinitions) fontFaces() (family, rules string) {
	var used, css markup
	for _, letters := range d.alphabets {
		used.put(string(letters.runes), "\n")
	}
	family = fmt.Sprintf("f%08x", crc32.ChecksumIEEE(used.Bytes()))
	for face := range d.alphabets {
		if letters := &d.alphabets[face]; letters.runes != nil {
			css.put("@font-face{font-family:", family, [...]string{"", ";font-weight:bold"}[face&1], [...]string{"", ";font-style:italic"}[face>>1],
				";src:url(data:font/ttf;base64,", base64.StdEncoding.EncodeToString(letters.fontFile(Face(face))), ")}")
		}
	}
	return family, css.String()
}

func (s *svg) endClip() {
	if s.isClipped {
		s.put("</g>\n")
	}
}

func (s *svg) place(r Rect) string {
	return fmt.Sprintf(` x="%.2f" y="%.2f" width="%.2f" height="%.2f"`, r.Left, s.height-r.Top, r.Width(), r.Height())
}

func (s *svg) items(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Clip:
			s.endClip()
			s.isClipped = true
			s.put(`<g clip-path="url(#`, s.definitions.define("clipPath", "<rect"+s.place(Rect(item))+"/>"), ")\">\n")
		case *Path:
			s.path(item)
		case *Marks:
			s.marks(item)
		case *Text:
			s.text(item)
		case *Raster:
			var file bytes.Buffer
			_ = png.Encode(&file, item.Image) // a Buffer does not fail
			s.put("<image", s.place(item.Rect), ` preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated"`,
				` xlink:href="data:image/png;base64,`, base64.StdEncoding.EncodeToString(file.Bytes()), "\"/>\n")
		}
	}
}

func (s *svg) paint(attribute string, c Colour) {
	if c.A == 0 {
		s.put(" ", attribute, `="none"`)
		return
	}
	if s.put(" ", attribute, `="`, hex(c), `"`); c.A < 255 {
		s.printf(` %s-opacity="%.3f"`, attribute, float64(c.A)/255)
	}
}

func (s *svg) path(p *Path) {
	s.put(`<path d="`)
	for _, part := range p.Parts {
		s.put("M")
		for _, point := range part {
			s.numbers(point.X, s.height-point.Y)
		}
		if p.Closed {
			s.put("Z")
		}
	}
	s.put(`"`)
	s.paint("fill", p.Fill)
	if p.Stroke.isVisible() {
		s.paint("stroke", p.Stroke.Colour)
		s.printf(` stroke-width="%.2f"`, p.Stroke.Width)
		if !p.Stroke.Butt {
			s.put(` stroke-linecap="round"`)
		}
		if p.Stroke.Dashes != "" {
			s.put(` stroke-dasharray="`)
			s.numbers(p.Stroke.dashLengths()...)
			s.put(`"`)
		}
	}
	s.put("/>\n")
}

func (s *svg) marks(m *Marks) {
	names := make([]string, len(m.Looks))
	for i, look := range m.Looks {
		symbol := &svg{definitions: s.definitions}
		symbol.items(look.items())
		names[i] = s.definitions.define("g", symbol.String())
	}
	for i, at := range m.At {
		s.printf("<use xlink:href=\"#%s\" x=\"%.2f\" y=\"%.2f\"/>\n", names[m.lookAt(i)], at.X, s.height-at.Y)
	}
}

func (s *svg) text(t *Text) {
	for _, run := range t.Runs {
		at, face := t.onPage(run.At), run.Font.Face
		s.printf(`<text x="%.2f" y="%.2f" font-size="%.2f"`, at.X, s.height-at.Y, run.Font.Size)
		if t.Angle != 0 {
			s.printf(` transform="rotate(%.2f %.2f %.2f)"`, -t.Angle, at.X, s.height-at.Y)
		}
		s.put([...]string{"", ` font-weight="bold"`}[face&1], [...]string{"", ` font-style="italic"`}[face>>1])
		s.paint("fill", t.Colour)
		s.put(">")
		_ = xml.EscapeText(s, []byte(run.Text)) // a Buffer does not fail
		s.put("</text>\n")
		for _, r := range run.Text {
			s.definitions.alphabets[face].code(r)
		}
	}
	for _, rule := range t.rulePaths() {
		s.path(rule)
	}
}
