package vec

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A collator has scratch space, so each use takes its own.
var collators = sync.Pool{New: func() any { return collate.New(language.English) }}

// Collate orders two strings as R does in an English locale, returning -1, 0 or 1.
func Collate(a, b string) int {
	if a == b {
		return 0
	}
	collator, _ := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	if order := collator.CompareString(a, b); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// SortStrings sorts texts in place into the order of Collate.
func SortStrings(texts []string) { slices.SortFunc(texts, Collate) }
