// Package calendar reads and writes dates and times, and converts between them and R's classes
// Date, POSIXct and POSIXlt. Names of days and months are English.
package calendar

import (
	"math"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that zones work on every system
	"unicode"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// SecondsPerDay ignores leap seconds, as R does.
const SecondsPerDay = 86400

// Moments is a vector of dates or times.
type Moments struct {
	Seconds []float64 // since 1970 began in UTC; not to be changed
	Zone    *time.Location
	Tzone   value.Value // R's attribute that names the zone, or NULL
}

type zones struct{ byName map[string]*time.Location }

// Zone returns a time zone by name; "" is the session's own.
func Zone(c *rt.Call, name string) *time.Location {
	if name == "" {
		if name = c.Do("Sys.getenv", value.Str("TZ")).Strings()[0]; name == "" {
			return time.Local
		}
	}
	known := rt.State[zones](c.Interp)
	if known.byName == nil {
		known.byName = map[string]*time.Location{"UTC": time.UTC}
	}
	if known.byName[name] == nil {
		zone, err := time.LoadLocation(name)
		if err != nil {
			zone = fixedZone(c, name)
		}
		known.byName[name] = zone
	}
	return known.byName[name]
}

// In returns the same moments in the named zone.
func (m Moments) In(c *rt.Call, name string) Moments {
	return Moments{m.Seconds, Zone(c, name), value.Str(name).Share()}
}

// Of returns the moments in a Date, POSIXct or POSIXlt. Dates are midnights in UTC.
func Of(c *rt.Call, x value.Value) Moments {
	if x.Inherits("Date") {
		return Moments{Seconds: value.Map(vec.Floats(c, x), func(days float64) float64 { return days * SecondsPerDay })}.In(c, "UTC")
	}
	m := Moments{Zone: Zone(c, ""), Tzone: x.Attr("tzone")}
	if m.Tzone.Kind() == value.Character && m.Tzone.Len() > 0 {
		m = m.In(c, m.Tzone.Strings()[0])
	}
	if x.Inherits("POSIXlt") {
		m.Seconds = fromFields(c, x, m.Zone)
	} else {
		m.Seconds = vec.Floats(c, x)
	}
	return m
}

// Time returns element i, or false if it is missing, infinite or absurdly far away.
func (m Moments) Time(i int) (time.Time, bool) {
	if !(math.Abs(m.Seconds[i]) < 1e16) {
		return time.Time{}, false
	}
	whole := math.Floor(m.Seconds[i])
	return time.Unix(int64(whole), int64((m.Seconds[i]-whole)*1e9)).In(m.Zone), true
}

// Seconds returns the seconds from the start of 1970 to t.
func Seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// Map returns f of each moment, and missing for those that are not finite.
func Map[T any](m Moments, missing T, f func(time.Time) T) []T {
	out := make([]T, len(m.Seconds))
	for i := range out {
		if t, ok := m.Time(i); ok {
			out[i] = f(t)
		} else {
			out[i] = missing
		}
	}
	return out
}

// Move returns the moments with f applied to each.
func (m Moments) Move(f func(time.Time) time.Time) Moments {
	m.Seconds = Map(m, value.NAFloat, func(t time.Time) float64 { return Seconds(f(t)) })
	return m
}

// Dates returns the day of each moment in its zone, as a Date.
func (m Moments) Dates() value.Value {
	return value.Floats(Map(m, value.NAFloat, func(t time.Time) float64 {
		_, offset := t.Zone()
		return math.Floor(float64(t.Unix()+int64(offset)) / SecondsPerDay)
	})).WithClass("Date")
}

// Instants returns the moments as a POSIXct.
func (m Moments) Instants() value.Value {
	return value.Nums(m.Seconds...).WithClass("POSIXct", "POSIXt").WithAttr("tzone", m.Tzone)
}

// Like returns the moments in the class of model.
func (m Moments) Like(model value.Value) value.Value {
	switch {
	case model.Inherits("Date"):
		return m.Dates()
	case model.Inherits("POSIXlt"):
		return m.Fields()
	}
	return m.Instants()
}

// Fields returns the moments as a POSIXlt.
func (m Moments) Fields() value.Value {
	n := len(m.Seconds)
	seconds, zones := value.AllocUnset[float64](n), value.Alloc[string](n)
	var parts [9][]int32
	for k := range parts {
		parts[k] = value.NewNA(value.Integer, n).Ints()
	}
	for i := range n {
		t, ok := m.Time(i)
		if !ok {
			seconds[i], parts[7][i] = value.NAFloat, -1
			continue
		}
		year, month, day := t.Date()
		hour, minute, second := t.Clock()
		zone, offset := t.Zone()
		seconds[i], zones[i] = float64(second)+float64(t.Nanosecond())/1e9, zone
		for k, x := range [...]int{minute, hour, day, int(month) - 1, year - 1900, int(t.Weekday()), t.YearDay() - 1, int(value.BoolToInt(t.IsDST())), offset} {
			parts[k][i] = int32(x)
		}
	}
	fields := value.Named("sec", value.Floats(seconds))
	for k, name := range []string{"min", "hour", "mday", "mon", "year", "wday", "yday", "isdst"} {
		fields.Add(name, value.Ints(parts[k]))
	}
	fields = fields.With("zone", value.Strings(zones)).With("gmtoff", value.Ints(parts[8]))
	tzone := m.Tzone
	if m.Zone == time.UTC {
		tzone = value.Str("UTC")
	}
	return fields.List().WithClass("POSIXlt", "POSIXt").WithAttr("tzone", tzone).WithAttr("balanced", value.True)
}

func fromFields(c *rt.Call, x value.Value, zone *time.Location) []float64 {
	n := 0
	parts := value.Map([]string{"year", "mon", "mday", "hour", "min", "sec", "isdst"}, func(name string) value.Value {
		n = max(n, x.Field(name).Len())
		return vec.As(c, x.Field(name), value.Double)
	})
	p := value.Map(parts, func(part value.Value) []float64 { return vec.Recycle(part, n).Floats() })
	seconds := make([]float64, n)
	for i := range seconds {
		if seconds[i] = value.NAFloat; !value.IsFinite(p[0][i] + p[1][i] + p[2][i] + p[3][i] + p[4][i] + p[5][i]) {
			continue
		}
		t := time.Date(int(p[0][i])+1900, time.Month(p[1][i]+1), int(p[2][i]), int(p[3][i]), int(p[4][i]), 0, 0, zone)
		for _, other := range []time.Time{t.Add(time.Hour), t.Add(-time.Hour)} {
			if other.Hour() == t.Hour() && p[6][i] >= 0 && other.IsDST() == (p[6][i] > 0) {
				t = other // the hour that happens twice when clocks go back
			}
		}
		seconds[i] = Seconds(t) + p[5][i]
	}
	return seconds
}

// Truncate returns the start of the second, minute, hour, day, week, month, quarter or year that
// t is in. A unit may be abbreviated to its first three letters.
func Truncate(t time.Time, unit string, weekStart time.Weekday) time.Time {
	year, month, day := t.Date()
	switch unit[:3] {
	case "sec":
		return t.Truncate(time.Second)
	case "min":
		return t.Truncate(time.Minute)
	case "hou":
		return t.Truncate(time.Minute).Add(-time.Duration(t.Minute()) * time.Minute)
	case "wee":
		day -= int(t.Weekday()+7-weekStart) % 7
	case "mon":
		day = 1
	case "qua":
		month, day = (month-1)/3*3+1, 1
	case "yea":
		month, day = 1, 1
	}
	return time.Date(year, month, day, 0, 0, 0, 0, t.Location())
}

// Advance returns t moved by n of Truncate's units, or of "DSTdays", which keep the time of day.
func Advance(t time.Time, unit string, n int) time.Time {
	seconds := 1
	switch strings.ToLower(unit[:3]) {
	case "dst":
		return t.AddDate(0, 0, n)
	case "mon":
		return t.AddDate(0, n, 0)
	case "qua":
		return t.AddDate(0, 3*n, 0)
	case "yea":
		return t.AddDate(n, 0, 0)
	case "min":
		seconds = 60
	case "hou":
		seconds = 3600
	case "day":
		seconds = SecondsPerDay
	case "wee":
		seconds = 7 * SecondsPerDay
	}
	return time.Unix(t.Unix()+int64(n*seconds), int64(t.Nanosecond())).In(t.Location())
}

// AsVector turns a POSIXlt, which is a list of parts, into a POSIXct, and leaves any other value as it is.
func AsVector(c *rt.Call, x value.Value) value.Value {
	if x.Inherits("POSIXlt") {
		return Of(c, x).Instants()
	}
	return x
}

// fixedZone reads a name that is not in the database as POSIX does: some letters, and the hours
// to the west of Greenwich.
func fixedZone(c *rt.Call, name string) *time.Location {
	rest := strings.TrimLeftFunc(name, unicode.IsLetter)
	letters := name[:len(name)-len(rest)]
	hours, err := strconv.ParseInt(rest, 10, 6)
	if err != nil {
		hours = 0
		c.Note(`'%s' was given as a time zone but is not one, so UTC is used; zones have names such as "America/New_York"`, name)
	}
	return time.FixedZone(letters, -3600*int(hours))
}
