package fit

import (
	"math"
	"slices"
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

// Median returns the median of x, which must not be empty.
func Median(x []float64) float64 {
	sorted := slices.Sorted(slices.Values(x))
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

func lowessPass(fitted, x, y, robust []float64, window int, delta float64) {
	n, left, last := len(x), 0, -1
	weights := make([]float64, n)
	for i := 0; last < n-1; {
		for left+window < n && x[i]-x[left] > x[left+window]-x[i] {
			left++
		}
		fitted[i] = y[i]
		radius, right := max(x[i]-x[left], x[left+window-1]-x[i]), left
		for ; right < n && x[right]-x[i] <= radius; right++ {
			if weights[right] = robust[right]; radius > 0 {
				u := math.Abs(x[right]-x[i]) / radius
				weights[right] *= taper(u, tricube(u))
			}
		}
		if level, ok := localLine(x[left:right], y[left:right], weights[left:right], x[i], 0.001*(x[n-1]-x[0])); ok {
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

// localLine returns the weighted line's height at a point. It is level if x has less than the least spread.
func localLine(x, y, weights []float64, at, leastSpread float64) (float64, bool) {
	var total, meanX, meanY, spread, slope float64
	for i, w := range weights {
		total, meanX, meanY = total+w, meanX+w*x[i], meanY+w*y[i]
	}
	meanX, meanY = meanX/total, meanY/total
	for i, w := range weights {
		spread, slope = spread+w*square(x[i]-meanX), slope+w*(x[i]-meanX)*y[i]
	}
	if math.Sqrt(spread/total) > leastSpread {
		meanY += (at - meanX) * slope / spread
	}
	return meanY, total > 0
}
