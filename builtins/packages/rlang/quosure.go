// Package rlang has the tidy evaluation that dplyr and its kin share: captured arguments, the
// operators {{ }}, !!, !!! and :=, and formulas as functions.
package rlang

import (
	"slices"
	"strings"

	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Quosure is an argument as it was written, with what was injected into it in place.
type Quosure struct {
	Name string // "" if it has none
	Expr value.Value
	Env  *rt.Env

	homes map[string]*rt.Env // of the variables that were injected from another environment
}

// Label returns the argument's name, or else its text, cut down to the outermost call if it is over a line long.
func (q Quosure) Label() string {
	if q.Name != "" {
		return q.Name
	}
	if q.Expr.Call() == nil || len(format.Deparser{Cutoff: format.DefaultCutoff, MaxLines: 2}.Lines(q.Expr)) == 1 {
		return rt.Label(q.Expr)
	}
	switch name := q.Expr.Callee(); {
	case name == "{":
		return "{ ... }"
	case name == "(":
		return "(...)"
	case name == "[":
		return "...[]"
	case name != "" && strings.Trim(name, "+-*<>=!&|") == "":
		return name + "..."
	case name != "":
		return format.Name(name) + "(...)"
	}
	return rt.Label(q.Expr.Call().Fn) + "(...)"
}

// Scope returns a new environment in which the expression finds every variable that is not data.
func (q Quosure) Scope() *rt.Env {
	env := rt.NewEnv(q.Env)
	for name, home := range q.homes {
		if home.Where(name) != nil {
			env.SetLazy(name, value.Sym(name), home)
		}
	}
	return env
}

// With returns the quosure of a part of the expression.
func (q Quosure) With(expr value.Value) Quosure {
	q.Expr = expr
	return q
}

// Arg captures one argument of a Lazy builtin.
func Arg(c *rt.Call, name string) Quosure { return capture(c, "", c.Expr(name), c.ArgEnv(name)) }

// Dots captures the arguments in ... of a Lazy builtin, less any that is empty.
func Dots(c *rt.Call) (all []Quosure) {
	exprs := c.DotExprs()
	for i, expr := range exprs.Values {
		all = append(all, Spliced(c, exprs.Name(i), expr, c.DotEnv(i))...)
	}
	return all
}

// Spliced captures one argument, or the several that it stands for if it starts with !!!.
func Spliced(c *rt.Call, name string, expr value.Value, env *rt.Env) (all []Quosure) {
	for _, arg := range arguments(c, value.Named(name, expr), env) {
		if !arg.Expr.IsMissing() {
			all = append(all, capture(c, arg.Name, arg.Expr, env))
		}
	}
	return all
}

// DotValues evaluates the arguments in ... of a Lazy builtin, which may use !!! and :=.
func DotValues(c *rt.Call) value.Items {
	var items value.Items
	for _, q := range Dots(c) {
		items.Add(q.Name, c.Eval(q.Expr, q.Scope()))
	}
	return items
}

func capture(c *rt.Call, name string, expr value.Value, env *rt.Env) Quosure {
	q := Quosure{Name: name, Env: env, homes: map[string]*rt.Env{}}
	q.Expr = q.expand(c, expr, env)
	return q
}

// negated returns what follows count uses of !, and whether the expression starts with them.
func negated(expr value.Value, count int) (value.Value, bool) {
	for range count {
		if expr.Callee() != "!" || expr.Len() != 2 {
			return expr, false
		}
		expr = expr.Call().Args[0]
	}
	return expr, true
}

// arguments resolves !!! and := among some arguments.
func arguments(c *rt.Call, args value.Items, env *rt.Env) []Quosure {
	var resolved []Quosure
	for i, arg := range args.Values {
		if list, isSplice := negated(arg, 3); isSplice {
			items := c.Do("as.list", c.Eval(list, env)).Items()
			for k, item := range items.Values {
				resolved = append(resolved, Quosure{Name: items.Name(k), Expr: item})
			}
		} else if arg.Callee() == ":=" && arg.Len() == 3 {
			resolved = append(resolved, Quosure{Name: injectedName(c, arg.Call().Args[0], env), Expr: arg.Call().Args[1]})
		} else {
			resolved = append(resolved, Quosure{Name: args.Name(i), Expr: arg})
		}
	}
	return resolved
}

// injectedName returns the name on the left of :=, where text may hold {expr} and {{ argument }}.
func injectedName(c *rt.Call, left value.Value, env *rt.Env) string {
	name := capture(c, "", left, env).Expr
	if name.Kind() != value.Character || name.Len() != 1 {
		return rt.Label(name)
	}
	return interpolate(name.Strings()[0], func(code string) string {
		expr := c.Do("str2lang", value.Str(code))
		if expr.Callee() == "{" {
			return capture(c, "", value.CallOf("{", expr), env).Label()
		}
		return strings.Join(c.AsStrings(c.Eval(expr, env)), "")
	})
}

func (q *Quosure) expand(c *rt.Call, expr value.Value, env *rt.Env) value.Value {
	call := expr.Call()
	if call == nil {
		return expr
	}
	if operand, isInjection := negated(expr, 2); isInjection {
		return q.inject(c, operand, env)
	}
	switch callee := expr.Callee(); {
	case expr.Inherits("quosure"):
		return q.adopt(c, call.Args[0], formula.Env(c, expr))
	case callee == "{" && expr.Len() == 2 && call.Args[0].Callee() == "{" && call.Args[0].Len() == 2 && call.Args[0].Call().Args[0].Symbol() != "":
		written, home := promised(call.Args[0].Call().Args[0], env)
		return q.adopt(c, written, home)
	case (callee == "$" || callee == "[[") && expr.Len() == 3 && slices.Contains([]string{".data", ".env"}, call.Args[0].Symbol()):
		return pronoun(c, expr, env)
	}
	var args value.Items
	for _, arg := range arguments(c, call.Arguments(), env) {
		args.Add(arg.Name, q.expand(c, arg.Expr, env))
	}
	fn := q.expand(c, call.Fn, env)
	if fn == call.Fn && slices.Equal(args.Values, call.Args) {
		return expr
	}
	return value.NewCall(fn, args)
}

// inject evaluates the operand of !!, which binds as tightly as a sign does, unlike R's own !.
func (q *Quosure) inject(c *rt.Call, operand value.Value, env *rt.Env) value.Value {
	if callee := operand.Callee(); operand.Len() == 3 && (slices.Contains(vec.OpNames[:], callee) || callee == ":" || strings.HasPrefix(callee, "%")) {
		return value.CallOf(callee, q.inject(c, operand.Call().Args[0], env), q.expand(c, operand.Call().Args[1], env))
	}
	return q.expand(c, c.Eval(operand, env), env)
}

// adopt returns an expression from another environment, and notes where its variables live.
func (q *Quosure) adopt(c *rt.Call, expr value.Value, home *rt.Env) value.Value {
	expr = q.expand(c, expr, home)
	names, _ := Mentions(expr)
	for _, name := range names {
		if q.homes[name] == nil {
			q.homes[name] = home
		}
	}
	return expr
}

// promised returns what was written for a function's argument, and where.
func promised(name value.Value, env *rt.Env) (value.Value, *rt.Env) {
	owner := env.Where(name.Symbol())
	if owner == nil {
		panic(value.Errorf("object '%s' not found", name.Symbol()))
	}
	if _, isCall := owner.Frame(); isCall {
		return owner.Substitute(name), owner.Caller()
	}
	return owner.Substitute(name), owner
}

// pronoun turns .data$x or .data[["x"]] into x, and .env$x into its value.
func pronoun(c *rt.Call, expr value.Value, env *rt.Env) value.Value {
	owner, name := expr.Call().Args[0].Symbol(), expr.Call().Args[1]
	if expr.Callee() == "[[" {
		name = c.Eval(name, env)
	}
	if name.Kind() == value.Character && name.Len() == 1 {
		name = value.Sym(name.Strings()[0])
	}
	if owner == ".env" {
		return c.Eval(name, env)
	}
	return name
}
