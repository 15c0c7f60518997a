package runtime

import (
	"errors"
	"fmt"
	"slices"

	"mlr/runtime/value"
)

// handlerGroup is the handlers that one call set up.
type handlerGroup struct {
	classes []string
	call    func(i int, condition value.Value) // nil if they exit
}

// WithHandlers runs body. When a condition of one of the classes is signalled, handle is called
// with that class's index, at the place of the signal.
func (in *Interp) WithHandlers(classes []string, handle func(i int, condition value.Value), body func()) {
	if passing := in.under(&handlerGroup{classes, handle}, body); passing != nil {
		panic(passing)
	}
}

// Catch runs body until a condition of one of the classes is signalled. It returns that class's
// index and the condition, or -1 if body finished.
func (in *Interp) Catch(classes []string, body func()) (int, value.Value) {
	group := &handlerGroup{classes: classes}
	switch passing := in.under(group, body); {
	case passing == nil:
		return -1, value.Null
	case passing.catcher == group:
		return passing.handler, passing.value
	default:
		panic(passing)
	}
}

// Try runs body and returns the error condition that stopped it, or NULL.
func (in *Interp) Try(body func()) value.Value {
	_, condition := in.Catch([]string{"error"}, body)
	return condition
}

// Quietly runs body with its warnings silenced.
func (in *Interp) Quietly(body func()) { in.Muffle([]string{"warning"}, "muffleWarning", body) }

// Muffle runs body, and answers each condition of the classes with the named restart.
func (in *Interp) Muffle(classes []string, restart string, body func()) {
	in.WithHandlers(classes, func(int, value.Value) {
		if r := in.FindRestart(restart); r != nil {
			r.Invoke(value.Items{})
		}
	}, body)
}

func (in *Interp) under(group *handlerGroup, body func()) *jump {
	outer := in.handlers
	return in.protect(func() {
		in.handlers = append(slices.Clip(outer), group)
		body()
		in.handlers = outer
	})
}

// Signal offers a condition to the handlers in force, innermost first.
func (in *Interp) Signal(condition value.Value) {
	all := in.handlers
	condition.Share()
	for level, group := range slices.Backward(all) {
		for i, class := range group.classes {
			if !condition.Inherits(class) {
				continue
			}
			if group.call == nil {
				panic(&jump{catcher: group, handler: i, value: condition})
			}
			in.handlers = all[:level]
			in.signalling++
			group.call(i, condition)
			in.signalling--
			in.handlers = all
		}
	}
}

// headroom lets the handlers of a stack overflow run.
func (in *Interp) headroom() int { return 100 * min(in.signalling, 5) }

// NewCondition returns a condition object with the given classes before "condition".
func NewCondition(message string, call value.Value, classes ...string) value.Value {
	return value.Named("message", value.Str(message)).With("call", call).List().WithClass(append(classes, "condition")...)
}

// ConditionMessage returns the message that a condition holds.
func ConditionMessage(condition value.Value) string {
	if message := condition.Field("message"); message.Kind() == value.Character && message.Len() > 0 {
		return message.Strings()[0]
	}
	return ""
}

// blamed returns the call that an error or warning raised now is about.
func (in *Interp) blamed() value.Value {
	if n := len(in.stack); n > 0 && in.stack[n-1].call.Kind() == value.Language {
		return in.stack[n-1].shownCall()
	}
	return in.enclosingCall(len(in.stack))
}

func (in *Interp) enclosingCall(below int) value.Value {
	for _, a := range slices.Backward(in.stack[:below]) {
		if a.env != nil || a.builtin {
			return a.shownCall()
		}
	}
	return value.Null
}

// CallersCall returns the call of the function that called this builtin, or NULL at top level.
// It is what stop and warning blame.
func (c *Call) CallersCall() value.Value { return c.enclosingCall(len(c.stack) - 1) }

func (in *Interp) raise(fault *value.Fault) {
	classes := []string{"simpleError", "error"}
	if fault.Class != "" {
		classes[0] = fault.Class
	}
	if fault.Trace != nil && in.Audit {
		in.PrintErr(string(fault.Trace))
	}
	call := in.blamed()
	if fault.Unknown != "" && fault.Known == nil && in.searched != nil && !in.searchedForFunction {
		// An unknown variable is blamed on the function in which it is written, not on one that needed it.
		if f, ok := in.searched.Frame(); ok || in.searched == in.Global {
			call = f.Call()
		}
	}
	in.stopWith(NewCondition(fault.Message, call, classes...), fault)
}

// Stop signals an error condition, and ends the top-level statement if no handler takes over. It
// does not return.
func (in *Interp) Stop(condition value.Value) { in.stopWith(condition, &value.Fault{}) }

func (in *Interp) stopWith(condition value.Value, fault *value.Fault) {
	in.Signal(condition)
	panic(&jump{stop: in.errorReport(condition, fault)})
}

// ErrInterrupted is the result of a statement that the user stopped.
var ErrInterrupted = errors.New("interrupted")

func (in *Interp) stopForInterrupt() {
	in.Signal(value.ListOf().WithClass("interrupt", "condition"))
	panic(&jump{stop: ErrInterrupted})
}

// Exit is the result of a statement that called quit, with the status it asked for.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Quit ends the session. It does not return.
func (in *Interp) Quit(status int) { panic(&jump{stop: Exit(status)}) }

// SignalWithRestart signals a condition, and reports whether a handler invoked the named restart.
func (in *Interp) SignalWithRestart(condition value.Value, restart string) bool {
	if len(in.handlers) == 0 {
		return false
	}
	used, _ := in.WithRestarts([]*Restart{{Name: restart}}, func() { in.Signal(condition) })
	return used != nil
}

// Warn raises an R warning about the running builtin or operator.
func (in *Interp) Warn(layout string, args ...any) {
	in.WarnWith(NewCondition(fmt.Sprintf(layout, args...), in.blamed(), "simpleWarning", "warning"))
}

// Message writes text to standard error as R's message does, unless a handler muffles it.
func (in *Interp) Message(text string) {
	if !in.SignalWithRestart(NewCondition(text, in.blamed(), "simpleMessage", "message"), "muffleMessage") {
		in.PrintErr(text)
	}
}

// WarnWith signals a warning condition, and keeps it for the end of the statement unless a handler
// muffles it.
func (in *Interp) WarnWith(condition value.Value) {
	in.mustNotBeQuiet()
	if in.SignalWithRestart(condition, "muffleWarning") {
		return
	}
	switch level := in.options["warn"].IntAt(0); {
	case level >= 2:
		in.Stop(NewCondition("(converted from warning) "+ConditionMessage(condition), condition.Field("call"), "simpleError", "error"))
	case level >= 0:
		in.keepWarning(condition)
		if level == 1 {
			in.ShowWarnings()
		}
	}
}

// EndsSession reports whether a statement's error is a call to quit or an interrupt, after which
// no script goes on.
func EndsSession(err error) bool { return errors.Is(err, ErrInterrupted) || errors.As(err, new(Exit)) }
