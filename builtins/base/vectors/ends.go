package vectors

import (
	"fmt"
	"math"
	"strconv"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var ends = []rt.Builtin{
	{
		Name: "head", Formals: "x, n = 6L, ...", Flags: rt.Generic | rt.Pure,
		Help: "Gives the first elements or rows.", Example: "head(letters, 3)",
		Fn: func(c *rt.Call) value.Value { return end(c, false) },
	},
	{
		Name: "tail", Formals: "x, n = 6L, keepnums = TRUE, addrownums, ...", Flags: rt.Generic | rt.Pure, Unsupported: "addrownums",
		Help: "Gives the last elements or rows.", Example: "tail(letters, 3)",
		Fn: func(c *rt.Call) value.Value { return end(c, true) },
	},
}

// endPositions keeps n positions at one end of extent, or if n is negative all but that many.
func endPositions(extent int, n float64, last bool) []int {
	if n < 0 {
		n += float64(extent)
	}
	count := int(max(0, min(n, float64(extent))))
	positions := vec.Positions(count)
	for i := 0; last && i < count; i++ {
		positions[i] += extent - count
	}
	return positions
}

func end(c *rt.Call, last bool) value.Value {
	x, counts := c.At(0), c.Floats("n")
	if x.IsFunction() {
		lines := value.Strings(format.Deparse(x))
		x = lines.WithDim(lines.Len(), 1).WithDimNames(vec.Strings(c, vec.Sequence(lines.Len())), []string{""}).WithClass("noquote")
	}
	dim := value.Map(c.Do("dim", x).Ints(), func(n int32) int { return int(n) })
	if len(counts) == 0 || len(counts) > max(1, len(dim)) || len(counts) == 1 && math.IsNaN(counts[0]) {
		panic(value.Errorf("invalid 'n' - must contain at least one non-missing element, got none."))
	}
	if len(dim) == 0 {
		return pick(c, x, endPositions(lengthOf(c, x), counts[0], last))
	}
	args := value.Of(x)
	for axis, extent := range dim {
		if axis < len(counts) && !math.IsNaN(counts[axis]) {
			args.Add("", value.FromInts(endPositions(extent, counts[axis], last), 1))
		} else {
			args.Add("", value.Missing)
		}
	}
	out := c.DoWith("[", args.With("drop", value.False))
	if last && x.IsMatrix() && x.DimNames(0) == nil && c.Bool("keepnums") && !args.Values[1].IsMissing() {
		width := len(strconv.Itoa(dim[0])) + len("[,]")
		labels := value.Map(args.Values[1].Ints(), func(i int32) string { return format.PadLeft(fmt.Sprintf("[%d,]", i), width) })
		return out.WithDimNames(labels, out.DimNames(1))
	}
	return out
}
