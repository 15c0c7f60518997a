package linalg

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"mlr/runtime/rmath"
)

// fastBLAS is gonum's BLAS with the routines that LAPACK spends its time in replaced. Its
// matrices are row-major, so each is the transpose of one of ours.
type fastBLAS struct{ gonum.Implementation }

var useFastBLAS = sync.OnceFunc(func() { blas64.Use(fastBLAS{}) })

func rowMajorView(data []float64, stride int, t blas.Transpose) view {
	if t == blas.NoTrans {
		return view{data, stride, 1}
	}
	return view{data, 1, stride}
}

func (f fastBLAS) scaleRows(m, n int, beta float64, c []float64, stride int) {
	for i := 0; i < m && n > 0 && beta != 1; i++ {
		if beta == 0 {
			clear(c[i*stride:][:n])
		} else {
			f.Dscal(n, beta, c[i*stride:], 1)
		}
	}
}

func (f fastBLAS) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	f.scaleRows(m, n, beta, c, ldc)
	update{n, m, k, alpha, rowMajorView(b, ldb, tB).t(), rowMajorView(a, lda, tA).t(), view{c, 1, ldc}, false}.apply()
}

// Dgemv gathers strided vectors, so that the vector kernels can do the work.
func (f fastBLAS) Dgemv(t blas.Transpose, m, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if m*n < 256 || incX < 0 || incY < 0 {
		f.Implementation.Dgemv(t, m, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	if t != blas.NoTrans {
		m, n = n, m
	}
	room := make([]float64, m+n*min(incX-1, 1))
	if incX > 1 {
		f.Dcopy(n, x, incX, room[m:], 1)
		x = room[m:]
	}
	update{m, 1, n, alpha, rowMajorView(a, lda, t), view{x, 1, n}, view{room, 1, m}, false}.apply()
	f.scaleRows(m, 1, beta, y, incY)
	f.Daxpy(m, 1, room, 1, y, incY)
}

// Dnrm2 leaves a long vector to the kernel, unless its squares may have overflowed or underflowed.
func (f fastBLAS) Dnrm2(n int, x []float64, incX int) float64 {
	if n >= leastTall/2 && incX == 1 {
		if squares := rmath.Dot(x[:n], x); squares > 1e-200 && squares < 1e200 {
			return math.Sqrt(squares)
		}
	}
	return f.Implementation.Dnrm2(n, x, incX)
}

func (f fastBLAS) Dger(m, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if incY != 1 || incX < 0 || n == 0 {
		f.Implementation.Dger(m, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	for i := range m {
		rmath.Axpy(alpha*x[i*incX], y[:n], a[i*lda:])
	}
}

// Dsymv reads each row of a lower triangle once, as a row and as a column.
func (f fastBLAS) Dsymv(uplo blas.Uplo, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if n < 64 || uplo != blas.Lower || incX < 0 || incY < 0 {
		f.Implementation.Dsymv(uplo, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	room := make([]float64, 2*n)
	sums, gathered := room[:n], room[n:]
	f.Dcopy(n, x, incX, gathered, 1)
	for i := range n {
		row := a[i*lda:][:i+1]
		rmath.Axpy(gathered[i], row[:i], sums)
		sums[i] = rmath.Dot(row, gathered)
	}
	f.scaleRows(n, 1, beta, y, incY)
	f.Daxpy(n, alpha, sums, 1, y, incY)
}

// Dsyr2k halves the triangle as Dsyrk does.
func (f fastBLAS) Dsyr2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if n <= 24 || k == 0 || uplo != blas.Lower || t != blas.NoTrans {
		f.Implementation.Dsyr2k(uplo, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	h := n / 2
	f.Dsyr2k(uplo, t, h, k, alpha, a, lda, b, ldb, beta, c, ldc)
	f.Dsyr2k(uplo, t, n-h, k, alpha, a[h*lda:], lda, b[h*ldb:], ldb, beta, c[h*ldc+h:], ldc)
	f.Dgemm(t, blas.Trans, n-h, h, k, alpha, a[h*lda:], lda, b, ldb, beta, c[h*ldc:], ldc)
	f.Dgemm(t, blas.Trans, n-h, h, k, alpha, b[h*ldb:], ldb, a, lda, 1, c[h*ldc:], ldc)
}

// Dsyrk halves the triangle until the pieces are small, leaving the rest to Dgemm.
func (f fastBLAS) Dsyrk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, beta float64, c []float64, ldc int) {
	if n <= 8 || k == 0 {
		f.Implementation.Dsyrk(uplo, t, n, k, alpha, a, lda, beta, c, ldc)
		return
	}
	h, other := n/2, blas.Trans
	if t != blas.NoTrans {
		other = blas.NoTrans
	}
	second := rowMajorView(a, lda, t).from(h, 0).data
	f.Dsyrk(uplo, t, h, k, alpha, a, lda, beta, c, ldc)
	f.Dsyrk(uplo, t, n-h, k, alpha, second, lda, beta, c[h*ldc+h:], ldc)
	if uplo == blas.Upper {
		f.Dgemm(t, other, h, n-h, k, alpha, a, lda, second, lda, beta, c[h:], ldc)
	} else {
		f.Dgemm(t, other, n-h, h, k, alpha, second, lda, a, lda, beta, c[h*ldc:], ldc)
	}
}
