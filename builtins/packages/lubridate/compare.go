package lubridate

import (
	"mlr/builtins/internal/calendar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var comparisons = []rt.Builtin{{
	Name: "==.Date.POSIXt", Aliases: "!=.Date.POSIXt <.Date.POSIXt <=.Date.POSIXt >.Date.POSIXt >=.Date.POSIXt", Formals: "e1, e2", Flags: rt.Method,
	Help: "Compares dates with times, taking a date as its midnight in the times' zone.",
	Fn: func(c *rt.Call) value.Value {
		return c.Do(c.Generic(), calendar.OnOneScale(c, []value.Value{c.At(0), c.At(1)})...)
	},
}}
