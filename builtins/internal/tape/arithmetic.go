package tape

import (
	"mlr/runtime/rmath"
	"mlr/runtime/vec"
)

type operator vec.Op

func (op operator) compute(n *Node, out []float64) {
	vec.Op(op).Floats(out, n.inputs[0].Values(), n.inputs[1].Values())
}

func (op operator) slopes(n *Node) (first, second [][]float64) {
	x, y := n.inputs[0], n.inputs[1]
	switch vec.Op(op) {
	case vec.Add:
		return n.list(one, one), nil
	case vec.Sub:
		return n.list(one, minusOne), nil
	case vec.Mul:
		return productSlopes(n, x, y)
	case vec.Div:
		return quotientSlopes(n, y)
	case vec.Pow:
		return powerSlopes(n, x, y)
	}
	quotient := n.vector(n.size)
	vec.IntDiv.Floats(quotient, x.Values(), y.Values())
	return n.list(one, n.times(quotient, minusOne)), nil
}

func productSlopes(n, x, y *Node) (first, second [][]float64) {
	switch {
	case !y.varies:
		return n.list(y.Values(), nil), nil
	case !x.varies:
		return n.list(nil, x.Values()), nil
	}
	return n.list(y.Values(), x.Values()), n.list(nil, one, nil)
}

func quotientSlopes(n, y *Node) (first, second [][]float64) {
	inverse := n.combine(rmath.Div, one, y.Values())
	if !y.varies {
		return n.list(inverse, nil), nil
	}
	falling := n.times(inverse, minusOne)
	byY := n.times(n.Values(), falling)
	return n.list(inverse, byY), n.list(nil, n.times(inverse, falling), n.times(byY, n.times(falling, two)))
}

func powerSlopes(n, x, y *Node) (first, second [][]float64) {
	base, exponent := x.Values(), y.Values()
	first, second = n.lists(2), n.lists(3)
	if !y.varies && len(exponent) == 1 && exponent[0] == 2 {
		first[0], second[0] = n.times(base, two), two
		return first, second
	}
	var lowered []float64
	if x.varies {
		less := n.plus(exponent, minusOne)
		lowered = vec.Zip(n.vector(n.size), base, less, rmath.Pow)
		first[0] = n.times(exponent, lowered)
		second[0] = n.times(n.times(exponent, less), vec.Zip(n.vector(n.size), base, n.plus(less, minusOne), rmath.Pow))
	}
	if y.varies {
		log := n.vector(len(base))
		rmath.LogTo(log, base)
		first[1] = n.times(n.Values(), log)
		second[1], second[2] = n.times(lowered, n.plus(one, n.times(exponent, log))), n.times(first[1], log)
	}
	return first, second
}

// Binary records an arithmetic operator, from vec.Add to vec.Mod.
func (t *Tape) Binary(op vec.Op, x, y *Node) *Node {
	if op == vec.Mul && x == y {
		op, y = vec.Pow, Constant(2)
	}
	return t.apply(operator(op), x, y)
}

// Add records x + y.
func (t *Tape) Add(x, y *Node) *Node { return t.Binary(vec.Add, x, y) }

// Sub records x - y.
func (t *Tape) Sub(x, y *Node) *Node { return t.Binary(vec.Sub, x, y) }

// Mul records x * y.
func (t *Tape) Mul(x, y *Node) *Node { return t.Binary(vec.Mul, x, y) }

// Div records x / y.
func (t *Tape) Div(x, y *Node) *Node { return t.Binary(vec.Div, x, y) }
