package dist

import (
	"math"

	"mlr/runtime/rmath"
)

// Symmetric is a symmetric distribution on 0, 1, ..., top, held as the lower half of its table.
type Symmetric struct {
	top        int
	mass, sums []float64
	logTotal   float64 // if not 0, the log of the number of equally likely outcomes, which is few
}

// MaxRankWork bounds the additions that a table of rank sums may take.
const MaxRankWork = 4e9

func newSymmetric(top int, mass []float64) *Symmetric {
	s, sum := &Symmetric{top: top, mass: mass, sums: make([]float64, len(mass))}, 0.0
	for i, p := range mass {
		sum += p
		s.sums[i] = sum
	}
	return s
}

// SignedRank returns the distribution of Wilcoxon's statistic for n pairs, or nil if n is too large.
func SignedRank(n int) *Symmetric {
	if size := float64(n); size*size*size/4 > MaxRankWork {
		return nil
	}
	top := n * (n + 1) / 2
	mass := make([]float64, top/2+1)
	mass[0] = 1
	for rank := 1; rank <= n; rank++ {
		for sum := len(mass) - 1; sum >= 0; sum-- {
			if sum >= rank {
				mass[sum] += mass[sum-rank]
			}
			mass[sum] /= 2
		}
	}
	if n < 1000 { // R's 2^-n is an exponential, whose last bits decide how a p-value such as 5/64 is rounded
		rmath.Scale(mass, math.Ldexp(rmath.Exp(-float64(n)*math.Ln2), n))
	}
	s := newSymmetric(top, mass)
	if n <= 40 {
		s.logTotal = float64(n) * math.Ln2
	}
	return s
}

// RankSum returns the distribution of the statistic of Mann and Whitney (1947) for samples of m and n,
// by their recurrence, or nil if they are too large.
func RankSum(m, n int) *Symmetric {
	m, n = min(m, n), max(m, n)
	if cells := float64(m) * float64(n); cells*cells/4 > MaxRankWork {
		return nil
	}
	counts := make([][]float64, m+1) // by the size of the smaller sample
	for i := range counts {
		counts[i] = make([]float64, min(i*n, m*n/2)+1)
		counts[i][0] = 1
	}
	for j := 1; j <= n; j++ {
		for i := 1; i <= m; i++ {
			for u := j; u <= min(i*j, m*n/2); u++ {
				counts[i][u] += counts[i-1][u-j]
			}
		}
	}
	total := 1.0
	for i := 1; i <= m; i++ {
		total = total * float64(n+i) / float64(i)
	}
	for u := range counts[m] {
		counts[m][u] /= total
	}
	return newSymmetric(m*n, counts[m])
}

// D returns the probability of x.
func (s *Symmetric) D(x float64, log bool) float64 {
	if !isCount(x) || math.Round(x) > float64(s.top) {
		return zero(log)
	}
	k := int(math.Round(x))
	mass := s.mass[min(k, s.top-k)]
	if s.logTotal != 0 { // by way of its log, which rounds a tie as R does
		return expUnless(rmath.Log(math.Round(mass/s.mass[0]))-s.logTotal, log)
	}
	return logIf(mass, log)
}

// P is the distribution function.
func (s *Symmetric) P(x float64, t Tail) float64 {
	switch k := floorCount(x); {
	case k < 0 || k >= float64(s.top):
		return t.edge(k >= 0)
	case int(k) < len(s.sums):
		return t.fromLower(s.sums[int(k)])
	default:
		return t.Other().fromLower(s.sums[s.top-int(k)-1])
	}
}

// Q is the quantile function.
func (s *Symmetric) Q(p float64, t Tail) float64 {
	return invertCount(p, t, 0, float64(s.top), float64(s.top)/2, 0, s.P)
}

// Inversions returns the distribution of the number of inversions in a random order of n things,
// on which Kendall's tau rests, or nil if n is too large.
func Inversions(n int) *Symmetric {
	if size := float64(n); size*size*size*size/8 > MaxRankWork {
		return nil
	}
	top := n * (n - 1) / 2
	mass := make([]float64, top/2+1)
	mass[0] = 1
	for k := 2; k <= n; k++ {
		for sum := len(mass) - 1; sum >= 0; sum-- {
			mass[sum] = rmath.Sum(mass[max(0, sum-k+1):sum+1]) / float64(k)
		}
	}
	return newSymmetric(top, mass)
}
