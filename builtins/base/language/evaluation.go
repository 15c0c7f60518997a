package language

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var evaluation = []rt.Builtin{
	{
		Name: "invisible", Formals: "x = NULL", Flags: rt.Primitive | rt.Invisible,
		Help: "Returns a value without printing it.", Example: "invisible(1)",
		Fn: func(c *rt.Call) value.Value { return c.At(0) },
	},
	{
		Name: "identity", Aliases: "force", Formals: "x", Flags: rt.Lazy,
		Help: "Evaluates its argument and returns it.", Example: "identity(1)",
		Fn: func(c *rt.Call) value.Value { return c.Through("x") },
	},
	{
		Name: "%||%", Formals: "x, y", Flags: rt.Lazy,
		Help: "Gives the left side unless it is NULL.", Example: "NULL %||% 1",
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); !x.IsNull() {
				return x
			}
			return c.Arg("y")
		},
	},
	{
		Name: "eval", Formals: "expr, envir = parent.frame(), enclos = if (is.list(envir) || is.pairlist(envir)) parent.frame() else baseenv()",
		Help: "Evaluates code in an environment, list or data frame.", Example: "eval(quote(a + 1), list(a = 2))",
		Fn: func(c *rt.Call) value.Value { return evalAll(c, c.Arg("expr"), evalEnv(c)) },
	},
	{
		Name: "evalq", Formals: "expr, envir = parent.frame(), enclos = if (is.list(envir) || is.pairlist(envir)) parent.frame() else baseenv()", Flags: rt.Lazy,
		Help: "Evaluates its argument as written in an environment or list.", Example: "evalq(a + 1, list(a = 2))",
		Fn: func(c *rt.Call) value.Value { return evalAll(c, c.Expr("expr"), evalEnv(c)) },
	},
	{
		Name: "eval.parent", Formals: "expr, n = 1",
		Help: "Evaluates code in the caller's environment.", Example: "(function() eval.parent(quote(1 + 1)))()",
		Fn: func(c *rt.Call) value.Value { return evalAll(c, c.Arg("expr"), ancestor(c)) },
	},
	{
		Name: "local", Formals: "expr, envir = new.env()", Flags: rt.Lazy,
		Help: "Evaluates code in a fresh environment.", Example: "local({ a <- 2; a^2 })",
		Fn: func(c *rt.Call) value.Value {
			if c.Has("envir") {
				return evalAll(c, c.Expr("expr"), evalEnv(c))
			}
			return evalAll(c, c.Expr("expr"), rt.NewEnv(c.ArgEnv("expr")))
		},
	},
	{
		Name: "withVisible", Formals: "x", Flags: rt.Lazy,
		Help: "Evaluates an expression and says whether its value would be printed.", Example: "withVisible(invisible(1))",
		Fn: func(c *rt.Call) value.Value {
			result, visible := c.WithVisible("x")
			return value.Named("value", result).With("visible", value.Bool(visible)).List()
		},
	},
	{
		Name: "do.call", First: "args", Formals: "what, args, quote = FALSE, envir = parent.frame()",
		Help: "Calls a function with the elements of a list as its arguments.", Example: "do.call(sum, list(1, 2, 3))",
		Fn: doCall,
	},
	{
		Name: "match.fun", Formals: "FUN, descend = TRUE",
		Help: "Finds the function that a value or name stands for.", Example: `match.fun("sum")(1:3)`,
		Fn: func(c *rt.Call) value.Value { return c.Function("FUN") },
	},
	{
		Name: "Recall", Formals: "...",
		Help: "Calls the running function again.", Example: "(function(n) if (n < 2) 1 else n * Recall(n - 1))(5)",
		Fn: func(c *rt.Call) value.Value {
			frame, ok := c.Peek().Frame()
			if !ok {
				panic(value.Errorf("Recall called from outside a closure"))
			}
			return c.AsLast(c.InvokeWith(frame.Function, c.Dots()))
		},
	},
	{
		Name: "NextMethod", Formals: "generic = NULL, object = NULL, ...", Flags: rt.Lazy,
		Help: "Calls the method for the object's next class.", Example: "toString.loud <- function(x, ...) toupper(NextMethod())\ntoString(structure('a', class = 'loud'))",
		Fn: (*rt.Call).NextMethod,
	},
	{
		Name: "registerS3method", Aliases: ".S3method", Formals: "genname, class, method, envir = parent.frame()", Flags: rt.Invisible,
		Help: "Makes a method visible to dispatch everywhere.", Example: `registerS3method("toString", "tag", function(x, ...) "a tag")`,
		Fn: func(c *rt.Call) value.Value {
			c.RegisterMethod(c.Str("genname"), c.Str("class"), c.Function("method"))
			return value.Null
		},
	},
}

func evalEnv(c *rt.Call) *rt.Env {
	envir := c.Arg("envir")
	switch {
	case envir.Kind() == value.Environment:
		return rt.AsEnv(envir)
	case envir.IsNumber() && envir.Len() == 1:
		return frameAt(c, c.Int("envir")).Env
	case !envir.IsList() && !envir.IsNull():
		panic(value.Errorf("invalid 'envir' argument of type '%s'", envir.Kind()))
	case c.HasFormal("enclos") && !c.Opt("enclos").IsNull():
		return rt.NewEnvOf(envir.Items(), c.Environment("enclos"))
	}
	return rt.NewEnvOf(envir.Items(), c.Env())
}

// evalAll evaluates code, or each element of an expression vector in turn.
func evalAll(c *rt.Call, code value.Value, env *rt.Env) value.Value {
	if code.Kind() != value.Expression {
		return c.AsLast(c.EvalAsCall(code, env))
	}
	result := value.Null
	for _, expr := range code.Elems() {
		result = c.AsLast(c.EvalAsCall(expr, env))
	}
	return result
}

func isCode(v value.Value) bool { return v.Kind() == value.Symbol || v.Kind() == value.Language }

func doCall(c *rt.Call) value.Value {
	what, list, env := c.Arg("what"), c.Arg("args"), c.Environment("envir")
	if !list.IsList() && !list.IsNull() {
		panic(value.Errorf("second argument must be a list"))
	}
	switch {
	case what.Kind() == value.Character && what.Len() == 1:
		what = value.Sym(what.Strings()[0])
	case !what.IsFunction() && what.Kind() != value.Symbol:
		panic(value.Errorf("'what' must be a function or character string"))
	}
	args := list.Items()
	if c.Bool("quote") && slices.ContainsFunc(args.Values, isCode) {
		args.Values = value.Map(args.Values, func(arg value.Value) value.Value { return value.CallOf("quote", arg) })
	}
	return c.AsLast(c.Eval(vec.AsCall(value.Of(what).Join(args).List()), env))
}
