package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/term"

	"mlr/builtins"
	"mlr/builtins/graphics/devices"
	"mlr/cmd/mlr/internal/console"
	"mlr/cmd/mlr/internal/document"
	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/value"
)

type runOptions struct {
	expressions                         []string
	plots                               string
	seed                                value.Value
	echo, keepGoing, quiet, showVersion bool
	args                                []string
}

func parseRunOptions(args []string) (runOptions, error) {
	var o runOptions
	flags := newFlags()
	flags.Func("e", "", func(text string) error {
		o.expressions = append(o.expressions, text)
		return nil
	})
	flags.Func("seed", "", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 32)
		o.seed = value.Int(int(seed))
		return errors.Unwrap(err)
	})
	flags.StringVar(&o.plots, "plots", "", "")
	flags.BoolVar(&o.echo, "echo", false, "")
	flags.BoolVar(&o.keepGoing, "keep-going", false, "")
	flags.BoolVar(&o.quiet, "quiet", false, "")
	flags.BoolVar(&o.showVersion, "version", false, "")
	err := flags.Parse(args)
	o.args = flags.Args()
	return o, err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func runCommand(args []string, s streams) int {
	o, err := parseRunOptions(args)
	if err != nil {
		return s.usageError(err)
	}
	if o.showVersion {
		return s.print("mlr "+version+"\n", success)
	}
	config := rt.Config{
		Stdin: s.in, Stdout: s.out, Stderr: s.err, Quiet: o.quiet, Audit: os.Getenv("MLR_AUDIT") != "",
		Unbuffered: isTerminal(s.out), ShowProgress: isTerminal(s.err) && !o.quiet,
	}
	if o.expressions == nil && len(o.args) == 0 && isTerminal(s.in) && isTerminal(s.out) {
		config.Interactive = true
		return o.inSession(config, func(in *rt.Interp) int { return statusOf(in, console.Run(in, version, o.plots == "")) })
	}
	source, err := o.readProgram(&config)
	if err != nil {
		s.complain(err)
		return badUsage
	}
	return o.inSession(config, func(in *rt.Interp) int { return o.runDocument(in, document.New(source)) })
}

func (o runOptions) readProgram(config *rt.Config) (*lang.Source, error) {
	switch config.Args = o.args; {
	case o.expressions != nil:
		return &lang.Source{Name: "<expression>", Text: strings.Join(o.expressions, "\n")}, nil
	case len(o.args) == 0 || o.args[0] == "-":
		text, err := io.ReadAll(config.Stdin)
		config.Args = o.args[min(1, len(o.args)):]
		return &lang.Source{Name: "<stdin>", Text: string(text)}, err
	}
	config.Script, config.Args = o.args[0], o.args[1:]
	return document.Read(o.args[0])
}

// inSession runs work in a new session that Ctrl-C can interrupt, and closes it.
func (o runOptions) inSession(config rt.Config, work func(*rt.Interp) int) int {
	in := builtins.NewSession(config)
	defer forwardInterrupts(in)()
	defer heap.Watch(in.CheckMemory)()
	if o.plots != "" {
		devices.SaveTo(in, o.plots)
	}
	status := statusOf(in, in.Guard(func() {
		if !o.seed.IsNull() {
			in.Apply(in.Provided("set.seed"), value.Null, value.Of(o.seed), in.Global)
		}
	}))
	if status == success {
		status = work(in)
	}
	if closing := statusOf(in, in.Close()); status == success {
		return closing
	}
	return status
}

// forwardInterrupts turns Ctrl-C into an R interrupt until the result is called. A closed pipe
// becomes an ordinary write error, so that open files are still finished.
func forwardInterrupts(in *rt.Interp) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGPIPE)
	go func() {
		for received := range signals {
			if received == os.Interrupt {
				in.Interrupt()
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// statusOf reports an error, and returns the exit status that it calls for.
func statusOf(in *rt.Interp, err error) int {
	var exit rt.Exit
	if err == nil || errors.As(err, &exit) {
		return int(exit)
	}
	in.PrintErr(in.Describe(err))
	return failure
}

func (o runOptions) runDocument(in *rt.Interp, doc *document.Document) int {
	if err := doc.SetParams(in); err != nil {
		return statusOf(in, err)
	}
	status := success
	for step, err := range doc.Steps(in) {
		if err != nil {
			return statusOf(in, err)
		}
		options, number := step.Options, 0
		for statement, err := range step.Statements() {
			if number++; !options.Selects("eval", number) {
				continue
			}
			if err == nil {
				err = o.runStatement(in, step.Source, statement)
			}
			switch {
			case err == nil:
			case rt.EndsSession(err) || !o.keepGoing && !options.Flag("error", false):
				return statusOf(in, err)
			case statusOf(in, err) == failure && !options.Flag("error", false):
				status = failure
			}
			in.ShowWarnings()
		}
	}
	return status
}

func (o runOptions) runStatement(in *rt.Interp, source *lang.Source, statement lang.Statement) error {
	if o.echo {
		text := strings.ReplaceAll(source.Text[statement.Start:statement.End], "\n", "\n+ ")
		if err := in.Guard(func() { in.Print("> " + text + "\n") }); err != nil {
			return err
		}
	}
	return in.Run(statement)
}
