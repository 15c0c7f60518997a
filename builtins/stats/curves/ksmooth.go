package curves

import (
	"slices"

	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var smoothers = []rt.Builtin{{
	Name: "ksmooth", Formals: `x, y, kernel = c("box", "normal"), bandwidth = 0.5, range.x = range(x), n.points = max(100L, length(x)), x.points`,
	Help:    "Smooths a scatter plot by the Nadaraya-Watson kernel average.",
	Example: "ksmooth(1:5, c(2, 4, 3, 6, 5), bandwidth = 2, x.points = 2:4)",
	Fn:      ksmooth,
}}

func ksmooth(c *rt.Call) value.Value {
	data, ends := readPoints(c), c.Floats("range.x")
	if moments.HasMissing(data.x) || len(ends) != 2 {
		panic(rt.Invalid("x"))
	}
	data = data.sorted()
	at := moments.Grid(ends[0], ends[1], c.Count("n.points"))
	if c.Has("x.points") {
		at = moments.Sorted(moments.Known(c.Floats("x.points")))
	}
	// Either kernel has its quartiles a quarter of the bandwidth from its centre.
	reach, weight := c.Float("bandwidth")/2, func(float64) float64 { return 1 }
	if c.Choice("kernel") == "normal" {
		sd := 0.3706506 * c.Float("bandwidth")
		reach, weight = 4*sd, func(distance float64) float64 { return rmath.Exp(-0.5 * (distance / sd) * (distance / sd)) }
	}
	return points{at, value.Map(at, func(x float64) float64 {
		c.Poll()
		var top, bottom float64
		for i, _ := slices.BinarySearch(data.x, x-reach); i < len(data.x) && data.x[i] <= x+reach; i++ {
			w := weight(data.x[i] - x)
			top, bottom = top+w*data.y[i], bottom+w
		}
		if bottom == 0 {
			return value.NAFloat
		}
		return top / bottom
	})}.value()
}
