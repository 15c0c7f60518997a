package vectors

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var sequences = []rt.Builtin{
	{
		Name: "seq", First: rt.FirstWritten + " length.out along.with", Aliases: "seq.int", Formals: "from = 1, to = 1, by = ((to - from)/(length.out - 1)), length.out = NULL, along.with = NULL, ...", Flags: rt.Generic | rt.Pure,
		Help: "Makes a regular sequence of numbers.", Example: "seq(0, 1, by = 0.25)",
		Fn: seq,
	},
	{
		Name: "seq_len", Formals: "length.out", Flags: rt.Primitive | rt.Pure,
		Help: "Counts from 1 to n, or gives nothing for 0.", Example: "seq_len(3)",
		Counts: func(x value.Value) (int, bool) {
			n, ok := x.UnboxedNumber()
			return int(n), ok && n >= 0 && n <= value.MaxLength
		},
		Quick: func(_ *rt.Interp, args []value.Value) (value.Value, bool) {
			n, ok := rt.LastSmallCount(args, 1)
			if !ok {
				return value.Null, false
			}
			return vec.Sequence(n), true
		},
		Fn: func(c *rt.Call) value.Value {
			if c.At(0).Len() > 1 {
				c.Warn("first element used of 'length.out' argument")
			}
			if c.At(0).Len() == 0 || !(c.Float("length.out") >= 0) {
				panic(value.Errorf("argument must be coercible to non-negative integer"))
			}
			return vec.Sequence(c.Int("length.out"))
		},
	},
	{
		Name: "seq_along", Formals: "along.with", Flags: rt.Primitive | rt.Pure,
		Help: "Counts the elements of a vector off from 1.", Example: "seq_along(letters)",
		Counts: func(x value.Value) (int, bool) { return x.Len(), true },
		Fn:     func(c *rt.Call) value.Value { return vec.Sequence(lengthOf(c, c.At(0))) },
	},
	{
		Name: "sequence", Formals: "nvec, from = 1L, by = 1L, ...",
		Help: "Joins several sequences of given lengths.", Example: "sequence(c(2, 3))",
		Fn: sequence,
	},
	{
		Name: "rep", Formals: "x, times = 1, length.out = NA, each = 1, ...", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Repeats a vector or its elements.", Example: "rep(1:2, times = 3)",
		Fn: rep,
		Quick: func(_ *rt.Interp, args []value.Value) (value.Value, bool) {
			if n, ok := rt.LastSmallCount(args, 2); ok && args[0].IsUnboxed() {
				return vec.Recycle(args[0], n), true
			}
			return value.Null, false
		},
	},
	{
		Name: "rep.int", Formals: "x, times",
		Help: "Repeats a vector, or each element, without its names.", Example: "rep.int(1:2, 2:3)",
		Fn: func(c *rt.Call) value.Value { return c.Do("rep", c.At(0), c.At(1)).WithoutAttrs("names") },
	},
	{
		Name: "rep_len", Formals: "x, length.out", Flags: rt.Pure,
		Help: "Repeats a vector up to a length.", Example: "rep_len(1:2, 5)",
		Fn: func(c *rt.Call) value.Value {
			if c.At(0).IsNull() && c.Count("length.out") > 0 {
				panic(value.Errorf("attempt to replicate non-vector"))
			}
			return keepClass(vec.Recycle(c.At(0), c.Count("length.out")), c.At(0))
		},
	},
}

func seqEnd(c *rt.Call, name string) float64 {
	if c.Arg(name).Len() != 1 {
		panic(value.Errorf("'%s' must be of length 1", name))
	}
	x := c.Float(name)
	if !value.IsFinite(x) {
		panic(value.Errorf("'%s' must be a finite number", name))
	}
	return x
}

func seq(c *rt.Call) value.Value {
	if c.DotCount() > 0 && c.Name() == "seq" && c.DotExprs().Name(0) != "" {
		c.Warn("In %s :\n extra argument ‘%s’ will be disregarded", rt.Label(value.NewCall(value.Sym("seq.default"), c.Syntax().Call().Arguments())), c.DotExprs().Name(0))
	}
	length := seqLength(c)
	switch from := c.Arg("from"); {
	case length >= 0:
		return seqOfLength(c, length)
	case c.Has("by"):
		return seqBy(c, seqEnd(c, "from"), seqEnd(c, "to"))
	case !c.Has("to") && (from.Len() != 1 || !from.IsNumber() || from.Kind() == value.Logical):
		return vec.Sequence(lengthOf(c, from))
	case !c.Has("to"):
		return vec.NewRange(c, value.Int(1), value.Float(seqEnd(c, "from"))).Vector()
	}
	return vec.NewRange(c, value.Float(seqEnd(c, "from")), value.Float(seqEnd(c, "to"))).Vector()
}

// seqLength returns the length that was asked for, or -1.
func seqLength(c *rt.Call) int {
	if c.Has("along.with") {
		return lengthOf(c, c.Arg("along.with"))
	}
	if c.Arg("length.out").IsNull() {
		return -1
	}
	if c.Arg("length.out").Len() > 1 {
		c.Warn("first element used of 'length.out' argument")
	}
	length := c.Float("length.out")
	if !(length >= 0) || math.IsInf(length, 0) {
		panic(value.Errorf("'length.out' must be a non-negative number"))
	}
	return int(math.Ceil(min(length, 1<<52)))
}

func steps(from, by float64, n int) []float64 {
	out := value.Alloc[float64](n)
	for i := range out {
		out[i] = from + float64(float64(i)*by)
	}
	return out
}

func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= math.MaxInt32 }

