package vectors

import (
	"math"
	"slices"

	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var sorting = []rt.Builtin{
	{
		Name: "sort", First: "decreasing", Aliases: "sort.int", Formals: "x, decreasing = FALSE, na.last = NA, ...", Flags: rt.Generic | rt.Pure,
		Help: "Sorts a vector.", Example: "sort(c(3, 1, 2))",
		Fn: sort,
	},
	{
		Name: "order", Aliases: "sort.list", Formals: `..., na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "radix")`, Flags: rt.Pure,
		Help: "Gives the positions that would sort one or more vectors.", Example: "order(c(3, 1, 2))",
		Fn: func(c *rt.Call) value.Value {
			bytewise := c.Choice("method") == "radix"
			if math.IsNaN(c.Float("na.last")) {
				return value.FromInts(ordering(c, c.Dots().Values, bytewise), 1)
			}
			return order.Positions(sortKeys(c, c.Dots().Values, bytewise)...)
		},
	},
	{
		Name: "rank", Formals: `x, na.last = TRUE, ties.method = c("average", "first", "last", "random", "max", "min")`,
		Help: "Gives each element's place in sorted order.", Example: "rank(c(10, 30, 10))",
		Fn: rank,
	},
	{
		Name: "xtfrm", Formals: "x", Flags: rt.Primitive | rt.Generic,
		Help: "Gives numbers that sort as a vector does.", Example: `xtfrm(c("b", "a"))`,
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); x.IsNumber() && x.Kind() != value.Logical {
				return x.WithoutAttrs("class", "levels")
			}
			return c.DoWith("rank", value.Of(c.At(0).Bare()).With("ties.method", value.Str("min")).With("na.last", value.Str("keep")))
		},
	},
	{
		Name: "is.unsorted", Formals: "x, na.rm = FALSE, strictly = FALSE",
		Help: "Tells whether a vector is out of order.", Example: "is.unsorted(c(2, 1))",
		Fn: isUnsorted,
	},
	{
		Name: "rev", Formals: "x", Flags: rt.Generic | rt.Pure,
		Help: "Reverses a vector.", Example: "rev(1:3)",
		Fn: func(c *rt.Call) value.Value {
			if x := c.At(0); x.IsAtomic() && !x.HasAttrs() {
				return x.TakeLine(value.Line{Start: x.Len() - 1, Step: -1, Len: x.Len()})
			}
			positions := vec.Positions(lengthOf(c, c.At(0)))
			slices.Reverse(positions)
			return pick(c, c.At(0), positions)
		},
	},
	{
		Name: "sort_by", Formals: "x, y, ...",
		Help: "Sorts a vector or data frame by other values.", Example: "sort_by(c(1, 2), c(9, 8))",
		Fn: sortBy,
	},
}

func sortKey(c *rt.Call, x value.Value) value.Value {
	if x.Inherits("data.frame") {
		panic(value.Errorf("cannot xtfrm data frames"))
	}
	if x.IsObject() && x.Kind() != value.Character {
		return c.Do("xtfrm", x)
	}
	return x
}

// sortKeys reads the arguments decreasing and na.last.
func sortKeys(c *rt.Call, vectors []value.Value, bytewise bool) []order.Key {
	decreasing, naLast := vec.As(c, c.Arg("decreasing"), value.Logical).Ints(), c.Float("na.last")
	if len(decreasing) == 0 || slices.Contains(decreasing, value.NAInt) {
		panic(value.Errorf("'decreasing' must be TRUE or FALSE"))
	}
	keys := make([]order.Key, len(vectors))
	for i, v := range vectors {
		if !v.IsVector() {
			panic(value.Errorf("argument %d is not a vector", i+1))
		}
		keys[i] = order.Key{Value: sortKey(c, v), Decreasing: decreasing[i%len(decreasing)] != 0, NAFirst: naLast == 0, Bytewise: bytewise}
	}
	return keys
}

// ordering sorts by the vectors, and drops the missing if na.last is NA.
func ordering(c *rt.Call, vectors []value.Value, bytewise bool) []int {
	keys, naLast := sortKeys(c, vectors, bytewise), c.Float("na.last")
	positions := order.By(keys...)
	for _, key := range keys {
		if math.IsNaN(naLast) && key.Value.HasNA() {
			positions = slices.DeleteFunc(positions, key.Value.IsNAAt)
		}
	}
	return positions
}

