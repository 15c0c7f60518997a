package maths

import (
	"math"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// The rounding functions of package math are one instruction only when they are called by name.
var rounding = []rt.Builtin{
	withScalar(kernel("floor", "Rounds down to a whole number.", rmath.Down.To, nil), func(x float64) float64 { return math.Floor(x) }),
	withScalar(kernel("ceiling", "Rounds up to a whole number.", rmath.Up.To, nil), func(x float64) float64 { return math.Ceil(x) }),
	{
		Name: "trunc", Formals: "x, ...", Flags: rt.Primitive, Group: "Math",
		Help: "Rounds toward zero.", Example: "trunc(c(-1.7, 1.7))",
		Fn:  func(c *rt.Call) value.Value { return mapNumbers(c, c.At(0), rmath.TowardZero.To, nil) },
		Map: rmath.TowardZero.To, Scalar: func(x float64) float64 { return math.Trunc(x) },
	},
	{
		Name: "round", Formals: "x, digits = 0, ...", Flags: rt.Primitive, Group: "Math",
		Help: "Rounds to a number of decimal places, with halves going to the even digit.", Example: "round(pi, 2)",
		Fn: func(c *rt.Call) value.Value {
			c.RefuseNamedDots() // they are for methods
			return roundWith(c, c.At(0), c.At(1), rmath.Round)
		},
		Map: rmath.Nearest.To, Scalar: func(x float64) float64 { return math.RoundToEven(x) }, Kernel: pairKernel(rmath.Round),
	},
	{
		Name: "signif", Formals: "x, digits = 6", Flags: rt.Primitive, Group: "Math",
		Help: "Rounds to a number of significant digits.", Example: "signif(123456, 2)",
		Fn: func(c *rt.Call) value.Value { return roundWith(c, c.At(0), c.At(1), rmath.Signif) },
	},
	{
		Name: "zapsmall", Formals: `x, digits = getOption("digits"), mFUN = function(x, ina) max(abs(x[!ina])), min.d = 0L`, Unsupported: "mFUN",
		Help: "Rounds so that numbers that are tiny beside the largest become zero.", Example: "zapsmall(c(1, 1e-20))",
		Fn: zapSmall,
	},
}

func roundWith(c *rt.Call, x, digits value.Value, round func(x, digits float64) float64) value.Value {
	if places, ok := digits.UnboxedNumber(); ok && x.Len() > 1 && x.IsNumber() && !math.IsNaN(places) {
		return mapNumbers(c, x, elementwise(func(v float64) float64 { return round(v, places) }), nil)
	}
	if x.Kind() != value.Complex {
		return mapPairs(c, x, digits, round)
	}
	places := c.Float("digits")
	return value.Complexes(value.Map(x.Complexes(), func(z complex128) complex128 {
		return complex(round(real(z), places), round(imag(z), places))
	})).WithAttrsOf(x)
}

func zapSmall(c *rt.Call) value.Value {
	x, digits, largest := c.At(0), c.Float("digits"), 0.0
	if !x.IsNumber() && x.Kind() != value.Complex {
		panic(value.Errorf("invalid type of argument"))
	}
	for _, z := range x.Complexes() {
		if size := math.Hypot(real(z), imag(z)); size > largest {
			largest = size
		}
	}
	if largest > 0 {
		digits = max(c.Float("min.d"), digits-rmath.Log10(largest))
	}
	return c.Do("round", x, value.Float(digits))
}
