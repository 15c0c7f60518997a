package ggplot2

import (
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/graphics/devices"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const withViewports = withPlot + "library(grid); grid.newpage(); pushViewport(viewport(layout = grid.layout(1, 2))); "

var viewports = []rt.Builtin{
	{
		Name: "grid.newpage", Flags: rt.Invisible, Help: "Starts a page for plots that are printed in viewports.", Example: "grid::grid.newpage()",
		Fn: func(c *rt.Call) value.Value {
			device := devices.Current(c.Interp)
			device.NewPage(device.Background)
			rt.State[session](c.Interp).viewports = nil
			return value.Null
		},
	},
	{
		Name: "grid.layout", Formals: "nrow = 1, ncol = 1, widths, heights", Help: "Divides a viewport into rows and columns.", Example: withViewports + "popViewport()",
		Fn: func(c *rt.Call) value.Value {
			rows, columns := c.Count("nrow"), c.Count("ncol")
			if rows < 1 || columns < 1 || float64(rows)*float64(columns) > 10000 {
				panic(value.Errorf("a layout must have from 1 to 10000 cells"))
			}
			return value.Named("cells", value.New(value.Integer, rows*columns).WithDim(rows, columns)).Join(givenOf(c, "widths", "heights")).List().WithClass("layout")
		},
	},
	{
		Name: "viewport", Formals: "x = 0.5, y = 0.5, width = 1, height = 1, ..., layout = NULL, layout.pos.row = NULL, layout.pos.col = NULL, name = NULL",
		Help: "Describes a part of the page, by fractions or by cells of a layout.", Example: withViewports + "print(p, vp = viewport(layout.pos.col = 2))",
		Fn: newViewport,
	},
	{
		Name: "pushViewport", Formals: "...", Flags: rt.Invisible, Help: "Confines later viewports to a part of the page.", Example: withViewports + "popViewport()",
		Fn: func(c *rt.Call) value.Value {
			s := rt.State[session](c.Interp)
			s.viewports = append(s.viewports, value.Map(c.Dots().Values, checkedViewport)...)
			return value.Null
		},
	},
	{
		Name: "popViewport", Aliases: "upViewport", Formals: "n = 1", Flags: rt.Invisible, Help: "Leaves the last n viewports, or all for 0.", Example: withViewports + "popViewport()",
		Fn: func(c *rt.Call) value.Value {
			s, n := rt.State[session](c.Interp), c.Count("n")
			if n > len(s.viewports) {
				panic(value.Errorf("cannot pop the top-level viewport (grid and graphics output mixed?)"))
			} else if n == 0 {
				n = len(s.viewports)
			}
			s.viewports = s.viewports[:len(s.viewports)-n]
			return value.Null
		},
	},
}

func newViewport(c *rt.Call) value.Value {
	if c.DotCount() > 0 {
		panic(c.Unsupported("the argument '" + c.DotExprs().Name(0) + "'"))
	} else if !c.Arg("layout").IsNull() && !c.Arg("layout").Inherits("layout") {
		panic(rt.Invalid("layout"))
	}
	place := value.Map([]string{"x", "y", "width", "height"}, func(name string) float64 {
		if unit := c.Arg(name).Attr("unit"); !unit.IsNull() && !slices.Equal(unit.Strings(), []string{"npc"}) {
			panic(c.Unsupported(`units other than "npc"`))
		}
		return c.Float(name)
	})
	return value.Named("place", value.Floats(place)).Join(givenOf(c, "layout", "layout.pos.row", "layout.pos.col")).List().WithClass("viewport")
}

func checkedViewport(v value.Value) value.Value {
	if !v.Inherits("viewport") {
		panic(value.Errorf("only valid to push viewports"))
	}
	return v.Share()
}

// regionOf returns the part of its parent's area that a viewport takes.
func regionOf(viewport, parent value.Value, area scene.Rect) scene.Rect {
	rows, columns := viewport.Field("layout.pos.row").Floats(), viewport.Field("layout.pos.col").Floats()
	if parent.Field("layout").IsNull() || len(rows)+len(columns) == 0 {
		at := canvas.Cycle[float64](viewport.Field("place").Floats())
		centre, half := scene.Point{X: at.At(0), Y: at.At(1)}, scene.Point{X: at.At(2) / 2, Y: at.At(3) / 2}
		return scene.BoundsOf([]scene.Point{area.At(centre.X-half.X, centre.Y-half.Y), area.At(centre.X+half.X, centre.Y+half.Y)})
	}
	l, _ := layoutOf(parent.Field("layout"))
	holds := func(chosen []float64, i int) bool { return len(chosen) == 0 || slices.Contains(chosen, float64(i+1)) }
	for i := range l.Cells {
		l.Cells[i] = int(value.BoolToInt(holds(rows, i%len(l.Heights)) && holds(columns, i/len(l.Heights))))
	}
	if !slices.Contains(l.Cells, 1) {
		panic(value.Errorf("invalid 'layout.pos.row' or 'layout.pos.col'"))
	}
	return l.Region(1, area)
}

// showIn draws a plot in a viewport of the current page, or on a new page if that is NULL.
func showIn(c *rt.Call, plot, viewport value.Value) {
	if viewport.IsNull() {
		show(c, plot)
		return
	}
	draw(c, plot, func() (*scene.Page, scene.Rect) {
		device := devices.Current(c.Interp)
		if device.Page() == nil {
			device.NewPage(device.Background)
		}
		area, parent := device.Page().Bounds(), value.Null
		for _, each := range append(slices.Clone(rt.State[session](c.Interp).viewports), checkedViewport(viewport)) {
			area, parent = regionOf(each, parent, area), each
		}
		return device.Page(), area
	})
}
