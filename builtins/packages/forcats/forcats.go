// Package forcats has the commonest functions of the forcats package, which reorder and rename levels.
package forcats

import (
	"slices"
	"strings"

	"mlr/builtins/base/factors"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/magrittr"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is the forcats package.
var Module = rt.Module{Package: "forcats", Builtins: [][]rt.Builtin{reordering, renaming, lumping, magrittr.Pipe}}

var reordering = []rt.Builtin{
	{
		Name: "as_factor", Formals: "x, ...", Flags: rt.Generic,
		Help: "Makes a factor; text keeps the order in which it first appears.", Example: `as_factor(c("b", "a"))`,
		Fn: func(c *rt.Call) value.Value {
			switch x := c.Arg("x"); x.Kind() {
			case value.Character:
				return c.Do("factor", x, c.Do("unique", x))
			case value.Logical:
				return c.Do("factor", x, value.Strs("FALSE", "TRUE"))
			default:
				return frame.AsFactor(c, x)
			}
		},
	},
	{
		Name: "fct_rev", Formals: "f",
		Help: "Reverses the order of the levels.", Example: "fct_rev(gl(2, 1))",
		Fn: func(c *rt.Call) value.Value {
			return sortedBy(factorOf(c), vec.Sequence(len(frame.Levels(factorOf(c)))), true)
		},
	},
	{
		Name: "fct_infreq", Formals: "f, w = NULL, ordered = NA",
		Help: "Orders the levels from the commonest to the rarest.", Example: `fct_infreq(c("a", "b", "b"))`,
		Fn: func(c *rt.Call) value.Value { return sortedBy(factorOf(c), counts(c, factorOf(c)), true) },
	},
	{
		Name: "fct_inorder", Formals: "f, ordered = NA",
		Help: "Orders the levels as they first appear.", Example: `fct_inorder(c("b", "a"))`,
		Fn: func(c *rt.Call) value.Value {
			return sortedBy(factorOf(c), frame.Index(group.Cells(factorOf(c)).Firsts()), false)
		},
	},
	{
		Name: "fct_inseq", Formals: "f, ordered = NA",
		Help: "Orders the levels by their value as numbers.", Example: `fct_inseq(c("10", "2"))`,
		Fn: func(c *rt.Call) value.Value {
			return sortedBy(factorOf(c), vec.As(vec.Quiet{}, factorOf(c).Attr("levels"), value.Double), false)
		},
	},
	{
		Name: "fct_reorder", Formals: ".f, .x, .fun = median, ..., .na_rm = NULL, .default = Inf, .desc = FALSE",
		Help: "Orders the levels by a summary of another variable.", Example: "levels(fct_reorder(chickwts$feed, chickwts$weight))",
		Fn: func(c *rt.Call) value.Value {
			f, x := factorOf(c), c.Arg(".x")
			if x.Len() != f.Len() || !x.IsAtomic() {
				panic(value.Errorf("`.x` must be a vector as long as `.f`."))
			}
			rows := vec.Positions(x.Len())
			if c.Arg(".na_rm") != value.False {
				rows = group.Where(frame.Complete([]value.Value{x}, x.Len()), true)
			}
			args := value.Of(frame.Take(c, x, rows), frame.Take(c, f, rows), rlang.AsFunction(c, c.Arg(".fun")))
			scores := c.DoWith("tapply", args.Join(c.Dots()).With("default", c.Arg(".default")))
			return sortedBy(f, scores, c.Bool(".desc"))
		},
	},
	{
		Name: "fct_relevel", Formals: ".f, ..., after = 0L",
		Help: "Moves some levels to the front, or after a position.", Example: `fct_relevel(gl(3, 1), "3")`,
		Fn: func(c *rt.Call) value.Value {
			f, given := factorOf(c), c.Dots().Values
			if len(given) == 1 && !given[0].IsVector() {
				given[0] = c.Invoke(rlang.AsFunction(c, given[0]), f.Attr("levels"))
			}
			moved := known(c, f, c.AsStrings(vec.Concat(c, given)))
			rest := slices.DeleteFunc(vec.Positions(len(frame.Levels(f))), func(level int) bool { return slices.Contains(moved, level) })
			after := len(rest)
			if !(c.Float("after") > float64(after)) {
				after = c.Count("after")
			}
			return factors.Arrange(f, slices.Insert(rest, after, moved...))
		},
	},
	{
		Name: "fct_count", Formals: "f, sort = FALSE, prop = FALSE",
		Help: "Counts each level, as a tibble.", Example: "fct_count(iris$Species)",
		Fn: func(c *rt.Call) value.Value {
			out := c.DoWith("dplyr::count", value.Of(tibble.New(value.Named("f", factorOf(c))), value.Sym("f")).With("sort", c.Arg("sort")).With(".drop", value.False))
			if c.Bool("prop") {
				return out.WithField("p", c.Do("proportions", out.Field("n")))
			}
			return out
		},
	},
	{
		Name: "fct", Formals: "x = character(), levels = NULL", Help: "Makes a factor with levels in the order in which they appear.", Example: `fct(c("b", "a"))`,
		Fn: func(c *rt.Call) value.Value {
			if c.Arg("levels").IsNull() {
				return c.Do("forcats::as_factor", c.Arg("x"))
			}
			if unknown := factors.Without(c.Strings("x"), append([]string{value.NAString}, c.Strings("levels")...)); len(unknown) > 0 {
				panic(value.Errorf("All values of `x` must appear in `levels`. Missing level: %q", unknown[0]))
			}
			return c.Do("factor", c.Arg("x"), c.Arg("levels"))
		},
	},
	{
		Name: "fct_unique", Formals: "f", Help: "Gives each level once.", Example: "fct_unique(iris$Species)",
		Fn: func(c *rt.Call) value.Value { return c.Do("forcats::fct_count", c.At(0)).At(0) },
	},
	{
		Name: "fct_match", Formals: "f, lvls", Help: "Tells which values are among some levels, which must exist.", Example: `fct_match(gl(2, 1), "2")`,
		Fn: func(c *rt.Call) value.Value {
			if unknown := factors.Without(c.Strings("lvls"), append([]string{value.NAString}, frame.Levels(factorOf(c))...)); len(unknown) > 0 {
				panic(value.Errorf("All `lvls` must be present in `f`. Missing level: %q", unknown[0]))
			}
			return c.Do("%in%", c.At(0), c.Arg("lvls"))
		},
	},
	{
		Name: "fct_cross", Formals: `..., sep = ":", keep_empty = FALSE`, Help: "Makes a factor of the combinations of several.", Example: "fct_cross(gl(2, 2), gl(2, 1, 4))",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("interaction", c.Dots().With("sep", c.Arg("sep")).With("drop", value.Bool(!c.Bool("keep_empty"))).With("lex.order", value.True))
		},
	},
	{
		Name: "fct_c", Formals: "...", Flags: rt.Lazy, Help: "Joins factors, with all their levels.", Example: `fct_c(factor("b"), factor("a"))`,
		Fn: func(c *rt.Call) value.Value { return c.DoWith("c", value.Of(rlang.DotValues(c).Values...)) },
	},
	{
		Name: "fct_reorder2", Formals: ".f, .x, .y, ..., .desc = TRUE",
		Help: "Orders the levels by y at their largest x, as lines end in a plot.", Example: "levels(fct_reorder2(Orange$Tree, Orange$age, Orange$circumference))",
		Fn: func(c *rt.Call) value.Value {
			f, x, y := factorOf(c), c.Arg(".x"), c.Arg(".y")
			if x.Len() != f.Len() || y.Len() != f.Len() || !x.IsAtomic() || c.DotCount() > 0 {
				panic(value.Errorf("`.x` and `.y` must be vectors as long as `.f`, and the only other arguments."))
			}
			lasts := slices.Repeat([]int{-1}, len(frame.Levels(f)))
			for _, row := range order.By(order.Key{Value: x}) {
				if !f.IsNAAt(row) && !x.IsNAAt(row) && !y.IsNAAt(row) {
					lasts[f.IntAt(row)-1] = row
				}
			}
			return sortedBy(f, y.Take(lasts), c.Bool(".desc"))
		},
	},
	{
		Name: "fct_shift", Formals: "f, n = 1L", Help: "Moves the first n levels to the end.", Example: "fct_shift(gl(3, 1))",
		Fn: func(c *rt.Call) value.Value {
			f := factorOf(c)
			count := len(frame.Levels(f))
			return factors.Arrange(f, value.Map(vec.Positions(count), func(k int) int { return (k + c.Int("n")%count + count) % count }))
		},
	},
}

