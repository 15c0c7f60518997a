// Package printing has print, cat and format, and lays out values as R does.
package printing

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{printing}}

var printing = []rt.Builtin{
	{
		Name: "print", Formals: "x, ...", Flags: rt.Generic | rt.Invisible,
		Help: "Prints a value.", Example: "print(1:3)",
		Fn: func(c *rt.Call) value.Value {
			c.Print(strings.Join(format.Deparse(c.Arg("x")), "\n") + "\n")
			return c.Arg("x")
		},
	},
}
