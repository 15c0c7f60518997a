package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var grouping = []rt.Builtin{
	{
		Name: "group_by", Formals: ".data, ..., .add = FALSE, .drop = group_by_drop_default(.data)", Flags: rt.Lazy,
		Help: "Makes the verbs that follow work on each group separately.", Example: "group_by(mtcars, cyl)",
		Fn: func(c *rt.Call) value.Value {
			return groupBy(c, tibble.Data(c, ".data"), rlang.Dots(c), c.Bool(".add"))
		},
	},
	{
		Name: "ungroup", Formals: "x, ...", Flags: rt.Lazy,
		Help: "Removes the grouping.", Example: "ungroup(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, "x")
			var kept []string
			if c.DotCount() > 0 {
				kept = named(data.Items(), tibble.GroupNames(data)).Without(tidyselect.Select(c, data.Items(), rlang.Dots(c)...).Names()...).Names
			}
			return tibble.WithGroups(data, kept, tibble.KeepsEmptyGroups(data))
		},
	},
	{
		Name: "rowwise", Formals: "data, ...", Flags: rt.Lazy,
		Help: "Makes each row a group of its own.", Example: "mutate(rowwise(head(cars)), most = max(speed, dist))",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, "data")
			return byRow(data, union(tibble.GroupNames(data), tidyselect.Select(c, data.Items(), rlang.Dots(c)...).Names()))
		},
	},
	{
		Name: "group_vars", Formals: "x",
		Help: "Gives the names of the grouping variables.", Example: "group_vars(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value { return value.Strs(tibble.GroupNames(c.Arg("x"))...) },
	},
	{
		Name: "n_groups", Formals: "x",
		Help: "Counts the groups.", Example: "n_groups(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value { return value.Int(newMask(c, tibble.Data(c, "x")).groups.Count) },
	},
	{
		Name: "group_size", Formals: "x",
		Help: "Counts the rows of each group.", Example: "group_size(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value { return value.Ints(newMask(c, tibble.Data(c, "x")).sizes) },
	},
	{
		Name: "str.grouped_df", Aliases: "str.rowwise_df", Formals: "object, ...", Flags: rt.Method | rt.Invisible, Help: "Shows a table with the rows of each group.",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, "object")
			m := newMask(c, data)
			rows := value.ListOf(value.Map(m.groups.Rows(), frame.Index)...).WithClass("dplyr_rows")
			record := tibble.New(m.keys.With(".rows", rows)).WithAttr(".drop", data.Attr("groups").Attr(".drop"))
			return c.DoWith("str.default", value.Of(data.WithAttr("groups", record)).Join(c.Dots()))
		},
	},
	{
		Name: "str.dplyr_rows", Formals: `object, ..., indent.str = " "`, Flags: rt.Method | rt.Invisible, Help: "Shows the rows of each group.",
		Fn: func(c *rt.Call) value.Value {
			c.Printf(" list<int> [1:%d] \n", c.Arg("object").Len())
			for _, rows := range vec.Elements(c.Arg("object")) {
				c.Print(c.Str("indent.str") + "$ :")
				c.Do("str", rows)
			}
			c.Print(c.Str("indent.str") + "@ ptype: int(0) \n")
			return value.Null
		},
	},
	{
		Name: "groups", Formals: "x", Help: "Lists the grouping variables as symbols.", Example: "groups(group_by(cars, speed))",
		Fn: func(c *rt.Call) value.Value {
			return value.ListOf(value.Map(tibble.GroupNames(tibble.Data(c, "x")), value.Sym)...)
		},
	},
	{
		Name: "with_groups", Formals: ".data, .groups, .f, ...", Flags: rt.Lazy,
		Help: "Applies a verb with other groups for the while.", Example: "with_groups(mtcars, am, summarise, n = n())",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, ".data")
			grouped := tibble.WithGroups(tibble.Of(data), tidyselect.Arg(c, data.Items(), ".groups").Names(), false)
			out := c.Eval(value.NewCall(rlang.AsFunction(c, c.Arg(".f")), value.Of(grouped).Join(c.DotExprs())), c.Env())
			return tibble.Like(data, out.Items(), frame.Rows(out))
		},
	},
	{
		Name: "group_keys", Formals: ".tbl",
		Help: "Gives the values of the grouping variables, a row for each group.", Example: "group_keys(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value { return tibble.New(newMask(c, tibble.Data(c, ".tbl")).keys) },
	},
	{
		Name: "group_split", Formals: ".tbl, ..., .keep = TRUE", Flags: rt.Lazy,
		Help: "Gives a list with the rows of each group.", Example: "length(group_split(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value {
			return newMask(c, groupBy(c, tibble.Data(c, ".tbl"), rlang.Dots(c), true)).tableList(c.Bool(".keep"))
		},
	},
	{
		Name: "nest_by", Aliases: "group_nest", Formals: `.data, ..., .key = "data", .keep = FALSE`, Flags: rt.Lazy,
		Help: "Makes a row for each group, with its other columns as a tibble in a list.", Example: "nest_by(mtcars, cyl)",
		Fn: func(c *rt.Call) value.Value {
			m := newMask(c, groupBy(c, tibble.Data(c, ".data"), rlang.Dots(c), true))
			out := tibble.New(m.keys.With(c.Str(".key"), m.tableList(c.Bool(".keep"))))
			if c.Name() == "nest_by" {
				return byRow(out, m.keys.Names)
			}
			return out
		},
	},
	{
		Name: "group_indices", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Gives the number of each row's group.", Example: "group_indices(group_by(mtcars, cyl))",
		Fn: func(c *rt.Call) value.Value {
			m := newMask(c, groupBy(c, tibble.Data(c, ".data"), rlang.Dots(c), true))
			return m.spread("id", value.Map(vec.Positions(max(m.groups.Count, 1)), func(id int) value.Value { return value.Int(id + 1) }))
		},
	},
	{
		Name: "is_grouped_df", Aliases: "is.grouped_df", Formals: "x", Help: "Tests for a grouped tibble.", Example: "is_grouped_df(cars)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Inherits("grouped_df")) },
	},
	{
		Name: "group_walk", Formals: ".data, .f, ..., .keep = FALSE", Flags: rt.Invisible,
		Help: "Calls a function on each group for its effect.", Example: "group_walk(group_by(mtcars, am), ~ print(.y))",
		Fn: func(c *rt.Call) value.Value {
			maskOf(c, "").mapGroups()
			return c.Arg(".data")
		},
	},
	{
		Name: "group_map", Formals: ".data, .f, ..., .keep = FALSE",
		Help: "Calls a function on the rows and keys of each group, and returns a list.", Example: "group_map(group_by(mtcars, am), ~ nrow(.x))",
		Fn: func(c *rt.Call) value.Value { return value.ListOf(maskOf(c, "").mapGroups()...) },
	},
	{
		Name: "group_modify", Formals: ".data, .f, ..., .keep = FALSE",
		Help: "Replaces each group by the data frame that a function makes of it.", Example: "group_modify(group_by(mtcars, am), ~ head(.x, 1))",
		Fn: func(c *rt.Call) value.Value {
			m := maskOf(c, "")
			return m.stackGroups(m.mapGroups())
		},
	},
	{
		Name: "do", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Evaluates an expression for each group, whose rows are the dot.", Example: "do(group_by(mtcars, am), head(., 1))",
		Fn: do,
	},
}

