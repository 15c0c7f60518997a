package lang_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"mlr/lang"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

func parseOne(t *testing.T, text string) value.Value {
	t.Helper()
	statements, err := lang.Parse(&lang.Source{Text: text})
	if err != nil || len(statements) != 1 {
		t.Fatalf("%q: %d statements, %v", text, len(statements), err)
	}
	return value.FromSyntax(statements[0].Node)
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text, want, hint string
		incomplete       bool
	}{
		{"a b", ":1:3: unexpected symbol", "", false},
		{"f(1 2)", ":1:5: unexpected numeric constant", "comma", false},
		{"x <- 1\ny <- )", ":2:6: unexpected ')'", "", false},
		{"if (a = 1) b", ":1:7: unexpected '='", "==", false},
		{"1 < 2 < 3", ":1:7: unexpected '<'", "chained", false},
		{"if (a) b\nelse c", ":2:1: unexpected 'else'", "same line", false},
		{"> x <- 1", ":1:1: unexpected '>'", "prompt", false},
		{"x <- “a”", ":1:6: unexpected input", "U+201C", false},
		{"1 − 2", ":1:3: unexpected input", "type -", false},
		{`"C:\data"`, `:1:4: '\d' is an unrecognized escape in character string`, "backslash", false},
		{"x |> f", ":1:6: The pipe operator requires a function call as RHS", "", false},
		{"function(a, a) 1", ":1:13: repeated formal argument 'a'", "", false},
		{strings.Repeat("(", 1_000_000), ":1:5001: expression is nested too deeply", "", false},
		{strings.Repeat("-", 1_000_000) + "1", ":1:5001: expression is nested too deeply", "", false},
		{"f(1,\n", ":2:1: unexpected end of input", "never closed", true},
		{"if (a) b else", ":1:14: unexpected end of input", "", true},
		{"x[[1]", ":1:6: unexpected end of input", "never closed", true},
		{"'open", ":1:1: unexpected INCOMPLETE_STRING", "never closed", true},
	} {
		_, err := lang.Parse(&lang.Source{Text: c.text})
		var got *lang.Error
		if !errors.As(err, &got) || got.Error() != c.want || got.Incomplete != c.incomplete || !strings.Contains(got.Hint, c.hint) {
			t.Errorf("%.30q: got %+v, want %s", c.text, err, c.want)
		}
	}
}

func TestHarmlessBytes(t *testing.T) {
	got := parseOne(t, "\uFEFFx\u00a0<- 'a\r\nb' # caf\xe9\r\n")
	if !vec.Identical(got, parseOne(t, `x <- "a\nb"`)) {
		t.Errorf("got %s", format.Code(got))
	}
}

func randomCode(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	if depth == 0 {
		return pick("a", "`b c`", "1", "2L", "1e-7", `"s\n"`, "NULL", "NA", "TRUE", "p::q")
	}
	text := pick("@ + @", "@ - @", "@ * @", "@/@", "@^@", "-@", "!@", "(@ < @)", "@ & @", "@ || @", "@ %in% @", "@:@", "@ ~ @", "(a <- @)", "(@)",
		"f(@, k = @)", "a[@, ]", "a[[@]]", "a$b(@)", "if (@) @", "if (@) (@) else @", "function(x, y = @) @", "{@\n@}", "for (i in @) @", "while (@) @")
	for strings.Contains(text, "@") {
		text = strings.Replace(text, "@", randomCode(random, random.IntN(depth)), 1)
	}
	return text
}

func TestDeparseGivesTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		text := randomCode(random, 5)
		first := parseOne(t, text)
		// Deparsing may add brackets that change nothing.
		again := parseOne(t, strings.Join(format.Deparse(first), "\n"))
		if !vec.Identical(withoutBrackets(first), withoutBrackets(again)) {
			t.Fatalf("%s\nbecame\n%s", text, format.Code(again))
		}
	}
}

func withoutBrackets(v value.Value) value.Value {
	switch call := v.Call(); {
	case v.Kind() == value.Pairlist:
		return value.Items{Values: value.Map(v.Elems(), withoutBrackets), Names: v.Names()}.Pairlist()
	case call == nil:
		return v
	case v.Callee() == "(":
		return withoutBrackets(call.Args[0])
	default:
		return value.NewCall(withoutBrackets(call.Fn), value.Items{Values: value.Map(call.Args, withoutBrackets), Names: call.Names})
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"f(x, y = 2)[[1]]$a <- \\(z) -z^2", "if (a) {b} else r'(c)' |> g(k = _)", "for (i in 0x1p2L) '\\u{e9}'", "x[[1]\n]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		statements, _ := lang.Parse(&lang.Source{Text: text})
		for _, statement := range statements {
			format.Deparse(value.FromSyntax(statement.Node))
		}
		var joined strings.Builder
		for _, span := range lang.Spans(text) {
			joined.WriteString(span.Text)
		}
		if joined.String() != text {
			t.Errorf("the spans of %q join to %q", text, joined.String())
		}
	})
}

func TestStatementsOfOneShape(t *testing.T) {
	var parser lang.Parser
	for _, text := range []string{"a + b * f(1)", "x * 2 + g[y]", "p <- q ^ r[[3]]", "a < b < f(1)", "a - b - f(1)"} {
		statements, err := parser.Parse(&lang.Source{Text: text})
		if isChained := strings.Count(text, " < ") == 2; isChained != (err != nil) {
			t.Fatalf("%q: %v", text, err)
		} else if !isChained && !vec.Identical(value.FromSyntax(statements[0].Node), parseOne(t, text)) {
			t.Errorf("%q depends on the statements before it", text)
		}
	}
}
