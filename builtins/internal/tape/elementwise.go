package tape

import (
	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// elementwise is a function of one or two inputs, each a scalar or as long as the result.
type elementwise struct {
	first  [][]float64 // by each input
	second [][]float64 // by inputs a and b at a+b; nil if the function is linear
}

func (e *elementwise) back(n *Node) {
	for i, input := range n.inputs {
		if len(input.Value) == 1 && !input.IsConstant() {
			input.receive([]float64{inner(n.adjoint, e.first[i], len(n.Value))}, 1)
		} else if !input.IsConstant() {
			input.receive(times(n.adjoint, e.first[i]), len(n.Value))
		}
	}
}

func (e *elementwise) tangent(n *Node, parameter int) (sum []float64) {
	for i, input := range n.inputs {
		sum = plus(sum, times(e.first[i], input.tangent(parameter)))
	}
	return sum
}

func (e *elementwise) addCurvature(n *Node, hessian linalg.Matrix) {
	for a, left := range n.inputs {
		for b := a; b < len(n.inputs) && !left.IsConstant(); b++ {
			if right := n.inputs[b]; !right.IsConstant() {
				addProducts(hessian, times(n.adjoint, e.second[a+b]), left, right, a == b, len(n.Value))
			}
		}
	}
}

func addProducts(hessian linalg.Matrix, weight []float64, left, right *Node, same bool, length int) {
	for j := 0; j < hessian.Rows && weight != nil; j++ {
		weighted := times(weight, left.tangent(j))
		for k := 0; k < hessian.Rows && weighted != nil && (!same || k <= j); k++ {
			sum := inner(weighted, right.tangent(k), length)
			if hessian.Column(j)[k] += sum; !same || k != j {
				hessian.Column(k)[j] += sum
			}
		}
	}
}

// Unary records a function of x, given its values and its two derivatives.
func (t *Tape) Unary(x *Node, values, first, second []float64) *Node {
	e := &elementwise{first: [][]float64{first}}
	if second != nil {
		e.second = [][]float64{second}
	}
	return t.record(values, e, x)
}

var one, minusOne = []float64{1}, []float64{-1}

// Binary records an arithmetic operator. values are its results, or nil to have them computed.
func (t *Tape) Binary(op vec.Op, x, y *Node, values []float64) *Node {
	if values == nil {
		values = make([]float64, max(len(x.Value), len(y.Value))*min(len(x.Value), len(y.Value), 1))
		op.Floats(values, x.Value, y.Value)
	}
	if len(values) == 0 || x.IsConstant() && y.IsConstant() {
		return Constant(values...)
	}
	x, y = t.Recycle(x, len(values)), t.Recycle(y, len(values))
	e := &elementwise{}
	switch op {
	case vec.Add:
		e.first = [][]float64{one, one}
	case vec.Sub:
		e.first = [][]float64{one, minusOne}
	case vec.Mul:
		if e.first = [][]float64{y.Value, x.Value}; !x.IsConstant() && !y.IsConstant() {
			e.second = [][]float64{nil, one, nil}
		}
	case vec.Div:
		e.quotient(y, values)
	case vec.Pow:
		e.power(x, y, values)
	case vec.Mod:
		e.first = [][]float64{one, t.Binary(vec.IntDiv, Constant(x.Value...), Constant(y.Value...), nil).negated()}
	default:
		return Constant(values...)
	}
	return t.record(values, e, x, y)
}

func (n *Node) negated() []float64 { return times(n.Value, minusOne) }

func (e *elementwise) quotient(y *Node, values []float64) {
	inverse := combine(rmath.Div, one, y.Value)
	if e.first = [][]float64{inverse, nil}; !y.IsConstant() {
		falling := times(inverse, minusOne)
		e.first[1] = times(values, falling)
		e.second = [][]float64{nil, times(inverse, falling), times(e.first[1], times(falling, []float64{2}))}
	}
}

func (e *elementwise) power(x, y *Node, values []float64) {
	lowered := func(by float64) []float64 {
		return vec.Zip(make([]float64, len(values)), x.Value, y.Value, func(x, y float64) float64 { return rmath.Pow(x, y-by) })
	}
	e.first, e.second = make([][]float64, 2), make([][]float64, 3)
	if y.IsConstant() && len(y.Value) == 1 && y.Value[0] == 2 {
		e.first[0], e.second[0] = times(x.Value, y.Value), y.Value
		return
	}
	if !x.IsConstant() {
		e.first[0] = times(y.Value, lowered(1))
		e.second[0] = times(times(y.Value, plus(y.Value, minusOne)), lowered(2))
	}
	if !y.IsConstant() {
		log := value.Map(x.Value, rmath.Log)
		e.first[1] = times(values, log)
		e.second[1], e.second[2] = times(lowered(1), plus(one, times(y.Value, log))), times(e.first[1], log)
	}
}

// Add records x + y.
func (t *Tape) Add(x, y *Node) *Node { return t.Binary(vec.Add, x, y, nil) }

// Sub records x - y.
func (t *Tape) Sub(x, y *Node) *Node { return t.Binary(vec.Sub, x, y, nil) }

// Mul records x * y.
func (t *Tape) Mul(x, y *Node) *Node { return t.Binary(vec.Mul, x, y, nil) }

// Div records x / y.
func (t *Tape) Div(x, y *Node) *Node { return t.Binary(vec.Div, x, y, nil) }
