package ggplot2

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// GridExtra is the part of R's gridExtra package that puts several plots on a page.
var GridExtra = rt.Module{Package: "gridExtra", Builtins: [][]rt.Builtin{{{
	Name: "grid.arrange", Aliases: "arrangeGrob",
	Formals: "..., grobs = NULL, layout_matrix = NULL, as.table = TRUE, nrow = NULL, ncol = NULL, widths = NULL, heights = NULL, " +
		"top = NULL, bottom = NULL, left = NULL, right = NULL, newpage = TRUE",
	Help: "Draws several plots on one page; arrangeGrob only returns the arrangement.", Example: withPlot + "gridExtra::grid.arrange(p, p, ncol = 2)",
	Fn: func(c *rt.Call) value.Value {
		arrangement := arrange(c)
		if c.Name() == "arrangeGrob" {
			return arrangement
		}
		show(c, arrangement)
		return c.Invisible(arrangement)
	},
}, {
	Name: "tableGrob", Aliases: "grid.table", Formals: "d, rows = rownames(d), cols = colnames(d), theme = NULL",
	Help: "Describes a table for grid.arrange; grid.table draws it.", Example: "gridExtra::grid.table(head(cars))",
	Fn: func(c *rt.Call) value.Value {
		table := tableGrob(c)
		if c.Name() == "tableGrob" {
			return table
		}
		show(c, table)
		return c.Invisible(value.Null)
	},
}, {
	Name: "ttheme_default", Aliases: "ttheme_minimal", Formals: "base_size = 12, ...",
	Help: "Gives the look of a tableGrob: shaded or bare, and the size of its text.", Example: "gridExtra::grid.table(head(cars), theme = gridExtra::ttheme_minimal())",
	Fn: func(c *rt.Call) value.Value {
		if c.DotCount() > 0 {
			c.Note("of a table's theme, only base_size is used")
		}
		return value.Named("size", value.Float(c.Float("base_size"))).With("bare", value.Bool(c.Name() == "ttheme_minimal")).List()
	},
}, {
	Name: "print.gtable", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Lists the cells of an arrangement of plots.",
	Fn: printArrangement,
}}}}

// Cowplot is the function of R's cowplot package that puts several plots on a page.
var Cowplot = rt.Module{Package: "cowplot", Builtins: [][]rt.Builtin{{{
	Name: "plot_grid", Formals: "..., plotlist = NULL, align, axis, nrow = NULL, ncol = NULL, rel_widths = 1, rel_heights = 1, labels = NULL, label_size = 14, byrow = TRUE",
	Help: "Returns several plots as one.", Example: withPlot + `cowplot::plot_grid(p, p, labels = "AUTO")`,
	Fn: plotGrid,
}, {
	Name: "theme_cowplot", Aliases: "theme_half_open", Formals: "font_size = 14, ...", Help: "Returns a look with axis lines and no grid.",
	Example: withPlot + "p + cowplot::theme_cowplot()",
	Fn:      func(c *rt.Call) value.Value { return completeTheme("classic", c.Float("font_size")) },
}, {
	Name: "print.plot_grid", Formals: "x, ...", Flags: rt.Method | rt.Invisible, Help: "Draws several plots on a new page.",
	Fn: showGroup,
}}}}

func showGroup(c *rt.Call) value.Value {
	show(c, c.Arg("x"))
	return remember(c, c.Arg("x"))
}

// Grid is the little of R's grid package that plots made by ggplot2 use.
var Grid = rt.Module{Package: "grid", Builtins: [][]rt.Builtin{units, viewports, {{
	Name: "textGrob", Formals: "label, ..., rot = 0, gp = NULL", Help: "Describes a heading for grid.arrange.",
	Example: withPlot + `gridExtra::grid.arrange(p, top = grid::textGrob("Cars", gp = grid::gpar(fontsize = 16)))`,
	Fn: func(c *rt.Call) value.Value {
		return value.Named("label", c.Arg("label")).Join(c.Arg("gp").Items()).List().WithClass("text", "grob")
	},
}, {
	Name: "nullGrob", Help: "Describes an empty cell for grid.arrange.", Example: withPlot + "gridExtra::grid.arrange(p, grid::nullGrob())",
	Fn: func(c *rt.Call) value.Value { return c.Do("grid::textGrob", value.Str("")) },
}, {
	Name: "gpar", Formals: "...", Help: "Describes the font and colour of a textGrob.", Example: "grid::gpar(fontsize = 16)$fontsize",
	Fn: func(c *rt.Call) value.Value { return c.Dots().List().WithClass("gpar") },
}, {
	Name: "grid.draw", Formals: "x", Flags: rt.Invisible, Help: "Draws a plot or an arrangement of plots on a new page.",
	Example: withPlot + "grid::grid.draw(gridExtra::arrangeGrob(p, p))",
	Fn:      canvas.Draws(func(p canvas.Pen) { show(p.C, p.Arg("x")) }),
}}}}

