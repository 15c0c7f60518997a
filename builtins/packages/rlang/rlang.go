package rlang

import (
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Module is the rlang package.
var Module = rt.Module{Package: "rlang", Builtins: [][]rt.Builtin{Quoting}}

// Quoting has the functions that make code to inject, which dplyr provides too.
var Quoting = []rt.Builtin{
	{
		Name: "sym", Formals: "x",
		Help: "Turns text into a name, to inject with !!.", Example: `sym("dist")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("as.symbol", c.Arg("x")) },
	},
	{
		Name: "syms", Formals: "x",
		Help: "Turns text into a list of names, to inject with !!!.", Example: `syms(c("speed", "dist"))`,
		Fn: func(c *rt.Call) value.Value { return value.ListOf(value.Map(c.Strings("x"), value.Sym)...) },
	},
	{
		Name: "quo", Formals: "expr", Flags: rt.Lazy,
		Help: "Captures an expression with its environment, to inject with !!.", Example: "q <- quo(dist / speed)",
		Fn: func(c *rt.Call) value.Value { return Arg(c, "expr").Value() },
	},
	{
		Name: "enquo", Formals: "arg", Flags: rt.Lazy,
		Help: "Captures what was written for an argument, to inject with !!.", Example: "f <- function(x) enquo(x); q <- f(a + b)",
		Fn: func(c *rt.Call) value.Value {
			expr, home := promised(c.Expr("arg"), c.Env())
			return capture(c, "", expr, home).Value()
		},
	},
	{
		Name: "quos", Aliases: "enquos", Formals: "..., .named = FALSE", Flags: rt.Lazy, Unsupported: ".named",
		Help: "Captures several expressions, to inject with !!!.", Example: "q <- quos(speed, dist)",
		Fn: CaptureDots,
	},
	{
		Name: "as_label", Aliases: "quo_name", Formals: "x",
		Help: "Gives a captured expression as text.", Example: "as_label(quo(a + b))",
		Fn: func(c *rt.Call) value.Value { return value.Str(Of(c, c.Arg("x")).Label()) },
	},
	{
		Name: "expr", Formals: "expr", Flags: rt.Lazy,
		Help: "Quotes an expression, into which !! injects.", Example: "n <- 2; expr(x + !!n)",
		Fn: func(c *rt.Call) value.Value { return Arg(c, "expr").Expr },
	},
	{
		Name: "enexpr", Aliases: "ensym", Formals: "arg", Flags: rt.Lazy,
		Help: "Gives what was written for an argument; ensym turns text into a name.", Example: "f <- function(x) ensym(x); f(speed)",
		Fn: func(c *rt.Call) value.Value {
			expr, _ := promised(c.Expr("arg"), c.Env())
			if c.Name() == "ensym" {
				return c.Do("as.symbol", expr)
			}
			return expr
		},
	},
}

// Value returns the quosure as an R value.
func (q Quosure) Value() value.Value {
	return formula.Join(value.Null, q.Expr, q.Scope().Value()).WithClass("quosure", "formula")
}

// Of returns the quosure that a value stands for: a captured expression, or else code or a constant.
func Of(c *rt.Call, v value.Value) Quosure { return capture(c, "", v, c.Env()) }

// CaptureDots returns the arguments in ... as a list of quosures.
func CaptureDots(c *rt.Call) value.Value {
	var items value.Items
	for _, q := range Dots(c) {
		items.Add(q.Name, q.Value())
	}
	return items.List()
}

// AsFunction returns a function given as itself, by name, or as a formula in . or .x and .y.
func AsFunction(c *rt.Call, v value.Value) value.Value {
	switch {
	case v.IsFunction():
		return v
	case v.Inherits("formula") && v.Len() == 2:
		formals := value.Named("...", value.Missing).With(".x", value.Sym("..1")).With(".y", value.Sym("..2")).With(".", value.Sym("..1"))
		return rt.NewClosure(formals, v.Call().Args[0], formula.Env(c, v))
	case v.Kind() == value.Character && v.Len() == 1:
		if fn, found := c.Env().LookupFunction(v.Strings()[0]); found {
			return fn
		}
	}
	panic(value.Errorf("Can't convert %s to a function.", format.FirstLine(v)).
		WithHint("give a function such as mean, or a formula such as ~ mean(.x, na.rm = TRUE)"))
}
