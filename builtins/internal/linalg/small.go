package linalg

import (
	"math"

	"mlr/runtime/rmath"
)

// Labs print the rounding residues of small products: X'e, or a matrix times its inverse. These
// routines add in the orders that the reference R's BLAS was seen to, so that the residues are R's.
// A conversion to float64 around a product forbids a fused multiply-add.

// isSmall reports whether the product is short enough to do without the vector kernels.
func (u update) isSmall() bool {
	if min(u.m, u.n) == 1 {
		return u.m*u.n*u.k <= 1280
	}
	return u.k <= blockDepth && u.m*u.n*u.k <= 8192
}

// applySmall is apply for a small product whose alpha is 1.
func (u update) applySmall() {
	a, b := u.a, u.b
	switch {
	case u.m == 0 || u.n == 0 || u.k == 0:
	case u.lowerOnly:
		u.a, u.b = b.t(), a.t()
		u.byChains()
		for j := range u.n {
			for i := range j {
				*u.c.at(j, i) = *u.c.at(i, j)
			}
		}
	case u.n == 1 && a.down == 1:
		AddColumns(u.c.data, a.data, a.right, b.data[:u.k], 1)
	case u.n == 1:
		addDots(u.c.data, a.data, a.down, b.data[:u.k])
	case u.m == 1 && b.down == 1:
		addDots(u.c.data, b.data, b.right, a.data[:u.k])
	case u.m == 1:
		AddColumns(u.c.data, b.data, b.down, a.data[:u.k], 1)
	default:
		u.byChains()
	}
}

// AddColumns adds sign times a x to y, where the columns of a lie stride apart.
func AddColumns(y, a []float64, stride int, x []float64, sign float64) {
	whole := len(y) &^ 3
	rmath.AddInFours(y[:whole], sign, a, stride, x)
	for i := whole; i < len(y); i++ {
		term := func(j int) float64 { return float64(a[i+j*stride] * x[j]) }
		sum, j := 0.0, 0
		for ; stride == 1 && j+4 <= len(x); j += 4 {
			sum += term(j) + term(j+1) + term(j+2) + term(j+3)
		}
		for ; whole == 0 && stride == len(y) && j+4 <= len(x); j += 4 {
			sum = sum + (term(j) + term(j+1)) + (term(j+2) + term(j+3))
		}
		for ; j < len(x); j++ {
			sum += term(j)
		}
		y[i] += sign * sum
	}
}

// addColumnsByRow is AddColumns for an x that the reference takes from a row of a matrix. The last
// three columns, or fewer, then go in one at a time.
func addColumnsByRow(y, a []float64, stride int, x []float64) {
	whole, j := len(y)&^3, len(x)&^3
	if len(x) == 0 {
		return
	}
	AddColumns(y[whole:], a[whole:], stride, x, 1)
	for rmath.AddInFours(y[:whole], 1, a, stride, x[:j]); j < len(x); j++ {
		rmath.AddInFours(y[:whole], 1, a[j*stride:], stride, x[j:j+1])
	}
}

// addDots adds t(a) x to y, where the columns of a lie stride apart.
func addDots(y, a []float64, stride int, x []float64) {
	whole := len(x) &^ 3
	for j := range y {
		column, sum := a[j*stride:][:len(x)], 0.0
		inPair := j >= len(y)&^3 && j < len(y)&^1
		switch {
		case j < len(y)&^3:
			sum = fusedLanes(column[:whole], x)
		case inPair:
			sum = twoLanes(column[:whole], x)
		default:
			sum = fourLanes(column[:whole], x)
		}
		y[j] = addLast(y[j]+sum, column[whole:], x[whole:], inPair || stride != 3 && j < len(y)&^7)
	}
}

func fusedLanes(a, x []float64) float64 {
	var p, q, r, s float64
	for ; len(a) >= 4 && len(x) >= 4; a, x = a[4:], x[4:] {
		p, q, r, s = math.FMA(a[0], x[0], p), math.FMA(a[1], x[1], q), math.FMA(a[2], x[2], r), math.FMA(a[3], x[3], s)
	}
	return (p + r) + (q + s)
}

