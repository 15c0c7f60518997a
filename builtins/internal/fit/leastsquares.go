package fit

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Regression is a weighted least-squares problem with its matrix decomposed.
type Regression struct {
	*QR
	Used []int // the rows of positive weight, or nil if all are

	roots  []float64     // of the weights of the used rows, or nil
	unused linalg.Matrix // the whole matrix, kept when some rows have no weight
}

// Solution is the fit of one response.
type Solution struct {
	Coef      []float64 // NA for an aliased column
	Effects   []float64
	Residuals []float64 // not weighted, for every row
}

// NewRegression decomposes x, which it overwrites. The weights may be nil.
func NewRegression(x linalg.Matrix, weights []float64, tol float64) *Regression {
	r := &Regression{}
	if slices.Contains(weights, 0) {
		r.Used, r.unused = Where(len(weights), func(i int) bool { return weights[i] != 0 }), x
		x, weights = x.TakeRows(r.Used), Take(weights, r.Used)
	}
	if weights != nil {
		r.roots = value.Map(weights, math.Sqrt)
		rmath.Each(x.Cols, x.Rows, func(j int) { rmath.Mul.To(x.Col(j), x.Col(j), r.roots) })
	}
	r.QR = Decompose(x, tol)
	return r
}

// Solve fits a response.
func (r *Regression) Solve(y []float64) Solution {
	z := y
	if r.Used != nil {
		z = Take(y, r.Used)
	}
	if r.roots != nil {
		z = slices.Clone(z)
		rmath.Mul.To(z, z, r.roots)
	}
	s := Solution{Effects: r.Qty(z)}
	kept := r.BackSolve(s.Effects)
	s.Coef, s.Residuals = r.Unpivot(kept, value.NAFloat), r.ResidOfEffects(s.Effects)
	for i, root := range r.roots {
		s.Residuals[i] /= root
	}
	if r.Used != nil {
		all := Difference(y, r.unused.Apply(r.Unpivot(kept, 0)))
		for i, row := range r.Used {
			all[row] = s.Residuals[i]
		}
		s.Residuals = all
	}
	return s
}

// ResidualSquares returns the weighted residual sum of squares of y on x, which it overwrites, and
// the rank of x.
func ResidualSquares(x linalg.Matrix, y, weights []float64) (rss float64, rank int) {
	r := NewRegression(x, weights, Tolerance)
	return SumSquares(r.Solve(y).Residuals, weights), r.Rank
}

// Difference returns a copy of x less y, which may be nil.
func Difference(x, y []float64) []float64 {
	out := slices.Clone(x)
	rmath.Axpy(-1, y, out)
	return out
}

// Condensed returns a problem with one row more than x has columns, in which any set of the columns
// leaves the same sum of squares. It returns the given one if that would not repay so many fits, or if
// columns are aliased or fit exactly, where rounding decides among equal models.
func Condensed(x linalg.Matrix, y, weights []float64, fits int) (linalg.Matrix, []float64, []float64) {
	if fits > 3 && x.Rows >= max(100, 3*x.Cols) {
		if r := NewRegression(x.Beside(linalg.Column(y)), weights, Tolerance); r.Rank > x.Cols {
			both := r.R(r.Rank)
			return both.Columns(vec.Positions(x.Cols)), both.Col(x.Cols), nil
		}
	}
	return x, y, weights
}
