package purrr

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/packages/dplyr"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var lists = []rt.Builtin{
	{
		Name: "keep", Formals: ".x, .p, ...",
		Help: "Keeps the elements that pass a test.", Example: "keep(1:6, ~ .x > 4)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", c.Arg(".x"), frame.Index(group.Where(passing(c), true)))
		},
	},
	{
		Name: "discard", Formals: ".x, .p, ...",
		Help: "Drops the elements that pass a test.", Example: "discard(1:6, ~ .x > 4)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", c.Arg(".x"), frame.Index(group.Where(passing(c), false)))
		},
	},
	{
		Name: "compact", Formals: ".x, .p = identity",
		Help: "Drops the empty elements.", Example: "compact(list(1, NULL))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", c.Arg(".x"), c.Do(">", c.Do("lengths", c.Do("lapply", c.Arg(".x"), mapper(c, ".p"))), value.Int(0)))
		},
	},
	{
		Name: "keep_at", Aliases: "discard_at", Formals: "x, at",
		Help: "Keeps or drops the elements with some names or positions.", Example: `keep_at(c(a = 1, b = 2), "a")`,
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", c.At(0), frame.Index(group.Where(placed(c, c.Arg("at")), c.Name() == "keep_at")))
		},
	},
	{
		Name: "list_modify", Formals: ".x, ...", Flags: rt.Lazy, Help: "Changes or adds named elements, at any depth.", Example: "list_modify(list(a = 1), b = 2)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("modifyList", c.At(0), rlang.DotValues(c).List(), value.True)
		},
	},
	{
		Name: "every", Formals: ".x, .p, ...",
		Help: "Tests whether all elements pass a test.", Example: "every(cars, is.numeric)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(!slices.Contains(passing(c), false)) },
	},
	{
		Name: "some", Formals: ".x, .p, ...",
		Help: "Tests whether any element passes a test.", Example: "some(iris, is.factor)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(slices.Contains(passing(c), true)) },
	},
	{
		Name: "none", Formals: ".x, .p, ...",
		Help: "Tests whether no element passes a test.", Example: "none(cars, is.factor)",
		Fn: func(c *rt.Call) value.Value { return value.Bool(!slices.Contains(passing(c), true)) },
	},
	{
		Name: "detect", Aliases: "detect_index", Formals: `.x, .f, ..., .dir = c("forward", "backward"), .default = NULL`,
		Help: "Gives the first element that passes a test, or its position.", Example: "detect(1:5, ~ .x > 2)",
		Fn: detect,
	},
	{
		Name: "has_element", Formals: ".x, .y",
		Help: "Tests whether a list holds a value.", Example: "has_element(list(1, 2), 2)",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(slices.ContainsFunc(elements(c), func(elem value.Value) bool { return vec.Identical(elem, c.Arg(".y")) }))
		},
	},
	{
		Name: "is_empty", Formals: "x",
		Help: "Tests whether a value has no elements.", Example: "is_empty(list())",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Arg("x").Len() == 0) },
	},
	{
		Name: "pluck", Formals: ".x, ..., .default = NULL",
		Help: "Picks an element deep in a list, or a default if it is absent.", Example: `pluck(list(a = list(b = 1)), "a", "b")`,
		Fn: func(c *rt.Call) value.Value { return pluck(c, c.Arg(".x"), c.Dots().Values) },
	},
	{
		Name: "set_names", Formals: "x, nm = x, ...",
		Help: "Names a vector, by default with its own values.", Example: `set_names(c("a", "b"))`,
		Fn: func(c *rt.Call) value.Value {
			x, names := c.Arg("x"), c.Arg("nm")
			if names.IsFunction() || names.Inherits("formula") {
				names = c.Invoke(rlang.AsFunction(c, names), append([]value.Value{c.Do("%||%", x.NamesValue(), x)}, c.Dots().Values...)...)
			} else if c.DotCount() > 0 {
				names = c.DoWith("c", value.Of(names).Join(c.Dots()))
			}
			if names.IsObject() {
				names = c.Do("as.character", names)
			}
			return c.Do("names<-", x, names)
		},
	},
	{
		Name: "list_rbind", Formals: "x, ..., names_to = NULL",
		Help: "Stacks a list of data frames.", Example: "list_rbind(list(head(cars, 1), tail(cars, 1)))",
		Fn: func(c *rt.Call) value.Value {
			out := dplyr.BindRows(c, c.Arg("x").Items(), c.Arg("names_to"))
			if !c.Arg("names_to").IsNull() && c.Arg("x").Names() == nil {
				return out.WithField(c.Str("names_to"), vec.As(c, out.At(0), value.Integer))
			}
			return out
		},
	},
	{
		Name: "list_c", Formals: "x",
		Help: "Joins a list of vectors into one.", Example: "list_c(list(1:2, 3))",
		Fn: func(c *rt.Call) value.Value { return tibble.Stack(c, "x", c.Arg("x").Elems()) },
	},
	{
		Name: "list_cbind", Formals: "x", Help: "Puts a list of data frames side by side.", Example: "list_cbind(list(head(cars, 1), head(women, 1)))",
		Fn: func(c *rt.Call) value.Value { return dplyr.BindColumns(c, c.Arg("x").Items()) },
	},
	{
		Name: "is_character", Aliases: "is_double is_integer is_logical is_list is_null is_function is_atomic", Formals: "x",
		Help: "Tests for the type that the function is named for.", Example: `is_character("a")`,
		Fn: func(c *rt.Call) value.Value { return c.Do(strings.Replace(c.Name(), "_", ".", 1), c.Arg("x")) },
	},
	{
		Name: "as_vector", Formals: ".x", Help: "Joins a list of vectors into one, with their names.", Example: "as_vector(list(a = 1, b = 2))",
		Fn: func(c *rt.Call) value.Value { return c.Do("unlist", c.Arg(".x")) },
	},
	{
		Name: "exec", Formals: ".fn, ...", Flags: rt.Lazy, Help: "Calls a function, with arguments that !!! can splice.", Example: `exec("sum", !!!list(1, 2))`,
		Fn: func(c *rt.Call) value.Value { return c.InvokeWith(c.Function(".fn"), rlang.DotValues(c)) },
	},
}

