package language

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var variables = []rt.Builtin{
	{
		Name: "assign", Formals: "x, value, pos = -1, envir = as.environment(pos), inherits = FALSE, immediate = TRUE", Flags: rt.Invisible,
		Help: "Assigns to the variable whose name is in a string.", Example: `assign("a", 1)`,
		Fn: func(c *rt.Call) value.Value {
			name, env := variableName(c), chosenEnv(c, "envir", "pos")
			if c.Bool("inherits") {
				if env = env.Where(name); env == nil {
					env = c.Global
				}
			}
			env.Set(name, c.Arg("value"))
			return c.Arg("value")
		},
	},
	{
		Name: "delayedAssign", Formals: "x, value, eval.env = parent.frame(1), assign.env = parent.frame(1)", Flags: rt.Lazy | rt.Invisible,
		Help: "Assigns a value that is worked out when it is first used.", Example: `delayedAssign("a", 1 + 1)`,
		Fn: func(c *rt.Call) value.Value {
			c.Environment("assign.env").SetLazy(variableName(c), c.Expr("value"), c.Environment("eval.env"))
			return value.Null
		},
	},
	{
		Name: "get", Formals: `x, pos = -1L, envir = as.environment(pos), mode = "any", inherits = TRUE`,
		Help: "Gives the variable whose name is in a string.", Example: `get("pi")`,
		Fn: func(c *rt.Call) value.Value {
			name := variableName(c)
			if v, found := find(c, name); found {
				return v
			} else if mode := c.Str("mode"); mode != "any" {
				panic(value.Errorf("object '%s' of mode '%s' was not found", name, mode))
			}
			panic(value.Errorf("object '%s' not found", name))
		},
	},
	{
		Name: "get0", Formals: `x, envir = pos.to.env(-1L), mode = "any", inherits = TRUE, ifnotfound = NULL`,
		Help: "Gives a variable by name, or a fallback.", Example: `get0("nothing", ifnotfound = 0)`,
		Fn: func(c *rt.Call) value.Value {
			if v, found := find(c, variableName(c)); found {
				return v
			}
			return c.Arg("ifnotfound")
		},
	},
	{
		Name: "mget", Formals: `x, envir = as.environment(-1L), mode = "any", ifnotfound, inherits = FALSE`,
		Help: "Gives several variables by name, as a list.", Example: `a <- 1; b <- 2; mget(c("a", "b"))`,
		Fn: getMany,
	},
	{
		Name: "exists", Formals: `x, where = -1, envir = if (missing(frame)) as.environment(where) else sys.frame(frame), frame, mode = "any", inherits = TRUE`, Unsupported: "frame",
		Help: "Tells whether a variable exists.", Example: `exists("pi")`,
		Fn: func(c *rt.Call) value.Value { return value.Bool(holder(c, variableName(c)) != nil) },
	},
	{
		Name: "rm", Aliases: "remove", Formals: "..., list = character(), pos = -1, envir = as.environment(pos), inherits = FALSE", Flags: rt.Lazy | rt.Invisible,
		Help: "Removes variables.", Example: "a <- 1; rm(a)",
		Fn: remove,
	},
}

func variableName(c *rt.Call) string {
	if x := c.Arg("x"); x.Kind() == value.Character && x.Len() > 1 {
		panic(value.Errorf("first argument has length > 1"))
	}
	name := rt.NameOf(c.Arg("x"))
	if name == "" {
		panic(value.Errorf("invalid first argument"))
	}
	return name
}

// holder returns the environment that has name, under the arguments envir, mode and inherits.
func holder(c *rt.Call, name string) *rt.Env {
	mode, inherits := c.Str("mode"), c.Bool("inherits")
	for env := chosenEnv(c, "envir", "pos", "where"); env != nil; env = env.Parent() {
		if env.Has(name) {
			if mode == "any" {
				return env
			}
			if v, _ := env.Get(name); v.Mode() == mode || v.Kind().String() == mode {
				return env
			}
		}
		if !inherits {
			break
		}
	}
	return nil
}

func find(c *rt.Call, name string) (value.Value, bool) {
	if env := holder(c, name); env != nil {
		return env.Get(name)
	}
	return value.Null, false
}

func getMany(c *rt.Call) value.Value {
	var items value.Items
	for i, name := range c.Strings("x") {
		v, found := find(c, name)
		if fallback := c.Opt("ifnotfound"); !found && fallback.Len() > 0 {
			v = fallback.At(i % fallback.Len())
		} else if !found {
			panic(value.Errorf("value for ‘%s’ not found", name))
		}
		items.Add(name, v)
	}
	return items.List()
}

func remove(c *rt.Call) value.Value {
	names, env := value.Map(c.DotExprs().Values, rt.NameOf), chosenEnv(c, "envir", "pos")
	if list := c.Opt("list"); list.Len() > 0 && list.Kind() != value.Character {
		panic(value.Errorf("invalid first argument"))
	} else if list.Len() > 0 {
		names = append(names, list.Strings()...)
	}
	for _, name := range names {
		from := env
		if name == "" {
			panic(value.Errorf("... must contain names or character strings"))
		}
		if where := env.Where(name); where != nil && c.Bool("inherits") {
			from = where
		}
		if !from.Remove(name) {
			c.Warn("object '%s' not found", name)
		}
	}
	return value.Null
}
