package factors

import (
	"math"
	"slices"
	"strconv"

	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/moments"
	"mlr/builtins/internal/order"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/heap"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

var cutting = []rt.Builtin{
	{
		Name: "cut", Flags: rt.Generic,
		Formals: "x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE, dig.lab = 3L, ordered_result = FALSE, ...",
		Help:    "Sorts numbers into intervals and returns them as a factor.",
		Example: "cut(c(12, 35, 70), c(0, 18, 65, Inf))",
		Fn:      cut,
	},
}

func cut(c *rt.Call) value.Value {
	if x := c.Arg("x"); x.Kind() != value.Integer && x.Kind() != value.Double || x.IsFactor() {
		panic(value.Errorf("'x' must be numeric"))
	}
	x, right, closed := c.Floats("x"), c.Bool("right"), c.Bool("include.lowest")
	breaks := cutPoints(x, c.Floats("breaks"))
	codes, labels := binCodes(x, breaks, right, closed), c.Arg("labels")
	var levels []string
	switch {
	case labels.IsNull():
		levels = intervalLabels(breaks, c.Style().WithDigits(c.Int("dig.lab")), right, closed)
	case labels.Kind() == value.Logical && labels.Len() == 1 && labels.IntAt(0) == 0:
		return value.Ints(codes)
	case labels.Len() != len(breaks)-1:
		panic(value.Errorf("number of intervals and length of 'labels' differ").
			WithHint("%d breaks need one label fewer, not %d", len(breaks), labels.Len()))
	default:
		var recoding []int32
		levels, recoding = mergeEqual(c.AsStrings(labels))
		codes = frame.RecodeCodes(codes, recoding)
	}
	return asFactor(value.Ints(codes), levels, c.Bool("ordered_result"))
}

// cutPoints returns the sorted breaks. A single number is a count of equal intervals, whose ends
// reach a thousandth of the range beyond the data.
func cutPoints(x, given []float64) []float64 {
	if len(given) != 1 {
		breaks := moments.Known(given)
		slices.Sort(breaks)
		if n := len(breaks); len(slices.Compact(breaks)) != n {
			panic(value.Errorf("'breaks' are not unique").WithHint("quantiles of tied data can be equal: unique() drops the repeats"))
		} else if n < 2 {
			panic(rt.Invalid("breaks"))
		}
		return breaks
	}
	if !(given[0] >= 2) {
		panic(value.Errorf("invalid number of intervals"))
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range x {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if !value.IsFinite(high - low) {
		panic(value.Errorf("'from' must be a finite number"))
	}
	margin := (high - low) / 1000
	if low == high {
		if margin = math.Abs(low) / 1000; low == 0 {
			margin = 0.001
		}
		low, high, margin = low-margin, high+margin, 0
	}
	breaks := value.Alloc[float64](int(given[0]) + 1)
	step := (high - low) / float64(len(breaks)-1)
	for i := range breaks {
		breaks[i] = low + float64(float64(i)*step)
	}
	breaks[0], breaks[len(breaks)-1] = low-margin, high+margin
	return breaks
}

// binCodes returns the interval of each number, from 1. With closed, the one open outer end counts too.
func binCodes(x, breaks []float64, right, closed bool) []int32 {
	codes, last := heap.Unset[int32](len(x)), len(breaks)-1
	rmath.Parallel(len(x), func(from, to int) {
		for i, v := range x[from:to] {
			if !(v >= breaks[0] && v <= breaks[last]) || !closed && (right && v == breaks[0] || !right && v == breaks[last]) {
				codes[from+i] = value.NAInt
			} else {
				codes[from+i] = int32(1 + order.CountBelow(breaks[1:max(last, 1)], v, !right))
			}
		}
	})
	return codes
}

func intervalLabels(breaks []float64, style format.Style, right, closed bool) []string {
	var ends []string
	digits := style.Digits
	for distinct, most := false, max(digits, 12); !distinct; digits++ {
		if digits > most {
			return labelsFor([]string{"Range_"}, len(breaks)-1)
		}
		ends = value.Map(breaks, func(x float64) string { return style.Marked(breakText(x, digits)) })
		if last := len(breaks) - 1; math.IsInf(breaks[0], 0) && math.IsInf(breaks[last], 0) {
			ends[last] = " Inf" // R pads it to the width of -Inf
		}
		distinct = len(slices.Compact(slices.Clone(ends))) == len(ends)
	}
	labels := make([]string, len(breaks)-1)
	for i := range labels {
		opening, closing := "[", "]"
		if right && (i > 0 || !closed) {
			opening = "("
		} else if !right && (i < len(labels)-1 || !closed) {
			closing = ")"
		}
		labels[i] = opening + ends[i] + "," + ends[i+1] + closing
	}
	return labels
}

// breakText writes a number as C's %g does.
func breakText(x float64, digits int) string {
	switch {
	case math.IsInf(x, 0):
		return format.NonFinite(x)
	case x == 0:
		return "0"
	}
	return strconv.FormatFloat(x, 'g', max(digits, 1), 64)
}
