package lubridate

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// spanClass is shared by periods, durations and intervals. Their methods hang on it, so that a
// user's own class named Period or Interval is left alone.
const spanClass = "lubridate_span"

var durations = []rt.Builtin{
	{
		Name: "ddays", Aliases: "dyears dmonths dweeks dhours dminutes dseconds", Formals: "x = 1",
		Help: "Makes durations, which are exact numbers of seconds.", Example: "lubridate::ddays(2)",
		Fn: func(c *rt.Call) value.Value { return durationOf(periodsIn(c.Floats("x"), c.Name()[1:])) },
	},
	{
		Name: "duration", Formals: `num = NULL, units = "seconds", ...`,
		Help: "Makes a duration from counts of units.", Example: `lubridate::duration(90, "minutes")`,
		Fn: func(c *rt.Call) value.Value { return durationOf(periodsGiven(c)) },
	},
	{
		Name: "as.duration", Formals: "x, ...",
		Help: "Turns seconds or another span of time into durations.", Example: "lubridate::as.duration(90)",
		Fn: func(c *rt.Call) value.Value { return asDuration(value.Floats(secondsOf(c, c.At(0)))) },
	},
}

var spanMethods = []rt.Builtin{
	{
		Name: "Arith." + spanClass, Formals: "e1, e2, operator", Flags: rt.Method,
		Help: "Does the work of an operator on a span of time. For a sign, e2 is NULL.",
		Fn:   func(c *rt.Call) value.Value { return operate(c, c.Str("operator"), c.At(0), c.At(1)) },
	},
	{
		Name: "format." + spanClass, Aliases: "as.character." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Writes spans of time.",
		Fn: func(c *rt.Call) value.Value { return spanTexts(c, c.At(0)) },
	},
	{
		Name: "print." + spanClass, Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints spans of time.",
		Fn: func(c *rt.Call) value.Value {
			c.DoWith("print", value.Of(spanTexts(c, c.At(0))).With("quote", value.Bool(!c.At(0).Inherits("Interval"))))
			return c.At(0)
		},
	},
	{
		Name: "as.double." + spanClass, Aliases: "as.numeric." + spanClass, Formals: `x, units = "secs", ...`, Flags: rt.Method, Help: "Measures spans of time in a unit.",
		Fn: func(c *rt.Call) value.Value {
			return value.Floats(measured(c, value.Floats(secondsOf(c, c.At(0))), []period{onePeriod(c.Str("units"))}))
		},
	},
	{
		Name: "mean." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Averages the seconds in spans of time.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("mean", value.Of(value.Floats(secondsOf(c, c.At(0)))).Join(c.Dots()))
		},
	},
	{
		Name: "as.integer." + spanClass, Aliases: "cumsum." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Counts or accumulates the seconds in spans of time.",
		Fn: func(c *rt.Call) value.Value { return c.Do(c.Generic(), value.Floats(secondsOf(c, c.At(0)))) },
	},
	{
		Name: "diff." + spanClass, Formals: "x, ...", Flags: rt.Method, Help: "Gives the differences between the lengths of spans of time.",
		Fn: func(c *rt.Call) value.Value {
			return asDuration(c.DoWith("diff", value.Of(value.Floats(secondsOf(c, c.At(0)))).Join(c.Dots())))
		},
	},
	{
		Name: "xtfrm." + spanClass, Formals: "x", Flags: rt.Method, Help: "Orders spans of time by their lengths.",
		Fn: func(c *rt.Call) value.Value { return value.Floats(secondsOf(c, c.At(0))) },
	},
}

// zip returns f of the pairs of elements, with the shorter slice recycled.
func zip[A, B, C any](as []A, bs []B, f func(A, B) C) []C {
	out := make([]C, max(len(as), len(bs))*min(len(as), len(bs), 1))
	for i := range out {
		out[i] = f(as[i%len(as)], bs[i%len(bs)])
	}
	return out
}

// asSpan gives seconds the class of a span. As a difftime it leaves arithmetic with dates to their
// method, which hands it back to this package.
func asSpan(seconds value.Value, class string) value.Value {
	return seconds.WithAttr("units", value.Str("secs")).WithClass(class, spanClass, "difftime")
}

func asDuration(seconds value.Value) value.Value { return asSpan(seconds, "Duration") }

func durationOf(ps []period) value.Value {
	return asDuration(value.Floats(value.Map(ps, period.seconds)))
}

