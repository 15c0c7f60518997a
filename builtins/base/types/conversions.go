package types

import (
	"cmp"
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var conversions = []rt.Builtin{
	conversion("as.logical", "", value.Logical, `c("TRUE", "no")`),
	conversion("as.integer", "", value.Integer, "2.9"),
	conversion("as.double", "as.numeric", value.Double, `"1.5"`),
	conversion("as.complex", "", value.Complex, "-1"),
	conversion("as.character", "", value.Character, "1:3"),
	conversion("as.raw", "", value.Raw, "255"),
	{
		Name: "as.vector", Formals: `x, mode = "any"`, Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Strips a value down to a plain vector.", Example: "as.vector(diag(2))",
		Kernel: converting(value.Nil),
		Fn:     func(c *rt.Call) value.Value { return asVector(c, c.Arg("x"), c.Str("mode")) },
	},
	{
		Name: "as.list", Formals: "x, ...", Flags: rt.Generic,
		Help: "Splits a value into a list.", Example: "as.list(1:3)",
		Fn: asList,
	},
	{
		Name: "as.symbol", Aliases: "as.name", Formals: "x",
		Help: "Turns a string into a name.", Example: `as.name("a")`,
		Fn: func(c *rt.Call) value.Value { return asVector(c, c.Arg("x"), "symbol") },
	},
	{
		Name: "as.expression", Formals: "x, ...",
		Help: "Turns code or a list into an expression vector.", Example: "as.expression(quote(a + b))",
		Fn: func(c *rt.Call) value.Value { return asVector(c, c.Arg("x"), "expression") },
	},
	{
		Name: "as.pairlist", Formals: "x",
		Help: "Turns a list into a pairlist.", Example: "as.pairlist(list(a = 1))",
		Fn: func(c *rt.Call) value.Value { return vec.As(c, c.Arg("x"), value.List).Items().Pairlist() },
	},
	{
		Name: "as.null", Formals: "x, ...",
		Help: "Gives NULL whatever it is given.", Example: "as.null(1)",
		Fn: func(*rt.Call) value.Value { return value.Null },
	},
	{
		Name: "typeof", Formals: "x",
		Help: "Gives the way a value is stored.", Example: "typeof(1L)",
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); !x.IsFunction() || rt.IsPrimitive(x) {
				return value.Str(x.Kind().String())
			}
			return value.Str("closure")
		},
	},
	{
		Name: "mode", Formals: "x",
		Help: "Gives the broad kind of a value.", Example: "mode(1L)",
		Fn: func(c *rt.Call) value.Value { return value.Str(c.At(0).Mode()) },
	},
	{
		Name: "storage.mode", Formals: "x",
		Help: "Gives the way a vector is stored.", Example: "storage.mode(1)",
		Fn: func(c *rt.Call) value.Value {
			if c.At(0).IsFunction() {
				return value.Str("function")
			}
			return value.Str(c.At(0).Kind().String())
		},
	},
	{
		Name: "storage.mode<-", Aliases: "mode<-", Formals: "x, value", Flags: rt.Primitive,
		Help: "Converts a vector and keeps its attributes.", Example: `x <- diag(2); storage.mode(x) <- "integer"`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("x").IsFactor() {
				panic(value.Errorf("invalid to change the storage mode of a factor"))
			}
			return withMode(c, c.Arg("x"), c.Str("value"))
		},
	},
}

func conversion(name, aliases string, kind value.Kind, example string) rt.Builtin {
	return rt.Builtin{
		Name: name, Aliases: aliases, Formals: "x, ...", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Converts a value to a plain " + kind.String() + " vector.", Example: name + "(" + example + ")",
		Fn: func(c *rt.Call) value.Value {
			x := c.Opt("x")
			if x.IsFactor() && kind == value.Double {
				noteFactorCodes(c, x)
			}
			return convert(c, x, kind)
		},
		Kernel: converting(kind),
	}
}

