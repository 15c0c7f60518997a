package order

import (
	"math/bits"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// hashTable is open addressing over the distinct elements seen so far. A slot has the top half of
// an element's hash, which also gives its place, above its id + 1.
type hashTable[T any] struct {
	slots []uint64
	shift uint
	keyOf func(T) uint64
	equal func(a, b T) bool // nil if equal keys mean equal elements
	keys  []uint64          // by id, if so
	elems []T               // and if not
}

const (
	idMask    = 1<<32 - 1
	hashBatch = 32
)

func hashOf(key uint64) uint64 { return (key ^ key>>32) * golden &^ idMask }

func (t *hashTable[T]) find(key uint64, elem T) *uint64 {
	hash := hashOf(key)
	for at := hash >> (t.shift & 63); ; at = (at + 1) & uint64(len(t.slots)-1) {
		slot := t.slots[at]
		if id := (slot ^ hash) - 1; slot == 0 || id < idMask && (t.equal == nil && t.keys[id] == key || t.equal != nil && t.equal(t.elems[id], elem)) {
			return &t.slots[at]
		}
	}
}

// resize makes room for this many elements. Slots are in the order of their hashes, so it streams.
func (t *hashTable[T]) resize(count int) {
	old := t.slots
	t.shift = uint(63 - bits.Len(uint(count-1)))
	t.slots = heap.Make[uint64](1 << (64 - t.shift))
	for _, slot := range old {
		if slot != 0 {
			at := slot >> (t.shift & 63)
			for t.slots[at] != 0 {
				at = (at + 1) & uint64(len(t.slots)-1)
			}
			t.slots[at] = slot
		}
	}
	if t.equal == nil {
		t.keys = append(make([]uint64, 0, count), t.keys...)
	} else {
		t.elems = append(heap.Make[T](count)[:0], t.elems...)
	}
}

// lookAhead finds a batch of keys, and reads their slots so that the cache misses overlap.
func (t *hashTable[T]) lookAhead(keys *[hashBatch + 1]uint64, batch []T) {
	for i, elem := range batch {
		keys[i] = t.keyOf(elem)
	}
	if len(t.slots) > 1<<14 {
		for _, key := range keys[:len(batch)] {
			keys[hashBatch] |= t.slots[hashOf(key)>>(t.shift&63)]
		}
	}
}

func numberBy[T any](data, wanted []T, ids, found []int32, keyOf func(T) uint64, equal func(a, b T) bool) (firsts []int) {
	t := hashTable[T]{keyOf: keyOf, equal: equal}
	var keys [hashBatch + 1]uint64
	for from := 0; from < len(data) || t.slots == nil; from += hashBatch {
		batch := data[from:min(len(data), from+hashBatch)]
		if len(firsts)+len(batch) > cap(firsts) || t.slots == nil {
			growth := 4 << (2 * rmath.Bit(from-len(firsts) <= from/16)) // faster while nearly all differ
			room := max(1, min(len(data), max(128, growth*cap(firsts))))
			t.resize(room)
			firsts = append(heap.Unset[int](room)[:0], firsts...)
		}
		t.lookAhead(&keys, batch)
		for i, elem := range batch {
			slot := t.find(keys[i], elem)
			if *slot == 0 {
				firsts = append(firsts, from+i)
				if *slot = hashOf(keys[i]) | uint64(len(firsts)); equal == nil {
					t.keys = append(t.keys, keys[i])
				} else {
					t.elems = append(t.elems, elem)
				}
			}
			ids[from+i] = int32(*slot) - 1
		}
	}
	if len(wanted) > 0 {
		t.findAll(wanted, found)
	}
	return firsts
}

func (t hashTable[T]) findAll(wanted []T, found []int32) {
	rmath.Parallel(len(wanted), func(from, to int) {
		var keys [hashBatch + 1]uint64
		for ; from < to; from += hashBatch {
			batch := wanted[from:min(to, from+hashBatch)]
			t.lookAhead(&keys, batch)
			for i, elem := range batch {
				found[from+i] = int32(*t.find(keys[i], elem)) - 1
			}
		}
	})
}
