package ggplot2

import (
	"mlr/builtins/packages/ggplot2/grammar"
	"mlr/builtins/packages/rlang"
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

// quotedArguments returns the x, y and ... of a Lazy builtin, unevaluated.
func quotedArguments(c *rt.Call) (mapping value.Items) {
	var all []rlang.Quosure
	for _, name := range []string{"x", "y"} {
		if c.HasFormal(name) && c.Has(name) {
			all = append(all, rlang.Spliced(c, name, c.Expr(name), c.ArgEnv(name))...)
		}
	}
	for _, q := range append(all, rlang.Dots(c)...) {
		mapping.Add(standardName(q.Name), quote(q.Expr, q.Scope()))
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
