package series

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/stats/model"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var methods = []rt.Builtin{
	{
		Name: "window", Flags: rt.Generic, Unsupported: "ts.eps",
		Formals: `x, start = NULL, end = NULL, frequency = NULL, deltat = NULL, extend = FALSE, ts.eps = getOption("ts.eps"), ...`,
		Help:    "Takes the part of a time series between two times.",
		Example: "window(ts(1:10, start = 2001), 2003, 2005)",
		Fn:      window,
	},
	{
		Name: "lag", Formals: "x, k = 1, ...", Flags: rt.Generic,
		Help:    "Moves the times of a series back by k observations.",
		Example: "lag(ts(1:4), -1)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			k := clockOf(x).advanced(-int(math.Round(c.Float("k"))))
			if !x.Inherits("ts") {
				c.Note("lag moves only the time base of a series, not the values. To shift a column, use dplyr::lag.")
			}
			return x.WithAttr("tsp", value.Nums(k.start, k.time(frame.Height(x)-1), k.frequency))
		},
	},
	{
		Name: "diff.ts", Formals: "x, lag = 1, differences = 1, ...", Flags: rt.Method,
		Help: "Gives the differences of a time series.",
		Fn: func(c *rt.Call) value.Value {
			changes := c.Do("diff", plain(c.Arg("x")), c.Arg("lag"), c.Arg("differences"))
			if changes.Len() == 0 {
				return changes
			}
			return clockOf(c.Arg("x")).advanced(c.Int("lag") * c.Int("differences")).series(changes)
		},
	},
	{
		Name: "[.ts", Formals: "x, i, j, drop = TRUE", Flags: rt.Method | rt.PlainCells,
		Help: "Indexes a time series, which stays one if all its times are kept.",
		Fn: func(c *rt.Call) value.Value {
			part := c.Next()
			if c.Has("i") {
				return plain(part)
			}
			return clockOf(c.Arg("x")).series(part)
		},
	},
	{
		Name: "head.ts", Formals: "x, n = 6L, ...", Flags: rt.Method,
		Help: "Gives the first observations of a time series.",
		Fn:   func(c *rt.Call) value.Value { return endOf(c, false) },
	},
	{
		Name: "tail.ts", Formals: "x, n = 6L, ...", Flags: rt.Method,
		Help: "Gives the last observations of a time series.",
		Fn:   func(c *rt.Call) value.Value { return endOf(c, true) },
	},
	{
		Name: "Ops.ts", Formals: "e1, e2", Flags: rt.Method,
		Help: "Applies an operator to time series over the times that they share.",
		Fn:   operate,
	},
	{
		Name: "ts.union", Formals: "..., dframe = FALSE",
		Help:    "Binds time series as columns, over all their times.",
		Example: "ts.union(a = ts(1:3), b = ts(1:3, start = 2))",
		Fn:      func(c *rt.Call) value.Value { return bind(c, true) },
	},
	{
		Name: "ts.intersect", Formals: "..., dframe = FALSE",
		Help:    "Binds time series as columns, over the times that they share.",
		Example: "ts.intersect(a = ts(1:3), b = ts(1:3, start = 2))",
		Fn:      func(c *rt.Call) value.Value { return bind(c, false) },
	},
	{
		Name: "cbind.ts", Formals: "..., deparse.level = 1", Flags: rt.Method,
		Help: "Binds time series as columns, over all their times.",
		Fn:   func(c *rt.Call) value.Value { return bind(c, true) },
	},
	{
		Name: "aggregate.ts", Formals: `x, nfrequency = 1, FUN = sum, ndeltat = 1, ts.eps = getOption("ts.eps"), ...`,
		Flags: rt.Method, Unsupported: "ndeltat ts.eps",
		Help: "Summarises a time series over longer periods.",
		Fn:   aggregate,
	},
	{
		Name: "as.data.frame.ts", Formals: "x, ...", Flags: rt.Method,
		Help: "Makes a data frame of a time series.",
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); x.IsMatrix() {
				return c.DoWith("as.data.frame", value.Of(plain(x)).Join(c.Dots()))
			}
			if optional, _ := c.Dots().Get("optional"); optional == value.True {
				return frame.New(value.Named("x", c.Arg("x"))).WithNames(nil)
			}
			return frame.New(value.Named("x", c.Arg("x")))
		},
	},
	{
		Name: "na.omit.ts", Formals: "object, ...", Flags: rt.Method,
		Help: "Drops the missing values at the ends of a time series.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("object")
			known := c.Do("which", c.Do("complete.cases", plain(x))).Ints()
			switch {
			case len(known) == 0:
				panic(value.Errorf("all times contain an NA"))
			case int(known[len(known)-1]-known[0]) >= len(known):
				panic(value.Errorf("time series contains internal NAs"))
			}
			return clockOf(x).advanced(int(known[0] - 1)).series(rowsOf(x, int(known[0]-1), len(known), 1))
		},
	},
}

