package distributions

import (
	"math"

	"mlr/builtins/internal/rng"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// drawCount reads the first argument of an r function: a number, or a vector whose length is taken.
func drawCount(c *rt.Call) int {
	n := c.At(0)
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

func (f *family) quickGenerate(in *rt.Interp, args []value.Value) (value.Value, bool) {
	v, ok := f.quickParameters(args)
	if !ok || args[0] != value.Float(1) && args[0] != value.Int(1) {
		return value.Null, false
	}
	// An invalid parameter draws nothing, so declining leaves the stream as it was.
	x := f.draw(rng.Of(in), v)
	if f.counts && x <= math.MaxInt32 {
		return value.Int(int(x)), true
	}
	return value.Float(x), !math.IsNaN(x)
}

func (f *family) generate(c *rt.Call) value.Value {
	n := drawCount(c)
	l, args := f.parameters(c)
	in := operands{unused, unused, unused, unused}
	for i := 1; i <= f.arityOf(l); i++ {
		if !args[i].IsNumber() || args[i].IsFactor() {
			panic(value.Errorf("invalid arguments"))
		}
		if in[i] = args[i].Floats(); len(in[i]) == 0 {
			in[i] = []float64{value.NAFloat}
		}
	}
	if l.compose != nil {
		return value.Floats(l.compose(c, n, in))
	}
	return packDraws(l.generate(c, n, in), f.counts && l != f.alternative) // R's rnbinom gives doubles for mu
}

// generate makes n draws, recycling the parameters.
func (l *law) generate(c *rt.Call, n int, in operands) []float64 {
	const batch = 1 << 16
	out, stream, invalid := value.Alloc[float64](n), rng.Of(c.Interp), false
	constant := len(in[1]) == 1 && len(in[2]) == 1 && len(in[3]) == 1 && in.params(0).isKnown()
	for from := 0; from < n; from += batch {
		c.Poll()
		part := out[from:min(n, from+batch)]
		if constant && l.fill != nil {
			l.fill(stream, part, in.params(0))
			invalid = math.IsNaN(part[0])
			continue
		}
		window := in.window(from, from+len(part))
		for i := range part {
			if v := window.params(i); v.isKnown() {
				part[i] = l.draw(stream, v)
			} else {
				part[i] = math.NaN()
			}
			invalid = invalid || math.IsNaN(part[i])
		}
	}
	if invalid {
		c.Warn("NAs produced")
	}
	return out
}

// packDraws returns counts as integers, unless one is too large.
func packDraws(draws []float64, counts bool) value.Value {
	if !counts {
		return value.Floats(draws)
	}
	ints := make([]int32, len(draws))
	for i, x := range draws {
		if x > math.MaxInt32 {
			return value.Floats(draws)
		}
		ints[i] = value.FloatToInt(x)
	}
	return value.Ints(ints)
}