var units = []rt.Builtin{
	{
		Name: "unit", Formals: "x, units", Help: "Gives lengths in cm, mm, inches, pt or lines.", Example: withPlot + `p + theme(legend.key.size = unit(1, "cm"))`,
		Fn: func(c *rt.Call) value.Value { return unit(value.Nums(c.Floats("x")...), c.Arg("units")) },
	},
	{
		Name: "arrow", Formals: `angle = 30, length, ends = "last", type = "open"`, Help: "Describes the head of an arrow.",
		Example: withPlot + `p + annotate("segment", x = 4, y = 30, xend = 3, yend = 25, arrow = arrow())`,
		Fn:      func(c *rt.Call) value.Value { return settingsOf(c, "").List().WithClass("arrow") },
	},
}

func unit(x, name value.Value) value.Value { return x.WithAttr("unit", name).WithClass("unit") }

// arrangedShape returns the rows and columns for n plots.
func arrangedShape(c *rt.Call, n int) (rows, columns int) {
	size := func(count, lengths string) int {
		if !c.Arg(count).IsNull() {
			return c.Count(count)
		}
		return c.Arg(lengths).Len()
	}
	rows, columns = size("nrow", "heights"), size("ncol", "widths")
	if rows == 0 && columns == 0 {
		rows = int(c.Do("n2mfrow", value.Int(n)).IntAt(0))
	}
	if rows == 0 {
		rows = (n + columns - 1) / columns
	} else if columns == 0 {
		columns = (n + rows - 1) / rows
	}
	if rows*columns < n || rows*columns > 10000 {
		panic(value.Errorf("nrow * ncol >= n is not TRUE"))
	}
	return rows, columns
}

func checkedGrob(v value.Value) value.Value {
	if !v.Inherits("ggplot") && !v.Inherits("grob") {
		panic(value.Errorf("only 'grobs' allowed in \"gList\"").WithHint("only plots made by ggplot2 can be arranged; par(mfrow = ) arranges the others"))
	}
	return v
}

func arrange(c *rt.Call) value.Value {
	plots, cells := slices.Concat(c.Dots().Values, c.Arg("grobs").Elems()), c.Arg("layout_matrix")
	if plots = value.Map(plots, checkedGrob); len(plots) == 0 {
		panic(value.Errorf("there are no plots to arrange"))
	}
	if !cells.IsMatrix() {
		rows, columns := arrangedShape(c, len(plots))
		cells = value.FromInts(canvas.Grid(rows, columns, c.Bool("as.table")).Cells, 0).WithDim(rows, columns)
	}
	return value.Named("grobs", value.ListOf(plots...)).With("cells", cells).Join(givenOf(c, "widths", "heights", "top", "bottom", "left", "right")).
		List().WithClass("gtable", "grob")
}

func plotGrid(c *rt.Call) value.Value {
	plots, tags := slices.Concat(c.Dots().Values, c.Arg("plotlist").Elems()), c.AsStrings(c.Arg("labels"))
	if len(tags) == 1 && strings.EqualFold(tags[0], "auto") {
		tags = c.Provided(map[bool]string{true: "letters", false: "LETTERS"}[tags[0] == "auto"]).Strings()
	}
	for i, plot := range plots {
		if plot.IsNull() {
			plots[i] = c.Do("grid::nullGrob")
		} else if i < len(tags) && plot.Inherits("ggplot") {
			plots[i] = add(c, plot, labels(value.Named("tag", value.Str(tags[i]))))
		}
	}
	shape := givenOf(c, "nrow", "ncol")
	if shape.Len() == 0 {
		shape.Add("ncol", value.Float(math.Ceil(math.Sqrt(float64(len(plots))))))
	}
	all := c.DoWith("gridExtra::arrangeGrob", shape.With("grobs", value.ListOf(plots...)).With("as.table", c.Arg("byrow")))
	dim := all.Field("cells").Dim()
	return remember(c, all.WithField("widths", c.Do("rep_len", c.Arg("rel_widths"), value.Int(dim[1]))).
		WithField("heights", c.Do("rep_len", c.Arg("rel_heights"), value.Int(dim[0]))).WithClass("plot_grid", "gtable", "grob"))
}

