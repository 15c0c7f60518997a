package fit

import (
	"math"

	"mlr/builtins/internal/linalg"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// A Householder decomposition reads a tall matrix once for each column. When the columns are far
// from dependent, the same factors follow in two passes from the Cholesky factor of X'X
// (Yamamoto and others 2015; Ballard and others 2015).
const (
	tallRows    = 10000
	manyColumns = 24  // from which a quarter of those rows will do, and products go by tiles
	stripRows   = 256 // rows that stay in the nearest cache

	// maxInflation bounds the sum of the columns' variance inflation factors, by which the normal
	// equations magnify rounding errors. It leaves about eleven digits.
	maxInflation = 1e5
)

func isTall(x linalg.Matrix) bool {
	return x.Cols > 2 && x.Rows > 4*x.Cols && (x.Rows > tallRows || x.Rows > tallRows/4 && x.Cols >= manyColumns)
}

// gram returns the upper triangle of Z'Z, where Z is x with its rows times roots, unless nil, and
// then the column y, unless nil.
func gram(x linalg.Matrix, roots, y []float64) linalg.Matrix {
	p := x.Cols + min(1, len(y))
	const groups = 16 // each has its own sum, so that the total does not depend on the cores
	height := max(blockRows, (x.Rows/groups/stripRows+1)*stripRows)
	sums := make([]linalg.Matrix, (x.Rows+height-1)/height)
	rmath.Each(len(sums), height*p, func(group int) {
		sum, space, columns := linalg.New(p, p), heap.Borrow(stripRows*p), make([][]float64, p)
		defer heap.Return(space)
		for from, end := group*height, min(x.Rows, (group+1)*height); from < end; from += stripRows {
			to := min(end, from+stripRows)
			strip := linalg.Matrix{Rows: to - from, Cols: p, Data: (*space)[:(to-from)*p]}
			for j := range columns {
				switch columns[j] = strip.Col(j); {
				case j == x.Cols:
					copy(columns[j], y[from:to])
				case roots == nil:
					copy(columns[j], x.Col(j)[from:to])
				default:
					rmath.Mul.To(columns[j], x.Col(j)[from:to], roots[from:to])
				}
				for k := 0; k <= j && p < manyColumns; k++ {
					sum.Data[j*p+k] += rmath.Dot(columns[k], columns[j])
				}
			}
			if p >= manyColumns {
				linalg.AddCrossProduct(sum, strip)
			}
		}
		if sums[group] = sum; p >= manyColumns {
			sum.MirrorLower()
		}
	})
	for _, sum := range sums[1:] {
		rmath.Axpy(1, sum.Data, sums[0].Data)
	}
	return sums[0]
}

// safeFactor returns the Cholesky factor of the first p columns of a Gram matrix as a QR, or nil if
// it would be inaccurate.
func safeFactor(g linalg.Matrix, p int) *QR {
	leading := g.Block(Where(p, func(int) bool { return true }))
	if !leading.IsFinite() {
		return nil
	}
	r, failed := linalg.Cholesky(leading)
	if failed != 0 {
		return nil
	}
	q := &QR{Matrix: r, Rank: p}
	if inflation := rmath.Dot(q.RInverse().RowSquares(), leading.Diagonal()); !(inflation < maxInflation) {
		return nil
	}
	return q
}

// solveNormal returns the coefficients of y on x with its rows times roots, or nil if the normal
// equations would be inaccurate.
func solveNormal(x linalg.Matrix, roots, y []float64) []float64 {
	g := gram(x, roots, y)
	q := safeFactor(g, x.Cols)
	if q == nil {
		return nil
	}
	effects := g.Col(x.Cols)[:x.Cols]
	for j := range effects {
		effects[j] = (effects[j] - rmath.Dot(effects[:j], q.Col(j))) / q.At(j, j)
	}
	return q.BackSolve(effects)
}

// decomposeTall declines, with q untouched, if the columns are too near to dependent. Knowing R, it
// needs no inner product to apply a reflection, so each strip of rows is finished on its own.
func (q *QR) decomposeTall(tol float64) bool {
	p := q.Cols
	r := safeFactor(gram(q.Matrix, nil, nil), p)
	if r == nil || tol*tol*maxInflation > 1 {
		return false
	}
	multipliers := linalg.New(p, p) // of each reflection in each later column
	for j := range p {
		v, sign := q.Col(j)[j:p], -math.Copysign(1, q.At(j, j))
		multipliers.Set(j, j, -sign/r.At(j, j))
		rmath.Scale(v, multipliers.At(j, j))
		q.Aux[j], v[0] = v[0]+1, sign*r.At(j, j)
		for k := j + 1; k < p; k++ {
			multipliers.Set(j, k, (sign*r.At(j, k)-q.At(j, k))/q.Aux[j])
			rmath.Axpy(multipliers.At(j, k), v[1:], q.Col(k)[j+1:])
			q.Set(j, k, sign*r.At(j, k))
		}
	}
	combined := linalg.Identity(p, p) // what all those steps do to a row
	for k := range p {
		for j, factor := range multipliers.Col(k)[:k] {
			rmath.Axpy(factor, combined.Col(j), combined.Col(k))
		}
		rmath.Scale(combined.Col(k), multipliers.At(k, k))
	}
	timesTriangle(q.Matrix, p, combined)
	return true
}

// timesTriangle multiplies the rows of m from first on by an upper triangular matrix, in place.
func timesTriangle(m linalg.Matrix, first int, upper linalg.Matrix) {
	tile, p := rmath.ProductTile(), m.Cols
	packed := make([]float64, (p+tile.Cols)*p) // each group of tile.Cols columns, by row
	for k := range p {
		for j, x := range upper.Col(k) {
			packed[k/tile.Cols*tile.Cols*p+j*tile.Cols+k%tile.Cols] = x
		}
	}
	eachBlock(m.Rows-first, p, func(_, start, end int) {
		const height = 10 * rmath.MaxTileRows
		space := heap.Borrow(height * (2*p + tile.Cols))
		defer heap.Return(space)
		rows, product := (*space)[:height*p], (*space)[height*p:]
		for from := first + start; from < first+end; from += height {
			to := min(first+end, from+height)
			for j := range p {
				for i, column := 0, m.Col(j)[from:to]; i < len(column); i += tile.Rows {
					copy(rows[i*p+j*tile.Rows:][:tile.Rows], column[i:])
				}
			}
			clear(product)
			for i := 0; i < to-from; i += tile.Rows {
				for k := 0; k < p; k += tile.Cols {
					tile.Add(min(p, k+tile.Cols), 1, rows[i*p:], tile.Rows, packed[k*p:], tile.Cols, 1, product[k*height+i:], height)
				}
			}
			for j := range p {
				copy(m.Col(j)[from:to], product[j*height:])
			}
		}
	})
}
