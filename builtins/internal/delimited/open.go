package delimited

import (
	"strings"

	"mlr/builtins/internal/userfile"
)

// Open returns a scanner over text that should be a table, or raises an R error that says what the
// file really is.
func Open(name, text string, d Dialect) *Scanner {
	head := text[:min(len(text), 1<<16)]
	if userfile.Identify([]byte(head)).Name != "" {
		panic(userfile.Mismatch(name, []byte(head), "a table of text"))
	}
	s := NewScanner(name, text, d)
	if strings.Count(head, "\x00") > len(head)/4 {
		panic(s.Faultf(0, `the text is not UTF-8; give its encoding, such as fileEncoding = "UTF-16LE"`))
	}
	return s
}
