package dates

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var display = []rt.Builtin{
	{Name: "format.Date", Formals: `x, format = "%Y-%m-%d", ...`, Flags: rt.Method, Help: "Writes dates as text.", Fn: formatMoments},
	{Name: "format.POSIXct", Formals: `x, format = "", tz = "", usetz = FALSE, ...`, Flags: rt.Method, Help: "Writes times as text.", Fn: formatMoments},
	{
		Name: "format.POSIXlt", Formals: `x, format = "", usetz = FALSE, digits = getOption("digits.secs"), ...`, Flags: rt.Method,
		Help: "Writes times as text.", Fn: formatMoments,
	},
	{
		Name: "strftime", Formals: `x, format = "", tz = "", usetz = FALSE, ...`,
		Help: "Writes dates or times as text in a given format.", Example: `strftime(as.Date("2024-03-01"), "%d %B")`,
		Fn: formatMoments,
	},
	{
		Name: "as.character.Date", Aliases: "as.character.POSIXt", Formals: "x, ...", Flags: rt.Method,
		Help: "Writes each date or time as briefly as it allows.",
		Fn: func(c *rt.Call) value.Value {
			if c.DotCount() > 0 {
				return c.DoWith("format", value.Of(c.Arg("x")).Join(c.Dots())).Bare()
			}
			m, isDate := calendar.Of(c, c.Arg("x")), c.Arg("x").Inherits("Date")
			return value.Strings(withInfinities(m, calendar.Map(m, value.NAString, func(t time.Time) string {
				if t = t.Round(time.Microsecond); isDate || isMidnight(t) {
					return string(calendar.Append(nil, t, "%F", 0))
				}
				return strings.TrimSuffix(strings.TrimRight(string(calendar.Append(nil, t, "%F %H:%M:%OS6", 0)), "0"), ".")
			})))
		},
	},
	{
		Name: "print.Date", Formals: "x, max = NULL, ...", Flags: rt.Method | rt.Invisible, Help: "Prints dates.",
		Fn: func(c *rt.Call) value.Value { return printMoments(c, value.Items{}) },
	},
	{
		Name: "print.POSIXct", Aliases: "print.POSIXlt", Flags: rt.Method | rt.Invisible,
		Formals: `x, tz = "", usetz = TRUE, max = NULL, digits = getOption("digits.secs"), ...`,
		Help:    "Prints times.",
		Fn: func(c *rt.Call) value.Value {
			return printMoments(c, value.Named("tz", c.Arg("tz")).With("usetz", c.Arg("usetz")).With("digits", c.Arg("digits")))
		},
	},
	{
		Name: "weekdays", Formals: "x, abbreviate = FALSE", Flags: rt.Generic,
		Help: "Returns the day of the week of each date.", Example: `weekdays(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value { return nameOfPart(c, "%A") },
	},
	{
		Name: "months", Formals: "x, abbreviate = FALSE", Flags: rt.Generic,
		Help: "Returns the name of the month of each date.", Example: `months(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value { return nameOfPart(c, "%B") },
	},
	{
		Name: "quarters", Formals: "x, abbreviate = FALSE", Flags: rt.Generic,
		Help: "Returns the quarter of each date.", Example: `quarters(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value {
			return value.Strings(calendar.Map(dispatched(c), "QNA", func(t time.Time) string { return "Q" + strconv.Itoa(int(t.Month()+2)/3) }))
		},
	},
	{
		Name: "julian", Formals: `x, origin = as.Date("1970-01-01"), ...`, Flags: rt.Generic,
		Help: "Counts the days since an origin.", Example: `julian(as.Date("2024-03-01"))`,
		Fn: func(c *rt.Call) value.Value {
			dispatched(c)
			days := difference(c, c.Arg("x"), c.Arg("origin"), "days")
			if c.Arg("x").Inherits("Date") {
				days = days.WithoutAttrs("class", "units")
			}
			return days.WithAttr("origin", c.Arg("origin"))
		},
	},
}

// dispatched returns the moments in the argument x of a generic that has no default method in R.
func dispatched(c *rt.Call) calendar.Moments {
	if x := c.Arg("x"); !isMoment(x) {
		classes := rt.DispatchClasses(x)
		class := classes[0]
		if len(classes) > 1 {
			class = "c('" + strings.Join(classes, "', '") + "')"
		}
		panic(value.Errorf(`no applicable method for '%s' applied to an object of class "%s"`, strings.TrimSuffix(c.Name(), ".default"), class).WithHint("Make it a date with as.Date() first."))
	}
	return calendar.Of(c, c.Arg("x"))
}

func nameOfPart(c *rt.Call, layout string) value.Value {
	if c.Bool("abbreviate") {
		layout = strings.ToLower(layout)
	}
	return withNamesOf(value.Strings(layOut(dispatched(c), []string{layout}, 0)), c.Arg("x"))
}

func isMidnight(t time.Time) bool {
	hour, minute, second := t.Clock()
	return hour+minute+second+t.Nanosecond() == 0
}

func layOut(m calendar.Moments, layouts []string, decimals int) []string {
	if len(m.Seconds) == 0 {
		return nil
	}
	if len(layouts) > len(m.Seconds) {
		m.Seconds = vec.Recycle(value.Nums(m.Seconds...), len(layouts)).Floats()
	}
	texts := value.Alloc[string](len(m.Seconds))
	var buffer []byte
	for i := range texts {
		texts[i] = value.NAString
		if t, ok := m.Time(i); ok {
			buffer = calendar.Append(buffer[:0], t, layouts[i%len(layouts)], decimals)
			texts[i] = string(buffer)
		}
	}
	return withInfinities(m, texts)
}

func withInfinities(m calendar.Moments, texts []string) []string {
	for i, seconds := range m.Seconds {
		if !value.IsFinite(seconds) && !value.IsNA(seconds) {
			texts[i] = format.NonFinite(seconds)
		}
	}
	return texts
}

// secondDecimals returns how many decimals of a second to show: as many as are needed, up to the
// argument digits or the option digits.secs.
func secondDecimals(c *rt.Call, m calendar.Moments) int {
	digits, given := c.Dots().Get("digits")
	if c.HasFormal("digits") {
		digits = c.Arg("digits")
	} else if !given {
		digits = c.Option("digits.secs")
	}
	if !digits.IsNumber() || digits.Len() == 0 {
		return 0
	}
	decimals := 0
	for ; decimals < min(int(digits.IntAt(0)), 6); decimals++ {
		scale := math.Pow10(decimals)
		if !slices.ContainsFunc(m.Seconds, func(s float64) bool { return math.Abs(s-math.Round(s*scale)/scale) >= 1e-6 }) {
			break
		}
	}
	return decimals
}

func formatMoments(c *rt.Call) value.Value {
	x := c.Arg("x")
	if !isMoment(x) {
		x = c.Do("as.POSIXlt", x)
	}
	m, layouts := calendar.Of(c, x), slices.Clone(c.Strings("format"))
	if c.HasFormal("tz") && x.Inherits("POSIXct") && (c.Str("tz") != "" || c.Name() == "strftime") {
		m = m.In(c, c.Str("tz"))
	}
	if len(layouts) == 0 {
		panic(rt.Invalid("format"))
	}
	for i := range layouts {
		if layouts[i] == "" {
			if layouts[i] = "%F"; !x.Inherits("Date") && slices.Contains(calendar.Map(m, true, isMidnight), false) {
				layouts[i] = "%F %H:%M:%OS"
			}
		}
		if c.HasFormal("usetz") && c.Bool("usetz") && m.Zone.String() != "" {
			layouts[i] += " %Z"
		}
	}
	return withNamesOf(value.Strings(layOut(m, layouts, secondDecimals(c, m))), x)
}

func printMoments(c *rt.Call, args value.Items) value.Value {
	x := c.Arg("x")
	if texts := c.DoWith("format", value.Of(x).Join(args)); texts.Len() > 0 {
		c.DoWith("print", value.Of(texts).With("max", c.Arg("max")).Join(c.Dots()))
	} else {
		c.Print(x.Class()[0] + " of length 0\n")
	}
	return x
}
