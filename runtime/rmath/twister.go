package rmath

import "math"

// These are the two steps of the Mersenne Twister MT19937 (Matsumoto and Nishimura 1998).

// Twist renews each word of state but the last, from itself, the next and one of lagged. lagged may
// be part of the same state, at least eight words away.
func Twist(state, lagged []int32) {
	lagged = lagged[:len(state)-1]
	for i := twistKernel(state, lagged); i < len(lagged); i++ {
		y := uint32(state[i])&0x80000000 | uint32(state[i+1])&0x7fffffff
		state[i] = lagged[i] ^ int32(y>>1^-(y&1)&0x9908b0df)
	}
}

// Temper returns the random word for a word of the state.
func Temper(word int32) uint32 {
	y := uint32(word)
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// Uniform maps a random word into the open interval (0, 1).
func Uniform(word uint32) float64 {
	if word == 0 {
		return 0.5 / math.MaxUint32
	}
	return float64(word) * 0x1p-32
}

// UniformsTo stores in dst the uniform number for each word of a state.
func UniformsTo(dst []float64, state []int32) {
	for i := uniformsKernel(dst[:len(state)], state); i < len(state); i++ {
		dst[i] = Uniform(Temper(state[i]))
	}
}
