package runtime

import (
	"math"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Operators on scalars are most of the work in a loop, so there is a version for each way of
// reaching each operand. They are written once: the compiler makes a copy for every choice of the
// array types below, in which their lengths are constants.

type source uint8

const (
	fromCall source = iota
	fromConstant
	fromSlot // a double
	fromCell
	fromIntegerSlot
)

type choice interface {
	[0]byte | [1]byte | [2]byte | [3]byte | [4]byte | [5]byte
}

// The versions after those of the four basic operators.
const (
	anyComparison = vec.Div + 1 + iota
	anyOther
)

func (s *scalar) source() source {
	switch isDouble := s.model.Kind() == value.Double; {
	case s.isConstant:
		return fromConstant
	case s.hasPlace && s.cell == nil && isDouble:
		return fromSlot
	case s.hasPlace && s.cell == nil && s.model.Kind() == value.Integer:
		return fromIntegerSlot
	case s.hasPlace && isDouble:
		return fromCell
	}
	return fromCall
}

type scalarOperation struct {
	x, y      scalar
	op        vec.Op
	answers   [4]float64 // of a comparison
	isInteger bool
}

func compileOperation(op vec.Op, x, y scalar, kind value.Kind) scalarFunc {
	n, version := &scalarOperation{x: x, y: y, op: op, isInteger: kind == value.Integer}, op
	if op.IsComparison() {
		n.answers, version = op.Answers(), anyComparison
	} else if op > vec.Div {
		version = anyOther
	}
	return [...]func(*scalarOperation) scalarFunc{
		withLeft[[0]byte], withLeft[[1]byte], withLeft[[2]byte], withLeft[[3]byte], withLeft[[4]byte], withLeft[[5]byte],
	}[version](n)
}

func withLeft[Op choice](n *scalarOperation) scalarFunc {
	return [...]func(*scalarOperation) scalarFunc{
		withRight[Op, [0]byte], withRight[Op, [1]byte], withRight[Op, [2]byte], withRight[Op, [3]byte], withRight[Op, [4]byte],
	}[n.x.source()](n)
}

func withRight[Op, X choice](n *scalarOperation) scalarFunc {
	return [...]func(*scalarOperation) scalarFunc{
		operation[Op, X, [0]byte], operation[Op, X, [1]byte], operation[Op, X, [2]byte], operation[Op, X, [3]byte], operation[Op, X, [4]byte],
	}[n.y.source()](n)
}

// operation is not inlined, since the calls in a closure made by inlining are not inlined in turn.
//
//go:noinline
func operation[Op, X, Y choice](n *scalarOperation) scalarFunc {
	return func(e *Env) float64 {
		var op Op
		var left X
		var right Y
		var x, y float64
		var hasX, hasY bool
		// The two operands are spelt out because a helper would be too large to inline.
		switch source(len(left)) {
		case fromConstant:
			x, hasX = n.x.constant, true
		case fromSlot:
			x, hasX = e.slots[n.x.slot].UnboxedFloat()
		case fromCell:
			x, hasX = n.x.cell.UnboxedFloat()
		case fromIntegerSlot:
			x, hasX = e.slots[n.x.slot].KnownInt()
		}
		if !hasX {
			x = n.x.run(e)
		}
		switch source(len(right)) {
		case fromConstant:
			y, hasY = n.y.constant, true
		case fromSlot:
			y, hasY = e.slots[n.y.slot].UnboxedFloat()
		case fromCell:
			y, hasY = n.y.cell.UnboxedFloat()
		case fromIntegerSlot:
			y, hasY = e.slots[n.y.slot].KnownInt()
		}
		if !hasY {
			y = n.y.run(e)
		}
		switch vec.Op(len(op)) {
		case vec.Add:
			x += y
		case vec.Sub:
			x -= y
		case vec.Mul:
			x *= y
		case vec.Div:
			return x / y
		case anyComparison:
			return n.answers[vec.Order(x, y)]
		default:
			switch {
			case n.op == vec.Pow && y == 2:
				return x * x
			case n.op == vec.Mod && y >= 1 && math.Abs(x) < 1<<53:
				return rmath.Mod(x, y)
			}
			x = n.op.StrictScalar(x, y)
		}
		if n.isInteger {
			return vec.StrictInteger(x)
		}
		return x
	}
}
