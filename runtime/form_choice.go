package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// alternatives is numbers for a test, what is evaluated if that is true, and what if it is false.
func (s *specialiser) alternatives(test, yes, no node) ([]form, bool) {
	forms, ok := s.numbers(1, test)
	for i, n := range []node{yes, no} {
		if !ok {
			return nil, false
		}
		var branch []form
		s.work.loop.within(forms[0], i == 0, func() { branch, ok = s.numbers(0, n) })
		forms = append(forms, branch...)
	}
	return forms, ok && canCombine(forms)
}

func (s *specialiser) choice(test, then, otherwise node) (form, bool) {
	operands, ok := s.alternatives(test, then, otherwise)
	if !ok || slices.ContainsFunc(operands, form.isVector) {
		return form{}, false
	}
	x, y := operands[1], operands[2]
	ok = x.kind() == y.kind() && x.names == nil && y.names == nil
	if hasTerm(operands) {
		return (&term{kind: x.kind(), kernel: choosing}).over(operands...), ok
	}
	return computed(x.kind(), scalarChoice(operands[0].run, x.run, y.run)), ok
}

func (s *specialiser) shortCircuit(n *shortCircuit) (form, bool) {
	nodes, right := [3]node{n.left, &constant{n.decisive}, &constant{n.decisive}}, 1
	if n.decisive == value.True {
		right = 2
	}
	nodes[right] = n.right
	operands, ok := s.alternatives(nodes[0], nodes[1], nodes[2])
	if !ok || slices.ContainsFunc(operands, form.isVector) {
		return form{}, false
	}
	if !hasTerm(operands) {
		return computed(value.Logical, scalarShortCircuit(operands[0].run, operands[right].run, n.decisive == value.True)), true
	}
	operands[right] = (&term{kind: value.Logical, op: vec.Ne}).over(operands[right], s.constant(value.False))
	return (&term{kind: value.Logical, kernel: choosing}).over(operands...), true
}

//go:noinline
func scalarShortCircuit(left, right scalarFunc, decisive bool) scalarFunc {
	return func(e *Env) float64 {
		x := left(e)
		if !math.IsNaN(x) && (x != 0) != decisive {
			x = right(e)
		}
		if math.Abs(x) > 0 {
			return 1
		}
		return math.Abs(x)
	}
}

//go:noinline
func scalarChoice(test, then, otherwise scalarFunc) scalarFunc {
	return func(e *Env) float64 {
		switch x := test(e); {
		case x == 0:
			return otherwise(e)
		case math.IsNaN(x):
			return x
		}
		return then(e)
	}
}
