package language

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var restarts = []rt.Builtin{
	{
		Name: "withRestarts", Formals: "expr, ...", Flags: rt.Lazy,
		Help: "Evaluates an expression with places that a handler can send control to.", Example: `withRestarts(invokeRestart("use", 2), use = function(v) v)`,
		Fn: withRestarts,
	},
	{
		Name: "invokeRestart", Formals: "r, ...",
		Help: "Sends control to a restart.", Example: `withRestarts(invokeRestart("skip"), skip = function() NA)`,
		Fn: func(c *rt.Call) value.Value {
			tryInvokeRestart(c)
			panic(value.Errorf("no 'restart' '%s' found", restartName(c)))
		},
	},
	{
		Name: "tryInvokeRestart", Formals: "r, ...", Flags: rt.Invisible,
		Help: "Sends control to a restart if there is one.", Example: `tryInvokeRestart("muffleWarning")`,
		Fn: tryInvokeRestart,
	},
	{
		Name: "findRestart", Formals: "name, cond = NULL",
		Help: "Gives the restart of a name, or NULL.", Example: `findRestart("muffleWarning")`,
		Fn: func(c *rt.Call) value.Value { return restartValue(c.FindRestart(c.Str("name"))) },
	},
	{
		Name: "computeRestarts", Formals: "cond = NULL",
		Help: "Lists the restarts in force.", Example: "length(computeRestarts())",
		Fn: func(c *rt.Call) value.Value {
			all := value.Map(c.Restarts(), restartValue)
			slices.Reverse(all)
			return value.ListOf(all...)
		},
	},
}

func restartValue(r *rt.Restart) value.Value {
	if r == nil {
		return value.Null
	}
	return value.Named("name", value.Str(r.Name)).With("exit", value.Wrap(r)).List().WithClass("restart")
}

func restartName(c *rt.Call) string {
	if r := value.Unwrap[rt.Restart](c.Arg("r").Field("exit")); r != nil {
		return r.Name
	}
	return c.Str("r")
}

func tryInvokeRestart(c *rt.Call) value.Value {
	if r := c.FindRestart(restartName(c)); r != nil {
		r.Invoke(c.Dots())
	}
	return value.Null
}

func withRestarts(c *rt.Call) (result value.Value) {
	given := c.Dots()
	offered := make([]*rt.Restart, given.Len())
	for i, handler := range given.Values {
		offered[i] = &rt.Restart{Name: given.Name(i), Handler: handler}
	}
	if used, args := c.WithRestarts(offered, body(c, &result)); used != nil {
		return c.AsLast(c.InvokeWith(used.Handler, args))
	}
	return result
}
