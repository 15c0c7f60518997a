package purrr

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var simulating = []rt.Builtin{
	{
		Name: "rerun", Formals: ".n, ...", Flags: rt.Lazy, Help: "Evaluates an expression n times, and lists the results.", Example: "rerun(2, 1 + 1)",
		Fn: func(c *rt.Call) value.Value {
			exprs := c.DotExprs()
			expr := value.NewCall(value.Sym("list"), exprs)
			if exprs.Len() == 1 && exprs.Name(0) == "" {
				expr = exprs.Values[0]
			}
			run, results := c.Compile(expr, c.Env()), value.Alloc[value.Value](c.Count(".n"))
			for i := range results {
				results[i] = run().Share()
			}
			return value.ListOf(results...)
		},
	},
	{
		Name: "rbernoulli", Formals: "n, p = 0.5", Help: "Draws TRUE with probability p.", Example: "rbernoulli(3)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do(">", c.Do("runif", c.Arg("n")), c.Do("-", value.Float(1), c.Arg("p")))
		},
	},
	{
		Name: "rdunif", Formals: "n, b, a = 1", Help: "Draws whole numbers from a to b.", Example: "rdunif(3, 6)",
		Fn: func(c *rt.Call) value.Value {
			low, high := min(c.Float("a"), c.Float("b")), max(c.Float("a"), c.Float("b"))
			return c.Do("+", c.Do("sample.int", value.Float(high-low+1), c.Arg("n"), value.True), value.Float(low-1))
		},
	},
}
