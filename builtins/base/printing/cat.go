package printing

import (
	"slices"
	"strings"

	"mlr/builtins/internal/conn"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var writing = []rt.Builtin{
	{
		Name: "cat", Formals: `..., file = "", sep = " ", fill = FALSE, labels = NULL, append = FALSE`, Flags: rt.Invisible,
		Help: "Writes its arguments as plain text.", Example: `cat("mean:", 2.5, "\n")`,
		Fn: func(c *rt.Call) value.Value {
			if text := catText(c); c.Has("file") {
				conn.Write(c.Interp, c.Arg("file"), c.Bool("append"), text)
			} else {
				c.Print(text)
			}
			return value.Null
		},
	},
}

// catWriter joins pieces of text, and breaks lines if it has a line width.
type catWriter struct {
	strings.Builder
	separators, labels []string
	lineWidth          int // 0 for no filling
	column, lines      int
	pieces             int
}

func catText(c *rt.Call) string {
	if c.Arg("sep").Kind() != value.Character {
		panic(value.Errorf("invalid 'sep' specification"))
	}
	w := catWriter{separators: c.Arg("sep").Strings(), labels: c.Strings("labels"), lineWidth: fillWidth(c)}
	for i, arg := range c.Dots().Values {
		if arg.IsNull() {
			continue
		}
		if i > 0 && (w.pieces == 0 || arg.Len() == 0) {
			w.WriteString(w.separator(max(w.pieces-1, 0)))
		}
		for j := range arg.Len() {
			w.piece(catElement(c.Style(), arg, j, i))
		}
	}
	endsLine := w.lineWidth > 0 || slices.ContainsFunc(w.separators, func(s string) bool { return strings.Contains(s, "\n") })
	if endsLine {
		w.WriteByte('\n')
	}
	return w.String()
}

func fillWidth(c *rt.Call) int {
	switch {
	case !c.Has("fill"):
		return 0
	case c.Arg("fill").Kind() != value.Logical:
		return max(c.Int("fill"), 0)
	case c.Bool("fill"):
		return c.Width()
	}
	return 0
}

func catElement(style format.Style, arg value.Value, i, position int) string {
	switch {
	case arg.IsAtomic():
		return style.Element(arg, i)
	case arg.Kind() == value.Symbol:
		return arg.Symbol()
	}
	fault := value.Errorf("argument %d (type '%s') cannot be handled by 'cat'", position+1, arg.Kind())
	panic(fault.WithHint("Use print() to show it, or unlist() to make a list into a vector."))
}

func (w *catWriter) separator(i int) string {
	if len(w.separators) == 0 {
		return ""
	}
	return format.ShowNA(w.separators[i%len(w.separators)], "NA")
}

func (w *catWriter) piece(text string) {
	if w.pieces > 0 {
		w.WriteString(w.separator(w.pieces - 1))
	}
	if w.lineWidth > 0 {
		width := len(text) + format.Width(w.separator(w.pieces))
		if w.pieces == 0 || w.column+width > w.lineWidth {
			w.startLine()
		}
		w.column += width
	}
	w.WriteString(text)
	w.pieces++
}

func (w *catWriter) startLine() {
	if w.column = 0; w.pieces > 0 {
		w.WriteByte('\n')
	}
	if len(w.labels) > 0 {
		label := w.labels[w.lines%len(w.labels)] + " "
		w.WriteString(label)
		w.column = format.Width(label)
	}
	w.lines++
}
