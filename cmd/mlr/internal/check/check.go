// Package check is the porting report: what would stop a lab in mlr, found without running it.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"mlr/builtins"
	"mlr/cmd/mlr/internal/document"
	"mlr/lang"
	rt "mlr/runtime"
)

// Finding is one problem.
type Finding struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Kind    string `json:"kind"` // syntax, package, function, argument or file
	Message string `json:"message"`
	Stops   bool   `json:"stops"` // false if the lab would go on
}

func (f Finding) String() string {
	if f.Stops {
		return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
	}
	return fmt.Sprintf("%s:%d:%d: note: %s", f.File, f.Line, f.Column, f.Message)
}

// Paths checks files, and the scripts and documents in folders.
func Paths(paths []string) ([]Finding, error) {
	var findings []Finding
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path != root && !document.IsProgram(path) {
				return err
			}
			source, err := document.Read(path)
			findings = append(findings, Source(source)...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return findings, nil
}

// checker holds what is known about one lab.
type checker struct {
	in       *rt.Interp
	dirs     []string        // where its files may be
	defined  map[string]bool // names that it binds anywhere
	written  map[string]bool // strings that may name files it makes
	seen     map[string]bool // messages already given, and scripts already read
	findings []Finding
}

type statement struct {
	*lang.Node
	mayFail bool
}

// Source checks one script or document.
func Source(source *lang.Source) []Finding {
	c := &checker{
		in:   builtins.NewSession(rt.Config{Stdout: io.Discard, Stderr: io.Discard}),
		dirs: []string{filepath.Dir(source.Name), "."}, defined: map[string]bool{}, written: map[string]bool{}, seen: map[string]bool{},
	}
	statements := c.parse(document.New(source))
	for _, s := range statements {
		s.Walk(c.learn)
	}
	for _, s := range statements {
		c.inspect(s.Node, s.mayFail)
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return c.findings
}

func (c *checker) parse(doc *document.Document) (statements []statement) {
	if doc.HasParams() {
		c.defined["params"] = true
	}
	for _, chunk := range doc.Chunks() {
		options, err := chunk.WrittenOptions()
		c.syntaxError(err, false)
		for parsed, err := range chunk.Statements() {
			if !options.Flag("eval", true) {
				break
			}
			if c.syntaxError(err, options.Flag("error", false)); err == nil {
				statements = append(statements, statement{parsed.Node, options.Flag("error", false)})
			}
		}
	}
	return statements
}

func (c *checker) syntaxError(err error, mayFail bool) {
	if syntax := (*lang.Error)(nil); errors.As(err, &syntax) {
		c.report(syntax.Pos, "syntax", withHint(syntax.Message, syntax.Hint), !mayFail)
	}
}

func withHint(message, hint string) string { return strings.TrimSuffix(message+"; "+hint, "; ") }

func (c *checker) report(pos lang.Pos, kind, message string, stops bool) {
	if key := fmt.Sprint(message, stops); kind == "syntax" || !c.seen[key] {
		c.seen[key] = true
		c.findings = append(c.findings, Finding{pos.Source.Name, pos.Line(), pos.Column(), kind, message, stops})
	}
}
