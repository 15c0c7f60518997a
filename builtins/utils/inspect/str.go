// Package inspect has the functions that show what a value is, or how a computation is going.
package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's utils package.
var Module = rt.Module{Package: "utils", Builtins: [][]rt.Builtin{structure, progress, sizes}}

var structure = []rt.Builtin{
	{
		Name: "str", Flags: rt.Generic | rt.Invisible, Unsupported: "formatNum deparse.lines drop.deparse.attr",
		Formals: `object, max.level = NA, vec.len = strO$vec.len, digits.d = strO$digits.d, nchar.max = 128, give.attr = TRUE, ` +
			`drop.deparse.attr = strO$drop.deparse.attr, give.head = TRUE, give.length = give.head, width = getOption("width"), nest.lev = 0, ` +
			`indent.str = paste(rep.int(" ", max(0, nest.lev + 1)), collapse = ".."), comp.str = "$ ", no.list = FALSE, envir = baseenv(), ` +
			`strict.width = strO$strict.width, formatNum = strO$formatNum, list.len = strO$list.len, deparse.lines = strO$deparse.lines, ...`,
		Help: "Shows the structure of a value in a few lines.", Example: "str(list(a = 1:3, b = letters))",
		Fn: str,
	},
	{
		Name: "ls.str", Formals: `pos = -1, name, envir, all.names = FALSE, pattern, mode = "any"`, Flags: rt.Invisible, Unsupported: "mode",
		Help: "Shows the structure of each variable.", Example: "x <- 1:3; ls.str()",
		Fn: listStructures,
	},
}

// outline holds the settings of str at one level of nesting.
type outline struct {
	c                               *rt.Call
	indent, marker                  string
	level, maxLevel, listLen        int
	vecLen                          float64
	digits, maxChars                int
	showAttrs, showHead, showLength bool
	fitsStrings                     bool // show as many strings as the line holds
	hidesListHead                   bool
}

func str(c *rt.Call) value.Value {
	o := outline{
		c: c, indent: " ", marker: c.Str("comp.str"), level: c.Count("nest.lev"), maxLevel: vec.MaxListDepth, listLen: 99, vecLen: 4, digits: 3,
		maxChars: c.Count("nchar.max"), showAttrs: c.Bool("give.attr"), showHead: c.Bool("give.head"), showLength: c.Bool("give.length"),
		fitsStrings: !c.Has("vec.len"), hidesListHead: c.Bool("no.list"),
	}
	for name, setting := range map[string]*int{"max.level": &o.maxLevel, "list.len": &o.listLen, "digits.d": &o.digits} {
		if given := c.Opt(name); given.Len() > 0 && !math.IsNaN(c.Float(name)) {
			*setting = int(max(min(c.Float(name), value.MaxLength), 0))
		}
	}
	if c.Has("vec.len") {
		o.vecLen = float64(c.Count("vec.len"))
	}
	if c.Has("indent.str") {
		o.indent = c.Str("indent.str")
	}
	if !c.Has("strict.width") || c.Choice("strict.width", "no", "cut", "wrap") == "no" {
		o.show(c.Arg("object"))
		return value.Null
	}
	if c.Choice("strict.width", "no", "cut", "wrap") == "wrap" {
		panic(c.Unsupported(`strict.width = "wrap"`))
	}
	var text strings.Builder
	c.PushSink(&text)
	c.Finally(func() { o.show(c.Arg("object")) }, func() { c.PopSink() })
	for line := range strings.Lines(text.String()) {
		if width := c.Int("width"); format.Width(line) > width+1 {
			end := "..\n"
			if strings.HasSuffix(line, "\"\n") {
				end = `"` + end
			}
			line = format.Trim(line, width+1-len(end)) + end
		}
		c.Print(line)
	}
	return value.Null
}

func listStructures(c *rt.Call) value.Value {
	env := c.Env()
	for _, name := range []string{"pos", "name", "envir"} {
		if c.Has(name) {
			env = rt.AsEnv(c.Do("as.environment", c.Arg(name)))
		}
	}
	args := value.Of(env.Value()).With("all.names", c.Arg("all.names"))
	if c.Has("pattern") {
		args.Add("pattern", c.Arg("pattern"))
	}
	for _, name := range c.DoWith("ls", args).Strings() {
		v, _ := env.Get(name)
		c.Print(name + " : ")
		c.DoWith("str", value.Of(v).With("max.level", value.Int(1)).With("give.attr", value.False))
	}
	return value.Null
}

// inner returns the settings for the elements or attributes of a value.
func (o outline) inner() outline {
	if o.level > vec.MaxListDepth/10 {
		panic(value.Errorf("the list is nested too deeply to show"))
	}
	o.indent, o.level, o.fitsStrings, o.hidesListHead = o.indent+" ..", o.level+1, false, false
	return o
}

// nested shows an element or attribute, through its method if it has one.
func (o outline) nested(x value.Value) {
	if x.IsObject() && !o.c.FindMethod("str", x.Class()).IsNull() {
		o.c.DoWith("str", value.Of(x).With("indent.str", value.Str(o.indent)).With("nest.lev", value.Int(o.level)))
		return
	}
	o.show(x)
}

