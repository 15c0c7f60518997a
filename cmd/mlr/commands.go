package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlr/cmd/mlr/internal/check"
	"mlr/cmd/mlr/internal/document"
	"mlr/cmd/mlr/internal/render"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

func checkCommand(args []string, s streams) int {
	flags := newFlags()
	asJSON := flags.Bool("json", false, "")
	paths, err := parseAnywhere(flags, args)
	if err == nil && len(paths) == 0 {
		err = errors.New("check needs a file or folder")
	}
	if err != nil {
		return s.usageError(err)
	}
	findings, err := check.Paths(paths)
	if err != nil {
		s.complain(err)
		return badUsage
	}
	status, text := success, ""
	if slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Stops }) {
		status = failure
	}
	for _, finding := range findings {
		text += finding.String() + "\n"
	}
	if *asJSON {
		encoded, _ := json.MarshalIndent(append([]check.Finding{}, findings...), "", "  ") // plain fields cannot fail
		text = string(encoded) + "\n"
	}
	return s.print(text, status)
}

func renderCommand(args []string, s streams) int {
	flags := newFlags()
	out, quiet := flags.String("o", "", ""), flags.Bool("quiet", false, "")
	paths, err := parseAnywhere(flags, args)
	if err == nil && len(paths) != 1 {
		err = errors.New("render needs one file")
	}
	if err != nil {
		return s.usageError(err)
	}
	source, err := document.Read(paths[0])
	if *out == "" {
		*out = strings.TrimSuffix(paths[0], filepath.Ext(paths[0])) + ".html"
	}
	if err == nil && isSameFile(*out, paths[0]) {
		err = fmt.Errorf("the page would overwrite %s", paths[0])
	}
	if err != nil {
		s.complain(err)
		return badUsage
	}
	// As under knitr, a document's paths start from its own folder.
	dir, _ := filepath.Abs(filepath.Dir(paths[0]))
	target, _ := filepath.Abs(*out)
	config := rt.Config{Stdin: s.in, Stdout: io.Discard, Stderr: s.err, Dir: dir, Script: paths[0], Quiet: *quiet}
	return runOptions{}.inSession(config, func(in *rt.Interp) int {
		page, err := render.Page(in, document.New(source))
		if err == nil {
			err = in.Guard(func() { // writeLines replaces a file only once the new one is whole
				args := value.Of(value.Str(string(page)), value.Str(target)).With("sep", value.Str(""))
				in.Apply(in.Provided("writeLines"), value.Null, args, in.Global)
			})
		}
		if err == nil && !*quiet {
			in.PrintErr("Wrote " + *out + "\n")
		}
		return statusOf(in, err)
	})
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
