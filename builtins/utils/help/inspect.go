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
	{
		Name: "print.MethodsFunction", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Prints a list of methods.",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			if x.Len() == 0 {
				c.Print("no methods found\n")
				return x
			}
			names := value.Map(c.AsStrings(x.Bare()), func(name string) string { return strings.TrimSuffix(name, rt.NameOf(x.Attr("suffix"))) })
			c.Do("print", c.Do("noquote", value.Strings(names)))
			c.Print("see '?methods' for accessing help and source code\n")
			return x
		},
	},
	{
		Name: "find", Formals: `what, mode = "any", numeric = FALSE, simple.words = TRUE`, Unsupported: "mode numeric simple.words",
		Help: "Lists the places on the search path that have a name.", Example: `find("sd")`,
		Fn: func(c *rt.Call) value.Value {
			places := slices.DeleteFunc(slices.Clone(c.SearchPath()), func(env *rt.Env) bool { return !env.Has(c.Str("what")) })
			return value.Strings(value.Map(places, (*rt.Env).Name))
		},
	},
}

func listMethods(c *rt.Call) value.Value {
	prefix, suffix := "", value.Null
	if c.Has("class") {
		suffix = value.Str("." + topicName(c.Expr("class")))
	} else {
		prefix = topicName(c.Expr("generic.function")) + "."
	}
	names := append(value.Map(entries(c.Interp, isMethod), func(e rt.Entry) string { return e.Name }), c.Global.Names()...)
	if _, found := c.Base.LookupFunction(prefix + "default"); found && prefix != "" {
		names = append(names, prefix+"default")
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		_, isFunction := c.Global.LookupFunction(name)
		if _, found := c.Global.LookupFunction(strings.TrimSuffix(name, rt.NameOf(suffix))); !found && prefix == "" && !slices.Contains([]string{"Ops", "Math", "Summary"}, strings.TrimSuffix(name, rt.NameOf(suffix))) {
			return true // print.summary.lm is no method for lm
		}
		return !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, rt.NameOf(suffix)) || c.Global.Has(name) && !isFunction
	})
	vec.SortStrings(names)
	return value.Strings(slices.Compact(names)).WithAttr("suffix", suffix).WithClass("MethodsFunction")
}
