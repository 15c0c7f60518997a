// Package linalg is dense linear algebra on column-major matrices. Products, LU and Cholesky are its
// own; the other decompositions are gonum's LAPACK, over a BLAS that uses those products.
package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Matrix is stored column by column, as in R.
type Matrix struct {
	Rows, Cols int
	Data       []float64
}

// New returns a matrix of zeros.
//
//go:noinline
func New(rows, cols int) Matrix { return Matrix{rows, cols, value.Alloc[float64](rows * cols)} }

// Column returns a matrix of one column over x.
func Column(x []float64) Matrix { return Matrix{len(x), 1, x} }

// Identity returns the first cols columns of the identity matrix.
func Identity(rows, cols int) Matrix {
	m := New(rows, cols)
	for j := range min(rows, cols) {
		m.Set(j, j, 1)
	}
	return m
}

// Of returns a read-only view of a numeric matrix, or of a vector as one column.
func Of(v value.Value) Matrix {
	if dim := v.Attr("dim"); dim.Len() == 2 {
		return Matrix{int(dim.IntAt(0)), int(dim.IntAt(1)), v.Floats()}
	}
	return Matrix{v.Len(), 1, v.Floats()}
}

// Value returns an R matrix that takes over m's data.
func (m Matrix) Value(rowNames, colNames []string) value.Value {
	return value.Floats(m.Data).WithDim(m.Rows, m.Cols).WithDimNames(rowNames, colNames)
}

// Col returns column j, which shares m's storage.
func (m Matrix) Col(j int) []float64 { return m.Data[j*m.Rows : (j+1)*m.Rows : (j+1)*m.Rows] }

// At returns one element.
func (m Matrix) At(i, j int) float64 { return m.Data[j*m.Rows+i] }

// Set stores one element.
func (m Matrix) Set(i, j int, x float64) { m.Data[j*m.Rows+i] = x }

// Clone returns a copy of m.
//
//go:noinline
func (m Matrix) Clone() Matrix { return Matrix{m.Rows, m.Cols, heap.Clone(m.Data)} }

// T returns the transpose, as a copy.
func (m Matrix) T() Matrix { return Matrix{m.Cols, m.Rows, Transpose(m.Data, m.Rows, m.Cols)} }

// IsFinite reports whether no element is missing or infinite.
func (m Matrix) IsFinite() bool {
	return value.IsFinite(rmath.Dot(m.Data, m.Data)) || !slices.ContainsFunc(m.Data, func(x float64) bool { return !value.IsFinite(x) })
}

// Norm1 returns the largest absolute column sum.
func (m Matrix) Norm1() float64 {
	norm := 0.0
	for j := range m.Cols {
		sum := 0.0
		for _, x := range m.Col(j) {
			sum += math.Abs(x)
		}
		norm = max(norm, sum)
	}
	return norm
}

// rowMajor returns a copy of m in gonum's layout.
func (m Matrix) rowMajor() blas64.General { return m.T().asTranspose() }

// asTranspose returns m's own storage, which gonum reads as m's transpose.
func (m Matrix) asTranspose() blas64.General {
	useFastBLAS()
	return blas64.General{Rows: m.Cols, Cols: m.Rows, Stride: max(1, m.Rows), Data: m.Data}
}

func fromRowMajor(g blas64.General) Matrix { return Matrix{g.Cols, g.Rows, g.Data}.T() }

// withWork runs a LAPACK routine twice: to ask how much workspace it wants, and then with that.
func withWork(routine func(work []float64, size int)) {
	query := []float64{0}
	routine(query, -1)
	work := make([]float64, max(1, int(query[0])))
	routine(work, len(work))
}
