package delimited

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Remedies are the ways in which one reader is told to read a column's cells as numbers.
type Remedies struct {
	Decimal, Missing string // arguments, with %s for their value
	Symbols          string // code that passes over currency signs and grouping marks
}

// WhyText returns a note if a text column is mostly numbers.
func (c *Column) WhyText(name string, dec byte, r Remedies) []string {
	if cell, fix := c.strayCell(dec, r); cell != "" {
		return []string{"column " + name + " is text because of the cell " + format.Quote(cell) + "; " + fix}
	}
	return nil
}

// strayCell finds what keeps a column that is mostly numbers from being numeric, and the remedy.
func (c *Column) strayCell(dec byte, r Remedies) (cell, fix string) {
	numbers, words := 0, []string(nil)
	for _, text := range c.Distinct[:min(len(c.Distinct), 1000)] {
		if x, _, ok := ParseNumber(text, dec); !ok {
			words = append(words, text)
		} else if !math.IsNaN(x) {
			numbers++
		}
	}
	readsAs := func(strip string, dec byte) bool {
		return !slices.ContainsFunc(words, func(text string) bool {
			bare := strings.Map(func(r rune) rune {
				if strings.ContainsRune(strip, r) {
					return -1
				}
				return r
			}, text)
			x, _, ok := ParseNumber(bare, dec)
			return !ok || math.IsNaN(x)
		})
	}
	switch other := ',' + '.' - dec; {
	case words == nil:
	case readsAs("", other) && slices.ContainsFunc(words, func(text string) bool { return len(text)-strings.IndexByte(text, other) != 4 }):
		return words[0], "if that is a decimal mark, give " + fmt.Sprintf(r.Decimal, format.Quote(string(other)))
	case readsAs(string(other)+"$€£% \u00a0\u202f", dec):
		return words[0], r.Symbols + " gives the numbers"
	case len(words) <= 2 && numbers > len(words):
		return words[0], "if that marks a missing value, give " + fmt.Sprintf(r.Missing, format.Code(value.Strs(append(words, "NA")...)))
	}
	return "", ""
}
