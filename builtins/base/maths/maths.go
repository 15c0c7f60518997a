// Package maths has R's mathematical functions, sums and other reductions.
package maths

import (
	"math"
	"math/cmplx"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{
	Package:  "base",
	Builtins: [][]rt.Builtin{elementary, special, rounding, complexNumbers, reductions, extremes, cumulative, bitwise, bessel},
}

// elementwise returns the kernel that applies f to each element.
func elementwise(f func(float64) float64) func(dst, x []float64) {
	return func(dst, x []float64) {
		for i, v := range x {
			dst[i] = f(v)
		}
	}
}

// function is a member of the Math group with one argument. onComplex may be nil.
func function(name, help string, f func(float64) float64, onComplex func(complex128) complex128) rt.Builtin {
	b := kernel(name, help, elementwise(f), onComplex)
	b.Scalar = f
	return b
}

func kernel(name, help string, apply func(dst, x []float64), onComplex func(complex128) complex128) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x", Flags: rt.Primitive, Group: "Math", Help: help, Example: name + "(c(0.5, 1))", Map: apply,
		Fn: func(c *rt.Call) value.Value { return mapNumbers(c, c.At(0), apply, onComplex) },
	}
}

func nonNumeric() *value.Fault { return value.Errorf("non-numeric argument to mathematical function") }

func mapNumbers(c *rt.Call, x value.Value, apply func(dst, x []float64), onComplex func(complex128) complex128) value.Value {
	switch {
	case x.Kind() == value.Complex && onComplex != nil:
		return value.Complexes(value.Map(x.Complexes(), onComplex)).WithAttrsOf(x)
	case x.Kind() == value.Complex:
		panic(value.Errorf("unimplemented complex function"))
	case !x.IsNumber():
		panic(nonNumeric())
	}
	in, out := x.Floats(), heap.Unset[float64](x.Len())
	rmath.Parallel(len(in), func(from, to int) { apply(out[from:to], in[from:to]) })
	if rmath.HasNaN(out) && restoreMissing(out, in) {
		c.Warn("NaNs produced")
	}
	return value.Floats(out).WithAttrsOf(x).Unbox()
}

// restoreMissing makes each NaN in out the missing value that it came from, and reports whether any is new.
func restoreMissing(out, in []float64) (produced bool) {
	for i, y := range out {
		if math.IsNaN(y) && math.IsNaN(in[i]) {
			out[i] = in[i]
		} else if math.IsNaN(y) {
			out[i], produced = math.NaN(), true
		}
	}
	return produced
}

// mapPairs applies f to two recycled arguments, keeping the attributes of the first that is long
// enough.
func mapPairs(c *rt.Call, a, b value.Value, f func(x, y float64) float64) value.Value {
	if !a.IsNumber() || !b.IsNumber() || a.IsFactor() || b.IsFactor() {
		panic(nonNumeric())
	}
	if a.Len() == 0 || b.Len() == 0 {
		b = a.Slice(0, 0)
	}
	model, produced := a, false
	if b.Len() > a.Len() || b.Len() == 0 && a.Len() > 0 {
		model = b
	}
	out := vec.Zip(heap.Unset[float64](model.Len()), a.Floats(), b.Floats(), func(x, y float64) float64 {
		if math.IsNaN(x) || math.IsNaN(y) {
			return x + y
		}
		result := f(x, y)
		produced = produced || math.IsNaN(result)
		return result
	})
	if produced {
		c.Warn("NaNs produced")
	}
	return value.Floats(out).WithAttrsOf(model).Unbox()
}

func pairFunction(name, formals, help, example string, f func(x, y float64) float64) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: formals, Help: help, Example: example,
		Fn:     func(c *rt.Call) value.Value { return mapPairs(c, c.At(0), c.At(1), f) },
		Kernel: pairKernel(f),
	}
}

// pairKernel is the kernel of a function that applies mapPairs to its first two formals.
func pairKernel(f func(x, y float64) float64) func(*rt.Pattern) *rt.Kernel {
	return func(p *rt.Pattern) *rt.Kernel {
		return &rt.Kernel{Formals: p.Formals()[:2], Scalar: func(x, y, _, _ float64) float64 { return f(x, y) }}
	}
}

