package system

import (
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var options = []rt.Builtin{
	{
		Name: "options", Formals: "...",
		Help: "Sets or gives session options, such as digits, scipen and width.", Example: "options(digits = 4); pi",
		Fn: setOptions,
	},
	{
		Name: "getOption", Formals: "x, default = NULL",
		Help: "Gives one session option.", Example: `getOption("digits")`,
		Fn: func(c *rt.Call) value.Value {
			if found := c.Option(c.Str("x")); !found.IsNull() {
				return found
			}
			return c.Arg("default")
		},
	},
}

func setOptions(c *rt.Call) value.Value {
	given := c.Dots()
	if given.Len() == 0 {
		given = value.Of(value.Strings(c.OptionNames()))
	} else if only := given.Values[0]; given.Len() == 1 && given.Names == nil && (only.IsList() || only.IsNull()) {
		given = only.Items()
		c.Invisible(value.Null)
	}
	var old value.Items
	for i, setting := range given.Values {
		switch name := given.Name(i); {
		case name != "":
			old.Add(name, c.Option(name))
			c.SetOption(name, c.Invisible(setting))
		case setting.Kind() != value.Character:
			panic(value.Errorf("invalid argument"))
		default:
			for _, wanted := range setting.Strings() {
				old.Add(wanted, c.Option(wanted))
			}
		}
	}
	return old.List()
}
