package runtime

import (
	"math"
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

type indexKind uint8

const (
	bracket indexKind = iota // x[i]
	element                  // x[[i]]
	field                    // x$name
)

// indexStep is one use of [, [[ or $ without named arguments, on either side of an assignment.
type indexStep struct {
	kind    indexKind
	indices []operand
	name    string
}

func (s *scope) indexStep(name string, expr value.Value) *indexStep {
	args := expr.Call().Args[1:]
	step := &indexStep{}
	switch {
	case name == "$" && len(args) == 1 && args[0].Kind() != value.Language:
		return &indexStep{kind: field, name: rootName(args[0])}
	case name == "[[":
		step.kind = element
	case name != "[":
		return nil
	}
	for _, arg := range args {
		index := operand{place{cell: &nowhere}, &constant{value.Missing}}
		if !arg.IsMissing() {
			index = s.operand(arg)
		}
		step.indices = append(step.indices, index)
	}
	return step
}

// isPlain reports whether x can be indexed without a method of generic.
func (in *Interp) isPlain(x value.Value, generic *symbol, e *Env) bool {
	if x.IsObject() {
		for _, class := range x.Attr("class").Strings() {
			if !in.methodFor(generic, class, e).IsNull() {
				return false
			}
		}
	}
	return true
}

// hasPlainCells reports whether one cell of x is read or set without a method of generic, for as long
// as the epoch lasts.
func (in *Interp) hasPlainCells(x value.Value, generic *symbol) bool {
	return !x.IsObject() || !x.IsFactor() && !slices.ContainsFunc(x.Attr("class").Strings(), func(class string) bool {
		method := in.methodSymbol(generic, class)
		method.isReliedOn = true
		builtin := BuiltinOf(method.registered)
		return method.redefined || !method.registered.IsNull() && (builtin == nil || builtin.Flags&PlainCells == 0)
	})
}

// evalIndices puts the subscripts on the session's scratch stack. dropIndices takes them off.
func (step *indexStep) evalIndices(e *Env) []value.Value {
	in := e.in
	start := len(in.scratch)
	for i := range step.indices {
		index := &step.indices[i]
		v := *index.in(e)
		if !v.IsUnboxed() {
			v = index.evalSubscript(e, v)
		}
		in.scratch = append(in.scratch, v)
	}
	return in.scratch[start:]
}

// evalSubscript treats a formal that was not given as an empty subscript.
func (o *operand) evalSubscript(e *Env, seen value.Value) value.Value {
	if o.cell == nil && seen.Kind() >= value.Promise && e.frame.isMissing(e.layout.symbols[o.slot].name, false) {
		return value.Missing
	}
	v := o.node.eval(e)
	v.Hold()
	return v
}

func (in *Interp) dropIndices(indices []value.Value) {
	for i, v := range indices {
		if !v.IsUnboxed() {
			if v.Release(); v.IsTemporary() {
				in.spares.put(v)
			}
			indices[i] = value.Null
		}
	}
	in.scratch = in.scratch[:len(in.scratch)-len(indices)]
}

// cellOf returns the position that positive scalar subscripts pick within x, or -1.
func cellOf(x value.Value, indices []value.Value) int {
	if len(indices) == 1 {
		if i := vec.ScalarPosition(indices[0]); i < x.Len() {
			return i
		}
		return -1
	}
	dim := x.Attr("dim")
	if dim.Len() != len(indices) {
		return -1
	}
	at, stride := 0, 1
	for axis, extent := range value.Data[int32](dim) {
		i := vec.ScalarPosition(indices[axis])
		if uint(i) >= uint(extent) {
			return -1
		}
		at, stride = at+i*stride, stride*int(extent)
	}
	return at
}

// get indexes a value that needs no method.
func (step *indexStep) get(e *Env, x, call value.Value) value.Value {
	in := e.in
	if step.kind == field {
		in.push(call)
		result := Dollar(x, step.name)
		in.pop()
		return result
	}
	x.Borrow()
	indices := step.evalIndices(e)
	x.Release()
	var result value.Value
	if at := cellOf(x, indices); at >= 0 && step.givesBareElement(x) {
		result = x.At(at)
	} else {
		in.push(call)
		result = step.pick(in, x, indices)
		in.pop()
	}
	in.dropIndices(indices)
	return result
}

func (step *indexStep) pick(in *Interp, x value.Value, indices []value.Value) value.Value {
	if step.kind != bracket {
		return Extract(x, indices, true)
	}
	return vec.SubsetIn(x, indices, true, in.spares.take)
}

// givesBareElement reports whether picking one cell of x gives just what x.At does.
func (step *indexStep) givesBareElement(x value.Value) bool {
	if step.kind == element {
		return x.IsVector() && !x.IsFactor()
	}
	if !x.HasAttrs() || !x.IsAtomic() || x.IsFactor() {
		return x.IsAtomic() && !x.HasAttrs()
	}
	if len(step.indices) == 1 {
		return x.NamesValue().IsNull()
	}
	return !vec.CellKeepsName(x)
}

// set replaces part of a value that needs no method. owned is asked after the subscripts have run.
func (step *indexStep) set(e *Env, x, replacement, call value.Value, owned ownership) value.Value {
	in := e.in
	if step.kind == field {
		in.push(call)
		x = ReplaceField(in, vec.Target{Value: x, Owned: owned.of(x)}, step.name, replacement)
		in.pop()
		return x
	}
	indices := step.evalIndices(e)
	t := vec.Target{Value: x, Owned: owned.of(x)}
	if at := cellOf(x, indices); at < 0 || !t.Owned || !x.SetScalar(at, replacement) {
		in.push(call)
		if step.kind == bracket {
			x = vec.Replace(in, t, indices, replacement)
		} else {
			x = ReplaceElement(in, t, indices, replacement)
		}
		in.pop()
	}
	in.dropIndices(indices)
	return x
}

type indexNode struct {
	speculation
	x    operand
	step *indexStep
	inlined
}

func (n *indexNode) eval(e *Env) value.Value {
	if x := n.try(e); !math.IsNaN(x) {
		return n.model.WithNumber(x)
	}
	if v := n.tryWhole(e); !v.IsMarker() {
		return v
	}
	if n.sym.redefined {
		return n.asCall(e).eval(e)
	}
	x := *n.x.in(e)
	if x.Kind() >= value.Promise {
		x = n.x.node.eval(e)
	}
	switch {
	case !x.IsObject() || e.in.isPlain(x, n.sym, e):
		result := n.step.get(e, x, n.call)
		if result.IsNull() && n.step.kind == field {
			e.in.noteMisspeltColumn(x, n.step.name, n.call)
		}
		return n.missed(n, e, result)
	case n.step.kind == field:
		return n.dispatch(e, x, value.Str(n.step.name))
	}
	return n.asCall(e).applyTo(e, x, nil, nil)
}

func envKey(indices []value.Value) string {
	if len(indices) != 1 || indices[0].Kind() != value.Character || indices[0].Len() != 1 {
		panic(value.Errorf("wrong arguments for subsetting an environment"))
	}
	return indices[0].Strings()[0]
}

// Dollar returns x$name, without dispatch.
func Dollar(x value.Value, name string) value.Value {
	if env := AsEnv(x); env != nil {
		v, _ := env.Get(name)
		return v
	}
	return vec.Dollar(x, name)
}

// Extract returns x[[indices]], without dispatch.
func Extract(x value.Value, indices []value.Value, exact bool) value.Value {
	if x.Kind() == value.Environment {
		return Dollar(x, envKey(indices))
	}
	return vec.Extract(x, indices, exact)
}

// ReplaceField returns x after x$name <- replacement, without dispatch.
func ReplaceField(ctx vec.Context, t vec.Target, name string, replacement value.Value) value.Value {
	if env := AsEnv(t.Value); env != nil {
		env.Set(name, replacement)
		return t.Value
	}
	return vec.ReplaceField(ctx, t, name, replacement)
}

// ReplaceElement returns x after x[[indices]] <- replacement, without dispatch.
func ReplaceElement(ctx vec.Context, t vec.Target, indices []value.Value, replacement value.Value) value.Value {
	if t.Value.Kind() == value.Environment {
		return ReplaceField(ctx, t, envKey(indices), replacement)
	}
	return vec.ReplaceElement(ctx, t, indices, replacement)
}
