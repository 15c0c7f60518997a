package dplyr

import (
	"math"
	"slices"

	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/order"
	"mlr/builtins/packages/rlang"
	"mlr/builtins/packages/tibble"
	"mlr/builtins/stats/formula"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var conditionals = []rt.Builtin{
	{
		Name: "if_else", Formals: "condition, true, false, missing = NULL",
		Help: "Chooses between two vectors of one type, element by element.", Example: `if_else(c(1, 5) > 2, "high", "low")`,
		Fn: func(c *rt.Call) value.Value {
			test := c.Arg("condition")
			if test.Kind() != value.Logical {
				panic(value.Errorf("`condition` must be a logical vector, not <%s>.", test.Class()[0]))
			}
			isPlain := func(v value.Value) bool {
				return v.IsAtomic() && !v.HasAttrs() && (v.Len() == 1 || v.Len() == test.Len())
			}
			if yes, no := c.Arg("true"), c.Arg("false"); isPlain(yes) && isPlain(no) && yes.Kind() == no.Kind() && yes.Kind() != value.Raw && !c.Has("missing") {
				return vec.As(c, c.Do("ifelse", test.Bare(), yes, no), yes.Kind())
			}
			return firstMatch(c, test.Len(), []value.Value{test, vec.Not(test)}, []value.Value{c.Arg("true"), c.Arg("false")}, c.Arg("missing"))
		},
	},
	{
		Name: "case_when", Formals: `..., .default = NULL, .unmatched = "default", .ptype = NULL, .size = NULL`, Flags: rt.Lazy,
		Unsupported: ".unmatched .ptype .size",
		Help:        "Gives for each element the value of the first condition that holds.", Example: `x <- 1:3; case_when(x < 2 ~ "low", TRUE ~ "high")`,
		Fn: func(c *rt.Call) value.Value {
			tests, values := casesOf(c)
			return firstMatch(c, commonSize(slices.Concat(tests, values)), tests, values, c.Arg(".default"))
		},
	},
	{
		Name: "case_match", Formals: ".x, ..., .default = NULL, .ptype = NULL", Flags: rt.Lazy, Unsupported: ".ptype",
		Help: "Replaces sets of values, written as old ~ new.", Example: `case_match(1:3, 1:2 ~ "low", 3 ~ "high")`,
		Fn: func(c *rt.Call) value.Value { return matchValues(c, c.Arg(".default")) },
	},
	{
		Name: "recode_values", Formals: `x, ..., from = NULL, to = NULL, default = NULL, unmatched = "default", ptype = NULL`,
		Flags: rt.Lazy, Unsupported: "unmatched ptype",
		Help: "Replaces sets of values, and gives a default for the rest.", Example: `recode_values(1:3, 1:2 ~ "low", default = "high")`,
		Fn: func(c *rt.Call) value.Value { return matchValues(c, c.Arg("default")) },
	},
	{
		Name: "replace_values", Formals: "x, ..., from = NULL, to = NULL", Flags: rt.Lazy,
		Help: "Replaces sets of values, and keeps the rest.", Example: "replace_values(c(1, NA), NA ~ 0)",
		Fn: func(c *rt.Call) value.Value { return inTypeOf(c, c.Arg("x"), matchValues(c, c.Arg("x"))) },
	},
	{
		Name: "replace_when", Formals: "x, ...", Flags: rt.Lazy,
		Help: "Replaces the values at which a condition holds, and keeps the rest.", Example: "x <- c(1, 5); replace_when(x, x > 2 ~ 2)",
		Fn: func(c *rt.Call) value.Value {
			tests, values := casesOf(c)
			return inTypeOf(c, c.Arg("x"), firstMatch(c, c.Arg("x").Len(), tests, values, c.Arg("x")))
		},
	},
	{
		Name: "coalesce", Formals: "..., .ptype = NULL, .size = NULL", Flags: rt.Lazy, Unsupported: ".ptype .size",
		Help: "Gives the first value that is not missing at each position.", Example: "coalesce(c(1, NA), 0)",
		Fn: func(c *rt.Call) value.Value {
			values := value.Map(rlang.DotValues(c).Values, value.Value.Share)
			tests := value.Map(values, func(v value.Value) value.Value { return vec.Not(c.Do("is.na", v)) })
			return firstMatch(c, commonSize(values), tests, values, value.Null)
		},
	},
	{
		Name: "na_if", Formals: "x, y",
		Help: "Turns a given value into NA.", Example: "na_if(c(1, -99), -99)",
		Fn: func(c *rt.Call) value.Value {
			tibble.CheckCombinable("y", c.Arg("x"), c.Arg("y"))
			test := "=="
			if c.Arg("y").Len() == 1 && c.Arg("y").IsNAAt(0) { // NaN equals itself here
				test = "%in%"
			}
			return c.Do("is.na<-", c.Arg("x"), c.Do("which", c.Do(test, c.Arg("x"), c.Arg("y"))))
		},
	},
	{
		Name: "between", Formals: "x, left, right",
		Help: "Tests whether values lie in a range, ends included.", Example: "between(1:5, 2, 4)",
		Fn: between,
	},
	{
		Name: "near", Formals: "x, y, tol = .Machine$double.eps^0.5",
		Help: "Tests whether numbers are equal up to rounding error.", Example: "near(sqrt(2)^2, 2)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("<", c.Do("abs", c.Do("-", c.Arg("x"), c.Arg("y"))), c.Arg("tol"))
		},
	},
	{
		Name: "recode", Formals: ".x, ..., .default = NULL, .missing = NULL", Flags: rt.Lazy,
		Help: "Replaces values or levels, written as old = new.", Example: `recode(c("a", "b"), a = "apple")`,
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg(".x")
			if !x.IsFactor() {
				return recode(c, x)
			}
			levels := recode(c, x.Attr("levels"))
			if levels.Kind() == value.Character {
				return c.Do("levels<-", x, levels)
			}
			return c.Do("[", levels, x.Bare())
		},
	},
	{
		Name: "recode_factor", Formals: ".x, ..., .default = NULL, .missing = NULL, .ordered = FALSE", Flags: rt.Lazy,
		Help: "Replaces values and makes a factor with the new ones in the order given.", Example: `recode_factor(1:2, "2" = "b", "1" = "a")`,
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg(".x")
			recoded := recode(c, frame.Unfactor(x)).Share()
			all := append(rlang.DotValues(c).Values, c.Arg(".default"), c.Arg(".missing"), recode(c, x.Attr("levels")), recoded)
			levels := c.Do("intersect", vec.Concat(c, all), recoded)
			return c.DoWith("factor", value.Of(recoded, levels).With("ordered", c.Arg(".ordered")))
		},
	},
}

