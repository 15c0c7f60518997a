package vectors

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var nearEquality = []rt.Builtin{{
	Name: "all.equal", Aliases: "all.equal.numeric", Flags: rt.Generic,
	Formals: "target, current, tolerance = 1.490116119384765625e-08, scale = NULL, countEQ = FALSE, ..., check.attributes = TRUE, check.names = TRUE, check.class = TRUE",
	Help:    "Tests whether two values are equal up to rounding, and otherwise describes how they differ.",
	Example: "all.equal(0.1 + 0.2, 0.3)",
	Fn: func(c *rt.Call) value.Value {
		if differences := (comparison{c}).values(c.At(0), c.At(1)); differences != nil {
			return value.Strings(differences)
		}
		return value.True
	},
}}

// comparison describes differences under the arguments of one call to all.equal.
type comparison struct{ *rt.Call }

func dataClass(x value.Value) string {
	if x.IsObject() || x.Dim() != nil {
		return x.Class()[0]
	}
	return x.Mode()
}

func (c comparison) values(target, current value.Value) []string {
	switch {
	case vec.Identical(target, current):
		return nil
	case target.IsFactor() && !current.IsFactor():
		return []string{"'current' is not a factor"}
	case target.IsFactor() && !c.Bool("check.attributes"):
		return c.discrete(vec.Labels(target), vec.Labels(current))
	case target.IsFactor():
		return append(c.attributes(target, current), c.discrete(vec.Labels(target), vec.Labels(current))...)
	case target.Inherits("POSIXct"):
		return c.times(target, current)
	case target.IsNull():
		return []string{"target is NULL, current is " + dataClass(current)}
	case !target.IsVector():
		if format.Code(target) == format.Code(current) {
			return nil
		} else if target.Inherits("formula") {
			return []string{"formulas differ in contents"}
		}
		return []string{"target, current do not match when deparsed"}
	}
	var notes []string
	if c.Bool("check.attributes") {
		notes = c.attributes(target, current)
	}
	switch {
	case target.IsList():
		return append(notes, c.lists(target, current)...)
	case dataClass(target) != dataClass(current) && (c.Bool("check.class") || target.Mode() != current.Mode()):
		return append(notes, fmt.Sprintf("target is %s, current is %s", dataClass(target), dataClass(current)))
	case target.Mode() == "numeric" && current.IsNumber() || target.Kind() == value.Complex:
		return append(notes, c.numbers(target, current)...)
	}
	return append(notes, c.discrete(target, current)...)
}

// times compares date-times in seconds, by default to a millisecond.
func (c comparison) times(target, current value.Value) []string {
	if !current.Inherits("POSIXt") {
		return []string{"'current' is not a POSIXt"}
	}
	tolerance := value.Float(1e-3)
	if c.Has("tolerance") {
		tolerance = c.Arg("tolerance")
	}
	seconds := value.Of(c.Do("as.numeric", target), c.Do("as.numeric", current))
	if result := c.DoWith("all.equal", seconds.With("tolerance", tolerance).With("scale", value.Float(1))); result.Kind() == value.Character {
		return result.Strings()
	}
	return nil
}

func (c comparison) attributes(target, current value.Value) []string {
	var notes []string
	if target.Mode() != current.Mode() {
		notes = append(notes, fmt.Sprintf("Modes: %s, %s", target.Mode(), current.Mode()))
	}
	areLists := target.IsList() && current.IsList()
	if target.Len() != current.Len() && (notes != nil || target.Kind() == value.Logical || !areLists && dataClass(target) != dataClass(current)) {
		notes = append(notes, fmt.Sprintf("Lengths: %d, %d", target.Len(), current.Len()))
	}
	switch left, right := target.NamesValue(), current.NamesValue(); {
	case !c.Bool("check.names") || vec.Identical(left, right):
	case right.IsNull():
		notes = append(notes, "names for target but not for current")
	case left.IsNull():
		notes = append(notes, "names for current but not for target")
	default:
		if n := min(left.Len(), right.Len()); areLists { // only so many components are compared
			left, right = left.Slice(0, n), right.Slice(0, n)
		}
		notes = append(notes, prefixed("Names: ", c.discrete(left, right), "")...)
	}
	left, right := otherAttributes(target), otherAttributes(current)
	if left.Len()+right.Len() == 0 {
		return notes
	}
	return append(notes, prefixed("Attributes: < ", c.values(left, right), " >")...)
}

