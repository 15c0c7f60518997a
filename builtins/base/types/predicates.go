package types

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func test(name, aliases, what, example string, holds func(value.Value) bool) rt.Builtin {
	answer := func(x value.Value) value.Value { return value.Bool(holds(x)) }
	return rt.Builtin{
		Name: name, Aliases: aliases, Formals: "x", Flags: rt.Primitive | rt.Pure,
		Help: "Tells whether a value is " + what + ".", Example: name + "(" + example + ")",
		Fn: func(c *rt.Call) value.Value { return answer(c.At(0)) }, Quick: unaryQuick(answer),
	}
}

func isKind(kinds ...value.Kind) func(value.Value) bool {
	return func(x value.Value) bool { return slices.Contains(kinds, x.Kind()) }
}

func isFlag(flag int32) func(value.Value) bool {
	return func(x value.Value) bool { return x.Kind() == value.Logical && x.Len() == 1 && x.IntAt(0) == flag }
}

func isNumeric(x value.Value) bool {
	return (x.Kind() == value.Integer || x.Kind() == value.Double) &&
		(!slices.ContainsFunc([]string{"factor", "Date", "POSIXt", "difftime"}, x.Inherits) || x.Inherits("lubridate_span"))
}

var predicates = []rt.Builtin{
	test("is.null", "", "NULL", "NULL", value.Value.IsNull),
	test("is.logical", "", "a logical vector", "TRUE", isKind(value.Logical)),
	test("is.integer", "", "an integer vector", "1L", func(x value.Value) bool { return x.Kind() == value.Integer && !x.IsFactor() }),
	test("is.double", "", "a double vector", "1", isKind(value.Double)),
	test("is.numeric", "", "a vector of numbers", "1", isNumeric),
	test("is.complex", "", "a complex vector", "1i", isKind(value.Complex)),
	test("is.character", "", "a character vector", `"a"`, isKind(value.Character)),
	test("is.raw", "", "a vector of bytes", "raw(1)", isKind(value.Raw)),
	test("is.list", "", "a list", "list()", isKind(value.List, value.Pairlist)),
	test("is.pairlist", "", "a pairlist", "NULL", isKind(value.Nil, value.Pairlist)),
	test("is.expression", "", "a vector of code", "expression(a)", isKind(value.Expression)),
	test("is.symbol", "is.name", "a name", "quote(a)", isKind(value.Symbol)),
	test("is.call", "", "a call", "quote(f(a))", isKind(value.Language)),
	test("is.language", "", "code", "quote(a)", isKind(value.Symbol, value.Language, value.Expression)),
	test("is.environment", "", "an environment", "globalenv()", isKind(value.Environment)),
	test("is.function", "", "a function", "sum", value.Value.IsFunction),
	test("is.primitive", "", "one of R's primitive functions", "sum", rt.IsPrimitive),
	test("is.atomic", "", "a vector that is not a list", "1:3", value.Value.IsAtomic),
	test("is.recursive", "", "made of other values", "list()", func(x value.Value) bool { return x.Kind() >= value.List && x.Kind() != value.Symbol }),
	test("is.object", "", "of a class", "1", value.Value.IsObject),
	test("is.matrix", "", "a matrix", "diag(2)", value.Value.IsMatrix),
	test("is.array", "", "an array", "diag(2)", func(x value.Value) bool { return x.Dim() != nil }),
	test("isTRUE", "", "a single TRUE", "1 < 2", isFlag(1)),
	test("isFALSE", "", "a single FALSE", "1 > 2", isFlag(0)),
	test("isS4", "", "an S4 object, as only a fit by mle is", "1", func(x value.Value) bool { return !x.Attr("class").Attr("package").IsNull() }),
	{
		Name: "is.vector", Formals: `x, mode = "any"`,
		Help: "Tells whether a value is a vector with no attribute but names.", Example: "is.vector(1:3)",
		Fn: func(c *rt.Call) value.Value {
			x, mode := c.Arg("x"), c.Str("mode")
			plain := !slices.ContainsFunc(x.Attrs(), func(a value.Attr) bool { return a.Name != "names" })
			return value.Bool(plain && (mode == "any" && x.IsVector() || mode == x.Mode() || mode == x.Kind().String()))
		},
	},
	{
		Name: "is.na", Formals: "x", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Tells which elements are missing.", Example: "is.na(c(1, NA))",
		Fn: isNA, Quick: scalarTest(math.IsNaN),
	},
	{
		Name: "is.na<-", Formals: "x, value", Flags: rt.Generic,
		Help: "Makes elements missing.", Example: "x <- 1:3; is.na(x) <- 2",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("[<-", value.Of(c.Arg("x"), c.Arg("value")).With("value", value.NA))
		},
	},
	{
		Name: "anyNA", Formals: "x, recursive = FALSE", Flags: rt.Primitive | rt.Generic,
		Help: "Tells whether any element is missing.", Example: "anyNA(c(1, NA))",
		Fn: func(c *rt.Call) value.Value {
			return value.Bool(anyNA(c.Arg("x"), c.Bool("recursive") || c.Arg("x").Inherits("data.frame")))
		},
	},
	numberTest("is.nan", "not a number", func(x float64) bool { return math.IsNaN(x) && !value.IsNA(x) }),
	numberTest("is.finite", "finite", value.IsFinite),
	numberTest("is.infinite", "infinite", func(x float64) bool { return math.IsInf(x, 0) }),
	{
		Name: "identical", Formals: "x, y, num.eq = TRUE, single.NA = TRUE, attrib.as.set = TRUE, ignore.bytecode = TRUE, ignore.environment = FALSE, ignore.srcref = TRUE, extptr.as.ref = FALSE",
		Unsupported: "num.eq single.NA attrib.as.set ignore.environment",
		Help:        "Tells whether two values are exactly the same.", Example: "identical(1:2, c(1L, 2L))",
		Fn: func(c *rt.Call) value.Value { return value.Bool(vec.Identical(c.At(0), c.At(1))) },
	},
}

