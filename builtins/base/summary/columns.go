package summary

import (
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
)

var columns = []rt.Builtin{
	{
		Name: "summary.data.frame", Formals: `object, maxsum = 7L, digits = max(3L, getOption("digits") - 3L), ...`, Flags: rt.Method,
		Help: "Summarises each column, side by side.", Fn: summariseColumns,
	},
	{
		Name: "summary.matrix", Formals: "object, ...", Flags: rt.Method, Help: "Summarises each column of a matrix.",
		Fn: func(c *rt.Call) value.Value {
			return c.DoWith("summary.data.frame", value.Of(c.Do("as.data.frame.matrix", c.Arg("object"))).Join(c.Dots()))
		},
	},
}

// panel is the summary of one column: a heading over lines such as "Mean   :3.5  ".
type panel struct {
	head  string
	lines []string
}

func summariseColumns(c *rt.Call) value.Value {
	x, digits := c.Arg("object"), c.Int("digits")
	var panels []panel
	for j, column := range x.Elems() {
		args := value.Of(column).With("maxsum", c.Arg("maxsum")).With("digits", value.Int(12))
		if result, name := c.DoWith("summary", args.Join(c.Dots())), format.ShowNA(x.Items().Name(j), "NA"); result.IsMatrix() {
			panels = append(panels, innerPanel(name, result))
		} else {
			panels = append(panels, panelOf(c, name, result, digits))
		}
	}
	height := 0
	for _, p := range panels {
		height = max(height, len(p.lines))
	}
	cells := value.NewNA(value.Character, height*len(panels))
	for j, p := range panels {
		copy(cells.Strings()[j*height:], p.lines)
	}
	heads := value.Map(panels, func(p panel) string { return p.head })
	return cells.WithDim(height, len(panels)).WithDimNames(make([]string, height), heads).WithClass("table")
}

func panelOf(c *rt.Call, name string, result value.Value, digits int) panel {
	texts := c.DoWith("format", value.Of(result).With("digits", value.Int(digits)))
	labels := value.Map(texts.Names(), func(label string) string { return format.ShowNA(label, "NA") })
	labelWidth, textWidth := format.MaxWidth(labels), 0
	if result.Kind() == value.Character {
		textWidth = format.MaxWidth(texts.Strings())
	}
	p := panel{head: format.Spaces(labelWidth-(format.Width(name)+1)/2) + name}
	for i, label := range labels {
		p.lines = append(p.lines, format.PadRight(label, labelWidth)+":"+format.PadRight(texts.Strings()[i], textWidth)+"  ")
	}
	return p
}

// innerPanel joins the summaries of the columns of a matrix that is itself a column.
func innerPanel(name string, result value.Value) panel {
	dim := result.Dim()
	p := panel{lines: make([]string, dim[0])}
	cells := value.Map(result.Strings(), func(line string) string { return format.ShowNA(line, "NA") })
	widest := format.MaxWidth(cells)
	for j := range dim[1] {
		head := name + "." + strings.TrimSpace(result.DimNames(1)[j])
		width, gap := max(widest, format.Width(head)), format.Spaces(2*min(j, 1))
		p.head += gap + format.PadBoth(head, width)
		for i, line := range cells[j*dim[0]:][:dim[0]] {
			p.lines[i] += gap + format.PadRight(line, widest)
		}
	}
	return p
}
