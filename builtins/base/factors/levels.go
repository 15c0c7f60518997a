package factors

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var levelFunctions = []rt.Builtin{
	{
		Name: "levels", Formals: "x", Flags: rt.Generic,
		Help: "Gives the categories of a factor.", Example: "levels(iris$Species)",
		Fn: func(c *rt.Call) value.Value { return c.Arg("x").Attr("levels") },
	},
	{
		Name: "nlevels", Formals: "x",
		Help: "Counts the categories of a factor.", Example: "nlevels(iris$Species)",
		Fn: func(c *rt.Call) value.Value { return value.Int(c.Do("levels", c.Arg("x")).Len()) },
	},
	{
		Name: "levels<-", Formals: "x, value", Flags: rt.Generic | rt.Primitive,
		Help: "Renames or merges the categories of a factor.", Example: `f <- gl(2, 2); levels(f) <- c("a", "b")`,
		Fn: func(c *rt.Call) value.Value { return c.Arg("x").WithAttr("levels", c.Arg("value")) },
	},
	{Name: "levels<-.factor", Formals: "x, value", Flags: rt.Method, Help: "Renames or merges levels.", Fn: setLevels},
	{
		Name: "droplevels", Formals: "x, ...", Flags: rt.Generic,
		Help: "Drops the categories that do not occur.", Example: "droplevels(iris$Species[1:3])",
	},
	{
		Name: "droplevels.factor", Formals: "x, exclude = if (anyNA(levels(x))) NULL else NA, ...", Flags: rt.Method,
		Help: "Drops the unused levels of a factor.",
		Fn:   func(c *rt.Call) value.Value { return dropLevels(c, c.Arg("x")) },
	},
	{
		Name: "droplevels.data.frame", Formals: "x, except = NULL, exclude, ...", Flags: rt.Method,
		Help: "Drops the unused levels of each factor in a data frame.",
		Fn: func(c *rt.Call) value.Value {
			out := c.Arg("x").Clone()
			spared := vec.Resolve(c.Arg("except"), out.Len(), out.Names())
			for j, column := range out.Elems() {
				if column.IsFactor() && !slices.Contains(spared, j) {
					out.SetElem(j, dropLevels(c, column))
				}
			}
			return out
		},
	},
}

var reordering = []rt.Builtin{
	{
		Name: "relevel", Formals: "x, ref, ...", Flags: rt.Generic,
		Help: "Makes one category of a factor the first, which models take as the baseline.", Example: `relevel(gl(3, 1), ref = "2")`,
		Fn: func(*rt.Call) value.Value {
			panic(value.Errorf("'relevel' only for (unordered) factors").WithHint("make it a factor first: relevel(factor(x), ref = ...)"))
		},
	},
	{Name: "relevel.factor", Formals: "x, ref, ...", Flags: rt.Method, Help: "Moves one level to the front.", Fn: relevel},
	{
		Name: "relevel.ordered", Formals: "x, ref, ...", Flags: rt.Method, Help: "Refuses to change the order of an ordered factor.",
		Fn: func(*rt.Call) value.Value { panic(value.Errorf("'relevel' only for unordered factors")) },
	},
	{
		Name: "reorder", Formals: "x, X, FUN = mean, ..., order = is.ordered(x), decreasing = FALSE", Flags: rt.Generic,
		Help: "Sorts the categories of a factor by a summary of another variable.", Example: "levels(reorder(chickwts$feed, chickwts$weight))",
		Fn: reorder,
	},
}

func dropLevels(c *rt.Call, f value.Value) value.Value {
	if c.Has("exclude") {
		return c.DoWith("factor", value.Of(f).With("exclude", c.Arg("exclude")))
	}
	return frame.DropLevels(f).WithoutAttrs("contrasts", "scores")
}

func setLevels(c *rt.Call) value.Value {
	x, given := c.Arg("x"), c.Arg("value")
	old := frame.Levels(x)
	var labels, levels []string // the new label of each old level, and the new levels with repeats
	if given.IsList() {
		labels = slices.Clone(old)
		for i, members := range given.Elems() {
			for _, code := range Match(c.AsStrings(members), old) {
				if code != value.NAInt {
					labels[code-1] = given.Items().Name(i)
				}
			}
		}
		levels = given.Names()
	} else {
		if labels = c.AsStrings(given); len(labels) < len(old) {
			panic(value.Errorf("number of levels differs"))
		}
		levels = Without(labels, []string{value.NAString})
	}
	levels, _ = mergeEqual(levels)
	return frame.Recode(x, Match(labels, levels), levels)
}

// Arrange returns a factor whose levels are the listed ones of f, counted from 0.
func Arrange(f value.Value, listed []int) value.Value {
	old := frame.Levels(f)
	levels := value.Map(listed, func(i int) string { return old[i] })
	return frame.Recode(f, Match(old, levels), levels).WithoutAttrs("contrasts")
}

func relevel(c *rt.Call) value.Value {
	x, ref := c.Arg("x"), c.Arg("ref")
	levels := frame.Levels(x)
	if ref.Len() != 1 {
		panic(value.Errorf("'ref' must be of length one"))
	}
	var first int
	if ref.Kind() == value.Character {
		if first = slices.Index(levels, c.Str("ref")); first < 0 {
			panic(value.Errorf("'ref' must be an existing level").WithHint("the levels are %s", strings.Join(levels, ", ")))
		}
	} else if first = c.Int("ref") - 1; first < 0 || first >= len(levels) {
		panic(value.Errorf("ref = %d must be in 1L:%d", first+1, len(levels)))
	}
	return Arrange(x, append([]int{first}, slices.Delete(vec.Positions(len(levels)), first, first+1)...))
}

func reorder(c *rt.Call) value.Value {
	f := frame.AsFactor(c, c.Arg("x")).Share()
	scores := c.DoWith("tapply", value.Of(c.Arg("X"), f, c.Function("FUN")).Join(c.Dots())).Share()
	ranked := c.DoWith("order", value.Of(scores).With("decreasing", c.Arg("decreasing")))
	out := Arrange(f, vec.Resolve(ranked, scores.Len(), nil))
	return asFactor(out, slices.Clone(frame.Levels(out)), c.Bool("order")).WithAttr("scores", scores)
}
