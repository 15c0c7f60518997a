package types

import (
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var constructors = []rt.Builtin{
	{
		Name: "c", Formals: "..., recursive = FALSE, use.names = TRUE", Flags: rt.Primitive | rt.Generic | rt.Pure | rt.Appends,
		Help: "Joins values into one vector.", Example: "c(1, 2, c(3, 4))",
		Fn: func(c *rt.Call) value.Value {
			return vec.Combine(c, c.Dots(), c.Bool("recursive"), c.Bool("use.names"))
		},
		Quick: quickCombine,
	},
	{
		Name: "list", Formals: "...", Flags: rt.Primitive,
		Help: "Makes a list of any values.", Example: `list(n = 10, label = "a")`,
		Fn: func(c *rt.Call) value.Value {
			return c.DotList()
		},
	},
	{
		Name: "pairlist", Formals: "...",
		Help: "Makes a pairlist, the form that formals take.", Example: "pairlist(a = 1)",
		Fn: func(c *rt.Call) value.Value { return c.Dots().Pairlist() },
	},
	{
		Name: "unlist", Formals: "x, recursive = TRUE, use.names = TRUE", Flags: rt.Primitive | rt.Generic,
		Help: "Flattens a list into a vector.", Example: "unlist(list(a = 1, b = 2:3))",
		Fn: unlist,
	},
	{
		Name: "vector", Formals: `mode = "logical", length = 0L`,
		Help: "Makes a vector of a given mode and length.", Example: `vector("list", 2)`,
		Fn: func(c *rt.Call) value.Value {
			kind, ok := kindOfMode(c.Str("mode"))
			if !ok || kind > value.Pairlist || kind == value.Nil {
				panic(value.Errorf("vector: cannot make a vector of mode '%s'.", c.Str("mode")))
			}
			return value.New(kind, lengthArgument(c))
		},
	},
	zeros("numeric", "double", value.Double),
	zeros("integer", "", value.Integer),
	zeros("logical", "", value.Logical),
	zeros("character", "", value.Character),
	zeros("raw", "", value.Raw),
	{
		Name: "length", Formals: "x", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Gives the number of elements.", Example: "length(1:5)",
		Fn:      func(c *rt.Call) value.Value { return value.Int(lengthOf(c.At(0))) },
		Measure: func(x value.Value) (int, bool) { return x.Len(), true },
	},
	{
		Name: "length<-", Formals: "x, value", Flags: rt.Primitive | rt.Generic,
		Help: "Shortens a vector, or pads it with NA.", Example: "x <- 1:3; length(x) <- 5",
		Fn: setLength,
	},
	{
		Name: "lengths", Formals: "x, use.names = TRUE",
		Help: "Gives the length of each element of a list.", Example: "lengths(list(1:3, 1))",
		Fn: lengths,
	},
}

// unaryQuick makes the quick path of a function of one argument that cannot fail.
func unaryQuick(f func(value.Value) value.Value) func(*rt.Interp, []value.Value) (value.Value, bool) {
	return func(_ *rt.Interp, args []value.Value) (value.Value, bool) {
		if len(args) != 1 {
			return value.Null, false
		}
		return f(args[0]), true
	}
}

func kindOfMode(mode string) (value.Kind, bool) {
	switch mode {
	case "numeric":
		return value.Double, true
	case "name":
		return value.Symbol, true
	}
	for kind := range value.External {
		if kind.String() == mode {
			return kind, true
		}
	}
	return value.Nil, false
}

func lengthArgument(c *rt.Call) int {
	if c.Arg("length").Len() != 1 {
		panic(rt.Invalid("length"))
	}
	return c.Count("length")
}

func zeros(name, alias string, kind value.Kind) rt.Builtin {
	return rt.Builtin{
		Name: name, Aliases: alias, Formals: "length = 0L",
		Help: "Makes a blank " + name + " vector of a given length.", Example: name + "(3)",
		Fn: func(c *rt.Call) value.Value { return value.New(kind, lengthArgument(c)) },
		Quick: func(_ *rt.Interp, args []value.Value) (value.Value, bool) {
			if n, ok := rt.LastSmallCount(args, 1); ok {
				return value.New(kind, n), true
			}
			return value.Null, false
		},
	}
}

func lengthOf(x value.Value) int {
	if env := rt.AsEnv(x); env != nil {
		return len(env.Names())
	}
	return x.Len()
}

func setLength(c *rt.Call) value.Value {
	x, n := c.Arg("x"), c.Count("value")
	if x.IsNull() && n > 0 {
		return value.New(value.List, n)
	}
	out := x.Take(vec.Positions(n))
	if frame.IsPlain(x) {
		out = frame.LikeColumn(out, x)
	}
	if x.Names() != nil {
		names := make([]string, n)
		copy(names, x.Names())
		return out.WithNames(names)
	}
	return out
}

func lengths(c *rt.Call) value.Value {
	x := c.Arg("x")
	if !x.IsVector() && !x.IsNull() {
		panic(value.Errorf("'x' must be a list or atomic vector"))
	}
	out := value.Ints(value.Map(vec.Elements(x), func(elem value.Value) int32 {
		if elem.IsObject() {
			return c.Do("length", elem).IntAt(0)
		}
		return int32(lengthOf(elem))
	}))
	if out = vec.KeepShape(out, x); !c.Bool("use.names") {
		return out.WithoutAttrs("names", "dimnames")
	}
	return out
}

func unlist(c *rt.Call) value.Value {
	x := c.Arg("x")
	if !x.IsList() {
		return x
	}
	out := vec.Combine(c, x.Items(), c.Bool("recursive"), c.Bool("use.names"))
	if x.Len() > 0 && !slices.ContainsFunc(x.Elems(), func(elem value.Value) bool { return !elem.IsFactor() }) {
		return c.Do("c", x.Elems()...).WithNames(out.Names()).WithClass("factor")
	}
	return out
}

func quickCombine(in *rt.Interp, args []value.Value) (value.Value, bool) {
	hasDouble := false
	for _, v := range args {
		if hasDouble = hasDouble || v.Kind() == value.Double; !v.IsUnboxed() {
			return vec.Combine(in, value.Of(args...), false, true), true
		}
	}
	if !hasDouble || len(args) == 1 {
		return vec.Concat(in, args).Unbox(), true
	}
	out := in.NewUnset(value.Double, len(args))
	for i, v := range args {
		value.Data[float64](out)[i] = v.Number()
	}
	return out, true
}
