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

// cellFinder is one or two subscripts, with the attributes of the vector that they last met. It
// does not keep that vector alive.
type cellFinder struct {
	i, j       subscript
	isMatrix   bool
	attrs      *value.Attr
	rows, cols uint // of a matrix
}

// knows reports whether x is a boxed vector with those attributes. A list of them is never changed.
func (f *cellFinder) knows(x value.Value) bool {
	return x.IsBoxedVector() && unsafe.SliceData(x.Attrs()) == f.attrs
}

// learn takes the attributes of a boxed vector.
func (f *cellFinder) learn(x value.Value) {
	f.attrs = unsafe.SliceData(x.Attrs())
	f.rows, f.cols = extents(x)
}

// extents returns the size of a matrix, or zeros for anything else.
func extents(x value.Value) (rows, cols uint) {
	if dim := x.Attr("dim"); dim.Len() == 2 {
		return uint(dim.IntAt(0)), uint(dim.IntAt(1))
	}
	return 0, 0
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

// position returns the place of a cell within a known vector of this length, or -1.
func (f *cellFinder) position(i, j, length int) int {
	switch {
	case !f.isMatrix && uint(i) < uint(length):
		return i
	case f.isMatrix && uint(i) < f.rows && uint(j) < f.cols:
		return i + j*int(f.rows)
	}
	return -1
}

// scalarElement is x[i] or x[i, j] of a variable that holds numbers.
type scalarElement struct {
	cellFinder
	place
	container *variable
	node      *indexNode
	kind      value.Kind
}

func (s *specialiser) element(n *indexNode) (form, bool) {
	container, isVariable := n.x.node.(*variable)
	if !isVariable || s.changes(container.sym) || n.seen.sort == numberVector { // as x[-1] is
		return form{}, false
	}
	x := container.peek(s.e)
	if !x.IsNumber() || !n.readsBareCell(x, s.e.in) {
		return form{}, false
	}
	s.noteRead(container)
	finder, ok := s.cellFinder(n.step)
	element := &scalarElement{finder, s.placeOf(container.place, container.sym), container, n, x.Kind()}
	return computed(x.Kind(), element.compile()), ok
}

func (n *scalarElement) read(e *Env) float64 {
	i, j := n.find(e) // first, since a subscript may run this very form on another vector
	x := *n.in(e)
	if x.Kind() >= value.Promise {
		x = n.container.peek(e)
	}
	if x.Kind() != n.kind || !n.knows(x) && !n.meet(x, e.in) {
		return giveUp
	}
	switch at := n.position(i, j, x.Len()); {
	case at < 0:
		return giveUp
	case n.kind == value.Double:
		return value.Data[float64](x)[at]
	default:
		return value.IntToFloat(value.Data[int32](x)[at])
	}
}

func (n *indexNode) readsBareCell(x value.Value, in *Interp) bool {
	return in.hasPlainCells(x, n.sym) && n.step.givesBareElement(x)
}

// meet learns x, if it is of the expected sort.
func (n *scalarElement) meet(x value.Value, in *Interp) bool {
	isPlain := x.IsBoxedVector() && n.node.readsBareCell(x, in)
	if isPlain {
		n.learn(x)
	}
	return isPlain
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

// readKnown does without a call what read would for a known vector, at subscripts that
// are integer variables. Rank's length is the number of subscripts.
//
//go:noinline
func readKnown[Rank choice, T int32 | float64](n *scalarElement) scalarFunc {
	return func(e *Env) float64 {
		var rank Rank
		i, ok := n.i.in(e).UnboxedInt()
		at := uint(int(i) + n.i.offset)
		if len(rank) == 2 {
			j, isInteger := n.j.in(e).UnboxedInt()
			column := uint(int(j) + n.j.offset)
			at, ok = at+column*n.rows, ok && at < n.rows && isInteger && column < n.cols
		}
		vector := *n.in(e)
		if !ok || !n.knows(vector) || vector.Kind() != n.kind || at >= uint(len(value.Data[T](vector))) {
			return n.read(e)
		}
		x := value.Data[T](vector)[at]
		if unsafe.Sizeof(x) == 4 && x == value.NAInt {
			return giveUp
		}
		return float64(x)
	}
}