var renaming = []rt.Builtin{
	{
		Name: "fct_recode", Aliases: "fct_collapse", Formals: ".f, ..., other_level = NULL", Flags: rt.Lazy,
		Help: "Renames or merges levels, written as new = \"old\".", Example: `fct_recode(gl(2, 1), low = "1", high = "2")`,
		Fn: func(c *rt.Call) value.Value {
			f, changes := factorOf(c), rlang.DotValues(c)
			labels, untouched := slices.Clone(frame.Levels(f)), slices.Repeat([]bool{true}, len(frame.Levels(f)))
			for i, old := range changes.Values {
				for _, level := range known(c, f, c.AsStrings(old)) {
					if labels[level], untouched[level] = changes.Name(i), false; changes.Name(i) == "NULL" {
						labels[level] = value.NAString
					}
				}
			}
			if c.Arg("other_level").IsNull() {
				return c.Do("levels<-", f, value.Strings(labels))
			}
			return lumped(c, f, labels, untouched)
		},
	},
	{
		Name: "fct_relabel", Formals: ".f, .fun, ...",
		Help: "Renames the levels by a function.", Example: "fct_relabel(iris$Species[1], toupper)",
		Fn: func(c *rt.Call) value.Value {
			f := factorOf(c)
			return c.Do("levels<-", f, c.InvokeWith(rlang.AsFunction(c, c.Arg(".fun")), value.Of(f.Attr("levels")).Join(c.Dots())))
		},
	},
	{
		Name: "fct_expand", Formals: "f, ..., after = Inf", Unsupported: "after",
		Help: "Adds levels.", Example: `fct_expand(gl(2, 1), "3")`,
		Fn: func(c *rt.Call) value.Value {
			f := factorOf(c)
			return c.Do("levels<-", f, c.Do("base::union", f.Attr("levels"), vec.Concat(c, c.Dots().Values)))
		},
	},
	{
		Name: "fct_explicit_na", Formals: `f, na_level = "(Missing)"`,
		Help: "Makes the missing values a level, if there are any.", Example: `fct_explicit_na(c("a", NA))`,
		Fn: func(c *rt.Call) value.Value {
			if f := factorOf(c); !slices.Contains(f.Ints(), value.NAInt) {
				return f
			}
			return c.Do("forcats::fct_na_value_to_level", c.Arg("f"), c.Arg("na_level"))
		},
	},
	{
		Name: "fct_other", Formals: `f, keep, drop, other_level = "Other"`,
		Help: "Merges the levels that are not kept, or that are dropped.", Example: `fct_other(gl(3, 1), keep = "1")`,
		Fn: func(c *rt.Call) value.Value {
			f, listed := factorOf(c), slices.Concat(c.AsStrings(c.Opt("keep")), c.AsStrings(c.Opt("drop")))
			return lumped(c, f, frame.Levels(f), value.Map(frame.Levels(f), func(level string) bool { return slices.Contains(listed, level) == c.Has("drop") }))
		},
	},
	{
		Name: "fct_drop", Formals: "f, only = NULL",
		Help: "Drops the levels that do not occur.", Example: "fct_drop(iris$Species[1:2])",
		Fn: func(c *rt.Call) value.Value {
			f := factorOf(c)
			sizes := counts(c, f).Ints()
			return factors.Arrange(f, slices.DeleteFunc(vec.Positions(len(sizes)), func(level int) bool {
				return sizes[level] == 0 && (c.Arg("only").IsNull() || slices.Contains(c.Strings("only"), frame.Levels(f)[level]))
			}))
		},
	},
	{
		Name: "fct_na_value_to_level", Formals: "f, level = NA",
		Help: "Makes the missing values a level.", Example: `fct_na_value_to_level(c("a", NA), "unknown")`,
		Fn: func(c *rt.Call) value.Value {
			f := factors.AddNA(factorOf(c), false)
			if level := c.Arg("level"); level.Len() == 1 && level.IsNAAt(0) {
				return f
			}
			return c.Do("levels<-", f, value.Strings(value.Map(frame.Levels(f), func(level string) string { return format.ShowNA(level, c.Str("level")) })))
		},
	},
}

