package textdata

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/delimited"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// advise notes a column whose type is probably not what the user expects.
func (r *tableReader) advise(column *delimited.Column, name string, result value.Value) {
	if !column.IsText && !column.HasFraction && column.ZeroPadded != "" {
		r.notes = append(r.notes, "column "+name+" loses the leading zeros of codes such as "+column.ZeroPadded+
			"; colClasses = c("+format.Name(name)+` = "character") keeps them`)
	}
	if result.Kind() == value.Character || result.IsFactor() {
		if cell, fix := strayCell(column, r.table.Dec); cell != "" {
			r.notes = append(r.notes, "column "+name+" is text because of the cell "+format.Quote(cell)+"; "+fix)
		}
	}
}

// strayCell finds what keeps a column that is mostly numbers from being numeric, and the remedy.
func strayCell(column *delimited.Column, dec byte) (cell, fix string) {
	numbers, words := 0, []string(nil)
	for _, text := range column.Distinct[:min(len(column.Distinct), 1000)] {
		if x, _, ok := delimited.ParseNumber(text, dec); !ok {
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
			x, _, ok := delimited.ParseNumber(bare, dec)
			return !ok || math.IsNaN(x)
		})
	}
	switch other := ',' + '.' - dec; {
	case words == nil:
	case readsAs("", other) && slices.ContainsFunc(words, func(text string) bool { return len(text)-strings.IndexByte(text, other) != 4 }):
		return words[0], "if that is a decimal mark, give dec = " + format.Quote(string(other))
	case readsAs(string(other)+"$€£% \u00a0\u202f", dec):
		return words[0], fmt.Sprintf(`type.convert(gsub("[^0-9%c-]", "", x), dec = "%[1]c", as.is = TRUE) gives the numbers`, dec)
	case len(words) <= 2 && numbers > len(words):
		return words[0], "if that marks a missing value, give na.strings = " + rt.Label(value.Strs(append(words, "NA")...))
	}
	return "", ""
}
