package dplyr

import (
	"slices"

	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var binding = []rt.Builtin{
	{
		Name: "bind_rows", Formals: "..., .id = NULL", Flags: rt.Lazy, Fn: bindRows,
		Help: "Stacks data frames, with NA where one lacks a column.", Example: "bind_rows(tibble(a = 1), tibble(a = 2, b = 3))",
	},
	{
		Name: "bind_cols", Formals: `..., .name_repair = "unique"`, Unsupported: ".name_repair", Flags: rt.Lazy, Fn: bindColumns,
		Help: "Puts data frames side by side.", Example: "bind_cols(tibble(a = 1:2), b = 3:4)",
	},
}

// tablesOf returns the arguments of bind_rows or bind_cols, with lists of tables taken apart.
func tablesOf(args value.Items) value.Items {
	var tables value.Items
	for i, arg := range args.Values {
		isRecord := arg.Names() != nil && !slices.ContainsFunc(vec.Elements(arg), func(v value.Value) bool { return v.IsList() || v.Names() != nil })
		if arg.IsList() && !frame.Is(arg) && !isRecord {
			tables = tables.Join(tablesOf(arg.Items()))
		} else if !arg.IsNull() {
			tables.Add(args.Name(i), arg)
		}
	}
	return tables
}

func bindRows(c *rt.Call) value.Value { return BindRows(c, rlang.DotValues(c), c.Arg(".id")) }

// BindRows is bind_rows, with id as its argument .id.
func BindRows(c *rt.Call, args value.Items, id value.Value) value.Value {
	parts, model := tablesOf(args), tibble.New(value.Items{})
	if parts.Names != nil && !slices.ContainsFunc(parts.Values, func(v value.Value) bool { return v.IsList() || v.Names() != nil }) {
		parts = value.Of(parts.List())
	}
	var sources []int
	tables := value.Map(vec.Positions(parts.Len()), func(i int) value.Value {
		table := parts.Values[i]
		if !frame.Is(table) && table.Names() == nil {
			panic(value.Errorf("Argument %d must be a data frame or a named atomic vector.", i+1))
		} else if !frame.Is(table) {
			table = tibble.New(tibble.Recycled(c, value.Items{Values: vec.Elements(table), Names: table.Names()}))
		} else if i == 0 {
			model = table
		}
		sources = append(sources, slices.Repeat([]int{i}, frame.Rows(table))...)
		return table
	})
	columns := tibble.BindRows(c, tables)
	if !id.IsNull() {
		if id.Kind() != value.Character || id.Len() != 1 {
			panic(value.Errorf("`.id` must be a single string."))
		}
		labels := vec.As(c, vec.Sequence(parts.Len()), value.Character)
		if parts.Names != nil && !slices.Contains(parts.Names, "") {
			labels = value.Strs(parts.Names...)
		}
		columns = value.Named(c.AsStrings(id)[0], labels.Take(sources)).Join(columns)
	}
	return withStackedRowNames(tibble.Like(model, columns, len(sources)), tables)
}

// withStackedRowNames keeps the row names that are text, if the result is a plain data frame.
func withStackedRowNames(out value.Value, tables []value.Value) value.Value {
	hasText := func(table value.Value) bool { return table.Attr("row.names").Kind() == value.Character }
	if tibble.Is(out) || !slices.ContainsFunc(tables, hasText) {
		return out
	}
	return out.WithAttr("row.names", value.Strings(tibble.Numbered(slices.Concat(value.Map(tables, func(table value.Value) []string {
		if hasText(table) {
			return frame.RowNames(table)
		}
		return make([]string, frame.Rows(table))
	})...))))
}

func bindColumns(c *rt.Call) value.Value { return BindColumns(c, rlang.DotValues(c)) }

// BindColumns is bind_cols.
func BindColumns(c *rt.Call, args value.Items) value.Value {
	parts, columns := tablesOf(args), value.Items{Names: []string{}}
	for i, part := range parts.Values {
		if part.IsMatrix() {
			part = c.Do("as.data.frame.matrix", part)
		}
		if part.IsList() {
			columns = columns.Join(part.Items())
		} else {
			columns.Add(parts.Name(i), part)
		}
	}
	columns.Names = tibble.UniqueNames(c, columns.Names)
	out := tibble.New(tibble.Recycled(c, columns))
	if parts.Len() > 0 && frame.Is(parts.Values[0]) && frame.Rows(parts.Values[0]) == frame.Rows(out) {
		return tibble.WithColumns(parts.Values[0], out.Items())
	}
	return out
}
