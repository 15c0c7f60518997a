package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// LU is the factorisation of a square matrix with row pivoting.
type LU struct {
	factors blas64.General
	pivots  []int
	norm    float64
	small   Matrix // the same factors by column, if there are few
}

// NewLU factorises a.
func NewLU(a Matrix) LU {
	if a.Rows <= smallOrder {
		small := a.Clone()
		pivots := factorSmall(small)
		return LU{small.rowMajor(), pivots, a.Norm1(), small}
	}
	lu := LU{factors: a.rowMajor(), pivots: make([]int, a.Rows), norm: a.Norm1()}
	lapack64.Getrf(lu.factors, lu.pivots)
	return lu
}

func (lu LU) diagonal(i int) float64 { return lu.factors.Data[i*(lu.factors.Stride+1)] }

// ZeroPivot returns the first column, counted from 1, that is exactly dependent, or 0.
func (lu LU) ZeroPivot() int {
	for i := range lu.pivots {
		if lu.diagonal(i) == 0 {
			return i + 1
		}
	}
	return 0
}

// ReciprocalCondition estimates one over the condition number in the 1-norm.
func (lu LU) ReciprocalCondition() float64 {
	n := len(lu.pivots)
	if math.IsNaN(lu.norm) || math.IsInf(lu.norm, 0) {
		return math.NaN()
	}
	return lapack64.Gecon(lapack.MaxColumnSum, lu.factors, lu.norm, make([]float64, 4*n), make([]int, n))
}

// Solve returns the x for which a x = b.
func (lu LU) Solve(b Matrix) Matrix {
	if lu.small.Rows > 0 && b.Cols <= smallOrder {
		return lu.solveSmall(b.Clone())
	}
	x := b.rowMajor()
	lapack64.Getrs(blas.NoTrans, lu.factors, x, lu.pivots)
	return fromRowMajor(x)
}

func (lu LU) solveSmall(x Matrix) Matrix {
	for i, row := range lu.pivots {
		x.swapRows(i, row)
	}
	for _, t := range [...]triangle{{lu.small.view(), true, true}, {lu.small.view(), false, false}} {
		if x.Cols == 1 {
			t.substitute(x.Data)
		} else {
			t.solveSmall(x)
		}
	}
	return x
}

// Diagonal returns the pivots, whose product is the determinant, with a sign for each row swap.
func (lu LU) Diagonal() []float64 {
	pivots := make([]float64, len(lu.pivots))
	for i, row := range lu.pivots {
		if pivots[i] = lu.diagonal(i); row != i {
			pivots[i] = -pivots[i]
		}
	}
	return pivots
}

// Cholesky returns the upper triangular r for which t(r) r = a, from a's upper triangle. If a is
// not positive definite, it returns instead the order of the first leading minor that is not.
func Cholesky(a Matrix) (r Matrix, failedMinor int) {
	if a.Rows <= smallOrder {
		return choleskySmall(a)
	}
	g := a.rowMajor()
	_, ok := lapack64.Potrf(blas64.Symmetric{N: g.Rows, Stride: g.Stride, Data: g.Data, Uplo: blas.Upper})
	for i := range g.Rows {
		if !ok && !(g.Data[i*(g.Stride+1)] > 0) {
			return Matrix{}, i + 1
		}
		clear(g.Data[i*g.Stride:][:i])
	}
	return fromRowMajor(g), 0
}

// SolveTriangular returns the x for which r x = b, or t(r) x = b. Only the leading triangle of r
// with as many rows as b is read.
func SolveTriangular(r, b Matrix, upper, transposed bool) Matrix {
	t := triangle{view: r.view(), lower: upper == transposed}
	if transposed {
		t.view = t.t()
	}
	if max(b.Rows, b.Cols) <= smallOrder {
		x := b.Clone()
		t.solveSmall(x)
		return x
	}
	x := b.rowMajor()
	if len(b.Data) > 0 {
		t.solve(b.Rows, b.Cols, view{x.Data, x.Stride, 1})
	}
	return fromRowMajor(x)
}
