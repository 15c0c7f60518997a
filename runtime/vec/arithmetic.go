package vec

import (
	"math"
	"math/cmplx"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

func arithmetic(ctx Context, op Op, a, b value.Value, n int) value.Value {
	kind := max(a.Kind(), b.Kind())
	switch {
	case kind == value.Complex:
		return value.Complexes(op.complexes(value.AllocUnset[complex128](n), a.Complexes(), b.Complexes()))
	case kind != value.Double && op.keepsIntegers():
		out := resultRoom(value.Integer, n, a, b)
		if overflowed := op.integers(out.Ints(), a.Ints(), b.Ints()); overflowed {
			ctx.Warn("NAs produced by integer overflow")
		}
		return out
	case op == Mod && n > 0:
		warnOfLostRemainder(ctx, a, b, n)
	}
	result := resultRoom(value.Double, n, a, b)
	if out := result.Floats(); n > 4*blockLength {
		inBlocks(n, a, b, func(from, to int, x, y []float64) { op.Floats(out[from:to], x, y) })
	} else {
		op.Floats(out, floatsIn(a, new([1]float64)), floatsIn(b, new([1]float64)))
	}
	return result
}

// integers is Floats for an operator that keeps integers.
func (op Op) integers(out, x, y []int32) (overflowed bool) {
	i, j := 0, 0
	for k := range out {
		a, b, r := int64(x[i]), int64(y[j]), int64(math.MaxInt64)
		switch {
		case op == Add:
			r = a + b
		case op == Sub:
			r = a - b
		case op == Mul:
			r = a * b
		case op == Mod && a >= 0 && b > 0:
			r = int64(uint32(a) % uint32(b))
		case op == IntDiv && a >= 0 && b > 0:
			r = int64(uint32(a) / uint32(b))
		}
		if r > math.MaxInt32 || min(a, b, r) <= value.NAInt {
			unusual, overflow := op.integer(x[i], y[j])
			r, overflowed = int64(unusual), overflowed || overflow
		}
		out[k] = int32(r)
		if i++; i == len(x) {
			i = 0
		}
		if j++; j == len(y) {
			j = 0
		}
	}
	return overflowed
}

// losesRemainder reports whether x is so much larger than y that x %% y means nothing.
func losesRemainder(x, y float64) bool {
	quotient := math.Abs(x / y)
	return quotient > 0x1p63 && !math.IsInf(quotient, 0)
}

func warnOfLostRemainder(ctx Context, a, b value.Value, n int) {
	y := b.Floats()
	if limit := math.Abs(y[0]) * 0x1p63; len(y) == 1 && (a.Kind() != value.Double && limit > math.MaxInt32 ||
		!slices.ContainsFunc(a.Floats(), func(v float64) bool { return math.Abs(v) >= limit })) {
		return
	}
	x := a.Floats()
	for i := range n {
		if losesRemainder(x[i%len(x)], y[i%len(y)]) {
			ctx.Warn("probable complete loss of accuracy in modulus")
		}
	}
}

// floatsIn is v.Floats with room for a scalar, so that one needs no allocation.
func floatsIn(v value.Value, room *[1]float64) []float64 {
	if v.IsUnboxed() {
		room[0] = v.FloatAt(0)
		return room[:]
	}
	return v.Floats()
}

// resultRoom returns a vector of length n to overwrite: a spent operand if there is one.
func resultRoom(kind value.Kind, n int, operands ...value.Value) value.Value {
	for _, v := range operands {
		if v.IsTemporary() && v.Kind() == kind && v.Len() == n {
			return v
		}
	}
	return value.NewUnset(kind, n)
}

// Floats applies an arithmetic operator element by element, recycling x and y to fill out.
// out may be x or y.
func (op Op) Floats(out, x, y []float64) {
	switch n := len(out); {
	case op == Pow && len(y) == 1 && y[0] == 2:
		Mul.Floats(out, x, x)
	case n == 0:
	case len(x) != n && len(x) != 1 && len(y) == n:
		inRounds(n, x, func(from, to int, part []float64) { op.Floats(out[from:to], part, y[from:to]) })
	case len(y) != n && len(y) != 1 && len(x) == n:
		inRounds(n, y, func(from, to int, part []float64) { op.Floats(out[from:to], x[from:to], part) })
	case op <= Div && (len(x) == n || len(x) == 1) && (len(y) == n || len(y) == 1):
		rmath.Basic(op).To(out, x, y)
	case op == Pow && (len(x) == n || len(x) == 1) && (len(y) == n || len(y) == 1):
		rmath.PowTo(out, x, y)
	case op == Mod:
		Zip(out, x, y, rmath.Mod)
	case op == IntDiv:
		Zip(out, x, y, rmath.FloorDiv)
	default:
		Zip(out, x, y, op.Float)
	}
}

// inRounds recycles short over n elements, a stretch at a time.
func inRounds(n int, short []float64, do func(from, to int, part []float64)) {
	const leastStretch = 256
	if len(short) < leastStretch && n > 4*leastStretch {
		short = slices.Repeat(short, leastStretch/len(short)+1)
	}
	for from := 0; from < n; from += len(short) {
		to := min(from+len(short), n)
		do(from, to, short[:to-from])
	}
}

// complexes keeps the call of a function out of the cheapest operations.
func (op Op) complexes(out, x, y []complex128) []complex128 {
	switch {
	case op == Add:
		return Zip(out, x, y, func(a, b complex128) complex128 { return a + b })
	case op == Sub:
		return Zip(out, x, y, func(a, b complex128) complex128 { return a - b })
	case op == Mul:
		return Zip(out, x, y, func(a, b complex128) complex128 { return a * b })
	case op == Pow && len(y) == 1 && y[0] == 2:
		return Zip(out, x, x, func(a, _ complex128) complex128 { return 1 * (a * a) })
	}
	return Zip(out, x, y, op.complex)
}

func (op Op) complex(x, y complex128) complex128 {
	switch op {
	case Div:
		return x / y
	case Pow:
		return complexPower(x, y)
	default:
		panic(value.Errorf("invalid operation on complex numbers"))
	}
}

// complexPower multiplies out a whole power, so that 1i^2 is exactly -1.
func complexPower(x, y complex128) complex128 {
	k := real(y)
	if imag(y) != 0 || k != math.Trunc(k) || math.Abs(k) > 1<<16 {
		return cmplx.Pow(x, y)
	}
	result := complex(1, 0)
	for bits := int(math.Abs(k)); bits > 0; bits, x = bits/2, x*x {
		if bits%2 == 1 {
			result *= x
		}
	}
	if k < 0 {
		return 1 / result
	}
	return result
}

// Sign applies unary Add or Sub.
func Sign(op Op, v value.Value) value.Value {
	switch {
	case !isArithmeticOperand(v) || v.IsNull() || op > Sub:
		panic(value.Errorf("invalid argument to unary operator"))
	case op == Add:
		return As(Quiet{}, v, max(v.Kind(), value.Integer))
	case v.Kind() == value.Complex:
		return value.Complexes(value.Map(v.Complexes(), func(z complex128) complex128 { return -z })).WithAttrsOf(v)
	}
	return Binary(Quiet{}, Mul, v, value.Int(-1))
}
