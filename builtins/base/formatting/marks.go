package formatting

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// marks are the decorations that format, formatC and prettyNum add to a number's text.
type marks struct {
	big, small, decimal      string
	bigEvery, smallEvery     int
	zero                     *string
	dropZeros, replacesZeros bool
}

func marksOf(c *rt.Call) marks {
	m := marks{
		big: c.Str("big.mark"), bigEvery: c.Int("big.interval"),
		small: c.Str("small.mark"), smallEvery: c.Int("small.interval"),
		decimal: ".", dropZeros: c.Bool("drop0trailing"),
		replacesZeros: c.HasFormal("replace.zero") && c.Bool("replace.zero"),
	}
	if c.Has("decimal.mark") || c.Style().Point != 0 {
		m.decimal = c.Str("decimal.mark")
	}
	switch zero := c.Arg("zero.print"); {
	case zero.IsNull():
	case zero.Kind() != value.Logical:
		m.zero = new(c.Str("zero.print"))
	case c.Bool("zero.print"):
		m.zero = new("0")
	default:
		m.zero = new(" ")
	}
	return m
}

func (m marks) changeText() bool {
	return m.big != "" || m.small != "" || m.decimal != "." || m.zero != nil || m.dropZeros
}

// applyAll marks the texts in place. Preserve is "common", "individual" or "none".
func (m marks) applyAll(texts []string, preserve string) []string {
	isEven := !slices.ContainsFunc(texts, func(s string) bool { return len(s) != len(texts[0]) })
	for i, s := range texts {
		texts[i] = m.apply(s)
		if preserve == "individual" && format.Width(texts[i]) > format.Width(s) {
			texts[i] = format.PadLeft(strings.TrimLeft(texts[i], " "), format.Width(s))
		}
	}
	if preserve == "common" && isEven && !m.dropZeros {
		pad(texts, format.MaxWidth(texts), "right")
	}
	return texts
}

func (m marks) apply(s string) string {
	if m.dropZeros {
		s = format.DropZeros(s)
	}
	start := strings.IndexAny(s, "0123456789")
	if start < 0 {
		return s
	}
	whole, rest := leadingDigits(s[start:])
	rest, hasPoint := strings.CutPrefix(rest, ".")
	fraction, rest := leadingDigits(rest)
	if m.zero != nil && strings.Trim(whole+fraction, "0") == "" {
		if m.replacesZeros {
			return *m.zero
		}
		return format.PadRight(format.PadLeft(*m.zero, start+1), len(s))
	}
	out := s[:start] + format.GroupDigits(whole, m.big, m.bigEvery, true)
	if hasPoint {
		out += m.decimal + format.GroupDigits(fraction, m.small, m.smallEvery, false)
	}
	return out + rest
}

func leadingDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	return s[:len(s)-len(rest)], rest
}
