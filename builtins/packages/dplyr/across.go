package dplyr

import (
	"slices"
	"strconv"
	"strings"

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
	return rlang.Interpolate(template, func(code string) string {
		switch code {
		case ".col", "col":
			return column
		case ".fn", "fn":
			return function
		}
		env := rt.NewEnvOf(value.Named(".col", value.Str(column)).With(".fn", value.Str(function)), c.Env())
		return strings.Join(c.AsStrings(c.Eval(c.Do("str2lang", value.Str(code)), env)), "")
	})
}

func fold(c *rt.Call, op vec.Op, start value.Value) value.Value {
	for _, test := range across(c).Values {
		start = vec.Binary(c, op, start, test)
	}
	return start
}

var scopedVerbs = []rt.Builtin{
	scoped("summarise_all", "summarize_all", "summarise_all(cars, mean)"),
	scoped("summarise_at", "summarize_at", "summarise_at(cars, vars(dist), mean)"),
	scoped("summarise_if", "summarize_if", "summarise_if(iris, is.numeric, mean)"),
	scoped("mutate_all", "", "mutate_all(head(cars), sqrt)"),
	scoped("mutate_at", "", "mutate_at(head(cars), vars(dist), sqrt)"),
	scoped("mutate_if", "", "mutate_if(head(iris), is.numeric, round)"),
	scoped("rename_all", "", "rename_all(head(cars), toupper)"),
	scoped("rename_at", "", "rename_at(head(cars), vars(dist), toupper)"),
	scoped("rename_if", "", "rename_if(head(iris), is.factor, toupper)"),
	scoped("select_at", "", "select_at(head(cars), vars(dist))"),
	scoped("select_if", "", "select_if(head(iris), is.numeric)"),
	scoped("group_by_at", "", "group_by_at(mtcars, vars(cyl, am))"),
	{
		Name: "vars", Formals: "...", Flags: rt.Lazy,
		Help: "Quotes a selection of columns for a verb that ends in _at.", Example: "summarise_at(cars, vars(dist), mean)",
		Fn: rlang.CaptureDots,
	},
	{
		Name: "funs", Formals: "...", Flags: rt.Lazy,
		Help: "Makes a list of functions from names, or from calls in a dot.", Example: "summarise_all(cars, funs(mean, top = max(.)))",
		Fn: func(c *rt.Call) value.Value {
			var functions value.Items
			for _, q := range rlang.Dots(c) {
				if q.Expr.Call() == nil {
					q = q.With(value.NewCall(value.Sym(strings.Trim(rt.Label(q.Expr), `"`)), value.Of(value.Sym("."))))
				}
				functions.Add(q.Name, q.Value())
			}
			return functions.List()
		},
	},
}

// scoped returns the record of an older form of a verb, which works on all, some or matching columns.
func scoped(name, alias, example string) rt.Builtin {
	record := rt.Builtin{Name: name, Aliases: alias, Example: example, Fn: applyScoped}
	switch verb := name[:strings.LastIndex(name, "_")]; name[len(verb):] {
	case "_all":
		record.Formals, record.Help = ".tbl, .funs = list(), ...", "Is "+verb+" for every column."
	case "_at":
		record.Formals, record.Help = ".tbl, .vars, .funs = list(), ...", "Is "+verb+" for the columns that are listed."
	default:
		record.Formals, record.Help = ".tbl, .predicate, .funs = list(), ...", "Is "+verb+" for the columns that pass a test."
	}
	return record
}

func scopeOf(c *rt.Call, columns value.Items) tidyselect.Selection {
	switch {
	case c.HasFormal(".vars") && c.Arg(".vars").IsList():
		return tidyselect.Select(c, columns, value.Map(c.Arg(".vars").Elems(), func(v value.Value) rlang.Quosure {
			if v.Callee() == "~" { // from ggplot2's vars, which may hide this one
				v = v.WithClass("quosure", "formula")
			}
			return rlang.Of(c, v)
		})...)
	case c.HasFormal(".vars"):
		return tidyselect.Select(c, columns, rlang.Of(c, c.Arg(".vars")))
	case c.HasFormal(".predicate") && c.Arg(".predicate").Kind() == value.Logical:
		return tidyselect.Select(c, columns, rlang.Of(c, c.Do("which", c.Arg(".predicate"))))
	case c.HasFormal(".predicate"):
		return tidyselect.Select(c, columns, rlang.Of(c, rlang.AsFunction(c, c.Arg(".predicate"))))
	}
	return tidyselect.Selection{}.Others(columns)
}

func applyScoped(c *rt.Call) value.Value {
	data := tibble.Data(c, ".tbl")
	chosen, verb := scopeOf(c, data.Items()), c.Name()[:strings.LastIndex(c.Name(), "_")]
	if fn := c.Opt(".funs"); (verb == "rename" || verb == "select") && fn.Len() > 0 {
		if fn.IsList() {
			fn = fn.At(0)
		}
		chosen = renamedBy(c, chosen, fn)
	}
	switch verb {
	case "rename":
		return renamed(c, data, chosen)
	case "select":
		return selected(c, data, chosen)
	case "group_by":
		if c.Has(".funs") || c.DotCount() > 0 {
			panic(c.Unsupported("any argument after '.vars'"))
		}
		return tibble.WithGroups(data, chosen.Names(), false)
	}
	m := newMask(c, data)
	args := scopedCalls(c, slices.DeleteFunc(chosen.Names(), func(name string) bool { return slices.Contains(m.keys.Names, name) }))
	if verb == "mutate" {
		m.mutate(args)
		return m.result()
	}
	return m.regrouped(m.summarise(args), value.Str("drop_last"))
}

// scopedCalls returns a call of each function in .funs on each column, under the name of its result.
func scopedCalls(c *rt.Call, columns []string) []rlang.Quosure {
	functions := value.Of(c.Arg(".funs"))
	if given := c.Arg(".funs"); given.IsList() || given.Kind() == value.Character {
		functions = vec.As(c, given, value.List).Items()
	}
	var calls []rlang.Quosure
	for k, fn := range functions.Values {
		for _, column := range columns {
			name := column
			if label := functionLabel(functions, k); functions.Names != nil || functions.Len() > 1 {
				if name += "_" + label; len(columns) == 1 {
					name = label
				}
			}
			call := value.NewCall(rlang.AsFunction(c, fn), value.Of(value.Sym(column)).Join(c.Dots()))
			calls = append(calls, rlang.Quosure{Name: name, Expr: call, Env: c.Env()})
		}
	}
	return calls
}

func functionLabel(functions value.Items, k int) string {
	switch fn := functions.Values[k]; {
	case functions.Name(k) != "":
		return functions.Name(k)
	case fn.Kind() == value.Character:
		return fn.Strings()[0]
	case fn.Inherits("formula") && fn.Call().Args[0].Callee() != "":
		return fn.Call().Args[0].Callee()
	}
	return "fn" + strconv.Itoa(k+1)
}
