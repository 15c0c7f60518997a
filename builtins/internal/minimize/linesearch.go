package minimize

import (
	"math"

	"mlr/runtime/rmath"
)

// A probe is a step length, with the value and slope there.
type probe struct{ at, f, slope float64 }

// tilt subtracts a line through the origin.
func (p probe) tilt(slope float64) probe { return probe{p.at, p.f - p.at*slope, p.slope - slope} }

// wolfeSearch is the line search of Moré and Thuente (1994). It reports whether the last length
// that it tried is acceptable.
func wolfeSearch(origin probe, length, longest float64, try func(length float64) probe) bool {
	const sufficient, flatter, narrow, attempts = 1e-3, 0.9, 0.1, 20
	if !(origin.slope < 0) {
		return false
	}
	required := sufficient * origin.slope
	span, tilted := interval{best: origin, other: origin, high: 5 * length}, true
	width, earlierWidth := longest, 2*longest
	for range attempts {
		p := try(length)
		if !isFinite(p.f + p.slope) {
			length = span.best.at + (length-span.best.at)/4
			longest = max(length, span.best.at)
			continue
		}
		decreased := p.f <= origin.f+length*required
		if decreased && (math.Abs(p.slope) <= -flatter*origin.slope || length == longest && p.slope <= required) ||
			span.closed && (length <= span.low || length >= span.high || span.high-span.low <= narrow*span.high) {
			return true
		}
		if tilted = tilted && (!decreased || p.slope < 0); tilted && p.f <= span.best.f && !decreased {
			span.best, span.other = span.best.tilt(required), span.other.tilt(required)
			length = span.absorb(p.tilt(required))
			span.best, span.other = span.best.tilt(-required), span.other.tilt(-required)
		} else {
			length = span.absorb(p)
		}
		span.low, span.high = length+1.1*(length-span.best.at), length+4*(length-span.best.at)
		if span.closed {
			span.low, span.high = min(span.best.at, span.other.at), max(span.best.at, span.other.at)
			if span.high-span.low >= 0.66*earlierWidth {
				length = span.best.at + (span.other.at-span.best.at)/2
			}
			width, earlierWidth = span.high-span.low, width
		}
		length = min(max(length, 0), longest)
		if span.closed && (length <= span.low || length >= span.high || span.high-span.low <= narrow*span.high) {
			length = span.best.at
		}
	}
	return false
}

// interval is the search's interval of uncertainty.
type interval struct {
	best, other probe
	low, high   float64 // limits on the next length
	closed      bool    // it is known to hold a minimum
}

// cubicFraction returns how far from a towards b the interpolating cubic has its minimum, and
// whether it has one.
func cubicFraction(a, b probe) (float64, bool) {
	theta := 3*(a.f-b.f)/(b.at-a.at) + a.slope + b.slope
	size := max(math.Abs(theta), math.Abs(a.slope), math.Abs(b.slope))
	gamma := math.Copysign(size*math.Sqrt(max(0, (theta/size)*(theta/size)-(a.slope/size)*(b.slope/size))), b.at-a.at)
	return ((gamma - a.slope) + theta) / (((gamma - a.slope) + gamma) + b.slope), gamma != 0
}

func cubicMinimum(a, b probe) float64 {
	fraction, _ := cubicFraction(a, b)
	return a.at + fraction*(b.at-a.at)
}

// absorb narrows the interval with p, and returns the next length by the paper's four cases.
func (s *interval) absorb(p probe) float64 {
	best := s.best
	if p.f > best.f {
		s.other, s.closed = p, true
		cubic := cubicMinimum(best, p)
		quadratic := best.at + best.slope/((best.f-p.f)/(p.at-best.at)+best.slope)/2*(p.at-best.at)
		return rmath.Choose(math.Abs(cubic-best.at) < math.Abs(quadratic-best.at), cubic, cubic+(quadratic-cubic)/2)
	}
	s.best = p
	secant, outer := p.at+p.slope/(p.slope-best.slope)*(best.at-p.at), rmath.Choose(p.at > best.at, s.high, s.low)
	switch {
	case p.slope*best.slope < 0:
		s.other, s.closed = best, true
		cubic := cubicMinimum(p, best)
		return rmath.Choose(math.Abs(cubic-p.at) > math.Abs(secant-p.at), cubic, secant)
	case math.Abs(p.slope) >= math.Abs(best.slope):
		return rmath.Choose(s.closed, cubicMinimum(p, s.other), outer)
	}
	cubic := outer
	if fraction, ok := cubicFraction(p, best); ok && fraction < 0 {
		cubic = p.at + fraction*(best.at-p.at)
	}
	if !s.closed {
		return min(max(rmath.Choose(math.Abs(cubic-p.at) > math.Abs(secant-p.at), cubic, secant), s.low), s.high)
	}
	next, limit := rmath.Choose(math.Abs(cubic-p.at) < math.Abs(secant-p.at), cubic, secant), p.at+0.66*(s.other.at-p.at)
	return rmath.Choose(p.at > best.at, min(limit, next), max(limit, next))
}
