package printing

import (
	"fmt"
	"strings"

	"mlr/builtins/internal/layout"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// maxTagLength is where the path to a deeply nested element is cut short.
const maxTagLength = 256

// printer is one call of print.default.
type printer struct {
	c                *rt.Call
	notation         layout.Notation
	gap, width, most int
	right, useSource bool
	depth            int
}

// nested prints an element or attribute, through its print method if it has a class. The tag is
// the path to it, such as $a[[2]].
func (p *printer) nested(x value.Value, tag string) {
	if p.depth++; p.depth > vec.MaxListDepth {
		panic(value.Errorf("the list is nested too deeply to print"))
	}
	if p.c.Poll(); x.IsObject() {
		args := value.Of(x)
		for _, name := range []string{"digits", "quote", "na.print", "print.gap", "right", "max", "width", "useSource"} {
			if p.c.Has(name) {
				args.Add(name, p.c.Arg(name))
			}
		}
		p.c.Apply(p.c.Provided("print"), value.Null, args.Join(p.c.Dots()), p.c.Peek())
	} else {
		p.plain(x, tag)
	}
	p.depth--
}

func (p *printer) plain(x value.Value, tag string) {
	switch {
	case x.IsFunction():
		p.function(x)
	case x.Kind() == value.Environment:
		p.c.Print(rt.AsEnv(x).String() + "\n")
	case x.Kind() == value.External:
		p.c.Print("<pointer>\n")
	case x.IsNull() || x.Kind() == value.Symbol:
		p.code(x)
	case x.Kind() == value.Expression:
		p.code(x.Bare().WithNames(x.Names()))
	case x.Kind() == value.Language:
		p.code(x.Bare())
	case len(x.Dim()) > 1:
		p.array(x)
	case x.IsList():
		p.list(x, tag)
	default:
		p.vector(x)
	}
	p.attributes(x, tag)
}

func (p *printer) code(x value.Value) {
	if x.Kind() == value.Symbol {
		p.c.Print(format.Name(x.Symbol()) + "\n")
		return
	}
	p.c.Print(strings.Join(format.Deparser{Cutoff: format.DefaultCutoff, Scipen: p.notation.Scipen}.Lines(x), "\n") + "\n")
}

func (p *printer) function(fn value.Value) {
	if def := rt.BuiltinOf(fn); def != nil {
		if p.c.Print("function (" + def.Formals + ") "); def.Flags&rt.Primitive != 0 {
			p.c.Printf(" .Primitive(%q)\n", def.Name)
		} else {
			p.c.Print("\n<builtin>\n")
		}
		return
	}
	if text := rt.SourceText(fn); text != "" && p.useSource && p.c.Option("keep.source") == value.True {
		p.c.Print(text + "\n")
	} else {
		p.code(fn.Bare())
	}
	if env := rt.AsEnv(fn.Function().Env); env != p.c.Global {
		p.c.Print(env.String() + "\n")
	}
}

// shown returns how many of n entries max.print allows.
func (p *printer) shown(n int) int {
	if n <= p.most+1 {
		return n
	}
	return p.most
}

func (p *printer) omitted(what string) {
	p.c.Print(` [ reached 'max' / getOption("max.print") -- omitted ` + what + " ]\n")
}

func counted(n int, noun string) string { return fmt.Sprintf("%d %s%s", n, noun, format.Plural(n)) }

func (p *printer) vector(x value.Value) {
	n, names := p.shown(x.Len()), x.Names()
	if x.Len() == 0 {
		p.c.Print(namedPrefix(x) + format.EmptyVector(x.Kind()) + "\n")
		return
	}
	cells := p.notation.Cells(x.Slice(0, n))
	if names == nil {
		p.c.Print(layout.Vector(cells, x.Kind() == value.Character && !p.right, p.gap, p.width))
	} else {
		if title := x.Attr("dimnames").Names(); title != nil {
			p.c.Print(title[0] + "\n")
		}
		p.c.Print(layout.Named(value.Map(names[:n], layout.Label), cells, p.gap, p.width))
	}
	if n < x.Len() {
		p.omitted(fmt.Sprintf("%d entries", x.Len()-n))
	}
}

func namedPrefix(x value.Value) string {
	if x.Attr("names").IsNull() {
		return ""
	}
	return "named "
}

func (p *printer) list(x value.Value, tag string) {
	if x.Len() == 0 {
		p.c.Print(namedPrefix(x) + "list()\n")
	}
	n, names := p.shown(x.Len()), x.Names()
	for i, elem := range x.Elems()[:n] {
		step := fmt.Sprintf("[[%d]]", i+1)
		switch {
		case names == nil || names[i] == "":
		case names[i] == value.NAString:
			step = "$<NA>"
		default:
			step = "$" + format.Name(names[i])
		}
		if len(tag)+len(step) > maxTagLength {
			if step = "$..."; len(tag) > maxTagLength {
				step = ""
			}
		}
		p.c.Print(tag + step + "\n")
		p.nested(elem, tag+step)
		p.c.Print("\n")
	}
	if n < x.Len() {
		p.omitted(fmt.Sprintf("%d entries", x.Len()-n))
	}
}

func (p *printer) attributes(x value.Value, tag string) {
	if strings.HasSuffix(tag, "]]") {
		tag = ""
	}
	for _, attr := range x.Attrs() {
		if !isShownAttribute(x, attr.Name) {
			continue
		}
		inner := tag + `attr(,"` + attr.Name + `")`
		if !strings.HasSuffix(tag, ")") {
			inner = inner[len(tag):]
		}
		p.c.Print(inner + "\n")
		p.nested(vec.GetAttr(x, attr.Name), inner)
	}
}

func isShownAttribute(x value.Value, name string) bool {
	switch name {
	case "names":
		return !x.IsVector() || len(x.Dim()) > 1
	case "dim", "dimnames", "comment", "srcref":
		return false
	case "levels":
		return !x.IsFactor()
	case "row.names":
		return !x.Inherits("data.frame")
	}
	return true
}
