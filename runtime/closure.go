package runtime

import "mlr/runtime/value"

// code is the definition of a closure. It is compiled at its first call.
type code struct {
	formals
	defaults []value.Value
	body     value.Value
	text     string

	compiled     *compiledCode
	layout       *layout
	defaultNodes []argNode
	genericSlot  int // of .Generic, or -1
	methodSlot   int // the same for .Method
	spare        *frame
}

// Formals implements value.Definition.
func (c *code) Formals() value.Items { return value.Items{Values: c.defaults, Names: c.names} }

// Body implements value.Definition.
func (c *code) Body() value.Value { return c.body }

func newCode(formals value.Items, body value.Value) *code {
	if formals.Len() != len(formals.Names) {
		panic(value.Errorf("invalid formal argument list for \"function\""))
	}
	return &code{formals: newFormals(formals.Names), defaults: value.Map(formals.Values, value.Value.Share), body: body.Share()}
}

func (c *code) close(env *Env) value.Value {
	return (&value.Function{Header: value.NewHeader(value.Closure), Definition: c, Env: env.Value()}).Value()
}

// NewClosure returns an R function. A formal without a default has value.Missing.
func NewClosure(formals value.Items, body value.Value, env *Env) value.Value {
	return newCode(formals, body).close(env)
}

// SourceText returns a closure's text as it was typed, or "" if it was built some other way.
func SourceText(fn value.Value) string {
	if c, ok := fn.Function().Definition.(*code); ok {
		return c.text
	}
	return ""
}

func (c *code) compile(in *Interp) {
	c.layout = &layout{seesGlobal: true}
	for _, name := range c.names {
		c.layout.add(in, name)
	}
	s := &scope{in: in, layout: c.layout}
	s.declare(c.body)
	c.defaultNodes = value.Map(c.defaults, s.argument)
	c.genericSlot, c.methodSlot = c.layout.slot(".Generic"), c.layout.slot(".Method")
	body := s.compile(c.body, tail|last|canReturn)
	c.compiled = &compiledCode{body, s.guarded}
}

// frame is one call of a closure. It is reused unless its environment escapes.
type frame struct {
	Env
	code     *code
	fn       value.Value
	args     *argList
	plan     *plan
	caller   *Env
	position int // in the stack, from 1; 0 once the call is over
	dots     dots
	defaults []promise
	dispatch *dispatch
	onExit   []value.Value
	next     *frame
}

func (c *code) newFrame(in *Interp) *frame {
	if c.compiled == nil {
		c.compile(in)
	}
	f := &frame{code: c, Env: *c.layout.newEnv(in)}
	f.frame, f.escaped = f, false
	f.dots.Header = value.NewHeader(value.Dots)
	return f
}

func (in *Interp) callClosure(c *code, fn, call value.Value, args *argList, caller *Env, d *dispatch) value.Value {
	in.mustNotBeQuiet() // a Pure builtin has found a method written in R
	f := c.spare
	if f != nil {
		c.spare, f.next = f.next, nil
	} else {
		f = c.newFrame(in)
	}
	f.args, f.dispatch, f.plan = args, d, nil
	result := f.run(fn, call, caller)
	if f.isReusable() {
		f.next, c.spare = c.spare, f
	}
	return result
}

// run calls fn with f's arguments, and leaves f empty unless it has escaped.
func (f *frame) run(fn, call value.Value, caller *Env) (result value.Value) {
	in, compiled := f.in, f.code.compiled
	f.parent, f.fn, f.caller = value.As[Env](value.As[value.Function](fn).Env), fn, caller
	if f.parent != in.Global && f.layout.seesGlobal {
		f.layout.open(in)
	}
	in.push(call).env = &f.Env
	f.position = len(in.stack)
	if in.depth++; in.depth > in.maxDepth || in.attention.Load() {
		in.checkDepth()
	}
	if f.bind(); compiled.guarded {
		result = in.runGuarded(compiled.node, &f.Env, &f.onExit)
	} else if result = compiled.node.eval(&f.Env); result.IsMarker() {
		result, in.returned = in.returned, value.Null
	}
	in.depth--
	in.stack, f.position = in.stack[:len(in.stack)-1], 0
	if !f.escaped {
		for i, v := range f.slots {
			if v.Release(); v.IsRecyclable() && v != result {
				in.spares.put(v)
			}
			f.slots[i] = unbound
		}
		for i := range f.defaults {
			f.defaults[i].reset()
		}
	}
	return result
}

func (f *frame) isReusable() bool { return !f.escaped && f.extra == nil }

func (in *Interp) checkDepth() {
	in.Poll()
	if in.depth > in.maxDepth+in.headroom() {
		panic(&value.Fault{
			Message: "evaluation nested too deeply: infinite recursion / options(expressions=)?",
			Class:   "stackOverflowError",
		})
	}
}

func (f *frame) bind() {
	c := f.code
	if f.plan == nil {
		f.plan = c.planFor(f.args)
	}
	for formal, source := range f.plan.source {
		if source >= 0 && !f.args.values[source].IsMissing() {
			f.slots[formal] = f.args.values[source]
			f.slots[formal].Hold()
		} else {
			f.slots[formal] = f.defaultFor(formal)
		}
	}
	if f.dispatch != nil && c.genericSlot >= 0 {
		f.slots[c.genericSlot] = value.Str(f.dispatch.generic.name).Share()
	}
	if f.dispatch != nil && c.methodSlot >= 0 && f.dispatch.group != nil {
		f.slots[c.methodSlot] = f.operandMethods()
	}
}

func (f *frame) defaultFor(formal int) value.Value {
	switch arg := &f.code.defaultNodes[formal]; {
	case formal == f.code.dotsAt:
		f.dots.args, f.dots.plan = f.args, f.plan
		return f.dots.Value()
	case arg.expr.IsMissing():
		return missingArg
	case arg.node == nil:
		return arg.expr
	default:
		if f.defaults == nil {
			f.defaults = make([]promise, len(f.code.names))
		}
		f.defaults[formal] = promise{Header: value.NewHeader(value.Promise), node: arg.node, env: &f.Env}
		return f.defaults[formal].Value()
	}
}

// runGuarded runs code that may return from inside an argument, or use on.exit to add to exits.
func (in *Interp) runGuarded(n node, env *Env, exits *[]value.Value) value.Value {
	result, leaving := in.catchReturn(n, env)
	for len(*exits) > 0 {
		exit, invisible := in.compileFor((*exits)[0], env, 0), in.invisible
		*exits = (*exits)[1:]
		result.Share()
		jumped := in.protect(func() { exit.node.eval(env) })
		if in.invisible = invisible; jumped != nil && jumped.returnsFrom(env) {
			result, leaving, in.invisible = jumped.value, nil, jumped.invisible
		} else if jumped != nil {
			leaving = jumped
		}
	}
	if leaving != nil {
		panic(leaving)
	}
	return result
}

// catchReturn evaluates n, and returns either its value or the jump that is passing through.
func (in *Interp) catchReturn(n node, env *Env) (result value.Value, passing *jump) {
	passing = in.protect(func() { result = n.eval(env) })
	switch {
	case passing != nil && passing.returnsFrom(env):
		in.invisible = passing.invisible
		return passing.value, nil
	case result.IsMarker():
		result, in.returned = in.returned, value.Null
	}
	return result, passing
}