func elements(c *rt.Call) []value.Value { return vec.Elements(c.Do("as.list", c.At(0))) }

// passing returns whether each element of .x passes the test .p. Only a function with no .f
// passes its dots on to the test.
func passing(c *rt.Call) []bool {
	shape := ".p(.x[[i]], ...)"
	if c.HasFormal(".f") {
		shape = ".p(.x[[i]])"
	}
	test := c.Callback(mapper(c, ".p"), shape)
	return value.Map(elements(c), func(elem value.Value) bool { return c.IsTrue(test.Call(elem)) })
}

func detect(c *rt.Call) value.Value {
	elems, test, visit := elements(c), c.Callback(mapper(c, ".f"), ".f(.x[[i]], ...)"), slices.All[[]value.Value]
	if c.Choice(".dir") == "backward" {
		visit = slices.Backward
	}
	found, position := c.Arg(".default"), 0
	for i, elem := range visit(elems) {
		if c.IsTrue(test.Call(elem)) {
			found, position = elem, i+1
			break
		}
	}
	if c.Name() == "detect_index" {
		return value.Int(position)
	}
	return found
}

func pluck(c *rt.Call, x value.Value, path []value.Value) value.Value {
	for _, step := range path {
		if step.IsFunction() {
			x = c.Invoke(step, x)
			continue
		} else if step.Len() != 1 {
			panic(value.Errorf("Each index must have length 1, not %d.", step.Len()))
		} else if step.IsNumber() && step.FloatAt(0) < 0 {
			step = value.Float(float64(x.Len()+1) + step.FloatAt(0))
		}
		found := vec.Resolve(step, x.Len(), x.Names())
		if len(found) != 1 || found[0] < 0 || found[0] >= x.Len() {
			return c.Arg(".default")
		}
		x = vec.Extract(x, []value.Value{step}, true)
	}
	if x.IsNull() {
		return c.Arg(".default")
	}
	return x
}
