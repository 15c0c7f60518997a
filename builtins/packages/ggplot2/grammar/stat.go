package grammar

import (
	"math"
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

func checkBins(l *layer, all *table) {
	if refuseY(l, all); all.rows > 0 && l.scaleFor(all, 0).isDiscrete {
		panic(value.Errorf("`stat_bin()` requires a continuous x aesthetic.").WithHint("geom_bar() counts categories"))
	} else if !l.has("bins") && !l.has("binwidth") && !l.has("breaks") {
		l.c.Message("`stat_bin()` using `bins = 30`. Pick better value `binwidth`.\n")
	}
}

// BinEdges covers lo to hi with bins of one width, one of whose edges is on the boundary.
func BinEdges(lo, hi, width, boundary float64) []float64 {
	origin := boundary + math.Floor((lo-boundary)/width)*width
	n := max(1, math.Ceil((hi-origin)/width-1e-8))
	if !(width > 0 && n <= 1e6) {
		panic(value.Errorf("The number of histogram bins must be less than 1,000,000.").WithHint("is `binwidth` too small?"))
	}
	edges := make([]float64, int(n)+1)
	for i := range edges {
		edges[i] = origin + float64(float64(i)*width)
	}
	return edges
}

func (l *layer) histogramEdges(t *table) []float64 {
	s := l.scaleFor(t, 0)
	if l.get("breaks").Len() > 1 {
		return slices.Sorted(slices.Values(value.Map(l.floats("breaks"), s.forward)))
	}
	lo, hi := s.limits()
	n := float64(l.count("bins", 30))
	width, isAnchored := (hi-lo)/(n-1), l.has("boundary") || l.has("center")
	if lo == hi {
		width = 0.1
	} else if n == 1 || isAnchored && math.Mod(lo-l.float("boundary", math.NaN()), width) == 0 {
		width = (hi - lo) / n
	}
	boundary := lo - width/2*min(n-1, 1)
	if isCallable(l.get("binwidth")) {
		width = l.c.Invoke(l.function("binwidth"), t.whole("x")).FloatAt(0)
		boundary = width / 2
	} else if l.has("binwidth") {
		width = l.float("binwidth", width)
		boundary = width / 2
	}
	return BinEdges(lo, hi, width, l.float("boundary", l.float("center", boundary+width/2)-width/2))
}

// binOf returns the bin of x, or -1. Bins hold their right edge if closedRight, and the outermost hold both.
func binOf(edges []float64, x float64, closedRight bool) int {
	last := len(edges) - 1
	fuzz := 1e-8 * (edges[last] - edges[0]) / float64(last)
	if x < edges[0]-fuzz || x > edges[last]+fuzz {
		return -1
	} else if closedRight {
		fuzz = -fuzz
	}
	at, _ := slices.BinarySearch(edges, x+fuzz)
	return min(max(at, 1), last) - 1
}

func bins(l *layer, t *table) *table {
	edges, weights, closedRight := l.histogramEdges(t), t.weights(), l.str("closed", "right") == "right"
	if l.flag("pad", l.spec.str("geom", "") == "path") {
		last := len(edges) - 1
		totals := tally(t.nums("x"), weights, edges, closedRight)
		return binTable(l, slices.Concat([]float64{2*edges[0] - edges[1]}, edges, []float64{2*edges[last] - edges[last-1]}), slices.Concat([]float64{0}, totals, []float64{0}))
	}
	return binTable(l, edges, tally(t.nums("x"), weights, edges, closedRight))
}

func tally(x, weights, edges []float64, closedRight bool) []float64 {
	totals := make([]float64, len(edges)-1)
	for i := range x {
		if bin := binOf(edges, x[i], closedRight); bin >= 0 {
			totals[bin] += weights[i]
		}
	}
	return totals
}

func binTable(l *layer, edges, totals []float64) *table {
	n, sum := len(totals), rmath.Sum(totals)
	out := newTable(l.c, n).put("count", totals...).compute("x", func(i int) float64 { return (edges[i] + edges[i+1]) / 2 }).
		put("xmin", slices.Clone(edges[:n])...).put("xmax", slices.Clone(edges[1:])...).
		compute("density", func(i int) float64 { return totals[i] / (edges[i+1] - edges[i]) / sum })
	return out.put("ncount", over(totals, slices.Max(totals))...).put("ndensity", over(out.nums("density"), slices.Max(out.nums("density")))...).
		compute("width", func(i int) float64 { return edges[i+1] - edges[i] })
}

func checkDots(l *layer, all *table) {
	if l.str("binaxis", "x") == "y" && !l.flipped {
		panic(value.Errorf("`binaxis = \"y\"` requires a y aesthetic."))
	}
	lo, hi := canvas.Range(all.nums("x"))
	l.fallBack("binwidth", value.Float(max(hi-lo, 1e-9)/30))
}

// dotStacks is the dot-density binning of Wilkinson (1999). Each dot gets its place in its stack.
func dotStacks(l *layer, t *table) *table {
	x, width := slices.Sorted(slices.Values(t.nums("x"))), l.float("binwidth", 1)
	places := make([]float64, len(x))
	for start, end := 0, 0; start < len(x); start = end {
		for end++; end < len(x) && x[end] < x[start]+width; {
			end++
		}
		shift := map[string]float64{"up": 0, "down": 1, "center": 0.5, "centerwhole": 0.5}[l.str("stackdir", "up")] * float64(end-start)
		for i, middle := start, (x[start]+x[end-1])/2; i < end; i++ {
			x[i], places[i] = middle, float64(i-start)+0.5-shift
		}
	}
	return newTable(l.c, len(x)).put("x", x...).put("stackpos", places...)
}

// kernelDensity estimates the density of a column from lo to hi, widened by some bandwidths.
func (l *layer) kernelDensity(t *table, name string, lo, hi, cut float64) *table {
	if t.rows < 2 {
		l.c.Warn("Groups with fewer than two data points have been dropped.")
		return nil
	}
	args, total := value.Of(t.whole(name)), rmath.Sum(t.weights())
	for _, option := range []string{"bw", "adjust", "kernel", "n"} {
		if l.has(option) {
			args.Add(option, l.get(option))
		}
	}
	if t.has("weight") {
		args.Add("weights", value.Floats(over(t.weights(), total)))
	}
	if cut == 0 {
		args = args.With("from", value.Float(lo)).With("to", value.Float(hi))
	}
	estimate := l.c.DoWith("density", args)
	y := estimate.Field("y").Floats()
	if len(y) == 0 {
		return nil
	}
	return newTable(l.c, len(y)).set(name, estimate.Field("x")).set("density", estimate.Field("y")).put("scaled", over(y, slices.Max(y))...).
		put("ndensity", over(y, slices.Max(y))...).put("count", over(y, 1/total)...).put("n", float64(t.rows))
}

func density(l *layer, t *table) *table {
	lo, hi := l.scaleFor(t, 0).limits()
	if l.flag("trim", false) {
		lo, hi = canvas.Range(t.nums("x"))
	}
	return l.kernelDensity(t, "x", lo, hi, 0)
}

func ecdf(l *layer, t *table) *table {
	steps := counts(l, t)
	x, heights, sum := slices.Clone(steps.nums("x")), []float64{}, 0.0
	for _, share := range steps.nums("prop") {
		sum += share
		heights = append(heights, sum)
	}
	if l.flag("pad", true) {
		x, heights = slices.Concat([]float64{math.Inf(-1)}, x, []float64{math.Inf(1)}), slices.Concat([]float64{0}, heights, []float64{1})
	}
	return newTable(l.c, len(x)).put("x", x...).put("ecdf", heights...)
}

func setBoxWidth(l *layer, all *table) {
	all.ensure("x", value.Float(0))
	share := map[string]float64{"boxplot": 0.75, "ydensity": 0.9}[l.spec.str("stat", "")]
	l.fallBack("width", value.Float(share*l.spacing(all, 0)))
}

// centred gives a group's summary the middle and the width of the group.
func (l *layer) centred(out, group *table) *table {
	lo, hi := canvas.Range(group.nums("x"))
	if out.put("x", (lo+hi)/2).put("width", l.float("width", 1)); hi > lo {
		out.put("width", 0.9*(hi-lo))
	}
	return out
}

func boxSummary(l *layer, t *table) *table {
	y, q := t.nums("y"), l.c.Do("quantile", t.whole("y"), value.Nums(0.25, 0.5, 0.75)).Floats()
	reach, notch := l.float("coef", 1.5)*(q[2]-q[0]), 1.58*(q[2]-q[0])/math.Sqrt(float64(t.rows))
	isOutlier := func(y float64) bool { return y < q[0]-reach || y > q[2]+reach }
	lo, hi := canvas.Range(slices.DeleteFunc(slices.Clone(y), isOutlier), q)
	outliers := slices.DeleteFunc(slices.Clone(y), func(y float64) bool { return !isOutlier(y) || !l.flag("outliers", true) })
	least, most := canvas.Range(outliers, []float64{lo, hi})
	out := newTable(l.c, 1).put("ymin", lo).put("lower", q[0]).put("middle", q[1]).put("upper", q[2]).put("ymax", hi).
		set("outliers", value.ListOf(value.Floats(outliers))).put("notchupper", q[1]+notch).put("notchlower", q[1]-notch)
	return l.centred(out, t).put("ymin_final", least).put("ymax_final", most).put("relvarwidth", math.Sqrt(float64(t.rows)))
}

func violinDensity(l *layer, t *table) *table {
	lo, hi := canvas.Range(t.nums("y"))
	if out := l.kernelDensity(t, "y", lo, hi, float64(value.BoolToInt(!l.flag("trim", true)))); out != nil {
		if l.has("quantile.linetype") {
			l.fallBack("quantiles", value.Nums(0.25, 0.5, 0.75))
			l.fallBack("draw_quantiles", l.get("quantiles"))
		}
		if l.has("draw_quantiles") {
			out.set("quantiles", value.ListOf(l.c.Do("quantile", t.whole("y"), l.get("draw_quantiles"))))
		}
		return l.centred(out, t)
	}
	return nil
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

func (l *layer) theoretical(probabilities value.Value) value.Value {
	l.fallBack("distribution", l.c.Provided("qnorm"))
	return l.c.InvokeWith(l.function("distribution"), value.Of(probabilities).Join(vec.As(l.c, l.get("dparams"), value.List).Items()))
}

func quantilePairs(l *layer, t *table) *table {
	l.plot.titles = Merge(l.plot.titles, value.Named("x", value.Str("theoretical")).With("y", value.Str("sample")))
	return newTable(l.c, t.rows).put("sample", slices.Sorted(slices.Values(t.nums("sample")))...).
		set("theoretical", l.theoretical(l.c.Do("ppoints", value.Int(t.rows))))
}

func quartileLine(l *layer, t *table) *table {
	l.fallBack("line.p", value.Nums(0.25, 0.75))
	x, y := canvas.Cycle[float64](l.theoretical(l.get("line.p")).Floats()), canvas.Cycle[float64](l.c.Do("quantile", t.whole("sample"), l.get("line.p")).Floats())
	lo, hi := canvas.Range(quantilePairs(l, t).nums("theoretical"))
	on := func(at float64) float64 { return y.At(0) + (at-x.At(0))*(y.At(1)-y.At(0))/(x.At(1)-x.At(0)) }
	return newTable(l.c, 2).put("x", lo, hi).put("y", on(lo), on(hi))
}
