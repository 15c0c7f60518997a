package rng

import (
	"math/bits"

	"mlr/runtime/value"
)

// Sample returns size numbers from 1 to n, as sample.int does. Without replacement, size is at most n.
func (s *Stream) Sample(n, size int, replace bool) []int32 {
	if replace || size < 2 {
		out := value.AllocUnset[int32](size)
		s.ordinals(out, n, 0)
		return out
	}
	if n > 1e7 && size <= n/2 {
		return SparseSample[int32](s, n, size, replace)
	}
	out := value.AllocUnset[int32](size)
	if s.ordinals(out, n, 1); 2*size*size < n {
		return takeFromFew(out, n)
	}
	pool := value.AllocUnset[int32](n)
	for i := range pool {
		pool[i] = int32(i + 1)
	}
	for i, j := range out {
		out[i], pool[j-1] = pool[j-1], pool[n-1-i]
	}
	return out
}

// takeFromFew does the same without the pool, by tracing each place back through the earlier moves.
func takeFromFew(places []int32, n int) []int32 {
	for i := len(places) - 1; i > 0; i-- {
		for earlier := i - 1; earlier >= 0; earlier-- {
			if places[earlier] == places[i] {
				places[i] = int32(n - earlier)
			}
		}
	}
	return places
}

// ordinals fills out with 1 + Index(n), and takes shrink from n after each. A rejected value is simply
// overwritten, since a branch on it would often be mispredicted.
func (s *Stream) ordinals(out []int32, n, shrink int) {
	var room [128]float64
	for len(out) > 0 {
		width := bits.Len(uint(n - 1))
		words := 1 + width/16
		// Each trial is sure to be needed, and to have this width.
		trials := min(len(out), len(room)/words)
		if shrink > 0 {
			trials = min(trials, n-1<<width/2)
		}
		if s.Rounds() || trials < 4 {
			out[0], out, n = int32(s.Index(n)+1), out[1:], n-shrink
			continue
		}
		uniforms, mask, made := room[:trials*words], 1<<width-1, 0
		s.Uniforms(uniforms)
		for i := 0; i < len(uniforms); i += words {
			v := candidate(uniforms[i:], words) & mask
			accepted := int(uint64(v-n) >> 63)
			out[made], made, n = int32(v+1), made+accepted, n-shrink&-accepted
		}
		out = out[made:]
	}
}

// candidate returns the bits that Index takes from one or two uniform numbers.
func candidate(uniforms []float64, words int) int {
	v := int(uniforms[0] * 0x1p16)
	if words > 1 {
		v = v<<16 | int(uniforms[1]*0x1p16)
	}
	return v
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
