package maths

import (
	"math"
	"slices"

	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const summaryFormals = "..., na.rm = FALSE"

var reductions = []rt.Builtin{
	{
		Name: "sum", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Adds up all the numbers.", Example: "sum(1:10)",
		Fn: sum, Reduce: &rt.Reduction{
			Of:   func(total rmath.Accumulator, n int) float64 { return unlessResidue(total, n, total.Value()) },
			Kind: func(operand value.Kind) value.Kind { return max(operand, value.Integer) },
		},
	},
	{
		Name: "prod", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Multiplies all the numbers together.", Example: "prod(1:5)",
		Fn: product,
	},
	{
		Name: "mean", Formals: "x, trim = 0, na.rm = FALSE, ...", Flags: rt.Generic | rt.Pure,
		Help: "Gives the average.", Example: "mean(c(1, 2, 6))",
		Fn: mean, Reduce: &rt.Reduction{
			Of:   func(total rmath.Accumulator, n int) float64 { return unlessResidue(total, n, total.Over(float64(n))) },
			Kind: func(value.Kind) value.Kind { return value.Double },
		},
	},
	{
		Name: "any", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Tells whether any value is true.", Example: "any(1:3 > 2)",
		Fn:     func(c *rt.Call) value.Value { return findFlag(c, 1) },
		Reduce: countOfTrue(func(count, _ int) bool { return count > 0 }),
	},
	{
		Name: "all", Formals: summaryFormals, Flags: rt.Primitive | rt.Pure, Group: "Summary",
		Help: "Tells whether every value is true.", Example: "all(1:3 > 0)",
		Fn:     func(c *rt.Call) value.Value { return findFlag(c, 0) },
		Reduce: countOfTrue(func(count, n int) bool { return count == n }),
	},
}

// unlessResidue declines a fused sum whose terms cancelled, since it must be added up again.
func unlessResidue(total rmath.Accumulator, n int, result float64) float64 {
	if total.IsResidue(n) {
		return math.NaN()
	}
	return result
}

// countOfTrue is the reduction of logicals that tests how many of them are true.
func countOfTrue(holds func(count, n int) bool) *rt.Reduction {
	return &rt.Reduction{
		Of: func(total rmath.Accumulator, n int) float64 {
			return float64(value.BoolToInt(holds(int(total.Value()), n)))
		},
		Kind: func(operand value.Kind) value.Kind {
			if operand != value.Logical {
				return value.Nil
			}
			return operand
		},
	}
}

func invalidType(x value.Value) *value.Fault {
	kind := x.Kind().String()
	if x.IsFunction() {
		kind = "closure"
	}
	return value.Errorf("invalid 'type' (%s) of argument", kind)
}

func withoutNA(x value.Value) value.Value {
	switch {
	case !x.HasNA():
		return x
	case x.Kind() == value.Double:
		return value.Floats(moments.Known(x.Floats()))
	}
	known, _ := x.TakeWhere(value.Map(x.NAFlags(), func(flag int32) int32 { return 1 - flag }))
	return known
}

// pooled returns everything in the dots as one vector, of a kind no higher than highest.
func pooled(c *rt.Call, highest value.Kind) value.Value {
	for i := range c.DotCount() {
		if x := c.Dot(i); x.Kind() > highest || x.Kind() == value.Raw {
			panic(invalidType(x))
		}
	}
	var all value.Value
	if c.DotCount() == 1 {
		all = c.Dot(0)
	} else {
		all = vec.Concat(c, c.Dots().Values)
	}
	if c.Bool("na.rm") {
		return withoutNA(all)
	}
	return all
}

func sumInts(x value.Value) (total int, known bool) {
	data := x.Ints()
	if x.Kind() == value.Logical {
		total, hasNA := rmath.Tally(data)
		return total, !hasNA
	}
	for rest := data; len(rest) >= 4; rest = rest[4:] {
		total += int(rest[0]) + int(rest[1]) + int(rest[2]) + int(rest[3])
	}
	for _, n := range data[len(data)&^3:] {
		total += int(n)
	}
	return total, !value.HasNAInt(data)
}

func sum(c *rt.Call) value.Value {
	switch x := pooled(c, value.Complex); x.Kind() {
	case value.Double:
		return value.Float(rmath.Sum(x.Floats()))
	case value.Complex:
		return complexScalar(sumComplexes(x.Complexes()))
	default:
		if total, known := sumInts(x); known {
			return value.Int(total)
		}
		return value.Int32(value.NAInt)
	}
}

func complexScalar(z complex128) value.Value { return value.Complexes([]complex128{z}) }

func sumComplexes(data []complex128) complex128 {
	var re, im rmath.Accumulator
	for _, z := range data {
		re.Add(real(z))
		im.Add(imag(z))
	}
	return complex(re.Value(), im.Value())
}

func product(c *rt.Call) value.Value {
	x := pooled(c, value.Complex)
	if x.Kind() == value.Complex {
		total := complex(1, 0)
		for _, z := range x.Complexes() {
			total *= z
		}
		return complexScalar(total)
	}
	total := rmath.NewProduct()
	total.TimesAll(x.Floats(), nil)
	return value.Float(total.Value())
}

func mean(c *rt.Call) value.Value {
	x := c.At(0)
	if !x.IsNumber() && x.Kind() != value.Complex || x.IsFactor() {
		c.Warn("argument is not numeric or logical: returning NA")
		return value.Float(value.NAFloat)
	}
	if c.DotCount() > 0 {
		noteIgnored(c)
	}
	if c.At(2).Kind() != value.Logical {
		c.Note("mean() leaves out missing values only for na.rm = TRUE, written without quotes")
	} else if c.At(2) != value.False && c.Bool("na.rm") {
		x = withoutNA(x)
	}
	switch {
	case x.Kind() == value.Complex:
		return complexScalar(sumComplexes(x.Complexes()) / complex(float64(x.Len()), 0))
	case c.Has("trim"):
		return value.Float(trimmedMean(c, x.Floats()))
	case x.Kind() == value.Double:
		return value.Float(rmath.Mean(x.Floats()))
	}
	if total, known := sumInts(x); known {
		return value.Float(float64(total) / float64(x.Len()))
	}
	return value.Float(value.NAFloat)
}

func noteIgnored(c *rt.Call) {
	if name := c.DotExprs().Name(0); name != "" && c.Syntax().Callee() == "mean" {
		c.Note("mean() has no argument '%s', so it was ignored", name)
	}
}

func trimmedMean(c *rt.Call, data []float64) float64 {
	if trim := c.Arg("trim"); !trim.IsNumber() || trim.Len() != 1 || trim.Kind() == value.Logical {
		panic(value.Errorf("'trim' must be numeric of length one"))
	}
	trim, n := c.Float("trim"), len(data)
	if trim >= 1 && n == 1 {
		c.Note("mean() averages only its first argument; for several numbers write mean(c(...))")
	}
	if !(trim > 0) || n == 0 || rmath.HasNaN(data) {
		return rmath.Mean(data)
	}
	sorted, cut := heap.Clone(data), min(int(float64(n)*min(trim, 0.5)), (n-1)/2)
	order.SortFloats(sorted)
	return rmath.Mean(sorted[cut : n-cut])
}

// findFlag is any when the decisive flag is 1, and all when it is 0.
func findFlag(c *rt.Call, decisive int32) value.Value {
	answer := 1 - decisive
	for i := range c.DotCount() {
		x := c.Dot(i)
		if x.Len() > 0 && x.Kind() > value.Integer {
			if !x.IsVector() {
				panic(invalidType(x))
			}
			c.Warn("coercing argument of type '%s' to logical", x.Kind())
		}
		flags := vec.As(c, x, value.Logical).Ints()
		if slices.Contains(flags, decisive) {
			return value.Lgl(decisive)
		}
		if !c.Bool("na.rm") && slices.Contains(flags, value.NAInt) {
			answer = value.NAInt
		}
	}
	return value.Lgl(answer)
}
