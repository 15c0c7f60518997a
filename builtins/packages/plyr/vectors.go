package plyr

import (
	"slices"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var vectorTools = []rt.Builtin{
	{
		Name: "mapvalues", Formals: "x, from, to, warn_missing = TRUE",
		Help: "Replaces some values of a vector, or levels of a factor.", Example: `mapvalues(c(1, 2, 1), 1:2, c("lo", "hi"))`,
		Fn: func(c *rt.Call) value.Value { return mapValues(c, c.Arg("x"), c.Arg("from"), c.Arg("to")) },
	},
	{
		Name: "revalue", Formals: "x, replace = NULL, warn_missing = TRUE",
		Help: "Replaces text or levels, given as c(old = \"new\").", Example: `revalue(c("a", "b"), c(a = "A"))`,
		Fn: func(c *rt.Call) value.Value {
			if x := c.Arg("x"); !x.IsNull() && !x.IsFactor() && x.Kind() != value.Character {
				panic(value.Errorf("x is not a factor or a character vector."))
			}
			return mapValues(c, c.Arg("x"), c.Arg("replace").NamesValue(), c.Arg("replace"))
		},
	},
	{
		Name: "rename", Formals: "x, replace, warn_missing = TRUE, warn_duplicated = TRUE",
		Help: "Changes names, given as c(old = \"new\").", Example: `rename(head(cars), c(dist = "feet"))`,
		Fn: func(c *rt.Call) value.Value {
			x, replace := c.Arg("x"), c.Arg("replace")
			return c.Do("names<-", x, mapValues(c, x.NamesValue(), replace.NamesValue(), vec.As(c, replace, value.Character)))
		},
	},
	{
		Name: "round_any", Formals: "x, accuracy, f = round",
		Help: "Rounds to a multiple of any number.", Example: "round_any(137, 25)",
		Fn: func(c *rt.Call) value.Value {
			return c.Do("*", c.Invoke(c.Function("f"), c.Do("/", c.Arg("x"), c.Arg("accuracy"))), c.Arg("accuracy"))
		},
	},
	{
		Name: "desc", Formals: "x",
		Help: "Gives numbers that sort in the opposite order.", Example: "desc(1:3)",
		Fn: func(c *rt.Call) value.Value { return c.Do("-", c.Do("xtfrm", c.Arg("x"))) },
	},
	{
		Name: "is.discrete", Formals: "x",
		Help: "Tests for a factor, text or logical vector.", Example: "is.discrete(letters)",
		Fn: func(c *rt.Call) value.Value {
			x := c.Arg("x")
			return value.Bool(x.IsFactor() || x.Kind() == value.Character || x.Kind() == value.Logical)
		},
	},
	{
		Name: "each", Formals: "...",
		Help: "Makes one function that gives the results of several.", Example: "each(min, max)(1:5)",
		Fn: func(c *rt.Call) value.Value {
			var functions value.Items
			for i, expr := range c.DotExprs().Values {
				name := c.DotExprs().Name(i)
				if name == "" && c.Dot(i).IsFunction() {
					name = rt.Label(expr)
				}
				functions.Add(name, c.Dot(i))
			}
			return eachOf(c, functions)
		},
	},
}

// eachOf returns a function that calls several, which may be given by name.
func eachOf(c *rt.Call, given value.Items) value.Value {
	var functions value.Items
	for i, fn := range given.Values {
		name := given.Name(i)
		if name == "" && fn.Kind() == value.Character && fn.Len() == 1 {
			name = fn.Strings()[0]
		}
		functions.Add(name, c.Do("match.fun", fn).Share())
	}
	return c.NewFunction(rt.Builtin{Name: "each", Formals: "x, ...", Fn: func(c *rt.Call) value.Value {
		results := value.Map(functions.Values, func(fn value.Value) value.Value {
			return c.InvokeWith(fn, value.Of(c.Arg("x")).Join(c.Dots()))
		})
		return c.Do("unlist", value.ListOf(results...).WithNames(functions.Names))
	}})
}

func mapValues(c *rt.Call, x, from, to value.Value) value.Value {
	switch {
	case from.Len() != to.Len():
		panic(value.Errorf("`from` and `to` vectors are not the same length."))
	case x.IsFactor():
		return c.Do("levels<-", x, mapValues(c, x.Attr("levels"), from, to))
	case !x.IsAtomic() && !x.IsNull():
		panic(value.Errorf("`x` must be an atomic vector."))
	}
	var targets, sources []int
	used := make([]bool, from.Len())
	for i, found := range order.Match(x, from) {
		if found != value.NAInt {
			targets, sources, used[found-1] = append(targets, i), append(sources, int(found-1)), true
		}
	}
	if slices.Contains(used, false) && c.Bool("warn_missing") {
		absent := c.AsStrings(frame.Take(c, from, group.Where(used, false)))
		c.Message("The following `from` values were not present in `x`: " + strings.Join(absent, ", ") + "\n")
	}
	if len(targets) == 0 {
		return x
	}
	return c.DoWith("[<-", value.Of(x, value.FromInts(targets, 1)).With("value", frame.Take(c, to, sources)))
}
