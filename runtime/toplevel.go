package runtime

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"mlr/lang"
	"mlr/runtime/value"
)

// Guard runs Go code that may raise R errors, as a top-level statement is run. The error is a
// *Report, an Exit or ErrInterrupted.
func (in *Interp) Guard(body func()) error {
	passing := in.protect(body)
	in.progress.End()
	in.remembered.forget()
	in.spares = spares{}
	switch {
	case passing == nil:
		return nil
	case passing.stop != nil:
		return passing.stop
	case passing.signal == returnSignal:
		return &Report{Message: "no function to return from, jumping to top level", Pos: in.Pos()}
	}
	return &Report{Message: "no loop for break/next, jump to top level", Pos: in.Pos()}
}

// Run evaluates one statement in the global environment, and prints its value if that is visible.
// Warnings are kept for ShowWarnings.
func (in *Interp) Run(statement lang.Statement) error {
	return in.Guard(func() {
		if result, visible := in.EvalStatement(statement); visible {
			in.AutoPrint(result, in.Global)
		}
	})
}

// EvalStatement is the evaluation of Run, for use under Guard.
func (in *Interp) EvalStatement(statement lang.Statement) (result value.Value, visible bool) {
	in.current = value.FromSyntax(statement.Node)
	in.noteSlips(in.current)
	in.offerLastValue()
	result = (&scope{in: in, isGlobal: true}).compile(in.current, tail).eval(in.Global)
	visible, in.invisible = !in.invisible, false
	in.lastValue = result
	result.Hold()
	return result, visible
}

const lastValueName = ".Last.value"

// offerLastValue binds the previous statement's value once the program has named it. Until then the
// value is let go, since a second holder would make the next change to it a copy.
func (in *Interp) offerLastValue() {
	if in.keepsLastValue = in.keepsLastValue || namesLastValue(in.current); in.keepsLastValue {
		store(in.Base.cell(lastValueName), in.lastValue)
		in.epoch++
	}
	in.lastValue.Release()
	in.lastValue = value.Null
}

func namesLastValue(code value.Value) bool {
	if code.Kind() == value.Language {
		return slices.ContainsFunc(code.Call().Args, namesLastValue)
	}
	return code.Kind() == value.Symbol && NameOf(code) == lastValueName
}

var autoPrintCall = value.CallOf("print", value.Sym("x"))

// AutoPrint prints a value as the top level does.
func (in *Interp) AutoPrint(v value.Value, env *Env) {
	in.Apply(in.Provided("print"), autoPrintCall, value.Of(v), env)
}

// RunSource runs each statement of a source in turn, and stops at the first error.
func (in *Interp) RunSource(source *lang.Source) error {
	for parser := lang.NewParser(source); ; {
		statement, err := parser.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = in.Run(statement)
		}
		if in.ShowWarnings(); err != nil {
			return err
		}
	}
}

// Close ends the session: it finishes open files and plots, and flushes standard output.
func (in *Interp) Close() error {
	var errs []error
	in.current = value.Null
	for len(in.atClose) > 0 {
		latest := in.atClose[len(in.atClose)-1]
		in.atClose = in.atClose[:len(in.atClose)-1]
		errs = append(errs, in.Guard(latest))
	}
	in.ShowWarnings()
	if err := in.stdout.Flush(); err != nil {
		errs = append(errs, fmt.Errorf("cannot write the output: %w", err))
	}
	return errors.Join(errs...)
}
