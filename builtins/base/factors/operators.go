package factors

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var operators = []rt.Builtin{
	{Name: "Ops.factor", Formals: "e1, e2", Flags: rt.Method, Help: "Compares a factor's labels; other operators mean nothing.", Fn: operate},
	{Name: "Ops.ordered", Formals: "e1, e2", Flags: rt.Method, Help: "Compares by the order of the levels.", Fn: operateOrdered},
	{Name: "Math.factor", Formals: "x, ...", Flags: rt.Method, Help: "Refuses mathematics on a factor.", Fn: notMeaningful},
	{Name: "Summary.factor", Formals: "..., na.rm", Flags: rt.Method, Help: "Refuses sums and extremes of a factor.", Fn: notMeaningful},
	{Name: "Summary.ordered", Formals: "..., na.rm", Flags: rt.Method, Help: "Gives the lowest or highest level that occurs.", Fn: extremes},
}

func notMeaningful(c *rt.Call) value.Value {
	panic(value.Errorf("‘%s’ not meaningful for factors", c.Generic()).
		WithHint("if its labels are numbers, convert it with as.numeric(as.character(x))"))
}

func allMissing(c *rt.Call) value.Value {
	return value.NewNA(value.Logical, max(c.Arg("e1").Len(), c.Opt("e2").Len()))
}

func operator(c *rt.Call) vec.Op { return vec.Op(slices.Index(vec.OpNames[:], c.Generic())) }

func operate(c *rt.Call) value.Value {
	if name := c.Generic(); name != "==" && name != "!=" {
		c.Warn("‘%s’ not meaningful for factors", name)
		return allMissing(c)
	}
	a, b := c.Arg("e1"), c.Arg("e2")
	if !a.IsFactor() {
		a, b = b, a
	}
	if b.IsFactor() && a.Len() == 1 && b.Len() == 1 {
		b = vec.Labels(b)
	}
	if b.IsFactor() {
		if levels := frame.Levels(a); len(levels) != len(frame.Levels(b)) || len(Without(frame.Levels(b), levels)) > 0 {
			panic(value.Errorf("level sets of factors are different"))
		}
		return vec.Binary(c, operator(c), a.Bare(), codesAmong(c, b, a))
	}
	if b.Len() == 1 && b.IsAtomic() {
		// One comparison for each level serves all the elements.
		answers := vec.Binary(c, operator(c), namedLevels(a), b.Bare())
		if b.Kind() == value.Character && !slices.Contains(frame.Levels(a), b.Strings()[0]) {
			noteNearLevel(c, b.Strings()[0], frame.Levels(a))
		}
		return value.Logicals(frame.RecodeCodes(a.Ints(), answers.Ints()))
	}
	return vec.Binary(c, operator(c), vec.Labels(a), b)
}

// noteNearLevel points out a level that differs from what was sought only in case or spaces.
func noteNearLevel(c *rt.Call, sought string, levels []string) {
	if i := slices.IndexFunc(levels, func(level string) bool { return strings.EqualFold(strings.TrimSpace(level), sought) }); i >= 0 {
		c.Note("%s is not a level of this factor; did you mean %s?", format.Quote(sought), format.Quote(levels[i]))
	}
}

// namedLevels returns the levels with text in place of a missing one, which is a category like the others.
func namedLevels(f value.Value) value.Value {
	return value.Strings(value.Map(frame.Levels(f), func(level string) string { return format.ShowNA(level, "  NA ") }))
}

// codesAmong returns the codes that the elements of x have among the levels of f.
func codesAmong(c *rt.Call, x, f value.Value) value.Value {
	if x.IsFactor() {
		return value.Ints(frame.RecodeCodes(x.Ints(), Match(frame.Levels(x), frame.Levels(f))))
	}
	return value.Ints(Match(c.AsStrings(x), frame.Levels(f)))
}

func operateOrdered(c *rt.Call) value.Value {
	switch c.Generic() {
	case "==", "!=":
		return operate(c)
	case "<", ">", "<=", ">=":
	default:
		c.Warn("'%s' is not meaningful for ordered factors", c.Generic())
		return allMissing(c)
	}
	a, b := c.Arg("e1"), c.Arg("e2")
	if a.IsFactor() && b.IsFactor() && !slices.Equal(frame.Levels(a), frame.Levels(b)) {
		panic(value.Errorf("level sets of factors are different"))
	}
	f := a
	if !a.Inherits("ordered") {
		f = b
	}
	return vec.Binary(c, operator(c), codesAmong(c, a, f), codesAmong(c, b, f))
}

func extremes(c *rt.Call) value.Value {
	name, parts := c.Generic(), c.Dots().Values
	if name != "max" && name != "min" && name != "range" {
		panic(value.Errorf("'%s' not defined for ordered factors", name))
	}
	for _, part := range parts {
		if !part.Inherits("ordered") || !slices.Equal(frame.Levels(part), frame.Levels(parts[0])) {
			panic(value.Errorf("'%s' is only meaningful for ordered factors if all arguments have the same level sets", name))
		}
	}
	codes := c.DoWith(name, value.Of(vec.Concat(c, parts)).With("na.rm", value.Bool(c.Has("na.rm") && c.Bool("na.rm"))))
	return asFactor(value.Ints(slices.Clone(codes.Ints())), slices.Clone(frame.Levels(parts[0])), true)
}
