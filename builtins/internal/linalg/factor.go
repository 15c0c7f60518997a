package linalg

import (
	"math"

	"mlr/runtime/rmath"
)

// Large matrices are factorised by halves, which leaves nearly all the work to products
// (Gustavson 1997; Toledo 1997).

// factorPanel overwrites m rows of a with their LU factors, and records a row swap for each column.
func factorPanel(a view, m int, pivots []int) {
	n := len(pivots)
	if n <= 8 {
		factorColumns(a, m, pivots)
		return
	}
	h := roundUp(halfOf(n), 8)
	left, right := pivots[:h], pivots[h:]
	factorPanel(a, m, left)
	swapAllRows(a.from(0, h), n-h, left)
	triangle{a, true, true}.solveColumns(h, n-h, a.from(0, h))
	update{m - h, n - h, h, -1, a.from(h, 0), a.from(0, h), a.from(h, h), false}.apply()
	factorPanel(a.from(h, h), m-h, right)
	swapAllRows(a.from(h, 0), h, right)
	for j := range right {
		right[j] += h
	}
}

func factorColumns(a view, m int, pivots []int) {
	column := func(j int) []float64 { return a.from(0, j).data[:m] }
	for j := range pivots {
		x, largest := column(j), -1.0
		for k := range j {
			rmath.Axpy(-x[k], column(k)[k+1:], x[k+1:])
		}
		pivots[j] = j
		for i, v := range x[j:] {
			if size := math.Abs(v); size > largest {
				largest, pivots[j] = size, j+i
			}
		}
		for k := range pivots {
			*a.at(j, k), *a.at(pivots[j], k) = *a.at(pivots[j], k), *a.at(j, k)
		}
		if x[j] != 0 {
			rmath.Div.To(x[j+1:], x[j+1:], x[j:j+1])
		}
	}
}

// swapAllRows swaps, in n columns, each row in turn with its pivot.
func swapAllRows(a view, n int, pivots []int) {
	tasks := min(8, n*len(pivots)/8192+1)
	rmath.Each(tasks, 8*n*len(pivots)/tasks, func(task int) {
		for j := n * task / tasks; j < n*(task+1)/tasks; j++ {
			column := a.from(0, j).data
			for i, row := range pivots {
				column[i], column[row] = column[row], column[i]
			}
		}
	})
}

// factorLower overwrites the lower triangle of a with its Cholesky factor. It returns the order of
// the first leading minor that is not positive, or 0.
func factorLower(a view, n int) (failedMinor int) {
	if n <= rmath.MaxTileRows {
		for j := range n {
			x := a.from(j, j).data[:n-j]
			rmath.AddMultiples(x, -1, a.data[j:], a.right, a.data[j:], a.right, j)
			if !(x[0] > 0) {
				return j + 1
			}
			x[0] = math.Sqrt(x[0])
			rmath.Div.To(x[1:], x[1:], x[:1])
		}
		return 0
	}
	h := halfOf(n)
	if failed := factorLower(a, h); failed > 0 {
		return failed
	}
	below := a.from(h, 0)
	triangle{view: a, lower: true}.solveRows(h, n-h, below.t())
	update{n - h, n - h, h, -1, below, below.t(), a.from(h, h), true}.apply()
	if failed := factorLower(a.from(h, h), n-h); failed > 0 {
		return h + failed
	}
	return 0
}
