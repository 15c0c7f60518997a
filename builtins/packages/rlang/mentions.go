package rlang

import (
	"slices"

	"mlr/runtime/value"
)

// lookUpByText are the functions through which code can reach a variable without its symbol.
var lookUpByText = []string{"get", "get0", "mget", "eval", "exists", "glue", "str_glue", "as.formula", "reformulate", "do.call", "environment"}

// Mentions returns the variables that code names, even in a callee such as ecdf(x) or in a function's
// defaults, and whether it may look up others by text.
func Mentions(code value.Value) (names []string, byText bool) {
	var walk func(part value.Value, isCallee bool)
	walk = func(part value.Value, isCallee bool) {
		var inner []value.Value
		if call := part.Call(); call != nil {
			walk(call.Fn, true)
			inner = call.Args
		} else if part.Kind() == value.Pairlist {
			inner = part.Elems()
		} else if name := part.Symbol(); name != "" {
			byText = byText || slices.Contains(lookUpByText, name)
			if !isCallee && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		for _, arg := range inner {
			walk(arg, false)
		}
	}
	walk(code, false)
	return names, byText
}
