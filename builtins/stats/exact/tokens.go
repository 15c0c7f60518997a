package exact

import (
	"math"
	"slices"
	"sort"

	"mlr/builtins/internal/tape"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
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
	first  int
	node   *tape.Node
	tokens []float64   // nil for a scalar
	source value.Value // the call whose result it is
}

func (s *span) has(serial int) bool { return uint(serial-s.first) < uint(s.node.Len()) }

// traced returns the R value that stands for a node, with the attributes of model.
func (t *tracer) traced(n *tape.Node, model, source value.Value) value.Value {
	s := t.spanFor(n.Len())
	if s.node, s.source = n, source; n.Len() == 1 {
		return value.Float(token(s.first)).WithAttrsOf(model)
	}
	return value.Floats(s.tokens).Share().WithAttrsOf(model)
}

func (t *tracer) spanFor(length int) *span {
	if last := len(t.spent) - 1; last >= 0 && len(t.spans[t.spent[last]].tokens) == length {
		s := &t.spans[t.spent[last]]
		t.spent = t.spent[:last]
		return s
	}
	s := span{first: t.next}
	if length > 1 {
		if s.tokens = t.tokens[[2]int{s.first, length}]; s.tokens == nil {
			s.tokens = tokensFrom(s.first, length)
		}
	}
	t.spans, t.next = append(t.spans, s), t.next+length
	return &t.spans[len(t.spans)-1]
}

func tokensFrom(first, length int) []float64 {
	tokens := make([]float64, length)
	rmath.Parallel(length, func(from, to int) {
		for i := from; i < to; i++ {
			tokens[i] = token(first + i)
		}
	})
	return tokens
}

// keepTokens saves the vectors of tokens, since the next evaluation most likely needs the same ones.
func (t *tracer) keepTokens() {
	clear(t.tokens)
	for _, s := range t.spans {
		if s.tokens != nil {
			t.tokens[[2]int{s.first, len(s.tokens)}] = s.tokens
		}
	}
}

// replacing is traced for the result of a builtin. A long argument that came straight from a call
// written inside this one can be nowhere else, so its tokens are used again.
func (t *tracer) replacing(c *rt.Call, args []value.Value, n *tape.Node, model value.Value) value.Value {
	if slices.ContainsFunc(args, value.Value.IsObject) { // a method may have kept anything
		return t.traced(n, model, value.Null)
	}
	for _, arg := range args {
		if arg.Kind() != value.Double || !tape.IsLong(arg.Len()) {
			continue
		}
		if i := t.whole(arg.Floats()); i >= 0 && isOperand(t.spans[i].source, c.Syntax()) {
			t.spent, t.spans[i].source = append(t.spent, i), value.Null
		}
	}
	return t.traced(n, model, c.Syntax())
}

// isOperand reports whether inner is this very argument of a call, perhaps in parentheses.
func isOperand(inner, call value.Value) bool {
	return inner.Kind() == value.Language && call.Kind() == value.Language && slices.ContainsFunc(call.Call().Args, func(arg value.Value) bool {
		return arg == inner || arg.Callee() == "(" && isOperand(inner, arg)
	})
}

// spanOf returns the position of the span that holds a serial number.
func (t *tracer) spanOf(serial int) int {
	if serial >= t.next {
		panic(value.Errorf("a value from an earlier evaluation of the function was used again"))
	}
	return sort.Search(len(t.spans), func(i int) bool { return t.spans[i].first > serial }) - 1
}

// whole returns the position of the span that data is, if it is just what traced returned, or -1.
func (t *tracer) whole(data []float64) int {
	if len(data) == 0 || !isToken(data[0]) {
		return -1
	}
	i := t.spanOf(serialOf(data[0]))
	if s := &t.spans[i]; s.node.Len() == len(data) && (len(data) == 1 || &data[0] == &s.tokens[0]) {
		return i
	}
	return -1
}

func isTraced(v value.Value) bool {
	switch {
	case v.IsList():
		return slices.ContainsFunc(v.Elems(), isTraced)
	case v.Kind() != value.Double || v.Len() == 0:
		return false
	case v.Len() == 1:
		return isToken(v.FloatAt(0))
	}
	data := v.Floats()
	return isToken(data[0]) || math.IsNaN(rmath.Dot(data, data)) && slices.ContainsFunc(data, isToken)
}
