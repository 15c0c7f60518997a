package vectors

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"mlr/builtins/base/apply"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var naming = []rt.Builtin{{
	Name: "setNames", First: "nm", Formals: "object = nm, nm",
	Help: "Returns a vector with names.", Example: `setNames(1:2, c("a", "b"))`,
	Fn: func(c *rt.Call) value.Value { return c.Do("names<-", c.Arg("object"), c.Arg("nm")) },
}}

var lists = []rt.Builtin{
	{
		Name: "modifyList", Formals: "x, val, keep.null = FALSE",
		Help: "Replaces the elements of a list with those of another, by name.", Example: "modifyList(list(a = 1, b = 2), list(b = 3))",
		Fn: func(c *rt.Call) value.Value {
			if !c.At(0).IsList() || !c.At(1).IsList() {
				panic(value.Errorf("is.list(x) and is.list(val) must be TRUE"))
			}
			return modify(c, c.At(0), c.At(1))
		},
	},
	{
		Name: "hasName", Formals: "x, name",
		Help: "Tells whether a value has elements of these names.", Example: `hasName(list(a = 1), "a")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("%in%", c.At(1), c.Do("names", c.At(0))) },
	},
	{
		Name: "relist", Formals: "flesh, skeleton",
		Help: "Puts the elements of a vector back in the shape of a list.", Example: "relist(1:3, list(a = 0, b = c(0, 0)))",
		Fn: relist,
	},
	{
		Name: "combn", First: "m", Formals: "x, m, FUN = NULL, simplify = TRUE, ...",
		Help: "Lists all the ways to choose m elements.", Example: "combn(4, 2)",
		Fn: combinations,
	},
}

func modify(c *rt.Call, list, changes value.Value) value.Value {
	for i, name := range changes.Names() {
		switch old, change := list.Field(name), changes.At(i); {
		case name == "":
		case old.IsList() && change.IsList():
			list = list.WithField(name, modify(c, old, change))
		case c.Bool("keep.null"):
			list = list.WithField(name, change)
		default:
			list = vec.ReplaceField(c, vec.Target{Value: list}, name, change)
		}
	}
	return list
}

func relist(c *rt.Call) value.Value {
	flesh, used := c.Arg("flesh"), 0
	if !flesh.IsVector() {
		panic(rt.Invalid("flesh"))
	}
	var fill func(model value.Value) value.Value
	fill = func(model value.Value) value.Value {
		if model.IsList() {
			return value.ListOf(value.Map(model.Elems(), fill)...).WithAttrsOf(model)
		} else if !model.IsAtomic() {
			return model
		}
		from := used
		used += model.Len()
		return flesh.Take(value.Map(vec.Positions(model.Len()), func(i int) int { return from + i })).WithAttrsOf(model)
	}
	return fill(c.Arg("skeleton"))
}

func combinations(c *rt.Call) value.Value {
	x, m := c.At(0), c.Count("m")
	if x.IsNumber() && x.Len() == 1 && x.FloatAt(0) > 0 && isWhole(x.FloatAt(0)) {
		x = vec.Sequence(int(x.IntAt(0)))
	}
	if x.Len() < m {
		panic(value.Errorf("n < m"))
	}
	count := combin.GeneralizedBinomial(float64(x.Len()), float64(m))
	results, chosen := value.Alloc[value.Value](int(min(count+0.5, 1<<60))), make([]int, m)
	for generator, i := combin.NewCombinationGenerator(x.Len(), m), 0; generator.Next(); i++ {
		if results[i] = pick(c, x, generator.Combination(chosen)); !c.Arg("FUN").IsNull() {
			results[i] = c.Callback(c.Function("FUN"), "FUN(x[a], ...)").Call(results[i])
		}
	}
	switch first := results[0]; {
	case !c.Bool("simplify"):
		return value.ListOf(results...)
	case c.Arg("FUN").IsNull():
		return keepClass(vec.Concat(c, results), x).WithDim(m, len(results))
	case slices.ContainsFunc(results, func(v value.Value) bool { return v.Len() != first.Len() }):
		panic(value.Errorf("FUN gave results of different lengths"))
	}
	if results[0].Len() == 1 {
		return vec.Concat(c, results).WithDim(len(results))
	}
	return apply.Simplify(c, value.ListOf(results...), true).WithoutAttrs("names", "dimnames")
}
