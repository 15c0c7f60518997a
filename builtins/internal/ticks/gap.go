package ticks

import (
	"math"
	"slices"
)

// SmallestGap returns the least difference between two of the numbers, beyond rounding error, or else Inf.
func SmallestGap(x []float64) float64 {
	sorted, gap := slices.Sorted(slices.Values(x)), math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		if step := sorted[i] - sorted[i-1]; step > 1.5e-8 {
			gap = min(gap, step)
		}
	}
	return gap
}
