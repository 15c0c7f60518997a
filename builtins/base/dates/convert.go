// Package dates has R's classes Date, POSIXct, POSIXlt and difftime.
package dates

import (
	"slices"
	"strings"
	"time"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{conversions, display, arithmetic, intervals, vectors, sequences}}

const timeLayouts = `c("%Y-%m-%d %H:%M:%OS", "%Y/%m/%d %H:%M:%OS", "%Y-%m-%d %H:%M", "%Y/%m/%d %H:%M", "%Y-%m-%d", "%Y/%m/%d")`

var conversions = []rt.Builtin{
	{
		Name: "Sys.time", Help: "Returns the date and time now.", Example: "class(Sys.time())",
		Fn: func(c *rt.Call) value.Value { return now(c).Instants() },
	},
	{
		Name: "Sys.Date", Help: "Returns today's date.", Example: "class(Sys.Date())",
		Fn: func(c *rt.Call) value.Value { return now(c).Dates() },
	},
	{
		Name: "date", Help: "Returns the date and time now, as text.", Example: "nchar(date())",
		Fn: func(c *rt.Call) value.Value { return value.Strings(layOut(now(c), []string{"%c"}, 0)) },
	},
	{
		Name: "Sys.timezone", Formals: "location = TRUE", Help: "Returns the name of the session's time zone.", Example: "is.character(Sys.timezone())",
		Fn: func(c *rt.Call) value.Value {
			if zone := calendar.Zone(c, ""); zone != time.Local {
				return value.Str(zone.String())
			}
			return value.Str(time.Now().Format("MST"))
		},
	},
	{
		Name: "as.Date", Formals: "x, ...", Flags: rt.Generic,
		Help: "Turns text, numbers or times into dates.", Example: `as.Date("03/01/2024", format = "%d/%m/%Y")`,
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); x.Inherits("Date") {
				return x
			}
			return value.NewNA(value.Double, countOfMissing(c, "Date")).WithClass("Date")
		},
	},
	{
		Name: "as.Date.character", Aliases: "as.Date.factor", Flags: rt.Method,
		Formals: `x, format, tryFormats = c("%Y-%m-%d", "%Y/%m/%d"), optional = FALSE, ...`,
		Help:    "Reads dates from text.",
		Fn: func(c *rt.Call) value.Value {
			texts := c.Strings("x")
			first := slices.IndexFunc(texts, func(s string) bool { return s != value.NAString && s != "" })
			layouts := chooseLayouts(c, texts[max(first, 0):first+1])
			return parseAll(c, texts, layouts, "UTC").Dates().WithNames(c.Arg("x").Names())
		},
	},
	{
		Name: "as.Date.numeric", Formals: "x, origin, ...", Flags: rt.Method,
		Help: "Turns numbers of days into dates.",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("origin") {
				return c.Arg("x").WithClass("Date")
			}
			return c.Do("+", c.DoWith("as.Date", value.Of(c.Arg("origin")).Join(c.Dots())), c.Arg("x"))
		},
	},
	{
		Name: "as.Date.POSIXct", Formals: `x, tz = "UTC", ...`, Flags: rt.Method,
		Help: "Returns the dates of times.",
		Fn: func(c *rt.Call) value.Value {
			return calendar.Of(c, c.Arg("x")).In(c, c.Str("tz")).Dates().WithNames(c.Arg("x").Names())
		},
	},
	{
		Name: "as.Date.POSIXlt", Formals: "x, ...", Flags: rt.Method,
		Help: "Returns the dates of times.",
		Fn:   func(c *rt.Call) value.Value { return calendar.Of(c, c.Arg("x")).Dates() },
	},
	{
		Name: "as.POSIXct", Formals: `x, tz = "", ...`, Flags: rt.Generic,
		Help: "Turns text, numbers or dates into times.", Example: `as.POSIXct("2024-03-01 14:30", tz = "UTC")`,
		Fn: func(c *rt.Call) value.Value { return withNamesOf(asMoments(c, "POSIXct").Instants(), c.Arg("x")) },
	},
	{
		Name: "as.POSIXlt", Formals: `x, tz = "", ...`, Flags: rt.Generic,
		Help: "Turns dates or times into a list of their parts.", Example: `as.POSIXlt("2024-03-01")$wday`,
		Fn: func(c *rt.Call) value.Value { return asMoments(c, "POSIXlt").Fields() },
	},
	{
		Name: "as.POSIXlt.character", Aliases: "as.POSIXlt.factor", Flags: rt.Method,
		Formals: `x, tz = "", format, tryFormats = ` + timeLayouts + ", optional = FALSE, ...",
		Help:    "Reads times from text.",
		Fn: func(c *rt.Call) value.Value {
			return parseAll(c, c.Strings("x"), chooseLayouts(c, c.Strings("x")), c.Str("tz")).Fields()
		},
	},
	{
		Name: "strptime", Formals: `x, format, tz = ""`,
		Help: "Reads times from text in a given format.", Example: `strptime("1 Mar 2024", "%d %b %Y", tz = "UTC")`,
		Fn: func(c *rt.Call) value.Value {
			return parseAll(c, c.Strings("x"), c.Strings("format"), c.Str("tz")).Fields()
		},
	},
	{
		Name: "ISOdatetime", Formals: `year, month, day, hour, min, sec, tz = ""`,
		Help: "Makes times from their parts.", Example: `ISOdatetime(2024, 3, 1, 14, 30, 0, "UTC")`,
		Fn: fromParts,
	},
	{
		Name: "ISOdate", Formals: `year, month, day, hour = 12, min = 0, sec = 0, tz = "GMT"`,
		Help: "Makes times, at noon unless told otherwise, from their parts.", Example: "ISOdate(2024, 3, 1)",
		Fn: fromParts,
	},
	{
		Name: "as.double.POSIXlt", Aliases: "as.numeric.POSIXlt", Formals: "x, ...", Flags: rt.Method,
		Help: "Returns the seconds since 1970.",
		Fn:   func(c *rt.Call) value.Value { return value.Nums(calendar.Of(c, c.Arg("x")).Seconds...) },
	},
}

