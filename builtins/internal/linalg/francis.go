package linalg

import (
	"gonum.org/v1/gonum/lapack/gonum"

	"mlr/runtime/rmath"
)

// A chase is Francis's double step (Golub and Van Loan 2013, algorithm 7.5.1), by rotations. The bulge
// passes through a band of rows at a time, and the kernel turns whatever lies outside the band's square.
type chase struct {
	*schurForm
	lower, upper [][2]float64 // by k, the turn of rows k + 1 and k + 2, and then of k and k + 1
	band, zeros  []float64
}

const bandRows = 16

func newChase(s *schurForm) *chase {
	return &chase{s, make([][2]float64, s.n), make([][2]float64, s.n), make([]float64, bandRows*s.n), make([]float64, s.n)}
}

// sweep takes two real shifts, or a conjugate pair, through an unreduced block.
func (c *chase) sweep(top, bottom int, first, second, imag float64) {
	n, firstRow, end := c.n, top, bottom+1
	if c.basis.Rows > 0 {
		firstRow, end = 0, n
	}
	var bulge [3]float64
	gonum.Implementation{}.Dlaqr1(3, c.h[top*n+top:], n, first, imag, second, -imag, bulge[:])
	for from := top; from < bottom; from += bandRows {
		to := min(from+bandRows, bottom)
		edge := min(to+2, bottom+1)
		for k := from; k < to; k++ {
			bulge = c.step(bulge, k, from, edge, k > top, bottom)
		}
		if edge < end {
			c.turn(c.h[from*n+edge:], end-edge, n, from, to, bottom)
		}
	}
	for i := firstRow; i < top; i += bandRows {
		c.turnColumns(i, min(bandRows, top-i), top, bottom)
	}
	for i := top; i+bandRows < bottom; i += bandRows {
		c.turnColumns(i, bandRows, i+bandRows, bottom)
	}
	if c.basis.Rows > 0 {
		copy(c.basis.next(top+1, bottom), c.lower[top:])
		copy(c.basis.next(top, bottom), c.upper[top:])
	}
}

// step moves the bulge on from row k, in the rows from firstRow and the columns before edge.
func (c *chase) step(bulge [3]float64, k, firstRow, edge int, isInside bool, bottom int) (next [3]float64) {
	n, isLast := c.n, k+1 == bottom
	x, y, z := c.h[k*n:][:edge], c.h[(k+1)*n:][:edge], c.zeros[:edge]
	lowCos, lowSin, length := 1.0, 0.0, bulge[1]
	if !isLast {
		z = c.h[(k+2)*n:][:edge]
		lowCos, lowSin, length = rotation(bulge[1], bulge[2])
	}
	cos, sin, length := rotation(bulge[0], length)
	if c.lower[k], c.upper[k] = [2]float64{lowCos, lowSin}, [2]float64{cos, sin}; isInside {
		x[k-1], y[k-1], z[k-1] = length, 0, 0
	}
	for j := k; j < edge; j++ {
		middle, last := turned(lowCos, lowSin, y[j], z[j])
		x[j], y[j] = turned(cos, sin, x[j], middle)
		z[j] = last
	}
	for i := firstRow; i <= min(k+3, bottom); i++ {
		row := c.h[i*n+k:]
		if !isLast {
			row[1], row[2] = turned(lowCos, lowSin, row[1], row[2])
		}
		if row[0], row[1] = turned(cos, sin, row[0], row[1]); i > k {
			next[i-k-1] = row[0]
		}
	}
	return next
}

func turned(cos, sin, x, y float64) (_, _ float64) {
	return float64(cos*x) + float64(sin*y), float64(cos*y) - float64(sin*x)
}

// turn applies some steps to vectors that lie stride apart. Each lower turn commutes with the
// upper ones before it.
func (c *chase) turn(x []float64, length, stride, from, to, bottom int) {
	rmath.Rotate(x[stride:], length, stride, c.lower[from:min(to, bottom-1)])
	rmath.Rotate(x, length, stride, c.upper[from:to])
}

// turnColumns applies the last steps of a sweep to the columns of some rows.
func (c *chase) turnColumns(firstRow, rows, from, bottom int) {
	part, band := view{c.h[firstRow*c.n+from:], 1, c.n}, view{c.band, 1, rows}
	transposeInto(band, part, bottom+1-from, rows)
	c.turn(c.band, rows, rows, from, bottom, bottom)
	transposeInto(part, band, rows, bottom+1-from)
}
