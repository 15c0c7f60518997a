package rng

import (
	"math"
	"slices"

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
	return s.smallPoisson(mean, rmath.Exp(-mean))
}

func (s *Stream) smallPoisson(mean, none float64) float64 {
	for {
		if k := searchPoisson(s.Uniform(), mean, none); k >= 0 {
			return k
		}
	}
}

// searchPoisson returns the count at which the distribution function reaches u, or -1 past smallCount.
func searchPoisson(u, mean, none float64) float64 {
	count, mass, sum := 0, none, none
	for k := 1.0; u > sum && count <= smallCount; {
		for range searchSteps {
			count += rmath.Bit(u > sum)
			mass, k = mass*(mean/k), k+1
			sum += mass
		}
	}
	return rmath.Choose(count <= smallCount, float64(count), -1)
}

// Poissons fills out with Poisson numbers.
func (s *Stream) Poissons(out []float64, mean float64) {
	if mean > 0 && mean < smallMean && len(out) >= fewDraws {
		none := rmath.Exp(-mean)
		out = s.invert(out, func(u float64) float64 { return searchPoisson(u, mean, none) })
	}
	if mean >= smallMean && mean < 1e9 && len(out) >= 4*fewDraws {
		s.largePoissons(out, []float64{mean})
		return
	}
	for i := range out {
		out[i] = s.Poisson(mean)
	}
}

// PoissonsOf fills out with a Poisson number for each mean, which is positive and under 1e9.
func (s *Stream) PoissonsOf(out, means []float64) {
	if len(out) >= 4*fewDraws && !slices.ContainsFunc(means, func(mean float64) bool { return mean < smallMean }) {
		s.largePoissons(out, means)
		return
	}
	for i, mean := range means {
		out[i] = -rmath.Choose(mean < smallMean, mean, 0)
	}
	rmath.ExpTo(out, out)
	for i, mean := range means {
		if mean < smallMean {
			out[i] = s.smallPoisson(mean, out[i])
		} else {
			out[i] = s.largePoisson(mean)
		}
	}
}

// largePoissons finds together the normal number that would start at each place in the stream, and
// settles the draws that are accepted at once or by the squeeze. There is one mean, or one for each draw.
func (s *Stream) largePoissons(out, means []float64) {
	var room [stateWords]float64
	var normals []float64
	at, mask := 0, rmath.StepMask(means)
	s.fillAhead(out, func(uniforms []float64) {
		normals = room[:len(uniforms)]
		for i, u := range uniforms {
			normals[i] = joinUniforms(u, uniforms[min(i+1, len(uniforms)-1)])
		}
		dist.StandardQuantiles(normals)
	}, func(rest, uniforms []float64) (made, used int) {
		ahead := normals[len(normals)-len(uniforms):]
		for at = len(out) - len(rest); made < len(rest) && used+3 <= len(uniforms); made++ {
			mean := means[(at+made)&mask]
			k := math.Floor(mean + float64(math.Sqrt(mean)*ahead[used]))
			gap, unsure := mean-k, rmath.Bit(k < math.Floor(mean-1.1484))
			if k < 0 || unsure&rmath.Bit(6*mean*mean*uniforms[used+2] < gap*gap*gap) != 0 {
				break
			}
			rest[made], used = k, used+2+unsure
		}
		at += made
		return made, used
	}, func() float64 { return s.largePoisson(means[at&mask]) })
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
