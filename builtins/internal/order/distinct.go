package order

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Distinct numbers the different values of a vector from 0, in order of first appearance. It
// returns each element's number, and the position at which each number first appears. NA is a
// value like any other. A factor goes by its codes.
func Distinct(v value.Value) (ids []int32, firsts []int) {
	ids = heap.Unset[int32](v.Len())
	if v.Kind() == value.Character {
		if firsts, ok := numberCopies(v.Strings(), ids); ok {
			return ids, firsts
		}
	}
	return ids, number(v, value.Null, ids, nil)
}

// numberCopies numbers a vector that is mostly copies of a few strings, as a categorical
// variable is. Copies share their bytes, so only one of each need be hashed.
func numberCopies(texts []string, ids []int32) (firsts []int, ok bool) {
	if len(texts) < 256 {
		return nil, false
	}
	slotBits, patience := min(12, uint(bits.Len(uint(len(texts)))-2)), min(1024, 16+len(texts)/32)
	originals, places := make([]string, 0, 16), make([]int, 0, 16)
	recent := make([]int32, 1<<slotBits) // id + 1
	for i, text := range texts {
		start := unsafe.StringData(text)
		slot := &recent[uint64(uintptr(unsafe.Pointer(start)))*golden>>((64-slotBits)&63)]
		if *slot == 0 || unsafe.StringData(originals[*slot-1]) != start || len(originals[*slot-1]) != len(text) {
			if originals, places = append(originals, text), append(places, i); len(originals) > patience+i/4 {
				return nil, false
			}
			*slot = int32(len(originals))
		}
		ids[i] = *slot - 1
	}
	numbers := make([]int32, len(originals))
	if firsts = number(value.Strings(originals), value.Null, numbers, nil); len(firsts) < len(originals) {
		for i, id := range ids {
			ids[i] = numbers[id]
		}
	}
	return value.Map(firsts, func(original int) int { return places[original] }), true
}

// Match returns the 1-based position in table of each element of x, or value.NAInt, after R's
// coercions: factors go by their labels.
func Match(x, table value.Value) []int32 {
	if x.IsFactor() {
		codes := vec.Concat(vec.Quiet{}, []value.Value{x.Attr("levels"), value.NA})
		byCode := Match(codes, table)
		return value.Map(x.Ints(), func(code int32) int32 { return byCode[min(uint32(code-1), uint32(len(byCode)-1))] })
	}
	if table.IsFactor() {
		table = vec.Labels(table)
	}
	if at, ok := scan(x, table); ok {
		return []int32{cmp.Or(int32(at+1), value.NAInt)}
	}
	kind := max(x.Kind(), table.Kind(), value.Integer)
	if kind > value.Character {
		kind = value.Character
	}
	found := heap.Unset[int32](x.Len())
	if x.Kind() == value.Character {
		if firsts, ok := numberCopies(x.Strings(), found); ok && 2*len(firsts) < len(found) {
			byID := Match(x.Take(firsts), table)
			for i, id := range found {
				found[i] = byID[id]
			}
			return found
		}
	}
	x, table = vec.As(vec.Quiet{}, x, kind), vec.As(vec.Quiet{}, table, kind)
	if table.Len() <= 3 || table.Len() <= 16 && x.Len() <= 16 {
		switch {
		case kind == value.Integer:
			return compareAll(found, x.Ints(), table.Ints())
		case kind == value.Character:
			return compareAll(found, x.Strings(), table.Strings())
		case kind == value.Double && !table.HasNA():
			return compareAll(found, x.Floats(), table.Floats())
		}
	}
	firsts := number(table, x, heap.Unset[int32](table.Len()), found)
	numbers := heap.Unset[int32](len(firsts) + 1)
	numbers[0] = value.NAInt
	for id, first := range firsts {
		numbers[id+1] = int32(first + 1)
	}
	for i, id := range found {
		found[i] = numbers[id+1]
	}
	return found
}

// compareAll is Match for a table too short to repay hashing.
func compareAll[T int32 | float64 | string](found []int32, x, table []T) []int32 {
	for i := range found {
		found[i] = value.NAInt
	}
	for j, entry := range slices.Backward(table) {
		for i, elem := range x[:len(found)] {
			found[i] ^= (found[i] ^ int32(j+1)) & -int32(rmath.Bit(elem == entry))
		}
	}
	return found
}

