// Package numderiv has the numerical derivatives of R's numDeriv package.
package numderiv

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const firstOrderFormals = `func, x, method = "Richardson", side = NULL, method.args = list(), ...`

// Module is the numDeriv package.
var Module = rt.Module{Package: "numDeriv", Builtins: [][]rt.Builtin{{
	{
		Name: "grad", Formals: firstOrderFormals, Unsupported: "side",
		Help:    "Estimates the gradient of a function.",
		Example: "grad(function(p) sum(p^2), c(1, 2))",
		Fn:      grad,
	},
	{
		Name: "jacobian", Formals: firstOrderFormals, Unsupported: "side",
		Help:    "Estimates the first derivatives of a function with several results.",
		Example: "jacobian(function(p) c(sum(p), prod(p)), c(1, 2))",
		Fn: func(c *rt.Call) value.Value {
			d := newDifferencer(c, 1e-4)
			return value.Floats(d.jacobian()).WithDim(len(d.centre), len(d.x))
		},
	},
	{
		Name: "hessian", Formals: `func, x, method = "Richardson", method.args = list(), ...`, Unsupported: "method",
		Help:    "Estimates the second derivatives of a function.",
		Example: "hessian(function(p) sum(p^3), c(1, 2))",
		Fn:      hessian,
	},
}}}

// A differencer takes differences at shrinking steps, and extrapolates them by Richardson's method
// (Fornberg and Sloan 1994).
type differencer struct {
	f         func(x []float64) []float64
	x, centre []float64
	steps     []float64 // the first along each axis
	rounds    int
	shrink    float64
	forward   bool // one forward difference is all that is wanted
}

func newDifferencer(c *rt.Call, share float64) *differencer {
	setting := func(name string, otherwise float64) float64 {
		if given := vec.As(c, c.Opt("method.args"), value.List).Field(name); given.Len() > 0 {
			return vec.Floats(c, given)[0]
		}
		return otherwise
	}
	method, call, model := c.Choice("method", "Richardson", "simple", "complex"), c.Callback(c.Function("func"), "func(x, ...)"), c.Arg("x")
	if method == "complex" {
		panic(c.Unsupported(`method = "complex"`))
	}
	d := &differencer{x: c.Floats("x"), rounds: int(min(max(setting("r", 4), 1), 100)), shrink: setting("v", 2), forward: method == "simple"}
	d.f = func(x []float64) []float64 {
		y := vec.Floats(c, call.Call(value.Floats(x).WithAttrsOf(model)))
		if d.centre != nil && len(y) != len(d.centre) {
			panic(value.Errorf("the function's results differ in length"))
		}
		return y
	}
	d.centre, d.steps = d.f(slices.Clone(d.x)), value.Map(d.x, func(x float64) float64 {
		switch step := math.Abs(setting("d", share) * x); {
		case d.forward:
			return setting("eps", 1e-4)
		case math.Abs(x) < setting("zero.tol", math.Sqrt(0x1p-52/7e-7)):
			return step + setting("eps", 1e-4)
		default:
			return step
		}
	})
	return d
}

// at evaluates the function with some axes moved by a multiple of their steps.
func (d *differencer) at(multiple float64, axes ...int) []float64 {
	x := slices.Clone(d.x)
	for _, i := range axes {
		x[i] += multiple * d.steps[i]
	}
	return d.f(x)
}

// extrapolate returns the limit of estimates whose error is even in the step.
func (d *differencer) extrapolate(estimate func(multiple float64) []float64) []float64 {
	table := make([][]float64, d.rounds)
	for k, multiple := 0, 1.0; k < d.rounds; k, multiple = k+1, multiple/d.shrink {
		table[k] = estimate(multiple)
	}
	for weight := 4.0; len(table) > 1; weight, table = 4*weight, table[:len(table)-1] {
		for k, finer := range table[1:] {
			vec.Zip(table[k], finer, table[k], func(a, b float64) float64 { return (float64(a*weight) - b) / (weight - 1) })
		}
	}
	return table[0]
}

// slopes returns the change in each result when the axes move together, over their steps.
func (d *differencer) slopes(steps []float64, axes ...int) []float64 {
	quotients := func(above, below []float64, width float64) []float64 {
		out := make([]float64, len(above))
		for k := range out {
			out[k] = (above[k] - below[k]) / (width * steps[k%len(steps)])
		}
		return out
	}
	if d.forward {
		return quotients(d.at(1, axes...), d.centre, 1)
	}
	return d.extrapolate(func(m float64) []float64 { return quotients(d.at(m, axes...), d.at(-m, axes...), 2*m) })
}

func (d *differencer) jacobian() (cells []float64) {
	for i := range d.x {
		cells = append(cells, d.slopes(d.steps[i:i+1], i)...)
	}
	return cells
}

func grad(c *rt.Call) value.Value {
	switch d := newDifferencer(c, 1e-4); len(d.centre) {
	case 1:
		return value.Floats(d.jacobian())
	case len(d.x): // a function that works element by element
		return value.Floats(d.slopes(d.steps, vec.Positions(len(d.x))...))
	}
	panic(value.Errorf("grad assumes a scalar valued function."))
}

func hessian(c *rt.Call) value.Value {
	d := newDifferencer(c, 0.1)
	if len(d.centre) != 1 {
		panic(value.Errorf("Richardson method for hessian assumes a scalar valued function."))
	}
	n := len(d.x)
	h := value.Alloc[float64](n * n)
	for i := range n {
		for j := i; j >= 0; j-- {
			h[i*n+j] = d.extrapolate(func(m float64) []float64 {
				u, v := m*d.steps[i], m*d.steps[j]
				if i == j {
					return []float64{(d.at(m, i)[0] - 2*d.centre[0] + d.at(-m, i)[0]) / (u * u)}
				}
				return []float64{(d.at(m, i, j)[0] - 2*d.centre[0] + d.at(-m, i, j)[0] - h[i*n+i]*(u*u) - h[j*n+j]*(v*v)) / (2 * u * v)}
			})[0]
			h[j*n+i] = h[i*n+j]
		}
	}
	return value.Floats(h).WithDim(n, n)
}
