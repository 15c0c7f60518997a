package linalg

import (
	"math"

	"mlr/runtime/rmath"
)

// smallOrder is the largest matrix that is factorised and solved here, a column at a time, rounding
// as the reference R was seen to.
const smallOrder = 12

// factorSmall overwrites a with its LU factors by the left-looking form of Gaussian elimination
// (Dongarra, Gustavson and Karp 1984, form jki), and returns the row swaps.
func factorSmall(a Matrix) []int {
	n, pivots := a.Rows, make([]int, a.Rows)
	for j := range n {
		column := a.Col(j)
		for i := 1; i < j; i++ {
			column[i] -= rowDot(a, i, column[:i])
		}
		AddColumns(column[j:], a.Data[j:], n, column[:j], -1)
		pivots[j] = j
		for i := j + 1; i < n; i++ {
			if math.Abs(column[i]) > math.Abs(column[pivots[j]]) {
				pivots[j] = i
			}
		}
		if pivot := column[pivots[j]]; pivot != 0 {
			a.swapRows(j, pivots[j])
			divide(column[j+1:], pivot)
		}
	}
	return pivots
}

// divide multiplies x by a reciprocal, unless that would overflow.
func divide(x []float64, by float64) {
	inverse := 1 / by
	for i := range x {
		if math.IsInf(inverse, 0) {
			x[i] /= by
		} else {
			x[i] *= inverse
		}
	}
}

func (m Matrix) swapRows(i, k int) {
	for ; i != k && max(i, k) < len(m.Data); i, k = i+m.Rows, k+m.Rows {
		m.Data[i], m.Data[k] = m.Data[k], m.Data[i]
	}
}

// rowDot returns the inner product of x and the start of row i.
func rowDot(a Matrix, i int, x []float64) float64 {
	term := func(j int) float64 { return float64(a.At(i, j) * x[j]) }
	var even, odd float64
	j := 0
	for ; j+4 <= len(x); j += 4 {
		even, odd = even+(term(j)+term(j+2)), odd+(term(j+1)+term(j+3))
	}
	for ; j < len(x); j++ {
		even += term(j)
	}
	return even + odd
}

// atStep returns which of n unknowns a step of substitution finds, and the range of those still to find.
func (t triangle) atStep(step, n int) (j, from, to int) {
	if t.lower {
		return step, step + 1, n
	}
	return n - 1 - step, 0, n - 1 - step
}

// substitute overwrites x with the solution of t x = x, where t's columns are contiguous.
func (t triangle) substitute(x []float64) {
	for step := range x {
		j, from, to := t.atStep(step, len(x))
		if !t.unit {
			x[j] /= *t.at(j, j)
		}
		rmath.Axpy(-x[j], t.data[j*t.right:][from:to], x[from:])
	}
}

// solveSmall overwrites b with the solution of t x = b, in blocks of four rows, then two and one.
func (t triangle) solveSmall(b Matrix) {
	n := b.Rows
	for done := 0; done < n; {
		size := min(4, n-done)
		if size == 3 {
			size = 2
		}
		from, solvedFrom := done, 0
		if !t.lower {
			size = min(4, (n-done)&-(n-done))
			from, solvedFrom = n-done-size, n-done
		}
		for j := range b.Cols {
			x := b.Col(j)
			if done > 0 {
				known := update{k: done, a: t.from(from, solvedFrom), b: view{x[solvedFrom:], 1, 0}}
				for i := range size {
					x[from+i] -= known.element(i, size == 4 && j == b.Cols&^1)
				}
			}
			triangle{t.from(from, from), t.lower, t.unit}.solveBlock(x[from : from+size])
		}
		done += size
	}
}

func (u update) element(i int, inLanes bool) (sum float64) {
	if inLanes && u.k >= 8 {
		return u.inLanes(i, 0)
	}
	for p := range u.k {
		sum = math.FMA(*u.a.at(i, p), u.b.data[p], sum)
	}
	return sum
}

func (t triangle) solveBlock(x []float64) {
	for step := range x {
		j, from, to := t.atStep(step, len(x))
		if !t.unit {
			divide(x[j:j+1], *t.at(j, j))
		}
		for i := from; i < to; i++ {
			x[i] -= float64(x[j] * *t.at(i, j))
		}
	}
}

// choleskySmall is Cholesky, a row at a time.
func choleskySmall(a Matrix) (r Matrix, failedMinor int) {
	n := a.Rows
	r = a.Clone()
	row, negated := make([]float64, n), make([]float64, n)
	for j := range n {
		column := r.Col(j)
		square := column[j] - rmath.Dot(column[:j], column)
		if !(square > 0) {
			return Matrix{}, j + 1
		}
		column[j] = math.Sqrt(square)
		clear(column[j+1:])
		for i := range n {
			row[i], negated[i] = r.At(j, i), -column[i]
		}
		addDots(row[j+1:], r.Data[(j+1)*n:], n, negated[:j])
		divide(row[j+1:], column[j])
		for i := j + 1; i < n; i++ {
			r.Col(i)[j] = row[i]
		}
	}
	return r, 0
}

// InverseFromCholesky returns the inverse of t(r) r, from the leading upper triangle of r.
func InverseFromCholesky(r Matrix, n int) Matrix {
	if n > 2*smallOrder {
		return largeInverseFromCholesky(r, n)
	}
	out, row := New(n, n), make([]float64, n)
	for j := range n { // invert the triangle, a column at a time
		column := out.Col(j)
		copy(column, r.Col(j)[:j])
		for i := range j {
			rmath.Axpy(column[i], out.Col(i)[:i], column)
			column[i] *= out.At(i, i)
		}
		column[j] = 1 / r.At(j, j)
		rmath.Scale(column[:j], -column[j])
	}
	for i := range n { // multiply it by its transpose, in place
		column, rest := out.Col(i), out.trailing(i+1)
		for j := range rest.Cols {
			row[j] = rest.At(i, j)
		}
		rmath.Scale(column[:i+1], column[i])
		column[i] += rowDot(rest, i, row[:rest.Cols])
		addColumnsByRow(column[:i], rest.Data, n, row[:rest.Cols])
		for j := range i {
			out.Col(j)[i] = column[j]
		}
	}
	return out
}
