package linalg

import (
	"math"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// view addresses a matrix or its transpose in place.
type view struct {
	data        []float64
	down, right int // the steps to the next row and the next column
}

func (m Matrix) view() view         { return view{m.Data, 1, m.Rows} }
func (v view) t() view              { return view{v.data, v.right, v.down} }
func (v view) from(i, j int) view   { return view{v.data[i*v.down+j*v.right:], v.down, v.right} }
func (v view) at(i, j int) *float64 { return &v.data[i*v.down+j*v.right] }

// Multiply returns a b.
func Multiply(a, b Matrix) Matrix { return product(a.Rows, b.Cols, a.Cols, a.view(), b.view(), false) }

// Times returns the product of m and other.
func (m Matrix) Times(other Matrix) Matrix { return Multiply(m, other) }

// Cross returns the product of m's transpose and other.
func (m Matrix) Cross(other Matrix) Matrix { return CrossProduct(m, other) }

// Apply returns m times a vector.
func (m Matrix) Apply(x []float64) []float64 {
	return Multiply(Matrix{m.Rows, len(x), m.Data}, Column(x)).Data
}

// AddSmallProduct adds a b to c, for matrices of up to 64 elements, with the bits that Multiply gives.
func AddSmallProduct(c []float64, a, b *Matrix) {
	update{a.Rows, b.Cols, a.Cols, 1, a.view(), b.view(), view{c, 1, a.Rows}, false}.applySmall()
}

// CombineColumns stores in dst the first rows of a matrix times a vector, with the bits that Multiply gives.
func CombineColumns(dst, matrix []float64, stride int, weights []float64) {
	clear(dst)
	AddColumns(dst, matrix, stride, weights, 1)
}

// CrossProduct returns t(a) b.
func CrossProduct(a, b Matrix) Matrix {
	return product(a.Cols, b.Cols, a.Rows, a.view().t(), b.view(), sameData(a, b))
}

// AddCrossProduct adds t(a) a to the lower triangle of c, and leaves the upper in any state.
func AddCrossProduct(c, a Matrix) {
	update{a.Cols, a.Cols, a.Rows, 1, a.view().t(), a.view(), c.view(), true}.apply()
}

// TCrossProduct returns a t(b).
func TCrossProduct(a, b Matrix) Matrix {
	return product(a.Rows, b.Rows, a.Cols, a.view(), b.view().t(), sameData(a, b))
}

func sameData(a, b Matrix) bool {
	return len(a.Data) > 0 && len(a.Data) == len(b.Data) && a.Rows == b.Rows && &a.Data[0] == &b.Data[0]
}

func product(m, n, k int, a, b view, symmetric bool) Matrix {
	c := Matrix{m, n, value.AllocUnset[float64](m * n)}
	clear(c.Data) // a new page that is read first faults twice
	if u := (update{m, n, k, 1, a, b, c.view(), symmetric}); u.isSmall() {
		u.applySmall()
	} else {
		u.apply()
	}
	if symmetric {
		c.MirrorLower()
	}
	return c
}

// update is c += alpha a b, where a is m by k, b is k by n, and c's columns are contiguous.
type update struct {
	m, n, k   int
	alpha     float64
	a, b, c   view
	lowerOnly bool // the part of c above the diagonal is not needed, and may be left in any state
}

func (u update) apply() {
	switch {
	case u.m == 0 || u.n == 0 || u.k == 0:
	case u.a.down == 1 && u.m >= 8 && (u.n == 1 || u.k <= 2 || u.k*u.n <= 16):
		u.byColumns()
	case u.a.right == 1 && u.b.down == 1 && u.k >= 16 && (u.m <= 6 || u.n <= 2):
		u.byDots()
	case u.a.down == 1 && u.m >= 4 && (u.n == 1 || u.n >= 4 && (u.m <= 12 || u.m*u.n*u.k <= 2000)):
		u.byNarrowTiles()
	case u.m <= 8 && u.n <= 8 && u.k >= 32 && u.b.down == 1:
		u.a = Matrix{u.k, u.m, u.rowsOfA()}.view().t()
		u.byDots()
	case u.m*u.n*u.k <= 600 || u.m < 8 && u.k < 8 && u.n < 256 || min(u.m, u.n) == 1:
		u.byElements()
	default:
		u.byBlocks()
	}
}

// sharedWork is the size from which a product with a vector outgrows one core's cache.
const sharedWork = 1 << 19

// byColumns adds multiples of a's columns, in stretches that stay in the cache.
func (u update) byColumns() {
	if u.m*u.n*u.k < sharedWork {
		u.addStretch(0, u.m)
	} else {
		u.byStretches()
	}
}

func (u update) byStretches() {
	size := roundUp(min(u.m/4+1, 1024), 16) // whole groups, which round alike
	rmath.Tasks((u.m+size-1)/size, func(task int) { u.addStretch(task*size, min(u.m, (task+1)*size)) })
}

func (u update) addStretch(from, to int) {
	if u.n == 1 && u.b.down == 1 {
		AddColumns(u.c.data[from:to], u.a.data[from:], u.a.right, u.b.data[:u.k], u.alpha)
		return
	}
	for j := range u.n {
		rmath.AddMultiples(u.c.from(from, j).data[:to-from], u.alpha, u.a.data[from:], u.a.right, u.b.from(0, j).data, u.b.down, u.k)
	}
}

// rowsOfA returns a copy of a, row by row.
func (u update) rowsOfA() []float64 {
	rows := heap.Unset[float64](u.m * u.k)
	for i := range u.m {
		for p, row, source := 0, rows[i*u.k:][:u.k], u.a.from(i, 0); p < len(row); p++ {
			row[p] = source.data[p*source.right]
		}
	}
	return rows
}

func (u update) byDots() {
	if u.m*u.n*u.k < sharedWork {
		u.addDots(0, u.m)
	} else {
		u.shareDots()
	}
}

func (u update) shareDots() {
	tasks := min(u.m, 4)
	rmath.Tasks(tasks, func(task int) { u.addDots(u.m*task/tasks, u.m*(task+1)/tasks) })
}

func (u update) addDots(from, to int) {
	for j := range u.n {
		for i := from; i < to; i++ {
			*u.c.at(i, j) += u.alpha * rmath.Dot(u.a.from(i, 0).data[:u.k], u.b.from(0, j).data)
		}
	}
}

func (u update) byElements() {
	left, right, across, down := u.a.data, u.b.data, u.a.right, u.b.down
	for j := range u.n {
		out := u.c.data[j*u.c.right:][:u.m]
		for i := range out {
			sum, l, r := 0.0, i*u.a.down, j*u.b.right
			for range u.k {
				sum, l, r = math.FMA(left[l], right[r], sum), l+across, r+down
			}
			out[i] += float64(u.alpha * sum)
		}
	}
}
