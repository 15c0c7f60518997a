package lubridate

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// period is a span on the clock and calendar: a count of each of calendar.PeriodUnits. In R it is its
// length in seconds, by which it sorts and matches, with the counts as attributes.
type period [6]float64

const dayPart, secondPart = 2, 5

var periods = []rt.Builtin{
	{
		Name: "days", Aliases: "years weeks hours minutes seconds", Formals: "x = 1",
		Help: "Makes periods, which move the clock or calendar by a count.", Example: `as.Date("2024-03-01") + lubridate::days(3)`,
		Fn: func(c *rt.Call) value.Value { return packPeriods(periodsIn(c.Floats("x"), c.Name())) },
	},
	{
		Name: "months.numeric", Formals: "x, abbreviate", Flags: rt.Method, Help: "Makes periods of months.",
		Fn: func(c *rt.Call) value.Value { return packPeriods(periodsIn(c.Floats("x"), "month")) },
	},
	{
		Name: "period", Formals: `num = NULL, units = "second", ...`,
		Help: "Makes a period from counts of units.", Example: "lubridate::period(hours = 2, minutes = 30)",
		Fn: func(c *rt.Call) value.Value { return packPeriods(periodsGiven(c)) },
	},
	{
		Name: "hms", Aliases: "hm ms", Formals: "..., quiet = FALSE, roll = FALSE", Unsupported: "roll",
		Help: "Reads periods of the hours, minutes and seconds in the function's name.", Example: `lubridate::hms("1:02:03")`,
		Fn: func(c *rt.Call) value.Value {
			first := dayPart + 1 + strings.IndexByte("hms", c.Name()[0])
			texts := slices.Concat(value.Map(c.Dots().Values, c.AsStrings)...)
			return packPeriods(value.Map(texts, func(text string) period { return readPeriod(text, first, len(c.Name())) }))
		},
	},
	{
		Name: "period_to_seconds", Formals: "x", Help: "Gives the usual length of each period.", Example: "lubridate::period_to_seconds(lubridate::hours(1))",
		Fn: func(c *rt.Call) value.Value { return value.Floats(secondsOf(c, c.At(0))) },
	},
	{
		Name: "as.period", Aliases: "seconds_to_period", Formals: `x, unit = "year", ...`,
		Help: "Turns seconds or another span of time into periods.", Example: "lubridate::seconds_to_period(4000)",
		Fn: func(c *rt.Call) value.Value {
			x, unit := c.At(0), rt.MatchChoice(value.Str(strings.TrimSuffix(c.Str("unit"), "s")), calendar.PeriodUnits[:])
			switch {
			case c.Has("unit") && x.IsNumber() && !x.IsObject():
				return c.Do("lubridate::period", x, value.Str(unit))
			case c.Has("unit") && (!x.Inherits("Interval") || slices.Index(calendar.PeriodUnits[:], unit) > 2):
				panic(c.Unsupported("the unit " + unit + " for this kind of value as an argument"))
			case x.Inherits("Period"):
				return x
			case x.Inherits("Interval"):
				return packPeriods(value.Map(stretchesOf(c, x), func(s stretch) period { return s.periodIn(unit) }))
			default:
				return packPeriods(value.Map(secondsOf(c, x), clockPeriod))
			}
		},
	},
	{
		Name: "%m+%", Aliases: "%m-%", Formals: "e1, e2",
		Help: "Adds or subtracts a period, stopping at the end of a short month.", Example: "lubridate::`%m+%`(as.Date(\"2024-01-31\"), lubridate::years(1))",
		Fn: func(c *rt.Call) value.Value {
			by := c.At(1)
			if !by.Inherits("Period") {
				panic(value.Errorf("%s handles only Period objects as second argument", c.Name()))
			} else if c.Name() == "%m-%" {
				by = c.Do("-", by)
			}
			return shifted(c, c.At(0), periodsOf(by), true)
		},
	},
}

// onePeriod returns the period of one unit, whose name may be plural or shortened.
func onePeriod(unit string) (p period) {
	name := strings.TrimSuffix(unit, "s")
	if at := vec.PartialMatch(name, calendar.PeriodUnits[:]); at >= 0 {
		p[at] = 1
	} else if name == "week" {
		p[dayPart] = 7
	} else {
		panic(value.Errorf("Invalid period name: %s", format.ShowNA(unit, "NA")))
	}
	return p
}

func periodsIn(counts []float64, unit string) []period {
	return value.Map(counts, onePeriod(unit).times)
}

// periodsGiven adds up the arguments of period or duration.
func periodsGiven(c *rt.Call) []period {
	total, named := []period{{}}, c.Dots()
	if c.Arg("num").Kind() == value.Character {
		total = value.Map(c.Strings("num"), describedPeriod)
	} else if c.Has("num") {
		counts, units := c.Floats("num"), c.Strings("units")
		if len(units) == 1 {
			total = periodsIn(counts, units[0])
		} else if len(units) != len(counts) {
			panic(value.Errorf("Arguments `num` and `units` must have same length"))
		} else {
			named = named.Join(value.Items{Values: value.Map(counts, value.Float), Names: units})
		}
	}
	for i, counts := range named.Values {
		total = zip(total, periodsIn(vec.Floats(c, counts), named.Name(i)), period.plus)
	}
	return total
}

