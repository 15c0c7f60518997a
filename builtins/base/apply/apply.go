// Package apply has the functions that call a function over the elements of vectors.
package apply

import (
	"slices"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's base package.
var Module = rt.Module{Package: "base", Builtins: [][]rt.Builtin{mapping, functional}}

var mapping = []rt.Builtin{
	{
		Name: "lapply", First: "FUN", Formals: "X, FUN, ...", Flags: rt.LazyDots,
		Help:    "Calls a function on each element and returns the results as a list.",
		Example: "lapply(1:3, function(i) i^2)",
		Fn:      lapply,
	},
	{
		Name: "sapply", First: "FUN", Formals: "X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE", Flags: rt.LazyDots,
		Help:    "Calls a function on each element and returns a vector or matrix if it can.",
		Example: "sapply(1:3, function(i) i^2)",
		Fn:      sapply,
	},
	{
		Name: "vapply", First: "FUN", Formals: "X, FUN, FUN.VALUE, ..., USE.NAMES = TRUE", Flags: rt.LazyDots,
		Help:    "Calls a function on each element and checks each result against a template.",
		Example: "vapply(1:3, function(i) i^2, numeric(1))",
		Fn:      vapply,
	},
	{
		Name: "mapply", Formals: "FUN, ..., MoreArgs = NULL, SIMPLIFY = TRUE, USE.NAMES = TRUE",
		Help:    "Calls a function on the first elements of several vectors, then the second, and so on.",
		Example: "mapply(function(a, b) a + b, 1:3, 4:6)",
		Fn: func(c *rt.Call) value.Value {
			results := mapOver(c, c.Function("FUN"), c.Dots(), c.Arg("MoreArgs"), c.Bool("USE.NAMES"))
			return simplifyAs(c, results, "SIMPLIFY")
		},
	},
	{
		Name: "Map", Formals: "f, ...",
		Help:    "Calls a function across several vectors and returns a list.",
		Example: "Map(function(a, b) a + b, 1:2, 3:4)",
		Fn: func(c *rt.Call) value.Value {
			more, _ := c.Dots().Get("MoreArgs")
			return mapOver(c, c.Function("f"), c.Dots().Without("MoreArgs"), more, true)
		},
	},
	{
		Name: "replicate", Formals: `n, expr, simplify = "array"`, Flags: rt.Lazy,
		Help:    "Evaluates an expression n times and collects the results.",
		Example: "replicate(3, sum(1:4))",
		Fn:      replicate,
	},
	{
		Name: "simplify2array", Formals: "x, higher = TRUE, except = c(0L, 1L)", Unsupported: "except",
		Help:    "Turns a list of equally long vectors into a vector, matrix or array.",
		Example: "simplify2array(list(1:2, 3:4))",
		Fn:      func(c *rt.Call) value.Value { return Simplify(c, c.Arg("x"), c.Bool("higher")) },
	},
}

// Parts returns x as a vector whose elements are what lapply visits.
func Parts(c *rt.Call, x value.Value) value.Value {
	if x.IsObject() || !x.IsVector() && !x.IsNull() {
		return c.Do("as.list", x)
	}
	return x
}

// each returns the result of the argument FUN for every element of x.
func each(c *rt.Call, x value.Value) []value.Value {
	fun := c.Callback(c.Function("FUN"), "FUN(X[[i]], ...)")
	return Collect(c, x.Len(), func(i int) value.Value { return fun.Call(x.At(i)) })
}

// Collect returns the results of n steps, with a progress bar if they take long.
func Collect(c *rt.Call, n int, step func(i int) value.Value) []value.Value {
	results, progress := value.Alloc[value.Value](n), c.Track(n)
	for i := range results {
		progress.At(i)
		results[i] = step(i)
	}
	progress.End()
	return results
}

func lapply(c *rt.Call) value.Value {
	x := Parts(c, c.Arg("X"))
	return value.ListOf(each(c, x)...).WithNames(x.Names())
}

// resultNames returns the names of x, or x itself if it is unnamed text.
func resultNames(x value.Value, useText bool) []string {
	if x.Names() == nil && x.Kind() == value.Character && useText {
		return slices.Clone(x.Strings())
	}
	return x.Names()
}

// namer returns whichever of a vector and its parts names the results: text does, even with a class.
func namer(x, parts value.Value) value.Value {
	if x.Kind() == value.Character {
		return x
	}
	return parts
}

func sapply(c *rt.Call) value.Value {
	x := Parts(c, c.Arg("X"))
	return simplifyAs(c, value.ListOf(each(c, x)...).WithNames(resultNames(namer(c.Arg("X"), x), c.Bool("USE.NAMES"))), "simplify")
}

func vapply(c *rt.Call) value.Value {
	x, template := Parts(c, c.Arg("X")), c.Arg("FUN.VALUE")
	if !template.IsVector() {
		panic(value.Errorf("'FUN.VALUE' must be a vector"))
	}
	size, rowNames := template.Len(), template.Names()
	fun, out := c.Callback(c.Function("FUN"), "FUN(X[[i]], ...)"), value.New(template.Kind(), size*x.Len())
	progress := c.Track(x.Len())
	defer progress.End()
	for i := range x.Len() {
		progress.At(i)
		result := fun.Call(x.At(i))
		checkTemplate(result, template, i)
		if i == 0 && rowNames == nil {
			rowNames = result.Names()
		}
		if size != 1 || !out.SetScalar(i, result) {
			out.CopyFrom(i*size, vec.As(c, result, out.Kind()), 0, size)
		}
	}
	names := resultNames(namer(c.Arg("X"), x), true)
	if !c.Bool("USE.NAMES") {
		names, rowNames = nil, nil
	}
	switch {
	case size == 1:
		return out.WithNames(names)
	case template.Dim() != nil:
		return stack(out, template, x.Len(), names)
	}
	return out.WithDim(size, x.Len()).WithDimNames(rowNames, names)
}

func checkTemplate(result, template value.Value, i int) {
	if result.Len() != template.Len() {
		panic(value.Errorf("values must be length %d,\n but FUN(X[[%d]]) result is length %d", template.Len(), i+1, result.Len()))
	}
	if kind := template.Kind(); result.Kind() != kind && (!result.IsNumber() || result.Kind() > kind || kind > value.Complex) {
		panic(value.Errorf("values must be type '%s',\n but FUN(X[[%d]]) result is type '%s'", kind, i+1, result.Kind()))
	}
}

// mapOver calls fn across the vectors, recycled, and returns a list.
func mapOver(c *rt.Call, fn value.Value, vectors value.Items, more value.Value, useNames bool) value.Value {
	parts := value.Map(vectors.Values, func(v value.Value) value.Value { return Parts(c, v) })
	args := value.Items{Values: slices.Clone(parts), Names: slices.Clone(vectors.Names)}.Join(vec.As(c, more, value.List).Items())
	call := value.CallOf("FUN", value.Sym("..."))
	b := rt.BuiltinOf(fn)
	showsLabels := b != nil && strings.HasSuffix(b.Name, ".test") // writing them out would slow other functions
	results := Collect(c, commonLength(c, parts), func(i int) value.Value {
		for j, part := range parts {
			args.Values[j] = part.At(i % part.Len())
		}
		if showsLabels {
			call = elementsCall(parts, args, i)
		}
		c.Poll()
		return c.Apply(fn, call, args, c.Peek())
	})
	out := value.ListOf(results...)
	if useNames && len(parts) > 0 && parts[0].Len() <= len(results) {
		if names := resultNames(namer(vectors.Values[0], parts[0]), true); names != nil {
			return vec.SetAttr(c, out, "names", value.Strings(names))
		}
	}
	return out
}

// elementsCall is the call that R shows for round i of mapOver.
func elementsCall(parts []value.Value, args value.Items, i int) value.Value {
	written := value.Items{Values: slices.Clone(args.Values), Names: args.Names}
	for j, part := range parts {
		written.Values[j] = value.CallOf("[[", value.CallOf("[[", value.Sym("dots"), value.Int(j+1)), value.Int(i%part.Len()+1))
	}
	return value.NewCall(value.Sym("FUN"), written)
}

func commonLength(c *rt.Call, vectors []value.Value) int {
	lengths := value.Map(vectors, value.Value.Len)
	if len(lengths) == 0 || slices.Min(lengths) == 0 {
		return 0
	}
	longest := slices.Max(lengths)
	if slices.ContainsFunc(lengths, func(n int) bool { return longest%n != 0 }) {
		c.Warn("longer argument not a multiple of length of shorter")
	}
	return longest
}

func replicate(c *rt.Call) value.Value {
	if c.Float("n") < 0 {
		panic(rt.Invalid("length"))
	}
	once := c.Callback(rt.NewClosure(value.Items{}, c.Expr("expr"), c.ArgEnv("expr")), "FUN()")
	results := Collect(c, c.Int("n"), func(int) value.Value { return once.Call() })
	return simplifyAs(c, value.ListOf(results...), "simplify")
}
