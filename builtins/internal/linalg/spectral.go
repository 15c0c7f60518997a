package linalg

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/lapack/lapack64"

	"mlr/runtime/value"
)

func notConverged() *value.Fault { return value.Errorf("the decomposition did not converge") }

// SymmetricEigen returns the eigenvalues of a symmetric matrix, largest first, from its lower
// triangle, and if asked the eigenvectors as columns.
//
// Multivariate normal draws depend on the vectors' signs. A small matrix takes R's own route to
// them. Otherwise the largest entry in the tridiagonal basis is made positive, as R's usually is.
func SymmetricEigen(a Matrix, wantVectors bool) (values []float64, vectors Matrix) {
	if !wantVectors {
		return LeadingEigen(a, 0)
	}
	return LeadingEigen(a, a.Rows)
}

// LeadingEigen is SymmetricEigen for when only the first count vectors are needed. It may give more.
func LeadingEigen(a Matrix, count int) (values []float64, vectors Matrix) {
	wantVectors := count > 0
	var routines gonum.Implementation
	if a.Rows == 2 && wantVectors { // one rotation, even if the matrix is diagonal already
		first, second, cos, sin := routines.Dlaev2(a.At(0, 0), a.At(1, 0), a.At(1, 1))
		if first < second {
			return []float64{second, first}, Matrix{2, 2, []float64{-sin, cos, cos, sin}}
		}
		return []float64{first, second}, Matrix{2, 2, []float64{cos, sin, -sin, cos}}
	}
	if a.Rows <= largestMRRR {
		if values, vectors, ok := smallEigen(a, wantVectors); ok {
			return values, vectors
		}
	}
	n, g := a.Rows, a.rowMajor()
	values, off, tau := make([]float64, n), make([]float64, n-1), make([]float64, n-1)
	if n <= largestUnblocked {
		routines.Dsytd2(blas.Lower, n, g.Data, n, values, off, tau)
	} else {
		withWork(func(work []float64, size int) {
			routines.Dsytrd(blas.Lower, n, g.Data, n, values, off, tau, work, size)
		})
	}
	exponent := tridiagonal{values, off}.normalise()
	if !wantVectors {
		if !routines.Dsterf(n, values, off) {
			panic(notConverged())
		}
		scaleByPower(exponent, values)
		slices.Reverse(values)
		return values, Matrix{}
	}
	splitAtNoise(values, off)
	values, basis := tridiagonalEigen(values, off, count)
	scaleByPower(exponent, values)
	for j := range basis.Cols {
		makeLargestPositive(basis.Col(j))
	}
	for j := range basis.Cols / 2 {
		blas64.Implementation().Dswap(n, basis.Col(j), 1, basis.Col(basis.Cols-1-j), 1)
	}
	slices.Reverse(values)
	withWork(func(work []float64, size int) { routines.Dorgtr(blas.Lower, n, g.Data, n, tau, work, size) })
	return values, Multiply(fromRowMajor(g), basis)
}

// largestUnblocked is the largest order whose triangle stays in the cache, so that blocks gain nothing.
const largestUnblocked = 450

// splitAtNoise clears the entries beside a diagonal that are only rounding error. Left in, they
// would turn the vectors of a repeated eigenvalue by an arbitrary angle.
func splitAtNoise(diagonal, off []float64) {
	noise := 0x1p-52 * gonum.Implementation{}.Dlanst(lapack.MaxAbs, len(diagonal), diagonal, off)
	for i, x := range off {
		if math.Abs(x) <= min(noise, 0x1p-50*math.Sqrt(math.Abs(diagonal[i]*diagonal[i+1]))) {
			off[i] = 0
		}
	}
}

func makeLargestPositive(x []float64) {
	largest := 0.0
	for _, v := range x {
		if math.Abs(v) > math.Abs(largest)*(1+1e-12) {
			largest = v
		}
	}
	if largest < 0 {
		blas64.Implementation().Dscal(len(x), -1, x, 1)
	}
}

// Eigen returns the eigenvalues of a square matrix by decreasing modulus, and the eigenvectors
// column by column if asked.
func Eigen(a Matrix, wantVectors bool) (values, vectors []complex128) {
	n, decompose := a.Rows, generalEigen
	if n > largestDoubleShift && a.isOfModerateSize() {
		decompose = largeEigen
	}
	re, im, packed := decompose(a, wantVectors)
	if wantVectors {
		vectors = make([]complex128, 0, n*n)
	}
	order := make([]int, n)
	for j := range order {
		order[j] = j
	}
	size := func(j int) float64 { return cmplx.Abs(complex(re[j], im[j])) }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(size(j), size(i)) })
	for _, j := range order {
		values = append(values, complex(re[j], im[j]))
		for i := 0; i < n && wantVectors; i++ {
			switch {
			case im[j] > 0:
				vectors = append(vectors, complex(packed.At(i, j), packed.At(i, j+1)))
			case im[j] < 0:
				vectors = append(vectors, complex(packed.At(i, j-1), -packed.At(i, j)))
			default:
				vectors = append(vectors, complex(packed.At(i, j), 0))
			}
		}
	}
	return values, vectors
}

