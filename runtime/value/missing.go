package value

import (
	"math"
	"slices"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// HasNAInt reports whether any of some integers or logicals is NA.
func HasNAInt(data []int32) bool {
	signs := int32(0) // only NA is negative along with its negation
	for ; len(data) >= 4; data = data[4:] {
		signs |= data[0]&-data[0] | data[1]&-data[1] | data[2]&-data[2] | data[3]&-data[3]
	}
	return signs < 0 || slices.Contains(data, NAInt)
}

// HasNA reports whether any element of a vector is NA or NaN.
func (v Value) HasNA() bool {
	switch v.Kind() {
	case Logical, Integer:
		return HasNAInt(v.Ints())
	case Double:
		return rmath.HasNaN(v.Floats())
	case Character:
		return slices.Contains(v.Strings(), NAString)
	default:
		return slices.Contains(v.NAFlags(), 1)
	}
}

// NAFlags returns a stored logical for whether each element of a vector is NA or NaN.
func (v Value) NAFlags() []int32 {
	flags := heap.Unset[int32](v.Len())
	switch v.Kind() {
	case Double:
		rmath.Classify(flags, v.Floats(), []float64{math.Inf(1)}, [4]int32{1, 0, 0, 0})
	case Logical, Integer:
		for i, n := range v.Ints() {
			flags[i] = BoolToInt(n == NAInt)
		}
	case Character:
		for i, s := range v.Strings() {
			flags[i] = BoolToInt(s == NAString)
		}
	default:
		for i := range flags {
			flags[i] = BoolToInt(v.IsNAAt(i))
		}
	}
	return flags
}
