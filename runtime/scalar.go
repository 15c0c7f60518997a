package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A scalar expression without side effects is specialised on the kinds that its operands have
// shown. The specialised form computes in plain doubles, and gives NaN for anything unexpected: an
// operand of another kind, a missing value, an overflow. NaN spreads to the root, which then
// evaluates the ordinary nodes instead. Nothing has happened by then, so nothing happens twice.

// scalarNode is the specialised form of a node.
type scalarNode interface {
	float(e *Env) float64
}

var giveUp = math.NaN()

// scalar is a scalarNode with the kind that its result stands for. If it has a place, and that holds
// an unboxed value of the kind, the node need not be called.
type scalar struct {
	place
	hasPlace bool
	model    value.Value // an unboxed value of the kind
	node     scalarNode
}

func computed(kind value.Kind, n scalarNode) scalar {
	return scalar{model: value.ZeroScalar(kind), node: n}
}

// at returns what is in the scalar's place, or NULL.
func (s *scalar) at(e *Env) value.Value {
	if !s.hasPlace {
		return value.Null
	}
	return *s.in(e)
}

func (s *scalar) get(e *Env) float64 {
	if v := s.at(e); v.IsLike(s.model) {
		return v.Number()
	}
	return s.node.float(e)
}

// speculation is the state of a node that may run as a scalar.
type speculation struct {
	fast  scalarNode
	model value.Value
	epoch int // the session's epoch for which fast holds, or 0
	pace  backoff
}

// backoff spaces out attempts to specialise, so that code that will not costs little.
type backoff struct{ waited, delay int32 }

const maxDelay = 1 << 14

func (b *backoff) isDue() bool {
	if b.waited++; b.waited <= b.delay {
		return false
	}
	b.waited, b.delay = 0, min(2*b.delay+1, maxDelay)
	return true
}

// try returns the node's value, or NaN.
func (s *speculation) try(e *Env) float64 {
	if s.epoch != e.in.epoch {
		return giveUp
	}
	return s.fast.float(e)
}

// missed notes that the ordinary nodes gave v, and now and then specialises again.
func (s *speculation) missed(n node, e *Env, v value.Value) value.Value {
	if !v.IsUnboxed() {
		s.epoch = 0
	} else if s.pace.isDue() {
		s.specialise(n, e)
	}
	return v
}

func (s *speculation) specialise(n node, e *Env) {
	s.epoch = 0
	if fast, ok := (&specialiser{e: e}).scalar(n); ok && !e.in.NoFastPaths {
		s.fast, s.model, s.epoch = fast.node, fast.model, e.in.epoch
	}
}

// speculative is a node that has a speculation.
type speculative interface{ state() *speculation }

func (s *speculation) state() *speculation { return s }

// neverFast stands in for the speculation of a node that has none. It is never written.
var neverFast speculation

func speculationOf(n node) *speculation {
	if s, ok := n.(speculative); ok {
		return s.state()
	}
	return &neverFast
}

// specialiser builds scalar forms from the values that e holds now.
type specialiser struct {
	e    *Env
	size int
}

const maxScalarNodes = 200

func (s *specialiser) scalar(n node) (scalar, bool) {
	if s.size++; s.size > maxScalarNodes {
		return scalar{}, false
	}
	switch n := n.(type) {
	case *constant:
		return scalar{place{cell: &n.value}, true, n.value, failing{}}, n.value.IsUnboxed()
	case *variable:
		v := n.peek(s.e)
		return scalar{n.place, n.cell != &nowhere, value.ZeroScalar(v.Kind()), &scalarVariable{n, v.Kind()}}, v.IsNumber() && v.Len() == 1 && !v.HasAttrs()
	case *binary:
		return s.binary(n)
	case *unary:
		return s.unary(n)
	case *shortCircuit:
		x, y, ok := s.pair(n.left, n.right)
		return computed(value.Logical, &scalarShortCircuit{x, y, n.decisive == value.True}), ok
	case *ifElse:
		test, isScalar := s.scalar(n.test)
		then, otherwise, ok := s.pair(n.then, n.otherwise)
		return computed(then.model.Kind(), &scalarChoice{test, then, otherwise}), isScalar && ok && then.model.Kind() == otherwise.model.Kind()
	case *indexNode:
		return s.index(n)
	case *callNode:
		return s.call(n)
	}
	return scalar{}, false
}

