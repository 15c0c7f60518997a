package vec

import (
	"math"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Fast paths keep numbers of every kind in doubles. The functions here apply an operator to those,
// and give NaN if an operand is NaN or if the ordinary operation would warn.

// StrictScalar applies op to two numbers.
func (op Op) StrictScalar(x, y float64) float64 {
	switch {
	case math.IsNaN(x) || math.IsNaN(y) || op.MayWarn(x, y):
		return math.NaN()
	case op.IsComparison():
		return float64(op.Compare(x, y))
	case !op.IsArithmetic():
		return float64(op.Logic(value.BoolToInt(x != 0), value.BoolToInt(y != 0)))
	}
	return op.Float(x, y)
}

// Answers returns the result of a comparison for each outcome of Order.
func (op Op) Answers() [4]float64 {
	holds := outcomes[op]
	return [4]float64{math.NaN(), float64(holds & 1), float64(holds >> 2), float64(holds >> 1 & 1)}
}

// Order returns 1 if x is below y, 2 if above, 3 if equal and otherwise 0, with no branch.
func Order(x, y float64) int32 { return (value.BoolToInt(x <= y) + 2*value.BoolToInt(x >= y)) & 3 }

// StrictInteger checks a result computed in doubles, which is exact whenever it fits an integer.
func StrictInteger(x float64) float64 {
	if math.Abs(x) <= math.MaxInt32 {
		return x + 0 // an integer has no minus zero
	}
	return math.NaN()
}

// leastKernelLength is the length from which a kernel repays the cost of starting it.
const leastKernelLength = 12

// Strict applies op to operands of one element or as many as dst, for a result of the given kind.
func (op Op) Strict(dst, x, y []float64, kind value.Kind) {
	xStep, yStep := rmath.StepMask(x), rmath.StepMask(y)
	switch {
	case op <= Div:
		rmath.Basic(op).To(dst, x, y)
	case op == IntDiv && kind == value.Integer: // such a quotient cannot round up to a whole number
		rmath.Div.To(dst, x, y)
		rmath.Down.To(dst, dst)
	case op == Pow && (yStep == 0 && y[0] != 0 && xStep != 0 || !rmath.HasNaN(x) && !rmath.HasNaN(y)): // x^0 and 1^y lose a NaN
		op.Floats(dst, x, y)
	case op == IntDiv:
		op.Floats(dst, x, y)
	case op == Mod:
		for i := range dst {
			a, b := x[i&xStep], y[i&yStep]
			dst[i] = rmath.Choose(op.MayWarn(a, b), math.NaN(), rmath.Mod(a, b))
		}
	case op.IsComparison() && len(dst) < leastKernelLength:
		answers := op.Answers()
		for i := range dst {
			dst[i] = answers[Order(x[i&xStep], y[i&yStep])]
		}
	case op.IsComparison():
		rmath.Classify(dst, x, y, op.Answers())
	case !op.IsArithmetic() && len(dst) >= leastKernelLength:
		op.strictLogic(dst, x, y, xStep, yStep)
	default:
		for i := range dst {
			dst[i] = op.StrictScalar(x[i&xStep], y[i&yStep])
		}
	}
	if kind == value.Integer {
		StrictIntegers(dst)
	}
}

// StrictIntegers applies StrictInteger to each element.
func StrictIntegers(x []float64) {
	if len(x) >= leastKernelLength && rmath.Dot(x, x) < 1<<61 { // so all fit
		rmath.Add.To(x, x, []float64{0})
		return
	}
	for i, whole := range x {
		x[i] = StrictInteger(whole)
	}
}

// strictLogic counts the true operands.
func (op Op) strictLogic(dst, x, y []float64, xStep, yStep int) {
	truths, zero, least := [4]float64{math.NaN(), 1, 1, 0}, []float64{0}, []float64{1 + float64(value.BoolToInt(op == And))}
	var room [256]float64
	for from := 0; from < len(dst); from += len(room) {
		out := dst[from:min(len(dst), from+len(room))]
		right := room[:len(out)]
		rmath.Classify(right, y[from&yStep:], zero, truths)
		rmath.Classify(out, x[from&xStep:], zero, truths)
		rmath.Add.To(out, out, right)
		rmath.Classify(out, out, least, [4]float64{math.NaN(), 0, 1, 1})
	}
}
