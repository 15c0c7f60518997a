package grammar

import (
	"math"

	"mlr/builtins/graphics/canvas"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// transformName reads a transformation, given by name or as an object of package scales.
func (o options) transformName(option string) string {
	if o.get(option).IsList() {
		return o.part(option).str("name", "")
	}
	return o.str(option, "identity")
}

// transformation returns the functions of a transformation, which may be the user's own.
func (o options) transformation(option string) (forward, inverse func(float64) float64) {
	if o.get(option).Field("inverse").IsNull() {
		return transformation(o.transformName(option))
	}
	own := o.part(option)
	onNumbers := func(fn value.Value) func(float64) float64 {
		return func(x float64) float64 {
			return canvas.Cycle[float64](vec.Floats(o.c, o.c.Invoke(fn, value.Float(x)))).At(0)
		}
	}
	return onNumbers(own.function("transform")), onNumbers(own.function("inverse"))
}

func transformation(name string) (forward, inverse func(float64) float64) {
	same, negated := func(x float64) float64 { return x }, func(x float64) float64 { return -x }
	switch name {
	case "identity":
		return same, same
	case "reverse":
		return negated, negated
	case "log10":
		return math.Log10, func(x float64) float64 { return math.Pow(10, x) }
	case "log":
		return math.Log, math.Exp
	case "log2":
		return math.Log2, math.Exp2
	case "log1p":
		return math.Log1p, math.Expm1
	case "pseudo_log":
		return func(x float64) float64 { return math.Asinh(x / 2) }, func(x float64) float64 { return 2 * math.Sinh(x) }
	case "exp":
		return math.Exp, math.Log
	case "sqrt":
		return math.Sqrt, func(x float64) float64 { return max(x, 0) * x }
	case "reciprocal":
		return func(x float64) float64 { return 1 / x }, func(x float64) float64 { return 1 / x }
	case "probit":
		return func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }, func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }
	case "logit":
		return func(p float64) float64 { return math.Log(p / (1 - p)) }, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	}
	panic(value.Errorf("mlr does not support the transformation \"%s\"", name))
}
