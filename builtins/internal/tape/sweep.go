package tape

import (
	"slices"

	"mlr/runtime/rmath"
)

// A curvature is one part of the Hessian: the sum over some rows of weight times the outer
// product of two nodes' tangents, and of its transpose too if crossed.
type curvature struct {
	weight      []float64
	left, right [][]float64
	rows        int
	crossed     bool
}

// sweep leaves in each node its adjoint for the sum of root, and gives add the parts of the Hessian.
func sweep(nodes []*Node, root *Node, directions int, add func(*space, curvature), poll func()) {
	root.adjoint = one
	for _, n := range slices.Backward(nodes) {
		if n.adjoint != nil || n.bend != nil || n.needsTangent {
			poll()
			n.rule.back(n)
			n.askForTangents()
		}
	}
	for _, n := range nodes {
		poll()
		n.forward(directions, add)
	}
}

func (n *Node) curved() *elementwise {
	if e, ok := n.rule.(*elementwise); ok && e.second != nil && n.adjoint != nil {
		return e
	}
	return nil
}

func (n *Node) askForTangents() {
	if n.needsTangent = n.needsTangent || n.bend != nil; !n.needsTangent && n.curved() == nil {
		return
	}
	for _, input := range n.inputs {
		if input.varies && !input.needsTangent {
			input.needsTangent, input.lastUse = true, n
		}
	}
}

func (n *Node) forward(directions int, add func(*space, curvature)) {
	if e := n.curved(); e != nil {
		e.addCurvature(n, add)
	}
	if n.needsTangent {
		n.tangents = n.lists(directions)
		for direction := range n.tangents {
			n.tangents[direction] = n.rule.tangent(n, direction)
		}
	}
	if n.bend != nil {
		add(n.space, curvature{n.bend, n.tangents, n.tangents, n.size, false})
	}
	for _, input := range n.inputs {
		if input.lastUse == n {
			input.dropTangents()
		}
	}
	if n.lastUse == nil {
		n.dropTangents()
	}
}

func (n *Node) dropTangents() {
	clear(n.tangents)
	n.tangents = nil
}

func (n *Node) tangent(direction int) []float64 {
	if n.tangents == nil {
		return nil
	}
	return n.tangents[direction]
}

// share returns what n is due of the products of x and y over some rows: a scalar gets their sum.
func (n *Node) share(x, y []float64, rows int) []float64 {
	if n.size == 1 && rows > 1 {
		return n.scalar(n.inner(x, y, rows))
	}
	return n.times(x, y)
}

// receive adds to n's adjoint.
func (n *Node) receive(share []float64) {
	if share != nil {
		n.adjoint, n.ownsAdjoint = n.plus(n.adjoint, share), false
	}
}

// ownAdjoint returns all of n's adjoint, for the caller to add to.
func (n *Node) ownAdjoint() []float64 {
	if !n.ownsAdjoint {
		n.adjoint, n.ownsAdjoint = slices.Clone(expand(n.adjoint, n.size)), true
	}
	return n.adjoint
}

// cell returns the place of two indices in a packed symmetric matrix.
func cell(a, b int) int { return max(a, b)*(max(a, b)+1)/2 + min(a, b) }

// pairs visits the two factors of each term, with the directions that it belongs to.
func (c curvature) pairs(s *space, visit func(j, k int, x, y []float64)) {
	for j, left := range c.left {
		weighted := s.times(c.weight, left)
		if weighted == nil {
			continue
		}
		for k, right := range c.right {
			if right != nil && (c.crossed || k <= j) {
				if visit(j, k, weighted, right); c.crossed && k == j {
					visit(j, k, weighted, right)
				}
			}
		}
	}
}

// triangle is a packed Hessian.
type triangle []float64

func (t triangle) add(s *space, c curvature) {
	if !IsLong(c.rows) {
		c.pairs(s, func(j, k int, x, y []float64) { t[cell(j, k)] += s.inner(x, y, c.rows) })
		return
	}
	for _, part := range inPieces(c.rows, func(s *space, from, to int) triangle {
		part := make(triangle, len(t))
		s.inBlocks(from, to, func(from, to int) {
			part.add(s, curvature{rmath.Window(c.weight, from, to), s.windows(c.left, from, to), s.windows(c.right, from, to), to - from, c.crossed})
		})
		return part
	}) {
		rmath.Add.To(t, t, part)
	}
}
