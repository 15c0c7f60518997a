package exact

import (
	"slices"

	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// tracer records one evaluation.
type tracer struct {
	*tape.Tape
	*workspace
	c        *rt.Call // the builtin whose rule is running
	spans    []span
	spent    []int // the spans whose tokens nothing holds any more
	next     int   // the first serial number not in a span
	assigned map[*value.Value]bool
	blocked  string // the call that had no rule
}

// workspace is what one evaluation leaves for the next.
type workspace struct {
	tokens    map[[2]int][]float64 // by first serial number and length
	converted map[value.Value]*tape.Node
	functions map[string]*tape.Function
}

func newWorkspace() workspace {
	return workspace{map[[2]int][]float64{}, map[value.Value]*tape.Node{}, map[string]*tape.Function{}}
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
	if name == "Ops.ts" { // series over different times give a shorter result, which is refused below
		name = c.Generic()
	}
	if carriers()[name] || carriers()[c.Generic()] {
		return run()
	}
	args := c.Evaluated()
	if !slices.ContainsFunc(args, isTraced) {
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
	if model, ok := deferredModel(name, args); ok {
		return t.replacing(c, args, t.follow(c, apply, nil), model)
	}
	result := c.RunOn(t.plain).Share()
	if name == "determinant" {
		parts := result.Items()
		modulus := t.applyRule(c, args, apply, parts.Values[0])
		return value.Named("modulus", modulus).With("sign", parts.Values[1]).List().WithAttrsOf(result)
	}
	if hasRule && result.IsList() {
		t.block(c)
	}
	if !hasRule || result.Kind() != value.Double || result.Len() == 0 {
		return result
	}
	return t.applyRule(c, args, apply, result)
}

// applyRule returns the traced form of a builtin's numeric result.
func (t *tracer) applyRule(c *rt.Call, args []value.Value, apply rule, result value.Value) value.Value {
	n := t.follow(c, apply, result.Floats())
	if n.Len() != result.Len() {
		t.block(c)
	}
	if n.IsConstant() {
		return result
	}
	return t.replacing(c, args, t.Valued(n, result.Floats()), result)
}

// follow applies a rule to the running builtin.
func (t *tracer) follow(c *rt.Call, apply rule, result []float64) (n *tape.Node) {
	t.c = c
	if c.Trace(nil, func() { n = apply(t, result) }); n == nil {
		t.block(c)
	}
	return n
}

// deferredModel reports whether a call is plain arithmetic on long vectors, or their sum, which the
// tape computes itself when it must. The model has the attributes of the result.
func deferredModel(name string, args []value.Value) (model value.Value, ok bool) {
	length := 0
	for _, arg := range args {
		if !arg.IsNumber() || arg.IsObject() {
			return model, false
		}
		length = max(length, arg.Len())
	}
	switch {
	case !tape.IsLong(length):
		return model, false
	case name == "sum" || name == "mean":
		return model, len(args) == 1
	case slopes[name] != nil:
		return args[0], len(args) == 1
	}
	for _, arg := range args {
		switch {
		case arg.Len() == 1 && arg.Attr("dim").IsNull():
		case arg.Len() != length || model.HasAttrs() && arg.HasAttrs() && !vec.SameAttrs(model, arg):
			return model, false
		case arg.HasAttrs():
			model = arg
		}
	}
	return model, slices.Contains(vec.OpNames[:vec.Mod], name)
}

func (t *tracer) block(c *rt.Call) {
	if t.blocked == "" {
		t.blocked = rt.Label(c.Syntax())
	}
	panic(value.Errorf("cannot differentiate through %s", t.blocked))
}
