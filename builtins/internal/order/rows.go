package order

import (
	"math"
	"math/bits"
	"slices"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// column is a key's numbers, of one kind or the other.
type column struct {
	Key
	floats []float64
	ints   []int32
}

// rowSorter sorts row numbers by putting a prefix of each row's key in the bits above its number,
// which makes any sort stable. Rows whose prefixes tie are then sorted among themselves.
type rowSorter struct {
	columns []column
	rowBits uint
}

// sortAll returns the rows in order.
func (s *rowSorter) sortAll(n int) []int {
	if c := &s.columns[0]; len(s.columns) == 1 && !c.Decreasing && Rises(c.floats, math.Inf(-1)) && Rises(c.ints, value.NAInt+1) {
		return vec.Positions(n)
	}
	t, ok := s.columns[0].tally()
	if !ok {
		rows := vec.Positions(n)
		s.sort(rows, heap.Unset[int](n), 0)
		return rows
	}
	rows := place[int](&t, 0)
	if len(s.columns) > 1 {
		ends := t.ends()
		if s.columns[0].NAFirst {
			ends = slices.Concat(ends[len(ends)-1:], ends[:len(ends)-1])
		}
		s.sortBuckets(rows, ends)
	}
	return rows
}

// sortBuckets sorts the rows that tie in the first column by the others.
func (s *rowSorter) sortBuckets(rows []int, ends []int32) {
	tasks := min(len(ends), len(rows)/shortRun+1, 16)
	rmath.Tasks(tasks, func(task int) {
		var spare []int
		for i := len(ends) * task / tasks; i < len(ends)*(task+1)/tasks; i++ {
			bucket := rows[:ends[i]]
			if i > 0 {
				bucket = bucket[ends[i-1]:]
			}
			if len(bucket) > len(spare) {
				spare = heap.Unset[int](min(len(rows), len(bucket)/4*5+16))
			}
			s.sort(bucket, spare, 1)
		}
	})
}

// Rises reports whether numbers are in order from the least that is not missing.
func Rises[T int32 | float64](numbers []T, last T) bool {
	for _, x := range numbers {
		if inOrder := x >= last; !inOrder {
			return false
		}
		last = x
	}
	return true
}

// sort orders increasing rows that tie in the columns before the given one.
func (s *rowSorter) sort(rows, spare []int, first int) {
	if len(rows) < 2 || first == len(s.columns) {
		return
	}
	if c := &s.columns[first]; c.ints != nil {
		c.packInts(rows, s.rowBits)
		first++
	} else if isWhole := c.packFloats(rows, s.rowBits); isWhole {
		first++
	}
	radixSort(rows, spare, false)
	if len(rows) <= shortRun {
		s.sortTies(rows, spare, first)
		return
	}
	cuts := []int{0} // between runs of ties
	for at := shortRun; at < len(rows); at++ {
		if rows[at]>>s.rowBits != rows[at-1]>>s.rowBits {
			cuts, at = append(cuts, at), at+shortRun
		}
	}
	cuts = append(cuts, len(rows))
	rmath.Tasks(len(cuts)-1, func(i int) { s.sortTies(rows[cuts[i]:cuts[i+1]], spare[cuts[i]:], first) })
}

// sortTies takes the prefixes off sorted rows, and sorts those that had the same one.
func (s *rowSorter) sortTies(rows, spare []int, first int) {
	eachTie(rows, s.rowBits, func(from, to int) { s.sort(rows[from:to], spare[from:], first) })
}

// eachTie takes the prefixes off sorted rows, and hands on each run of two or more that had the same one.
func eachTie(rows []int, rowBits uint, do func(from, to int)) {
	mask := 1<<rowBits - 1
	for from, to := 0, 0; from < len(rows); from = to {
		for last := rows[from] | mask; to < len(rows) && rows[to] <= last; to++ {
			rows[to] &= mask
		}
		if to-from > 1 {
			do(from, to)
		}
	}
}

// intCoding returns what to multiply an integer by, and then add, for a code that sorts as it should.
func (c *column) intCoding() (sign int32, offset uint32) {
	sign, offset = 1, 1<<31-1 // which takes NA, the least integer, round to the end
	if c.Decreasing {
		sign = -1
	}
	if c.NAFirst {
		offset++
	}
	return sign, offset
}

func (c *column) packInts(rows []int, rowBits uint) {
	sign, offset := c.intCoding()
	for i, row := range rows {
		rows[i] |= int(uint32(sign*c.ints[row])+offset) << (rowBits & 63)
	}
}

// packFloats spreads the numbers evenly over the prefixes if it can. It reports whether rows with
// the same prefix are sure to have the same number.
func (c *column) packFloats(rows []int, rowBits uint) (isWhole bool) {
	data, sign, least, most, hasNaN := c.floats, 1.0, math.Inf(1), math.Inf(-1), false
	if c.Decreasing {
		sign = -1
	}
	for _, row := range rows {
		x := sign * data[row]
		if x >= least && x <= most {
			continue
		}
		if x < least {
			least = x
		}
		if x > most {
			most = x
		}
		hasNaN = hasNaN || math.IsNaN(x)
	}
	if least > most || least == most && !hasNaN {
		return true
	}
	top := 1 << min(61-rowBits, 50)
	missing, scale := top+2, float64(top)/(most-least)
	if c.NAFirst {
		missing = 0
	}
	isEven, low := scale > 0 && scale <= math.MaxFloat64 && !c.isLopsided(rows, most-least), floatCode(least)
	shift := uint(bits.Len(uint(floatCode(most)-low) / uint(top)))
	for i, row := range rows {
		prefix := missing
		if x := sign * data[row]; isEven && !math.IsNaN(x) {
			prefix = 1 + int((x-least)*scale)
		} else if !math.IsNaN(x) {
			prefix = 1 + int(uint(floatCode(x)-low)>>(shift&63))
		}
		rows[i] |= prefix << (rowBits & 63)
	}
	return false
}

// isLopsided reports whether a few rows suggest that most lie in a sliver of the range, as weights or likelihoods do.
func (c *column) isLopsided(rows []int, width float64) bool {
	if len(rows) <= tinyRun {
		return false
	}
	a, b, d := c.floats[rows[len(rows)/4]], c.floats[rows[len(rows)/2]], c.floats[rows[len(rows)/4*3]]
	return max(a, b, d)-min(a, b, d) < width*1e-6
}
