package types

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func getter(name, help, example string) rt.Builtin {
	get := func(x value.Value) value.Value {
		if env := rt.AsEnv(x); env != nil && name == "names" {
			return value.Strings(env.Names())
		}
		return vec.GetAttr(x, name)
	}
	return rt.Builtin{
		Name: name, Formals: "x", Flags: rt.Primitive | rt.Generic, Help: help, Example: example,
		Fn: func(c *rt.Call) value.Value { return get(c.At(0)) }, Quick: unaryQuick(get),
	}
}

func setter(name, help, example string) rt.Builtin {
	return rt.Builtin{
		Name: name + "<-", Formals: "x, value", Flags: rt.Primitive | rt.Generic, Help: help, Example: example,
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if name == "dim" {
				x = x.WithoutAttrs("names")
			}
			return vec.SetAttr(c, x, name, c.At(1))
		},
	}
}

var attributes = []rt.Builtin{
	getter("names", "Gives the names of the elements.", "names(c(a = 1))"),
	setter("names", "Names the elements.", `x <- 1:2; names(x) <- c("a", "b")`),
	getter("dim", "Gives the extents of a matrix, array or data frame.", "dim(diag(2))"),
	setter("dim", "Shapes a vector as an array.", "x <- 1:6; dim(x) <- 2:3"),
	getter("dimnames", "Gives the names along each axis.", "dimnames(cbind(a = 1))"),
	setter("dimnames", "Names the rows, columns and other axes.", `x <- diag(2); dimnames(x) <- list(NULL, c("a", "b"))`),
	getter("comment", "Gives the comment attached to a value.", "comment(1)"),
	setter("comment", "Attaches a comment that is not printed.", `x <- 1; comment(x) <- "metres"`),
	{
		Name: "attr", Formals: "x, which, exact = FALSE", Flags: rt.Primitive,
		Help: "Gives one attribute.", Example: `attr(diag(2), "dim")`,
		Fn: func(c *rt.Call) value.Value {
			x, name := c.At(0), c.Str("which")
			if found := vec.GetAttr(x, name); !found.IsNull() || c.Bool("exact") {
				return found
			}
			names := value.Map(x.Attrs(), func(a value.Attr) string { return a.Name })
			if i := vec.PartialMatch(name, names); i >= 0 {
				return vec.GetAttr(x, names[i])
			}
			return value.Null
		},
	},
	{
		Name: "attr<-", Formals: "x, which, value", Flags: rt.Primitive,
		Help: "Sets one attribute.", Example: `x <- 1; attr(x, "unit") <- "cm"`,
		Fn: func(c *rt.Call) value.Value { return vec.SetAttr(c, c.At(0), c.Str("which"), c.Arg("value")) },
	},
	{
		Name: "@", Formals: "object, name", Flags: rt.Primitive | rt.Lazy,
		Help: "Gives a slot of an object, which mlr keeps as an attribute.", Example: "structure(1, unit = 'cm')@unit",
		Fn: func(c *rt.Call) value.Value { return slot(c.Arg("object"), rt.NameOf(c.Expr("name"))) },
	},
	{
		Name: "attributes", Formals: "x", Flags: rt.Primitive,
		Help: "Lists all the attributes.", Example: "attributes(diag(2))",
		Fn: listAttributes,
	},
	{
		Name: "attributes<-", Aliases: "mostattributes<-", Formals: "x, value", Flags: rt.Primitive,
		Help: "Replaces all the attributes.", Example: "x <- 1:4; attributes(x) <- list(dim = c(2, 2))",
		Fn: func(c *rt.Call) value.Value {
			if attrs := c.At(1); !attrs.IsList() && !attrs.IsNull() {
				panic(value.Errorf("attributes must be a list or NULL"))
			}
			return setAll(c, c.At(0).Bare(), c.At(1).Items())
		},
	},
	{
		Name: "structure", Formals: ".Data, ...",
		Help: "Returns a value with attributes added.", Example: `structure(1:2, class = "pair")`,
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if c.DotCount() > 0 && x.Inherits("data.frame") { // every attribute is set again, so the row names are no longer automatic
				x = vec.SetAttr(c, x, "row.names", vec.GetAttr(x, "row.names"))
			}
			return setAll(c, x, c.Dots())
		},
	},
	{
		Name: "class", Formals: "x", Flags: rt.Primitive,
		Help: "Gives a value's classes.", Example: "class(diag(2))",
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); x.IsObject() {
				return x.Attr("class")
			}
			return value.Strings(c.At(0).Class())
		},
	},
	{
		Name: "oldClass", Formals: "x", Flags: rt.Primitive,
		Help: "Gives the class attribute, or NULL.", Example: "oldClass(1)",
		Fn: func(c *rt.Call) value.Value { return c.At(0).Attr("class") },
	},
	{
		Name: "class<-", Aliases: "oldClass<-", Formals: "x, value", Flags: rt.Primitive,
		Help: "Sets a value's classes.", Example: `x <- list(); class(x) <- "account"`,
		Fn: setClass,
	},
	{
		Name: "unclass", Formals: "x", Flags: rt.Primitive,
		Help: "Removes the class attribute.", Example: `unclass(structure(1, class = "a"))`,
		Fn: func(c *rt.Call) value.Value { return c.At(0).WithoutAttrs("class") },
	},
	{
		Name: "isa", Formals: "x, what",
		Help: "Tells whether every class of a value is among some classes.", Example: `isa(1, "numeric")`,
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(!slices.ContainsFunc(c.At(0).Class(), func(class string) bool { return !slices.Contains(c.Strings("what"), class) }))
		},
	},
	{
		Name: "data.class", Formals: "x",
		Help: "Gives the first class of a value, with integers as numeric.", Example: "data.class(1:2)",
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); x.IsObject() || x.Dim() != nil {
				return value.Str(x.Class()[0])
			}
			return c.Do("mode", c.At(0))
		},
	},
	{
		Name: "inherits", Formals: "x, what, which = FALSE",
		Help: "Tells whether a value is of a class.", Example: `inherits(1L, "integer")`,
		Fn: inherits,
	},
	{
		Name: "unname", Formals: "obj, force = FALSE",
		Help: "Removes names and dimnames.", Example: "unname(c(a = 1))",
		Fn: func(c *rt.Call) value.Value {
			return vec.SetAttr(c, c.At(0), "names", value.Null).WithoutAttrs("dimnames")
		},
	},
	{
		Name: "I", Formals: "x",
		Help: "Marks a value to be used as it is, in a formula or data frame.", Example: "I(1:2)",
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); !x.Inherits("AsIs") {
				return x.WithClass(append([]string{"AsIs"}, x.Attr("class").Strings()...)...)
			}
			return c.At(0)
		},
	},
	{
		Name: "[.AsIs", Formals: "x, i, ...", Flags: rt.Method, Help: "Picks elements and keeps the mark of I.",
		Fn: func(c *rt.Call) value.Value { return c.Do("I", c.Next()) },
	},
}

