// Package order sorts, and finds equal elements by hashing. Sorting, matching, factors and
// grouping all rest on it.
package order

import (
	"math"
	"slices"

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
	positions := make([]int32, keys[0].Value.Len())
	for i := range positions {
		positions[i] = int32(i)
	}
	for k, key := range slices.Backward(keys) {
		if key.Value.Len() != len(positions) {
			panic(value.Errorf("argument lengths differ"))
		}
		for part, codes := range key.codes() {
			if k < len(keys)-1 || part > 0 {
				codes = value.Map(positions, func(p int32) uint64 { return codes[p] })
			}
			radixSort(codes, positions)
		}
	}
	return value.Map(positions, func(p int32) int { return int(p) })
}

// codes returns numbers that sort as the key does; for complex numbers two sets, the minor first.
func (k Key) codes() [][]uint64 {
	switch v := k.Value; v.Kind() {
	case value.Double:
		return [][]uint64{k.floatCodes(v.Floats())}
	case value.Complex:
		return [][]uint64{
			k.floatCodes(value.Map(v.Complexes(), func(z complex128) float64 { return imag(z) })),
			k.floatCodes(value.Map(v.Complexes(), func(z complex128) float64 { return real(z) })),
		}
	case value.Character:
		return [][]uint64{k.intCodes(stringRanks(v, k.Bytewise))}
	case value.Nil, value.Raw, value.Logical, value.Integer:
		return [][]uint64{k.intCodes(vec.As(vec.Quiet{}, v, max(v.Kind(), value.Integer)).Ints())}
	default:
		panic(value.Errorf("unimplemented type '%s' in 'orderVector1'\n", v.Kind()))
	}
}

func (k Key) flipAndNA() (flip, na uint64) {
	if k.Decreasing {
		flip = math.MaxUint64
	}
	if !k.NAFirst {
		na = math.MaxUint64
	}
	return flip, na
}

const signBit = 1 << 63

// floatCode maps doubles to integers in the same order, with both zeros alike.
func floatCode(x float64) uint64 {
	bits := math.Float64bits(x + 0)
	return bits ^ (uint64(int64(bits)>>63) | signBit)
}

func (k Key) floatCodes(data []float64) []uint64 {
	codes := make([]uint64, len(data))
	flip, na := k.flipAndNA()
	for i, x := range data {
		if codes[i] = floatCode(x) ^ flip; math.IsNaN(x) {
			codes[i] = na
		}
	}
	return codes
}

func (k Key) intCodes(data []int32) []uint64 {
	codes := make([]uint64, len(data))
	flip, na := k.flipAndNA()
	for i, n := range data {
		if codes[i] = (uint64(n) + signBit) ^ flip; n == value.NAInt {
			codes[i] = na
		}
	}
	return codes
}

// stringRanks collates each distinct string once.
func stringRanks(v value.Value, bytewise bool) []int32 {
	ids, firsts := Distinct(v)
	texts, byText := v.Take(firsts).Strings(), vec.Positions(len(firsts))
	vec.SortByString(byText, texts, bytewise)
	ranks := make([]int32, len(firsts))
	for rank, id := range byText {
		if ranks[id] = int32(rank); texts[id] == value.NAString {
			ranks[id] = value.NAInt
		}
	}
	for i, id := range ids {
		ids[i] = ranks[id]
	}
	return ids
}

// SortFloats sorts doubles in place. None may be NaN.
func SortFloats(data []float64) {
	if len(data) < 200 {
		slices.Sort(data)
		return
	}
	codes := Key{}.floatCodes(data)
	radixSort(codes, nil)
	for i, code := range codes {
		data[i] = math.Float64frombits(code ^ (uint64(int64(^code)>>63) | signBit))
	}
}
