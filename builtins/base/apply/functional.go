package apply

import (
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var functional = []rt.Builtin{
	{
		Name: "Reduce", First: "x", Formals: "f, x, init, right = FALSE, accumulate = FALSE, simplify = TRUE",
		Help:    "Combines the elements of a vector one after another with a function of two arguments.",
		Example: "Reduce(`+`, 1:4, accumulate = TRUE)",
		Fn:      reduce,
	},
	{
		Name: "Filter", Formals: "f, x",
		Help:    "Keeps the elements for which a function is true.",
		Example: "Filter(function(i) i > 1, 1:3)",
		Fn: func(c *rt.Call) value.Value {
			keep := c.Do("unlist", c.Do("lapply", c.Arg("x"), c.Function("f")))
			return c.Do("[", c.Arg("x"), c.Do("which", vec.As(c, keep.Bare(), value.Logical)))
		},
	},
	{
		Name: "Position", Formals: "f, x, right = FALSE, nomatch = NA_integer_",
		Help:    "Gives the position of the first element for which a function is true.",
		Example: "Position(function(i) i > 1, 1:3)",
		Fn: func(c *rt.Call) value.Value {
			return search(c, func(_ value.Value, i int) value.Value { return value.Int(i + 1) })
		},
	},
	{
		Name: "Find", Formals: "f, x, right = FALSE, nomatch = NULL",
		Help:    "Gives the first element for which a function is true.",
		Example: "Find(function(i) i > 1, 1:3)",
		Fn:      func(c *rt.Call) value.Value { return search(c, value.Value.At) },
	},
	{
		Name: "Negate", Formals: "f",
		Help:    "Makes the function that gives the opposite logical answer.",
		Example: "Negate(is.null)(1)",
		Fn: func(c *rt.Call) value.Value {
			return rt.NewClosure(value.Named("...", value.Missing), rt.Parse("!f(...)"), rt.NewEnvOf(value.Named("f", c.Function("f")), c.Base))
		},
	},
	{
		Name: "Vectorize", Formals: "FUN, vectorize.args = arg.names, SIMPLIFY = TRUE, USE.NAMES = TRUE",
		Help:    "Makes a function of single values work element by element.",
		Example: "Vectorize(function(a, b) sum(a:b))(1:3, 4)",
		Fn:      vectorize,
	},
	{
		Name: "rapply", Formals: `object, f, classes = "ANY", deflt = NULL, how = c("unlist", "replace", "list"), ...`,
		Help:    "Calls a function on the leaves of a nested list.",
		Example: "rapply(list(1, list(4, 9)), sqrt)",
		Fn:      rapply,
	},
	{
		Name: "eapply", Formals: "env, FUN, ..., all.names = FALSE, USE.NAMES = TRUE",
		Help:    "Calls a function on each variable of an environment.",
		Example: "eapply(list2env(list(a = 1:3)), sum)",
		Fn: func(c *rt.Call) value.Value {
			x := c.DoWith("as.list", value.Of(c.Environment("env").Value()).With("all.names", c.Arg("all.names")))
			results := value.ListOf(each(c, x)...)
			if c.Bool("USE.NAMES") {
				return results.WithNames(x.Names())
			}
			return results
		},
	},
}

func reduce(c *rt.Call) value.Value {
	x, right, accumulate := Parts(c, c.Arg("x")), c.Bool("right"), c.Bool("accumulate")
	f := c.Callback(c.Function("f"), "f(init, x[[i]])")
	var steps []value.Value
	total, started := c.Opt("init"), c.Has("init")
	for i := range x.Len() {
		if started && accumulate {
			steps = append(steps, total.Share())
		}
		switch {
		case !started && right:
			total = x.At(x.Len() - 1)
		case !started:
			total = x.At(0)
		case right:
			total = f.Call(x.At(x.Len()-1-i), total)
		default:
			total = f.Call(total, x.At(i))
		}
		started = true
	}
	if !accumulate || !started {
		return total
	}
	if steps = append(steps, total); right {
		slices.Reverse(steps)
	}
	if c.Bool("simplify") && !slices.ContainsFunc(steps, func(v value.Value) bool { return v.Len() != 1 }) {
		return Simplify(c, value.ListOf(steps...), false)
	}
	return value.ListOf(steps...)
}

func search(c *rt.Call, answer func(x value.Value, i int) value.Value) value.Value {
	x, f := Parts(c, c.Arg("x")), c.Callback(c.Function("f"), "f(x[[i]])")
	order := vec.Positions(x.Len())
	if c.Bool("right") {
		slices.Reverse(order)
	}
	for _, i := range order {
		if c.IsTrue(f.Call(x.At(i))) {
			return answer(x, i)
		}
	}
	return c.Arg("nomatch")
}

func vectorize(c *rt.Call) value.Value {
	fn, simplify, useNames := c.Function("FUN").Share(), c.Bool("SIMPLIFY"), c.Bool("USE.NAMES")
	formals := fn.Function().Formals()
	chosen := formals.Without("...").Names
	if c.Has("vectorize.args") {
		chosen = slices.Clone(c.Strings("vectorize.args"))
	}
	if len(chosen) == 0 || rt.IsPrimitive(fn) {
		return fn
	}
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(formals.Names, name) }) {
		panic(value.Errorf("must specify names of formal arguments for 'vectorize'"))
	}
	across := c.NewFunction(rt.Builtin{Name: "mapply", Fn: func(c *rt.Call) value.Value {
		vectors, fixed := givenArguments(c.Peek(), formals.Names, chosen)
		results := mapOver(c, fn, vectors, fixed.List(), useNames)
		if simplify {
			return Simplify(c, results, false)
		}
		return results
	}})
	env := rt.NewEnvOf(value.Named("FUN", fn).With(".vectorized", across), c.Global)
	return rt.NewClosure(formals, value.CallOf(".vectorized"), env)
}

// givenArguments returns the arguments that a frame was given: the chosen ones, and the rest.
func givenArguments(frame *rt.Env, formals, chosen []string) (vectors, fixed value.Items) {
	for _, name := range formals {
		switch {
		case frame.IsMissing(name):
		case name == "...":
			dots := frame.DotExprs()
			for i := range dots.Values {
				fixed.Add(dots.Name(i), frame.Dot(i))
			}
		case slices.Contains(chosen, name):
			v, _ := frame.Get(name)
			vectors.Add(name, v)
		default:
			v, _ := frame.Get(name)
			fixed.Add(name, v)
		}
	}
	return vectors, fixed
}

func rapply(c *rt.Call) value.Value {
	f, how, classes := c.Callback(c.Function("f"), "f(X, ...)"), c.Choice("how"), c.Strings("classes")
	var visit func(value.Value) value.Value
	visit = func(x value.Value) value.Value {
		switch {
		case x.IsNull() && how != "replace":
			return value.ListOf()
		case x.IsList() && how == "replace":
			return value.ListOfKind(x.Kind(), value.Map(x.Elems(), visit)).WithAttrsOf(x)
		case x.IsList():
			return value.ListOf(value.Map(x.Elems(), visit)...).WithNames(x.Names())
		case slices.ContainsFunc(classes, func(class string) bool { return class == "ANY" || slices.Contains(x.Class(), class) }):
			return f.Call(x)
		case how == "replace":
			return x
		}
		return c.Arg("deflt")
	}
	if !c.Arg("object").IsList() {
		panic(value.Errorf("'object' must be a list or expression"))
	}
	out := visit(c.Arg("object"))
	if how == "unlist" {
		return c.Do("unlist", out)
	}
	return out
}
