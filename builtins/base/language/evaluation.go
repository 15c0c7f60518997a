package language

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var evaluation = []rt.Builtin{
	{
		Name: "invisible", Formals: "x = NULL", Flags: rt.Primitive | rt.Invisible,
		Help: "Returns a value without printing it.", Example: "invisible(1)",
		Fn: func(c *rt.Call) value.Value { return c.At(0) },
	},
}
