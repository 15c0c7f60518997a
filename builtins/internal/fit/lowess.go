package fit

import (
	"math"
	"slices"
	"sort"

	"mlr/builtins/internal/order"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
)

// Lowess returns the robust locally linear fit of Cleveland (1979) at each x, which must be sorted.
// span is the share of the points in each fit; points within delta of a fitted one are interpolated.
func Lowess(x, y []float64, span float64, iterations int, delta float64) []float64 {
	n := len(x)
	if n < 2 {
		return slices.Clone(y)
	}
	fitted, robust := make([]float64, n), Repeat(1, n)
	anchors := lowessAnchors(x, max(2, min(n, int(span*float64(n)+1e-7))), delta)
	for iteration := 0; ; iteration++ {
		lowessPass(fitted, x, y, robust, anchors)
		if iteration >= iterations {
			return fitted
		}
		if robust = Bisquares(Difference(y, fitted)); robust == nil {
			return fitted
		}
	}
}

func sortedCopy(x []float64) []float64 {
	sorted := slices.Clone(x)
	order.SortFloats(sorted)
	return sorted
}

// Median returns the median of x, which must not be empty.
func Median(x []float64) float64 {
	sorted := sortedCopy(x)
	return (sorted[(len(x)-1)/2] + sorted[len(x)/2]) / 2
}

// Magnitudes returns the absolute values of x.
func Magnitudes(x []float64) []float64 { return mapping(math.Abs).Of(x) }

// Bisquares returns weights that fall to 0 for residuals six times the median size, or nil if most
// residuals are nil.
func Bisquares(residuals []float64) []float64 {
	sizes := Magnitudes(residuals)
	limit := 6 * Median(sizes)
	if limit <= 1e-7*WeightedMean(sizes, nil) {
		return nil
	}
	return mapping(func(r float64) float64 { return taper(r/limit, square(1-square(r/limit))) }).Of(sizes)
}

// taper returns a weight, except that it is exactly 1 near the centre and 0 near the edge.
func taper(distance, weight float64) float64 {
	switch {
	case distance <= 0.001:
		return 1
	case distance > 0.999:
		return 0
	}
	return weight
}

func tricube(u float64) float64 {
	t := 1 - u*u*u
	return t * t * t
}

// tricubes stores the tapered weights of sorted offsets from the centre of a window, using u as
// scratch space.
func tricubes(w, u, offsets []float64, radius float64) {
	centre := sort.SearchFloat64s(offsets, 0)
	rmath.Mul.To(u[:centre], offsets[:centre], []float64{-1 / radius})
	rmath.Mul.To(u[centre:], offsets[centre:], []float64{1 / radius})
	rmath.Mul.To(w, u, u)
	rmath.Mul.To(w, w, u)
	rmath.Sub.To(u, []float64{1}, w)
	rmath.Mul.To(w, u, u)
	rmath.Mul.To(w, w, u)
	from := func(share float64) int { return sort.SearchFloat64s(offsets, share*radius) }
	clear(w[:from(-0.999)])
	clear(w[from(0.999):])
	for j, end := from(-0.001), from(0.001); j < end; j++ {
		w[j] = 1
	}
}

// An anchor is a point with a fit of its own, which the points tied with it share.
type anchor struct {
	at, lastTie int
	left, right int // the points that have weight
	radius      float64
}

func lowessAnchors(x []float64, window int, delta float64) (anchors []anchor) {
	n, left, last := len(x), 0, -1
	for i := 0; last < n-1; i = max(last+1, i-1) {
		for left+window < n && x[i]-x[left] > x[left+window]-x[i] {
			left++
		}
		a := anchor{at: i, left: left, radius: max(x[i]-x[left], x[left+window-1]-x[i])}
		a.right = sort.Search(n, func(j int) bool { return x[j]-x[a.at] > a.radius })
		for last, i = i, i+1; i < n && x[i] <= x[last]+delta; i++ {
			if x[i] == x[last] {
				last = i
			}
		}
		a.lastTie = last
		anchors = append(anchors, a)
	}
	return anchors
}

func (a anchor) fit(x, y, robust []float64) float64 {
	size := a.right - a.left
	space := heap.Borrow(3 * size)
	defer heap.Return(space)
	w, dx := (*space)[:size], (*space)[size:2*size]
	rmath.Sub.To(dx, x[a.left:a.right], x[a.at:a.at+1])
	tricubes(w, (*space)[2*size:], dx, max(a.radius, 1e-300))
	rmath.Mul.To(w, w, robust[a.left:a.right])
	if level, ok := localLine(dx, y[a.left:a.right], w, 0.001*(x[len(x)-1]-x[0])); ok {
		return level
	}
	return y[a.at]
}

func lowessPass(fitted, x, y, robust []float64, anchors []anchor) {
	rmath.Each(len(anchors), 8*anchors[0].right, func(k int) { fitted[anchors[k].at] = anchors[k].fit(x, y, robust) })
	last := -1
	for _, a := range anchors {
		for j := last + 1; j < a.at; j++ {
			share := (x[j] - x[last]) / (x[a.at] - x[last])
			fitted[j] = share*fitted[a.at] + (1-share)*fitted[last]
		}
		for last = a.at; last < a.lastTie; last++ {
			fitted[last+1] = fitted[a.at]
		}
	}
}

// localLine returns the height at 0 of the weighted line, which is level if x has less than the
// least spread. It overwrites x and the weights.
func localLine(x, y, weights []float64, leastSpread float64) (float64, bool) {
	total := rmath.Sum(weights)
	meanX, meanY := rmath.Dot(weights, x)/total, rmath.Dot(weights, y)/total
	rmath.Sub.To(x, x, []float64{meanX})
	rmath.Mul.To(weights, weights, x)
	if spread := rmath.Dot(weights, x); math.Sqrt(spread/total) > leastSpread {
		meanY -= meanX * rmath.Dot(weights, y) / spread
	}
	return meanY, total > 0
}
