// Package isolines finds the contours of a function that is known on a grid, by marching squares.
package isolines

import (
	"math"
	"slices"

	"mlr/builtins/internal/scene"
)

// Grid holds heights Z at each X and Y, with X varying fastest. Missing heights are NaN.
type Grid struct{ X, Y, Z []float64 }

func (g Grid) point(node int) scene.Point {
	return scene.Point{X: g.X[node%len(g.X)], Y: g.Y[node/len(g.X)]}
}

// cells calls visit with the corners, anticlockwise, of each cell whose heights are all finite.
func (g Grid) cells(visit func(corners [4]int, low, high float64)) {
	nx := len(g.X)
	for j := range len(g.Y) - 1 {
		for node := j * nx; node < (j+1)*nx-1; node++ {
			a, b, c, d := g.Z[node], g.Z[node+1], g.Z[node+nx+1], g.Z[node+nx]
			if sum := a + b + c + d; !math.IsNaN(sum - sum) {
				visit([4]int{node, node + 1, node + nx + 1, node + nx}, min(a, b, c, d), max(a, b, c, d))
			}
		}
	}
}

// edge joins a node that is below the level to one that is not.
type edge struct{ low, high int }

// links returns, for each edge by which a contour enters a cell, the edge by which it leaves.
func (g Grid) links(level float64) (next map[edge]edge, entries []edge) {
	next = map[edge]edge{}
	g.cells(func(corners [4]int, low, high float64) {
		if low >= level || high < level {
			return
		}
		var crossed []edge
		first, mean := 0, 0.0
		for i, from := range corners {
			mean += g.Z[from] / 4
			switch to := corners[(i+1)%4]; {
			case g.Z[from] < level && g.Z[to] >= level:
				first, crossed = len(crossed), append(crossed, edge{from, to})
			case g.Z[from] >= level && g.Z[to] < level:
				crossed = append(crossed, edge{to, from})
			}
		}
		turn := 1
		if mean > level { // at a saddle, the high corners join up
			turn = len(crossed) - 1
		}
		for i := first % 2; i < len(crossed); i += 2 {
			next[crossed[i]], entries = crossed[(i+turn)%len(crossed)], append(entries, crossed[i])
		}
	})
	return next, entries
}

// Lines returns the contours at one level. A closed one ends where it starts.
func (g Grid) Lines(level float64) [][]scene.Point {
	next, entries := g.links(level)
	isExit := make(map[edge]bool, len(next))
	for _, exit := range next {
		isExit[exit] = true
	}
	openStarts := slices.DeleteFunc(slices.Clone(entries), func(e edge) bool { return isExit[e] })
	var lines [][]scene.Point
	for _, at := range append(openStarts, entries...) {
		if _, unused := next[at]; !unused {
			continue
		}
		var line []scene.Point
		for more := true; more; {
			from, share := g.point(at.low), (level-g.Z[at.low])/(g.Z[at.high]-g.Z[at.low])
			line = append(line, from.Add(g.point(at.high).Sub(from).Scale(share)))
			here := at
			at, more = next[here]
			delete(next, here)
		}
		lines = append(lines, line)
	}
	return lines
}

// Band returns polygons, one to a cell, that cover where the height is between two levels.
func (g Grid) Band(from, to float64) [][]scene.Point {
	var polygons [][]scene.Point
	g.cells(func(corners [4]int, low, high float64) {
		if high < from || low > to {
			return
		}
		var polygon []scene.Point
		for i, a := range corners {
			b := corners[(i+1)%4]
			if g.Z[a] >= from && g.Z[a] <= to {
				polygon = append(polygon, g.point(a))
			}
			s, t := (from-g.Z[a])/(g.Z[b]-g.Z[a]), (to-g.Z[a])/(g.Z[b]-g.Z[a])
			for _, share := range []float64{min(s, t), max(s, t)} {
				if share > 0 && share < 1 {
					polygon = append(polygon, g.point(a).Add(g.point(b).Sub(g.point(a)).Scale(share)))
				}
			}
		}
		polygons = append(polygons, polygon)
	})
	return polygons
}
