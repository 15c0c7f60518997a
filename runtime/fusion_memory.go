package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// An optimiser calls a likelihood many times on the same data. The terms that depend on nothing
// else, such as lgamma(y + 1), are computed once and remembered until the data change.

// history is what a term keeps between runs.
type history struct {
	identity     uintptr     // of a vector in the latest run
	streak       int         // how many runs before it had the same
	held         value.Value // the vector, kept from changing while something depends on it
	isRemembered bool
}

// memory is what a fusion keeps between runs.
type memory struct {
	patience  int // how long a streak must be beyond the least
	isHolding bool
	listing
	reuses int // of what is remembered now
	saving int // of each reuse, in the units of cost
}

const (
	leastStreak     = 2
	leastReuses     = 8
	leastSaving     = 40
	leastRemembered = 16
	maxRemembered   = 4 << 20 // elements, in a whole session
	remembererSize  = 4096    // what keeping a fusion or a call alive counts as
)

// recall forgets what no longer holds, and remembers what seems likely to.
func (f *fusion) recall(in *Interp) {
	isSettling := false
	for _, t := range f.vectors {
		if !t.held.IsNull() && !t.held.Is(t.value) {
			if f.reuses < leastReuses || f.reuses*f.saving < leastSaving { // holding it may have forced a copy
				f.patience = 2*f.patience + 8
			}
			f.drop()
		}
		if t.streak++; t.value.Identity() != t.identity || t.value.IsTemporary() || t.value.IsNull() {
			t.identity, t.streak = t.value.Identity(), 0
		}
		isSettling = isSettling || t.streak == leastStreak+f.patience
	}
	if f.reuses++; isSettling && f.length <= maxRemembered/4 {
		in.remembered.makeRoom(f.length * len(f.steps))
		f.remember(in, f.root)
		f.schedule()
	}
}

func (f *fusion) isSettled(t *term) bool {
	switch {
	case t.run != nil:
		return t.isConstant
	case t.product != nil:
		return false
	case t.fetch != nil:
		return t.streak >= leastStreak+f.patience
	}
	return !slices.ContainsFunc(t.operands, func(operand *term) bool { return !f.isSettled(operand) })
}

// remember stores the largest settled terms within t.
func (f *fusion) remember(in *Interp, t *term) {
	if !t.needsWork() {
		return
	}
	if !f.isSettled(t) {
		for _, operand := range t.operands {
			f.remember(in, operand)
		}
		return
	}
	part, out := &fusion{root: t, length: f.length}, value.NewUnset(value.Double, f.length)
	part.schedule()
	if _, ok := part.run(in, out); ok {
		t.floats, t.isRemembered, f.isHolding, f.reuses = out.Floats(), true, true, 0
		f.saving += part.cost
		t.holdVectors()
		in.remembered.add(f, f.length)
	}
}

func (t *term) holdVectors() {
	if t.fetch != nil && t.held.IsNull() {
		t.held = t.value
		t.held.Hold()
	}
	for _, operand := range t.operands {
		operand.holdVectors()
	}
}

func (f *fusion) forget() bool {
	if !f.isBusy {
		f.drop()
	}
	return !f.isBusy
}

func (f *fusion) drop() {
	for _, t := range slices.Concat(f.vectors, f.operations) {
		if t.held.Release(); t.isRemembered {
			t.floats = nil
		}
		t.history = history{}
	}
	f.isHolding, f.saving = false, 0
	f.schedule()
}
