package linalg

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	lapack "gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/heap"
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

func (fastBLAS) scaleRows(m, n int, beta float64, c []float64, stride int) {
	for i := 0; i < m && n > 0 && beta != 1; i++ {
		if beta == 0 {
			clear(c[i*stride:][:n])
		} else {
			rmath.Scale(c[i*stride:][:n], beta)
		}
	}
}

func (f fastBLAS) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	f.scaleRows(m, n, beta, c, ldc)
	update{n, m, k, alpha, rowMajorView(b, ldb, tB).t(), rowMajorView(a, lda, tA).t(), view{c, 1, ldc}, false}.apply()
}

// gathered returns a strided vector as a contiguous one, in room if that is needed and is long enough.
func gathered(room, x []float64, n, step int) []float64 {
	if step == 1 {
		return x[:n]
	}
	room = slices.Grow(room[:0], n)[:n]
	for i := range room {
		room[i] = x[i*step]
	}
	return room
}

// shortVector is the length up to which gathered vectors stay on the stack.
const shortVector = 256

func scatter(y []float64, step int, from []float64) {
	for i := 0; i < len(from) && step > 1; i++ {
		y[i*step] = from[i]
	}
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
	sums := y[:m]
	if incY > 1 {
		sums = gathered(make([]float64, shortVector), y, m, incY)
	}
	switch f.scaleRows(1, m, beta, sums, m); {
	case m*n >= sharedWork:
		shared := slices.Clone(sums)
		update{m, 1, n, alpha, rowMajorView(a, lda, t), view{gathered(nil, x, n, incX), 1, n}, view{shared, 1, m}, false}.apply()
		copy(sums, shared)
	case t == blas.NoTrans:
		factors := gathered(make([]float64, shortVector), x, n, incX)
		for i := range sums {
			sums[i] += float64(alpha * rmath.Dot(factors, a[i*lda:]))
		}
	default:
		rmath.AddMultiples(sums, alpha, a, lda, x, incX, n)
	}
	scatter(y, incY, sums)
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
	if incY != 1 && m*n < 1024 || incX < 0 || incY < 0 || n == 0 {
		f.Implementation.Dger(m, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	var room [shortVector]float64
	row := gathered(room[:], y, n, incY)
	for i := range m {
		rmath.Axpy(alpha*x[i*incX], row, a[i*lda:])
	}
}

// Dsymv reads each row of a lower triangle once, as a row and as a column.
func (f fastBLAS) Dsymv(uplo blas.Uplo, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if n < 16 || uplo != blas.Lower || incX < 0 || incY < 0 {
		f.Implementation.Dsymv(uplo, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	var room [2][shortVector]float64
	factors, sums := gathered(room[0][:], x, n, incX), gathered(room[1][:], y, n, incY)
	f.scaleRows(1, n, beta, sums, n)
	for i, factor := range factors {
		row := a[i*lda:][:i+1]
		rmath.Axpy(alpha*factor, row[:i], sums)
		sums[i] += float64(alpha * rmath.Dot(row, factors))
	}
	scatter(y, incY, sums)
}

func (f fastBLAS) Dsyr2(uplo blas.Uplo, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if n < 16 || uplo != blas.Lower || incX < 0 || incY < 0 {
		f.Implementation.Dsyr2(uplo, n, alpha, x, incX, y, incY, a, lda)
		return
	}
	pair := slices.Grow(make([]float64, 0, 2*shortVector), 2*n)[:2*n]
	f.Dcopy(n, x, incX, pair, 1)
	f.Dcopy(n, y, incY, pair[n:], 1)
	for i := range n {
		weights := [2]float64{pair[n+i], pair[i]}
		rmath.AddMultiples(a[i*lda:][:i+1], alpha, pair, n, weights[:], 1, 2)
	}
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

// Dtrmm fills out the small triangle of a block of reflections, for Dgemm.
func (f fastBLAS) Dtrmm(side blas.Side, uplo blas.Uplo, t blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	if side == blas.Left || m < 32 || n < 8 {
		f.Implementation.Dtrmm(side, uplo, t, diag, m, n, alpha, a, lda, b, ldb)
		return
	}
	room := heap.Borrow(n*n + m*n)
	defer heap.Return(room)
	square, rows := (*room)[:n*n], (*room)[n*n:]
	clear(square)
	lapack.Implementation{}.Dlacpy(uplo, n, n, a, lda, square, n)
	for i := 0; i < n && diag == blas.Unit; i++ {
		square[i*(n+1)] = 1
	}
	for i := range m {
		copy(rows[i*n:][:n], b[i*ldb:])
	}
	f.Dgemm(blas.NoTrans, t, m, n, n, alpha, rows, n, square, n, 0, b, ldb)
}
