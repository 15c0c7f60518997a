// Package tape differentiates a recorded computation on vectors twice, exactly.
//
// One backward sweep gives every node's adjoint, and with it the gradient. One forward sweep then
// carries each node's tangents, and every nonlinear node adds its own curvature, weighted by its
// adjoint, to the Hessian (Griewank and Walther 2008). The cost in memory is that of the tangents
// that are live at one time.
//
// Throughout, a slice of length one stands for that number repeated, and nil for zeros.
package tape

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
)

// Node is a vector that was computed, or a constant.
type Node struct {
	Value []float64

	inputs       []*Node
	rule         rule // nil for a constant
	adjoint      []float64
	ownsAdjoint  bool
	tangents     [][]float64 // by parameter
	lastUse      *Node
	needsTangent bool
}

type rule interface {
	// back passes n's adjoint on to its inputs.
	back(n *Node)
	// tangent returns n's derivative by one parameter.
	tangent(n *Node, parameter int) []float64
}

// Constant returns a node that depends on no parameter.
func Constant(values ...float64) *Node { return &Node{Value: values} }

// IsConstant reports whether n depends on no parameter.
func (n *Node) IsConstant() bool { return n.rule == nil }

func (n *Node) tangent(parameter int) []float64 {
	if n.tangents == nil {
		return nil
	}
	return n.tangents[parameter]
}

// Tape is the nodes of one evaluation, in order.
type Tape struct{ nodes []*Node }

type identity struct{}

func (identity) back(*Node) {}

func (identity) tangent(n *Node, parameter int) []float64 {
	unit := make([]float64, len(n.Value))
	unit[parameter] = 1
	return unit
}

// New starts a tape, and returns the node of its parameters.
func New(at []float64) (*Tape, *Node) {
	parameters := &Node{Value: slices.Clone(at), rule: identity{}}
	return &Tape{[]*Node{parameters}}, parameters
}

// Len returns the number of nodes recorded.
func (t *Tape) Len() int { return len(t.nodes) }

func (t *Tape) record(values []float64, r rule, inputs ...*Node) *Node {
	n := &Node{Value: values}
	if slices.ContainsFunc(inputs, func(input *Node) bool { return !input.IsConstant() }) {
		n.rule, n.inputs = r, inputs
		t.nodes = append(t.nodes, n)
	}
	return n
}

// Derivatives returns the gradient and Hessian of a scalar node. It uses the tape up. poll is
// called often, so that it can stop the work.
func (t *Tape) Derivatives(result *Node, poll func()) (gradient []float64, hessian linalg.Matrix) {
	result.adjoint = []float64{1}
	for _, n := range slices.Backward(t.nodes) {
		if n.adjoint != nil {
			poll()
			n.rule.back(n)
			n.askForTangents()
		}
	}
	count := len(t.nodes[0].Value)
	hessian = linalg.New(count, count)
	for _, n := range t.nodes {
		poll()
		n.forward(hessian)
	}
	return expand(t.nodes[0].adjoint, count), hessian
}

func (n *Node) curved() *elementwise {
	if e, ok := n.rule.(*elementwise); ok && e.second != nil {
		return e
	}
	return nil
}

func (n *Node) askForTangents() {
	if !n.needsTangent && n.curved() == nil {
		return
	}
	for _, input := range n.inputs {
		if !input.IsConstant() && !input.needsTangent {
			input.needsTangent, input.lastUse = true, n
		}
	}
}

func (n *Node) forward(hessian linalg.Matrix) {
	if e := n.curved(); e != nil && n.adjoint != nil {
		e.addCurvature(n, hessian)
	}
	if n.needsTangent {
		tangents := make([][]float64, hessian.Rows)
		for parameter := range tangents {
			tangents[parameter] = n.rule.tangent(n, parameter)
		}
		n.tangents = tangents
	}
	for _, input := range n.inputs {
		if input.lastUse == n {
			input.tangents = nil
		}
	}
}

// receive adds to n's adjoint the share that came from a node of the given length.
func (n *Node) receive(share []float64, length int) {
	if n.IsConstant() || share == nil {
		return
	}
	if len(n.Value) == 1 && length != 1 {
		share = []float64{total(share, length)}
	}
	n.adjoint, n.ownsAdjoint = plus(n.adjoint, share), false
}

// receiveAt adds to one element of n's adjoint.
func (n *Node) receiveAt(i int, share float64) {
	if !n.ownsAdjoint {
		n.adjoint, n.ownsAdjoint = slices.Clone(expand(n.adjoint, len(n.Value))), true
	}
	n.adjoint[i] += share
}

func at(x []float64, i int) float64 {
	switch len(x) {
	case 0:
		return 0
	case 1:
		return x[0]
	}
	return x[i]
}

func expand(x []float64, n int) []float64 {
	if len(x) == n {
		return x
	}
	return slices.Repeat([]float64{at(x, 0)}, n)
}

func total(x []float64, n int) float64 {
	if len(x) == n {
		return rmath.Sum(x)
	}
	return at(x, 0) * float64(n)
}

func combine(op rmath.Basic, x, y []float64) []float64 {
	out := make([]float64, max(len(x), len(y)))
	op.To(out, x, y)
	return out
}

func plus(x, y []float64) []float64 {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return combine(rmath.Add, x, y)
}

// times lets zero win over an infinity or NaN: a branch that was computed and not chosen, such as
// log(0) in ifelse, has no part in the result.
func times(x, y []float64) []float64 {
	switch {
	case len(x) == 0 || len(y) == 0 || len(x) == 1 && x[0] == 0 || len(y) == 1 && y[0] == 0:
		return nil
	case len(x) == 1 && x[0] == 1:
		return y
	case len(y) == 1 && y[0] == 1:
		return x
	}
	out := combine(rmath.Mul, x, y)
	if math.IsNaN(rmath.Dot(out, out)) {
		for i := range out {
			if at(x, i) == 0 || at(y, i) == 0 {
				out[i] = 0
			}
		}
	}
	return out
}

// inner returns the sum of n products, as times makes them.
func inner(x, y []float64, n int) float64 {
	if len(x) == n && len(y) == n {
		if sum := rmath.Dot(x, y); !math.IsNaN(sum) {
			return sum
		}
	}
	if len(x) == 1 && x[0] != 0 && len(y) > 1 {
		x, y = y, x
	}
	if len(y) == 1 && y[0] != 0 {
		if sum := total(x, n); sum != 0 {
			return sum * y[0]
		}
		return 0
	}
	return total(times(x, y), n)
}
