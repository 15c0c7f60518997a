package vec

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A collator has scratch space, so each use takes its own.
var collators = sync.Pool{New: func() any { return collate.New(language.English) }}

// asciiOrder is the Unicode collation order of plain characters, with capitals left out.
const asciiOrder = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"

// asciiWeights is 0 for a byte that needs the full algorithm.
var asciiWeights = func() (weights [256]byte) {
	for i, b := range []byte(asciiOrder) {
		weights[b], weights[strings.ToUpper(asciiOrder[i : i+1])[0]] = byte(i+1), byte(i+1)
	}
	return weights
}()

// collatePlain compares by letters first, and then puts small letters before capitals.
func collatePlain(a, b string) (order int, ok bool) {
	for i := range min(len(a), len(b)) {
		x, y := asciiWeights[a[i]], asciiWeights[b[i]]
		if x == 0 || y == 0 {
			return 0, false
		} else if x != y {
			return cmp.Compare(x, y), true
		}
	}
	switch {
	case len(a) == len(b):
		return strings.Compare(b, a), true
	case len(a) < len(b):
		return -1, asciiWeights[b[len(a)]] != 0
	}
	return 1, asciiWeights[a[len(b)]] != 0
}

// Collate orders two strings as R does in an English locale, returning -1, 0 or 1.
func Collate(a, b string) int {
	if order, ok := collatePlain(a, b); ok {
		return order
	}
	collator, _ := collators.Get().(*collate.Collator)
	defer collators.Put(collator)
	return cmp.Or(collator.CompareString(a, b), strings.Compare(a, b))
}

// SortStrings sorts texts in place into the order of Collate.
func SortStrings(texts []string) { slices.SortFunc(texts, Collate) }

// PlainWeight returns a byte's place in the order of Collate, case apart, or 0 if that is not so simple.
func PlainWeight(b byte) byte { return asciiWeights[b] }
