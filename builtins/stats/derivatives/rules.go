package derivatives

import (
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// differentiate returns the derivative of e with respect to a variable.
func differentiate(e expr, variable string) expr {
	switch {
	case e.Symbol() == variable:
		return one
	case e.Kind() == value.Symbol || e.IsNumber() || e.Kind() == value.Complex:
		return zero
	case e.Call() == nil:
		return value.Float(value.NAFloat)
	}
	args, name := e.Call().Args, e.Callee()
	switch rule := chainRule(name); {
	case len(args) == 2 && name == "log":
		panic(value.Errorf("only single-argument calls to log() are supported;\n  maybe use log(x,a) = log(x)/log(a)"))
	case len(args) == 2 && name == "psigamma":
		order := plus(args[1], one)
		if args[1].IsNumber() {
			order = value.Int(int(args[1].IntAt(0)) + 1)
		}
		return times(differentiate(args[0], variable), value.CallOf(name, args[0], order))
	case len(args) == 2 && len(name) == 1:
		return binaryRule(name, args[0], args[1], differentiate(args[0], variable), differentiate(args[1], variable))
	case rule == nil:
		panic(notInTable(e.Call().Fn))
	case len(args) != 1:
		panic(value.Errorf("only single-argument calls to %s() are supported", name))
	default:
		return rule(args[0], differentiate(args[0], variable))
	}
}

func notInTable(fn expr) *value.Fault {
	name := format.Code(fn)
	if fn.Kind() == value.Symbol {
		name = format.Name(name)
	}
	return value.Errorf("Function '%s' is not in the derivatives table", name)
}

func binaryRule(op string, u, v, du, dv expr) expr {
	switch op {
	case "+":
		return plus(du, dv)
	case "-":
		return minus(du, dv)
	case "*":
		return plus(times(du, v), times(u, dv))
	case "/":
		return minus(over(du, v), over(times(u, dv), power(v, two)))
	case "^":
		if v.IsNumber() {
			return times(v, times(du, power(u, value.Float(v.FloatAt(0)-1))))
		}
		return plus(times(power(u, minus(v, one)), times(v, du)), times(power(u, v), times(value.CallOf("log", u), dv)))
	}
	panic(notInTable(value.Sym(op)))
}

// chainRule returns the derivative of a function of one argument u, whose own derivative is du.
func chainRule(name string) func(u, du expr) expr {
	f := value.CallOf
	logTo := func(base float64) func(u, du expr) expr {
		return func(u, du expr) expr { return over(du, times(u, f("log", value.Float(base)))) }
	}
	return map[string]func(u, du expr) expr{
		"(":          func(_, du expr) expr { return du },
		"+":          func(_, du expr) expr { return du },
		"-":          func(_, du expr) expr { return negate(du) },
		"exp":        func(u, du expr) expr { return times(f("exp", u), du) },
		"expm1":      func(u, du expr) expr { return times(f("exp", u), du) },
		"log":        func(u, du expr) expr { return over(du, u) },
		"log1p":      func(u, du expr) expr { return over(du, plus(one, u)) },
		"log2":       logTo(2),
		"log10":      logTo(10),
		"sqrt":       func(u, du expr) expr { return binaryRule("^", u, value.Float(0.5), du, zero) },
		"sin":        func(u, du expr) expr { return times(f("cos", u), du) },
		"cos":        func(u, du expr) expr { return negate(times(f("sin", u), du)) },
		"tan":        func(u, du expr) expr { return over(du, power(f("cos", u), two)) },
		"sinh":       func(u, du expr) expr { return times(f("cosh", u), du) },
		"cosh":       func(u, du expr) expr { return times(f("sinh", u), du) },
		"tanh":       func(u, du expr) expr { return over(du, power(f("cosh", u), two)) },
		"asin":       func(u, du expr) expr { return over(du, f("sqrt", minus(one, power(u, two)))) },
		"acos":       func(u, du expr) expr { return negate(over(du, f("sqrt", minus(one, power(u, two))))) },
		"atan":       func(u, du expr) expr { return over(du, plus(one, power(u, two))) },
		"pnorm":      func(u, du expr) expr { return times(f("dnorm", u), du) },
		"dnorm":      func(u, du expr) expr { return negate(times(u, times(f("dnorm", u), du))) },
		"gamma":      func(u, du expr) expr { return times(du, times(f("gamma", u), f("digamma", u))) },
		"lgamma":     func(u, du expr) expr { return times(du, f("digamma", u)) },
		"digamma":    func(u, du expr) expr { return times(du, f("trigamma", u)) },
		"trigamma":   func(u, du expr) expr { return times(du, f("psigamma", u, value.Int(2))) },
		"psigamma":   func(u, du expr) expr { return times(du, f("psigamma", u, value.Int(1))) },
		"lfactorial": func(u, du expr) expr { return times(du, f("digamma", value.CallOf("+", u, value.Int(1)))) },
		"factorial": func(u, du expr) expr {
			return times(du, times(f("factorial", u), f("digamma", value.CallOf("+", u, value.Int(1)))))
		},
	}[name]
}
