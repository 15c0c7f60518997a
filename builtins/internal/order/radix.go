package order

import (
	"math/bits"

	"mlr/runtime/rmath"
)

// run is a stretch of codes, with the positions that travel with them, if any.
type run struct {
	codes     []uint64
	positions []int32
}

func (r run) slice(from, to int) run {
	if r.positions == nil {
		return run{codes: r.codes[from:to]}
	}
	return run{r.codes[from:to], r.positions[from:to]}
}

const (
	insertionLimit = 12
	maxDigitBits   = 11
	smallRoom      = 130
)

// radixSort is a stable most-significant-digit sort. Each level spreads the range that its codes
// really span over the buckets, so small integers take one pass and skewed doubles few.
func radixSort(codes []uint64, positions []int32) {
	r := run{codes, positions}
	if len(codes) <= insertionLimit {
		r.insertionSort()
		return
	}
	spare := run{codes: make([]uint64, len(codes))}
	if positions != nil {
		spare.positions = make([]int32, len(codes))
	}
	r.sort(spare)
}

func (r run) sort(spare run) {
	low, high := r.codes[0], r.codes[0]
	for _, code := range r.codes {
		low, high = min(low, code), max(high, code)
	}
	if low == high {
		return
	}
	digitBits := min(maxDigitBits, bits.Len(uint(len(r.codes))))
	shift := uint(max(0, bits.Len64(high-low)-digitBits))
	buckets := (high-low)>>shift + 2
	if buckets <= smallRoom { // counted on the stack, since most runs are short
		var room [smallRoom]int32
		if ends := r.scatter(spare, room[:buckets], low, shift); shift > 0 {
			r.sortBuckets(spare, ends, 0, len(r.codes))
		}
	} else if ends := r.scatter(spare, make([]int32, buckets), low, shift); shift > 0 {
		rmath.Parallel(len(r.codes), func(from, to int) { r.sortBuckets(spare, ends, from, to) })
	}
}

// scatter orders r by one digit, and returns where each bucket ends.
func (r run) scatter(spare run, next []int32, low uint64, shift uint) []int32 {
	shift &= 63
	for _, code := range r.codes {
		next[(code-low)>>shift+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	for i, code := range r.codes {
		at := &next[(code-low)>>shift]
		if spare.codes[*at] = code; r.positions != nil {
			spare.positions[*at] = r.positions[i]
		}
		*at++
	}
	copy(r.codes, spare.codes)
	copy(r.positions, spare.positions)
	return next[:len(next)-1]
}

// sortBuckets sorts the buckets that start in [from, to).
func (r run) sortBuckets(spare run, ends []int32, from, to int) {
	start := 0
	for _, bucketEnd := range ends {
		switch end := int(bucketEnd); {
		case start < from || start >= to || end-start < 2:
		case end-start <= insertionLimit:
			r.slice(start, end).insertionSort()
		default:
			r.slice(start, end).sort(spare.slice(start, end))
		}
		start = int(bucketEnd)
	}
}

func (r run) insertionSort() {
	codes := r.codes
	for i := 1; i < len(codes); i++ {
		code, at := codes[i], i
		for ; at > 0 && code < codes[at-1]; at-- {
			codes[at] = codes[at-1]
		}
		if codes[at] = code; r.positions != nil && at < i {
			moved := r.positions[i]
			for j := i; j > at; j-- {
				r.positions[j] = r.positions[j-1]
			}
			r.positions[at] = moved
		}
	}
}
