package purrr

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var modifying = []rt.Builtin{
	{
		Name: "modify", Formals: ".x, .f, ...",
		Help: "Calls a function on each element, and keeps the type of the whole.", Example: "modify(head(cars), ~ .x * 2)",
		Fn: func(c *rt.Call) value.Value { return changeSome(c, slices.Repeat([]bool{true}, len(elements(c)))) },
	},
	{
		Name: "map_if", Aliases: "modify_if", Formals: ".x, .p, .f, ..., .else = NULL",
		Help: "Calls a function on the elements that pass a test.", Example: `map_if(list(4, "a"), is.numeric, sqrt)`,
		Fn: func(c *rt.Call) value.Value {
			if p := c.Arg(".p"); p.Kind() == value.Logical && p.Len() == len(elements(c)) {
				return changeSome(c, value.Map(p.Ints(), func(flag int32) bool { return flag == 1 }))
			}
			return changeSome(c, passing(c))
		},
	},
	{
		Name: "map_at", Aliases: "modify_at", Formals: ".x, .at, .f, ...",
		Help: "Calls a function on the elements with some names or positions.", Example: `map_at(list(a = 4, b = 9), "a", sqrt)`,
		Fn: func(c *rt.Call) value.Value { return changeSome(c, placed(c, c.Arg(".at"))) },
	},
	{
		Name: "map_depth", Aliases: "modify_depth", Formals: ".x, .depth, .f, ...",
		Help: "Calls a function on the elements at some depth of a list.", Example: "map_depth(list(list(1:2, 3)), 2, sum)",
		Fn: func(c *rt.Call) value.Value {
			if c.Count(".depth") == 0 {
				return c.InvokeWith(mapper(c, ".f"), value.Of(c.At(0)).Join(c.Dots()))
			}
			deeper := value.Of(c.At(0), c.Provided("purrr::"+c.Name()), value.Int(c.Count(".depth")-1), c.Arg(".f"))
			return c.DoWith("purrr::"+strings.TrimSuffix(c.Name(), "_depth"), deeper.Join(c.Dots()))
		},
	},
}

// placed returns whether each element of the first argument has one of some names or positions.
func placed(c *rt.Call, places value.Value) []bool {
	chosen := make([]bool, len(elements(c)))
	for _, at := range vec.Resolve(places, len(chosen), c.At(0).Names()) {
		if at >= 0 && at < len(chosen) {
			chosen[at] = true
		}
	}
	return chosen
}

// changeSome applies .f to the chosen elements of .x, and any .else to the rest.
func changeSome(c *rt.Call, chosen []bool) value.Value {
	x, f := c.At(0), c.Callback(mapper(c, ".f"), ".f(.x[[i]], ...)")
	results := value.Items{Values: slices.Clone(elements(c)), Names: x.Names()}
	for i, elem := range results.Values {
		if chosen[i] {
			results.Values[i] = f.Call(elem).Share()
		} else if c.HasFormal(".else") && !c.Arg(".else").IsNull() {
			results.Values[i] = c.Callback(mapper(c, ".else"), ".else(.x[[i]], ...)").Call(elem).Share()
		}
	}
	switch {
	case strings.HasPrefix(c.Name(), "map"):
		return results.List()
	case x.IsList():
		return results.List().WithAttrsOf(x)
	}
	suffix := map[value.Kind]string{value.Logical: "lgl", value.Integer: "int", value.Double: "dbl", value.Character: "chr"}[x.Kind()]
	if x.IsObject() {
		suffix = "vec"
	}
	return simplified(c, results, suffix)
}
