// Command mlr runs statistics labs written in R.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"mlr/builtins"
	"mlr/builtins/utils/help"
	rt "mlr/runtime"
	"mlr/runtime/heap"
)

// version is set by the release build.
var version = "0.1.0"

const usage = `mlr runs statistics labs written in R.

Usage:
  mlr                         open the console, or run piped input as a script
  mlr FILE [ARGS]             run a script (.mlr, .R) or the chunks of a document (.Rmd, .qmd)
  mlr -e EXPR [ARGS]          run an expression
  mlr check [--json] PATH...  list what would stop a lab, without running it
  mlr render FILE [-o OUT]    turn a document or script into one HTML page
  mlr help [TOPIC]            describe a function, data set or package

Options, before FILE:
  --plots DIR    write plots as numbered PNG files in DIR, not to Rplots.pdf
  --seed N       start with set.seed(N)
  --echo         print each statement before its output
  --keep-going   carry on after an error, and still exit with status 1
  --quiet        no hints, notes or progress bars
  --version      print the version
  --help         print this text
`

// Exit statuses.
const (
	success  = 0
	failure  = 1
	badUsage = 2
)

// streams are the process's standard files, or a test's.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	heap.Tune()
	os.Exit(run(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

func run(args []string, s streams) int {
	if len(args) > 0 {
		switch args[0] {
		case "check":
			return checkCommand(args[1:], s)
		case "render":
			return renderCommand(args[1:], s)
		case "help":
			return helpCommand(args[1:], s)
		}
	}
	return runCommand(args, s)
}

func newFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("mlr", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// parseAnywhere reads flags that may come before or after the other arguments, and returns those.
func parseAnywhere(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for err = flags.Parse(args); err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		rest = append(rest, flags.Arg(0))
	}
	return rest, err
}

// usageError reports a mistake on the command line, or answers --help.
func (s streams) usageError(err error) int {
	if errors.Is(err, flag.ErrHelp) {
		return s.print(usage, success)
	}
	s.complain(fmt.Errorf("%w\nTry mlr --help", err))
	return badUsage
}

func (s streams) complain(err error) {
	_, _ = fmt.Fprintln(s.err, "mlr:", err) // there is nowhere left to report a failure
}

// print writes text and returns status, unless the write fails.
func (s streams) print(text string, status int) int {
	if _, err := io.WriteString(s.out, text); err != nil {
		s.complain(err)
		return failure
	}
	return status
}

func helpCommand(args []string, s streams) int {
	in := builtins.NewSession(rt.Config{Stdout: s.out, Stderr: s.err})
	if len(args) == 0 {
		return s.print(usage+"\n"+help.Overview(in), success)
	}
	text, found := help.Topic(in, strings.Join(args, " "))
	if !found {
		s.complain(errors.New(strings.TrimSpace(text)))
		return failure
	}
	return s.print(text, success)
}
