package console

import (
	"os"
	"path/filepath"
	"strings"
)

const historyLength = 1000

// lineBreakMark stands for a newline in a recalled entry, and in the history file, which has one
// entry on each line. The editor cannot show a real one.
const lineBreakMark = "↵"

// history is kept in a file that only the user can read. The console works without it.
type history struct {
	path    string
	entries []string
}

func openHistory() history {
	home, err := os.UserHomeDir()
	if err != nil {
		return history{}
	}
	h := history{path: filepath.Join(home, ".mlr_history")}
	text, _ := os.ReadFile(h.path)
	h.entries = strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	h.entries = h.entries[max(0, len(h.entries)-historyLength):]
	return h
}

// add records an entry, and returns it as one line.
func (h history) add(text string) string {
	entry := strings.ReplaceAll(text, "\n", lineBreakMark)
	if file, err := os.OpenFile(h.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.WriteString(entry + "\n")
		_ = file.Close()
	}
	return entry
}
