package vectors

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var selection = []rt.Builtin{
	{
		Name: "which", Formals: "x, arr.ind = FALSE, useNames = TRUE", Flags: rt.Pure,
		Help: "Gives the positions of the true elements.", Example: "which(c(FALSE, TRUE, TRUE))",
		Fn: which,
	},
	{
		Name: "arrayInd", Formals: "ind, .dim, .dimnames = NULL, useNames = FALSE",
		Help: "Turns positions in an array into a row of subscripts each.", Example: "arrayInd(4, c(2, 2))",
		Fn: func(c *rt.Call) value.Value {
			positions := value.Map(c.Floats("ind"), func(x float64) int { return int(x) - 1 })
			return subscripts(c, positions, value.Map(c.Floats(".dim"), func(x float64) int { return max(int(x), 1) }), c.Arg(".dimnames"))
		},
	},
	{
		Name: "which.max", Formals: "x", Flags: rt.Pure,
		Help: "Gives the position of the first largest element.", Example: "which.max(c(1, 5, 3))",
		Fn: func(c *rt.Call) value.Value { return whichExtreme(c, 1) },
	},
	{
		Name: "which.min", Formals: "x", Flags: rt.Pure,
		Help: "Gives the position of the first smallest element.", Example: "which.min(c(4, 1, 3))",
		Fn: func(c *rt.Call) value.Value { return whichExtreme(c, -1) },
	},
	{
		Name: "ifelse", Formals: "test, yes, no", Flags: rt.Lazy,
		Help: "Chooses between two vectors, element by element.", Example: `ifelse(1:4 > 2, "high", "low")`,
		Fn: ifElse, Kernel: ifElseKernel,
	},
	{
		Name: "append", First: "x after", Formals: "x, values, after = length(x)", Flags: rt.Appends | rt.Pure,
		Help: "Inserts elements into a vector.", Example: "append(1:3, 0, after = 1)",
		Fn: func(c *rt.Call) value.Value {
			x, n := c.At(0), lengthOf(c, c.At(0))
			if x.IsNull() {
				return c.Do("c", c.At(1))
			}
			if !c.Has("after") || c.Count("after") >= n {
				return c.Do("c", x, c.At(1))
			}
			all, after := vec.Positions(n), c.Count("after")
			return c.Do("c", pick(c, x, all[:after]), c.At(1), pick(c, x, all[after:]))
		},
	},
	{
		Name: "replace", First: "values", Formals: "x, list, values",
		Help: "Gives a copy with some elements replaced.", Example: "replace(1:3, 2, 0L)",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("[<-", value.Of(c.At(0), c.At(1)).With("value", c.At(2)))
		},
	},
	{
		Name: "getElement", Formals: "object, name",
		Help: "Gives the element of a list with exactly this name.", Example: `getElement(list(a = 1), "a")`,
		Fn: func(c *rt.Call) value.Value { return c.Do("[[", c.At(0), c.At(1)) },
	},
	{
		Name: ".subset2", Formals: "x, ...", Flags: rt.Primitive,
		Help: "Picks one element without dispatch.", Example: ".subset2(list(1, 2), 2)",
		Fn: func(c *rt.Call) value.Value { return rt.Extract(c.At(0), c.Subscripts(), true) },
	},
	{
		Name: ".subset", Formals: "x, ...", Flags: rt.Primitive,
		Help: "Picks elements without dispatch.", Example: ".subset(list(1, 2), 2)",
		Fn: func(c *rt.Call) value.Value { return vec.Subset(c.At(0), c.Subscripts(), true) },
	},
}

func which(c *rt.Call) value.Value {
	x := c.At(0)
	if x.Kind() != value.Logical {
		panic(value.Errorf("argument to 'which' is not logical"))
	}
	if !x.HasAttrs() {
		return value.Ints(truePositions(x.Ints())).Unbox()
	}
	positions := vec.Resolve(x, x.Len(), nil)
	if x.HasNA() {
		positions = slices.DeleteFunc(positions, func(p int) bool { return p < 0 })
	}
	if c.Bool("arr.ind") && x.Dim() != nil {
		return subscripts(c, positions, x.Dim(), x.Attr("dimnames"))
	}
	if !c.Bool("useNames") {
		return value.FromInts(positions, 1)
	}
	return numbered(x, positions)
}

// numbered returns R's positions, with the names of the elements there.
func numbered(x value.Value, positions []int) value.Value {
	return value.FromInts(positions, 1).WithAttr("names", x.NamesValue().Take(positions)).Unbox()
}

