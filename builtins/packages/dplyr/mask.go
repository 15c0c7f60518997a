package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// mask evaluates expressions once for each group of a data frame, among that group's columns.
type mask struct {
	c       *rt.Call
	data    value.Value
	columns value.Items    // as they stand, with those that the verb has made
	places  map[string]int // of the columns, once they are asked for
	rows    int
	keys    value.Items // of each group
	groups  group.Groups
	sizes   []int32
	members [][]int // the rows of each group, once they are asked for
	whole   bool    // all the rows are one group
	rowwise bool
	parts   map[string][]value.Value // each group's part of the columns used so far
	current int
	column  string // the one that across is at
}

// running holds the innermost mask that is evaluating.
type running struct{ mask *mask }

// maskOf returns the mask of the argument .data, grouped by the named argument if that is given.
func maskOf(c *rt.Call, by string) *mask {
	data := tibble.Data(c, ".data")
	if !c.HasFormal(by) || c.Expr(by).IsNull() {
		return newMask(c, data)
	}
	if data.Inherits("grouped_df") {
		panic(value.Errorf("Can't supply `%s` when `.data` is a grouped data frame.", by))
	}
	m, keys := newMask(c, data), tidyselect.Arg(c, data.Items(), by).From(data.Items())
	if keys.Len() > 0 {
		g := group.By(keys.Values, m.rows)
		m.setGroups(g, frame.TakeColumns(c, keys, g.Firsts()))
	}
	return m
}

func newMask(c *rt.Call, data value.Value) *mask {
	n := frame.Rows(data)
	m := &mask{
		c: c, data: data, columns: value.Items{}.Join(data.Items()), rows: n, whole: true,
		groups: group.Groups{Count: 1}, sizes: []int32{int32(n)}, parts: map[string][]value.Value{},
	}
	switch names := tibble.GroupNames(data); {
	case data.Inherits("rowwise_df"):
		m.rowwise = true
		m.setGroups(group.By([]value.Value{vec.Sequence(n)}, n), named(data.Items(), names))
	case len(names) > 0:
		m.setGroups(tibble.Groups(c, data, names))
	}
	return m
}

func (m *mask) setGroups(g group.Groups, keys value.Items) {
	m.groups, m.keys, m.sizes, m.whole = g, keys, g.Sizes(), false
}

// named returns the columns with these names, which must exist.
func named(columns value.Items, names []string) value.Items {
	return value.Items{Names: slices.Clip(names), Values: value.Map(names, func(name string) value.Value {
		column, found := columns.Get(name)
		if !found {
			panic(tidyselect.NoColumn(name, columns.Names))
		}
		return column
	})}
}

// place returns the position of a column, or -1. Verbs ask this for each of thousands of columns.
func (m *mask) place(name string) int {
	if m.places == nil {
		m.places = make(map[string]int, m.columns.Len())
		for at, name := range slices.Backward(m.columns.Names) {
			m.places[name] = at
		}
	}
	if at, found := m.places[name]; found {
		return at
	}
	return -1
}

// named returns a column, which must exist.
func (m *mask) named(name string) value.Value {
	at := m.place(name)
	if at < 0 {
		panic(tidyselect.NoColumn(name, m.columns.Names))
	}
	return m.columns.Values[at]
}

// free returns the columns that are not grouping variables.
func (m *mask) free() value.Items { return m.columns.Without(m.keys.Names...) }

// groupRows returns the rows of each group.
func (m *mask) groupRows() [][]int {
	if m.whole {
		return [][]int{vec.Positions(m.rows)}
	}
	return m.groups.Rows()
}

// size returns the number of rows in the current group.
func (m *mask) size() int {
	if m.groups.Count == 0 {
		return 0
	}
	return int(m.sizes[m.current])
}

// partsOf returns each group's part of a column. Without any group, there is one empty part.
func (m *mask) partsOf(name string) []value.Value {
	parts := m.parts[name]
	if parts != nil {
		return parts
	}
	switch column := m.named(name); {
	case m.whole || m.groups.Count == 0:
		parts = []value.Value{column}
	case m.rowwise && column.IsList() && (!column.IsObject() || column.Inherits("vctrs_list_of")):
		parts = column.Elems()
	default:
		parts = m.groups.Split(m.c, column)
	}
	for _, part := range parts {
		part.Hold() // the expression must not change it in place
	}
	m.parts[name] = parts
	return parts
}

