package value

import (
	"mlr/runtime/rmath"
)

// storage is what can be done to a vector without knowing its element type.
type storage interface {
	alloc(kind Kind, n int) Value
	allocUnset(kind Kind, n int) Value
	alias(v Value, kind Kind) Value
	fillNA(v Value, from int)
	take(v Value, positions []int) Value
	takeNumbered(v Value, numbers []int32) Value
	takeGrid(v Value, offsets, starts []int) Value
	takeLine(v Value, line Line) Value
	takeWhere(v Value, mask []int32, count int) Value
	put(dst Value, positions []int, src Value)
	copyRange(dst Value, at int, src Value, from, n int)
	extend(v Value, n int)
	repeatEach(v Value, times []float64, total int) Value
}

type typedStorage[T Element] struct{ na T }

var storages = [...]storage{
	Raw:        &typedStorage[byte]{},
	Logical:    &typedStorage[int32]{NAInt},
	Integer:    &typedStorage[int32]{NAInt},
	Double:     &typedStorage[float64]{NAFloat},
	Complex:    &typedStorage[complex128]{complex(NAFloat, NAFloat)},
	Character:  &typedStorage[string]{NAString},
	List:       &typedStorage[Value]{},
	Expression: &typedStorage[Value]{},
	Pairlist:   &typedStorage[Value]{},
}

func storageOf(kind Kind) storage {
	if kind == Nil || kind > Pairlist {
		panic(Errorf("object of type '%s' is not subsettable", kind))
	}
	return storages[kind]
}

func (*typedStorage[T]) alloc(kind Kind, n int) Value {
	v, _ := fresh[T](kind, n, true)
	return v
}
func (*typedStorage[T]) allocUnset(kind Kind, n int) Value {
	v, _ := fresh[T](kind, n, false)
	return v
}

func (*typedStorage[T]) alias(v Value, kind Kind) Value { return wrap(kind, Data[T](v)) }

func (s *typedStorage[T]) fillNA(v Value, from int) {
	data := Data[T](v)[from:]
	for i := range data {
		data[i] = s.na
	}
}

// gather stores in out the elements of data at positions that count from first, or na for any outside.
func gather[T any, P int | int32](out, data []T, positions []P, first P, na T) {
	if len(positions) < rmath.LongSweep {
		gatherPart(out, data, positions, first, na)
		return
	}
	rmath.Parallel(len(positions), func(from, to int) { gatherPart(out[from:], data, positions[from:to], first, na) })
}

func gatherPart[T any, P int | int32](out, data []T, positions []P, first P, na T) {
	out = out[:len(positions)]
	for i, p := range positions {
		if at := uint(p - first); at < uint(len(data)) {
			out[i] = data[at]
		} else {
			out[i] = na
		}
	}
}

func (s *typedStorage[T]) take(v Value, positions []int) Value {
	taken, out := fresh[T](v.p.kind, len(positions), false)
	gather(out, Data[T](v), positions, 0, s.na)
	return taken
}

func (s *typedStorage[T]) takeNumbered(v Value, numbers []int32) Value {
	taken, out := fresh[T](v.p.kind, len(numbers), false)
	gather(out, Data[T](v), numbers, 1, s.na)
	return taken
}

func (s *typedStorage[T]) takeGrid(v Value, offsets, starts []int) Value {
	data := Data[T](v)
	taken, out := fresh[T](v.p.kind, len(offsets)*len(starts), false)
	for j, start := range starts {
		gather(out[j*len(offsets):], data[min(uint(start), uint(len(data))):], offsets, 0, s.na)
	}
	return taken
}

func (*typedStorage[T]) repeatEach(v Value, times []float64, total int) Value {
	out, at, step := AllocUnset[T](total), 0, rmath.StepMask(times)
	for i, x := range Data[T](v) {
		run := out[at:][:int(times[i&step])]
		for j := range run {
			run[j] = x
		}
		at += len(run)
	}
	return wrap(v.p.kind, out)
}

func (*typedStorage[T]) takeLine(v Value, line Line) Value {
	data := Data[T](v)
	taken, out := fresh[T](v.p.kind, line.Len, false)
	if line.Step == 1 {
		copy(out, data[line.Start:])
		return taken
	}
	for i := range out {
		out[i] = data[line.Start+i*line.Step]
	}
	return taken
}

func (*typedStorage[T]) takeWhere(v Value, mask []int32, count int) Value {
	taken, out := fresh[T](v.p.kind, count+rmath.CompressSlack, false)
	rmath.Compress(out, Data[T](v), mask)
	As[vector[T]](taken).data = out[:count]
	return taken
}

func (*typedStorage[T]) put(dst Value, positions []int, src Value) {
	to, from, next := Data[T](dst), Data[T](src), 0
	for _, p := range positions {
		if p >= 0 {
			to[p] = from[next]
		}
		if next++; next == len(from) {
			next = 0
		}
	}
}

