package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
)

// PivotedCholesky factorises a semidefinite matrix from its upper triangle, largest pivot first,
// until none is above tol. A negative tol asks for LAPACK's own. The pivots count from 0.
func PivotedCholesky(a Matrix, tol float64) (r Matrix, pivots []int, rank int) {
	n, g := a.Rows, a.rowMajor()
	pivots = make([]int, n)
	rank, _ = gonum.Implementation{}.Dpstrf(blas.Upper, n, g.Data, g.Stride, pivots, tol, make([]float64, 2*n))
	r = fromRowMajor(g)
	for j := range n {
		clear(r.Col(j)[min(j+1, rank):])
	}
	return r, pivots, rank
}

// TriangularCondition estimates the 1-norm condition number of an upper triangular matrix. It
// solves t(r) y = e with the signs in e chosen to make y large, and then r z = y (Cline, Moler,
// Stewart and Wilkinson 1979).
func TriangularCondition(r Matrix) float64 {
	y, sign := New(r.Cols, 1), 1.0
	for k, sofar := range y.Data {
		if r.At(k, k) == 0 {
			return math.Inf(1)
		} else if sofar != 0 {
			sign = math.Copysign(1, -sofar)
		}
		growth := func(e float64) float64 {
			total := math.Abs(e - sofar)
			for j := k + 1; j < r.Cols; j++ {
				total += math.Abs(y.Data[j] + (e-sofar)/r.At(k, k)*r.At(k, j))
			}
			return total
		}
		if y.Data[k] = (sign - sofar) / r.At(k, k); growth(sign) < growth(-sign) {
			y.Data[k] = (-sign - sofar) / r.At(k, k)
		}
		for j := k + 1; j < r.Cols; j++ {
			y.Data[j] += y.Data[k] * r.At(k, j)
		}
	}
	return r.Norm1() * SolveTriangular(r, y, true, false).Norm1() / y.Norm1()
}
