package purrr

import (
	"slices"
	"strconv"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var reshaping = []rt.Builtin{
	{
		Name: "transpose", Formals: ".l, .names = NULL", Unsupported: ".names",
		Help: "Turns a list of lists inside out.", Example: "transpose(list(list(a = 1), list(a = 2)))",
		Fn: transpose,
	},
	{
		Name: "list_transpose", Formals: "x, ..., template = NULL, simplify = NA, default = NULL", Unsupported: "template default",
		Help: "Turns a list of lists inside out, and joins single values into vectors.", Example: "list_transpose(list(list(a = 1), list(a = 2)))",
		Fn: func(c *rt.Call) value.Value {
			out := transpose(c).Items()
			if c.Arg("simplify") != value.False {
				out.Values = value.Map(out.Values, func(v value.Value) value.Value { return simplest(c, v.Items()) })
			}
			return out.List()
		},
	},
	{
		Name: "simplify", Formals: ".x", Help: "Joins a list of single values into a vector.", Example: "simplify(list(1, 2))",
		Fn: func(c *rt.Call) value.Value { return simplest(c, c.Do("as.list", c.At(0)).Items()) },
	},
	{
		Name: "cross_df", Formals: ".l", Help: "Makes a tibble of all combinations, the first varying fastest.", Example: "cross_df(list(a = 1:2, b = 1:2))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("tibble::as_tibble", c.DoWith("expand.grid", value.Of(c.At(0)).With("KEEP.OUT.ATTRS", value.False).With("stringsAsFactors", value.False)))
		},
	},
	{
		Name: "flatten", Formals: ".x",
		Help: "Removes one level from a list.", Example: "flatten(list(1:2, list(3)))",
		Fn: func(c *rt.Call) value.Value { return flattened(c).List() },
	},
	{
		Name: "flatten_dbl", Aliases: "flatten_int flatten_lgl flatten_chr", Formals: ".x",
		Help: "Joins a list into a vector of one type.", Example: "flatten_dbl(list(1:2, 3))",
		Fn: func(c *rt.Call) value.Value {
			return simplified(c, flattened(c), strings.TrimPrefix(c.Name(), "flatten_"))
		},
	},
	{
		Name: "list_flatten", Formals: "x", Help: "Removes one level of lists within a list.", Example: "list_flatten(list(a = 1, b = list(c = 2, d = 3)))",
		Fn: func(c *rt.Call) value.Value {
			var items value.Items
			outer := c.Arg("x").Items()
			for i, part := range outer.Values {
				if !part.IsList() || part.IsObject() {
					items.Add(outer.Name(i), part)
					continue
				}
				for j, elem := range part.Elems() {
					items.Add(joinedName(outer.Name(i), part, j), elem)
				}
			}
			return items.List()
		},
	},
}

// simplest returns single values as a vector, and anything else as a list.
func simplest(c *rt.Call, items value.Items) value.Value {
	if slices.ContainsFunc(items.Values, func(v value.Value) bool { return !v.IsAtomic() || v.Len() != 1 }) {
		return items.List()
	}
	return simplified(c, items, "vec")
}

func transpose(c *rt.Call) value.Value {
	rows := value.Map(elements(c), func(row value.Value) value.Value { return vec.As(c, row, value.List).Share() })
	if len(rows) == 0 {
		return value.ListOf()
	}
	fields, width := rows[0].Names(), rows[0].Len()
	if c.Name() == "list_transpose" && fields != nil {
		fields = c.Do("unique", value.Strings(slices.Concat(value.Map(rows, value.Value.Names)...))).Strings()
		width = len(fields)
	}
	return value.ListOf(value.Map(vec.Positions(width), func(j int) value.Value {
		return value.ListOf(value.Map(rows, func(row value.Value) value.Value {
			if fields != nil && row.Names() != nil {
				return row.Field(fields[j])
			}
			return row.Take([]int{j}).At(0)
		})...).WithNames(c.At(0).Names())
	})...).WithNames(fields)
}

// flattened returns the elements of the elements of .x. In a list, a lone one without a
// name takes its parent's.
func flattened(c *rt.Call) (items value.Items) {
	outer := c.Do("as.list", c.At(0)).Items()
	for i, part := range outer.Values {
		inner := vec.As(c, part, value.List).Items()
		for j, elem := range inner.Values {
			if inner.Len() == 1 && inner.Names == nil && c.Name() == "flatten" {
				items.Add(outer.Name(i), elem)
			} else {
				items.Add(inner.Name(j), elem)
			}
		}
	}
	return items
}

// joinedName names element j of an inner list, after the list's name and its own or its position.
func joinedName(outer string, inner value.Value, j int) string {
	switch {
	case outer == "" || inner.Names() == nil && inner.Len() == 1:
		return outer + inner.Items().Name(j)
	case inner.Names() == nil:
		return outer + "_" + strconv.Itoa(j+1)
	}
	return outer + "_" + inner.Names()[j]
}