// converting is the kernel that makes numbers of a kind, or for value.Nil only strips them.
func converting(kind value.Kind) func(*rt.Pattern) *rt.Kernel {
	k := &rt.Kernel{Formals: []string{"x"}, Converts: func(from value.Kind) value.Kind { return cmp.Or(kind, from) }}
	switch kind {
	case value.Nil, value.Double:
		k.Scalar, k.Block = func(x, _, _, _ float64) float64 { return x }, func(dst []float64, x rt.Operands) { copy(dst, x[0]) }
	case value.Integer:
		k.Scalar = func(x, _, _, _ float64) float64 { return vec.StrictInteger(math.Trunc(x)) }
		k.Block = func(dst []float64, x rt.Operands) {
			rmath.TowardZero.To(dst, x[0])
			vec.StrictIntegers(dst)
		}
	case value.Logical:
		k.Scalar = func(x, _, _, _ float64) float64 { return vec.Ne.StrictScalar(x, 0) }
	default:
		return nil
	}
	return func(*rt.Pattern) *rt.Kernel { return k }
}

// noteFactorCodes points out that a factor of numbers gives its codes, unless they are the numbers.
func noteFactorCodes(c *rt.Call, factor value.Value) {
	differs := false
	for i, level := range vec.Strings(c, factor.Attr("levels")) {
		number, ok := vec.ParseFloat(level)
		if !ok {
			return
		}
		differs = differs || number != float64(i+1) && number != float64(i)
	}
	if differs && c.Syntax().Pos().IsKnown() {
		c.Note("%s() gives a factor's level codes, not the numbers it shows; for those, use as.numeric(as.character(x))", c.Name())
	}
}

func convert(c *rt.Call, x value.Value, kind value.Kind) value.Value {
	if x.IsFactor() && (kind == value.Character || kind == value.Logical) {
		x = vec.Labels(x)
	}
	return vec.As(c, x, kind).Bare().Unbox()
}

func withMode(c *rt.Call, x value.Value, mode string) value.Value {
	kind, ok := kindOfMode(mode)
	switch {
	case !ok || kind == value.Nil || kind > value.Pairlist:
		panic(value.Errorf("invalid value"))
	case mode == "numeric" && x.Kind() == value.Integer:
		return x
	}
	return vec.As(c, x, kind)
}

func asVector(c *rt.Call, x value.Value, mode string) value.Value {
	kind, ok := kindOfMode(mode)
	switch {
	case mode == "any" && x.IsFactor():
		return vec.Labels(x)
	case mode == "any" && x.IsAtomic():
		return x.Bare()
	case mode == "any" && x.Inherits("data.frame"):
		return x.WithoutAttrs("class", "row.names")
	case mode == "any" || x.Kind() == kind && kind >= value.List:
		return x
	case kind == value.Symbol:
		if texts := vec.Strings(c, x); len(texts) > 0 && texts[0] != "" {
			return value.Sym(texts[0])
		}
		panic(value.Errorf("attempt to use zero-length variable name"))
	case !ok || kind == value.Nil || kind > value.Pairlist:
		panic(value.Errorf("vector: cannot make a vector of mode '%s'.", mode))
	case kind >= value.List:
		return vec.As(c, x, kind)
	}
	return convert(c, x, kind)
}

func asList(c *rt.Call) value.Value {
	switch x := c.Arg("x"); {
	case x.IsFunction():
		return x.Function().Formals().Without().With("", x.Function().Body()).List()
	case x.Inherits("data.frame"):
		return x.WithoutAttrs("class", "row.names")
	case x.Kind() == value.List:
		return x
	case x.Kind() == value.Environment:
		return c.Do("as.list.environment", x)
	case x.IsAtomic() && slices.ContainsFunc([]string{"factor", "Date", "POSIXct", "difftime"}, x.Inherits):
		model := x.WithoutAttrs("names", "dim", "dimnames")
		return value.ListOf(value.Map(vec.Elements(x), func(elem value.Value) value.Value { return elem.WithAttrsOf(model) })...).WithNames(x.Names())
	default:
		return value.Items{Values: vec.Elements(x), Names: x.Names()}.List()
	}
}