// used returns the columns that an expression can reach.
func (m *mask) used(expr value.Value) []string {
	mentioned, byText := rlang.Mentions(expr)
	if byText {
		return m.columns.Names
	}
	return slices.DeleteFunc(mentioned, func(name string) bool { return m.place(name) < 0 })
}

// bind returns where an expression is evaluated, and a function that puts a group's columns there.
func (m *mask) bind(q rlang.Quosure) (env *rt.Env, enter func(id int)) {
	names, env := m.used(q.Expr), rt.NewEnv(q.Scope())
	parts := value.Map(names, m.partsOf)
	return env, func(id int) {
		m.current = id
		for k, name := range names {
			env.Set(name, parts[k][id])
		}
	}
}

// inEachGroup returns, for each step, what it gives in each group. All the steps are taken for one
// group before the next. Without any group they are taken once, on no rows, to learn their types.
func (m *mask) inEachGroup(steps ...func(id int) value.Value) [][]value.Value {
	count := max(m.groups.Count, 1)
	results := value.Map(steps, func(func(int) value.Value) []value.Value { return make([]value.Value, count) })
	m.run(func() {
		for id := range count {
			for k, step := range steps {
				results[k][id] = step(id)
				results[k][id].Hold()
			}
		}
	})
	return results
}

// run makes this the mask that n() and its kin see during body.
func (m *mask) run(body func()) {
	state := rt.State[running](m.c.Interp)
	outer := state.mask
	state.mask = m
	m.c.Finally(body, func() { state.mask = outer })
}

// step returns the evaluation of an expression in one group.
func (m *mask) step(q rlang.Quosure) func(id int) value.Value {
	env, enter := m.bind(q)
	run := m.c.Compile(q.Expr, env)
	return func(id int) value.Value {
		enter(id)
		return run()
	}
}

// eval returns the value of an expression in each group.
func (m *mask) eval(q rlang.Quosure) []value.Value { return m.inEachGroup(m.step(q))[0] }

// output is one column that an argument of a verb makes, in parts. NULL parts remove the column.
type output struct {
	name  string
	parts []value.Value
}

// outputs evaluates an argument. An unnamed one that gives a data frame makes all its columns.
func (m *mask) outputs(q rlang.Quosure) []output {
	if made, ok := m.acrossOutputs(q); ok {
		for _, out := range made {
			checkVectors(out.name, out.parts)
		}
		return made
	}
	results := m.eval(q)
	checkVectors(q.Label(), results)
	if q.Name != "" || !frame.Is(results[0]) {
		return []output{{q.Label(), results}}
	}
	var made []output
	for j, name := range results[0].Names() {
		made = append(made, output{name, value.Map(results, func(result value.Value) value.Value {
			if j < result.Len() && result.Items().Name(j) == name {
				return result.At(j)
			}
			return result.Field(name)
		})})
	}
	return made
}

func checkVectors(name string, results []value.Value) {
	for _, result := range results {
		if !result.IsVector() && !result.IsNull() || result.IsList() && result.IsObject() && frame.Height(result) == result.Len() && !isColumnList(result) {
			fault := value.Errorf("`%s` must be a vector, not a <%s> object.", name, result.Class()[0])
			if result.IsFunction() {
				panic(fault.WithHint("a function needs its parentheses, as in n(); or else a column's name is misspelt"))
			}
			panic(fault.WithHint("wrap it in list() to keep it in a column"))
		}
	}
}

func isColumnList(v value.Value) bool {
	return frame.Is(v) || v.Inherits("list") || v.Inherits("AsIs") || v.Inherits("POSIXlt")
}

// spread returns parts, each of one row or of its group's size, as a column in the order of the rows.
func (m *mask) spread(name string, parts []value.Value) value.Value {
	if m.groups.Count == 0 {
		return frame.Take(m.c, parts[0], nil)
	}
	starts, steps, total := make([]int, len(parts)), make([]int, len(parts)), 0
	for id, part := range parts {
		height := frame.Height(part)
		if height != 1 && height != int(m.sizes[id]) {
			panic(value.Errorf("`%s` must be size %d or 1, not %d.", name, m.sizes[id], height))
		}
		starts[id], steps[id], total = total, int(value.BoolToInt(height != 1)), total+height
	}
	if m.whole && (parts[0].Len() != 1 || parts[0].Names() == nil) {
		return frame.Repeat(m.c, parts[0], m.rows)
	}
	sources := make([]int, m.rows)
	for row, id := range m.groups.IDs {
		sources[row] = starts[id]
		starts[id] += steps[id]
	}
	column := frame.Take(m.c, stackNamed(m.c, name, parts), sources)
	if frame.Is(column) {
		return frame.Renumber(column)
	}
	return column
}

