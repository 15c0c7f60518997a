// Package delimited reads tables from text: it splits records into fields, works out the layout of
// a file as a person saved it, and collects columns.
package delimited

import (
	"strconv"
	"strings"

	"mlr/runtime/value"
)

// Dialect says how a text is divided into fields.
type Dialect struct {
	Sep       byte // 0 for any run of spaces and tabs
	Quotes    string
	Comment   byte // 0 for none
	Strip     bool // drop spaces around a field that is not quoted
	KeepBlank bool // an empty line is a record
	Escapes   bool // a backslash starts one of C's escapes

	// With EdgeQuotes, only a quote at the start of a field is special. With Lenient, one later in
	// the field is not special where it seems to be an apostrophe or an inch mark.
	EdgeQuotes, Lenient bool
}

// Scanner yields the records of a text whose lines end in newlines.
type Scanner struct {
	Dialect
	Name   string   // of the file, for messages
	Fields []string // of the latest record, until the next
	Start  int      // the offset of the latest record
	Offset int      // of the text not yet read

	text    string
	special [256]bool
	buffer  []byte
	fault   *value.Fault
}

// NewScanner returns a scanner at the start of text.
func NewScanner(name, text string, d Dialect) *Scanner {
	s := &Scanner{Dialect: d, Name: name, text: text}
	for _, b := range []byte(d.Quotes + "\n") {
		s.special[b] = true
	}
	s.special[d.Sep], s.special[d.Comment], s.special[0] = true, true, true
	s.special['\\'] = s.special['\\'] || d.Escapes
	if d.Sep == 0 {
		s.special[' '], s.special['\t'] = true, true
	}
	return s
}

// Fork returns a scanner at the same place, with another dialect.
func (s *Scanner) Fork(d Dialect) *Scanner {
	fork := NewScanner(s.Name, s.text, d)
	fork.Offset = s.Offset
	return fork
}

// LineAt returns the line, counted from 1, that an offset is in.
func (s *Scanner) LineAt(offset int) int { return 1 + strings.Count(s.text[:offset], "\n") }

// Faultf returns an error that names the file and the line of an offset.
func (s *Scanner) Faultf(offset int, layout string, args ...any) *value.Fault {
	return value.Errorf("'%s', line %d: "+layout, append([]any{s.Name, s.LineAt(offset)}, args...)...)
}

// SkipLines passes over n lines, whatever they hold.
func (s *Scanner) SkipLines(n int) {
	for ; n > 0 && s.Offset < len(s.text); n-- {
		s.Offset = min(s.lineEnd(s.Offset)+1, len(s.text))
	}
}

