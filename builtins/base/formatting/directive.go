package formatting

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// directive is one conversion of C's printf.
type directive struct {
	left, plus, space, zero, alternate bool
	width                              int
	precision                          int // -1 if there is none
	verb                               byte
}

// setFlag notes a flag character, and reports whether it is one.
func (d *directive) setFlag(flag byte) bool {
	switch flag {
	case '-':
		d.left = true
	case '+':
		d.plus = true
	case ' ':
		d.space = true
	case '0':
		d.zero = true
	case '#':
		d.alternate = true
	default:
		return false
	}
	return true
}

// appendText pads by bytes, as C does.
func (d *directive) appendText(out []byte, s string) []byte {
	if d.width == 0 {
		return append(out, s...)
	}
	padding := format.Spaces(d.width - len(s))
	if d.left {
		return append(append(out, s...), padding...)
	}
	return append(append(out, padding...), s...)
}

func (d *directive) appendString(out []byte, s string) []byte {
	s = format.ShowNA(s, "NA")
	if d.precision >= 0 {
		s = format.Prefix(s, d.precision)
	}
	return d.appendText(out, s)
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.plus:
		return "+"
	case d.space:
		return " "
	}
	return ""
}

// appendNumber pads digits, and the sign or base that goes before them, to the width.
func (d *directive) appendNumber(out []byte, prefix string, digits []byte) []byte {
	padding := d.width - len(prefix) - len(digits)
	if !d.left && !d.zero {
		out = append(out, format.Spaces(padding)...)
	}
	for out = append(out, prefix...); !d.left && d.zero && padding > 0; padding-- {
		out = append(out, '0')
	}
	if out = append(out, digits...); d.left {
		out = append(out, format.Spaces(padding)...)
	}
	return out
}

func (d *directive) appendInt(out []byte, i int32) []byte {
	if i == value.NAInt {
		return d.appendText(out, "NA")
	}
	var buffer [16]byte
	var prefix string
	var digits []byte
	switch d.verb {
	case 'o':
		digits, prefix = strconv.AppendUint(buffer[:0], uint64(uint32(i)), 8), "0"
	case 'x':
		digits, prefix = strconv.AppendUint(buffer[:0], uint64(uint32(i)), 16), "0x"
	case 'X':
		digits, prefix = bytes.ToUpper(strconv.AppendUint(buffer[:0], uint64(uint32(i)), 16)), "0X"
	default:
		digits = strconv.AppendInt(buffer[:0], int64(max(i, -i)), 10)
	}
	if prefix == "" {
		prefix = d.sign(i < 0)
	} else if !d.alternate || i == 0 {
		prefix = ""
	}
	if d.precision > len(digits) {
		digits = append(bytes.Repeat([]byte("0"), d.precision-len(digits)), digits...)
	}
	return d.appendNumber(out, prefix, digits)
}

func (d *directive) appendFloat(out []byte, x float64) []byte {
	if !value.IsFinite(x) {
		text := format.NonFinite(x)
		if x > 0 || d.space && math.IsNaN(x) {
			text = d.sign(false) + text
		}
		return d.appendText(out, text)
	}
	var buffer [40]byte
	digits := d.appendDigits(buffer[:0], math.Abs(x))
	if d.verb <= 'Z' {
		digits = bytes.ToUpper(digits)
	}
	return d.appendNumber(out, d.sign(math.Signbit(x)), digits)
}

func (d *directive) appendDigits(out []byte, x float64) []byte {
	verb, precision := d.verb|0x20, d.precision
	if verb == 'a' {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', precision, 64), "p")
		return append(out, mantissa+"p"+exponent[:1]+strings.TrimPrefix(exponent[1:], "0")...)
	}
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
		needed, exponent := format.Significant(x, precision)
		if d.alternate {
			needed = precision
		}
		if verb, precision = 'f', max(needed-1-exponent, 0); exponent < -4 || exponent >= max(d.precisionOr(6), 1) {
			verb, precision = 'e', needed-1
		}
	}
	out = strconv.AppendFloat(out, x, verb, precision, 64)
	if d.alternate && precision == 0 && verb == 'f' {
		out = append(out, '.')
	}
	return out
}

func (d *directive) precisionOr(usual int) int {
	if d.precision < 0 {
		return usual
	}
	return d.precision
}
