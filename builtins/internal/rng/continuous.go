package rng

import (
	"math"
	"sync"

	"mlr/builtins/internal/dist"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var (
	nan = math.NaN()
	inf = math.Inf(1)
)

// exponentialSteps[k] is the sum of log(2)^i / i! for i from 1 to k+1.
var exponentialSteps = [...]float64{
	0.6931471805599453, 0.9333736875190459, 0.9888777961838675, 0.9984959252914960, 0.9998292811061389, 0.9999833164100727,
	0.9999985691438767, 0.9999998906925558, 0.9999999924734159, 0.9999999995283275, 0.9999999999728814, 1,
}

// logTwoSums[k] is log(2) added up k times, with the rounding that this brings.
var logTwoSums = func() (sums [34]float64) {
	for k := 1; k < len(sums); k++ {
		sums[k] = sums[k-1] + math.Ln2
	}
	return sums
}()

// Exponential returns a standard exponential number (Ahrens and Dieter 1972, algorithm SA).
func (s *Stream) Exponential() float64 {
	whole, u := splitUniform(s.Uniform())
	if u <= math.Ln2 {
		return whole + u
	}
	least := s.Uniform()
	for k := 0; u > exponentialSteps[k]; k++ {
		least = min(least, s.Uniform())
	}
	return whole + float64(least*math.Ln2)
}

// splitUniform doubles u until it is over 1. It returns log(2) for each doubling but one, and the excess.
func splitUniform(u float64) (whole, excess float64) {
	doublings := 1023 - (math.Float64bits(u)-1)>>52
	return logTwoSums[doublings-1], math.Float64frombits(math.Float64bits(u)+doublings<<52) - 1
}

// Exponentials fills out with standard exponential numbers.
func (s *Stream) Exponentials(out []float64) {
	if len(out) >= fewDraws {
		s.fillAhead(out, nil, usualExponentials, s.Exponential)
		return
	}
	for i := range out {
		out[i] = s.Exponential()
	}
}

// usualExponentials makes the draws that take at most four uniforms. It compares and chooses positive
// numbers by their bits, which needs no branch.
func usualExponentials(out, uniforms []float64) (made, used int) {
	bits := func(x float64) int64 { return int64(math.Float64bits(x)) }
	first, second, third := int64(exponentialSteps[0]*0x1p52), int64(exponentialSteps[1]*0x1p52), int64(exponentialSteps[2]*0x1p52)
	for ; made < len(out) && used+4 <= len(uniforms); made++ {
		next := uniforms[used : used+4]
		whole, u := splitUniform(next[0])
		fraction := (bits(next[0])-1)&(1<<52-1) + 1 // u times 2^52, but known sooner
		if fraction > third {
			break
		}
		takesThree, takesFour := (first-fraction)>>63, (second-fraction)>>63
		least := min(bits(next[1]), bits(next[2]), bits(next[3])|math.MaxInt64&^takesFour)
		part := bits(u)&^takesThree | bits(math.Float64frombits(uint64(least))*math.Ln2)&takesThree
		out[made], used = whole+math.Float64frombits(uint64(part)), used+int(1-2*takesThree-takesFour)
	}
	return made, used
}

// Gamma returns a gamma number.
func (s *Stream) Gamma(shape, scale float64) float64 {
	switch {
	case math.IsNaN(shape) || math.IsNaN(scale):
		return nan
	case shape == 0 || scale == 0:
		return 0
	case shape < 0 || scale < 0:
		return nan
	case shape == inf || scale == inf:
		return inf
	case shape < 1:
		return scale * s.smallGamma(shape)
	}
	root := math.Sqrt(shape - 0.5)
	t := s.Normal()
	if t < 0 && !acceptsGammaNormal(shape, root, t, s.Uniform()) {
		root = s.gammaRootFromHat(shape, root)
		return scale * root * root // in this order, for R's last bit
	}
	root += t / 2
	return scale * (root * root)
}

// squeezeCells is the number of equal parts of the lower half of the normal distribution in cubeBounds.
const squeezeCells = 256

// cubeBounds holds the cube of the normal quantile at the start of each part, and then zeros
// for the upper half.
var cubeBounds = sync.OnceValue(func() *[2*squeezeCells + 1]float64 {
	bounds := new([2*squeezeCells + 1]float64)
	for i := range squeezeCells {
		t := dist.QNorm(float64(i)/(2*squeezeCells), 0, 1, dist.Lower)
		bounds[i] = t * t * t
	}
	return bounds
})

// Gammas fills out with gamma numbers. Most can be accepted from their uniforms alone, which leaves
// the normal quantiles to be found afterwards, together.
// There is one shape and scale, or one of either for each draw.
func (s *Stream) Gammas(out, shapes, scales []float64) { s.gammas(out, nil, shapes, scales) }

// Students fills out with t numbers, for positive and finite degrees of freedom.
func (s *Stream) Students(out []float64, df float64) {
	squares := heap.Unset[float64](len(out))
	s.gammas(squares, out, []float64{df / 2}, []float64{2})
	dist.StandardQuantiles(out)
	rmath.Div.To(squares, squares, []float64{df})
	rmath.SqrtTo(squares, squares)
	rmath.Div.To(out, out, squares)
}

// gammas also draws a fineUniform into leading before each, unless that is nil.
func (s *Stream) gammas(out, leading, shapes, scales []float64) {
	shapeMask, scaleMask := rmath.StepMask(shapes), rmath.StepMask(scales)
	one := func(i int) float64 {
		if leading != nil {
			leading[i] = s.fineUniform()
		}
		return s.Gamma(shapes[i&shapeMask], scales[i&scaleMask])
	}
	small := 0
	for _, shape := range shapes {
		small += rmath.Bit(shape < 1)
	}
	if len(out) < fewDraws || 4*small > len(shapes) || !AreWithin(shapes, 0, inf) || !AreWithin(scales, 0, inf) {
		for i := range out {
			out[i] = one(i)
		}
		return
	}
	bounds, centres := cubeBounds(), value.Map(shapes, func(shape float64) float64 { return rmath.Choose(shape < 1, nan, math.Sqrt(shape-0.5)) })
	var places []int // of the draws that were not settled so, and their values
	var values []float64
	at, lead := 0, 2*min(len(leading), 1)
	s.fillAhead(out, nil, func(rest, uniforms []float64) (made, used int) {
		for at = len(out) - len(rest); made < len(rest) && used+lead+3 <= len(uniforms); made++ {
			own := uniforms[used+lead:][:3]
			p := joinUniforms(own[0], own[1])
			if !(gammaSqueeze(centres[(at+made)&shapeMask])*own[2] <= bounds[int(p*2*squeezeCells)]) || p == 0.5 { // which it may be by rounding
				break
			}
			if lead > 0 {
				leading[at+made] = joinUniforms(uniforms[used], uniforms[used+1])
			}
			rest[made], used = p, used+lead+2+rmath.Bit(own[0] < 0.5)
		}
		at += made
		return made, used
	}, func() float64 {
		places, values = append(places, at), append(values, one(at))
		return 0.5
	})
	rmath.Sweep(len(out), func(from, to int) {
		dist.StandardQuantiles(out[from:to])
		for i, t := range out[from:to] {
			root := centres[(from+i)&shapeMask] + t/2
			out[from+i] = scales[(from+i)&scaleMask] * (root * root)
		}
	})
	for i, place := range places {
		out[place] = values[i]
	}
}

func gammaSqueeze(centre float64) float64 { return 5.656854 - float64(12*centre) }

// smallGamma is algorithm GS of Ahrens and Dieter (1974).
func (s *Stream) smallGamma(shape float64) float64 {
	b := 1 + float64(shape*(1/math.E))
	for {
		if p := b * s.Uniform(); p >= 1 {
			if x := -rmath.Log((b - p) / shape); s.Exponential() >= (1-shape)*rmath.Log(x) {
				return x
			}
		} else if x := rmath.Exp(rmath.Log(p) / shape); s.Exponential() >= x {
			return x
		}
	}
}

// acceptsGammaNormal is the first stage of algorithm GD of Ahrens and Dieter (1982), for a negative
// normal number t and a uniform u.
func acceptsGammaNormal(shape, centre, t, u float64) bool {
	return gammaSqueeze(centre)*u <= t*t*t || centre+t/2 > 0 && rmath.Log(1-u) <= gammaLogQuotient(shape, centre, t)
}

// gammaRootFromHat is its second stage, which gives the square root of a gamma number.
func (s *Stream) gammaRootFromHat(shape, centre float64) float64 {
	location, spread, height := 1.77, 0.75, 0.1515/centre // of the double exponential hat
	if shape <= 3.686 {
		location, spread, height = 0.463+centre+0.178*(shape-0.5), 1.235, 0.195/centre-0.079+0.16*centre
	} else if shape <= 13.022 {
		location, spread, height = 1.654+0.0076*(shape-0.5), 1.68/centre+0.275, 0.062/centre+0.024
	}
	for {
		e := s.Exponential()
		u := 2*s.Uniform() - 1
		t := location + math.Copysign(spread*e, u)
		if t < -0.71874483771719 {
			continue
		}
		if q := gammaLogQuotient(shape, centre, t); q > 0 && height*math.Abs(u) <= (rmath.Exp(q)-1)*rmath.Exp(e-0.5*t*t) {
			return centre + t/2
		}
	}
}

// gammaLogQuotient is the log of the ratio of the transformed gamma density to the normal one.
func gammaLogQuotient(shape, centre, t float64) float64 {
	r, v := 1/shape, t/(2*centre)
	atZero := r * rmath.Polynomial(r, 2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669)
	if math.Abs(v) <= 0.25 {
		return atZero + 0.5*t*t*v*rmath.Polynomial(v, 0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333)
	}
	return atZero - centre*t + 0.25*t*t + (2*shape-1)*rmath.Log(1+v)
}

// Chisq returns a chi-squared number.
func (s *Stream) Chisq(df float64) float64 {
	if df == inf {
		return nan
	}
	return s.Gamma(df/2, 2)
}

// NoncentralChisq returns a non-central chi-squared number, as a Poisson mixture.
func (s *Stream) NoncentralChisq(df, ncp float64) float64 {
	if !(df >= 0 && ncp >= 0 && ncp < inf) {
		return nan
	}
	extra := s.Chisq(2 * s.Poisson(ncp/2))
	return extra + s.Gamma(df/2, 2)
}

// MeanSquare returns a chi-squared number over its degrees of freedom, which may be infinite.
func (s *Stream) MeanSquare(df float64) float64 {
	if df == inf {
		return 1
	}
	return s.Chisq(df) / df
}
