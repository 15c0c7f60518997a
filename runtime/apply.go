package runtime

import (
	"slices"

	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// apply calls a function. d is set when the function was reached by dispatch.
func (in *Interp) apply(fn, call value.Value, args *argList, caller *Env, d *dispatch) value.Value {
	switch def := value.As[value.Function](fn).Definition.(type) {
	case *code:
		return in.callClosure(def, fn, call, args, caller, d)
	case *builtin:
		if def.generic != nil && d == nil {
			if method, found := in.builtinMethod(def, call, args, caller); found != nil {
				if def.Group == "Summary" && method.Kind() == value.Closure && !slices.Contains(args.names, "na.rm") {
					return in.applySummaryMethod(method, call, args, caller, found)
				}
				return in.apply(method, call, args, caller, found)
			}
		}
		return in.callBuiltin(def, call, args, caller, d)
	}
	panic(notAFunction())
}

func isPromise(v value.Value) bool { return v.Kind() == value.Promise }

func notAFunction() *value.Fault { return value.Errorf("attempt to apply non-function") }

func (in *Interp) callBuiltin(b *builtin, call value.Value, args *argList, caller *Env, d *dispatch) value.Value {
	c := in.spareCalls
	if c != nil {
		in.spareCalls = c.nextSpare
	} else {
		c = &Call{Interp: in}
	}
	c.builtin, c.call, c.args, c.env, c.dispatch, c.hidden = b, call, args, caller, d, b.Flags&Invisible != 0
	in.push(call).builtin = b.Flags&Primitive == 0
	if b.Fn == nil {
		panic(in.NoMethod(b.name, in.dispatchObject(b.names, args)))
	}
	c.plan = b.planFor(args)
	if b.Flags&Lazy == 0 && slices.ContainsFunc(args.values, isPromise) {
		c.forceAll()
	}
	if len(b.unsupported) > 0 {
		c.refuseUnsupported()
	}
	var result value.Value
	switch {
	case in.tracer != nil:
		result = in.tracer.Call(c, func() value.Value { return b.Fn(c) })
	case in.Audit:
		result = c.audited()
	default:
		result = b.Fn(c)
	}
	in.pop()
	in.invisible = c.hidden
	c.args, c.nextSpare, in.spareCalls = nil, in.spareCalls, c
	return result
}

// forceAll evaluates the arguments in the order of the formals, as an R function mostly would.
func (c *Call) forceAll() {
	force := func(i int) {
		if i >= 0 && isPromise(c.args.values[i]) && !c.args.isAbsent(i) {
			c.forced(c.args.values[i])
		}
	}
	for _, formal := range c.builtin.order {
		if force(c.plan.source[formal]); formal == c.builtin.dotsAt && c.builtin.Flags&LazyDots == 0 {
			for _, i := range c.plan.dots {
				force(i)
			}
		}
	}
}

func (c *Call) refuseUnsupported() {
	for _, formal := range c.builtin.unsupported {
		if c.given(formal) >= 0 && !vec.Identical(c.At(formal), c.builtin.defaultExpr(formal)) {
			panic(c.Unsupported("the argument '" + c.builtin.names[formal] + "'"))
		}
	}
}

// settle makes a result safe for Go code to keep while more R code runs.
func settle(v value.Value) value.Value {
	if !v.IsTemporary() {
		v.Hold()
	}
	return v
}

// Apply calls a function from Go, as if by call from env. With call NULL, one is made up. Otherwise
// call's arguments, if it has as many as args, are what substitute sees.
func (in *Interp) Apply(fn, call value.Value, args value.Items, env *Env) value.Value {
	if !fn.IsFunction() {
		panic(notAFunction())
	}
	a := in.newArgs()
	a.names, a.exprs = args.Names, nil
	for _, v := range args.Values {
		a.push(v)
	}
	if call.IsNull() {
		call = madeUpCall(fn)
	} else if written := call.Call().Args; len(written) == args.Len() {
		a.exprs = written
	}
	return in.applyFromGo(fn, call, a, env)
}

func (in *Interp) applyFromGo(fn, call value.Value, a *argList, env *Env) value.Value {
	result := in.apply(fn, call, a, env, nil)
	passedBack := slices.Contains(a.values, result)
	if in.releaseArgs(a); passedBack {
		result.Hold() // the caller has it under two names now
	}
	in.lastInvisible, in.invisible = in.invisible, false
	return settle(result)
}

func madeUpCall(fn value.Value) value.Value {
	b, isBuiltin := fn.Function().Definition.(*builtin)
	if !isBuiltin {
		return value.CallOf("FUN", value.Sym("..."))
	}
	if b.madeUp.IsNull() {
		b.madeUp = value.CallOf(b.name, value.Sym("...")).Share()
	}
	return b.madeUp
}

// Do calls the builtin of this name, as Provided finds it, with dispatch.
//
//go:noinline
func (c *Call) Do(name string, args ...value.Value) value.Value {
	return c.DoWith(name, value.Of(args...))
}

// DoWith is Do with named arguments.
func (c *Call) DoWith(name string, args value.Items) value.Value {
	return c.Apply(c.Provided(name), value.Null, args, c.env)
}

// Invoke calls an R function with unnamed arguments.
func (c *Call) Invoke(fn value.Value, args ...value.Value) value.Value {
	return c.InvokeWith(fn, value.Of(args...))
}

// InvokeWith is Invoke with named arguments.
func (c *Call) InvokeWith(fn value.Value, args value.Items) value.Value {
	return c.Apply(fn, value.Null, args, c.env)
}

// Forward calls fn with the builtin's own call and arguments, unevaluated ones included.
func (c *Call) Forward(fn value.Value) value.Value {
	result := c.apply(fn, c.call, c.args, c.env, nil)
	c.hidden, c.invisible = c.invisible, false
	return result
}

// Eval evaluates an expression in env.
func (in *Interp) Eval(expr value.Value, env *Env) value.Value { return in.Compile(expr, env)() }

// Compile returns a function that evaluates expr in env, for use many times.
func (in *Interp) Compile(expr value.Value, env *Env) func() value.Value {
	n := in.compileFor(expr, env, tail).node
	return func() value.Value {
		in.Poll()
		result := n.eval(env)
		in.lastInvisible, in.invisible = in.invisible, false
		return settle(result)
	}
}

// EvalAsCall is Eval as R's eval does it: return ends the evaluation, and the code sees a frame.
func (c *Call) EvalAsCall(expr value.Value, env *Env) value.Value {
	compiled := c.compileFor(expr, env, tail|last|canReturn)
	evaluation := &evaluation{caller: c.env}
	c.stack = append(c.stack, activation{call: c.call, env: env, eval: evaluation})
	c.depth++
	c.checkDepth()
	result := c.runGuarded(compiled.node, env, &evaluation.onExit)
	c.depth--
	c.pop()
	c.lastInvisible, c.invisible = c.invisible, false
	return settle(result)
}
