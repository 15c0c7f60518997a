package lubridate

import (
	"math"
	"time"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const someInterval = `lubridate::interval("2000-05-05", "2024-03-01")`

// In R an interval is its length in seconds, with its start as an attribute.
var intervals = []rt.Builtin{
	{
		Name: "interval", Aliases: "%--%", Formals: "start = NULL, end = NULL, tzone = tz(start)", Unsupported: "tzone",
		Help: "Makes the intervals between pairs of dates or times.", Example: someInterval,
		Fn: func(c *rt.Call) value.Value {
			start := instants(c, c.Arg("start"))
			if c.Arg("end").IsNull() && start.Len() > 0 {
				panic(c.Unsupported("a start without an end as the arguments"))
			}
			lengths := zip(start.Floats(), instants(c, c.Arg("end")).Floats(), func(from, to float64) float64 { return to - from })
			return packIntervals(value.Floats(lengths), c.Do("rep_len", start, value.Int(len(lengths))))
		},
	},
	{
		Name: "int_start", Aliases: "int_end", Formals: "int", Help: "Gives the start or end of each interval.", Example: "lubridate::int_start(" + someInterval + ")",
		Fn: func(c *rt.Call) value.Value {
			start, end := endsOf(c, c.At(0))
			if c.Name() == "int_start" {
				return start
			}
			return end
		},
	},
	{
		Name: "int_length", Formals: "int", Help: "Gives the seconds in each interval.", Example: "lubridate::int_length(" + someInterval + ")",
		Fn: func(c *rt.Call) value.Value { return value.Floats(secondsOf(c, c.At(0))) },
	},
	{
		Name: "%within%", Formals: "a, b", Help: "Tells whether each time is in an interval.", Example: "lubridate::`%within%`(as.Date(\"2010-01-01\"), " + someInterval + ")",
		Fn: func(c *rt.Call) value.Value {
			start, end := endsOf(c, c.At(1))
			first, last := c.At(0), c.At(0)
			if first.Inherits("Interval") {
				first, last = endsOf(c, first)
			}
			return c.Do("&", c.Do(">=", instants(c, first).Bare(), start.Bare()), c.Do("<=", instants(c, last).Bare(), end.Bare()))
		},
	},
	{
		Name: "int_overlaps", Formals: "int1, int2", Help: "Tells whether intervals share any time.", Example: "lubridate::int_overlaps(" + someInterval + ", " + someInterval + ")",
		Fn: func(c *rt.Call) value.Value {
			startsInTime := func(a, b value.Value) value.Value {
				start, end := endsOf(c, a)
				otherStart, otherEnd := endsOf(c, b)
				return c.Do("<=", c.Do("pmin", start.Bare(), end.Bare()), c.Do("pmax", otherStart.Bare(), otherEnd.Bare()))
			}
			return c.Do("&", startsInTime(c.At(0), c.At(1)), startsInTime(c.At(1), c.At(0)))
		},
	},
	{
		Name: "time_length", Formals: `x, unit = "second"`, Help: "Measures spans of time in a unit.", Example: "lubridate::time_length(" + someInterval + `, "year")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Floats(measured(c, c.At(0), []period{onePeriod(c.Str("unit"))}))
		},
	},
}

// instants returns dates, times or text as a POSIXct, by default in UTC.
func instants(c *rt.Call, x value.Value) value.Value {
	if x.Inherits("POSIXt") {
		return calendar.Of(c, x).Instants().Share()
	}
	return calendar.Of(c, c.DoWith("as.POSIXct", value.Of(x).With("tz", value.Str("UTC")))).In(c, "UTC").Instants().Share()
}

func packIntervals(lengths, start value.Value) value.Value {
	return asSpan(lengths.WithAttr("start", start), "Interval")
}

func endsOf(c *rt.Call, x value.Value) (start, end value.Value) {
	if start = x.Attr("start"); !x.Inherits("Interval") || start.Len() != x.Len() {
		panic(value.Errorf("the argument must be an Interval"))
	}
	return start, c.Do("+", start, value.Nums(x.Floats()...)).Share()
}

// stretch is one interval.
type stretch struct {
	start, end time.Time
	known      bool
}

func stretchesOf(c *rt.Call, x value.Value) []stretch {
	first, last := endsOf(c, x)
	starts, ends := calendar.Of(c, first), calendar.Of(c, last)
	return value.Map(vec.Positions(x.Len()), func(i int) stretch {
		start, hasStart := starts.Time(i)
		end, hasEnd := ends.Time(i)
		return stretch{start, end, hasStart && hasEnd}
	})
}

// past returns the seconds by which n periods from the start go past the end.
func (s stretch) past(p period, n float64) float64 {
	t, _ := p.times(n).after(s.start)
	return calendar.Seconds(t) - calendar.Seconds(s.end)
}

// count returns how many times p fits on the calendar: whole ones, and a share of the next.
func (s stretch) count(p period) float64 {
	n := math.Floor(-s.past(p, 0) / p.seconds())
	if !s.known || !value.IsFinite(n) || p.seconds() < 0 {
		return value.NAFloat
	}
	for range 3 { // the estimate from average lengths is nearly right
		if s.past(p, n) > 0 {
			n--
		} else if s.past(p, n+1) <= 0 {
			n++
		}
	}
	return n - s.past(p, n)/(s.past(p, n+1)-s.past(p, n))
}

func (s stretch) period() period {
	month := onePeriod("month")
	months := math.Trunc(s.count(month))
	if math.IsNaN(months) {
		return month.times(months)
	}
	return clockPeriod(-s.past(month, months)).plus(period{math.Trunc(months / 12), math.Mod(months, 12)})
}

// measured divides spans of time by periods.
func measured(c *rt.Call, x value.Value, units []period) []float64 {
	if x.Inherits("Interval") {
		return zip(stretchesOf(c, x), units, stretch.count)
	}
	return zip(secondsOf(c, x), units, func(seconds float64, unit period) float64 { return seconds / unit.seconds() })
}

// periodIn is period with years, months or days as the largest unit.
func (s stretch) periodIn(unit string) period {
	p := s.period()
	switch unit {
	case "month":
		p[0], p[1] = 0, 12*p[0]+p[1]
	case "day":
		days := math.Trunc(s.count(onePeriod("day")))
		return clockPeriod(-s.past(onePeriod("day"), days)).plus(period{2: days})
	}
	return p
}
