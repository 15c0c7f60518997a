// Package series has R's regular time series, and their correlations and filters.
package series

import (
	"math"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{construction, kernels, timing, methods, printing, correlations, filters, simulation,
	arimas, autoregressions, exponential, spectra, seasonalLoess, lagRegressions, stretches}}

// tolerance is the difference within which two times are the same.
const tolerance = 1e-5

// A clock says when a series starts and how many observations it has in a unit of time.
type clock struct{ start, frequency float64 }

func clockOf(x value.Value) clock {
	if tsp := x.Attr("tsp"); tsp.Len() == 3 {
		return clock{tsp.FloatAt(0), tsp.FloatAt(2)}
	}
	return clock{1, 1}
}

// time returns the time of observation i, counted from 0.
func (k clock) time(i int) float64 { return k.start + float64(i)/k.frequency }

// index returns the observation nearest to a time.
func (k clock) index(time float64) int { return int(math.Round((time - k.start) * k.frequency)) }

func (k clock) advanced(steps int) clock { return clock{k.time(steps), k.frequency} }

// period returns the unit of time in which observation i falls, and its place there from 0.
func (k clock) period(i int) (unit, place int) {
	unit = int(math.Floor(k.time(i) + tolerance))
	return unit, int(math.Round((k.time(i) - float64(unit)) * k.frequency))
}

// read returns a time given as a number, or as a unit and a place in it.
func (k clock) read(c *rt.Call, name string) float64 {
	switch t := c.Floats(name); {
	case len(t) == 1 && math.Abs(t[0]) < 1e15:
		return t[0]
	case len(t) == 2 && math.Abs(t[0])+math.Abs(t[1]) < 1e15:
		return t[0] + (t[1]-1)/k.frequency
	}
	panic(value.Errorf("bad value for '%s'", name))
}

// series returns data as a time series on this clock.
func (k clock) series(data value.Value) value.Value {
	rows := frame.Height(data)
	if rows == 0 {
		panic(value.Errorf("'ts' object must have one or more observations"))
	}
	data = data.WithoutAttrs("class").WithAttr("tsp", value.Nums(k.start, k.time(rows-1), k.frequency))
	if data.IsMatrix() && data.Dim()[1] > 1 {
		return data.WithClass("mts", "ts", "matrix", "array")
	}
	return data.WithClass("ts")
}

func plain(x value.Value) value.Value { return x.WithoutAttrs("tsp", "class") }

// rowsOf returns count rows of a series from the one given, with NA for those that it lacks.
func rowsOf(x value.Value, first, count, stride int) value.Value {
	height := frame.Height(x)
	if stride == 1 && first >= 0 && first+count <= height && x.IsAtomic() && !x.IsMatrix() && x.Names() == nil {
		return x.Slice(first, first+count)
	}
	rows := value.Alloc[int](count)
	for i := range rows {
		if rows[i] = first + i*stride; rows[i] < 0 || rows[i] >= height {
			rows[i] = vec.NAPosition
		}
	}
	return takeRows(x, rows)
}

func takeRows(x value.Value, rows []int) value.Value {
	if x.IsMatrix() {
		return vec.SubsetArray(plain(x), [][]int{rows, vec.Positions(x.Dim()[1])})
	}
	return vec.Select(plain(x), rows)
}

func seriesNames(count int) []string {
	return value.Map(vec.Positions(count), func(i int) string { return "Series " + strconv.Itoa(i+1) })
}

var construction = []rt.Builtin{
	{
		Name: "ts", Unsupported: "class ts.eps",
		Formals: `data = NA, start = 1, end = numeric(), frequency = 1, deltat = 1, ts.eps = getOption("ts.eps"), ` +
			`class = if (nseries > 1) c("mts", "ts", "matrix", "array") else "ts", ` +
			`names = if (!is.null(dimnames(data))) colnames(data) else paste("Series", seq(nseries))`,
		Help:    "Makes a time series of equally spaced observations.",
		Example: "ts(1:8, start = c(2020, 1), frequency = 4)",
		Fn:      ts,
	},
	{
		Name: "as.ts", Formals: "x, ...", Flags: rt.Generic,
		Help:    "Makes a vector or matrix a time series, unless it is one.",
		Example: "as.ts(1:3)",
		Fn: func(c *rt.Call) value.Value {
			k := clockOf(c.Arg("x"))
			return c.DoWith("ts", value.Of(c.Arg("x"), value.Float(k.start)).With("frequency", value.Float(k.frequency)))
		},
	},
	{
		Name: "is.ts", Formals: "x",
		Help:    "Tests whether x is a time series.",
		Example: "is.ts(ts(1:3))",
		Fn:      func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("ts")) },
	},
	{
		Name: "tsp", Formals: "x",
		Help:    "Gives the start, end and frequency of a time series.",
		Example: "tsp(ts(1:8, frequency = 4))",
		Fn:      func(c *rt.Call) value.Value { return c.Arg("x").Attr("tsp") },
	},
	{
		Name: "tsp<-", Formals: "x, value",
		Help:    "Sets or removes the start, end and frequency of a time series.",
		Example: "x <- ts(1:3); tsp(x) <- NULL; x",
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("value").IsNull() && c.Arg("x").Inherits("ts") {
				return plain(c.Arg("x"))
			}
			return vec.SetAttr(c, c.Arg("x"), "tsp", c.Arg("value"))
		},
	},
}

