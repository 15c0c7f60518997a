package vec

import "mlr/runtime/value"

// slab is a part of an array such as A[, , k] or A[k, , 2], whose whole axes are adjacent and whose
// cells are therefore evenly spaced.
type slab struct {
	value.Line
	extents []int32 // of the whole axes
}

// slabOf declines any other subscripts, an array with names, and whatever would drop a whole axis.
func slabOf(x value.Value, indices []value.Value) (s slab, ok bool) {
	if len(indices) < 3 || len(x.Attrs()) != 1 || x.Attr("dim").Len() != len(indices) || !x.IsAtomic() {
		return s, false
	}
	dim, stride, first := x.Attr("dim").Ints(), 1, 0
	for axis, index := range indices {
		extent := int(dim[axis])
		switch at := ScalarPosition(index); {
		case uint(at) < uint(extent):
			s.Start += at * stride
		case !index.IsMissing() || extent < 2 || s.Len > 0 && stride != s.Step*s.Len:
			return s, false
		case s.Len == 0:
			s.Step, s.Len, s.extents, first = stride, extent, dim[axis:axis+1], axis
		default:
			s.Len, s.extents = s.Len*extent, dim[first:axis+1]
		}
		stride *= extent
	}
	return s, s.Len > 0 && len(s.extents) <= 2
}

func (s *slab) take(x value.Value) value.Value {
	out := x.TakeLine(s.Line)
	if len(s.extents) == 2 {
		return out.WithDim(int(s.extents[0]), int(s.extents[1]))
	}
	return out
}

// put stores as many doubles as the slab has cells.
func (s *slab) put(array, numbers []float64) {
	for i, number := range numbers {
		array[s.Start+i*s.Step] = number
	}
}
