package tape

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
)

// Element is one element of a node.
type Element struct {
	Node  *Node
	Index int
}

type gather []Element

func (g gather) back(n *Node) {
	for i, from := range g {
		if share := at(n.adjoint, i); share != 0 && !from.Node.IsConstant() {
			from.Node.receiveAt(from.Index, share)
		}
	}
}

func (g gather) tangent(_ *Node, parameter int) (out []float64) {
	for i, from := range g {
		if x := at(from.Node.tangent(parameter), from.Index); x != 0 {
			if out == nil {
				out = make([]float64, len(g))
			}
			out[i] = x
		}
	}
	return out
}

// Gather records a vector made of elements of other nodes.
func (t *Tape) Gather(elements []Element) *Node {
	values, inputs := make([]float64, len(elements)), make([]*Node, len(elements))
	for i, from := range elements {
		values[i], inputs[i] = from.Node.Value[from.Index], from.Node
	}
	return t.record(values, gather(elements), slices.Compact(inputs)...)
}

// Take records the elements of x at the given positions.
func (t *Tape) Take(x *Node, positions []int) *Node {
	elements := make([]Element, len(positions))
	for i, p := range positions {
		elements[i] = Element{x, p}
	}
	return t.Gather(elements)
}

// Recycle returns x as a scalar or with n elements.
func (t *Tape) Recycle(x *Node, n int) *Node {
	if len(x.Value) == 1 || len(x.Value) == n {
		return x
	}
	positions := make([]int, n)
	for i := range positions {
		positions[i] = i % len(x.Value)
	}
	return t.Take(x, positions)
}

type sum struct{}

func (sum) back(n *Node) { n.inputs[0].receive(n.adjoint, 1) }

func (sum) tangent(n *Node, parameter int) []float64 {
	return []float64{total(n.inputs[0].tangent(parameter), len(n.inputs[0].Value))}
}

// Sum records the sum of x.
func (t *Tape) Sum(x *Node) *Node { return t.record([]float64{rmath.Sum(x.Value)}, sum{}, x) }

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

func (runningSum) back(n *Node) {
	shares := slices.Clone(expand(n.adjoint, len(n.Value)))
	slices.Reverse(shares)
	shares = cumulate(shares)
	slices.Reverse(shares)
	n.inputs[0].receive(shares, len(shares))
}

func (runningSum) tangent(n *Node, parameter int) []float64 {
	return cumulate(expand(n.inputs[0].tangent(parameter), len(n.Value)))
}

// RunningSum records the cumulative sums of x.
func (t *Tape) RunningSum(x *Node) *Node { return t.record(cumulate(x.Value), runningSum{}, x) }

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

func (p product) back(n *Node) {
	adjoint, share := expand(n.adjoint, len(n.Value)), linalg.Matrix{}
	if p.onLeft {
		share = linalg.CrossProduct(p.constant, linalg.Matrix{Rows: p.constant.Rows, Cols: p.cols, Data: adjoint})
	} else {
		share = linalg.TCrossProduct(linalg.Matrix{Rows: p.rows, Cols: p.constant.Cols, Data: adjoint}, p.constant)
	}
	n.inputs[0].receive(share.Data, len(share.Data))
}

func (p product) tangent(n *Node, parameter int) []float64 {
	x := n.inputs[0].tangent(parameter)
	if x == nil {
		return nil
	}
	// When the node is the parameters themselves, the answer is a column that is already there.
	if i := slices.Index(x, 1); p.onLeft && p.cols == 1 && len(x) == p.rows && i >= 0 && rmath.Dot(x, x) == 1 {
		return p.constant.Column(i)
	}
	return p.apply(x)
}

// Multiply records the product of a rows by inner matrix x and an inner by cols matrix y.
func (t *Tape) Multiply(x, y *Node, rows, inner, cols int) *Node {
	switch {
	case x.IsConstant():
		p := product{linalg.Matrix{Rows: rows, Cols: inner, Data: x.Value}, true, inner, cols}
		return t.record(p.apply(y.Value), p, y)
	case y.IsConstant():
		p := product{linalg.Matrix{Rows: inner, Cols: cols, Data: y.Value}, false, rows, inner}
		return t.record(p.apply(x.Value), p, x)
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
