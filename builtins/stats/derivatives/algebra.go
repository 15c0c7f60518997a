package derivatives

import (
	"slices"

	"mlr/runtime/value"
)

// The constructors here drop zeros and ones and move minus signs outwards, which is all the
// simplification that R's derivatives show.

type expr = value.Value

var zero, one, two = value.Float(0), value.Float(1), value.Float(2)

func isConstant(e expr, x float64) bool { return e.IsNumber() && e.Len() == 1 && e.FloatAt(0) == x }

// negated returns what a unary minus applies to.
func negated(e expr) (expr, bool) {
	if e.Callee() == "-" && len(e.Call().Args) == 1 {
		return e.Call().Args[0], true
	}
	return e, false
}

func negate(a expr) expr {
	if inner, ok := negated(a); ok || isConstant(a, 0) {
		return inner
	}
	return value.CallOf("-", a)
}

func plus(a, b expr) expr {
	x, aNegative := negated(a)
	y, bNegative := negated(b)
	switch {
	case isConstant(a, 0):
		return b
	case isConstant(b, 0):
		return a
	case aNegative:
		return minus(b, x)
	case bNegative:
		return minus(a, y)
	}
	return value.CallOf("+", a, b)
}

func minus(a, b expr) expr {
	x, aNegative := negated(a)
	y, bNegative := negated(b)
	switch {
	case isConstant(b, 0):
		return a
	case isConstant(a, 0):
		return negate(b)
	case aNegative:
		return negate(plus(x, b))
	case bNegative:
		return value.CallOf("+", a, y)
	}
	return value.CallOf("-", a, b)
}

// product builds a * b or a / b.
func product(op string, a, b expr) expr {
	x, aNegative := negated(a)
	y, bNegative := negated(b)
	switch {
	case isConstant(a, 0) || op == "*" && isConstant(b, 0):
		return zero
	case op == "*" && isConstant(a, 1):
		return b
	case isConstant(b, 1):
		return a
	case aNegative:
		return negate(product(op, x, b))
	case bNegative:
		return negate(product(op, a, y))
	}
	return value.CallOf(op, a, b)
}

func times(a, b expr) expr { return product("*", a, b) }
func over(a, b expr) expr  { return product("/", a, b) }

func power(a, b expr) expr {
	switch {
	case isConstant(b, 0):
		return one
	case isConstant(a, 0) || isConstant(b, 1):
		return a
	}
	return value.CallOf("^", a, b)
}

// bracketed returns e with the parentheses that its operators need written out.
func bracketed(e expr) expr {
	if e.Call() == nil || len(e.Call().Args) == 0 {
		return e
	}
	args := value.Map(e.Call().Args, bracketed)
	wrap := func(i int, ops ...string) {
		if i >= 0 && slices.Contains(ops, args[i].Callee()) {
			args[i] = value.CallOf("(", args[i])
		}
	}
	switch last := len(args) - 1; e.Callee() {
	case "+":
		wrap(last, "+")
	case "-":
		wrap(last, "+", "-")
	case "*", "/":
		if _, negative := negated(args[0]); !negative {
			wrap(last-1, "+", "-")
		}
		wrap(last, "+", "-", "*", "/")
	case "^":
		wrap(last-1, "^")
		if _, negative := negated(args[last]); !negative {
			wrap(last, "+", "-", "*", "/")
		}
	}
	return value.NewCall(e.Call().Fn, value.Items{Values: args, Names: e.Call().Names})
}
