package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// The QR iteration spends its time rotating vectors. When a large matrix's eigenvalues are well
// apart, each vector can instead be read off a twisted factorisation in linear time (Parlett and
// Dhillon 1997). The result is checked, and the callers fall back on the iteration.

const leastTwisted = 100

// twistedVectors returns the eigenvectors of a symmetric tridiagonal matrix for the given
// eigenvalues, not yet normalised.
func twistedVectors(diagonal, off, values []float64) Matrix {
	const together = 16
	vectors := New(len(diagonal), len(values))
	rmath.Tasks((len(values)+together-1)/together, func(task int) {
		first := task * together
		findTwisted(vectors.Data[first*vectors.Rows:], diagonal, off, values[first:min(len(values), first+together)])
	})
	return vectors
}

func findTwisted(vectors, diagonal, off, values []float64) {
	n := len(diagonal)
	down, up := make([]float64, n), make([]float64, n)
	pivot := func(x float64) float64 { return math.Copysign(max(math.Abs(x), 1e-150), x) }
	for j, shift := range values {
		down[0], up[n-1] = pivot(diagonal[0]-shift), pivot(diagonal[n-1]-shift)
		for i, k := 1, n-2; i < n; i, k = i+1, k-1 {
			down[i] = pivot(diagonal[i] - shift - off[i-1]/down[i-1]*off[i-1])
			up[k] = pivot(diagonal[k] - shift - off[k]/up[k+1]*off[k])
		}
		twist, least := 0, math.Inf(1)
		for i := range n {
			if residual := math.Abs(down[i] + up[i] - (diagonal[i] - shift)); residual < least {
				twist, least = i, residual
			}
		}
		z := vectors[j*n:]
		z[twist] = 1
		for i := twist - 1; i >= 0; i-- {
			z[i] = -off[i] / down[i] * z[i+1]
		}
		for i := twist + 1; i < n; i++ {
			z[i] = -off[i-1] / up[i] * z[i-1]
		}
	}
}

// orthonormalise takes one Newton-Schulz step, which is enough if the columns are nearly
// orthogonal. It reports whether they were.
func orthonormalise(z Matrix) (Matrix, bool) {
	for j := range z.Cols {
		column := blas64.Vector{N: z.Rows, Data: z.Column(j), Inc: 1}
		blas64.Scal(1/blas64.Nrm2(column), column)
	}
	correction := CrossProduct(z, z)
	for i, unit := range Identity(z.Cols).Data {
		if !(math.Abs(correction.Data[i]-unit) < 1e-9) {
			return z, false
		}
		correction.Data[i] = 1.5*unit - 0.5*correction.Data[i]
	}
	return Multiply(z, correction), true
}

// tridiagonalEigen returns eigenvalues, smallest first, and eigenvectors.
func tridiagonalEigen(diagonal, off []float64) ([]float64, Matrix) {
	var routines gonum.Implementation
	n := len(diagonal)
	if values := slices.Clone(diagonal); n >= leastTwisted && routines.Dsterf(n, values, slices.Clone(off)) {
		if vectors, ok := orthonormalise(twistedVectors(diagonal, off, values)); ok {
			return values, vectors
		}
	}
	z := New(n, n).asTranspose()
	if !routines.Dsteqr(lapack.EVTridiag, n, diagonal, off, z.Data, n, make([]float64, 2*n)) {
		panic(notConverged())
	}
	return diagonal, fromRowMajor(z)
}

// twistedSVD is the thin decomposition of a matrix with at least as many rows as columns. The
// singular vectors of a bidiagonal matrix interleave in the eigenvectors of a tridiagonal one of
// twice the order (Golub and Kahan 1965).
func twistedSVD(a Matrix) (d []float64, u, v Matrix, ok bool) {
	var routines gonum.Implementation
	reflections, r := newThinQR(a)
	n := a.Cols
	d, off, tauQ, tauP := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	withWork(func(work []float64, size int) { routines.Dgebrd(n, n, r.Data, n, d, off, tauQ, tauP, work, size) })
	woven := Transpose(slices.Concat(d, off), n, 2)
	if !routines.Dbdsqr(blas.Upper, n, 0, 0, 0, d, off, nil, 1, nil, 1, nil, 1, make([]float64, 4*n)) {
		return nil, u, v, false
	}
	halves := Transpose(twistedVectors(make([]float64, 2*n), woven, d).Data, 2, n*n)
	v, vOK := orthonormalise(Matrix{n, n, halves[:n*n]})
	if !vOK {
		return nil, u, v, false
	}
	reflect := func(side lapack.GenOrtho, tau []float64) Matrix { // as its transpose
		out := Matrix{n, n, r.Data}.Clone()
		withWork(func(work []float64, size int) { routines.Dorgbr(side, n, n, n, out.Data, n, tau, work, size) })
		return out
	}
	if v = Multiply(reflect(lapack.GeneratePT, tauP), v); d[0] < mildCondition*d[n-1] {
		u = Multiply(a, v)
		for j := range n {
			rmath.Div.To(u.Column(j), u.Column(j), d[j:j+1])
		}
		return d, u, v, true
	}
	if u, ok = orthonormalise(Matrix{n, n, halves[n*n:]}); !ok {
		return nil, u, v, false
	}
	return d, Multiply(reflections.q(), CrossProduct(reflect(lapack.GenerateQ, tauQ), u)), v, true
}

// mildCondition is the condition number up to which the left vectors follow from the right ones,
// with thirteen digits.
const mildCondition = 500

// thinQR is the reflections of a QR decomposition.
type thinQR struct {
	Matrix
	tau []float64
}

// newThinQR factorises a's transpose as LQ, which walks along contiguous memory.
func newThinQR(a Matrix) (f thinQR, r blas64.General) {
	n := a.Cols
	f, triangle := thinQR{a.Clone(), make([]float64, n)}, New(n, n)
	withWork(func(work []float64, size int) {
		gonum.Implementation{}.Dgelqf(n, a.Rows, f.asTranspose().Data, a.Rows, f.tau, work, size)
	})
	for j := range n {
		copy(triangle.Column(j), f.Column(j)[:j+1])
	}
	return f, triangle.rowMajor()
}

// q overwrites the reflections with the orthogonal factor.
func (f thinQR) q() Matrix {
	withWork(func(work []float64, size int) {
		gonum.Implementation{}.Dorglq(f.Cols, f.Rows, f.Cols, f.Data, f.Rows, f.tau, work, size)
	})
	return f.Matrix
}