func groupBy(c *rt.Call, data value.Value, args []rlang.Quosure, add bool) value.Value {
	m := newMask(c, tibble.WithGroups(data, nil, false))
	for _, q := range args {
		if name := q.Expr.Symbol(); name != "" && q.Name == "" && !slices.Contains(data.Names(), name) &&
			!slices.ContainsFunc(args, func(other rlang.Quosure) bool { return other.Name == name }) {
			fault := value.Errorf("Must group by variables found in `.data`.\n✖ Column `%s` is not found.", name)
			fault.Unknown, fault.Known = name, data.Names()
			panic(fault)
		}
	}
	names, keepEmpty := m.mutate(args), tibble.KeepsEmptyGroups(data)
	if add {
		names = union(tibble.GroupNames(data), names)
	}
	if c.HasFormal(".drop") && c.Has(".drop") {
		keepEmpty = !c.Bool(".drop")
	}
	return tibble.WithGroups(tibble.Of(m.result()), names, keepEmpty)
}

func byRow(data value.Value, kept []string) value.Value {
	record := value.New(value.List, len(kept)).WithNames(slices.Clone(kept))
	return tibble.Of(data).WithClass("rowwise_df", "tbl_df", "tbl", frame.Class).WithAttr("groups", record)
}

// table returns some rows as a tibble.
func (m *mask) table(rows []int, withKeys bool) value.Value {
	columns := m.columns
	if !withKeys {
		columns = m.free()
	}
	return tibble.Of(frame.NewWith(frame.TakeColumns(m.c, columns, rows), vec.CompactRowNames(len(rows))))
}

