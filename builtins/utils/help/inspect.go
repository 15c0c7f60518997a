package help

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var inspecting = []rt.Builtin{
	{
		Name: "View", Formals: "x, title", Flags: rt.Invisible,
		Help: "Prints a value at the console, and does nothing in a script.", Example: "View(1:3)",
		Fn: func(c *rt.Call) value.Value {
			if c.Interactive {
				c.AutoPrint(c.Arg("x"), c.Peek())
			}
			return value.Null
		},
	},
	{
		Name: "fix", Aliases: "edit", Formals: "x, ...", Flags: rt.Invisible,
		Help: "Leaves a value as it is, since mlr has no editor.", Example: "fix(letters)",
		Fn: func(c *rt.Call) value.Value {
			c.Note("mlr has no editor, so %s() changes nothing", c.Name())
			return c.Arg("x")
		},
	},
	{
		Name: "getS3method", Formals: "f, class, optional = FALSE, envir = parent.frame()",
		Help: "Gives the method of a generic for a class.", Example: `is.function(getS3method("print", "lm"))`,
		Fn: func(c *rt.Call) value.Value {
			method := c.FindMethod(c.Str("f"), []string{c.Str("class")})
			if method.IsNull() && c.Str("class") == "default" {
				method, _ = c.Peek().LookupFunction(c.Str("f") + ".default")
			}
			if method.IsNull() && !c.Bool("optional") {
				panic(value.Errorf("S3 method '%s.%s' not found", c.Str("f"), c.Str("class")))
			}
			return method
		},
	},
	{
		Name: "methods", Formals: "generic.function, class", Flags: rt.Lazy,
		Help: "Lists the methods of a generic, or those for a class.", Example: "methods(summary)",
		Fn: listMethods,
	},
}

func listMethods(c *rt.Call) value.Value {
	matches := func(name string) bool { return strings.HasPrefix(name, topicName(c.Expr("generic.function"))+".") }
	if c.Has("class") {
		matches = func(name string) bool { return strings.HasSuffix(name, "."+topicName(c.Expr("class"))) }
	}
	names := append(value.Map(entries(c.Interp, isMethod), func(e rt.Entry) string { return e.Name }), c.Global.Names()...)
	names = slices.DeleteFunc(names, func(name string) bool { return !matches(name) })
	vec.SortStrings(names)
	return c.Do("noquote", value.Strings(slices.Compact(names)))
}
