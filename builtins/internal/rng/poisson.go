package rng

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/runtime/rmath"
)

// Poisson numbers come from algorithm PD of Ahrens and Dieter (1982).
const (
	smallMean  = 10 // under it, the distribution function is inverted
	smallCount = 35 // and a draw past this count is made again
)

// Poisson returns a Poisson number.
func (s *Stream) Poisson(mean float64) float64 {
	switch {
	case !(mean >= 0 && mean < inf):
		return nan
	case mean == 0:
		return 0
	case mean >= smallMean:
		return s.largePoisson(mean)
	}
	for none := rmath.Exp(-mean); ; {
		if k := searchPoisson(s.Uniform(), mean, none); k >= 0 {
			return k
		}
	}
}

// searchPoisson returns the count at which the distribution function reaches u, or -1 past smallCount.
func searchPoisson(u, mean, none float64) float64 {
	mass, sum := none, none
	for k := 0.0; k <= smallCount; k++ {
		if u <= sum {
			return k
		}
		mass *= mean / (k + 1)
		sum += mass
	}
	return -1
}

// Poissons fills out with Poisson numbers.
func (s *Stream) Poissons(out []float64, mean float64) {
	if mean > 0 && mean < smallMean && len(out) >= fewDraws {
		none := rmath.Exp(-mean)
		out = s.invert(out, func(u float64) float64 { return searchPoisson(u, mean, none) })
	}
	if mean >= smallMean && mean < 1e9 && len(out) >= 4*fewDraws {
		s.largePoissons(out, mean)
		return
	}
	for i := range out {
		out[i] = s.Poisson(mean)
	}
}

// largePoissons finds together the normal number that would start at each place in the stream, and
// settles the draws that are accepted at once or by the squeeze.
func (s *Stream) largePoissons(out []float64, mean float64) {
	sd, sure := math.Sqrt(mean), math.Floor(mean-1.1484)
	var room [stateWords]float64
	var counts []float64
	s.fillAhead(out, func(uniforms []float64) {
		counts = room[:len(uniforms)]
		for i, u := range uniforms {
			counts[i] = joinUniforms(u, uniforms[min(i+1, len(uniforms)-1)])
		}
		dist.StandardQuantiles(counts)
		for i, z := range counts {
			counts[i] = math.Floor(mean + float64(sd*z))
		}
	}, func(rest, uniforms []float64) (made, used int) {
		for ahead := counts[len(counts)-len(uniforms):]; made < len(rest) && used+3 <= len(uniforms); made++ {
			k := ahead[used]
			gap, unsure := mean-k, rmath.Bit(k < sure)
			if k < 0 || unsure&rmath.Bit(6*mean*mean*uniforms[used+2] < gap*gap*gap) != 0 {
				break
			}
			rest[made], used = k, used+2+unsure
		}
		return made, used
	}, func() float64 { return s.largePoisson(mean) })
}

func (s *Stream) largePoisson(mean float64) float64 {
	sd := math.Sqrt(mean)
	if k := math.Floor(mean + float64(sd*s.Normal())); k >= 0 {
		if k >= math.Floor(mean-1.1484) {
			return k
		}
		gap, u := mean-k, s.Uniform()
		if 6*mean*mean*u >= gap*gap*gap {
			return k
		}
		if px, py, fx, fy := poissonAndNormal(k, mean, sd); fy-u*fy <= py*rmath.Exp(px-fx) {
			return k
		}
	}
	for {
		e := s.Exponential()
		u := 2*s.Uniform() - 1
		if t := 1.8 + math.Copysign(e, u); t > -0.6744 {
			k := math.Floor(mean + float64(sd*t))
			if px, py, fx, fy := poissonAndNormal(k, mean, sd); 0.1069/mean*math.Abs(u) <= py*rmath.Exp(px+e)-fy*rmath.Exp(fx+e) {
				return k
			}
		}
	}
}

// poissonAndNormal is the paper's procedure F: the Poisson probability of k is py exp(px), and the
// discretised normal one is fy exp(fx).
func poissonAndNormal(k, mean, sd float64) (px, py, fx, fy float64) {
	const invRoot2Pi = 1 / (math.Sqrt2 * math.SqrtPi)
	gap := mean - k
	if k < 10 {
		px, py = -mean, rmath.Pow(mean, k)/math.Gamma(k+1)
	} else {
		delta, v := 1/(12*k), gap/k
		px, py = k*rmath.Log(1+v)-gap, invRoot2Pi/math.Sqrt(k)
		if math.Abs(v) <= 0.25 {
			px = k * v * v * rmath.Polynomial(v, 0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)
		}
		px -= delta - 4.8*delta*delta*delta
	}
	b1 := 1 / (24 * mean)
	b2 := 0.3 * b1 * b1
	c3, z := b1*b2/7, (0.5-gap)/sd
	return px, py, -0.5 * z * z, invRoot2Pi / sd * rmath.Polynomial(z*z, c3, b2-15*c3, b1-6*b2+45*c3, 1-b1+3*b2-15*c3)
}
