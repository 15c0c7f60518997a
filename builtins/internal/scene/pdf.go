package scene

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"math"
	"slices"
	"unicode/utf16"
)

// pdf writes a document (ISO 32000-1). The fpdf library cuts its fonts; writing the rest through
// it takes ten times as long, and many megabytes, for a small plot.
type pdf struct {
	file      markup
	offsets   []int // of each object, by its number less one
	deflater  *zlib.Writer
	alphabets [4]alphabet
	opacities [256]bool
	forms     map[Mark]int
	objects   markup // the entries of the XObject dictionary
}

// The objects that others refer to before they are written.
const (
	pdfCatalog = iota + 1
	pdfPageTree
	pdfResources
)

// PDF returns a document with the given pages.
func PDF(pages []*Page) []byte {
	d := &pdf{offsets: make([]int, pdfResources), forms: map[Mark]int{}}
	d.deflater, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only on a bad level
	d.file.put("%PDF-1.4\n%\xE2\xE3\xCF\xD3\n")
	var kids markup
	for _, page := range pages {
		kids.printf("%d 0 R ", d.page(page))
	}
	d.define(pdfResources, d.resources())
	d.define(pdfPageTree, fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), &kids))
	d.define(pdfCatalog, fmt.Sprintf("<</Type/Catalog/Pages %d 0 R>>", pdfPageTree))
	start := d.file.Len()
	d.file.printf("xref\n0 %d\n0000000000 65535 f \n", len(d.offsets)+1)
	for _, offset := range d.offsets {
		d.file.printf("%010d 00000 n \n", offset)
	}
	d.file.printf("trailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(d.offsets)+1, pdfCatalog, start)
	return d.file.Bytes()
}

func (d *pdf) define(number int, body string) {
	d.offsets[number-1] = d.file.Len()
	d.file.printf("%d 0 obj\n%s\nendobj\n", number, body)
}

func (d *pdf) object(layout string, args ...any) int {
	d.offsets = append(d.offsets, 0)
	d.define(len(d.offsets), fmt.Sprintf(layout, args...))
	return len(d.offsets)
}

func (d *pdf) stream(entries string, data []byte) int {
	if len(data) > 1000 {
		var packed bytes.Buffer
		d.deflater.Reset(&packed)
		_, _ = d.deflater.Write(data) // a Buffer does not fail
		_ = d.deflater.Close()
		entries, data = entries+"/Filter/FlateDecode", packed.Bytes()
	}
	return d.object("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// external writes a form or image and makes it known to every page.
func (d *pdf) external(entries string, data []byte) int {
	number := d.stream("/Type/XObject"+entries, data)
	d.objects.printf("/X%d %d 0 R", number, number)
	return number
}

func (d *pdf) page(page *Page) int {
	content := &pdfContent{doc: d}
	content.put("1 j q\n")
	if page.Background.A > 0 {
		content.path(&Path{Parts: [][]Point{page.Bounds().Corners()}, Closed: true, Fill: page.Background})
	}
	content.items(page.Items)
	content.put("Q")
	return d.object("<</Type/Page/Parent %d 0 R/Resources %d 0 R/MediaBox[0 0 %.2f %.2f]/Contents %d 0 R>>",
		pdfPageTree, pdfResources, page.Width, page.Height, d.stream("", content.Bytes()))
}

func (d *pdf) resources() string {
	var fonts, states markup
	for face := range d.alphabets {
		if d.alphabets[face].runes != nil {
			fonts.printf("/F%d %d 0 R", face, d.font(Face(face)))
		}
	}
	for alpha, used := range d.opacities {
		if used {
			states.printf("/f%d<</ca %.3f>>/s%[1]d<</CA %.3[2]f>>", alpha, float64(alpha)/255)
		}
	}
	return fmt.Sprintf("<</Font<<%s>>/ExtGState<<%s>>/XObject<<%s>>>>", &fonts, &states, &d.objects)
}

// font embeds a face, with the map from its codes to Unicode that lets a reader copy the text.
func (d *pdf) font(face Face) int {
	letters := &d.alphabets[face]
	file := letters.fontFile(face)
	cut := &glyphs{font: parseFont(file)}
	var widths, unicode markup
	glyphIDs, whole := []byte{0, 0}, face.glyphs()
	unicode.put("/CIDInit/ProcSet findresource begin 12 dict begin begincmap/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n",
		"1 begincodespacerange<0000><FFFF>endcodespacerange\n")
	for chunk := range slices.Chunk(letters.runes, 100) {
		unicode.printf("%d beginbfchar\n", len(chunk))
		for _, r := range chunk {
			widths.numbers(1000 * whole.advance(r))
			glyphIDs = append(glyphIDs, byte(cut.index(r)>>8), byte(cut.index(r)))
			unicode.printf("<%04X><", letters.code(r))
			for _, unit := range utf16.AppendRune(nil, r) {
				unicode.printf("%04X", unit)
			}
			unicode.put(">\n")
		}
		unicode.put("endbfchar\n")
	}
	unicode.put("endcmap CMapName currentdict/CMap defineresource pop end end")
	name := "MLRSUB+LiberationSans" + [...]string{"", "-Bold", "-Italic", "-BoldItalic"}[face]
	descriptor := d.object("<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[-544 -303 1302 980]/ItalicAngle 0"+
		"/Ascent 905/Descent -212/CapHeight 718/StemV 80/FontFile2 %d 0 R>>", name, d.stream(fmt.Sprint("/Length1 ", len(file)), file))
	descendant := d.object("<</Type/Font/Subtype/CIDFontType2/BaseFont/%s/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"+
		"/FontDescriptor %d 0 R/W[1[%s]]/CIDToGIDMap %d 0 R>>", name, descriptor, &widths, d.stream("", glyphIDs))
	return d.object("<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%d 0 R]/ToUnicode %d 0 R>>",
		name, descendant, d.stream("", unicode.Bytes()))
}

// form returns the object that draws a mark.
func (d *pdf) form(mark Mark) int {
	if d.forms[mark] == 0 {
		content, reach := &pdfContent{doc: d}, mark.Size+mark.Width
		content.items(mark.items())
		d.forms[mark] = d.external(fmt.Sprintf("/Subtype/Form/BBox[%.2f %.2[1]f %.2f %.2[2]f]/Resources %d 0 R", -reach, reach, pdfResources), content.Bytes())
	}
	return d.forms[mark]
}

func (d *pdf) image(r *Raster) int {
	var colours, alphas []byte
	for pixel := range slices.Chunk(r.Image.Pix, 4) {
		colours, alphas = append(colours, pixel[:3]...), append(alphas, pixel[3])
	}
	shape := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", r.Image.Rect.Dx(), r.Image.Rect.Dy())
	if !r.Image.Opaque() {
		shape += fmt.Sprintf("/SMask %d 0 R", d.stream(shape+"/ColorSpace/DeviceGray", alphas))
	}
	return d.external(shape+"/ColorSpace/DeviceRGB", colours)
}

// pdfContent is a stream of drawing operators. It remembers the paint in force, so as not to repeat it.
type pdfContent struct {
	markup
	doc    *pdf
	fill   Colour
	stroke Stroke
}

func (c *pdfContent) items(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Clip:
			c.fill, c.stroke = Colour{}, Stroke{}
			c.put("Q q ")
			c.numbers(item.Left, item.Bottom, Rect(item).Width(), Rect(item).Height())
			c.put("re W n\n")
		case *Path:
			c.path(item)
		case *Marks:
			c.marks(item)
		case *Text:
			c.text(item)
		case *Raster:
			c.setFill(Colour{A: 255})
			c.put("q ")
			c.numbers(item.Rect.Width(), 0, 0, item.Rect.Height(), item.Rect.Left, item.Rect.Bottom)
			c.printf("cm/X%d Do Q\n", c.doc.image(item))
		}
	}
}

