package runtime

import (
	"math"

	"mlr/runtime/value"
)

// An expression without side effects is specialised on the shapes that its operands have shown. The
// specialised form gives up at anything unexpected: an operand of another kind, a missing value, an
// overflow, a warning. The root then evaluates the ordinary nodes instead. Nothing has happened by
// then, so nothing happens twice.

// scalarFunc is a form that computes one number. It gives up with NaN, which spreads to the root.
type scalarFunc func(e *Env) float64

// valueFunc is a form that gives any value. It gives up with a marker.
type valueFunc func(e *Env) value.Value

var giveUp = math.NaN()

// speculation is the state of a node that may run as a form.
type speculation struct {
	fast  scalarFunc
	model value.Value // an unboxed value of the kind that fast stands for
	epoch int         // the session's epoch for which fast holds, or 0

	whole      valueFunc // for any other result
	wholeEpoch int
	draws      bool // whole takes random numbers, so only the node itself may run it

	seen       shape
	seenLength int
	pace       backoff
}

// backoff spaces out attempts, so that what keeps failing costs little.
type backoff struct{ waited, delay int32 }

const maxDelay = 1 << 14

func (b *backoff) isDue() bool {
	if b.waited++; b.waited <= b.delay {
		return false
	}
	b.waited, b.delay = 0, min(2*b.delay+1, maxDelay)
	return true
}

// try returns the node's value, or NaN.
func (s *speculation) try(e *Env) float64 {
	if s.epoch != e.in.epoch {
		return giveUp
	}
	return s.fast(e)
}

// tryWhole returns the node's value, or a marker.
func (s *speculation) tryWhole(e *Env) value.Value {
	if s.wholeEpoch != e.in.epoch {
		return unbound
	}
	return s.whole(e)
}

// missed notes that the ordinary nodes gave v, and now and then specialises again. Code that runs
// only once is left alone.
func (s *speculation) missed(n node, e *Env, v value.Value) value.Value {
	if !v.IsUnboxed() {
		s.epoch = 0
		s.pace.waited += int32(min(v.Len()/16, maxDelay)) // a miss on a long vector costs more
	}
	if s.pace.isDue() {
		isRepeat := s.seen.sort != unseen
		if s.seen, s.seenLength = shapeOf(v), v.Len(); isRepeat && v.IsAtomic() {
			s.specialise(n, e)
		}
	}
	return v
}

func (s *speculation) hasRun() bool { return s.seen.sort != unseen || s.wholeEpoch != 0 }

// longVector is the length from which a form pays for itself in one run.
const longVector = 4096

// tryVector is tryWhole, except that it first specialises a new node that reads a long vector.
func (s *speculation) tryVector(n node, e *Env) value.Value {
	if s.wholeEpoch == e.in.epoch {
		return s.whole(e)
	}
	if s.seen.sort != unseen || !readsLongVector(n, e, 0) {
		return unbound
	}
	s.specialise(n, e)
	if x := s.try(e); !math.IsNaN(x) {
		return s.model.WithNumber(x)
	}
	return s.tryWhole(e)
}

func readsLongVector(n node, e *Env, depth int) bool {
	if depth > 8 {
		return false
	}
	switch n := n.(type) {
	case *variable:
		return n.peek(e).Len() >= longVector
	case *binary:
		return readsLongVector(n.x.node, e, depth+1) || readsLongVector(n.y.node, e, depth+1)
	case *unary:
		return readsLongVector(n.x.node, e, depth+1)
	case *callNode:
		return len(n.args) > 0 && readsLongVector(n.args[0].node, e, depth+1)
	}
	return false
}

func (s *speculation) specialise(n node, e *Env) {
	if s.epoch = 0; e.in.NoFastPaths {
		return
	}
	maker := &specialiser{e: e, root: n, work: &specialising{}, reads: new([]read)}
	f, ok := maker.form(n)
	if !ok || f.isPlain {
		return
	}
	if f.run != nil && f.names == nil {
		s.fast, s.model, s.epoch = f.run, f.model, e.in.epoch
		if maker.work.isCostly {
			s.fast = newGate(*maker.reads).scalar(f.run)
		}
		return
	}
	s.whole, s.wholeEpoch, s.draws = f.valueFunc(), e.in.epoch, f.draws
	if maker.work.isCostly && !f.isLiteral {
		s.whole = newGate(*maker.reads).value(s.whole)
	}
}

// speculative is a node that has a speculation.
type speculative interface{ state() *speculation }

func (s *speculation) state() *speculation { return s }

// neverFast stands in for the speculation of a node that has none. It is never written.
var neverFast speculation

func speculationOf(n node) *speculation {
	if s, ok := n.(speculative); ok {
		return s.state()
	}
	return &neverFast
}
