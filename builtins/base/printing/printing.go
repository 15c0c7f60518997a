// Package printing has print and cat, and lays out values as R does.
package printing

import (
	"slices"

	"mlr/builtins/internal/layout"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{printing, writing, dumping}}

var printing = []rt.Builtin{
	{
		Name: "print", Flags: rt.Generic | rt.Invisible,
		Formals: "x, digits = NULL, quote = TRUE, na.print = NULL, print.gap = NULL, right = FALSE, max = NULL, width = NULL, useSource = TRUE, ...",
		Help:    "Prints a value.", Example: "print(pi, digits = 3)",
		Fn: printDefault,
	},
	{
		Name: "print.function", Formals: "x, useSource = TRUE, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a function.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("print.default", value.Of(c.Arg("x")).With("useSource", c.Arg("useSource")))
		},
	},
	{
		Name: "print.listof", Formals: "x, nl = TRUE, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints each element of a list under its name.",
		Fn:   printListOf,
	},
	{
		Name: "print.AsIs", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a value that I() protects, without that mark.",
		Fn: func(c *rt.Call) value.Value {
			c.DoWith("print", value.Of(layout.WithoutClass(c.Arg("x"), "AsIs")).Join(c.Dots()))
			return c.Arg("x")
		},
	},
	{
		Name: "noquote", Formals: "obj, right = FALSE",
		Help: "Marks text to be printed without quotes.", Example: `noquote("a")`,
		Fn: noquote,
	},
	{
		Name: "print.noquote", Formals: "x, quote = FALSE, right = FALSE, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints text without quotes.",
		Fn:   printNoquote,
	},
	{
		Name: "[.noquote", Aliases: "[.listof", Formals: "x, ...", Flags: rt.Method | rt.Lazy,
		Help: "Takes part of unquoted text or of a list of results, keeping its class.",
		Fn:   func(c *rt.Call) value.Value { return c.Next().WithAttr("class", c.Arg("x").Attr("class")) },
	},
	{
		Name: "c.noquote", Formals: "..., recursive = FALSE", Flags: rt.Method,
		Help: "Joins pieces of unquoted text.",
		Fn:   func(c *rt.Call) value.Value { return c.Next().WithClass("noquote") },
	},
}

func printDefault(c *rt.Call) value.Value {
	p := printer{
		c: c, gap: 1, width: c.Width(), most: int(c.Option("max.print").IntAt(0)),
		right: c.Bool("right"), useSource: c.Bool("useSource"),
		notation: layout.Notation{Style: c.Digits("digits"), Quote: c.Bool("quote")},
	}
	for name, setting := range map[string]*int{"print.gap": &p.gap, "width": &p.width, "max": &p.most} {
		if !c.Opt(name).IsNull() {
			*setting = min(c.Count(name), value.MaxLength)
		}
	}
	if !c.Opt("na.print").IsNull() {
		p.notation.NA = new(c.Str("na.print"))
	}
	p.plain(c.Arg("x"), "")
	return c.Arg("x")
}

func printListOf(c *rt.Call) value.Value {
	items := c.Arg("x").Items()
	for i, item := range items.Values {
		if items.Names == nil {
			c.Printf("Component %d :\n", i+1)
		} else {
			c.Print(items.Names[i] + " :\n")
		}
		c.DoWith("print", value.Of(item).Join(c.Dots()))
		if c.Bool("nl") {
			c.Print("\n")
		}
	}
	return c.Arg("x")
}

func noquote(c *rt.Call) value.Value {
	x := c.Arg("obj")
	if x.Inherits("noquote") {
		return x
	}
	own := x.Attr("class").Strings()
	class := value.Strings(append([]string{"noquote"}, own...))
	if c.Bool("right") {
		class = class.WithNames(append([]string{"right"}, make([]string, len(own))...))
	}
	return x.WithAttr("class", class)
}

func printNoquote(c *rt.Call) value.Value {
	x := c.Arg("x")
	args := value.Of(layout.WithoutClass(x, "noquote")).With("quote", c.Arg("quote"))
	if c.Has("right") {
		args.Add("right", c.Arg("right"))
	} else if slices.Contains(x.Attr("class").Names(), "right") {
		args.Add("right", value.True)
	}
	c.DoWith("print", args.Join(c.Dots()))
	return x
}
