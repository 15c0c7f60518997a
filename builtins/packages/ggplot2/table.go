package ggplot2

import (
	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// tableGrob returns the text of a table by columns, each with its heading first.
func tableGrob(c *rt.Call) value.Value {
	var columns []value.Value
	if rows := c.AsStrings(c.Arg("rows")); len(rows) > 0 {
		columns = append(columns, value.Strings(append([]string{""}, rows...)))
	}
	headings := canvas.Cycle[string](c.AsStrings(c.Arg("cols")))
	for j, column := range canvas.Columns(c.Arg("d")).Values {
		columns = append(columns, value.Strings(append([]string{headings.At(j)}, c.Do("format", column).Strings()...)))
	}
	return value.ListOf(columns...).WithAttr("theme", c.Arg("theme")).WithClass("tableGrob", "grob")
}

func drawTable(c *rt.Call, page *scene.Page, area scene.Rect, table value.Value) {
	size := min(append(table.Attr("theme").Field("size").Floats(), 12)[0], scene.LargestFont)
	rowHeight, padding := size+8, size
	total, widths := 0.0, make([]float64, table.Len())
	for j, column := range table.Elems() {
		for _, text := range c.AsStrings(column) {
			widths[j] = max(widths[j], scene.Font{Face: scene.Bold, Size: size}.Set(text, 0).Width+padding)
		}
		total += widths[j]
	}
	corner := area.At(0.5, 0.5).Sub(scene.Point{X: total / 2})
	for j, column := range table.Elems() {
		for i, text := range c.AsStrings(column) {
			top, font, grey := corner.Y+rowHeight*(float64(column.Len())/2-float64(i)), scene.Font{Size: size}, uint8(229+13*(i%2))
			if i == 0 {
				font.Face, grey = scene.Bold, 204
			}
			cell := scene.Rect{Left: corner.X, Bottom: top - rowHeight, Right: corner.X + widths[j], Top: top}
			if table.Attr("theme").Field("bare") != value.True {
				page.Polygon(cell.Inset(0.5, 0.5, 0.5, 0.5).Corners(), scene.Colour{R: grey, G: grey, B: grey, A: 255}, scene.Stroke{})
			}
			page.Write(font.Set(text, 0).Place(cell.At(0.5, 0.5), 0.5, 0.5, 0, scene.Colour{A: 255}))
		}
		corner.X += widths[j]
	}
}
