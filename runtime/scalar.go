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

// scalarFunc is the specialised form of a node.
type scalarFunc func(e *Env) float64

var giveUp = math.NaN()

// scalar is a scalarFunc with the kind that its result stands for. A constant, or a variable whose
// place holds an unboxed value of that kind, can be read without the call.
type scalar struct {
	run   scalarFunc
	model value.Value // an unboxed value of the kind
	place
	constant             float64
	hasPlace, isConstant bool
}

func computed(kind value.Kind, run scalarFunc) scalar {
	return scalar{model: value.ZeroScalar(kind), run: run}
}

// speculation is the state of a node that may run as a scalar.
type speculation struct {
	fast  scalarFunc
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
	return s.fast(e)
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
		s.fast, s.model, s.epoch = fast.run, fast.model, e.in.epoch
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
		return constantScalar(n.value)
	case *variable:
		return s.variable(n)
	case *binary:
		return s.binary(n)
	case *unary:
		return s.unary(n)
	case *shortCircuit:
		x, y, ok := s.pair(n.left, n.right)
		return computed(value.Logical, scalarShortCircuit(x.run, y.run, n.decisive == value.True)), ok
	case *ifElse:
		test, isScalar := s.scalar(n.test)
		then, otherwise, ok := s.pair(n.then, n.otherwise)
		return computed(then.model.Kind(), scalarChoice(test.run, then.run, otherwise.run)), isScalar && ok && then.model.Kind() == otherwise.model.Kind()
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

func constantScalar(v value.Value) (scalar, bool) {
	if !v.IsUnboxed() {
		return scalar{}, false
	}
	x := v.Number()
	return scalar{run: func(*Env) float64 { return x }, model: v, constant: x, isConstant: true}, true
}

func (s *specialiser) variable(n *variable) (scalar, bool) {
	seen := n.peek(s.e)
	kind, model := seen.Kind(), value.ZeroScalar(seen.Kind())
	run := func(e *Env) float64 {
		if v := n.in(e); v.IsLike(model) {
			return v.Number()
		}
		if v := n.peek(e); v.Kind() == kind && !v.HasAttrs() && v.Len() == 1 {
			return v.FloatAt(0)
		}
		return giveUp
	}
	return scalar{run: run, model: model, place: n.place, hasPlace: n.cell != &nowhere}, seen.IsNumber() && seen.Len() == 1 && !seen.HasAttrs()
}

func (s *specialiser) binary(n *binary) (scalar, bool) {
	x, y, ok := s.pair(n.x.node, n.y.node)
	if !ok || n.sym.redefined {
		return scalar{}, false
	}
	kind, run := n.op.ResultKind(x.model.Kind(), y.model.Kind()), (&scalarOperation{x, y, n.op}).compile()
	if kind == value.Integer {
		run = asInteger(run)
	}
	return computed(kind, run), true
}

func (s *specialiser) unary(n *unary) (scalar, bool) {
	if n.negate {
		return s.binary(&binary{x: n.x, y: operand{node: &constant{value.Int(-1)}}, op: vec.Mul, inlined: n.inlined})
	}
	return s.binary(&binary{x: n.x, y: operand{node: &constant{value.False}}, op: vec.Eq, inlined: n.inlined})
}

func scalarShortCircuit(left, right scalarFunc, decisive bool) scalarFunc {
	return func(e *Env) float64 {
		x := left(e)
		if !math.IsNaN(x) && (x != 0) != decisive {
			x = right(e)
		}
		if math.Abs(x) > 0 {
			return 1
		}
		return math.Abs(x)
	}
}

func scalarChoice(test, then, otherwise scalarFunc) scalarFunc {
	return func(e *Env) float64 {
		switch x := test(e); {
		case x == 0:
			return otherwise(e)
		case math.IsNaN(x):
			return x
		}
		return then(e)
	}
}
