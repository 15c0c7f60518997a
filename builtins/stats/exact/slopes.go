package exact

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
)

// slope gives the first and second derivatives of a function of one number.
type slope = func(r tape.Rows) (first, second []float64)

// pointwise makes a slope from the derivatives at an argument x with the value y.
func pointwise(f func(x, y float64) (first, second float64)) slope {
	return func(r tape.Rows) (first, second []float64) {
		first, second = r.Vector(), r.Vector()
		y := r.Values()
		for i, x := range r.Input(0) {
			first[i], second[i] = f(x, y[i])
		}
		return first, second
	}
}

// logSlope is that of log(shift + x) / unit.
func logSlope(shift, unit float64) slope {
	shifts, reciprocal, falling := []float64{shift}, []float64{1 / unit}, []float64{-unit}
	return func(r tape.Rows) (first, second []float64) {
		first, second = r.Vector(), r.Vector()
		rmath.Add.To(first, r.Input(0), shifts)
		rmath.Div.To(first, reciprocal, first)
		rmath.Mul.To(second, first, first)
		rmath.Mul.To(second, second, falling)
		return first, second
	}
}

func absoluteSlope(r tape.Rows) (first, second []float64) {
	first = r.Vector()
	for i, x := range r.Input(0) {
		first[i] = math.Copysign(1, x)
	}
	return first, nil
}

// inverseSlope is that of a function whose derivative is sign / sqrt(a + b x^2).
func inverseSlope(sign, a, b float64) slope {
	return pointwise(func(x, _ float64) (float64, float64) {
		d := 1 / math.Sqrt(a+b*x*x)
		return sign * d, -sign * b * x * d * d * d
	})
}

// gammaSlope is that of the derivative of lgamma(x + shift) of the given order.
func gammaSlope(shift, order float64) slope {
	return func(r tape.Rows) (first, second []float64) {
		first, second = r.Vector(), r.Vector()
		for i, x := range r.Input(0) {
			first[i], second[i] = dist.Polygamma(x+shift, order), dist.Polygamma(x+shift, order+1)
		}
		return first, second
	}
}

// exponentialOf is the slope of exp(f), given that of f.
func exponentialOf(inner slope) slope {
	return func(r tape.Rows) (first, second []float64) {
		first, second = inner(r)
		for i, y := range r.Values() {
			first[i], second[i] = y*first[i], y*(second[i]+first[i]*first[i])
		}
		return first, second
	}
}

var slopes = map[string]slope{
	"exp":   func(r tape.Rows) (first, second []float64) { return r.Values(), r.Values() },
	"expm1": pointwise(func(x, _ float64) (float64, float64) { return rmath.Exp(x), rmath.Exp(x) }),
	"log":   logSlope(0, 1), "log1p": logSlope(1, 1), "log2": logSlope(0, math.Ln2), "log10": logSlope(0, math.Ln10),
	"sqrt":  pointwise(func(x, y float64) (float64, float64) { return 0.5 / y, -0.25 / (x * y) }),
	"abs":   absoluteSlope,
	"sin":   pointwise(func(x, y float64) (float64, float64) { return rmath.Cos(x), -y }),
	"cos":   pointwise(func(x, y float64) (float64, float64) { return -rmath.Sin(x), -y }),
	"tan":   pointwise(func(_, y float64) (float64, float64) { return 1 + y*y, 2 * y * (1 + y*y) }),
	"sinh":  pointwise(func(x, y float64) (float64, float64) { return math.Cosh(x), y }),
	"cosh":  pointwise(func(x, y float64) (float64, float64) { return math.Sinh(x), y }),
	"tanh":  pointwise(func(_, y float64) (float64, float64) { return 1 - y*y, -2 * y * (1 - y*y) }),
	"atan":  pointwise(func(x, _ float64) (float64, float64) { return 1 / (1 + x*x), -2 * x / ((1 + x*x) * (1 + x*x)) }),
	"atanh": pointwise(func(x, _ float64) (float64, float64) { return 1 / (1 - x*x), 2 * x / ((1 - x*x) * (1 - x*x)) }),
	"asin":  inverseSlope(1, 1, -1), "acos": inverseSlope(-1, 1, -1), "asinh": inverseSlope(1, 1, 1), "acosh": inverseSlope(1, -1, 1),
	"lgamma": gammaSlope(0, 0), "lfactorial": gammaSlope(1, 0), "digamma": gammaSlope(0, 1), "trigamma": gammaSlope(0, 2),
	"gamma": exponentialOf(gammaSlope(0, 0)), "factorial": exponentialOf(gammaSlope(1, 0)),
}

// apply records the function of one number that has this name in R.
func (t *tracer) apply(name string, x *tape.Node) *tape.Node {
	if x == nil {
		return nil
	}
	if t.functions[name] == nil {
		t.functions[name] = &tape.Function{Map: rt.BuiltinOf(t.c.Provided(name)).Map, Slopes: slopes[name]}
	}
	return t.Apply(t.functions[name], x)
}
