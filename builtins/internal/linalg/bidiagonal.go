package linalg

import (
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// isSmallAndTall reports whether smallSVD suits a.
func (m Matrix) isSmallAndTall() bool {
	return m.Rows >= m.Cols && m.Cols > 1 && m.Cols <= largestUndivided && len(m.Data) <= 1280 && m.isOfModerateSize()
}

// isOfModerateSize reports whether the elements can be squared without scaling.
func (m Matrix) isOfModerateSize() bool {
	size := m.Norm1()
	return size > 1e-70 && size < 1e70
}

// smallSVD is the thin decomposition of Golub and Reinsch (1970), after a QR step if a is much
// taller than wide (Chan 1982). It rounds as the reference R does, which shows in a value near zero.
func smallSVD(a Matrix, wantVectors bool) (d []float64, u, v Matrix) {
	n, rows := a.Cols, a.Rows
	var outer []reflection
	if a = a.Clone(); rows >= n*11/6 {
		a, outer = triangularise(a)
	}
	d, off, left, right := bidiagonalise(a)
	size := 0
	if wantVectors {
		size = n
	}
	ut, v := Identity(n, n), Identity(n, n)
	if !(gonum.Implementation{}).Dbdsqr(blas.Upper, n, size, size, 0, d, off, v.Data, n, ut.Data, n, nil, 1, make([]float64, 4*n)) {
		panic(notConverged())
	}
	if !wantVectors {
		return d, Matrix{Rows: rows}, Matrix{Rows: n}
	}
	u = reflected(ut.T().padded(a.Rows), left, 0)
	vt := v.T()
	for i, h := range slices.Backward(right) {
		h.applyAcross(vt.trailing(i+1), 0)
	}
	if outer != nil {
		u = Multiply(reflected(Identity(n, n).padded(rows), outer, 0), u)
	}
	return d, u, vt.T()
}

// padded returns m with rows of zeros below.
func (m Matrix) padded(rows int) Matrix {
	out := New(rows, m.Cols)
	for j := range m.Cols {
		copy(out.Col(j), m.Col(j))
	}
	return out
}

func (m Matrix) trailing(from int) Matrix { return Matrix{m.Rows, m.Cols - from, m.Data[from*m.Rows:]} }

// clearColumn reflects column j of a onto the diagonal, and the later columns with it.
func clearColumn(a Matrix, j int) (reflection, float64) {
	h, diagonal := newReflection(a.Col(j)[j:])
	h.apply(a.trailing(j+1), j)
	return h, diagonal
}

func triangularise(a Matrix) (r Matrix, reflections []reflection) {
	r, reflections = New(a.Cols, a.Cols), make([]reflection, a.Cols)
	for j := range reflections {
		copy(r.Col(j), a.Col(j)[:j])
		reflections[j], r.Col(j)[j] = clearColumn(a, j)
	}
	return r, reflections
}

func bidiagonalise(a Matrix) (d, off []float64, left, right []reflection) {
	n := a.Cols
	d, off, left, right = make([]float64, n), make([]float64, n-1), make([]reflection, n), make([]reflection, n-1)
	for j := range n {
		if left[j], d[j] = clearColumn(a, j); j == n-1 {
			break
		}
		rest, row := a.trailing(j+1), make([]float64, n-1-j)
		for k := range row {
			row[k] = rest.At(j, k)
		}
		right[j], off[j] = newReflection(row)
		right[j].applyAcross(rest, j+1)
	}
	return d, off, left, right
}

// applyAcross reflects each row of m, starting at from.
func (h reflection) applyAcross(m Matrix, from int) {
	if h.tau == 0 {
		return
	}
	along := make([]float64, m.Rows-from)
	addColumnsByRow(along, m.Data[m.Rows+from:], m.Rows, h.v[1:])
	rmath.Axpy(1, m.Col(0)[from:], along)
	for j, weight := range h.v {
		rmath.Axpy(-h.tau*weight, along, m.Col(j)[from:])
	}
}

// reflected applies the reflections to m, last first. The first one starts at row from.
func reflected(m Matrix, reflections []reflection, from int) Matrix {
	for i, h := range slices.Backward(reflections) {
		h.apply(m, from+i)
	}
	return m
}
