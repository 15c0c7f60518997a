package dplyr

import (
	"strconv"
	"strings"

	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const acrossFormals = ".cols = everything(), .fns = NULL, ..., .names = NULL, .unpack = FALSE"

var acrossColumns = []rt.Builtin{
	{
		Name: "across", Formals: acrossFormals, Flags: rt.Lazy, Unsupported: ".unpack",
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

// task is one function that across applies to one column.
type task struct {
	name, column string
	fn           value.Value
}

func (t task) do(c *rt.Call, m *mask) value.Value {
	m.column = t.column
	return c.Callback(t.fn, "fn(col, ...)").Call(m.partsOf(t.column)[m.current]).Share()
}

func across(c *rt.Call) (results value.Items) {
	m := currentMask(c)
	for _, t := range tasksOf(c, m) {
		results.Add(t.name, t.do(c, m))
	}
	return results
}

// acrossOutputs evaluates an argument that is just a call of across without further arguments for
// its functions. R does each column for every group before the next, which decides who gets which draws.
func (m *mask) acrossOutputs(q rlang.Quosure) (made []output, ok bool) {
	call := q.Expr.Call()
	if m.whole || q.Name != "" || call == nil || strings.TrimPrefix(rt.Label(call.Fn), "dplyr::") != "across" || rt.BuiltinOf(m.c.Eval(call.Fn, q.Env)) == nil {
		return nil, false
	}
	env, enter := m.bind(q)
	byColumn := m.c.NewFunction(rt.Builtin{Name: "across", Formals: acrossFormals, Flags: rt.Lazy, Unsupported: ".unpack", Fn: func(c *rt.Call) value.Value {
		if ok = c.DotCount() == 0; ok {
			made = value.Map(tasksOf(c, m), func(t task) output {
				return output{t.name, m.inEachGroup(func(id int) value.Value { enter(id); return t.do(c, m) })[0]}
			})
		}
		return value.Null
	}})
	enter(0)
	m.run(func() { m.c.Eval(value.NewCall(byColumn, call.Arguments()), env) })
	return made, ok
}

func tasksOf(c *rt.Call, m *mask) (tasks []task) {
	free := m.free()
	chosen, given, template := tidyselect.Arg(c, free, ".cols"), c.Arg(".fns"), "{.col}"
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
	for _, column := range chosen {
		for k, fn := range functions.Values {
			label := functions.Name(k)
			if label == "" {
				label = strconv.Itoa(k + 1)
			}
			tasks = append(tasks, task{outputName(c, template, column.Name, label), free.Name(column.At), rlang.AsFunction(c, fn).Share()})
		}
	}
	return tasks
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
