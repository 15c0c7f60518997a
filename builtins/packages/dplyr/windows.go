package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var windows = []rt.Builtin{
	{
		Name: "lag", Formals: "x, n = 1L, default = NULL, order_by = NULL",
		Help: "Gives the value some places earlier.", Example: "lag(1:4)",
		Fn: func(c *rt.Call) value.Value { return shift(c, -c.Count("n")) },
	},
	{
		Name: "lead", Formals: "x, n = 1L, default = NULL, order_by = NULL",
		Help: "Gives the value some places later.", Example: "lead(1:4)",
		Fn: func(c *rt.Call) value.Value { return shift(c, c.Count("n")) },
	},
	{
		Name: "first", Formals: "x, order_by = NULL, default = NULL, na_rm = FALSE",
		Help: "Gives the first value.", Example: "first(3:5)",
		Fn: func(c *rt.Call) value.Value { return nth(c, 1) },
	},
	{
		Name: "last", Formals: "x, order_by = NULL, default = NULL, na_rm = FALSE",
		Help: "Gives the last value.", Example: "last(3:5)",
		Fn: func(c *rt.Call) value.Value { return nth(c, -1) },
	},
	{
		Name: "nth", Formals: "x, n, order_by = NULL, default = NULL, na_rm = FALSE",
		Help: "Gives the value at a position, counted from the end if negative.", Example: "nth(3:5, 2)",
		Fn: func(c *rt.Call) value.Value { return nth(c, c.Int("n")) },
	},
	{
		Name: "n_distinct", Formals: "..., na.rm = FALSE",
		Help: "Counts the different values.", Example: "n_distinct(mtcars$cyl)",
		Fn: func(c *rt.Call) value.Value {
			c.RefuseNamedDots()
			columns := tibble.Recycled(c, c.Dots())
			g := group.By(columns.Values, commonSize(columns.Values))
			if !c.Bool("na.rm") {
				return value.Int(g.Count)
			}
			return value.Int(len(group.Where(frame.Complete(frame.TakeColumns(c, columns, g.Firsts()).Values, g.Count), true)))
		},
	},
	{
		Name: "row_number", Formals: "x",
		Help: "Numbers the rows of a group, or ranks values with ties in order.", Example: "row_number(c(5, 1, 5))",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("x") {
				return vec.Sequence(currentMask(c).size())
			}
			return rank(c, c.Arg("x"), false).each(value.Integer, func(p place) float64 { return float64(p.own) })
		},
	},
	{
		Name: "min_rank", Formals: "x",
		Help: "Ranks values, giving ties the lowest rank.", Example: "min_rank(c(5, 1, 5, 9))",
		Fn: func(c *rt.Call) value.Value { return rank(c, c.Arg("x"), false).lowest() },
	},
	{
		Name: "dense_rank", Formals: "x",
		Help: "Ranks values with no gaps after ties.", Example: "dense_rank(c(5, 1, 5, 9))",
		Fn: func(c *rt.Call) value.Value {
			return rank(c, c.Arg("x"), false).each(value.Integer, func(p place) float64 { return float64(p.dense) })
		},
	},
	{
		Name: "percent_rank", Formals: "x",
		Help: "Ranks values from 0 to 1.", Example: "percent_rank(c(5, 1, 9))",
		Fn: func(c *rt.Call) value.Value {
			return rank(c, c.Arg("x"), false).each(value.Double, func(p place) float64 { return float64(p.lowest-1) / float64(p.of-1) })
		},
	},
	{
		Name: "cume_dist", Formals: "x",
		Help: "Gives the share of the values that are at most each one.", Example: "cume_dist(c(5, 1, 9))",
		Fn: func(c *rt.Call) value.Value {
			return rank(c, c.Arg("x"), false).each(value.Double, func(p place) float64 { return float64(p.highest) / float64(p.of) })
		},
	},
	{
		Name: "ntile", Formals: "x = row_number(), n",
		Help: "Divides values into n bins of nearly equal size.", Example: "ntile(c(5, 1, 9, 7), 2)",
		Fn: ntile,
	},
	{
		Name: "cummean", Formals: "x",
		Help: "Gives the running mean.", Example: "cummean(1:4)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("/", c.Do("cumsum", vec.As(c, c.Arg("x"), value.Double)), vec.Sequence(c.Arg("x").Len())).Bare()
		},
	},
	{
		Name: "cumall", Formals: "x",
		Help: "Tests whether all the values so far are TRUE.", Example: "cumall(c(TRUE, FALSE, TRUE))",
		Fn: func(c *rt.Call) value.Value { return accumulate(c, vec.And, 1) },
	},
	{
		Name: "cumany", Formals: "x",
		Help: "Tests whether any value so far is TRUE.", Example: "cumany(c(FALSE, TRUE, FALSE))",
		Fn: func(c *rt.Call) value.Value { return accumulate(c, vec.Or, 0) },
	},
	{
		Name: "consecutive_id", Formals: "...", Help: "Numbers the runs of equal values.", Example: "consecutive_id(c(1, 1, 2, 1))",
		Fn: func(c *rt.Call) value.Value {
			columns := tibble.Recycled(c, c.Dots()).Values
			run, previous := int32(0), int32(-1)
			return value.Ints(value.Map(group.By(columns, commonSize(columns)).IDs, func(id int32) int32 {
				run, previous = run+value.BoolToInt(id != previous), id
				return run
			}))
		},
	},
}