func (s *Scanner) lineEnd(from int) int {
	if i := strings.IndexByte(s.text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(s.text)
}

// Next reads a record, and reports whether there was one. It raises an R error for a quote that
// is never closed.
func (s *Scanner) Next() bool {
	found := s.try()
	if s.fault != nil {
		panic(s.fault)
	}
	return found
}

// try is Next, except that it reports false at a fault.
func (s *Scanner) try() bool {
	for s.Offset < len(s.text) && s.fault == nil {
		s.Start, s.Fields = s.Offset, s.Fields[:0]
		if s.Sep == 0 {
			s.spacedRecord()
		} else {
			s.separatedRecord()
		}
		isBlank := len(s.Fields) == 0 || s.Sep != 0 && len(s.Fields) == 1 && s.Fields[0] == ""
		if s.Offset = min(s.lineEnd(s.Offset)+1, len(s.text)); !isBlank || s.KeepBlank && (s.Comment == 0 || s.text[s.Start] != s.Comment) {
			return s.fault == nil
		}
	}
	return false
}

func (s *Scanner) separatedRecord() {
	text := s.text
	for at := s.Offset; ; at++ {
		start := at
		for at < len(text) && !s.special[text[at]] {
			at++
		}
		field := text[start:at]
		if at < len(text) && text[at] != s.Sep && text[at] != '\n' {
			field, at = s.complexField(start)
		} else if s.Strip {
			field = strings.Trim(field, " \t")
		}
		if s.Fields = append(s.Fields, field); at == len(text) || text[at] != s.Sep || s.Sep == '\n' {
			s.Offset = at
			return
		}
	}
}

func (s *Scanner) endsField(at int) bool {
	if at >= len(s.text) {
		return true
	}
	b := s.text[at]
	return b == '\n' || b != 0 && (b == s.Sep || b == s.Comment) || s.Sep == 0 && (b == ' ' || b == '\t')
}

func (s *Scanner) isQuote(b byte) bool { return s.special[b] && strings.IndexByte(s.Quotes, b) >= 0 }

// complexField reads a field that has quotes or escapes, and returns it with the offset after it.
func (s *Scanner) complexField(start int) (string, int) {
	text, at := s.text, start
	if s.isQuote(text[at]) && !s.Escapes {
		if n := strings.IndexByte(text[at+1:], text[at]); n >= 0 && s.endsField(at+n+2) {
			if field := text[at+1 : at+1+n]; strings.IndexByte(field, 0) < 0 && (s.Sep != 0 || strings.IndexByte(field, '\\') < 0) {
				return field, at + n + 2
			}
		}
	}
	s.buffer = s.buffer[:0]
	kept, atEdge := 0, true // Strip leaves the buffer's first kept bytes alone
	for !s.endsField(at) {
		isSpace := text[at] == ' ' || text[at] == '\t'
		switch {
		case s.isQuote(text[at]) && (atEdge || s.opensInside(at)):
			at = s.quoted(at)
		case isSpace && atEdge && s.Strip:
			at++
		default:
			at = s.character(at)
		}
		if atEdge = atEdge && isSpace; !isSpace || !s.Strip {
			kept = len(s.buffer)
		}
	}
	return string(s.buffer[:kept]), at
}

// opensInside reports whether a quote in the middle of a field starts a quoted part.
func (s *Scanner) opensInside(at int) bool {
	if s.Sep == 0 || s.EdgeQuotes || !s.Lenient {
		return s.Sep != 0 && !s.EdgeQuotes
	}
	before := s.text[at-1]
	if before >= 0x80 || before >= '0' && before <= '9' || before|0x20 >= 'a' && before|0x20 <= 'z' {
		return false
	}
	n := strings.IndexAny(s.text[at+1:], s.text[at:at+1]+"\n")
	return n >= 0 && s.text[at+1+n] != '\n'
}

// character moves one character to the buffer. No R string may hold a NUL.
func (s *Scanner) character(at int) int {
	if s.Escapes && s.text[at] == '\\' && at+1 < len(s.text) {
		r, _, rest, err := strconv.UnquoteChar(s.text[at:], 0)
		if err != nil || r == 0 || r > 0xff {
			return s.plain(at + 1)
		}
		s.buffer = append(s.buffer, byte(r))
		return len(s.text) - len(rest)
	}
	return s.plain(at)
}

func (s *Scanner) plain(at int) int {
	if s.text[at] != 0 {
		s.buffer = append(s.buffer, s.text[at])
	}
	return at + 1
}

// quoted moves a quoted part to the buffer, and returns the offset after its closing quote.
func (s *Scanner) quoted(open int) int {
	text, quote, spansLines := s.text, s.text[open], false
	for at := open + 1; at < len(text); {
		followsQuote := at+1 < len(text) && text[at+1] == quote
		switch {
		case followsQuote && (s.Sep == 0 && text[at] == '\\' || s.Sep != 0 && text[at] == quote):
			at = s.plain(at + 1)
		case s.Sep == 0 && !s.Escapes && strings.HasPrefix(text[at:], `\\`):
			at = s.plain(s.plain(at))
		case text[at] != quote:
			spansLines = spansLines || text[at] == '\n'
			at = s.character(at)
		case spansLines && !s.endsField(len(text)-len(strings.TrimLeft(text[at+1:], " "))) && !s.endsField(at+1):
			at = len(text) // this quote opens some later field
		default:
			return at + 1
		}
	}
	s.fault = s.Faultf(open, "a quote (%c) opens here and is never closed", quote).
		WithHint(`Close it in the file, or give quote = "" if quotes are ordinary characters there.`)
	return len(text)
}

func (s *Scanner) spacedRecord() {
	text, at := s.text, s.Offset
	for {
		for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
			at++
		}
		if s.endsField(at) {
			s.Offset = at
			return
		}
		start := at
		for at < len(text) && !s.special[text[at]] {
			at++
		}
		field := text[start:at]
		if !s.endsField(at) {
			field, at = s.complexField(start)
		}
		s.Fields = append(s.Fields, field)
	}
}

// Record is the fields of one record, with its offset.
type Record struct {
	Fields []string
	Start  int
}

// Peek returns up to n records, as far as the first fault, and leaves the scanner where it is.
func (s *Scanner) Peek(n int) []Record {
	var records []Record
	for fork := s.Fork(s.Dialect); len(records) < n && fork.try(); {
		records = append(records, Record{append([]string(nil), fork.Fields...), fork.Start})
	}
	return records
}

// Filled returns the number of fields up to the last that is not blank.
func Filled(fields []string) int {
	n := len(fields)
	for n > 0 && strings.TrimSpace(fields[n-1]) == "" {
		n--
	}
	return n
}
