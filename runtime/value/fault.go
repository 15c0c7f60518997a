package value

import "fmt"

// Fault is an R error on its way to the nearest handler, as a panic. The runtime adds the call
// and the source position.
type Fault struct {
	Message string
	Hint    string // shown under the message on standard error; not part of the condition
	Class   string // a condition class to put before "error"

	// When the error is about a name that was not found, these let the report suggest another.
	Unknown string
	Known   []string

	Trace []byte // the Go stack, when the cause is a fault in mlr
}

func (f *Fault) Error() string { return f.Message }

// Errorf returns a Fault to panic with.
//
//go:noinline
func Errorf(format string, args ...any) *Fault { return &Fault{Message: fmt.Sprintf(format, args...)} }

// WithHint adds advice on how to fix the error.
func (f *Fault) WithHint(format string, args ...any) *Fault {
	f.Hint = fmt.Sprintf(format, args...)
	return f
}

// Warner raises R warnings.
type Warner interface {
	Warn(format string, args ...any)
}

// Quiet is a Warner that drops every warning.
type Quiet struct{}

// Warn does nothing.
func (Quiet) Warn(string, ...any) {}
