package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// spares are vectors of numbers that nothing refers to any more: a variable's old value, a spent
// operand or a spent subscript. A loop soon needs another of the same size. Those that the evaluator
// does not ask for again pass their storage on to the heap, where builtins find it.
type spares struct {
	vectors [8]value.Value
	sizes   [8]int // 0 where there is none
	next    int
	isOff   bool
}

const maxSpareLength = 1 << 18

func sizeOf(kind value.Kind, n int) int { return n<<8 | int(kind) }

func (s *spares) put(v value.Value) {
	if v.IsNumber() && v.IsBoxedVector() && v.Len() <= maxSpareLength && !s.isOff {
		if s.sizes[s.next] > 0 {
			s.next = (s.next + 1) % len(s.vectors)
			s.vectors[s.next].Discard()
		}
		v.AllowRecycling()
		s.vectors[s.next], s.sizes[s.next] = v, sizeOf(v.Kind(), v.Len())
	}
}

// putSpent takes an operand from which result was made, unless something holds it.
func (s *spares) putSpent(operand, result value.Value) {
	if operand.IsTemporary() && operand != result && !operand.IsObject() {
		s.put(operand)
	}
}

// releaseSpent is releaseArgs after a builtin. A Pure one keeps nothing of its arguments.
func (in *Interp) releaseSpent(b *builtin, args *argList, result value.Value) {
	if b.Flags&Pure != 0 && in.tracer == nil && !args.kept {
		for i, v := range args.values {
			v.Release()
			in.spares.putSpent(v, result)
			args.values[i] = value.Null
		}
	}
	in.releaseArgs(args)
}

// NewUnset is value.NewUnset, but may use a vector that the evaluator has finished with.
func (in *Interp) NewUnset(kind value.Kind, n int) value.Value { return in.spares.take(kind, n) }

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
