package series

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var printing = []rt.Builtin{{
	Name: "print.ts", Formals: "x, calendar, ...", Flags: rt.Method | rt.Invisible,
	Help: "Prints a time series, as a calendar if it is monthly or quarterly.",
	Fn:   printSeries,
}}

func printSeries(c *rt.Call) value.Value {
	x := c.Arg("x")
	k, height := clockOf(x), frame.Height(x)
	calendar := (k.frequency == 4 || k.frequency == 12) && k.stamp(0).Len() == 2
	if c.Has("calendar") {
		calendar = c.Bool("calendar") && k.frequency > 1 && k.stamp(0).Len() == 2
	}
	if !calendar {
		c.Printf("Time Series:\nStart = %s \nEnd = %s \nFrequency = %s \n", k.stampText(c, 0), k.stampText(c, height-1), c.Style().WithDigits(15).Float(k.frequency))
	}
	shown := plain(x)
	switch {
	case x.Len() > height:
		shown = shown.WithDimNames(k.rowLabels(c, height, calendar), x.DimNames(1))
	case calendar:
		shown = k.calendar(c, c.DoWith("format", value.Of(x.Bare()).Join(c.Dots())).Strings())
	}
	c.DoWith("print", value.Of(shown).With("quote", value.False).With("right", value.Bool(calendar)).Join(c.Dots().Without("quote", "right")))
	return x
}

func (k clock) stampText(c *rt.Call, i int) string {
	if k.frequency == 1 {
		return c.Style().Float(k.stamp(i).FloatAt(0))
	}
	parts := value.Map(k.stamp(i).Floats(), c.Style().WithDigits(15).Float)
	if len(parts) == 1 {
		return parts[0]
	}
	return "c(" + strings.Join(parts, ", ") + ")"
}

func (k clock) placeName(c *rt.Call, place int) string {
	switch k.frequency {
	case 12:
		return c.Provided("month.abb").Strings()[place]
	case 4:
		return "Qtr" + strconv.Itoa(place+1)
	}
	return "p" + strconv.Itoa(place+1)
}

func (k clock) rowLabels(c *rt.Call, height int, calendar bool) []string {
	if !calendar {
		return c.Style().Floats(value.Map(vec.Positions(height), k.time))
	}
	return value.Map(vec.Positions(height), func(i int) string {
		unit, place := k.period(i)
		switch k.frequency {
		case 12:
			return k.placeName(c, place) + " " + strconv.Itoa(unit)
		case 4:
			return strconv.Itoa(unit) + " Q" + strconv.Itoa(place+1)
		}
		return strconv.Itoa(unit) + " " + strconv.Itoa(place+1)
	})
}

// calendar arranges cells with a row for each unit of time.
func (k clock) calendar(c *rt.Call, cells []string) value.Value {
	firstUnit, skipped := k.period(0)
	places := vec.Positions(int(math.Round(k.frequency)))
	rows := (skipped + len(cells) + len(places) - 1) / len(places)
	if rows == 1 {
		places, skipped = places[skipped:][:len(cells)], 0
	}
	grid := slices.Repeat([]string{""}, rows*len(places))
	for i, cell := range cells {
		grid[(skipped+i)/len(places)+(skipped+i)%len(places)*rows] = cell
	}
	return value.Strings(grid).WithDim(rows, len(places)).WithDimNames(
		value.Map(vec.Positions(rows), func(i int) string { return strconv.Itoa(firstUnit + i) }),
		value.Map(places, func(place int) string { return k.placeName(c, place) }))
}
