package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// gonum's Geev spends its time in scalar loops. This file runs the same stages around a sweep that
// uses the vector kernels.

// largestDoubleShift is the largest order at which Geev takes R's steps, and so often gives its signs.
const largestDoubleShift = 75

// A schurForm is a Hessenberg matrix on its way to being triangular.
type schurForm struct {
	n          int
	h          []float64    // row by row
	basis      turnedMatrix // empty if only the eigenvalues are wanted
	real, imag []float64
}

// largeEigen is generalEigen for a matrix that needs no scaling.
func largeEigen(a Matrix, wantVectors bool) (re, im []float64, vectors Matrix) {
	var routines gonum.Implementation
	n := a.Rows
	s := schurForm{n: n, h: a.rowMajor().Data, real: make([]float64, n), imag: make([]float64, n)}
	scales, tau := make([]float64, n), make([]float64, n-1)
	first, last := routines.Dgebal(lapack.PermuteScale, n, s.h, n, scales)
	withWork(func(work []float64, size int) { routines.Dgehrd(n, first, last, s.h, n, tau, work, size) })
	if wantVectors {
		q := slices.Clone(s.h)
		withWork(func(work []float64, size int) { routines.Dorghr(n, first, last, q, n, tau, work, size) })
		s.basis.Matrix = Matrix{n, n, q}.T()
	}
	routines.Dlaset(blas.Lower, n-2, n-2, 0, 0, s.h[2*n:], n)
	if !s.iterate() { // as for a cyclic permutation, which needs exceptional shifts
		return generalEigen(a, wantVectors)
	}
	if wantVectors {
		rows := New(n, n)
		routines.Dtrevc3(lapack.EVRight, lapack.EVAll, nil, n, s.h, n, nil, 1, rows.Data, n, n, make([]float64, 3*n), 3*n)
		rows = TCrossProduct(rows, s.basis.Matrix)
		routines.Dgebak(lapack.PermuteScale, lapack.EVRight, n, first, last, scales, n, rows.Data, n)
		vectors = rows.T()
		normalisePacked(vectors, s.imag)
	}
	return s.real, s.imag, vectors
}

// iterate deflates what it can from a window at the bottom, and sweeps with the window's other
// eigenvalues as shifts (Braman, Byers and Mathias 2002). It reports whether that converged.
func (s *schurForm) iterate() bool {
	const window, mostStalls = 8, 30
	n, isFull, chase := s.n, s.basis.Rows > 0, newChase(s)
	turn, work, across, down := make([]float64, window*window), make([]float64, window*window), make([]float64, window*n), make([]float64, window*n)
	for bottom, stalls := n-1, 0; bottom >= 0; stalls++ {
		top := s.splitAbove(bottom)
		size := min(window, bottom-top+1)
		left, deflated := gonum.Implementation{}.Dlaqr23(isFull, false, n, top, bottom, size, s.h, n, 0, n-1, nil, 1,
			s.real[:bottom+1], s.imag[:bottom+1], turn, size, n, across, n, n, down, size, work, len(work), 0)
		if deflated > 0 && size > 1 && isFull {
			s.basis.catchUp()
			part := s.basis.trailing(bottom + 1 - size).leading(size)
			copy(part.Data, TCrossProduct(part, Matrix{size, size, turn[:size*size]}).Data)
		}
		if bottom -= deflated; deflated > 0 {
			stalls = 0
		} else if stalls > mostStalls {
			return false
		}
		for i := bottom; i > bottom+1-left && deflated <= window/4 && bottom-top >= window; i-- {
			first := s.real[i]
			if s.imag[i] == -s.imag[i-1] { // or else a real shift is taken twice
				i--
			}
			chase.sweep(top, bottom, first, s.real[i], s.imag[i])
		}
	}
	s.basis.catchUp()
	return true
}

// splitAbove returns the first row of the unreduced block that ends at bottom.
func (s *schurForm) splitAbove(bottom int) (top int) {
	for top = bottom; top > 0; top-- {
		at := top * (s.n + 1)
		if math.Abs(s.h[at-1]) <= epsilon/2*min(math.Abs(s.h[at]), math.Abs(s.h[at-s.n-1])) {
			s.h[at-1] = 0
			break
		}
	}
	return top
}

// normalisePacked gives each vector length 1, and makes the largest element of a complex one real.
func normalisePacked(vectors Matrix, imag []float64) {
	n := vectors.Rows
	for j, part := range imag {
		if part == 0 {
			rmath.Scale(vectors.Col(j), 1/RoughNorm(vectors.Col(j)))
		} else if part > 0 {
			pair, largest := vectors.Data[j*n:][:2*n], 0
			rmath.Scale(pair, 1/RoughNorm(pair))
			square := func(i int) float64 { return float64(pair[i]*pair[i]) + float64(pair[n+i]*pair[n+i]) }
			for i := range n {
				if square(i) > square(largest) {
					largest = i
				}
			}
			length := math.Sqrt(square(largest))
			rmath.Rotate(pair, n, n, [][2]float64{{pair[largest] / length, pair[n+largest] / length}})
			pair[n+largest] = 0
		}
	}
}
