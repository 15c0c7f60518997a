package maths

import (
	"math"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var cumulative = []rt.Builtin{
	running("cumsum", "sums", vec.Add, func(dst, x []float64) {
		var total rmath.Accumulator
		for i, v := range x {
			total = total.Plus(v)
			dst[i] = total.Value()
		}
	}),
	running("cumprod", "products", vec.Mul, func(dst, x []float64) {
		total := rmath.NewProduct()
		for i, v := range x {
			total.Times(v)
			dst[i] = total.Value()
		}
	}),
	running("cummax", "maxima", vec.Gt, largest.running),
	running("cummin", "minima", vec.Lt, smallest.running),
}

func (d direction) running(dst, x []float64) {
	best := math.Inf(-int(d))
	for i, v := range x {
		best = d.pick(best, v)
		dst[i] = best
	}
}

func running(name, what string, op vec.Op, scan func(dst, x []float64)) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x", Flags: rt.Primitive | rt.Pure, Group: "Math",
		Help: "Gives the running " + what + ".", Example: name + "(c(1, 3, 2))",
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if x.Kind() == value.Complex {
				return runningComplex(c, op, x)
			}
			out := heap.Unset[float64](x.Len())
			scan(out, vec.Floats(c, x))
			if x.IsNumber() && x.Kind() != value.Double && op != vec.Mul {
				return runningIntegers(c, out).WithNames(x.Names())
			}
			return value.Floats(out).WithNames(x.Names())
		},
	}
}

func runningIntegers(c *rt.Call, totals []float64) value.Value {
	out := value.NewNA(value.Integer, len(totals))
	for i, whole := 0, out.Ints(); i < len(whole); i++ {
		if whole[i] = value.FloatToInt(totals[i]); whole[i] == value.NAInt {
			if !math.IsNaN(totals[i]) {
				c.Warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")
			}
			break
		}
	}
	return out
}

func runningComplex(c *rt.Call, op vec.Op, x value.Value) value.Value {
	if !op.IsArithmetic() {
		panic(value.Errorf("'%s' not defined for complex numbers", c.Name()))
	}
	out := x.Slice(0, x.Len())
	for i := 1; i < out.Len(); i++ {
		out.CopyFrom(i, vec.Binary(c, op, out.At(i-1), out.At(i)), 0, 1)
	}
	return out.WithNames(x.Names())
}
