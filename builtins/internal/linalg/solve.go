package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// LU is the factorisation of a square matrix with row pivoting.
type LU struct {
	factors Matrix
	pivots  []int
	norm    float64
}

// NewLU factorises a.
func NewLU(a Matrix) LU {
	lu := LU{factors: a.Clone(), norm: a.Norm1()}
	if a.Rows <= smallOrder {
		lu.pivots = factorSmall(lu.factors)
	} else {
		lu.pivots = make([]int, a.Rows)
		factorPanel(lu.factors.view(), a.Rows, lu.pivots)
	}
	return lu
}

func (lu LU) diagonal(i int) float64 { return lu.factors.At(i, i) }

func (lu LU) triangles() (lower, upper triangle) {
	return triangle{lu.factors.view(), true, true}, triangle{lu.factors.view(), false, false}
}

// ZeroPivot returns the first column, counted from 1, that is exactly dependent, or 0.
func (lu LU) ZeroPivot() int {
	for i := range lu.pivots {
		if lu.diagonal(i) == 0 {
			return i + 1
		}
	}
	return 0
}

// ReciprocalCondition estimates one over the condition number in the 1-norm (Higham 1988).
func (lu LU) ReciprocalCondition() float64 {
	n := len(lu.pivots)
	switch {
	case math.IsNaN(lu.norm) || math.IsInf(lu.norm, 0):
		return math.NaN()
	case n == 0:
		return 1
	case lu.ZeroPivot() > 0 || lu.norm < 0x1p-1022: // the inverse is not finite
		return 0
	}
	lower, upper := lu.triangles()
	x, work, signs, scale := make([]float64, n), make([]float64, n), make([]int, n), []float64{min(lu.norm, 1)}
	var state [3]int
	for estimate, step := 0.0, 0; ; {
		if estimate, step = (gonum.Implementation{}).Dlacn2(n, work, x, signs, estimate, step, &state); step == 0 {
			return scale[0] / lu.norm / estimate
		}
		rmath.Mul.To(x, x, scale) // so that only the condition, and not tiny units, can overflow
		if step == 1 {
			lower.solveVector(x)
			upper.solveVector(x)
		} else {
			upper.transposed().solveVector(x)
			lower.transposed().solveVector(x)
		}
		if !(Matrix{n, 1, x}).IsFinite() {
			return 0
		}
	}
}

// IsSurelyRegular reports whether a quick bound puts ReciprocalCondition above a limit. It solves with
// the comparison matrices of the factors (Higham 2002, section 8.3), which serves for a small order.
func (lu LU) IsSurelyRegular(limit float64) bool {
	n := len(lu.pivots)
	if n > smallOrder {
		return false
	}
	var sums [smallOrder]float64 // bounds on the inverse's column sums
	for j := range n {
		sum := 1.0
		for i, x := range lu.factors.Col(j)[:j] {
			sum += math.Abs(x) * sums[i]
		}
		sums[j] = sum / math.Abs(lu.diagonal(j))
	}
	total := 0.0
	for j := n - 1; j >= 0; j-- {
		for i := j + 1; i < n; i++ {
			sums[j] += math.Abs(lu.factors.At(i, j)) * sums[i]
		}
		total += sums[j]
	}
	return 2*limit*lu.norm*total < 1
}

// Solve returns the x for which a x = b.
func (lu LU) Solve(b Matrix) Matrix {
	x := b.Clone()
	swapAllRows(x.view(), x.Cols, lu.pivots)
	lower, upper := lu.triangles()
	for _, t := range [...]triangle{lower, upper} {
		if x.Cols == 1 {
			t.substitute(x.Data)
		} else {
			t.solve(x)
		}
	}
	return x
}

// solve overwrites b with the solution of t x = b.
func (t triangle) solve(b Matrix) {
	if max(b.Rows, b.Cols) <= smallOrder {
		t.solveSmall(b)
	} else if b.Rows > 0 {
		t.solveColumns(b.Rows, b.Cols, b.view())
	}
}

// Inverse is Solve for the identity. It passes over the zeros above the diagonal, and swaps last.
func (lu LU) Inverse() Matrix {
	n := len(lu.pivots)
	if n <= 4*rmath.MaxTileRows {
		return lu.Solve(Identity(n, n))
	}
	x, width := Identity(n, n), roundUp(n/8, rmath.MaxTileRows)
	lower, upper := lu.triangles()
	rmath.Tasks((n+width-1)/width, func(task int) {
		first := task * width
		lower.corner(first).solveColumns(n-first, min(width, n-first), x.view().from(first, first))
	})
	upper.solve(x)
	spare := make([]float64, n)
	for j, other := range slices.Backward(lu.pivots) {
		copy(spare, x.Col(j))
		copy(x.Col(j), x.Col(other))
		copy(x.Col(other), spare)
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
	r = a.T()
	if failed := factorLower(r.view(), r.Rows); failed > 0 {
		return Matrix{}, failed
	}
	r.MirrorLower()
	for j := range r.Cols {
		clear(r.Col(j)[j+1:])
	}
	return r, 0
}

// largeInverseFromCholesky takes some columns of r's inverse at a time, passing over the zeros below them.
func largeInverseFromCholesky(r Matrix, n int) Matrix {
	width := roundUp(n/6, 2*rmath.MaxTileRows)
	out, part := New(n, n), New(n, width)
	for first := 0; first < n; first += width {
		end := min(first+width, n)
		clear(part.Data)
		for j := first; j < end; j++ {
			part.Col(j - first)[j] = 1
		}
		triangle{view: r.view()}.solveColumns(end, end-first, part.view())
		update{end, end, end - first, 1, part.view(), part.view().t(), out.view(), true}.apply()
	}
	out.MirrorLower()
	return out
}

// SolveTriangular returns the x for which r x = b, or t(r) x = b. Only the leading triangle of r
// with as many rows as b is read.
func SolveTriangular(r, b Matrix, upper, transposed bool) Matrix {
	t, x := triangle{view: r.view(), lower: !upper}, b.Clone()
	if transposed {
		t = t.transposed()
	}
	t.solve(x)
	return x
}
