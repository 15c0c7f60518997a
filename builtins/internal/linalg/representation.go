package linalg

import (
	"math"

	"mlr/runtime/rmath"
)

// shifted returns the representation of r less shift times the identity, by the stationary qd transform.
func (r representation) shifted(shift float64) representation {
	out, s := representation{make([]float64, len(r.d)), make([]float64, len(r.l)), r.shift + shift}, -shift
	for i, d := range r.d {
		if out.d[i] = nonzero(d + s); i < len(r.l) {
			out.l[i] = d * r.l[i] / out.d[i]
			s = float64(s*out.l[i]*r.l[i]) - shift
		}
	}
	return out
}

// countBelow returns the number of r's eigenvalues below x.
func (r representation) countBelow(x float64) (count int) {
	s := -x
	for i, l := range r.l {
		pivot := nonzero(r.d[i] + s)
		s, count = float64(s/pivot*(r.d[i]*l*l))-x, count+rmath.Bit(pivot < 0)
	}
	return count + rmath.Bit((s+x)+(r.d[len(r.l)]-x) < 0)
}

// A twisted factorisation of L D L' - lambda I runs down to one row and up to it.
type twisted struct {
	down, up []float64 // the multipliers
	gamma    []float64 // the pivot at each row, were it the twist
	below    []int     // the number of negative pivots, likewise
}

func (r representation) twist(lambda float64) twisted {
	n := len(r.d)
	f := twisted{make([]float64, n-1), make([]float64, n-1), make([]float64, n), make([]int, n)}
	for i, l := range r.l { // the stationary transform
		s := f.gamma[i] - lambda
		pivot := nonzero(r.d[i] + s)
		f.down[i] = r.d[i] * l / pivot
		f.gamma[i+1], f.below[i+1] = s*f.down[i]*l, f.below[i]+rmath.Bit(pivot < 0)
	}
	p, count := r.d[n-1]-lambda, 0
	for i := n - 1; ; i-- { // the progressive transform
		stationary := f.gamma[i]
		f.gamma[i] += p
		if f.below[i] += count + rmath.Bit(f.gamma[i] < 0); f.gamma[i] == 0 {
			f.gamma[i] = epsilon * stationary
		}
		if i == 0 {
			return f
		}
		d, l := r.d[i-1], r.l[i-1]
		pivot := nonzero(float64(d*l*l) + p)
		f.up[i-1], p, count = l*(d/pivot), float64(p*(d/pivot))-lambda, count+rmath.Bit(pivot < 0)
	}
}

// A solution is an approximate eigenvector that is 1 at the twist.
type solution struct {
	lambda               float64
	z                    []float64
	norming              float64 // one over the length of z
	residual, correction float64
	below                int
}

// solve multiplies outwards from the twist, until what an entry adds to the residual is negligible.
func (r representation) solve(lambda float64, twist int, negligible float64) solution {
	f, z, square := r.twist(lambda), make([]float64, len(r.d)), 1.0
	z[twist] = 1
	extend := func(to, from int, multipliers []float64) bool {
		i := min(to, from)
		next := -(multipliers[i] * z[from])
		if (math.Abs(next)+math.Abs(z[from]))*math.Abs(r.d[i]*r.l[i]) < negligible {
			return false
		}
		z[to], square = next, square+float64(next*next)
		return true
	}
	for i := twist; i > 0 && extend(i-1, i, f.down); {
		i--
	}
	for i := twist; i < len(r.l) && extend(i+1, i, f.up); {
		i++
	}
	gamma, norming := f.gamma[twist], math.Sqrt(1/square)
	return solution{lambda, z, norming, math.Abs(gamma) * norming, gamma * (1 / square), f.below[twist]}
}

// bestTwist returns the last row with the smallest pivot.
func (f twisted) bestTwist() (twist int) {
	for i, gamma := range f.gamma {
		if math.Abs(gamma) <= math.Abs(f.gamma[twist]) {
			twist = i
		}
	}
	return twist
}

// eigenpair improves an eigenvalue that stands alone by Rayleigh quotients, or by bisection if they
// stray, until the residual is small beside its gap.
func (s spectrum) eigenpair(r representation, k int) eigenpair {
	e := s.pairs[k].estimate
	low, high, twist := e.low(), e.high(), r.twist(e.value).bestTwist()
	gap := min(s.gaps[max(k-1, 0)], s.gaps[k])
	negligible := epsilon * gap
	if k == 0 || k == len(s.pairs)-1 {
		gap, negligible = epsilon*max(math.Abs(low), math.Abs(high)), 0
	}
	x := r.solve(e.value, twist, negligible)
	for steps := 0; x.residual > s.accuracy()*gap && math.Abs(x.correction) > 2*epsilon*math.Abs(x.lambda); steps++ {
		next, isAbove := x.lambda+x.correction, x.below > k
		if isAbove != (x.correction < 0) || next < low || next > high || steps == 10 {
			e = e.bisect(k, r.countBelow, 0, 2*epsilon)
			if bisected := r.solve(e.value, twist, negligible); steps == 0 || bisected.residual < x.residual {
				x = bisected
			}
			break
		}
		if isAbove {
			high = x.lambda
		} else {
			low = x.lambda
		}
		if x = r.solve(next, twist, negligible); high-low < 2*epsilon*math.Abs(next) {
			break
		}
	}
	for i := range x.z {
		x.z[i] *= x.norming
	}
	return eigenpair{estimate{x.lambda + r.shift, e.slack}, x.z}
}