// casesOf evaluates both sides of each formula in the dots.
func casesOf(c *rt.Call) (left, right []value.Value) {
	for i, f := range rlang.DotValues(c).Values {
		if f.IsNull() {
			continue
		} else if !f.Inherits("formula") || f.Len() != 3 {
			panic(value.Errorf("Case %d must be a two-sided formula.", i+1))
		}
		env, sides := formula.Env(c, f), f.Call().Args
		left, right = append(left, c.Eval(sides[0], env)), append(right, c.Eval(sides[1], env))
	}
	return left, right
}

// matchValues replaces the values of the first argument, by formulas or by the arguments from and to.
func matchValues(c *rt.Call, otherwise value.Value) value.Value {
	sets, values := casesOf(c)
	if c.HasFormal("from") && !c.Arg("from").IsNull() {
		from, given := c.Arg("from"), frame.Height(c.Arg("to"))
		if c.Arg("to").IsNull() {
			panic(value.Errorf("Must supply both `from` and `to`."))
		} else if given != 1 && given != from.Len() {
			panic(value.Errorf("Can't recycle `to` (size %d) to size %d.", given, from.Len()))
		}
		sets, values = c.Do("as.list", from).Elems(), c.Do("as.list", frame.Repeat(c, c.Arg("to"), from.Len())).Elems()
	}
	tests := value.Map(sets, func(set value.Value) value.Value {
		return c.Do("%in%", calendar.OnOneScale(c, []value.Value{c.At(0), set})...)
	})
	return firstMatch(c, c.At(0).Len(), tests, slices.Clip(values), otherwise)
}

