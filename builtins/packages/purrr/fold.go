package purrr

import (
	"slices"

	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var folding = []rt.Builtin{
	{
		Name: "reduce", First: ".init", Formals: foldFormals,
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
		Name: "accumulate", First: ".init", Formals: foldFormals + ", .simplify = NA, .ptype = NULL", Unsupported: ".simplify .ptype",
		Help: "Combines the elements two at a time and keeps every step.", Example: "accumulate(1:4, `+`)",
		Fn: func(c *rt.Call) value.Value {
			steps := value.Items{Values: fold(c), Names: c.Arg(".x").Names()}
			if steps.Names != nil && c.Has(".init") {
				steps.Names = slices.Insert(slices.Clone(steps.Names), startOfFold(c, len(steps.Names)), ".init")
			}
			return simplest(c, steps)
		},
	},
}

const foldFormals = `.x, .f, ..., .init, .dir = c("forward", "backward")`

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
