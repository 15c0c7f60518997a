package fit

import (
	"math"
	"slices"

	"mlr/builtins/internal/linalg"
	"mlr/builtins/internal/order"
	"mlr/runtime/vec"
)

// maxPredictors is the most that a local regression takes.
const maxPredictors = 4

type place [maxPredictors]float64

// A kdTree cuts the space of the predictors into boxes, at whose corners a surface is fitted and
// within which it is blended (Cleveland and Grosse 1991).
type kdTree struct {
	dims     int
	root     *box
	vertices []place
	numbers  map[place]int
}

type box struct {
	low, high    place
	axis         int // of the cut between the halves
	below, above *box
	corners      []int // of a leaf; bit j of the position says which end of axis j
}

// A share is the weight of a vertex's height (part 0), or of its slope along axis part-1.
type share struct {
	vertex, part int
	weight       float64
}

// newKDTree halves the rows of x, along its first axes columns, until no box has more than most.
func newKDTree(x linalg.Matrix, axes, most int) *kdTree {
	t := &kdTree{dims: x.Cols, root: &box{}, numbers: map[place]int{}}
	for j := range x.Cols {
		low, high := slices.Min(x.Col(j)), slices.Max(x.Col(j))
		margin := 0.005 * max(high-low, 1e-10*max(math.Abs(low), math.Abs(high))+1e-30)
		t.root.low[j], t.root.high[j] = low-margin, high+margin
	}
	t.split(t.root, linalg.Matrix{Rows: x.Rows, Cols: axes, Data: x.Data[:x.Rows*axes]}, max(most, 1))
	return t
}

func (t *kdTree) split(b *box, x linalg.Matrix, most int) {
	if x.Rows <= most {
		t.addCorners(b)
		return
	}
	widths := Fill(x.Cols, func(j int) float64 { return slices.Max(x.Col(j)) - slices.Min(x.Col(j)) })
	b.axis = slices.Index(widths, slices.Max(widths))
	sorted := x.Col(b.axis)
	if !slices.IsSorted(sorted) {
		x = x.TakeRows(order.OfFloats(sorted))
		sorted = x.Col(b.axis)
	}
	middle := untie(sorted)
	cut := sorted[middle]
	if cut == b.low[b.axis] || cut == b.high[b.axis] {
		t.addCorners(b)
		return
	}
	b.below, b.above = &box{low: b.low, high: b.high}, &box{low: b.low, high: b.high}
	b.below.high[b.axis], b.above.low[b.axis] = cut, cut
	t.split(b.below, rowRange(x, 0, middle+1), most)
	t.split(b.above, rowRange(x, middle+1, x.Rows), most)
}

func rowRange(x linalg.Matrix, from, to int) linalg.Matrix {
	if x.Cols == 1 {
		return linalg.Column(x.Data[from:to])
	}
	return x.TakeRows(vec.Positions(to)[from:])
}

// untie returns the position nearest the middle after which the sorted x changes, or the middle.
func untie(x []float64) int {
	middle := (len(x) - 1) / 2
	for offset := 0; middle+offset < len(x)-1 && middle+offset >= 0; {
		if x[middle+offset] != x[middle+offset+1] {
			return middle + offset
		}
		if offset = -offset; offset >= 0 {
			offset++
		}
	}
	return middle
}

func (t *kdTree) addCorners(b *box) {
	b.corners = Fill(1<<t.dims, func(corner int) int {
		at := b.low
		for j := range t.dims {
			if corner>>j&1 == 1 {
				at[j] = b.high[j]
			}
		}
		if _, known := t.numbers[at]; !known {
			t.numbers[at], t.vertices = len(t.vertices), append(t.vertices, at)
		}
		return t.numbers[at]
	})
}

// leaf returns the box that holds a point, which on a cut is the lower one, or nil.
func (t *kdTree) leaf(at []float64) *box {
	b := t.root
	for j, v := range at {
		if !(v >= b.low[j] && v <= b.high[j]) {
			return nil
		}
	}
	for b.below != nil {
		if at[b.axis] <= b.below.high[b.axis] {
			b = b.below
		} else {
			b = b.above
		}
	}
	return b
}

// hermite returns the weights, in a cubic at x, of its heights and slopes at low and high.
func hermite(x, low, high float64) (heights, slopes [2]float64) {
	width := high - low
	u := (x - low) / width
	return [2]float64{square(1-u) * (1 + 2*u), u * u * (3 - 2*u)}, [2]float64{u * square(1-u) * width, u * u * (u - 1) * width}
}

// blend appends the shares that make up the surface at a point, and none outside the tree. It is a
// product of cubics. With two predictors it is the sum of the blends between opposite edges less that
// product, which keeps it smooth where a box meets smaller ones.
func (t *kdTree) blend(shares []share, at []float64) []share {
	b, sign := t.leaf(at), 1.0
	if b == nil {
		return shares
	}
	var heights, slopes [maxPredictors][2]float64
	for j, v := range at {
		heights[j], slopes[j] = hermite(v, b.low[j], b.high[j])
	}
	if t.dims == 1 { // the usual case, spelt out for speed
		return append(shares, share{b.corners[0], 0, heights[0][0]}, share{b.corners[0], 1, slopes[0][0]},
			share{b.corners[1], 0, heights[0][1]}, share{b.corners[1], 1, slopes[0][1]})
	}
	if t.dims == 2 {
		sign = -1
		for edge := range 4 {
			across, end := edge/2, edge%2
			shares = t.blendEdge(shares, at, b, across, end, heights[across][end], slopes[across][end])
		}
	}
	for corner, vertex := range b.corners {
		for part := range t.dims + 1 {
			weight := sign
			for j := range t.dims {
				if j == part-1 {
					weight *= slopes[j][corner>>j&1]
				} else {
					weight *= heights[j][corner>>j&1]
				}
			}
			shares = append(shares, share{vertex, part, weight})
		}
	}
	return shares
}

// blendEdge appends the cubic along one edge of b, between the nearest corners of b or of its neighbour there.
func (t *kdTree) blendEdge(shares []share, at []float64, b *box, across, end int, height, slope float64) []share {
	along := 1 - across
	beyond := [2]float64{at[0], at[1]}
	if beyond[across] = b.low[across]; end == 1 {
		beyond[across] = math.Nextafter(b.high[across], math.Inf(1))
	}
	ends := [2]int{b.corners[end<<across], b.corners[end<<across|1<<along]}
	if next := t.leaf(beyond[:]); next != nil && next != b {
		if next.low[along] > b.low[along] {
			ends[0] = next.corners[(1-end)<<across]
		}
		if next.high[along] < b.high[along] {
			ends[1] = next.corners[(1-end)<<across|1<<along]
		}
	}
	heights, slopes := hermite(at[along], t.vertices[ends[0]][along], t.vertices[ends[1]][along])
	for k, vertex := range ends {
		shares = append(shares, share{vertex, 0, height * heights[k]}, share{vertex, 1 + along, height * slopes[k]},
			share{vertex, 1 + across, slope * heights[k]})
	}
	return shares
}