func sort(c *rt.Call) value.Value {
	x := c.Arg("x")
	if x.IsNull() {
		return x
	}
	if !x.IsAtomic() && !x.IsObject() {
		panic(value.Errorf("'x' must be atomic"))
	}
	if !x.IsObject() {
		c.RefuseNamedDots("partial", "method", "index.return")
	}
	method, _ := c.Dots().Get("method")
	if wanted := vec.PartialMatch("index", c.Dots().Names); wanted >= 0 && c.IsTrue(c.Dot(wanted)) {
		if math.IsNaN(c.Float("na.last")) { // the positions count only the values that are kept
			x = c.Do("[", x, c.Do("!", c.Do("is.na", x))).Share()
		}
		positions := ordering(c, []value.Value{x}, false)
		return value.Named("x", pick(c, x, positions)).With("ix", value.FromInts(positions, 1)).List()
	}
	if x.Kind() == value.Double && !x.HasAttrs() && math.IsNaN(c.Float("na.last")) {
		sorted := moments.Known(x.Floats())
		if order.SortFloats(sorted); c.Bool("decreasing") {
			slices.Reverse(sorted)
		}
		return value.Floats(sorted)
	}
	if x.Kind() == value.Integer && !x.HasAttrs() && math.IsNaN(c.Float("na.last")) {
		if sorted, ok := order.SortInts(x.Ints(), c.Bool("decreasing")); ok {
			return value.Ints(sorted)
		}
	}
	return pick(c, x, ordering(c, []value.Value{x}, rt.NameOf(method) == "radix"))
}

func sortBy(c *rt.Call) value.Value {
	x, keys := c.Arg("x"), c.Arg("y")
	if keys.Inherits("formula") {
		keys = c.DoWith("model.frame", value.Of(keys, x).With("na.action", value.Null))
	}
	if !keys.IsList() {
		keys = value.ListOf(keys)
	}
	positions := c.DoWith("order", value.Of(slices.Clone(keys.Elems())...).Join(c.Dots()))
	if x.Inherits("data.frame") {
		return c.DoWith("[", value.Of(x, positions, value.Missing).With("drop", value.False))
	}
	return c.Do("[", x, positions)
}

func rank(c *rt.Call) value.Value {
	x, ties := sortKey(c, c.Arg("x")), c.Choice("ties.method")
	keys := []order.Key{{Value: x}}
	if ties == "random" {
		known, draws := slices.DeleteFunc(vec.Positions(x.Len()), x.IsNAAt), value.New(value.Double, x.Len())
		draws.Put(known, c.Do("runif", value.Int(len(known))))
		keys = append(keys, order.Key{Value: draws})
	}
	sorted := order.By(keys...)
	if x.HasNA() {
		sorted = slices.DeleteFunc(sorted, x.IsNAAt)
	}
	ends, ranks, start := runEnds(x.Take(sorted)), value.NewNA(value.Double, x.Len()).Floats(), 0
	for _, last := range ends {
		for i := start; i <= last; i++ {
			ranks[sorted[i]] = tiedRank(ties, start+1, last+1, i+1)
		}
		start = last + 1
	}
	out := placeMissing(c, ranks, len(sorted), c.Arg("x").NamesValue())
	if ties != "average" {
		return vec.As(c, out, value.Integer)
	}
	return out
}

// tiedRank returns the rank of the element in place own, among ties from first to last.
func tiedRank(method string, first, last, own int) float64 {
	switch method {
	case "average":
		return float64(first+last) / 2
	case "min":
		return float64(first)
	case "max":
		return float64(last)
	case "last":
		return float64(first + last - own)
	}
	return float64(own)
}

// placeMissing ranks the missing elements as na.last asks.
func placeMissing(c *rt.Call, ranks []float64, known int, names value.Value) value.Value {
	out := value.Floats(ranks).WithAttr("names", names)
	if known == len(ranks) || c.Arg("na.last").Kind() == value.Character {
		return out
	}
	naLast := c.Float("na.last")
	if math.IsNaN(naLast) {
		return vec.Select(out, where(len(ranks), func(i int) bool { return !math.IsNaN(ranks[i]) }))
	}
	next, shift := known, 0
	if naLast == 0 {
		next, shift = 0, len(ranks)-known
	}
	for i, r := range ranks {
		if ranks[i] += float64(shift); math.IsNaN(r) {
			next++
			ranks[i] = float64(next)
		}
	}
	return out
}

func isUnsorted(c *rt.Call) value.Value {
	x := sortKey(c, c.Arg("x")).Bare()
	known := x
	if x.HasNA() {
		known = x.Take(where(x.Len(), func(i int) bool { return !x.IsNAAt(i) }))
	}
	if n := known.Len(); n < x.Len() && x.Len() > 1 && !c.Bool("na.rm") {
		return value.NA
	} else if n < 2 {
		return value.False
	}
	op := vec.Gt
	if c.Bool("strictly") {
		op = vec.Ge
	}
	return value.Bool(slices.Contains(vec.Binary(c, op, known.Slice(0, known.Len()-1), known.Slice(1, known.Len())).Ints(), 1))
}
