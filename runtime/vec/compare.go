package vec

import (
	"math/cmplx"
	"slices"

	"mlr/runtime/format"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// comparand returns v as something atomic: code is compared by its text.
func comparand(op Op, v, other value.Value) value.Value {
	switch {
	case v.IsAtomic() || v.IsNull():
		return v
	case v.Kind() == value.Symbol || v.Kind() == value.Language:
		return value.Str(format.Code(v))
	case !v.IsList():
		panic(value.Errorf("comparison (%s) is possible only for atomic and list types", op))
	case other.IsNumber() && !other.IsObject():
		return As(Quiet{}, v, value.Double)
	}
	if slices.ContainsFunc(v.Elems(), func(elem value.Value) bool { return elem.Len() != 1 || !elem.IsAtomic() }) {
		return As(Quiet{}, v, value.Character)
	}
	return KeepShape(Concat(Quiet{}, v.Elems()), v)
}

func compare(ctx Context, op Op, a, b value.Value, n int) value.Value {
	result := value.NewUnset(value.Logical, n)
	switch kind, out := max(a.Kind(), b.Kind()), result.Ints(); {
	case kind == value.Character && op <= Ne && b.Len() == 1 && b.Kind() == kind && !b.HasNA():
		op.equalStrings(out, As(ctx, a, kind).Strings(), b.Strings()[0])
	case kind == value.Character:
		Zip(out, As(ctx, a, kind).Strings(), As(ctx, b, kind).Strings(), op.compareStrings)
	case kind == value.Complex:
		Zip(out, a.Complexes(), b.Complexes(), op.compareComplexes)
	case n > blockLength && a.IsNumber() && b.IsNumber():
		inBlocks(n, a, b, func(from, to int, x, y []float64) { op.CompareFloats(out[from:to], x, y) })
	default:
		op.CompareFloats(out, toFloats(ctx, a), toFloats(ctx, b))
	}
	return result
}

// CompareFloats applies a comparison element by element, recycling x and y to fill out.
func (op Op) CompareFloats(out []int32, x, y []float64) {
	if len(x) != len(out) && len(x) != 1 || len(y) != len(out) && len(y) != 1 {
		Zip(out, x, y, op.Compare)
		return
	}
	rmath.Classify(out, x, y, [4]int32{value.NAInt, op.Compare(0, 1), op.Compare(1, 0), op.Compare(0, 0)})
}

// equalStrings applies Eq or Ne to each of x and one string that is not NA.
func (op Op) equalStrings(out []int32, x []string, y string) {
	unequal := value.BoolToInt(op == Ne)
	for i, s := range x {
		switch out[i] = unequal; {
		case len(s) == len(y) && (s == "" || s[0] == y[0] && s == y):
			out[i] ^= 1
		case s == value.NAString:
			out[i] = value.NAInt
		}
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
	out := heap.Unset[int32](n)
	if n < rmath.LongSweep {
		op.logicals(out, x, y)
	} else {
		rmath.Parallel(n, func(from, to int) { op.logicals(out[from:to], x[from:to], y[from:to]) })
	}
	return value.Logicals(out)
}

// logicals is Logic without a branch: TRUE is the lowest bit, and NA the highest.
func (op Op) logicals(out, x, y []int32) {
	out, y = out[:len(x)], y[:len(x)]
	if op == Or {
		for i, left := range x {
			either := left | y[i]
			out[i] = either &^ (either << 31)
		}
		return
	}
	for i, left := range x {
		right := y[i]
		out[i] = left&right | left&(right<<31) | right&(left<<31)
	}
}

// Not applies R's ! operator.
func Not(v value.Value) value.Value {
	switch {
	case v == value.True || v == value.False:
		return value.Bool(v == value.False)
	case v.Kind() == value.Raw:
		return value.Bytes(value.Map(v.Bytes(), func(b byte) byte { return ^b })).WithAttrsOf(v)
	case v.IsNull() || !isArithmeticOperand(v) && v.Len() > 0:
		panic(value.Errorf("invalid argument type"))
	}
	out := value.Logicals(value.Map(As(Quiet{}, v, value.Logical).Ints(), func(x int32) int32 {
		return x ^ 1&^(x>>31) // NA stays
	}))
	if v.Kind() == value.Logical {
		return out.WithAttrsOf(v).Unbox()
	}
	return KeepShape(out, v).Unbox()
}
