package lang

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner cuts text into tokens without regard to their context. Every token but an atom has
// the kind Call.
type scanner struct {
	source *Source
	text   string
	at     int
}

func (s *scanner) fail(start int, message, hint string) {
	panic(&Error{Pos: Pos{s.source, start}, End: max(s.at, start+1), Message: message, Hint: hint})
}

// skipBlanks passes over spaces and comments, but not newlines.
func (s *scanner) skipBlanks() {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		switch {
		case r == '#':
			size = strings.IndexByte(s.text[s.at:], '\n')
			if size < 0 {
				size = len(s.text) - s.at
			}
		case r == '\n' || !unicode.IsSpace(r) && r != '\uFEFF':
			return
		}
		s.at += size
	}
}

func (s *scanner) skipBlankLines() {
	for s.skipBlanks(); s.peek(0) == '\n'; s.skipBlanks() {
		s.at++
	}
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

// scan returns the token at the current place, which must not be the end.
func (s *scanner) scan() token {
	t := token{start: s.at, kind: Call}
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	switch {
	case isDigit(s.peek(0)) || r == '.' && isDigit(s.peek(1)):
		t.kind, t.number = s.number()
	case (r == 'r' || r == 'R') && (s.peek(1) == '"' || s.peek(1) == '\''):
		t.kind, t.text = String, s.rawString()
	case r == '"' || r == '\'':
		t.kind, t.text = String, s.quoted()
	case r == '`':
		if t.kind, t.text = Name, s.quoted(); t.text == "" {
			s.fail(t.start, "attempt to use zero-length variable name", "")
		}
	case r == '.' || unicode.IsLetter(r):
		t.kind, t.text = s.word()
	default:
		t.text = s.punctuation()
	}
	t.end = s.at
	return t
}

func (s *scanner) peekWord() string {
	rest := s.text[s.at:]
	if end := strings.IndexFunc(rest, func(r rune) bool { return !isNamePart(r) }); end >= 0 {
		return rest[:end]
	}
	return rest
}

func (s *scanner) word() (Kind, string) {
	word := s.peekWord()
	s.at += len(word)
	switch {
	case isKeyword(word):
		return Call, word
	case isConstantWord(word):
		return Constant, word
	}
	return Name, word
}

func (s *scanner) skipWhile(chars string) int {
	start := s.at
	for s.at < len(s.text) && strings.IndexByte(chars, s.text[s.at]) >= 0 {
		s.at++
	}
	return s.at - start
}

func (s *scanner) skipOne(chars string) bool {
	found := s.at < len(s.text) && strings.IndexByte(chars, s.text[s.at]) >= 0
	if found {
		s.at++
	}
	return found
}

const (
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
)

func (s *scanner) number() (Kind, float64) {
	start, digits, exponent, noExponent := s.at, decimalDigits, "eE", ""
	if s.peek(0) == '0' && s.peek(1)|0x20 == 'x' {
		s.at += 2
		digits, exponent, noExponent = hexDigits, "pP", "p0"
	}
	count := s.skipWhile(digits)
	if s.skipOne(".") {
		count += s.skipWhile(digits)
	}
	if s.skipOne(exponent) {
		s.skipOne("+-")
		count, noExponent = min(count, s.skipWhile(decimalDigits)), ""
	}
	if count == 0 {
		s.fail(start, "unexpected input", "")
	}
	// The only error left is overflow, which gives the infinity that R reads.
	x, _ := strconv.ParseFloat(s.text[start:s.at]+noExponent, 64)
	switch {
	case s.skipOne("i"):
		return Imaginary, x
	case s.skipOne("L") && x == float64(int32(x)):
		return Integer, x
	}
	return Double, x
}

var longOperators = []string{"<<-", "->>", ":::", "<-", "->", "<=", ">=", "==", "!=", "&&", "||", "|>", "::", ":=", "**", "[["}

var lookalikes = map[rune]string{
	'“': `"`, '”': `"`, '„': `"`, '‘': "'", '’': "'", '−': "-", '–': "-", '—': "-", '×': "*", '∗': "*",
	'∼': "~", '˜': "~", '←': "<-", '≤': "<=", '≥': ">=", '≠': "!=", '（': "(", '）': ")", '，': ",", '…': "...",
}

func (s *scanner) punctuation() string {
	start, rest := s.at, s.text[s.at:]
	for _, op := range longOperators {
		if op[0] == rest[0] && strings.HasPrefix(rest, op) {
			s.at += len(op)
			return op
		}
	}
	if rest[0] == '%' {
		if end := strings.IndexAny(rest[1:], "%\n"); end >= 0 && rest[1+end] == '%' {
			s.at += end + 2
			return rest[:end+2]
		}
		s.fail(start, "unexpected input", "the remainder operator is %%, and other operators need a closing %")
	}
	if s.skipOne("+-*/^<>=!&|~?:$@(){}[],;\n\\") || rest[0] == '_' && s.peekWord() == "_" && s.skipOne("_") {
		return rest[:1]
	}
	r, size := utf8.DecodeRuneInString(rest)
	s.at += size
	s.fail(start, "unexpected input", strayCharacterHint(r))
	return ""
}

func strayCharacterHint(r rune) string {
	if plain, ok := lookalikes[r]; ok {
		return fmt.Sprintf("%c (%U) is a typographic character: type %s instead", r, r, plain)
	}
	switch r {
	case utf8.RuneError:
		return "the file is not UTF-8 text: save it again with the UTF-8 encoding"
	case '_':
		return "a name cannot start with _ unless it is in backticks"
	}
	return fmt.Sprintf("the character %q (%U) cannot appear outside a string or comment", r, r)
}
