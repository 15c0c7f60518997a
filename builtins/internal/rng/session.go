package rng

import (
	"math/rand/v2"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

const seedVariable = ".Random.seed"

// session remembers the stream that was last used.
type session struct {
	seed   value.Value
	stream *Stream
	cell   *value.Value
}

// Of returns the session's stream, which is the storage of the global .Random.seed, so that saving
// and restoring that variable works as in R. Ask again after running any R code.
func Of(in *rt.Interp) *Stream {
	s := rt.State[session](in)
	if s.cell != nil && *s.cell == s.seed && s.seed.HasOneHolder() {
		return s.stream
	}
	s.cell = in.Watch(seedVariable)
	seed, exists := in.Global.Get(seedVariable)
	stream := new(Stream)
	switch {
	case !exists:
		stream.SetRounding(s.stream != nil && s.stream.Rounds())
		stream.Seed(rand.Int32())
	case seed.Kind() != value.Integer || seed.Len() != len(stream) || seed.IntAt(0) != roundingKind && seed.IntAt(0) != rejectionKind:
		in.Global.Remove(seedVariable)
		in.Warn("'.Random.seed' is not a state of the Mersenne Twister, so ignored")
		return Of(in)
	default:
		copy(stream[:], seed.Ints())
	}
	s.seed, s.stream = value.Ints(stream[:]), stream
	in.Global.Set(seedVariable, s.seed)
	return stream
}