func (*typedStorage[T]) copyRange(dst Value, at int, src Value, from, n int) {
	to, data := Data[T](dst)[at:at+n], Data[T](src)[from:from+n]
	if n < 4*rmath.LongSweep || dst == src && max(at, from)-min(at, from) < n {
		copy(to, data)
		return
	}
	rmath.Parallel(n, func(first, end int) { copy(to[first:end], data[first:end]) })
}

func (*typedStorage[T]) extend(v Value, n int) {
	data := Data[T](v)
	if n > cap(data) {
		room := max(n, min(len(data)+len(data)/2+4, MaxBytes/16))
		data = append(Alloc[T](room)[:0], data...)
	}
	As[vector[T]](v).data = data[:n]
}

// New returns a vector of n zeros, empty strings or NULLs for the caller to fill.
func New(kind Kind, n int) Value { return storageOf(kind).alloc(kind, n) }

// NewUnset is New for a caller that sets every element: numbers are not zeroed first.
func NewUnset(kind Kind, n int) Value { return storageOf(kind).allocUnset(kind, n) }

// NewNA returns a vector of n missing values for the caller to fill.
func NewNA(kind Kind, n int) Value {
	v := NewUnset(kind, n)
	storages[kind].fillNA(v, 0)
	return v
}

// Take returns a bare vector of the elements at the given 0-based positions. A position that is
// negative or past the end gives NA.
func (v Value) Take(positions []int) Value {
	if v.IsNull() {
		return v
	}
	return storageOf(v.Kind()).take(v.Box(), positions).holdingElems()
}

func (v Value) holdingElems() Value {
	if v.IsList() {
		holdAll(v.Elems())
	}
	return v
}

// TakeNumbered is Take for a vector and positions that count from 1.
func (v Value) TakeNumbered(numbers []int32) Value {
	return storageOf(v.Kind()).takeNumbered(v.Box(), numbers).holdingElems()
}

// TakeGrid is Take for a vector and each offset from each start, offsets fastest. A negative one
// of either gives NA.
func (v Value) TakeGrid(offsets, starts []int) Value {
	return storageOf(v.Kind()).takeGrid(v.Box(), offsets, starts).holdingElems()
}

// RepeatEach returns a bare vector with each element of a vector repeated, total elements in all.
// times has one count, or one for each element.
func (v Value) RepeatEach(times []float64, total int) Value {
	return storageOf(v.Kind()).repeatEach(v.Box(), times, total).holdingElems()
}

// Line is evenly spaced positions, such as a row or a column of a matrix.
type Line struct{ Start, Step, Len int }

// TakeLine returns a bare vector of the elements of an atomic vector along a line.
func (v Value) TakeLine(line Line) Value {
	if line.Len == 0 {
		return v.Take(nil)
	}
	return storageOf(v.Kind()).takeLine(v.Box(), line)
}

// TakeWhere returns a bare vector of the elements of an atomic vector at which a mask of the same
// length is true. It declines a mask with NA.
func (v Value) TakeWhere(mask []int32) (Value, bool) {
	count, hasNA := rmath.Tally(mask)
	if hasNA {
		return Null, false
	}
	return storageOf(v.Kind()).takeWhere(v.Box(), mask, count), true
}

// Put stores src, recycled, at the given positions of a vector of the same kind that the caller
// may change. Negative positions are passed over.
func (v Value) Put(positions []int, src Value) {
	storageOf(v.Kind()).put(v, positions, src.Box())
	if v.IsList() {
		for i := range positions {
			src.At(i % src.Len()).Hold()
		}
	}
}

// CopyFrom copies n elements of src, starting at from, to position at of a vector of the same
// kind that the caller may change.
func (v Value) CopyFrom(at int, src Value, from, n int) {
	if n == 0 || v.SetScalar(at, src) {
		return
	}
	storageOf(v.Kind()).copyRange(v, at, src.Box(), from, n)
	if v.IsList() {
		holdAll(v.Elems()[at : at+n])
	}
}

// Slice returns a bare copy of elements from up to, not including, to.
func (v Value) Slice(from, to int) Value {
	if v.IsNull() {
		return v
	}
	out := NewUnset(v.Kind(), to-from)
	out.CopyFrom(0, v, from, to-from)
	return out
}

// Clone returns a copy of a vector, with its attributes, that the caller may change. The elements
// of a list are not copied.
func (v Value) Clone() Value {
	if !v.IsVector() {
		return v
	}
	return v.Slice(0, v.Len()).WithAttrsOf(v)
}

// Extend lengthens a boxed vector that the caller may change, with NA, and returns it bare. The
// result is v or takes its place. It keeps spare room, so growing by one element at a time is linear.
func (v Value) Extend(n int) Value {
	s, length := storageOf(v.Kind()), v.Len()
	if v.HasAttrs() {
		v = s.alias(v, v.Kind())
	}
	s.extend(v, n)
	s.fillNA(v, length)
	return v
}

// Relabel returns v's data and attributes under another kind with the same element type.
func (v Value) Relabel(kind Kind) Value {
	v = v.Box()
	out := storageOf(kind).alias(v.Share(), kind)
	out.p.attrs, out.p.hasClass = v.p.attrs, v.p.hasClass
	return out.Share()
}
