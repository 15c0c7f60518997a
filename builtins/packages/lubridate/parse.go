// Package lubridate has the functions of R's package of that name that read dates and take them apart.
package lubridate

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Module is package lubridate.
var Module = rt.Module{
	Package: "lubridate", Builtins: [][]rt.Builtin{parsers, parts, settings, rounding, periods, durations, intervals, spanMethods, spanVectors, comparisons},
	Data:    []rt.Datum{{Name: "NA_Date_", Help: "A missing date.", Load: func(*rt.Interp) value.Value { return value.Float(value.NAFloat).WithClass("Date") }}},
	Dormant: []string{"Date.POSIXt"}, WokenBy: []string{"lubridate", "tidyverse"},
}

const localeFormal = `locale = Sys.getlocale("LC_TIME")`

var parsers = []rt.Builtin{
	{
		Name: "ymd", Aliases: "mdy dmy ydm myd dym ym my", Formals: "..., quiet = FALSE, tz = NULL, " + localeFormal + ", truncated = 0",
		Help: "Reads dates whose year, month and day are in the order of the function's name.", Example: `lubridate::mdy("March 1, 2024")`,
		Fn: parseAll,
	},
	{
		Name: "ymd_hms", Aliases: "mdy_hms dmy_hms ymd_hm mdy_hm dmy_hm ymd_h mdy_h dmy_h",
		Formals: `..., quiet = FALSE, tz = "UTC", ` + localeFormal + ", truncated = 0",
		Help:    "Reads times whose parts are in the order of the function's name.", Example: `lubridate::ymd_hms("2024-03-01 14:30:00")`,
		Fn: parseAll,
	},
	{
		Name: "parse_date_time", Formals: `x, orders, tz = "UTC", truncated = 0, quiet = FALSE`, Unsupported: "truncated",
		Help: "Reads times by the first of some orders of their parts that fits.", Example: `lubridate::parse_date_time("1 March 2024", c("ymd", "dmy"))`,
		Fn: parseInOrders,
	},
	{
		Name: "as_date", Formals: "x, ...", Flags: rt.Generic, Help: "Turns a value into dates.", Example: `lubridate::as_date("2024-03-01")`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("x").Inherits("POSIXt") && c.DotCount() == 0 {
				return moments(c).Dates()
			} else if c.Arg("x").Kind() == value.Character && c.DotCount() == 0 {
				return c.Do("as.Date", c.Do("lubridate::as_datetime", c.Arg("x")))
			}
			return c.DoWith("as.Date", value.Of(c.Arg("x")).Join(c.Dots()))
		},
	},
	{
		Name: "as_datetime", Formals: "x, ...", Flags: rt.Generic, Help: "Turns a value into times, in UTC unless told otherwise.", Example: "lubridate::as_datetime(86400)",
		Fn: func(c *rt.Call) value.Value {
			args := value.Of(c.Arg("x")).Join(c.Dots())
			if _, hasZone := args.Get("tz"); !hasZone && !c.Arg("x").Inherits("POSIXt") {
				args.Add("tz", value.Str("UTC"))
			}
			if zone, _ := args.Get("tz"); c.Arg("x").Kind() == value.Character && args.Len() == 2 {
				return c.Do("lubridate::parse_date_time", c.Arg("x"), value.Strs("ymdHMS", "ymdHM", "ymd"), zone)
			}
			return c.DoWith("as.POSIXct", args)
		},
	},
	{
		Name: "make_date", Formals: "year = 1970L, month = 1L, day = 1L", Help: "Makes dates from their parts.", Example: "lubridate::make_date(2024, 3, 1)",
		Fn: func(c *rt.Call) value.Value { return c.Do("as.Date", c.Do("ISOdate", c.At(0), c.At(1), c.At(2))) },
	},
	{
		Name: "make_datetime", Formals: `year = 1970L, month = 1L, day = 1L, hour = 0L, min = 0L, sec = 0, tz = "UTC"`,
		Help: "Makes times from their parts.", Example: "lubridate::make_datetime(2024, 3, 1, 14)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("ISOdatetime", value.Map([]int{0, 1, 2, 3, 4, 5, 6}, c.At)...)
		},
	},
	{
		Name: "now", Aliases: "today", Formals: `tzone = ""`, Help: "Returns the time, or the date, now.", Example: "class(lubridate::today())",
		Fn: func(c *rt.Call) value.Value {
			m := calendar.Of(c, c.Do("Sys.time")).In(c, c.Str("tzone"))
			if c.Name() == "today" {
				return m.Dates()
			}
			return m.Instants()
		},
	},
	{
		Name: "yq", Formals: "x", Help: "Reads a year and a quarter as the quarter's first day.", Example: `lubridate::yq("2024 Q2")`,
		Fn: func(c *rt.Call) value.Value {
			return c.Do("lubridate::ym", value.Strings(value.Map(c.Strings("x"), func(text string) string {
				numbers := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
				if len(numbers) != 2 {
					return value.NAString
				}
				quarter, _ := strconv.Atoi(numbers[1])
				return numbers[0] + "-" + strconv.Itoa(3*quarter-2)
			})))
		},
	},
}