// inTypeOf returns the changed values of x as a factor or whole numbers, if x was one.
func inTypeOf(c *rt.Call, x, changed value.Value) value.Value {
	switch {
	case x.IsFactor():
		return c.Do("[<-", x, value.Missing, changed)
	case x.Kind() == value.Integer && !x.IsObject():
		whole := vec.As(c, changed.Share(), value.Integer)
		if !slices.EqualFunc(whole.Floats(), changed.Floats(), vec.SameFloat) {
			panic(value.Errorf("Can't convert from <double> to <integer> due to loss of precision."))
		}
		return whole
	}
	return changed
}

// commonSize returns the size that vectors are recycled to.
func commonSize(vectors []value.Value) int {
	for _, v := range vectors {
		if frame.Height(v) != 1 && !v.IsNull() {
			return frame.Height(v)
		}
	}
	return min(len(vectors), 1)
}

// firstMatch returns n elements, each from the values of the first test that holds there.
func firstMatch(c *rt.Call, n int, tests, values []value.Value, otherwise value.Value) value.Value {
	if otherwise.IsNull() {
		otherwise = value.NA
	}
	tests, values = append(tests, value.True), append(values, otherwise)
	sources, start := slices.Repeat([]int{math.MinInt}, n), 0
	for k, test := range tests {
		height := frame.Height(values[k])
		if test.Kind() != value.Logical {
			panic(value.Errorf("Case %d must be a logical vector, not <%s>.", k+1, test.Class()[0]))
		} else if height != 1 && height != n || test.Len() != 1 && test.Len() != n {
			panic(value.Errorf("Can't recycle case %d (sizes %d and %d) to size %d.", k+1, test.Len(), height, n))
		}
		truths, testStep, step := test.Ints(), int(value.BoolToInt(test.Len() > 1)), int(value.BoolToInt(height > 1))
		for i, source := range sources {
			isTaken := source >> 63 & -rmath.Bit(truths[i*testStep] == 1) // as a mask, since a branch would be mispredicted
			sources[i] = source&^isTaken | (start+i*step)&isTaken
		}
		start += height
	}
	return frame.Take(c, tibble.Stack(c, c.Name()+"()", values), sources)
}

func recode(c *rt.Call, x value.Value) value.Value {
	given := rlang.DotValues(c)
	if given.Len() == 0 {
		panic(value.Errorf("No replacements provided."))
	} else if x.IsNull() {
		return x
	} else if x.Kind() == value.Logical {
		panic(c.NoMethod("recode", x))
	}
	old := value.Strs(given.Names...)
	if given.Names == nil && x.IsNumber() {
		old = vec.Sequence(given.Len())
	} else if x.IsNumber() {
		old = vec.As(c, old, value.Double)
	}
	found, otherwise := order.Match(x, old), c.Arg(".default")
	for i := range found {
		if x.IsNAAt(i) { // a name that is no number must not match it
			found[i] = value.NAInt
		}
	}
	unmatched := value.FromBools(value.Map(vec.Positions(x.Len()), func(i int) bool { return found[i] == value.NAInt && !x.IsNAAt(i) }))
	if otherwise.IsNull() && given.Values[0].Kind() == x.Kind() {
		otherwise = x
	} else if otherwise.IsNull() {
		if otherwise = value.NA; slices.Contains(unmatched.Ints(), 1) {
			c.Warn("Unreplaced values treated as NA as `.x` is not compatible.\nPlease specify replacements exhaustively or supply `.default`.")
		}
	}
	tests := value.Map(vec.Positions(given.Len()), func(k int) value.Value {
		return value.FromBools(value.Map(found, func(at int32) bool { return int(at) == k+1 }))
	})
	return firstMatch(c, x.Len(), append(tests, unmatched), append(given.Values, otherwise), c.Arg(".missing"))
}

// between compares in the type that its arguments have in common, such as times for a time and two dates.
func between(c *rt.Call) value.Value {
	x, left, right := c.Arg("x"), c.Arg("left"), c.Arg("right")
	if parts := []value.Value{x, left, right}; slices.ContainsFunc(parts, func(part value.Value) bool { return part.IsObject() || part.Kind() == value.Character }) {
		all, n := tibble.Stack(c, "between()", parts), x.Len()+left.Len()
		x, left, right = all.Slice(0, x.Len()).Share(), all.Slice(x.Len(), n), all.Slice(n, all.Len())
	}
	return c.Do("&", c.Do(">=", x, left), c.Do("<=", x, right)).Bare()
}
