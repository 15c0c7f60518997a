package value

import (
	"math"
	"unsafe"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// Element is a type that vectors store.
type Element interface {
	byte | int32 | float64 | complex128 | string | Value
}

type vector[T Element] struct {
	Header
	data []T
}

// Limits on one vector.
const (
	MaxLength = math.MaxInt32
	MaxBytes  = 8 << 30
)

// Alloc returns a zeroed slice, or raises R's error if it would be too large. Use it for any
// length that a user chose.
func Alloc[T any](n int) []T { return heap.Make[T](checkedLength[T](n)) }

// AllocUnset is Alloc for a caller that sets every element: numbers are not zeroed first.
func AllocUnset[T any](n int) []T { return heap.Unset[T](checkedLength[T](n)) }

func checkedLength[T any](n int) int {
	var element T
	if n < 0 {
		panic(Errorf("negative length vectors are not allowed"))
	}
	if size := float64(n) * float64(unsafe.Sizeof(element)); n > MaxLength || size > MaxBytes {
		panic(Errorf("cannot allocate vector of size %.1f Gb", size/(1<<30)))
	} else if size >= heap.Large && !heap.Fits(int64(size)) {
		panic(OutOfMemory())
	}
	return n
}

// OutOfMemory is the error for going past the limit on memory.
func OutOfMemory() *Fault {
	return Errorf("%s", heap.Refusal()).WithHint("look for an object that grows without end, or free large ones with rm()")
}

func wrap[T Element](kind Kind, data []T) Value {
	return (&vector[T]{Header{kind: kind, isVector: true}, data}).Value()
}

// fresh returns a vector of n elements, and its storage. A short one takes a single allocation.
func fresh[T Element](kind Kind, n int, zeroed bool) (Value, []T) {
	var v *vector[T]
	switch isSmall := uint(n) <= 3 || uint(n) <= 33 && unsafe.Sizeof(*new(T)) <= 8; {
	case !isSmall && !zeroed:
		v = &vector[T]{data: AllocUnset[T](n)}
	case !isSmall:
		v = &vector[T]{data: Alloc[T](n)}
	case n <= 3:
		box := new(short[T, [3]T])
		v, box.data = &box.vector, box.room[:n]
	case n <= 9:
		box := new(short[T, [9]T])
		v, box.data = &box.vector, box.room[:n]
	case n <= 21:
		box := new(short[T, [21]T])
		v, box.data = &box.vector, box.room[:n]
	default:
		box := new(short[T, [33]T])
		v, box.data = &box.vector, box.room[:n]
	}
	v.kind, v.isVector = kind, true
	return v.Value(), v.data
}

type short[T Element, Room [1]T | [3]T | [9]T | [21]T | [33]T] struct {
	vector[T]
	room Room
}

// Data returns the storage of a boxed vector whose kind the caller has checked.
func Data[T Element](v Value) []T { return As[vector[T]](v).data }

// IsBoxedVector reports whether v is a vector with storage that Data can return.
func (v Value) IsBoxedVector() bool { return v.p != nil && v.p.isVector }

// Floats returns a double vector that takes over data.
func Floats(data []float64) Value { return wrap(Double, data) }

// Ints returns an integer vector that takes over data.
func Ints(data []int32) Value { return wrap(Integer, data) }

// Logicals returns a logical vector that takes over data, which holds 0, 1 and NAInt.
func Logicals(data []int32) Value { return wrap(Logical, data) }

// Complexes returns a complex vector that takes over data.
func Complexes(data []complex128) Value { return wrap(Complex, data) }

// Strings returns a character vector that takes over data.
func Strings(data []string) Value { return wrap(Character, data) }

// Bytes returns a raw vector that takes over data.
func Bytes(data []byte) Value { return wrap(Raw, data) }

// Str returns a character vector of one string.
//
//go:noinline
func Str(s string) Value {
	box := &short[string, [1]string]{room: [1]string{s}}
	box.vector = vector[string]{Header{kind: Character, isVector: true}, box.room[:]}
	return box.Value()
}

// Strs returns a character vector of its arguments, which it copies.
//
//go:noinline
func Strs(s ...string) Value { return Strings(append([]string{}, s...)) }

// Nums returns a double vector of its arguments, which it copies.
//
//go:noinline
func Nums(x ...float64) Value { return Floats(append([]float64{}, x...)) }

// FromInts returns an integer vector with the numbers in data, each plus offset. An offset of 1
// turns Go positions into R's.
func FromInts(data []int, offset int) Value {
	v, out := fresh[int32](Integer, len(data), false)
	for i, n := range data {
		out[i] = int32(n + offset)
	}
	return v
}

// FromBools returns a logical vector with the values in data.
func FromBools(data []bool) Value { return Logicals(Map(data, BoolToInt)) }

// ListOf returns a list that takes over elems.
func ListOf(elems ...Value) Value { return ListOfKind(List, elems) }

// ListOfKind returns a list, expression or pairlist that takes over elems.
func ListOfKind(kind Kind, elems []Value) Value {
	holdAll(elems)
	return wrap(kind, elems)
}

// Map returns f of each element of data.
func Map[T, U any](data []T, f func(T) U) []U {
	out := make([]U, len(data))
	for i, x := range data {
		out[i] = f(x)
	}
	return out
}

// Len returns the number of elements of a vector or call, 0 for NULL and 1 for anything else.
func (v Value) Len() int {
	switch {
	case v.p == nil:
		return 0
	case v.p.isVector:
		return len(Data[byte](v))
	case v.p.kind == Language:
		return 1 + len(As[Call](v).Args)
	}
	return 1
}

func (v Value) wrongKind(wanted string) *Fault {
	return Errorf("'%s' object cannot be coerced to type '%s'", v.Kind(), wanted)
}

// Floats returns the elements of a logical, integer or double vector (or NULL) as doubles.
func (v Value) Floats() []float64 {
	switch {
	case v.IsUnboxed():
		return []float64{v.FloatAt(0)}
	case v.Kind() == Double:
		return Data[float64](v)
	case v.IsNumber():
		return intsToFloats(Data[int32](v))
	case v.IsNull():
		return nil
	}
	panic(v.wrongKind("double"))
}

func intsToFloats(data []int32) []float64 {
	out := heap.Unset[float64](len(data))
	rmath.Widen(out, data, NAFloat)
	return out
}

// Ints returns the elements of a logical, integer or double vector (or NULL) as integers.
func (v Value) Ints() []int32 {
	switch {
	case v.IsUnboxed():
		return []int32{v.IntAt(0)}
	case v.Kind() == Double:
		return Map(Data[float64](v), FloatToInt)
	case v.IsNumber():
		return Data[int32](v)
	case v.IsNull():
		return nil
	}
	panic(v.wrongKind("integer"))
}

// Complexes returns the elements of a complex vector, or of what Floats accepts.
func (v Value) Complexes() []complex128 {
	if v.Kind() == Complex {
		return Data[complex128](v)
	}
	return Map(v.Floats(), func(x float64) complex128 { return complex(x, 0) })
}

func dataOfKind[T Element](v Value, ok bool, wanted Kind) []T {
	if ok {
		return Data[T](v)
	}
	if !v.IsNull() {
		panic(v.wrongKind(wanted.String()))
	}
	return nil
}

// Strings returns the elements of a character vector or NULL. vec.Strings converts other kinds.
func (v Value) Strings() []string { return dataOfKind[string](v, v.Kind() == Character, Character) }

// Bytes returns the elements of a raw vector or NULL.
func (v Value) Bytes() []byte { return dataOfKind[byte](v, v.Kind() == Raw, Raw) }

// Elems returns the elements of a list or NULL. vec.Elements splits other kinds.
func (v Value) Elems() []Value { return dataOfKind[Value](v, v.IsList(), List) }

// FloatAt returns element i of a logical, integer or double vector as a double.
func (v Value) FloatAt(i int) float64 {
	switch {
	case v.IsUnboxed():
		return v.Number()
	case v.Kind() == Double:
		return Data[float64](v)[i]
	}
	return IntToFloat(v.IntAt(i))
}

// IntAt returns element i of a logical, integer or double vector as an integer.
func (v Value) IntAt(i int) int32 {
	switch {
	case v.Kind() == Double:
		return FloatToInt(v.FloatAt(i))
	case v.IsUnboxed():
		return int32(v.bits)
	case v.IsNumber():
		return Data[int32](v)[i]
	}
	panic(v.wrongKind("double"))
}

// At returns element i of a vector as [[ does: a bare scalar, or the element of a list.
func (v Value) At(i int) Value {
	if !v.IsBoxedVector() {
		return v
	}
	switch v.p.kind {
	case Double:
		return Float(Data[float64](v)[i])
	case Integer:
		return Int32(Data[int32](v)[i])
	case Logical:
		return Lgl(Data[int32](v)[i])
	case Character:
		return Str(Data[string](v)[i])
	case Complex:
		return Complexes([]complex128{Data[complex128](v)[i]})
	case Raw:
		return Bytes([]byte{Data[byte](v)[i]})
	default:
		return Data[Value](v)[i]
	}
}

// IsNAAt reports whether element i of a vector is NA or NaN.
func (v Value) IsNAAt(i int) bool {
	switch v.Kind() {
	case Logical, Integer, Double:
		return math.IsNaN(v.FloatAt(i))
	case Character:
		return Data[string](v)[i] == NAString
	case Complex:
		z := Data[complex128](v)[i]
		return math.IsNaN(real(z)) || math.IsNaN(imag(z))
	case List, Pairlist:
		elem := Data[Value](v)[i]
		return elem.IsAtomic() && elem.Len() == 1 && elem.IsNAAt(0)
	default:
		return false
	}
}

// SetElem stores elem in a list that the caller may change.
func (v Value) SetElem(i int, elem Value) {
	slot := &v.Elems()[i]
	elem.Hold()
	slot.Release()
	*slot = elem
}

// SetScalar stores an unboxed scalar at position i of a vector that the caller may change. It
// declines if the vector would have to change kind.
func (v Value) SetScalar(i int, x Value) bool {
	switch {
	case !v.IsBoxedVector() || !x.IsUnboxed() || v.p.kind < x.p.kind:
		return false
	case v.p.kind == Double:
		Data[float64](v)[i] = x.FloatAt(0)
	case v.p.kind <= Integer:
		Data[int32](v)[i] = int32(x.bits)
	default:
		return false
	}
	return true
}

// Unbox returns the unboxed form of v if it has one.
func (v Value) Unbox() Value {
	if v.IsBoxedVector() && v.Len() == 1 && v.p.attrs == nil && v.IsNumber() {
		return v.At(0)
	}
	return v
}

// Box returns v with storage of its own if it is unboxed.
func (v Value) Box() Value {
	if !v.IsUnboxed() {
		return v
	}
	box := New(v.Kind(), 1)
	box.SetScalar(0, v)
	return box
}
