package maths

import (
	"math"
	"math/cmplx"
	"slices"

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

// polyroot finds the roots from the smallest up by Laguerre's method, dividing each one out.
func polyroot(c *rt.Call) value.Value {
	coefficients := slices.Clone(vec.As(c, c.At(0), value.Complex).Complexes())
	if slices.ContainsFunc(coefficients, func(z complex128) bool { return cmplx.IsNaN(z) || cmplx.IsInf(z) }) {
		panic(value.Errorf("invalid polynomial coefficient"))
	}
	for len(coefficients) > 0 && coefficients[len(coefficients)-1] == 0 {
		coefficients = coefficients[:len(coefficients)-1]
	}
	var roots []complex128
	for ; len(coefficients) > 1; coefficients = coefficients[1:] {
		c.Poll()
		root := laguerre(coefficients)
		for i := len(coefficients) - 2; i >= 0; i-- {
			coefficients[i] += root * coefficients[i+1]
		}
		roots = append(roots, root)
	}
	return value.Complexes(roots)
}

func laguerre(coefficients []complex128) complex128 {
	degree := complex(float64(len(coefficients)-1), 0)
	z := cmplx.Rect(1e-3*math.Pow(cmplx.Abs(coefficients[0]/coefficients[len(coefficients)-1]), 1/real(degree)), 0.9)
	for step := 1; step <= 200; step++ {
		var p, slope, curve complex128
		for _, coefficient := range slices.Backward(coefficients) {
			p, slope, curve = p*z+coefficient, slope*z+p, curve*z+slope
		}
		if p == 0 {
			break
		}
		g := slope / p
		root := cmplx.Sqrt((degree - 1) * (degree*(g*g-2*curve/p) - g*g))
		if cmplx.Abs(g-root) > cmplx.Abs(g+root) {
			root = -root
		}
		move := degree / (g + root)
		if step%20 == 0 || cmplx.IsNaN(move) || cmplx.IsInf(move) { // break out of a cycle
			move = cmplx.Rect(0.5*cmplx.Abs(z)+1/float64(step), float64(step))
		}
		if z -= move; cmplx.Abs(move) <= 1e-16*cmplx.Abs(z) {
			break
		}
	}
	return z
}