func (o outline) show(x value.Value) {
	o.c.Poll()
	hidden := []string{"class"}
	switch {
	case x.IsNull():
		o.c.Print(" NULL\n")
	case x.Inherits("Date") || x.Inherits("POSIXt"):
		o.c.Print(o.moments(x) + "\n")
		return
	case frame.Is(x):
		hidden = o.frame(x)
	case x.Kind() == value.List || x.Kind() == value.Pairlist:
		o.list(x)
		hidden = []string{"names"}
	case x.IsFunction():
		o.c.Print(o.signature(x) + " \n")
		hidden = []string{"srcref"}
	case x.IsAtomic():
		o.c.Print(o.vector(x) + "\n")
		hidden = []string{"class", "dim", "tsp"}
		if x.IsFactor() {
			hidden = append(hidden, "levels")
		}
	default:
		if o.c.Print(classPrefix(x) + o.code(x) + "\n"); x.IsObject() {
			o.indent += " .."
		}
	}
	o.attributes(x, hidden)
}

func (o outline) attributes(x value.Value, hidden []string) {
	for _, attr := range x.Attrs() {
		if o.showAttrs && !slices.Contains(hidden, attr.Name) {
			o.c.Print(o.indent + `- attr(*, "` + attr.Name + `")=`)
			o.showLength = o.c.Bool("give.length")
			o.inner().nested(vec.GetAttr(x, attr.Name))
		}
	}
}

func classPrefix(x value.Value) string {
	switch classes := x.Attr("class").Strings(); len(classes) {
	case 0:
		return ""
	case 1:
		return "Class '" + classes[0] + "' "
	default:
		return "Classes '" + strings.Join(classes, "', '") + "' "
	}
}

func (o outline) code(x value.Value) string {
	switch x.Kind() {
	case value.Environment:
		return rt.AsEnv(x).String() + " "
	case value.External:
		return "<externalptr> "
	case value.Symbol:
		return " symbol " + x.Symbol()
	case value.Expression:
		return "  " + format.Code(x.Bare())
	}
	lines := value.Map(strings.Split(format.Code(x.Bare()), "\n"), strings.TrimSpace)
	switch n := len(lines); {
	case x.Callee() == "(":
		return ` language, mode "(": ` + strings.Join(lines, " ")
	case x.Callee() == "{" && n > 2:
		return " language {  " + strings.Join(lines[1:n-1], "; ") + " }"
	}
	more := ""
	if lines = (format.Deparser{Cutoff: 70, MaxLines: 3}).Lines(x.Bare()); len(lines) > 2 {
		lines, more = lines[:2], " ..."
	}
	return " language " + o.truncated(strings.Join(lines, " "), "") + more
}

func (o outline) signature(fn value.Value) string {
	if def := rt.BuiltinOf(fn); def != nil && def.Flags&rt.Primitive != 0 {
		return "function (" + def.Formals + ") "
	}
	lines := format.Deparser{Cutoff: max(o.c.Width()-10, 20)}.Lines(rt.NewClosure(fn.Function().Formals(), value.Null, o.c.Global))
	return strings.Join(lines[:len(lines)-1], "\n")
}

func (o outline) list(x value.Value) {
	switch {
	case x.Len() == 0 && x.Attr("names").IsNull():
		o.c.Print(" list()\n")
	case x.Len() == 0:
		o.c.Print(" Named list()\n")
	case o.hidesListHead:
	case x.Kind() == value.Pairlist:
		o.c.Printf("Dotted pair list of %d\n", x.Len())
	default:
		o.c.Printf("List of %d\n", x.Len())
	}
	o.elements(x)
}

func (o outline) elements(x value.Value) {
	if o.level >= o.maxLevel {
		return
	}
	items := x.Items()
	width := format.MaxWidth(value.Map(items.Names, func(name string) string { return format.ShowNA(name, "NA") }))
	for i, elem := range items.Values[:min(items.Len(), o.listLen)] {
		o.c.Print(o.indent + o.marker + format.PadRight(format.ShowNA(items.Name(i), "NA"), width) + ":")
		o.inner().nested(elem)
	}
	if items.Len() > o.listLen {
		o.c.Print(o.indent + " [list output truncated]\n")
	}
}

// frame shows a data frame, and returns the attributes that need no line of their own.
func (o outline) frame(x value.Value) []string {
	classes := x.Class()
	if x.Inherits("tbl_df") && o.c.FindMethod("print", []string{"tbl_df", "tbl"}).IsFunction() {
		if o.level > 0 {
			o.c.Print(" ")
		}
		o.c.Printf("%s [%s × %d] (S3: %s)\n", strings.NewReplacer("tbl_df", "tibble", "spec_tbl_df", "spc_tbl_", "grouped_df", "gropd_df", "rowwise_df", "rowws_df").Replace(classes[0]),
			o.c.DoWith("format", value.Of(value.Int(frame.Rows(x))).With("big.mark", value.Str(","))).Strings()[0], x.Len(), strings.Join(classes, "/"))
	} else {
		if others := slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return class == frame.Class }); len(others) > 0 {
			o.c.Print("Classes ‘" + strings.Join(others, "’, ‘") + "’ and ")
		}
		heading := fmt.Sprintf("'data.frame':\t%d obs. of  %d variable%s", frame.Rows(x), x.Len(), format.Plural(x.Len()))
		if x.Len() > 0 {
			heading += ":"
		}
		o.c.Print(heading + "\n")
		o.showLength = o.showLength && (o.level > 0 || o.c.Has("give.length"))
	}
	o.elements(x)
	return []string{"names", "row.names", "class"}
}
