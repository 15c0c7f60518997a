package lang

import "strings"

// Role is what a piece of text is, for colouring it.
type Role uint8

// The roles.
const (
	Plain Role = iota
	Keyword
	Literal
	Quoted
	Comment
	Called
)

// Span is a piece of text with one role.
type Span struct {
	Text string
	Role Role
}

// Spans cuts any text, valid or not, into pieces that join up to it again.
func Spans(text string) []Span {
	var spans []Span
	for s := (scanner{source: &Source{Text: text}, text: text}); s.at < len(text); {
		start := s.at
		role := s.nextRole()
		spans = append(spans, Span{text[start:s.at], role})
	}
	return spans
}

func (s *scanner) nextRole() (role Role) {
	start := s.at
	if s.skipBlanks(); s.at > start {
		if comment := strings.IndexByte(s.text[start:s.at], '#'); comment == 0 {
			return Comment
		} else if comment > 0 {
			s.at = start + comment
		}
		return Plain
	}
	defer func() {
		if failure, ok := recover().(*Error); ok && failure.Incomplete {
			s.at, role = len(s.text), Quoted
		}
		s.at = max(s.at, start+1)
	}()
	switch t := s.scan(); {
	case t.kind == String:
		return Quoted
	case t.kind == Name && s.peek(0) == '(':
		return Called
	case t.kind == Call && isKeyword(t.text):
		return Keyword
	case t.kind != Call && t.kind != Name:
		return Literal
	}
	return Plain
}
