// Package help answers questions about mlr's functions, from their records.
package help

import (
	"fmt"
	"slices"
	"strings"

	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's utils package.
var Module = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{asking, inspecting}}

var asking = []rt.Builtin{
	{
		Name: "?", Formals: "e1, e2", Flags: rt.Lazy | rt.Invisible,
		Help: "Shows help on a function; ??word searches the help.", Example: "?sum",
		Fn: func(c *rt.Call) value.Value {
			if topic := c.Expr("e1"); topic.Callee() == "?" {
				return show(c, Search(c.Interp, topicName(topic.Call().Args[0])))
			}
			return showTopic(c, "e1")
		},
	},
	{
		Name: "help", Aliases: "vignette demo", Formals: "topic, package = NULL, ...", Flags: rt.Lazy | rt.Invisible,
		Help: "Shows the usage, description and an example of a function.", Example: "help(sum)",
		Fn: func(c *rt.Call) value.Value {
			if !c.Has("topic") {
				return showTopic(c, "package")
			}
			return showTopic(c, "topic")
		},
	},
	{
		Name: "help.search", Formals: "pattern, ...", Flags: rt.Invisible,
		Help: "Lists the functions whose name or description has a word.", Example: `help.search("variance")`,
		Fn: func(c *rt.Call) value.Value { return show(c, Search(c.Interp, c.Str("pattern"))) },
	},
	{
		Name: "help.start", Formals: "...", Flags: rt.Invisible,
		Help: "Lists the packages that mlr has.", Example: "help.start()",
		Fn: func(c *rt.Call) value.Value { return show(c, Overview(c.Interp)) },
	},
	{
		Name: "example", Formals: "topic, ...", Flags: rt.Lazy | rt.Invisible,
		Help: "Shows and runs a function's example.", Example: "example(sum)",
		Fn: example,
	},
	{
		Name: "apropos", Formals: `what, where = FALSE, ignore.case = TRUE, dot_internals = FALSE, mode = "any"`, Unsupported: "where mode",
		Help: "Lists the visible names that match a pattern.", Example: `apropos("^cum")`,
		Fn: func(c *rt.Call) value.Value {
			names := append(c.Global.FunctionNames(), c.Global.VariableNames()...)
			vec.SortStrings(names)
			search := value.Of(c.Arg("what"), value.Strings(slices.Compact(names)))
			return c.DoWith("grep", search.With("ignore.case", c.Arg("ignore.case")).With("value", value.True))
		},
	},
}

// show writes to standard error, since R shows help in a pager and not in a lab's output.
func show(c *rt.Call, text string) value.Value {
	if c.Interactive || !c.Quiet {
		c.PrintErr(text)
	}
	return value.Null
}

func topicName(expr value.Value) string {
	switch name := expr.Callee(); {
	case name == "::" && expr.Len() == 3:
		return topicName(expr.Call().Args[1])
	case name != "":
		return name
	}
	return rt.NameOf(expr)
}

func showTopic(c *rt.Call, argument string) value.Value {
	name := topicName(c.Expr(argument))
	if name == "" {
		return show(c, Overview(c.Interp))
	}
	text, _ := Topic(c.Interp, name)
	return show(c, text)
}

func entries(in *rt.Interp, keep func(rt.Entry) bool) []rt.Entry {
	found := slices.DeleteFunc(slices.Collect(rt.Entries(in.Modules())), func(e rt.Entry) bool { return !keep(e) })
	slices.SortStableFunc(found, func(a, b rt.Entry) int { return vec.Collate(a.Name, b.Name) })
	return found
}

func description(e rt.Entry) string {
	if e.Builtin != nil {
		return e.Builtin.Help
	}
	return e.Datum.Help
}

func isMethod(e rt.Entry) bool { return e.Builtin != nil && e.Builtin.Flags&rt.Method != 0 }

// exampleCode returns a builtin's example, after the library call that it needs.
func exampleCode(e rt.Entry) string {
	if e.Builtin == nil || e.Builtin.Example == "" {
		return ""
	}
	if slices.Contains(rt.DefaultPackages, e.Package) || strings.Contains(e.Builtin.Example, "library("+e.Package) {
		return e.Builtin.Example
	}
	return "library(" + e.Package + ")\n" + e.Builtin.Example
}

