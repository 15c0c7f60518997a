package tape

import (
	"slices"

	"mlr/runtime/rmath"
)

// Element is one element of a node.
type Element struct {
	Node  *Node
	Index int
}

// run is consecutive elements of a node.
type run struct {
	Element
	count int
}

// Selection lists elements of nodes.
type Selection struct {
	runs []run
	size int
}

// Add appends count consecutive elements.
func (s *Selection) Add(first Element, count int) {
	s.size += count
	if last := len(s.runs) - 1; last >= 0 && s.runs[last].Node == first.Node && s.runs[last].Index+s.runs[last].count == first.Index {
		s.runs[last].count += count
	} else {
		s.runs = append(s.runs, run{first, count})
	}
}

// collect returns the selected elements of a vector that each node has.
func (s *Selection) collect(n *Node, of func(*Node) []float64) []float64 {
	out := n.vector(s.size)
	rest := out
	for _, r := range s.runs {
		if x := of(r.Node); r.count > 1 && len(x) > 1 {
			copy(rest, x[r.Index:][:r.count])
		} else {
			for i := range r.count {
				rest[i] = at(x, r.Index)
			}
		}
		rest = rest[r.count:]
	}
	return out
}

func (s *Selection) values(n *Node) []float64 { return s.collect(n, (*Node).Values) }

func (s *Selection) back(n *Node) {
	if n.adjoint == nil {
		return
	}
	from := 0
	for _, r := range s.runs {
		if r.Node.varies && r.count == 1 {
			r.Node.ownAdjoint()[r.Index] += at(n.adjoint, from)
		} else if r.Node.varies {
			target := r.Node.ownAdjoint()[r.Index:][:r.count]
			rmath.Add.To(target, target, rmath.Window(n.adjoint, from, from+r.count))
		}
		from += r.count
	}
}

func (s *Selection) tangent(n *Node, direction int) []float64 {
	if !slices.ContainsFunc(s.runs, func(r run) bool {
		x := r.Node.tangent(direction)
		return slices.ContainsFunc(rmath.Window(x, r.Index, r.Index+r.count), func(x float64) bool { return x != 0 })
	}) {
		return nil
	}
	return s.collect(n, func(from *Node) []float64 { return from.tangent(direction) })
}

// Gather records a vector made of elements of other nodes.
func (t *Tape) Gather(s *Selection) *Node {
	if len(s.runs) == 1 && s.size == s.runs[0].Node.size {
		return s.runs[0].Node
	}
	var inputs []*Node
	for _, r := range s.runs {
		if !slices.Contains(inputs[max(0, len(inputs)-8):], r.Node) { // repeats only cost time
			inputs = append(inputs, r.Node)
		}
	}
	n := t.record(s.size, s, inputs...)
	n.Values()
	return n
}

// Single records one element, once however often it is asked for.
func (t *Tape) Single(e Element) *Node {
	if e.Node.size == 1 {
		return e.Node
	}
	if t.singles[e] == nil {
		t.singles[e] = t.Slice(e.Node, e.Index, e.Index+1)
	}
	return t.singles[e]
}

// Slice records consecutive elements of x.
func (t *Tape) Slice(x *Node, from, to int) *Node {
	return t.Gather(&Selection{[]run{{Element{x, from}, to - from}}, to - from})
}

// Take records the elements of x at the given positions.
func (t *Tape) Take(x *Node, positions []int) *Node {
	var s Selection
	for _, p := range positions {
		s.Add(Element{x, p}, 1)
	}
	return t.Gather(&s)
}

// Recycle returns x as a scalar or with n elements.
func (t *Tape) Recycle(x *Node, n int) *Node {
	if x.size == 1 || x.size == n {
		return x
	}
	var s Selection
	for s.size < n {
		s.Add(Element{x, 0}, min(x.size, n-s.size))
	}
	return t.Gather(&s)
}
