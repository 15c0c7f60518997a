// Package text has R's functions on strings.
package text

import (
	"strings"
	"unicode/utf8"

	"mlr/builtins/internal/pattern"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{joining, editing, searching, positions, naming, encodings, wrapping}}

// Utils is this part of R's utils package.
var Utils = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{addresses, distances, capturing}}

// Tools is this part of R's tools package.
var Tools = rt.Module{Package: "tools", Builtins: [][]rt.Builtin{titles}}

var joining = []rt.Builtin{
	{
		Name: "paste", Formals: `..., sep = " ", collapse = NULL, recycle0 = FALSE`,
		Help: "Joins strings, element by element, with a separator.", Example: `paste("x", 1:3)`,
		Fn: func(c *rt.Call) value.Value {
			sep := c.Arg("sep")
			if sep.Kind() != value.Character || sep.Len() == 0 || sep.IsNAAt(0) {
				panic(value.Errorf("invalid separator"))
			}
			return paste(c, sep.Strings()[0])
		},
	},
	{
		Name: "paste0", Formals: "..., collapse = NULL, recycle0 = FALSE",
		Help: "Joins strings, element by element, with nothing between them.", Example: `paste0("x", 1:3)`,
		Fn: func(c *rt.Call) value.Value { return paste(c, "") },
	},
	{
		Name: "nchar", Formals: `x, type = "chars", allowNA = FALSE, keepNA = NA`, Flags: rt.Pure,
		Help: "Counts the characters in each string.", Example: `nchar(c("one", "three"))`,
		Fn: nchar,
	},
	{
		Name: "substr", Formals: "x, start, stop",
		Help: "Takes the characters between two positions.", Example: `substr("statistics", 1, 4)`,
		Fn: func(c *rt.Call) value.Value { return substring(c, false) },
	},
	{
		Name: "substring", Formals: "text, first, last = 1000000L",
		Help: "Takes the characters between two positions, recycling the text.", Example: `substring("abc", 1:3, 1:3)`,
		Fn: func(c *rt.Call) value.Value { return substring(c, true) },
	},
	{
		Name: "substr<-", Formals: "x, start, stop, value",
		Help: "Replaces the characters between two positions.", Example: `x <- "abc"; substr(x, 1, 1) <- "X"`,
		Fn: replaceSubstring,
	},
	{
		Name: "substring<-", Formals: "text, first, last = 1000000L, value",
		Help: "Replaces the characters from a position on.", Example: `x <- "abc"; substring(x, 2) <- "YZ"`,
		Fn: replaceSubstring,
	},
}

func paste(c *rt.Call, sep string) value.Value {
	parts, n := make([][]string, c.DotCount()), 0
	for j := range parts {
		parts[j] = c.AsStrings(c.Dots().Values[j])
		n = max(n, len(parts[j]))
	}
	for _, part := range parts {
		if len(part) == 0 && c.Bool("recycle0") {
			n = 0
		}
	}
	row := func(text []byte, i int) []byte {
		for j, part := range parts {
			if j > 0 {
				text = append(text, sep...)
			}
			if at := i; len(part) > 0 {
				if len(part) == 1 {
					at = 0
				} else if at >= len(part) {
					at %= len(part)
				}
				text = append(text, format.ShowNA(part[at], "NA")...)
			}
		}
		return text
	}
	text := make([]byte, 0, 64)
	if !c.Opt("collapse").IsNull() {
		collapse := c.Str("collapse")
		for i := range n {
			if i > 0 {
				text = append(text, collapse...)
			}
			text = row(text, i)
		}
		return value.Str(string(text))
	}
	out := make([]string, n)
	for i := range out {
		text = row(text[:0], i)
		out[i] = string(text)
	}
	return value.Strings(out)
}

