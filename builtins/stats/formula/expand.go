package formula

import (
	"encoding/binary"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Term is the sorted positions of the variables that make up one term of a model.
type Term []int

// Within reports whether every variable of t is in other.
func (t Term) Within(other Term) bool {
	return !slices.ContainsFunc(t, func(v int) bool { return !slices.Contains(other, v) })
}

func (t Term) key() string {
	var key []byte
	for _, v := range t {
		key = binary.AppendUvarint(key, uint64(v))
	}
	return string(key)
}

func union(terms ...Term) Term {
	all := slices.Concat(terms...)
	slices.Sort(all)
	return slices.Compact(all)
}

// Options say how a formula is expanded.
type Options struct {
	Data      value.Value // whose columns a dot stands for
	Specials  []string    // functions whose calls are to be pointed out
	KeepOrder bool        // leave the terms as written, not main effects first
	DotIsName bool
}

// expander applies the operators of Wilkinson and Rogers (1973), as R's ?formula describes them.
type expander struct {
	Options
	*Terms
	c        *rt.Call
	index    map[string]int
	dot      []value.Value // the columns that a dot stood for
	removing bool          // on the right of an odd number of minus signs
}

// maxTerms bounds an expansion such as .^20, which would otherwise exhaust memory.
const maxTerms = 1 << 20

// Expand returns the terms of a formula. A terms object is read as it stands.
func Expand(c *rt.Call, f value.Value, options Options) *Terms {
	if f.Inherits("terms") {
		return TermsOf(f)
	}
	left, right := Sides(f)
	e := expander{Options: options, Terms: &Terms{Formula: f, Intercept: true, Response: !left.IsNull()}, c: c, index: map[string]int{}}
	if e.Response {
		e.variable(left)
	}
	e.List = distinct(e.expand(right))
	for v, expr := range e.Variables {
		if expr.Callee() == "offset" && (v > 0 || !e.Response) {
			e.Offsets = append(e.Offsets, v)
			e.List = slices.DeleteFunc(e.List, func(t Term) bool { return slices.Contains(t, v) })
		}
	}
	if !options.KeepOrder {
		slices.SortStableFunc(e.List, func(a, b Term) int { return len(a) - len(b) })
	}
	if len(e.dot) > 0 {
		e.Formula = Join(left, substituteDot(right, Chain("+", e.dot)), f.Attr(".Environment"))
	}
	e.finish(options.Specials)
	return e.Terms
}

func (e *expander) variable(expr value.Value) []Term {
	label := codeOf(expr)
	v, known := e.index[label]
	if !known {
		v = len(e.Variables)
		e.index[label] = v
		e.Variables, e.Names = append(e.Variables, expr), append(e.Names, label)
	}
	return []Term{{v}}
}

// codeOf returns a variable as it is written in a term's label.
func codeOf(expr value.Value) string {
	if name := expr.Symbol(); name != "" {
		return format.Name(name)
	}
	return rt.Label(expr)
}

func (e *expander) expand(expr value.Value) []Term {
	switch {
	case expr.IsNull():
		return nil
	case expr.IsNumber() && expr.Len() == 1 && (expr.FloatAt(0) == 0 || expr.FloatAt(0) == 1):
		e.Intercept = (expr.FloatAt(0) == 1) != e.removing
		return nil
	case expr.Symbol() == "." && !e.DotIsName:
		return e.otherColumns()
	case expr.Kind() == value.Symbol:
		return e.variable(expr)
	case expr.Kind() == value.Character:
		panic(value.Errorf("invalid model formula in ExtractVars").WithHint("write a variable's name without quotes"))
	case expr.Kind() != value.Language:
		panic(value.Errorf("invalid model formula in ExtractVars").WithHint("arithmetic in a formula goes inside I()"))
	}
	switch op, args := expr.Callee(), expr.Call().Args; {
	case len(args) == 1 && (op == "(" || op == "+"):
		return e.expand(args[0])
	case len(args) == 1 && op == "-":
		return e.remove(nil, args[0])
	case len(args) == 2 && binding(expr) > 0:
		return e.combine(op, e.expand(args[0]), args[1])
	}
	return e.variable(expr)
}

func (e *expander) combine(op string, left []Term, rightExpr value.Value) []Term {
	switch op {
	case "-":
		return e.remove(left, rightExpr)
	case "^":
		return e.power(distinct(left), rightExpr)
	}
	right := e.expand(rightExpr)
	switch op {
	case "+":
		return append(left, right...)
	case ":":
		return interact(left, right)
	case "*":
		return distinct(slices.Concat(left, right, interact(left, right)))
	case "%in%":
		return interact(left, []Term{union(right...)})
	}
	return append(left, interact(right, []Term{union(left...)})...)
}

func (e *expander) remove(from []Term, expr value.Value) []Term {
	e.removing = !e.removing
	for _, gone := range e.expand(expr) {
		from = slices.DeleteFunc(from, func(t Term) bool { return slices.Equal(t, gone) })
	}
	e.removing = !e.removing
	return from
}

func (e *expander) power(base []Term, exponent value.Value) []Term {
	if !exponent.IsNumber() || exponent.Len() != 1 || exponent.IntAt(0) < 2 {
		panic(value.Errorf("invalid power in formula"))
	}
	if len(base) == 1 && len(base[0]) == 1 && len(e.dot) == 0 {
		name, n := e.Names[base[0][0]], exponent.IntAt(0)
		e.c.Note("in a formula, %s^%d is the same as %[1]s; for the power, write I(%[1]s^%[2]d)", name, n)
	}
	result := base
	for range min(int(exponent.IntAt(0)), len(base)) - 1 {
		result = interact(base, result)
	}
	return result
}

func interact(left, right []Term) []Term {
	if len(left)*len(right) > maxTerms {
		panic(value.Errorf("the formula has more than %d terms", maxTerms))
	}
	var terms []Term
	for _, a := range left {
		for _, b := range right {
			terms = append(terms, union(a, b))
		}
	}
	return distinct(terms)
}

func distinct(terms []Term) []Term {
	seen := make(map[string]bool, len(terms))
	return slices.DeleteFunc(terms, func(t Term) bool {
		key := t.key()
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func (e *expander) otherColumns() []Term {
	if !e.Data.IsList() {
		panic(value.Errorf("'.' in formula and no 'data' argument"))
	}
	left, _ := Sides(e.Formula)
	used, seen := Variables(left), map[string]bool{}
	var terms []Term
	e.dot = nil
	for _, name := range e.Data.Names() {
		if seen[name] {
			panic(value.Errorf("duplicated name '%s' in data frame using '.'", name))
		}
		if seen[name] = true; !slices.Contains(used, name) {
			e.dot = append(e.dot, value.Sym(name))
			terms = append(terms, e.variable(value.Sym(name))...)
		}
	}
	return terms
}
