package maths

import (
	"math"
	"sync"

	"mlr/builtins/internal/dist"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var special = []rt.Builtin{
	function("gamma", "Gives the gamma function.", rmath.Gamma, nil),
	withScalar(kernel("lgamma", "Gives the logarithm of the gamma function.", rmath.LogGammaTo, nil), rmath.LogGamma),
	function("digamma", "Gives the derivative of lgamma.", dist.Digamma, nil),
	function("trigamma", "Gives the second derivative of lgamma.", func(x float64) float64 { return dist.Polygamma(x, 1) }, nil),
	shifted("factorial", "Gives the factorial.", rmath.Gamma),
	shifted("lfactorial", "Gives the logarithm of the factorial.", rmath.LogGamma),
	pairFunction("psigamma", "x, deriv = 0L", "Gives a derivative of digamma.", "psigamma(2, 2)", dist.Polygamma),
	pairFunction("beta", "a, b", "Gives the beta function.", "beta(2, 3)", dist.Beta),
	pairFunction("lbeta", "a, b", "Gives the logarithm of the beta function.", "lbeta(2, 3)", dist.LogBeta),
	binomial("choose", "Gives binomial coefficients.", "choose(5, 2)", choose),
	binomial("lchoose", "Gives the logarithm of binomial coefficients.", "lchoose(50, 20)", logChoose),
}

// binomial makes a function of n and a whole k, to which any other k is rounded with a warning.
func binomial(name, help, example string, f func(n, k float64) float64) rt.Builtin {
	b := pairFunction(name, "n, k", help, example, func(n, k float64) float64 {
		if k != math.Floor(k) {
			return math.NaN() // fast paths give up, and leave it to Fn
		}
		return f(n, k)
	})
	b.Fn = func(c *rt.Call) value.Value {
		return mapPairs(c, c.At(0), c.At(1), func(n, k float64) float64 {
			whole := math.RoundToEven(k)
			if math.Abs(k-whole) > 1e-9*max(1, math.Abs(k)) {
				c.Warn("'k' (%.2f) must be integer, rounded to %.0f", k, whole)
			}
			return f(n, whole)
		})
	}
	return b
}

func shifted(name, help string, f func(float64) float64) rt.Builtin {
	b := function(name, help, func(x float64) float64 { return f(x + 1) }, nil)
	b.Group, b.Flags, b.Example = "", 0, name+"(5)"
	b.Fn = func(c *rt.Call) value.Value {
		return mapNumbers(c, c.Do("+", c.At(0), value.Int(0)), b.Map, nil)
	}
	return b
}

// factorials are multiplied out in twice the precision, so that each is rounded once.
var factorials = sync.OnceValue(func() *[171]float64 {
	table, product := new([171]float64), rmath.NewProduct()
	for k := range table {
		product.Times(float64(max(k, 1)))
		table[k] = product.Value()
	}
	return table
})

func choose(n, k float64) float64 {
	whole := n == math.Floor(n)
	if whole && n >= 0 {
		k = min(k, n-k)
	}
	switch {
	case k < 0:
		return 0
	case k > 1100 && n > k:
		return rmath.Exp(logChoose(n, k))
	case k > value.MaxLength/16:
		return math.NaN()
	}
	if whole && n >= 0 && n < 171 { // near enough to round, if it is not too large
		if table := factorials(); table[int(n)]/table[int(k)] < 1e14*table[int(n-k)] {
			return math.RoundToEven(table[int(n)] / table[int(k)] / table[int(n-k)])
		}
	}
	product := rmath.NewProduct()
	for j := 1.0; j <= k; j++ {
		product.Over(j)
		product.Times(n - j + 1)
	}
	if whole {
		return math.Round(product.Value())
	}
	return product.Value()
}

func logChoose(n, k float64) float64 {
	if k < 2 || n <= k || n-k == 1 {
		return rmath.Log(math.Abs(choose(n, k)))
	}
	return -rmath.Log(n+1) - dist.LogBeta(n-k+1, k+1)
}
