package pattern

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"mlr/runtime/value"
)

// translation is a pattern in the syntax of each of the two libraries.
type translation struct {
	source, backtrackingSource string

	needsBacktracking bool
	isLazy            bool // it has a quantifier that prefers the shortest match
	hasWordEdge       bool // for Go's regexp, words are ASCII
	hasPerlEnd        bool // Perl's $ also matches before a final newline
}

type translator struct {
	translation
	dialect    Dialect
	rest       string
	canRepeat  bool
	isSpaced   bool  // after (?x), white space and comments mean nothing
	atomStart  int   // in backtrackingSource
	groupStart []int // likewise, of each open group
}

func translate(spec Spec) translation {
	t := translator{dialect: spec.Dialect, rest: spec.Text}
	if spec.Dialect == Extended {
		t.emit("(?s)")
	}
	if spec.IgnoreCase {
		t.emit("(?i)")
	}
	for t.rest != "" {
		t.step()
	}
	return t.translation
}

func (t *translator) emit(text string) { t.emitEach(text, text) }

func (t *translator) emitEach(linear, backtracking string) {
	t.source, t.backtrackingSource = t.source+linear, t.backtrackingSource+backtracking
}

func (t *translator) next() string {
	_, size := utf8.DecodeRuneInString(t.rest)
	taken := t.rest[:size]
	t.rest = t.rest[size:]
	return taken
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) step() {
	char := t.next()
	if t.isSpaced && char == "#" {
		_, t.rest, _ = strings.Cut(t.rest, "\n")
		return
	} else if t.isSpaced && strings.TrimSpace(char) == "" {
		return
	}
	if char == "*" || char == "+" || char == "?" || char == "{" && t.canRepeat && isBound(t.rest) {
		t.quantifier(char)
		return
	}
	t.canRepeat, t.atomStart = true, len(t.backtrackingSource)
	switch {
	case char == `\`:
		t.escape(t.next())
	case char == "[":
		t.bracket()
	case char == "(":
		t.canRepeat, t.groupStart = false, append(t.groupStart, t.atomStart)
		if t.emit(char); t.skip("?P<") {
			t.emit("?<")
		} else if t.skip("?") {
			t.isSpaced = t.isSpaced || strings.HasPrefix(strings.TrimLeft(t.rest, "ims"), "x")
			t.emit("?")
		}
	case char == ")" && len(t.groupStart) > 0:
		t.atomStart, t.groupStart = t.groupStart[len(t.groupStart)-1], t.groupStart[:len(t.groupStart)-1]
		t.emit(char)
	case char == ")" && t.dialect == Extended:
		t.emit(`\)`)
	case char == "$" && t.dialect == Extended:
		t.emit(`\z`)
	default:
		t.hasPerlEnd, t.canRepeat = t.hasPerlEnd || char == "$", char != "|" && char != "^"
		t.emit(char)
	}
}

func isBound(rest string) bool {
	inside, _, found := strings.Cut(rest, "}")
	return found && inside != "" && strings.Trim(inside, "0123456789,") == ""
}

func (t *translator) quantifier(text string) {
	if text == "{" {
		var bound string
		if bound, t.rest, _ = strings.Cut(t.rest, "}"); bound[0] == ',' {
			bound = "0" + bound
		}
		text += bound + "}"
	}
	if !t.canRepeat && t.dialect == Extended {
		return // it repeats nothing, as in the common "*.csv"
	}
	t.emit(text)
	if t.canRepeat = false; t.skip("?") {
		t.isLazy = true
		t.emit("?")
	} else if t.dialect != Extended && t.skip("+") {
		t.needsBacktracking = true
		t.backtrackingSource = t.backtrackingSource[:t.atomStart] + "(?>" + t.backtrackingSource[t.atomStart:] + ")"
	}
}

// members returns the inside of brackets that match a named class, or "".
func (t *translator) members(name string) string {
	type class struct{ name, ascii, unicode string }
	const punctuation = "!-/:-@\\[-`{-~"
	for _, c := range [...]class{
		{"alpha", "a-zA-Z", `\p{L}\p{M}`}, {"digit", "0-9", "0-9"}, {"alnum", "a-zA-Z0-9", `\p{L}\p{M}\p{Nd}`},
		{"word", "a-zA-Z0-9_", `\p{L}\p{M}\p{Nd}_`}, {"upper", "A-Z", `\p{Lu}`}, {"lower", "a-z", `\p{Ll}`},
		{"space", ` \t-\r`, " \\t-\\r\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"}, {"blank", ` \t`, ` \t`},
		{"punct", punctuation, `\p{P}\p{S}`}, {"xdigit", "0-9A-Fa-f", "0-9A-Fa-f"}, {"cntrl", `\x00-\x1f\x7f`, `\p{Cc}`},
		{"print", " -~", `\p{L}\p{M}\p{N}\p{P}\p{S}\p{Zs}`}, {"graph", "!-~", `\p{L}\p{M}\p{N}\p{P}\p{S}`}, {"ascii", `\x00-\x7f`, `\x00-\x7f`},
	} {
		switch {
		case c.name != name:
		case t.dialect == Perl:
			return c.ascii
		case t.dialect == ICU && name == "punct":
			return `\p{P}`
		default:
			return c.unicode
		}
	}
	return ""
}

// shorthand returns the members of \d, \s, \w, \h or \v.
func (t *translator) shorthand(letter string) string {
	switch {
	case t.dialect == Extended:
	case letter == "h":
		return " \\t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000"
	case letter == "v":
		return "\\n-\\r\u0085\u2028\u2029"
	}
	if i := strings.Index("dswh", letter); i >= 0 && letter != "" {
		return t.members([...]string{"digit", "space", "word", "blank"}[i])
	}
	return ""
}

func (t *translator) escape(char string) {
	switch {
	case t.shorthand(char) != "":
		t.emit("[" + t.shorthand(char) + "]")
	case t.shorthand(strings.ToLower(char)) != "":
		t.emit("[^" + t.shorthand(strings.ToLower(char)) + "]")
	case char == "Q":
		var quoted string
		quoted, t.rest, _ = strings.Cut(t.rest, `\E`)
		t.emit(regexp.QuoteMeta(quoted))
	case t.dialect == Extended && char == "<":
		t.needsBacktracking = true
		t.emit(`\b(?=\w)`)
	case t.dialect == Extended && char == ">":
		t.needsBacktracking = true
		t.emit(`\b(?<=\w)`)
	case char >= "1" && char <= "9":
		t.needsBacktracking = true
		t.emit(`\` + char)
	default:
		t.hasWordEdge = t.hasWordEdge || t.dialect != Perl && (char == "b" || char == "B")
		t.emit(t.plainEscape(char))
	}
}

// plainEscape spells an escape that is a character or has the same meaning in both libraries.
func (t *translator) plainEscape(char string) string {
	isLetter := char >= "a" && char <= "z" || char >= "A" && char <= "Z"
	switch {
	case char == "" || isLetter && (t.dialect != Extended || strings.Contains("abBfnrtx", char)):
		if strings.Contains("pPx", char) && strings.HasPrefix(t.rest, "{") {
			name, rest, _ := strings.Cut(t.rest, "}")
			char, t.rest = char+name+"}", rest
		}
		return `\` + char
	case char == "-":
		return `\-`
	}
	return regexp.QuoteMeta(char)
}

func (t *translator) bracket() {
	if t.dialect == ICU && strings.HasPrefix(t.rest, ":") {
		if name, rest, found := strings.Cut(t.rest[1:], ":]"); found && t.members(name) != "" {
			t.emit("[" + t.members(name) + "]")
			t.rest = rest
			return
		}
	}
	if t.emit("["); t.skip("^") {
		t.emit("^")
	}
	for first, nested := true, 0; t.rest != ""; first = false {
		switch char := t.next(); {
		case char == "]" && nested > 0:
			nested--
		case char == "]" && !first:
			t.emit(char)
			return
		case char == "[" && strings.HasPrefix(t.rest, ":") && strings.Contains(t.rest, ":]"):
			var name string
			if name, t.rest, _ = strings.Cut(t.rest[1:], ":]"); t.members(name) == "" {
				t.emitEach("[:"+name+":]", `\p{`+name+"}") // for the library to refuse
			}
			t.set(t.members(name))
		case t.dialect == ICU && (char == "&" && strings.HasPrefix(t.rest, "&") || char == "[" && strings.HasPrefix(t.rest, "^") || char == "-" && strings.HasPrefix(t.rest, "-[")):
			panic(value.Errorf("mlr does not support intersections, differences or complements of sets within brackets"))
		case t.dialect == ICU && char == "[": // a set within a set adds its members
			nested++
		case char == `\` && t.dialect != Extended:
			if char = t.next(); t.shorthand(char) != "" {
				t.set(t.shorthand(char))
			} else {
				t.emit(t.plainEscape(char))
			}
		default:
			t.emit(regexp.QuoteMeta(char))
		}
	}
}

// set adds a class to open brackets. A hyphen after it is a character, not a range.
func (t *translator) set(members string) {
	if t.emit(members); t.skip("-") {
		t.emit(`\-`)
	}
}
