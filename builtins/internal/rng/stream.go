// Package rng is R's random stream, and the samplers that draw from it in R's order. An invalid
// parameter gives NaN and draws nothing.
package rng

import (
	"math"
	"math/bits"
	"slices"

	"mlr/builtins/internal/dist"
	"mlr/runtime/rmath"
)

// The Mersenne Twister MT19937 (Matsumoto and Nishimura 1998).
const (
	stateWords = 624
	stateLag   = 397
)

// Stream is a source of random numbers, laid out as R's .Random.seed: a code for the kinds of
// generator, the position of the next word, and the words. Seed it before use.
type Stream [firstWord + stateWords]int32

// Places in a Stream.
const (
	kindCode = iota
	position
	firstWord
)

// The kind codes of the Mersenne Twister with inversion normals, and either way of sampling.
const (
	roundingKind  = 403
	rejectionKind = 10403
)

// Seed starts the stream as set.seed does.
func (s *Stream) Seed(seed int32) {
	for i := -51; i < stateWords; i++ {
		if seed = 69069*seed + 1; i >= 0 {
			s[firstWord+i] = seed
		}
	}
	s[position] = stateWords
}

// Rounds reports whether Index uses the slightly non-uniform method of R before 3.6.
func (s *Stream) Rounds() bool { return s[kindCode] == roundingKind }

// SetRounding chooses the method of Index.
func (s *Stream) SetRounding(rounds bool) {
	if s[kindCode] = rejectionKind; rounds {
		s[kindCode] = roundingKind
	}
}

func (s *Stream) refill() {
	const lead = stateWords - stateLag
	w := s[firstWord:]
	rmath.Twist(w[:lead+1], w[stateLag:])
	rmath.Twist(w[lead:], w)
	last := [2]int32{w[stateWords-1], w[0]}
	rmath.Twist(last[:], w[stateLag-1:])
	w[stateWords-1], s[position] = last[0], 0
}

func (s *Stream) word() uint32 {
	if uint32(s[position]) >= stateWords {
		s.refill()
	}
	at := s[position]
	s[position] = at + 1
	return rmath.Temper(s[firstWord+at])
}

// Uniform returns a number strictly between 0 and 1.
func (s *Stream) Uniform() float64 { return rmath.Uniform(s.word()) }

// unread returns the words that are ready, at least one. The caller advances the position.
func (s *Stream) unread() []int32 {
	if uint32(s[position]) >= stateWords {
		s.refill()
	}
	return s[firstWord+s[position]:]
}

// Uniforms fills out with uniform numbers.
func (s *Stream) Uniforms(out []float64) {
	for len(out) > 0 {
		words := s.unread()
		words = words[:min(len(words), len(out))]
		rmath.UniformsTo(out, words)
		s[position] += int32(len(words))
		out = out[len(words):]
	}
}

// fineUniform joins two words, because one has too few bits to reach far into a normal tail.
func (s *Stream) fineUniform() float64 {
	var high, low uint32
	if at := uint32(s[position]); at < stateWords-1 {
		high, low, s[position] = rmath.Temper(s[firstWord+at]), rmath.Temper(s[firstWord+at+1]), int32(at+2)
	} else {
		high, low = s.word(), s.word()
	}
	return (float64(high>>5) + rmath.Uniform(low)) * 0x1p-27
}

// Normal returns a standard normal number, by inversion.
func (s *Stream) Normal() float64 { return dist.StandardQuantile(s.fineUniform()) }

// Normals fills out with standard normal numbers.
func (s *Stream) Normals(out []float64) {
	if len(out) < fewDraws {
		for i := range out {
			out[i] = s.Normal()
		}
		return
	}
	var pairs [256]float64
	for from := 0; from < len(out); from += len(pairs) / 2 {
		part := out[from:min(len(out), from+len(pairs)/2)]
		s.Uniforms(pairs[:2*len(part)])
		for i := range part {
			part[i] = joinUniforms(pairs[2*i], pairs[2*i+1])
		}
	}
	if len(out) < rmath.LongSweep {
		dist.StandardQuantiles(out)
		return
	}
	rmath.Parallel(len(out), func(from, to int) { dist.StandardQuantiles(out[from:to]) })
}

// fewDraws is the number under which working in blocks does not pay.
const fewDraws = 16

// joinUniforms is fineUniform for two uniform numbers that have been drawn.
func joinUniforms(high, low float64) float64 { return (float64(int64(high*0x1p27)) + low) * 0x1p-27 }

// ahead returns up to wanted of the next uniform numbers, and at least one, without drawing them.
func (s *Stream) ahead(room *[stateWords]float64, wanted int) []float64 {
	words := s.unread()
	words = words[:min(len(words), wanted)]
	rmath.UniformsTo(room[:], words)
	return room[:len(words)]
}

// fillAhead fills out with draws that take a varying number of uniforms. usual makes as many as it can
// from those it is shown, and says how many of each it used. The next is left to one. If look is not
// nil, it first sees each new stretch of uniforms, of which usual is shown tails.
func (s *Stream) fillAhead(out []float64, look func(uniforms []float64), usual func(out, uniforms []float64) (made, used int), one func() float64) {
	var room [stateWords]float64
	for len(out) > 0 {
		uniforms := s.ahead(&room, 6*len(out))
		if look != nil {
			look(uniforms)
		}
		for end := s[position] + int32(len(uniforms)); len(out) > 0; {
			made, used := usual(out, uniforms[len(uniforms)-int(end-s[position]):])
			s[position] += int32(used)
			if out = out[made:]; len(out) == 0 {
				return
			}
			before := s[position]
			if out[0], out = one(), out[1:]; s[position] <= before || s[position] >= end { // past what was shown
				break
			}
		}
	}
}

// Index returns a whole number from 0 to n-1, by rejection from the next power of two.
func (s *Stream) Index(n int) int {
	if s.Rounds() {
		u := s.Uniform()
		if n > math.MaxInt32 { // one uniform number has too few bits
			u = (math.Floor(0x1p25*u) + s.Uniform()) / 0x1p25
		}
		return int(float64(n) * u)
	}
	width := bits.Len64(uint64(n - 1))
	for {
		v := uint64(s.word() >> 16)
		for filled := 16; filled <= width; filled += 16 {
			v = v<<16 | uint64(s.word()>>16)
		}
		if v &= 1<<width - 1; v < uint64(n) {
			return int(v)
		}
	}
}

// AreWithin reports whether every parameter is strictly between two limits.
func AreWithin(x []float64, low, high float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return !(v > low && v < high) })
}
