package runtime

import (
	"math"
	"sync/atomic"

	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const (
	blockLength  = 512
	taskLength   = 4 * blockLength // fixed, so that sums do not depend on the number of cores
	parallelCost = 50000           // the least work worth sharing
)

// run computes the result into out, or else its sum. It declines at the first sign of a warning.
func (f *fusion) run(in *Interp, out value.Value) (total rmath.Accumulator, ok bool) {
	if f.length <= taskLength {
		return f.task(0, out, &in.blockSpace)
	}
	tasks := (f.length + taskLength - 1) / taskLength
	if f.length*(f.cost+1) >= parallelCost {
		return f.runInParallel(in, out, tasks)
	}
	for task := range tasks {
		part, ok := f.task(task, out, &in.blockSpace)
		if !ok {
			return total, false
		}
		total.Merge(part)
	}
	return total, true
}

func (f *fusion) runInParallel(in *Interp, out value.Value, tasks int) (total rmath.Accumulator, ok bool) {
	var failed atomic.Bool
	parts, batch := make([]rmath.Accumulator, tasks), max(1, min(tasks/32, 16))
	rmath.Tasks((tasks+batch-1)/batch, func(nth int) {
		space := heap.Borrow(f.buffers * blockLength)
		for task := nth * batch; task < min(tasks, (nth+1)*batch) && !failed.Load(); task++ {
			var ok bool
			if parts[task], ok = f.task(task, out, space); !ok || in.interrupted.Load() {
				failed.Store(true)
			}
		}
		heap.Return(space)
	})
	for _, part := range parts {
		total.Merge(part)
	}
	return total, !failed.Load()
}

func (f *fusion) task(task int, out value.Value, space *[]float64) (total rmath.Accumulator, ok bool) {
	b := stretch{space: f.reserve(space), from: task * taskLength}
	for end := min(f.length, b.from+taskLength); b.from < end; b.from += blockLength {
		b.n = min(blockLength, end-b.from)
		var result []float64
		if out.Kind() == value.Double {
			result = value.Data[float64](out)[b.from:][:b.n]
		}
		result = f.block(&b, result)
		switch {
		case out.IsNull():
			total.AddAll(result)
		case f.mayHideWarning && rmath.HasNaN(result):
			return total, false
		case out.Kind() != value.Double:
			rmath.Narrow(value.Data[int32](out)[b.from:], result)
		}
	}
	return total, !math.IsNaN(total.Value())
}

func (f *fusion) reserve(space *[]float64) []float64 {
	if len(*space) < f.buffers*blockLength {
		*space = make([]float64, f.buffers*blockLength)
	}
	return *space
}

// stretch is the positions of one block, with room to work in.
type stretch struct {
	space   []float64
	from, n int
}

// of returns the elements of a term that is ready.
func (b *stretch) of(t *term) []float64 {
	switch {
	case t.run != nil:
		return t.number[:]
	case t.floats != nil:
		return t.floats[b.from:][:b.n]
	}
	return b.space[t.buffer*blockLength:][:b.n]
}

// block returns a stretch of the result, in dst if that is given.
func (f *fusion) block(b *stretch, dst []float64) []float64 {
	for _, t := range f.steps {
		if t == f.root && dst != nil {
			t.compute(b, dst)
			return dst
		}
		t.compute(b, b.of(t))
	}
	if dst == nil {
		return b.of(f.root)
	}
	copy(dst, b.of(f.root))
	return dst
}

func (t *term) compute(b *stretch, dst []float64) {
	switch {
	case t.isBasic:
		rmath.Basic(t.op).To(dst, b.of(t.operands[0]), b.of(t.operands[1]))
	case t.fetch != nil:
		rmath.Widen(dst, t.ints[b.from:][:len(dst)], value.NAFloat)
	case t.product != nil:
		t.product.rows(dst, t.product.elements[b.from:], t.product.height, t.product.weights)
	case t.apply != nil:
		t.apply(dst, b.of(t.operands[0]))
	case t.sieve != nil:
		t.sieve.apply(t, b, dst)
	case t.kernel != nil:
		var x Operands
		for i, operand := range t.operands {
			x[i] = b.of(operand)
		}
		t.kernel.apply(dst, x)
	case t.op == vec.And && t.operands[0].kind == value.Logical && t.operands[1].kind == value.Logical:
		rmath.Mul.To(dst, b.of(t.operands[0]), b.of(t.operands[1]))
	default:
		t.op.Strict(dst, b.of(t.operands[0]), b.of(t.operands[1]), t.kind)
	}
}