// describedPeriod reads text such as "2 hours 30 mins" or "1d 2H", where m is a month and M a minute.
func describedPeriod(text string) (total period) {
	for rest := text; rest != ""; {
		rest = strings.TrimLeft(rest, " ,")
		afterCount := strings.TrimLeft(rest, "-0123456789.")
		count, isGiven := vec.ParseFloat(strings.TrimSuffix(rest, afterCount))
		if !isGiven || afterCount == rest {
			count = 1
		}
		word := strings.TrimLeft(afterCount, " ")
		rest = strings.TrimLeftFunc(word, unicode.IsLetter)
		unit := strings.TrimSuffix(word, rest)
		if at := strings.Index("ymdHMSs", unit); len(unit) == 1 && at >= 0 {
			unit = calendar.PeriodUnits[min(at, secondPart)]
		} else if unit == "" {
			return total.times(value.NAFloat)
		}
		total, rest = total.plus(onePeriod(strings.ToLower(unit)).times(count)), strings.TrimLeft(rest, " ,")
	}
	return total
}

// readPeriod reads n numbers, the first of them a count of the unit at position first.
func readPeriod(text string, first, n int) (p period) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return (r < '0' || r > '9') && r != '.' })
	if len(fields) != n {
		return p.times(value.NAFloat)
	}
	for i, field := range fields {
		p[first+i], _ = vec.ParseFloat(field)
	}
	return p
}

// clockPeriod splits seconds into days, hours, minutes and seconds.
func clockPeriod(seconds float64) (p period) {
	for at := dayPart; at < secondPart; at++ {
		p[at], seconds = math.Trunc(seconds/calendar.UnitSeconds[at]), math.Mod(seconds, calendar.UnitSeconds[at])
	}
	p[secondPart] = seconds
	return p
}

func packPeriods(ps []period) value.Value {
	out := value.Floats(value.Map(ps, period.seconds))
	for at, unit := range calendar.PeriodUnits {
		out = out.WithAttr(unit, value.Floats(value.Map(ps, func(p period) float64 { return p[at] })))
	}
	return asSpan(out, "Period")
}

// periodsOf unpacks periods. A statistic such as a quantile has a length but no counts that add up
// to it, and is then read off the clock.
func periodsOf(x value.Value) []period {
	ps := make([]period, x.Len())
	for at, unit := range calendar.PeriodUnits {
		if counts := x.Attr(unit); counts.Len() == len(ps) && counts.IsNumber() {
			for i, count := range counts.Floats() {
				ps[i][at] = count
			}
		}
	}
	for i, seconds := range x.Floats() {
		if ps[i].seconds() != seconds {
			ps[i] = clockPeriod(seconds)
		}
	}
	return ps
}

func (p period) plus(q period) period {
	for at := range p {
		p[at] += q[at]
	}
	return p
}

func (p period) times(factor float64) period {
	for at := range p {
		p[at] *= factor
	}
	return p
}

func (p period) seconds() float64 { return calendar.PeriodLength(p) }

func (p period) hasClock() bool { return [3]float64(p[dayPart+1:]) != [3]float64{} }

func (p period) String() string {
	var parts []string
	for at, count := range p {
		if math.IsNaN(count) {
			return value.NAString
		} else if count != 0 || parts != nil || at == secondPart {
			parts = append(parts, number(count)+"ymdHMS"[at:at+1])
		}
	}
	return strings.Join(parts, " ")
}

// after returns the time that the period leads to from t. A day that the new month lacks gives
// that month's last, and false. An hour that summer time skips gives false too.
func (p period) after(t time.Time) (moved time.Time, exists bool) {
	month := t.Month() + time.Month(12*p[0]+p[1])
	day := min(t.Day(), time.Date(t.Year(), month+1, 0, 0, 0, 0, 0, time.UTC).Day())
	whole, fraction := math.Modf(p[secondPart])
	in := func(zone *time.Location) time.Time {
		return time.Date(t.Year(), month, day+int(p[dayPart]), t.Hour()+int(p[3]), t.Minute()+int(p[4]),
			t.Second()+int(whole), t.Nanosecond()+int(math.Round(fraction*1e9)), zone)
	}
	moved = in(t.Location())
	return moved, day == t.Day() && (t.Location() == time.UTC || moved.Hour() == in(time.UTC).Hour())
}

// shifted adds periods to dates or times. A day that does not exist is NA unless it may roll back.
func shifted(c *rt.Call, x value.Value, by []period, rollBack bool) value.Value {
	from := calendar.Of(c, x)
	to := from
	to.Seconds = zip(vec.Positions(len(from.Seconds)), by, func(i int, p period) float64 {
		if t, known := from.Time(i); known && value.IsFinite(p.seconds()) {
			if moved, exists := p.after(t); exists || rollBack {
				return calendar.Seconds(moved)
			}
		}
		return value.NAFloat
	})
	if x.Inherits("Date") && slices.ContainsFunc(by, func(p period) bool { return p.hasClock() && value.IsFinite(p.seconds()) }) {
		return to.In(c, "UTC").Instants()
	}
	return to.Like(x)
}
