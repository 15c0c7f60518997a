package dplyr

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var summarising = []rt.Builtin{
	{
		Name: "summarise", Aliases: "summarize", Formals: ".data, ..., .by = NULL, .groups = NULL", Flags: rt.Lazy,
		Help: "Makes one row of summaries for each group.", Example: "summarise(group_by(mtcars, cyl), n = n(), mpg = mean(mpg))",
		Fn: func(c *rt.Call) value.Value {
			m := maskOf(c, ".by")
			return m.regrouped(m.summarise(rlang.Dots(c)), c.Arg(".groups"))
		},
	},
	{
		Name: "reframe", Formals: ".data, ..., .by = NULL", Flags: rt.Lazy,
		Help: "Makes any number of rows for each group.", Example: "reframe(mtcars, ends = range(mpg), .by = am)",
		Fn: reframe,
	},
	{
		Name: "count", Formals: "x, ..., wt = NULL, sort = FALSE, name = NULL, .drop = group_by_drop_default(x)", Flags: rt.Lazy,
		Help: "Counts the rows with each combination of values.", Example: "count(mtcars, cyl, am)",
		Fn: count,
	},
	{
		Name: "tally", Formals: "x, wt = NULL, sort = FALSE, name = NULL", Flags: rt.Lazy,
		Help: "Counts the rows of each group.", Example: "tally(group_by(mtcars, cyl))",
		Fn: count,
	},
	{
		Name: "add_count", Formals: "x, ..., wt = NULL, sort = FALSE, name = NULL, .drop = TRUE", Flags: rt.Lazy,
		Help: "Adds a column with the count of each row's combination of values.", Example: "head(add_count(mtcars, cyl))",
		Fn: count,
	},
	{
		Name: "add_tally", Formals: "x, wt = NULL, sort = FALSE, name = NULL", Flags: rt.Lazy,
		Help: "Adds a column with the size of each row's group.", Example: "add_tally(group_by(mtcars, cyl))",
		Fn: count,
	},
}

// summaries evaluates some arguments, each of which can use the results of those before it.
func (m *mask) summaries(args []rlang.Quosure) []output {
	var made []output
	places := map[string]int{}
	for _, q := range args {
		for _, out := range m.outputs(q) {
			if out.parts[0].IsNull() {
				continue
			}
			m.set(out.name, out.parts[0])
			m.parts[out.name] = out.parts
			if at, found := places[out.name]; found {
				made[at] = out
			} else {
				places[out.name] = len(made)
				made = append(made, out)
			}
		}
	}
	return made
}

// summarise returns the keys and the summaries, with a row for each group.
func (m *mask) summarise(args []rlang.Quosure) value.Items {
	var columns value.Items
	for _, out := range m.summaries(args) {
		if m.groups.Count == 0 {
			columns.Add(out.name, frame.Take(m.c, out.parts[0], nil))
			continue
		}
		for _, part := range out.parts {
			if frame.Height(part) != 1 {
				panic(value.Errorf("`%s` must be size 1, not %d.\nℹ To return more or less than 1 row per group, use `reframe()`.", out.name, frame.Height(part)))
			}
		}
		columns.Add(out.name, m.summaryColumn(out))
	}
	return m.keys.Without(columns.Names...).Join(columns)
}

// summaryColumn joins the groups' summaries. Only in a tibble do they keep their names.
func (m *mask) summaryColumn(out output) value.Value {
	column := stackNamed(m.c, out.name, out.parts)
	if !tibble.Is(m.data) && column.IsAtomic() {
		return column.WithoutAttrs("names")
	}
	return column
}

// regrouped returns summaries as a table, grouped as .groups says: by default, by one variable less.
func (m *mask) regrouped(columns value.Items, how value.Value) value.Value {
	out, names := tibble.WithGroups(tibble.Like(m.data, columns, m.groups.Count), nil, false), tibble.GroupNames(m.data)
	switch choice := rt.MatchChoice(how, []string{"drop_last", "drop", "keep", "rowwise"}); {
	case choice == "rowwise":
		return byRow(out, names)
	case choice == "drop":
		names = nil
	case choice == "drop_last" && !m.rowwise && len(names) > 0:
		if names = names[:len(names)-1]; how.IsNull() && len(names) > 0 {
			m.c.Message("`summarise()` has grouped output by '" + strings.Join(names, "', '") + "'. You can override using the `.groups` argument.\n")
		}
	}
	return tibble.WithGroups(out, names, tibble.KeepsEmptyGroups(m.data))
}

func reframe(c *rt.Call) value.Value {
	m := maskOf(c, ".by")
	made := m.summaries(rlang.Dots(c))
	var sources []int
	for id := range m.groups.Count {
		var row value.Items
		for _, out := range made {
			row.Add(out.name, out.parts[id])
		}
		height := 1
		for k, part := range tibble.Recycled(c, row).Values {
			made[k].parts[id], height = part, frame.Height(part)
		}
		sources = append(sources, slices.Repeat([]int{id}, height)...)
	}
	columns := frame.TakeColumns(c, m.keys, sources)
	for _, out := range made {
		columns.Add(out.name, frame.Take(c, m.summaryColumn(out), vec.Positions(len(sources))))
	}
	return tibble.WithGroups(tibble.Like(m.data, columns, len(sources)), nil, false)
}

// count serves count, tally and their add_ forms.
func count(c *rt.Call) value.Value {
	data := tibble.Data(c, "x")
	grouped, adds := data, strings.HasPrefix(c.Name(), "add_")
	if c.HasFormal("...") {
		grouped = groupBy(c, data, rlang.Dots(c), true)
	}
	m, name := newMask(c, grouped), "n"
	counts := value.Ints(slices.Clone(m.sizes))
	if !c.Expr("wt").IsNull() {
		counts = vec.Concat(c, value.Map(m.eval(rlang.Arg(c, "wt")), func(weights value.Value) value.Value {
			return c.DoWith("sum", value.Of(weights).With("na.rm", value.True))
		})).Slice(0, m.groups.Count)
	}
	for slices.Contains(m.keys.Names, name) || adds && slices.Contains(m.columns.Names, name) {
		name += "n"
	}
	if !c.Arg("name").IsNull() {
		name = c.Str("name")
	}
	var out value.Value
	switch {
	case adds:
		counts = m.spread(name, append(vec.Elements(counts), value.Int(0))[:max(m.groups.Count, 1)])
		m.set(name, counts)
		out = tibble.Like(data, m.columns, m.rows)
	case c.Name() == "tally":
		out = m.regrouped(m.keys.With(name, counts), value.Str("drop_last"))
	default:
		out = tibble.Like(data, m.keys.With(name, counts), m.groups.Count)
	}
	if c.Bool("sort") {
		return tibble.TakeRows(c, out, order.By(order.Key{Value: counts, Decreasing: true}))
	}
	return out
}
