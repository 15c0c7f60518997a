package check

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mlr/cmd/mlr/internal/document"
	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// spelling returns the text of a name or string.
func spelling(n *lang.Node) string {
	if n != nil && (n.Kind == lang.Name || n.Kind == lang.String) {
		return n.Text
	}
	return ""
}

// callee returns the function that n calls, and its package if that is written.
func callee(n *lang.Node) (pkg, name string) {
	if n.Kind == lang.Call && strings.HasPrefix(n.Fn.Callee(), "::") && len(n.Fn.Args) == 2 {
		return spelling(n.Fn.Args[0].Value), spelling(n.Fn.Args[1].Value)
	}
	return "", n.Callee()
}

func isReader(name string) bool {
	return slices.Contains([]string{"load", "source", "scan", "readRDS", "readLines"}, name) ||
		strings.HasPrefix(name, "read.") || strings.HasPrefix(name, "read_")
}

// pathArgument returns a reader's file, if it is written out as a string.
func pathArgument(n *lang.Node) *lang.Node {
	for _, arg := range n.Args {
		if slices.Contains([]string{"", "file", "path", "con"}, arg.Name) {
			if arg.Value != nil && arg.Value.Kind == lang.String && arg.Value.Text != "" && !strings.Contains(arg.Value.Text, "\n") {
				return arg.Value
			}
			break
		}
	}
	return nil
}

// learn notes what a node defines, attaches or writes.
func (c *checker) learn(n *lang.Node) bool {
	_, name := callee(n)
	for _, arg := range n.Args {
		c.defined[arg.Name] = c.defined[arg.Name] || n.Kind == lang.Function || arg.Value != nil && arg.Value.Kind == lang.Function
		if arg.Value != nil && arg.Value.Kind == lang.String && !isReader(name) {
			c.written[arg.Value.Text] = true
		}
	}
	if n.Kind != lang.Call || len(n.Args) == 0 {
		return true
	}
	switch first := spelling(n.Args[0].Value); name {
	case "<-", "=", "<<-", "for", "assign":
		c.defined[first] = true
	case "library", "require":
		if !slices.ContainsFunc(n.Args, func(a lang.Arg) bool { return a.Name == "character.only" }) && !c.in.AttachPackage(first) {
			c.report(n.Pos, "package", "mlr does not have the package "+first, false)
		}
	case "setwd":
		c.dirs = append(c.dirs, first, filepath.Join(c.dirs[0], first))
	case "source":
		c.learnScript(c.find(first))
	}
	return true
}

func (c *checker) learnScript(path string) {
	source, err := document.Read(path)
	if err != nil || c.seen[path] {
		return
	}
	c.seen[path] = true
	reported := c.findings // the script's own problems are for its own report
	for _, s := range c.parse(document.New(source)) {
		s.Walk(c.learn)
	}
	c.findings = reported
}

// find returns where a file that the lab names is, or "".
func (c *checker) find(name string) string {
	for _, dir := range c.dirs {
		path := c.in.Path(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

var (
	// quoting functions never run the calls in their arguments as they are written.
	quoting = []string{"~", "quote", "bquote", "expression", "substitute", "alist", "?", "help", "funs"}
	// catching functions let a lab go on after an error.
	catching  = []string{"try", "tryCatch"}
	assigning = []string{"<-", "=", "<<-"}
)

func (c *checker) inspect(root *lang.Node, mayFail bool) {
	var target *lang.Node
	root.Walk(func(n *lang.Node) bool {
		pkg, name := callee(n)
		if n == target && name != "" {
			name += "<-" // f(x) <- value calls `f<-`, and needs no f
		}
		if slices.Contains(assigning, name) && len(n.Args) == 2 {
			target = n.Args[0].Value
		}
		switch {
		case name == "":
		case slices.Contains(quoting, name):
			return false
		case !mayFail && slices.Contains(catching, name):
			c.inspect(n, true)
			return false
		case pkg != "" || !c.defined[name]:
			c.inspectCall(n, pkg, name, !mayFail)
		}
		return true
	})
}

func (c *checker) inspectCall(n *lang.Node, pkg, name string, stops bool) {
	fn, found := c.in.Global.LookupFunction(name)
	if pkg != "" {
		if c.in.Package(pkg) == nil {
			c.report(n.Pos, "package", fmt.Sprintf("mlr does not have the package %s, which %s is from", pkg, name), stops)
			return
		}
		found = c.in.Guard(func() { fn = c.in.Eval(value.FromSyntax(n.Fn), c.in.Global) }) == nil
	}
	if !found {
		if !c.seen["function "+name] && name != ":=" {
			c.report(n.Pos, "function", withHint(fmt.Sprintf("could not find function %q", name), c.in.ExplainUnknown(name, c.in.Global.FunctionNames(), true)), stops)
		}
		c.seen["function "+name] = stops
		return
	}
	if b := rt.BuiltinOf(fn); b != nil && b.Fn != nil && b.Flags&rt.Generic == 0 && b.Group == "" && !strings.HasSuffix(name, "<-") {
		c.inspectArguments(n, fn, name, stops)
	}
	if path := pathArgument(n); isReader(name) && path != nil && !c.written[path.Text] && !strings.Contains(path.Text, "://") && c.find(path.Text) == "" {
		c.report(path.Pos, "file", fmt.Sprintf("the file %q is missing", path.Text), stops)
	}
}

func (c *checker) inspectArguments(n *lang.Node, fn value.Value, name string, stops bool) {
	unsupported := strings.Fields(rt.BuiltinOf(fn).Unsupported)
	if !slices.ContainsFunc(n.Args, func(a lang.Arg) bool { return a.Name != "" }) {
		return // and a pipe may be about to add the first
	}
	var matched value.Items
	err := c.in.Guard(func() { matched = rt.MatchCall(fn, value.FromSyntax(n), c.in.Global, true).Call().Arguments() })
	if failure := (*rt.Report)(nil); errors.As(err, &failure) {
		c.report(n.Pos, "argument", withHint(name+": "+failure.Message, failure.Hint), stops)
	}
	for _, formal := range unsupported {
		if given, ok := matched.Get(formal); ok {
			if usual, _ := fn.Function().Formals().Get(formal); !vec.Identical(literal(given), usual) {
				c.report(n.Pos, "argument", fmt.Sprintf("mlr does not support the argument '%s' of %s()", formal, name), stops)
			}
		}
	}
}

func literal(expr value.Value) value.Value {
	if name := expr.Symbol(); name == "T" || name == "F" {
		return value.Bool(name == "T")
	}
	return expr
}
