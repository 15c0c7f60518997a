package moments

import (
	"mlr/builtins/internal/order"
	"mlr/runtime/value"
)

// Ties holds the size of each group of two or more equal values.
type Ties []float64

// Sum adds f of each group's size.
func (t Ties) Sum(f func(size float64) float64) (sum float64) {
	for _, size := range t {
		sum += f(size)
	}
	return sum
}

// Cubic returns the sum of t^3 - t, by which ties reduce the variance of ranks.
func (t Ties) Cubic() float64 {
	return t.Sum(func(size float64) float64 { return size*size*size - size })
}

// Ranks returns the average ranks of x, which has no missing values.
func Ranks(x []float64) (ranks []float64, ties Ties) {
	sorted := order.By(order.Key{Value: value.Nums(x...)})
	ranks = make([]float64, len(x))
	for from, to := 0, 1; from < len(x); from, to = to, to+1 {
		for to < len(x) && x[sorted[to]] == x[sorted[from]] {
			to++
		}
		for _, i := range sorted[from:to] {
			ranks[i] = float64(from+to+1) / 2
		}
		if to-from > 1 {
			ties = append(ties, float64(to-from))
		}
	}
	return ranks, ties
}

// KendallScore returns the number of concordant pairs less the number of discordant ones, counting
// with a Fenwick (1994) tree over the ranks of y.
func KendallScore(x, y []float64) float64 {
	sorted := order.By(order.Key{Value: value.Nums(x...)})
	ranks, _ := Ranks(y)
	tree, score := make([]int, len(x)+1), 0
	upTo := func(rank int) (count int) {
		for ; rank > 0; rank &= rank - 1 {
			count += tree[rank]
		}
		return count
	}
	entered := 0 // the points with a smaller x
	for _, i := range sorted {
		for ; x[sorted[entered]] < x[i]; entered++ {
			for rank := int(ranks[sorted[entered]]); rank < len(tree); rank += rank & -rank {
				tree[rank]++
			}
		}
		score += upTo(int(ranks[i])-1) - (entered - upTo(int(ranks[i])))
	}
	return float64(score)
}
