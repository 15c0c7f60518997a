//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// terminal is mlr running on a pseudo-terminal.
type terminal struct {
	*testing.T
	process *exec.Cmd
	file    *os.File
	output  chan string
	unread  string
}

func openTerminal(t *testing.T, home string, environment ...string) *terminal {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{T: t, process: exec.CommandContext(t.Context(), self), output: make(chan string, 1<<12)}
	term.process.Dir = home
	term.process.Env = append(environment, asCommand+"=1", "HOME="+home, "TMPDIR="+home, "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	if term.file, err = pty.StartWithSize(term.process, &pty.Winsize{Rows: 40, Cols: 100}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = term.file.Close() })
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 1<<16); ; {
			n, err := term.file.Read(buffer)
			if err != nil {
				return
			}
			term.output <- string(buffer[:n])
		}
	}()
	term.await("> ")
	return term
}

// await returns what the terminal shows up to and including text.
func (term *terminal) await(text string) string {
	term.Helper()
	for deadline := time.After(time.Minute); ; {
		if before, after, found := strings.Cut(term.unread, text); found {
			term.unread = after
			return before + text
		}
		select {
		case more, open := <-term.output:
			if term.unread += more; !open {
				term.Fatalf("it ended before showing %q:\n%q", text, term.unread)
			}
		case <-deadline:
			term.Fatalf("it never showed %q:\n%.2000q", text, term.unread)
		}
	}
}

// press types keys, and waits for each text in turn.
func (term *terminal) press(keys string, texts ...string) (shown string) {
	term.Helper()
	if _, err := term.file.WriteString(keys); err != nil {
		term.Fatal(err)
	}
	for _, text := range texts {
		shown += term.await(text)
	}
	return shown
}

const ready = "\x1b[?2004h"

// enter types keys, and waits for an answer and then the next prompt.
func (term *terminal) enter(keys, answer string) string {
	term.Helper()
	return term.press(keys, answer, ready, "> ")
}

func (term *terminal) leave() {
	term.Helper()
	if term.press("\x04"); term.process.Wait() != nil {
		term.Errorf("Ctrl-D gave %v", term.process.ProcessState)
	}
}

func TestConsoleEditing(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "survey.csv"), "a\n1\n")
	term := openTerminal(t, home, "NO_COLOR=1")
	term.enter("2 + 35\x7f\x01 1\r", "[1] 15")
	term.press("total <- sum(1, # first\r", "+ ")
	term.enter("2); total\r", "[1] 3")
	term.press("nchar(month.na\t", "month.name")
	term.enter("[1])\r", "[1] 7")
	term.press("max(cars$sp\t", "speed")
	term.press(", na.r\t", "na.rm = ")
	term.enter("TRUE)\r", "[1] 25")
	term.press("file.exists('sur\t", "survey.csv")
	term.enter("')\r", "[1] TRUE")
	term.enter("\x1b[200~f <- function() {\r\n\t\t40 +\r\n\t\t2\r\n}\r\nf()\r\n\x1b[201~", "[1] 42")
	term.press("toupper(readline('Name? '))\r", ready, "Name? ")
	term.enter("ada\r", `"ADA"`)
	term.leave()

	if info, err := os.Stat(filepath.Join(home, ".mlr_history")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history file: %v, %v", info, err)
	}
	term = openTerminal(t, home)
	term.press("\x12total <-", "first")
	term.enter("\r", "[1] 3")
	term.enter("TRUE\r", "\x1b[36mTRUE\x1b[0m")
}

func TestConsoleSurvives(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, t.TempDir(), "NO_COLOR=1")
	term.press("kept <- 7; for (i in 1:1e9) Sys.sleep(0.01)\r", "of 1000000000")
	term.enter("\x03", "Interrupted")
	term.enter("f <- function() f(); f()\r", "nested too deeply")
	term.press("c(1,\r", "+ ")
	term.enter("\x03", "^C")
	term.enter("kept * 6\r", "[1] 42")
	term.leave()
}

func TestConsolePlots(t *testing.T) {
	t.Parallel()
	for setting, sign := range map[string]string{"TERM=xterm": "plot001.png", "TERM=xterm-kitty": "\x1b_Ga=T,f=100", "TERM_PROGRAM=iTerm.app": "\x1b]1337;File="} {
		term := openTerminal(t, t.TempDir(), setting)
		term.enter("plot(cars)\r", sign)
		term.leave()
	}
}
