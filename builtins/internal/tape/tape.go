// Package tape differentiates a recorded computation on vectors twice, exactly.
//
// One backward sweep gives every node's adjoint, and with it the gradient. One forward sweep then
// carries each node's tangents, and every nonlinear node adds its own curvature, weighted by its
// adjoint, to the Hessian (Griewank and Walther 2008). A function of one node hands its curvature
// back to that node instead (Gower and Mello 2012), so that a chain of them needs no tangents. The
// cost in memory is that of the tangents that are live at one time.
//
// Element-wise nodes on long vectors stay off the tape until their result is summed or rearranged.
// The same two sweeps then run over them a block of rows at a time, and leave one node.
//
// Throughout, a slice of length one stands for that number repeated, and nil for zeros.
package tape

import (
	"slices"

	"mlr/builtins/internal/linalg"
)

// Node is a vector that depends on the parameters, or a constant.
type Node struct {
	*space
	size   int
	values []float64 // nil until they are wanted
	inputs []*Node
	rule   rule
	varies bool

	pending bool // element-wise, long, and not on the tape
	sweeps  int  // how often it has been differentiated while pending

	adjoint      []float64
	bend         []float64   // the second derivative by each element, as handed back
	tangents     [][]float64 // by direction
	lastUse      *Node
	ownsAdjoint  bool
	needsTangent bool
}

type rule interface {
	// values computes n.
	values(n *Node) []float64
	// back passes n's adjoint on to its inputs.
	back(n *Node)
	// tangent returns n's derivative in one direction.
	tangent(n *Node, direction int) []float64
}

// Constant returns a node that depends on no parameter.
func Constant(values ...float64) *Node { return &Node{size: len(values), values: values} }

// IsConstant reports whether n depends on no parameter.
func (n *Node) IsConstant() bool { return !n.varies }

// Len returns the number of elements.
func (n *Node) Len() int { return n.size }

// Values returns the elements, which the caller must not change.
func (n *Node) Values() []float64 {
	if n.values == nil && n.size > 0 {
		n.values = n.rule.values(n)
	}
	return n.values
}

// Tape is the nodes of one evaluation, in order.
type Tape struct {
	space
	nodes   []*Node
	made    int
	singles map[Element]*Node
}

// identity is the rule of the parameters.
type identity struct{}

func (identity) values(n *Node) []float64 { return n.values }

func (identity) back(*Node) {}

func (identity) tangent(n *Node, direction int) []float64 {
	unit := make([]float64, n.size)
	unit[direction] = 1
	return unit
}

// New starts a tape, and returns the node of its parameters.
func New(at []float64) (*Tape, *Node) {
	t := &Tape{singles: map[Element]*Node{}}
	t.nodes = []*Node{{space: &t.space, size: len(at), values: slices.Clone(at), rule: identity{}, varies: true}}
	return t, t.nodes[0]
}

// Len returns the number of nodes made that depend on the parameters.
func (t *Tape) Len() int { return t.made }

func (t *Tape) node(size int, r rule, inputs []*Node) *Node {
	n := &Node{space: &t.space, size: size, rule: r, inputs: inputs}
	if n.varies = slices.ContainsFunc(inputs, func(input *Node) bool { return input.varies }); n.varies {
		t.made++
	}
	return n
}

func (t *Tape) record(size int, r rule, inputs ...*Node) *Node {
	return t.push(t.node(size, r, inputs))
}

// push puts n on the tape, after its inputs.
func (t *Tape) push(n *Node) *Node {
	for _, input := range n.inputs {
		t.settle(input)
	}
	if n.pending = false; n.varies {
		t.nodes = append(t.nodes, n)
	}
	return n
}

// Derivatives returns the gradient and Hessian of a scalar node. It uses the tape up. poll is
// called often, so that it can stop the work.
func (t *Tape) Derivatives(result *Node, poll func()) (gradient []float64, hessian linalg.Matrix) {
	count := t.nodes[0].size
	cells := make(triangle, cell(0, count))
	sweep(t.nodes, result, count, cells.add, poll)
	hessian = linalg.New(count, count)
	for i := range hessian.Data {
		hessian.Data[i] = cells[cell(i%count, i/count)]
	}
	return slices.Clone(expand(t.nodes[0].adjoint, count)), hessian
}
