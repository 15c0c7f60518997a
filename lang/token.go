package lang

import (
	"strings"
	"unicode"

	"github.com/alecthomas/participle/v2/lexer"
)

// There is one token type for each decision that the grammar makes.
const (
	tokAtom lexer.TokenType = iota + 1
	tokInfix
	tokPrefix
	tokMember  // $ @ :: :::
	tokGroup   // ( that starts an operand or follows a keyword
	tokBrace   // {
	tokSuffix  // ( [ [[ after an operand
	tokClose   // ) ] ]] }
	tokComma   // between arguments
	tokBreak   // newline or ; inside braces
	tokArgName // a name with its =
	tokKeyword // function, for, while
	tokIf
	tokRepeat
	tokElse
	tokStray // valid nowhere, so that the grammar blames it
)

var tokenTypes = map[string]lexer.TokenType{
	"EOF": lexer.EOF, "Atom": tokAtom, "Infix": tokInfix, "Prefix": tokPrefix, "Member": tokMember,
	"Group": tokGroup, "Brace": tokBrace, "Suffix": tokSuffix, "Close": tokClose, "Comma": tokComma,
	"Break": tokBreak, "ArgName": tokArgName, "Keyword": tokKeyword, "If": tokIf, "Repeat": tokRepeat, "Else": tokElse,
}

type token struct {
	typ        lexer.TokenType
	start, end int
	text       string // the operator or keyword, or an atom's decoded text
	kind       Kind   // of an atom
	number     float64
}

var tokenDescriptions = map[string]string{
	"<-": "assignment", "<<-": "assignment", ":=": "assignment", "->>": "'->'", "**": "'^'", "\n": "end of line", "]]": "']'",
}

// describe names a token as R's syntax errors do.
func (t *token) describe() string {
	switch {
	case t.typ == lexer.EOF && t.text == "":
		return "end of input"
	case t.kind == String:
		return "string constant"
	case t.text == "NULL" && t.kind == Constant:
		return "'NULL'"
	case t.kind == Name:
		return "symbol"
	case t.kind != Call:
		return "numeric constant"
	case t.text[0] == '%':
		return "SPECIAL"
	}
	if description, ok := tokenDescriptions[t.text]; ok {
		return description
	}
	return "'" + t.text + "'"
}

func isConstantWord(word string) bool {
	switch word {
	case "TRUE", "FALSE", "NULL", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_", "Inf", "NaN":
		return true
	}
	return false
}

func isKeyword(word string) bool {
	switch word {
	case "function", "if", "else", "for", "in", "while", "repeat", "break", "next":
		return true
	}
	return false
}

// IsReserved reports whether word is one of R's reserved words.
func IsReserved(word string) bool { return isKeyword(word) || isConstantWord(word) }

func isNamePart(r rune) bool {
	return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsSyntacticName reports whether name can be written without backticks.
func IsSyntacticName(name string) bool {
	for i, r := range name {
		if !isNamePart(r) || i == 0 && r != '.' && !unicode.IsLetter(r) {
			return false
		}
	}
	afterDot := strings.TrimPrefix(name, ".")
	return name != "" && (afterDot == "" || !isDigit(afterDot[0])) && !IsReserved(name)
}
