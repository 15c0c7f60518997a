package lang

import (
	"fmt"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// folder turns the grammar's flat lists into a tree.
type folder struct {
	source       *Source
	tokens       []token
	placeholders []*Node // each _ that no pipe has filled yet
}

func (f *folder) token(t lexer.Token) *token { return &f.tokens[t.Pos.Offset] }

func (f *folder) name(t *token, text string) *Node {
	return &Node{Kind: Name, Pos: Pos{f.source, t.start}, Text: text}
}

func (f *folder) call(t *token, name string, operands ...*Node) *Node {
	fn := f.name(t, name)
	n := &Node{Kind: Call, Pos: fn.Pos, Fn: fn, Args: make([]Arg, len(operands))}
	for i, operand := range operands {
		n.Args[i].Value = operand
	}
	return n
}

func failAt(n *Node, format string, args ...any) {
	panic(&Error{Pos: n.Pos, End: n.Pos.Offset + 1, Message: fmt.Sprintf(format, args...)})
}

func (f *folder) expression(e *expression) *Node {
	rest := e.Tail
	return f.climb(e.Head, &rest, 0)
}

// climb folds an operand and the operators after it that bind tighter than above.
func (f *folder) climb(first *term, rest *[]*operation, above Precedence) *Node {
	var left *Node
	if first.Prefixed != nil {
		op := f.token(first.Prefixed.Op)
		left = f.call(op, op.text, f.climb(first.Prefixed.Term, rest, PrefixPrecedence(op.text)))
	} else {
		left = f.term(first)
	}
	for previous := Precedence(0); len(*rest) > 0; {
		next := (*rest)[0]
		op := f.token(next.Op)
		level := InfixPrecedence(op.text)
		if level < above || level == above && !level.GroupsRight() {
			break
		}
		if level == PrecCompare && previous == PrecCompare {
			err := unexpected(f.source, op)
			err.Hint = "comparisons cannot be chained: write a < b & b < c"
			panic(err)
		}
		*rest = (*rest)[1:]
		left, previous = f.binary(op, left, f.climb(next.Term, rest, level)), level
	}
	return left
}

func (f *folder) binary(op *token, left, right *Node) *Node {
	switch op.text {
	case "->":
		return f.call(op, "<-", right, left)
	case "->>":
		return f.call(op, "<<-", right, left)
	case "**":
		return f.call(op, "^", left, right)
	case "|>":
		return f.pipe(left, right)
	}
	return f.call(op, op.text, left, right)
}

func (f *folder) term(t *term) *Node {
	n := f.operand(t)
	for _, s := range t.Suffixes {
		n = f.suffix(n, s)
	}
	return n
}

func (f *folder) operand(t *term) *Node {
	switch {
	case t.Group != nil:
		return f.call(f.token(t.Group.Open), "(", f.expression(t.Group.Inner))
	case t.Block != nil:
		statements := make([]*Node, len(t.Block.Statements))
		for i, statement := range t.Block.Statements {
			statements[i] = f.expression(statement)
		}
		return f.call(f.token(t.Block.Open), "{", statements...)
	case t.Control != nil:
		return f.control(t.Control)
	case t.If != nil:
		return f.ifElse(t.If)
	case t.Repeat != nil:
		return f.call(f.token(t.Repeat.Keyword), "repeat", f.expression(t.Repeat.Body))
	}
	return f.atom(f.token(t.Atom))
}

func (f *folder) atom(t *token) *Node {
	switch {
	case t.kind != Call:
		return &Node{Kind: t.kind, Pos: Pos{f.source, t.start}, Text: t.text, Number: t.number}
	case t.text == "_":
		f.placeholders = append(f.placeholders, f.name(t, "_"))
		return f.placeholders[len(f.placeholders)-1]
	}
	return f.call(t, t.text)
}

func (f *folder) suffix(n *Node, s *suffix) *Node {
	if s.Member.Type == tokMember {
		op, name := f.token(s.Member), f.token(s.Name)
		if name.kind != Name && name.kind != String {
			panic(unexpected(f.source, name))
		}
		return f.call(op, op.text, n, f.atom(name))
	}
	open, args := f.token(s.Open), f.arguments(s.Items)
	if open.text == "(" {
		if n.Kind == String {
			n.Kind = Name
		}
		return &Node{Kind: Call, Pos: n.Pos, Fn: n, Args: args}
	}
	if args == nil {
		args = []Arg{{}}
	}
	index := f.call(open, open.text, n)
	index.Args = append(index.Args, args...)
	return index
}

func (f *folder) arguments(items []*item) []Arg {
	if len(items) == 0 {
		return nil
	}
	args := make([]Arg, 1, len(items)/2+1)
	for _, it := range items {
		switch last := &args[len(args)-1]; {
		case it.Value != nil:
			f.rejectEquals(it.Value)
			last.Value = f.expression(it.Value)
		case it.Mark.Type == tokArgName:
			last.Name = f.token(it.Mark).text
		default:
			args = append(args, Arg{})
		}
	}
	return args
}

// rejectEquals refuses = as assignment in an argument or a condition.
func (f *folder) rejectEquals(e *expression) {
	for _, next := range e.Tail {
		if op := f.token(next.Op); op.text == "=" {
			err := unexpected(f.source, op)
			err.Hint = "use == to compare, or <- to assign"
			panic(err)
		}
	}
}

func (f *folder) ifElse(c *ifElse) *Node {
	f.rejectEquals(c.Condition)
	operands := []*Node{f.expression(c.Condition), f.expression(c.Then)}
	if c.Else != nil {
		operands = append(operands, f.expression(c.Else))
	}
	return f.call(f.token(c.Keyword), "if", operands...)
}

func (f *folder) control(c *control) *Node {
	keyword, header := f.token(c.Keyword), f.arguments(c.Header)
	if keyword.text == "function" || keyword.text == "\\" {
		text := f.source.Text[keyword.start:f.tokens[c.EndPos.Offset-1].end]
		formals := f.formals(header, c)
		return &Node{Kind: Function, Pos: Pos{f.source, keyword.start}, Text: text, Args: formals, Fn: f.expression(c.Body)}
	}
	if len(header) != 1 || header[0].Value == nil || (header[0].Name != "") != (keyword.text == "for") {
		panic(unexpected(f.source, f.token(c.Close)))
	}
	operands := []*Node{header[0].Value, f.expression(c.Body)}
	if keyword.text == "for" {
		operands = slices.Insert(operands, 0, f.atom(f.token(c.Header[0].Mark)))
	}
	return f.call(keyword, keyword.text, operands...)
}

func (f *folder) formals(header []Arg, c *control) []Arg {
	seen := make(map[string]bool, len(header))
	for i, arg := range header {
		switch {
		case arg.Value == nil:
			panic(unexpected(f.source, f.token(c.Close)))
		case arg.Name == "" && arg.Value.Kind != Name:
			failAt(arg.Value, "a function's arguments must be names")
		case arg.Name == "":
			header[i] = Arg{Name: arg.Value.Text}
		}
		if seen[header[i].Name] {
			failAt(arg.Value, "repeated formal argument '%s'", header[i].Name)
		}
		seen[header[i].Name] = true
	}
	return header
}