func accumulate(c *rt.Call, op vec.Op, sofar int32) value.Value {
	return value.Logicals(value.Map(vec.As(c, c.Arg("x"), value.Logical).Ints(), func(truth int32) int32 {
		sofar = op.Logic(sofar, truth)
		return sofar
	}))
}

// inOrder returns the positions of the argument x in the order that order_by gives.
func inOrder(c *rt.Call) []int {
	n, by := frame.Height(c.Arg("x")), c.Arg("order_by")
	if by.IsNull() {
		return vec.Positions(n)
	} else if frame.Height(by) != n {
		panic(value.Errorf("`order_by` must have size %d, not size %d.", n, frame.Height(by)))
	}
	return order.By(sortKeys(c, by, false, true)...)
}

// takeOrDefault returns elements of the argument x, and the argument default for position -1.
func takeOrDefault(c *rt.Call, positions []int) value.Value {
	x := c.Arg("x")
	if !c.Arg("default").IsNull() {
		for i, at := range positions {
			if at < 0 {
				positions[i] = frame.Height(x)
			}
		}
		x = tibble.Stack(c, "default", []value.Value{x, c.Arg("default")})
	}
	return frame.Take(c, x, positions)
}

func shift(c *rt.Call, by int) value.Value {
	if c.Arg("x").Inherits("ts") {
		panic(value.Errorf("`x` must be a vector, not a <ts>, do you want `stats::lag()`?"))
	}
	rows := inOrder(c)
	sources := slices.Repeat([]int{-1}, len(rows))
	for k, row := range rows {
		if k+by >= 0 && k+by < len(rows) {
			sources[row] = rows[k+by]
		}
	}
	return takeOrDefault(c, sources)
}

func nth(c *rt.Call, n int) value.Value {
	x, rows, source := c.Arg("x"), inOrder(c), -1
	if c.Bool("na_rm") {
		known := frame.Complete([]value.Value{x}, len(rows))
		rows = slices.DeleteFunc(rows, func(row int) bool { return !known[row] })
	}
	if n < 0 {
		n += len(rows) + 1
	}
	if n >= 1 && n <= len(rows) {
		source = rows[n-1]
	}
	out := takeOrDefault(c, []int{source})
	switch {
	case frame.Is(out):
		return frame.Renumber(out)
	case out.IsList() && !out.IsObject():
		return out.At(0)
	}
	return out.WithoutAttrs("names")
}

// place is where a value stands, from 1, among those that are not missing.
type place struct{ own, lowest, highest, dense, of int }

// ranking has the place of each value, which is zero for a missing one.
type ranking []place

func rank(c *rt.Call, x value.Value, decreasing bool) ranking {
	n := frame.Height(x)
	known, ids := frame.Complete([]value.Value{x}, n), group.By([]value.Value{x}, n).IDs
	sorted := slices.DeleteFunc(order.By(sortKeys(c, x, decreasing, true)...), func(row int) bool { return !known[row] })
	places := make(ranking, n)
	for start, end, dense := 0, 0, 1; start < len(sorted); start, dense = end, dense+1 {
		for end < len(sorted) && ids[sorted[end]] == ids[sorted[start]] {
			end++
		}
		for k := start; k < end; k++ {
			places[sorted[k]] = place{k + 1, start + 1, end, dense, len(sorted)}
		}
	}
	return places
}

func (r ranking) each(kind value.Kind, score func(place) float64) value.Value {
	return vec.As(vec.Quiet{}, value.Floats(value.Map(r, func(p place) float64 {
		if p.own == 0 {
			return value.NAFloat
		}
		return score(p)
	})), kind)
}

func (r ranking) lowest() value.Value {
	return r.each(value.Integer, func(p place) float64 { return float64(p.lowest) })
}

// ntile puts the larger bins first.
func ntile(c *rt.Call) value.Value {
	x, bins := c.Opt("x"), c.Count("n")
	if !c.Has("x") {
		x = vec.Sequence(currentMask(c).size())
	}
	if bins == 0 {
		panic(value.Errorf("`n` must be positive."))
	}
	return rank(c, x, false).each(value.Integer, func(p place) float64 {
		size, larger := p.of/bins, p.of%bins
		if before := larger * (size + 1); p.own > before {
			return float64(larger + (p.own-before-1)/size + 1)
		}
		return float64((p.own-1)/(size+1) + 1)
	})
}
