package canvas

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/ticks"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Range returns the least and greatest finite numbers, or Inf and -Inf if there are none.
func Range(parts ...[]float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, part := range parts {
		for _, x := range part {
			if (x < lo || x > hi) && value.IsFinite(x) {
				lo, hi = min(lo, x), max(hi, x)
			}
		}
	}
	return lo, hi
}

// IsLog reports whether the argument log names an axis, "x" or "y".
func (p Pen) IsLog(axis string) bool { return strings.Contains(p.Str("log", ""), axis) }

// Spanning gives the limits of an axis, "x" or "y", a default that covers the data.
func (p Pen) Spanning(axis string, data ...[]float64) Pen {
	if p.IsLog(axis) {
		var positive []float64
		omitted := 0
		for _, x := range slices.Concat(data...) {
			if x > 0 {
				positive = append(positive, x)
			} else if x <= 0 {
				omitted++
			}
		}
		if data = [][]float64{positive}; omitted > 0 {
			p.C.Warn("%d %s value%s <= 0 omitted from logarithmic plot", omitted, axis, format.Plural(omitted))
		}
	}
	lo, hi := Range(data...)
	return p.OrNum(axis+"lim", lo, hi)
}

func newScale(from, to float64, isLog bool, intervals int) Scale {
	if isLog {
		return Scale{from, to, true, ticks.Logarithmic(from, to, intervals)}
	}
	return Scale{from, to, false, ticks.Linear(from, to, intervals)}
}

func (p Pen) limits(axis string) (from, to float64) {
	x := p.Floats(axis + "lim")
	if len(x) != 2 {
		panic(value.Errorf("invalid '%slim' value", axis).WithHint("give both ends: %slim = c(0, 10), say", axis))
	} else if !value.IsFinite(x[0]) || !value.IsFinite(x[1]) {
		panic(value.Errorf("need finite '%slim' values", axis).WithHint("either no %s value is a finite number (text needs factor() or as.numeric()), "+
			"or %[1]slim holds NA (range() needs na.rm = TRUE)", axis))
	}
	if !p.IsLog(axis) {
		return x[0], x[1]
	} else if min(x[0], x[1]) < 0 {
		panic(value.Errorf("Logarithmic axis must have positive limits"))
	}
	return math.Log10(max(x[0], 1e-307)), math.Log10(max(x[1], 1e-307))
}

// scaleOver widens limits that are equal, and then by 4% unless xaxs or yaxs says not to.
func (p Pen) scaleOver(axis string, from, to float64, intervals float64) Scale {
	if size := max(math.Abs(from), math.Abs(to)); size == 0 {
		from, to = -1, 1
	} else if from == to {
		from, to = from-0.4*size, to+0.4*size
	} else if math.Abs(to-from) < 4e-15*size {
		from, to = from-0.01*size, to+0.01*size
	}
	if extra := 0.04*to - 0.04*from; p.Letter(axis+"axs") != 'i' {
		from, to = from-extra, to+extra
	}
	return newScale(from, to, p.IsLog(axis), int(min(max(intervals, 1), 1000)))
}

// Window sets the user coordinates from xlim, ylim, log and asp.
func (p Pen) Window() {
	if log := p.Str("log", ""); strings.Trim(log, "xy") != "" {
		panic(value.Errorf("invalid \"log=%s\" specification", log))
	}
	cv, intervals := p.Canvas(), Cycle[float64](vec.Floats(p.C, p.Par("lab")))
	x0, x1 := p.limits("x")
	y0, y1 := p.limits("y")
	if asp := p.Float("asp", 0); asp > 0 && p.Str("log", "") == "" {
		perPoint := max(math.Abs(x1-x0)/asp/cv.Plot.Width(), math.Abs(y1-y0)/cv.Plot.Height())
		dx := (math.Copysign(perPoint*asp*cv.Plot.Width(), x1-x0) - (x1 - x0)) / 2
		dy := (math.Copysign(perPoint*cv.Plot.Height(), y1-y0) - (y1 - y0)) / 2
		x0, x1, y0, y1 = x0-dx, x1+dx, y0-dy, y1+dy
	}
	cv.X, cv.Y = p.scaleOver("x", x0, x1, intervals.At(0)), p.scaleOver("y", y0, y1, intervals.At(1))
}

// Open starts a plot and sets its coordinates.
func (p Pen) Open() {
	p.Canvas().NewPlot(p.C)
	p.Window()
	p.Run("panel.first")
}

// Annotate writes the titles, unless ann is off.
func (p Pen) Annotate() {
	if p.Number("ann") != 0 {
		p.Frame().Titles()
	}
}

// Decorate finishes a plot with its axes, frame and titles. The data decide the kind of each axis.
func (p Pen) Decorate(x, y value.Value) {
	p.Run("panel.last")
	frame, hasAxes := p.Frame(), p.Bool("axes", true)
	if hasAxes {
		frame.Using("gap.axis", "xgap.axis").AxisFor(1, x)
		frame.Using("gap.axis", "ygap.axis").AxisFor(2, y)
	}
	if p.Bool("frame.plot", hasAxes) {
		frame.Box()
	}
	p.Annotate()
}

// Plot draws a whole scatter or line plot.
func (p Pen) Plot(data XY) {
	p = p.Spanning("x", data.X).Spanning("y", data.Y).OrStr("xlab", data.XLabel).OrStr("ylab", data.YLabel)
	p.Open()
	p.Trace(data.X, data.Y)
	p.Decorate(data.XSource, data.YSource)
}
