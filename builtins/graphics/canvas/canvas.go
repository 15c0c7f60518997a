// Package canvas is the engine of base graphics: the settings of par, the regions of a page, user
// coordinates, and the Pen that draws with them.
package canvas

import (
	"maps"
	"math"
	"slices"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/graphics/devices"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// Scale is one axis of the user's coordinates. On a logarithmic one, the ends are common logarithms.
type Scale struct {
	From, To float64
	IsLog    bool
	Ticks    ticks.Spec
}

// Fraction returns how far along the axis a number lies.
func (s Scale) Fraction(x float64) float64 {
	if s.IsLog {
		x = math.Log10(x)
	}
	return (x - s.From) / (s.To - s.From)
}

// At is the inverse of Fraction.
func (s Scale) At(fraction float64) float64 {
	x := s.From + fraction*(s.To-s.From)
	if s.IsLog {
		return math.Pow(10, x)
	}
	return x
}

// TickValues returns where the ticks go, over at most about the given number of decades.
func (s Scale) TickValues(decades int) []float64 {
	if s.IsLog {
		return s.Ticks.LogValues(min(s.At(0), s.At(1)), max(s.At(0), s.At(1)), decades)
	}
	return s.Ticks.Values()
}

// Layout divides a page among figures.
type Layout struct {
	Cells           []int // the figure, from 1, in each cell, by columns; 0 is none
	Widths, Heights []float64
	Respect         bool // a unit of width is as long as a unit of height
}

// Grid returns the layout of equal figures, filled by rows or by columns.
func Grid(rows, columns int, byRow bool) Layout {
	cells := value.Alloc[int](rows * columns)
	for i := range cells {
		if cells[i] = i + 1; byRow {
			cells[i] = i%rows*columns + i/rows + 1
		}
	}
	return Layout{Cells: cells, Widths: slices.Repeat([]float64{1}, columns), Heights: slices.Repeat([]float64{1}, rows)}
}

func sum(x []float64) (total float64) {
	for _, each := range x {
		total += each
	}
	return total
}

// Region returns the part of area that a figure takes.
func (l Layout) Region(figure int, area scene.Rect) scene.Rect {
	across, down := area.Width()/sum(l.Widths), area.Height()/sum(l.Heights)
	if l.Respect {
		across, down = min(across, down), min(across, down)
	}
	corner := area.At(0.5, 0.5).Add(scene.Point{X: -across * sum(l.Widths) / 2, Y: down * sum(l.Heights) / 2})
	var corners []scene.Point
	for i, cell := range l.Cells {
		for step := 0; step < 2 && cell == figure; step++ {
			corners = append(corners, corner.Add(scene.Point{X: across * sum(l.Widths[:i/len(l.Heights)+step]), Y: -down * sum(l.Heights[:i%len(l.Heights)+step])}))
		}
	}
	return scene.BoundsOf(corners)
}

// Canvas is the state of base graphics on one device.
type Canvas struct {
	X, Y                Scale
	Inner, Figure, Plot scene.Rect // the page less its outer margins; the current figure; that less its margins

	device      *devices.Device
	settings    map[string]value.Value // those that have been changed
	layout      Layout
	figure      int         // the current one, from 1
	fixedFigure []float64   // as par("fig") was set, or nil
	fixedPlot   []float64   // as par("plt") was set, or nil
	fixedSize   []float64   // as par("pin") was set, or nil
	page        *scene.Page // on which the latest plot began
	clip        *scene.Rect // as the clip function set it
}

// Of returns the canvas of the current device, which it opens if need be.
func Of(in *rt.Interp) *Canvas {
	device, all := devices.Current(in), rt.State[map[int]*Canvas](in)
	if *all == nil {
		*all = map[int]*Canvas{}
	}
	if (*all)[device.Serial] == nil {
		for serial, old := range *all {
			if old.device.Serial == 0 { // it has been closed
				delete(*all, serial)
			}
		}
		unit := Scale{To: 1, Ticks: ticks.Spec{To: 1, N: 5}}
		cv := &Canvas{X: unit, Y: unit, device: device, settings: map[string]value.Value{}}
		cv.SetLayout(Grid(1, 1, false))
		(*all)[device.Serial] = cv
	}
	return (*all)[device.Serial]
}

// Number returns the first element of a numeric setting.
func (cv *Canvas) Number(name string) float64 { return cv.Get(name).FloatAt(0) }

// FontSize returns the size of ordinary text.
func (cv *Canvas) FontSize() float64 { return cv.Number("ps") * cv.Number("cex") }

// LineHeight returns the height of a line of the margins.
func (cv *Canvas) LineHeight() float64 {
	return 1.2 * cv.device.PointSize * cv.Number("cex") * cv.Number("mex")
}

// SetLayout divides later pages among figures, and makes text smaller if they are many.
func (cv *Canvas) SetLayout(l Layout) {
	cex := 1.0
	if rows, columns := len(l.Heights), len(l.Widths); max(rows, columns) > 2 {
		cex = 0.66
	} else if min(rows, columns) == 2 {
		cex = 0.83
	}
	cv.layout, cv.figure, cv.fixedFigure = l, slices.Max(l.Cells), nil
	cv.settings["cex"], cv.settings["mex"] = value.Float(cex), value.Float(1)
	cv.arrange()
}

// within returns r less margins given in lines. Margins that would leave no room are narrowed.
func (cv *Canvas) within(r scene.Rect, margins string) scene.Rect {
	m, line := cv.Get(margins).Floats(), cv.LineHeight()
	across, down := min(line, 0.95*r.Width()/(m[1]+m[3])), min(line, 0.95*r.Height()/(m[0]+m[2]))
	return r.Inset(m[0]*down, m[1]*across, m[2]*down, m[3]*across)
}

func part(r scene.Rect, f []float64) scene.Rect {
	return scene.BoundsOf([]scene.Point{r.At(f[0], f[2]), r.At(f[1], f[3])})
}

func centred(r scene.Rect, width, height float64) scene.Rect {
	dx, dy := (r.Width()-width)/2, (r.Height()-height)/2
	return r.Inset(dy, dx, dy, dx)
}

// arrange works out the regions from the settings.
func (cv *Canvas) arrange() {
	cv.Inner = cv.within(scene.Rect{Right: cv.device.Width, Top: cv.device.Height}, "oma")
	if cv.Figure = cv.layout.Region(cv.figure, cv.Inner); cv.fixedFigure != nil {
		cv.Figure = part(cv.Inner, cv.fixedFigure)
	}
	switch cv.Plot = cv.within(cv.Figure, "mar"); {
	case cv.fixedPlot != nil:
		cv.Plot = part(cv.Figure, cv.fixedPlot)
	case cv.fixedSize != nil:
		cv.Plot = centred(cv.Figure, cv.fixedSize[0]*scene.Inch, cv.fixedSize[1]*scene.Inch)
	case cv.Get("pty").Strings()[0] == "s":
		side := min(cv.Plot.Width(), cv.Plot.Height())
		cv.Plot = centred(cv.Plot, side, side)
	}
}

// HasPlot reports whether there is a plot to add to.
func HasPlot(in *rt.Interp) bool { return Of(in).page != nil }

// NewPlot moves to the next figure, and to a new page after the last.
func (cv *Canvas) NewPlot(c *rt.Call) {
	stays := cv.Number("new") == 1
	if !stays {
		if cv.figure = cv.figure%slices.Max(cv.layout.Cells) + 1; cv.page != cv.device.Page() { // ggplot2 has turned the page
			cv.figure = 1
		}
	}
	if !stays && cv.figure == 1 || cv.device.Page() == nil {
		cv.device.NewPage(colours.First(c, cv.Get("bg")))
	}
	cv.page, cv.clip, cv.settings["new"] = cv.device.Page(), nil, value.False
	cv.X = Scale{From: -0.04, To: 1.04, Ticks: ticks.Spec{To: 1, N: 5}}
	cv.Y = cv.X
	cv.arrange()
}

// Borrow runs draw, and then puts back the settings. The regions stay as draw left them, so that
// its plot can be added to.
func (cv *Canvas) Borrow(draw func()) {
	saved := cv.settings
	cv.settings = maps.Clone(saved)
	defer func() { cv.settings, saved["new"] = saved, value.False }()
	draw()
}

// WholePage runs draw with a layout, margins and outer margins of its own, from a new page.
func (cv *Canvas) WholePage(l Layout, margins, outer [4]float64, draw func()) {
	layout, figure := cv.layout, cv.fixedFigure
	defer func() {
		cv.layout, cv.figure, cv.fixedFigure = layout, slices.Max(layout.Cells), figure
		cv.arrange()
	}()
	cv.Borrow(func() {
		cv.settings["mar"], cv.settings["oma"] = value.Nums(margins[:]...).Share(), value.Nums(outer[:]...).Share()
		cv.SetLayout(l)
		draw()
	})
}

// Point returns where user coordinates fall on the page.
func (cv *Canvas) Point(x, y float64) scene.Point {
	return cv.Plot.At(cv.X.Fraction(x), cv.Y.Fraction(y))
}

// Points is Point for each pair, with the shorter slice recycled.
func (cv *Canvas) Points(x, y []float64) []scene.Point {
	points := make([]scene.Point, CommonLength(len(x), len(y)))
	for i := range points {
		points[i] = cv.Point(Cycle[float64](x).At(i), Cycle[float64](y).At(i))
	}
	return points
}

// User is the inverse of Point.
func (cv *Canvas) User(p scene.Point) (x, y float64) {
	return cv.X.At((p.X - cv.Plot.Left) / cv.Plot.Width()), cv.Y.At((p.Y - cv.Plot.Bottom) / cv.Plot.Height())
}

// Along returns the scale that runs along a side, numbered 1 to 4 clockwise from the bottom.
func (cv *Canvas) Along(side int) Scale {
	if side%2 == 1 {
		return cv.X
	}
	return cv.Y
}

// ClipTo confines drawing to r until the next plot.
func (cv *Canvas) ClipTo(r scene.Rect) { cv.clip = &r }
