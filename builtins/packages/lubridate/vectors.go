package lubridate

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// spanVectors keep the parallel vectors of periods and intervals in step.
var spanVectors = []rt.Builtin{
	{
		Name: "[." + spanClass, Aliases: "[[." + spanClass + " rep." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Selects or repeats spans of time.",
		Fn: func(c *rt.Call) value.Value {
			return byPart(c.At(0), func(part func(value.Value) value.Value) value.Value {
				return c.DoWith(c.Generic(), value.Of(part(c.At(0))).Join(c.Dots()))
			})
		},
	},
	{
		Name: "c." + spanClass, Formals: "...", Flags: rt.Method, Help: "Joins spans of time of one kind.",
		Fn: func(c *rt.Call) value.Value {
			spans := c.Dots().Values
			if len(spans) == 0 || slices.ContainsFunc(spans, func(x value.Value) bool { return x.Class()[0] != spans[0].Class()[0] }) {
				panic(c.Unsupported("different kinds of value as the arguments"))
			}
			return byPart(spans[0], func(part func(value.Value) value.Value) value.Value { return c.Do("c", value.Map(spans, part)...) })
		},
	},
	{
		Name: "Summary." + spanClass, Formals: "..., na.rm = FALSE", Flags: rt.Method, Help: "Summarises the seconds in spans of time.",
		Fn: func(c *rt.Call) value.Value {
			seconds := value.Map(c.Dots().Values, func(x value.Value) value.Value { return value.Floats(secondsOf(c, x)) })
			out := c.DoWith(c.Generic(), value.Of(seconds...).With("na.rm", c.Arg("na.rm")))
			if c.Dot(0).Inherits("Period") && out.Kind() == value.Double {
				return asSpan(out, "Period")
			}
			return out
		},
	},
	{
		Name: "[<-." + spanClass, Aliases: "[[<-." + spanClass, Formals: "x, i, value", Flags: rt.Method, Help: "Replaces some spans of time.",
		Fn: func(c *rt.Call) value.Value {
			x, given := c.At(0), c.Arg("value")
			if frame.IsBlank(given) {
				given = frame.Blank(c, x, given.Len())
			} else if !given.IsObject() {
				given = asSpan(value.Floats(secondsOf(c, given)), x.Class()[0])
			}
			sources := c.DoWith(c.Generic(), value.Of(vec.Sequence(x.Len()), c.Opt("i")).With("value", c.Do("+", vec.Sequence(given.Len()), value.Int(x.Len()))))
			return c.Do("[", c.Do("c", x, given), sources)
		},
	},
	{
		Name: "duplicated." + spanClass, Aliases: "unique." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Finds or removes repeated spans of time.",
		Fn: func(c *rt.Call) value.Value {
			repeats := c.DoWith("duplicated", value.Of(spanTexts(c, c.At(0))).Join(c.Dots()))
			if c.Generic() == "duplicated" {
				return repeats
			} else if c.At(0).Inherits("Duration") {
				return c.Do("as.numeric", c.Do("[", c.At(0), vec.Not(repeats)))
			}
			return c.Do("[", c.At(0), vec.Not(repeats))
		},
	},
	{
		Name: "as.list." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Puts each span of time in an element of a list.",
		Fn: func(c *rt.Call) value.Value {
			return value.ListOf(value.Map(vec.Positions(c.At(0).Len()), func(i int) value.Value { return frame.Take(c, c.At(0), []int{i}) })...)
		},
	},
	{
		Name: "median." + spanClass, Formals: "x, na.rm = FALSE, ...", Flags: rt.Method, Help: "Gives the middle span of time.",
		Fn: func(c *rt.Call) value.Value {
			x, seconds := c.At(0), value.Floats(secondsOf(c, c.At(0))).Share()
			middle := c.Do("median", seconds, c.Arg("na.rm")).Share()
			if at := slices.Index(seconds.Floats(), middle.FloatAt(0)); at >= 0 && !x.Inherits("Duration") {
				return frame.Take(c, x, []int{at})
			} else if x.Inherits("Period") {
				return asSpan(middle, "Period")
			}
			return middle
		},
	},
	{Name: "summary." + spanClass, Formals: "object, ...", Flags: rt.Method, Help: "Summarises spans of time.", Fn: summariseSpans},
}

// byPart makes a span like model. build makes each of its parallel vectors, given a way to take
// that vector from a span.
func byPart(model value.Value, build func(part func(value.Value) value.Value) value.Value) value.Value {
	out := build(func(x value.Value) value.Value { return x.Share().Bare() })
	for _, attr := range complete(model).Attrs() {
		if attr.Name != "class" && attr.Name != "names" && attr.Name != "units" {
			out = out.WithAttr(attr.Name, build(func(x value.Value) value.Value { return complete(x).Attr(attr.Name) }))
		}
	}
	return asSpan(out, model.Class()[0])
}

// complete gives periods any counts that they have lost.
func complete(x value.Value) value.Value {
	if x.Inherits("Period") && x.Attr("second").Len() != x.Len() {
		return packPeriods(periodsOf(x))
	}
	return x
}

func summariseSpans(c *rt.Call) value.Value {
	x := c.At(0)
	if x.Inherits("Interval") {
		start, end := endsOf(c, x)
		ends := c.Do("format", c.DoWith("range", value.Of(start, end).With("na.rm", value.True)))
		return vec.Concat(c, []value.Value{value.Int(x.Len()), ends, c.Do("lubridate::tz", start)}).
			WithNames([]string{"Intervals", "Earliest endpoint", "Latest endpoint", "Time zone"})
	}
	numbers := c.Do("summary", value.Floats(secondsOf(c, x)))
	texts := spanTexts(c, asSpan(numbers.Slice(0, 6), x.Class()[0]))
	return vec.Concat(c, []value.Value{texts, numbers.Slice(6, numbers.Len())}).WithNames(numbers.Names())
}
