package distributions

import (
	"math"
	"sort"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var birthdays = []rt.Builtin{
	{
		Name: "pbirthday", Formals: "n, classes = 365, coincident = 2",
		Help:    "Gives the chance that some of n people share a birthday.",
		Example: "pbirthday(23)",
		Fn: func(c *rt.Call) value.Value {
			return value.Float(coincidence(c.Count("n"), c.Count("classes"), c.Count("coincident")))
		},
	},
	{
		Name: "qbirthday", Formals: "prob = 0.5, classes = 365, coincident = 2",
		Help:    "Gives the number of people among whom a shared birthday has a given chance.",
		Example: "qbirthday(0.5)",
		Fn: func(c *rt.Call) value.Value {
			p, classes, k := c.Float("prob"), c.Count("classes"), c.Count("coincident")
			n := classes*(k-1) + 1
			if p < 1 {
				n = 1 + sort.Search(n, func(i int) bool { return coincidence(i+1, classes, k) >= p })
			}
			return value.Float(float64(n))
		},
	},
}

// coincidence is exact for pairs, and otherwise the approximation of Diaconis and Mosteller (1989).
func coincidence(people, classes, alike int) float64 {
	n, c, k := float64(people), float64(classes), float64(alike)
	switch {
	case k < 2 || n > c*(k-1):
		return 1
	case k > n:
		return 0
	case k > 2:
		size := n * rmath.Exp(-n/(c*k)) / rmath.Pow(1-n/(c*(k+1)), 1/k)
		return -math.Expm1(-rmath.Exp(k*rmath.Log(size) - (k-1)*rmath.Log(c) - rmath.LogGamma(k+1)))
	}
	distinct := 1.0
	for i := 0.0; i < n && distinct > 1e-20; i++ {
		distinct *= (c - i) / c
	}
	return 1 - distinct
}
