package fit

// Isotonic returns the closest non-decreasing sequence to y: the slopes of the greatest convex
// minorant of its running sums. It also returns those sums, and where each level ends.
func Isotonic(y []float64) (fitted, sums []float64, ends []int) {
	sums = []float64{0}
	corners := []int{0}
	slope := func(a, b int) float64 { return (sums[b] - sums[a]) / float64(b-a) }
	for i, v := range y {
		sums = append(sums, sums[i]+v)
		for k := len(corners) - 1; k > 0 && slope(corners[k-1], corners[k]) > slope(corners[k-1], i+1); k-- {
			corners = corners[:k]
		}
		corners = append(corners, i+1)
	}
	for k, end := range corners[1:] {
		fitted = append(fitted, Repeat(slope(corners[k], end), end-corners[k])...)
	}
	return fitted, sums, corners[1:]
}
