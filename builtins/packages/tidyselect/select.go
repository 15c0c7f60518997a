// Package tidyselect reads the small language in which dplyr and tidyr choose columns.
package tidyselect

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/packages/rlang"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Pick is one chosen column.
type Pick struct {
	At   int
	Name string // what it is to be called
}

// Selection is some chosen columns, in order.
type Selection []Pick

// Names returns what the columns are to be called.
func (s Selection) Names() []string { return value.Map(s, func(p Pick) string { return p.Name }) }

// Positions returns where the columns are.
func (s Selection) Positions() []int { return value.Map(s, func(p Pick) int { return p.At }) }

// From returns the chosen columns under their new names.
func (s Selection) From(columns value.Items) value.Items {
	return value.Items{Values: value.Map(s, func(p Pick) value.Value { return columns.Values[p.At] }), Names: s.Names()}
}

// Has reports whether the column at a position was chosen.
func (s Selection) Has(at int) bool {
	return slices.ContainsFunc(s, func(p Pick) bool { return p.At == at })
}

// Others returns the columns that were not chosen.
func (s Selection) Others(columns value.Items) Selection { return all(columns).without(s) }

func (s Selection) without(other Selection) Selection {
	dropped := other.places()
	return slices.DeleteFunc(slices.Clone(s), func(p Pick) bool { return dropped[p.At] })
}

// places is Has for many questions.
func (s Selection) places() map[int]bool {
	set := make(map[int]bool, len(s))
	for _, p := range s {
		set[p.At] = true
	}
	return set
}

func all(columns value.Items) Selection {
	return value.Map(vec.Positions(columns.Len()), func(j int) Pick { return Pick{j, columns.Name(j)} })
}

// choosing holds the columns that the helpers look at.
type choosing struct{ columns *value.Items }

// selector reads the expressions of one argument.
type selector struct {
	c       *rt.Call
	columns value.Items
	env     *rt.Env
}

// Select returns the columns that some arguments choose together.
func Select(c *rt.Call, columns value.Items, args ...rlang.Quosure) Selection {
	state := rt.State[choosing](c.Interp)
	outer, chosen := *state, Selection{}
	state.columns = &columns
	c.Finally(func() {
		for i, q := range args {
			chosen = selector{c, columns, q.Scope()}.add(chosen, q.Name, q.Expr, i == 0)
		}
	}, func() { *state = outer })
	return chosen
}

// Arg returns the columns that one argument of a Lazy builtin chooses.
func Arg(c *rt.Call, columns value.Items, name string) Selection {
	if c.Expr(name).IsMissing() {
		panic(value.Errorf("`%s` is absent but must be supplied.", name))
	}
	if !c.Has(name) && c.Expr(name).Callee() == "everything" {
		return all(columns)
	}
	return Select(c, columns, rlang.Arg(c, name))
}

// One returns the single column that an argument chooses.
func One(c *rt.Call, columns value.Items, name string) Pick {
	chosen := Arg(c, columns, name)
	if len(chosen) != 1 {
		panic(value.Errorf("`%s` must select exactly one column.", name))
	}
	return chosen[0]
}

// add extends a selection by one argument of c(); a minus takes columns away.
func (s selector) add(chosen Selection, name string, expr value.Value, isFirst bool) Selection {
	dropped, isDrop := s.dropped(expr)
	if isDrop && isFirst {
		chosen = all(s.columns)
	}
	if isDrop {
		return chosen.without(dropped)
	}
	more, held := s.read(expr), chosen.places()
	for k, p := range more {
		switch {
		case name != "" && len(more) > 1:
			p.Name = name + strconv.Itoa(k+1)
		case name != "":
			p.Name = name
		}
		if !held[p.At] {
			chosen, held[p.At] = append(chosen, p), true
		} else if at := slices.Index(chosen, Pick{p.At, s.columns.Name(p.At)}); at >= 0 {
			chosen[at] = p
		} else if name != "" {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

func isNegative(expr value.Value) bool { return expr.Callee() == "-" && expr.Len() == 2 }

// dropped returns the columns that -x or -a:-b takes away.
func (s selector) dropped(expr value.Value) (Selection, bool) {
	if isNegative(expr) {
		return s.read(expr.Call().Args[0]), true
	}
	if expr.Callee() == ":" && isNegative(expr.Call().Args[0]) && isNegative(expr.Call().Args[1]) {
		return s.read(value.CallOf(":", value.Map(expr.Call().Args, func(end value.Value) value.Value { return end.Call().Args[0] })...)), true
	}
	return nil, false
}

func (s selector) read(expr value.Value) Selection {
	if name := expr.Symbol(); name != "" {
		if v, found := s.env.Lookup(name); slices.Contains(s.columns.Names, name) || !found || v.IsFunction() && !strings.HasPrefix(name, "is.") {
			expr = value.Str(name)
		}
	}
	if dropped, isDrop := s.dropped(expr); isDrop {
		return dropped.Others(s.columns)
	}
	switch expr.Callee() {
	case "c", "(", "|":
		chosen, args := Selection{}, expr.Call().Arguments()
		for i, arg := range args.Values {
			if expr.Callee() == "|" {
				arg = value.CallOf("(", arg)
			}
			if !arg.IsMissing() {
				chosen = s.add(chosen, args.Name(i), arg, i == 0)
			}
		}
		return chosen
	case "!":
		return s.read(expr.Call().Args[0]).Others(s.columns)
	case "&":
		return s.read(expr.Call().Args[0]).without(s.read(expr.Call().Args[1]).Others(s.columns))
	case ":":
		from, to := s.read(expr.Call().Args[0]), s.read(expr.Call().Args[1])
		if len(from) == 0 || len(to) == 0 {
			return nil
		}
		return s.picks(vec.NewRange(s.c, value.Int(from[0].At+1), value.Int(to[0].At+1)).Vector())
	}
	return s.picks(s.c.Eval(expr, s.env))
}

// picks returns the columns that names, positions or a predicate stand for.
func (s selector) picks(v value.Value) Selection {
	if v.IsFunction() {
		return slices.DeleteFunc(all(s.columns), func(p Pick) bool { return !s.c.IsTrue(s.c.Invoke(v, s.columns.Values[p.At])) })
	}
	if v = frame.Unfactor(v); v.Kind() == value.Logical || !v.IsAtomic() && !v.IsNull() {
		panic(value.Errorf("Can't select columns with an object of type %s: it must be numeric or character.", v.Kind()))
	}
	var chosen Selection
	for k, at := range vec.Resolve(v, s.columns.Len(), s.columns.Names) {
		if at < 0 || at >= s.columns.Len() {
			panic(NoColumn(s.c.AsStrings(v)[k], s.columns.Names))
		}
		name := value.Items{Names: v.Names()}.Name(k)
		if name == "" {
			name = s.columns.Name(at)
		}
		chosen = append(chosen, Pick{at, name})
	}
	return chosen
}

// NoColumn returns the error for a column that is not among the known ones.
func NoColumn(name string, known []string) *value.Fault {
	fault := value.Errorf("Can't select columns that don't exist.\n✖ Column `%s` doesn't exist.", name)
	fault.Unknown, fault.Known = name, known
	return fault
}
