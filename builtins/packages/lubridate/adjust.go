package lubridate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var settings = []rt.Builtin{
	{
		Name: "year<-", Aliases: "month<- day<- mday<- wday<- yday<- week<- hour<- minute<- second<-", Formals: "x, value",
		Help: "Sets one part of each date or time.", Example: "lubridate::`year<-`(as.Date(\"2024-03-01\"), 2020)",
		Fn: func(c *rt.Call) value.Value {
			unit := strings.TrimSuffix(c.Name(), "<-")
			change := c.Do("-", value.Nums(c.Floats("value")...), c.Do("lubridate::"+unit, c.At(0)))
			return shifted(c, c.At(0), periodsIn(change.Floats(), strings.NewReplacer("mday", "day", "wday", "day", "yday", "day").Replace(unit)), false)
		},
	},
	{
		Name: "rollback", Aliases: "rollbackward rollforward", Formals: "dates, roll_to_first = FALSE",
		Help: "Moves to the end of the month before or of this one, or to the day after that.", Example: `lubridate::rollback(as.Date("2024-03-15"))`,
		Fn: func(c *rt.Call) value.Value {
			months, day := int(value.BoolToInt(c.Name() == "rollforward")), int(value.BoolToInt(c.Bool("roll_to_first")))
			return moments(c).Move(func(t time.Time) time.Time { return t.AddDate(0, months, day-t.Day()) }).Like(c.At(0))
		},
	},
	{
		Name: "date<-", Formals: "x, value", Help: "Sets the date of each time.", Example: "lubridate::`date<-`(Sys.time(), as.Date(\"2024-03-01\"))",
		Fn: func(c *rt.Call) value.Value {
			return shifted(c, c.At(0), periodsIn(c.Do("-", c.Do("lubridate::date", c.At(1)), moments(c).Dates()).Floats(), "day"), false)
		},
	},
	{
		Name: "tz<-", Formals: "x, value", Help: "Is force_tz.", Example: "lubridate::`tz<-`(Sys.time(), \"UTC\")",
		Fn: func(c *rt.Call) value.Value { return c.Do("lubridate::force_tz", c.At(0), c.At(1)) },
	},
	{
		Name: "force_tz", Formals: `time, tzone = ""`, Help: "Keeps the clock's reading, but in another time zone.",
		Example: `lubridate::force_tz(lubridate::ymd_h("2024-03-01 12"), "Asia/Tokyo")`,
		Fn: func(c *rt.Call) value.Value {
			from := moments(c)
			to := from.In(c, c.Str("tzone"))
			to.Seconds = calendar.Map(from, value.NAFloat, func(t time.Time) float64 {
				return calendar.Seconds(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), to.Zone))
			})
			return to.Instants()
		},
	},
	{
		Name: "tz", Formals: "x", Help: "Names the time zone of some times.", Example: `lubridate::tz(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value {
			if !c.At(0).Inherits("POSIXt") {
				return value.Str("UTC")
			}
			return value.Str(slices.Concat(c.AsStrings(c.At(0).Attr("tzone")), []string{""})[0])
		},
	},
	{
		Name: "is.Date", Aliases: "is.POSIXct is.POSIXlt is.POSIXt", Formals: "x",
		Help: "Tells whether a value is of the class that the function is named for.", Example: "lubridate::is.Date(1)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.At(0).Inherits(strings.TrimPrefix(c.Name(), "is."))) },
	},
	{
		Name: "am", Aliases: "pm", Formals: "x", Help: "Tells whether each time is before noon, or after.", Example: `lubridate::am("2024-03-01 09:00")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Logicals(calendar.Map(moments(c), value.NAInt, func(t time.Time) int32 { return value.BoolToInt(t.Hour() < 12 == (c.Name() == "am")) }))
		},
	},
	{
		Name: "update.POSIXt", Aliases: "update.Date", Formals: "object, ..., roll_dst, week_start = 7", Flags: rt.Method, Unsupported: "week_start roll_dst",
		Help: "Sets several parts of each date or time.",
		Fn: func(c *rt.Call) value.Value {
			x, parts := c.Arg("object"), c.Dots()
			for i, part := range parts.Values {
				unit := strings.TrimSuffix(parts.Name(i), "s")
				x = c.Do("lubridate::"+unit+"<-", x, part)
			}
			return x
		},
	},
}

var rounding = []rt.Builtin{
	{
		Name: "floor_date", Aliases: "round_date", Formals: `x, unit = "seconds", ` + weekStartFormal,
		Help: "Rounds dates or times down, or to the nearest start of a unit.", Example: `lubridate::floor_date(as.Date("2024-03-15"), "month")`,
		Fn: roundToUnit,
	},
	{
		Name: "ceiling_date", Formals: `x, unit = "seconds", change_on_boundary = NULL, ` + weekStartFormal, Unsupported: "change_on_boundary",
		Help: "Rounds dates or times up to the start of a unit.", Example: `lubridate::ceiling_date(as.Date("2024-03-15"), "month")`,
		Fn: roundToUnit,
	},
}

// roundingUnit reads a unit such as "month" or "15 mins".
func roundingUnit(c *rt.Call) (count int, unit string) {
	name := strings.TrimLeft(c.Str("unit"), "0123456789")
	count, err := strconv.Atoi(strings.TrimSuffix(c.Str("unit"), name))
	if err != nil {
		count = 1
	}
	if months := map[string]int{"bimonth": 2, "halfyear": 6}[strings.TrimSuffix(name, "s")]; months > 0 {
		return months, "months"
	}
	units := []string{"seconds", "minutes", "hours", "days", "weeks", "months", "quarters", "years"}
	i := vec.PartialMatch(strings.TrimSuffix(strings.TrimSpace(name), "s"), units)
	if i < 0 || count < 1 || count > 1000 || count > 1 && (units[i] == "weeks" || units[i] == "quarters" || units[i] == "days" && c.Name() != "floor_date") {
		panic(c.Unsupported("unit = " + rt.Label(c.Arg("unit"))))
	}
	return count, units[i]
}

func roundToUnit(c *rt.Call) value.Value {
	count, unit := roundingUnit(c)
	first, isDate, name := weekStart(c), c.At(0).Inherits("Date"), c.Name()
	step := unit
	if unit == "days" {
		step = "DSTdays"
	}
	rounded := moments(c).Move(func(t time.Time) time.Time {
		low := calendar.Truncate(t, unit, first)
		if count > 1 {
			reading := map[string]int{"seconds": t.Second(), "minutes": t.Minute(), "hours": t.Hour(), "days": t.Day() - 1, "months": int(t.Month()) - 1, "years": t.Year()}[unit]
			low = calendar.Advance(low, step, -(reading % count))
		}
		// A date stands for its whole day, so its ceiling is always after it.
		high := calendar.Advance(low, step, count)
		if name == "ceiling_date" && (isDate || t.After(low)) || name == "round_date" && t.Sub(low) >= high.Sub(t) {
			return high
		}
		return low
	})
	if isDate && slices.Contains([]string{"seconds", "minutes", "hours"}, unit) {
		return rounded.In(c, "UTC").Instants()
	}
	return rounded.Like(c.At(0))
}
