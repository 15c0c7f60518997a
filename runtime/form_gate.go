package runtime

import (
	"math"

	"mlr/runtime/value"
)

// gate stands before a form that may do much work and then give up, and rests it while it does. It
// also forces the function's arguments, so that the form can read them.
type gate struct {
	reads     []read
	isFailing bool
	rest      backoff
}

// read is a use of a variable that may hold a promise. A list of them is in the order of evaluation.
type read struct {
	*variable
	mayForce bool // it has a slot, which the ordinary nodes are sure to read
}

func newGate(reads []read) *gate {
	for len(reads) > 0 && !reads[len(reads)-1].mayForce {
		reads = reads[:len(reads)-1]
	}
	return &gate{reads: reads}
}

func (g *gate) opens(e *Env) bool {
	if g.isFailing && !g.rest.isDue() {
		return false
	}
	for _, r := range g.reads {
		// A promise that stays unforced could change what the later ones give.
		if r.mayForce && !forceQuietly(e.slots[r.slot], e.in) || !r.mayForce && r.peek(e).IsMarker() {
			break
		}
	}
	return true
}

func (g *gate) note(failed bool) {
	if g.isFailing = failed; !failed {
		g.rest = backoff{}
	}
}

func (g *gate) scalar(run scalarFunc) scalarFunc {
	return func(e *Env) float64 {
		if !g.opens(e) {
			return giveUp
		}
		x := run(e)
		g.note(math.IsNaN(x))
		return x
	}
}

func (g *gate) value(fetch valueFunc) valueFunc {
	return func(e *Env) value.Value {
		if !g.opens(e) {
			return unbound
		}
		v := fetch(e)
		g.note(v.IsMarker())
		return v
	}
}

// forceQuietly forces v if it is a promise and that has no side effect. It reports whether v then
// stands for a value without a class, whose methods could do anything.
func forceQuietly(v value.Value, in *Interp) bool {
	if !isPromise(v) {
		return !v.IsObject()
	}
	p := value.As[promise](v)
	if !p.forced {
		if p.forcingAt == in.unwinds+1 {
			return false
		}
		p.forcingAt = in.unwinds + 1
		result := quietValue(p.node, p.env)
		if p.forcingAt = 0; result.IsMarker() {
			return false
		}
		result.Hold()
		p.value, p.forced = result, true
	}
	return !p.value.IsObject()
}

// quietValue returns the value of n if it is a variable, a field of one or has a form, and otherwise a marker.
func quietValue(n node, e *Env) value.Value {
	if v, isVariable := n.(*variable); isVariable {
		forceQuietly(*v.in(e), e.in)
		return v.peek(e)
	}
	if read, ok := n.(*indexNode); ok && read.step.kind == field && !read.sym.redefined {
		if x := quietValue(read.x.node, e); !x.IsObject() && !x.IsMarker() {
			return peekByName(x, read.step.name)
		}
	}
	s := speculationOf(n)
	if s == &neverFast || s.draws {
		return unbound
	}
	if x := s.try(e); !math.IsNaN(x) {
		return s.model.WithNumber(x)
	}
	return s.tryWhole(e)
}

// quietly runs Go code that has no side effect, and gives up where it would fail, warn or call
// a function written in R.
func (in *Interp) quietly(compute func() value.Value) (result value.Value) {
	stack, scratch, wasQuiet := len(in.stack), len(in.scratch), in.isQuiet
	defer func() {
		in.isQuiet = wasQuiet
		if r := recover(); r != nil {
			if _, isFault := r.(*value.Fault); !isFault {
				panic(r)
			}
			in.stack, in.scratch, result = in.stack[:stack], in.scratch[:scratch], unbound
		}
	}()
	in.isQuiet = true
	return compute()
}

// mustNotBeQuiet comes before anything that the user could notice, and makes quietly give up.
func (in *Interp) mustNotBeQuiet() {
	if in.isQuiet {
		panic(&value.Fault{})
	}
}
