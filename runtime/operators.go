package runtime

import (
	"math"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// operatorModule makes syntax and operators available as functions, for do.call, sapply and
// dispatch. Compiled code reaches the same logic without a call.
var operatorModule = Module{Package: "base", Builtins: [][]Builtin{operators, indexers, specialForms}}

func operator(op vec.Op, help, example string) Builtin {
	return Builtin{
		Name: op.String(), Formals: "e1, e2", Help: help, Example: example, Flags: Primitive, Group: "Ops",
		Fn: func(c *Call) value.Value {
			if len(c.args.values) == 1 {
				return vec.Sign(op, c.At(0))
			}
			return vec.Binary(c, op, c.At(0), c.At(1))
		},
	}
}

var operators = []Builtin{
	operator(vec.Add, "Adds, element by element.", "1:3 + 10"),
	operator(vec.Sub, "Subtracts or negates, element by element.", "1:3 - 1"),
	operator(vec.Mul, "Multiplies, element by element.", "1:3 * 2"),
	operator(vec.Div, "Divides, element by element.", "1:3 / 2"),
	operator(vec.Pow, "Raises to a power, element by element.", "2^(0:4)"),
	operator(vec.Mod, "Gives the remainder, with the sign of the divisor.", "7 %% 3"),
	operator(vec.IntDiv, "Divides and rounds down.", "7 %/% 3"),
	operator(vec.Eq, "Tests for equality, element by element.", "1:3 == 2"),
	operator(vec.Ne, "Tests for inequality, element by element.", "1:3 != 2"),
	operator(vec.Lt, "Tests whether each element is less.", "1:3 < 2"),
	operator(vec.Gt, "Tests whether each element is greater.", "1:3 > 2"),
	operator(vec.Le, "Tests whether each element is less or equal.", "1:3 <= 2"),
	operator(vec.Ge, "Tests whether each element is greater or equal.", "1:3 >= 2"),
	operator(vec.And, "Logical and, element by element.", "c(TRUE, FALSE) & TRUE"),
	operator(vec.Or, "Logical or, element by element.", "c(TRUE, FALSE) | FALSE"),
	{
		Name: "!", Formals: "x", Flags: Primitive, Group: "Ops",
		Help: "Logical not, element by element.", Example: "!c(TRUE, FALSE)",
		Fn: func(c *Call) value.Value { return vec.Not(c.At(0)) },
	},
	{
		Name: ":", Formals: "from, to", Flags: Primitive | Pure,
		Help: "Makes a sequence in steps of one, or crosses two factors.", Example: "1:5",
		Fn: colon, Quick: quickColon,
	},
}

func quickColon(in *Interp, args []value.Value) (value.Value, bool) {
	if len(args) != 2 || !args[0].IsUnboxed() || !args[1].IsUnboxed() || !(math.Abs(args[0].Number()-args[1].Number()) < longVector) {
		return value.Null, false
	}
	return vec.NewRange(in, args[0], args[1]).Shared(in.spares.take), true
}

func colon(c *Call) value.Value {
	from, to := c.At(0), c.At(1)
	if from.IsFactor() && to.IsFactor() {
		return c.DoWith("interaction", value.Of(from, to).With("sep", value.Str(":")).With("lex.order", value.True))
	}
	return vec.NewRange(c, from, to).Vector()
}

// Subscripts returns the arguments in ..., with value.Missing for an empty one.
func (c *Call) Subscripts() []value.Value {
	indices := make([]value.Value, c.DotCount())
	for i := range indices {
		indices[i] = c.Dot(i)
	}
	return indices
}

// replacementArgs returns the subscripts and the new value, which need not be named.
func (c *Call) replacementArgs() ([]value.Value, value.Value) {
	indices := c.Subscripts()
	if c.Has("value") || len(indices) == 0 {
		return indices, c.Arg("value")
	}
	return indices[:len(indices)-1], indices[len(indices)-1]
}

// quoteFieldName turns the name after $ into the string that a method expects.
func quoteFieldName(args *argList) {
	if len(args.values) == 2 && isPromise(args.values[1]) {
		if p := value.As[promise](args.values[1]); !p.forced && args.expr(1).Kind() == value.Symbol {
			args.values[1] = value.Str(args.expr(1).Symbol()).Share()
		}
	}
}

var indexers = []Builtin{
	{
		Name: "[", Formals: "x, ..., drop = TRUE", Flags: Primitive | Generic,
		Help: "Picks elements by position, name or condition.", Example: "letters[c(1, 3)]",
		Fn: func(c *Call) value.Value { return vec.Subset(c.At(0), c.Subscripts(), c.Bool("drop")) },
	},
	{
		Name: "[[", Formals: "x, ..., exact = TRUE, drop = TRUE", Flags: Primitive | Generic,
		Help: "Picks one element.", Example: "list(a = 1, b = 2)[['b']]",
		Fn: func(c *Call) value.Value { return Extract(c.At(0), c.Subscripts(), c.Bool("exact")) },
	},
	{
		Name: "$", Formals: "x, name", Flags: Primitive | Generic | Lazy,
		Help: "Picks a named element of a list, data frame or environment.", Example: "list(a = 1)$a",
		Fn: func(c *Call) value.Value { return Dollar(c.At(0), c.Str("name")) },
	},
	{
		Name: "[<-", Formals: "x, ..., value", Flags: Primitive | Generic,
		Help: "Replaces elements.", Example: "x <- 1:3; x[2] <- 9L",
		Fn: func(c *Call) value.Value {
			indices, replacement := c.replacementArgs()
			return vec.Replace(c, c.Target(), indices, replacement)
		},
	},
	{
		Name: "[[<-", Formals: "x, ..., value", Flags: Primitive | Generic,
		Help: "Replaces one element.", Example: "x <- list(); x[['a']] <- 1",
		Fn: func(c *Call) value.Value {
			indices, replacement := c.replacementArgs()
			return ReplaceElement(c, c.Target(), indices, replacement)
		},
	},
	{
		Name: "$<-", Formals: "x, name, value", Flags: Primitive | Generic,
		Help: "Replaces a named element.", Example: "x <- list(); x$a <- 1",
		Fn: func(c *Call) value.Value { return ReplaceField(c, c.Target(), c.Str("name"), c.Arg("value")) },
	},
}

// specialForm is syntax called as a function: it is compiled as if it had been written out.
func specialForm(name, help, example string) Builtin {
	return Builtin{Name: name, Formals: "...", Help: help, Example: example, Flags: Primitive | Lazy, Fn: runSpecialForm}
}

func runSpecialForm(c *Call) value.Value {
	s := &scope{in: c.Interp, layout: c.env.layout, isGlobal: c.env == c.Global}
	n := s.special(c.Name(), value.NewCall(value.Sym(c.Name()), c.dotsAsCode()), tail)
	if n == nil {
		panic(value.Errorf("invalid arguments to '%s'", c.Name()))
	}
	result := n.eval(c.env)
	c.hidden, c.invisible = c.invisible, false
	return result
}

// dotsAsCode returns ... as expressions that mean the same in the calling environment.
func (c *Call) dotsAsCode() value.Items {
	code := c.DotExprs()
	for i, source := range c.plan.dots {
		switch v := c.args.values[source]; {
		case !isPromise(v) && !v.IsMissing() && v != code.Values[i]:
			code.Values[i] = value.CallOf("quote", v)
		case isPromise(v) && value.As[promise](v).env != c.env:
			get := c.NewFunction(Builtin{Name: "..." + c.Name(), Fn: func(*Call) value.Value { return c.forced(v) }})
			code.Values[i] = value.NewCall(get, value.Items{})
		}
	}
	return code
}

var specialForms = []Builtin{
	specialForm("{", "Evaluates expressions in turn and gives the last.", "{ x <- 1; x + 1 }"),
	specialForm("(", "Groups an expression and makes its value visible.", "(x <- 1)"),
	specialForm("if", "Chooses between two expressions.", "if (2 > 1) 'yes' else 'no'"),
	specialForm("for", "Repeats an expression for each element of a vector.", "for (i in 1:3) print(i)"),
	specialForm("while", "Repeats an expression while a condition holds.", "i <- 0; while (i < 3) i <- i + 1"),
	specialForm("repeat", "Repeats an expression until it breaks.", "repeat break"),
	specialForm("break", "Leaves a loop.", "for (i in 1:3) break"),
	specialForm("next", "Goes on to a loop's next round.", "for (i in 1:3) next"),
	specialForm("return", "Ends a function with a value.", "(function() return(1))()"),
	specialForm("function", "Defines a function.", "square <- function(x) x^2"),
	specialForm("switch", "Chooses a branch by name or number.", "switch('b', a = 1, b = 2)"),
	specialForm("UseMethod", "Calls the method for the class of a function's first argument.", "area <- function(x) UseMethod('area')"),
	specialForm("<-", "Assigns a value to a name.", "x <- 1"),
	specialForm("=", "Assigns a value to a name.", "x = 1"),
	specialForm("<<-", "Assigns to a name in an enclosing environment.", "n <- 0; (function() n <<- 1)()"),
	specialForm("&&", "Logical and of two conditions; stops early.", "TRUE && FALSE"),
	specialForm("||", "Logical or of two conditions; stops early.", "TRUE || FALSE"),
}