func window(c *rt.Call) value.Value {
	x := c.Arg("x")
	k, ends, stride := clockOf(x), [2]int{0, frame.Height(x) - 1}, 1
	for i, name := range []string{"start", "end"} {
		if c.Arg(name).IsNull() {
			continue
		}
		outwards := float64(2*i - 1)
		at := int(outwards * math.Floor(outwards*(k.read(c, name)-k.start)*k.frequency+tolerance))
		if float64(at-ends[i])*outwards > 0 && !c.Bool("extend") {
			c.Warn("'%s' value not changed", name)
		} else {
			ends[i] = at
		}
	}
	if ends[0] > ends[1] {
		panic(value.Errorf("'start' cannot be after 'end'"))
	}
	frequency := c.Arg("frequency")
	if frequency.IsNull() && !c.Arg("deltat").IsNull() {
		frequency = value.Float(1 / c.Float("deltat"))
	}
	if !frequency.IsNull() {
		if ratio := k.frequency / model.Number(frequency); ratio >= 1 && math.Abs(ratio-math.Round(ratio)) < tolerance {
			stride = int(math.Round(ratio))
		} else {
			c.Warn("'frequency' not changed")
		}
	}
	return clock{k.time(ends[0]), k.frequency / float64(stride)}.series(rowsOf(x, ends[0], (ends[1]-ends[0])/stride+1, stride))
}

func endOf(c *rt.Call, last bool) value.Value {
	x, first := c.Arg("x"), 0
	count := min(c.Int("n"), frame.Height(x))
	if count < 0 {
		count = max(0, count+frame.Height(x))
	}
	if last {
		first = frame.Height(x) - count
	}
	return clockOf(x).advanced(first).series(rowsOf(x, first, count, 1))
}

func isSeries(x value.Value) bool { return x.Attr("tsp").Len() == 3 }

// align returns the rows of each series over all their times, or those that they share. Any other
// value stays as it is. The result is nil if there is no such time.
func align(parts []value.Value, union bool) (clock, []value.Value) {
	model := parts[max(0, slices.IndexFunc(parts, isSeries))]
	k, first, end := clockOf(model), 0, frame.Height(model)
	for _, part := range parts {
		if !isSeries(part) {
			continue
		}
		if math.Abs(clockOf(part).frequency-k.frequency) > tolerance {
			panic(value.Errorf("not all series have the same frequency"))
		}
		if from := k.index(clockOf(part).start); union {
			first, end = min(first, from), max(end, from+frame.Height(part))
		} else {
			first, end = max(first, from), min(end, from+frame.Height(part))
		}
	}
	if first >= end {
		return k, nil
	}
	return k.advanced(first), value.Map(parts, func(part value.Value) value.Value {
		if isSeries(part) {
			return rowsOf(part, first-k.index(clockOf(part).start), end-first, 1)
		}
		if rows := frame.Height(part); rows != 1 && rows != end-first {
			panic(value.Errorf("non-time series not of the correct length"))
		}
		return part
	})
}

func operate(c *rt.Call) value.Value {
	if !c.Has("e2") || !isSeries(c.Arg("e1")) || !isSeries(c.Arg("e2")) {
		out := c.Next()
		if isSeries(out) && !out.IsObject() {
			return clockOf(out).series(out)
		}
		return out
	}
	k, parts := align([]value.Value{c.Arg("e1"), c.Arg("e2")}, false)
	if parts == nil {
		panic(value.Errorf("non-intersecting series"))
	}
	for i, formal := range []string{"e1", "e2"} {
		if parts[i].IsMatrix() {
			parts[i] = parts[i].WithDimNames(nil, columnLabels(c.Label(formal), parts[i]))
		}
	}
	return k.series(c.Do(c.Generic(), parts...))
}

// columnLabels names the columns of a series after the expression that gave it.
func columnLabels(label string, part value.Value) (names []string) {
	if !part.IsMatrix() || part.Dim()[1] == 1 {
		return []string{label}
	}
	for j := range part.Dim()[1] {
		names = append(names, label+"."+cmp.Or(value.Items{Names: part.DimNames(1)}.Name(j), strconv.Itoa(j+1)))
	}
	return names
}

func bind(c *rt.Call, union bool) value.Value {
	given, exprs := c.Dots(), c.DotExprs()
	switch {
	case !slices.ContainsFunc(given.Values, isSeries):
		panic(value.Errorf("no time series supplied"))
	case given.Len() == 1:
		return given.Values[0]
	}
	k, parts := align(given.Values, union)
	if parts == nil {
		c.Warn("non-intersecting series")
		return value.Null
	}
	var names []string
	for i, part := range parts {
		names = append(names, columnLabels(cmp.Or(given.Name(i), rt.Label(exprs.Values[i])), part)...)
	}
	table := c.Do("cbind", parts...).WithDimNames(nil, names)
	if c.HasFormal("dframe") && c.Bool("dframe") {
		columns := c.Do("as.data.frame", table).Items()
		return frame.New(value.Items{Values: value.Map(columns.Values, k.series), Names: c.Do("make.names", value.Strs(columns.Names...), value.True).Strings()})
	}
	return k.series(table)
}

func aggregate(c *rt.Call) value.Value {
	x, fun := c.Arg("x"), c.Callback(c.Function("FUN"), "FUN(newX[, i], ...)")
	k, height := clockOf(x), frame.Height(x)
	ratio := k.frequency / c.Float("nfrequency")
	size := int(math.Round(ratio))
	if size < 1 || math.Abs(ratio-float64(size)) > tolerance {
		panic(value.Errorf("cannot change frequency from %g to %g", k.frequency, c.Float("nfrequency")))
	}
	var results []value.Value
	for column := 0; column < x.Len(); column += height {
		for from := 0; from+size <= height; from += size {
			results = append(results, fun.Call(x.Slice(column+from, column+from+size)))
		}
	}
	out := vec.Concat(c, results)
	if x.IsMatrix() {
		out = vec.SetAttr(c, out, "dim", value.FromInts([]int{height / size, x.Dim()[1]}, 0)).WithDimNames(nil, x.DimNames(1))
	}
	return clock{k.start, c.Float("nfrequency")}.series(out)
}
