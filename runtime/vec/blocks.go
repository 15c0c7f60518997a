package vec

import (
	"slices"
	"sync"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

const blockLength = 1024

var blockRooms = sync.Pool{New: func() any { return new([2][blockLength]float64) }}

// inBlocks hands two numeric operands to do as doubles, a stretch of the n results at a time and on
// all cores if there are many. Each comes as one number, or one for each result. Integers are
// converted in the cache, so they need no copy.
func inBlocks(n int, a, b value.Value, do func(from, to int, x, y []float64)) {
	x, y := newBlockSource(a, n), newBlockSource(b, n)
	rmath.Sweep(n, func(from, end int) {
		room, _ := blockRooms.Get().(*[2][blockLength]float64)
		defer blockRooms.Put(room)
		for ; from < end; from += blockLength {
			to := min(end, from+blockLength)
			do(from, to, x.block(room[0][:to-from], from), y.block(room[1][:to-from], from))
		}
	})
}

type blockSource struct {
	floats []float64
	ints   []int32
	period int
}

func newBlockSource(v value.Value, n int) blockSource {
	switch period := v.Len(); {
	case period == n && v.Kind() != value.Double:
		return blockSource{ints: v.Ints(), period: n}
	case period == n || period == 1:
		return blockSource{floats: v.Floats(), period: period}
	case period < blockLength:
		return blockSource{floats: slices.Repeat(v.Floats(), blockLength/period+2), period: period}
	default: // a block may run past the end, into the start again
		once := v.Floats()
		return blockSource{floats: append(append(heap.Unset[float64](period + blockLength)[:0], once...), once[:blockLength]...), period: period}
	}
}

func (s blockSource) block(room []float64, from int) []float64 {
	switch {
	case s.ints != nil:
		rmath.Widen(room, s.ints[from:][:len(room)], value.NAFloat)
		return room
	case s.period == 1:
		return s.floats
	}
	return s.floats[from%s.period:][:len(room)]
}
