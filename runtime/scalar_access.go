package runtime

import (
	"math"
	"slices"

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
		x, y, _ := s.pair(b.x.node, b.y.node)
		if y.isConstant && y.constant == math.Trunc(y.constant) && math.Abs(y.constant) < 1<<20 {
			base, offset = x, b.op.Float(0, y.constant)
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
	attrCount  int
	rows, cols uint
}

// knows reports whether x is the vector whose shape f has. An object keeps its length for life.
func (f *cellFinder) knows(x value.Value) bool { return x == f.vector && len(x.Attrs()) == f.attrCount }

// learn takes the shape of a boxed vector.
func (f *cellFinder) learn(x value.Value) {
	f.vector, f.attrCount, f.rows, f.cols = x, len(x.Attrs()), uint(x.Len()), 0
	if dim := x.Attr("dim"); f.isMatrix && dim.Len() == 2 {
		f.rows, f.cols = uint(dim.IntAt(0)), uint(dim.IntAt(1))
	}
}

func (s *specialiser) cellFinder(step *indexStep) (f cellFinder, ok bool) {
	if f.attrCount, f.isMatrix = -1, len(step.indices) == 2; len(step.indices) == 1 || f.isMatrix {
		f.i, ok = s.subscript(step.indices[0].node)
	}
	if ok && f.isMatrix {
		f.j, ok = s.subscript(step.indices[1].node)
	}
	return f, ok
}

// find returns the position that the subscripts pick within the known vector, or -1. An NA
// subscript is negative, so it is out of range too.
func (f *cellFinder) find(e *Env) int {
	whole, ok := f.i.in(e).UnboxedInt()
	i := int(whole) + f.i.offset
	if !ok {
		i = f.i.compute(e)
	}
	if uint(i) >= f.rows {
		return -1
	}
	if !f.isMatrix {
		return i
	}
	whole, ok = f.j.in(e).UnboxedInt()
	j := int(whole) + f.j.offset
	if !ok {
		j = f.j.compute(e)
	}
	if uint(j) >= f.cols {
		return -1
	}
	return i + j*int(f.rows)
}

func (s *specialiser) index(n *indexNode) (scalar, bool) {
	container, isVariable := n.x.node.(*variable)
	if !isVariable || n.sym.redefined {
		return scalar{}, false
	}
	x := container.peek(s.e)
	if n.step.kind == field {
		at := slices.Index(x.NamesValue().Strings(), n.step.name)
		if at < 0 || !x.IsList() || !x.At(at).IsUnboxed() {
			return scalar{}, false
		}
		model := value.ZeroScalar(x.At(at).Kind())
		return computed(model.Kind(), (&scalarField{container, n.sym, n.step.name, at, model}).float), true
	}
	finder, ok := s.cellFinder(n.step)
	return computed(x.Kind(), (&scalarElement{finder, container.place, container, n.step, x.Kind()}).compile()), ok && x.IsNumber()
}

type scalarElement struct {
	cellFinder
	place
	container *variable
	step      *indexStep
	kind      value.Kind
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

//go:noinline
func (n *scalarElement) compile() scalarFunc {
	return func(e *Env) float64 {
		if !n.knows(*n.in(e)) && !n.meet(e) {
			return giveUp
		}
		switch at := n.find(e); {
		case at < 0:
			return giveUp
		case n.kind == value.Double:
			return value.Data[float64](n.vector)[at]
		default:
			return value.IntToFloat(value.Data[int32](n.vector)[at])
		}
	}
}

// scalarField is x$name, where the name is expected at the same position as before.
type scalarField struct {
	container *variable
	dollar    *symbol
	name      string
	at        int
	model     value.Value
}

func (n *scalarField) float(e *Env) float64 {
	x := n.container.peek(e)
	if names := x.Attr("names").Strings(); x.IsList() && slices.Index(names, n.name) == n.at && e.in.isPlain(x, n.dollar, e) {
		if v := x.At(n.at); v.IsLike(n.model) {
			return v.Number()
		}
	}
	return giveUp
}

func (s *specialiser) call(n *callNode) (scalar, bool) {
	if n.sym == nil || !n.isPlain || len(n.args) == 0 {
		return scalar{}, false
	}
	fn := s.e.peekFunction(n.sym)
	b := BuiltinOf(fn)
	if b == nil || b.Scalar == nil && b.Pair == nil && b.Measure == nil {
		return scalar{}, false
	}
	fast, ok := s.builtin(b, n.args)
	if n.sym.redefined { // the name is also a variable somewhere, which the epoch does not watch
		fast = computed(fast.model.Kind(), guarded(n.sym, fn, fast.run))
	}
	return fast, ok
}

func (s *specialiser) builtin(b *Builtin, args []argNode) (scalar, bool) {
	if v, isVariable := args[0].node.(*variable); b.Measure != nil {
		return computed(value.Integer, measured(v, b.Measure)), isVariable && len(args) == 1
	}
	result, ok := s.scalar(args[0].asNode())
	if b.Scalar != nil {
		isDouble := result.model.Kind() == value.Double
		return computed(value.Double, remembering(b.Scalar, result)), ok && len(args) == 1 && (isDouble || !b.KeepsIntegers)
	}
	for _, arg := range args[1:] {
		next, isScalar := s.scalar(arg.asNode())
		result, ok = computed(max(result.model.Kind(), next.model.Kind(), value.Integer), paired(b.Pair, result.run, next.run)), ok && isScalar
	}
	return result, ok && len(args) > 1
}

func guarded(sym *symbol, fn value.Value, run scalarFunc) scalarFunc {
	return func(e *Env) float64 {
		if e.peekFunction(sym) != fn {
			return giveUp
		}
		return run(e)
	}
}

// remembering applies f and keeps the latest result, since loops often repeat an argument.
//
//go:noinline
func remembering(f func(float64) float64, arg scalar) scalarFunc {
	last := &struct{ x, result float64 }{giveUp, giveUp}
	inSlot, slot, run := arg.source() == fromSlot, arg.slot, arg.run
	return func(e *Env) float64 {
		x, ok := 0.0, false
		if inSlot {
			x, ok = e.slots[slot].UnboxedFloat()
		}
		if !ok {
			x = run(e)
		}
		if math.Float64bits(x) != math.Float64bits(last.x) {
			if math.IsNaN(x) {
				return x
			}
			last.x, last.result = x, f(x)
		}
		return last.result
	}
}

func paired(f func(x, y float64) float64, x, y scalarFunc) scalarFunc {
	return func(e *Env) float64 { return f(x(e), y(e)) }
}

func measured(v *variable, measure func(value.Value) (int, bool)) scalarFunc {
	return func(e *Env) float64 {
		if x := v.peek(e); x.IsVector() && !x.IsObject() {
			if size, ok := measure(x); ok {
				return float64(size)
			}
		}
		return giveUp
	}
}
