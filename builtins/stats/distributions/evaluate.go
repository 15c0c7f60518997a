package distributions

import (
	"math"
	"slices"

	"mlr/builtins/internal/dist"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

type kind uint8

const (
	density kind = iota
	probability
	quantile
)

// A query is which of a law's functions is wanted, and in what form.
type query struct {
	kind kind
	dist.Tail
	ofCounts bool
}

func (f *family) readQuery(c *rt.Call, kind kind) query {
	if kind == density {
		if log := c.At(f.formalCount() + 1); log == value.True || log == value.False {
			return query{kind, dist.Tail{Log: log == value.True}, f.counts}
		}
		return query{kind, dist.Tail{Log: c.Bool("log")}, f.counts}
	}
	return query{kind, dist.Tail{Upper: !c.Bool("lower.tail"), Log: c.Bool("log.p")}, f.counts}
}

func (l *law) at(q query, x float64, v params) float64 {
	switch q.kind {
	case density:
		return l.density(x, v, q.Log)
	case probability:
		return l.cdf(x, v, q.Tail)
	}
	return l.quantile(x, v, q.Tail)
}

// scalar evaluates the law at scalars, and declines if there is anything to warn of.
func (f *family) scalar(l *law, q query, first value.Value, v params) (value.Value, bool) {
	x, ok := first.UnboxedNumber()
	if !ok || math.IsNaN(x+v.a+v.b+v.c) || f.counts && q.kind == density && x != math.Floor(x) {
		return value.Null, false
	}
	y := l.at(q, x, v)
	return value.Float(y), !math.IsNaN(y)
}

// scalarParameters returns the parameters if all that are given are unboxed numbers.
func scalarParameters(args *[4]value.Value, count int) (params, bool) {
	var v [4]float64
	for i := 1; i <= count; i++ {
		x, ok := args[i].UnboxedNumber()
		if !ok {
			return params{}, false
		}
		v[i] = x
	}
	return params{v[1], v[2], v[3]}, true
}

func (f *family) formalCount() int {
	if f.alternative != nil {
		return f.arity + 1
	}
	return f.arity
}

// arityOf returns the number of parameters of one of the family's laws.
func (f *family) arityOf(l *law) int {
	if l == f.alternative && f.replaces == "" {
		return f.arity + 1
	}
	return f.arity
}

func (f *family) evaluate(c *rt.Call, kind kind) value.Value {
	l, args := f.parameters(c)
	args[0] = c.At(0)
	q := f.readQuery(c, kind)
	if v, ok := scalarParameters(&args, f.arityOf(l)); ok {
		if result, ok := f.scalar(l, q, args[0], v); ok {
			return result
		}
	}
	result := l.evaluate(c, q, args[:f.arityOf(l)+1])
	if f.counts && kind == density && args[0].Kind() == value.Double {
		for _, x := range args[0].Floats() {
			if x != math.Floor(x) && dist.IsFractional(x) {
				c.Warn("non-integer x = %f", x)
			}
		}
	}
	return result
}

// evaluate applies the law under R's rules for recycling, missing values and attributes.
func (l *law) evaluate(c *rt.Call, q query, args []value.Value) value.Value {
	in, model := operands{unused, unused, unused, unused}, args[0]
	for i, arg := range args {
		if !arg.IsNumber() || arg.IsFactor() {
			panic(value.Errorf("Non-numeric argument to mathematical function"))
		}
		if in[i] = arg.Floats(); arg.Len() > model.Len() {
			model = arg
		}
	}
	switch {
	case args[0].Len() == 0:
		return value.New(value.Double, 0).WithAttrsOf(args[0])
	case slices.ContainsFunc(in[:], func(x []float64) bool { return len(x) == 0 }):
		return value.New(value.Double, 0)
	}
	result := value.NewUnset(value.Double, model.Len())
	if l.evaluateAll(c, q, result.Floats(), in) {
		c.Warn("NaNs produced")
	}
	return result.WithAttrsOf(model)
}

// Long vectors are evaluated in blocks that stay in the cache, and in batches between which an
// interrupt is noticed.
const (
	blockLength = 1024
	batchBlocks = 256
)

// evaluateAll fills out, and reports whether a NaN came from arguments that had none.
func (l *law) evaluateAll(c *rt.Call, q query, out []float64, in operands) bool {
	if len(out) <= blockLength {
		return l.evaluateBlock(q, out, in.window(0, len(out)))
	}
	return l.evaluateBlocks(c, q, out, in)
}

func (l *law) evaluateBlocks(c *rt.Call, q query, out []float64, in operands) bool {
	invalid := make([]bool, (len(out)+blockLength-1)/blockLength)
	for first := 0; first < len(invalid); first += batchBlocks {
		c.Poll()
		rmath.Tasks(min(batchBlocks, len(invalid)-first), func(task int) {
			from := (first + task) * blockLength
			to := min(from+blockLength, len(out))
			invalid[first+task] = l.evaluateBlock(q, out[from:to], in.window(from, to))
		})
	}
	return slices.Contains(invalid, true)
}

// window returns the operands for positions from to to: each has one element, or one for each.
func (in operands) window(from, to int) operands {
	for k, x := range in {
		switch {
		case len(x) == 1:
		case to <= len(x):
			in[k] = x[from:to]
		default:
			in[k] = make([]float64, to-from)
			for i := range in[k] {
				in[k][i] = x[(from+i)%len(x)]
			}
		}
	}
	return in
}

// at returns operand k at position i of a window.
func (in *operands) at(k, i int) float64 { return in[k][min(i, len(in[k])-1)] }

func (in *operands) params(i int) params { return params{in.at(1, i), in.at(2, i), in.at(3, i)} }

func (l *law) evaluateBlock(q query, out []float64, in operands) (invalid bool) {
	started, finished := l.startBlock(q, out, in)
	return !finished && l.finishBlock(q, out, in, started)
}

// startBlock runs the law's function for slices, if it has one that applies.
func (l *law) startBlock(q query, out []float64, in operands) (started, finished bool) {
	if q.ofCounts && q.kind == quantile {
		return l.countQuantiles(q, out, in), false
	}
	if q.ofCounts && len(in[0]) >= 32 && in.areFixed() && in.params(0).isKnown() {
		l.byCount(q, out, in)
		return true, !rmath.HasNaN(out)
	}
	if l.block == nil {
		return false, false
	}
	if len(in[0]) < len(out) { // as in pnorm(0, mu)
		in[0] = slices.Repeat(in[0], len(out))
	}
	started = l.block(q, out, in)
	return started, started && !rmath.HasNaN(out)
}

func (l *law) finishBlock(q query, out []float64, in operands, started bool) (invalid bool) {
	for i, y := range out {
		if started && !math.IsNaN(y) {
			continue
		}
		x, v := in.at(0, i), in.params(i)
		switch {
		case !math.IsNaN(x) && v.isKnown():
			out[i] = l.at(q, x, v)
			if math.IsNaN(out[i]) {
				out[i], invalid = math.NaN(), true
			}
		case value.IsNA(x) || value.IsNA(v.a) || value.IsNA(v.b) || value.IsNA(v.c):
			out[i] = value.NAFloat
		default:
			out[i] = math.NaN()
		}
	}
	return invalid
}

func (v params) isKnown() bool { return !math.IsNaN(v.a) && !math.IsNaN(v.b) && !math.IsNaN(v.c) }
