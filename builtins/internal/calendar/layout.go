package calendar

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// expand returns what a compound code of strftime stands for, or "".
func expand(code byte) string {
	switch code {
	case 'F':
		return "%Y-%m-%d"
	case 'T', 'X':
		return "%H:%M:%S"
	case 'R':
		return "%H:%M"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'r':
		return "%I:%M:%S %p"
	case 'c':
		return "%a %b %e %H:%M:%S %Y"
	}
	return ""
}

// Append appends t as the codes of C's strftime describe. %OS shows the given number of decimals
// of a second, unless a digit follows it.
func Append(out []byte, t time.Time, layout string, decimals int) []byte {
	for {
		literal, rest, _ := strings.Cut(layout, "%")
		if out = append(out, literal...); rest == "" {
			return out
		}
		rest, unpadded := strings.CutPrefix(rest, "-")
		if rest == "" {
			return out
		}
		code := rest[0]
		layout = rest[1:]
		n, width, isNumber := numberOf(t, code)
		switch {
		case isNumber && unpadded:
			out = strconv.AppendInt(out, int64(n), 10)
		case isNumber:
			out = appendPadded(out, n, width)
		case expand(code) != "":
			out = Append(out, t, expand(code), 0)
		case strings.HasPrefix(rest, "OS"):
			places := decimals
			if layout = rest[2:]; layout != "" && layout[0] >= '0' && layout[0] <= '9' {
				places, layout = int(layout[0]-'0'), layout[1:]
			}
			if out = appendPadded(out, t.Second(), 2); places > 0 {
				out = append(append(out, '.'), fmt.Sprintf("%09d", t.Nanosecond())[:min(places, 6)]...)
			}
		default:
			out = append(out, wordOf(t, code)...)
		}
	}
}

// appendPadded pads with zeros to a positive width, and with spaces to a negative one.
func appendPadded(out []byte, n, width int) []byte {
	digits, filler := strconv.Itoa(n), byte('0')
	if width < 0 {
		width, filler = -width, ' '
	}
	for range width - len(digits) {
		out = append(out, filler)
	}
	return append(out, digits...)
}

func numberOf(t time.Time, code byte) (n, width int, ok bool) {
	switch code {
	case 'Y':
		return t.Year(), 0, true
	case 'y':
		return t.Year() % 100, 2, true
	case 'C':
		return t.Year() / 100, 2, true
	case 'm':
		return int(t.Month()), 2, true
	case 'd':
		return t.Day(), 2, true
	case 'e':
		return t.Day(), -2, true
	case 'H':
		return t.Hour(), 2, true
	case 'k':
		return t.Hour(), -2, true
	case 'I':
		return (t.Hour()+11)%12 + 1, 2, true
	case 'l':
		return (t.Hour()+11)%12 + 1, -2, true
	case 'M':
		return t.Minute(), 2, true
	case 'S':
		return t.Second(), 2, true
	case 's':
		return int(t.Unix()), 0, true
	}
	return countOf(t, code)
}

// countOf gives the codes that count days or weeks.
func countOf(t time.Time, code byte) (n, width int, ok bool) {
	isoYear, isoWeek := t.ISOWeek()
	switch weekday := int(t.Weekday()); code {
	case 'j':
		return t.YearDay(), 3, true
	case 'w':
		return weekday, 0, true
	case 'u':
		return (weekday+6)%7 + 1, 0, true
	case 'U':
		return (t.YearDay() + 6 - weekday) / 7, 2, true
	case 'W':
		return (t.YearDay() + 6 - (weekday+6)%7) / 7, 2, true
	case 'V':
		return isoWeek, 2, true
	case 'G':
		return isoYear, 0, true
	}
	return 0, 0, false
}

func wordOf(t time.Time, code byte) string {
	if i := strings.IndexByte("aAbhBpPzZ%nt", code); i >= 0 {
		return t.Format([...]string{"Mon", "Monday", "Jan", "Jan", "January", "PM", "pm", "-0700", "MST", "%", "\n", "\t"}[i])
	}
	return "%" + string(code)
}

// reading is a date and time as far as it has been read.
type reading struct {
	week, weekday                                   int
	weekStart                                       time.Weekday
	text                                            string
	year, month, day, yearDay, hour, minute, ignore int
	second                                          float64
	twelveHour, afternoon                           bool
	zone                                            *time.Location
}

const unset = -1

// Parse reads the start of text as the codes of C's strptime describe, and returns the seconds
// since 1970 with the text that is left. What the layout leaves out of the date is today's.
func Parse(text, layout string, zone *time.Location) (seconds float64, rest string, ok bool) {
	r := reading{text: text, year: unset, month: unset, day: unset, yearDay: unset, week: unset, weekday: unset, zone: zone}
	if !r.read(layout) || r.month != unset && r.day == unset {
		return 0, "", false
	}
	if r.year == unset || r.month == unset {
		r.completeDate(time.Now().In(zone))
	}
	if r.twelveHour {
		if r.hour %= 12; r.afternoon {
			r.hour += 12
		}
	}
	date := time.Date(r.year, time.Month(r.month), r.day, 0, 0, 0, 0, time.UTC)
	if date.Day() != r.day || r.hour == 24 && (r.minute > 0 || r.second > 0) {
		return 0, "", false
	}
	return Seconds(time.Date(r.year, time.Month(r.month), r.day, r.hour, r.minute, 0, 0, r.zone)) + r.second, r.text, true
}

