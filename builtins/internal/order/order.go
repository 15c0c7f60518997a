// Package order sorts, and finds equal elements by hashing. Sorting, matching, factors and
// grouping all rest on it.
package order

import (
	"math"
	"math/bits"
	"unsafe"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Key is one vector to order by. A factor goes by its codes.
type Key struct {
	Value      value.Value
	Decreasing bool
	NAFirst    bool
	Bytewise   bool // order strings by their bytes, as the C locale does
}

// By returns the 0-based permutation that sorts by the first key, then the second, and so on.
// It is stable. The keys must be atomic and of one length.
func By(keys ...Key) []int {
	if len(keys) == 0 {
		return nil
	}
	n := keys[0].Value.Len()
	s := rowSorter{rowBits: uint(bits.Len(uint(n)))}
	for _, key := range keys {
		if key.Value.Len() != n {
			panic(value.Errorf("argument lengths differ"))
		}
		s.columns = append(s.columns, key.columns()...)
	}
	return s.sortAll(n)
}

// OfFloats is By for increasing doubles, with any NaN last.
func OfFloats(keys ...[]float64) []int {
	return By(value.Map(keys, func(x []float64) Key { return Key{Value: value.Floats(x)} })...)
}

// columns returns numbers that sort as the key does; for complex numbers two sets.
func (k Key) columns() []column {
	switch v := k.Value; v.Kind() {
	case value.Double:
		return []column{{Key: k, floats: v.Floats()}}
	case value.Complex:
		return []column{
			{Key: k, floats: value.Map(v.Complexes(), func(z complex128) float64 { return real(z) })},
			{Key: k, floats: value.Map(v.Complexes(), func(z complex128) float64 { return imag(z) })},
		}
	case value.Character:
		return []column{{Key: k, ints: stringRanks(v, k.Bytewise)}}
	case value.Nil, value.Raw, value.Logical, value.Integer:
		return []column{{Key: k, ints: vec.As(vec.Quiet{}, v, max(v.Kind(), value.Integer)).Ints()}}
	default:
		panic(value.Errorf("unimplemented type '%s' in 'orderVector1'\n", v.Kind()))
	}
}

// floatCode maps doubles to integers in the same order, with both zeros alike.
func floatCode(x float64) int { return flipNegative(int(math.Float64bits(x + 0))) }

func floatOf(code int) float64 { return math.Float64frombits(uint64(flipNegative(code))) }

func flipNegative(n int) int { return n ^ int(uint(n>>63)>>1) }

// SortFloats sorts doubles in place. None may be NaN.
func SortFloats(data []float64) {
	codes := unsafe.Slice((*int)(unsafe.Pointer(unsafe.SliceData(data))), len(data))
	for i, x := range data {
		codes[i] = floatCode(x)
	}
	radixSort(codes, heap.Unset[int](len(codes)), true)
	for i, code := range codes {
		data[i] = floatOf(code)
	}
}

// CountBelow returns how many of some sorted numbers are below x, or with orEqual, at most x. It
// bisects without a branch on x, which is seldom predictable.
func CountBelow(sorted []float64, x float64, orEqual bool) (count int) {
	if orEqual {
		for size := len(sorted); size > 0; size >>= 1 {
			count += (size + 1) >> 1 & -rmath.Bit(sorted[count+(size-1)>>1] <= x)
		}
		return count
	}
	for size := len(sorted); size > 0; size >>= 1 {
		count += (size + 1) >> 1 & -rmath.Bit(sorted[count+(size-1)>>1] < x)
	}
	return count
}
