package mvtnorm

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/quadrature"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func between(low, high float64) float64 {
	return dist.PNorm(high, 0, 1, dist.Lower) - dist.PNorm(low, 0, 1, dist.Lower)
}

// excess returns how much a correlation adds to the probability below a corner (Plackett 1954).
func excess(h, k, correlation float64) float64 {
	if math.IsInf(h, 0) || math.IsInf(k, 0) {
		return 0
	}
	density := func(angle float64) float64 {
		sin, cos := math.Sincos(angle)
		return math.Exp(-(h*h-2*h*k*sin+k*k)/(2*cos*cos)) / (2 * math.Pi)
	}
	return quadrature.Integrate(func(x []float64) []float64 { return value.Map(x, density) }, 0, math.Asin(correlation),
		quadrature.Request{AbsTol: 1e-15, RelTol: 1e-12, MaxPanels: 100}).Value
}

// readRectangle returns the standardised limits and the correlations.
func readRectangle(c *rt.Call) (low, high []float64, r linalg.Matrix) {
	p, spread := max(c.Arg("lower").Len(), c.Arg("upper").Len(), c.Arg("mean").Len()), c.Arg("corr")
	if spread.IsNull() {
		spread = c.Arg("sigma")
	}
	sigma := linalg.Identity(p, p)
	if !spread.IsNull() {
		sigma = linalg.Of(vec.As(c, spread, value.Double))
	}
	if sigma.Rows != sigma.Cols || sigma.Rows < max(p, 1) || !sigma.IsFinite() || !isSymmetric(sigma) {
		panic(value.Errorf("the limits need a symmetric matrix 'corr' or 'sigma' of their own size"))
	}
	standardised := func(name string) []float64 {
		if c.Arg(name).Len() == 0 || c.Arg("mean").Len() == 0 {
			panic(value.Errorf("'%s' and 'mean' must not be empty", name))
		}
		centred := c.Do("-", vec.Recycle(c.Arg(name), sigma.Rows), c.Arg("mean"))
		return c.Do("/", centred, c.Do("sqrt", c.Do("diag", sigma.Clone().Value(nil, nil)))).Floats()
	}
	return standardised("lower"), standardised("upper"), linalg.Of(c.Do("cov2cor", sigma.Clone().Value(nil, nil)))
}

func pmvnorm(c *rt.Call) value.Value {
	low, high, r := readRectangle(c)
	p, bound, message := 1.0, 0.0, "Normal Completion"
	for i := range low {
		if !(low[i] <= high[i]) {
			panic(value.Errorf("at least one element of 'lower' is larger than 'upper', or is missing"))
		}
		p *= between(low[i], high[i])
	}
	switch {
	case r.Rows == 2 && math.Abs(r.At(0, 1)) <= 1:
		rho := r.At(0, 1)
		p, bound = p+excess(high[0], high[1], rho)-excess(low[0], high[1], rho)-excess(high[0], low[1], rho)+excess(low[0], low[1], rho), 1e-15
	case r.Norm1() > 1+1e-12:
		panic(c.Unsupported("more than two correlated variables"))
	}
	out := value.Float(p)
	if r.Rows == 1 {
		out, message = out.WithNames([]string{"upper"}), "univariate: using pnorm"
	}
	if !c.Bool("keepAttr") {
		return out
	}
	return out.WithAttr("error", value.Float(bound)).WithAttr("msg", value.Str(message))
}
