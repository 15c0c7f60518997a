package formula

import (
	"slices"
	"strings"

	"mlr/builtins/internal/fit"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Terms is a formula with its operators expanded.
type Terms struct {
	Value     value.Value // R's terms object
	Formula   value.Value
	Variables []value.Value // the response, if there is one, comes first
	Names     []string      // the variables as code
	List      []Term
	Labels    []string
	Offsets   []int // positions in Variables
	Intercept bool
	Response  bool
}

var termFunctions = []rt.Builtin{
	{
		Name: "terms", Formals: "x, ...", Flags: rt.Generic,
		Help:    "Expands a formula into its terms, or returns those of a model.",
		Example: `attr(terms(y ~ a * b), "term.labels")`,
		Fn: func(c *rt.Call) value.Value {
			for _, terms := range []value.Value{c.Arg("x").Field("terms"), c.Arg("x").Attr("terms")} {
				if !terms.IsNull() {
					return terms
				}
			}
			panic(value.Errorf("no terms component nor attribute"))
		},
	},
	{
		Name: "terms.formula", Flags: rt.Method,
		Formals: "x, specials = NULL, abb = NULL, data = NULL, neg.out = TRUE, keep.order = FALSE, simplify = FALSE, ..., allowDotAsName = FALSE",
		Help:    "Expands a formula into its terms.",
		Fn: func(c *rt.Call) value.Value {
			options := Options{c.Arg("data"), c.Strings("specials"), c.Bool("keep.order"), c.Bool("allowDotAsName")}
			t := Expand(c, c.Arg("x"), options)
			if c.Bool("simplify") {
				return t.Simplified().WithAttrsOf(t.Value)
			}
			return t.Value
		},
	},
	{
		Name: "print.terms", Formals: "x, ...", Flags: rt.Method | rt.Invisible,
		Help: "Prints a formula with its terms.",
		Fn: func(c *rt.Call) value.Value {
			c.Do("print", c.Arg("x").WithoutAttrs("class"))
			return c.Arg("x")
		},
	},
	{
		Name: "labels.terms", Formals: "object, ...", Flags: rt.Method,
		Help: "Returns the labels of a model's terms.",
		Fn:   func(c *rt.Call) value.Value { return c.Arg("object").Attr("term.labels") },
	},
	{
		Name: "delete.response", Formals: "termobj",
		Help:    "Removes the response from a terms object.",
		Example: "formula(delete.response(terms(y ~ x)))",
		Fn:      func(c *rt.Call) value.Value { return TermsOf(c.Arg("termobj")).WithoutResponse().Value },
	},
	{
		Name: "drop.terms", Formals: "termobj, dropx = NULL, keep.response = FALSE",
		Help:    "Removes terms from a terms object.",
		Example: "formula(drop.terms(terms(y ~ a + b), 2))",
		Fn: func(c *rt.Call) value.Value {
			t, dropped := TermsOf(c.Arg("termobj")), c.Floats("dropx")
			if !c.Bool("keep.response") {
				t = t.WithoutResponse()
			}
			return t.Keep(c, fit.Where(len(t.List), func(i int) bool { return !slices.Contains(dropped, float64(i+1)) })).Value
		},
	},
	{
		Name: "[.terms", Formals: "termobj, i", Flags: rt.Method,
		Help: "Keeps some terms of a terms object.",
		Fn: func(c *rt.Call) value.Value {
			t := TermsOf(c.Arg("termobj"))
			kept := vec.Resolve(c.Arg("i"), len(t.List), nil)
			return t.Keep(c, slices.DeleteFunc(kept, func(i int) bool { return i < 0 || i >= len(t.List) })).Value
		},
	},
}

// finish works out the labels and R's object.
func (t *Terms) finish(specials []string) {
	t.Labels = value.Map(t.List, func(term Term) string { return strings.Join(fit.Take(t.Names, term), ":") })
	attrs := value.Named("variables", value.CallOf("list", t.Variables...))
	if t.Offsets != nil {
		attrs.Add("offset", value.FromInts(t.Offsets, 1))
	}
	attrs = attrs.With("factors", t.factors()).With("term.labels", value.Strs(t.Labels...))
	if len(specials) > 0 {
		attrs.Add("specials", value.Items{Values: value.Map(specials, t.callsTo), Names: specials}.Pairlist())
	}
	attrs = attrs.With("order", value.FromInts(value.Map(t.List, func(term Term) int { return len(term) }), 0)).
		With("intercept", value.Int32(value.BoolToInt(t.Intercept))).With("response", value.Int32(value.BoolToInt(t.Response))).
		With("class", value.Strs("terms", "formula"))
	if env := t.Formula.Attr(".Environment"); !env.IsNull() {
		attrs.Add(".Environment", env)
	}
	t.Value = t.Formula.WithAttrs(fit.Fill(attrs.Len(),
		func(i int) value.Attr { return value.Attr{Name: attrs.Names[i], Value: attrs.Values[i]} }))
}

func (t *Terms) callsTo(function string) value.Value {
	found := fit.Where(len(t.Variables), func(v int) bool { return t.Variables[v].Callee() == function })
	if len(found) == 0 {
		return value.Null
	}
	return value.FromInts(found, 1)
}

// factors returns the matrix that says how each variable enters each term: 1 by contrasts, if the
// rest of the term is already in the model, and otherwise 2, by indicators (Chambers and Hastie
// 1992, section 2.4.1).
func (t *Terms) factors() value.Value {
	if len(t.List) == 0 {
		return value.New(value.Integer, 0)
	}
	rows := len(t.Variables)
	codes := value.Alloc[int32](rows * len(t.List))
	for j, term := range t.List {
		for k, v := range term {
			codes[j*rows+v] = 1
			if len(term) > 1 && !slices.ContainsFunc(t.List[:j], slices.Concat(term[:k], term[k+1:]).Within) {
				codes[j*rows+v] = 2
			}
		}
	}
	return value.Ints(codes).WithDim(rows, len(t.List)).WithDimNames(t.Names, t.Labels)
}

// TermsOf reads R's terms object.
func TermsOf(v value.Value) *Terms {
	variables, factors, labels := v.Attr("variables").Call(), v.Attr("factors"), v.Attr("term.labels")
	if variables == nil || factors.Len() != len(variables.Args)*labels.Len() {
		panic(value.Errorf("'termobj' must be a object of class “terms”"))
	}
	isSet := func(name string) bool { return v.Attr(name).Len() == 1 && v.Attr(name).IntAt(0) != 0 }
	t := &Terms{
		Value: v, Formula: v, Variables: variables.Args, Names: factors.DimNames(0), Labels: labels.Strings(),
		Intercept: isSet("intercept"), Response: isSet("response"),
	}
	if t.Names == nil {
		t.Names = value.Map(t.Variables, codeOf)
	}
	for _, position := range v.Attr("offset").Ints() {
		t.Offsets = append(t.Offsets, int(position)-1)
	}
	codes, rows := factors.Ints(), len(t.Variables)
	for j := range t.Labels {
		t.List = append(t.List, fit.Where(rows, func(i int) bool { return codes[j*rows+i] != 0 }))
	}
	return t
}

// WithoutResponse returns the terms of the right side alone.
func (t *Terms) WithoutResponse() *Terms {
	if !t.Response {
		return t
	}
	shift := func(positions []int) []int {
		return value.Map(slices.DeleteFunc(slices.Clone(positions), func(v int) bool { return v == 0 }), func(v int) int { return v - 1 })
	}
	_, right := Sides(t.Formula)
	out := &Terms{Formula: Join(value.Null, right, t.Formula.Attr(".Environment")), Variables: t.Variables[1:], Names: t.Names[1:],
		Intercept: t.Intercept}
	for _, term := range t.List {
		if rest := shift(term); len(rest) > 0 {
			out.List = append(out.List, rest)
		}
	}
	if t.Offsets != nil {
		out.Offsets = shift(t.Offsets)
	}
	out.finish(t.Value.Attr("specials").Names())
	out.inherit(t)
	return out
}

// inherit copies what a model frame recorded in other about the variables that t shares with it.
func (t *Terms) inherit(other *Terms) {
	if recorded := other.Value.Attr("predvars").Call(); recorded != nil && len(recorded.Args) == len(other.Names) {
		t.Value = t.Value.WithAttr("predvars", value.CallOf("list", fit.Take(recorded.Args, vec.MatchNames(t.Names, other.Names))...))
	}
	t.Value = t.Value.WithAttr("dataClasses", other.Value.Attr("dataClasses"))
}

// Keep returns the model with only the terms at these positions.
func (t *Terms) Keep(c *rt.Call, positions []int) *Terms {
	smaller := *t
	smaller.List = fit.Take(t.List, positions)
	out := Expand(c, smaller.Simplified(), Options{Specials: t.Value.Attr("specials").Names()})
	out.inherit(t)
	return out
}

// Simplified returns the formula as a plain sum of its terms.
func (t *Terms) Simplified() value.Value {
	parts := value.Map(t.List, func(term Term) value.Value { return Chain(":", value.Map(fit.Take(t.Variables, term), protect)) })
	if parts = append(parts, fit.Take(t.Variables, t.Offsets)...); len(parts) == 0 {
		parts = append(parts, value.Float(1))
	}
	left, _ := Sides(t.Formula)
	right := Chain("+", parts)
	if !t.Intercept {
		right = value.CallOf("-", right, value.Float(1))
	}
	return Join(left, right, t.Formula.Attr(".Environment"))
}

// protect keeps a variable that is a comparison or a condition apart from its neighbours in a sum.
func protect(variable value.Value) value.Value {
	if slices.Contains([]string{"|", "||", "&", "&&", "<", ">", "<=", ">=", "==", "!="}, variable.Callee()) {
		return value.CallOf("(", variable)
	}
	return variable
}

// ColumnName returns the name of a variable's column in a model frame.
func (t *Terms) ColumnName(v int) string {
	if name := t.Variables[v].Symbol(); name != "" {
		return name
	}
	return t.Names[v]
}

// Key returns a label for term j that does not depend on the order of its variables.
func (t *Terms) Key(j int) string {
	names := fit.Take(t.Names, t.List[j])
	slices.Sort(names)
	return strings.Join(names, ":")
}

// Relatives returns the positions of the other terms that contain term j.
func (t *Terms) Relatives(j int) []int {
	return fit.Where(len(t.List), func(k int) bool { return k != j && t.List[j].Within(t.List[k]) })
}
