// Package formula has R's model formulas and what is built from them: terms, model frames,
// contrasts and model matrices. Every model in mlr gets its data through this package.
package formula

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's stats package.
var Module = rt.Module{Package: "stats", Builtins: [][]rt.Builtin{formulas, termFunctions, frameFunctions, contrastFunctions,
	designFunctions}}

// BaseModule is what formulas need from R's base package.
var BaseModule = rt.Module{Package: "base", Builtins: [][]rt.Builtin{{{
	Name: "labels", Formals: "object, ...", Flags: rt.Generic,
	Help:    "Returns the labels of a model's terms, or of the elements of an object.",
	Example: "labels(terms(y ~ a * b))",
	Fn: func(c *rt.Call) value.Value {
		object := c.Arg("object")
		if object.Dim() != nil || object.Inherits("data.frame") {
			return c.Do("dimnames", object)
		}
		if names := object.NamesValue(); !names.IsNull() {
			return names
		}
		return value.Strs(Numbers(c, object.Len())...)
	},
}, {
	Name: "~", Formals: "...", Flags: rt.Lazy | rt.Primitive,
	Help:    "Makes a model formula, with the response on the left and the predictors on the right.",
	Example: "y ~ x + log(z)",
	Fn: func(c *rt.Call) value.Value {
		if c.Syntax().IsObject() {
			return c.Syntax()
		}
		return New(c.Syntax(), c.Env().Value())
	},
}}}}

var formulas = []rt.Builtin{
	{
		Name: "formula", Formals: "x = NULL, env = parent.frame(), ...", Flags: rt.Generic,
		Help:    "Returns the formula of a model, or makes one from text.",
		Example: `formula("y ~ x")`,
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); x.Field("formula").IsNull() && x.Field("terms").Inherits("terms") { // R keeps their attributes
				return x.Field("terms").WithClass("formula")
			}
			return extract(c, c.Arg("x"), c.Arg("env"))
		},
	},
	{
		Name: "as.formula", Formals: "object, env = parent.frame()",
		Help:    "Turns text or a call into a formula.",
		Example: `as.formula(paste("y ~", "x"))`,
		Fn: func(c *rt.Call) value.Value {
			if object := c.Arg("object"); object.Inherits("formula") {
				return object
			}
			return extract(c, c.Arg("object"), c.Arg("env"))
		},
	},
	{
		Name: "reformulate", Formals: "termlabels, response = NULL, intercept = TRUE, env = parent.frame()",
		Help:    "Makes a formula from the labels of its terms.",
		Example: `reformulate(c("x", "z"), "y")`,
		Fn:      reformulate,
	},
	{
		Name: "update.formula", Formals: "old, new, ...", Flags: rt.Method,
		Help: "Changes a formula; a dot stands for what was there.",
		Fn:   func(c *rt.Call) value.Value { return Update(c, As(c, c.Arg("old")), As(c, c.Arg("new"))) },
	},
	{
		Name: "print.formula", Formals: "x, showEnv, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a formula.",
		Fn:   printFormula,
	},
	{
		Name: "[.formula", Formals: "x, i", Flags: rt.Method,
		Help: "Takes parts of a formula.",
		Fn: func(c *rt.Call) value.Value {
			part := vec.Subset(c.Arg("x").Bare(), []value.Value{c.Arg("i")}, true)
			if part.Callee() != "~" {
				return part
			}
			return New(part, c.Arg("x").Attr(".Environment"))
		},
	},
}

// New returns a call to ~ as a formula whose variables are found in env.
func New(call, env value.Value) value.Value {
	attrs := []value.Attr{{Name: "class", Value: value.Str("formula")}}
	if !env.IsNull() {
		attrs = append(attrs, value.Attr{Name: ".Environment", Value: env})
	}
	return call.WithAttrs(attrs)
}

// Join returns the formula left ~ right, which is one-sided if left is NULL.
func Join(left, right, env value.Value) value.Value {
	if left.IsNull() {
		return New(value.CallOf("~", right), env)
	}
	return New(value.CallOf("~", left, right), env)
}

// As returns v as a formula, as as.formula does in the caller's environment.
func As(c *rt.Call, v value.Value) value.Value {
	if v.Inherits("formula") {
		return v
	}
	return extract(c, v, c.Env().Value())
}

// Sides returns the two sides of a formula. The left one is NULL if there is none.
func Sides(f value.Value) (left, right value.Value) {
	if f.Callee() == "~" {
		switch args := f.Call().Args; len(args) {
		case 1:
			return value.Null, args[0]
		case 2:
			return args[0], args[1]
		}
	}
	panic(value.Errorf("argument is not a valid model"))
}

// Env returns the environment in which a formula's variables are found.
func Env(c *rt.Call, f value.Value) *rt.Env {
	if env := rt.AsEnv(f.Attr(".Environment")); env != nil {
		return env
	}
	return c.Env()
}

// Plain returns a formula or terms object as a formula alone.
func Plain(f value.Value) value.Value { return New(f, f.Attr(".Environment")) }

