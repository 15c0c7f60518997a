package vectors

import (
	"math"
	"slices"

	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var runs = []rt.Builtin{
	{
		Name: "diff", Formals: "x, lag = 1L, differences = 1L, ...", Flags: rt.Generic | rt.Pure,
		Help: "Gives the differences between successive elements or rows.", Example: "diff(c(1, 4, 9))",
		Fn: diff,
	},
	{
		Name: "rle", Formals: "x",
		Help: "Gives the lengths and values of runs of equal elements.", Example: "rle(c(1, 1, 2))",
		Fn: runLengths,
	},
	{
		Name: "inverse.rle", Formals: "x, ...",
		Help: "Rebuilds a vector from its runs.", Example: "inverse.rle(rle(c(1, 1, 2)))",
		Fn: func(c *rt.Call) value.Value { return c.Do("rep", c.At(0).Field("values"), c.At(0).Field("lengths")) },
	},
	{
		Name: "print.rle", Formals: `x, digits = getOption("digits"), prefix = "", ...`, Flags: rt.Method | rt.Invisible,
		Help: "Prints the runs of a vector.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(c.Str("prefix") + "Run Length Encoding\n")
			for _, part := range []string{"lengths:", "values :"} {
				c.Print(c.Str("prefix") + "  " + part)
				field := vec.Dollar(c.At(0), part[:6])
				c.DoWith("str", value.Of(field).With("digits.d", c.Arg("digits")))
			}
			return c.At(0)
		},
	},
	{
		Name: "tabulate", Formals: "bin, nbins = max(1L, bin, na.rm = TRUE)", Flags: rt.Pure,
		Help: "Counts how often each positive whole number occurs.", Example: "tabulate(c(1, 3, 3))",
		Fn: func(c *rt.Call) value.Value {
			if !c.At(0).IsNumber() || c.At(0).Kind() == value.Logical {
				panic(value.Errorf("'bin' must be numeric or a factor"))
			}
			bins, size := c.At(0).Ints(), 1
			if c.Has("nbins") {
				if c.Arg("nbins").Len() > 1 {
					panic(rt.Invalid("nbins").WithHint("to count pairs of values, use table(x, y)"))
				}
				size = c.Count("nbins")
			} else if len(bins) > 0 {
				size = max(size, int(slices.Max(bins)))
			}
			counts := value.Alloc[int32](size)
			for _, bin := range bins {
				if bin > 0 && int(bin) <= size {
					counts[bin-1]++
				}
			}
			return value.Ints(counts)
		},
	},
	{
		Name: "findInterval", First: "vec", Formals: "x, vec, rightmost.closed = FALSE, all.inside = FALSE, left.open = FALSE, checkSorted = TRUE, checkNA = TRUE",
		Help: "Gives the interval between sorted breaks that each number falls in.", Example: "findInterval(c(1.5, 3.2), 1:4)",
		Fn: findInterval,
	},
}

func diff(c *rt.Call) value.Value {
	x, lag, times := c.At(0).WithoutAttrs("class"), c.Int("lag"), c.Int("differences")
	if lag < 1 || times < 1 || c.Arg("lag").Len() > 1 || c.Arg("differences").Len() > 1 {
		panic(value.Errorf("'lag' and 'differences' must be integers >= 1").
			WithHint("diff takes one vector, and gives the steps from each element to the next"))
	}
	rows := func(from, to int) value.Value {
		if x.IsMatrix() {
			return vec.SubsetArray(x, [][]int{vec.Positions(to)[from:], vec.Positions(x.Dim()[1])})
		}
		if len(x.Dim()) == 1 && to-from > 1 {
			return vec.SubsetArray(x, [][]int{vec.Positions(to)[from:]})
		}
		if x.HasAttrs() {
			return vec.Select(x, vec.Positions(to)[from:])
		}
		return x.Slice(from, to)
	}
	n := append(x.Dim(), x.Len())[0]
	if lag >= n || lag*times >= n {
		return x.Take(nil)
	}
	for ; times > 0; times, n = times-1, n-lag {
		x = vec.Binary(c, vec.Sub, rows(lag, n), rows(0, n-lag))
	}
	return x.WithAttr("class", c.At(0).Attr("class"))
}

// runEnds returns the last position in each run of equal elements. A missing one is a run of its own.
func runEnds(x value.Value) []int {
	switch x.Kind() {
	case value.Double:
		return endsOfRuns(x.Floats(), value.NAFloat)
	case value.Logical, value.Integer:
		return endsOfRuns(x.Ints(), value.NAInt)
	case value.Character:
		return endsOfRuns(x.Strings(), value.NAString)
	default:
		return where(x.Len(), func(i int) bool { return i == x.Len()-1 || x.IsNAAt(i) || !vec.Identical(x.At(i), x.At(i+1)) })
	}
}

func endsOfRuns[T comparable](data []T, na T) []int {
	if len(data) == 0 {
		return nil
	}
	ends, count := heap.Unset[int](len(data)), 0
	for i, next := range data[1:] {
		ends[count] = i
		count += rmath.Bit(data[i] != next) | rmath.Bit(next == na)
	}
	return append(ends[:count], len(data)-1)
}

func runLengths(c *rt.Call) value.Value {
	x := c.At(0)
	if !x.IsAtomic() || x.IsObject() || x.Dim() != nil {
		panic(value.Errorf("'x' must be a vector of an atomic type"))
	}
	n := x.Len()
	ends := runEnds(x)
	lengths, previous := heap.Unset[int32](len(ends)), -1
	for i, end := range ends {
		lengths[i], previous = int32(end-previous), end
	}
	var names []string // as in R, a run is named for the element after it
	if x.Names() != nil && n > 0 {
		names = append(x.NamesValue().Take(value.Map(ends[:len(ends)-1], func(end int) int { return end + 1 })).Strings(), "")
	}
	return value.Named("lengths", value.Ints(lengths).WithNames(names)).With("values", vec.Select(x, ends)).List().WithClass("rle")
}

func findInterval(c *rt.Call) value.Value {
	breaks := vec.Floats(c, c.Arg("vec"))
	if c.Bool("checkSorted") && !order.Rises(breaks, math.Inf(-1)) {
		panic(value.Errorf("'vec' must be sorted non-decreasingly and not contain NAs"))
	}
	closed, inside, leftOpen, n := c.Bool("rightmost.closed"), c.Bool("all.inside"), c.Bool("left.open"), len(breaks)
	return value.Ints(value.Map(vec.Floats(c, c.At(0)), func(x float64) int32 {
		i := order.CountBelow(breaks, x, !leftOpen)
		switch {
		case math.IsNaN(x):
			return value.NAInt
		case inside:
			i = max(1, min(i, n-1))
		case closed && n > 0 && leftOpen && x == breaks[0]:
			i = 1
		case closed && n > 0 && !leftOpen && x == breaks[n-1]:
			i = n - 1
		}
		return int32(i)
	}))
}
