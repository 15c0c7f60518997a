package vec

import (
	"math"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Op is a binary operator of R's Ops group.
type Op uint8

// The operators: arithmetic, then comparison, then logic.
const (
	Add Op = iota // the first four are rmath.Basic's
	Sub
	Mul
	Div
	Pow
	Mod
	IntDiv
	Eq
	Ne
	Lt
	Gt
	Le
	Ge
	And
	Or
)

// OpNames gives each Op's name in R.
var OpNames = [...]string{"+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", ">", "<=", ">=", "&", "|"}

func (op Op) String() string { return OpNames[op] }

// IsArithmetic reports whether op gives numbers and not logicals.
func (op Op) IsArithmetic() bool { return op <= IntDiv }

// IsComparison reports whether op is one of the six comparisons.
func (op Op) IsComparison() bool { return op >= Eq && op <= Ge }

// keepsIntegers reports whether op gives integers when both operands are.
func (op Op) keepsIntegers() bool { return op != Div && op != Pow }

// ResultKind returns the kind that op gives for logical, integer or double operands.
func (op Op) ResultKind(a, b value.Kind) value.Kind {
	switch {
	case !op.IsArithmetic():
		return value.Logical
	case op.keepsIntegers():
		return max(a, b, value.Integer)
	}
	return value.Double
}

// Float applies an arithmetic operator to two doubles.
func (op Op) Float(x, y float64) float64 {
	switch op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	case Div:
		return x / y
	case Pow:
		return rmath.Pow(x, y)
	case Mod:
		return rmath.Mod(x, y)
	default:
		return rmath.FloorDiv(x, y)
	}
}

// integer applies an operator that keeps integers. The result is NA on overflow.
func (op Op) integer(x, y int32) (result int32, overflow bool) {
	a, b, r := int64(x), int64(y), int64(0)
	switch {
	case x == value.NAInt || y == value.NAInt || y == 0 && op >= Mod:
		return value.NAInt, false
	case op == Add:
		r = a + b
	case op == Sub:
		r = a - b
	case op == Mul:
		r = a * b
	default:
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == Mod {
			return remainder, false
		}
		return quotient, false
	}
	if r > math.MaxInt32 || r <= value.NAInt {
		return value.NAInt, true
	}
	return int32(r), false
}

// outcomes has, for each comparison, a bit for whether it holds when x is below, at or above y.
var outcomes = [...]uint8{Eq: 0b010, Ne: 0b101, Lt: 0b001, Gt: 0b100, Le: 0b011, Ge: 0b110}

// Compare applies a comparison to two doubles, giving a stored logical.
func (op Op) Compare(x, y float64) int32 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return value.NAInt
	}
	return int32(outcomes[op] >> (value.BoolToInt(x >= y) + value.BoolToInt(x > y)) & 1)
}

// Logic applies And or Or to two stored logicals.
func (op Op) Logic(x, y int32) int32 {
	decisive := value.BoolToInt(op == Or)
	switch {
	case x == decisive || y == decisive:
		return decisive
	case x == value.NAInt || y == value.NAInt:
		return value.NAInt
	}
	return 1 - decisive
}

// MayWarn reports whether applying op to these doubles calls for a warning.
func (op Op) MayWarn(x, y float64) bool {
	return op == Mod && math.Abs(x) > 0x1p63*math.Abs(y) && losesRemainder(x, y)
}

// Scalar applies op to two unboxed scalars. It declines when the result needs a warning.
func (op Op) Scalar(a, b value.Value) (result value.Value, ok bool) {
	switch {
	case op.IsComparison():
		return value.Lgl(op.Compare(a.FloatAt(0), b.FloatAt(0))), true
	case !op.IsArithmetic():
		return value.Lgl(op.Logic(truth(a.FloatAt(0)), truth(b.FloatAt(0)))), true
	case op.keepsIntegers() && a.Kind() != value.Double && b.Kind() != value.Double:
		r, overflow := op.integer(a.IntAt(0), b.IntAt(0))
		return value.Int32(r), !overflow
	}
	x, y := a.FloatAt(0), b.FloatAt(0)
	return value.Float(op.Float(x, y)), !op.MayWarn(x, y)
}
