package language

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var code = []rt.Builtin{
	{
		Name: "quote", Formals: "expr", Flags: rt.Primitive | rt.Lazy,
		Help: "Returns its argument unevaluated.", Example: "quote(a + b)",
		Fn: func(c *rt.Call) value.Value { return c.Expr("expr") },
	},
	{
		Name: "substitute", Formals: "expr, env", Flags: rt.Primitive | rt.Lazy,
		Help: "Returns code with variables replaced by their values, or arguments by what was written.", Example: "substitute(a + b, list(a = 1))",
		Fn: substitute,
	},
	{
		Name: "bquote", Formals: "expr, where = parent.frame(), splice = FALSE", Flags: rt.Lazy,
		Help: "Returns code with the parts in .() evaluated.", Example: "n <- 3; bquote(x^.(n))",
		Fn: func(c *rt.Call) value.Value { return unquote(c, c.Expr("expr"), listAsEnv(c, "where", c.Env())) },
	},
	{
		Name: "expression", Formals: "...", Flags: rt.Primitive | rt.Lazy,
		Help: "Makes a vector of unevaluated code.", Example: "expression(a + b, alpha)",
		Fn: func(c *rt.Call) value.Value { return c.DotExprs().List().Relabel(value.Expression) },
	},
	{
		Name: "alist", Formals: "...", Flags: rt.Lazy,
		Help: "Makes a list of unevaluated, possibly empty, arguments.", Example: "alist(a = , b = 2)",
		Fn: func(c *rt.Call) value.Value { return c.DotExprs().List() },
	},
	{
		Name: "call", Formals: "name, ...", Flags: rt.Primitive,
		Help: "Builds a call to a named function.", Example: `call("round", 10.5)`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("name").Kind() != value.Character {
				panic(value.Errorf("first argument must be a character string"))
			}
			return value.NewCall(value.Sym(c.Str("name")), c.Dots())
		},
	},
	{
		Name: "as.call", Formals: "x", Flags: rt.Primitive,
		Help: "Turns a list into a call.", Example: `as.call(list(as.name("sum"), 1, 2))`,
		Fn: func(c *rt.Call) value.Value {
			switch x := c.At(0); {
			case x.Kind() == value.Language:
				return x
			case x.IsList() && x.Len() > 0:
				return vec.AsCall(x)
			}
			panic(value.Errorf("invalid argument list"))
		},
	},
	{
		Name: "all.vars", Formals: "expr, functions = FALSE, max.names = -1L, unique = TRUE", Unsupported: "max.names",
		Help: "Lists the variables that code mentions.", Example: "all.vars(quote(a * log(b)))",
		Fn: allNames,
	},
	{
		Name: "all.names", Formals: "expr, functions = TRUE, max.names = -1L, unique = FALSE", Unsupported: "max.names",
		Help: "Lists every name that code mentions.", Example: "all.names(quote(a * log(b)))",
		Fn: allNames,
	},
	{
		Name: "formals", Formals: "fun = sys.function(sysP <- sys.parent()), envir = parent.frame()",
		Help: "Gives a function's arguments and their defaults.", Example: "formals(function(a, b = 2) NULL)",
		Fn: func(c *rt.Call) value.Value {
			if f := nonPrimitive(c); f != nil {
				return f.Formals().Pairlist()
			}
			return value.Null
		},
	},
	{
		Name: "body", Formals: "fun = sys.function(sysP <- sys.parent())",
		Help: "Gives a function's code.", Example: "body(function(x) x + 1)",
		Fn: func(c *rt.Call) value.Value {
			if f := nonPrimitive(c); f != nil {
				return f.Body()
			}
			return value.Null
		},
	},
	{
		Name: "args", Formals: "name",
		Help: "Shows a function's arguments.", Example: "args(sapply)",
		Fn: func(c *rt.Call) value.Value {
			return rt.NewClosure(shownFormals(c, c.Function("name")), value.Null, c.Global)
		},
	},
	{
		Name: "formals<-", Formals: "fun, envir = environment(fun), value",
		Help: "Changes a function's arguments.", Example: "f <- function(a) a; formals(f)$a <- 1",
		Fn: func(c *rt.Call) value.Value {
			return rt.NewClosure(c.Arg("value").Items(), closureArgument(c).Body(), c.Environment("envir"))
		},
	},
	{
		Name: "body<-", Formals: "fun, envir = environment(fun), value",
		Help: "Changes a function's code.", Example: "f <- function(x) x; body(f) <- quote(2 * x)",
		Fn: func(c *rt.Call) value.Value {
			body := c.Arg("value")
			if body.Kind() == value.Expression && body.Len() > 0 {
				body = body.At(0)
			}
			return rt.NewClosure(closureArgument(c).Formals(), body, c.Environment("envir"))
		},
	},
	{
		Name: "as.function", Formals: "x, envir = parent.frame(), ...", Flags: rt.Generic,
		Help: "Makes a function from a list of arguments followed by a body.", Example: "as.function(alist(a = , a^2))(3)",
		Fn: asFunction,
	},
	{
		Name: ".Primitive", Formals: "name", Flags: rt.Primitive,
		Help: "Gives the built-in function of a name.", Example: `.Primitive("sum")(1, 2)`,
		Fn: func(c *rt.Call) value.Value { return c.Provided(c.Str("name")) },
	},
}

