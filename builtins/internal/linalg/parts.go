package linalg

import (
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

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
	out := New(m.Rows, len(cols))
	for j, col := range cols {
		copy(out.Col(j), m.Col(col))
	}
	return out
}

// TakeRows returns a copy of some rows.
func (m Matrix) TakeRows(rows []int) Matrix {
	out := New(len(rows), m.Cols)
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

// Scaled returns a copy of m times a number.
func (m Matrix) Scaled(by float64) Matrix {
	return Matrix{m.Rows, m.Cols, value.Map(m.Data, func(x float64) float64 { return x * by })}
}

// ScaledRows returns a copy of m with each row times its own number.
func (m Matrix) ScaledRows(by []float64) Matrix {
	out := New(m.Rows, m.Cols)
	for j := range m.Cols {
		rmath.Mul.To(out.Col(j), m.Col(j), by[:m.Rows])
	}
	return out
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
