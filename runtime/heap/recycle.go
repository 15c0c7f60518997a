package heap

import (
	"slices"
	"sync"
	"unsafe"
)

// Go reuses memory only after a collection, when it has long left the cache. The storage of a vector that
// is known to be dead waits here for the next request of its size.
var recycled struct {
	sync.Mutex
	starts [8]unsafe.Pointer
	sizes  [8]int // 0 where there is none
	next   int
}

// Recycle takes a slice of numbers that nothing refers to any more.
func Recycle[T int32 | float64](data []T) {
	bytes := len(data) * sizeOf[T]()
	if bytes < unzeroedBytes {
		return
	}
	r := &recycled
	r.Lock()
	if r.sizes[r.next] > 0 {
		r.next = (r.next + 1) % len(r.sizes)
	}
	r.starts[r.next], r.sizes[r.next] = unsafe.Pointer(&data[0]), bytes
	r.Unlock()
}

// takeRecycled returns storage of this size, or nil.
func takeRecycled(bytes int) (start unsafe.Pointer) {
	r := &recycled
	r.Lock()
	if i := slices.Index(r.sizes[:], bytes); i >= 0 {
		start, r.starts[i], r.sizes[i], r.next = r.starts[i], nil, 0, i
	}
	r.Unlock()
	return start
}
