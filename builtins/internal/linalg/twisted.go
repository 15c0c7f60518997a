package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// The QR iteration spends its time rotating vectors. When a large matrix's eigenvalues are well
// apart, each vector can instead be read off a twisted factorisation in linear time (Parlett and
// Dhillon 1997). The result is checked, and the callers fall back on the iteration.

const leastTwisted = 250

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
	room := make([]float64, 4*n)
	down, up, downRatios, upRatios := room[:n], room[n:][:n], room[2*n:][:n], room[3*n:][:n]
	for j, shift := range values {
		above, below := nonzero(diagonal[0]-shift), nonzero(diagonal[n-1]-shift)
		down[0], up[n-1] = above, below
		for i, k := 1, n-2; i < n; i, k = i+1, k-1 {
			fromAbove, fromBelow := off[i-1]/above, off[k]/below
			above, below = nonzero(diagonal[i]-shift-float64(fromAbove*off[i-1])), nonzero(diagonal[k]-shift-float64(fromBelow*off[k]))
			down[i], up[k], downRatios[i-1], upRatios[k+1] = above, below, fromAbove, fromBelow
		}
		twist, least := 0, math.Inf(1)
		for i := range n {
			if residual := math.Abs(down[i] + up[i] - (diagonal[i] - shift)); residual < least {
				twist, least = i, residual
			}
		}
		z := vectors[j*n:][:n]
		z[twist] = 1
		for i, x := twist-1, 1.0; i >= 0; i-- {
			x *= -downRatios[i]
			z[i] = x
		}
		for i, x := twist+1, 1.0; i < n; i++ {
			x *= -upRatios[i]
			z[i] = x
		}
	}
}

// orthonormalise takes one Newton-Schulz step, which is enough if the columns are nearly
// orthogonal. It reports whether they were.
func orthonormalise(z Matrix) (Matrix, bool) {
	for j := range z.Cols {
		rmath.Scale(z.Col(j), 1/RoughNorm(z.Col(j)))
	}
	correction := CrossProduct(z, z)
	rmath.Scale(correction.Data, -0.5)
	for j := range z.Cols {
		correction.Col(j)[j] += 0.5
	}
	if !(RoughNorm(correction.Data) < 1e-8) {
		return z, false
	}
	for j := range z.Cols {
		correction.Col(j)[j]++
	}
	return Multiply(z, correction), true
}

// tridiagonalEigen returns eigenvalues, smallest first, and eigenvectors.
// It may leave out all but the last count vectors.
func tridiagonalEigen(diagonal, off []float64, count int) ([]float64, Matrix) {
	var routines gonum.Implementation
	n := len(diagonal)
	if values := slices.Clone(diagonal); n >= leastTwisted && routines.Dsterf(n, values, slices.Clone(off)) && areApart(values, count) {
		if vectors, ok := orthonormalise(twistedVectors(diagonal, off, values[n-count:])); ok {
			return values, vectors
		}
	}
	return tridiagonal{diagonal, off}.iterate()
}

// areApart reports whether sorted eigenvalues differ by enough for their twisted vectors to be worth trying.
func areApart(values []float64, count int) bool {
	least := 1e-12 * max(-values[0], values[len(values)-1])
	if count < len(values) { // no orthogonalising will correct these against the rest
		least, values = 1e6*least, values[len(values)-count-1:]
	}
	for i, x := range values[1:] {
		if x-values[i] <= least {
			return false
		}
	}
	return true
}

// twistedSVD is the thin decomposition of a matrix with at least as many rows as columns. The
// singular vectors of a bidiagonal matrix interleave in the eigenvectors of a tridiagonal one of
// twice the order (Golub and Kahan 1965).
func twistedSVD(a Matrix) (d []float64, u, v Matrix, ok bool) {
	n, b := a.Cols, newBidiagonal(a)
	woven := Transpose(slices.Concat(b.diagonal, b.off), n, 2)
	var right Matrix
	rmath.Each(2, 4*n*n, func(task int) {
		if task == 0 {
			d = b.singularValues()
		} else {
			right = b.factor(lapack.GeneratePT, n, b.right)
		}
	})
	halves := Transpose(twistedVectors(make([]float64, 2*n), woven, d).Data, 2, n*n)
	v, u = Matrix{n, n, halves[:n*n]}, Matrix{n, n, halves[n*n:]}
	orient(u, v)
	if v, ok = orthonormalise(v); !ok {
		return nil, u, v, false
	}
	if v = Multiply(right, v); d[0] < mildCondition*d[n-1] {
		return d, leftVectors(a, d, v), v, true
	}
	if u, ok = orthonormalise(u); !ok {
		return nil, u, v, false
	}
	return d, CrossProduct(b.factor(lapack.GenerateQ, a.Rows, b.left), u), v, true
}

