package summary

import (
	"math"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const displayFormals = `x, digits = max(3L, getOption("digits") - 3L), zdigits = 4L, ...`

var printing = []rt.Builtin{
	{
		Name: "format.summaryDefault", Formals: displayFormals, Flags: rt.Method, Help: "Formats the summary of a vector.",
		Fn: func(c *rt.Call) value.Value {
			return formatSummary(c, c.Arg("x"), c.Int("digits"), c.Int("zdigits"), c.Dots())
		},
	},
	{Name: "print.summaryDefault", Formals: displayFormals, Flags: rt.Method | rt.Invisible, Help: "Prints the summary of a vector.", Fn: printSummary},
}

// formatSummary returns a summary as named text. Numbers that are tiny beside the largest, by
// spare digits more than are shown, become zero. In R the count of missing values can be the largest.
func formatSummary(c *rt.Call, x value.Value, digits, spare int, options value.Items) value.Value {
	if x.Kind() == value.Character {
		return x.WithoutAttrs("class")
	}
	names, numbers, missing := x.Names(), x.WithoutAttrs("names", "NAs"), x.Attr("NAs")
	if last := len(names) - 1; last >= 0 && names[last] == missingLabel {
		names, numbers, missing = names[:last], x.Slice(0, last), x.At(last)
	}
	var texts value.Value
	switch {
	case x.Inherits("Date") || x.Inherits("POSIXct"):
		texts = c.Do("format", numbers.WithClass(x.Class()[1:]...))
		texts = value.Strings(value.Map(texts.Strings(), func(text string) string { return format.ShowNA(text, "NA") }))
	case x.Inherits("difftime"):
		texts = c.DoWith("format", value.Of(numbers.WithClass("difftime")).With("digits", value.Int(digits)))
	default:
		texts = c.DoWith("format", value.Of(zapped(c, numbers.Bare(), x.Floats(), digits+spare)).With("digits", value.Int(digits)).Join(options))
	}
	if missing.IsNull() {
		return texts.WithNames(names)
	}
	return vec.Concat(c, []value.Value{texts, missing.Bare()}).WithNames(append(slices.Clone(names), missingLabel))
}

func zapped(c *rt.Call, numbers value.Value, beside []float64, digits int) value.Value {
	largest := 0.0
	for _, x := range beside {
		if value.IsFinite(x) {
			largest = max(largest, math.Abs(x))
		}
	}
	if largest == 0 {
		return numbers
	}
	return c.Do("round", numbers, value.Float(max(0, float64(digits)-math.Log10(largest))))
}

func printSummary(c *rt.Call) value.Value {
	x := c.Arg("x")
	shown := x.Share()
	if x.IsMatrix() {
		c.DoWith("print.table", value.Of(x).With("digits", c.Arg("digits")))
		return x
	}
	if x.Inherits("difftime") {
		c.Printf("Time differences in %s\n", x.Attr("units").Strings()[0])
		shown = x.WithoutAttrs("class")
	}
	texts := formatSummary(c, shown, c.Int("digits"), c.Int("zdigits"), value.Items{}).Clone()
	if x.Inherits("Date") || x.Inherits("POSIXct") {
		c.Do("print.default", texts)
		return x
	}
	for i := range x.Len() {
		if x.IsNAAt(i) && !slices.Contains(x.Names(), missingLabel) && x.Attr("NAs").IsNull() {
			texts.Strings()[i] = ""
		}
	}
	c.DoWith("print.default", value.Of(texts).With("quote", value.False))
	return x
}
