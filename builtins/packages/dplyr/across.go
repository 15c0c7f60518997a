package dplyr

import (
	"strconv"

	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var acrossColumns = []rt.Builtin{
	{
		Name: "across", Formals: ".cols = everything(), .fns = NULL, ..., .names = NULL, .unpack = FALSE", Flags: rt.Lazy, Unsupported: ".unpack",
		Help: "Applies functions to several columns inside a verb.", Example: "summarise(iris, across(where(is.numeric), mean))",
		Fn: func(c *rt.Call) value.Value { return tibble.New(tibble.Recycled(c, across(c))) },
	},
	{
		Name: "if_any", Formals: ".cols = everything(), .fns = NULL, ..., .names = NULL", Flags: rt.Lazy,
		Help: "Tests whether a condition holds in any of some columns.", Example: "nrow(filter(airquality, if_any(everything(), is.na)))",
		Fn: func(c *rt.Call) value.Value { return fold(c, vec.Or, value.False) },
	},
	{
		Name: "if_all", Formals: ".cols = everything(), .fns = NULL, ..., .names = NULL", Flags: rt.Lazy,
		Help: "Tests whether a condition holds in all of some columns.", Example: "filter(cars, if_all(everything(), ~ .x < 5))",
		Fn: func(c *rt.Call) value.Value { return fold(c, vec.And, value.True) },
	},
	{
		Name: "pick", Formals: "...", Flags: rt.Lazy,
		Help: "Gives some columns of the current group as a tibble.", Example: "mutate(head(cars), total = rowSums(pick(speed, dist)))",
		Fn: func(c *rt.Call) value.Value {
			m := currentMask(c)
			return tibble.New(m.picked(tidyselect.Select(c, m.free(), rlang.Dots(c)...)))
		},
	},
	{
		Name: "c_across", Formals: "cols = everything()", Flags: rt.Lazy,
		Help: "Gives some columns of the current row as one vector.", Example: "mutate(rowwise(head(cars)), total = sum(c_across(speed:dist)))",
		Fn: func(c *rt.Call) value.Value {
			m := currentMask(c)
			return tibble.Stack(c, "c_across()", m.picked(tidyselect.Arg(c, m.free(), "cols")).Values)
		},
	},
}

// picked returns the current group's part of some of the free columns.
func (m *mask) picked(chosen tidyselect.Selection) value.Items {
	free := m.free()
	return value.Items{Names: chosen.Names(), Values: value.Map(chosen, func(p tidyselect.Pick) value.Value { return m.partsOf(free.Name(p.At))[m.current] })}
}

func across(c *rt.Call) value.Items {
	m := currentMask(c)
	columns, given, template := m.picked(tidyselect.Arg(c, m.free(), ".cols")), c.Arg(".fns"), "{.col}"
	if given.IsNull() {
		given = c.Provided("identity")
	}
	functions := value.Of(given)
	if given.IsList() {
		functions, template = given.Items(), "{.col}_{.fn}"
	}
	if !c.Arg(".names").IsNull() {
		template = c.Str(".names")
	}
	var results value.Items
	for j, column := range columns.Values {
		m.column = columns.Name(j)
		for k, fn := range functions.Values {
			label := functions.Name(k)
			if label == "" {
				label = strconv.Itoa(k + 1)
			}
			results.Add(outputName(c, template, columns.Name(j), label), c.Callback(rlang.AsFunction(c, fn), "fn(col, ...)").Call(column).Share())
		}
	}
	return results
}

func outputName(c *rt.Call, template, column, function string) string {
	switch template {
	case "{.col}":
		return column
	case "{.col}_{.fn}":
		return column + "_" + function
	}
	parts := []string{column, function, column, function}
	return rlang.Fill(c, template, value.Items{Values: value.Map(parts, value.Str), Names: []string{".col", ".fn", "col", "fn"}})
}

func fold(c *rt.Call, op vec.Op, start value.Value) value.Value {
	for _, test := range across(c).Values {
		start = vec.Binary(c, op, start, test)
	}
	return start
}
