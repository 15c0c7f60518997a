package rng

import "mlr/runtime/value"

// Sample returns size numbers from 1 to n, as sample.int does. Without replacement, size is at most n.
func (s *Stream) Sample(n, size int, replace bool) []int32 {
	if replace || size < 2 || n > 1e7 && size <= n/2 {
		return SparseSample[int32](s, n, size, replace)
	}
	out, pool := value.Alloc[int32](size), value.Alloc[int32](n)
	for i := range pool {
		pool[i] = int32(i + 1)
	}
	for i := range out {
		j := s.Index(n)
		n--
		out[i], pool[j] = pool[j], pool[n]
	}
	return out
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
