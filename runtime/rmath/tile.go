package rmath

import "math"

// Tile is the innermost step of a matrix product.
type Tile struct {
	Rows, Cols int
	kernel     func(depth int, alpha float64, a *float64, aStep int, b *float64, bDown, bRight int, c *float64, stride int)
}

// The largest Tile of any processor.
const (
	MaxTileRows = 24
	MaxTileCols = 8
)

// Add adds alpha a b to a Rows by Cols block of c, whose columns are stride apart. a holds depth
// columns, aStep apart, and b depth rows, with the given steps. Each element is summed in order
// with fused multiply-adds, so every Tile gives the same result.
func (t *Tile) Add(depth int, alpha float64, a []float64, aStep int, b []float64, bDown, bRight int, c []float64, stride int) {
	if t.kernel != nil {
		_, _, _ = a[(depth-1)*aStep+t.Rows-1], b[(depth-1)*bDown+(t.Cols-1)*bRight], c[(t.Cols-1)*stride+t.Rows-1]
		t.kernel(depth, alpha, &a[0], 8*aStep, &b[0], 8*bDown, 8*bRight, &c[0], 8*stride)
		return
	}
	for j := range t.Cols {
		var s0, s1, s2, s3 float64
		for p := range depth {
			x, y := a[p*aStep:][:4], b[p*bDown+j*bRight]
			s0, s1, s2, s3 = math.FMA(x[0], y, s0), math.FMA(x[1], y, s1), math.FMA(x[2], y, s2), math.FMA(x[3], y, s3)
		}
		out := c[j*stride:][:4]
		out[0], out[1], out[2], out[3] = out[0]+float64(alpha*s0), out[1]+float64(alpha*s1), out[2]+float64(alpha*s2), out[3]+float64(alpha*s3)
	}
}

var portableTile = Tile{Rows: 4, Cols: 4}

var usableTiles = append([]Tile{portableTile}, kernelTiles()...)

// ProductTile returns the fastest Tile for this processor.
func ProductTile() *Tile { return &usableTiles[len(usableTiles)-1] }

// NarrowTile returns the fastest Tile of four rows and columns.
func NarrowTile() *Tile { return &usableTiles[min(1, len(usableTiles)-1)] }