// listAsEnv returns an argument that is an environment, or a list to make one of.
func listAsEnv(c *rt.Call, name string, parent *rt.Env) *rt.Env {
	if v := c.Arg(name); v.IsList() || v.IsNull() {
		return rt.NewEnvOf(v.Items(), parent)
	}
	return c.Environment(name)
}

func substitute(c *rt.Call) value.Value {
	env := c.Peek()
	if c.Has("env") {
		env = listAsEnv(c, "env", c.Empty)
	}
	if env == c.Global {
		return c.Expr("expr")
	}
	return env.Substitute(c.Expr("expr"))
}

func unquote(c *rt.Call, expr value.Value, env *rt.Env) value.Value {
	call := expr.Call()
	switch {
	case call == nil:
		return expr
	case expr.Callee() == "." && len(call.Args) == 1:
		return c.Eval(call.Args[0], env)
	}
	var args value.Items
	for i, arg := range call.Args {
		if arg.Callee() == ".." && arg.Len() == 2 && c.Bool("splice") {
			args = args.Join(vec.As(c, c.Eval(arg.Call().Args[0], env), value.List).Items())
		} else {
			args.Add(call.Arguments().Name(i), unquote(c, arg, env))
		}
	}
	return value.NewCall(unquote(c, call.Fn, env), args)
}

func allNames(c *rt.Call) value.Value {
	functions, unique := c.Bool("functions"), c.Bool("unique")
	var names []string
	var visit func(value.Value)
	visit = func(expr value.Value) {
		if name := expr.Symbol(); name != "" && (!unique || !slices.Contains(names, name)) {
			names = append(names, name)
		}
		if expr.Kind() == value.Language || expr.Kind() == value.Expression {
			for i, part := range vec.Elements(expr) {
				if i > 0 || functions || expr.Kind() == value.Expression {
					visit(part)
				}
			}
		}
	}
	visit(c.Arg("expr"))
	return value.Strings(names)
}

// nonPrimitive returns the argument fun, by default the running function, unless R would have no
// formals or body for it.
func nonPrimitive(c *rt.Call) *value.Function {
	fn := c.Opt("fun")
	if frame, ok := c.Peek().Frame(); ok && !c.Has("fun") {
		fn = frame.Function
	} else if fn.Kind() == value.Character {
		fn = c.Function("fun")
	}
	if rt.IsPrimitive(fn) {
		return nil
	}
	return fn.Function()
}

func closureArgument(c *rt.Call) *value.Function {
	if c.Arg("fun").Kind() != value.Closure {
		panic(value.Errorf("only a function written in R can be changed"))
	}
	return c.Arg("fun").Function()
}

func asFunction(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.IsFunction() {
		return x
	}
	if !x.IsList() || x.Len() == 0 {
		panic(value.Errorf("list argument expected"))
	}
	last := x.Len() - 1
	return rt.NewClosure(vec.Select(x, vec.Positions(last)).Items(), x.At(last), c.Environment("envir"))
}

// shownFormals returns the formals that args shows. A generic's record has those of its default
// method, of which the generic itself takes only the leading ones.
func shownFormals(c *rt.Call, fn value.Value) value.Items {
	formals, def := fn.Function().Formals(), rt.BuiltinOf(fn)
	if def == nil || def.Fn == nil || def.Flags&rt.Generic == 0 || fn != c.Provided(def.Name) || !slices.Contains(formals.Names, "...") {
		return formals
	}
	leading := 1
	switch def.Name {
	case "seq", "c":
		leading = 0
	case "plot":
		return value.Named("x", value.Missing).With("y", value.Missing).With("...", value.Missing)
	case "median", "sort", "unique", "duplicated", "solve", "merge":
		leading = 2
	default:
		if rt.IsPrimitive(fn) && def.Name != "rep" || formals.Names[0] == "..." {
			return formals
		}
	}
	return value.Items{Values: slices.Clone(formals.Values[:leading]), Names: slices.Clone(formals.Names[:leading])}.With("...", value.Missing)
}
