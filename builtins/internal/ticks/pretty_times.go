package ticks

import (
	"math"
	"slices"
)

// halfMonth stands for ticks on the first and fifteenth of each month.
var halfMonth = Period{Seconds: month / 2}

var prettyPeriods = []Period{
	{0, 1}, {0, 2}, {0, 5}, {0, 10}, {0, 15}, {0, 30}, {0, 60}, {0, 120}, {0, 300}, {0, 600}, {0, 900}, {0, 1800},
	{0, 3600}, {0, 3 * 3600}, {0, 6 * 3600}, {0, Day / 2}, {0, Day}, {0, 2 * Day}, {0, 7 * Day}, halfMonth,
	{1, 0}, {3, 0}, {6, 0}, {12, 0}, {24, 0}, {60, 0}, {120, 0}, {240, 0}, {600, 0}, {1200, 0}, {2400, 0}, {6000, 0}, {12000, 0},
}

// PrettyTimes returns round times that enclose lo and hi in as near to n steps as may be, none
// shorter than least, and a strftime format for them. All are in seconds.
func PrettyTimes(lo, hi, least float64, n int) (times []float64, layout string) {
	if lacking := float64(n) - (hi-lo)/least; lacking > 0 && (least == Day || lo == hi) {
		lo, hi = lo-math.Floor(lacking/2)*least, hi+math.Ceil(lacking/2)*least
	}
	wanted, bestMiss := max((hi-lo)/float64(n), least), math.Inf(1)
	for i, p := range prettyPeriods {
		if p.length() < least || p.length() < wanted/8 && i < len(prettyPeriods)-1 {
			continue
		}
		at := p.enclosing(lo, hi)
		// The step's length only settles ties.
		if miss := math.Abs(float64(len(at)-1-n)) + math.Abs(p.length()-wanted)/(p.length()+wanted); miss < bestMiss {
			times, layout, bestMiss = at, p.prettyFormat(hi-lo), miss
		}
		if p.length() > wanted {
			break
		}
	}
	return times, layout
}

// enclosing returns the round times from the last not after lo to the first not before hi.
func (p Period) enclosing(lo, hi float64) []float64 {
	var times []float64
	switch p {
	case halfMonth:
		for _, first := range (Period{Months: 1}).Covering(lo, hi) {
			times = append(times, first, first+14*Day)
		}
	case Period{Seconds: 2 * Day}:
		for i, day := range (Period{Seconds: Day}).Covering(lo, hi+Day) {
			if i%2 == 0 {
				times = append(times, day)
			}
		}
	default:
		times = p.Covering(lo, hi)
	}
	if last := slices.IndexFunc(times, func(t float64) bool { return t >= hi }); last >= 0 {
		times = times[:last+1]
	}
	return times[max(slices.IndexFunc(times, func(t float64) bool { return t > lo })-1, 0):]
}

func (p Period) prettyFormat(span float64) string {
	switch {
	case p.Months == 6:
		return "%Y-%m"
	case p.Months > 0 && p.Months < 6 && span < 12*month:
		return "%b"
	case p.Months == 0 && p.Seconds < 30:
		return "%S"
	case p.Seconds >= 6*3600 && p.Seconds < Day:
		return "%b %d %H:%M"
	}
	return p.Format()
}
