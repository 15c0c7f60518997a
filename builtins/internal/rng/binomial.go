package rng

import (
	"math"

	"mlr/builtins/internal/dist"
	"mlr/runtime/rmath"
)

// Binomial returns the number of successes in n trials, by the methods of Kachitvichyanukul and
// Schmeiser (1988).
func (s *Stream) Binomial(n, p float64) float64 {
	rarer, x := min(p, 1-p), -1.0
	switch {
	case !(n >= 0 && n < inf && rarer >= 0) || n != math.Floor(n):
		return nan
	case n == 0 || rarer == 0:
		return n * p
	case n >= math.MaxInt32:
		return invertBinomial(s.Uniform(), n, p)
	case n == 1:
		return bernoulli(s.Uniform(), p)
	case n*rarer < smallBinomialMean:
		for none := wholePower(1-rarer, n); x < 0; {
			x = searchBinomial(s.Uniform(), n, rarer/(1-rarer), none)
		}
	default:
		var hat binomialHat
		for hat.set(n, rarer); x < 0; {
			x = hat.trial(s.Uniform()*hat.p4, s.Uniform())
		}
	}
	return rmath.Choose(p > 0.5, n-x, x)
}

// invertBinomial returns the count whose upper tail is u. R's tails are those of a distribution whose
// centre, (n + 1) p, has been rounded, which from about 1e12 trials moves some draws by one.
func invertBinomial(u, n, p float64) float64 {
	rarer := min(p, 1-p)
	lost := math.FMA(n+1, rarer, -float64((n+1)*rarer)) * math.Copysign(1, 0.5-p)
	density := dist.DNorm(dist.QNorm(u, 0, 1, dist.Lower), 0, 1, false) / math.Sqrt(n*p*(1-p))
	return dist.QBinom(u+float64(lost*density), n, p, dist.Upper)
}

const smallBinomialMean = 30 // under it, the distribution function is inverted

// Binomials fills out with binomial numbers.
func (s *Stream) Binomials(out []float64, n, p float64) {
	rarer, rest := min(p, 1-p), out
	switch {
	case len(out) < fewDraws || !(n > 0 && n < math.MaxInt32 && rarer > 0) || n != math.Floor(n):
	case n == 1:
		s.Uniforms(out)
		rmath.Classify(out, out, []float64{1 - rarer}, [4]float64{0, 0, 1, 1})
		rest = nil
	case n*rarer < smallBinomialMean:
		odds, none := rarer/(1-rarer), wholePower(1-rarer, n)
		rest = s.invert(out, func(u float64) float64 { return searchBinomial(u, n, odds, none) })
	default:
		hat := binomialHat{ratios: new([2*nearMode + 1]float64)}
		hat.set(n, rarer)
		rest = hat.fill(s, out)
	}
	if done := out[:len(out)-len(rest)]; p > 0.5 {
		rmath.Sub.To(done, []float64{n}, done)
	}
	for i := range rest {
		rest[i] = s.Binomial(n, p)
	}
}

func bernoulli(u, p float64) float64 {
	return float64(rmath.Bit(u >= 1-min(p, 1-p)) ^ rmath.Bit(p > 0.5))
}

// searchBinomial returns the count at which the distribution function passes u, or -1 if that is far out.
func searchBinomial(u, n, odds, none float64) float64 {
	const most = 110
	count, searching, mass := 0, 1, none
	for x := 1.0; searching != 0 && count <= most+1; {
		for range searchSteps {
			searching &= rmath.Bit(u >= mass)
			count, u, mass, x = count+searching, u-mass, mass*(odds*(n+1)/x-odds), x+1
		}
	}
	return rmath.Choose(count <= most+1, float64(count), -1)
}

// Bernoullis fills out with the outcome of one trial at each chance, which is strictly between 0 and 1.
func (s *Stream) Bernoullis(out, chances []float64) {
	s.Uniforms(out)
	for i, p := range chances {
		out[i] = bernoulli(out[i], p)
	}
}

// wholePower squares its way to a small power, which is quicker than Pow.
func wholePower(x, n float64) float64 {
	if n > 64 {
		return rmath.Pow(x, n)
	}
	power := 1.0
	for left := int(n); left > 0; left, x = left>>1, x*x {
		power *= rmath.Choose(left&1 == 1, x, 1)
	}
	return power
}

// binomialHat is the envelope of algorithm BTPE: a triangle, two parallelograms and two exponential
// tails, whose cumulative areas are p1 to p4.
type binomialHat struct {
	n, p, variance                float64
	mode, left, right             float64
	height, leftDecay, rightDecay float64
	ratios                        *[2*nearMode + 1]float64 // if not nil, of probabilities to that of the mode, once they are known
	p1, p2, p3, p4                float64
}

func (h *binomialHat) set(n, p float64) {
	q, peak := 1-p, float64(n*p)+p
	h.n, h.p, h.variance, h.mode = n, p, n*p*q, math.Floor(peak)
	h.p1 = math.Trunc(2.195*math.Sqrt(h.variance)-4.6*q) + 0.5
	h.left, h.right, h.height = h.mode+0.5-h.p1, h.mode+0.5+h.p1, 0.134+20.5/(15.3+h.mode)
	l, r := (peak-h.left)/(peak-h.left*p), (h.right-peak)/(h.right*q)
	h.leftDecay, h.rightDecay = l*(1+l/2), r*(1+r/2)
	h.p2 = h.p1 * (1 + h.height + h.height)
	h.p3 = h.p2 + h.height/h.leftDecay
	h.p4 = h.p3 + h.height/h.rightDecay
}

