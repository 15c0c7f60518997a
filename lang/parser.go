package lang

import (
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Parser reads a source one statement at a time, so that a script runs up to its first syntax
// error, as it does in R.
type Parser struct {
	lexer statementLexer
	// shapes holds what the grammar made of short sequences of token types. It sees nothing else of a
	// statement, so statements that differ only in their names and numbers are parsed once.
	shapes map[string]*expression
}

// The bounds on Parser.shapes.
const (
	maxShapes      = 512
	maxShapeTokens = 256
)

// NewParser returns a parser at the start of source.
func NewParser(source *Source) *Parser { return NewParserAt(source, 0, len(source.Text)) }

// NewParserAt returns a parser of the text between two offsets, such as a chunk of a document.
func NewParserAt(source *Source, start, end int) *Parser {
	return &Parser{lexer: statementLexer{scanner: scanner{source: source, text: source.Text[:end], at: start}}}
}

// Parse returns all the statements of source, or those before its first error.
func Parse(source *Source) ([]Statement, error) { return new(Parser).Parse(source) }

// Parse is like the function, and quicker for statements like those that p has read before.
func (p *Parser) Parse(source *Source) ([]Statement, error) {
	var statements []Statement
	for p.lexer.scanner = (scanner{source: source, text: source.Text}); ; {
		statement, err := p.Next()
		if errors.Is(err, io.EOF) {
			return statements, nil
		} else if err != nil {
			return statements, err
		}
		statements = append(statements, statement)
	}
}

// Next returns the next statement. The error is io.EOF or an *Error.
func (p *Parser) Next() (statement Statement, err error) {
	defer func() {
		if r := recover(); r != nil {
			syntaxError, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = syntaxError
		}
	}()
	p.lexer.statement()
	tokens := p.lexer.tokens
	if len(tokens) == 1 {
		return Statement{}, io.EOF
	}
	f := folder{source: p.lexer.source, tokens: tokens}
	node := f.expression(p.structure())
	f.checkPlaceholders()
	return Statement{Node: node, Start: tokens[0].start, End: tokens[len(tokens)-2].end}, nil
}

// structure returns the grammar's tree for the lexer's tokens. It must not be changed.
func (p *Parser) structure() *expression {
	if len(p.lexer.tokens) > maxShapeTokens {
		return p.runGrammar()
	}
	shape := make([]byte, 0, maxShapeTokens)
	for i := range p.lexer.tokens {
		shape = append(shape, byte(p.lexer.tokens[i].typ))
	}
	parsed, known := p.shapes[string(shape)]
	if !known {
		if parsed = p.runGrammar(); p.shapes == nil || len(p.shapes) == maxShapes {
			p.shapes = map[string]*expression{}
		}
		p.shapes[string(shape)] = parsed
	}
	return parsed
}

func (p *Parser) runGrammar() *expression {
	feed, err := lexer.Upgrade(&tokenFeed{tokens: p.lexer.tokens})
	if err != nil {
		panic(err)
	}
	parsed, err := grammar().ParseFromLexer(feed)
	var failure participle.Error
	if errors.As(err, &failure) {
		panic(p.explain(failure.Position().Offset))
	}
	return parsed
}

func (p *Parser) explain(index int) *Error {
	l := &p.lexer
	t := &l.tokens[index]
	err := unexpected(l.source, t)
	switch inner := l.inner(); {
	case err.Incomplete && len(l.open) > 0:
		err.Hint = fmt.Sprintf("the %s on line %d is never closed", inner.opener, Pos{l.source, inner.start}.Line())
	case index == 0 && t.text == ">":
		err.Hint = "> is R's prompt, pasted with the code: delete it from the start of the line"
	case len(l.open) == 0 && (t.text == ")" || t.text == "]" || t.text == "}") && index == 0:
		err.Hint = "no bracket is open here; an earlier one may have been closed too soon"
	case index == 0 && t.typ == tokElse:
		err.Hint = "put else on the same line as the } before it"
	case t.typ == tokStray && t.kind != Call && inner.hasArgs:
		err.Hint = "a comma or an operator may be missing before this"
	case index > 0:
		err.Hint = hintAfter(&l.tokens[index-1], t)
	}
	return err
}

// hintAfter explains an unexpected token by the one before it.
func hintAfter(previous, t *token) string {
	isName := func(t *token) bool { return t.describe() == "symbol" }
	switch written := previous.describe(); {
	case written == "'for'" || written == "'if'" || written == "'while'" || written == "'function'":
		return "what follows " + previous.text + " goes in round brackets"
	case written == "'='" && (t.text == "<" || t.text == ">"):
		return "write " + t.text + "= with the = last"
	case written == "numeric constant" && isName(t):
		return "write * to multiply; a name cannot start with a digit"
	case isName(previous) && isName(t):
		return "a name cannot hold a space, and a remark needs # before it"
	}
	return ""
}

func unexpected(source *Source, t *token) *Error {
	return &Error{
		Pos: Pos{source, t.start}, End: t.end, Message: "unexpected " + t.describe(),
		Incomplete: t.typ == lexer.EOF && t.text == "",
	}
}