// A bidiagonal is what reflections leave of a matrix with at least as many rows as columns.
type bidiagonal struct {
	reflections                []float64 // row by row
	diagonal, off, left, right []float64 // the last two are the reflections' scales
}

func newBidiagonal(a Matrix) bidiagonal {
	var routines gonum.Implementation
	m, n := a.Rows, a.Cols
	b := bidiagonal{a.rowMajor().Data, make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
	if m*n <= largestUnblocked*largestUnblocked/2 {
		routines.Dgebd2(m, n, b.reflections, n, b.diagonal, b.off, b.left, b.right, make([]float64, m))
	} else {
		withWork(func(work []float64, size int) {
			routines.Dgebrd(m, n, b.reflections, n, b.diagonal, b.off, b.left, b.right, work, size)
		})
	}
	return b
}

// singularValues overwrites the diagonals.
func (b bidiagonal) singularValues() []float64 {
	n := len(b.diagonal)
	if (gonum.Implementation{}).Dlasq1(n, b.diagonal, b.off, make([]float64, 4*n)) != 0 {
		panic(notConverged())
	}
	return b.diagonal
}

// factor returns the transpose of the product of one side's reflections.
func (b bidiagonal) factor(side lapack.GenOrtho, rows int, tau []float64) Matrix {
	n := len(tau)
	out := Matrix{n, rows, b.reflections[:n*rows]}.Clone()
	withWork(func(work []float64, size int) {
		gonum.Implementation{}.Dorgbr(side, rows, n, n, out.Data, n, tau, work, size)
	})
	return out
}

func leftVectors(a Matrix, d []float64, v Matrix) Matrix {
	u := Multiply(a, v)
	for j := range u.Cols {
		rmath.Div.To(u.Col(j), u.Col(j), d[j:j+1])
	}
	return u
}

// orient gives the singular vectors of a bidiagonal matrix the signs that R's usually have. R documents
// divide and conquer, which makes a left vector negative in the middle row (Gu and Eisenstat 1995). A
// vector that is negligible there has its sign from the half in which it lies.
func orient(u, v Matrix) {
	for j := range u.Cols {
		part := u.Col(j)
		for noise := 8 * epsilon * RoughNorm(part); len(part) > largestUndivided; {
			middle := len(part) / 2
			if part[middle] > noise {
				rmath.Scale(u.Col(j), -1)
				rmath.Scale(v.Col(j), -1)
			}
			if math.Abs(part[middle]) > noise {
				break
			}
			if above, below := part[:middle], part[middle+1:]; RoughNorm(above) > RoughNorm(below) {
				part = above
			} else {
				part = below
			}
		}
	}
}

// largestUndivided is the largest order at which R's singular vectors are those of the QR iteration.
const largestUndivided = 25

// mildCondition is the condition number up to which the left vectors follow from the right ones,
// with thirteen digits.
const mildCondition = 500

// thinQR is the reflections of a QR decomposition.
type thinQR struct {
	Matrix
	tau []float64
}

// newThinQR factorises a's transpose as LQ, which walks along contiguous memory.
func newThinQR(a Matrix) (thinQR, Matrix) {
	n := a.Cols
	f, triangle := thinQR{a.Clone(), make([]float64, n)}, New(n, n)
	withWork(func(work []float64, size int) {
		gonum.Implementation{}.Dgelqf(n, a.Rows, f.asTranspose().Data, a.Rows, f.tau, work, size)
	})
	for j := range n {
		copy(triangle.Col(j), f.Col(j)[:j+1])
	}
	return f, triangle
}

// q overwrites the reflections with the orthogonal factor.
func (f thinQR) q() Matrix {
	withWork(func(work []float64, size int) {
		gonum.Implementation{}.Dorglq(f.Cols, f.Rows, f.Cols, f.Data, f.Rows, f.tau, work, size)
	})
	return f.Matrix
}
