package language

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var codeText = []rt.Builtin{
	{
		Name: "deparse", Formals: `expr, width.cutoff = 60L, backtick = mode(expr) %in% c("call", "expression", "(", "function"), control = c("keepNA", "keepInteger", "niceNames", "showAttributes"), nlines = -1L`,
		Help: "Turns a value into lines of code.", Example: "deparse(quote(a + b))",
		Fn: func(c *rt.Call) value.Value { return value.Strings(deparse(c)) },
	},
	{
		Name: "deparse1", Formals: `expr, collapse = " ", width.cutoff = 500L, ...`,
		Help: "Turns a value into one string of code.", Example: "deparse1(quote(a + b))",
		Fn: func(c *rt.Call) value.Value { return value.Str(strings.Join(deparse(c), c.Str("collapse"))) },
	},
	{
		Name: "parse", Formals: `file = "", n = NULL, text = NULL, prompt = "?", keep.source = getOption("keep.source"), srcfile = NULL, encoding = "unknown"`,
		Help: "Turns text or a file into unevaluated code.", Example: `eval(parse(text = "1 + 2"))`,
		Fn: parse,
	},
	{
		Name: "str2expression", Formals: "text",
		Help: "Turns text into a vector of code.", Example: `str2expression("1 + 2")`,
		Fn: func(c *rt.Call) value.Value { return parseText(c, "<text>", c.Strings("text")) },
	},
	{
		Name: "str2lang", Formals: "s",
		Help: "Turns a string into one call, name or constant.", Example: `str2lang("a + b")`,
		Fn: func(c *rt.Call) value.Value {
			parsed := parseText(c, "<text>", []string{c.Str("s")})
			if parsed.Len() != 1 {
				panic(value.Errorf("parsing result not of length one, but %d", parsed.Len()))
			}
			return parsed.At(0)
		},
	},
	{
		Name:    "source",
		Formals: `file, local = FALSE, echo = verbose, print.eval = echo, exprs, spaced = use_file, verbose = getOption("verbose"), prompt.echo = getOption("prompt"), max.deparse.length = 150, width.cutoff = 60L, deparseCtrl = "showAttributes", chdir = FALSE, catch.aborts = FALSE, encoding = getOption("encoding"), continue.echo = getOption("continue"), skip.echo = 0, keep.source = getOption("keep.source")`,
		Flags:   rt.Invisible, Unsupported: "spaced prompt.echo chdir catch.aborts",
		Help: "Runs the code in a file.", Example: "path <- tempfile(); writeLines('a <- 2', path); source(path)",
		Fn: source,
	},
}

func deparse(c *rt.Call) []string {
	expr, full := c.Arg("expr"), c.HasFormal("control")
	if expr.Kind() == value.Symbol && (!full || !c.Has("backtick") || !c.Bool("backtick")) {
		return []string{expr.Symbol()}
	}
	d := format.Deparser{Cutoff: c.Int("width.cutoff"), Scipen: c.Style().Scipen}
	if full {
		d.MaxLines = max(0, c.Int("nlines"))
		control := c.Opt("control").Strings()
		if d.Plain = c.Has("control") && len(control) == 0; slices.Contains(control, "digits17") || slices.Contains(control, "exact") || slices.Contains(control, "all") {
			d.Digits = 17
		}
	}
	return d.Lines(expr)
}

func parse(c *rt.Call) value.Value {
	var parsed value.Value
	if c.Arg("text").IsNull() {
		parsed = parseFile(c)
	} else {
		parsed = parseText(c, "<text>", c.Strings("text"))
	}
	if !c.Arg("n").IsNull() && c.Int("n") >= 0 {
		return parsed.Slice(0, min(c.Int("n"), parsed.Len()))
	}
	return parsed
}

func parseFile(c *rt.Call) value.Value {
	name := "<connection>"
	if c.Arg("file").Kind() == value.Character {
		name = c.Str("file")
	}
	return parseText(c, name, c.DoWith("readLines", value.Of(c.Arg("file")).With("warn", value.False)).Strings())
}

func parseText(c *rt.Call, name string, lines []string) value.Value {
	lines = value.Map(lines, func(line string) string { return format.ShowNA(line, "NA") })
	statements, err := rt.State[lang.Parser](c.Interp).Parse(&lang.Source{Name: name, Text: strings.Join(lines, "\n")})
	if syntax := (*lang.Error)(nil); errors.As(err, &syntax) {
		panic(&value.Fault{Message: syntaxMessage(syntax), Hint: syntax.Hint})
	}
	exprs := make([]value.Value, len(statements))
	for i, statement := range statements {
		if name == "<text>" { // errors are better placed at the line that evaluates the text
			statement.ForgetPositions()
		}
		exprs[i] = value.FromSyntax(statement.Node)
	}
	return value.ListOfKind(value.Expression, exprs)
}

// syntaxMessage words an error as R's parse does: the text up to it, and a caret.
func syntaxMessage(e *lang.Error) string {
	line, seen := e.Pos.Line(), e.Pos.LinePrefix()+e.Pos.Source.Text[e.Pos.Offset:min(e.End, len(e.Pos.Source.Text))]
	context := fmt.Sprintf("%d: %s", line, seen)
	if e.Incomplete && e.Pos.Offset == len(e.Pos.Source.Text) {
		return fmt.Sprintf("%s:%d:0: %s\n%s\n   ^", e.Pos.Source.Name, line+1, e.Message, context)
	}
	caret := format.PadLeft("^", format.Width(context)-format.Width(seen)+e.Pos.Column())
	if line == 1 {
		caret = " " + caret // where R puts it
	} else {
		previous := lang.Pos{Source: e.Pos.Source, Offset: e.Pos.Offset - len(e.Pos.LinePrefix()) - 1}
		context = fmt.Sprintf("%d: %s\n%s", line-1, previous.LineText(), context)
	}
	return fmt.Sprintf("%s\n%s\n%s", e.Error(), context, caret)
}

func source(c *rt.Call) value.Value {
	env, exprs := rt.AsEnv(c.Arg("local")), c.Opt("exprs")
	if env == nil {
		if env = c.Global; c.Bool("local") {
			env = c.Env()
		}
	}
	if !c.Has("exprs") {
		exprs = parseFile(c)
	}
	echo, show, last := c.Bool("echo"), c.Bool("print.eval"), value.Null
	for _, expr := range exprs.Elems() {
		if echo {
			c.Print("\n> " + echoText(expr, c.Int("max.deparse.length")) + "\n")
		}
		result := c.EvalAsCall(expr, env)
		visible := c.WasVisible()
		if last = value.Named("value", result).With("visible", value.Bool(visible)).List(); visible && show {
			c.AutoPrint(result, env)
		}
	}
	return last
}

func echoText(expr value.Value, limit int) string {
	text := []rune(strings.Join(format.Deparse(expr), "\n+ "))
	if len(text)+2 > limit {
		return string(text[:max(0, limit-2)]) + " .... [TRUNCATED] "
	}
	return string(text)
}
