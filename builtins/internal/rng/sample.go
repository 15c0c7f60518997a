package rng

import (
	"math/bits"

	"mlr/runtime/value"
)

// Sample returns size numbers from 1 to n, as sample.int does. Without replacement, size is at most n.
func (s *Stream) Sample(n, size int, replace bool) []int32 {
	if replace || size < 2 {
		out := value.Alloc[int32](size)
		s.ordinals(out, n, 0)
		return out
	}
	if n > 1e7 && size <= n/2 {
		return SparseSample[int32](s, n, size, replace)
	}
	out, pool := value.Alloc[int32](size), value.Alloc[int32](n)
	for i := range pool {
		pool[i] = int32(i + 1)
	}
	s.ordinals(out, n, 1)
	for i, j := range out {
		out[i], pool[j-1] = pool[j-1], pool[n-1-i]
	}
	return out
}

// ordinals fills out with 1 + Index(n), and takes shrink from n after each. When one word is enough, a
// rejected value is simply overwritten, since a branch on it would often be mispredicted.
func (s *Stream) ordinals(out []int32, n, shrink int) {
	i := 0
	for ; i < len(out) && (n > 1<<15 || s.Rounds()); i, n = i+1, n-shrink {
		out[i] = int32(s.Index(n) + 1)
	}
	for i < len(out) {
		words, used := s.unread(), 0
		width := bits.Len(uint(n - 1))
		for mask := uint32(1<<width - 1); used < len(words) && i < len(out) && 2*n > 1<<width; used++ {
			v := int(temper(words[used]) >> 16 & mask)
			accepted := int(uint64(v-n) >> 63)
			out[i], i, n = int32(v+1), i+accepted, n-shrink&-accepted
		}
		s[position] += int32(used)
	}
}

// SparseSample is Sample without a list of the population: it draws again after an unwanted repeat.
func SparseSample[T int32 | float64](s *Stream, n, size int, replace bool) []T {
	out := value.Alloc[T](size)
	if replace {
		for i := range out {
			out[i] = T(s.Index(n) + 1)
		}
		return out
	}
	for seen := make(map[int]bool, size); len(seen) < size; {
		if j := s.Index(n); !seen[j] {
			out[len(seen)] = T(j + 1)
			seen[j] = true
		}
	}
	return out
}
