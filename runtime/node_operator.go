package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// binary is an arithmetic, comparison or logical operator.
type binary struct {
	speculation
	x, y operand
	op   vec.Op
	inlined
}

func (s *scope) binary(sym *symbol, op vec.Op, expr value.Value) node {
	args := expr.Call().Args
	return &binary{x: s.operand(args[0]), y: s.operand(args[1]), op: op, inlined: s.inlined(sym, expr)}
}

func (n *binary) eval(e *Env) value.Value {
	if x := n.try(e); !math.IsNaN(x) {
		return n.model.WithNumber(x)
	}
	if n.sym.redefined || e.in.tracer != nil {
		return n.asCall(e).eval(e)
	}
	if v := n.tryVector(n, e); !v.IsMarker() {
		return v
	}
	a := n.x.node.eval(e)
	a.Borrow()
	b := n.y.node.eval(e)
	a.Release()
	if x, ok := a.UnboxedFloat(); ok && n.op <= vec.Pow {
		if y, ok := b.UnboxedFloat(); ok {
			return n.missed(n, e, value.Float(n.op.Float(x, y)))
		}
	}
	return n.missed(n, e, n.general(e, a, b))
}

func (n *binary) general(e *Env, a, b value.Value) value.Value {
	if a.IsUnboxed() && b.IsUnboxed() {
		if result, ok := n.op.Scalar(a, b); ok {
			return result
		}
	}
	if a.IsObject() || b.IsObject() {
		return n.dispatch(e, a, b)
	}
	e.in.push(n.call)
	result := vec.Binary(e.in, n.op, a, b)
	e.in.pop()
	e.in.spares.putSpent(a, result)
	if b != a { // or its storage could be given away while it is still on offer
		e.in.spares.putSpent(b, result)
	}
	return result
}

// unary is - or !.
type unary struct {
	speculation
	x      operand
	negate bool
	inlined
}

func (n *unary) eval(e *Env) value.Value {
	if x := n.try(e); !math.IsNaN(x) {
		return n.model.WithNumber(x)
	}
	if n.sym.redefined || e.in.tracer != nil {
		return n.asCall(e).eval(e)
	}
	if v := n.tryVector(n, e); !v.IsMarker() {
		return v
	}
	return n.missed(n, e, n.apply(e, n.x.node.eval(e)))
}

func (n *unary) apply(e *Env, v value.Value) value.Value {
	switch x, isFloat := v.UnboxedFloat(); {
	case isFloat && n.negate:
		return value.Float(-x)
	case !v.IsNumber() || v.IsObject():
		return n.dispatch(e, v)
	case n.negate:
		return vec.Sign(vec.Sub, v)
	}
	return vec.Not(v)
}
