package maths

import (
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var bitwise = []rt.Builtin{
	bitOperation("bitwAnd", "a, b", "Gives the bits that two integers share.", bitAnd),
	bitOperation("bitwOr", "a, b", "Gives the bits that either integer has.", bitOr),
	bitOperation("bitwXor", "a, b", "Gives the bits that only one of two integers has.", bitXor),
	bitOperation("bitwShiftL", "a, n", "Shifts bits to the left.", shiftLeft),
	bitOperation("bitwShiftR", "a, n", "Shifts bits to the right.", shiftRight),
	{
		Name: "bitwNot", Formals: "a",
		Help: "Flips every bit of an integer.", Example: "bitwNot(5)",
		Fn: func(c *rt.Call) value.Value { return c.Do("bitwXor", c.At(0), value.Int(-1)) },
	},
	{
		Name: "xor", Formals: "x, y",
		Help: "Tells whether just one of two values is true.", Example: "xor(TRUE, c(TRUE, FALSE))",
		Fn: func(c *rt.Call) value.Value {
			x, y := c.At(0), c.At(1)
			if x.Kind() == value.Logical && y.Kind() == value.Logical && x.Len() == y.Len() && !x.HasAttrs() && !y.HasAttrs() {
				return value.Logicals(bitXor.integers(x.Ints(), y.Ints())).Unbox()
			}
			return vec.Binary(c, vec.And, vec.Binary(c, vec.Or, x, y), vec.Not(vec.Binary(c, vec.And, x, y)))
		},
	},
	{
		Name: "rawToBits", Formals: "x",
		Help: "Gives the 8 bits of each byte, lowest first.", Example: "rawToBits(as.raw(5))",
		Fn: func(c *rt.Call) value.Value {
			if c.At(0).Kind() != value.Raw {
				panic(value.Errorf("argument 'x' must be a raw vector"))
			}
			return bitsOf(vec.As(c, c.At(0), value.Integer).Ints(), 8)
		},
	},
	{
		Name: "packBits", Formals: `x, type = c("raw", "integer", "double")`,
		Help: "Packs bits, lowest first, into bytes or integers.", Example: `packBits(intToBits(5), "integer")`,
		Fn: packBits,
	},
	{
		Name: "intToBits", Formals: "x",
		Help: "Gives the 32 bits of each integer, lowest first.", Example: "intToBits(5)[1:4]",
		Fn: func(c *rt.Call) value.Value { return bitsOf(vec.As(c, c.At(0), value.Integer).Ints(), 32) },
	},
}

func bitsOf(numbers []int32, width int) value.Value {
	bits := value.Alloc[byte](len(numbers) * width)
	for i := range bits {
		bits[i] = byte(numbers[i/width] >> (i % width) & 1)
	}
	return value.Bytes(bits)
}

func packBits(c *rt.Call) value.Value {
	kind, width := value.Raw, 8
	if choice := c.Choice("type"); choice == "double" {
		panic(c.Unsupported(`type = "double"`))
	} else if choice == "integer" {
		kind, width = value.Integer, 32
	}
	bits := vec.As(c, c.At(0), value.Integer).Ints()
	if len(bits)%width != 0 {
		panic(value.Errorf("argument 'x' must be a multiple of %d long", width))
	}
	packed := make([]int32, len(bits)/width)
	for i, bit := range bits {
		if bit == value.NAInt {
			panic(value.Errorf("argument 'x' must not contain NAs"))
		}
		packed[i/width] |= bit & 1 << (i % width)
	}
	return vec.As(c, value.Ints(packed), kind)
}

type bitOperator uint8

const (
	bitAnd bitOperator = iota
	bitOr
	bitXor
	shiftLeft
	shiftRight
)

func (op bitOperator) of(a, b uint32) uint32 {
	switch op {
	case bitAnd:
		return a & b
	case bitOr:
		return a | b
	case bitXor:
		return a ^ b
	case shiftLeft:
		return a << b
	default:
		return a >> b
	}
}

// integers takes a b with one element, or with as many as a.
func (op bitOperator) integers(a, b []int32) []int32 {
	out, step := value.AllocUnset[int32](len(a)), -rmath.Bit(len(b) > 1)
	rmath.Sweep(len(a), func(from, to int) {
		out, b := out[from:to], b[from&step:]
		for i, x := range a[from:to] {
			if y := b[i&step]; x == value.NAInt || y == value.NAInt {
				out[i] = value.NAInt
			} else {
				out[i] = int32(op.of(uint32(x), uint32(y)))
			}
		}
	})
	return out
}

func bitOperation(name, formals, help string, op bitOperator) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: formals, Help: help, Example: name + "(12, 2)",
		Fn: func(c *rt.Call) value.Value {
			if a, b := c.At(0), c.At(1); a.Kind() == value.Integer && b.Kind() == value.Integer && (b.Len() == 1 || b.Len() == a.Len()) {
				return value.Ints(op.integers(a.Ints(), b.Ints())).Unbox()
			}
			out := mapPairs(c, c.At(0).Bare(), c.At(1).Bare(), func(a, b float64) float64 {
				return float64(int32(op.of(uint32(int64(a)), uint32(int64(b)))))
			})
			return vec.As(vec.Quiet{}, out, value.Integer)
		},
	}
}