func (r *reading) completeDate(today time.Time) {
	if r.year == unset {
		r.year = today.Year()
	}
	if r.yearDay != unset {
		today = time.Date(r.year, 1, r.yearDay, 0, 0, 0, 0, time.UTC)
	} else if r.week != unset && r.weekday != unset { // week 1 starts on the year's first weekStart
		weekOne := Truncate(time.Date(r.year, 1, 7, 0, 0, 0, 0, time.UTC), "week", r.weekStart)
		if today = weekOne.AddDate(0, 0, 7*(r.week-1)+r.weekday%7-int(r.weekStart)); today.Year() != r.year {
			r.day = 0 // there is no such date
		}
	}
	if r.month == unset {
		r.month = int(today.Month())
	}
	if r.day == unset {
		r.day = today.Day()
	}
}

func (r *reading) read(layout string) bool {
	for i := 0; i < len(layout); i++ {
		ok := true
		switch char := layout[i]; {
		case char == ' ' || char == '\t':
			r.text = strings.TrimLeft(r.text, " \t\n")
		case char != '%' || i+1 == len(layout):
			r.text, ok = strings.CutPrefix(r.text, layout[i:i+1])
		case strings.HasPrefix(layout[i:], "%OS"):
			ok, i = r.fractionalSecond(), len(layout)-len(strings.TrimLeft(layout[i+3:], "0123456"))-1
		default:
			i++
			ok = r.code(layout[i])
		}
		if !ok {
			return false
		}
	}
	return true
}

func (r *reading) code(code byte) bool {
	switch code {
	case 'Y':
		return r.number(&r.year, 4, 0, 9999)
	case 'y':
		ok := r.number(&r.year, 2, 0, 99)
		r.year = 1969 + (r.year+31)%100
		return ok
	case 'm':
		return r.number(&r.month, 2, 1, 12)
	case 'd', 'e':
		return r.number(&r.day, 2, 1, 31)
	case 'j':
		return r.number(&r.yearDay, 3, 1, 366)
	case 'U', 'W':
		r.weekStart = map[byte]time.Weekday{'U': time.Sunday, 'W': time.Monday}[code]
		return r.number(&r.week, 2, 0, 53)
	case 'u', 'w':
		return r.number(&r.weekday, 1, 0, 7)
	case 'H', 'k':
		return r.number(&r.hour, 2, 0, 24)
	case 'I', 'l':
		r.twelveHour = true
		return r.number(&r.hour, 2, 1, 12)
	case 'M':
		return r.number(&r.minute, 2, 0, 59)
	case 'S':
		ok := r.number(&r.ignore, 2, 0, 61)
		r.second = float64(r.ignore)
		return ok
	case 'z':
		return r.offset()
	}
	return r.wordCode(code)
}

func (r *reading) wordCode(code byte) bool {
	switch code {
	case 'b', 'B', 'h':
		for r.month = 1; r.month <= 12; r.month++ {
			if name := time.Month(r.month).String(); r.word(name) || r.word(name[:3]) {
				return true
			}
		}
	case 'a', 'A':
		for day := range time.Weekday(7) {
			if r.word(day.String()) || r.word(day.String()[:3]) {
				r.weekday = int(day)
				return true
			}
		}
	case 'p':
		r.afternoon = r.word("PM")
		return r.afternoon || r.word("AM")
	case '%':
		return r.word("%")
	}
	return expand(code) != "" && r.read(expand(code))
}

func (r *reading) word(word string) bool {
	if len(r.text) < len(word) || !strings.EqualFold(r.text[:len(word)], word) {
		return false
	}
	r.text = r.text[len(word):]
	return true
}

func (r *reading) number(into *int, digits, low, high int) bool {
	r.text = strings.TrimLeft(r.text, " ")
	n, used := 0, 0
	for ; used < min(digits, len(r.text)) && r.text[used] >= '0' && r.text[used] <= '9'; used++ {
		n = 10*n + int(r.text[used]-'0')
	}
	*into, r.text = n, r.text[used:]
	return used > 0 && n >= low && n <= high
}

func (r *reading) fractionalSecond() bool {
	rest := strings.TrimLeft(r.text, "0123456789.")
	second, err := strconv.ParseFloat(r.text[:len(r.text)-len(rest)], 64)
	r.second, r.text = second, rest
	return err == nil && second < 62
}

func (r *reading) offset() bool {
	if r.text = strings.TrimLeft(r.text, " "); r.word("Z") {
		r.zone = time.UTC
		return true
	}
	sign, hours, minutes := 1, 0, 0
	if r.word("-") {
		sign = -1
	} else if !r.word("+") {
		return false
	}
	ok := r.number(&hours, 2, 0, 14)
	r.word(":")
	r.number(&minutes, 2, 0, 59)
	r.zone = time.FixedZone("", sign*(3600*hours+60*minutes))
	return ok
}
