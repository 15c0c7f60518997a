package layout

import (
	"math"

	"mlr/runtime/format"
	"mlr/runtime/value"
)

// Notation says how the elements of a vector become text.
type Notation struct {
	format.Style
	MinDecimals int     // in fixed notation
	Quote       bool    // put strings in quotes
	NA          *string // the text of a missing value, if not the usual one
}

// Cells returns the elements of an atomic vector in one common notation. Numbers are padded on
// the left to one width; strings are escaped and not padded.
func (n Notation) Cells(v value.Value) []string {
	var cells []string
	width := 0
	switch v.Kind() {
	case value.Character:
		return value.Map(v.Strings(), n.text)
	case value.Double:
		layout := n.layout(v.Floats())
		cells, width = value.Map(v.Floats(), layout.Format), layout.Width
	case value.Complex:
		cells = n.complexes(v.Complexes())
	default:
		cells = make([]string, v.Len())
		for i := range cells {
			cells[i] = n.Element(v, i)
		}
	}
	if n.NA != nil {
		for i := range cells {
			if cells[i] == "NA" {
				cells[i], width = *n.NA, 0
			}
		}
	}
	width = max(width, format.MaxWidth(cells))
	for i, cell := range cells {
		cells[i] = format.PadLeft(cell, width)
	}
	return cells
}

func (n Notation) layout(numbers []float64) format.Layout {
	layout := n.Layout(numbers...)
	if !layout.Scientific {
		layout.Decimals = max(layout.Decimals, n.MinDecimals)
	}
	return layout
}

func (n Notation) text(s string) string {
	switch {
	case s == value.NAString && n.NA != nil:
		return *n.NA
	case n.Quote:
		return format.Quote(s)
	}
	return Label(s)
}

// Label returns a name or an unquoted string as it is printed.
func Label(s string) string { return format.Escape(format.ShowNA(s, "<NA>"), 0) }

// complexes gives the real parts one notation and the imaginary parts another.
func (n Notation) complexes(numbers []complex128) []string {
	isNA := func(z complex128) bool { return value.IsNA(real(z)) || value.IsNA(imag(z)) }
	var reals, imaginaries []float64
	for _, z := range numbers {
		if !isNA(z) {
			reals, imaginaries = append(reals, real(z)), append(imaginaries, math.Abs(imag(z)))
		}
	}
	left, right := n.layout(reals), n.layout(imaginaries)
	return value.Map(numbers, func(z complex128) string {
		if isNA(z) {
			return "NA"
		}
		sign := "+"
		if imag(z) < 0 {
			sign = "-"
		}
		return left.Format(real(z)) + sign + format.PadLeft(right.Format(math.Abs(imag(z))), right.Width) + "i"
	})
}

// WithoutClass returns x less one of its classes, for a method that passes x on to be shown.
func WithoutClass(x value.Value, class string) value.Value {
	var others []string
	for _, name := range x.Attr("class").Strings() {
		if name != class {
			others = append(others, name)
		}
	}
	return x.WithAttr("class", value.StringsOrNull(others))
}
