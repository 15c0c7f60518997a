// Package format lays out numbers and strings as R does, and turns code back into text.
package format

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"mlr/runtime/value"
)

// Style holds the options that decide how numbers are written.
type Style struct {
	Digits int  // the most significant digits to show
	Scipen int  // how many characters wider fixed notation may be before scientific is used
	Point  byte // the decimal mark, or 0 for a full stop
}

// WithDigits returns s with another number of digits.
func (s Style) WithDigits(digits int) Style { return Style{digits, s.Scipen, s.Point} }

// Marked returns a number that was written with a full stop, with the style's decimal mark.
func (s Style) Marked(number string) string {
	if s.Point == 0 {
		return number
	}
	return strings.Replace(number, ".", string(s.Point), 1)
}

// WithFullStop returns s for text that a program will read.
func (s Style) WithFullStop() Style { return Style{Digits: s.Digits, Scipen: s.Scipen} }

// Layout is one notation for a set of numbers.
type Layout struct {
	Width      int // of the widest number
	Decimals   int
	Scientific bool
	Point      byte // as in Style
}

// Significant returns how many digits, up to most, a finite x needs, and its power of ten.
func Significant(x float64, most int) (digits, exponent int) {
	if x == 0 {
		return 1, 0
	}
	var buffer [40]byte
	text := strconv.AppendFloat(buffer[:0], math.Abs(x), 'e', max(most, 1)-1, 64)
	e := bytes.LastIndexByte(text, 'e')
	for _, b := range text[e+2:] {
		exponent = 10*exponent + int(b-'0')
	}
	if text[e+1] == '-' {
		exponent = -exponent
	}
	return max(1, len(bytes.TrimRight(text[:e], "0"))-1), exponent
}

// Layout returns the narrowest notation that shows every number to s.Digits digits.
func (s Style) Layout(numbers ...float64) Layout {
	var whole, decimals, digits, sign, special int
	exponentWidth := 4
	for _, x := range numbers {
		if !value.IsFinite(x) {
			special = max(special, len(NonFinite(x)))
			continue
		}
		n, exponent := Significant(x, s.Digits)
		left := max(exponent+1, 1)
		if exponent >= s.Digits && exponent < 23 && math.Abs(x) < math.Pow10(exponent)-0.5 {
			left-- // rounding to s.Digits carried, but fixed notation shows every digit
		}
		if x < 0 {
			sign, left = 1, left+1
		}
		if exponent >= 100 || exponent <= -100 {
			exponentWidth = 5
		}
		whole, decimals, digits = max(whole, left), max(decimals, n-exponent-1), max(digits, n)
	}
	layout := Layout{Width: whole + pointAnd(decimals), Decimals: decimals}
	if width := sign + 1 + pointAnd(digits-1) + exponentWidth; digits > 0 && layout.Width > width+s.Scipen {
		layout = Layout{Width: width, Decimals: digits - 1, Scientific: true}
	}
	layout.Width, layout.Point = max(layout.Width, special), s.Point
	return layout
}

func pointAnd(decimals int) int {
	if decimals <= 0 {
		return 0
	}
	return decimals + 1
}

// NonFinite returns the text of NA, NaN or an infinity.
func NonFinite(x float64) string {
	switch {
	case value.IsNA(x):
		return "NA"
	case x > 0:
		return "Inf"
	case x < 0:
		return "-Inf"
	}
	return "NaN"
}

// Append appends x in this notation, without padding.
func (l Layout) Append(text []byte, x float64) []byte {
	switch {
	case !value.IsFinite(x):
		return append(text, NonFinite(x)...)
	case x == 0:
		x = 0 // not minus zero
	}
	notation := byte('f')
	if l.Scientific {
		notation = 'e'
	}
	if text = strconv.AppendFloat(text, x, notation, l.Decimals, 64); l.Point != 0 && l.Decimals > 0 {
		text[bytes.LastIndexByte(text, '.')] = l.Point
	}
	return text
}