func nchar(c *rt.Call) value.Value {
	x, measure, keepNA := c.Arg("x"), utf8.RuneCountInString, true
	if x.IsFactor() {
		panic(value.Errorf("'nchar()' requires a character vector"))
	}
	switch kind := c.Str("type"); {
	case kind != "" && strings.HasPrefix("bytes", kind):
		measure = func(s string) int { return len(s) }
	case kind != "" && strings.HasPrefix("width", kind):
		measure, keepNA = format.Width, false
	case kind == "" || !strings.HasPrefix("chars", kind):
		panic(rt.Invalid("type"))
	}
	if c.Arg("keepNA") != value.NA {
		keepNA = c.Bool("keepNA")
	}
	return vec.KeepShape(value.Ints(value.Map(vec.Strings(c, x), func(s string) int32 {
		if s == value.NAString && keepNA {
			return value.NAInt
		}
		if isLongASCII(c, s) && !c.Has("type") {
			return int32(len(s))
		}
		return int32(measure(format.ShowNA(s, "NA")))
	})), x)
}

// latestText is the long string that was last examined, so that a loop along one takes linear time.
type latestText struct {
	text    string
	isASCII bool
}

// isLongASCII reports whether s is long and has one byte for each character.
func isLongASCII(c *rt.Call, s string) bool {
	if len(s) < 256 {
		return false
	}
	latest := rt.State[latestText](c.Interp)
	if latest.text != s {
		latest.text, latest.isASCII = s, pattern.IsASCII(s)
	}
	return latest.isASCII
}

func bounds(c *rt.Call, n int) (starts, stops []int32) {
	starts, stops = vec.As(c, c.At(1), value.Integer).Ints(), vec.As(c, c.At(2), value.Integer).Ints()
	if n > 0 && (len(starts) == 0 || len(stops) == 0) {
		panic(value.Errorf("invalid substring arguments"))
	}
	return starts, stops
}

// withAttrsOfText gives a result the attributes of x, if x was text of the same length.
func withAttrsOfText(out []string, x value.Value) value.Value {
	if x.Kind() != value.Character || x.Len() != len(out) {
		return value.Strings(out)
	}
	return value.Strings(out).WithAttrsOf(x)
}

func substring(c *rt.Call, recycleText bool) value.Value {
	texts := c.AsStrings(c.At(0))
	n := len(texts)
	starts, stops := bounds(c, n)
	if recycleText && n > 0 {
		n = max(n, len(starts), len(stops))
	}
	out := make([]string, n)
	var rest string // the last text from its last start, so that cutting up one text is linear
	var restStart int32
	for i := range out {
		s, start, stop := texts[i%len(texts)], starts[i%len(starts)], stops[i%len(stops)]
		if s == value.NAString || start == value.NAInt || stop == value.NAInt {
			out[i] = value.NAString
			continue
		}
		if start = max(start, 1); isLongASCII(c, s) {
			from := min(int(start)-1, len(s))
			out[i] = s[from:max(from, min(int(stop), len(s)))]
			continue
		}
		if len(texts) > 1 || restStart == 0 || start < restStart {
			rest, restStart = s, 1
		}
		rest, restStart = rest[len(format.Prefix(rest, int(start-restStart))):], start
		out[i] = format.Prefix(rest, int(stop)-int(start)+1)
	}
	return withAttrsOfText(out, c.At(0))
}

func replaceSubstring(c *rt.Call) value.Value {
	if c.At(0).Kind() != value.Character {
		panic(value.Errorf("replacing substrings in a non-character object"))
	}
	out, replacements := make([]string, c.At(0).Len()), c.Strings("value")
	starts, stops := bounds(c, len(out))
	if len(out) > 0 && len(replacements) == 0 {
		panic(value.Errorf("invalid value"))
	}
	for i, s := range c.At(0).Strings() {
		start, stop, replacement := starts[i%len(starts)], stops[i%len(stops)], replacements[i%len(replacements)]
		if s == value.NAString || replacement == value.NAString || start == value.NAInt || stop == value.NAInt {
			out[i] = value.NAString
			continue
		}
		skipped := max(int(start), 1) - 1
		before := format.Prefix(s, skipped)
		old := format.Prefix(s[len(before):], max(0, min(int(stop)-skipped, utf8.RuneCountInString(replacement))))
		out[i] = before + format.Prefix(replacement, utf8.RuneCountInString(old)) + s[len(before)+len(old):]
	}
	return withAttrsOfText(out, c.At(0))
}
