package fit

import (
	"slices"
	"sort"
)

// BSplines is a basis of splines on an interval.
type BSplines struct {
	Knots  []float64 // with each end repeated Degree+1 times
	Degree int
}

// NewBSplines returns the basis with these inner knots.
func NewBSplines(low, high float64, inner []float64, degree int) BSplines {
	knots := slices.Concat(Repeat(low, degree+1), inner, Repeat(high, degree+1))
	slices.Sort(knots)
	return BSplines{knots, degree}
}

// Count returns the number of splines.
func (b BSplines) Count() int { return len(b.Knots) - b.Degree - 1 }

// At returns a derivative of the Degree+1 splines that are not zero at x, and the position of the
// first, by the recurrences of de Boor (1978, chapter X). The end pieces continue beyond the interval.
func (b BSplines) At(x float64, derivative int) (first int, values []float64) {
	values = make([]float64, b.Degree+1)
	return b.Store(values, x, derivative), values
}

// Store is At with the space for the values given.
func (b BSplines) Store(values []float64, x float64, derivative int) (first int) {
	t := b.Knots
	piece := max(b.Degree, min(sort.Search(len(t), func(i int) bool { return t[i] > x })-1, b.Count()-1))
	for piece > b.Degree && t[piece] == t[piece+1] {
		piece--
	}
	if clear(values); derivative <= b.Degree {
		values[0] = 1
	}
	for degree := 1; degree <= b.Degree; degree++ {
		carried := 0.0
		for r := range degree {
			low, high := t[piece+r+1-degree], t[piece+r+1]
			share := values[r] / (high - low)
			if degree > b.Degree-derivative {
				values[r], carried = carried-float64(degree)*share, float64(degree)*share
			} else {
				values[r], carried = carried+(high-x)*share, (x-low)*share
			}
		}
		values[degree] = carried
	}
	return piece - b.Degree
}
