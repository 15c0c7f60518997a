package lang

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is flat: operators are a list that the fold arranges by precedence. Participle
// allocates for each alternative it tries, so the commonest comes first.

type expression struct {
	Head *term        `parser:"@@"`
	Tail []*operation `parser:"@@*"`
}

type operation struct {
	Op   lexer.Token `parser:"@Infix"`
	Term *term       `parser:"@@"`
}

type term struct {
	Atom     lexer.Token `parser:"( @Atom"`
	Group    *group      `parser:"| @@"`
	Prefixed *prefixed   `parser:"| @@"`
	Block    *block      `parser:"| @@"`
	Control  *control    `parser:"| @@"`
	If       *ifElse     `parser:"| @@"`
	Repeat   *repeatLoop `parser:"| @@ )"`
	Suffixes []*suffix   `parser:"@@*"`
}

type group struct {
	Open  lexer.Token `parser:"@Group"`
	Inner *expression `parser:"@@ Close"`
}

type prefixed struct {
	Op   lexer.Token `parser:"@Prefix"`
	Term *term       `parser:"@@"`
}

type block struct {
	Open       lexer.Token   `parser:"@Brace"`
	Statements []*expression `parser:"( @@ | Break )* Close"`
}

type ifElse struct {
	Keyword   lexer.Token `parser:"@If Group"`
	Condition *expression `parser:"@@ Close"`
	Then      *expression `parser:"@@"`
	Else      *expression `parser:"( Else @@ )?"`
}

// control is function, for or while. The fold checks that the header suits the keyword.
type control struct {
	Keyword lexer.Token `parser:"@Keyword Group"`
	Header  []*item     `parser:"@@*"`
	Close   lexer.Token `parser:"@Close"`
	Body    *expression `parser:"@@"`
	EndPos  lexer.Position
}

type repeatLoop struct {
	Keyword lexer.Token `parser:"@Repeat"`
	Body    *expression `parser:"@@"`
}

type suffix struct {
	Open   lexer.Token `parser:"  @Suffix"`
	Items  []*item     `parser:"  @@* Close"`
	Member lexer.Token `parser:"| @Member"`
	Name   lexer.Token `parser:"  @Atom"`
}

type item struct {
	Mark  lexer.Token `parser:"  @( Comma | ArgName )"`
	Value *expression `parser:"| @@"`
}

var grammar = sync.OnceValue(func() *participle.Parser[expression] {
	return participle.MustBuild[expression](participle.Lexer(tokenDefinition{}), participle.UseLookahead(0))
})

// tokenDefinition tells participle the token types. Tokens come from a tokenFeed.
type tokenDefinition struct{}

func (tokenDefinition) Symbols() map[string]lexer.TokenType { return tokenTypes }

func (tokenDefinition) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.ErrUnsupported
}

// tokenFeed hands tokens to participle, with each one's index in place of its offset.
type tokenFeed struct {
	tokens []token
	next   int
}

func (f *tokenFeed) Next() (lexer.Token, error) {
	f.next++
	return lexer.Token{Type: f.tokens[f.next-1].typ, Pos: lexer.Position{Offset: f.next - 1}}, nil
}
