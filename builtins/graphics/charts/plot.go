// Package charts has the functions of R's graphics package that draw a whole plot.
package charts

import (
	"math"
	"slices"
	"strings"
	"time"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/calendar"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Module is this part of R's graphics package.
var Module = rt.Module{Package: "graphics", Builtins: [][]rt.Builtin{plotting, curves, histograms, boxplots, bars, dots, mosaics, matrices, surfaces, perspective, stems, associations, profiles}}

// Devices is this part of R's grDevices package.
var Devices = rt.Module{Package: "grDevices", Builtins: [][]rt.Builtin{binCounts, boxStatistics, geometry}}

// Base is this part of R's base package.
var Base = rt.Module{Package: "base", Builtins: [][]rt.Builtin{rounding}}

const (
	drawing       = rt.Lazy | rt.Invisible
	drawingMethod = drawing | rt.Method
)

var plotting = []rt.Builtin{
	{
		Name: "plot", Flags: rt.Generic | drawing,
		Formals: `x, y = NULL, type = "p", xlim = NULL, ylim = NULL, log = "", main = NULL, sub = NULL, xlab = NULL, ylab = NULL, ann = par("ann"), ` +
			"axes = TRUE, frame.plot = axes, panel.first = NULL, panel.last = NULL, asp = NA, xgap.axis = NA, ygap.axis = NA, ...",
		Help: "Draws a scatter or line plot, or the plot that suits an object.", Example: "plot(dist ~ speed, data = cars)",
		Fn: canvas.Draws(func(p canvas.Pen) { p.Plot(canvas.CallCoordinates(p.C)) }),
	},
	{
		Name: "plot.formula", Formals: "formula, data = parent.frame(), ..., subset, ylab, ask = FALSE", Flags: drawingMethod,
		Help: "Plots a response against each variable of a formula.",
		Fn:   plotFormula,
	},
	{
		Name: "plot.factor", Formals: "x, y, legend.text = NULL, ...", Flags: drawingMethod,
		Help: "Draws bars of a factor's counts, or another variable by its levels.",
		Fn: func(c *rt.Call) value.Value {
			p := canvas.OpenPen(c, c.Dot)
			if !c.Has("y") {
				return barplot(p, c.Do("table", c.Arg("x")))
			}
			return plotPair(p, c.Arg("x"), c.Arg("y"), "x", "y")
		},
	},
	{
		Name: "plot.data.frame", Formals: "x, ...", Flags: drawingMethod,
		Help: "Plots one column, two against each other, or every pair.",
		Fn: func(c *rt.Call) value.Value {
			p, columns := canvas.OpenPen(c, c.Dot), c.Arg("x").Items()
			switch {
			case columns.Len() == 2:
				plotPair(p, columns.Values[0], columns.Values[1], columns.Names[0], columns.Names[1])
			case columns.Len() != 1:
				pairs(p, columns)
			case isCategorical(columns.Values[0]):
				barplot(p, c.Do("table", columns.Values[0]))
			default:
				stripchart(p, value.Of(columns.Values[0]))
			}
			return value.Null
		},
	},
	{
		Name: "plot.table", Formals: `x, type = "h", ylim = c(0, max(x)), lwd = 2, xlab = NULL, ylab = NULL, frame.plot, ...`, Flags: drawingMethod,
		Help: "Draws the counts of a one-way table as spikes, or a larger table as a mosaic.",
		Fn:   plotTable,
	},
}

var rounding = []rt.Builtin{{
	Name: "pretty", Flags: rt.Generic, Unsupported: "eps.correct f.min bounds",
	Formals: "x, n = 5L, min.n = n%/%3L, shrink.sml = 0.75, high.u.bias = 1.5, u5.bias = 0.5 + 1.5 * high.u.bias, eps.correct = 0L, f.min = 2^-20, bounds = TRUE, ...",
	Help:    "Returns about n + 1 evenly spaced round numbers that cover the values.", Example: "pretty(c(3, 97))",
	Fn: pretty,
}}

// mostIntervals bounds the round numbers or bins that may be asked for.
const mostIntervals = 1000000

func pretty(c *rt.Call) value.Value {
	x, n := c.Arg("x"), c.Count("n")
	lo, hi := canvas.Range(canvas.Numbers(c, x))
	rule := ticks.Rule{Least: c.Count("min.n"), Shrink: c.Float("shrink.sml"), HighBias: c.Float("high.u.bias"), FiveBias: c.Float("u5.bias")}
	switch {
	case lo > hi:
		return x.Slice(0, 0)
	case n > mostIntervals:
		panic(rt.Invalid("n"))
	case rule.Least > n:
		panic(rt.Invalid("min.n"))
	case canvas.IsTime(x):
		return prettyTimes(c, x, max(n, 1))
	}
	return wholeIfPossible(rule.Numbers(lo, hi, n))
}

// prettyTimes rounds on the wall clock of the times' own zone.
func prettyTimes(c *rt.Call, x value.Value, n int) value.Value {
	x = calendar.AsVector(c, x)
	moments := calendar.Of(c, x)
	lo, hi := canvas.Range(calendar.Map(moments, math.NaN(), func(t time.Time) float64 {
		_, offset := t.Zone()
		return calendar.Seconds(t) + float64(offset)
	}))
	at, layout := ticks.PrettyTimes(lo, hi, canvas.SecondsPerUnit(x), n)
	moments.Seconds = value.Map(at, func(clock float64) float64 {
		t := time.Unix(int64(clock), 0).UTC()
		return calendar.Seconds(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, moments.Zone))
	})
	out := moments.Like(x).Share()
	return out.WithAttr("labels", c.Do("format", out, value.Str(layout))).WithAttr("format", value.Str(layout))
}

