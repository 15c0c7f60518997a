package runtime

import (
	"fmt"
	"runtime/debug"
	"slices"

	"mlr/runtime/value"
)

// jump is a transfer of control in flight, as a panic. Exactly one destination is set.
type jump struct {
	env     *Env // with signal: return from this frame, or break or next in its loop
	signal  value.Value
	restart *Restart
	catcher *handlerGroup
	stop    error // to top level: a *Report, an Exit or ErrInterrupted

	value     value.Value // the result, the condition, or a restart's arguments as a list
	handler   int         // which of the catcher's handlers
	invisible bool
}

func (j *jump) returnsFrom(env *Env) bool { return j.env == env && j.signal == returnSignal }

// protect runs body, and returns the jump that ended it early, if any, with the session put back
// as it was. Nothing is popped while a panic travels, so an error can be signalled here to the
// handlers that were in force where it arose.
func (in *Interp) protect(body func()) *jump {
	stack, depth, scratch := len(in.stack), in.depth, len(in.scratch)
	handlers, restarts, signalling := in.handlers, in.restarts, in.signalling
	passing, fault := catch(body)
	for fault != nil {
		raised := fault
		passing, fault = catch(func() { in.raise(raised) })
	}
	if passing != nil {
		in.stack, in.depth, in.scratch = in.stack[:stack], depth, in.scratch[:scratch]
		in.handlers, in.restarts, in.signalling, in.invisible = handlers, restarts, signalling, false
		in.unwinds++
	}
	return passing
}

// InternalError is the class of the R error that a Go panic becomes.
const InternalError = "mlrInternalError"

func catch(body func()) (passing *jump, fault *value.Fault) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *jump:
			passing = r
		case *value.Fault:
			fault = r
		default:
			fault = &value.Fault{Message: fmt.Sprint("mlr cannot handle these arguments: ", r), Class: InternalError}
			fault.Trace = debug.Stack()
		}
	}()
	body()
	return nil, nil
}

// Finally runs cleanup after body, however body ends.
func (in *Interp) Finally(body, cleanup func()) {
	passing := in.protect(body)
	cleanup()
	if passing != nil {
		panic(passing)
	}
}

// Restart is a place that a handler can send control to.
type Restart struct {
	Name    string
	Handler value.Value // NULL for one that Go code set up
}

// WithRestarts runs body, and returns the restart that ended it, if any, with its arguments.
func (in *Interp) WithRestarts(restarts []*Restart, body func()) (*Restart, value.Items) {
	outer := in.restarts
	passing := in.protect(func() {
		in.restarts = append(slices.Clip(outer), restarts...)
		body()
		in.restarts = outer
	})
	switch {
	case passing == nil:
		return nil, value.Items{}
	case slices.Contains(restarts, passing.restart):
		return passing.restart, passing.value.Items()
	}
	panic(passing)
}

// Restarts returns the restarts in force, outermost first.
func (in *Interp) Restarts() []*Restart { return in.restarts }

// FindRestart returns the innermost restart of this name, or nil.
func (in *Interp) FindRestart(name string) *Restart {
	for _, restart := range slices.Backward(in.restarts) {
		if restart.Name == name {
			return restart
		}
	}
	return nil
}

// Invoke sends control to the restart. It does not return.
func (r *Restart) Invoke(args value.Items) { panic(&jump{restart: r, value: args.List()}) }