// secondsOf returns the lengths of any kind of span in a new slice. Numbers are seconds already.
func secondsOf(c *rt.Call, x value.Value) []float64 {
	switch {
	case !x.IsNumber() || isMoment(x):
		panic(value.Errorf("Incompatible classes: <%s> is not a span of time", x.Class()[0]))
	case x.Inherits("difftime") && !x.Inherits(spanClass):
		x = c.DoWith("as.numeric", value.Of(x).With("units", value.Str("secs")))
	}
	return slices.Clone(x.Floats())
}

func isMoment(x value.Value) bool { return x.Inherits("Date") || x.Inherits("POSIXt") }

// number writes x to 15 digits. Adding zero clears the sign of a negative zero.
func number(x float64) string { return strconv.FormatFloat(x+0, 'g', 15, 64) }

func durationText(seconds float64) string {
	if math.IsNaN(seconds) {
		return value.NAString
	}
	for _, unit := range []string{"years", "weeks", "days", "hours", "minutes"} {
		if count := seconds / onePeriod(unit).seconds(); math.Abs(count) >= 1 {
			return number(seconds) + "s (~" + number(math.Round(count*100)/100) + " " + unit + ")"
		}
	}
	return number(seconds) + "s"
}

func spanTexts(c *rt.Call, x value.Value) value.Value {
	switch {
	case x.Inherits("Period"):
		return value.Strings(value.Map(periodsOf(x), period.String))
	case x.Inherits("Interval"):
		start, end := endsOf(c, x)
		texts := func(times value.Value) []string {
			return c.DoWith("format", value.Of(times).With("usetz", value.True)).Strings()
		}
		return value.Strings(zip(texts(start), texts(end), func(from, to string) string { return format.ShowNA(from, "NA") + "--" + format.ShowNA(to, "NA") }))
	}
	return value.Strings(value.Map(secondsOf(c, x), durationText))
}

func operate(c *rt.Call, op string, a, b value.Value) value.Value {
	switch {
	case b.IsNull() && (op == "-" || op == "+"):
		return operate(c, "*", a, c.Do(op, value.Float(1)))
	case op == "+" && isMoment(b) && !isMoment(a), op == "*" && !a.Inherits(spanClass) && b.Inherits(spanClass):
		return operate(c, op, b, a)
	case op == "-" && (isMoment(a) || a.Inherits("Period")) && b.Inherits(spanClass):
		return operate(c, "+", a, operate(c, "-", b, value.Null))
	case op == "+" && isMoment(a):
		return later(c, a, b)
	case op == "+" && a.Inherits("Period") && b.Inherits("Period"):
		return packPeriods(zip(periodsOf(a), periodsOf(b), period.plus))
	case (op == "+" || op == "-") && a.Inherits("Period") && !b.IsObject():
		return operate(c, op, a, packPeriods(periodsIn(secondsOf(c, b), "second")))
	case op == "*" && a.Inherits("Period") && !b.IsObject():
		return packPeriods(zip(periodsOf(a), secondsOf(c, b), period.times))
	case (op == "*" || op == "/") && a.Inherits("Interval") && !b.IsObject():
		lengths := c.Do(op, value.Floats(secondsOf(c, a)), b)
		return packIntervals(lengths, c.Do("rep_len", a.Attr("start"), value.Int(lengths.Len())))
	case op == "/" && b.Inherits("Period"):
		return value.Floats(measured(c, a, periodsOf(b)))
	case op == "%/%" && b.IsObject():
		return c.Do("trunc", operate(c, "/", a, b))
	}
	out := c.Do(op, value.Floats(secondsOf(c, a)), value.Floats(secondsOf(c, b)))
	if out.Kind() == value.Logical || op == "/" && b.IsObject() {
		return out
	} else if a.Inherits("Period") || b.Inherits("Period") || a.Inherits("Interval") || b.Inherits("Interval") {
		panic(value.Errorf("mlr does not support <%s> %s <%s>", a.Class()[0], op, b.Class()[0]))
	}
	return asDuration(out)
}

// later adds a period or duration to dates or times. Dates stay dates while whole days are added.
func later(c *rt.Call, x, by value.Value) value.Value {
	if by.Inherits("Period") {
		return shifted(c, x, periodsOf(by), false)
	}
	seconds := secondsOf(c, by)
	out := c.Do("+", instants(c, x), value.Nums(seconds...))
	if x.Inherits("Date") && !slices.ContainsFunc(seconds, func(s float64) bool { return math.Abs(math.Mod(s, calendar.SecondsPerDay)) > 0 }) {
		return calendar.Of(c, out).Dates()
	}
	return out
}
