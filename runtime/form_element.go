package runtime

import (
	"math"
	"unsafe"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// subscript is a scalar used as a position. The commonest, an integer variable plus a constant, is
// read from its place without a call.
type subscript struct {
	place
	offset int // to the 0-based position
	run    scalarFunc
}

func (s *specialiser) subscript(n node) (subscript, bool) {
	whole, ok := s.scalar(n)
	base, offset := whole, 0.0
	if b, isBinary := n.(*binary); ok && isBinary && b.op <= vec.Sub {
		if c, isConstant := b.y.node.(*constant); isConstant && c.value.Number() == math.Trunc(c.value.Number()) && math.Abs(c.value.Number()) < 1<<20 {
			base, _ = s.maybe().scalar(b.x.node)
			offset = b.op.Float(0, c.value.Number())
		}
	}
	if !base.hasPlace {
		base.place = place{cell: &nowhere}
	}
	return subscript{base.place, int(offset) - 1, whole.run}, ok && whole.model.Kind() != value.Logical
}

// compute returns the 0-based position, or a negative number.
func (s *subscript) compute(e *Env) int {
	if x := s.run(e); x >= 1 && x <= value.MaxLength {
		return int(x) - 1
	}
	return -1
}

// cellFinder is one or two subscripts, with the shape of the vector that they last met.
type cellFinder struct {
	i, j       subscript
	isMatrix   bool
	vector     value.Value
	attrs      *value.Attr
	rows, cols uint
}

// knows reports whether x is the vector whose shape f has. An object keeps its length for life, and
// a list of attributes is never changed.
func (f *cellFinder) knows(x value.Value) bool {
	return x.Is(f.vector) && unsafe.SliceData(x.Attrs()) == f.attrs
}

// learn takes the shape of a boxed vector.
func (f *cellFinder) learn(x value.Value) {
	f.vector, f.attrs, f.rows, f.cols = x, unsafe.SliceData(x.Attrs()), uint(x.Len()), 0
	if dim := x.Attr("dim"); f.isMatrix && dim.Len() == 2 {
		f.rows, f.cols = uint(dim.IntAt(0)), uint(dim.IntAt(1))
	}
}

func (s *specialiser) cellFinder(step *indexStep) (f cellFinder, ok bool) {
	if f.attrs, f.isMatrix = new(value.Attr), len(step.indices) == 2; len(step.indices) == 1 || f.isMatrix {
		f.i, ok = s.subscript(step.indices[0].node)
	}
	if ok && f.isMatrix {
		f.j, ok = s.subscript(step.indices[1].node)
	}
	return f, ok
}

// find returns the 0-based row and column. One that is NA or unknown is negative.
func (f *cellFinder) find(e *Env) (i, j int) {
	whole, ok := f.i.in(e).UnboxedInt()
	if i = int(whole) + f.i.offset; !ok {
		i = f.i.compute(e)
	}
	if f.isMatrix {
		whole, ok = f.j.in(e).UnboxedInt()
		if j = int(whole) + f.j.offset; !ok {
			j = f.j.compute(e)
		}
	}
	return i, j
}

// position returns the place of a cell within the known vector, or -1.
func (f *cellFinder) position(i, j int) int {
	if uint(i) >= f.rows || f.isMatrix && uint(j) >= f.cols {
		return -1
	}
	return i + j*int(f.rows)
}

// scalarElement is x[i] or x[i, j] of a variable that holds numbers.
type scalarElement struct {
	cellFinder
	place
	container *variable
	step      *indexStep
	kind      value.Kind
}

func (s *specialiser) element(n *indexNode) (form, bool) {
	container, isVariable := n.x.node.(*variable)
	if !isVariable || s.changes(container.sym) {
		return form{}, false
	}
	x := container.peek(s.e)
	if !x.IsNumber() || x.IsObject() || !n.step.givesBareElement(x) {
		return form{}, false
	}
	trial := &specialiser{e: s.e, work: s.work}
	finder, ok := trial.cellFinder(n.step)
	if ok && !s.isUnsure {
		s.operands = append(append(s.operands, container), trial.operands...)
	}
	element := &scalarElement{finder, s.placeOf(container.place, container.sym), container, n.step, x.Kind()}
	return computed(x.Kind(), element.compile()), ok
}

// meet learns the variable's vector, and reports whether it is of the expected sort.
func (n *scalarElement) meet(e *Env) bool {
	x := n.container.peek(e)
	if !n.knows(x) {
		if !x.IsBoxedVector() || x.Kind() != n.kind || x.IsObject() || !n.step.givesBareElement(x) {
			return false
		}
		n.learn(x)
	}
	return true
}

func (n *scalarElement) read(e *Env) float64 {
	i, j := n.find(e) // first, since a subscript may run this very form on another vector
	if !n.knows(*n.in(e)) && !n.meet(e) {
		return giveUp
	}
	switch at := n.position(i, j); {
	case at < 0:
		return giveUp
	case n.kind == value.Double:
		return value.Data[float64](n.vector)[at]
	default:
		return value.IntToFloat(value.Data[int32](n.vector)[at])
	}
}

func (n *scalarElement) compile() scalarFunc {
	switch isDouble := n.kind == value.Double; {
	case n.i.cell == &nowhere || n.j.cell == &nowhere:
		return n.read
	case n.isMatrix && isDouble:
		return readKnown[[2]byte, float64](n)
	case n.isMatrix:
		return readKnown[[2]byte, int32](n)
	case isDouble:
		return readKnown[[1]byte, float64](n)
	}
	return readKnown[[1]byte, int32](n)
}

// readKnown does without a call what read would for the same vector as before, at subscripts that
// are integer variables. Rank's length is the number of subscripts.
//
//go:noinline
func readKnown[Rank choice, T int32 | float64](n *scalarElement) scalarFunc {
	return func(e *Env) float64 {
		var rank Rank
		i, ok := n.i.in(e).UnboxedInt()
		at := uint(int(i) + n.i.offset)
		ok = ok && at < n.rows
		if len(rank) == 2 {
			j, isInteger := n.j.in(e).UnboxedInt()
			column := uint(int(j) + n.j.offset)
			at, ok = at+column*n.rows, ok && isInteger && column < n.cols
		}
		if !ok || !n.knows(*n.in(e)) {
			return n.read(e)
		}
		x := value.Data[T](n.vector)[at]
		if unsafe.Sizeof(x) == 4 && x == value.NAInt {
			return giveUp
		}
		return float64(x)
	}
}
