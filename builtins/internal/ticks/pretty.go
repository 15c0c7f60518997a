// Package ticks chooses round numbers and dates for axes and bins.
package ticks

import "math"

// Rule is the taste with which round numbers are chosen. The fields are those of R's help for pretty.
type Rule struct {
	Least              int     // the fewest intervals
	Shrink             float64 // applied to the unit when the range is next to nothing
	HighBias, FiveBias float64
}

// Usual returns the rule of R's pretty for about n intervals.
func Usual(n int) Rule { return Rule{n / 3, 0.75, 1.5, 2.75} }

// unit returns 1, 2, 5 or 10 times a power of ten, near to cell.
func (r Rule) unit(cell float64) float64 {
	base := math.Pow10(int(math.Floor(math.Log10(cell))))
	unit := base
	for _, next := range [][2]float64{{2, r.HighBias}, {5, r.FiveBias}, {10, r.HighBias}} {
		if float64(next[0]*base)-cell < next[1]*(cell-unit) {
			unit = next[0] * base
		}
	}
	return unit
}

// Cover returns a round unit, and the first and last multiples of it that span lo to hi in about n
// intervals.
func (r Rule) Cover(lo, hi float64, n int) (first, last, unit float64) {
	size, cell := max(math.Abs(lo), math.Abs(hi)), hi/float64(max(n, 1))-lo/float64(max(n, 1))
	if hi-lo <= size*float64(max(n, 1))*1e-15 {
		if cell = size; size == 0 {
			cell = 1
		} else if size > 10 {
			cell = 9 + size/10
		}
		cell *= r.Shrink / float64(max(r.Least, 1))
	}
	unit = r.unit(min(max(cell, 1e-300), 1e307))
	first, last = math.Floor(lo/unit+1e-10), math.Ceil(hi/unit-1e-10)
	if lacking := float64(r.Least) - (last - first); lacking > 0 {
		below := math.Floor(lacking / 2)
		if first >= 0 {
			below = lacking - below
		}
		first, last = first-below, last+lacking-below
	}
	return first, last, unit
}

// Numbers returns round numbers that span lo to hi in about n intervals.
func (r Rule) Numbers(lo, hi float64, n int) []float64 {
	first, last, unit := r.Cover(lo, hi, n)
	return Even(min(first*unit, lo), max(last*unit, hi), int(last-first))
}

// Pretty is Numbers with the usual rule.
func Pretty(lo, hi float64, n int) []float64 { return Usual(n).Numbers(lo, hi, n) }

// Even returns the ends of n equal intervals. One that is zero but for rounding is zero.
func Even(from, to float64, n int) []float64 {
	if n <= 0 {
		return []float64{from}
	}
	numbers, step := make([]float64, n+1), (to-from)/float64(n)
	for i := range numbers {
		if x := from + float64(float64(i)*step); math.Abs(x) >= 1e-14*math.Abs(step) {
			numbers[i] = x
		}
	}
	numbers[n] = to
	return numbers
}

// Spec describes the ticks of an axis as par("xaxp") does: the extremes and the number of
// intervals. On a logarithmic axis N is 1, 2 or 3 ticks to a decade, or minus a number of intervals.
type Spec struct {
	From, To float64
	N        int
}

// Linear returns about n intervals between round numbers that lie within a to b.
func Linear(a, b float64, n int) Spec {
	lo, hi := min(a, b), max(a, b)
	first, last, unit := Rule{1, 0.25, 0.8, 1.7}.Cover(lo, hi, n)
	if last > first && first*unit < lo-1e-10*unit {
		first++
	}
	if last > first+1 && last*unit > hi+1e-10*unit {
		last--
	}
	if a > b {
		return Spec{last * unit, first * unit, int(last - first)}
	}
	return Spec{first * unit, last * unit, int(last - first)}
}

// Logarithmic returns the ticks of an axis whose ends have the common logarithms a and b.
func Logarithmic(a, b float64, n int) Spec {
	lo, hi := max(min(a, b), -307), min(max(a, b), 308)
	first, last := math.Ceil(lo), math.Floor(hi)
	if last <= first && hi-lo > 1 {
		first, last = math.Ceil(lo-0.5), math.Floor(hi+0.5)
	}
	if last <= first {
		spec := Linear(math.Pow(10, lo), math.Pow(10, hi), n)
		return Spec{spec.From, spec.To, -spec.N}
	}
	return Spec{math.Pow10(int(first)), math.Pow10(int(last)), min(max(5-int(last-first), 1), 3)}
}

// Values returns the ticks of a linear axis.
func (s Spec) Values() []float64 { return Even(s.From, s.To, max(s.N, -s.N)) }

// LogValues returns the ticks of a logarithmic axis between lo and hi, over at most about n decades.
func (s Spec) LogValues(lo, hi float64, n int) []float64 {
	if s.N <= 0 || s.N > 3 || !(s.From > 0 && s.To > 0) {
		return s.Values()
	}
	first, last := int(math.Round(math.Log10(s.From))), int(math.Round(math.Log10(s.To)))
	step, values := max(last-first, 0)/n+1, []float64{}
	for power := first - step; power <= last; power += step {
		for _, multiple := range [][]float64{{1}, {1, 5}, {1, 2, 5}}[s.N-1] {
			if x := multiple * math.Pow10(power); x >= lo*(1-1e-10) && x <= hi*(1+1e-10) {
				values = append(values, x)
			}
		}
	}
	return values
}
