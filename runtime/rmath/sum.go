package rmath

import "math"

// Accumulator is a compensated sum (Knuth's two-sum; Ogita, Rump and Oishi 2005), which stands in
// for R's 80-bit one. The zero value is an empty sum.
type Accumulator struct{ sum, lost float64 }

// Add adds x.
func (a *Accumulator) Add(x float64) {
	sum := a.sum + x
	kept := sum - a.sum
	a.lost += (a.sum - (sum - kept)) + (x - kept)
	a.sum = sum
}

// AddAll adds every element of x.
func (a *Accumulator) AddAll(x []float64) {
	local := *a
	for _, v := range x {
		local.Add(v)
	}
	*a = local
}

// Value returns the sum so far.
func (a Accumulator) Value() float64 {
	if math.IsNaN(a.lost) {
		return a.sum
	}
	return a.sum + a.lost
}

// Over returns the sum divided by n, rounded once.
func (a Accumulator) Over(n float64) float64 {
	q := a.Value() / n
	if correction := (math.FMA(-q, n, a.sum) + a.lost) / n; !math.IsNaN(correction) {
		return q + correction
	}
	return q
}

// Sum returns the sum of x.
func Sum(x []float64) float64 {
	var a Accumulator
	a.AddAll(x)
	return a.Value()
}

// Mean returns the mean of x.
func Mean(x []float64) float64 {
	var a Accumulator
	a.AddAll(x)
	return a.Over(float64(len(x)))
}
