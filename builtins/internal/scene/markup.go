package scene

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// markup is the text of a PDF, SVG or PostScript file in the making.
type markup struct{ bytes.Buffer }

func (m *markup) put(texts ...string) {
	for _, text := range texts {
		m.WriteString(text)
	}
}

func (m *markup) printf(layout string, args ...any) {
	m.Write(fmt.Appendf(m.AvailableBuffer(), layout, args...))
}

// numbers writes each number to a hundredth, with a space after it.
func (m *markup) numbers(xs ...float64) {
	text := m.AvailableBuffer()
	for _, x := range xs {
		n := int64(math.Round(x * 100))
		if n < 0 {
			text, n = append(text, '-'), -n
		}
		if text = strconv.AppendInt(text, n/100, 10); n%100 != 0 {
			text = append(text, '.', byte('0'+n/10%10), byte('0'+n%10))
		}
		text = append(text, ' ')
	}
	m.Write(text)
}

func hex(c Colour) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }
