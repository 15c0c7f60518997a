package dplyr

import (
	"slices"
	"strings"

	"mlr/builtins/base/frames"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/packages/tidyselect"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

var columnVerbs = []rt.Builtin{
	{
		Name: "mutate", Flags: rt.Lazy,
		Formals: `.data, ..., .by = NULL, .keep = c("all", "used", "unused", "none"), .before = NULL, .after = NULL`,
		Help:    "Adds or changes columns, group by group.", Example: "mutate(head(cars), kmh = speed * 1.609)",
		Fn: mutate,
	},
	{
		Name: "transmute", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Makes new columns and drops the rest.", Example: "transmute(head(cars), kmh = speed * 1.609)",
		Fn: func(c *rt.Call) value.Value { return maskOf(c, "").transmute(rlang.Dots(c)) },
	},
	{
		Name: "select", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Keeps, orders and renames columns.", Example: "select(head(iris), Species, starts_with(\"Petal\"))",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, ".data")
			return selected(c, data, tidyselect.Select(c, data.Items(), rlang.Dots(c)...))
		},
	},
	{
		Name: "rename", Formals: ".data, ...", Flags: rt.Lazy,
		Help: "Renames columns, written as new = old.", Example: "rename(head(cars), feet = dist)",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, ".data")
			return renamed(c, data, tidyselect.Select(c, data.Items(), rlang.Dots(c)...))
		},
	},
	{
		Name: "rename_with", Formals: ".data, .fn, .cols = everything(), ...", Flags: rt.Lazy,
		Help: "Renames columns by a function.", Example: "rename_with(head(cars), toupper)",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, ".data")
			return renamed(c, data, renamedBy(c, tidyselect.Arg(c, data.Items(), ".cols"), c.Arg(".fn")))
		},
	},
	{
		Name: "relocate", Formals: ".data, ..., .before = NULL, .after = NULL", Flags: rt.Lazy,
		Help: "Moves columns, by default to the front.", Example: "relocate(head(iris), Species)",
		Fn: func(c *rt.Call) value.Value {
			data := tibble.Data(c, ".data")
			return selected(c, data, moved(c, data.Items(), tidyselect.Select(c, data.Items(), rlang.Dots(c)...)))
		},
	},
	{
		Name: "pull", Formals: ".data, var = -1, name = NULL, ...", Flags: rt.Lazy,
		Help: "Gives one column as a vector.", Example: "pull(head(cars), dist)",
		Fn: func(c *rt.Call) value.Value {
			if c.Expr("name").IsNull() {
				return pulled(c, "var")
			}
			return pulled(c, "var").WithNames(slices.Clone(c.AsStrings(pulled(c, "name"))))
		},
	},
}

// pulled returns the column that an argument names or numbers; a negative number counts from the right.
func pulled(c *rt.Call, argument string) value.Value {
	data, q := tibble.Data(c, ".data"), rlang.Arg(c, argument)
	which := c.Eval(q.Expr, frames.PositionEnv(data.Names(), q.Scope()))
	if which.IsNumber() && which.Len() == 1 && which.FloatAt(0) < 0 {
		which = value.Float(float64(data.Len()+1) + which.FloatAt(0))
	}
	chosen := tidyselect.Select(c, data.Items(), q.With(which))
	if len(chosen) != 1 {
		panic(value.Errorf("`%s` must select exactly one column.", argument))
	}
	return data.At(chosen[0].At)
}

func mutate(c *rt.Call) value.Value {
	m, args := maskOf(c, ".by"), rlang.Dots(c)
	made := m.mutate(args)
	if !c.Expr(".before").IsNull() || !c.Expr(".after").IsNull() {
		added := slices.DeleteFunc(tidyselect.Selection{}.Others(m.columns), func(p tidyselect.Pick) bool { return slices.Contains(m.data.Names(), p.Name) })
		m.columns, m.places = moved(c, m.columns, added).From(m.columns), nil
	}
	if keep := c.Choice(".keep"); keep != "all" {
		used := slices.Concat(value.Map(args, func(q rlang.Quosure) []string {
			names, _ := rlang.Mentions(q.Expr)
			return names
		})...)
		for _, name := range m.free().Without(made...).Names {
			if keep == "none" || slices.Contains(used, name) != (keep == "used") {
				m.set(name, value.Null)
			}
		}
	}
	return m.result()
}

func (m *mask) transmute(args []rlang.Quosure) value.Value {
	made := m.mutate(args)
	names := append(m.keys.Without(made...).Names, made...)
	kept := value.Map(names, m.named)
	return tibble.WithColumns(m.data, value.Items{Names: names, Values: kept})
}

// selected returns the chosen columns, with any grouping variable that was left out in front.
func selected(c *rt.Call, data value.Value, chosen tidyselect.Selection) value.Value {
	var added tidyselect.Selection
	groups := tibble.GroupNames(data)
	for k, name := range groups {
		at := slices.Index(data.Names(), name)
		if i := slices.Index(chosen.Positions(), at); i >= 0 {
			groups[k] = chosen[i].Name
		} else {
			added = append(added, tidyselect.Pick{At: at, Name: name})
		}
	}
	if added != nil {
		c.Message("Adding missing grouping variables: `" + strings.Join(added.Names(), "`, `") + "`\n")
	}
	columns := append(added, chosen...).From(data.Items())
	tibble.CheckNames(columns.Names)
	if !data.Inherits("grouped_df") {
		return tibble.WithColumns(data, columns)
	}
	return tibble.WithGroups(tibble.New(columns), groups, tibble.KeepsEmptyGroups(data))
}

func renamed(c *rt.Call, data value.Value, changes tidyselect.Selection) value.Value {
	all := tidyselect.Selection{}.Others(data.Items())
	for _, p := range changes {
		all[p.At] = p
	}
	return selected(c, data, all)
}

// renamedBy returns a selection under the names that a function gives it.
func renamedBy(c *rt.Call, chosen tidyselect.Selection, fn value.Value) tidyselect.Selection {
	names := c.InvokeWith(rlang.AsFunction(c, fn), value.Of(value.Strings(chosen.Names())).Join(c.Dots()))
	if names.Kind() != value.Character || names.Len() != len(chosen) {
		panic(value.Errorf("`.fn` must return a character vector of length %d.", len(chosen)))
	}
	for k, name := range names.Strings() {
		chosen[k].Name = name
	}
	return chosen
}

// moved returns all the columns, with some of them where the argument .before or .after says.
func moved(c *rt.Call, columns value.Items, moving tidyselect.Selection) tidyselect.Selection {
	before, after, place := tidyselect.Arg(c, columns, ".before"), tidyselect.Arg(c, columns, ".after"), 0
	switch {
	case len(before) > 0 && len(after) > 0:
		panic(value.Errorf("Can't supply both `.before` and `.after`."))
	case len(before) > 0:
		place = slices.Min(before.Positions())
	case len(after) > 0:
		place = slices.Max(after.Positions()) + 1
	}
	rest := moving.Others(columns)
	at, _ := slices.BinarySearch(rest.Positions(), place)
	return slices.Insert(rest, at, moving...)
}