// otherAttributes returns the attributes other than names, sorted, or NULL if there is none at all.
func otherAttributes(x value.Value) value.Value {
	var items value.Items
	names := value.Map(x.Attrs(), func(a value.Attr) string { return a.Name })
	for _, name := range slices.Sorted(slices.Values(names)) {
		if name != "names" {
			items.Add(name, vec.GetAttr(x, name))
		}
	}
	if len(names) == 0 {
		return value.Null
	}
	return items.List()
}

func prefixed(before string, notes []string, after string) []string {
	if notes == nil {
		return nil
	}
	return value.Map(notes, func(note string) string { return before + note + after })
}

func (c comparison) lists(target, current value.Value) []string {
	if !current.IsList() {
		return []string{"current is not list-like"}
	}
	var notes []string
	n := min(target.Len(), current.Len())
	if target.Len() != current.Len() {
		notes = append(notes, fmt.Sprintf("Length mismatch: comparison on first %d components", n))
	}
	for i := range n {
		label := fmt.Sprint(i + 1)
		if name := target.Items().Name(i); name != "" && name == current.Items().Name(i) {
			label = "“" + name + "”"
		}
		notes = append(notes, prefixed("Component "+label+": ", c.values(target.At(i), current.At(i)), "")...)
	}
	return notes
}

func missingMismatch(target, current value.Value, n int) []string {
	if !target.HasNA() && !current.HasNA() {
		return nil
	}
	left, right := where(n, target.IsNAAt), where(n, current.IsNAAt)
	if slices.Equal(left, right) {
		return nil
	}
	return []string{fmt.Sprintf("'is.NA' value mismatch: %d in current %d in target", len(right), len(left))}
}

func (c comparison) discrete(target, current value.Value) []string {
	var notes []string
	unit, compared, n := "element", "comparison on first %d components", min(target.Len(), current.Len())
	if target.Kind() == value.Character {
		unit, compared = "string", "string compare on first %d"
	}
	if target.Len() != current.Len() {
		notes = append(notes, fmt.Sprintf("Lengths (%d, %d) differ ("+compared+")", target.Len(), current.Len(), n))
	}
	if mismatch := missingMismatch(target, current, n); mismatch != nil {
		return append(notes, mismatch...)
	}
	switch count := len(where(n, func(i int) bool { return !vec.Identical(target.At(i), current.At(i)) })); count {
	case 0:
		return notes
	case 1:
		return append(notes, "1 "+unit+" mismatch")
	default:
		return append(notes, fmt.Sprintf("%d %s mismatches", count, unit))
	}
}

// totalGaps adds up the differences and the targets' sizes where two vectors differ, and counts those places.
func totalGaps(target, current value.Value) (difference, size, count float64) {
	if max(target.Kind(), current.Kind()) == value.Complex {
		others := current.Complexes()
		for i, z := range target.Complexes() {
			if z != others[i] && !target.IsNAAt(i) {
				difference, size, count = difference+cmplx.Abs(z-others[i]), size+cmplx.Abs(z), count+1
			}
		}
		return difference, size, count
	}
	others := current.Floats()
	for i, x := range target.Floats() {
		if x != others[i] && !math.IsNaN(x) {
			difference, size, count = difference+math.Abs(x-others[i]), size+math.Abs(x), count+1
		}
	}
	return difference, size, count
}

func (c comparison) numbers(target, current value.Value) []string {
	if target.Len() != current.Len() {
		return []string{fmt.Sprintf("Numeric: lengths (%d, %d) differ", target.Len(), current.Len())}
	}
	if mismatch := missingMismatch(target, current, target.Len()); mismatch != nil {
		return mismatch
	}
	difference, size, count := totalGaps(target, current)
	if c.Bool("countEQ") {
		count = float64(target.Len())
	}
	kind, tolerance := "absolute", c.Float("tolerance")
	difference, size = difference/max(count, 1), size/max(count, 1)
	if !c.Arg("scale").IsNull() && c.Float("scale") != 1 {
		kind, difference = "scaled", difference/c.Float("scale")
	} else if c.Arg("scale").IsNull() && value.IsFinite(size) && size > tolerance {
		kind, difference = "relative", difference/size
	}
	if target.Kind() == value.Complex {
		kind += " Mod"
	}
	if difference <= tolerance {
		return nil
	}
	return []string{fmt.Sprintf("Mean %s difference: %s", kind, c.Style().Float(difference))}
}