// wholeIfPossible stores round numbers as integers when they all are and none is zero, as R's are.
func wholeIfPossible(x []float64) value.Value {
	if slices.ContainsFunc(x, func(x float64) bool { return x == 0 || x != math.Trunc(x) || math.Abs(x) > math.MaxInt32 }) {
		return value.Floats(x)
	}
	return value.Ints(value.Map(x, value.FloatToInt))
}

func isCategorical(v value.Value) bool { return v.IsFactor() || v.Kind() == value.Character }

// plotPair draws y against x in the way that suits their types.
func plotPair(p canvas.Pen, x, y value.Value, xLabel, yLabel string) value.Value {
	named := p.OrStr("xlab", xLabel).OrStr("ylab", yLabel)
	switch {
	case y.IsFactor():
		return spineplot(named, x, y)
	case x.IsFactor():
		return boxplot(named, p.C.Do("split", y, x).Items())
	}
	p.Plot(canvas.Pair(p.C, x, y, xLabel, yLabel))
	return value.Null
}

func plotFormula(c *rt.Call) value.Value {
	model, p := canvas.ReadFormula(c, "formula")
	first, name := model.Values[0], model.Names[0]
	switch {
	case model.Len() == 1 && !model.HasResponse:
		stripchart(p, value.Of(first))
	case model.Len() == 1:
		p.Plot(canvas.Coordinates(c, first, value.Null, name, ""))
	case !model.HasResponse && model.Len() == 2:
		plotPair(p, first, model.Values[1], name, model.Names[1])
	case !model.HasResponse:
		pairs(p, model.Items)
	default:
		for i := 1; i < model.Len(); i++ {
			plotPair(p, model.Values[i], first, model.Names[i], name)
		}
	}
	return value.Null
}

func plotTable(c *rt.Call) value.Value {
	p, table := canvas.OpenPen(c, c.Dot), c.Arg("x")
	if len(table.Dim()) > 1 {
		mosaic(p.OrStr("main", c.Label("x")), table)
		return value.Null
	}
	at, isNumeric := canvas.TablePositions(table)
	data := canvas.XY{X: at, Y: table.Floats(), XLabel: canvas.Cycle[string](table.Attr("dimnames").Names()).At(0), YLabel: c.Label("x")}
	p.OrStr("type", "h").OrNum("lwd", 2).OrNum("frame.plot", float64(value.BoolToInt(isNumeric))).
		Spanning("y", data.Y, []float64{0}).WithStr("xaxt", "n").Plot(data)
	if p.Bool("axes", true) {
		p.NamedAxis(1, at, value.StringsOrNull(table.DimNames(0)))
	}
	return value.Null
}

// groupsOf returns the samples in a list, data frame or matrix.
func groupsOf(x value.Value) value.Items {
	if x.IsList() && !canvas.IsTime(x) {
		return x.Items()
	}
	return canvas.Columns(x)
}

// splitResponse divides the response of a formula by its other variables, and returns their names too.
func splitResponse(p canvas.Pen, model canvas.Model) (groups value.Items, response, factors string) {
	if model.Len() == 1 {
		return value.Of(model.Values[0]), model.Names[0], ""
	}
	args := value.Of(model.Values[0], value.ListOf(slices.Clone(model.Values[1:])...)).With("drop", value.Bool(p.Bool("drop", false)))
	args = args.With("sep", value.Str(p.Str("sep", "."))).With("lex.order", value.Bool(p.Bool("lex.order", false)))
	return p.C.DoWith("split", args).Items(), model.Names[0], strings.Join(model.Names[1:], " : ")
}

// finite returns a copy of the finite numbers in x.
func finite(x []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(x), func(x float64) bool { return !value.IsFinite(x) })
}

// codes returns a variable as numbers, and text by its place in the alphabet.
func codes(c *rt.Call, v value.Value) []float64 {
	if v.Kind() == value.Character {
		v = frame.AsFactor(c, v)
	}
	return vec.Floats(c, v)
}

// orientation lets a chart be written once, for upright and for level bars.
type orientation struct{ isLevel bool }

// swap turns a position among the groups and a value into x and y.
func (o orientation) swap(position, amount []float64) (x, y []float64) {
	if o.isLevel {
		return amount, position
	}
	return position, amount
}

// sides returns the side that names the groups, and the side that measures them.
func (o orientation) sides() (groups, values int) {
	if o.isLevel {
		return 2, 1
	}
	return 1, 2
}

// axes is sides by the letters of the axes.
func (o orientation) axes() (groups, values string) {
	if o.isLevel {
		return "y", "x"
	}
	return "x", "y"
}

func (o orientation) rect(p canvas.Pen, from, to, low, high float64) {
	x, y := o.swap([]float64{from, to}, []float64{low, high})
	p.Rects(x[:1], y[:1], x[1:], y[1:])
}
