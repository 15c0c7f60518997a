package linalg

import (
	"mlr/runtime/rmath"
)

type triangle struct {
	view
	lower, unit bool
}

func (t triangle) transposed() triangle  { return triangle{t.t(), !t.lower, t.unit} }
func (t triangle) corner(i int) triangle { return triangle{t.from(i, i), t.lower, t.unit} }

// halfOf cuts an order in two, at a whole number of tiles if it can.
func halfOf(n int) int {
	if n > rmath.MaxTileRows {
		return roundUp(n/2, rmath.MaxTileRows)
	}
	return n / 2
}

// halves returns the starts and sizes of two parts of m rows, in the order of solving.
func (t triangle) halves(m int) (first, firstSize, second, secondSize int) {
	h := halfOf(m)
	if t.lower {
		return 0, h, h, m - h
	}
	return h, m - h, 0, h
}

// solveRows overwrites b, which has m contiguous rows of n, with the solution of t x = b. It solves
// for half the rows, takes their part out of the others with a product, and solves for those.
func (t triangle) solveRows(m, n int, b view) {
	if m <= rmath.MaxTileRows {
		t.substituteRows(m, n, b)
		return
	}
	first, firstSize, second, secondSize := t.halves(m)
	t.corner(first).solveRows(firstSize, n, b.from(first, 0))
	update{n, secondSize, firstSize, -1, b.from(first, 0).t(), t.from(second, first).t(), b.from(second, 0).t(), false}.apply()
	t.corner(second).solveRows(secondSize, n, b.from(second, 0))
}

// leafColumns is how many right-hand sides of a few rows stay in the nearest cache.
const leafColumns = 128

func (t triangle) substituteRows(m, n int, b view) {
	for from := 0; from < n; from += leafColumns {
		for step := range m {
			i, known := step, 0
			if !t.lower {
				i, known = m-1-step, m-step
			}
			x := b.from(i, from).data[:min(leafColumns, n-from)]
			if step > 0 {
				rmath.AddMultiples(x, -1, b.from(known, from).data, b.down, t.from(i, known).data, t.right, step)
			}
			if !t.unit {
				rmath.Div.To(x, x, t.from(i, i).data[:1])
			}
		}
	}
}

// solveColumns is solveRows for a b whose n columns are contiguous.
func (t triangle) solveColumns(m, n int, b view) {
	switch {
	case n < 4:
		for j := range n {
			t.solveVector(b.from(0, j).data[:m])
		}
	case m <= rmath.MaxTileRows:
		rmath.Each((n+leafColumns-1)/leafColumns, m*m*leafColumns, func(task int) {
			space, _ := packSpaces.Get().(*packSpace)
			defer packSpaces.Put(space)
			part, cols := b.from(0, task*leafColumns), min(leafColumns, n-task*leafColumns)
			rows := view{space.a[:], 1, leafColumns}
			transposeInto(rows, part, m, cols)
			t.substituteRows(m, cols, rows.t())
			transposeInto(part, rows, cols, m)
		})
	default:
		first, firstSize, second, secondSize := t.halves(m)
		t.corner(first).solveColumns(firstSize, n, b.from(first, 0))
		update{secondSize, n, firstSize, -1, t.from(second, first), b.from(first, 0), b.from(second, 0), false}.apply()
		t.corner(second).solveColumns(secondSize, n, b.from(second, 0))
	}
}

// solveVector overwrites x with the solution of t x = x.
func (t triangle) solveVector(x []float64) {
	if t.down == 1 {
		t.substitute(x)
		return
	}
	for step := range x {
		i, known := step, 0
		if !t.lower {
			i, known = len(x)-1-step, len(x)-step
		}
		if x[i] -= rmath.Dot(x[known:known+step], t.data[i*t.down+known:]); !t.unit {
			x[i] /= *t.at(i, i)
		}
	}
}
