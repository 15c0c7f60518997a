package format

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"mlr/lang"
	"mlr/runtime/value"
)

// MaxField is the most columns that text is padded to; more can only be a mistake.
const MaxField = 1 << 24

// ShowNA returns s, or label if s is the missing string.
func ShowNA(s, label string) string {
	if s == value.NAString {
		return label
	}
	return s
}

// Width returns the number of terminal columns that s takes.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		if r < utf8.RuneSelf {
			columns++
		} else {
			columns += RuneWidth(r)
		}
	}
	return columns
}

// RuneWidth returns the number of terminal columns that r takes.
func RuneWidth(r rune) int {
	if r < 0x300 {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// MaxWidth returns the width of the widest string.
func MaxWidth(texts []string) int {
	widest := 0
	for _, s := range texts {
		widest = max(widest, Width(s))
	}
	return widest
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// PadLeft right-aligns s in the given number of columns.
func PadLeft(s string, columns int) string { return Spaces(columns-Width(s)) + s }

// PadRight left-aligns s in the given number of columns.
func PadRight(s string, columns int) string { return s + Spaces(columns-Width(s)) }

// PadBoth centres s in the given number of columns.
func PadBoth(s string, columns int) string {
	return PadRight(Spaces((columns-Width(s))/2)+s, columns)
}

// Escape writes backslashes, control characters and quote (if not 0) as R escapes.
func Escape(s string, quote rune) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' || r == quote }) {
		return s
	}
	var out []byte
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch i := strings.IndexRune("\a\b\f\n\r\t\v\\", r); {
		case i >= 0:
			out = append(out, '\\', `abfnrtv\`[i])
		case r == quote:
			out = append(out, '\\', byte(r))
		case r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\x%02x`, s[0])
		case r < ' ' || r == 0x7f:
			out = fmt.Appendf(out, `\%03o`, r)
		case unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co):
			out = append(out, s[:size]...)
		case r > 0xffff:
			out = fmt.Appendf(out, `\U{%06x}`, r)
		default:
			out = fmt.Appendf(out, `\u%04x`, r)
		}
		s = s[size:]
	}
	return string(out)
}

// Quote returns s as a string literal, or NA.
func Quote(s string) string {
	if s == value.NAString {
		return "NA"
	}
	return `"` + Escape(s, '"') + `"`
}

// Name returns name as it must be written in code: in backticks unless it is syntactic.
func Name(name string) string {
	if name == "" || lang.IsSyntacticName(name) {
		return name
	}
	return "`" + Escape(ShowNA(name, "NA"), '`') + "`"
}

// Plural returns "s" unless n is 1.
func Plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

// Prefix returns the first n characters of s.
func Prefix(s string, n int) string {
	for offset := range s {
		if n--; n < 0 {
			return s[:offset]
		}
	}
	return s
}

// Trim returns as much of the start of s as fits in the given number of columns.
func Trim(s string, columns int) string {
	for offset, r := range s {
		if columns -= RuneWidth(r); columns < 0 {
			return s[:offset]
		}
	}
	return s
}

// GroupDigits puts a mark between runs of digits, counted from one end.
func GroupDigits(digits, mark string, every int, fromRight bool) string {
	if mark == "" || every < 1 {
		return digits
	}
	var out strings.Builder
	for i := range len(digits) {
		if i > 0 && (fromRight && (len(digits)-i)%every == 0 || !fromRight && i%every == 0) {
			out.WriteString(mark)
		}
		out.WriteByte(digits[i])
	}
	return out.String()
}
