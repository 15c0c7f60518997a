package moments

import (
	"math"
	"math/bits"
	"slices"

	"mlr/builtins/internal/order"
	"mlr/runtime/heap"
)

// Sorted returns a sorted copy of x, which has no missing values.
func Sorted(x []float64) []float64 {
	x = heap.Clone(x)
	order.SortFloats(x)
	return x
}

// place rearranges x so that the elements at the increasing positions, counted from offset, are those
// of sorted order. It is Hoare's (1961) selection, and sorts once its budget of levels is spent.
func place(x []float64, positions []int, offset, budget int) {
	if len(positions) == 0 || len(x) < 2 {
		return
	}
	if len(x) < 8 || budget == 0 {
		slices.Sort(x)
		return
	}
	a, b, c := x[len(x)/4], x[len(x)/2], x[3*len(x)/4]
	pivot := max(min(a, b), min(max(a, b), c))
	low := partition(x, pivot)
	high := low
	if low == 0 { // the pivot is the least value, so its copies are in place once they come first
		high = partition(x, math.Nextafter(pivot, math.Inf(1)))
	}
	i, _ := slices.BinarySearch(positions, offset+low)
	j, _ := slices.BinarySearch(positions, offset+high)
	place(x[:low], positions[:i], offset, budget-1)
	place(x[high:], positions[j:], offset+high, budget-1)
}

// partition moves the elements under a limit to the front, without a branch to mispredict, and counts them.
func partition(x []float64, limit float64) (count int) {
	for i, xi := range x {
		x[i], x[count] = x[count], xi
		under := 0
		if xi < limit {
			under = 1
		}
		count += under
	}
	return count
}

// Median returns the median of x, which is not empty and has no missing values. It reorders x.
func Median(x []float64) float64 {
	low, high := (len(x)-1)/2, len(x)/2
	place(x, []int{low, high}, 0, 3*bits.Len(uint(len(x))))
	if low == high {
		return x[low]
	}
	return x[low]/2 + x[high]/2
}

// DefaultType is the definition of a quantile that R uses unless told otherwise.
const DefaultType = 7

// Quantiles returns sample quantiles by one of the nine definitions of Hyndman and Fan (1996).
// x is not empty, neither it nor probs has missing values, and it is reordered.
func Quantiles(x, probs []float64, definition int) []float64 {
	lower, weights, positions := make([]int, len(probs)), make([]float64, len(probs)), []int(nil)
	clamp := func(i int) int { return min(max(i, 0), len(x)-1) }
	for i, p := range probs {
		lower[i], weights[i] = locate(float64(len(x)), p, definition)
		positions = append(positions, clamp(lower[i]-1), clamp(lower[i]))
	}
	slices.Sort(positions)
	place(x, positions, 0, 3*bits.Len(uint(len(x))))
	for i, h := range weights {
		switch a, b := x[clamp(lower[i]-1)], x[clamp(lower[i])]; {
		case h == 0 || a == b:
			weights[i] = a
		case h == 1:
			weights[i] = b
		default:
			weights[i] = float64((1-h)*a) + float64(h*b)
		}
	}
	return weights
}

// locate returns the order statistic, counted from 1, at or under a quantile, and the weight of the next.
func locate(n, p float64, definition int) (int, float64) {
	const fuzz = 4 * 0x1p-52
	if definition == DefaultType {
		at := 1 + float64((n-1)*p)
		return int(at), at - math.Floor(at)
	}
	if definition > 3 {
		ends := [...][2]float64{4: {0, 1}, 5: {0.5, 0.5}, 6: {0, 0}, 8: {1. / 3, 1. / 3}, 9: {0.375, 0.375}}[definition]
		at := ends[0] + float64(p*(n+1-ends[0]-ends[1]))
		j := math.Floor(at * (1 + fuzz))
		if at-j < fuzz {
			return int(j), 0
		}
		return int(j), at - j
	}
	at := float64(n * p)
	if definition == 3 {
		at -= 0.5
	}
	switch j := math.Floor(at * (1 + fuzz)); {
	case at > j || definition == 3 && int(j)%2 != 0:
		return int(j), 1
	case definition == 2:
		return int(j), 0.5
	default:
		return int(j), 0
	}
}