func parseAll(c *rt.Call) value.Value {
	dateOrder, clock, _ := strings.Cut(c.Name(), "_")
	m, failures := calendar.Moments{}.In(c, "UTC"), 0
	if !c.Arg("tz").IsNull() {
		m = m.In(c, c.Str("tz"))
	}
	for _, arg := range c.Dots().Values {
		for _, text := range c.AsStrings(arg) {
			if arg.IsNumber() && !arg.IsObject() && len(text)%2 == 1 && text != value.NAString {
				text = "0" + text // a number has lost its leading zero
			}
			seconds := parseTruncated(text, dateOrder, len(clock), c.Count("truncated"), m.Zone)
			if m.Seconds = append(m.Seconds, seconds); value.IsNA(seconds) && text != value.NAString && text != "" {
				failures++
			}
		}
	}
	reportFailures(c, failures, len(m.Seconds))
	if c.Arg("tz").IsNull() {
		return m.Dates()
	}
	return m.Instants()
}

// parseTruncated is parse for text that may lack up to spare of its last parts.
func parseTruncated(text, order string, clockParts, spare int, zone *time.Location) float64 {
	seconds := parse(text, order, clockParts, zone)
	switch {
	case !value.IsNA(seconds) || spare == 0 || text == value.NAString:
		return seconds
	case clockParts > 0:
		return parseTruncated(text, order, clockParts-1, spare-1, zone)
	}
	return parseTruncated(text+"-1", order, 0, min(spare, 2)-1, zone)
}

func parseInOrders(c *rt.Call) value.Value {
	m := calendar.Moments{}.In(c, c.Str("tz"))
	m.Seconds = value.Map(c.Strings("x"), func(string) float64 { return value.NAFloat })
	spelling := strings.NewReplacer("%", "", " ", "", "-", "", "/", "", ":", "", "_", "", ",", "", "Y", "y", "b", "m", "B", "m")
	for _, given := range c.Strings("orders") {
		order, clock, hasClock := strings.Cut(spelling.Replace(given), "H")
		if len(order) < 2 || len(order) > 3 || strings.Trim(order, "ymd") != "" || !strings.HasPrefix("MS", clock) {
			panic(c.Unsupported("the order " + format.Quote(given)))
		}
		for i, text := range c.Strings("x") {
			if value.IsNA(m.Seconds[i]) {
				m.Seconds[i] = parse(text, order, int(value.BoolToInt(hasClock))+len(clock), m.Zone)
			}
		}
	}
	failures := 0
	for i, text := range c.Strings("x") {
		if value.IsNA(m.Seconds[i]) && text != value.NAString && text != "" {
			failures++
		}
	}
	reportFailures(c, failures, len(m.Seconds))
	return m.Instants()
}

func reportFailures(c *rt.Call, failures, total int) {
	switch {
	case failures == 0 || c.Bool("quiet"):
	case failures == total:
		c.Warn("All formats failed to parse. No formats found.")
	default:
		c.Warn(" %d failed to parse.", failures)
	}
}

// nextPart returns the next run of digits or name of a month, and the text after it. Any other
// word, such as a weekday or the "st" of "1st", is passed over.
func nextPart(text string) (part, rest string) {
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if rest = strings.TrimLeftFunc(text, unicode.IsDigit); len(rest) < len(text) || text == "" {
			return text[:len(text)-len(rest)], rest
		}
		rest = strings.TrimLeftFunc(text, unicode.IsLetter)
		if _, _, isMonth := calendar.Parse("1 "+text[:len(text)-len(rest)], "%d %b", time.UTC); isMonth {
			return text[:3], rest
		}
		text = rest
	}
}

// parse reads a date whose parts are in the given order, and then some parts of a time of day.
func parse(text, order string, clockParts int, zone *time.Location) float64 {
	canonical, layout := make([]byte, 0, 32), make([]byte, 0, 16)
	for i, letter := range order {
		part, rest := nextPart(text)
		size, code := 2, byte(letter)
		packed := 2*(len(order)-i) + 2 // the digits left of a date with no separators and a full year
		switch {
		case letter == 'y' && (len(part) == 4 || len(part) == packed || len(part) == packed+2*clockParts):
			size, code = 4, 'Y'
		case part != "" && part[0] > '9':
			size, code = 3, 'b'
		}
		size = min(size, len(part))
		canonical, layout = append(append(canonical, part[:size]...), ' '), append(layout, '%', code, ' ')
		text = part[size:] + rest
	}
	if !strings.Contains(order, "d") {
		canonical, layout = append(canonical, "1 "...), append(layout, "%d "...)
	}
	return withClock(string(canonical), string(layout), strings.TrimLeft(text, " T,_-"), clockParts, zone)
}

func withClock(date, layout, clock string, parts int, zone *time.Location) float64 {
	endings := []string{""}
	if parts > 0 {
		spaced := strings.Join([]string{"", ":%M", ":%OS"}[:parts], "")
		endings = []string{"%H" + spaced, "%I" + spaced + " %p", "%H" + spaced + "%z", "%H" + spaced + " UTC", "%H%M%S"[:2*parts]}
	}
	if parts > 1 && !strings.Contains(clock, ":") {
		clock = strings.NewReplacer("-", ":", " ", ":").Replace(strings.Replace(clock, ".", ":", parts-1-strings.Count(clock, "-")))
	}
	for _, ending := range endings {
		if seconds, rest, ok := calendar.Parse(date+clock, layout+ending, zone); ok && !strings.ContainsFunc(rest, func(r rune) bool {
			return unicode.IsDigit(r) || parts > 0 && unicode.IsLetter(r)
		}) {
			return seconds
		}
	}
	return value.NAFloat
}
