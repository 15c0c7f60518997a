package exact

import (
	"math"
	"slices"
	"sort"

	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// A number that depends on the parameters travels through R code as a NaN whose payload names an
// element of the tape. Indexing, c, cbind, sapply and all else that only moves numbers about
// therefore needs no rule. Every other builtin that meets one either has a rule or stops the trace.

const (
	tokenBits  = 0x7FFC << 48
	serialMask = 1<<48 - 1
)

// token has an odd payload, so that it is never taken for NA.
func token(serial int) float64 { return math.Float64frombits(tokenBits | uint64(serial)<<1 | 1) }

func isToken(x float64) bool { return math.Float64bits(x)&^serialMask == tokenBits }

func serialOf(x float64) int { return int(math.Float64bits(x) & serialMask >> 1) }

// span is the serial numbers of one node's elements.
type span struct {
	first int
	node  *tape.Node
}

// tracer records one evaluation.
type tracer struct {
	*tape.Tape
	c        *rt.Call // the builtin whose rule is running
	spans    []span
	next     int
	tokens   *[]float64 // token(i) at i, kept between evaluations
	assigned map[*value.Value]bool
	blocked  string // the call that had no rule
}

// traced returns the R value that stands for a node, with the attributes of model.
func (t *tracer) traced(n *tape.Node, model value.Value) value.Value {
	if n.IsConstant() || len(n.Value) == 0 {
		return model
	}
	first := t.next
	t.spans, t.next = append(t.spans, span{first, n}), first+len(n.Value)
	if len(n.Value) == 1 {
		return value.Float(token(first)).WithAttrsOf(model)
	}
	for *t.tokens = slices.Grow(*t.tokens, max(0, t.next-len(*t.tokens))); len(*t.tokens) < t.next; {
		*t.tokens = append(*t.tokens, token(len(*t.tokens)))
	}
	return value.Floats((*t.tokens)[first:t.next:t.next]).Share().WithAttrsOf(model)
}

func (t *tracer) element(x float64) tape.Element {
	serial := serialOf(x)
	if serial >= t.next {
		panic(value.Errorf("a value from an earlier evaluation of the function was used again"))
	}
	s := t.spans[sort.Search(len(t.spans), func(i int) bool { return t.spans[i].first > serial })-1]
	return tape.Element{Node: s.node, Index: serial - s.first}
}

// whole returns the node that data stands for, if it is just what traced returned.
func (t *tracer) whole(data []float64) *tape.Node {
	if len(data) == 0 || !isToken(data[0]) {
		return nil
	}
	first, serial := t.element(data[0]), serialOf(data[0])
	if first.Index == 0 && len(first.Node.Value) == len(data) && (len(data) == 1 || &data[0] == &(*t.tokens)[serial]) {
		return first.Node
	}
	return nil
}

// node returns the node for a numeric vector.
func (t *tracer) node(v value.Value) *tape.Node {
	data := v.Floats()
	if n := t.whole(data); n != nil {
		return n
	}
	if !isTraced(v) {
		return tape.Constant(data...)
	}
	plain, elements := tape.Constant(slices.Clone(data)...), make([]tape.Element, len(data))
	for i, x := range data {
		if elements[i] = (tape.Element{Node: plain, Index: i}); isToken(x) {
			elements[i] = t.element(x)
		}
	}
	return t.Gather(elements)
}

func isTraced(v value.Value) bool {
	if v.IsList() {
		return slices.ContainsFunc(v.Elems(), isTraced)
	}
	return v.Kind() == value.Double && slices.ContainsFunc(v.Floats(), isToken)
}

// plain returns v with ordinary numbers.
func (t *tracer) plain(v value.Value) value.Value {
	switch {
	case !isTraced(v):
		return v
	case v.IsList():
		return value.ListOfKind(v.Kind(), value.Map(v.Elems(), t.plain)).WithAttrsOf(v)
	}
	if n := t.whole(v.Floats()); n != nil {
		return value.Floats(n.Value).Share().WithAttrsOf(v)
	}
	return value.Floats(value.Map(v.Floats(), func(x float64) float64 {
		if isToken(x) {
			from := t.element(x)
			return from.Node.Value[from.Index]
		}
		return x
	})).WithAttrsOf(v)
}

// Assigned implements rt.Tracer.
func (t *tracer) Assigned(cell *value.Value) { t.assigned[cell] = true }

// restoreAssigned leaves ordinary numbers in the variables that the function set with <<-.
func (t *tracer) restoreAssigned() {
	for cell := range t.assigned {
		if isTraced(*cell) {
			*cell = t.plain(*cell).Share()
		}
	}
}

// Call implements rt.Tracer.
func (t *tracer) Call(c *rt.Call, run func() value.Value) value.Value {
	name := c.Record().Name
	if carriers()[name] || carriers()[c.Generic()] {
		return run()
	}
	if !slices.ContainsFunc(c.Evaluated(), isTraced) {
		// It may still call a function that sees the parameters.
		before := t.Len()
		result := run()
		if t.Len() > before || isTraced(result) || c.Record().Flags&rt.Lazy != 0 && slices.ContainsFunc(c.Evaluated(), isTraced) {
			t.block(c)
		}
		return result
	}
	apply, hasRule := rules()[name]
	if !hasRule && !observers()[name] {
		t.block(c)
	}
	result := c.RunOn(t.plain).Share()
	if !hasRule || result.Kind() != value.Double {
		return result
	}
	var n *tape.Node
	t.c = c
	c.Trace(nil, func() { n = apply(t, result.Floats()) })
	if n == nil || len(n.Value) != result.Len() {
		t.block(c)
	}
	if n.IsConstant() || result.Len() == 0 {
		return result
	}
	if !vec.SameFloat(n.Value[0], result.FloatAt(0)) || len(n.Value) > 1 && &n.Value[0] != &result.Floats()[0] {
		n = t.Unary(n, result.Floats(), []float64{1}, nil) // the builtin's own values are the accurate ones
	}
	return t.traced(n, result)
}

func (t *tracer) block(c *rt.Call) {
	if t.blocked == "" {
		t.blocked = rt.Label(c.Syntax())
	}
	panic(value.Errorf("cannot differentiate through %s", t.blocked))
}