func (c *pdfContent) paint(colour, before Colour, operator, state string) {
	c.printf("%.3f %.3f %.3f %s", float64(colour.R)/255, float64(colour.G)/255, float64(colour.B)/255, operator)
	if colour.A != before.A {
		c.doc.opacities[colour.A] = true
		c.printf("/%s%d gs ", state, colour.A)
	}
}

func (c *pdfContent) setFill(fill Colour) {
	if fill != c.fill {
		c.paint(fill, c.fill, "rg ", "f")
		c.fill = fill
	}
}

func (c *pdfContent) setStroke(s Stroke) {
	if s == c.stroke {
		return
	}
	c.paint(s.Colour, c.stroke.Colour, "RG ", "s")
	c.stroke = s
	c.numbers(s.Width)
	c.put("w[")
	c.numbers(s.dashLengths()...)
	if s.Butt {
		c.put("]0 d 0 J ")
	} else {
		c.put("]0 d 1 J ")
	}
}

func (c *pdfContent) path(p *Path) {
	operator := "n\n"
	if p.Fill.A > 0 {
		c.setFill(p.Fill)
		operator = "f\n"
	}
	if p.Stroke.isVisible() {
		c.setStroke(p.Stroke)
		if operator = "S\n"; p.Fill.A > 0 {
			operator = "B\n"
		}
	}
	for _, part := range p.Parts {
		step := "m "
		for _, point := range part {
			c.numbers(point.X, point.Y)
			c.put(step)
			step = "l "
		}
		if p.Closed {
			c.put("h ")
		}
	}
	c.put(operator)
}

func (c *pdfContent) marks(m *Marks) {
	// Some viewers apply the opacity in force to a whole form.
	c.setFill(Colour{A: 255})
	c.setStroke(Stroke{Colour: Colour{A: 255}, Width: 1})
	calls := make([]string, len(m.Looks))
	for i, look := range m.Looks {
		calls[i] = fmt.Sprintf("cm/X%d Do Q\n", c.doc.form(look))
	}
	for i, at := range m.At {
		c.put("q 1 0 0 1 ")
		c.numbers(at.X, at.Y)
		c.put(calls[m.lookAt(i)])
	}
}

func (c *pdfContent) text(t *Text) {
	const digits = "0123456789ABCDEF"
	c.setFill(t.Colour)
	sin, cos := math.Sincos(t.Angle * math.Pi / 180)
	for _, run := range t.Runs {
		at, size := t.onPage(run.At), run.Font.Size
		c.put("BT/F", digits[run.Font.Face:][:1], " 1 Tf ")
		c.numbers(size*cos, size*sin, -size*sin, size*cos, at.X, at.Y)
		c.put("Tm<")
		for _, r := range run.Text {
			code := c.doc.alphabets[run.Font.Face].code(r)
			c.Write([]byte{digits[code>>12&15], digits[code>>8&15], digits[code>>4&15], digits[code&15]})
		}
		c.put(">Tj ET\n")
	}
	for _, rule := range t.rulePaths() {
		c.path(rule)
	}
}
