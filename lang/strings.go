package lang

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func (s *scanner) failUnclosed(start int) {
	panic(&Error{
		Pos: Pos{s.source, start}, End: start + 1, Message: "unexpected INCOMPLETE_STRING",
		Hint: "the quote that opens here is never closed", Incomplete: true,
	})
}

// quoted reads a string or a backticked name and decodes its escapes.
func (s *scanner) quoted() string {
	start, quote := s.at, s.text[s.at]
	var text []byte
	for s.at++; s.at < len(s.text); {
		b := s.text[s.at]
		s.at++
		switch {
		case b == quote:
			return string(text)
		case b == 0:
			s.fail(s.at-1, "nul character not allowed", "")
		case b == '\\' && s.at < len(s.text):
			text = s.escape(text)
		case b != '\r' || s.peek(0) != '\n':
			text = append(text, b)
		}
	}
	s.failUnclosed(start)
	return ""
}

const backslashHint = `write / or \\ for each backslash in a path or pattern`

// escape appends the character whose escape starts just after a backslash.
func (s *scanner) escape(text []byte) []byte {
	start, b := s.at-1, s.text[s.at]
	if i := strings.IndexByte("abfnrtv\\\"'` \n", b); i >= 0 {
		s.at++
		return append(text, "\a\b\f\n\r\t\v\\\"'` \n"[i])
	}
	switch {
	case '0' <= b && b <= '7':
		return append(text, byte(s.code(start, "01234567", 8, 3)))
	case s.skipOne("x"):
		return append(text, byte(s.code(start, hexDigits, 16, 2)))
	case b|0x20 == 'u':
		r := s.unicodeEscape(start)
		if utf16.IsSurrogate(r) && strings.HasPrefix(s.text[s.at:], `\u`) {
			s.at++
			r = utf16.DecodeRune(r, s.unicodeEscape(start))
		}
		return utf8.AppendRune(text, r)
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	s.fail(start, fmt.Sprintf(`'\%c' is an unrecognized escape in character string`, r), backslashHint)
	return nil
}

func (s *scanner) unicodeEscape(start int) rune {
	most := 4
	if s.peek(0) == 'U' {
		most = 8
	}
	s.at++
	braced := s.skipOne("{")
	r := s.code(start, hexDigits, 16, most)
	if braced && !s.skipOne("}") {
		s.fail(start, `invalid \u{xxxx} sequence`, "")
	}
	return r
}

// code reads the number in a numeric escape.
func (s *scanner) code(start int, digits string, base, most int) rune {
	first := s.at
	s.at = first + min(s.skipWhile(digits), most)
	code, err := strconv.ParseUint(s.text[first:s.at], base, 32)
	if err != nil {
		s.fail(start, fmt.Sprintf("'%s' used without hex digits in character string", s.text[start:start+2]), backslashHint)
	}
	if code == 0 {
		s.fail(start, "nul character not allowed", "")
	}
	return rune(code)
}

// rawString reads r"(...)" and its variants.
func (s *scanner) rawString() string {
	start, quote := s.at, s.text[s.at+1:s.at+2]
	s.at += 2
	dashes := strings.Repeat("-", s.skipWhile("-"))
	bracket := strings.IndexByte("([{", s.peek(0))
	if bracket < 0 {
		s.fail(start, "malformed raw string literal", "")
	}
	closer := ")]}"[bracket:bracket+1] + dashes + quote
	text, _, closed := strings.Cut(s.text[s.at+1:], closer)
	if !closed {
		s.failUnclosed(start)
	}
	s.at += 1 + len(text) + len(closer)
	return text
}
