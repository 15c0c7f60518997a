package model

import (
	"math"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Estimates is the coefficients of any model that are not aliased, with their covariance.
type Estimates struct {
	Names      []string
	Coef       []float64
	Covariance linalg.Matrix
}

// EstimatesOf reads a model. source is NULL for the model's own covariance, a matrix, or a function
// to call on the model and args.
func EstimatesOf(c *rt.Call, m, source value.Value, args value.Items) *Estimates {
	if source.IsNull() {
		source = c.Do("vcov", m)
	} else if source.IsFunction() {
		source = c.InvokeWith(source, value.Of(m).Join(args))
	}
	coef := c.Do("coef", m)
	if m.Inherits("multinom") && coef.IsMatrix() { // it has a row for each category, and others a column for each response
		coef = linalg.Of(coef).T().Value(nil, nil)
	}
	if coef.IsMatrix() {
		coef = coef.Bare().WithNames(source.DimNames(0))
	}
	coef = WithoutNA(coef)
	positions, covariance := vec.Positions(coef.Len()), linalg.Of(source)
	if source.DimNames(0) != nil && coef.Names() != nil {
		positions = vec.MatchNames(coef.Names(), source.DimNames(0))
	}
	for _, j := range positions {
		if j < 0 || j >= min(covariance.Rows, covariance.Cols) {
			panic(value.Errorf("the covariance matrix does not match the coefficients"))
		}
	}
	return &Estimates{coef.Names(), coef.Floats(), covariance.Block(positions)}
}

// Wald returns the statistic for the hypothesis that the coefficients at some positions are all 0.
func (e *Estimates) Wald(positions []int) float64 {
	return fit.InverseForm(e.Covariance.Block(positions), fit.Take(e.Coef, positions))
}

// ResidualDF returns a model's residual degrees of freedom, which are infinite if it has none to give.
func ResidualDF(c *rt.Call, m value.Value) float64 {
	if df := Number(c.Do("df.residual", m)); df > 0 {
		return df
	}
	return math.Inf(1)
}
