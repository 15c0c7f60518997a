package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// largestMRRR is the largest order at which rounding follows the reference R's. Rounding decides
// the sign of an eigenvector, and which vectors span a repeated eigenvalue.
const largestMRRR = 32

// smallEigen is SymmetricEigen by reflections and MRRR, unless the matrix is beyond that.
func smallEigen(a Matrix, wantVectors bool) (values []float64, vectors Matrix, ok bool) {
	if !a.isOfModerateSize() {
		return nil, vectors, false
	}
	t, reflections := tridiagonalise(a.Clone())
	if !wantVectors {
		ok = gonum.Implementation{}.Dsterf(a.Rows, t.diagonal, t.off)
		slices.Reverse(t.diagonal)
		return t.diagonal, vectors, ok
	}
	if values, vectors, ok = t.eigen(); !ok {
		return nil, vectors, false
	}
	vectors = reflected(vectors, reflections, 1)
	slices.Reverse(values)
	slices.Reverse(vectors.Data)
	for j := range vectors.Cols {
		slices.Reverse(vectors.Col(j))
	}
	return values, vectors, true
}

// A reflection is I - tau v v', where v starts with 1.
type reflection struct {
	v   []float64
	tau float64
}

// newReflection turns x into the reflection that clears all but its first element, and returns what
// that becomes.
func newReflection(x []float64) (reflection, float64) {
	first, rest := x[0], Norm(x[1:])
	if x[0] = 1; rest == 0 {
		return reflection{x, 0}, first
	}
	long, short := max(math.Abs(first), rest), min(math.Abs(first), rest)
	length := -math.Copysign(long*math.Sqrt(1+float64(short/long*(short/long))), first)
	divide(x[1:], first-length)
	return reflection{x, (length - first) / length}, length
}

// apply reflects the rows of m that start at from.
func (h reflection) apply(m Matrix, from int) {
	if h.tau == 0 || m.Cols == 0 {
		return
	}
	v, cols := h.v, m.Cols
	for v[len(v)-1] == 0 {
		v = v[:len(v)-1]
	}
	for cols > 0 && !slices.ContainsFunc(m.Col(cols - 1)[from:][:len(v)], func(x float64) bool { return x != 0 }) {
		cols--
	}
	along := make([]float64, cols)
	addDots(along, m.Data[from+1:], m.Rows, v[1:])
	for j, size := range along {
		column := m.Col(j)[from:]
		size = -h.tau * (size + column[0])
		column[0] += size
		rmath.Axpy(size, v[1:], column[1:])
	}
}

// tridiagonalise reduces the lower triangle of a, which it overwrites (Golub and Van Loan 2013,
// algorithm 8.3.1).
func tridiagonalise(a Matrix) (tridiagonal, []reflection) {
	n := a.Rows
	t, reflections := tridiagonal{make([]float64, n), make([]float64, n-1)}, make([]reflection, n-1)
	for i := range reflections {
		reflections[i], t.off[i] = newReflection(a.Col(i)[i+1:])
		h, rest := reflections[i], a.view().from(i+1, i+1)
		if h.tau == 0 {
			continue
		}
		w := symmetricTimes(rest, h.tau, h.v)
		rmath.Axpy(-0.5*h.tau*rmath.Dot(w, h.v), h.v, w)
		for j := range w {
			column := rest.from(j, j).data
			rmath.Axpy(-h.v[j], w[j:], column)
			rmath.Axpy(-w[j], h.v[j:], column)
		}
	}
	for i := range n {
		t.diagonal[i] = a.At(i, i)
	}
	return t, reflections
}

// symmetricTimes returns alpha a x from the lower triangle of a, taking four columns at a time. In
// long columns the whole groups of four rows are fused, and summed in lanes.
func symmetricTimes(a view, alpha float64, x []float64) []float64 {
	n, y := len(x), make([]float64, len(x))
	for from, size := 0, 4; from < n; from += size {
		if n-from < 4 {
			size = 1
		}
		var sums [4]float64
		for j := from; j < from+size; j++ {
			y[j] += float64(alpha * x[j] * *a.at(j, j))
		}
		for j := from; j < from+size; j++ {
			column, factor := a.from(0, j).data, alpha*x[j]
			for i := j + 1; i < n; i++ {
				if i == from+4 && n-from > 12 {
					sums[j-from] += fusedLanes(column[i:n&^3], x[i:])
					for ; i < n&^3; i++ {
						y[i] = math.FMA(factor, column[i], y[i])
					}
				}
				if i < n {
					y[i] += float64(factor * column[i])
					sums[j-from] += float64(column[i] * x[i])
				}
			}
		}
		for k, sum := range sums[:size] {
			y[from+k] += float64(alpha * sum)
		}
	}
	return y
}
