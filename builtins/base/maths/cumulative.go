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
		total.TimesAll(x, dst)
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
			if x.IsNumber() && x.Kind() != value.Double && op != vec.Mul {
				return value.Ints(runningIntegers(c, op, x.Ints())).WithNames(x.Names())
			}
			out := heap.Unset[float64](x.Len())
			scan(out, vec.Floats(c, x))
			return value.Floats(out).WithNames(x.Names())
		},
	}
}

func runningIntegers(c *rt.Call, op vec.Op, x []int32) []int32 {
	out, total, done := heap.Unset[int32](len(x)), 0, 0
	for ; done < len(x) && x[done] != value.NAInt; done++ {
		switch n := int(x[done]); {
		case op == vec.Add || done == 0:
			total += n
		case op == vec.Gt:
			total = max(total, n)
		default:
			total = min(total, n)
		}
		if total > math.MaxInt32 || total <= value.NAInt {
			c.Warn("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")
			break
		}
		out[done] = int32(total)
	}
	for ; done < len(x); done++ {
		out[done] = value.NAInt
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
