package order

import (
	"math/bits"
	"slices"
	"strings"

	"mlr/runtime/heap"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// stringRanks collates each distinct string once.
func stringRanks(v value.Value, bytewise bool) []int32 {
	ids, firsts := Distinct(v)
	s := textSorter{v.Take(firsts).Strings(), bytewise, uint(bits.Len(uint(len(firsts))))}
	ranks, known := make([]int32, len(firsts)), vec.Positions(len(firsts))
	if missing := slices.Index(s.texts, value.NAString); missing >= 0 {
		ranks[missing], known = value.NAInt, slices.Delete(known, missing, missing+1)
	}
	s.sort(known, heap.Unset[int](len(known)), 0)
	for rank, id := range known {
		ranks[id] = int32(rank)
	}
	for i, id := range ids {
		ids[i] = ranks[id]
	}
	return ids
}

// textSorter sorts the numbers of distinct texts as rowSorter does, by a few characters at a time.
type textSorter struct {
	texts    []string
	bytewise bool
	rowBits  uint
}

// sort orders texts that have the same weights up to a depth.
func (s *textSorter) sort(rows, spare []int, depth int) {
	width := int(63-s.rowBits) / 8
	if len(rows) < 8 || depth > 256 || !s.findPrefixes(spare, rows, depth, width) {
		compare := vec.Collate
		if s.bytewise {
			compare = strings.Compare
		}
		slices.SortFunc(rows, func(i, j int) int { return compare(s.texts[i], s.texts[j]) })
		return
	}
	for i := range rows {
		rows[i] |= spare[i] << s.rowBits
	}
	radixSort(rows, spare, false)
	eachTie(rows, s.rowBits, func(from, to int) { s.sort(rows[from:to], spare, depth+width) })
}

// findPrefixes declines if the texts have all ended, or if collation needs the full algorithm.
func (s *textSorter) findPrefixes(prefixes, rows []int, depth, width int) bool {
	anyLeft := false
	for i, row := range rows {
		text, prefix := s.texts[row], 0
		for at := depth; at < min(len(text), depth+width); at++ {
			weight := text[at]
			if !s.bytewise {
				weight = vec.PlainWeight(weight)
			}
			if weight == 0 {
				return false
			}
			prefix |= int(weight) << (8 * (depth + width - 1 - at))
		}
		prefixes[i], anyLeft = prefix, anyLeft || prefix != 0
	}
	return anyLeft
}