func (s *specialiser) pair(a, b node) (x, y scalar, ok bool) {
	if x, ok = s.scalar(a); ok {
		y, ok = s.scalar(b)
	}
	return x, y, ok
}

type failing struct{}

func (failing) float(*Env) float64 { return giveUp }

// scalarVariable reads a variable that is not simply in its place.
type scalarVariable struct {
	*variable
	kind value.Kind
}

func (n *scalarVariable) float(e *Env) float64 {
	if v := n.peek(e); v.Kind() == n.kind && !v.HasAttrs() && v.Len() == 1 {
		return v.FloatAt(0)
	}
	return giveUp
}

func (s *specialiser) binary(n *binary) (scalar, bool) {
	x, y, ok := s.pair(n.x.node, n.y.node)
	if !ok || n.sym.redefined {
		return scalar{}, false
	}
	kind, operation := n.op.ResultKind(x.model.Kind(), y.model.Kind()), scalarOperation{x, y, n.op}
	if kind == value.Integer {
		return computed(kind, &integerOperation{operation}), true
	}
	return computed(kind, &operation), true
}

type scalarOperation struct {
	x, y scalar
	op   vec.Op
}

// float repeats scalar.get, which is too large for the compiler to inline.
func (n *scalarOperation) float(e *Env) float64 {
	var x, y float64
	if v := n.x.at(e); v.IsLike(n.x.model) {
		x = v.Number()
	} else {
		x = n.x.node.float(e)
	}
	if v := n.y.at(e); v.IsLike(n.y.model) {
		y = v.Number()
	} else {
		y = n.y.node.float(e)
	}
	switch {
	case n.op == vec.Add:
		return x + y
	case n.op == vec.Mul:
		return x * y
	case n.op == vec.Sub:
		return x - y
	case n.op == vec.Div:
		return x / y
	case math.IsNaN(x) || math.IsNaN(y) || n.op.MayWarn(x, y):
		return giveUp
	case n.op.IsComparison():
		return float64(n.op.Compare(x, y))
	case n.op.IsArithmetic():
		return n.op.Float(x, y)
	}
	return float64(n.op.Logic(value.BoolToInt(x != 0), value.BoolToInt(y != 0)))
}

// integerOperation computes in doubles, which is exact for any result that fits an integer.
type integerOperation struct{ scalarOperation }

func (n *integerOperation) float(e *Env) float64 {
	if x := n.scalarOperation.float(e); math.Abs(x) <= math.MaxInt32 {
		return x + 0 // an integer has no minus zero
	}
	return giveUp
}

func (s *specialiser) unary(n *unary) (scalar, bool) {
	if n.negate {
		return s.binary(&binary{x: n.x, y: operand{node: &constant{value.Int(-1)}}, op: vec.Mul, inlined: n.inlined})
	}
	return s.binary(&binary{x: n.x, y: operand{node: &constant{value.False}}, op: vec.Eq, inlined: n.inlined})
}

type scalarShortCircuit struct {
	x, y     scalar
	decisive bool
}

func (n *scalarShortCircuit) float(e *Env) float64 {
	x := n.x.get(e)
	if !math.IsNaN(x) && (x != 0) != n.decisive {
		x = n.y.get(e)
	}
	if math.Abs(x) > 0 {
		return 1
	}
	return math.Abs(x)
}

type scalarChoice struct{ test, then, otherwise scalar }

func (n *scalarChoice) float(e *Env) float64 {
	switch test := n.test.get(e); {
	case test == 0:
		return n.otherwise.get(e)
	case math.IsNaN(test):
		return test
	}
	return n.then.get(e)
}
