package linalg

import (
	"sync"

	"mlr/runtime/rmath"
)

// Sizes of the blocks that stay in the caches (Goto and van de Geijn 2008). Only the depth has an
// effect on rounding.
const (
	blockDepth = 256
	blockRows  = 192
)

// packSpace holds a block of a, and one strip of b.
type packSpace struct {
	a    [blockRows * blockDepth]float64
	b    [rmath.MaxTileCols * blockDepth]float64
	edge [rmath.MaxTileRows * rmath.MaxTileCols]float64
}

var packSpaces = sync.Pool{New: func() any { return new(packSpace) }}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// byBlocks gives each task its own part of c, so that the result does not depend on the cores.
func (u update) byBlocks() {
	const wantedTasks = 4
	down, across := (u.m+blockRows-1)/blockRows, 1
	switch {
	case u.m*u.n*u.k <= 3<<20:
	case down == 1 && u.n <= blockRows && u.k >= 32*blockDepth:
		u.byDepths()
		return
	case down < wantedTasks && u.n > 2*u.m:
		across = wantedTasks
	default:
		down = roundUp(down, wantedTasks)
	}
	rows, cols := roundUp((u.m+down-1)/down, rmath.MaxTileRows), roundUp((u.n+across-1)/across, rmath.MaxTileCols)
	rmath.Each(down*across, rows*cols*u.k/8, func(task int) {
		i, j := (down-1-task/across)*rows, task%across*cols // a triangle's longest rows first
		u.part(i, min(i+rows, u.m), j, min(j+cols, u.n))
	})
}

// byDepths shares out a long sum, in a fixed number of pieces.
func (u update) byDepths() {
	const pieces = 8
	sums := New(u.m, pieces*u.n)
	rmath.Tasks(pieces, func(task int) {
		from, piece := u.k*task/pieces, u
		piece.k, piece.a, piece.b, piece.c = u.k*(task+1)/pieces-from, u.a.from(0, from), u.b.from(from, 0), sums.view().from(0, task*u.n)
		piece.part(0, u.m, 0, u.n)
	})
	for j := range sums.Cols {
		rmath.Axpy(1, sums.Col(j), u.c.from(0, j%u.n).data)
	}
}

func (u update) part(firstRow, endRow, firstCol, endCol int) {
	if u.lowerOnly {
		endCol = min(endCol, endRow)
	}
	space, _ := packSpaces.Get().(*packSpace)
	defer packSpaces.Put(space)
	tile := rmath.ProductTile()
	for p := 0; p < u.k && firstRow < endRow; p += blockDepth {
		depth := min(blockDepth, u.k-p)
		pack(space.a[:], u.a.from(firstRow, p), endRow-firstRow, depth, tile.Rows)
		for j := firstCol; j < endCol; j += tile.Cols {
			b, cols := u.b.from(p, j), min(tile.Cols, u.n-j)
			if b.down != 1 || cols < tile.Cols { // otherwise the tile reads it in place
				pack(space.b[:], b.t(), cols, depth, tile.Cols)
				b = view{space.b[:], tile.Cols, 1}
			}
			for i := firstRow; i < endRow; i += tile.Rows {
				a, c, rows := space.a[(i-firstRow)*depth:], u.c.from(i, j), min(tile.Rows, endRow-i)
				switch {
				case u.lowerOnly && i+rows <= j:
				case rows == tile.Rows && cols == tile.Cols:
					tile.Add(depth, u.alpha, a, tile.Rows, b.data, b.down, b.right, c.data, c.right)
				default:
					clear(space.edge[:tile.Rows*cols])
					tile.Add(depth, u.alpha, a, tile.Rows, b.data, b.down, b.right, space.edge[:], tile.Rows)
					addBlock(c, view{space.edge[:], 1, tile.Rows}, rows, cols)
				}
			}
		}
	}
}

func addBlock(to, from view, rows, cols int) {
	for j := range cols {
		out := to.data[j*to.right:][:rows]
		for i, x := range from.data[j*from.right:][:rows] {
			out[i] += x
		}
	}
}

// pack copies a block into strips of the given height, padded with zeros, with each strip's columns
// one after another.
func pack(dst []float64, v view, rows, depth, height int) {
	whole := rows / height * height
	if whole < rows {
		clear(dst[whole*depth:][:height*depth])
	}
	if v.down != 1 {
		for i := 0; i < rows; i += height {
			transposeInto(view{dst[i*depth:], 1, height}, v.from(i, 0).t(), depth, min(height, rows-i))
		}
		return
	}
	for p := range depth {
		column := v.data[p*v.right:][:rows]
		for i := 0; i < rows; i += height {
			copy(dst[i*depth+p*height:][:height], column[i:])
		}
	}
}

// byNarrowTiles is for a product that is too small to repay packing. Its last tiles overlap the others.
func (u update) byNarrowTiles() {
	const size = 4
	space, _ := packSpaces.Get().(*packSpace)
	width := size
	if u.n == 1 { // the tile does one column four times over
		width, u.b.right = 1, 0
	}
	tile, edge := rmath.NarrowTile(), (*[size * size]float64)(space.edge[:])
	for p := 0; p < u.k; p += blockDepth {
		depth := min(blockDepth, u.k-p)
		for i := 0; i < u.m; i += size {
			top := min(i, u.m-size)
			a := u.a.data[top+p*u.a.right:]
			for j := 0; j < u.n; j += size {
				left := min(j, u.n-width)
				b, c := u.b.data[p*u.b.down+left*u.b.right:], u.c.data[top+left*u.c.right:]
				if top == i && left == j && width == size {
					tile.Add(depth, u.alpha, a, u.a.right, b, u.b.down, u.b.right, c, u.c.right)
					continue
				}
				*edge = [size * size]float64{}
				tile.Add(depth, u.alpha, a, u.a.right, b, u.b.down, u.b.right, edge[:], size)
				for row := i - top; row < size; row++ {
					for col := j - left; col < width; col++ {
						c[row+col*u.c.right] += edge[(row+col*size)&15]
					}
				}
			}
		}
	}
	packSpaces.Put(space)
}