// generalEigen packs the vectors of a conjugate pair as a real and an imaginary column.
func generalEigen(a Matrix, wantVectors bool) (re, im []float64, vectors Matrix) {
	n, g, right, job := a.Rows, a.rowMajor(), New(a.Rows, a.Rows).asTranspose(), lapack.RightEVNone
	if wantVectors {
		job = lapack.RightEVCompute
	}
	re, im = make([]float64, n), make([]float64, n)
	withWork(func(work []float64, size int) {
		if lapack64.Geev(lapack.LeftEVNone, job, g, re, im, blas64.General{Stride: 1}, right, work, size) != 0 {
			panic(notConverged())
		}
	})
	return re, im, fromRowMajor(right)
}

const leastTall = 500

// SVD returns the singular values of a, largest first, and the first nu left and nv right
// singular vectors as columns.
func SVD(a Matrix, nu, nv int) (d []float64, u, v Matrix) {
	rank := min(a.Rows, a.Cols)
	if a.isSmallAndTall() && max(nu, nv) <= rank {
		d, u, v = smallSVD(a, max(nu, nv) > 0)
		return d, u.leading(nu), v.leading(nv)
	}
	isThin, isLarge := max(nu, nv) <= rank, rank > largestUndivided
	switch {
	case !isThin:
	case a.Rows >= rank*11/6 && (isLarge || a.Rows >= max(2*a.Cols, leastTall)): // as Gesvd would, but along contiguous memory
		reflections, r := newThinQR(a)
		if d, u, v = SVD(r, nu, max(nu, nv)); nu > 0 && isLarge && d[0] < mildCondition*d[rank-1] {
			u = leftVectors(a, d, v.leading(nu))
		} else if nu > 0 {
			u = Multiply(reflections.q(), u)
		}
		return d, u, v.leading(nv)
	case a.Cols >= rank*11/6 && isLarge:
		reflections, r := newThinQR(a.T())
		if d, u, v = SVD(r.T(), nu, nv); nv > 0 {
			v = Multiply(reflections.q(), v)
		}
		return d, u, v
	case isLarge && max(nu, nv) == 0 && a.Rows >= a.Cols && a.isOfModerateSize():
		return newBidiagonal(a).singularValues(), Matrix{Rows: a.Rows}, Matrix{Rows: a.Cols}
	case isLarge && max(nu, nv) > 0 && a.isOfModerateSize():
		var ok bool
		if a.Rows >= a.Cols {
			d, u, v, ok = twistedSVD(a)
		} else {
			d, v, u, ok = twistedSVD(a.T())
		}
		if ok {
			return d, u.leading(nu), v.leading(nv)
		}
	}
	job, uCols, vCols := lapack.SVDStore, rank, rank
	if nu == 0 && nv == 0 {
		job, uCols, vCols = lapack.SVDNone, 0, 0
	} else if nu > rank || nv > rank {
		job, uCols, vCols = lapack.SVDAll, a.Rows, a.Cols
	}
	d, v = make([]float64, rank), New(a.Cols, vCols)
	g, left := a.rowMajor(), New(uCols, a.Rows).asTranspose()
	if job != lapack.SVDNone && a.Rows != a.Cols && max(a.Rows, a.Cols) < rank*11/6 {
		bidiagonalSVD(g, left, v.asTranspose(), d)
	} else {
		withWork(func(work []float64, size int) {
			if !lapack64.Gesvd(job, job, g, left, v.asTranspose(), d, work, size) {
				panic(notConverged())
			}
		})
	}
	if u = fromRowMajor(left); len(v.Data) == 1 && v.Data[0] < 0 { // R leaves the sign of one column in u
		v.Data[0] = 1
		blas64.Implementation().Dscal(a.Rows, -1, u.Data, 1)
	}
	return d, u.leading(nu), v.leading(nv)
}

func (m Matrix) leading(cols int) Matrix { return Matrix{m.Rows, cols, m.Data[:m.Rows*cols]} }

// bidiagonalSVD reduces a nearly square matrix directly. Gesvd would triangularise some of these
// first, and so give other signs than R's.
func bidiagonalSVD(a, u, vt blas64.General, d []float64) {
	var routines gonum.Implementation
	m, n, rank := a.Rows, a.Cols, len(d)
	off, tauQ, tauP := make([]float64, rank), make([]float64, rank), make([]float64, rank)
	withWork(func(work []float64, size int) {
		routines.Dgebrd(m, n, a.Data, a.Stride, d, off, tauQ, tauP, work, size)
	})
	routines.Dlacpy(blas.Lower, m, rank, a.Data, a.Stride, u.Data, u.Stride)
	routines.Dlacpy(blas.Upper, rank, n, a.Data, a.Stride, vt.Data, vt.Stride)
	withWork(func(work []float64, size int) {
		routines.Dorgbr(lapack.GenerateQ, m, u.Cols, n, u.Data, u.Stride, tauQ, work, size)
	})
	withWork(func(work []float64, size int) {
		routines.Dorgbr(lapack.GeneratePT, vt.Rows, n, m, vt.Data, vt.Stride, tauP, work, size)
	})
	shape := blas.Upper
	if m < n {
		shape = blas.Lower
	}
	if !routines.Dbdsqr(shape, rank, n, m, 0, d, off, vt.Data, vt.Stride, u.Data, u.Stride, nil, 1, make([]float64, 4*rank)) {
		panic(notConverged())
	}
}