// scan looks for a single value without hashing the table. It gives a 0-based position, or -1.
func scan(x, table value.Value) (at int, ok bool) {
	switch {
	case x.Len() != 1:
	case x.Kind() == value.Character && table.Kind() == value.Character:
		return slices.Index(table.Strings(), x.Strings()[0]), true
	case !x.IsNumber() || !table.IsNumber() || x.IsNAAt(0):
	case table.Kind() == value.Double:
		return slices.Index(table.Floats(), x.FloatAt(0)), true
	case float64(x.IntAt(0)) == x.FloatAt(0) && x.IntAt(0) != value.NAInt:
		return slices.Index(table.Ints(), x.IntAt(0)), true
	}
	return 0, false
}

// number fills ids for the elements of v, and found with the id of each element of wanted, which
// is of the same kind, or -1.
func number(v, wanted value.Value, ids, found []int32) []int {
	switch v.Kind() {
	case value.Logical, value.Integer:
		if firsts, ok := numberSmallInts(v.Ints(), wanted.Ints(), ids, found); ok {
			return firsts
		}
		return numberBy(v.Ints(), wanted.Ints(), ids, found, func(n int32) uint64 { return uint64(n) }, nil)
	case value.Double:
		return numberBy(v.Floats(), wanted.Floats(), ids, found, floatKey, nil)
	case value.Character:
		return numberBy(v.Strings(), wanted.Strings(), ids, found, stringKey, func(a, b string) bool { return a == b })
	default:
		hash := func(elem value.Value) uint64 { return fingerprint(elem, 0) }
		return numberBy(vec.Elements(v), vec.Elements(wanted), ids, found, hash, vec.Identical)
	}
}

var seed = maphash.MakeSeed()

// stringKey hashes a short string without a call.
func stringKey(s string) (key uint64) {
	switch n := len(s); {
	case n > 32:
		return maphash.String(seed, s)
	case n > 8:
		eight := func(at int) uint64 { return binary.LittleEndian.Uint64([]byte(s[at : at+8])) }
		for at := 0; at < n; at += 8 {
			high, low := bits.Mul64(key^eight(min(at, n-8)), golden)
			key = high ^ low
		}
		return key
	case n >= 4:
		four := func(s string) uint64 { return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 }
		return (four(s)<<32 | four(s[n-4:])) * golden
	case n > 0:
		return uint64(n)<<24 | uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1])
	}
	return 0
}

func floatKey(x float64) uint64 {
	switch {
	case !math.IsNaN(x):
		return math.Float64bits(x + 0)
	case value.IsNA(x):
		return math.MaxUint64
	}
	return math.MaxUint64 - 1
}

const golden = 0x9E3779B97F4A7C15

func fingerprint(v value.Value, depth int) uint64 {
	sum := uint64(v.Len())
	for i := 0; v.IsVector() && i < v.Len() && depth < 4; i++ {
		switch {
		case v.IsNumber():
			sum += floatKey(v.FloatAt(i))
		case v.Kind() == value.Character:
			sum += stringKey(v.Strings()[i])
		case v.Kind() == value.Complex:
			sum += floatKey(real(v.Complexes()[i]))
		case v.IsList():
			sum += fingerprint(v.At(i), depth+1)
		}
		sum = (sum ^ sum>>32) * golden
	}
	return sum
}

// numberSmallInts uses a direct table when the values span little more than their number.
func numberSmallInts(data, wanted, ids, found []int32) (firsts []int, ok bool) {
	low, high := span(data)
	if high-low > int64(4*len(data)+len(wanted)+512) {
		return nil, false
	}
	width := uint64(max(high-low+1, 0))
	firsts = make([]int, 0, min(len(data), int(width)+1))
	table := heap.Make[int32](int(width) + 2) // id + 1 of each value, then of any value outside, then of NA
	slot := func(n int32) *int32 {
		at := uint64(int64(n) - low)
		at ^= (at ^ width) & -uint64(rmath.Bit(at > width)) // the lesser, without a branch
		return &table[at+uint64(rmath.Bit(n == value.NAInt))]
	}
	for i, n := range data {
		s := slot(n)
		if *s == 0 {
			firsts = append(firsts, i)
			*s = int32(len(firsts))
		}
		ids[i] = *s - 1
	}
	for i, n := range wanted {
		found[i] = *slot(n) - 1
	}
	return firsts, true
}

// DistinctRows is Distinct for the rows of several vectors of one length.
func DistinctRows(columns []value.Value) (ids []int32, firsts []int) {
	for j, column := range columns {
		if j > 0 && len(firsts) == len(ids) { // all differ already
			break
		}
		next, nextFirsts := Distinct(column)
		if j > 0 {
			pairs := heap.Unset[float64](len(ids))
			for i, id := range ids {
				pairs[i] = float64(id)*float64(len(nextFirsts)) + float64(next[i])
			}
			next, nextFirsts = Distinct(value.Floats(pairs))
		}
		ids, firsts = next, nextFirsts
	}
	return ids, firsts
}
