package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
)

// cellFinder is one or two scalar subscripts, with the shape of the vector that they last met.
type cellFinder struct {
	i, j       scalar
	isMatrix   bool
	vector     value.Value
	attrCount  int
	rows, cols float64
}

// knows reports whether x is the vector whose shape f has. An object keeps its length for life.
func (f *cellFinder) knows(x value.Value) bool { return x == f.vector && len(x.Attrs()) == f.attrCount }

// learn takes the shape of a boxed vector.
func (f *cellFinder) learn(x value.Value) {
	f.vector, f.attrCount, f.rows, f.cols = x, len(x.Attrs()), float64(x.Len()), 0
	if dim := x.Attr("dim"); f.isMatrix && dim.Len() == 2 {
		f.rows, f.cols = dim.FloatAt(0), dim.FloatAt(1)
	}
}

func (s *specialiser) cellFinder(step *indexStep) (f cellFinder, ok bool) {
	switch len(step.indices) {
	case 1:
		f.i, ok = s.scalar(step.indices[0].node)
	case 2:
		f.i, f.j, ok = s.pair(step.indices[0].node, step.indices[1].node)
		f.isMatrix = true
	}
	return f, ok && f.i.model.Kind() != value.Logical && f.j.model.Kind() != value.Logical
}

// find returns the position that the subscripts pick within the known vector, or -1.
func (f *cellFinder) find(e *Env) int {
	var i, j float64
	if v := f.i.at(e); v.IsLike(f.i.model) {
		i = v.Number()
	} else {
		i = f.i.node.float(e)
	}
	if !(i >= 1 && i <= f.rows) {
		return -1
	}
	if !f.isMatrix {
		return int(i) - 1
	}
	if v := f.j.at(e); v.IsLike(f.j.model) {
		j = v.Number()
	} else {
		j = f.j.node.float(e)
	}
	if !(j >= 1 && j <= f.cols) {
		return -1
	}
	return int(i) - 1 + (int(j)-1)*int(f.rows)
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
		return computed(model.Kind(), &scalarField{container, n.sym, n.step.name, at, model}), true
	}
	finder, ok := s.cellFinder(n.step)
	return computed(x.Kind(), &scalarElement{finder, container.place, container, n.step, x.Kind()}), ok && x.IsNumber()
}

type scalarElement struct {
	cellFinder
	place
	container *variable
	step      *indexStep
	kind      value.Kind
}

func (n *scalarElement) float(e *Env) float64 {
	x := *n.in(e)
	if !n.knows(x) {
		x = n.container.peek(e)
		if !x.IsBoxedVector() || x.Kind() != n.kind || x.IsObject() || !n.step.givesBareElement(x) {
			return giveUp
		}
		n.learn(x)
	}
	switch at := n.find(e); {
	case at < 0:
		return giveUp
	case n.kind == value.Double:
		return value.Data[float64](x)[at]
	default:
		return value.IntToFloat(value.Data[int32](x)[at])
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
		fast = computed(fast.model.Kind(), &scalarGuard{n.sym, fn, fast})
	}
	return fast, ok
}

func (s *specialiser) builtin(b *Builtin, args []argNode) (scalar, bool) {
	if v, isVariable := args[0].node.(*variable); b.Measure != nil {
		return computed(value.Integer, &scalarMeasure{v, b.Measure}), isVariable && len(args) == 1
	}
	result, ok := s.scalar(args[0].asNode())
	if b.Scalar != nil {
		isDouble := result.model.Kind() == value.Double
		return computed(value.Double, &scalarFunction{result, b.Scalar, math.Float64bits(giveUp), giveUp}), ok && len(args) == 1 && (isDouble || !b.KeepsIntegers)
	}
	for _, arg := range args[1:] {
		next, isScalar := s.scalar(arg.asNode())
		result, ok = computed(max(result.model.Kind(), next.model.Kind(), value.Integer), &scalarPair{result, next, b.Pair}), ok && isScalar
	}
	return result, ok && len(args) > 1
}

type scalarGuard struct {
	sym   *symbol
	fn    value.Value
	inner scalar
}

func (n *scalarGuard) float(e *Env) float64 {
	if e.peekFunction(n.sym) != n.fn {
		return giveUp
	}
	return n.inner.get(e)
}

// scalarFunction remembers its latest argument, since loops often repeat one.
type scalarFunction struct {
	x          scalar
	f          func(float64) float64
	lastX      uint64
	lastResult float64
}

func (n *scalarFunction) float(e *Env) float64 {
	var x float64
	if v := n.x.at(e); v.IsLike(n.x.model) {
		x = v.Number()
	} else {
		x = n.x.node.float(e)
	}
	if math.Float64bits(x) != n.lastX {
		if math.IsNaN(x) {
			return x
		}
		n.lastX, n.lastResult = math.Float64bits(x), n.f(x)
	}
	return n.lastResult
}

type scalarPair struct {
	x, y scalar
	f    func(x, y float64) float64
}

func (n *scalarPair) float(e *Env) float64 { return n.f(n.x.get(e), n.y.get(e)) }

type scalarMeasure struct {
	x *variable
	f func(value.Value) (int, bool)
}

func (n *scalarMeasure) float(e *Env) float64 {
	if x := n.x.peek(e); x.IsVector() && !x.IsObject() {
		if size, ok := n.f(x); ok {
			return float64(size)
		}
	}
	return giveUp
}
