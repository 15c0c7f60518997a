package rng

import "mlr/runtime/value"

// Sample returns size numbers from 1 to n, as sample.int does. Without replacement, size is at most n.
func (s *Stream) Sample(n, size int, replace bool) []int32 {
	out := value.Alloc[int32](size)
	switch {
	case replace || size < 2:
		for i := range out {
			out[i] = int32(s.Index(n) + 1)
		}
	case n > 1e7 && size <= n/2:
		s.redrawRepeats(n, out)
	default:
		pool := value.Alloc[int32](n)
		for i := range pool {
			pool[i] = int32(i + 1)
		}
		for i := range out {
			j := s.Index(n)
			n--
			out[i], pool[j] = pool[j], pool[n]
		}
	}
	return out
}

func (s *Stream) redrawRepeats(n int, out []int32) {
	seen := make(map[int]bool, len(out))
	for len(seen) < len(out) {
		if j := s.Index(n); !seen[j] {
			out[len(seen)] = int32(j + 1)
			seen[j] = true
		}
	}
}
