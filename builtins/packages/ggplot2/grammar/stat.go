package grammar

import (
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// stat summarises each group of each panel. It is written for data that run along x.
type stat struct {
	needs   string                          // aesthetics, separated by spaces
	gives   string                          // default mappings of what it computes, such as "y=count"
	prepare func(l *layer, all *table)      // sees the whole layer first
	compute func(l *layer, t *table) *table // nil leaves the data as they are
}

func statNamed(name string) stat {
	switch name {
	case "identity":
		return stat{}
	case "align":
		return stat{needs: "x y", prepare: shareGrid, compute: interpolate}
	case "count":
		return stat{"x", "y=count", refuseY, counts}
	case "bin":
		return stat{"x", "y=count", checkBins, bins}
	case "bindot":
		return stat{"x", "", checkDots, dotStacks}
	case "density":
		return stat{needs: "x", gives: "y=density", compute: density}
	case "ecdf":
		return stat{needs: "x", gives: "y=ecdf", compute: ecdf}
	case "boxplot":
		return stat{needs: "y", prepare: setBoxWidth, compute: boxSummary}
	case "ydensity":
		return stat{needs: "y", prepare: setBoxWidth, compute: violinDensity}
	case "summary":
		return stat{needs: "x y", compute: summarise}
	case "summary_bin":
		return stat{needs: "x y", compute: summariseBins}
	case "function":
		return stat{gives: "y=y", compute: evaluateFunction}
	case "qq":
		return stat{needs: "sample", gives: "x=theoretical y=sample", compute: quantilePairs}
	case "qq_line":
		return stat{needs: "sample", compute: quartileLine}
	case "smooth":
		return stat{needs: "x y", prepare: chooseSmoother, compute: smooth}
	case "quantile":
		return stat{needs: "x y", compute: quantileLines}
	case "unique":
		return stat{compute: distinctRows}
	case "sum":
		return stat{needs: "x y", gives: "size=n", compute: coincidences}
	case "bin_2d", "bin2d":
		return stat{needs: "x y", gives: "fill=count", compute: squareBins}
	case "binhex", "bin_hex":
		return stat{needs: "x y", gives: "fill=count", compute: hexagonalBins}
	case "contour":
		return stat{needs: "x y z", compute: gridContours}
	case "contour_filled":
		return stat{needs: "x y z", gives: "fill=level", compute: gridBands}
	case "density_2d", "density2d":
		return stat{needs: "x y", compute: densityContours}
	case "density_2d_filled", "density2d_filled":
		return stat{needs: "x y", gives: "fill=level", compute: densityBands}
	case "ellipse":
		return stat{needs: "x y", compute: ellipse}
	}
	panic(value.Errorf("mlr does not support the stat \"%s\"", name))
}

// fallBack sets a parameter that the user did not.
func (l *layer) fallBack(name string, v value.Value) {
	if !l.has(name) {
		l.items = Merge(l.items, value.Named(name, v.Share()))
	}
}

// scaleFor returns the scale of a group's panel along (0) or across (1) the layer.
func (l *layer) scaleFor(t *table, axis int) *scale {
	if l.flipped {
		axis = 1 - axis
	}
	return l.plot.axisFor(axis, int(t.get("PANEL").FloatAt(0)))
}

// spacing returns the least gap between positions along (0) or across (1) the layer.
func (l *layer) spacing(t *table, axis int) float64 {
	own := axis
	if l.flipped {
		own = 1 - axis
	}
	if l.isCount[own] && l.stat.gives != "y=count" || l.plot.axes[own][0].isDiscrete {
		return 1
	}
	return resolution(t.nums("xy"[axis : axis+1]))
}

func refuseY(l *layer, all *table) {
	if all.has("y") {
		panic(value.Errorf("`stat_%s()` must only have an x or y aesthetic.", l.spec.str("stat", "")).WithHint("geom_col() draws bars of given heights"))
	}
}

func sumAt(x []float64, rows []int) float64 { return rmath.Sum(pick(x, rows)) }

func pick(x []float64, rows []int) []float64 {
	return value.Map(rows, func(row int) float64 { return x[row] })
}

func over(x []float64, divisor float64) []float64 {
	return value.Map(x, func(x float64) float64 { return x / divisor })
}

func distinctRows(_ *layer, t *table) *table {
	return t.take(group.By(t.asFrame().Elems(), t.rows).Firsts())
}

func counts(l *layer, t *table) *table {
	sets, x, weights := t.rowsBy("x"), t.nums("x"), t.weights()
	totals := value.Map(sets, func(rows []int) float64 { return sumAt(weights, rows) })
	return newTable(l.c, len(sets)).put("count", totals...).put("prop", over(totals, rmath.Sum(totals))...).
		compute("x", func(i int) float64 { return x[sets[i][0]] })
}

// shareGrid finds every x, so that areas that are stacked can all have a height there.
func shareGrid(l *layer, all *table) { l.fallBack("grid", value.Floats(distinct(all.nums("x")))) }

func interpolate(l *layer, t *table) *table {
	own, grid := t.sortedBy("x"), l.floats("grid")
	x, y := own.nums("x"), own.nums("y")
	first, _ := slices.BinarySearch(grid, x[0])
	last, _ := slices.BinarySearch(grid, x[len(x)-1])
	if last-first < len(x) || l.spec.part("position").str("kind", "") == "identity" {
		return own
	}
	return newTable(l.c, last-first+1).put("x", slices.Clone(grid[first:last+1])...).compute("y", func(i int) float64 {
		at, isKnown := slices.BinarySearch(x, grid[first+i])
		if isKnown {
			return y[at]
		}
		return y[at-1] + (y[at]-y[at-1])*(grid[first+i]-x[at-1])/(x[at]-x[at-1])
	})
}

func summarise(l *layer, all *table) *table {
	return all.each("x", func(t *table) *table {
		out, args := newTable(l.c, 1).put("x", t.nums("x")[0]), value.Of(t.whole("y")).Join(l.get("fun.args").Items())
		for _, pair := range [][2]string{{"y", "fun"}, {"y", "fun.y"}, {"ymin", "fun.min"}, {"ymin", "fun.ymin"}, {"ymax", "fun.max"}, {"ymax", "fun.ymax"}} {
			if l.has(pair[1]) {
				out.put(pair[0], canvas.Cycle[float64](vec.Floats(l.c, l.c.InvokeWith(l.function(pair[1]), args))).At(0))
			}
		}
		if out.columns.Len() == 1 || l.has("fun.data") {
			l.fallBack("fun.data", l.c.Provided("mean_se"))
			result := l.c.InvokeWith(l.function("fun.data"), args)
			for i, name := range result.Names() {
				out.set(name, l.checked(name, result.At(i), 1))
			}
		}
		for _, name := range []string{"y", "ymin", "ymax"} {
			out.ensure(name, value.Float(value.NAFloat))
		}
		return out
	})
}

func summariseBins(l *layer, t *table) *table {
	if lo, _ := l.scaleFor(t, 0).limits(); !l.has("center") {
		l.fallBack("boundary", value.Float(lo))
	}
	edges, x := l.histogramEdges(t), t.nums("x")
	inside := t.filter(func(i int) bool { return binOf(edges, x[i], true) >= 0 })
	x = inside.nums("x")
	return summarise(l, inside.compute("x", func(i int) float64 {
		bin := binOf(edges, x[i], true)
		return (edges[bin] + edges[bin+1]) / 2
	}))
}

func evaluateFunction(l *layer, t *table) *table {
	s := l.scaleFor(t, 0)
	lo, hi := s.limits()
	if lo, hi = s.narrowed(lo, hi, l.get("xlim")); !(lo <= hi) {
		lo, hi = 0, 1
	}
	if !l.has("fun") {
		panic(value.Errorf("argument \"fun\" is missing, with no default"))
	}
	x := ticks.Even(lo, hi, l.count("n", 101)-1)
	y := l.c.InvokeWith(l.function("fun"), value.Of(value.Floats(value.Map(x, s.inverse))).Join(vec.As(l.c, l.get("args"), value.List).Items()))
	return newTable(l.c, len(x)).put("x", x...).set("y", l.checked("y", y, len(x)))
}
