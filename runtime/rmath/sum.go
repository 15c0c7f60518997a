package rmath

import "math"

// Accumulator is a compensated sum (Knuth's two-sum; Ogita, Rump and Oishi 2005), which stands in
// for R's 80-bit one. The zero value is an empty sum.
type Accumulator struct{ sum, lost float64 }

// Add adds x.
func (a *Accumulator) Add(x float64) { *a = a.Plus(x) }

// Plus returns the sum with x added. Unlike Add, it lets a loop keep the sum in registers.
func (a Accumulator) Plus(x float64) Accumulator {
	sum := a.sum + x
	kept := sum - a.sum
	return Accumulator{sum, a.lost + ((a.sum - (sum - kept)) + (x - kept))}
}

// AddLog adds y log(x) with about 20 digits, for a positive finite x.
func (a *Accumulator) AddLog(y, x float64) {
	product, rest := timesLog(y, x)
	a.Merge(Accumulator{product, rest})
}

// Merge adds another sum.
func (a *Accumulator) Merge(other Accumulator) {
	a.Add(other.sum)
	a.lost += other.lost
}

const leastLanes = 32

// AddAll adds every element of x. A long x is summed in eight lanes.
func (a *Accumulator) AddAll(x []float64) {
	local := *a
	if len(x) >= leastLanes {
		var sums, losses [8]float64
		whole := len(x) &^ 7
		sumLanes(&sums, &losses, x[:whole])
		for lane, sum := range sums {
			local = local.Plus(sum)
			local.lost += losses[lane]
		}
		x = x[whole:]
	}
	for _, v := range x {
		local = local.Plus(v)
	}
	*a = local
}

func sumLanesPortable(sums, losses *[8]float64, x []float64) {
	var lanes [8]Accumulator
	for i, v := range x {
		lanes[i%8].Add(v)
	}
	for i, lane := range lanes {
		sums[i], losses[i] = lane.sum, lane.lost
	}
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

// LongSum is the number of terms above which a sum is cut into pieces.
const LongSum = 1 << 18

// SumPieces adds up the sums over stretches of [0, n), on all cores. The stretches are fixed, so the
// result does not depend on the number of cores.
func SumPieces(n int, sum func(from, to int) Accumulator) (total Accumulator) {
	const piece = LongSum / 8
	parts := make([]Accumulator, (n+piece-1)/piece)
	Tasks(len(parts), func(i int) { parts[i] = sum(i*piece, min(n, (i+1)*piece)) })
	for _, part := range parts {
		total.Merge(part)
	}
	return total
}

func totalOf(x []float64) (total Accumulator) {
	if len(x) > LongSum {
		return SumPieces(len(x), func(from, to int) Accumulator { return totalOf(x[from:to]) })
	}
	if len(x) >= leastLanes {
		var long Accumulator
		long.AddAll(x)
		return long
	}
	for _, v := range x {
		total = total.Plus(v)
	}
	return total
}

// Sum returns the sum of x.
func Sum(x []float64) float64 {
	a := totalOf(x)
	if a.IsResidue(len(x)) {
		return extendedSum(x).value()
	}
	return a.Value()
}

// Mean returns the mean of x.
func Mean(x []float64) float64 {
	a := totalOf(x)
	if a.IsResidue(len(x)) {
		return extendedMean(x)
	}
	return a.Over(float64(len(x)))
}

// Centre is Mean for taking squared deviations from. In a long x they do not show how a residue was rounded.
func Centre(x []float64) float64 {
	if len(x) <= 256 {
		return Mean(x)
	}
	return totalOf(x).Over(float64(len(x)))
}

// OnePassMean is Mean without R's second pass, as in colMeans. Only a residue shows the difference.
func OnePassMean(x []float64) float64 {
	a := totalOf(x)
	if a.IsResidue(len(x)) {
		return extendedSum(x).over(float64(len(x))).value()
	}
	return a.Over(float64(len(x)))
}

// Product is a compensated product with a wide exponent (Graillat 2009), which stands in for R's
// 80-bit one.
type Product struct {
	high, low float64
	exponent  int
}

// NewProduct returns the empty product.
func NewProduct() Product { return Product{high: 1} }

// Times multiplies by x.
func (p *Product) Times(x float64) {
	if size := math.Abs(x); size > 0x1p200 || size < 0x1p-200 {
		fraction, exponent := math.Frexp(x)
		x, p.exponent = fraction, p.exponent+exponent
	}
	high := p.high * x
	p.set(high, math.FMA(p.low, x, math.FMA(p.high, x, -high)))
}

// TimesAll multiplies by each element of x, and stores each product so far in running, unless that is nil.
func (p *Product) TimesAll(x, running []float64) {
	high, low := p.high, p.low
	for i, factor := range x {
		next := high * factor
		if size := math.Abs(next); size > 0x1p-500 && size < 0x1p500 {
			if high, low = next, math.FMA(low, factor, math.FMA(high, factor, -next)); running != nil {
				running[i] = timesPowerOfTwo(high+low, p.exponent)
			}
			continue
		}
		p.high, p.low = high, low
		if p.Times(factor); running != nil {
			running[i] = p.Value()
		}
		high, low = p.high, p.low
	}
	p.high, p.low = high, low
}

// Over divides by x, which must be of moderate size.
func (p *Product) Over(x float64) {
	high := p.high / x
	p.set(high, (math.FMA(-high, x, p.high)+p.low)/x)
}

func (p *Product) set(high, low float64) {
	if size := math.Abs(high); size > 0x1p500 || size < 0x1p-500 {
		fraction, exponent := math.Frexp(high)
		high, low, p.exponent = fraction, math.Ldexp(low, -exponent), p.exponent+exponent
	}
	p.high, p.low = high, low
}

// Value returns the product so far.
func (p Product) Value() float64 {
	if math.IsNaN(p.low) {
		return p.high
	}
	return timesPowerOfTwo(p.high+p.low, p.exponent)
}

// timesPowerOfTwo is Ldexp for an x under 2^600, and quick when the exponent is 0 or has underflowed.
func timesPowerOfTwo(x float64, exponent int) float64 {
	switch {
	case exponent == 0:
		return x
	case exponent < -1700 && !math.IsInf(x, 0):
		return x * 0
	}
	return math.Ldexp(x, exponent)
}

// Totals is many Accumulators side by side, for the rows of a matrix. The zero value is empty sums.
type Totals struct{ sums, losses [TotalsLength]float64 }

// TotalsLength is how many sums a Totals holds. They stay in the cache together.
const TotalsLength = 256

// AddEach adds each element of x to its own sum, with the bits that Accumulator gives.
func (t *Totals) AddEach(x []float64) {
	for i := twoSumsKernel(t, x); i < len(x); i++ {
		next := t.At(i).Plus(x[i])
		t.sums[i], t.losses[i] = next.sum, next.lost
	}
}

// At returns one of the sums.
func (t *Totals) At(i int) Accumulator { return Accumulator{t.sums[i], t.losses[i]} }
