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
	scoped("select_all", "", "select_all(head(cars), toupper)"),
	scoped("group_by_all", "", "group_by_all(cars)"),
	scoped("group_by_at", "", "group_by_at(mtcars, vars(cyl, am))"),
	scoped("group_by_if", "", "group_by_if(iris, is.factor)"),
	scoped("transmute_all", "", "transmute_all(head(cars), sqrt)"),
	scoped("transmute_at", "", "transmute_at(head(cars), vars(dist), sqrt)"),
	scoped("transmute_if", "", "transmute_if(head(iris), is.numeric, round)"),
	scoped("arrange_all", "", "arrange_all(head(cars), desc)"),
	scoped("arrange_at", "", "arrange_at(head(cars), vars(dist))"),
	scoped("arrange_if", "", "arrange_if(head(iris), is.numeric)"),
	scoped("distinct_all", "", "distinct_all(head(cars))"),
	scoped("distinct_at", "", "distinct_at(mtcars, vars(cyl))"),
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
	case "group_by", "arrange", "distinct":
		keys := value.Map(chosen.Names(), value.Sym)
		if c.Has(".funs") {
			keys = value.Map(keys, func(key value.Value) value.Value {
				return value.NewCall(rlang.AsFunction(c, c.Arg(".funs")), value.Of(key))
			})
		}
		args := value.Items{Values: keys, Names: chosen.Names()}
		call := value.NewCall(c.Provided("dplyr::"+verb), value.Of(data).Join(args).Join(c.Dots()))
		return c.Eval(call, c.Env())
	}
	m := newMask(c, data)
	args := scopedCalls(c, slices.DeleteFunc(chosen.Names(), func(name string) bool { return slices.Contains(m.keys.Names, name) }))
	switch verb {
	case "mutate":
		m.mutate(args)
		return m.result()
	case "transmute":
		return m.transmute(args)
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
