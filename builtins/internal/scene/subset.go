package scene

import (
	"slices"

	"codeberg.org/go-pdf/fpdf"
)

// alphabet is the characters that a document uses in one face, numbered from 1 as they appear.
type alphabet struct {
	runes []rune
	codes map[rune]int
}

func (a *alphabet) code(r rune) int {
	if a.codes == nil {
		a.codes = map[rune]int{}
	}
	if a.codes[r] == 0 {
		a.runes = append(a.runes, r)
		a.codes[r] = len(a.runes)
	}
	return a.codes[r]
}

// fontFile returns a TrueType font with only the alphabet's characters.
func (a *alphabet) fontFile(face Face) []byte {
	g := face.glyphs()
	present := slices.DeleteFunc(append([]rune{' '}, a.runes...), func(r rune) bool { return g.index(r) == 0 })
	// The library writes checksums into the font that it is given.
	return fpdf.UTF8CutFont(slices.Clone(face.file()), string(present))
}
