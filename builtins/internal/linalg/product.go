package linalg

import (
	"math"
	"sync"

	"mlr/runtime/rmath"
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

// CombineColumns stores in dst the first rows of a matrix times a vector, with the bits that Multiply gives.
func CombineColumns(dst, matrix []float64, stride int, weights []float64) {
	clear(dst)
	for j, weight := range weights {
		rmath.Axpy(weight, matrix[j*stride:][:len(dst)], dst)
	}
}

// CrossProduct returns t(a) b.
func CrossProduct(a, b Matrix) Matrix {
	return product(a.Cols, b.Cols, a.Rows, a.view().t(), b.view(), sameData(a, b))
}

// TCrossProduct returns a t(b).
func TCrossProduct(a, b Matrix) Matrix {
	return product(a.Rows, b.Rows, a.Cols, a.view(), b.view().t(), sameData(a, b))
}

func sameData(a, b Matrix) bool {
	return len(a.Data) > 0 && len(a.Data) == len(b.Data) && a.Rows == b.Rows && &a.Data[0] == &b.Data[0]
}

func product(m, n, k int, a, b view, symmetric bool) Matrix {
	c := New(m, n)
	if u := (update{m, n, k, 1, a, b, c.view(), symmetric}); u.isSmall() {
		u.applySmall()
	} else {
		u.apply()
	}
	for j := 0; symmetric && j < n; j++ {
		for i := range j {
			c.Data[i+j*m] = c.Data[j+i*m]
		}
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

// Sizes of the blocks that stay in the caches (Goto and van de Geijn 2008).
const (
	blockDepth = 256
	blockRows  = 192
	blockCols  = 768
)

func (u update) apply() {
	switch {
	case u.m == 0 || u.n == 0 || u.k == 0:
	case u.a.down == 1 && u.m >= 8 && (u.n == 1 || u.k <= 2):
		u.byColumns()
	case u.a.right == 1 && u.b.down == 1 && u.k >= 16 && (u.m <= 6 || u.n <= 2):
		u.byDots()
	case u.m <= 8 && u.n <= 8 && u.k >= 32 && u.b.down == 1:
		u.a = Matrix{u.k, u.m, u.rowsOfA()}.view().t()
		u.byDots()
	case u.m*u.n*u.k <= 600 || u.m < 8 && u.k < 8 && u.n < 256 || min(u.m, u.n) == 1:
		u.byElements()
	default:
		u.byBlocks()
	}
}

// byColumns adds multiples of a's columns, in stretches that stay in the cache.
func (u update) byColumns() {
	stretches := func(from, to int) {
		for ; from < to; from += 1024 {
			rows := min(1024, to-from)
			for j := range u.n {
				for p := range u.k {
					rmath.Axpy(u.alpha**u.b.at(p, j), u.a.from(from, p).data[:rows], u.c.from(from, j).data)
				}
			}
		}
	}
	rmath.Parallel(u.m, stretches)
}

// rowsOfA returns a copy of a, row by row.
func (u update) rowsOfA() []float64 {
	rows := make([]float64, u.m*u.k)
	for i := range u.m {
		for p, row, source := 0, rows[i*u.k:][:u.k], u.a.from(i, 0); p < len(row); p++ {
			row[p] = source.data[p*source.right]
		}
	}
	return rows
}

func (u update) byDots() {
	for j := range u.n {
		for i := range u.m {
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

type packSpace struct {
	a    [blockRows * blockDepth]float64
	b    [blockCols * blockDepth]float64
	edge [rmath.MaxTileRows * rmath.MaxTileCols]float64
}

var packSpaces = sync.Pool{New: func() any { return new(packSpace) }}

// byBlocks gives each task its own part of c, so that the result does not depend on the cores.
func (u update) byBlocks() {
	rows, cols := u.m, blockCols
	switch {
	case u.m*u.n*u.k <= 1<<20:
	case u.n >= u.m || u.n > blockCols:
		cols = min(blockCols, roundUp(u.n/4+1, 24))
	default:
		rows = roundUp(u.m/4+1, 24)
	}
	across, down := (u.n+cols-1)/cols, (u.m+rows-1)/rows
	rmath.Tasks(across*down, func(task int) {
		space, _ := packSpaces.Get().(*packSpace)
		defer packSpaces.Put(space)
		i, j := task%down*rows, task/down*cols
		u.part(space, i, min(i+rows, u.m), j, min(j+cols, u.n))
	})
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (u update) part(space *packSpace, firstRow, endRow, firstCol, endCol int) {
	tile := rmath.ProductTile()
	if u.lowerOnly {
		firstRow = max(firstRow, firstCol)
	}
	for p := 0; p < u.k && firstRow < endRow; p += blockDepth {
		depth := min(blockDepth, u.k-p)
		pack(space.b[:], u.b.from(p, firstCol).t(), endCol-firstCol, depth, tile.Cols, u.alpha)
		for i := firstRow; i < endRow; i += blockRows {
			rows := min(blockRows, endRow-i)
			pack(space.a[:], u.a.from(i, p), rows, depth, tile.Rows, 1)
			space.multiply(tile, u.c.from(i, firstCol), rows, endCol-firstCol, depth)
		}
	}
}

// pack copies scale times a block into strips of the given height, padded with zeros, with each
// strip's columns one after another.
func pack(dst []float64, v view, rows, depth, height int, scale float64) {
	for i := 0; i < rows; i, dst = i+height, dst[height*depth:] {
		strip, used := dst[:height*depth], min(height, rows-i)
		if used < height {
			clear(strip)
		}
		if v.down == 1 && scale == 1 {
			for p := range depth {
				copy(strip[p*height:p*height+used], v.data[i+p*v.right:])
			}
			continue
		}
		for r := range used {
			source := v.from(i+r, 0).data
			for p := range depth {
				strip[p*height+r] = scale * source[p*v.right]
			}
		}
	}
}

func (s *packSpace) multiply(tile rmath.Tile, c view, rows, cols, depth int) {
	for j := 0; j < cols; j += tile.Cols {
		for i := 0; i < rows; i += tile.Rows {
			a, b := s.a[i*depth:], s.b[j*depth:]
			if i+tile.Rows <= rows && j+tile.Cols <= cols {
				tile.Add(depth, a, b, c.from(i, j).data, c.right)
				continue
			}
			clear(s.edge[:tile.Rows*min(tile.Cols, cols-j)])
			tile.Add(depth, a, b, s.edge[:], tile.Rows)
			for col := range min(tile.Cols, cols-j) {
				out := c.data[i+(j+col)*c.right:]
				for row, x := range s.edge[col*tile.Rows:][:min(tile.Rows, rows-i)] {
					out[row] += x
				}
			}
		}
	}
}