func now(c *rt.Call) calendar.Moments {
	return calendar.Moments{Seconds: []float64{calendar.Seconds(time.Now())}, Zone: calendar.Zone(c, "")}
}

func withNamesOf(out, x value.Value) value.Value {
	if x.Inherits("POSIXlt") || x.Len() != out.Len() {
		return out
	}
	return out.WithNames(x.Names())
}

// countOfMissing returns the length of an argument x that has only logical NAs, or raises an error.
func countOfMissing(c *rt.Call, class string) int {
	x := c.Arg("x")
	if !x.IsNull() && (x.Kind() != value.Logical || slices.ContainsFunc(x.Ints(), func(i int32) bool { return i != value.NAInt })) {
		panic(value.Errorf("do not know how to convert '%s' to class “%s”", c.Label("x"), class))
	}
	return x.Len()
}

func asMoments(c *rt.Call, class string) calendar.Moments {
	x, zone := c.Arg("x"), c.Str("tz")
	switch {
	case x.Inherits("POSIXlt") && c.Has("tz"):
		return calendar.Of(c, x.WithAttr("tzone", c.Arg("tz")))
	case isMoment(x) && c.Has("tz"):
		return calendar.Of(c, x).In(c, zone)
	case isMoment(x):
		return calendar.Of(c, x)
	case x.Kind() == value.Character || x.IsFactor():
		return calendar.Of(c, c.DoWith("as.POSIXlt.character", value.Of(x, c.Arg("tz")).Join(c.Dots()))).In(c, zone)
	case x.Kind() != value.Integer && x.Kind() != value.Double:
		x = value.NewNA(value.Double, countOfMissing(c, class))
	}
	if origin, given := c.Dots().Get("origin"); given {
		x = vec.Binary(c, vec.Add, x.Bare(), c.Do("as.POSIXct", origin, value.Str("UTC")).Bare())
	}
	return calendar.Moments{Seconds: x.Floats()}.In(c, zone)
}

func isMoment(x value.Value) bool { return x.Inherits("Date") || x.Inherits("POSIXt") }

// chooseLayouts returns the argument format, or else the first of tryFormats that reads every sample.
func chooseLayouts(c *rt.Call, samples []string) []string {
	if c.Has("format") {
		return c.Strings("format")
	}
	for _, layout := range c.Strings("tryFormats") {
		if !slices.ContainsFunc(samples, func(s string) bool {
			_, _, ok := calendar.Parse(s, layout, time.UTC)
			return !ok && s != value.NAString
		}) {
			noteShortYear(c, samples)
			return []string{layout}
		}
	}
	if c.Bool("optional") {
		return []string{value.NAString}
	}
	panic(value.Errorf("character string is not in a standard unambiguous format").WithHint(`Say how it is written, such as format = "%%d/%%m/%%Y".`))
}

// noteShortYear points out a date such as 15/01/2023, which the usual formats take for the year 15.
func noteShortYear(c *rt.Call, samples []string) {
	if len(samples) > 0 && !c.Has("tryFormats") && strings.IndexAny(samples[0], "-/") > 0 && strings.IndexAny(samples[0], "-/") <= 2 {
		c.Note(`%s was read with its first number as the year; if that is wrong, say how it is written, such as format = "%%d/%%m/%%Y"`, samples[0])
	}
}

func parseAll(c *rt.Call, texts, layouts []string, zone string) calendar.Moments {
	if len(layouts) == 0 {
		panic(rt.Invalid("format"))
	}
	m := calendar.Moments{}.In(c, zone)
	if len(texts) > 0 {
		m.Seconds = vec.Zip(make([]float64, max(len(texts), len(layouts))), texts, layouts, func(text, layout string) float64 {
			if seconds, _, ok := calendar.Parse(text, layout, m.Zone); ok && text != value.NAString {
				return seconds
			}
			return value.NAFloat
		})
	}
	return m
}

func fromParts(c *rt.Call) value.Value {
	parts := value.Map([]string{"year", "month", "day", "hour", "min", "sec"}, c.Arg)
	texts := c.DoWith("paste", value.Of(parts...).With("recycle0", value.True)).Strings()
	return parseAll(c, texts, []string{"%Y %m %d %H %M %OS"}, c.Str("tz")).Instants()
}
