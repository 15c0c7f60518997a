package lubridate

import (
	"math"
	"slices"
	"time"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const weekStartFormal = `week_start = getOption("lubridate.week.start", 7)`

var parts = []rt.Builtin{
	{
		Name: "year", Aliases: "day mday yday hour minute second week isoweek isoyear epiweek epiyear days_in_month", Formals: "x",
		Help: "Returns the part of each date or time that the function is named for.", Example: `lubridate::year(as.Date("2024-03-01"))`,
		Fn: numericPart,
	},
	{
		Name: "month", Formals: "x, label = FALSE, abbr = TRUE, " + localeFormal,
		Help: "Returns the month of each date, as a number or a name.", Example: `lubridate::month(as.Date("2024-03-01"), label = TRUE)`,
		Fn: func(c *rt.Call) value.Value {
			numbers := c.Arg("x")
			if numbers.Inherits("Period") {
				return numericPart(c)
			} else if numbers.IsObject() || !numbers.IsNumber() {
				numbers = mapped(c, func(t time.Time) float64 { return float64(t.Month()) })
			}
			return labelled(c, numbers, 12, func(i int) string { return time.Month(i + 1).String() })
		},
	},
	{
		Name: "wday", Formals: "x, label = FALSE, abbr = TRUE, " + weekStartFormal + ", " + localeFormal,
		Help: "Returns the day of the week of each date, as a number or a name.", Example: `lubridate::wday(as.Date("2024-03-01"), label = TRUE)`,
		Fn: func(c *rt.Call) value.Value {
			first := weekStart(c)
			numbers := mapped(c, func(t time.Time) float64 { return float64((t.Weekday()+7-first)%7 + 1) })
			return labelled(c, numbers, 7, func(i int) string { return ((first + time.Weekday(i)) % 7).String() })
		},
	},
	{
		Name: "quarter", Formals: `x, type = "quarter", fiscal_start = 1, with_year = identical(type, "year.quarter")`,
		Help: "Returns the quarter of each date.", Example: `lubridate::quarter(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value {
			c.Choice("type", "quarter", "year.quarter")
			ahead := (13 - c.Count("fiscal_start")) % 12 // a fiscal year is named for the year in which it ends
			return partOfYear(c, 3, ahead)
		},
	},
	{
		Name: "semester", Formals: "x, with_year = FALSE", Help: "Returns the half of the year of each date.", Example: `lubridate::semester(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value { return partOfYear(c, 6, 0) },
	},
	{
		Name: "leap_year", Formals: "date", Help: "Tells whether each year, or the year of each date, is a leap year.", Example: "lubridate::leap_year(2024)",
		Fn: func(c *rt.Call) value.Value {
			years := c.At(0)
			if years.IsObject() || !years.IsNumber() {
				years = c.Do("lubridate::year", years)
			}
			return value.Logicals(value.Map(years.Ints(), func(year int32) int32 {
				if year == value.NAInt {
					return year
				}
				return value.BoolToInt(year%4 == 0 && (year%100 != 0 || year%400 == 0))
			}))
		},
	},
	{
		Name: "decimal_date", Formals: "date", Help: "Returns each date as a year with a fraction.", Example: `lubridate::decimal_date(as.Date("2024-07-01"))`,
		Fn: func(c *rt.Call) value.Value {
			return mapped(c, func(t time.Time) float64 {
				start := calendar.Truncate(t, "year", 0)
				return float64(t.Year()) + t.Sub(start).Seconds()/start.AddDate(1, 0, 0).Sub(start).Seconds()
			})
		},
	},
	{
		Name: "date", Formals: "x", Help: "Returns the date of each time.", Example: `lubridate::date(as.POSIXct("2024-03-01 14:30", tz = "UTC"))`,
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("x") {
				return c.Do("base::date")
			}
			return moments(c).Dates()
		},
	},
	{
		Name: "with_tz", Formals: `time, tzone = "", ...`, Help: "Shows the same instants in another time zone.",
		Example: `lubridate::with_tz(lubridate::ymd_h("2024-03-01 12"), "Asia/Tokyo")`,
		Fn:      func(c *rt.Call) value.Value { return moments(c).In(c, c.Str("tzone")).Instants() },
	},
	{
		Name: "date_decimal", Formals: `decimal, tz = "UTC"`, Help: "Turns years with a fraction into times.", Example: "lubridate::date_decimal(2024.5)",
		Fn: func(c *rt.Call) value.Value {
			m := calendar.Moments{}.In(c, c.Str("tz"))
			m.Seconds = value.Map(c.Floats("decimal"), func(x float64) float64 {
				year, fraction := math.Modf(x)
				start := time.Date(int(value.FloatToInt(year)), 1, 1, 0, 0, 0, 0, m.Zone)
				return calendar.Seconds(start) + fraction*start.AddDate(1, 0, 0).Sub(start).Seconds()
			})
			return m.Instants()
		},
	},
}

// moments returns the first argument, which may be text.
func moments(c *rt.Call) calendar.Moments {
	x := c.At(0)
	if !x.Inherits("Date") && !x.Inherits("POSIXt") {
		x = c.Do("as.POSIXct", x, value.Str("UTC"))
	}
	return calendar.Of(c, x)
}

func mapped(c *rt.Call, f func(time.Time) float64) value.Value {
	return value.Floats(calendar.Map(moments(c), value.NAFloat, f))
}

func weekStart(c *rt.Call) time.Weekday { return time.Weekday(c.Count("week_start") % 7) }

func numericPart(c *rt.Call) value.Value {
	if at := slices.Index(calendar.PeriodUnits[:], c.Name()); at >= 0 && c.At(0).Inherits("Period") {
		return value.Floats(value.Map(periodsOf(c.At(0)), func(p period) float64 { return p[at] }))
	}
	get := map[string]func(time.Time) int{
		"year": time.Time.Year, "day": time.Time.Day, "mday": time.Time.Day, "yday": time.Time.YearDay,
		"hour": time.Time.Hour, "minute": time.Time.Minute,
		"week":          func(t time.Time) int { return (t.YearDay()-1)/7 + 1 },
		"isoweek":       func(t time.Time) int { _, week := t.ISOWeek(); return week },
		"isoyear":       func(t time.Time) int { year, _ := t.ISOWeek(); return year },
		"epiweek":       func(t time.Time) int { return (wednesdayOf(t).YearDay()-1)/7 + 1 },
		"epiyear":       func(t time.Time) int { return wednesdayOf(t).Year() },
		"days_in_month": func(t time.Time) int { return time.Date(t.Year(), t.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day() },
	}[c.Name()]
	if get == nil {
		return mapped(c, func(t time.Time) float64 { return float64(t.Second()) + float64(t.Nanosecond())/1e9 })
	}
	numbers := mapped(c, func(t time.Time) float64 { return float64(get(t)) })
	if slices.Contains([]string{"year", "yday", "week", "isoweek", "isoyear", "epiweek", "epiyear"}, c.Name()) {
		return numbers
	}
	if numbers = vec.As(c, numbers, value.Integer); c.Name() == "days_in_month" {
		return numbers.WithNames(calendar.Map(moments(c), value.NAString, func(t time.Time) string { return t.Month().String()[:3] }))
	}
	return numbers
}

// partOfYear returns which stretch of so many months each date is in, in a year that runs some months ahead.
func partOfYear(c *rt.Call, months, ahead int) value.Value {
	weight := float64(value.BoolToInt(c.Bool("with_year")))
	parts := mapped(c, func(t time.Time) float64 {
		month := int(t.Month()) - 1 + ahead
		return weight*float64(t.Year()+month/12) + float64(month%12/months+1)/(1+9*weight)
	})
	if weight == 0 {
		return vec.As(c, parts, value.Integer)
	}
	return parts
}

// wednesdayOf returns the middle of a week that starts on Sunday, which settles the year that it belongs to.
func wednesdayOf(t time.Time) time.Time { return t.AddDate(0, 0, int(time.Wednesday-t.Weekday())) }

// labelled returns numbers from 1 to n as they are, or as an ordered factor if label is TRUE.
func labelled(c *rt.Call, numbers value.Value, n int, name func(int) string) value.Value {
	if !c.Bool("label") {
		return numbers
	}
	names := value.Map(vec.Positions(n), name)
	if c.Bool("abbr") {
		names = value.Map(names, func(s string) string { return s[:3] })
	}
	return c.DoWith("factor", value.Of(numbers, vec.Sequence(n), value.Strings(names)).With("ordered", value.True))
}