func extract(c *rt.Call, x, env value.Value) value.Value {
	switch {
	case x.Inherits("formula"):
		return Plain(x)
	case x.Callee() == "~":
		return New(x, env)
	case x.Callee() == "(":
		return extract(c, x.Call().Args[0], env)
	case x.Kind() == value.Character && x.Len() > 0:
		parsed := parse(c, strings.Join(x.Strings(), " "))
		if parsed.Callee() != "~" && parsed.Callee() != "(" {
			panic(value.Errorf("invalid formula %s: not a call", format.Code(x.Bare())))
		}
		return extract(c, parsed, env)
	case x.IsNull():
		return New(value.ListOf(), env)
	case x.Inherits("data.frame"):
		return ofColumns(x, env)
	}
	for _, part := range []value.Value{x.Field("formula"), x.Field("terms"), x.Attr("formula")} {
		if !part.IsNull() {
			return extract(c, part, env)
		}
	}
	if call := x.Field("call").Call(); call != nil {
		if written, ok := call.Arguments().Get("formula"); ok {
			return As(c, c.Eval(written, c.Env()))
		}
	}
	panic(value.Errorf("invalid formula"))
}

func parse(c *rt.Call, text string) value.Value { return c.Do("str2lang", value.Str(text)) }

// ofColumns returns the formula of a data frame: its first column on all the others.
func ofColumns(data, env value.Value) value.Value {
	if terms := data.Attr("terms"); !terms.IsNull() {
		return Plain(terms)
	}
	switch names := value.Map(data.Names(), value.Sym); len(names) {
	case 0:
		panic(value.Errorf("cannot create a formula from a zero-column data frame"))
	case 1:
		return Join(value.Null, names[0], env)
	default:
		return Join(names[0], Chain("+", names[1:]), env)
	}
}

// Chain joins one or more expressions with a binary operator.
func Chain(op string, parts []value.Value) value.Value {
	joined := parts[0]
	for _, part := range parts[1:] {
		joined = value.CallOf(op, joined, part)
	}
	return joined
}

func reformulate(c *rt.Call) value.Value {
	labels, response := c.Arg("termlabels"), c.Arg("response")
	if labels.Kind() != value.Character {
		panic(value.Errorf("'termlabels' must be a character vector"))
	}
	text := strings.Join(labels.Strings(), "+")
	if !c.Bool("intercept") {
		text += "- 1"
	} else if text == "" {
		text = "1"
	}
	if response.Kind() == value.Character {
		name := c.Str("response")
		response = value.Sym(name)
		c.Try(func() { response = parse(c, name) })
	}
	return Join(response, parse(c, text), c.Arg("env"))
}

// Update returns the changed formula, with each dot filled from the same side of old, simplified.
func Update(c *rt.Call, old, change value.Value) value.Value {
	oldLeft, oldRight := Sides(old)
	left, right := Sides(change)
	if left.IsNull() {
		left = oldLeft
	} else if !oldLeft.IsNull() {
		left = substituteDot(left, oldLeft)
	}
	filled := Join(left, substituteDot(right, oldRight), old.Attr(".Environment"))
	return Expand(c, filled, Options{}).Simplified()
}

// substituteDot replaces each dot in expr, with parentheses where an operator would bind into it.
func substituteDot(expr, with value.Value) value.Value {
	if expr.Symbol() == "." {
		return with
	}
	call := expr.Call()
	if call == nil {
		return expr
	}
	args := value.Items{Values: slices.Clone(call.Args), Names: call.Names}
	for i, arg := range args.Values {
		args.Values[i] = substituteDot(arg, with)
		if outer, inner := binding(expr), binding(with); arg.Symbol() == "." && outer > 0 && inner > 0 && inner <= outer && expr.Callee() != "+" {
			args.Values[i] = value.CallOf("(", with)
		}
	}
	return value.NewCall(call.Fn, args)
}

// binding ranks the operators of the formula language from the loosest; anything else is 0.
func binding(expr value.Value) int {
	switch expr.Callee() {
	case "+", "-":
		return 1
	case "*", "/":
		return 2
	case ":", "%in%", "^":
		return 3
	}
	return 0
}

// Variables returns the distinct names that an expression uses as variables, as all.vars does.
func Variables(expr value.Value) []string {
	var names []string
	var walk func(value.Value)
	walk = func(part value.Value) {
		if name := part.Symbol(); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		} else if call := part.Call(); call != nil {
			for _, arg := range call.Args {
				walk(arg)
			}
		}
	}
	walk(expr)
	return names
}

func printFormula(c *rt.Call) value.Value {
	x := c.Arg("x")
	c.Do("print", x.WithoutAttrs("class", ".Environment"))
	env := rt.AsEnv(x.Attr(".Environment"))
	if env != nil && (c.Has("showEnv") && c.Bool("showEnv") || !c.Has("showEnv") && env != c.Global) {
		c.Print(env.String() + "\n")
	}
	return x
}
