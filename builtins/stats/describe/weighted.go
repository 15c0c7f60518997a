package describe

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var weighted = []rt.Builtin{
	{
		Name: "weighted.mean", Formals: "x, w, ..., na.rm = FALSE", Flags: rt.Generic | rt.Pure,
		Help:    "Gives the mean of x with the weights w.",
		Example: "weighted.mean(c(70, 90), c(1, 3))",
		Fn:      weightedMean,
	},
	{
		Name: "cov.wt", Formals: `x, wt = rep(1/nrow(x), nrow(x)), cor = FALSE, center = TRUE, method = c("unbiased", "ML")`,
		Help:    "Gives the weighted means and covariances of a matrix's columns.",
		Example: "cov.wt(cbind(1:4, c(2, 1, 4, 6)), wt = c(1, 1, 2, 2))",
		Fn:      weightedCovariance,
	},
}

func weightedMean(c *rt.Call) value.Value {
	if !c.Has("w") {
		return c.DoWith("mean", value.Of(c.Arg("x")).With("na.rm", c.Arg("na.rm")))
	}
	if !c.Arg("x").IsNumber() && !c.Arg("x").IsNull() || c.Arg("x").IsFactor() {
		panic(value.Errorf("non-numeric argument to binary operator"))
	}
	x, w, drop := c.Floats("x"), c.Floats("w"), c.Bool("na.rm")
	if len(x) != len(w) {
		panic(value.Errorf("'x' and 'w' must have the same length"))
	}
	var top, bottom rmath.Accumulator
	for i, xi := range x {
		if w[i] != 0 && !(drop && math.IsNaN(xi)) {
			top, bottom = top.Plus(float64(xi*w[i])), bottom.Plus(w[i])
		}
	}
	return likeTime(value.Float(top.Value()/bottom.Value()), c.Arg("x"))
}

func weightedCovariance(c *rt.Call) value.Value {
	x := readVariables(c, "x", false)
	switch {
	case !x.isMatrix:
		panic(value.Errorf("'x' must be a matrix or a data frame"))
	case slices.ContainsFunc(x.columns, func(column []float64) bool { return !value.IsFinite(rmath.Sum(column)) }):
		panic(value.Errorf("'x' must contain finite values only"))
	}
	weights := rowWeights(c, x.rows)
	centres, scaled := weightedCentres(c, x, weights), linalg.New(x.rows, len(x.columns))
	divisor := 1.0
	if c.Choice("method") == "unbiased" {
		divisor -= rmath.Dot(weights, weights)
	}
	roots := heap.Unset[float64](x.rows)
	rmath.Div.To(roots, weights, []float64{divisor})
	rmath.SqrtTo(roots, roots)
	for j, column := range x.columns {
		rmath.Sub.To(scaled.Col(j), column, []float64{centres.FloatAt(j % centres.Len())})
		rmath.Mul.To(scaled.Col(j), scaled.Col(j), roots)
	}
	covariance := linalg.CrossProduct(scaled, scaled).Value(nil, nil).WithDimNames(x.names, x.names)
	out := value.Named("cov", covariance).With("center", centres).With("n.obs", value.Int(x.rows))
	if c.Has("wt") {
		out.Add("wt", value.Floats(weights))
	}
	if c.Bool("cor") {
		out.Add("cor", toCorrelations(c, covariance))
	}
	return out.List()
}

// rowWeights returns the argument wt scaled to sum to one.
func rowWeights(c *rt.Call, rows int) []float64 {
	weights := slices.Repeat([]float64{1}, rows)
	if c.Has("wt") {
		weights = c.Floats("wt")
	}
	total := rmath.Sum(weights)
	switch {
	case len(weights) != rows:
		panic(value.Errorf("length of 'wt' must equal the number of rows in 'x'"))
	case !(total > 0) || slices.ContainsFunc(weights, func(w float64) bool { return w < 0 }):
		panic(value.Errorf("weights must be non-negative and not all zero"))
	}
	return value.Map(weights, func(w float64) float64 { return w / total })
}

func weightedCentres(c *rt.Call, x variables, weights []float64) value.Value {
	switch given := c.Arg("center"); {
	case given.Kind() != value.Logical && len(c.Floats("center")) != len(x.columns):
		panic(value.Errorf("length of 'center' must equal the number of columns in 'x'"))
	case given.Kind() != value.Logical:
		return given
	case !c.Bool("center"):
		return value.Float(0)
	}
	return value.Floats(value.Map(x.columns, func(column []float64) float64 { return rmath.Dot(weights, column) })).WithNames(x.names)
}