// tables returns the rows of each group.
func (m *mask) tables(withKeys bool) []value.Value {
	return value.Map(m.groupRows(), func(rows []int) value.Value { return m.table(rows, withKeys) })
}

// tableList returns the tables as a list that knows the type of its elements.
func (m *mask) tableList(withKeys bool) value.Value {
	return tibble.ListOf(m.tables(withKeys), m.table(nil, withKeys))
}

func (m *mask) mapGroups() []value.Value {
	c := m.c
	fn, results := c.Callback(rlang.AsFunction(c, c.Arg(".f")), ".f(.x, .y, ...)"), m.tables(c.Bool(".keep"))
	for id, table := range results {
		results[id] = fn.Call(table, tibble.New(frame.TakeColumns(c, m.keys, []int{id}))).Share()
	}
	return results
}

// stackGroups stacks a data frame for each group, after that group's keys.
func (m *mask) stackGroups(results []value.Value) value.Value {
	var sources []int
	for id, result := range results {
		if !frame.Is(result) {
			panic(value.Errorf("The result of .f should be a data frame."))
		}
		sources = append(sources, slices.Repeat([]int{id}, frame.Rows(result))...)
	}
	if m.whole {
		return results[0]
	}
	columns := tibble.BindRows(m.c, results)
	out := tibble.New(frame.TakeColumns(m.c, m.keys.Without(columns.Names...), sources).Join(columns))
	return tibble.WithGroups(out, m.keys.Names, false)
}

func do(c *rt.Call) value.Value {
	m, args := maskOf(c, ""), rlang.Dots(c)
	tables := m.tables(true)
	if m.rowwise { // a row is a plain list, with its list columns unwrapped
		tables = value.Map(vec.Positions(m.rows), func(row int) value.Value {
			return value.ListOf(value.Map(m.columns.Names, func(name string) value.Value { return m.partsOf(name)[row] })...).WithNames(m.data.Names())
		})
	}
	results := make([][]value.Value, len(args))
	for _, table := range tables {
		for k, q := range args {
			results[k] = append(results[k], c.Eval(q.Expr, rt.NewEnvOf(value.Named(".", table), q.Scope())).Share())
		}
	}
	if len(args) == 1 && args[0].Name == "" && m.rowwise {
		return byRow(m.stackGroups(results[0]), m.keys.Names)
	} else if len(args) == 1 && args[0].Name == "" {
		return m.stackGroups(results[0])
	}
	columns := m.keys
	for k, q := range args {
		columns.Add(q.Label(), value.ListOf(results[k]...))
	}
	return byRow(tibble.New(columns), nil)
}