// layoutOf returns the layout of an arrangement, and the figure that each plot takes.
func layoutOf(arrangement value.Value) (canvas.Layout, []int) {
	cells := arrangement.Field("cells")
	l := canvas.Grid(cells.Dim()[0], cells.Dim()[1], false)
	l.Cells = value.Map(cells.Ints(), func(cell int32) int { return max(int(cell), 0) })
	copy(l.Widths, arrangement.Field("widths").Floats())
	copy(l.Heights, arrangement.Field("heights").Floats())
	figures := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(l.Cells))), func(cell int) bool { return cell == 0 })
	return l, figures[:min(len(figures), arrangement.Field("grobs").Len())]
}

func printArrangement(c *rt.Call) value.Value {
	l, figures := layoutOf(c.Arg("x"))
	rows, columns := float64(len(l.Heights)), float64(len(l.Widths))
	even := canvas.Grid(len(l.Heights), len(l.Widths), false)
	even.Cells = l.Cells
	cells := value.Map(figures, func(figure int) string {
		r := even.Region(figure, scene.Rect{Right: columns, Top: rows})
		return fmt.Sprintf("(%.0f-%.0f,%.0f-%.0f)", rows-r.Top+1, rows-r.Bottom, r.Left+1, r.Right)
	})
	c.Printf("TableGrob (%.0f x %.0f) \"arrange\": %d grobs\n", rows, columns, len(cells))
	c.Do("print", c.DoWith("data.frame", value.Named("z", vec.Sequence(len(cells))).With("cells", value.Strings(cells)).
		With("name", value.Str("arrange")).With("grob", value.Str("gtable[layout]"))))
	return c.Arg("x")
}

// heading returns a string or textGrob as a label, with its colour.
func heading(c *rt.Call, text value.Value) (scene.Label, scene.Colour) {
	font, ink := scene.Font{Size: 12}, scene.Colour{A: 255}
	if text.Inherits("grob") {
		if size := text.Field("fontsize"); size.IsNumber() && size.Len() > 0 {
			font.Size = size.FloatAt(0)
		}
		if face := text.Field("fontface"); face.Len() > 0 && c.AsStrings(face)[0] == "bold" {
			font.Face = scene.Bold
		}
		ink, text = append(colours.Of(c, text.Field("col")), ink)[0], text.Field("label")
	}
	return plotmath.Set(text, font, 0.5), ink
}

// draw puts a plot, an arrangement of plots or a textGrob in the area that place gives.
func draw(c *rt.Call, plot value.Value, place func() (*scene.Page, scene.Rect)) {
	if plot.Inherits("ggplot") {
		grammar.Draw(c, plot, currentTheme(c), place)
		return
	}
	if plot.Inherits("patchwork") {
		plot = arrangementOf(c, plot)
	}
	page, area := place()
	if page.ClipTo(area); plot.Inherits("tableGrob") {
		drawTable(c, page, area, plot)
		return
	} else if !plot.Inherits("gtable") {
		label, ink := heading(c, plot)
		page.Write(label.Place(area.At(0.5, 0.5), 0.5, 0.5, 0, ink))
		return
	}
	var room [4]float64
	for side, name := range []string{"bottom", "left", "top", "right"} {
		if label, ink := heading(c, plot.Field(name)); !label.IsEmpty() {
			room[side] = label.Height() + 10
			out := scene.Point{Y: -1}.Rotate(-90 * float64(side))
			at := area.At(0.5+out.X/2, 0.5+out.Y/2).Sub(out.Scale(room[side] / 2))
			page.Write(label.Place(at, 0.5, 0.5, -90*math.Round(out.X), ink))
		}
	}
	l, figures := layoutOf(plot)
	for i, figure := range figures {
		draw(c, plot.Field("grobs").At(i), func() (*scene.Page, scene.Rect) {
			return page, l.Region(figure, area.Inset(room[0], room[1], room[2], room[3]))
		})
	}
}
