package order

import (
	"math"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A tally sorts integers of a small range by counting. The halves of a long vector are done side by side.
type tally struct {
	ints    []int32
	buckets buckets
	next    [][]int32 // for each part and bucket, where its next row goes
}

// buckets has one for each number in a range, and a last one for NA.
type buckets struct{ sign, first, last uint32 }

func (b buckets) of(n int32) uint32 { return min(b.sign*uint32(n)-b.first, b.last) }

// mostBuckets keeps a tally's counts within the caches.
const mostBuckets = 1 << 20

// span returns the least and the greatest integer, without NA. The first is the greater if there are none.
func span(ints []int32) (low, high int64) {
	belowLeast, most := int32(math.MaxInt32), int32(value.NAInt)
	for _, n := range ints {
		belowLeast, most = min(belowLeast, n-1), max(most, n) // NA wraps round to the top
	}
	return int64(belowLeast) + 1, int64(most)
}

func (c *column) tally() (t tally, ok bool) {
	n := len(c.ints)
	low, high := span(c.ints)
	if n <= insertionLimit || low > high || high-low > int64(min(3*n, mostBuckets)) {
		return t, false
	}
	size := int(high-low) + 2
	if t.ints, t.buckets = c.ints, (buckets{1, uint32(low), uint32(size - 1)}); c.Decreasing {
		t.buckets.sign, t.buckets.first = math.MaxUint32, uint32(-high)
	}
	t.next = make([][]int32, 1+rmath.Bit(n >= max(rmath.LongSweep, 4*size)))
	rmath.Tasks(len(t.next), func(p int) {
		counts, b := heap.Make[int32](size), t.buckets
		_, part := t.part(p)
		for _, n := range part {
			counts[b.of(n)]++
		}
		t.next[p] = counts
	})
	last := size - 1
	if c.NAFirst {
		t.startBuckets(0, last, t.startBuckets(last, size, 0))
	} else {
		t.startBuckets(0, size, 0)
	}
	return t, true
}

// startBuckets turns the counts of some buckets into places from start, and returns where they end.
func (t *tally) startBuckets(from, to int, start int32) int32 {
	first, second := t.next[0][from:to], t.ends()[from:to]
	for i, count := range first {
		if first[i], start = start, start+count; len(t.next) > 1 {
			second[i], start = start, start+second[i]
		}
	}
	return start
}

func (t *tally) part(p int) (from int, ints []int32) {
	from = len(t.ints) * p / len(t.next)
	return from, t.ints[from : len(t.ints)*(p+1)/len(t.next)]
}

// place returns the rows in order, counted from first.
func place[T int | int32](t *tally, first int) []T {
	rows := heap.Unset[T](len(t.ints))
	rmath.Tasks(len(t.next), func(p int) {
		from, part := t.part(p)
		to, next, b := rows, t.next[p], t.buckets
		row := T(first + from)
		for _, n := range part {
			at := &next[b.of(n)]
			place := *at
			to[place], *at, row = row, place+1, row+1
		}
	})
	return rows
}

// ends returns where each bucket ends, once the rows are placed.
func (t *tally) ends() []int32 { return t.next[len(t.next)-1] }

// sorted returns the numbers themselves in order, without NA.
func (t *tally) sorted() []int32 {
	out, starts, b := heap.Unset[int32](len(t.ints)), t.next[0], t.buckets
	for bucket, start := range starts[:len(starts)-1] {
		n, run := int32(b.sign*(b.first+uint32(bucket))), out[start:starts[bucket+1]]
		for i := range run {
			run[i] = n
		}
	}
	return out[:starts[len(starts)-1]]
}

// Positions is By as R's integers, counted from 1.
func Positions(keys ...Key) value.Value {
	if len(keys) == 1 && keys[0].Value.Kind() == value.Integer {
		if t, ok := keys[0].columns()[0].tally(); ok {
			return value.Ints(place[int32](&t, 1))
		}
	}
	return value.FromInts(By(keys...), 1)
}

// SortInts returns integers in order, without NA, if their range is small.
func SortInts(ints []int32, decreasing bool) ([]int32, bool) {
	t, ok := (&column{Key: Key{Decreasing: decreasing}, ints: ints}).tally()
	if !ok {
		return nil, false
	}
	return t.sorted(), true
}
