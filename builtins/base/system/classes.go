package system

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
)

var methods = []rt.Builtin{
	{
		Name: "is", Formals: "object, class2",
		Help: "Tells whether a value is of a class.", Example: `is(1L, "numeric")`,
		Fn: func(c *rt.Call) value.Value {
			classes := slices.Concat(c.At(0).Class(), rt.DispatchClasses(c.At(0)))
			if !c.Has("class2") {
				return value.Strings(withBasicClasses(c.At(0)))
			}
			return value.Bool(slices.Contains(classes, c.Str("class2")) || c.Str("class2") == "vector" && c.At(0).IsVector())
		},
	},
	{
		Name: "as", Formals: "object, Class, strict = TRUE, ext",
		Help: "Converts a value to a class, by its as. function.", Example: `as(1L, "character")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("as."+c.Str("Class"), c.At(0)) },
	},
	{
		Name: "show", Formals: "object", Flags: rt.Invisible,
		Help: "Prints a value as the top level does.", Example: "show(1:3)",
		Fn: func(c *rt.Call) value.Value {
			c.AutoPrint(c.At(0), c.Peek())
			return value.Null
		},
	},
	{
		Name: "formalArgs", Formals: "def",
		Help: "Gives the names of a function's arguments.", Example: "formalArgs(sd)",
		Fn: func(c *rt.Call) value.Value { return c.Do("formals", c.At(0)).NamesValue() },
	},
	{
		Name: "hasArg", Formals: "name", Flags: rt.Lazy,
		Help: "Tells whether the running function was given an argument.", Example: "(function(...) hasArg(a))(a = 1)",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(slices.Contains(c.Peek().MatchedCall(true).Names(), rt.NameOf(c.Expr("name"))))
		},
	},
	{
		Name: "slot", Formals: "object, name", Help: "Gives a slot of a fitted object, as @ does.",
		Example: `slot(stats4::mle(function(m = 0) (m - 1)^2), "coef")`,
		Fn:      func(c *rt.Call) value.Value { return c.Do("@", c.Arg("object"), c.Arg("name")) },
	},
	{
		Name: "slotNames", Formals: "x", Help: "Names the slots of a fitted object, such as one from mle.", Example: "slotNames(1)",
		Fn: func(c *rt.Call) value.Value {
			if !isFormal(c.At(0)) {
				return value.Strs()
			}
			names := c.Do("attributes", c.At(0)).Items().Without("class").Names
			return value.Strings(slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") }))
		},
	},
}

// withBasicClasses returns the classes of x, and for a plain value the formal classes that they extend.
func withBasicClasses(x value.Value) []string {
	extended := map[string]string{
		"numeric": "vector", "logical": "vector", "complex": "vector", "list": "vector",
		"integer":    "double numeric vector data.frameRowLabels",
		"character":  "vector data.frameRowLabels SuperClassMethod",
		"factor":     "integer oldClass double numeric vector data.frameRowLabels",
		"data.frame": "list oldClass vector", "function": "OptionalFunction PossibleMethod",
		"matrix": "structure vector",
	}[x.Class()[0]]
	return slices.Concat(x.Class(), strings.Fields(extended))
}

// isFormal reports whether v stands for an S4 object: an empty list with a class, whose slots are its attributes.
func isFormal(v value.Value) bool {
	return v.IsObject() && v.Kind() == value.List && v.Len() == 0 && v.NamesValue().IsNull()
}
