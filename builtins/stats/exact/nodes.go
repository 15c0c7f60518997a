package exact

import (
	"math"
	"slices"

	"mlr/builtins/internal/tape"
	"mlr/runtime/value"
)

// This file turns R values, whose tokens may be in any order, back into nodes and numbers.

// A finder looks up tokens that mostly come from the same two spans.
type finder struct {
	*tracer
	recent [2]*span
}

func (f *finder) element(x float64) tape.Element {
	serial := serialOf(x)
	for _, s := range f.recent {
		if s != nil && s.has(serial) {
			return tape.Element{Node: s.node, Index: serial - s.first}
		}
	}
	f.recent = [2]*span{&f.spans[f.spanOf(serial)], f.recent[0]}
	return f.element(x)
}

// node returns the node for a numeric vector.
func (t *tracer) node(v value.Value) *tape.Node {
	if v.Kind() != value.Double && tape.IsLong(v.Len()) {
		return t.convert(v)
	}
	data := v.Floats()
	switch i := t.whole(data); {
	case i >= 0:
		return t.spans[i].node
	case !isTraced(v):
		v.Share() // the tape reads it later
		return tape.Constant(data...)
	case len(data) == 1:
		return t.Single((&finder{tracer: t}).element(data[0]))
	case tape.IsLong(len(data)):
		if n := t.aligned(data); n != nil {
			return n
		}
	}
	return t.rearranged(data)
}

// convert returns the node for long whole numbers, which are mostly the same in every evaluation.
func (t *tracer) convert(v value.Value) *tape.Node {
	const most = 8
	if t.converted[v] == nil {
		if len(t.converted) == most {
			clear(t.converted)
		}
		t.converted[v] = tape.Constant(v.Share().Floats()...)
	}
	return t.converted[v]
}

// aligned returns the node for data if each token is in the same place as in its own node, as after
// ifelse or an assignment to some elements, and otherwise nil.
func (t *tracer) aligned(data []float64) *tape.Node {
	const most = 8
	var firsts []int
	hasPlain, a, b := false, -len(data), -len(data)
	for i, x := range data {
		first := serialOf(x) - i
		if !isToken(x) {
			hasPlain = true
		} else if min(uint(first^a), uint(first^b)) != 0 && !slices.Contains(firsts, first) { // no branch on which of the two
			if s := t.spans[t.spanOf(first+i)]; s.first != first || len(s.tokens) != len(data) || len(firsts) == most {
				return nil
			}
			firsts, a, b = append(firsts, first), first, a
		}
	}
	n := t.spans[t.spanOf(firsts[0])].node
	if hasPlain {
		n = tape.Constant(slices.Clone(data)...)
	} else {
		firsts = firsts[1:]
	}
	for _, first := range firsts {
		flags := make([]float64, len(data))
		for i, x := range data {
			flags[i] = indicator(math.Float64bits(x) == math.Float64bits(token(first+i)))
		}
		n = t.Choose(flags, t.spans[t.spanOf(first)].node, n)
	}
	return n
}

func (t *tracer) rearranged(data []float64) *tape.Node {
	var picked tape.Selection
	var plain *tape.Node
	f := finder{tracer: t}
	for i, x := range data {
		if isToken(x) {
			picked.Add(f.element(x), 1)
			continue
		}
		if plain == nil {
			plain = tape.Constant(slices.Clone(data)...)
		}
		picked.Add(tape.Element{Node: plain, Index: i}, 1)
	}
	return t.Gather(&picked)
}

// plain returns v with ordinary numbers.
func (t *tracer) plain(v value.Value) value.Value {
	switch {
	case !isTraced(v):
		return v
	case v.IsList():
		return value.ListOfKind(v.Kind(), value.Map(v.Elems(), t.plain)).WithAttrsOf(v)
	}
	if i := t.whole(v.Floats()); i >= 0 {
		return value.Floats(t.spans[i].node.Values()).Share().WithAttrsOf(v)
	}
	f := finder{tracer: t}
	return value.Floats(value.Map(v.Floats(), func(x float64) float64 {
		if isToken(x) {
			from := f.element(x)
			return from.Node.Values()[from.Index]
		}
		return x
	})).WithAttrsOf(v)
}
