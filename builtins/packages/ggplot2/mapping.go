package ggplot2

import (
	"slices"

	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// quote pairs code with the environment in which to evaluate it, as a one-sided formula.
func quote(expr value.Value, env *rt.Env) value.Value {
	if expr.Kind() != value.Symbol && expr.Kind() != value.Language {
		return expr
	}
	return value.CallOf("~", expr).WithClass("formula").WithAttr(".Environment", env.Value())
}

// injected returns what {{ x }}, !!x or .data[[x]] stands for, and any other code as it is.
func injected(c *rt.Call, expr value.Value, env *rt.Env) value.Value {
	call := expr.Call()
	if call == nil {
		return expr
	}
	if name := expr.Callee(); len(call.Args) == 2 && call.Args[0].Symbol() == ".data" && (name == "$" || name == "[[") {
		column := call.Args[1]
		if name == "[[" {
			column = c.Eval(column, env)
		}
		return c.Do("as.name", column)
	} else if len(call.Args) == 1 && call.Args[0].Callee() == name && call.Args[0].Len() == 2 {
		if inner := call.Args[0].Call().Args[0]; name == "{" {
			return env.Substitute(inner)
		} else if name == "!" {
			return c.Eval(inner, env)
		}
	}
	args := value.Map(call.Args, func(arg value.Value) value.Value { return injected(c, arg, env) })
	if slices.Equal(args, call.Args) {
		return expr
	}
	return value.NewCall(call.Fn, value.Items{Values: args, Names: call.Names})
}

// quotedArguments returns the x, y and ... of a Lazy builtin, unevaluated.
func quotedArguments(c *rt.Call) (mapping value.Items) {
	add := func(name string, expr value.Value, env *rt.Env) {
		if !expr.IsMissing() {
			mapping.Add(standardName(name), quote(injected(c, expr, env), env))
		}
	}
	for _, name := range []string{"x", "y"} {
		if c.HasFormal(name) && c.Has(name) {
			add(name, c.Expr(name), c.ArgEnv(name))
		}
	}
	for i, expr := range c.DotExprs().Values {
		add(c.DotExprs().Name(i), expr, c.DotEnv(i))
	}
	return mapping
}

func aesthetics(mapping value.Items) value.Value {
	if mapping.Len() > 0 && mapping.Names == nil {
		panic(value.Errorf("every aesthetic but x and y needs a name"))
	}
	return mapping.Without("").List().WithClass("uneval", "gg")
}

func printMapping(c *rt.Call) value.Value {
	mapping := c.Arg("x").Items()
	if c.Print("Aesthetic mapping: \n"); mapping.Len() == 0 {
		c.Print("<empty>\n")
	}
	for i, name := range mapping.Names {
		text := rt.Label(grammar.Quoted(mapping.Values[i]))
		if mapping.Values[i].Inherits("formula") {
			text = "`" + text + "`"
		}
		c.Printf("* %s -> %s\n", format.PadRight("`"+name+"`", format.MaxWidth(mapping.Names)+2), text)
	}
	return c.Arg("x")
}
