// Package console is the interactive prompt.
package console

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/chzyer/readline"

	"mlr/lang"
	rt "mlr/runtime"
)

type console struct {
	in      *rt.Interp
	editor  *readline.Instance
	history history
	viewer  *viewer
	typed   []byte // the rest of a line that R code is reading
}

// Run reads and evaluates until the user leaves. With showPlots, plots appear in the terminal.
func Run(in *rt.Interp, version string, showPlots bool) (err error) {
	keys := &pasteFilter{source: os.Stdin}
	config := &readline.Config{
		Stdin: readline.NewCancelableStdin(keys), AutoComplete: completer{in}, HistoryLimit: historyLength,
		DisableAutoSaveHistory: true, HistorySearchFold: true, InterruptPrompt: "^C", EOFPrompt: "\n",
	}
	if os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		config.Painter = painter{keys}
	}
	c := &console{in: in, history: openHistory()}
	if c.editor, err = readline.NewEx(config); err != nil {
		return err
	}
	defer func() { _ = c.editor.Close() }() // it only restores the terminal
	for _, entry := range c.history.entries {
		_ = c.editor.SaveHistory(entry) // it has no file, so it cannot fail
	}
	if in.Stdin = c; showPlots {
		c.viewer = newViewer(in)
	}
	in.PrintErr(fmt.Sprintf("mlr %s. Type ?name for help, and q() or Ctrl-D to leave.\n", version))
	return c.loop()
}

func (c *console) loop() error {
	for {
		text, err := c.readEntry()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil || strings.TrimSpace(text) == "" {
			continue
		}
		_ = c.editor.SaveHistory(c.history.add(text))
		c.in.ForgetInterrupt()
		switch err = c.in.RunSource(&lang.Source{Name: "<console>", Text: text}); {
		case errors.As(err, new(rt.Exit)):
			return err
		case errors.Is(err, rt.ErrInterrupted):
			c.in.PrintErr("\nInterrupted.\n")
		case err != nil:
			c.in.PrintErr(c.in.Describe(err))
		}
		c.viewer.show()
	}
}

// readEntry reads lines until they are complete code, or wrong.
func (c *console) readEntry() (string, error) {
	var lines []string
	for prompt := "prompt"; ; prompt = "continue" {
		line, err := c.readLine(rt.NameOf(c.in.Option(prompt)))
		if err != nil {
			return "", err
		}
		lines = append(lines, strings.ReplaceAll(line, lineBreakMark, "\n"))
		text := strings.Join(lines, "\n")
		_, err = lang.Parse(&lang.Source{Text: text})
		if syntax := (*lang.Error)(nil); !errors.As(err, &syntax) || !syntax.Incomplete {
			return text, nil
		}
	}
}

func (c *console) readLine(prompt string) (string, error) {
	// The editor clears the line that it starts on, so unfinished output becomes part of the prompt.
	c.editor.SetPrompt(c.in.TakeUnfinishedLine() + prompt)
	if runtime.GOOS != "windows" {
		c.in.PrintErr(bracketedPasteOn)
		defer c.in.PrintErr(bracketedPasteOff)
	}
	return c.editor.Readline()
}

// Read lets R code read what the user types.
func (c *console) Read(buffer []byte) (int, error) {
	if len(c.typed) == 0 {
		line, err := c.readLine("")
		if errors.Is(err, readline.ErrInterrupt) {
			c.in.Interrupt()
		} else if err != nil {
			return 0, err
		}
		c.typed = []byte(line + "\n")
	}
	n := copy(buffer, c.typed)
	c.typed = c.typed[n:]
	return n, nil
}

// painter colours the line. Only the basic colours are safe on Windows.
type painter struct{ keys *pasteFilter }

var roleColours = [...]string{lang.Keyword: "35", lang.Literal: "36", lang.Quoted: "32", lang.Comment: "33", lang.Called: "1"}

// longestPainted bounds the cost of painting, which is paid for every key.
const longestPainted = 300

func (p painter) Paint(line []rune, _ int) []rune {
	if len(line) > longestPainted || p.keys.busy.Load() {
		return line
	}
	var out strings.Builder
	for _, span := range lang.Spans(string(line)) {
		if span.Role == lang.Plain {
			out.WriteString(span.Text)
		} else {
			out.WriteString("\x1b[" + roleColours[span.Role] + "m" + span.Text + "\x1b[0m")
		}
	}
	return []rune(out.String())
}
