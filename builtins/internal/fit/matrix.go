// Package fit holds the numerics under statistical models: least squares by QR, iteratively
// reweighted least squares, and smoothers. It works on plain slices, with matrices stored by column.
// Helpers that hundreds of builtins call once are not inlined, which keeps the binary small.
package fit

import (
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Matrix is a dense matrix stored by column, as R's are.
type Matrix struct {
	Rows, Cols int
	Data       []float64
}

// NewMatrix returns a matrix of zeros.
//
//go:noinline
func NewMatrix(rows, cols int) Matrix { return Matrix{rows, cols, value.Alloc[float64](rows * cols)} }

// Column returns a matrix of one column over x.
func Column(x []float64) Matrix { return Matrix{len(x), 1, x} }

// Identity returns the first cols columns of the identity matrix.
func Identity(rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	for j := range min(rows, cols) {
		m.Set(j, j, 1)
	}
	return m
}

// MatrixOf returns a read-only view of a numeric R matrix, or of a vector as one column.
//
//go:noinline
func MatrixOf(v value.Value) Matrix { return Matrix(linalg.Of(v)) }

// Value returns an R matrix that takes over m's data.
func (m Matrix) Value(rowNames, colNames []string) value.Value {
	return value.Floats(m.Data).WithDim(m.Rows, m.Cols).WithDimNames(rowNames, colNames)
}

// Col returns column j, which shares m's storage.
func (m Matrix) Col(j int) []float64 { return m.Data[j*m.Rows : (j+1)*m.Rows : (j+1)*m.Rows] }

// Row returns a copy of row i.
//
//go:noinline
func (m Matrix) Row(i int) []float64 {
	row := make([]float64, m.Cols)
	for j := range row {
		row[j] = m.At(i, j)
	}
	return row
}

// At returns one element.
func (m Matrix) At(i, j int) float64 { return m.Data[j*m.Rows+i] }

// Set stores one element.
func (m Matrix) Set(i, j int, x float64) { m.Data[j*m.Rows+i] = x }

// Clone returns a copy of m.
//
//go:noinline
func (m Matrix) Clone() Matrix { return Matrix{m.Rows, m.Cols, heap.Clone(m.Data)} }

// Diagonal returns a copy of the diagonal.
//
//go:noinline
func (m Matrix) Diagonal() []float64 {
	d := make([]float64, min(m.Rows, m.Cols))
	for i := range d {
		d[i] = m.At(i, i)
	}
	return d
}

// Columns returns a copy of some columns.
func (m Matrix) Columns(cols []int) Matrix {
	out := NewMatrix(m.Rows, len(cols))
	for j, col := range cols {
		copy(out.Col(j), m.Col(col))
	}
	return out
}

// TakeRows returns a copy of some rows.
func (m Matrix) TakeRows(rows []int) Matrix {
	out := NewMatrix(len(rows), m.Cols)
	for j := range m.Cols {
		from, to := m.Col(j), out.Col(j)
		for i, row := range rows {
			to[i] = from[row]
		}
	}
	return out
}

// Block returns a copy of the rows and columns at the same positions of a square matrix.
func (m Matrix) Block(positions []int) Matrix { return m.Columns(positions).TakeRows(positions) }

// Beside returns m with the columns of other on its right.
//
//go:noinline
func (m Matrix) Beside(other Matrix) Matrix {
	return Matrix{other.Rows, m.Cols + other.Cols, slices.Concat(m.Data, other.Data)}
}

// T returns the transpose.
func (m Matrix) T() Matrix { return Matrix(linalg.Matrix(m).T()) }

// Scaled returns a copy of m times a number.
func (m Matrix) Scaled(by float64) Matrix {
	return Matrix{m.Rows, m.Cols, value.Map(m.Data, func(x float64) float64 { return x * by })}
}

// ScaledRows returns a copy of m with each row times its own number.
func (m Matrix) ScaledRows(by []float64) Matrix {
	out := NewMatrix(m.Rows, m.Cols)
	for j := range m.Cols {
		rmath.Mul.To(out.Col(j), m.Col(j), by[:m.Rows])
	}
	return out
}

// Apply returns m times a vector.
func (m Matrix) Apply(x []float64) []float64 {
	out := make([]float64, m.Rows)
	eachBlock(m.Rows, m.Cols, func(_, from, to int) { m.applyRows(out[from:to], from, x) })
	return out
}

// applyRows stores the rows of m times x that start at from.
func (m Matrix) applyRows(dst []float64, from int, x []float64) {
	linalg.CombineColumns(dst, m.Data[min(from, len(m.Data)):], m.Rows, x)
}

// Times returns the product of m and other.
func (m Matrix) Times(other Matrix) Matrix {
	return Matrix(linalg.Multiply(linalg.Matrix(m), linalg.Matrix(other)))
}

// Cross returns the product of m's transpose and other.
func (m Matrix) Cross(other Matrix) Matrix {
	return Matrix(linalg.CrossProduct(linalg.Matrix(m), linalg.Matrix(other)))
}

// RowSquares returns the sum of squares of each row.
func (m Matrix) RowSquares() []float64 {
	out := make([]float64, m.Rows)
	for j := range m.Cols {
		for i, x := range m.Col(j) {
			out[i] += x * x
		}
	}
	return out
}

// Take returns the elements of x at some positions.
//
//go:noinline
func Take[T any](x []T, positions []int) []T {
	return value.Map(positions, func(i int) T { return x[i] })
}

// Where returns the positions below n that pass a test.
//
//go:noinline
func Where(n int, test func(i int) bool) []int {
	positions := []int{}
	for i := range n {
		if test(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// Fill returns f of each position below n.
func Fill[T any](n int, f func(i int) T) []T {
	out := value.Alloc[T](n)
	for i := range out {
		out[i] = f(i)
	}
	return out
}

// Repeat returns n copies of x.
//
//go:noinline
func Repeat(x float64, n int) []float64 { return slices.Repeat([]float64{x}, n) }

// IsFinite reports whether m has no missing or infinite element.
func (m Matrix) IsFinite() bool {
	finite := make([]bool, m.Cols)
	rmath.Each(m.Cols, m.Rows, func(j int) { finite[j] = AllFinite(m.Col(j)) })
	return !slices.Contains(finite, false)
}
