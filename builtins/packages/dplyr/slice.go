package dplyr

import (
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const extremeFormals = ".data, order_by, ..., n, prop, by = NULL, with_ties = TRUE, na_rm = FALSE"

var slicing = []rt.Builtin{
	{
		Name: "slice", Formals: ".data, ..., .by = NULL, .preserve = FALSE", Flags: rt.Lazy, Unsupported: ".preserve",
		Help: "Keeps the rows at some positions within each group.", Example: "slice(cars, 2:4)",
		Fn: slice,
	},
	{
		Name: "slice_head", Formals: ".data, ..., n, prop, by = NULL", Flags: rt.Lazy,
		Help: "Keeps the first rows of each group.", Example: "slice_head(cars, n = 3)",
		Fn: func(c *rt.Call) value.Value {
			return maskOf(c, "by").choose(func(_, size int) []int { return vec.Positions(min(wanted(c, size), size)) })
		},
	},
	{
		Name: "slice_tail", Formals: ".data, ..., n, prop, by = NULL", Flags: rt.Lazy,
		Help: "Keeps the last rows of each group.", Example: "slice_tail(cars, n = 3)",
		Fn: func(c *rt.Call) value.Value {
			return maskOf(c, "by").choose(func(_, size int) []int { return vec.Positions(size)[max(size-wanted(c, size), 0):] })
		},
	},
	{
		Name: "slice_min", Formals: extremeFormals, Flags: rt.Lazy,
		Help: "Keeps the rows of each group with the lowest values.", Example: "slice_min(cars, dist, n = 2)",
		Fn: sliceExtremes,
	},
	{
		Name: "slice_max", Formals: extremeFormals, Flags: rt.Lazy,
		Help: "Keeps the rows of each group with the highest values.", Example: "slice_max(cars, dist, n = 2)",
		Fn: sliceExtremes,
	},
	{
		Name: "slice_sample", Formals: ".data, ..., n, prop, by = NULL, weight_by = NULL, replace = FALSE", Flags: rt.Lazy,
		Help: "Draws rows at random from each group.", Example: "slice_sample(cars, n = 3)",
		Fn: func(c *rt.Call) value.Value {
			return maskOf(c, "by").sample("weight_by", func(size int) int {
				if c.Bool("replace") {
					return wanted(c, size)
				}
				return min(wanted(c, size), size)
			})
		},
	},
	{
		Name: "sample_n", Formals: "tbl, size, replace = FALSE, weight = NULL, .env = NULL, ...", Flags: rt.Lazy,
		Help: "Draws a number of rows at random from each group.", Example: "sample_n(cars, 3)",
		Fn: func(c *rt.Call) value.Value {
			m := newMask(c, tibble.Data(c, "tbl"))
			count := m.eval(rlang.Arg(c, "size"))
			return m.sample("weight", func(int) int { return int(vec.Recycle(count[m.current], 1).IntAt(0)) })
		},
	},
	{
		Name: "sample_frac", Formals: "tbl, size = 1, replace = FALSE, weight = NULL, .env = NULL, ...", Flags: rt.Lazy,
		Help: "Draws a share of the rows at random from each group.", Example: "sample_frac(cars, 0.1)",
		Fn: func(c *rt.Call) value.Value {
			return newMask(c, tibble.Data(c, "tbl")).sample("weight", func(size int) int { return int(math.RoundToEven(float64(size) * c.Float("size"))) })
		},
	},
	{
		Name: "top_n", Aliases: "top_frac", Formals: "x, n, wt", Flags: rt.Lazy,
		Help: "Keeps the rows of each group with the highest values, in their order.", Example: "top_n(cars, 2, dist)",
		Fn: topRows,
	},
}

// choose keeps, group after group, the rows at the positions that pick returns.
func (m *mask) choose(pick func(id, size int) []int) value.Value {
	var kept []int
	for id, rows := range m.groupRows() {
		m.current = id
		for _, at := range pick(id, len(rows)) {
			if at >= 0 && at < len(rows) {
				kept = append(kept, rows[at])
			}
		}
	}
	return tibble.TakeRows(m.c, m.data, kept)
}

func slice(c *rt.Call) value.Value {
	c.RefuseNamedDots()
	m := maskOf(c, ".by")
	indices := m.inEachGroup(value.Map(rlang.Dots(c), m.step)...)
	return m.choose(func(id, size int) []int {
		index := vec.Concat(c, value.Map(indices, func(parts []value.Value) value.Value { return parts[id] }))
		if !index.IsNull() && (!index.IsNumber() || index.Kind() == value.Logical) {
			panic(value.Errorf("Can't subset elements with a %s vector: it must be numeric.", index.Kind()))
		}
		return vec.Resolve(index, size, nil)
	})
}

// wanted returns how many of a group's rows the argument n or prop asks for.
func wanted(c *rt.Call, size int) int {
	count := 1.0
	switch {
	case c.DotCount() > 0:
		panic(value.Errorf("`n` must be explicitly named.\nℹ Did you mean `%s(n = %s)`?", c.Name(), rt.Label(c.DotExprs().Values[0])))
	case c.Has("n") && c.Has("prop"):
		panic(value.Errorf("Must supply `n` or `prop`, but not both."))
	case c.Has("n"):
		count = c.Float("n")
	case c.Has("prop"):
		count = c.Float("prop") * float64(size)
	}
	if math.IsNaN(count) {
		panic(value.Errorf("`n` or `prop` must be a number, not NA."))
	}
	if count < 0 {
		return int(max(math.Ceil(float64(size)+count), 0))
	}
	return int(min(count, value.MaxLength))
}

func sliceExtremes(c *rt.Call) value.Value {
	m := maskOf(c, "by")
	scores := m.eval(rlang.Arg(c, "order_by"))
	return m.choose(func(id, size int) []int {
		score := scores[id]
		if frame.Height(score) != size {
			panic(value.Errorf("`order_by` must have size %d, not size %d.", size, frame.Height(score)))
		}
		ranked := order.By(sortKeys(c, score, c.Name() == "slice_max", true)...)
		if c.Bool("na_rm") {
			known := frame.Complete([]value.Value{score}, size)
			ranked = slices.DeleteFunc(ranked, func(row int) bool { return !known[row] })
		}
		count := min(wanted(c, size), len(ranked))
		if c.Bool("with_ties") && count > 0 {
			ids := group.By([]value.Value{score}, size).IDs
			for count < len(ranked) && ids[ranked[count]] == ids[ranked[count-1]] {
				count++
			}
		}
		return ranked[:count]
	})
}

func (m *mask) sample(weight string, count func(size int) int) value.Value {
	c, weigh := m.c, m.step(rlang.Arg(m.c, weight))
	// A group's weights may be random too, and are drawn just before its rows.
	drawn := m.inEachGroup(func(id int) value.Value {
		weights, size := weigh(id), m.size()
		n := count(size)
		if n > size && !c.Bool("replace") {
			panic(value.Errorf("`size` must be less than or equal to %d (size of data).\nℹ set `replace = TRUE` to use sampling with replacement.", size))
		} else if n == 0 || size == 0 {
			return value.Null
		}
		return c.Do("sample.int", value.Int(size), value.Int(n), c.Arg("replace"), weights)
	})[0]
	return m.choose(func(id, size int) []int { return vec.Resolve(drawn[id], size, nil) })
}

func topRows(c *rt.Call) value.Value {
	m, n := newMask(c, tibble.Data(c, "x")), c.Float("n")
	q := rlang.Arg(c, "wt")
	if !c.Has("wt") && m.columns.Len() > 0 {
		q = q.With(value.Sym(m.columns.Name(m.columns.Len() - 1)))
		c.Message("Selecting by " + q.Label() + "\n")
	}
	ranks := m.spread("wt", value.Map(m.eval(q), func(score value.Value) value.Value { return rank(c, score, n > 0).lowest() }))
	limit := value.Float(math.Abs(n))
	if c.Name() == "top_frac" {
		limit = m.columnOf(q.With(value.CallOf("*", limit, value.NewCall(c.Provided("dplyr::n"), value.Of()))))
	}
	return tibble.TakeRows(c, m.data, group.Where(value.Map(vec.Binary(c, vec.Le, ranks, limit).Ints(), func(flag int32) bool { return flag == 1 }), true))
}
