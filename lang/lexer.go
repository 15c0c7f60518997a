package lang

import (
	"github.com/alecthomas/participle/v2/lexer"
)

// MaxNesting bounds the depth of a syntax tree: brackets and chained operators together.
// A Go stack overflow cannot be caught, so it has to be prevented here.
const MaxNesting = 5000

type bracket struct {
	opener  string
	start   int
	keyword string // set on the parentheses that follow if, for, while or function
	hasArgs bool   // commas and argument names are allowed
	depth   int    // nesting outside the bracket
}

// statementLexer gives the tokens of one statement their types, from their context.
type statementLexer struct {
	scanner
	tokens       []token
	open         []bracket
	afterOperand bool
	depth        int
}

func (l *statementLexer) inner() bracket {
	if len(l.open) == 0 {
		return bracket{}
	}
	return l.open[len(l.open)-1]
}

func (l *statementLexer) previous() token {
	if len(l.tokens) == 0 {
		return token{}
	}
	return l.tokens[len(l.tokens)-1]
}

// statement reads tokens through the end of the next statement, or the first stray token.
func (l *statementLexer) statement() {
	l.tokens, l.open, l.afterOperand, l.depth = l.tokens[:0], l.open[:0], false, 0
	for l.previous().typ != lexer.EOF {
		l.skipBlanks()
		if l.at == len(l.text) || l.previous().typ == tokStray {
			l.tokens = append(l.tokens, token{typ: lexer.EOF, kind: Call, start: l.at, end: l.at})
			return
		}
		t := l.scan()
		if t.kind == Call && t.text == "\n" && !l.newlineEndsExpression() {
			continue
		}
		t.typ = l.classify(&t)
		l.afterOperand = t.typ == tokAtom || t.typ == tokClose && l.afterOperand
		l.tokens = append(l.tokens, t)
		l.countNesting(t)
	}
}

func (l *statementLexer) countNesting(t token) {
	switch t.typ {
	case tokComma, tokBreak:
		l.depth = l.inner().depth + 1
	case tokAtom, tokClose, tokArgName, tokElse:
	default:
		if l.depth++; l.depth > MaxNesting {
			l.fail(t.start, "expression is nested too deeply", "")
		}
	}
}

func (l *statementLexer) newlineEndsExpression() bool {
	if !l.afterOperand || len(l.open) == 0 {
		return l.afterOperand
	}
	if l.inner().opener != "{" {
		return false
	}
	ahead := l.scanner
	ahead.skipBlankLines()
	if ahead.peekWord() == "else" {
		l.at = ahead.at
		return false
	}
	return true
}

// only returns typ if the token is allowed here.
func only(allowed bool, typ lexer.TokenType) lexer.TokenType {
	if allowed {
		return typ
	}
	return tokStray
}

func (l *statementLexer) classify(t *token) lexer.TokenType {
	if t.kind != Call {
		return l.classifyAtom(t)
	}
	switch t.text {
	case "(", "[", "[[", "{":
		return l.classifyOpener(t)
	case ")", "]", "}":
		return l.classifyCloser(t)
	case "\n", ";":
		if len(l.open) == 0 {
			return only(len(l.tokens) > 0, lexer.EOF)
		}
		return only(l.inner().opener == "{", tokBreak)
	case ",":
		return only(l.inner().hasArgs, tokComma)
	case "break", "next", "_":
		return only(!l.afterOperand, tokAtom)
	case "if":
		return only(!l.afterOperand, tokIf)
	case "function", "\\", "for", "while":
		return only(!l.afterOperand, tokKeyword)
	case "repeat":
		return only(!l.afterOperand, tokRepeat)
	case "else":
		return tokElse
	case "in":
		return tokStray
	case "$", "@", "::", ":::":
		return tokMember
	case "!":
		return only(!l.afterOperand, tokPrefix)
	case "+", "-", "~", "?":
		if !l.afterOperand {
			return tokPrefix
		}
	}
	return tokInfix
}

// classifyAtom joins an argument's name to its =, and a loop variable to its in.
func (l *statementLexer) classifyAtom(t *token) lexer.TokenType {
	inner, previous := l.inner(), l.previous()
	startsItem := previous.typ == tokComma || len(l.open) > 0 && previous.start == inner.start
	if !startsItem {
		return only(!l.afterOperand, tokAtom)
	}
	ahead := l.scanner
	ahead.skipBlankLines()
	canName := t.kind == Name || t.kind == String || t.text == "NULL"
	switch {
	case inner.hasArgs && canName && ahead.peek(0) == '=' && ahead.peek(1) != '=':
		l.at = ahead.at + 1
	case inner.keyword == "for" && t.kind == Name && ahead.peekWord() == "in":
		l.at = ahead.at + 2
	default:
		return tokAtom
	}
	return tokArgName
}

func (l *statementLexer) classifyOpener(t *token) lexer.TokenType {
	b, typ := bracket{opener: t.text, start: t.start, depth: l.depth}, tokStray
	switch {
	case t.text == "{":
		typ = only(!l.afterOperand, tokBrace)
	case l.afterOperand:
		typ, b.hasArgs = tokSuffix, true
	case t.text == "(":
		typ = tokGroup
		if previous := l.previous(); previous.typ == tokKeyword || previous.typ == tokIf {
			b.keyword = previous.text
			b.hasArgs = b.keyword == "function" || b.keyword == "\\"
		}
	}
	l.open = append(l.open, b)
	return typ
}

var closers = map[string]string{"(": ")", "[": "]", "[[": "]", "{": "}"}

func (l *statementLexer) classifyCloser(t *token) lexer.TokenType {
	b := l.inner()
	if closers[b.opener] != t.text {
		return tokStray
	}
	if b.opener == "[[" {
		if l.skipBlankLines(); l.at == len(l.text) {
			*t = token{kind: Call, start: l.at, end: l.at}
			return lexer.EOF
		}
		if *t = l.scan(); t.kind != Call || t.text != "]" {
			return tokStray
		}
	}
	l.open, l.depth = l.open[:len(l.open)-1], b.depth+1
	l.afterOperand = b.keyword == ""
	return tokClose
}
