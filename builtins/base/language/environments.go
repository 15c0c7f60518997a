package language

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var environments = []rt.Builtin{
	{
		Name: "environment", Formals: "fun = NULL",
		Help: "Gives the current environment, or that of a function or formula.", Example: "environment()",
		Fn: environment,
	},
	{
		Name: "environment<-", Formals: "fun, value", Flags: rt.Primitive,
		Help: "Changes the environment of a function or formula.", Example: "f <- function() a; environment(f) <- list2env(list(a = 1))",
		Fn: setEnvironment,
	},
	{
		Name: "new.env", Formals: "hash = TRUE, parent = parent.frame(), size = 29L",
		Help: "Makes an empty environment.", Example: "e <- new.env(); e$n <- 1",
		Fn: func(c *rt.Call) value.Value { return rt.NewEnv(c.Environment("parent")).Value() },
	},
	{
		Name: "globalenv", Aliases: "topenv", Formals: "", Flags: rt.Primitive,
		Help: "Gives the workspace.", Example: "globalenv()",
		Fn: func(c *rt.Call) value.Value { return c.Global.Value() },
	},
	{
		Name: "emptyenv", Formals: "", Flags: rt.Primitive,
		Help: "Gives the environment that has no parent.", Example: "emptyenv()",
		Fn: func(c *rt.Call) value.Value { return c.Empty.Value() },
	},
	{
		Name: "baseenv", Formals: "", Flags: rt.Primitive,
		Help: "Gives the environment of the base package.", Example: "baseenv()",
		Fn: func(c *rt.Call) value.Value { return c.Base.Value() },
	},
	{
		Name: "parent.env", Formals: "env",
		Help: "Gives the enclosing environment.", Example: "parent.env(new.env())",
		Fn: func(c *rt.Call) value.Value {
			if parent := c.Environment("env").Parent(); parent != nil {
				return parent.Value()
			}
			panic(value.Errorf("the empty environment has no parent"))
		},
	},
	{
		Name: "parent.env<-", Formals: "env, value",
		Help: "Changes the enclosing environment.", Example: "e <- new.env(); parent.env(e) <- baseenv()",
		Fn: func(c *rt.Call) value.Value {
			c.Environment("env").SetParent(c.Environment("value"))
			return c.Arg("env")
		},
	},
	{
		Name: "environmentName", Formals: "env",
		Help: "Gives the name of an environment that has one.", Example: "environmentName(globalenv())",
		Fn: environmentName,
	},
	{
		Name: "as.environment", Formals: "x", Flags: rt.Primitive,
		Help: "Gives the environment for a list, or a name or place on the search path.", Example: "as.environment(1)",
		Fn: func(c *rt.Call) value.Value { return asEnvironment(c, c.At(0)).Value() },
	},
	{
		Name: "list2env", Formals: "x, envir = NULL, parent = parent.frame(), hash = (length(x) > 100), size = max(29L, length(x))",
		Help: "Copies a named list into an environment.", Example: "list2env(list(a = 1))$a",
		Fn: listToEnv,
	},
	{
		Name: "as.list.environment", Formals: "x, all.names = FALSE, sorted = FALSE, ...", Flags: rt.Method,
		Help: "Copies the variables of an environment into a list.",
		Fn: func(c *rt.Call) value.Value {
			var items value.Items
			env := c.Environment("x")
			names := visibleNames(c, env)
			if !c.Bool("sorted") {
				env.InFrameOrder(names)
			}
			for _, name := range names {
				if env.IsUnsupplied(name) {
					items.Add(name, value.Missing)
				} else if name != "..." {
					v, _ := env.Get(name)
					items.Add(name, v)
				}
			}
			return items.List()
		},
	},
	{
		Name: "ls", Aliases: "objects", Formals: "name, pos = -1L, envir = as.environment(pos), all.names = FALSE, pattern, sorted = TRUE",
		Help: "Lists the variables of an environment.", Example: "a <- 1; ls()",
		Fn: list,
	},
	{
		Name: "lockEnvironment", Formals: "env, bindings = FALSE", Flags: rt.Invisible,
		Help: "Forbids adding variables to an environment.", Example: "lockEnvironment(new.env())",
		Fn: func(c *rt.Call) value.Value {
			env := c.Environment("env")
			for _, name := range env.Names() {
				if c.Bool("bindings") {
					env.SetBindingLock(name, true)
				}
			}
			env.Lock()
			return value.Null
		},
	},
	{
		Name: "environmentIsLocked", Formals: "env",
		Help: "Tells whether variables may not be added to an environment.", Example: "environmentIsLocked(globalenv())",
		Fn: func(c *rt.Call) value.Value { return value.Bool(c.Environment("env").IsLocked()) },
	},
	{
		Name: "lockBinding", Aliases: "unlockBinding", Formals: "sym, env", Flags: rt.Invisible,
		Help: "Forbids, or allows again, changes to a variable.", Example: `a <- 1; lockBinding("a", environment())`,
		Fn: func(c *rt.Call) value.Value {
			c.Environment("env").SetBindingLock(rt.NameOf(c.Arg("sym")), c.Name() == "lockBinding")
			return value.Null
		},
	},
	{
		Name: "bindingIsLocked", Formals: "sym, env",
		Help: "Tells whether a variable may not be changed.", Example: `a <- 1; bindingIsLocked("a", environment())`,
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(c.Environment("env").IsBindingLocked(rt.NameOf(c.Arg("sym"))))
		},
	},
}

