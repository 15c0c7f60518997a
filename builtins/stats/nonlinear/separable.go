package nonlinear

import (
	"math"
	"slices"

	"mlr/builtins/internal/fit"
	"mlr/builtins/internal/linalg"
	"mlr/runtime/value"
)

// A separable model gives columns, whose coefficients are found by least squares at each value of the
// other parameters. The steps in those are Golub and Pereyra's (1973).

// project fits the columns to the response, and leaves the point's gradient to be found.
func (m *curve) project(coef []float64, columns linalg.Matrix) *point {
	q := fit.Decompose(columns.ScaledRows(m.roots), fit.Tolerance)
	if q.Rank < q.Cols {
		panic(value.Errorf("singular matrix 'a' in solve").WithHint("the columns on the right of the formula are not independent"))
	}
	linear := q.Coef(m.weighted(m.y))
	p := m.misfit(coef, columns.Apply(linear))
	p.linear, p.basis = linear, q
	return p
}

// separableAt returns the point of a separable model, given the columns and their slopes in each parameter.
func (m *curve) separableAt(coef []float64, columns linalg.Matrix, slopes linalg.Matrix) *point {
	p := m.project(coef, columns)
	n, k, inverse := columns.Rows, columns.Cols, p.basis.RInverse()
	direct, rotated := linalg.New(n, slopes.Cols), linalg.New(n, slopes.Cols)
	for j := range slopes.Cols {
		slope := linalg.Matrix{Rows: n, Cols: k, Data: slopes.Col(j)}.ScaledRows(m.roots)
		copy(direct.Col(j), slope.Apply(p.linear))
		copy(rotated.Col(j), p.basis.Qty(direct.Col(j)))
		copy(rotated.Col(j), inverse.Cross(slope.Cross(linalg.Column(p.residuals))).Data)
	}
	p.gradient, p.qr, p.target = direct.Beside(columns.ScaledRows(m.roots)), fit.Decompose(rotated, fit.Tolerance), p.basis.Qty(p.residuals)
	return p
}

// all returns the parameters, followed by the coefficients of any columns.
func (p *point) all() []float64 { return slices.Concat(p.coef, p.linear) }

// separableOffset is the relative offset from the columns and their slopes, as a ratio of mean squares.
// With one column R's looks along the first parameter alone, and so stops sooner; this does the same.
func (m *curve) separableOffset(p *point) float64 {
	n, all, tangents := len(m.y), p.gradient.Cols, p.gradient.Clone()
	if len(p.linear) == 1 {
		tangents = tangents.Columns([]int{0, all - 1})
	}
	q := fit.Decompose(tangents, fit.Tolerance)
	effects := q.Qty(p.residuals)
	floor := float64(n-all) * math.Pow(m.control.Number("scaleOffset"), 2)
	return math.Sqrt(fit.SumSquares(effects[:q.Rank], nil) / (floor + fit.SumSquares(effects[q.Rank:], nil)) * float64(max(1, n-all)) / float64(all))
}
