package format

import (
	"strconv"
	"sync/atomic"
)

// Any subset of a data frame has numbers as row names, which many functions turn into text. So each
// page of numbers is spelled out once, and a number's text is a piece of that.
const pageLength = 1000

var countPages [1024]atomic.Pointer[string]

// Counts stores the text of each number, and reports whether all were counts of up to about a million.
func Counts(out []string, numbers []int32) bool {
	for i, n := range numbers {
		if uint32(n) >= uint32(len(countPages))*pageLength {
			return false
		}
		page := countPages[n/pageLength].Load()
		if page == nil {
			page = spellPage(int(n / pageLength))
		}
		width := len(*page) / pageLength
		text := (*page)[int(n%pageLength)*width:][:width]
		if n < 100 { // these are narrower than the rest of their page
			text = strconv.Itoa(int(n))
		}
		out[i] = text
	}
	return true
}

func spellPage(number int) *string {
	text := make([]byte, 0, 7*pageLength)
	for n := number * pageLength; n < (number+1)*pageLength; n++ {
		text = strconv.AppendInt(text, int64(max(n, 100)), 10)
	}
	page := string(text)
	countPages[number].Store(&page)
	return &page
}
