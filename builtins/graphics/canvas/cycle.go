package canvas

import (
	"slices"
)

// Cycle is a slice that repeats for ever.
type Cycle[T any] []T

// At returns element i, or the zero value if there are none.
func (c Cycle[T]) At(i int) (element T) {
	if i < len(c) {
		return c[i]
	} else if len(c) > 0 {
		return c[i%len(c)]
	}
	return element
}

// CommonLength returns the length to which vectors are recycled: the longest, unless one is empty.
func CommonLength(lengths ...int) int {
	if slices.Min(lengths) == 0 {
		return 0
	}
	return slices.Max(lengths)
}