func seqBy(c *rt.Call, from, to float64) value.Value {
	if c.Arg("by").Len() != 1 {
		panic(value.Errorf("'by' must be of length 1"))
	}
	by := c.Float("by")
	count := (to - from) / by
	switch {
	case from == to:
		return c.Arg("from").Bare()
	case !value.IsFinite(count):
		panic(value.Errorf("invalid '(to - from)/by'"))
	case count < 0:
		panic(value.Errorf("wrong sign in 'by' argument"))
	case count > value.MaxLength:
		panic(value.Errorf("'by' argument is much too small"))
	}
	const fuzz = 1e-10
	out := steps(from, by, int(count+fuzz)+1)
	if last := &out[len(out)-1]; by > 0 && *last > to || by < 0 && *last < to {
		*last = to
	}
	if c.Arg("by").Kind() == value.Integer && c.Arg("from").Kind() == value.Integer {
		return vec.As(c, value.Floats(out), value.Integer)
	}
	return value.Floats(out)
}

func seqOfLength(c *rt.Call, n int) value.Value {
	hasFrom, hasTo, hasBy := c.Has("from"), c.Has("to"), c.Has("by")
	from, to, by := seqEnd(c, "from"), seqEnd(c, "to"), 1.0
	switch {
	case n == 0:
		return value.Ints(nil)
	case hasFrom && hasTo && hasBy:
		panic(value.Errorf("too many arguments"))
	case hasBy:
		by = seqEnd(c, "by")
	case hasFrom && hasTo:
		by = (to - from) / float64(max(n-1, 1))
	}
	out := steps(from, by, n)
	if hasTo && !hasFrom {
		out = steps(to, -by, n)
		slices.Reverse(out)
	} else if hasTo && n > 1 {
		out[n-1] = to
	}
	if isWhole(out[0]) && isWhole(by) && isWhole(out[n-1]) && (!hasFrom || !hasTo) && onlyIntegers(c, "from", "to", "by") {
		return vec.As(c, value.Floats(out), value.Integer)
	}
	return value.Floats(out)
}

// onlyIntegers reports whether those of the arguments that were given are all integers.
func onlyIntegers(c *rt.Call, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return c.Has(name) && c.Arg(name).Kind() != value.Integer })
}

func sequence(c *rt.Call) value.Value {
	from, by := c.Floats("from"), c.Floats("by")
	counts, total := c.Floats("nvec"), 0.0
	for _, n := range counts {
		if total += math.Trunc(n); !(n >= 0) || len(from) == 0 || len(by) == 0 {
			panic(value.Errorf("'nvec' must be a vector of non-negative integers"))
		}
	}
	out := value.AllocUnset[int32](int(min(total, 1<<60)))[:0]
	for i, n := range counts {
		start, step, at := from[i%len(from)], by[i%len(by)], 0.0
		run := out[len(out):][:int(n)]
		for k := range run {
			run[k] = value.FloatToInt(start + float64(at*step))
			at++
		}
		out = out[:len(out)+len(run)]
	}
	return value.Ints(out)
}

// keptClasses are those for which R or a package has methods of rep and unique that keep the class.
var keptClasses = []string{"factor", "Date", "POSIXct", "difftime", "roman", "numeric_version", "vctrs_vctr", "lubridate_span"}

// keepClass gives out the class of x, and the attributes that go with it, if it is one of keptClasses.
func keepClass(out, x value.Value) value.Value {
	if !x.IsObject() || x.IsList() || !slices.ContainsFunc(keptClasses, x.Inherits) {
		return out
	}
	for _, attr := range x.Attrs() {
		if attr.Name != "names" {
			out = out.WithAttr(attr.Name, attr.Value)
		}
	}
	return out
}

func rep(c *rt.Call) value.Value {
	x := c.Arg("x")
	if !x.IsVector() && !x.IsNull() {
		panic(value.Errorf("attempt to replicate an object of type '%s'", c.Do("typeof", x).Strings()[0]))
	}
	if x.IsNull() {
		return x
	}
	out := repeated(c, x)
	if names := x.NamesValue(); !names.IsNull() {
		out = out.WithAttr("names", repeated(c, names))
	}
	return keepClass(out, x)
}

// repeated returns the bare elements of x under the arguments each, times and length.out.
func repeated(c *rt.Call, x value.Value) value.Value {
	if c.Has("each") {
		if c.Arg("each").Len() > 1 {
			c.Warn("first element used of 'each' argument")
		}
		x = repeatEach(x, []float64{c.Float("each")}, "each")
	}
	if c.Has("length.out") && !math.IsNaN(c.Float("length.out")) {
		return recycle(x, float64(c.Count("length.out")))
	}
	times := vec.Floats(c, c.Arg("times"))
	if len(times) == 1 && times[0] >= 0 {
		return recycle(x, float64(x.Len())*math.Trunc(times[0]))
	}
	if x.Len() == 0 && len(times) > 1 {
		return x.Take(nil)
	}
	if len(times) != x.Len() {
		panic(rt.Invalid("times"))
	}
	return repeatEach(x, times, "times")
}

func recycle(x value.Value, n float64) value.Value { return vec.Recycle(x, int(min(n, 1<<60))) }

func repeatEach(x value.Value, times []float64, argument string) value.Value {
	total := 0.0
	for _, n := range times[:min(len(times), x.Len())] {
		if total += math.Trunc(n); !(n >= 0) {
			panic(rt.Invalid(argument))
		}
	}
	if len(times) == 1 {
		total *= float64(x.Len())
	}
	return x.RepeatEach(times, int(min(total, 1<<60)))
}
