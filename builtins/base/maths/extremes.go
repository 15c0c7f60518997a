package maths

import (
	"math"
	"slices"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// direction is 1 to seek the largest and -1 the smallest.
type direction float64

const (
	largest  direction = 1
	smallest direction = -1
)

var extremes = []rt.Builtin{
	{
		Name: "max", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Gives the largest value.", Example: "max(3, 1, 4)",
		Fn: func(c *rt.Call) value.Value { return largest.of(c, pooled(c, value.Character)) }, Quick: largest.ofScalars, Pair: func(x, y float64) float64 { return keepingZero(x, max(x, y)) },
	},
	{
		Name: "min", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Gives the smallest value.", Example: "min(3, 1, 4)",
		Fn: func(c *rt.Call) value.Value { return smallest.of(c, pooled(c, value.Character)) }, Quick: smallest.ofScalars, Pair: func(x, y float64) float64 { return keepingZero(x, min(x, y)) },
	},
	{
		Name: "range", Formals: summaryFormals + ", finite = FALSE", Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Gives the smallest and largest values.", Example: "range(c(3, 1, 4))",
		Fn: valueRange,
	},
	{
		Name: "pmax", Aliases: "pmax.int", Formals: summaryFormals, Flags: rt.Pure,
		Help: "Gives the larger of several vectors, element by element.", Example: "pmax(1:5, 3)",
		Fn: largest.parallel, Kernel: largest.kernel, KeepsIntegers: true,
	},
	{
		Name: "pmin", Aliases: "pmin.int", Formals: summaryFormals, Flags: rt.Pure,
		Help: "Gives the smaller of several vectors, element by element.", Example: "pmin(1:5, 3)",
		Fn: smallest.parallel, Kernel: smallest.kernel, KeepsIntegers: true,
	},
}

// pick returns the more extreme number. NA wins over NaN, and both over any other.
func (d direction) pick(x, y float64) float64 {
	if float64(d)*y > float64(d)*x || math.IsNaN(y) && !value.IsNA(x) {
		return y
	}
	return x
}

func (d direction) pickString(x, y string) string {
	if x != value.NAString && (y == value.NAString || float64(vec.Collate(y, x)) == float64(d)) {
		return y
	}
	return x
}

func (d direction) ofScalars(_ *rt.Interp, args []value.Value) (value.Value, bool) {
	best, isDouble := math.Inf(-int(d)), false
	for _, arg := range args {
		x, ok := arg.UnboxedNumber()
		if !ok {
			return value.Null, false
		}
		best, isDouble = d.pick(best, x), isDouble || arg.Kind() == value.Double
	}
	if isDouble {
		return value.Float(best), true
	}
	return value.Int(int(best)), len(args) > 0
}

func (d direction) of(c *rt.Call, x value.Value) value.Value {
	best := math.Inf(-int(d))
	switch {
	case x.Len() == 0:
		name := map[direction]string{largest: "max; returning -Inf", smallest: "min; returning Inf"}[d]
		if x.Kind() == value.Character {
			c.Warn("no non-missing arguments, returning NA")
			return value.Str(value.NAString)
		}
		c.Warn("no non-missing arguments to %s", name)
	case x.Kind() == value.Character:
		text := x.Strings()[0]
		for _, s := range x.Strings() {
			text = d.pickString(text, s)
		}
		return value.Str(text)
	case x.Kind() == value.Double:
		for _, number := range x.Floats() {
			if !(float64(d)*number <= float64(d)*best) {
				best = d.pick(best, number)
			}
		}
	case x.Kind() == value.Complex:
		panic(invalidType(x))
	default:
		least, most := int32(math.MaxInt32), int32(value.NAInt)
		for _, n := range x.Ints() {
			least, most = min(least, n), max(most, n)
		}
		if d == smallest || least == value.NAInt {
			return value.Int32(least)
		}
		return value.Int32(most)
	}
	return value.Float(best)
}

// keepingZero prefers the first of two zeros, whatever their signs.
func keepingZero(first, extreme float64) float64 {
	if extreme == 0 && first == 0 {
		return first
	}
	return extreme
}

func valueRange(c *rt.Call) value.Value {
	var x value.Value
	if c.DotCount() == 1 && c.Dot(0).IsNumber() {
		x = c.Dot(0)
	} else {
		x = vec.Combine(c, c.Dots(), true, false)
	}
	if x.Kind() > value.Character {
		panic(invalidType(x))
	}
	if c.Bool("finite") && x.Kind() == value.Double {
		x = value.Floats(slices.DeleteFunc(slices.Clone(x.Floats()), func(v float64) bool { return !value.IsFinite(v) }))
	} else if c.Bool("na.rm") || c.Bool("finite") {
		x = withoutNA(x)
	}
	return vec.Concat(c, []value.Value{smallest.of(c, x), largest.of(c, x)})
}

func (d direction) kernel(p *rt.Pattern) *rt.Kernel {
	if p.DotCount() != 2 {
		return nil
	}
	return &rt.Kernel{
		Formals: []string{"..."}, ShapedByFirst: true,
		Scalar: func(x, y, _, _ float64) float64 { return d.pick(x, y) },
		Block:  func(dst []float64, x rt.Operands) { d.pickEach(dst, x[0], x[1]) },
	}
}

func (d direction) parallel(c *rt.Call) value.Value {
	args := c.Dots().Values
	if len(args) == 0 {
		panic(value.Errorf("no arguments"))
	}
	if frame.Is(args[0]) {
		return columnByColumn(c, args)
	}
	if args[0].Inherits("ordered") && !slices.ContainsFunc(args, func(arg value.Value) bool { return arg.Len() > args[0].Len() }) {
		return ofLevels(c, args)
	}
	args = onScaleOfFirst(c, args)
	kind, n := parallelShape(c, args)
	out := vec.Recycle(vec.As(c, args[0], max(kind, value.Double)), n)
	for _, arg := range args[1:] {
		if next := vec.As(c, arg, out.Kind()); kind == value.Character {
			vec.Zip(out.Strings(), out.Strings(), next.Strings(), skipping(c, d.pickString))
		} else if !c.Bool("na.rm") {
			d.pickEach(out.Floats(), out.Floats(), next.Floats())
		} else {
			vec.Zip(out.Floats(), out.Floats(), next.Floats(), d.pickKnown)
		}
	}
	if out = vec.As(c, out, kind); args[0].Len() == n {
		out = out.WithAttrsOf(args[0])
	} else if args[0].IsObject() && args[0].Dim() == nil && args[0].Attr("tsp").IsNull() {
		out = out.WithAttrsOf(args[0]).WithoutAttrs("names")
	}
	return out.Unbox()
}

// onScaleOfFirst converts the other arguments to the class and units of a first that is dates, times or intervals.
func onScaleOfFirst(c *rt.Call, args []value.Value) []value.Value {
	first := args[0]
	if !first.Inherits("Date") && !first.Inherits("POSIXt") && !first.Inherits("difftime") {
		return args
	}
	none := c.Do("[", calendar.AsVector(c, first), value.Int(0)).Share()
	others := value.Map(args[1:], func(arg value.Value) value.Value {
		return c.DoWith("[<-", value.Of(none, c.Do("seq_along", arg)).With("value", arg)).Share()
	})
	return append([]value.Value{calendar.AsVector(c, first)}, others...)
}

// ofLevels is parallel for an ordered factor, by the order of its levels.
func ofLevels(c *rt.Call, args []value.Value) value.Value {
	codes := value.Map(args, func(arg value.Value) value.Value { return c.Do("match", arg, args[0].Attr("levels")) })
	for i, arg := range args {
		if codes[i].HasNA() && !arg.HasNA() {
			panic(value.Errorf("an argument has a value that is not a level of the factor"))
		}
	}
	return c.DoWith(c.Name(), value.Of(codes...).With("na.rm", c.Arg("na.rm"))).WithAttrsOf(args[0])
}

// pickKnown is pick for na.rm.
func (d direction) pickKnown(x, y float64) float64 {
	return rmath.Choose(rmath.Bit(float64(d)*y > float64(d)*x)|rmath.Bit(math.IsNaN(x)) != 0, y, x)
}

// pickEach stores the pick of each pair in dst, which may be x or y.
func (d direction) pickEach(dst, x, y []float64) {
	if len(x) != len(dst) && len(x) != 1 || len(y) != len(dst) && len(y) != 1 || rmath.HasNaN(x) || rmath.HasNaN(y) {
		vec.Zip(dst, x, y, d.pick)
		return
	}
	xStep, yStep := rmath.StepMask(x), rmath.StepMask(y)
	for i := range dst {
		left, right := x[i&xStep], y[i&yStep]
		dst[i] = rmath.Choose(float64(d)*right > float64(d)*left, right, left)
	}
}

func parallelShape(c *rt.Call, args []value.Value) (kind value.Kind, n int) {
	lengths := value.Map(args, value.Value.Len)
	if kind = max(vec.CommonKind(args), value.Integer); kind == value.Complex || kind > value.Character || slices.ContainsFunc(args, value.Value.IsFactor) {
		panic(value.Errorf("invalid input type"))
	}
	if slices.Min(lengths) == 0 {
		return kind, 0
	}
	n = slices.Max(lengths)
	if slices.ContainsFunc(lengths, func(length int) bool { return n%length != 0 }) {
		c.Warn("an argument will be fractionally recycled")
	}
	return kind, n
}

// skipping makes pick pass over missing texts if na.rm asks.
func skipping(c *rt.Call, pick func(x, y string) string) func(x, y string) string {
	if !c.Bool("na.rm") {
		return pick
	}
	return func(x, y string) string {
		switch {
		case x == value.NAString:
			return y
		case y == value.NAString:
			return x
		}
		return pick(x, y)
	}
}

// columnByColumn is pmin or pmax of a data frame with others like it, or with vectors.
func columnByColumn(c *rt.Call, args []value.Value) value.Value {
	data := args[0]
	columns, n := value.Items{}.Join(data.Items()), frame.Rows(data)
	for j := range columns.Values {
		parts := value.Map(args, func(arg value.Value) value.Value {
			switch {
			case frame.Is(arg) && arg.Len() != data.Len():
				panic(value.Errorf("%s() is only defined for equally-sized data frames", c.Name()))
			case frame.Is(arg):
				return arg.At(j)
			case arg.Len() > 1:
				return vec.Recycle(arg, n*data.Len()).Slice(j*n, (j+1)*n)
			}
			return arg
		})
		columns.Values[j] = c.DoWith(c.Name(), value.Of(parts...).With("na.rm", c.Arg("na.rm")))
	}
	return frame.WithColumns(data, columns)
}