// Topic returns the help on a function, data set or package, and whether there is any.
func Topic(in *rt.Interp, name string) (string, bool) {
	var pages []string
	for _, e := range entries(in, func(e rt.Entry) bool { return e.Name == name }) {
		page := fmt.Sprintf("%s (package %s)\n\n  %s\n", e.Name, e.Package, description(e))
		if b := e.Builtin; b != nil {
			page += "\nUsage\n" + wrapped(strings.SplitAfter(format.Name(e.Name)+"("+b.Formals+")", ", "), "  ", "      ")
			if b.Unsupported != "" {
				page += "  Not supported: " + strings.ReplaceAll(b.Unsupported, " ", ", ") + "\n"
			}
		}
		if code := exampleCode(e); code != "" {
			page += "\nExample\n  " + strings.ReplaceAll(code, "\n", "\n  ") + "\n"
		}
		pages = append(pages, page)
	}
	if members := entries(in, func(e rt.Entry) bool { return e.Package == name && !isMethod(e) }); len(members) > 0 {
		pages = append(pages, "The package "+name+" has:\n"+wrapped(value.Map(members, func(e rt.Entry) string { return e.Name + " " }), "  ", "  "))
	}
	if pages == nil {
		return strings.TrimSpace("No help on "+name+". "+in.ExplainUnknown(name, in.Global.FunctionNames(), false)) + "\n", false
	}
	return strings.Join(pages, "\n"), true
}

// wrapped fills lines with pieces that carry their own spacing.
func wrapped(pieces []string, firstIndent, indent string) string {
	lines := []string{firstIndent}
	for _, piece := range pieces {
		if last := &lines[len(lines)-1]; len(*last)+len(piece) > 80 && strings.TrimSpace(*last) != "" {
			*last = strings.TrimRight(*last, " ")
			lines = append(lines, indent)
		}
		lines[len(lines)-1] += piece
	}
	return strings.TrimRight(strings.Join(lines, "\n"), " ") + "\n"
}

// Search lists the functions and data sets whose name or description has a word.
func Search(in *rt.Interp, word string) string {
	var text strings.Builder
	for _, e := range entries(in, func(e rt.Entry) bool {
		return !isMethod(e) && strings.Contains(strings.ToLower(e.Name+" "+description(e)), strings.ToLower(word))
	}) {
		fmt.Fprintf(&text, "%-28s %s\n", e.Package+"::"+e.Name, description(e))
	}
	if text.Len() == 0 {
		return "Nothing in the help mentions " + word + ".\n"
	}
	return text.String()
}

// Overview lists the packages.
func Overview(in *rt.Interp) string {
	names := value.Map(in.PackageNames(), func(name string) string { return name + " " })
	return "mlr has parts of these packages. Ask for help on one to list it, or on a function.\n" + wrapped(names, "  ", "  ")
}

// Reference returns the Markdown page that lists what every package has.
func Reference(in *rt.Interp) string {
	text := "# Function reference\n\nGenerated from the builtin records by `go test ./builtins -run Reference -update`.\n" +
		"`mlr help NAME` gives a function's arguments and an example. Methods are not listed.\n"
	for _, pkg := range in.PackageNames() {
		text += "\n## " + pkg + "\n\n| Name | What it does |\n| --- | --- |\n"
		for _, e := range entries(in, func(e rt.Entry) bool { return e.Package == pkg && !isMethod(e) }) {
			line := description(e)
			if e.Builtin != nil && e.Builtin.Unsupported != "" {
				line += " Not supported: `" + strings.ReplaceAll(e.Builtin.Unsupported, " ", "`, `") + "`."
			}
			text += "| " + strings.ReplaceAll("`"+e.Name+"`\t"+line, "|", `\|`) + " |\n"
		}
	}
	return strings.ReplaceAll(text, "\t", " | ")
}

func example(c *rt.Call) value.Value {
	name := topicName(c.Expr("topic"))
	found := entries(c.Interp, func(e rt.Entry) bool { return e.Name == name && exampleCode(e) != "" })
	if len(found) == 0 {
		c.Warn("no help found for ‘%s’", name)
		return value.Null
	}
	source := &lang.Source{Name: "<example>", Text: exampleCode(found[0])}
	statements, _ := lang.Parse(source) // a test runs every example
	for _, statement := range statements {
		c.Printf("%s> %s\n", name, source.Text[statement.Start:statement.End])
		if result := c.Eval(value.FromSyntax(statement.Node), c.Global); c.WasVisible() {
			c.AutoPrint(result, c.Global)
		}
	}
	return value.Null
}
