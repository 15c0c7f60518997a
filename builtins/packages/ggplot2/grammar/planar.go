package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/isolines"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// countCells totals the weights of the rows that cell sends to the same place.
func countCells(t *table, name string, cell func(x, y float64) scene.Point) *table {
	x, y, weights, index := t.nums("x"), t.nums("y"), t.weights(), map[scene.Point]int{}
	var xs, ys, totals []float64
	for i := range x {
		at := cell(x[i], y[i])
		if _, known := index[at]; !known {
			index[at], xs, ys, totals = len(xs), append(xs, at.X), append(ys, at.Y), append(totals, 0)
		}
		totals[index[at]] += weights[i]
	}
	shares := value.Floats(over(totals, rmath.Sum(totals)))
	return newTable(t.c, len(xs)).put("x", xs...).put("y", ys...).put(name, totals...).set("prop", shares).set("density", shares)
}

func coincidences(_ *layer, t *table) *table {
	return countCells(t, "n", func(x, y float64) scene.Point { return scene.Point{X: x, Y: y} })
}

func (l *layer) cellSize(t *table, axis int) float64 {
	lo, hi := l.scaleFor(t, axis).limits()
	if l.has("binwidth") {
		return canvas.Cycle[float64](l.floats("binwidth")).At(axis)
	} else if l.scaleFor(t, axis).isDiscrete || lo == hi {
		return 1
	}
	l.fallBack("bins", value.Int(30))
	return (hi - lo) / max(1, canvas.Cycle[float64](l.floats("bins")).At(axis)-1)
}

func squareBins(l *layer, t *table) *table {
	w, h := l.cellSize(t, 0), l.cellSize(t, 1)
	middle := func(axis int, x, size float64) float64 {
		if l.scaleFor(t, axis).isDiscrete {
			return x
		}
		return (math.Ceil(x/size-1e-8) - 0.5) * size
	}
	return countCells(t, "count", func(x, y float64) scene.Point { return scene.Point{X: middle(0, x, w), Y: middle(1, y, h)} }).
		put("width", w).put("height", h)
}

// hexagonalBins takes the nearer centre of two interleaved lattices (Carr and others 1987).
func hexagonalBins(l *layer, t *table) *table {
	w, h := l.cellSize(t, 0), l.cellSize(t, 1)
	return countCells(t, "count", func(x, y float64) scene.Point {
		at := scene.Point{X: x / w, Y: y / h}
		nearest := scene.Point{X: math.Round(at.X), Y: math.Round(at.Y/math.Sqrt(3)) * math.Sqrt(3)}
		if other := (scene.Point{X: math.Floor(at.X) + 0.5, Y: (math.Floor(at.Y/math.Sqrt(3)) + 0.5) * math.Sqrt(3)}); other.Sub(at).Length() < nearest.Sub(at).Length() {
			nearest = other
		}
		return scene.Point{X: nearest.X * w, Y: nearest.Y * h}
	}).put("width", w).put("height", h)
}

func distinct(x []float64) []float64 { return slices.Compact(slices.Sorted(slices.Values(x))) }

func gridOf(t *table) isolines.Grid {
	x, y := t.nums("x"), t.nums("y")
	g := isolines.Grid{X: distinct(x), Y: distinct(y)}
	g.Z = value.NewNA(value.Double, len(g.X)*len(g.Y)).Floats()
	for row, z := range t.nums("z") {
		i, _ := slices.BinarySearch(g.X, x[row])
		j, _ := slices.BinarySearch(g.Y, y[row])
		g.Z[j*len(g.X)+i] = z
	}
	return g
}

func gridContours(l *layer, t *table) *table { return l.contours(gridOf(t), t) }

func (l *layer) contourLevels(g isolines.Grid) []float64 {
	lo, hi := canvas.Range(g.Z)
	levels := l.floats("breaks")
	if l.has("binwidth") {
		levels = BinEdges(lo, hi, l.float("binwidth", 1), 0)
	} else if l.has("bins") {
		levels = ticks.Even(lo, hi, l.count("bins", 10))
	} else if len(levels) == 0 && lo <= hi {
		levels = ticks.Pretty(lo, hi, 10)
	}
	if len(levels) > 1000 {
		panic(value.Errorf("a layer may have 1000 contour levels at most"))
	}
	return levels
}

// piece returns points as a group of their own, the nth that comes from t.
func piece(t *table, n int, points []scene.Point) *table {
	return newTable(t.c, len(points)).compute("x", func(i int) float64 { return points[i].X }).
		compute("y", func(i int) float64 { return points[i].Y }).put("group", 1e6*t.get("group").FloatAt(0)+float64(n))
}

func (l *layer) contours(g isolines.Grid, t *table) *table {
	var pieces []*table
	for _, level := range l.contourLevels(g) {
		for _, line := range g.Lines(level) {
			pieces = append(pieces, piece(t, len(pieces), line).put("level", level))
		}
	}
	return bind(l.c, pieces)
}

func gridBands(l *layer, t *table) *table { return l.bands(gridOf(t), t) }

