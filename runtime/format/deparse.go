package format

import (
	"strings"

	"mlr/runtime/value"
)

// Deparser turns values into R code.
type Deparser struct {
	Cutoff   int  // a line is broken at the first chance after this many bytes
	Scipen   int  // as in Style
	Digits   int  // of a double; 0 means 15
	Plain    bool // leave out attributes, the L of integers and the types of NAs
	MaxLines int  // 0 means no limit
}

// DefaultCutoff is the line length of R's deparse.
const DefaultCutoff = 60

// Deparse returns v as lines of code, as R's deparse does.
func Deparse(v value.Value) []string { return Deparser{Cutoff: DefaultCutoff}.Lines(v) }

// Code returns v as code with no line broken for length. A bare symbol has no backticks.
func Code(v value.Value) string {
	if v.Kind() == value.Symbol {
		return v.Symbol()
	}
	return strings.Join(Deparser{Cutoff: 1 << 30}.Lines(v), "\n")
}

// FirstLine returns the start of v as code, for messages. It is quick however large v is.
func FirstLine(v value.Value) string { return Deparser{Cutoff: DefaultCutoff, MaxLines: 1}.Lines(v)[0] }

// Lines returns v as lines of code.
func (d Deparser) Lines(v value.Value) []string {
	w := codeWriter{Deparser: d, style: Style{Digits: 15, Scipen: d.Scipen}}
	if d.Digits > 0 {
		w.style.Digits = d.Digits
	}
	w.value(v)
	w.newline()
	if w.isFull() {
		return w.lines[:d.MaxLines]
	}
	return w.lines
}

type codeWriter struct {
	Deparser
	style  Style
	lines  []string
	line   []byte
	indent int
	braces int // how many braces are open
	depth  int
}

// maxDepth stops the descent into a structure deep enough to overflow the stack.
const maxDepth = 20000

func (w *codeWriter) isFull() bool { return w.MaxLines > 0 && len(w.lines) >= w.MaxLines }

func (w *codeWriter) write(parts ...string) {
	if len(w.line) == 0 {
		w.line = append(w.line, Spaces(4*min(w.indent, 4)+2*max(w.indent-4, 0))...)
	}
	for _, part := range parts {
		w.line = append(w.line, part...)
	}
}

func (w *codeWriter) newline() {
	w.lines, w.line = append(w.lines, string(w.line)), w.line[:0]
}

// wrap breaks a line that is too long. The first break of a construct indents the rest of it.
func (w *codeWriter) wrap(indented *bool) {
	if len(w.line) <= w.Cutoff {
		return
	}
	if !*indented {
		*indented = true
		w.indent++
	}
	w.newline()
}

func (w *codeWriter) unwrap(indented bool) {
	if indented {
		w.indent--
	}
}

func (w *codeWriter) value(v value.Value) {
	if w.depth++; w.depth > maxDepth {
		panic(value.Errorf("the value is nested too deeply to write out"))
	}
	attrs := w.shownAttrs(v)
	if attrs.Len() > 0 {
		w.write("structure(")
	}
	w.content(v)
	for i, attr := range attrs.Values {
		w.write(", ", attrs.Names[i], " = ")
		w.value(attr)
	}
	if attrs.Len() > 0 {
		w.write(")")
	}
	w.depth--
}

func (w *codeWriter) content(v value.Value) {
	switch v.Kind() {
	case value.Nil:
		w.write("NULL")
	case value.Symbol:
		w.write(Name(v.Symbol()))
	case value.Language:
		w.call(v.Call())
	case value.Closure:
		w.closure(v.Function())
	case value.Builtin:
		w.value(v.Function().Body())
	case value.List, value.Expression, value.Pairlist:
		w.list(v)
	case value.Environment:
		w.write("<environment>")
	case value.External, value.Promise, value.Dots, value.Marker:
		w.write("<pointer>")
	default:
		w.vector(v)
	}
}

func (w *codeWriter) closure(f *value.Function) {
	w.write("function (")
	w.arguments(f.Formals(), true)
	w.write(") ")
	w.newline()
	w.value(f.Body())
}

// arguments writes the inside of a call's parentheses, or a function's formals.
func (w *codeWriter) arguments(args value.Items, formals bool) { w.moreArguments(args, formals, false) }

func (w *codeWriter) moreArguments(args value.Items, formals, indented bool) {
	for i, arg := range args.Values {
		if w.isFull() {
			break
		}
		if i > 0 {
			w.write(", ")
			w.wrap(&indented)
		}
		if name := args.Name(i); formals && arg.IsMissing() {
			w.write(Name(name))
		} else if name != "" {
			w.write(Name(name), " = ")
		}
		w.parenthesized(arg, arg.Callee() == "=" && len(arg.Call().Args) == 2)
	}
	w.unwrap(indented)
}

func (w *codeWriter) parenthesized(v value.Value, needed bool) {
	if needed {
		w.write("(")
	}
	w.value(v)
	if needed {
		w.write(")")
	}
}
