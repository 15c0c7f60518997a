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

const foldFormals = `.x, .f, ..., .init, .dir = c("forward", "backward")`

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
		Name: "compact", Formals: ".x",
		Help: "Drops the empty elements.", Example: "compact(list(1, NULL))",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("[", c.Arg(".x"), c.Do(">", c.Do("lengths", c.Arg(".x")), value.Int(0)))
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
		Name: "reduce", Formals: foldFormals,
		Help: "Combines the elements two at a time into one value.", Example: "reduce(1:4, `+`)",
		Fn: func(c *rt.Call) value.Value {
			steps := fold(c)
			if len(steps) == 0 {
				panic(value.Errorf("Must supply `.init` when `.x` is empty."))
			} else if c.Choice(".dir") == "backward" {
				return steps[0]
			}
			return steps[len(steps)-1]
		},
	},
	{
		Name: "accumulate", Formals: foldFormals + ", .simplify = NA, .ptype = NULL", Unsupported: ".simplify .ptype",
		Help: "Combines the elements two at a time and keeps every step.", Example: "accumulate(1:4, `+`)",
		Fn: func(c *rt.Call) value.Value {
			steps := value.Items{Values: fold(c), Names: c.Arg(".x").Names()}
			if steps.Names != nil && c.Has(".init") {
				steps.Names = slices.Insert(slices.Clone(steps.Names), startOfFold(c, len(steps.Names)), ".init")
			}
			if slices.ContainsFunc(steps.Values, func(step value.Value) bool { return !step.IsAtomic() || step.Len() != 1 }) {
				return steps.List()
			}
			return simplified(c, steps, "vec")
		},
	},
	{
		Name: "pluck", Formals: ".x, ..., .default = NULL",
		Help: "Picks an element deep in a list, or a default if it is absent.", Example: `pluck(list(a = list(b = 1)), "a", "b")`,
		Fn: func(c *rt.Call) value.Value { return pluck(c, c.Arg(".x"), c.Dots().Values) },
	},
	{
		Name: "set_names", Formals: "x, nm = x",
		Help: "Names a vector, by default with its own values.", Example: `set_names(c("a", "b"))`,
		Fn: func(c *rt.Call) value.Value {
			x, names := c.Arg("x"), c.Arg("nm")
			if names.IsFunction() || names.Inherits("formula") {
				names = c.Invoke(rlang.AsFunction(c, names), c.Do("%||%", x.NamesValue(), x))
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
		Name: "possibly", Formals: ".f, otherwise = NULL, quiet = TRUE",
		Help: "Makes a function give a default in place of an error.", Example: `possibly(log, NA)("a")`,
		Fn: func(c *rt.Call) value.Value {
			return guarded(c, func(result, _ value.Value) value.Value { return result })
		},
	},
	{
		Name: "safely", Formals: ".f, otherwise = NULL, quiet = TRUE",
		Help: "Makes a function give a list of its result and its error.", Example: "safely(sqrt)(4)",
		Fn: func(c *rt.Call) value.Value {
			return guarded(c, func(result, fault value.Value) value.Value {
				return value.Named("result", result).With("error", fault).List()
			})
		},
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

// startOfFold returns the end of n elements at which a fold starts.
func startOfFold(c *rt.Call, n int) int {
	if c.Choice(".dir") == "backward" {
		return n
	}
	return 0
}

// fold returns the value after each step of combining the elements of .x.
func fold(c *rt.Call) []value.Value {
	steps := slices.Clone(c.Do("as.list", c.Arg(".x")).Elems())
	if c.Has(".init") {
		steps = slices.Insert(steps, startOfFold(c, len(steps)), c.Arg(".init"))
	}
	combine, backward := c.Callback(rlang.AsFunction(c, c.Arg(".f")), ".f(out, elt, ...)"), c.Choice(".dir") == "backward"
	for i := 1; i < len(steps); i++ {
		if at := len(steps) - 1 - i; backward {
			steps[at] = combine.Call(steps[at], steps[at+1]).Share()
		} else {
			steps[i] = combine.Call(steps[i-1], steps[i]).Share()
		}
	}
	return steps
}

func pluck(c *rt.Call, x value.Value, path []value.Value) value.Value {
	for _, step := range path {
		if step.Len() != 1 {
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

// guarded returns the function .f with its errors caught. report makes the answer from both outcomes.
func guarded(c *rt.Call, report func(result, fault value.Value) value.Value) value.Value {
	fn, otherwise, quiet := mapper(c, ".f").Share(), c.Arg("otherwise").Share(), c.Bool("quiet")
	return c.NewFunction(rt.Builtin{Name: c.Name(), Formals: "...", Fn: func(c *rt.Call) value.Value {
		result := otherwise
		fault := c.Try(func() { result = c.InvokeWith(fn, c.Dots()) })
		if !fault.IsNull() && !quiet {
			c.Message("Error: " + rt.ConditionMessage(fault) + "\n")
		}
		return report(result, fault)
	}})
}
