package value

// storage is what can be done to a vector without knowing its element type.
type storage interface {
	alloc(kind Kind, n int) Value
	alias(v Value, kind Kind) Value
	fillNA(v Value, from int)
	take(v Value, positions []int) Value
	takeNumbered(v Value, numbers []int32) (Value, bool)
	takeLine(v Value, line Line) Value
	takeWhere(v Value, mask []int32) Value
	putLine(dst Value, line Line, src Value)
	put(dst Value, positions []int, src Value)
	copyRange(dst Value, at int, src Value, from, n int)
	extend(v Value, n int) Value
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
	v, _ := fresh[T](kind, n)
	return v
}

func (*typedStorage[T]) alias(v Value, kind Kind) Value { return wrap(kind, Data[T](v)) }

func (s *typedStorage[T]) fillNA(v Value, from int) {
	data := Data[T](v)[from:]
	for i := range data {
		data[i] = s.na
	}
}

func (s *typedStorage[T]) take(v Value, positions []int) Value {
	data := Data[T](v)
	taken, out := fresh[T](v.p.kind, len(positions))
	for i, p := range positions {
		if uint(p) < uint(len(data)) {
			out[i] = data[p]
		} else {
			out[i] = s.na
		}
	}
	return taken
}

func (*typedStorage[T]) takeNumbered(v Value, numbers []int32) (Value, bool) {
	data := Data[T](v)
	if len(numbers) > 0 && numbers[0] < 1 {
		return Null, false
	}
	taken, out := fresh[T](v.p.kind, len(numbers))
	for i, number := range numbers {
		at := uint(number) - 1
		if at >= uint(len(data)) {
			return Null, false
		}
		out[i] = data[at]
	}
	return taken, true
}

func (*typedStorage[T]) takeLine(v Value, line Line) Value {
	data := Data[T](v)[line.Start:]
	taken, out := fresh[T](v.p.kind, line.Len)
	for i := range out {
		out[i] = data[i*line.Step]
	}
	return taken
}

func (s *typedStorage[T]) takeWhere(v Value, mask []int32) Value {
	count, flags := 0, int32(0)
	for _, keep := range mask {
		count, flags = count+int(BoolToInt(keep != 0)), flags|keep
	}
	// Every element is written and only those kept are passed, which avoids a branch.
	taken, out := fresh[T](v.p.kind, count+1)
	next := 0
	for i, x := range Data[T](v)[:len(mask)] {
		if out[next] = x; flags < 0 && mask[i] == NAInt {
			out[next] = s.na
		}
		next += int(BoolToInt(mask[i] != 0))
	}
	As[vector[T]](taken).data = out[:count]
	return taken
}

func (*typedStorage[T]) putLine(dst Value, line Line, src Value) {
	data := Data[T](dst)[line.Start:]
	for i, x := range Data[T](src)[:line.Len] {
		data[i*line.Step] = x
	}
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
	copy(Data[T](dst)[at:at+n], Data[T](src)[from:from+n])
}

func (*typedStorage[T]) extend(v Value, n int) Value {
	data := Data[T](v)
	if n > cap(data) {
		room := max(n, min(len(data)+len(data)/2+4, MaxBytes/16))
		data = append(Alloc[T](room)[:0], data...)
	}
	return wrap(v.p.kind, data[:n])
}

// New returns a vector of n zeros, empty strings or NULLs for the caller to fill.
func New(kind Kind, n int) Value { return storageOf(kind).alloc(kind, n) }

// NewNA returns a vector of n missing values for the caller to fill.
func NewNA(kind Kind, n int) Value {
	v := New(kind, n)
	storages[kind].fillNA(v, 0)
	return v
}

// Take returns a bare vector of the elements at the given 0-based positions. A position that is
// negative or past the end gives NA.
func (v Value) Take(positions []int) Value {
	if v.IsNull() {
		return v
	}
	out := storageOf(v.Kind()).take(v.Box(), positions)
	if out.IsList() {
		holdAll(out.Elems())
	}
	return out
}

// TakeNumbered returns a bare vector of the elements of an atomic vector at 1-based positions. It
// declines if one is out of range.
func (v Value) TakeNumbered(numbers []int32) (Value, bool) {
	return storageOf(v.Kind()).takeNumbered(v.Box(), numbers)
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

// PutLine stores src along a line of an atomic vector of the same kind that the caller may change.
func (v Value) PutLine(line Line, src Value) {
	if line.Len > 0 {
		storageOf(v.Kind()).putLine(v, line, src.Box())
	}
}

// TakeWhere returns a bare vector of the elements of an atomic vector at which a mask of the same
// length is true, with NA where it is NA.
func (v Value) TakeWhere(mask []int32) Value { return storageOf(v.Kind()).takeWhere(v.Box(), mask) }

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
	out := New(v.Kind(), to-from)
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
// result takes the place of v. It keeps spare room, so growing by one element at a time is linear.
func (v Value) Extend(n int) Value {
	s := storageOf(v.Kind())
	out := s.extend(v, n)
	s.fillNA(out, v.Len())
	return out
}

// Relabel returns v's data and attributes under another kind with the same element type.
func (v Value) Relabel(kind Kind) Value {
	v = v.Box()
	out := storageOf(kind).alias(v.Share(), kind)
	out.p.attrs, out.p.hasClass = v.p.attrs, v.p.hasClass
	return out.Share()
}
