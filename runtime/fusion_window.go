package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// window lets a term read x[a:b], x[-1], x[-n] or X[, j] where it lies, without a copy.
type window struct {
	container valueFunc
	// span gives the 0-based start and the length, or a length under 2 for any other subscripts.
	span func(e *Env, x value.Value) (start, n int)
}

// window returns nil unless the subscripts have one of those forms.
func (s *specialiser) window(r *indexReader) *window {
	step := r.node.step
	switch {
	case step.kind != bracket:
		return nil
	case len(step.indices) == 2:
		if all, isConstant := step.indices[0].node.(*constant); isConstant && all.value.IsMissing() {
			return &window{r.container, columnSpan(r.indices[1])}
		}
	case len(step.indices) == 1:
		if from, to, isRange := s.rangeEnds(step.indices[0].node); isRange {
			return &window{r.container, rangeSpan(from.run, to.run)}
		}
		if dropped, ok := s.maybe().scalar(step.indices[0].node); ok && dropped.model.Kind() != value.Logical {
			return &window{r.container, trimmedSpan(dropped.run)}
		}
	}
	return nil
}

func (s *specialiser) rangeEnds(n node) (from, to scalar, ok bool) {
	call, isCall := n.(*callNode)
	if !isCall || call.call.Callee() != ":" || call.sym == nil || call.sym.redefined || !call.isPlain || len(call.args) != 2 {
		return from, to, false
	}
	if from, ok = s.maybe().scalar(call.args[0].asNode()); ok {
		to, ok = s.maybe().scalar(call.args[1].asNode())
	}
	return from, to, ok
}

func rangeSpan(first, last scalarFunc) func(*Env, value.Value) (int, int) {
	return func(e *Env, x value.Value) (start, n int) {
		if from, to := first(e), last(e); from >= 1 && from < to && to <= float64(x.Len()) && from == math.Trunc(from) && to == math.Trunc(to) {
			return int(from) - 1, int(to-from) + 1
		}
		return 0, 0
	}
}

func trimmedSpan(dropped scalarFunc) func(*Env, value.Value) (int, int) {
	return func(e *Env, x value.Value) (start, n int) {
		switch -dropped(e) {
		case 1:
			return 1, x.Len() - 1
		case float64(x.Len()):
			return 0, x.Len() - 1
		}
		return 0, 0
	}
}

func columnSpan(column valueFunc) func(*Env, value.Value) (int, int) {
	return func(e *Env, x value.Value) (start, n int) {
		rows, cols := extents(x)
		if j := vec.ScalarPosition(column(e)); uint(j) < cols && x.DimNames(0) == nil {
			return j * int(rows), int(rows)
		}
		return 0, 0
	}
}

// open binds t to its stretch of the container and returns the length, or 0 if it needs a copy.
func (w *window) open(e *Env, t *term) int {
	x := w.container(e)
	if !x.IsBoxedVector() || x.Kind() != t.kind || x.IsObject() || !x.NamesValue().IsNull() || x.Attr("dim").Len() == 1 {
		return 0
	}
	start, n := w.span(e, x)
	if n < 2 {
		return 0
	}
	t.point(x, start, n)
	return n
}