// bands returns the cells of each band as one group, with missing values between them.
func (l *layer) bands(g isolines.Grid, t *table) *table {
	levels, names := l.contourLevels(g), []string{}
	for i := 1; i < len(levels); i++ {
		names = append(names, "("+l.c.Style().Float(levels[i-1])+", "+l.c.Style().Float(levels[i])+"]")
	}
	return bind(l.c, value.Map(vec.Positions(len(names)), func(i int) *table {
		var points []scene.Point
		for _, cell := range g.Band(levels[i], levels[i+1]) {
			points = append(append(points, cell...), scene.Point{X: math.NaN(), Y: math.NaN()})
		}
		return piece(t, i, points).set("level", frame.NewFactor([]int32{int32(i + 1)}, slices.Clone(names)).WithClass("ordered", "factor"))
	}))
}

func densityContours(l *layer, t *table) *table {
	g, ok := l.densityGrid(t)
	if !ok {
		return nil
	} else if l.flag("contour", true) {
		return l.contours(g, t)
	}
	return newTable(l.c, len(g.Z)).compute("x", func(i int) float64 { return g.X[i%len(g.X)] }).compute("y", func(i int) float64 { return g.Y[i/len(g.X)] }).
		put("density", g.Z...).put("ndensity", over(g.Z, slices.Max(g.Z))...).put("count", over(g.Z, 1/float64(t.rows))...)
}

func densityBands(l *layer, t *table) *table {
	if g, ok := l.densityGrid(t); ok {
		return l.bands(g, t)
	}
	return nil
}

// densityGrid uses a normal kernel with the reference bandwidth of Venables and Ripley (2002).
func (l *layer) densityGrid(t *table) (isolines.Grid, bool) {
	if t.rows < 2 {
		return isolines.Grid{}, false
	}
	n := min(max(l.count("n", 100), 2), 1000)
	var nodes [2][]float64
	var widths [2]float64
	for axis, name := range []string{"x", "y"} {
		lo, hi := l.scaleFor(t, axis).limits()
		nodes[axis], widths[axis] = ticks.Even(lo, hi, n-1), l.c.Do("bw.nrd", t.whole(name)).FloatAt(0)*l.float("adjust", 1)
		if l.has("h") {
			widths[axis] = canvas.Cycle[float64](l.floats("h")).At(axis) / 4
		}
	}
	kernel := func(axis int, centre float64) []float64 {
		return value.Map(nodes[axis], func(x float64) float64 {
			z := (x - centre) / widths[axis]
			return rmath.Exp(-z*z/2) / (widths[axis] * math.Sqrt(2*math.Pi*float64(t.rows)))
		})
	}
	g, y := isolines.Grid{X: nodes[0], Y: nodes[1], Z: make([]float64, n*n)}, t.nums("y")
	for row, x := range t.nums("x") {
		l.c.Poll()
		across := kernel(0, x)
		for j, up := range kernel(1, y[row]) {
			for i, each := range across {
				g.Z[j*n+i] += each * up
			}
		}
	}
	return g, value.IsFinite(g.Z[0])
}

// moments returns the centre and covariance of points. With robust set, they are those of a
// multivariate t on 5 degrees of freedom (Kent, Tyler and Vardi 1994).
func moments(x, y []float64, robust bool) (centre scene.Point, xx, xy, yy float64) {
	n, weights := float64(len(x)), slices.Repeat([]float64{1}, len(x))
	for range 25 {
		centre, xx, xy, yy = scene.Point{}, 0, 0, 0
		for i, total := 0, rmath.Sum(weights); i < len(x); i++ {
			centre = centre.Add(scene.Point{X: x[i], Y: y[i]}.Scale(weights[i] / total))
		}
		for i, w := range weights {
			dx, dy := x[i]-centre.X, y[i]-centre.Y
			xx, xy, yy = xx+w*dx*dx/n, xy+w*dx*dy/n, yy+w*dy*dy/n
		}
		if !robust {
			return centre, xx * n / (n - 1), xy * n / (n - 1), yy * n / (n - 1)
		}
		for i := range weights {
			dx, dy := x[i]-centre.X, y[i]-centre.Y
			weights[i] = 7 / (5 + (yy*dx*dx-2*xy*dx*dy+xx*dy*dy)/(xx*yy-xy*xy))
		}
	}
	return centre, xx, xy, yy
}

func ellipse(l *layer, t *table) *table {
	if t.rows < 4 {
		l.c.Message("Too few points to calculate an ellipse\n")
		return nil
	}
	kind, level := l.str("type", "t"), l.float("level", 0.95)
	centre, xx, xy, yy := moments(t.nums("x"), t.nums("y"), kind == "t")
	radius := math.Sqrt(2 * l.c.Do("qf", value.Float(level), value.Int(2), value.Int(t.rows-1)).FloatAt(0))
	if kind == "euclid" {
		radius, xx, xy, yy = level, 1, 0, 1
	}
	angles := ticks.Even(0, 2*math.Pi, l.count("segments", 51))
	return newTable(l.c, len(angles)).compute("x", func(i int) float64 { return centre.X + radius*math.Sqrt(xx)*math.Cos(angles[i]) }).
		compute("y", func(i int) float64 {
			return centre.Y + radius*(xy/math.Sqrt(xx)*math.Cos(angles[i])+math.Sqrt(yy-xy*xy/xx)*math.Sin(angles[i]))
		})
}
