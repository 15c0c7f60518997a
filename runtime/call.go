package runtime

import (
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Call is one call of a builtin, with its arguments matched to the formals. It is valid only
// until the builtin returns. Arguments are read-only.
type Call struct {
	*Interp
	builtin   *builtin
	call      value.Value
	args      *argList
	plan      *plan
	env       *Env
	dispatch  *dispatch
	hidden    bool
	nextSpare *Call
}

// Name returns the name under which the builtin was found.
func (c *Call) Name() string { return c.builtin.name }

// Env returns the environment that the builtin was called from.
func (c *Call) Env() *Env {
	c.env.escape()
	return c.env
}

// Peek returns the calling environment for a look that ends before the builtin does. Unlike Env,
// it leaves the caller's frame free to be reused.
func (c *Call) Peek() *Env { return c.env }

// Syntax returns the call as it was written.
func (c *Call) Syntax() value.Value { return c.call }

// MatchedCall returns the call with its arguments named in full, as match.call does.
func (c *Call) MatchedCall() value.Value { return c.builtin.matchedAsWritten(c.call, c.args, true) }

func (c *Call) formal(name string) int {
	for i, formal := range c.builtin.names {
		if formal == name {
			return i
		}
	}
	panic(value.Errorf("internal error: %s has no formal '%s'", c.builtin.name, name))
}

// given returns the position in the call of a formal's argument, or -1.
func (c *Call) given(formal int) int {
	if source := c.plan.source[formal]; source >= 0 && (c.args.values[source].Kind() < value.Symbol || !c.args.isAbsent(source)) {
		return source
	}
	return -1
}

// Has reports whether the caller gave this argument.
func (c *Call) Has(name string) bool { return c.given(c.formal(name)) >= 0 }

// HasFormal reports whether the builtin has a formal of this name, for code that serves several.
func (c *Call) HasFormal(name string) bool { return slices.Contains(c.builtin.names, name) }

// Arg returns an argument's value, or its default. Having neither is an error. A default that is
// not a constant is evaluated as R code, which is slow: in hot builtins, test Has first.
func (c *Call) Arg(name string) value.Value { return c.At(c.formal(name)) }

// At is Arg by the formal's position.
func (c *Call) At(formal int) value.Value {
	if source := c.plan.source[formal]; source >= 0 && c.args.values[source].Kind() < value.Symbol {
		return c.args.values[source]
	}
	if source := c.given(formal); source >= 0 {
		return c.forced(c.args.values[source])
	}
	switch expr := c.builtin.defaultExpr(formal); {
	case expr.IsMissing():
		if source := c.plan.source[formal]; source >= 0 {
			c.forced(c.args.values[source]) // fails with the name that the user wrote
		}
		panic(MissingArgument(c.builtin.names[formal]))
	case expr.Kind() == value.Symbol || expr.Kind() == value.Language:
		return c.evalDefault(expr)
	default:
		return expr
	}
}

// evalDefault evaluates a default where it can see the formals that it mentions, and the default
// packages.
func (c *Call) evalDefault(expr value.Value) value.Value {
	if expr.Callee() == "parent.frame" {
		return c.env.Value()
	}
	env := NewEnv(c.Package(DefaultPackages[0]))
	var bind func(value.Value)
	bind = func(part value.Value) {
		if formal := slices.Index(c.builtin.names, part.Symbol()); formal >= 0 && formal != c.builtin.dotsAt {
			*env.writableCell(part.Symbol()) = newPromise(goNode(func() value.Value { return c.At(formal) }), nil).Value()
		} else if call := part.Call(); call != nil {
			for _, arg := range call.Args {
				bind(arg)
			}
		}
	}
	bind(expr)
	return settle((&scope{in: c.Interp, isLibrary: true}).compile(expr, 0).eval(env))
}

// Opt returns the argument's value if the caller gave it, and otherwise NULL.
func (c *Call) Opt(name string) value.Value {
	if source := c.given(c.formal(name)); source >= 0 {
		return c.forced(c.args.values[source])
	}
	return value.Null
}

// Expr returns an argument as it was written, or its default, or value.Missing.
func (c *Call) Expr(name string) value.Value {
	formal := c.formal(name)
	if source := c.plan.source[formal]; source >= 0 && !c.args.expr(source).IsMissing() {
		return c.args.expr(source)
	}
	return c.builtin.defaultExpr(formal)
}

// Label returns an argument's text, as deparse1(substitute(x)) does.
func (c *Call) Label(name string) string { return Label(c.Expr(name)) }

// Label returns an expression as one line of text.
func Label(expr value.Value) string {
	if expr.Kind() == value.Symbol {
		return expr.Symbol()
	}
	return strings.Join(format.Deparser{Cutoff: 500, MaxLines: 20}.Lines(expr), " ")
}

// ArgEnv returns the environment in which an unevaluated argument was written.
func (c *Call) ArgEnv(name string) *Env { return c.sourceEnv(c.plan.source[c.formal(name)]) }

func (c *Call) sourceEnv(source int) *Env {
	if source >= 0 && isPromise(c.args.values[source]) && !value.As[promise](c.args.values[source]).forced {
		env := value.As[promise](c.args.values[source]).env
		env.escape()
		return env
	}
	return c.Env()
}

// DotCount returns the number of arguments that ... took.
func (c *Call) DotCount() int { return len(c.plan.dots) }

// Dot returns the value of element i of ..., or value.Missing if it was left empty.
func (c *Call) Dot(i int) value.Value {
	if source := c.plan.dots[i]; !c.args.isAbsent(source) {
		return c.forced(c.args.values[source])
	}
	return value.Missing
}

// DotEnv returns the environment in which element i of ... was written.
func (c *Call) DotEnv(i int) *Env { return c.sourceEnv(c.plan.dots[i]) }

// Dots returns the values and names of ..., none of which may be empty.
func (c *Call) Dots() value.Items {
	values := make([]value.Value, len(c.plan.dots))
	for i, source := range c.plan.dots {
		values[i] = c.dotValue(source)
	}
	return value.Items{Values: values, Names: slices.Clip(c.plan.dotNames)}
}

func (c *Call) dotValue(source int) value.Value {
	if c.args.exprs != nil && c.args.exprs[source].IsMissing() {
		panic(value.Errorf("argument %d is empty", source+1).WithHint("there is a comma too many"))
	}
	return c.forced(c.args.values[source])
}

// DotList returns ... as a list. Lists made with the same names share them.
func (c *Call) DotList() value.Value {
	list := value.New(value.List, len(c.plan.dots))
	for i, source := range c.plan.dots {
		list.SetElem(i, c.dotValue(source))
	}
	if c.plan.dotAttrs == nil {
		c.plan.dotAttrs = list.WithNames(slices.Clip(c.plan.dotNames)).Attrs()
	}
	return list.WithAttrs(c.plan.dotAttrs)
}

// DotExprs returns the arguments in ... as they were written.
func (c *Call) DotExprs() value.Items { return (&dots{args: c.args, plan: c.plan}).exprs() }

// Target returns the first argument of a replacement function, and whether it may be changed in
// place.
func (c *Call) Target() vec.Target { return vec.Target{Value: c.At(0), Owned: c.args.owned} }

// Invisible returns v, and keeps it from being printed at top level.
func (c *Call) Invisible(v value.Value) value.Value {
	c.hidden = true
	return v
}

// Through evaluates an argument of a Lazy builtin whose result, visible or not, is the builtin's.
func (c *Call) Through(name string) value.Value {
	result, visible := c.WithVisible(name)
	c.hidden = !visible
	return result
}

// WithVisible evaluates an argument of a Lazy builtin, and reports whether it would be printed.
func (c *Call) WithVisible(name string) (result value.Value, visible bool) {
	source := c.given(c.formal(name))
	if source < 0 || !isPromise(c.args.values[source]) {
		return c.Arg(name), true
	}
	result = value.As[promise](c.args.values[source]).force(c.Interp)
	visible, c.invisible = !c.invisible, false
	return result, visible
}

// AsLast returns v, which the latest Eval, Apply or Invoke gave, as visible or not as it was there.
func (c *Call) AsLast(v value.Value) value.Value {
	c.hidden = c.lastInvisible
	return v
}

// WasVisible reports whether the latest Eval, Apply or Invoke gave a result that would be printed.
func (in *Interp) WasVisible() bool { return !in.lastInvisible }

// Unsupported returns the error for something that R's function does and mlr's does not.
func (c *Call) Unsupported(what string) *value.Fault {
	return value.Errorf("mlr does not support %s of %s()", what, c.builtin.name)
}
