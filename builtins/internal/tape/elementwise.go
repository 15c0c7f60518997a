package tape

import (
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/vec"
)

// A function takes inputs that are each a scalar or as long as its result.
type function interface {
	compute(n *Node, out []float64)
	// slopes returns the derivatives by each input and by each cell of two inputs. second is nil if
	// the function is linear.
	slopes(n *Node) (first, second [][]float64)
}

// elementwise is the rule of a function, or of a region that has been differentiated already. If
// that was summed, its long inputs have a derivative for each row and its scalars the total.
type elementwise struct {
	function
	first, second [][]float64
}

func (t *Tape) apply(f function, inputs ...*Node) *Node {
	size := 0
	for _, input := range inputs {
		if size = max(size, input.size); input.size == 0 {
			return Constant()
		}
	}
	for i, input := range inputs {
		inputs[i] = t.Recycle(input, size)
	}
	n := t.node(size, &elementwise{function: f}, inputs)
	if n.pending = IsLong(size); n.pending {
		return n
	}
	return t.push(n)
}

func (e *elementwise) values(n *Node) []float64 {
	if n.pending {
		return valuesInBlocks(n)
	}
	out := n.vector(n.size)
	e.compute(n, out)
	return out
}

// soleInput returns the position of the only input that varies, if each element of n depends on
// just one of its elements, and otherwise -1.
func (n *Node) soleInput() int {
	varies := func(input *Node) bool { return input.varies }
	if i := slices.IndexFunc(n.inputs, varies); n.inputs[i].size <= n.size && !slices.ContainsFunc(n.inputs[i+1:], varies) {
		return i
	}
	return -1
}

func (e *elementwise) back(n *Node) {
	if e.function != nil {
		e.first, e.second = e.slopes(n)
	}
	for i, input := range n.inputs {
		if input.varies {
			input.receive(input.share(n.adjoint, e.first[i], n.size))
		}
	}
	if i := n.soleInput(); i >= 0 {
		input := n.inputs[i]
		input.bend = n.plus(input.bend, input.share(n.times(n.bend, e.first[i]), e.first[i], n.size))
		if e.second != nil {
			input.bend = n.plus(input.bend, input.share(n.adjoint, e.second[cell(i, i)], n.size))
		}
		n.bend, e.second = nil, nil
	}
}

func (e *elementwise) tangent(n *Node, direction int) (sum []float64) {
	for i, input := range n.inputs {
		if x := input.tangent(direction); x != nil {
			sum = n.plus(sum, n.share(e.first[i], x, input.size))
		}
	}
	return sum
}

func (e *elementwise) addCurvature(n *Node, add func(*space, curvature)) {
	for b, right := range n.inputs {
		for a, left := range n.inputs[:b+1] {
			if left.varies && right.varies && e.second[cell(a, b)] != nil {
				weight := n.times(n.adjoint, e.second[cell(a, b)])
				add(n.space, curvature{weight, left.tangents, right.tangents, max(n.size, left.size, right.size), a != b})
			}
		}
	}
}

// Function is a function of one vector, and perhaps of constants. Its parts may run on any core.
type Function struct {
	Map    func(dst, x []float64) // not needed if every node is given its values
	Slopes func(r Rows) (first, second []float64)
}

// Rows is some or all of the rows that a Function is applied to.
type Rows struct{ n *Node }

// Input returns the argument at 0, and the constants after it. Each has one element or one a row.
func (r Rows) Input(i int) []float64 { return r.n.inputs[i].Values() }

// Values returns the function's values.
func (r Rows) Values() []float64 { return r.n.Values() }

// Vector returns room for one number a row.
func (r Rows) Vector() []float64 { return r.n.vector(r.n.size) }

func (f *Function) compute(n *Node, out []float64) { f.Map(out, n.inputs[0].Values()) }

func (f *Function) slopes(n *Node) (first, second [][]float64) {
	first = n.lists(len(n.inputs))
	slope, bend := f.Slopes(Rows{n})
	if first[0] = slope; bend != nil {
		second = n.list(bend)
	}
	return first, second
}

// Apply records f at x.
func (t *Tape) Apply(f *Function, x *Node, constants ...*Node) *Node {
	return t.apply(f, append([]*Node{x}, constants...)...)
}

var unchanged = &Function{Slopes: func(Rows) (first, second []float64) { return one, nil }}

// Valued returns a node with n's derivatives and the given values, which may be more accurate
// than its own or differ from them by a constant.
func (t *Tape) Valued(n *Node, values []float64) *Node {
	if n.values != nil {
		if vec.SameFloat(n.values[0], values[0]) && (n.size == 1 || &n.values[0] == &values[0]) {
			return n
		}
		n = t.Apply(unchanged, n)
	}
	n.values = values
	return n
}

// choice takes its first input where the third is 1, and its second where that is 0.
type choice struct{}

func (choice) compute(n *Node, out []float64) {
	sources := [2][]float64{n.inputs[1].Values(), n.inputs[0].Values()}
	for i, flag := range n.inputs[2].values {
		out[i] = at(sources[int(flag)], i)
	}
}

func (choice) slopes(n *Node) (first, second [][]float64) {
	flags := n.inputs[2].values
	return n.list(flags, n.combine(rmath.Sub, one, flags), nil), nil
}

// Choose records the vector that is yes where flags is 1, and no where it is 0.
func (t *Tape) Choose(flags []float64, yes, no *Node) *Node {
	return t.apply(choice{}, yes, no, Constant(flags...))
}
