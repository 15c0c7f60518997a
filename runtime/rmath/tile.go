package rmath

import "math"

// Tile is the innermost step of a matrix product.
type Tile struct {
	Rows, Cols int
	// Add adds a b to a Rows by Cols block of c, whose columns are stride apart. a holds depth
	// columns of Rows numbers, and b depth rows of Cols. Each element is summed in order with
	// fused multiply-adds, so every Tile gives the same result.
	Add func(depth int, a, b, c []float64, stride int)
}

// The largest Tile of any processor.
const (
	MaxTileRows = 24
	MaxTileCols = 8
)

var portableTile = Tile{4, 2, addTilePortable}

func addTilePortable(depth int, a, b, c []float64, stride int) {
	for j := range 2 {
		var s0, s1, s2, s3 float64
		for p := range depth {
			x, y := a[4*p:4*p+4], b[2*p+j]
			s0, s1, s2, s3 = math.FMA(x[0], y, s0), math.FMA(x[1], y, s1), math.FMA(x[2], y, s2), math.FMA(x[3], y, s3)
		}
		out := c[j*stride:][:4]
		out[0], out[1], out[2], out[3] = out[0]+s0, out[1]+s1, out[2]+s2, out[3]+s3
	}
}

var fastestTile = tiles()[len(tiles())-1]

// ProductTile returns the fastest Tile for this processor.
func ProductTile() Tile { return fastestTile }
