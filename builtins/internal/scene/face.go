package scene

import (
	"compress/gzip"
	_ "embed"
	"io"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Face is a style of Liberation Sans, whose letters are as wide as Helvetica's.
type Face uint8

// The faces, in the order of R's font numbers.
const (
	Regular Face = iota
	Bold
	Italic
	BoldItalic
)

// LargestFont bounds the size of text and marks, so that they can be rendered quickly.
const LargestFont = 600

// Proportions of the font, as fractions of its size.
const (
	CapHeight  = 0.718
	Descender  = 0.21
	lineHeight = 1.2
	unitsPerEm = 2048
)

// The slanted faces are seldom used, so they are kept compressed. The files are Liberation's own.
var (
	//go:embed fonts/LiberationSans-Italic.ttf.gz
	packedItalic string
	//go:embed fonts/LiberationSans-BoldItalic.ttf.gz
	packedBoldItalic string
)

// typeface is a font file and its parsed form.
type typeface struct {
	file []byte
	font *sfnt.Font
}

var typefaces = [...]func() typeface{
	Regular:    atFirstUse(func() []byte { return liberationsansregular.TTF }),
	Bold:       atFirstUse(func() []byte { return liberationsansbold.TTF }),
	Italic:     atFirstUse(func() []byte { return unpack(packedItalic) }),
	BoldItalic: atFirstUse(func() []byte { return unpack(packedBoldItalic) }),
}

func atFirstUse(read func() []byte) func() typeface {
	return sync.OnceValue(func() typeface {
		file := read()
		return typeface{file, parseFont(file)}
	})
}

func (f Face) file() []byte { return typefaces[f]().file }

func unpack(packed string) []byte {
	return embedded(io.ReadAll(embedded(gzip.NewReader(strings.NewReader(packed)))))
}

func parseFont(file []byte) *sfnt.Font { return embedded(sfnt.Parse(file)) }

// embedded takes a result that cannot be an error, because the fonts are part of the program.
func embedded[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// glyphs reads one face. A character that it lacks is drawn as an empty box.
type glyphs struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
}

func (f Face) glyphs() *glyphs { return &glyphs{font: typefaces[f]().font} }

func (g *glyphs) index(r rune) sfnt.GlyphIndex {
	index, _ := g.font.GlyphIndex(&g.buffer, r)
	return index
}

func ems(length fixed.Int26_6) float64 { return float64(length) / unitsPerEm }

// advance returns the width of a character, as a fraction of the font's size.
func (g *glyphs) advance(r rune) float64 {
	width, _ := g.font.GlyphAdvance(&g.buffer, g.index(r), unitsPerEm, font.HintingNone)
	return ems(width)
}

// outline returns the shape of a character, in font units with y downwards.
func (g *glyphs) outline(r rune) sfnt.Segments {
	segments, _ := g.font.LoadGlyph(&g.buffer, g.index(r), unitsPerEm, nil)
	return segments
}
