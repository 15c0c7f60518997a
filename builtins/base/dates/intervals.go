package dates

import (
	"math"
	"slices"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var intervals = []rt.Builtin{
	{
		Name: "difftime", Formals: `time1, time2, tz, units = c("auto", "secs", "mins", "hours", "days", "weeks")`,
		Help: "Returns the interval from one time to another.", Example: `difftime(as.Date("2024-03-01"), as.Date("2024-01-01"), units = "weeks")`,
		Fn: func(c *rt.Call) value.Value {
			instants := func(name string) value.Value {
				if c.Has("tz") {
					return c.Do("as.POSIXct", c.Arg(name), c.Arg("tz"))
				}
				return c.Do("as.POSIXct", c.Arg(name))
			}
			return difference(c, instants("time1"), instants("time2"), c.Choice("units"))
		},
	},
	{
		Name: "as.difftime", Formals: `tim, format = "%X", units = "auto", tz = "UTC"`,
		Help: "Makes intervals from numbers or from times of day.", Example: `as.difftime(90, units = "mins")`,
		Fn: func(c *rt.Call) value.Value {
			switch x := c.Arg("tim"); {
			case x.Inherits("difftime"):
				return x
			case x.Kind() == value.Character:
				times := c.Do("strptime", x, c.Arg("format"), c.Arg("tz")).Share()
				return difference(c, times, c.Do("trunc", times, value.Str("days")), c.Str("units"))
			case c.Str("units") == "auto":
				panic(value.Errorf("need explicit units for numeric conversion"))
			default:
				secondsIn(c.Str("units"))
				return interval(vec.As(c, x, value.Double), c.Str("units"))
			}
		},
	},
	{Name: "units", Formals: "x", Flags: rt.Generic, Help: "Returns the units of an interval.", Example: `units(as.difftime(1, units = "days"))`},
	{
		Name: "units.difftime", Formals: "x", Flags: rt.Method, Help: "Returns the units of an interval.",
		Fn: func(c *rt.Call) value.Value { return c.Arg("x").Attr("units") },
	},
	{
		Name: "units<-", Formals: "x, value", Flags: rt.Generic,
		Help: "Converts an interval to other units.", Example: `x <- as.difftime(1, units = "days"); units(x) <- "hours"`,
	},
	{
		Name: "units<-.difftime", Formals: "x, value", Flags: rt.Method, Help: "Converts an interval to other units.",
		Fn: func(c *rt.Call) value.Value { return inUnits(c, c.Arg("x"), c.Str("value")) },
	},
	{
		Name: "as.double.difftime", Aliases: "as.numeric.difftime", Formals: `x, units = "auto", ...`, Flags: rt.Method,
		Help: "Returns an interval as a number of some units.",
		Fn: func(c *rt.Call) value.Value {
			if c.Str("units") == "auto" {
				return value.Nums(c.Floats("x")...)
			}
			return inUnits(c, c.Arg("x"), c.Str("units")).Bare()
		},
	},
	{
		Name: "format.difftime", Formals: "x, ..., with.units = TRUE", Flags: rt.Method, Help: "Writes intervals with their units.",
		Fn: func(c *rt.Call) value.Value {
			texts := c.DoWith("format", value.Of(plain(c.Arg("x"))).Join(c.Dots()))
			if !c.Bool("with.units") {
				return texts
			}
			return vec.KeepShape(value.Strings(value.Map(texts.Strings(), func(s string) string { return format.ShowNA(s, "NA") + " " + unitsOf(c.Arg("x")) })), texts)
		},
	},
	{
		Name: "print.difftime", Formals: `x, digits = getOption("digits"), ...`, Flags: rt.Method | rt.Invisible, Help: "Prints intervals.",
		Fn: func(c *rt.Call) value.Value {
			switch x := c.Arg("x"); {
			case x.Len() == 0:
				c.Print("difftime of length 0\n")
			case x.Len() == 1 && x.Dim() == nil:
				c.Print("Time difference of " + c.Digits("digits").Element(x, 0) + " " + unitsOf(x) + "\n")
			default:
				c.Print("Time differences in " + unitsOf(x) + "\n")
				c.Do("print", plain(x), c.Opt("digits"))
			}
			return c.Arg("x")
		},
	},
}

func interval(numbers value.Value, units string) value.Value {
	return numbers.WithClass("difftime").WithAttr("units", value.Str(units))
}

func unitsOf(x value.Value) string {
	if units := x.Attr("units"); units.Kind() == value.Character && units.Len() == 1 {
		return units.Strings()[0]
	}
	panic(value.Errorf("invalid units specified"))
}

func secondsIn(units string) float64 {
	i := slices.Index([]string{"secs", "mins", "hours", "days", "weeks"}, units)
	if i < 0 {
		panic(value.Errorf("invalid units specified"))
	}
	return [...]float64{1, 60, 3600, calendar.SecondsPerDay, 7 * calendar.SecondsPerDay}[i]
}

// inUnits converts an interval. The units "auto" are the largest, up to days, that no element is below.
func inUnits(c *rt.Call, x value.Value, units string) value.Value {
	scale, numbers := secondsIn(unitsOf(x)), vec.Floats(c, x)
	if units == "auto" {
		least := math.Inf(1)
		for _, number := range numbers {
			if value.IsFinite(number) {
				least = min(least, math.Abs(number)*scale)
			}
		}
		units = "secs"
		for _, larger := range []string{"mins", "hours", "days"} {
			if least >= secondsIn(larger) && value.IsFinite(least) {
				units = larger
			}
		}
	}
	target := secondsIn(units)
	return interval(vec.KeepShape(value.Floats(value.Map(numbers, func(n float64) float64 { return n * scale / target })), x), units)
}

func difference(c *rt.Call, later, earlier value.Value, units string) value.Value {
	seconds := func(x value.Value) value.Value { return withNamesOf(value.Nums(calendar.Of(c, x).Seconds...), x) }
	return inUnits(c, interval(vec.Binary(c, vec.Sub, seconds(later), seconds(earlier)), "secs"), units)
}
