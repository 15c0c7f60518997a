package purrr

import (
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/packages/rlang"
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
		Fn: func(c *rt.Call) value.Value {
			chosen := make([]bool, len(elements(c)))
			for _, at := range vec.Resolve(c.Arg(".at"), len(chosen), c.At(0).Names()) {
				if at >= 0 && at < len(chosen) {
					chosen[at] = true
				}
			}
			return changeSome(c, chosen)
		},
	},
}

var reshaping = []rt.Builtin{
	{
		Name: "transpose", Formals: ".l, .names = NULL", Unsupported: ".names",
		Help: "Turns a list of lists inside out.", Example: "transpose(list(list(a = 1), list(a = 2)))",
		Fn: transpose,
	},
	{
		Name: "flatten", Formals: ".x",
		Help: "Removes one level from a list.", Example: "flatten(list(1:2, list(3)))",
		Fn: func(c *rt.Call) value.Value { return flattened(c).List() },
	},
	{
		Name: "flatten_dbl", Aliases: "flatten_int flatten_lgl flatten_chr", Formals: ".x",
		Help: "Joins a list into a vector of one type.", Example: "flatten_dbl(list(1:2, 3))",
		Fn: func(c *rt.Call) value.Value {
			return simplified(c, flattened(c), strings.TrimPrefix(c.Name(), "flatten_"))
		},
	},
	{
		Name: "list_flatten", Formals: "x", Help: "Removes one level of lists within a list.", Example: "list_flatten(list(a = 1, b = list(c = 2, d = 3)))",
		Fn: func(c *rt.Call) value.Value {
			var items value.Items
			outer := c.Arg("x").Items()
			for i, part := range outer.Values {
				if !part.IsList() || part.IsObject() {
					items.Add(outer.Name(i), part)
					continue
				}
				for j, elem := range part.Elems() {
					items.Add(joinedName(outer.Name(i), part, j), elem)
				}
			}
			return items.List()
		},
	},
}

var adverbs = []rt.Builtin{
	{
		Name: "compose", Formals: `..., .dir = c("backward", "forward")`,
		Help: "Makes one function of several, by default the last applied first.", Example: "compose(sqrt, abs)(-4)",
		Fn: compose,
	},
	{
		Name: "partial", Formals: ".f, ...",
		Help: "Fills in some arguments of a function.", Example: "partial(mean, na.rm = TRUE)(c(1, NA))", Flags: rt.Lazy,
		Fn: func(c *rt.Call) value.Value {
			// The arguments stay as code, since purrr evaluates them anew at each call.
			body := value.NewCall(c.Function(".f").Share(), c.DotExprs().With("", value.Sym("...")))
			return rt.NewClosure(value.Named("...", value.Missing), body, c.Env())
		},
	},
	{
		Name: "negate", Formals: ".p",
		Help: "Makes the opposite of a test.", Example: "negate(is.na)(1)",
		Fn: func(c *rt.Call) value.Value { return c.Do("Negate", mapper(c, ".p")) },
	},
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

func transpose(c *rt.Call) value.Value {
	rows := value.Map(elements(c), func(row value.Value) value.Value { return vec.As(c, row, value.List).Share() })
	if len(rows) == 0 {
		return value.ListOf()
	}
	fields := rows[0].Names()
	return value.ListOf(value.Map(vec.Positions(rows[0].Len()), func(j int) value.Value {
		return value.ListOf(value.Map(rows, func(row value.Value) value.Value {
			if fields != nil && row.Names() != nil {
				return row.Field(fields[j])
			}
			return row.Take([]int{j}).At(0)
		})...).WithNames(c.At(0).Names())
	})...).WithNames(fields)
}

// flattened returns the elements of the elements of .x. In a list, a lone one without a
// name takes its parent's.
func flattened(c *rt.Call) (items value.Items) {
	outer := c.Do("as.list", c.At(0)).Items()
	for i, part := range outer.Values {
		inner := vec.As(c, part, value.List).Items()
		for j, elem := range inner.Values {
			if inner.Len() == 1 && inner.Names == nil && c.Name() == "flatten" {
				items.Add(outer.Name(i), elem)
			} else {
				items.Add(inner.Name(j), elem)
			}
		}
	}
	return items
}

func compose(c *rt.Call) value.Value {
	steps := value.Map(c.Dots().Values, func(v value.Value) value.Value { return rlang.AsFunction(c, v).Share() })
	if len(steps) == 0 {
		return c.Provided("identity")
	} else if c.Choice(".dir") == "backward" {
		slices.Reverse(steps)
	}
	return c.NewFunction(rt.Builtin{Name: "composed", Formals: "...", Fn: func(c *rt.Call) value.Value {
		result := c.InvokeWith(steps[0], c.Dots())
		for _, step := range steps[1:] {
			result = c.Invoke(step, result)
		}
		return result
	}})
}

// joinedName names element j of an inner list, after the list's name and its own or its position.
func joinedName(outer string, inner value.Value, j int) string {
	switch {
	case outer == "" || inner.Names() == nil && inner.Len() == 1:
		return outer + inner.Items().Name(j)
	case inner.Names() == nil:
		return outer + "_" + strconv.Itoa(j+1)
	}
	return outer + "_" + inner.Names()[j]
}
