package ticks

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Day is the number of seconds in a day.
const Day = 86400

const month = 365.25 / 12 * Day

// Period is the distance between ticks on a time axis: months if there are any, or else seconds.
type Period struct {
	Months  int
	Seconds float64
}

func (p Period) length() float64 { return float64(p.Months)*month + p.Seconds }

// Format returns the strftime format that suits the period.
func (p Period) Format() string {
	switch {
	case p.Months >= 12:
		return "%Y"
	case p.Months > 0:
		return "%b %Y"
	case p.Seconds >= Day:
		return "%b %d"
	case p.Seconds >= 60:
		return "%H:%M"
	}
	return "%H:%M:%S"
}

// PeriodFor returns the round period, no shorter than least, that cuts a span of seconds into
// nearest n pieces.
func PeriodFor(span, least float64, n int) Period {
	wanted := max(span/float64(n), least)
	if wanted > 12*month {
		return Period{Months: 12 * int(min(Usual(n).unit(wanted/12/month), 1e6))}
	}
	best := Period{Months: 12}
	for _, p := range []Period{
		{0, 1}, {0, 5}, {0, 15}, {0, 60}, {0, 300}, {0, 900}, {0, 1800}, {0, 3600}, {0, 3 * 3600}, {0, 6 * 3600}, {0, Day / 2},
		{0, Day}, {0, 2 * Day}, {0, 7 * Day}, {0, 14 * Day}, {1, 0}, {3, 0}, {6, 0},
	} {
		if math.Abs(math.Log(p.length()/wanted)) < math.Abs(math.Log(best.length()/wanted)) {
			best = p
		}
	}
	return best
}

// Between returns the round times from lo to hi, in seconds since 1970; at most a hundred thousand.
func (p Period) Between(lo, hi float64) []float64 {
	const monday = 4 * Day
	start := time.Unix(int64(lo), 0).UTC()
	var times []float64
	for i := range 100000 {
		t := (math.Floor((lo-monday)/p.Seconds)+float64(i))*p.Seconds + monday
		if p.Months > 0 {
			months := ((start.Year()*12+int(start.Month())-1)/p.Months + i) * p.Months
			t = float64(time.Date(0, time.Month(months+1), 1, 0, 0, 0, 0, time.UTC).Unix())
		}
		if !(t <= hi) {
			break
		}
		if t >= lo {
			times = append(times, t)
		}
	}
	return times
}

// Covering returns the round times from the last that is not after lo to the first that is after hi.
func (p Period) Covering(lo, hi float64) []float64 {
	times := p.Between(lo-1.1*p.length(), hi+1.1*p.length())
	for len(times) > 1 && times[1] <= lo {
		times = times[1:]
	}
	for len(times) > 2 && times[len(times)-2] > hi {
		times = times[:len(times)-1]
	}
	return times
}

// ParsePeriod reads a period such as "month" or "2 weeks".
func ParsePeriod(text string) (Period, bool) {
	number, unit, hasNumber := strings.Cut(text, " ")
	if !hasNumber {
		number, unit = "1", text
	}
	n, err := strconv.Atoi(number)
	one, known := map[string]Period{
		"sec": {0, 1}, "min": {0, 60}, "hour": {0, 3600}, "day": {0, Day}, "week": {0, 7 * Day}, "month": {1, 0}, "quarter": {3, 0}, "year": {12, 0},
	}[strings.TrimSuffix(unit, "s")]
	return Period{n * one.Months, float64(n) * one.Seconds}, known && err == nil && n > 0
}
