package stringr

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mlr/builtins/internal/pattern"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// matches are the places where a pattern occurs in one string.
type matches struct {
	*pattern.Pattern
	text  string
	spans []int
	index int // of the string among the results

	isBoundary bool
}

func at(texts []string, i int) string {
	if i < 0 || i >= len(texts) {
		return value.NAString
	}
	return texts[i]
}

// group returns what a group, or with 0 the whole pattern, matched each time.
func (m matches) group(number int) (texts []string) {
	if number > len(m.Names) {
		panic(value.Errorf("the pattern has no group %d", number))
	}
	texts = slices.Grow(texts, len(m.spans)/m.Stride())
	for spans := range slices.Chunk(m.spans, m.Stride()) {
		if spans[2*number] < 0 {
			texts = append(texts, value.NAString)
		} else {
			texts = append(texts, m.text[spans[2*number]:spans[2*number+1]])
		}
	}
	return texts
}

// edges returns the positions of the first (side 0) or last (side 1) character of each match.
func (m matches) edges(side int) (positions []int32) {
	done, count := 0, 0
	for spans := range slices.Chunk(m.spans, m.Stride()) {
		done, count = spans[side], count+utf8.RuneCountInString(m.text[done:spans[side]])
		positions = append(positions, int32(count+1-side))
	}
	return positions
}

// rewritten returns the text with each match replaced by the string at its position.
func (m matches) rewritten(replacements []string) string {
	var out strings.Builder
	for i, piece := range m.between() {
		if i > 0 {
			out.WriteString(replacements[i-1])
		}
		out.WriteString(piece)
	}
	return out.String()
}

// pieces returns what splitting gives: the text between matches, or for a boundary the matches.
func (m matches) pieces() []string {
	if m.isBoundary {
		return m.group(0)
	}
	return m.between()
}

func (m matches) between() (pieces []string) {
	done := 0
	for spans := range slices.Chunk(m.spans, m.Stride()) {
		pieces, done = append(pieces, m.text[done:spans[0]]), spans[1]
	}
	return append(pieces, m.text[done:])
}

func compile(c *rt.Call, text string) *pattern.Pattern {
	given := c.Arg("pattern")
	spec := pattern.Spec{Text: text, Dialect: pattern.ICU, IgnoreCase: given.Attr("options").Field("case_insensitive") == value.True}
	if given.Inherits("stringr_fixed") {
		spec.Text = `\Q` + text + `\E`
	}
	switch name := c.Name(); {
	case name == "str_starts":
		spec.Text = "^(?:" + spec.Text + ")"
	case name == "str_ends":
		spec.Text = "(?:" + spec.Text + ")$"
	case text == "" && strings.HasPrefix(name, "str_split"):
		spec.Text = "(?s)(?<=.)(?=.)" // an empty pattern stands for the characters
	case text == "":
		spec.Text = "(?s)."
	}
	return pattern.Compile(c.Interp, spec)
}

// search returns f of up to limit matches of each pattern in each string, or missing.
func search[T any](c *rt.Call, limit int, missing T, f func(matches) T) []T {
	texts, patterns := c.Strings("string"), c.Strings("pattern")
	compiled := value.Map(patterns, func(text string) *pattern.Pattern {
		if isNA(text) {
			return nil
		}
		return compile(c, text)
	})
	out := make([]T, commonLength(len(texts), len(patterns)))
	m := matches{isBoundary: c.Arg("pattern").Inherits("stringr_boundary")}
	for i := range out {
		if m.Pattern, m.text, m.index, out[i] = compiled[i%len(compiled)], texts[i%len(texts)], i, missing; m.Pattern != nil && !isNA(m.text) {
			if m.spans = m.spans[:0]; limit != 0 {
				m.spans = m.Find(m.spans, m.text, limit)
			}
			out[i] = f(m)
		}
	}
	return out
}