// stackNamed joins the groups' parts of a column, with the names of their elements.
func stackNamed(c *rt.Call, name string, parts []value.Value) value.Value {
	out := tibble.Stack(c, name, parts)
	if frame.Is(out) || out.Dim() != nil || out.Inherits("POSIXlt") || !slices.ContainsFunc(parts, func(part value.Value) bool { return part.Names() != nil }) {
		return out
	}
	names := make([]string, 0, out.Len())
	for _, part := range parts {
		names = append(names, make([]string, part.Len())...)
		copy(names[len(names)-part.Len():], part.Names())
	}
	return out.WithNames(names)
}

// columnOf evaluates an argument to a whole column.
func (m *mask) columnOf(q rlang.Quosure) value.Value { return m.spread(q.Label(), m.eval(q)) }

// set adds, replaces or, with NULL, removes a column.
func (m *mask) set(name string, column value.Value) {
	delete(m.parts, name)
	switch at := m.place(name); {
	case column.IsNull():
		m.columns, m.places = m.columns.Without(name), nil
	case at >= 0:
		m.columns.Values[at] = column
	default:
		m.places[name] = m.columns.Len()
		m.columns.Add(name, column)
	}
}

// mutate makes the columns that some arguments ask for, and returns their names.
func (m *mask) mutate(args []rlang.Quosure) []string {
	var made []string
	seen := map[string]bool{}
	for _, q := range args {
		for _, out := range m.outputs(q) {
			column := value.Null
			if !out.parts[0].IsNull() {
				column = m.spread(out.name, out.parts)
				column.Hold()
			}
			if m.set(out.name, column); !seen[out.name] {
				made, seen[out.name] = append(made, out.name), true
			}
		}
	}
	return slices.DeleteFunc(made, func(name string) bool { return m.place(name) < 0 })
}

// result returns the data with its columns as they stand.
func (m *mask) result() value.Value { return tibble.WithColumns(m.data, m.columns) }

var inMask = []rt.Builtin{
	{
		Name: "n", Help: "Gives the number of rows in the current group.", Example: "summarise(cars, rows = n())",
		Fn: func(c *rt.Call) value.Value { return value.Int(currentMask(c).size()) },
	},
	{
		Name: "cur_group_id", Help: "Gives the number of the current group.", Example: "summarise(mtcars, id = cur_group_id(), .by = am)",
		Fn: func(c *rt.Call) value.Value { return value.Int(currentMask(c).current + 1) },
	},
	{
		Name: "cur_group_rows", Help: "Gives the numbers of the current group's rows.", Example: "summarise(mtcars, first = cur_group_rows()[1], .by = am)",
		Fn: func(c *rt.Call) value.Value {
			m := currentMask(c)
			if m.members == nil {
				m.members = append(m.groupRows(), nil)
			}
			return frame.Index(m.members[m.current])
		},
	},
	{
		Name: "cur_group", Help: "Gives the keys of the current group.", Example: "summarise(mtcars, twice = 2 * cur_group()$am, .by = am)",
		Fn: func(c *rt.Call) value.Value {
			m := currentMask(c)
			return tibble.New(frame.TakeColumns(c, m.keys, []int{m.current}))
		},
	},
	{
		Name: "cur_column", Help: "Gives the name of the column that across is at.", Example: "summarise(cars, across(everything(), ~ cur_column()))",
		Fn: func(c *rt.Call) value.Value { return value.Str(currentMask(c).column) },
	},
	{
		Name: "cur_data", Help: "Gives the current group's rows, without the grouping variables.", Example: "summarise(cars, rows = nrow(cur_data()))",
		Fn: func(c *rt.Call) value.Value {
			m := currentMask(c)
			return tibble.New(m.picked(tidyselect.Selection{}.Others(m.free())))
		},
	},
}

func currentMask(c *rt.Call) *mask {
	m := rt.State[running](c.Interp).mask
	if m == nil {
		panic(value.Errorf("Must only be used inside data-masking verbs like `mutate()`, `filter()`, and `group_by()`.").
			WithHint("if plyr was attached after dplyr, its summarise and mutate hide dplyr's"))
	}
	return m
}
