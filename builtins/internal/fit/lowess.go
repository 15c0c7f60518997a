package fit

import (
	"math"
	"slices"
	"sort"

	"mlr/builtins/internal/order"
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
	for iteration := 0; ; iteration++ {
		lowessPass(fitted, x, y, robust, max(2, min(n, int(span*float64(n)+1e-7))), delta)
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
	copy(u, offsets)
	rmath.Scale(u[:centre], -1/radius)
	rmath.Scale(u[centre:], 1/radius)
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

func lowessPass(fitted, x, y, robust []float64, window int, delta float64) {
	n, left, last := len(x), 0, -1
	weights, offsets, spare := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := 0; last < n-1; {
		for left+window < n && x[i]-x[left] > x[left+window]-x[i] {
			left++
		}
		fitted[i] = y[i]
		radius := max(x[i]-x[left], x[left+window-1]-x[i])
		right := sort.Search(n, func(j int) bool { return x[j]-x[i] > radius })
		w, dx := weights[left:right], offsets[left:right]
		rmath.Sub.To(dx, x[left:right], x[i:i+1])
		tricubes(w, spare[left:right], dx, max(radius, 1e-300))
		rmath.Mul.To(w, w, robust[left:right])
		if level, ok := localLine(dx, y[left:right], w, 0.001*(x[n-1]-x[0])); ok {
			fitted[i] = level
		}
		for j := last + 1; j < i; j++ {
			share := (x[j] - x[last]) / (x[i] - x[last])
			fitted[j] = share*fitted[i] + (1-share)*fitted[last]
		}
		last = i
		for i++; i < n && x[i] <= x[last]+delta; i++ {
			if x[i] == x[last] {
				fitted[i], last = fitted[last], i
			}
		}
		i = max(last+1, i-1)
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
