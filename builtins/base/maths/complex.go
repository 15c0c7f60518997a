package maths

import (
	"math/cmplx"
	"slices"

	"mlr/builtins/internal/minimize"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var complexNumbers = []rt.Builtin{
	part("Re", "real part", func(z complex128) float64 { return real(z) }),
	part("Im", "imaginary part", func(z complex128) float64 { return imag(z) }),
	part("Mod", "modulus", cmplx.Abs),
	part("Arg", "angle", cmplx.Phase),
	{
		Name: "Conj", Formals: "z", Flags: rt.Primitive, Group: "Complex",
		Help: "Gives the complex conjugate.", Example: "Conj(1 + 2i)",
		Fn: func(c *rt.Call) value.Value {
			return mapNumbers(c, c.At(0), func(dst, x []float64) { copy(dst, x) }, cmplx.Conj)
		},
	},
	{
		Name: "complex", Formals: "length.out = 0L, real = numeric(), imaginary = numeric(), modulus = 1, argument = 0",
		Help: "Makes complex numbers from their parts.", Example: "complex(real = 1, imaginary = 2)",
		Fn: makeComplex,
	},
	{
		Name: "polyroot", Formals: "z",
		Help: "Finds the roots of a polynomial, given its coefficients from the constant up.", Example: "polyroot(c(6, -5, 1))",
		Fn: polyroot,
	},
}

func part(name, what string, f func(complex128) float64) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "z", Flags: rt.Primitive, Group: "Complex",
		Help: "Gives the " + what + " of complex numbers.", Example: name + "(3 + 4i)",
		Fn: func(c *rt.Call) value.Value {
			z := c.At(0)
			if !z.IsNumber() && z.Kind() != value.Complex {
				panic(value.Errorf("non-numeric argument to function"))
			}
			return value.Floats(value.Map(z.Complexes(), f)).WithAttrsOf(z)
		},
	}
}

func makeComplex(c *rt.Call) value.Value {
	first, second, join := c.Floats("real"), c.Floats("imaginary"), func(x, y float64) complex128 { return complex(x, y) }
	if c.Has("modulus") || c.Has("argument") {
		first, second, join = c.Floats("modulus"), c.Floats("argument"), cmplx.Rect
	}
	out := value.Alloc[complex128](max(c.Count("length.out"), len(first), len(second)))
	orZero := func(x []float64) []float64 { return append(slices.Clip(x), 0)[:max(1, len(x))] }
	return value.Complexes(vec.Zip(out, orZero(first), orZero(second), join))
}

func polyroot(c *rt.Call) value.Value {
	coefficients := slices.Clone(vec.As(c, c.At(0), value.Complex).Complexes())
	if slices.ContainsFunc(coefficients, func(z complex128) bool { return cmplx.IsNaN(z) || cmplx.IsInf(z) }) {
		panic(value.Errorf("invalid polynomial coefficient"))
	}
	for len(coefficients) > 0 && coefficients[len(coefficients)-1] == 0 {
		coefficients = coefficients[:len(coefficients)-1]
	}
	slices.Reverse(coefficients)
	roots, ok := minimize.PolynomialRoots(coefficients, c.Poll)
	if !ok {
		panic(value.Errorf("root finding failed"))
	}
	return value.Complexes(roots)
}