func subscripts(c *rt.Call, positions, dim []int, dimnames value.Value) value.Value {
	cells := make([]int, 0, len(positions)*len(dim))
	labels, stride := []string{"row", "col"}, 1
	for _, extent := range dim {
		for _, p := range positions {
			cells = append(cells, p/stride%extent)
		}
		stride *= extent
	}
	out := value.FromInts(cells, 1).WithDim(len(positions), len(dim))
	if !c.Bool("useNames") {
		return out
	}
	if len(dim) != 2 {
		labels = c.Do("paste0", value.Str("dim"), vec.Sequence(len(dim))).Strings()
	}
	if named := dimnames.Names(); len(named) == len(dim) && slices.Max(named) != "" {
		labels = named
	}
	return out.WithDimNames(dimnames.At(0).Take(cells[:len(positions)]).Strings(), labels)
}

func whichExtreme(c *rt.Call, sign float64) value.Value {
	best, at := 0.0, -1
	for i, x := range vec.Floats(c, c.At(0)) {
		if sign*x > best || at < 0 && !math.IsNaN(x) {
			best, at = sign*x, i
		}
	}
	switch {
	case at < 0:
		return numbered(c.At(0), nil)
	case !c.At(0).HasAttrs():
		return value.Int(at + 1)
	}
	return numbered(c.At(0), []int{at})
}

func ifElse(c *rt.Call) value.Value {
	test := c.At(0)
	if test == value.True || test == value.False {
		if chosen := c.At(2 - int(test.IntAt(0))); chosen.IsAtomic() && chosen.Len() == 1 && !chosen.HasAttrs() {
			return chosen
		}
	}
	if test.IsFactor() {
		test = vec.Labels(test)
	}
	test = vec.As(c, test, value.Logical)
	flags, branches := test.Ints(), [2]value.Value{}
	for _, flag := range []int32{1, 0} {
		if slices.Contains(flags, flag) {
			if branches[flag] = c.At(int(2 - flag)); branches[flag].IsNull() {
				panic(value.Errorf("replacement has length zero"))
			} else if branches[flag].Len() == 0 {
				branches[flag] = branches[flag].Take([]int{-1})
			}
		}
	}
	kind := max(value.Logical, branches[0].Kind(), branches[1].Kind())
	if kind > value.Expression {
		panic(value.Errorf("attempt to replicate an object of type '%s'", kind))
	}
	no, yes := vec.As(c, branches[0], kind), vec.As(c, branches[1], kind)
	switch kind {
	case value.Double:
		return value.Floats(choose(flags, no.Floats(), yes.Floats(), value.NAFloat)).WithAttrsOf(test).Unbox()
	case value.Integer:
		return value.Ints(choose(flags, no.Ints(), yes.Ints(), value.NAInt)).WithAttrsOf(test).Unbox()
	case value.Logical:
		return value.Logicals(choose(flags, no.Ints(), yes.Ints(), value.NAInt)).WithAttrsOf(test).Unbox()
	case value.Character:
		return value.Strings(choose(flags, no.Strings(), yes.Strings(), value.NAString)).WithAttrsOf(test)
	case value.List:
		return value.ListOf(choose(flags, no.Elems(), yes.Elems(), value.NA)...).WithNames(test.Names())
	}
	positions := choose(flags, vec.Positions(no.Len()), vec.Positions(no.Len() + yes.Len())[no.Len():], vec.NAPosition)
	return vec.Concat(c, []value.Value{no, yes}).Take(positions).WithAttrsOf(test).Unbox()
}

// ifElseKernel spoils an element if either branch is NaN there, since that may stand for a warning.
func ifElseKernel(p *rt.Pattern) *rt.Kernel {
	return &rt.Kernel{Formals: p.Formals(), Chooses: true, Block: func(dst []float64, x rt.Operands) {
		test, yes, no := x[0], x[1], x[2]
		yesStep, noStep := rmath.StepMask(yes), rmath.StepMask(no)
		for i, flag := range test[:len(dst)] {
			pair := [2]float64{no[i&noStep], yes[i&yesStep]}
			dst[i] = pair[value.BoolToInt(flag != 0)&1]
		}
		if slices.ContainsFunc(x[:3], rmath.HasNaN) {
			dst[0] = math.NaN()
		}
	}}
}

// choose picks from no or yes, recycled, by each flag. It indexes instead of branching, since
// the flags are often random.
func choose[T any](flags []int32, no, yes []T, na T) []T {
	out, sources := heap.Unset[T](len(flags)), [3][]T{no, yes, {na}}
	var masks [3]int
	for s, source := range sources {
		if len(source) > 1 {
			masks[s] = -1
		}
		for len(sources[s]) > 1 && len(sources[s]) < len(flags) {
			sources[s] = slices.Concat(sources[s], sources[s])
		}
	}
	for i, flag := range flags {
		s := min(uint32(flag), 2)
		out[i] = sources[s][i&masks[s]]
	}
	return out
}

// truePositions counts from 1. Every position is written and only those kept are passed, which avoids a branch.
func truePositions(mask []int32) []int32 {
	count, _ := rmath.Tally(mask)
	out, next := heap.Unset[int32](count+1), 0
	for i, keep := range mask {
		out[next] = int32(i + 1)
		next += int(keep & 1)
	}
	return out[:count]
}
