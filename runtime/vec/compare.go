package vec

import (
	"math/cmplx"
	"slices"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// comparand returns v as something atomic: code is compared by its text.
func comparand(op Op, v value.Value) value.Value {
	switch {
	case v.IsAtomic() || v.IsNull():
		return v
	case v.Kind() == value.Symbol || v.Kind() == value.Language:
		return value.Str(format.Code(v))
	case !v.IsList():
		panic(value.Errorf("comparison (%s) is possible only for atomic and list types", op))
	}
	if slices.ContainsFunc(v.Elems(), func(elem value.Value) bool { return elem.Len() != 1 || !elem.IsAtomic() }) {
		return As(Quiet{}, v, value.Character)
	}
	return KeepShape(Concat(Quiet{}, v.Elems()), v)
}

func compare(ctx Context, op Op, a, b value.Value, n int) value.Value {
	result := value.New(value.Logical, n)
	switch kind, out := max(a.Kind(), b.Kind()), result.Ints(); kind {
	case value.Character:
		Zip(out, As(ctx, a, kind).Strings(), As(ctx, b, kind).Strings(), op.compareStrings)
	case value.Complex:
		Zip(out, a.Complexes(), b.Complexes(), op.compareComplexes)
	default:
		op.CompareFloats(out, toFloats(ctx, a), toFloats(ctx, b))
	}
	return result
}

// CompareFloats applies a comparison element by element, recycling x and y to fill out.
func (op Op) CompareFloats(out []int32, x, y []float64) {
	if len(x) != len(out) || len(y) != len(out) && len(y) != 1 {
		Zip(out, x, y, op.Compare)
		return
	}
	// The answer is looked up by how the two compare, which needs no branch.
	answers, step := [4]int32{value.NAInt, op.Compare(0, 1), op.Compare(1, 0), op.Compare(0, 0)}, -min(len(y)-1, 1)
	for i, left := range x {
		right := y[i&step]
		out[i] = answers[(value.BoolToInt(left <= right)+2*value.BoolToInt(left >= right))&3]
	}
}

func (op Op) compareStrings(x, y string) int32 {
	switch {
	case x == value.NAString || y == value.NAString:
		return value.NAInt
	case op == Eq || op == Ne:
		return value.BoolToInt((x == y) == (op == Eq))
	}
	return op.Compare(float64(Collate(x, y)), 0)
}

func (op Op) compareComplexes(x, y complex128) int32 {
	if op != Eq && op != Ne {
		panic(value.Errorf("invalid comparison with complex values"))
	}
	if cmplx.IsNaN(x) || cmplx.IsNaN(y) {
		return value.NAInt
	}
	return value.BoolToInt((x == y) == (op == Eq))
}

func logic(op Op, a, b value.Value, n int) value.Value {
	if a.Kind() == value.Raw {
		return value.Bytes(Zip(make([]byte, n), a.Bytes(), b.Bytes(), func(x, y byte) byte {
			if op == And {
				return x & y
			}
			return x | y
		}))
	}
	x, y := As(Quiet{}, a, value.Logical).Ints(), As(Quiet{}, b, value.Logical).Ints()
	if len(x) != n || len(y) != n {
		return value.Logicals(Zip(make([]int32, n), x, y, op.Logic))
	}
	var answers [16]int32 // by the two operands, each as 0, 1 or 2 for NA
	for i := range answers {
		answers[i] = op.Logic([4]int32{0, 1, value.NAInt}[i/4], [4]int32{0, 1, value.NAInt}[i%4])
	}
	out := make([]int32, n)
	for i, left := range x {
		out[i] = answers[(4*min(uint32(left), 2)+min(uint32(y[i]), 2))&15]
	}
	return value.Logicals(out)
}

// Not applies R's ! operator.
func Not(v value.Value) value.Value {
	switch {
	case v.Kind() == value.Raw:
		return value.Bytes(value.Map(v.Bytes(), func(b byte) byte { return ^b })).WithAttrsOf(v)
	case v.IsNull() || !isArithmeticOperand(v) && v.Len() > 0:
		panic(value.Errorf("invalid argument type"))
	}
	out := value.Logicals(value.Map(As(Quiet{}, v, value.Logical).Ints(), func(x int32) int32 {
		if x == value.NAInt {
			return x
		}
		return 1 - x
	}))
	if v.Kind() == value.Logical {
		return out.WithAttrsOf(v).Unbox()
	}
	return KeepShape(out, v).Unbox()
}
