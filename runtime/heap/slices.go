package heap

import (
	"unsafe"

	"mlr/runtime/rmath"
)

const (
	longBytes     = 1 << 19 // from this size a slice counts towards a collection
	unzeroedBytes = 1 << 10 // and from this it is worth not zeroing
)

// Make returns a zeroed slice.
func Make[T any](n int) []T {
	if bytes := n * sizeOf[T](); bytes < unzeroedBytes || bytes < longBytes && !isNumber[T]() {
		return make([]T, n)
	}
	data := Unset[T](n)
	if isNumber[T]() { // a fresh page that is read before it is written costs two faults
		rmath.Sweep(n, func(from, to int) { clear(data[from:to]) })
	}
	return data
}

// Unset returns a slice that may hold any numbers, for a caller that sets every element.
func Unset[T any](n int) []T {
	bytes := n * sizeOf[T]()
	isUnzeroed := bytes >= unzeroedBytes && isNumber[T]()
	if isUnzeroed {
		if start := takeRecycled(bytes); start != nil {
			return unsafe.Slice((*T)(start), n)
		}
	}
	if bytes >= longBytes {
		reclaim(bytes)
	}
	if !isUnzeroed {
		return make([]T, n)
	}
	return unsafe.Slice((*T)(mallocgc(uintptr(bytes), nil, false)), n)
}

// Clone returns a copy of data.
func Clone[T any](data []T) []T {
	out := Unset[T](len(data))
	copy(out, data)
	return out
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func isNumber[T any]() bool {
	switch any((*T)(nil)).(type) {
	case *float64, *int32, *int, *uint64, *complex128:
		return true
	}
	return false
}

// The Go runtime promises to keep this entry point (go.dev/issue/67401).
//
//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, typ unsafe.Pointer, needZero bool) unsafe.Pointer
