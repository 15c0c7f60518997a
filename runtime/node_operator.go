package runtime

import (
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// binary is an arithmetic, comparison or logical operator.
type binary struct {
	x, y operand
	op   vec.Op
	inlined
}

func (s *scope) binary(sym *symbol, op vec.Op, expr value.Value) node {
	args := expr.Call().Args
	return &binary{s.operand(args[0]), s.operand(args[1]), op, s.inlined(sym, expr)}
}

func (n *binary) eval(e *Env) value.Value {
	if n.sym.redefined {
		return n.asCall(e).eval(e)
	}
	a := *n.x.in(e)
	if !a.IsUnboxed() {
		if a = n.x.node.eval(e); !a.IsUnboxed() {
			a.Hold()
			b := n.y.node.eval(e)
			a.Release()
			return n.general(e, a, b)
		}
	}
	b := *n.y.in(e)
	if !b.IsUnboxed() {
		if b = n.y.node.eval(e); !b.IsUnboxed() {
			return n.general(e, a, b)
		}
	}
	if result, ok := n.op.Scalar(a, b); ok {
		return result
	}
	return n.general(e, a, b)
}

func (n *binary) general(e *Env, a, b value.Value) value.Value {
	if a.IsObject() || b.IsObject() {
		return n.dispatch(e, a, b)
	}
	e.in.push(n.call)
	result := vec.Binary(e.in, n.op, a, b)
	e.in.pop()
	return result
}

// unary is - or !.
type unary struct {
	x      operand
	negate bool
	inlined
}

func (n *unary) eval(e *Env) value.Value {
	if n.sym.redefined {
		return n.asCall(e).eval(e)
	}
	v := n.x.node.eval(e)
	x, isFloat := v.UnboxedFloat()
	switch {
	case isFloat && n.negate:
		return value.Float(-x)
	case !n.negate && (v == value.True || v == value.False):
		return value.Bool(v == value.False)
	case n.negate && v.IsNumber() && !v.IsObject():
		return vec.Sign(vec.Sub, v)
	}
	return n.dispatch(e, v)
}
