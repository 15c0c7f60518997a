package dates

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const unitFormal = `units = c("secs", "mins", "hours", "days", "months", "years")`

var sequences = []rt.Builtin{
	{
		Name: "seq.Date", Aliases: "seq.POSIXt", Formals: "from, to, by, length.out = NULL, along.with = NULL, ...", Flags: rt.Method,
		Help: "Makes a regular sequence of dates or times.", Fn: sequence,
	},
	{
		Name: "cut.Date", Aliases: "cut.POSIXt", Formals: "x, breaks, labels = NULL, start.on.monday = TRUE, right = FALSE, ...", Flags: rt.Method,
		Help: "Groups dates or times into periods.", Fn: cut,
	},
	{
		Name: "trunc.Date", Aliases: "trunc.POSIXt", Formals: "x, " + unitFormal + ", ...", Flags: rt.Method,
		Help: "Rounds dates or times down.",
		Fn: func(c *rt.Call) value.Value {
			return rounded(c, func(t time.Time) time.Time { return calendar.Truncate(t, c.Choice("units"), 0) })
		},
	},
	{
		Name: "round.POSIXt", Formals: "x, " + unitFormal, Flags: rt.Method,
		Help: "Rounds times.",
		Fn: func(c *rt.Call) value.Value {
			return rounded(c, func(t time.Time) time.Time {
				below := calendar.Truncate(t, c.Choice("units"), 0)
				if above := calendar.Advance(below, c.Choice("units"), 1); above.Sub(t) <= t.Sub(below) {
					return above
				}
				return below
			})
		},
	},
	{
		Name: "round.Date", Formals: "x, ...", Flags: rt.Method,
		Help: "Rounds dates to whole days.", Fn: throughNumbers,
	},
}

func rounded(c *rt.Call, f func(time.Time) time.Time) value.Value {
	m := calendar.Of(c, c.Arg("x")).Move(f)
	if c.Arg("x").Inherits("Date") {
		return m.Dates()
	}
	return m.Fields()
}

// parseStep reads text such as "2 weeks".
func parseStep(text string) (count int, unit string, ok bool) {
	words := strings.Fields(text)
	if len(words) == 1 {
		words = []string{"1", words[0]}
	}
	if len(words) != 2 {
		return 0, "", false
	}
	units := []string{"secs", "mins", "hours", "days", "weeks", "months", "years", "DSTdays", "quarters"}
	count, err := strconv.Atoi(words[0])
	i := vec.PartialMatch(words[1], units)
	return count, units[max(i, 0)], err == nil && i >= 0 && count != 0
}

func sequence(c *rt.Call) value.Value {
	var args value.Items
	model := value.Null
	for _, name := range []string{"from", "to"} {
		if c.Has(name) {
			if model.IsNull() {
				model = calendar.AsVector(c, c.Arg(name)).Share()
			}
			if c.Arg(name).Len() != 1 && !c.Arg(name).Inherits("POSIXlt") {
				panic(value.Errorf("'%s' must be of length 1", name))
			}
			args.Add(name, conform(c, calendar.AsVector(c, c.Arg(name)), model).Bare())
		}
	}
	length := c.Arg("length.out")
	if c.Has("along.with") {
		length = c.Do("length", c.Arg("along.with"))
	}
	if !length.IsNull() {
		args.Add("length.out", length)
	}
	by := c.Opt("by")
	if by.IsNull() && args.Len() < 2 {
		panic(value.Errorf("without 'by', when one of 'to', 'from' is missing, 'length.out' / 'along.with' must be specified"))
	}
	if by.Kind() == value.Character {
		count, unit, ok := parseStep(c.Str("by"))
		if !ok {
			panic(value.Errorf("invalid string for 'by'"))
		}
		if !slices.Contains([]string{"secs", "mins", "hours", "days", "weeks"}, unit) {
			return calendarSequence(c, model, args, count, unit)
		}
		by = interval(value.Float(float64(count)), unit)
	}
	if !by.IsNull() {
		args.Add("by", asStep(c, by, model))
	}
	return like(c.DoWith("seq", args), model)
}

// calendarSequence steps by units whose length varies.
func calendarSequence(c *rt.Call, model value.Value, args value.Items, count int, unit string) value.Value {
	m := calendar.Of(c, model)
	start, ok := m.Time(0)
	if !ok || args.Len() != 2 {
		panic(value.Errorf("exactly two of 'from', 'to' and 'length.out' / 'along.with' must be specified"))
	}
	at := func(i int) float64 { return calendar.Seconds(calendar.Advance(start, unit, i*count)) }
	if length, given := args.Get("length.out"); given {
		m.Seconds = value.Alloc[float64](int(math.Ceil(vec.Floats(c, length)[0])))
		for i := range m.Seconds {
			if m.Seconds[i] = at(i); !c.Has("from") {
				m.Seconds[i] = at(i + 1 - len(m.Seconds))
			}
		}
		return m.Like(model)
	}
	end := calendar.Of(c, like(args.Values[1], model)).Seconds[0]
	if !((end-at(0))*float64(count) >= 0 && value.IsFinite(end)) {
		panic(value.Errorf("wrong sign in 'by' argument"))
	}
	for m.Seconds = nil; (end-at(len(m.Seconds)))*float64(count) >= 0; c.Poll() {
		m.Seconds = append(m.Seconds, at(len(m.Seconds)))
	}
	return m.Like(model)
}

func cut(c *rt.Call) value.Value {
	x, breaks := calendar.AsVector(c, c.Arg("x")).Share(), c.Arg("breaks")
	switch {
	case breaks.Kind() == value.Character && breaks.Len() == 1:
		breaks = periodStarts(c, x)
	case isMoment(breaks):
		breaks = like(c.Do("sort", conform(c, calendar.AsVector(c, breaks), x)), x)
	case !breaks.IsNumber() || breaks.Len() != 1:
		panic(value.Errorf("invalid specification of 'breaks'"))
	}
	breaks.Share()
	args := value.Of(x.Bare(), breaks.Bare()).With("labels", c.Arg("labels")).With("right", c.Arg("right"))
	groups := c.DoWith("cut", args.Join(c.Dots()))
	if !c.Arg("labels").IsNull() {
		return groups
	}
	if !isMoment(breaks) {
		firsts := value.Map(frame.Levels(groups), func(level string) int { return slices.Index(vec.Strings(c, groups), level) })
		return groups.WithAttr("levels", c.Do("as.character", like(x.Take(firsts), x)))
	}
	return groups.WithAttr("levels", c.Do("as.character", like(breaks.Slice(0, breaks.Len()-1), x)))
}

// periodStarts returns the starts of the periods that cover x, and the end of the last.
func periodStarts(c *rt.Call, x value.Value) value.Value {
	count, unit, ok := parseStep(c.Str("breaks"))
	m := calendar.Of(c, c.DoWith("range", value.Of(x).With("na.rm", value.True)))
	first, isFinite := m.Time(0)
	if !ok || count < 0 || !isFinite || !value.IsFinite(m.Seconds[1]) {
		panic(value.Errorf("invalid specification of 'breaks'"))
	}
	first = calendar.Truncate(first, unit, time.Weekday(value.BoolToInt(c.Bool("start.on.monday"))))
	last := m.Seconds[1]
	for m.Seconds = nil; len(m.Seconds) == 0 || m.Seconds[len(m.Seconds)-1] <= last; c.Poll() {
		m.Seconds = append(m.Seconds, calendar.Seconds(calendar.Advance(first, unit, len(m.Seconds)*count)))
	}
	return m.Like(x)
}
