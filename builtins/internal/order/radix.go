package order

import (
	"math"
	"math/bits"
	"slices"

	"mlr/runtime/rmath"
)

const (
	insertionLimit = 16
	tinyRun        = 256
	shortRun       = 8192 // fits in the nearest caches
	longBuckets    = 1024
	countingParts  = 8
)

// radixSort is a most-significant-digit sort, with as many spare numbers as there are codes. Each
// level spreads the range that its codes really span over the buckets. If the codes stand for
// doubles, the first level spreads those evenly, which suits most data better.
func radixSort(codes, spare []int, areDoubles bool) {
	switch n := len(codes); {
	case n <= insertionLimit:
		insertionSort(codes)
	case slices.IsSorted(codes):
	case n > shortRun:
		sortLong(codes, spare[:n], areDoubles)
	default:
		sortShort(codes, spare[:n], areDoubles)
	}
}

// digit gives each code's bucket.
type digit struct {
	low          int
	shift        uint
	least, scale float64 // for doubles, unless scale is 0
}

// newDigit also returns the number of buckets, which is at most most.
func newDigit(codes []int, most int, areDoubles bool) (digit, int) {
	low, high := codes[0], codes[0]
	for _, code := range codes {
		low, high = min(low, code), max(high, code)
	}
	if scale := float64(most-1) / (floatOf(high) - floatOf(low)); areDoubles && scale > 0 && scale <= math.MaxFloat64 {
		return digit{least: floatOf(low), scale: scale}, most
	}
	shift := uint(bits.Len(uint(high-low) / uint(most)))
	return digit{low: low, shift: shift}, int(uint(high-low)>>shift) + 1
}

func (d digit) of(code int) int {
	if d.scale > 0 {
		return int((floatOf(code) - d.least) * d.scale)
	}
	return int(uint(code-d.low) >> (d.shift & 63))
}

// sortLong counts and scatters in parts, and then sorts the buckets, on all cores.
func sortLong(codes, spare []int, areDoubles bool) {
	d, buckets := newDigit(codes, longBuckets, areDoubles)
	next := new([countingParts][longBuckets]int32)
	part := func(p int) []int { return codes[len(codes)*p/countingParts : len(codes)*(p+1)/countingParts] }
	rmath.Tasks(countingParts, func(p int) {
		counts, d := &next[p], d
		for _, code := range part(p) {
			counts[d.of(code)]++
		}
	})
	starts := make([]int32, buckets+1)
	for bucket := range buckets {
		at := starts[bucket]
		for p := range next {
			next[p][bucket], at = at, at+next[p][bucket]
		}
		starts[bucket+1] = at
	}
	rmath.Tasks(countingParts, func(p int) {
		places, to, d := &next[p], spare, d
		for _, code := range part(p) {
			at := &places[d.of(code)]
			to[*at] = code
			*at++
		}
	})
	const together = 8
	rmath.Tasks((buckets+together-1)/together, func(task int) {
		for bucket := task * together; bucket < min(buckets, (task+1)*together); bucket++ {
			from, to := starts[bucket], starts[bucket+1]
			copy(codes[from:to], spare[from:to])
			radixSort(codes[from:to], spare[from:to], false)
		}
	})
}

// sortShort uses more buckets than there are codes, which leaves them nearly sorted.
func sortShort(codes, spare []int, areDoubles bool) {
	d, buckets := newDigit(codes, 2*len(codes), areDoubles)
	var crowded [][2]uint16
	if len(codes) <= tinyRun {
		crowded = scatter(spare, codes, d, make([]uint16, 2*tinyRun)[:buckets])
	} else {
		crowded = scatterShort(spare, codes, d, buckets)
	}
	for _, bucket := range crowded {
		radixSort(spare[bucket[0]:bucket[1]], codes, false)
	}
	bubble(codes, spare)
	insertionSort(codes)
}

//go:noinline
func scatterShort(to, codes []int, d digit, buckets int) [][2]uint16 { // apart, to keep its table off a recursive stack
	return scatter(to, codes, d, make([]uint16, 2*shortRun)[:buckets])
}

// scatter orders codes by their digit, and returns the buckets that are too full for insertion.
func scatter(to, codes []int, d digit, next []uint16) (crowded [][2]uint16) {
	for _, code := range codes {
		next[d.of(code)]++
	}
	start := uint16(0)
	for bucket, count := range next {
		if next[bucket] = start; count > insertionLimit {
			crowded = append(crowded, [2]uint16{start, start + count})
		}
		start += count
	}
	for _, code := range codes {
		at := &next[d.of(code)]
		to[*at] = code
		*at++
	}
	return crowded
}

// bubble copies codes through a sorted window of four, which mends most of the disorder within
// buckets without a branch to mispredict.
func bubble(to, codes []int) {
	a, b, c := math.MinInt, math.MinInt, math.MinInt
	for i, code := range codes {
		least := min(a, code)
		a, b, c = min(b, max(a, code)), min(c, max(b, code)), max(c, code)
		if i >= 3 {
			to[i-3] = least
		}
	}
	copy(to[len(codes)-3:], []int{a, b, c})
}

func insertionSort(codes []int) {
	for i := 1; i < len(codes); i++ {
		if code, at := codes[i], i; code < codes[i-1] {
			for ; at > 0 && code < codes[at-1]; at-- {
				codes[at] = codes[at-1]
			}
			codes[at] = code
		}
	}
}
