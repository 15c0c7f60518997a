package rng

import (
	"math"

	"mlr/runtime/rmath"
)

// Beta returns a beta number, by algorithms BB and BC of Cheng (1978).
func (s *Stream) Beta(a, b float64) float64 {
	switch {
	case !(a >= 0 && b >= 0):
		return nan
	case a == inf && b == inf:
		return 0.5
	case a == 0 && b == 0:
		return math.Round(s.Uniform())
	case a == inf || b == 0:
		return 1
	case b == inf || a == 0:
		return 0
	}
	small, large := min(a, b), max(a, b)
	var forSmall, forLarge float64
	if small > 1 {
		forSmall, forLarge = s.chengBB(small, large), large
	} else {
		forSmall, forLarge = small, s.chengBC(large, small)
	}
	if a == small {
		return forSmall / (forSmall + forLarge)
	}
	return forLarge / (forSmall + forLarge)
}

const log4 = 1.3862944

// logLogistic returns Cheng's proposal v and w = shape exp(v), kept finite.
func logLogistic(u, spread, shape float64) (v, w float64) {
	v = spread * rmath.Log(u/(1-u))
	return v, min(shape*rmath.Exp(v), math.MaxFloat64)
}

func spreadBB(a, b float64) float64 { return math.Sqrt((a + b - 2) / (2*a*b - (a + b))) }

func (s *Stream) chengBB(a, b float64) float64 {
	sum, spread := a+b, spreadBB(a, b)
	for {
		u1, u2 := s.Uniform(), s.Uniform()
		v, w := logLogistic(u1, spread, a)
		if z := u1 * u1 * u2; passesBB(a, w, (a+1/spread)*v-log4, z, rmath.Log(z), sum*rmath.Log(sum/(b+w))) != 0 {
			return w
		}
	}
}

// Betas fills out with beta numbers.
func (s *Stream) Betas(out []float64, a, b float64) {
	for min(a, b) > 1 && max(a, b) < 1e100 && len(out) >= fewDraws {
		out = out[s.tryBetas(out[:min(len(out), betaBatch)], a, b):]
	}
	for i := range out {
		out[i] = s.Beta(a, b)
	}
}

const betaBatch = 128

// tryBetas makes one trial of algorithm BB for each element of out, and returns how many it accepted.
func (s *Stream) tryBetas(out []float64, first, second float64) (made int) {
	var room [6 * betaBatch]float64
	n, a, b := len(out), min(first, second), max(first, second)
	pairs, v, w, z, logZ, spread := room[:2*n], room[2*n:3*n], room[3*n:4*n], room[4*n:5*n], room[5*n:6*n], spreadBB(a, b)
	s.Uniforms(pairs)
	for i := range out {
		u := pairs[2*i]
		v[i], z[i] = u/(1-u), u*u*pairs[2*i+1]
	}
	rmath.LogTo(logZ, z)
	rmath.LogTo(v, v)
	rmath.Scale(v, spread)
	rmath.ExpTo(w, v)
	logShare := pairs[:n]
	for i := range w {
		w[i] *= a
		logShare[i] = (a + b) / (b + w[i])
	}
	rmath.LogTo(logShare, logShare)
	for i, x := range w {
		out[made] = rmath.Choose(first == a, x, b) / (x + b)
		made += passesBB(a, x, (a+1/spread)*v[i]-log4, z[i], logZ[i], (a+b)*logShare[i])
	}
	return made
}

// passesBB makes all three tests of a trial, which costs less than branching on each.
func passesBB(a, w, r, z, logZ, logShares float64) int {
	return rmath.Bit(a+r-w+2.609438 >= 5*z) | rmath.Bit(a+r-w > logZ) | rmath.Bit(r+logShares >= logZ)
}

func (s *Stream) chengBC(a, b float64) float64 {
	sum, delta := a+b, 1+a-b
	k1, k2 := delta*(0.0138889+0.0416667*b)/(a/b-0.777778), 0.25+(0.5+0.25/delta)*b
	for {
		u1, u2 := s.Uniform(), s.Uniform()
		z := u1 * u1 * u2
		if u1 < 0.5 && 0.25*u2+z-u1*u2 >= k1 || u1 >= 0.5 && z > 0.25 && z >= k2 {
			continue
		}
		if v, w := logLogistic(u1, 1/b, a); u1 >= 0.5 && z <= 0.25 || !(sum*(rmath.Log(sum/(b+w))+v)-log4 < rmath.Log(z)) {
			return w
		}
	}
}
