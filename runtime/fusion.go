package runtime

import (
	"math"
	"slices"

	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// An element-wise expression on vectors runs a block at a time, in doubles, so that it makes no
// temporary vectors and stays in the cache. Long vectors are shared out among the cores.

// term is one operand or operation of such an expression.
type term struct {
	expr   value.Value
	kind   value.Kind
	checks []check
	size   int // how many terms lie beneath it
	owner  *fusion

	// It is one of these: a number, a vector, a product, or an operation on other terms.
	run      scalarFunc
	fetch    valueFunc
	window   *window // may spare the fetch
	product  *product
	operands []*term
	op       vec.Op
	apply    func(dst, x []float64) // in place of op
	kernel   *Kernel                // the same
	sieve    *sieve                 // if set, the kernel is needed only where a last, extra operand is true

	varies     bool // with the round of a batch
	isConstant bool
	isBasic    bool        // op is one of the four, on doubles
	number     [1]float64  // of a number, in this run
	value      value.Value // of a vector, in this run, unless it is seen through a window
	ints       []int32     // its elements, if they are integers
	floats     []float64   // the elements, if they need no work
	buffer     int         // otherwise where a block of them goes
	history
}

func (t *term) isLeaf() bool { return t.fetch != nil || t.product != nil }

// repeats reports whether t is written just as an earlier term is, and so has the same value.
func (t *term) repeats(earlier *term) bool {
	return t.size == earlier.size && !t.varies && !t.expr.IsNull() && vec.Identical(earlier.expr, t.expr)
}

// hasKernel reports whether t needs a function that may be slow, such as a quantile.
func (t *term) hasKernel() bool {
	return t.kernel != nil && !t.kernel.Chooses && t.kernel.Converts == nil || slices.ContainsFunc(t.operands, (*term).hasKernel)
}

func termsOf(forms ...form) []*term {
	return value.Map(forms, func(f form) *term {
		if f.term != nil {
			return f.term
		}
		return &term{kind: f.kind(), run: f.run, isConstant: f.isConstant}
	})
}

// fusion evaluates a term.
type fusion struct {
	root             *term
	numbers, vectors []*term
	operations       []*term
	checks           []check
	shapers          []*term // the vectors whose attributes pass to the result
	mayHideWarning   bool    // a NaN in the result may stand for more than itself

	steps   []*term // what a block computes, in order
	buffers int
	cost    int // of the steps on one element, in additions

	length int
	isBusy bool
	memory
}

func newFusion(root *term) *fusion {
	f := &fusion{}
	f.root = f.adopt(root)
	if f.vectors != nil {
		f.findShapers(f.root)
	}
	f.schedule()
	return f
}

// adopt files t and its operands, and returns the first term for the same expression.
func (f *fusion) adopt(t *term) *term {
	if t.owner == f {
		return t
	}
	if t.run != nil {
		t.owner, f.numbers = f, append(f.numbers, t)
		return t
	}
	similar := f.operations
	if t.isLeaf() {
		similar = f.vectors
	}
	if i := slices.IndexFunc(similar, t.repeats); i >= 0 {
		return similar[i]
	}
	t.owner = f
	f.checks = append(f.checks, t.checks...)
	f.mayHideWarning = f.mayHideWarning || t.kind != value.Double || t.apply != nil || t.kernel != nil || t.product != nil || t.op > vec.Div
	if t.isLeaf() {
		f.vectors = append(f.vectors, t)
		return t
	}
	t.operands = value.Map(t.operands, f.adopt)
	f.operations = append(f.operations, t)
	return t
}

func (f *fusion) findShapers(t *term) {
	if t.kernel != nil && t.kernel.Converts != nil {
		return
	}
	if t.isLeaf() && !slices.Contains(f.shapers, t) {
		f.shapers = append(f.shapers, t)
	}
	for _, operand := range t.operands {
		if f.findShapers(operand); t.kernel != nil && (operand.run == nil || t.kernel.ShapedByFirst || t.kernel.Chooses) {
			break
		}
	}
}

// schedule orders the terms that need work, and gives each a buffer that is free by then.
func (f *fusion) schedule() {
	f.steps, f.buffers, f.cost = nil, 0, 0
	readers := map[*term]int{}
	var visit func(t *term)
	visit = func(t *term) {
		if readers[t]++; readers[t] > 1 || !t.needsWork() {
			return
		}
		for _, operand := range t.operands {
			visit(operand)
		}
		f.steps, f.cost = append(f.steps, t), f.cost+t.cost()
	}
	visit(f.root)
	var free []int
	for _, t := range f.steps {
		if len(free) == 0 {
			free, f.buffers = append(free, f.buffers), f.buffers+1
		}
		t.buffer, free = free[len(free)-1], free[:len(free)-1]
		for _, operand := range t.operands {
			if readers[operand]--; readers[operand] == 0 && operand.needsWork() {
				free = append(free, operand.buffer)
			}
		}
	}
}

func (t *term) needsWork() bool {
	return t.run == nil && !t.isRemembered && (t.fetch == nil || t.kind != value.Double)
}

func (t *term) cost() int {
	if t.apply != nil || t.kernel != nil || t.product != nil || t.op == vec.Pow {
		return 10
	}
	return 1
}

// bind reads the operands, and reports whether they are as expected. unbind must follow.
func (f *fusion) bind(e *Env) bool {
	if e.in.tracer != nil || !allHold(f.checks, e) {
		return false
	}
	for _, t := range f.numbers {
		if t.number[0] = t.run(e); math.IsNaN(t.number[0]) {
			return false
		}
	}
	dim := value.Null
	for i, t := range f.vectors {
		length := t.bind(e)
		if length < 2 || i > 0 && length != f.length || t.value.HasAttrs() && !conforms(t.value, &dim) {
			return false
		}
		f.length = length
	}
	if f.length >= leastRemembered || f.isHolding {
		f.recall(e.in)
	}
	return true
}

// bind reads a vector, and returns its length, or 0 if it is not as expected.
func (t *term) bind(e *Env) int {
	if t.product != nil {
		if !t.product.bind(e) {
			return 0
		}
		t.value = t.product.shape
		return t.product.height
	}
	if t.window != nil {
		if n := t.window.open(e, t); n > 0 {
			return n
		}
	}
	v := t.fetch(e)
	if !v.IsBoxedVector() || v.Kind() != t.kind {
		return 0
	}
	t.value = v
	t.point(v, 0, v.Len())
	return v.Len()
}

// point makes a stretch of a vector the elements of t.
func (t *term) point(v value.Value, start, n int) {
	if t.kind == value.Double {
		t.floats = value.Data[float64](v)[start:][:n]
	} else {
		t.ints = value.Data[int32](v)[start:][:n]
	}
}

// conforms reports whether v has no attributes but a shape, and the same dim as any before it.
func conforms(v value.Value, dim *value.Value) bool {
	own := v.Attr("dim")
	if dim.IsNull() {
		*dim = own
	}
	return vec.HasOnlyShape(v) && (own.IsNull() || own == *dim || slices.Equal(own.Ints(), dim.Ints()))
}

func (f *fusion) unbind(in *Interp) {
	for _, t := range f.vectors {
		if t.value.IsTemporary() {
			in.spares.put(t.value)
		}
		if t.value, t.ints = value.Null, nil; !t.isRemembered {
			t.floats = nil
		}
		if t.product != nil {
			t.product.elements = nil
		}
	}
	f.isBusy = false
}

// resultAttrs returns the attributes of the result, unless the operands disagree about them.
func (f *fusion) resultAttrs() (attrs []value.Attr, ok bool) {
	model := value.Null
	for _, t := range f.shapers {
		if !model.HasAttrs() {
			model = t.value
		} else if t.value.HasAttrs() && !vec.SameAttrs(model, t.value) {
			return nil, false
		}
	}
	return model.Attrs(), true
}

// vector is the form that stores the result.
func (f *fusion) vector(e *Env) value.Value {
	if f.isBusy { // an operand has recursed to here
		return unbound
	}
	result := unbound
	if f.isBusy = true; f.bind(e) {
		if attrs, ok := f.resultAttrs(); ok {
			out := e.in.spares.take(f.root.kind, f.length)
			if _, ok := f.run(e.in, out); ok {
				result = out.WithAttrs(attrs)
			}
		}
	}
	f.unbind(e.in)
	return result
}

// reduce gives a function of the result's sum and length, without storing it.
func (f *fusion) reduce(e *Env, of func(total rmath.Accumulator, n int) float64) float64 {
	if f.isBusy {
		return giveUp
	}
	result := giveUp
	if f.isBusy = true; f.bind(e) {
		if total, ok := f.run(e.in, value.Null); ok {
			result = of(total, f.length)
		}
	}
	f.unbind(e.in)
	return result
}
