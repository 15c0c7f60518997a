// Package moments has the summaries of samples that several builtins share: variances,
// correlations, quantiles and ranks.
package moments

import (
	"math"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// Covariance returns the sample covariance of equally long samples with the given means.
func Covariance(x, y []float64, xMean, yMean float64) float64 {
	sum := sumOfProducts(x, y, xMean, yMean)
	if sum.IsResidue(len(x)) {
		return rmath.ExtendedCovariance(x, y, xMean, yMean)
	}
	return sum.Over(float64(len(x) - 1))
}

func sumOfProducts(x, y []float64, xMean, yMean float64) (sum rmath.Accumulator) {
	if len(x) > rmath.LongSum {
		return rmath.SumPieces(len(x), func(from, to int) rmath.Accumulator { return sumOfProducts(x[from:to], y[from:to], xMean, yMean) })
	}
	if len(x) > mostExactProducts {
		return sumOfRoundedProducts(x, y, xMean, yMean)
	}
	rest := 0.0
	for i, xi := range x {
		u, uRest := rmath.ExactSum(xi, -xMean, 0)
		v, vRest := rmath.ExactSum(y[i], -yMean, 0)
		product := float64(u * v)
		sum, rest = sum.Plus(product), rest+(math.FMA(u, v, -product)+(float64(u*vRest)+float64(uRest*v)))
	}
	if math.IsNaN(rest) { // after an overflow
		return sum
	}
	return sum.Plus(rest)
}

// mostExactProducts is the size up to which a covariance is rounded only once, as R's nearly always is.
// Small samples tie in permutation tests, and then the last bit decides what is counted.
const mostExactProducts = 40

func sumOfRoundedProducts(x, y []float64, xMean, yMean float64) (sum rmath.Accumulator) {
	var left, right [256]float64
	for from := 0; from < len(x); from += len(left) {
		n := min(len(left), len(x)-from)
		rmath.Sub.To(left[:n], x[from:from+n], []float64{xMean})
		rmath.Sub.To(right[:n], y[from:from+n], []float64{yMean})
		rmath.Mul.To(left[:n], left[:n], right[:n])
		sum.AddAll(left[:n])
	}
	return sum
}

// MeanAndVariance returns the mean of x and its sample variance.
func MeanAndVariance(x []float64) (mean, variance float64) {
	mean = rmath.Mean(x)
	return mean, Covariance(x, x, mean, mean)
}

// Spread returns the root of the sample variance before that is rounded.
func Spread(x []float64, mean float64) float64 {
	sum, df := sumOfProducts(x, x, mean, mean), float64(len(x)-1)
	variance := sum.Over(df)
	root, back := math.Sqrt(variance), float64(variance*df)
	rest := sum.Plus(-back).Plus(-math.FMA(variance, df, -back)).Value() / df
	if correction := (math.FMA(-root, root, variance) + rest) / (2 * root); value.IsFinite(correction) {
		return root + correction
	}
	return root
}

// Variance returns the sample variance of x.
func Variance(x []float64) float64 {
	centre := rmath.Centre(x)
	return Covariance(x, x, centre, centre)
}

// Correlation returns Pearson's correlation, which is NaN if a sample is constant.
func Correlation(x, y []float64) float64 {
	xMean, xVariance := MeanAndVariance(x)
	yMean, yVariance := MeanAndVariance(y)
	return min(max(Covariance(x, y, xMean, yMean)/(math.Sqrt(xVariance)*math.Sqrt(yVariance)), -1), 1)
}

// Known returns a copy of x without its missing values.
func Known(x []float64) []float64 {
	if !rmath.HasNaN(x) {
		return heap.Clone(x)
	}
	known, count := heap.Unset[float64](len(x)), 0
	for _, xi := range x {
		known[count] = xi
		count += rmath.Bit(!math.IsNaN(xi))
	}
	return known[:count]
}

// CompletePairs returns the elements of two equally long samples where neither is missing.
func CompletePairs(x, y []float64) (keptX, keptY []float64) {
	if !rmath.HasNaN(x) && !rmath.HasNaN(y) {
		return x, y
	}
	keptX, keptY = heap.Unset[float64](len(x))[:0], heap.Unset[float64](len(x))[:0]
	for i := range x {
		if !math.IsNaN(x[i]) && !math.IsNaN(y[i]) {
			keptX, keptY = append(keptX, x[i]), append(keptY, y[i])
		}
	}
	return keptX, keptY
}

// Shifted returns x less a constant.
func Shifted(x []float64, by float64) []float64 {
	out := heap.Unset[float64](len(x))
	rmath.Sub.To(out, x, []float64{by})
	return out
}

// Grid returns n equally spaced numbers from first to last.
func Grid(first, last float64, n int) []float64 {
	out := value.Alloc[float64](n)
	for i := range out {
		out[i] = first + float64(float64(i)*((last-first)/float64(max(n-1, 1))))
	}
	if n > 1 {
		out[n-1] = last
	}
	return out
}
