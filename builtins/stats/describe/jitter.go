package describe

import (
	"cmp"
	"math"
	"slices"

	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var jittering = []rt.Builtin{{
	Name: "jitter", Formals: "x, factor = 1, amount = NULL",
	Help:    "Adds a little uniform noise, to separate equal values in a plot.",
	Example: "jitter(c(1, 1, 2, 2))",
	Fn:      jitter,
}}

func jitter(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.Len() == 0 {
		return x
	}
	if !x.IsNumber() || x.IsFactor() || x.Kind() == value.Logical {
		panic(value.Errorf("'x' must be numeric"))
	}
	finite := moments.Sorted(slices.DeleteFunc(slices.Clone(x.Floats()), func(v float64) bool { return !value.IsFinite(v) }))
	if len(finite) == 0 {
		return x
	}
	span := cmp.Or(finite[len(finite)-1]-finite[0], math.Abs(finite[0]), 1)
	var amount float64
	if c.Arg("amount").IsNull() {
		amount = c.Float("factor") / 5 * smallestGap(c, finite, span)
	} else {
		amount = cmp.Or(c.Float("amount"), c.Float("factor")*(span/50))
	}
	return vec.Binary(c, vec.Add, x, c.Do("runif", value.Int(x.Len()), value.Float(-amount), value.Float(amount)))
}

// smallestGap returns the least distance between sorted values that differ in the first four digits of their span.
func smallestGap(c *rt.Call, sorted []float64, span float64) float64 {
	rounded := c.Do("round", value.Floats(sorted), value.Float(3-math.Floor(math.Log10(span))))
	distinct := slices.Compact(slices.Clone(rounded.Floats()))
	if len(distinct) == 1 {
		return math.Abs(cmp.Or(distinct[0], span)) / 10
	}
	gap := math.Inf(1)
	for i, x := range distinct[1:] {
		gap = min(gap, x-distinct[i])
	}
	return gap
}
