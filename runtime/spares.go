package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// spares are vectors of numbers that nothing refers to any more: a variable's old value, a spent
// operand or a spent subscript. A loop soon needs another of the same size.
type spares struct {
	vectors [8]value.Value
	sizes   [8]int // 0 where there is none
	next    int
}

const maxSpareLength = 1 << 18

func sizeOf(kind value.Kind, n int) int { return n<<8 | int(kind) }

func (s *spares) put(v value.Value) {
	if v.IsNumber() && v.IsBoxedVector() && v.Len() <= maxSpareLength {
		if s.sizes[s.next] > 0 {
			s.next = (s.next + 1) % len(s.vectors)
		}
		v.AllowRecycling()
		s.vectors[s.next], s.sizes[s.next] = v, sizeOf(v.Kind(), v.Len())
	}
}

// take returns a bare vector whose elements are to be overwritten.
func (s *spares) take(kind value.Kind, n int) value.Value {
	if i := slices.Index(s.sizes[:], sizeOf(kind, n)); i >= 0 {
		v := s.vectors[i]
		if s.vectors[i], s.sizes[i], s.next = value.Null, 0, i; v.IsRecyclable() {
			return v.Bare()
		}
	}
	return value.NewUnset(kind, n)
}
