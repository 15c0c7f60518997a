package grammar

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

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
