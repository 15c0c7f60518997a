package console

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// completer offers names, arguments, columns and paths. It runs none of the user's code.
type completer struct{ in *rt.Interp }

// Do implements readline.AutoCompleter.
func (c completer) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	var word string
	var candidates []string
	if c.in.Guard(func() { word, candidates = c.candidates(lang.Spans(string(line[:cursor]))) }) != nil {
		return nil, 0
	}
	slices.Sort(candidates)
	for _, candidate := range slices.Compact(candidates) {
		if ending, ok := strings.CutPrefix(candidate, word); ok && (word != "" || !strings.HasPrefix(candidate, ".")) {
			endings = append(endings, []rune(ending))
		}
	}
	return endings, len([]rune(word))
}

// candidates returns the unfinished word at the end of the line, and what may stand there.
func (c completer) candidates(spans []lang.Span) (word string, candidates []string) {
	if n := len(spans) - 1; n >= 0 && spans[n].Role == lang.Quoted {
		return c.paths(spans[n].Text[1:])
	} else if n >= 0 && (lang.IsSyntacticName(spans[n].Text) || lang.IsReserved(spans[n].Text)) {
		word, spans = spans[n].Text, spans[:n]
	}
	switch n := len(spans) - 1; {
	case n > 0 && spans[n].Text == "$":
		return word, namesIn(c.valueOf(spans[:n]))
	case n > 0 && spans[n].Text == "::" && c.in.Package(spans[n-1].Text) != nil:
		return word, c.in.Package(spans[n-1].Text).Names()
	}
	switch function := openCall(spans); {
	case function == "library" || function == "require":
		return word, c.in.PackageNames()
	case word == "":
		return word, c.arguments(function)
	default:
		return word, slices.Concat(c.arguments(function), c.in.Global.FunctionNames(), c.in.Global.VariableNames())
	}
}

// valueOf follows a chain such as fit$model that ends the spans.
func (c completer) valueOf(spans []lang.Span) value.Value {
	n := len(spans) - 1
	if n >= 2 && spans[n-1].Text == "$" {
		return c.valueOf(spans[:n-1]).Field(spans[n].Text)
	}
	return c.in.Global.Glimpse(spans[n].Text)
}

func namesIn(x value.Value) []string {
	if env := rt.AsEnv(x); env != nil {
		return env.Names()
	}
	return slices.DeleteFunc(slices.Clone(x.Names()), func(name string) bool { return !lang.IsSyntacticName(name) })
}

// openCall returns the function whose parentheses the end of the spans is inside.
func openCall(spans []lang.Span) string {
	depth := 0
	for i := len(spans) - 1; i > 0; i-- {
		switch spans[i].Text {
		case ")":
			depth++
		case "(":
			if depth--; depth < 0 {
				return spans[i-1].Text
			}
		}
	}
	return ""
}

func (c completer) arguments(function string) (names []string) {
	for _, name := range []string{function, function + ".default"} {
		if f := c.in.Global.Glimpse(name).Function(); f != nil {
			names = append(names, value.Map(f.Formals().Without("...").Names, func(formal string) string { return formal + " = " })...)
		}
	}
	return names
}

func (c completer) paths(typed string) (word string, names []string) {
	dir, word := filepath.Split(typed)
	entries, _ := os.ReadDir(c.in.Path(dir + "."))
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name()+"/")
		} else {
			names = append(names, entry.Name())
		}
	}
	return word, names
}
