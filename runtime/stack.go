package runtime

import (
	"slices"

	"mlr/runtime/value"
)

// activation is an entry of the call stack.
type activation struct {
	call    value.Value
	env     *Env // of a closure, or the environment in which eval is running; otherwise nil
	eval    *evaluation
	builtin bool // a builtin that is a closure in R, so that errors are blamed on it
}

// evaluation is a running call of eval.
type evaluation struct {
	caller *Env
	onExit []value.Value
}

// push adds an entry and returns it. Its fields are set one by one, since the processor stalls on
// copying a whole struct that has only just been written.
func (in *Interp) push(call value.Value) *activation {
	if len(in.stack) == cap(in.stack) {
		in.stack = append(in.stack, activation{})
	} else {
		in.stack = in.stack[:len(in.stack)+1]
	}
	a := &in.stack[len(in.stack)-1]
	a.call, a.env, a.eval, a.builtin = call, nil, nil, false
	return a
}

func (in *Interp) pop() { in.stack = in.stack[:len(in.stack)-1] }

// shownCall returns the call as R code sees it, which names a closure that dispatch chose and not its generic.
func (a activation) shownCall() value.Value {
	if a.env == nil || a.eval != nil || a.call.Call() == nil {
		return a.call
	}
	if d := a.env.frame.dispatch; d != nil && d.method != nil {
		return value.NewCall(value.Sym(d.method.name), a.call.Call().Arguments())
	}
	return a.call
}

// Frame is a running closure or eval, as sys.call and its kin see it.
type Frame struct {
	entry    activation
	Function value.Value // NULL for eval
	Env      *Env
	Caller   *Env
}

// Call returns sys.call() of the frame.
func (f Frame) Call() value.Value { return f.entry.shownCall() }

func (a activation) view() Frame {
	if a.eval != nil {
		return Frame{entry: a, Env: a.env, Caller: a.eval.caller}
	}
	return Frame{a, a.env.frame.fn, a.env, a.env.frame.caller}
}

// Frames returns the running closures and evals, outermost first.
func (in *Interp) Frames() []Frame {
	var frames []Frame
	for _, a := range in.stack {
		if a.env != nil {
			frames = append(frames, a.view())
		}
	}
	return frames
}

// running returns the frame of the unfinished call whose environment is e, or nil.
func (e *Env) running() *frame {
	f, stack := e.frame, e.in.stack
	if f != nil && f.position > 0 && f.position <= len(stack) && stack[f.position-1].env == e {
		return f
	}
	return nil
}

// Frame returns the unfinished call or eval whose environment is e.
func (e *Env) Frame() (Frame, bool) {
	if f := e.running(); f != nil {
		return e.in.stack[f.position-1].view(), true
	}
	for _, a := range slices.Backward(e.in.stack) {
		if a.env == e && e != e.in.Global {
			return a.view(), true
		}
	}
	return Frame{}, false
}

// Caller returns the environment from which e's function was called, as parent.frame does.
func (e *Env) Caller() *Env {
	if f, ok := e.Frame(); ok {
		f.Caller.escape()
		return f.Caller
	}
	return e.in.Global
}

// ArgCount returns the number of arguments in the call whose environment is e.
func (e *Env) ArgCount() int {
	if e.frame == nil {
		return 0
	}
	return len(e.frame.args.values)
}

// MatchedCall returns match.call() of the unfinished call whose environment is e.
func (e *Env) MatchedCall(expandDots bool) value.Value {
	f := e.running()
	if f == nil {
		panic(value.Errorf("match.call() was called from outside a function"))
	}
	call := e.in.stack[f.position-1].shownCall()
	if f.dispatch != nil && f.position > 1 && e.in.stack[f.position-2].call.Callee() == "NextMethod" { // which renames the arguments
		return MatchCall(f.fn, call, f.caller, expandDots)
	}
	return f.code.matchedAsWritten(call, f.args, expandDots)
}

// exits returns the on.exit code of the innermost call or eval running in e, or nil.
func (e *Env) exits() *[]value.Value {
	for _, a := range slices.Backward(e.in.stack) {
		if a.env == e && a.eval != nil {
			return &a.eval.onExit
		} else if a.env == e {
			return &e.frame.onExit
		}
	}
	return nil
}

// OnExit sets or adds to the code that runs when the call or eval in e ends.
func (e *Env) OnExit(expr value.Value, add, after bool) {
	switch exits := e.exits(); {
	case exits == nil:
	case !add:
		*exits = []value.Value{expr}
	case after:
		*exits = append(*exits, expr)
	default:
		*exits = slices.Insert(*exits, 0, expr)
	}
}

// holds reports whether a slot still has the argument that it was bound to.
func holds(slot, arg value.Value) bool {
	if slot == arg {
		return true
	}
	return arg.Kind() == value.Promise && value.As[promise](arg).forced && value.As[promise](arg).value == slot
}

// tookDefault reports whether a formal without an argument still has its default.
func (f *frame) tookDefault(formal int) bool {
	slot := f.slots[formal]
	return slot == f.code.defaults[formal] || f.defaults != nil && holds(slot, f.defaults[formal].Value())
}

// given returns the index of the argument that a formal was given, or -1.
func (f *frame) given(formal int) int {
	if source := f.plan.source[formal]; source >= 0 && !f.args.values[source].IsMissing() {
		return source
	}
	return -1
}

func (f *frame) isMissing(name string, orDefault bool) bool {
	formal := slices.Index(f.code.names, name)
	switch {
	case formal < 0:
		return false
	case formal == f.code.dotsAt:
		return len(f.plan.dots) == 0
	case f.given(formal) >= 0:
		return holds(f.slots[formal], f.args.values[f.given(formal)]) && f.args.isAbsent(f.given(formal))
	}
	return f.slots[formal] == missingArg || orDefault && f.tookDefault(formal)
}

// IsMissing is R's missing for a formal of e's function.
func (e *Env) IsMissing(name string) bool {
	if e.frame == nil || !slices.Contains(e.frame.code.names, name) {
		panic(value.Errorf("'missing(%s)' did not find an argument", name))
	}
	return e.frame.isMissing(name, true)
}

// written returns what substitute puts in place of name: the expression given for a formal, or
// else the variable's value.
func (e *Env) written(name string) (value.Value, bool) {
	if f := e.frame; f != nil {
		if formal := slices.Index(f.code.names, name); formal >= 0 {
			source := f.given(formal)
			if source >= 0 && holds(f.slots[formal], f.args.values[source]) {
				return f.args.expr(source), true
			} else if source < 0 && (f.slots[formal] == missingArg || f.tookDefault(formal)) {
				return f.code.defaults[formal], true
			}
		}
	}
	return e.Get(name)
}

// Substitute is R's substitute, except that it treats the global environment like any other.
func (e *Env) Substitute(expr value.Value) value.Value {
	if name := expr.Symbol(); name != "" && name != "..." {
		if replacement, ok := e.written(name); ok {
			return replacement
		}
	}
	call := expr.Call()
	if call == nil {
		return expr
	}
	var args value.Items
	for i, arg := range call.Args {
		if cell := e.boundCell("..."); arg.Symbol() == "..." && cell != nil && cell.Kind() == value.Dots {
			args = args.Join(e.DotExprs())
		} else {
			args.Add(call.Arguments().Name(i), e.Substitute(arg))
		}
	}
	if call.Fn.Symbol() == "..." && e.Has("...") {
		return e.DotExprs().Pairlist()
	}
	return value.NewCall(e.Substitute(call.Fn), args).WithAttrsOf(expr)
}
