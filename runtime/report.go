package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mlr/lang"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Report is an error or warning that no handler took, as the user sees it.
type Report struct {
	Message string
	Call    value.Value
	Pos     lang.Pos
	Calls   []string // the functions that were running, outermost first
	Hint    string
	Repeats int // further identical warnings
}

// Pos returns the place in the user's code that is running now.
func (in *Interp) Pos() lang.Pos {
	for _, a := range slices.Backward(in.stack) {
		if pos := a.call.Pos(); pos.IsKnown() {
			return pos
		}
	}
	return in.current.Pos()
}

func (in *Interp) errorReport(condition value.Value, fault *value.Fault) *Report {
	r := &Report{
		Message: ConditionMessage(condition), Call: condition.Field("call"), Pos: in.Pos(),
		Hint: in.hintFor(condition, fault),
	}
	for _, a := range in.stack {
		if name := a.call.Callee(); (a.env != nil && a.eval == nil || a.builtin) && name != "stop" {
			r.Calls = append(r.Calls, cmp.Or(name, "<anonymous>"))
		}
	}
	return r
}

// Headline returns R's text for the report, which starts with label.
func (r *Report) Headline(label string) string {
	if r.Call.IsNull() {
		return label + ": " + r.Message
	}
	head := label + " in " + format.FirstLine(r.Call) + " :"
	if firstLine, _, _ := strings.Cut(r.Message, "\n"); len(head)+len(firstLine) > 75 {
		return head + "\n  " + r.Message
	}
	return head + " " + r.Message
}

// Error returns R's text for the error.
func (r *Report) Error() string { return r.Headline("Error") }

// Excerpt returns the place, the source line and a caret under the place.
func Excerpt(pos lang.Pos) string {
	if !pos.IsKnown() {
		return ""
	}
	const reach = 100 // characters shown on each side
	before := []rune(strings.ReplaceAll(pos.LinePrefix(), "\t", " "))
	after := []rune(pos.LineText()[min(len(pos.LinePrefix()), len(pos.LineText())):])
	shown := string(before[max(0, len(before)-reach):])
	number := fmt.Sprint(pos.Line())
	return fmt.Sprintf(" --> %s\n %s | %s%s\n %s | %s^\n", pos, number, shown, string(after[:min(len(after), reach)]),
		format.Spaces(len(number)), format.Spaces(format.Width(shown)))
}

func callChain(calls []string) string {
	const ends = 4
	if len(calls) > 2*ends+1 {
		calls = slices.Concat(calls[:ends], []string{"..."}, calls[len(calls)-ends:])
	}
	if len(calls) < 2 {
		return ""
	}
	return "Calls: " + strings.Join(calls, " -> ") + "\n"
}

func (in *Interp) hintLine(hint string) string {
	if hint == "" || in.Quiet {
		return ""
	}
	return "Hint: " + hint + "\n"
}

// Describe returns the text to show for an error from the parser or from Run.
func (in *Interp) Describe(err error) string {
	switch e := err.(type) { //nolint:errorlint // these are never wrapped
	case *lang.Error:
		return "Error: " + e.Message + "\n" + Excerpt(e.Pos) + in.hintLine(e.Hint)
	case *Report:
		return e.Error() + "\n" + Excerpt(e.Pos) + callChain(e.Calls) + in.hintLine(e.Hint)
	}
	return "Error: " + err.Error() + "\n"
}

const maxWarnings = 50

func (in *Interp) keepWarning(condition value.Value) {
	w := Report{Message: ConditionMessage(condition), Call: condition.Field("call"), Pos: in.Pos()}
	same := slices.IndexFunc(in.warnings, func(old Report) bool { return old.Message == w.Message && old.Pos == w.Pos })
	if same >= 0 {
		in.warnings[same].Repeats++
	} else if len(in.warnings) < maxWarnings {
		w.Hint = in.adviceOn(condition)
		in.warnings = append(in.warnings, w)
	}
}

// ShowWarnings writes out the warnings kept so far.
func (in *Interp) ShowWarnings() {
	if len(in.warnings) > 0 {
		in.lastWarnings, in.warnings = in.warnings, nil
		in.RepeatWarnings()
	}
}

// RepeatWarnings writes out the warnings that were shown last.
func (in *Interp) RepeatWarnings() {
	for _, w := range in.lastWarnings {
		text := w.Headline("Warning")
		if w.Repeats > 0 {
			text += fmt.Sprintf(" (%d times)", w.Repeats+1)
		}
		if w.Pos.IsKnown() {
			text += fmt.Sprintf("\n --> %s", w.Pos)
		}
		in.PrintErr(text + "\n" + in.hintLine(w.Hint))
	}
}

type noteKey struct {
	pos    lang.Pos
	layout string
}

// Note tells the user something on standard error, once for each place in the source. It is not
// an R condition, so it cannot change what a lab does.
func (in *Interp) Note(layout string, args ...any) {
	key := noteKey{in.Pos(), layout}
	if in.Quiet || in.noted[key] {
		return
	}
	text := "Note: " + fmt.Sprintf(layout, args...) + "\n"
	if key.pos.IsKnown() && len(in.stack) > 0 {
		in.noted[key] = true
		text += fmt.Sprintf(" --> %s\n", key.pos)
	}
	in.PrintErr(text)
}
