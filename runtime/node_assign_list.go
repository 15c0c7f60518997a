package runtime

import (
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// setInList does x$a <- number, x$a[i] <- number and the same with [[, if the list has no class,
// each subscript is a variable or a constant, and nothing has to be copied or changed in kind.
func (n *replacement) setInList(e *Env, number value.Value) bool {
	list := *n.in(e)
	if list.Kind() != value.List || list.IsObject() || !list.HasOneHolder() || len(n.steps) > 2 || n.steps[0].index == nil || n.steps[0].index.kind == bracket {
		return false
	}
	at := n.steps[0].position(e, list)
	if at < 0 {
		return false
	}
	if len(n.steps) == 1 {
		list.SetElem(at, number)
		return true
	}
	inner := list.At(at)
	if !inner.HasOneHolder() || inner.IsObject() || !inner.IsNumber() {
		return false
	}
	at = n.steps[1].position(e, inner)
	return at >= 0 && inner.SetScalar(at, number)
}

// position returns the place in x that a step picks without any evaluation, or -1.
func (step *replaceStep) position(e *Env, x value.Value) int {
	switch index := step.index; {
	case index == nil || step.setter.sym.redefined || step.getter.sym.redefined:
	case index.kind == field && x.IsList():
		return namedPosition(x, index.name)
	case len(index.indices) == 1:
		if at := vec.ScalarPosition(*index.indices[0].in(e)); at < x.Len() {
			return at
		}
	}
	return -1
}