var elementary = []rt.Builtin{
	withScalar(kernel("exp", "Gives the exponential.", rmath.ExpTo, cmplx.Exp), rmath.Exp),
	withScalar(kernel("sqrt", "Gives the square root.", rmath.SqrtTo, cmplx.Sqrt), math.Sqrt),
	function("log2", "Gives the logarithm to base 2.", rmath.Log2, nil),
	function("log10", "Gives the logarithm to base 10.", rmath.Log10, cmplx.Log10),
	withScalar(kernel("log1p", "Gives log(1 + x), accurately for small x.", rmath.Log1pTo, nil), rmath.Log1p),
	function("expm1", "Gives exp(x) - 1, accurately for small x.", math.Expm1, nil),
	withScalar(kernel("sin", "Gives the sine of an angle in radians.", rmath.SinTo, cmplx.Sin), rmath.Sin),
	withScalar(kernel("cos", "Gives the cosine of an angle in radians.", rmath.CosTo, cmplx.Cos), rmath.Cos),
	withScalar(kernel("tan", "Gives the tangent of an angle in radians.", rmath.TanTo, cmplx.Tan), rmath.Tan),
	withScalar(kernel("asin", "Gives the inverse sine.", rmath.AsinTo, cmplx.Asin), rmath.Asin),
	withScalar(kernel("acos", "Gives the inverse cosine.", rmath.AcosTo, cmplx.Acos), rmath.Acos),
	withScalar(kernel("atan", "Gives the inverse tangent.", rmath.AtanTo, cmplx.Atan), rmath.Atan),
	function("sinh", "Gives the hyperbolic sine.", math.Sinh, cmplx.Sinh),
	function("cosh", "Gives the hyperbolic cosine.", math.Cosh, cmplx.Cosh),
	withScalar(kernel("tanh", "Gives the hyperbolic tangent.", rmath.TanhTo, cmplx.Tanh), rmath.Tanh),
	function("asinh", "Gives the inverse hyperbolic sine.", math.Asinh, cmplx.Asinh),
	function("acosh", "Gives the inverse hyperbolic cosine.", math.Acosh, cmplx.Acosh),
	function("atanh", "Gives the inverse hyperbolic tangent.", math.Atanh, cmplx.Atanh),
	function("sinpi", "Gives sin(pi * x), exactly at multiples of a half.", sinPi, nil),
	function("cospi", "Gives cos(pi * x), exactly at multiples of a half.", cosPi, nil),
	function("tanpi", "Gives tan(pi * x).", func(x float64) float64 { return sinPi(x) / cosPi(x) * (cosPi(x) / cosPi(x)) }, nil),
	function("sign", "Gives -1, 0 or 1 as a number is negative, zero or positive.", sign, nil),
	pairFunction("atan2", "y, x", "Gives the angle of the point (x, y).", "atan2(1, 1)", rmath.Atan2),
	{
		Name: "log", Aliases: "logb", Formals: "x, base = exp(1)", Flags: rt.Primitive, Group: "Math",
		Help: "Gives the natural logarithm, or that to another base.", Example: "log(100, base = 10)",
		Fn: logarithm, Map: rmath.LogTo, Scalar: rmath.Log,
	},
	{
		Name: "abs", Formals: "x", Flags: rt.Primitive, Group: "Math",
		Help: "Gives the absolute value.", Example: "abs(-2:2)",
		Fn: absolute, Map: absolutes, Scalar: math.Abs, KeepsIntegers: true,
	},
}

func withScalar(b rt.Builtin, f func(float64) float64) rt.Builtin {
	b.Scalar = f
	return b
}

func absolutes(dst, x []float64) {
	for i, v := range x {
		dst[i] = math.Abs(v)
	}
}

func sign(x float64) float64 {
	if math.Abs(x) > 0 {
		return math.Copysign(1, x)
	}
	return x + 0
}

func sinPi(x float64) float64 {
	x = math.Remainder(x, 2)
	if math.Abs(x) > 0.5 {
		x = math.Copysign(1, x) - x
	}
	return rmath.Sin(math.Pi * x)
}

func cosPi(x float64) float64 { return sinPi(0.5 - math.Abs(math.Remainder(x, 2))) }

func logarithm(c *rt.Call) value.Value {
	x := c.At(0)
	switch {
	case !c.Has("base"):
		return mapNumbers(c, x, rmath.LogTo, cmplx.Log)
	case x.Kind() == value.Complex:
		return vec.Binary(c, vec.Div, c.Do("log", x), c.Do("log", c.At(1)))
	}
	return mapPairs(c, x, c.At(1), func(x, base float64) float64 {
		switch base {
		case 10:
			return rmath.Log10(x)
		case 2:
			return rmath.Log2(x)
		}
		return rmath.Log(x) / rmath.Log(base)
	})
}

func absolute(c *rt.Call) value.Value {
	switch x := c.At(0); x.Kind() {
	case value.Logical, value.Integer:
		return value.Ints(value.Map(x.Ints(), func(n int32) int32 { return max(n, -n) })).WithAttrsOf(x).Unbox()
	case value.Complex:
		return c.Do("Mod", x)
	default:
		return mapNumbers(c, x, elementwise(math.Abs), nil)
	}
}
