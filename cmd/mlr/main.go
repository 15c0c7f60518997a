// Command mlr runs statistics labs written in R.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"mlr/builtins"
	"mlr/lang"
	rt "mlr/runtime"
)

// heapFloor is never touched, so it takes no memory. It counts as live, which keeps the collector
// from running every few megabytes while the heap is small.
var heapFloor = make([]byte, 24<<20)

func main() {
	status := run(os.Args[1:])
	runtime.KeepAlive(heapFloor)
	os.Exit(status)
}

func run(args []string) int {
	source, err := readProgram(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, "mlr:", err)
		return 2
	}
	in := builtins.NewSession(rt.Config{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Script: source.Name, Args: args[min(1, len(args)):], Audit: os.Getenv("MLR_AUDIT") != "",
	})
	return max(report(in, in.RunSource(source)), report(in, in.Close()))
}

func readProgram(args []string) (*lang.Source, error) {
	switch {
	case len(args) == 0:
		text, err := io.ReadAll(os.Stdin)
		return &lang.Source{Name: "<stdin>", Text: string(text)}, err
	case args[0] == "-e" && len(args) > 1:
		return &lang.Source{Name: "<expression>", Text: args[1]}, nil
	}
	text, err := os.ReadFile(args[0])
	return &lang.Source{Name: args[0], Text: string(text)}, err
}

// report shows an error and returns the exit status for it.
func report(in *rt.Interp, err error) int {
	var exit rt.Exit
	if err == nil || errors.As(err, &exit) {
		return int(exit)
	}
	in.PrintErr(in.Describe(err))
	return 1
}
