// Package magrittr has the pipes of the magrittr package.
package magrittr

import (
	"slices"

	"mlr/builtins/base/frames"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Module is the magrittr package.
var Module = rt.Module{Package: "magrittr", Builtins: [][]rt.Builtin{Pipe, otherPipes, operatorWords()}}

// Pipe is the record of %>%, which most packages of the tidyverse provide too.
var Pipe = []rt.Builtin{{
	Name: "%>%", Formals: "lhs, rhs", Flags: rt.Lazy,
	Help: "Passes a value to a function, as its first argument or in place of a dot.", Example: "1:4 %>% sum()",
	Fn: pipe,
}}

var otherPipes = []rt.Builtin{
	{
		Name: "%<>%", Formals: "lhs, rhs", Flags: rt.Lazy,
		Help: "Pipes a variable and assigns the result back to it.", Example: "x <- 4; x %<>% sqrt()",
		Fn: pipe,
	},
	{
		Name: "%T>%", Formals: "lhs, rhs", Flags: rt.Lazy,
		Help: "Pipes a value for an effect, and passes the value itself on.", Example: "1:4 %T>% print() %>% sum()",
		Fn: pipe,
	},
	{
		Name: "%$%", Formals: "lhs, rhs", Flags: rt.Lazy,
		Help: "Evaluates an expression among the columns of a data frame.", Example: "cars %$% mean(dist)",
		Fn: pipe,
	},
}

// operatorWords returns the words that stand for operators, which read better in a pipe.
func operatorWords() []rt.Builtin {
	words := [][3]string{
		{"extract", "[", "1:3, 2"}, {"extract2", "[[", "cars, 1"}, {"add", "+", "1, 2"}, {"subtract", "-", "1, 2"},
		{"multiply_by", "*", "1, 2"}, {"divide_by", "/", "1, 2"}, {"raise_to_power", "^", "3, 2"}, {"equals", "==", "1, 2"},
		{"use_series", "$", "cars, dist"}, {"not", "!", "TRUE"}, {"is_in", "%in%", "1, 1:2"}, {"is_greater_than", ">", "1, 2"}, {"is_less_than", "<", "1, 2"},
		{"set_colnames", "colnames<-", "diag(2), 1:2"}, {"set_rownames", "rownames<-", "diag(2), 1:2"}, {"set_names", "names<-", "1:2, 3:4"},
	}
	return value.Map(words, func(word [3]string) rt.Builtin {
		return rt.Builtin{
			Name: word[0], Formals: "...", Flags: rt.Lazy, Help: "Is another name for `" + word[1] + "`.", Example: word[0] + "(" + word[2] + ")",
			Fn: func(c *rt.Call) value.Value { return c.Forward(c.Provided("base::" + word[1])) },
		}
	})
}

const dot = "."

// chainStart returns the first operand of a chain of pipes and the pipe that follows it.
func chainStart(lhs value.Value, op string) (value.Value, string) {
	for slices.Contains([]string{"%>%", "%<>%", "%T>%", "%$%"}, lhs.Callee()) && lhs.Len() == 3 {
		lhs, op = lhs.Call().Args[0], lhs.Callee()
	}
	return lhs, op
}

func pipe(c *rt.Call) value.Value {
	lhs, caller := c.Expr("lhs"), c.ArgEnv("rhs")
	start, firstOp := chainStart(lhs, c.Name())
	if start.Symbol() == dot {
		// A chain that starts with a dot is a function. Brackets keep its body from being one again.
		body := withStart(value.CallOf(c.Name(), lhs, c.Expr("rhs")), value.CallOf("(", start))
		return rt.NewClosure(value.Named(dot, value.Missing), body, caller)
	}
	env := rt.NewEnv(caller)
	env.SetLazy(dot, lhs, c.ArgEnv("lhs"))
	var result value.Value
	if c.Name() == "%$%" {
		result = c.Eval(c.Expr("rhs"), frames.DataEnv(c.Eval(value.Sym(dot), env), env))
	} else {
		result = c.Eval(withDot(c.Expr("rhs")), env)
	}
	if c.Name() == "%T>%" {
		result = c.Eval(value.Sym(dot), env)
	}
	if firstOp == "%<>%" {
		result = c.Eval(value.CallOf("<-", start, value.CallOf("quote", result)), caller)
	}
	return c.AsLast(result)
}

// withStart returns a chain of pipes with another first operand.
func withStart(chain, start value.Value) value.Value {
	if first, _ := chainStart(chain, ""); first == chain {
		return start
	}
	parts := chain.Call()
	return value.NewCall(parts.Fn, value.Of(withStart(parts.Args[0], start), parts.Args[1]))
}

// withDot returns the right side of a pipe as an expression in the dot. Put first within braces, the
// dot only has its value worked out before the rest.
func withDot(rhs value.Value) value.Value {
	call := rhs.Call()
	switch callee := rhs.Callee(); {
	case call == nil || callee == "(" || callee == "::" || callee == "function":
		return value.NewCall(rhs, value.Of(value.Sym(dot)))
	case slices.ContainsFunc(call.Args, func(arg value.Value) bool { return arg.Symbol() == dot }):
		return rhs
	}
	piped := value.NewCall(call.Fn, value.Of(value.Sym(dot)).Join(call.Arguments()))
	piped.Call().Pos = call.Pos
	return piped
}
