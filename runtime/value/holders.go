package value

import "mlr/runtime/heap"

// An object counts the variables, lists and promises that hold it. A missed Release costs a copy
// and never a wrong answer. Only the runtime and this package keep the counts.

// shared is the count at which an object stays shared for good.
const shared = 255

// Hold records one more holder of v.
func (v Value) Hold() {
	if v.p != nil && v.p.holders != shared {
		v.p.holders, v.p.isSingle = v.p.holders+1, false
	}
}

// Borrow is Hold for a holder that is sure to keep nothing of v, which therefore stays recyclable.
func (v Value) Borrow() {
	if v.p != nil && v.p.holders != shared {
		v.p.holders++
	}
}

// Release undoes one Hold or Borrow.
func (v Value) Release() {
	if v.p != nil && v.p.holders-1 < shared-1 {
		v.p.holders--
	}
}

// Share marks v as never to be changed in place, and returns it. Use it for a value that Go code
// keeps and hands out more than once.
func (v Value) Share() Value {
	if v.p != nil && v.p.holders != shared {
		v.p.holders = shared
	}
	return v
}

// IsShared reports whether v is shared for good.
func (v Value) IsShared() bool { return v.p == nil || v.p.holders == shared }

// IsTemporary reports whether nothing holds v, so that its storage may be reused.
func (v Value) IsTemporary() bool { return v.p != nil && v.p.holders == 0 }

// HasOneHolder reports whether v's only holder may change it in place.
func (v Value) HasOneHolder() bool { return v.p != nil && v.p.holders <= 1 }

// AllowRecycling marks a vector that nothing has held but its present variable. Any Hold undoes it.
func (v Value) AllowRecycling() {
	if v.IsBoxedVector() && v.p.holders <= 1 {
		v.p.isSingle = true
	}
}

// ForbidRecycling undoes AllowRecycling, for a caller that goes on using v without holding it.
func (v Value) ForbidRecycling() {
	v.Hold()
	v.Release()
}

// IsRecyclable reports whether v has lost that variable, so that nothing at all refers to it.
func (v Value) IsRecyclable() bool { return v.p != nil && v.p.isSingle && v.p.holders == 0 }

// Discard gives up the storage of a vector of numbers, if that is still recyclable.
func (v Value) Discard() {
	if !v.IsRecyclable() {
		return
	}
	if v.p.kind == Double {
		heap.Recycle(Data[float64](v))
	} else {
		heap.Recycle(Data[int32](v))
	}
	As[vector[byte]](v).data = nil // so that a mistake shows, and cannot spoil another vector
}

func holdAll(values []Value) {
	for _, v := range values {
		v.Hold()
	}
}
