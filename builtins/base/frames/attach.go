package frames

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var attaching = []rt.Builtin{
	{
		Name: "attach", Formals: "what, pos = 2L, name = deparse1(substitute(what), backtick = FALSE), warn.conflicts = TRUE",
		Flags: rt.Invisible, Help: "Makes the columns of a data frame available by their own names.",
		Example: "attach(cars); mean(speed); detach(cars)",
		Fn:      attach,
	},
	{
		Name: "detach", Formals: "name, pos = 2L, unload = FALSE, character.only = FALSE, force = FALSE", Flags: rt.Invisible | rt.Lazy,
		Help: "Takes a data frame or package off the search path.", Example: "attach(cars); detach(cars)",
		Fn: detach,
	},
}

func attach(c *rt.Call) value.Value {
	if c.Int("pos") != 2 {
		panic(c.Unsupported("a position other than 2"))
	}
	what, name := c.Arg("what"), c.Label("what")
	if c.Has("name") {
		name = c.Str("name")
	}
	switch {
	case what.Kind() == value.Character:
		loaded := rt.NewEnv(c.Empty).Value()
		c.DoWith("load", value.Of(what).With("envir", loaded))
		what, name = c.Do("as.list", loaded), "file:"+c.Str("what")
	case what.Kind() == value.Environment:
		what = c.Do("as.list", what)
	case !what.IsList() && !what.IsNull():
		panic(value.Errorf("'attach' only works for lists, data frames and environments"))
	}
	if c.Bool("warn.conflicts") {
		reportMasking(c, what.Names())
	}
	return c.Attach(name, what.Items()).Value()
}

func reportMasking(c *rt.Call, names []string) {
	for _, env := range c.SearchPath() {
		masked := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			if !env.Has(name) {
				return true
			}
			v, _ := env.Get(name)
			return v.IsFunction()
		})
		if len(masked) == 0 {
			continue
		}
		subject, relation := "objects are", "from"
		if len(masked) == 1 {
			subject = "object is"
		}
		if env == c.Global {
			relation = "_by_"
		}
		slices.Sort(masked)
		c.Message("The following " + subject + " masked " + relation + " " + env.Name() + ":\n\n    " + strings.Join(masked, ", ") + "\n\n")
	}
}

func detach(c *rt.Call) value.Value {
	path, at := c.SearchPath(), c.Int("pos")-1
	if c.Has("name") {
		wanted := c.Expr("name")
		if c.Bool("character.only") {
			wanted = c.Arg("name")
		}
		name := rt.Label(wanted)
		if wanted.Kind() == value.Character && wanted.Len() == 1 {
			name = wanted.Strings()[0]
		}
		if at = slices.IndexFunc(path, func(env *rt.Env) bool { return env.Name() == name }); wanted.IsNumber() && wanted.Len() > 0 {
			at = int(wanted.IntAt(0)) - 1
		}
	}
	if at < 1 || at >= len(path) {
		panic(rt.Invalid("name"))
	}
	if path[at] == c.Base {
		panic(value.Errorf("detaching \"package:base\" is not allowed"))
	}
	c.Detach(path[at])
	return path[at].Value()
}
