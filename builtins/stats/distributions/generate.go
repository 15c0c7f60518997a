package distributions

import (
	"math"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// drawCount reads the first argument of an r function: a number, or a vector whose length is taken.
func drawCount(c *rt.Call) int {
	n := c.At(0)
	if n == value.Float(1) {
		return 1
	}
	if n.IsVector() && n.Len() != 1 {
		return n.Len()
	}
	if n.IsAtomic() {
		if count := vec.As(c, n, value.Double).FloatAt(0); count >= 0 && count < 1<<52 {
			return int(count)
		}
	}
	panic(value.Errorf("invalid arguments"))
}

// drawOne declines for an invalid parameter, which leaves the stream as it was.
func (f *family) drawOne(in *rt.Interp, l *law, v params) (value.Value, bool) {
	x := l.draw(rng.Of(in), v)
	if f.drawsIntegers(l) && x <= math.MaxInt32 {
		return value.Int(int(x)), true
	}
	return value.Float(x), !math.IsNaN(x)
}

func (f *family) generate(c *rt.Call) value.Value {
	n := drawCount(c)
	l, args := f.parameters(c)
	if v, ok := scalarParameters(&args, f.arityOf(l)); ok && n == 1 && l.draw != nil && v.isKnown() {
		if x, ok := f.drawOne(c.Interp, l, v); ok {
			return x
		}
	}
	in := operands{unused, unused, unused, unused}
	for i := 1; i <= f.arityOf(l); i++ {
		if !args[i].IsNumber() || args[i].IsFactor() {
			panic(value.Errorf("invalid arguments"))
		}
		if in[i] = args[i].Floats(); len(in[i]) == 0 {
			return missingDraws(c, n, f.counts)
		}
	}
	if l.compose != nil {
		return value.Floats(l.compose(c, n, in))
	}
	if f.drawsIntegers(l) {
		return l.generateCounts(c, n, in)
	}
	return l.generate(c, n, in)
}

// drawsIntegers is true of the counts, except that R's rnbinom gives doubles for mu.
func (f *family) drawsIntegers(l *law) bool { return f.counts && l != f.alternative }

// missingDraws is the result when a parameter is empty.
func missingDraws(c *rt.Call, n int, counts bool) value.Value {
	if n > 0 {
		c.Warn("NAs produced")
	}
	if counts {
		return value.NewNA(value.Integer, n)
	}
	return value.NewNA(value.Double, n)
}

// drawBatch is the number of draws between looks for an interrupt.
const drawBatch = 1 << 16

// generate makes n draws, recycling the parameters.
func (l *law) generate(c *rt.Call, n int, in operands) value.Value {
	out := c.NewUnset(value.Double, n)
	l.drawBatches(c, n, in, func(from, to int) []float64 { return out.Floats()[from:to] }, func(int, []float64) {})
	return out
}

// generateCounts is generate for draws that are integers, unless one is too large.
func (l *law) generateCounts(c *rt.Call, n int, in operands) value.Value {
	counts, buffer := value.AllocUnset[int32](n), heap.Unset[float64](min(n, drawBatch))
	var wide []float64
	l.drawBatches(c, n, in, func(from, to int) []float64 { return buffer[:to-from] }, func(from int, draws []float64) {
		if rmath.Narrow(counts[from:], draws); wide == nil && !value.HasNAInt(counts[from:][:len(draws)]) {
			return
		}
		for i, x := range draws {
			if x <= math.MaxInt32 {
				counts[from+i] = int32(x)
			} else if counts[from+i] = value.NAInt; wide == nil && !math.IsNaN(x) {
				wide = value.Map(counts, value.IntToFloat)
			}
		}
		if wide != nil {
			for i, x := range draws {
				if !math.IsNaN(x) {
					wide[from+i] = x
				} else {
					wide[from+i] = value.NAFloat
				}
			}
		}
	})
	if wide != nil {
		return value.Floats(wide)
	}
	return value.Ints(counts)
}

// drawBatches fills the space for each batch in turn, and hands it to done.
func (l *law) drawBatches(c *rt.Call, n int, in operands, space func(from, to int) []float64, done func(from int, draws []float64)) {
	stream, invalid := rng.Of(c.Interp), false
	constant := len(in[1]) == 1 && len(in[2]) == 1 && len(in[3]) == 1 && in.params(0).isKnown()
	for from := 0; from < n; from += drawBatch {
		c.Poll()
		part := space(from, min(n, from+drawBatch))
		if constant && l.fill != nil {
			l.fill(stream, part, in.params(0))
			invalid = math.IsNaN(part[0])
		} else if l.drawEach(stream, part, in.window(from, from+len(part))) {
			invalid = true
		}
		done(from, part)
	}
	if invalid {
		c.Warn("NAs produced")
	}
}

func (l *law) drawEach(stream *rng.Stream, out []float64, window operands) (invalid bool) {
	if l.fillEach != nil && l.fillEach(stream, out, window) {
		return false
	}
	a, b, c := window[1], window[2], window[3]
	aMask, bMask, cMask := rmath.StepMask(a), rmath.StepMask(b), rmath.StepMask(c)
	for i := range out {
		if v := (params{a[i&aMask], b[i&bMask], c[i&cMask]}); v.isKnown() {
			out[i] = l.draw(stream, v)
		} else {
			out[i] = math.NaN()
		}
	}
	return rmath.HasNaN(out)
}
