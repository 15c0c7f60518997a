package inspect

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const sizeFormals = `units = "b", standard = "auto", digits = 1L, ...`

var sizes = []rt.Builtin{
	{
		Name: "object.size", Formals: "x", Help: "Estimates the memory that GNU R would use for a value.", Example: "object.size(1:100)",
		Fn: func(c *rt.Call) value.Value { return value.Float(float64(sizeOf(c.Arg("x")))).WithClass("object_size") },
	},
	{
		Name: "format.object_size", Formals: "x, " + sizeFormals, Flags: rt.Method, Unsupported: "standard",
		Help: "Writes a size in bytes or larger units.",
		Fn:   func(c *rt.Call) value.Value { return value.Str(formatSize(c)) },
	},
	{
		Name: "print.object_size", Formals: "x, quote = FALSE, " + sizeFormals, Flags: rt.Method | rt.Invisible, Unsupported: "quote standard",
		Help: "Prints a size in bytes or larger units.",
		Fn: func(c *rt.Call) value.Value {
			c.Print(formatSize(c) + "\n")
			return c.Arg("x")
		},
	},
}

// The sizes of R's objects on a 64-bit machine, as the help page ?Memory gives them.
const (
	cellSize   = 56
	headerSize = 48
)

func vectorSize(bytes int) int {
	for _, class := range []int{0, 8, 16, 32, 48, 64, 128} {
		if bytes <= class {
			return headerSize + class
		}
	}
	return headerSize + (bytes+7)/8*8
}

func sizeOf(x value.Value) (size int) {
	switch x.Kind() {
	case value.Nil:
	case value.Raw:
		size = vectorSize(x.Len())
	case value.Logical, value.Integer:
		size = vectorSize(4 * x.Len())
	case value.Double:
		size = vectorSize(8 * x.Len())
	case value.Complex:
		size = vectorSize(16 * x.Len())
	case value.Character:
		size = vectorSize(8 * x.Len())
		_, firsts := order.Distinct(x)
		for _, s := range x.Take(firsts).Strings() {
			if s != value.NAString {
				size += vectorSize(len(s) + 1)
			}
		}
	case value.List, value.Expression:
		size = vectorSize(8*x.Len()) + totalSize(x.Elems())
	case value.Language:
		size = cellSize*x.Len() + totalSize(x.Call().Items().Values)
	default:
		size = cellSize
	}
	for _, attr := range x.Attrs() {
		size += 2*cellSize + sizeOf(attr.Value)
	}
	return size
}

func totalSize(values []value.Value) (size int) {
	for _, v := range values {
		size += sizeOf(v)
	}
	return size
}

func formatSize(c *rt.Call) string {
	bytes, units, names := c.Float("x"), c.Str("units"), []string{"bytes", "Kb", "Mb", "Gb", "Tb"}
	power := slices.IndexFunc(names, func(name string) bool { return units != "" && strings.EqualFold(name[:1], units[:1]) })
	switch {
	case units == "auto":
		power = min(int(math.Log2(max(bytes, 1))/10), len(names)-1)
	case power < 0:
		panic(rt.Invalid("units"))
	case strings.HasSuffix(units, "iB"):
		names[power] = units
	}
	return c.AsStrings(c.Do("round", value.Float(bytes/math.Exp2(float64(10*power))), c.Arg("digits")))[0] + " " + names[power]
}