func scalarTest(holds func(float64) bool) func(*rt.Interp, []value.Value) (value.Value, bool) {
	return func(_ *rt.Interp, args []value.Value) (value.Value, bool) {
		ok := len(args) == 1 && args[0].IsUnboxed()
		return value.Bool(ok && holds(args[0].FloatAt(0))), ok
	}
}

func isNA(c *rt.Call) value.Value {
	x := c.At(0)
	if !x.IsVector() && !x.IsNull() {
		c.Warn("is.na() applied to non-(list or vector) of type '%s'", x.Kind())
	}
	return vec.KeepShape(value.Logicals(x.NAFlags()), x)
}

func anyNA(x value.Value, recursive bool) bool {
	switch {
	case x.IsList() && recursive:
		return slices.ContainsFunc(x.Elems(), func(elem value.Value) bool { return anyNA(elem, true) })
	case x.IsAtomic():
		return x.HasNA()
	}
	for i := range x.Len() {
		if x.IsNAAt(i) {
			return true
		}
	}
	return false
}

func numberTest(name, what string, holds func(float64) bool) rt.Builtin {
	return rt.Builtin{
		Name: name, Formals: "x", Flags: rt.Primitive | rt.Generic | rt.Pure,
		Help: "Tells which elements are " + what + ".", Example: name + "(c(1, NaN, Inf))",
		Quick: scalarTest(holds),
		Fn: func(c *rt.Call) value.Value {
			x := c.At(0)
			if !x.IsAtomic() && !x.IsNull() {
				panic(value.Errorf("default method not implemented for type '%s'", x.Kind()))
			}
			if x.IsNumber() && x.Len() > 16 && !x.HasNA() && (x.Kind() != value.Double || value.IsFinite(rmath.Dot(x.Floats(), x.Floats()))) {
				return vec.KeepShape(vec.Recycle(value.Bool(holds(0)), x.Len()), x)
			}
			out := make([]int32, x.Len())
			if x.IsNumber() {
				ifFinite := value.BoolToInt(holds(0))
				for i, number := range x.Floats() {
					if out[i] = ifFinite; !value.IsFinite(number) {
						out[i] = value.BoolToInt(holds(number))
					}
				}
			} else if x.Kind() == value.Complex {
				for i, z := range x.Complexes() {
					out[i] = value.BoolToInt(holds(math.Abs(real(z)) + math.Abs(imag(z))))
				}
			}
			return vec.KeepShape(value.Logicals(out), x)
		},
	}
}
