package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// A loop often calls a Pure builtin on data that it never changes, as in mean(y) or solve(t(X) %*% X).
// The call then keeps its result, and holds the arguments so that a change to one makes a new object.

// memo is what a call keeps of its latest arguments.
type memo struct {
	fingerprint      uintptr // of their identities, which does not keep them alive
	streak, patience int     // how many calls in a row have had it, and how many more than the least are needed

	fn, result         value.Value
	args               []value.Value // nil unless there is a result
	epoch, methodEpoch int
	reuses             int
	listing
}

// leastMemoLength is the number of elements from which a call is worth watching.
const leastMemoLength = 4

// recalled returns the result of the builtin if it can be kept, and otherwise a marker.
func (n *callNode) recalled(e *Env, fn value.Value, args *argList) value.Value {
	if n.memo == nil {
		n.memo = &memo{}
	}
	in, m := e.in, n.memo
	if m.args != nil {
		if m.fn == fn && m.epoch == in.epoch && m.methodEpoch == in.methodEpoch && slices.Equal(m.args, args.values) {
			m.reuses++
			return m.result
		}
		if m.reuses < leastReuses { // holding an argument may have forced a copy
			m.patience = 2*m.patience + 8
		}
		m.forget()
	}
	fingerprint, size := fingerprintOf(args.values)
	if m.streak++; fingerprint != m.fingerprint {
		m.fingerprint, m.streak = fingerprint, 0
	}
	if m.streak != leastStreak+m.patience || size < leastMemoLength || size > maxRemembered/4 {
		return unbound
	}
	result := in.quietly(func() value.Value { return in.apply(fn, n.call, args, e, nil) })
	if result.IsNumber() && result.Len() <= maxRemembered/4 {
		in.remembered.makeRoom(size + result.Len())
		m.keep(in, fn, args.values, result)
		in.remembered.add(m, size+result.Len())
	}
	return result
}

// fingerprintOf also gives the total length of the arguments, or 0 unless they are all numbers that
// outlive the call.
func fingerprintOf(args []value.Value) (fingerprint uintptr, size int) {
	for _, v := range args {
		if !v.IsNumber() || v.IsObject() || v.HasOneHolder() {
			return 0, 0
		}
		fingerprint, size = 31*fingerprint+v.Identity(), size+v.Len()
	}
	return fingerprint, size
}

func (m *memo) keep(in *Interp, fn value.Value, args []value.Value, result value.Value) {
	m.fn, m.args, m.result, m.epoch, m.methodEpoch, m.reuses = fn, slices.Clone(args), result, in.epoch, in.methodEpoch, 0
	for _, v := range args {
		v.Hold()
	}
	result.Share()
}

func (m *memo) forget() bool {
	for _, v := range m.args {
		v.Release()
	}
	m.args, m.result, m.streak = nil, value.Null, 0
	return true
}

// A rememberer keeps values for later. It may decline to forget them while it is running.
type rememberer interface {
	forget() bool
	listed() *bool
}

// listing says whether a rememberer is among the session's.
type listing struct{ isListed bool }

func (l *listing) listed() *bool { return &l.isListed }

// rememberers are those of a session. They forget when the top-level statement ends.
type rememberers struct {
	all  []rememberer
	size int
}

func (r *rememberers) makeRoom(size int) {
	if r.size+size > maxRemembered {
		r.forget()
	}
}

func (r *rememberers) add(one rememberer, size int) {
	if r.size += size; !*one.listed() {
		r.all, r.size, *one.listed() = append(r.all, one), r.size+remembererSize, true
	}
}

func (r *rememberers) forget() {
	r.size, r.all = 0, slices.DeleteFunc(r.all, func(one rememberer) bool {
		*one.listed() = !one.forget()
		return !*one.listed()
	})
}