// factorOf returns the first argument as a factor.
func factorOf(c *rt.Call) value.Value {
	f := c.At(0)
	if !f.IsFactor() && f.Kind() != value.Character {
		panic(value.Errorf("`f` must be a factor or character vector, not <%s>.", f.Class()[0]))
	}
	f = frame.AsFactor(c, f).Share()
	switch optional(c, "ordered") {
	case value.True:
		return f.WithClass("ordered", "factor").Share()
	case value.False:
		return f.WithClass("factor").Share()
	}
	return f
}

// counts returns how often each level occurs, or the sum of its weights if the argument w has some.
func counts(c *rt.Call, f value.Value) value.Value {
	if w := optional(c, "w"); !w.IsNull() {
		return c.DoWith("tapply", value.Of(w, f, c.Provided("sum")).With("default", value.Float(0))).Bare()
	}
	return value.Ints(group.Cells(f).Sizes())
}

func sortedBy(f, scores value.Value, decreasing bool) value.Value {
	return factors.Arrange(f, order.By(order.Key{Value: scores, Decreasing: decreasing}))
}

// known returns the positions of some levels, with a warning about any that f lacks.
func known(c *rt.Call, f value.Value, levels []string) []int {
	if unknown := factors.Without(levels, frame.Levels(f)); len(unknown) > 0 {
		c.Warn("Unknown levels in `f`: %s", strings.Join(unknown, ", "))
	}
	return slices.DeleteFunc(vec.MatchNames(levels, frame.Levels(f)), func(at int) bool { return at < 0 })
}

// lumped returns f with new labels, and the marked levels merged into other_level, which comes last.
func lumped(c *rt.Call, f value.Value, labels []string, merged []bool) value.Value {
	others, labels := group.Where(merged, true), slices.Clone(labels)
	for _, level := range others {
		labels[level] = c.Str("other_level")
	}
	listed := append(group.Where(merged, false), others...)
	return c.Do("levels<-", factors.Arrange(f, listed), value.Strings(labels).Take(listed))
}

// optional returns an argument that only some of the functions have, or NULL.
func optional(c *rt.Call, name string) value.Value {
	if !c.HasFormal(name) {
		return value.Null
	}
	return c.Opt(name)
}
