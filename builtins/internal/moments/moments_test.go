package moments

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// tiedSample returns n values of which many are equal, and some infinite.
func tiedSample(random *rand.Rand, n int) []float64 {
	x, distinct := make([]float64, n), 1+random.IntN(n)
	for i := range x {
		x[i] = -math.Log(float64(random.IntN(distinct)))
	}
	return x
}

func TestSelectionAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		x := tiedSample(random, 1+random.IntN(300))
		sorted, k := Sorted(x), random.IntN(len(x))
		if got := Quantiles(x, []float64{(float64(k) + 0.5) / float64(len(x)), 1}, 1); !slices.Equal(got, []float64{sorted[k], sorted[len(x)-1]}) {
			t.Fatalf("got %v for place %d of %v", got, k, sorted)
		}
	}
}

func TestKendallScoreCountsPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		x, y, want := tiedSample(random, 30), tiedSample(random, 30), 0
		for i := range x {
			for j := range i {
				want += cmp.Compare(x[i], x[j]) * cmp.Compare(y[i], y[j])
			}
		}
		if got := KendallScore(x, y); got != float64(want) {
			t.Fatalf("got %g, want %d, for %v and %v", got, want, x, y)
		}
	}
}
