package maths

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var bitwise = []rt.Builtin{
	bitOperation("bitwAnd", "a, b", "Gives the bits that two integers share.", func(a, b uint32) uint32 { return a & b }),
	bitOperation("bitwOr", "a, b", "Gives the bits that either integer has.", func(a, b uint32) uint32 { return a | b }),
	bitOperation("bitwXor", "a, b", "Gives the bits that only one of two integers has.", func(a, b uint32) uint32 { return a ^ b }),
	bitOperation("bitwShiftL", "a, n", "Shifts bits to the left.", func(a, n uint32) uint32 { return a << n }),
	bitOperation("bitwShiftR", "a, n", "Shifts bits to the right.", func(a, n uint32) uint32 { return a >> n }),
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
			return vec.Binary(c, vec.And, vec.Binary(c, vec.Or, x, y), vec.Not(vec.Binary(c, vec.And, x, y)))
		},
	},
	{
		Name: "intToBits", Formals: "x",
		Help: "Gives the 32 bits of each integer, lowest first.", Example: "intToBits(5)[1:4]",
		Fn: func(c *rt.Call) value.Value {
			var bits []byte
			for _, n := range vec.As(c, c.At(0), value.Integer).Ints() {
				for shift := range 32 {
					bits = append(bits, byte(n>>shift&1))
				}
			}
			return value.Bytes(bits)
		},
	},
}

func bitOperation(name, formals, help string, f func(a, b uint32) uint32) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: formals, Help: help, Example: name + "(12, 2)",
		Fn: func(c *rt.Call) value.Value {
			out := mapPairs(c, c.At(0).Bare(), c.At(1).Bare(), func(a, b float64) float64 {
				return float64(int32(f(uint32(int64(a)), uint32(int64(b)))))
			})
			return vec.As(vec.Quiet{}, out, value.Integer)
		},
	}
}
