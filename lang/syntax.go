// Package lang turns R source text into syntax trees.
//
// A hand-written lexer settles everything that depends on context (newlines, prefix against
// infix, argument names), a participle grammar finds the structure of one statement at a time,
// and a fold applies operator precedence.
package lang

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Source is a named piece of program text.
type Source struct {
	Name string
	Text string
}

// Pos is a place in a Source. The zero Pos is no place.
type Pos struct {
	Source *Source
	Offset int
}

// IsKnown reports whether p points into a source.
func (p Pos) IsKnown() bool { return p.Source != nil }

// Line returns the line number, counted from 1.
func (p Pos) Line() int { return 1 + strings.Count(p.Source.Text[:p.Offset], "\n") }

// Column returns the column in characters, counted from 1.
func (p Pos) Column() int { return 1 + utf8.RuneCountInString(p.LinePrefix()) }

// LinePrefix returns the part of p's line that precedes it.
func (p Pos) LinePrefix() string {
	before := p.Source.Text[:p.Offset]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// LineText returns the whole line that holds p.
func (p Pos) LineText() string {
	rest, _, _ := strings.Cut(p.Source.Text[p.Offset:], "\n")
	return p.LinePrefix() + strings.TrimSuffix(rest, "\r")
}

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.Source.Name, p.Line(), p.Column()) }

// Kind says what a Node is.
type Kind uint8

// The kinds of node. Operators, braces and control flow are all calls, as in R.
const (
	Name      Kind = iota // Text
	Constant              // Text is TRUE, FALSE, NULL or one of the NAs
	Double                // Number
	Integer               // Number
	Imaginary             // Number
	String                // Text
	Call                  // Fn and Args
	Function              // Args are the formals, Fn is the body, Text is the source
)

// Node is one expression.
type Node struct {
	Kind   Kind
	Pos    Pos
	Text   string
	Number float64
	Fn     *Node
	Args   []Arg
}

// Arg is an argument of a call or a formal of a function. Value is nil when it is left empty.
type Arg struct {
	Name  string
	Value *Node
}

// Callee returns the name of the function that n calls, or "" if n is not a call to a name.
func (n *Node) Callee() string {
	if n != nil && n.Kind == Call && n.Fn.Kind == Name {
		return n.Fn.Text
	}
	return ""
}

// Walk visits n and, while visit returns true, the nodes below it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	n.Fn.Walk(visit)
	for _, arg := range n.Args {
		arg.Value.Walk(visit)
	}
}

// ForgetPositions detaches a tree from its source, so that errors are not placed in it.
func (n *Node) ForgetPositions() {
	n.Walk(func(part *Node) bool {
		part.Pos = Pos{}
		return true
	})
}

// Statement is a top-level expression with the extent of its text.
type Statement struct {
	*Node
	Start, End int
}

// Error is a syntax error, in R's wording.
type Error struct {
	Pos        Pos
	End        int // offset just past the offending text
	Message    string
	Hint       string // how to fix it, when the cause is clear
	Incomplete bool   // more input could make the text valid
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s", e.Pos, e.Message) }