func environment(c *rt.Call) value.Value {
	switch fun := c.Arg("fun"); {
	case fun.IsNull():
		return c.Env().Value()
	case fun.Kind() == value.Closure:
		return fun.Function().Env
	case fun.Kind() == value.Builtin && !rt.IsPrimitive(fun):
		for _, pkg := range rt.DefaultPackages {
			if own, _ := c.Package(pkg).Get(rt.BuiltinOf(fun).Name); own == fun {
				return c.Package(pkg).Value()
			}
		}
		return c.Base.Value()
	default:
		return fun.Attr(".Environment")
	}
}

func setEnvironment(c *rt.Call) value.Value {
	fun := c.Arg("fun")
	if fun.Kind() != value.Closure {
		return fun.WithAttr(".Environment", c.Arg("value"))
	}
	moved := *fun.Function()
	moved.Env = c.Environment("value").Value()
	return moved.Value()
}

func environmentName(c *rt.Call) value.Value {
	switch env := rt.AsEnv(c.Arg("env")); env {
	case nil:
		return value.Strs()
	case c.Global:
		return value.Str("R_GlobalEnv")
	case c.Empty:
		return value.Str("R_EmptyEnv")
	default:
		return value.Str(strings.TrimPrefix(env.Name(), "package:"))
	}
}

func asEnvironment(c *rt.Call, x value.Value) *rt.Env {
	switch {
	case x.Kind() == value.Environment:
		return rt.AsEnv(x)
	case x.IsList():
		return rt.NewEnvOf(x.Items(), c.Empty)
	case x.Kind() == value.Character && x.Len() == 1:
		for _, env := range c.SearchPath() {
			if env.Name() == x.Strings()[0] {
				return env
			}
		}
		panic(value.Errorf("no item called \"%s\" on the search list", x.Strings()[0]))
	case !x.IsNumber() || x.Len() != 1:
		panic(value.Errorf("invalid object for 'as.environment'"))
	case x.IntAt(0) == -1:
		return c.Peek()
	case x.IntAt(0) < 1 || int(x.IntAt(0)) > len(c.SearchPath()):
		panic(rt.Invalid("pos"))
	}
	return c.SearchPath()[x.IntAt(0)-1]
}

// chosenEnv returns the environment that the first of these arguments to be given names, or else
// the caller's.
func chosenEnv(c *rt.Call, arguments ...string) *rt.Env {
	for _, name := range arguments {
		if c.HasFormal(name) && c.Has(name) {
			return asEnvironment(c, c.Arg(name))
		}
	}
	return c.Peek()
}

func listToEnv(c *rt.Call) value.Value {
	x, env := c.Arg("x"), rt.AsEnv(c.Arg("envir"))
	if !x.IsList() || len(x.Names()) != x.Len() {
		panic(value.Errorf("names(x) must be a character vector of the same length as x"))
	}
	if env == nil {
		env = rt.NewEnv(c.Environment("parent"))
	}
	for i, name := range x.Names() {
		env.Set(name, x.At(i))
	}
	return env.Value()
}

func visibleNames(c *rt.Call, env *rt.Env) []string {
	names := env.Names()
	if vec.SortStrings(names); c.Bool("all.names") {
		return names
	}
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' })
}

func list(c *rt.Call) value.Value {
	names := value.Strings(visibleNames(c, chosenEnv(c, "name", "envir", "pos")))
	if c.Has("pattern") {
		return c.DoWith("grep", value.Of(c.Arg("pattern"), names).With("value", value.True))
	}
	return names
}
