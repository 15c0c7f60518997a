package tape

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
)

type sum struct{}

func (sum) values(n *Node) []float64 { return n.scalar(rmath.Sum(n.inputs[0].Values())) }

func (sum) back(n *Node) { n.inputs[0].receive(n.adjoint) }

func (sum) tangent(n *Node, direction int) []float64 {
	return n.scalar(total(n.inputs[0].tangent(direction), n.inputs[0].size))
}

// Sum records the sum of x.
func (t *Tape) Sum(x *Node) *Node {
	if x.pending {
		if n := t.sumInBlocks(x); n != nil {
			return n
		}
	}
	return t.record(1, sum{}, x)
}

type runningSum struct{}

func cumulate(x []float64) []float64 {
	var total rmath.Accumulator
	out := make([]float64, len(x))
	for i, v := range x {
		total.Add(v)
		out[i] = total.Value()
	}
	return out
}

func (runningSum) values(n *Node) []float64 { return cumulate(n.inputs[0].Values()) }

func (runningSum) back(n *Node) {
	shares := slices.Clone(expand(n.adjoint, n.size))
	slices.Reverse(shares)
	shares = cumulate(shares)
	slices.Reverse(shares)
	n.inputs[0].receive(shares)
}

func (runningSum) tangent(n *Node, direction int) []float64 {
	return cumulate(expand(n.inputs[0].tangent(direction), n.size))
}

// RunningSum records the cumulative sums of x.
func (t *Tape) RunningSum(x *Node) *Node { return t.record(x.size, runningSum{}, x) }

// product is a constant matrix times a node, or a node times a constant matrix.
type product struct {
	constant   linalg.Matrix
	onLeft     bool
	rows, cols int // of the node
}

func (p product) apply(x []float64) []float64 {
	m := linalg.Matrix{Rows: p.rows, Cols: p.cols, Data: expand(x, p.rows*p.cols)}
	if p.onLeft {
		return linalg.Multiply(p.constant, m).Data
	}
	return linalg.Multiply(m, p.constant).Data
}

func (p product) values(n *Node) []float64 { return p.apply(n.inputs[0].Values()) }

func (p product) back(n *Node) {
	adjoint, share := expand(n.adjoint, n.size), linalg.Matrix{}
	if p.onLeft {
		share = linalg.CrossProduct(p.constant, linalg.Matrix{Rows: p.constant.Rows, Cols: p.cols, Data: adjoint})
	} else {
		share = linalg.TCrossProduct(linalg.Matrix{Rows: p.rows, Cols: p.constant.Cols, Data: adjoint}, p.constant)
	}
	n.inputs[0].receive(share.Data)
}

func (p product) tangent(n *Node, direction int) []float64 {
	x := n.inputs[0].tangent(direction)
	if x == nil {
		return nil
	}
	// When the node is the parameters themselves, the answer is a column that is already there.
	if i := slices.Index(x, 1); p.onLeft && p.cols == 1 && len(x) == p.rows && i >= 0 && rmath.Dot(x, x) == 1 {
		return p.constant.Col(i)
	}
	return p.apply(x)
}

// Multiply records the product of a rows by inner matrix x and an inner by cols matrix y.
func (t *Tape) Multiply(x, y *Node, rows, inner, cols int) *Node {
	switch {
	case x.IsConstant():
		p := product{linalg.Matrix{Rows: rows, Cols: inner, Data: x.Values()}, true, inner, cols}
		return t.record(rows*cols, p, y)
	case y.IsConstant():
		p := product{linalg.Matrix{Rows: inner, Cols: cols, Data: y.Values()}, false, rows, inner}
		return t.record(rows*cols, p, x)
	}
	// With parameters on both sides, form every term and add them up along the inner axis.
	left, right := make([]int, 0, rows*cols*inner), make([]int, 0, rows*cols*inner)
	for p := range inner {
		for cell := range rows * cols {
			left, right = append(left, cell%rows+p*rows), append(right, p+cell/rows*inner)
		}
	}
	terms := t.Mul(t.Take(x, left), t.Take(y, right))
	return t.Multiply(terms, Constant(expand(one, inner)...), rows*cols, inner, 1)
}
