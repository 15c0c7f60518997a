package inspect

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// vector returns the line for an atomic vector.
func (o outline) vector(x value.Value) string {
	if x.IsFactor() {
		return o.headed(" "+o.levels(x)+" ", o.sample(x.Bare(), 2.5*o.vecLen))
	}
	head := " " + o.typeAndShape(x)
	count := o.vecLen
	if slices.Equal(x.Class(), []string{"difftime"}) {
		return o.headed(head, o.written(x, count, func(first value.Value) value.Value { return o.c.Do("paste", first.Bare()) }))
	}
	switch x.Kind() {
	case value.Logical:
		count *= 1.5
	case value.Integer:
		count *= 2.5
	case value.Double:
		if count *= 1.25; o.areShort(x.Floats()[:min(x.Len(), int(math.RoundToEven(2.5*o.vecLen)))]) {
			count *= 2
		}
	case value.Complex:
		count *= 0.75
	case value.Character:
		if o.fitsStrings {
			count = o.stringsThatFit(x.Strings(), format.Width(head))
		}
	default:
	}
	if x.IsObject() && x.IsNumber() && (x.Inherits("AsIs") || o.c.Global.Has("format."+x.Class()[0]) && o.c.Global.Has("[."+x.Class()[0])) {
		return o.headed(head, o.written(x, count, func(first value.Value) value.Value { return o.c.Do("format", first) }))
	}
	return o.headed(head, o.sample(x, count))
}

func (o outline) headed(head, sample string) string {
	if !o.showHead {
		return sample
	}
	return head + sample
}

func (o outline) typeAndShape(x value.Value) string {
	kind := [...]string{value.Raw: "raw", value.Logical: "logi", value.Integer: "int", value.Double: "num", value.Complex: "cplx", value.Character: "chr"}[x.Kind()]
	if !x.Attr("names").IsNull() {
		kind = "Named " + kind
	}
	shape := " "
	switch dim := x.Dim(); {
	case len(dim) == 1:
		shape = " [" + extent(dim[0]) + "(1d)] "
	case dim != nil && x.Len() == 0:
		shape = "[" + strings.Join(value.Map(dim, extent), ", ") + "] "
	case dim != nil:
		shape = " [" + strings.Join(value.Map(dim, extent), ", ") + "] "
	case x.Len() == 0 && o.showLength:
		shape = "(0) "
	case x.Len() > 1 && o.showLength:
		shape = " [" + extent(x.Len()) + "] "
	case x.Len() > 1:
		shape = "  "
	}
	if times := x.Attr("tsp"); x.Inherits("ts") && times.IsNumber() && times.Len() == 3 {
		style := o.c.Style().WithDigits(o.digits)
		if x.Kind() == value.Double || x.Kind() == value.Integer {
			kind = ""
		} else {
			kind += " "
		}
		return "Time-Series" + shape + "from " + style.Float(times.FloatAt(0)) + " to " + style.Float(times.FloatAt(1)) + ": " + kind
	}
	if x.IsObject() {
		kind = "'" + x.Class()[0] + "' " + kind
	}
	return kind + shape
}

func extent(n int) string {
	switch n {
	case 0:
		return "0 "
	case 1:
		return "1"
	}
	return "1:" + strconv.Itoa(n)
}

// areShort reports whether numbers are of ordinary size and exact to the digits that are shown.
func (o outline) areShort(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool {
		size := math.Abs(x)
		if x == 0 || math.IsNaN(x) {
			return false
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(size, 'e', max(o.digits, 1)-1, 64), 64)
		return size <= 1e-10 || size >= 1e10 || math.Abs(size-rounded) > 9e-16*size
	})
}

func (o outline) stringsThatFit(texts []string, used int) float64 {
	count := 0
	for room := o.c.Int("width") - 4 - used; count < len(texts); count++ {
		if room -= 3 + format.Width(format.ShowNA(texts[count], "NA")); room <= -1 {
			break
		}
	}
	return float64(max(count, 1))
}

// written returns the first few elements of x, as write gives them.
func (o outline) written(x value.Value, count float64, write func(first value.Value) value.Value) string {
	n, more := x.Len(), ""
	if float64(n) > count && n > 1 {
		n, more = int(math.RoundToEven(count)), " ..."
	}
	return strings.Join(o.c.AsStrings(write(x.Slice(0, n).WithAttrsOf(x).WithoutAttrs("names", "dim", "dimnames", "tsp"))), " ") + more
}

// sample returns the first few elements of x, to few digits.
func (o outline) sample(x value.Value, count float64) string {
	style := o.c.Style().WithDigits(o.digits)
	return o.written(x, count, func(first value.Value) value.Value {
		switch first.Kind() {
		case value.Character:
			return value.Strings(value.Map(first.Strings(), o.quoted))
		case value.Double:
			layout := style.WithFullStop().Layout(first.Floats()...)
			return value.Strings(value.Map(first.Floats(), func(number float64) string { return style.Marked(format.DropZeros(layout.Format(number))) }))
		default:
			return value.Strings(value.Map(vec.Positions(first.Len()), func(i int) string { return style.Element(first, i) }))
		}
	})
}

func (o outline) quoted(s string) string { return o.truncated(format.Quote(s), `"`) }

func (o outline) truncated(text, closing string) string {
	mark := closing + "| __truncated__"
	if format.Width(text) > o.maxChars {
		return format.Trim(text, o.maxChars-len(mark)) + mark
	}
	return text
}

func (o outline) levels(x value.Value) string {
	kind, separator, levels := "Factor", ",", frame.Levels(x)
	if x.Inherits("ordered") {
		kind, separator = "Ord.factor", "<"
	}
	const room = 13
	var shown []string
	used := 0
	for len(shown) < len(levels) && used <= room {
		shown = append(shown, o.quoted(levels[len(shown)]))
		used += 1 + format.Width(shown[len(shown)-1])
	}
	if len(shown) < len(levels) {
		shown = append(shown, "..")
	}
	if x.Dim() != nil {
		kind += "[" + strings.Join(value.Map(x.Dim(), extent), ", ") + "]"
	}
	return strings.TrimSpace(fmt.Sprintf("%s w/ %d level%s %s", kind, len(levels), format.Plural(len(levels)), strings.Join(shown, separator))) + ":"
}

// moments returns the line for dates or times.
func (o outline) moments(x value.Value) string {
	n := int(o.c.Do("length", x).IntAt(0))
	head := " " + x.Class()[0]
	if n == 0 {
		return " '" + x.Class()[0] + "' num(0) "
	}
	if o.showLength {
		head += "[1:" + strconv.Itoa(n) + "]"
	}
	texts := o.c.Do("format", o.c.Do("[", x, vec.Sequence(min(n, 1000)))).Bare()
	count := o.vecLen / 2
	if o.fitsStrings {
		count = o.stringsThatFit(texts.Strings(), 0)
	}
	return head + ", format: " + o.sample(texts, count)
}
