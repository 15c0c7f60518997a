// Package rng is R's random stream, and the samplers that draw from it in R's order. An invalid
// parameter gives NaN and draws nothing.
package rng

import (
	"math"
	"math/bits"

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
	twist := func(word, following, lagged int32) int32 {
		y := uint32(word)&0x80000000 | uint32(following)&0x7fffffff
		return lagged ^ int32(y>>1^-(y&1)&0x9908b0df)
	}
	w := (*[stateWords]int32)(s[firstWord:])
	for i := range stateWords - stateLag {
		w[i] = twist(w[i], w[i+1], w[i+stateLag])
	}
	for i := stateWords - stateLag; i < stateWords-1; i++ {
		w[i] = twist(w[i], w[i+1], w[i+stateLag-stateWords])
	}
	w[stateWords-1] = twist(w[stateWords-1], w[0], w[stateLag-1])
	s[position] = 0
}

func temper(word int32) uint32 {
	y := uint32(word)
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (s *Stream) word() uint32 {
	if uint32(s[position]) >= stateWords {
		s.refill()
	}
	at := s[position]
	s[position] = at + 1
	return temper(s[firstWord+at])
}

// toUniform maps a word into the open interval (0, 1).
func toUniform(word uint32) float64 {
	if word == 0 {
		return 0.5 / math.MaxUint32
	}
	return float64(word) * 0x1p-32
}

// Uniform returns a number strictly between 0 and 1.
func (s *Stream) Uniform() float64 { return toUniform(s.word()) }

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
		for i, word := range words {
			out[i] = toUniform(temper(word))
		}
		s[position] += int32(len(words))
		out = out[len(words):]
	}
}

// fineUniform joins two words, because one has too few bits to reach far into a normal tail.
func (s *Stream) fineUniform() float64 {
	var high, low uint32
	if at := uint32(s[position]); at < stateWords-1 {
		high, low, s[position] = temper(s[firstWord+at]), temper(s[firstWord+at+1]), int32(at+2)
	} else {
		high, low = s.word(), s.word()
	}
	return (float64(high>>5) + toUniform(low)) * 0x1p-27
}

// Normal returns a standard normal number, by inversion.
func (s *Stream) Normal() float64 { return dist.StandardQuantile(s.fineUniform()) }

// Normals fills out with standard normal numbers.
func (s *Stream) Normals(out []float64) {
	for i := range out {
		out[i] = s.fineUniform()
	}
	if len(out) < parallelNormals {
		invertNormals(out)
		return
	}
	rmath.Parallel(len(out), func(from, to int) { invertNormals(out[from:to]) })
}

const parallelNormals = 4096

func invertNormals(uniforms []float64) {
	for i, p := range uniforms {
		uniforms[i] = dist.StandardQuantile(p)
	}
}

// Index returns a whole number from 0 to n-1, by rejection from the next power of two.
func (s *Stream) Index(n int) int {
	if s.Rounds() {
		return int(float64(n) * s.Uniform())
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
