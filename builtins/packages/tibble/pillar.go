package tibble

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

const (
	shortestText  = 3  // the fewest characters of a string that are shown
	shortestTitle = 22 // likewise of a name, with its footnote mark
)

// pillar is one printed column, which can be narrowed to fit the line.
type pillar struct {
	title, kind string
	cells       []string
	terse       []string // a narrower way to write the cells, or nil
	clips       bool     // cells may be cut short
	right       bool
}

func (p pillar) widest() int {
	return max(format.Width(p.title), format.Width(p.kind), format.MaxWidth(p.cells))
}

func (p pillar) narrowest() int {
	cells := format.MaxWidth(p.cells)
	if p.clips {
		cells = min(cells, shortestText)
	} else if p.terse != nil {
		cells = min(cells, format.MaxWidth(p.terse))
	}
	return max(min(format.Width(p.title), shortestTitle), min(format.Width(p.kind), len("<lis>")), cells)
}

// widthFor returns the width that the pillar takes with some room to spare. A list whose cells
// turn terse takes no more than it then needs.
func (p pillar) widthFor(spare int) int {
	width := min(p.narrowest()+max(0, spare), p.widest())
	if p.terse != nil && !p.right {
		return min(width, max(format.Width(p.title), format.MaxWidth(p.fitted(width))))
	}
	return width
}

// fitted returns the type and the cells for a column of some width.
func (p pillar) fitted(width int) []string {
	lines, isTight := []string{format.Prefix(strings.TrimSuffix(p.kind, ">"), width-1) + ">"}, format.MaxWidth(p.cells) > width
	for i, cell := range p.cells {
		if p.terse != nil && (p.right && isTight || format.Width(cell) > width) { // numbers change all together
			cell = p.terse[i]
		}
		lines = append(lines, clip(cell, width))
	}
	return lines
}

// clip returns text that is at most so wide, with an ellipsis if any was cut.
func clip(text string, width int) string {
	if format.Width(text) <= width {
		return text
	}
	for i, r := range text {
		if width -= format.RuneWidth(r); width < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// pillarsOf returns the pillars of one column: several for a matrix or data frame.
func pillarsOf(c *rt.Call, title string, column value.Value) []pillar {
	var pillars []pillar
	switch {
	case frame.Is(column):
		for j, inner := range column.Elems() {
			pillars, title = append(pillars, pillarsOf(c, title+"$"+format.Name(column.Names()[j]), inner)...), ""
		}
	case column.IsMatrix():
		dim := column.Dim()
		for j := range dim[1] {
			index := strconv.Itoa(j + 1)
			if names := column.DimNames(1); names != nil {
				index = format.Quote(names[j])
			}
			pillars, title = append(pillars, pillarOf(c, title+"[,"+index+"]", column.Slice(j*dim[0], (j+1)*dim[0]))), ""
		}
	default:
		pillars = append(pillars, pillarOf(c, title, column))
	}
	return pillars
}

func pillarOf(c *rt.Call, title string, column value.Value) pillar {
	p := pillar{title: title, kind: "<" + shapedLabel(column) + ">"}
	if slices.Equal(column.Class(), []string{"AsIs"}) {
		column = column.Share().WithoutAttrs("class")
	}
	switch {
	case column.IsFactor() || column.Kind() == value.Character:
		p.cells, p.clips = textCells(vec.Strings(c, column), column.IsFactor()), true
	case column.Inherits(listOfClass):
		p.right, p.cells = true, value.Map(column.Elems(), func(table value.Value) string {
			return strings.TrimSuffix(strings.TrimPrefix(describe(table), "<tibble "), ">")
		})
	case column.IsList() && !column.Inherits("POSIXlt"):
		if p.cells = value.Map(column.Elems(), describe); column.Names() != nil {
			p.kind = "<named list>"
		}
		p.terse = value.Map(column.Elems(), func(elem value.Value) string {
			if elem.Dim() != nil && !frame.Is(elem) {
				return "<" + elementLabel(elem) + "[…]>"
			}
			return "<" + elementLabel(elem) + ">"
		})
	case column.Inherits("hms") && !slices.ContainsFunc(column.Floats(), func(seconds float64) bool { return math.Mod(seconds, 60) > 0 }):
		p.cells = value.Map(formatted(c, column, false), func(text string) string { return format.PadLeft(strings.TrimSuffix(text, ":00"), len("00:00")) })
	case column.IsObject() || column.Kind() != value.Integer && column.Kind() != value.Double:
		p.cells, p.clips = formatted(c, column, false), column.Class()[0] == "difftime"
	default:
		digits := 3
		if option := c.Option("pillar.sigfig"); option.IsNumber() && option.Len() == 1 {
			digits = min(max(int(option.IntAt(0)), 1), 15)
		}
		p.cells, p.terse, p.right = decimalColumn(column.Floats(), digits), scientificColumn(column.Floats(), digits), true
		if format.MaxWidth(p.cells) > widestDecimal {
			p.cells = p.terse
		}
	}
	return p
}

func formatted(c *rt.Call, column value.Value, trim bool) []string {
	if column.Inherits("POSIXt") {
		column = c.DoWith("format", value.Of(column).With("format", value.Str("%Y-%m-%d %H:%M:%S")))
	} else {
		column = c.Do("format", column)
	}
	return value.Map(column.Strings(), func(text string) string {
		if text = format.ShowNA(text, "NA"); trim || !strings.ContainsAny(text, "0123456789") && !strings.Contains(text, "NA ") {
			return strings.TrimSpace(text)
		}
		return text
	})
}

// textCells puts all the strings in quotes if any could be misread without.
func textCells(texts []string, isFactor bool) []string {
	quote := slices.ContainsFunc(texts, func(text string) bool {
		return text != value.NAString && (text == "" || strings.TrimSpace(text) != text || format.Escape(text, '"') != text)
	})
	hasRoom := slices.ContainsFunc(texts, func(text string) bool { return text != value.NAString && format.Width(text) > 2 })
	return value.Map(texts, func(text string) string {
		switch {
		case text == value.NAString && quote && hasRoom && !isFactor:
			return " <NA>"
		case text != value.NAString && quote:
			return format.Quote(text)
		}
		return format.ShowNA(text, "<NA>")
	})
}

func elementLabel(elem value.Value) string {
	if elem.IsList() && !elem.IsObject() && elem.Names() != nil {
		return "named list"
	}
	return typeLabel(elem)
}

// describe returns the type and size of an element of a list column.
func describe(elem value.Value) string {
	label, dim := elementLabel(elem), elem.Dim()
	switch {
	case frame.Is(elem):
		dim = []int{frame.Rows(elem), elem.Len()}
	case elem.Inherits("resample"):
		return "<resample [" + withCommas(elem.Field("idx").Len()) + " x " + withCommas(elem.Field("data").Len()) + "]>"
	case !elem.IsVector() || elem.IsList() && elem.IsObject():
		return "<" + label + ">"
	}
	if dim == nil {
		dim = []int{elem.Len()}
	}
	return "<" + label + " [" + strings.Join(value.Map(dim, withCommas), " × ") + "]>"
}

func withCommas(n int) string { return format.GroupDigits(strconv.Itoa(n), ",", 3, true) }
