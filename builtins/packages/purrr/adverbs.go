package purrr

import (
	"slices"
	"strings"

	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var adverbs = []rt.Builtin{
	{
		Name: "compose", Formals: `..., .dir = c("backward", "forward")`,
		Help: "Makes one function of several, by default the last applied first.", Example: "compose(sqrt, abs)(-4)",
		Fn: compose,
	},
	{
		Name: "partial", Formals: ".f, ...",
		Help: "Fills in some arguments of a function.", Example: "partial(mean, na.rm = TRUE)(c(1, NA))", Flags: rt.Lazy,
		Fn: func(c *rt.Call) value.Value {
			// The arguments stay as code, since purrr evaluates them anew at each call.
			body := value.NewCall(c.Function(".f").Share(), c.DotExprs().With("", value.Sym("...")))
			return rt.NewClosure(value.Named("...", value.Missing), body, c.Env())
		},
	},
	{
		Name: "negate", Formals: ".p",
		Help: "Makes the opposite of a test.", Example: "negate(is.na)(1)",
		Fn: func(c *rt.Call) value.Value { return c.Do("Negate", mapper(c, ".p")) },
	},
	{
		Name: "possibly", Formals: ".f, otherwise = NULL, quiet = TRUE",
		Help: "Makes a function give a default in place of an error.", Example: `possibly(log, NA)("a")`,
		Fn: func(c *rt.Call) value.Value {
			return guarded(c, func(result, _ value.Value) value.Value { return result })
		},
	},
	{
		Name: "quietly", Formals: ".f",
		Help: "Makes a function give a list of its result, output, warnings and messages.", Example: "quietly(sqrt)(-1)",
		Fn: func(c *rt.Call) value.Value {
			fn := mapper(c, ".f").Share()
			return c.NewFunction(rt.Builtin{Name: "quietly", Formals: "...", Fn: func(c *rt.Call) value.Value { return overheard(c, fn) }})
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
}

func compose(c *rt.Call) value.Value {
	steps := value.Map(c.Dots().Values, func(v value.Value) value.Value { return rlang.AsFunction(c, v).Share() })
	if len(steps) == 0 {
		return c.Provided("identity")
	} else if c.Choice(".dir") == "backward" {
		slices.Reverse(steps)
	}
	return c.NewFunction(rt.Builtin{Name: "composed", Formals: "...", Fn: func(c *rt.Call) value.Value {
		result := c.InvokeWith(steps[0], c.Dots())
		for _, step := range steps[1:] {
			result = c.Invoke(step, result)
		}
		return result
	}})
}

// guarded returns the function .f with its errors caught. report makes the answer from both outcomes.
func guarded(c *rt.Call, report func(result, fault value.Value) value.Value) value.Value {
	fn, otherwise, quiet := mapper(c, ".f").Share(), c.Arg("otherwise").Share(), c.Bool("quiet")
	return c.NewFunction(rt.Builtin{Name: c.Name(), Formals: "...", Fn: func(c *rt.Call) value.Value {
		result := otherwise
		fault := c.Try(func() { result = c.Apply(fn, value.CallOf(".f", value.Sym("...")), c.Dots(), c.Env()) })
		if !fault.IsNull() && !quiet {
			c.Message("Error: " + rt.ConditionMessage(fault) + "\n")
		}
		return report(result, fault)
	}})
}

// overheard calls fn, and returns its result with all that it had to say.
func overheard(c *rt.Call, fn value.Value) value.Value {
	var result value.Value
	var said [2][]string
	note := func(which int, condition value.Value) {
		said[which] = append(said[which], rt.ConditionMessage(condition))
		c.Do("tryInvokeRestart", value.Str([]string{"muffleWarning", "muffleMessage"}[which]))
	}
	args := c.Dots()
	run := c.NewFunction(rt.Builtin{Name: "quietly", Flags: rt.Invisible, Fn: func(c *rt.Call) value.Value {
		c.WithHandlers([]string{"warning", "message"}, note, func() { result = c.InvokeWith(fn, args).Share() })
		return value.Null
	}})
	lines := c.Eval(value.CallOf("capture.output", value.NewCall(run, value.Items{})), c.Global).Strings()
	return value.Named("result", result).With("output", value.Str(strings.Join(lines, "\n"))).
		With("warnings", value.Strings(said[0])).With("messages", value.Strings(said[1])).List()
}
