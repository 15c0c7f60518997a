// Package rmath holds the elementary functions, sums and vector kernels that decide R's digits.
// Every exp, log and power in mlr goes through it. Results are the same on every processor: each
// assembly kernel has a portable twin, and every fused multiply-add is written out.
//
// Exp, Log and Pow are table-driven (Tang 1989, 1990) and accurate to about 0.51 of the last
// place, so they almost always agree with the C library that R uses.
package rmath

import "math"

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg rmath

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if math.Abs(x) < expLimit {
		scale, excess := expParts(x, 0, 0)
		return math.FMA(scale, excess, scale)
	}
	return expOfSum(x, 0)
}

// expParts returns exp(x + low) / 2^halvings as scale * (1 + excess).
func expParts(x, low float64, halvings int64) (scale, excess float64) {
	rounded := math.FMA(x, tableSize/math.Ln2, roundingShift)
	k, index := rounded-roundingShift, math.Float64bits(rounded)
	r := math.FMA(k, -ln2Low/tableSize, math.FMA(k, -ln2High/tableSize, x)) + low
	row, r2 := &expTable[index%tableSize], r*r
	cubic := math.FMA(r2, math.FMA(r, exp3, exp2), math.Float64frombits(row[1])+r)
	return math.Float64frombits(row[0] + index<<45 - uint64(halvings)<<52), math.FMA(r2*r2, math.FMA(r, exp5, exp4), cubic)
}

func expOfSum(x, low float64) float64 {
	halvings, factor := int64(0), 1.0
	switch {
	case math.Abs(x) < expLimit:
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	case x > 0:
		halvings, factor = 500, 0x1p500
	default:
		halvings, factor = -500, 0x1p-500
	}
	scale, excess := expParts(x, low, halvings)
	y := math.FMA(scale, excess, scale) * factor
	if y < 0x1p-1022 {
		// Scaling has rounded a second time. Added to the least normal number, the sum is rounded once.
		least := 0x1p-1022 / factor
		high, low := ExactSum(least, scale, scale*excess)
		return (high + low - least) * factor
	}
	return y
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	bits := math.Float64bits(x)
	if bits-1<<52 >= 0x7fe<<52 {
		if !(x > 0) || math.IsInf(x, 1) {
			return logOfSpecial(x)
		}
		bits = normalBits(x)
	}
	high, low, r := logParts(bits)
	r2 := r * r
	series := math.FMA(r2*r2,
		math.FMA(r2, math.FMA(r, 1.0/9, -1.0/8), math.FMA(r, 1.0/7, -1.0/6)),
		math.FMA(r2, math.FMA(r, 1.0/5, -1.0/4), math.FMA(r, 1.0/3, -1.0/2)))
	return high + math.FMA(r2, series, low)
}

func logOfSpecial(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	}
	return x
}

// normalBits returns the bits of a positive x with a leading one, and an exponent that may wrap.
func normalBits(x float64) uint64 {
	if x < 0x1p-1022 {
		return math.Float64bits(x*0x1p52) - 52<<52
	}
	return math.Float64bits(x)
}

// logParts returns a logarithm as high + low + (log(1 + r) - r), for a small exact r.
func logParts(bits uint64) (high, low, r float64) {
	above := bits - logStart
	row, k := &logTable[above>>45%tableSize], float64(int64(above)>>52)
	r = math.FMA(math.Float64frombits(bits-above&(0xfff<<52)), row[0], -1)
	base := math.FMA(k, ln2High, row[1])
	high = base + r
	return high, base - high + r + math.FMA(k, ln2Low, row[2]), r
}

// artanhSeries is the minimax polynomial in s^2, by Remez's algorithm, for (2 artanh(s) - 2s) / s^3 with s up to 0.172.
var artanhSeries = [7]float64{
	0.1479595022294881, 0.15314050495786896, 0.18183564328532595, 0.22222198573132546, 0.28571428742388205, 0.39999999999414676, 0.6666666666666734,
}

// Log1p returns log(1 + x). It writes 1 + x as 2^k (1 + f), and sums 2 artanh(f / (2 + f)) as a
// correction to f - f^2/2, which is the method of Sun's fdlibm and of R's C library.
func Log1p(x float64) float64 {
	if !(x > -1 && x < 0x1p53 && x*x > 0) {
		return math.Log1p(x)
	}
	sum := 1 + x
	above := math.Float64bits(sum) - rootHalfBits
	k := float64(int64(above) >> 52)
	f, lost := x, 0.0
	if k != 0 {
		f, lost = math.Float64frombits(math.Float64bits(sum)-above&(0xfff<<52))-1, (x-(sum-1))/sum
	}
	s, half := f/(f+2), float64(f*0.5*f)
	z := float64(s * s)
	c, w := &artanhSeries, float64(z*z)
	series := float64(w*w*((float64(c[1]*z)+c[2])+float64(c[0]*w))) + (float64(w*(float64(c[3]*z)+c[4])) + (float64(c[5]*z) + c[6]))
	rest := float64(s*(half+float64(z*series))) + (float64(k*ln2Low) + lost)
	return float64(k*ln2High) - (half - rest - f)
}

// Pow returns R's x^y.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case x == 1 || y == 0:
		return 1
	case y == 1:
		return x
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case x < 0 && (math.IsInf(y, 0) || y != math.Trunc(y)):
		return math.NaN()
	case x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Pow(x+0, y)
	case x < 0 && math.Abs(y) < 1<<53 && int64(y)%2 != 0:
		return -positivePower(-x, y)
	}
	return positivePower(math.Abs(x), y)
}

// positivePower carries the logarithm in two doubles, since y magnifies its error.
func positivePower(x, y float64) float64 { return expOfSum(timesLog(y, x)) }

// timesLog returns y log(x) as the sum of two doubles, for a positive finite x.
func timesLog(y, x float64) (product, rest float64) {
	high, low, r := logParts(normalBits(x))
	r2 := float64(r * r)
	half := float64(-0.5 * r2)
	series := math.FMA(r2*r2,
		math.FMA(r2, math.FMA(r, -1.0/10, 1.0/9), math.FMA(r, -1.0/8, 1.0/7)),
		math.FMA(r2, math.FMA(r, -1.0/6, 1.0/5), math.FMA(r, -1.0/4, 1.0/3)))
	sum := high + half
	low = math.FMA(r2*r, series, low+(high-sum+half)+math.FMA(-0.5*r, r, -half))
	high = sum + low
	product = float64(y * high)
	return product, math.FMA(y, sum-high+low, math.FMA(y, high, -product))
}

// Log10 returns the common logarithm of x, exactly for a power of ten.
func Log10(x float64) float64 { return scaledLog(x, math.Log10E, 1.098319650216765e-17) }

// Log2 returns the binary logarithm of x, exactly for a power of two.
func Log2(x float64) float64 { return scaledLog(x, math.Log2E, 2.0355273740931033e-17) }

// scaledLog returns (high + low) log(x) with one rounding.
func scaledLog(x, high, low float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return logOfSpecial(x)
	}
	product, rest := timesLog(high, x)
	return product + math.FMA(product, low/high, rest)
}
