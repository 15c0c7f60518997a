package advice

import (
	"fmt"
	"slices"
	"strings"

	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// part is a piece of the failing call whose value could be seen without running anything.
type part struct {
	expr value.Value
	value.Value
}

func (p part) text() string { return format.FirstLine(p.expr) }

// peek returns the value of a constant, a variable, or an element picked from one.
func (m Mishap) peek(expr value.Value) (p part, ok bool) {
	p.expr = expr
	call := expr.Call()
	switch {
	case expr.IsMissing():
		return p, false
	case expr.Symbol() != "":
		p.Value, ok = m.Variable(expr.Symbol())
		return p, ok
	case call == nil:
		return part{expr, expr}, true
	case len(call.Args) != 2:
		return p, false
	}
	x, ok := m.peek(call.Args[0])
	if expr.Callee() == "$" && ok && x.IsList() && call.Args[1].Symbol() != "" {
		return part{expr, vec.Dollar(x.Value, call.Args[1].Symbol())}, true
	}
	y, hasBoth := m.peek(call.Args[1])
	if !ok || !hasBoth || !x.IsVector() || !y.IsAtomic() || y.Len() != 1 || y.IsObject() {
		return p, false
	}
	p.Value, ok = combine(expr.Callee(), x.Value, y.Value)
	return p, ok
}

// combine applies a subscript, or a sum such as i + 1, to x and a scalar.
func combine(operator string, x, y value.Value) (result value.Value, ok bool) {
	position := -1
	if y.Kind() == value.Character {
		position = slices.Index(x.Names(), y.Strings()[0])
	} else if y.IsNumber() && !y.IsNAAt(0) {
		position = int(min(max(y.FloatAt(0), -1), value.MaxLength)) - 1
	}
	switch isSum := x.Len() == 1 && x.IsNumber() && y.IsNumber(); {
	case operator == "+" && isSum:
		return value.Float(x.FloatAt(0) + y.FloatAt(0)), true
	case operator == "-" && isSum:
		return value.Float(x.FloatAt(0) - y.FloatAt(0)), true
	case y.Kind() == value.Logical || y.IsNAAt(0) || y.IsNumber() && y.FloatAt(0) < 0:
	case operator == "[" && y.IsNumber() && position < 0:
		return x.Slice(0, 0), true
	case operator == "[" && !x.Inherits("data.frame"):
		return x.Take([]int{position}).WithAttr("levels", x.Attr("levels")).WithAttr("class", x.Attr("class")), true
	case operator == "[[" && x.IsList() && position >= 0 && position < x.Len():
		return x.At(position), true
	}
	return value.Null, false
}

// arguments returns those arguments of the failing call that can be seen.
func (m Mishap) arguments() (parts []part) {
	for _, arg := range m.Call.Call().Args {
		if p, ok := m.peek(arg); ok {
			parts = append(parts, p)
		}
	}
	return parts
}

// culprit returns the first visible piece of expr that is guilty.
func (m Mishap) culprit(expr value.Value, isGuilty func(value.Value) bool) (part, bool) {
	if p, ok := m.peek(expr); ok {
		return p, isGuilty(p.Value)
	}
	if call := expr.Call(); call != nil && (slices.Contains(vec.OpNames[:], expr.Callee()) || slices.Contains([]string{"(", "!", "&&", "||", "abs"}, expr.Callee())) {
		for _, arg := range call.Args {
			if p, ok := m.culprit(arg, isGuilty); ok {
				return p, true
			}
		}
	}
	return part{}, false
}

// describe says what kind of thing x is, and how large.
func describe(x value.Value) string {
	count := func(n int, noun string) string { return fmt.Sprintf("%d %s%s", n, noun, format.Plural(n)) }
	switch dim := x.Dim(); {
	case x.IsNull():
		return "NULL"
	case x.IsFunction():
		return "a function"
	case x.Inherits("data.frame"):
		return "a data frame of " + count(x.Len(), "column")
	case len(dim) == 2:
		return "a matrix of " + count(dim[0], "row") + " and " + count(dim[1], "column")
	case len(dim) > 2:
		return "an array of " + count(len(dim), "dimension")
	case x.IsFactor():
		return "a factor of " + count(x.Len(), "value")
	case x.IsList():
		return "a list of " + count(x.Len(), "element")
	case x.IsAtomic():
		return "a vector of " + count(x.Len(), "value")
	}
	return "of the class " + x.Class()[0]
}

// Listing joins the first few names.
func Listing(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(names[:most:most], "...")
	}
	return strings.Join(value.Map(names, func(name string) string { return format.ShowNA(name, "NA") }), ", ")
}