func fourLanes(a, x []float64) float64 {
	var p, q, r, s float64
	for ; len(a) >= 4 && len(x) >= 4; a, x = a[4:], x[4:] {
		p, q, r, s = p+float64(a[0]*x[0]), q+float64(a[1]*x[1]), r+float64(a[2]*x[2]), s+float64(a[3]*x[3])
	}
	return (p + r) + (q + s)
}

func twoLanes(a, x []float64) float64 {
	var p, q float64
	for ; len(a) >= 2 && len(x) >= 2; a, x = a[2:], x[2:] {
		p, q = p+float64(a[0]*x[0]), q+float64(a[1]*x[1])
	}
	return p + q
}

// addLast adds the last three products, or fewer, to sum.
func addLast(sum float64, a, x []float64, inOrder bool) float64 {
	switch {
	case len(a) == 0:
		return sum
	case len(a) == 1:
		return math.FMA(a[0], x[0], sum)
	case len(a) == 2:
		return sum + math.FMA(a[0], x[0], float64(a[1]*x[1]))
	case inOrder:
		return sum + math.FMA(a[2], x[2], math.FMA(a[1], x[1], float64(a[0]*x[0])))
	}
	return sum + math.FMA(a[2], x[2], math.FMA(a[0], x[0], float64(a[1]*x[1])))
}

// byChains fills c with running fused sums, four at a time so that they overlap.
func (u update) byChains() {
	left, right, across, down, first := u.a.data, u.b.data, u.a.right, u.b.down, 0
	if u.a.down != 1 && min(u.m, u.n) >= 4 {
		u.a = Matrix{u.k, u.m, u.a.data[:u.k*u.m]}.T().view()
		u.byChains()
		return
	}
	if tiled := u; min(u.m, u.n) >= 4 { // which gives the same sums
		tiled.n &^= 1
		tiled.byNarrowTiles()
		first = tiled.n
	}
	for j := first; j < u.n; j += 2 {
		nextCol := min(1, u.n-1-j)
		for i := 0; i < u.m; i += 2 {
			nextRow := min(1, u.m-1-i)
			if nextCol == 0 && i < u.m&^3 && u.k >= 8 {
				*u.c.at(i, j), *u.c.at(i+1, j) = u.inLanes(i, j), u.inLanes(i+1, j)
				continue
			}
			var p, q, r, s float64
			l, t, below, beside := i*u.a.down, j*u.b.right, nextRow*u.a.down, nextCol*u.b.right
			for range u.k {
				a0, a1, b0, b1 := left[l], left[l+below], right[t], right[t+beside]
				p, q, r, s = math.FMA(a0, b0, p), math.FMA(a1, b0, q), math.FMA(a0, b1, r), math.FMA(a1, b1, s)
				l, t = l+across, t+down
			}
			*u.c.at(i, j), *u.c.at(i+nextRow, j), *u.c.at(i, j+nextCol), *u.c.at(i+nextRow, j+nextCol) = p, q, r, s
		}
	}
}

// inLanes returns an element of an odd last column, whose terms go to four sums, eight at a time.
func (u update) inLanes(i, j int) float64 {
	var p, q, r, s float64
	a, b, across, down := u.a.from(i, 0).data, u.b.from(0, j).data, u.a.right, u.b.down
	l, t := 0, 0
	for range u.k / 8 * 2 {
		p, q = math.FMA(a[l], b[t], p), math.FMA(a[l+across], b[t+down], q)
		r, s = math.FMA(a[l+2*across], b[t+2*down], r), math.FMA(a[l+3*across], b[t+3*down], s)
		l, t = l+4*across, t+4*down
	}
	for range u.k % 8 {
		p, l, t = math.FMA(a[l], b[t], p), l+across, t+down
	}
	return (p + q) + (r + s)
}