func slot(object value.Value, name string) value.Value {
	if found := object.Attr(name); !found.IsNull() {
		return found
	}
	if !object.IsObject() {
		panic(value.Errorf("no applicable method for `@` applied to an object of class \"%s\"", object.Class()[0]))
	}
	panic(value.Errorf("no slot of name \"%s\" for this object of class \"%s\"", name, object.Class()[0]))
}

func listAttributes(c *rt.Call) value.Value {
	x := c.At(0)
	if !x.HasAttrs() {
		return value.Null
	}
	var items value.Items
	if names := x.Attr("names"); !names.IsNull() {
		items.Add("names", names)
	}
	for _, attr := range x.Attrs() {
		if attr.Name != "names" {
			items.Add(attr.Name, vec.GetAttr(x, attr.Name))
		}
	}
	return items.List()
}

// oldAttributeNames are the spellings that dput used before R 4.
var oldAttributeNames = map[string]string{".Names": "names", ".Dim": "dim", ".Dimnames": "dimnames", ".Label": "levels", ".Tsp": "tsp"}

// setAll sets attributes, dim first, since dimnames depends on it.
func setAll(c *rt.Call, x value.Value, attrs value.Items) value.Value {
	if attrs.Len() != len(attrs.Names) || slices.Contains(attrs.Names, "") {
		panic(value.Errorf("attributes must be named"))
	}
	if x.IsNull() && attrs.Len() > 0 {
		x = value.ListOf()
	}
	for _, dimPass := range []bool{true, false} {
		for i, name := range attrs.Names {
			if modern, ok := oldAttributeNames[name]; ok {
				name = modern
			}
			if attr := attrs.Values[i]; name == "class" && x.Kind() == value.Double && slices.Contains(vec.Strings(c, attr), "factor") {
				x = vec.As(c, x, value.Integer)
			}
			if (name == "dim") == dimPass {
				x = vec.SetAttr(c, x, name, attrs.Values[i])
			}
		}
	}
	return x
}

func setClass(c *rt.Call) value.Value {
	x, class := c.At(0), c.At(1)
	if class.Kind() == value.Character && class.Len() == 1 && c.Name() == "class<-" {
		name := class.Strings()[0]
		if kind, isBasic := kindOfMode(name); isBasic && kind > value.Nil && kind <= value.Expression {
			return withMode(c, x.WithoutAttrs("class"), name)
		}
	}
	if x.IsMatrix() && class.Kind() == value.Character && class.Len() > 0 && class.Strings()[0] == "matrix" {
		return x.WithoutAttrs("class")
	}
	return vec.SetAttr(c, x, "class", class)
}

func inherits(c *rt.Call) value.Value {
	if c.Arg("what").Kind() != value.Character {
		panic(value.Errorf("'what' must be a character vector or an object with a nameOfClass() method"))
	}
	classes := c.Arg("x").Class()
	positions := value.Map(c.Strings("what"), func(class string) int { return slices.Index(classes, class) })
	if c.Bool("which") {
		return value.FromInts(positions, 1)
	}
	return value.Bool(slices.ContainsFunc(positions, func(p int) bool { return p >= 0 }))
}
