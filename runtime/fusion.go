package runtime

import (
	"math"
	"slices"
	"sync"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Arithmetic on long vectors is put off until a whole expression has been seen, and then run a
// block at a time, so that it makes no temporary vectors and stays in the cache. Operands are
// still evaluated in order. Whatever does not fit is computed at once in the ordinary way.

// minFusedLength is the length from which fusing pays.
const minFusedLength = 400

// term is a value, or an operation on other terms that has not been done yet.
type term struct {
	value value.Value // if done
	x, y  *term
	op    vec.Op
	apply func(dst, x []float64)             // in place of op
	redo  func(x, y value.Value) value.Value // the same operation in the ordinary way

	length  int
	model   value.Value // whose attributes the result has
	mayWarn bool
	buffer  int
}

func (t *term) isDone() bool { return t.x == nil }

func doneTerm(v value.Value) *term {
	v.Hold()
	t := &term{value: v, length: v.Len()}
	if t.length > 1 {
		t.model = v
	}
	return t
}

func (t *term) isFusable() bool {
	return !t.isDone() || t.value.IsNumber() && !t.value.IsObject() && (t.length >= minFusedLength || t.length == 1 && t.value.Attr("dim").IsNull())
}

func (t *term) kind() value.Kind {
	if t.isDone() {
		return t.value.Kind()
	}
	return value.Double
}

// deferred evaluates n as far as it must.
func deferred(n node, e *Env) *term {
	switch n := n.(type) {
	case *binary:
		if !n.sym.redefined && n.isLong {
			return n.deferred(e)
		}
	case *unary:
		if !n.sym.redefined && n.negate {
			redo := func(x, _ value.Value) value.Value { return n.apply(e, x) }
			return combine(vec.Mul, deferred(n.x.node, e), doneTerm(value.Int(-1)), redo)
		}
	case *callNode:
		if n.isLong {
			if fn := n.function(e); BuiltinOf(fn) != nil && BuiltinOf(fn).Map != nil {
				return n.deferredMap(e, fn)
			}
		}
	}
	v := n.eval(e)
	e.in.invisible = false
	return doneTerm(v)
}

func (n *binary) deferred(e *Env) *term {
	x := deferred(n.x.node, e)
	if x.mayWarn && !isQuiet(n.y.node, e) {
		x = doneTerm(x.finish())
	}
	t := combine(n.op, x, deferred(n.y.node, e), func(a, b value.Value) value.Value { return n.general(e, a, b) })
	n.isLong = t.length >= minFusedLength
	return t
}

// isQuiet reports whether evaluating n has no effect that a warning should come before.
func isQuiet(n node, e *Env) bool {
	switch n := n.(type) {
	case *constant:
		return true
	case *variable:
		return !n.peek(e).IsMarker()
	case *binary:
		return isQuiet(n.x.node, e) && isQuiet(n.y.node, e)
	case *unary:
		return isQuiet(n.x.node, e)
	case *indexNode:
		return isQuiet(n.x.node, e) && !slices.ContainsFunc(n.step.indices, func(o operand) bool { return !isQuiet(o.node, e) })
	case *callNode:
		b := BuiltinOf(e.peekFunction(n.sym))
		return b != nil && b.Map != nil && len(n.args) == 1 && isQuiet(n.args[0].asNode(), e)
	}
	return false
}

func combine(op vec.Op, x, y *term, redo func(x, y value.Value) value.Value) *term {
	t := &term{x: x, y: y, op: op, redo: redo, length: max(x.length, y.length), model: x.model, mayWarn: x.mayWarn || y.mayWarn}
	if !x.model.HasAttrs() {
		t.model = y.model
	}
	// A power is the one operation that can lose a NaN, and with it the sign of a warning.
	if t.length > 1 && op != vec.Mod && x.isFusable() && y.isFusable() && op.ResultKind(x.kind(), y.kind()) == value.Double &&
		(x.length == y.length || min(x.length, y.length) == 1) && (op != vec.Pow || !t.mayWarn || y.value == value.Float(2)) &&
		(!x.model.HasAttrs() || !y.model.HasAttrs() || vec.SameAttrs(x.model, y.model)) {
		return t
	}
	return doneTerm(t.step((*term).finish))
}

func (n *callNode) deferredMap(e *Env, fn value.Value) *term {
	x, b := deferred(n.args[0].asNode(), e), BuiltinOf(fn)
	redo := func(v, _ value.Value) value.Value { return n.applyValue(e, fn, v) }
	t := &term{x: x, apply: b.Map, redo: redo, length: x.length, model: x.model, mayWarn: true}
	if n.isLong = x.length >= minFusedLength; n.isLong && x.isFusable() && (x.kind() == value.Double || !b.KeepsIntegers) {
		return t
	}
	return doneTerm(t.step((*term).finish))
}

// step does t's own operation in the ordinary way, on operands that get computes.
func (t *term) step(get func(*term) value.Value) value.Value {
	x, y := get(t.x), value.Null
	if t.y != nil {
		x.Hold()
		y = get(t.y)
		x.Release()
	}
	return t.redo(x, y)
}

// replay computes t without fusing, which raises any warnings and tells NA from NaN.
func (t *term) replay() value.Value {
	if t.isDone() {
		return t.finish()
	}
	return t.step((*term).replay)
}

// finish returns t's value. A term can be finished only once.
func (t *term) finish() value.Value {
	if t.isDone() {
		t.value.Release()
		return t.value
	}
	out := value.Alloc[float64](t.length)
	if total := t.run(out); t.mayWarn && math.IsNaN(total.Value()) {
		return t.replay()
	}
	attrs := t.model.Attrs()
	t.release()
	return value.Floats(out).WithAttrs(attrs)
}

func (t *term) release() {
	if t != nil {
		t.value.Release()
		t.x.release()
		t.y.release()
	}
}

// reduce returns the sum or mean of an unfinished term without storing it.
func (t *term) reduce(b *Builtin) (value.Value, bool) {
	result := b.Reduce(t.run(nil), t.length)
	if math.IsNaN(result) {
		return value.Null, false
	}
	t.release()
	return value.Float(result), true
}

const (
	blockLength = 512
	taskLength  = 16 * blockLength // fixed, so that sums do not depend on the number of cores
)

var blockSpaces = sync.Pool{New: func() any { return new([]float64) }}

// run computes t into out, if that is not nil, and returns the sum if it is wanted: with no out,
// or to look for NaN.
func (t *term) run(out []float64) (total rmath.Accumulator) {
	buffers := t.assignBuffers(0)
	totals := make([]rmath.Accumulator, (t.length+taskLength-1)/taskLength)
	rmath.Tasks(len(totals), func(task int) {
		space, _ := blockSpaces.Get().(*[]float64)
		defer blockSpaces.Put(space)
		*space = slices.Grow((*space)[:0], buffers*blockLength)[:buffers*blockLength]
		var sum rmath.Accumulator
		for from, end := task*taskLength, min(t.length, (task+1)*taskLength); from < end; from += blockLength {
			var dst []float64
			if out != nil {
				dst = out[from:]
			}
			if block := t.block(dst, *space, from, min(blockLength, end-from)); out == nil || t.mayWarn {
				sum.AddAll(block)
			}
		}
		totals[task] = sum
	})
	for _, part := range totals {
		total.Merge(part)
	}
	return total
}

// assignBuffers lets an operation overwrite its left operand, and returns how many buffers t needs.
func (t *term) assignBuffers(first int) int {
	t.buffer = first
	needed := first + 1
	if t.x != nil {
		needed = t.x.assignBuffers(first)
	}
	if t.y != nil {
		needed = max(needed, t.y.assignBuffers(first+1))
	}
	return needed
}

// block returns n elements of t from a position, or its only one. It uses dst if that is given.
func (t *term) block(dst, space []float64, from, n int) []float64 {
	own := space[t.buffer*blockLength:][:blockLength]
	if dst == nil {
		dst = own
	}
	switch dst = dst[:n]; {
	case t.length == 1:
		own[0] = t.value.FloatAt(0)
		return own[:1]
	case t.apply != nil:
		t.apply(dst, t.x.block(nil, space, from, n))
	case t.x != nil && t.x.length == 1:
		scalar := [1]float64{t.x.value.FloatAt(0)} // its own buffer is about to be overwritten
		t.op.Floats(dst, scalar[:], t.y.block(nil, space, from, n))
	case t.x != nil:
		t.op.Floats(dst, t.x.block(nil, space, from, n), t.y.block(nil, space, from, n))
	case t.value.Kind() == value.Double:
		return t.value.Floats()[from : from+n]
	default:
		for i, whole := range t.value.Ints()[from : from+n] {
			dst[i] = value.IntToFloat(whole)
		}
	}
	return dst
}
