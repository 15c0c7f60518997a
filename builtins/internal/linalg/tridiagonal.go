package linalg

import (
	"math"

	"mlr/runtime/rmath"
)

const (
	epsilon    = 0x1p-52
	leastPivot = 1e-150
)

// tridiagonal is a symmetric tridiagonal matrix.
type tridiagonal struct{ diagonal, off []float64 }

// A part is an unreduced block, with Gershgorin's bounds for its rows in the whole matrix.
type part struct {
	tridiagonal
	lowest, highest float64
}

// discs returns Gershgorin's bounds for some rows.
func (t tridiagonal) discs(from, to int) (low, high float64) {
	low, high = t.diagonal[from], t.diagonal[from]
	for i := from; i < to; i++ {
		radius := 0.0
		for _, e := range t.off[max(i-1, 0):min(i+1, len(t.off))] {
			radius += math.Abs(e)
		}
		low, high = min(low, t.diagonal[i]-radius), max(high, t.diagonal[i]+radius)
	}
	return low, high
}

func (t tridiagonal) part(from, to int) part {
	low, high := t.discs(from, to)
	return part{tridiagonal{t.diagonal[from:to], t.off[from : to-1]}, low, high}
}

// countBelow returns the number of eigenvalues up to x, from the signs of the pivots. The shift comes
// off first or last, which rounds differently.
func (t tridiagonal) countBelow(x float64, shiftFirst bool) (count int) {
	pivot := 1.0
	for i, d := range t.diagonal {
		carried := 0.0
		if i > 0 {
			carried = float64(t.off[i-1]*t.off[i-1]) / pivot
		}
		if pivot = d - carried - x; shiftFirst {
			pivot = d - x - carried
		}
		pivot = nonzero(pivot)
		count += rmath.Bit(pivot < 0)
	}
	return count
}

// countUpTo is countBelow without the guard on pivots, so that a zero one makes the next infinite. Where the
// eigenvalues agree to their last places that changes the count, and with it the signs of their vectors.
func (t tridiagonal) countUpTo(x float64) int {
	pivot := t.diagonal[0] - x
	count := rmath.Bit(pivot <= 0)
	for i, e := range t.off {
		pivot = t.diagonal[i+1] - x - float64(e*e)/pivot
		count += rmath.Bit(pivot <= 0)
	}
	return count
}

// nonzero replaces a pivot that is too small to divide by.
func nonzero(pivot float64) float64 {
	if math.Abs(pivot) < leastPivot {
		return -leastPivot
	}
	return pivot
}

// An estimate is an eigenvalue, give or take its slack.
type estimate struct{ value, slack float64 }

func (e estimate) low() float64  { return e.value - e.slack }
func (e estimate) high() float64 { return e.value + e.slack }

// bisect narrows an estimate of eigenvalue k, counted from 0, until its slack is within the absolute
// or the relative tolerance.
func (e estimate) bisect(k int, countBelow func(x float64) int, absolute, relative float64) estimate {
	low, high := e.low(), e.high()
	for step := max(e.slack, leastPivot); countBelow(low) > k && step < math.MaxFloat64; step *= 2 {
		low -= step
	}
	for step := max(e.slack, leastPivot); countBelow(high) <= k && step < math.MaxFloat64; step *= 2 {
		high += step
	}
	for halved := false; ; halved = true {
		middle := (low + high) / 2
		switch {
		case high-middle > max(absolute, relative*max(math.Abs(low), math.Abs(high)), 2*leastPivot):
		case halved:
			return estimate{middle, high - middle}
		default:
			return e
		}
		if countBelow(middle) > k {
			high = middle
		} else {
			low = middle
		}
	}
}

// bracket bisects for eigenvalue k, counted from 0, to half precision.
func (t part) bracket(k int) (low, high float64) {
	low, high = t.lowest, t.highest
	slack := 2 * max(math.Abs(low), math.Abs(high)) * epsilon * float64(len(t.diagonal))
	for low, high = low-slack, high+slack; high-low >= max(4*leastPivot, 0x1p-26*max(math.Abs(low), math.Abs(high))); {
		if middle := (low + high) / 2; t.countBelow(middle, false) > k {
			high = middle
		} else {
			low = middle
		}
	}
	middle, half := (low+high)/2, (high-low)/2
	return middle - half, middle + half
}

// refine makes an estimate of eigenvalue k good to a few last places.
func (t tridiagonal) refine(k int, e estimate) float64 {
	if e.slack < 4*epsilon*math.Abs(e.value) || e.slack == 0 {
		return e.value
	}
	below := func(x float64) int { return t.countBelow(x, true) }
	return e.bisect(k, below, 0, 4*epsilon).value
}

// isDominant reports whether the matrix is scaled diagonally dominant, and so fixes its eigenvalues
// to high relative accuracy (Barlow and Demmel 1990).
func (t tridiagonal) isDominant() bool {
	previous := 0.0
	for i, e := range t.off {
		scaled := math.Abs(e) / (math.Sqrt(math.Abs(t.diagonal[i])) * math.Sqrt(math.Abs(t.diagonal[i+1])))
		if !(previous+scaled < 0.999) {
			return false
		}
		previous = scaled
	}
	return true
}

// blocks splits the matrix wherever an entry beside the diagonal is negligible.
func (t tridiagonal) blocks(relative bool) (parts []part) {
	low, high := t.discs(0, len(t.diagonal))
	from := 0
	for i, e := range t.off {
		limit := epsilon * (high - low)
		if relative {
			limit = epsilon * math.Sqrt(math.Abs(t.diagonal[i])) * math.Sqrt(math.Abs(t.diagonal[i+1]))
		}
		if math.Abs(e) <= limit {
			parts, from = append(parts, t.part(from, i+1)), i+1
		}
	}
	return append(parts, t.part(from, len(t.diagonal)))
}

// eigen returns the eigenvalues, smallest first, and the eigenvectors.
func (t tridiagonal) eigen() (values []float64, vectors Matrix, ok bool) {
	n, relative := len(t.diagonal), t.isDominant()
	vectors = New(n, n)
	for _, block := range t.blocks(relative) {
		from := len(values)
		pairs, ok := block.eigenpairs(n)
		if !ok {
			return nil, vectors, false
		}
		for k, pair := range pairs {
			if relative {
				pair.value = block.refine(k, pair.estimate)
			}
			values = append(values, pair.value)
			copy(vectors.Col(from + k)[from:], pair.vector)
		}
	}
	sortEigenpairs(values, vectors)
	return values, vectors, true
}