func ts(c *rt.Call) value.Value {
	data, k := c.Arg("data"), clock{frequency: c.Float("frequency")}
	if frame.Is(data) {
		data = c.Do("data.matrix", data)
	}
	if !c.Has("frequency") {
		k.frequency = 1 / c.Float("deltat")
	}
	if !(k.frequency > 0 && value.IsFinite(k.frequency)) {
		panic(value.Errorf("invalid time series parameters specified"))
	}
	if k.frequency > 1 && math.Abs(k.frequency-math.Round(k.frequency)) < tolerance {
		k.frequency = math.Round(k.frequency)
	}
	if k.start = k.read(c, "start"); c.Has("end") && data.Len() > 0 {
		data = fitToEnd(c, data, &k)
	}
	if data.IsMatrix() {
		names := data.DimNames(1)
		if c.Has("names") {
			names = c.Strings("names")
		} else if data.Attr("dimnames").IsNull() {
			names = seriesNames(data.Dim()[1])
		}
		data = vec.SetAttr(c, data, "dimnames", value.ListOf(value.Null, value.StringsOrNull(names)))
	}
	return k.series(data)
}

// fitToEnd recycles or cuts the data to reach the end, or works back from it if there is no start.
func fitToEnd(c *rt.Call, data value.Value, k *clock) value.Value {
	end, height := k.read(c, "end"), frame.Height(data)
	if !c.Has("start") {
		k.start = end - float64(height-1)/k.frequency
	}
	if k.start > end {
		panic(value.Errorf("'start' cannot be after 'end'"))
	}
	rows := value.Alloc[int](int((end-k.start)*k.frequency + 1.01))
	for i := range rows {
		rows[i] = i % height
	}
	return takeRows(data, rows)
}

func timingRecord(name, help string, fn func(k clock, n int) value.Value) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x, ...", Flags: rt.Generic, Help: help, Example: name + "(ts(1:6, start = 2020, frequency = 4))",
		Fn: func(c *rt.Call) value.Value {
			if c.DotCount() > 0 {
				panic(c.Unsupported("a further argument"))
			}
			return fn(clockOf(c.Arg("x")), frame.Height(c.Arg("x")))
		},
	}
}

var timing = []rt.Builtin{
	timingRecord("start", "Gives the time of a series' first observation.", func(k clock, _ int) value.Value { return k.stamp(0) }),
	timingRecord("end", "Gives the time of a series' last observation.", func(k clock, n int) value.Value { return k.stamp(n - 1) }),
	timingRecord("frequency", "Gives the number of observations in a unit of time.", func(k clock, _ int) value.Value { return value.Float(k.frequency) }),
	timingRecord("deltat", "Gives the time between observations.", func(k clock, _ int) value.Value { return value.Float(1 / k.frequency) }),
	{
		Name: "time", Formals: "x, offset = 0, ...", Flags: rt.Generic,
		Help: "Gives the time of each observation.", Example: "time(ts(1:6, start = 2020, frequency = 4))",
		Fn: func(c *rt.Call) value.Value {
			k, n := clockOf(c.Arg("x")), frame.Height(c.Arg("x"))
			return k.series(value.Floats(moments.Shifted(moments.Grid(k.start, k.time(n-1), n), -c.Float("offset")/k.frequency)))
		},
	},
	timingRecord("cycle", "Gives the place of each observation in its unit of time.", func(k clock, n int) value.Value {
		_, first := k.period(0)
		return k.series(value.Floats(value.Map(vec.Positions(n), func(i int) float64 { return math.Mod(float64(first+i), k.frequency) + 1 })))
	}),
}

// stamp returns the time of observation i as a unit and a place, if it is a whole number of places.
func (k clock) stamp(i int) value.Value {
	if places := k.time(i) * k.frequency; k.frequency != math.Round(k.frequency) || math.Abs(places-math.Round(places)) > tolerance {
		return value.Float(k.time(i))
	}
	unit, place := k.period(i)
	return value.Nums(float64(unit), float64(place+1))
}
