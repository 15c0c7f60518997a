package forcats

import (
	"math"
	"slices"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const otherFormals = `w = NULL, other_level = "Other"`

var lumping = []rt.Builtin{
	{
		Name: "fct_lump", Formals: "f, n, prop, " + otherFormals + `, ties.method = "min"`, Unsupported: "ties.method",
		Help: "Merges all but the n commonest levels, or those up to a share, or the rarest.", Example: `fct_lump(c("a", "a", "b", "c"), n = 1)`,
		Fn: lump,
	},
	{
		Name: "fct_lump_n", Formals: "f, n, " + otherFormals + `, ties.method = "min"`, Unsupported: "ties.method",
		Help: "Merges all but the n commonest levels, or with a negative n the rarest.", Example: `fct_lump_n(c("a", "a", "b", "c"), 1)`,
		Fn: lump,
	},
	{
		Name: "fct_lump_prop", Formals: "f, prop, " + otherFormals,
		Help: "Merges the levels up to a share of the whole.", Example: `fct_lump_prop(c("a", "a", "b", "c"), 0.3)`,
		Fn: lump,
	},
	{
		Name: "fct_lump_min", Formals: "f, min, " + otherFormals,
		Help: "Merges the levels that occur fewer than min times.", Example: `fct_lump_min(c("a", "a", "b"), 2)`,
		Fn: lump,
	},
	{
		Name: "fct_lump_lowfreq", Formals: "f, " + otherFormals,
		Help: "Merges the rarest levels, as long as they stay the smallest.", Example: `fct_lump_lowfreq(rep(c("a", "b", "c"), c(5, 2, 1)))`,
		Fn: lump,
	},
}

func lump(c *rt.Call) value.Value {
	f := factorOf(c)
	sizes := counts(c, f).Floats()
	whole := float64(f.Len()) // shares count the missing values too
	if !c.Arg("w").IsNull() {
		whole = c.Do("sum", c.Arg("w")).FloatAt(0)
	}
	return lumped(c, f, frame.Levels(f), value.Map(sizes, lumpRule(c, slices.Sorted(slices.Values(sizes)), whole)))
}

// lumpRule returns the test of whether a level of some size is merged, given all the sizes in order.
func lumpRule(c *rt.Call, sorted []float64, whole float64) func(size float64) bool {
	total, smallestKept := 0.0, math.Inf(-1)
	for i, size := range sorted {
		if size > total && i > 0 {
			smallestKept = size
		}
		total += size
	}
	switch {
	case !optional(c, "min").IsNull():
		return func(size float64) bool { return size < c.Float("min") }
	case !optional(c, "prop").IsNull() && c.Float("prop") < 0:
		return func(size float64) bool { return size/whole > -c.Float("prop") }
	case !optional(c, "prop").IsNull():
		return func(size float64) bool { return size/whole <= c.Float("prop") }
	case optional(c, "n").IsNull():
		return func(size float64) bool { return size < smallestKept }
	case c.Float("n") < 0:
		return func(size float64) bool {
			smaller, _ := slices.BinarySearch(sorted, size)
			return float64(smaller) >= -c.Float("n")
		}
	}
	return func(size float64) bool {
		notLarger, _ := slices.BinarySearch(sorted, math.Nextafter(size, math.Inf(1)))
		return float64(len(sorted)-notLarger) >= c.Float("n")
	}
}