// fill makes trials of two uniforms each, and returns the end of out that is too short for a batch. A batch
// is never more than the draws still wanted, so its trials can be grouped by region, which keeps the
// branches predictable.
func (h *binomialHat) fill(s *Stream, out []float64) (rest []float64) {
	const batch = 256
	var pairs [2 * batch]float64
	var near, far [batch]uint8
	for len(out) >= fewDraws {
		trials, nearCount, farCount := out[:min(len(out), batch)], 0, 0
		s.Uniforms(pairs[:2*len(trials)])
		for i := range trials {
			u := pairs[2*i] * h.p4
			trials[i], near[uint8(nearCount)], far[uint8(farCount)] = h.inTriangle(u, pairs[2*i+1]), uint8(i), uint8(i)
			nearCount, farCount = nearCount+rmath.Bit(u > h.p1)-rmath.Bit(u > h.p2), farCount+rmath.Bit(u > h.p2)
		}
		for _, region := range [...][]uint8{near[:nearCount], far[:farCount]} {
			for _, i := range region {
				trials[i] = h.trial(pairs[2*int(i)]*h.p4, pairs[2*int(i)+1])
			}
		}
		made := 0
		for _, x := range trials {
			out[made] = x
			made += rmath.Bit(x >= 0)
		}
		out = out[made:]
	}
	return out
}

func (h *binomialHat) inTriangle(u, v float64) float64 {
	return float64(int64(h.mode + 0.5 - h.p1*v + u))
}

// trial returns a draw, or a negative number if it is rejected.
func (h *binomialHat) trial(u, v float64) float64 {
	var x float64
	switch {
	case u <= h.p1:
		return h.inTriangle(u, v)
	case u <= h.p2:
		x = h.left + (u-h.p1)/h.height
		v = v*h.height + 1 - math.Abs(h.mode+0.5-x)/h.p1
	case u <= h.p3:
		x, v = h.left+rmath.Log(v)/h.leftDecay, v*(u-h.p2)*h.leftDecay
	default:
		x, v = h.right-rmath.Log(v)/h.rightDecay, v*(u-h.p3)*h.rightDecay
	}
	whole := int64(x)
	if x = float64(whole); x < 0 || x > h.n || v <= 0 {
		return -1
	}
	return float64(whole | int64(rmath.Bit(v <= 1)&rmath.Bit(h.accepts(x, v))-1))
}

// nearMode is the distance within which a probability is worked out and not bounded.
const nearMode = 20

func (h *binomialHat) ratio(x float64) float64 {
	top, bottom, odds := 1.0, 1.0, h.p/(1-h.p)
	for i := min(x, h.mode) + 1; i <= max(x, h.mode); i++ {
		if top, bottom = top*odds*(h.n+1-i), bottom*i; bottom > 1e200 {
			top, bottom = top/bottom, 1
		}
	}
	if x < h.mode {
		return bottom / top
	}
	return top / bottom
}

// accepts reports whether v is under the probability of x relative to that of the mode.
func (h *binomialHat) accepts(x, v float64) bool {
	k, odds := math.Abs(x-h.mode), h.p/(1-h.p)
	if k <= nearMode && h.ratios != nil {
		known := &h.ratios[int(x-h.mode)+nearMode]
		if *known == 0 {
			*known = h.ratio(x)
		}
		return v <= *known
	}
	if k <= nearMode || k >= h.variance/2-1 {
		return v <= h.ratio(x)
	}
	// R's draws show that it squares k in 32 bits, which matters from about 1e8 trials.
	logV, normal := rmath.Log(v), float64(-int32(k)*int32(k))/(2*h.variance)
	if margin := k / h.variance * ((k*(k/3+0.625)+1./6)/h.variance + 0.5); math.Abs(logV-normal) > margin {
		return logV < normal
	}
	x1, f1, z, w := x+1, h.mode+1, h.n+1-h.mode, h.n-x+1
	return logV <= (h.mode+0.5)*rmath.Log(f1/x1)+(h.n-h.mode+0.5)*rmath.Log(z/w)+(x-h.mode)*rmath.Log(w*odds/x1)+
		stirlingCorrection(f1)+stirlingCorrection(z)+stirlingCorrection(x1)+stirlingCorrection(w)
}

func stirlingCorrection(x float64) float64 {
	return rmath.Polynomial(1/(x*x), 140, -99, 132, -462, 13860) / x / 166320
}

// shareOf divides by a compensated sum with one rounding. The last bit can move a binomial's mode.
func shareOf(part float64, whole rmath.Accumulator) float64 {
	head := whole.Value()
	whole.Add(-head)
	share := part / head
	return share + (math.FMA(-share, head, part)-share*whole.Value())/head
}

// Multinomial spreads size trials over out, with chances that sum to one, as a chain of binomials.
func (s *Stream) Multinomial(out []int32, size int, chances []float64) {
	clear(out)
	var left rmath.Accumulator
	left.AddAll(chances)
	last := len(chances) - 1
	for k, chance := range chances[:last] {
		if share := shareOf(chance, left); chance > 0 && !(share < 1) {
			out[k] = int32(size)
		} else if chance > 0 {
			out[k] = int32(s.Binomial(float64(size), share))
		}
		if size -= int(out[k]); size == 0 {
			return
		}
		left.Add(-chance)
	}
	out[last] = int32(size)
}
