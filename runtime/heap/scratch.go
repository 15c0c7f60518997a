package heap

import "sync"

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// Borrow returns working space for n numbers, which may hold anything.
func Borrow(n int) *[]float64 {
	space, _ := scratch.Get().(*[]float64)
	if cap(*space) < n {
		*space = make([]float64, n)
	}
	*space = (*space)[:n]
	return space
}

// Return gives back what Borrow lent.
func Return(space *[]float64) { scratch.Put(space) }
