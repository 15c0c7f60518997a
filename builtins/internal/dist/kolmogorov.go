package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// The functions here give the chance that a Kolmogorov statistic is at least as large as the one given.

// KolmogorovLimit is for a large sample, with x the statistic times the root of the sample size.
func KolmogorovLimit(x float64, twoSided bool) float64 {
	sum := 0.0
	switch {
	case x <= 0:
		return 1
	case !twoSided:
		return rmath.Exp(-2 * x * x)
	case x < 1:
		for k := 1.0; k < 8; k += 2 {
			sum += rmath.Exp(-k * k * math.Pi * math.Pi / (8 * x * x))
		}
		return 1 - sum/(x*invRoot2Pi)
	}
	for k := 6.0; k > 0; k-- {
		sum = rmath.Exp(-2*k*k*x*x) - sum
	}
	return 2 * sum
}

// KolmogorovOneSided is the exact formula of Birnbaum and Tingey (1951).
func KolmogorovOneSided(d float64, n int) float64 {
	if d <= 0 {
		return 1
	}
	sum, size := 0.0, float64(n)
	for j := 0.0; d+j/size < 1; j++ {
		sum += DBinom(j, size, d+j/size, false) / (d + j/size)
	}
	return d * sum
}

// KolmogorovTwoSided is exact, by Durbin's matrix as in Marsaglia, Tsang and Wang (2003).
func KolmogorovTwoSided(d float64, n int) float64 {
	if d >= 1 {
		return 0
	}
	if oneSided := KolmogorovOneSided(d, n); oneSided < 1e-6 { // crossing both bounds is then negligible
		return 2 * oneSided
	}
	k := int(float64(n)*d) + 1
	m, h := 2*k-1, float64(k)-float64(n)*d
	matrix := make([]float64, m*m)
	for i := range m {
		for j := range min(i+2, m) {
			gap, cell := float64(i-j+1), 1.0
			if j == 0 {
				cell -= rmath.Pow(h, gap)
			}
			if i == m-1 {
				cell -= rmath.Pow(h, gap)
			}
			if j == 0 && i == m-1 {
				cell += rmath.Pow(max(0, 2*h-1), gap)
			}
			matrix[i*m+j] = cell / math.Gamma(gap+1)
		}
	}
	state, next := make([]float64, m), make([]float64, m)
	state[k-1] = 1
	for range n {
		for i := range next {
			next[i] = rmath.Dot(matrix[i*m:][:m], state) / math.E
		}
		state, next = next, state
	}
	return 1 - state[k-1]/poissonTerm(float64(n), float64(n), false)
}