// Format returns x in this notation, without padding.
func (l Layout) Format(x float64) string {
	var buffer [32]byte
	return string(l.Append(buffer[:0], x))
}

// Float returns one number in the notation that suits it.
func (s Style) Float(x float64) string {
	if i := int(x); float64(i) == x && -100000 < i && i < 100000 && s.Scipen >= 0 {
		return strconv.Itoa(i)
	}
	var buffer [32]byte
	return string(s.AppendFloat(buffer[:0], x))
}

// AppendFloat appends one number in the notation that suits it.
func (s Style) AppendFloat(text []byte, x float64) []byte {
	if s.Scipen >= 0 && s.Digits <= 15 && s.Point == 0 {
		if out, ok := appendShortDecimal(text, x, s.Digits); ok {
			return out
		}
	}
	return s.Layout(x).Append(text, x)
}

// appendShortDecimal is a quick path for data as people record it: a number of middling size that
// is exactly some decimal with up to six places and the given number of digits.
func appendShortDecimal(text []byte, x float64, digits int) ([]byte, bool) {
	const scale = 1_000_000
	size := math.Abs(x)
	scaled := math.RoundToEven(size * scale)
	if !(size >= 1e-3 && size < 1e5) || scaled/scale != size {
		return text, false
	}
	n, places := int64(scaled), 6
	for ; places > 0 && n%10 == 0; places-- {
		n /= 10
	}
	if float64(n) >= math.Pow10(digits) {
		return text, false
	}
	var buffer [16]byte
	at := len(buffer)
	for place := 0; n > 0 || place <= places; place, n = place+1, n/10 {
		if at--; place == places && places > 0 {
			buffer[at], at = '.', at-1
		}
		buffer[at] = byte('0' + n%10)
	}
	if x < 0 {
		text = append(text, '-')
	}
	return append(text, buffer[at:]...), true
}

// Floats returns the numbers in one notation, padded on the left to one width.
func (s Style) Floats(numbers []float64) []string {
	layout := s.Layout(numbers...)
	return value.Map(numbers, func(x float64) string { return PadLeft(layout.Format(x), layout.Width) })
}

// Complex returns one complex number, with each part in the notation that suits it.
func (s Style) Complex(z complex128) string {
	if value.IsNA(real(z)) || value.IsNA(imag(z)) {
		return "NA"
	}
	imaginary := s.Float(imag(z))
	if !strings.HasPrefix(imaginary, "-") {
		imaginary = "+" + imaginary
	}
	return s.Float(real(z)) + imaginary + "i"
}

// Int returns an integer's text.
func Int(i int32) string {
	if i == value.NAInt {
		return "NA"
	}
	return strconv.Itoa(int(i))
}

// Logical returns a logical's text.
func Logical(i int32) string {
	switch i {
	case value.NAInt:
		return "NA"
	case 0:
		return "FALSE"
	}
	return "TRUE"
}

// Byte returns a raw element's text.
func Byte(b byte) string { return strconv.FormatUint(0x100|uint64(b), 16)[1:] }

// Element returns element i of an atomic vector on its own, as cat writes it.
func (s Style) Element(v value.Value, i int) string {
	switch v.Kind() {
	case value.Logical:
		return Logical(v.IntAt(i))
	case value.Integer:
		return Int(v.IntAt(i))
	case value.Double:
		return s.Float(v.FloatAt(i))
	case value.Complex:
		return s.Complex(v.Complexes()[i])
	case value.Raw:
		return Byte(v.Bytes()[i])
	default:
		return ShowNA(v.Strings()[i], "NA")
	}
}

// DropZeros shortens a number's text as format's drop0trailing does: it drops the zeros that end a
// fraction, or an exponent of zero that follows one.
func DropZeros(number string) string {
	switch {
	case !strings.Contains(number, "."):
		return number
	case strings.Contains(number, "e"):
		return strings.TrimSuffix(number, "e+00")
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}
