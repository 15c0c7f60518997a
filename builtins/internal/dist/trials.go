package dist

import (
	"cmp"
	"math"

	"mlr/runtime/rmath"
)

// trials is a successes and b failures, which may be any reals >= 0, with the chances p and
// q = 1 - p. The binomial, negative binomial, beta, F and t distributions all rest on it.
type trials struct {
	a, b, p, q float64
	gap        float64 // a - (a+b)p, whose error large shapes would magnify
	logRare    float64 // if not 0, the log of a chance too small to hold
}

func withGap(a, b, p, q, gap float64) *trials { return &trials{a, b, p, q, gap, 0} }

func withChances(a, b, p, q float64) *trials { return &trials{a, b, p, q, excess(a, b, p, q), 0} }

// excess returns the gap with one rounding, from the more exact of p and q.
func excess(a, b, p, q float64) float64 {
	n := a + b
	lost := min(a, b) - (n - max(a, b))
	if p <= q {
		return math.FMA(-n, p, a) - lost*p
	}
	return math.FMA(n, q, -b) + lost*q
}

// withRatio returns the trials whose odds are x times a/b, for a positive finite x.
func withRatio(a, b, x float64) *trials {
	s := &trials{a: a, b: b}
	s.setRatio(x)
	return s
}

func (s *trials) setRatio(x float64) {
	if s.p, s.q = shares(s.a*x, s.b); s.p >= tiny && s.q >= tiny && s.a*x >= tiny {
		s.gap = s.a * (s.q * (1 - x))
		return
	}
	if min(s.a, s.b) < 1e-200 || max(s.a, s.b) > 1e200 { // the first term of the series would not do
		s.gap = excess(s.a, s.b, s.p, s.q)
		return
	}
	logOdds := rmath.Log(x) + logRatio(s.a, s.b)
	*s = *withChances(s.a, s.b, 1/(1+rmath.Exp(-logOdds)), 1/(1+rmath.Exp(logOdds)))
	if min(s.p, s.q) < tiny {
		s.logRare = -math.Abs(logOdds)
	}
}

// shares returns u/(u+v) and v/(u+v).
func shares(u, v float64) (float64, float64) {
	if isInf(u) {
		return 1, 0
	}
	return u / (u + v), v / (u + v)
}

// plus returns the trials with more successes.
func (s *trials) plus(successes float64) *trials {
	return &trials{s.a + successes, s.b, s.p, s.q, s.gap + successes*s.q, s.logRare}
}

func (s *trials) swapped() *trials { return &trials{s.b, s.a, s.q, s.p, -s.gap, s.logRare} }

// chance returns the binomial probability.
func (s *trials) chance(log bool) float64 {
	switch {
	case s.a == 0 && s.b == 0:
		return one(log)
	case s.a == 0:
		return powerOf(s.q, s.p, s.b, log)
	case s.b == 0:
		return powerOf(s.p, s.q, s.a, log)
	case (s.p == 0 || s.q == 0) && s.logRare == 0:
		return zero(log)
	case isPlain(s.a, s.b, s.p, s.q):
		return expUnless(plainLogChance(s.a, s.b, s.p, s.q), log)
	case log || s.logRare != 0:
		return s.term().value(log)
	}
	return s.saddle().value(false)
}

// term is chance for positive arguments, and quicker if less exact.
func (s *trials) term() term {
	if s.logRare != 0 {
		if s.q < s.p {
			s = s.swapped()
		}
		return term{s.a*s.logRare - logBeta(s.a, s.b), 1/s.a + 1/s.b}
	}
	i, aTabled := doubled(s.a)
	j, bTabled := doubled(s.b)
	if aTabled && bTabled && min(s.p, s.q) > 1e-10 {
		return term{s.a*rmath.Log(s.p) + s.b*rmath.Log(s.q), halfFactorials[i+j] / (halfFactorials[i] * halfFactorials[j])}
	}
	return s.saddle()
}

func (s *trials) saddle() term {
	n := s.a + s.b
	return term{
		stirlingError(n) - stirlingError(s.a) - stirlingError(s.b) - deviance(s.a, n*s.p, s.gap) - deviance(s.b, n*s.q, -s.gap),
		1 / math.Sqrt(2*math.Pi*min(s.a, s.b)*(max(s.a, s.b)/n)),
	}
}

// logOddsDensity returns the density of the log odds of a beta variable, and the slope of its logarithm.
func (s *trials) logOddsDensity() (term, float64) {
	return s.term().times(s.a * (s.b / (s.a + s.b))), s.gap
}

// betaTail returns a tail at p of the beta distribution with finite shapes a, b > 0. The expansions
// are those of DiDonato and Morris (1992).
func (s *trials) betaTail(t Tail) float64 {
	switch {
	case (s.p <= 0 || s.q <= 0) && s.logRare == 0:
		return t.edge(s.q <= 0)
	case s.a == s.b && s.p == s.q:
		return t.fromLower(0.5)
	case s.gap < s.p-s.q:
		s, t = s.swapped(), t.Other()
	}
	a, b, x, y, gap := s.a, s.b, s.p, s.q, s.gap
	switch {
	case a < 0.25:
		sum, power := 0.0, 1.0
		for k := 1.0; math.Abs(power) > epsilon*math.Abs(sum)/4 && k < maxSteps; k++ {
			power *= (k - b) * x / k
			sum += power / (a + k)
		}
		return t.fromLogLower(a*cmp.Or(s.logRare, logOf(x, y)) + logGammaRatio(b, a) - logGammaRatio(1, a) + math.Log1p(a*sum))
	case min(a, b) > hugeBetaShape && gap < min(a, b)/1000:
		return s.uniformTail(t)
	}
	fraction := continuedFraction(a/(a+1)*(gap+1), func(m float64) (float64, float64) {
		below := 1 / (a + (2*m - 1))
		cross := m * ((b - m) * x) * below
		return (a + (m - 1)) * below * ((a + b + (m - 1)) * x) * cross, m + cross + (a+m)/(a+(2*m+1))*(gap+1+m*(1+y))
	})
	return s.term().times(a * (b / (a + b)) / fraction).tail(t)
}

// hugeBetaShape is where the continued fraction has lost more near the mean than uniformTail leaves out.
const hugeBetaShape = 3e7

// uniformTail is Temme's (1982) expansion. Its correction is the difference between the reciprocals
// of the signed root of the deviance and of the standard score, as a series in the gap.
func (s *trials) uniformTail(t Tail) float64 {
	n, u, v := s.a+s.b, s.gap/s.a, s.gap/s.b
	root := math.Copysign(math.Sqrt(2*(deviance(s.a, n*s.p, s.gap)+deviance(s.b, n*s.q, -s.gap))), -s.gap)
	precision := 1/s.a + 1/s.b
	rate := ((2./3+u*(0.5+0.4*u))/s.a/s.a - (2./3-v*(0.5-0.4*v))/s.b/s.b) / precision
	growth := rate * s.gap // of the deviance over the squared score, relatively
	return correctedNormal(root, rate/math.Sqrt(precision)*(0.5-growth*(3./8-growth*5/16)), t)
}
