package tape

import (
	"slices"
	"sync"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// A region is a pending node with all that it is made from, down to nodes that are not pending.
type region struct {
	nodes  []*Node // in order, with the root last
	place  map[*Node]int
	leaves []*Node // those at its edge that vary
}

// regionOf goes down from root through the nodes that are inside.
func regionOf(root *Node, inside func(*Node) bool) *region {
	r := &region{place: map[*Node]int{}}
	var visit func(n *Node)
	visit = func(n *Node) {
		if _, seen := r.place[n]; seen {
			return
		}
		if inside(n) {
			for _, input := range n.inputs {
				visit(input)
			}
		} else if n.Values(); n.varies {
			r.leaves = append(r.leaves, n)
		}
		r.place[n], r.nodes = len(r.nodes), append(r.nodes, n)
	}
	visit(root)
	return r
}

func isPending(n *Node) bool { return n.pending }

// leaf is the rule of a node at the edge of a region. Each is one direction of its sweeps.
type leaf int

func (leaf) values(n *Node) []float64 { return n.values }

func (leaf) back(*Node) {}

func (l leaf) tangent(_ *Node, direction int) []float64 {
	if int(l) == direction {
		return one
	}
	return nil
}

// A strip is a copy of a region that holds one block of rows at a time.
type strip struct {
	*region
	copies  []Node
	varying []*Node
}

func (r *region) strip(s *space) *strip {
	p := &strip{region: r, copies: make([]Node, len(r.nodes))}
	for direction, n := range r.leaves {
		p.copyOf(n).rule = leaf(direction)
	}
	for i, n := range r.nodes {
		c := &p.copies[i]
		if c.space, c.varies = s, n.varies; c.rule == nil && n.pending && (n.varies || n.values == nil) {
			c.rule, c.inputs = &elementwise{function: n.function()}, value.Map(n.inputs, p.copyOf)
		}
		if n.varies {
			p.varying = append(p.varying, c)
		}
	}
	return p
}

func (n *Node) function() function {
	e, _ := n.rule.(*elementwise)
	return e.function
}

func (p *strip) copyOf(n *Node) *Node { return &p.copies[p.place[n]] }

// moveTo returns the root for other rows. Scalars stay scalars only if they are to get totals.
func (p *strip) moveTo(from, to int, totals bool) *Node {
	for i, n := range p.nodes {
		c := &p.copies[i]
		*c = Node{space: c.space, size: to - from, values: rmath.Window(n.values, from, to), inputs: c.inputs, rule: c.rule, varies: c.varies}
		if totals && n.size == 1 {
			c.size = 1
		}
	}
	return &p.copies[len(p.copies)-1]
}

// valuesInBlocks computes a pending node, and stores none of those in between.
func valuesInBlocks(n *Node) []float64 {
	r, out := regionOf(n, func(n *Node) bool { return n.pending && n.values == nil }), make([]float64, n.size)
	inPieces(n.size, func(s *space, from, to int) (done struct{}) {
		p := r.strip(s)
		s.inBlocks(from, to, func(from, to int) { n.function().compute(p.moveTo(from, to, true), out[from:to]) })
		return done
	})
	return out
}

// A column collects one derivative of a region: for each row, or in total.
type column struct {
	isTotal bool
	made    sync.Once
	rows    []float64
}

// add adds the products of x and y, which stand for some of n rows, to those rows or to total.
func (c *column) add(s *space, total *rmath.Accumulator, x, y []float64, from, count, n int) {
	if c.isTotal {
		total.Add(s.inner(x, y, count))
	} else if product := s.times(x, y); product != nil {
		c.made.Do(func() { c.rows = make([]float64, n) })
		rmath.Add.To(c.rows[from:][:count], c.rows[from:][:count], product)
	}
}

// differentiate returns the rule that takes the leaves to the root or, if summed, to its sum. It
// also returns that sum.
func (r *region) differentiate(summed bool) (*elementwise, float64) {
	k := len(r.leaves)
	columns := make([]column, k+cell(0, k)) // the first derivatives and then the second
	for j, right := range r.leaves {
		columns[j].isTotal = summed && right.size == 1
		for i := range j + 1 {
			columns[k+cell(i, j)].isTotal = columns[i].isTotal && columns[j].isTotal
		}
	}
	totals := make([]rmath.Accumulator, len(columns)+1)
	for _, part := range inPieces(r.root().size, func(s *space, from, to int) []rmath.Accumulator {
		return r.strip(s).sweepPiece(s, columns, from, to, summed)
	}) {
		for i := range totals {
			totals[i].Merge(part[i])
		}
	}
	slopes := make([][]float64, len(columns))
	for i := range columns {
		if slopes[i] = columns[i].rows; totals[i].Value() != 0 {
			slopes[i] = []float64{totals[i].Value()}
		}
	}
	e := &elementwise{first: slopes[:k]}
	if slices.ContainsFunc(slopes[k:], func(x []float64) bool { return x != nil }) {
		e.second = slopes[k:]
	}
	return e, totals[len(columns)].Value()
}

func (r *region) root() *Node { return r.nodes[len(r.nodes)-1] }

// sweepPiece returns the totals of the columns and then of the root.
func (p *strip) sweepPiece(s *space, columns []column, from, to int, summed bool) []rmath.Accumulator {
	totals, k, n := make([]rmath.Accumulator, len(columns)+1), len(p.leaves), p.root().size
	leaves := value.Map(p.leaves, p.copyOf)
	s.inBlocks(from, to, func(from, to int) {
		root := p.moveTo(from, to, summed)
		if summed {
			totals[len(columns)].AddAll(root.Values())
		}
		sweep(p.varying, root, k, func(s *space, c curvature) {
			c.pairs(s, func(a, b int, x, y []float64) {
				i := k + cell(a, b)
				columns[i].add(s, &totals[i], x, y, from, c.rows, n)
			})
		}, func() {})
		for i, leaf := range leaves {
			columns[i].add(s, &totals[i], leaf.adjoint, one, from, leaf.size, n)
		}
	})
	return totals
}

// fewLeaves is the most for which a region's derivatives are stored for each row.
const fewLeaves = 3

// settle puts a node on the tape if it is pending.
func (t *Tape) settle(n *Node) {
	if !n.pending || !n.varies {
		return
	}
	r := regionOf(n, isPending)
	if len(r.leaves) <= fewLeaves && slices.ContainsFunc(n.inputs, isPending) {
		n.Values()
		n.rule, _ = r.differentiate(false)
		n.inputs = r.leaves
		t.push(n)
		return
	}
	for _, n := range r.nodes {
		if n.pending && n.varies {
			t.push(n)
		}
	}
}

// mostSweeps keeps a loop that sums a vector and then builds on it from taking quadratic time.
const mostSweeps = 4

// sumInBlocks records the sum of a pending node, or returns nil if that would not pay.
func (t *Tape) sumInBlocks(x *Node) *Node {
	for _, n := range slices.Backward(regionOf(x, isPending).nodes) {
		if n.sweeps++; n.sweeps > mostSweeps && n.pending && n.varies {
			t.settle(n)
			break
		}
	}
	r := regionOf(x, isPending)
	if len(r.leaves) > 2*t.nodes[0].size+8 || !x.pending || !x.varies {
		return nil
	}
	e, sum := r.differentiate(true)
	return t.Valued(t.record(1, e, r.leaves...), t.scalar(sum))
}
