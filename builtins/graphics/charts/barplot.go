package charts

import (
	"math"
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

var bars = []rt.Builtin{
	{
		Name: "barplot", Flags: rt.Generic | rt.Lazy,
		Formals: "height, width = 1, space = NULL, names.arg = NULL, legend.text = NULL, beside = FALSE, horiz = FALSE, density = NULL, angle = 45, " +
			`col = NULL, border = par("fg"), main = NULL, sub = NULL, xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL, xpd = TRUE, log = "", axes = TRUE, ` +
			`axisnames = TRUE, cex.axis = par("cex.axis"), cex.names = par("cex.axis"), inside = TRUE, plot = TRUE, axis.lty = 0, offset = 0, ` +
			"add = FALSE, ann = !add, args.legend = NULL, ...",
		Help: "Draws bars, stacked or side by side, and returns their midpoints.", Example: "barplot(table(mtcars$cyl))",
		Fn: func(c *rt.Call) value.Value { return barplot(canvas.NewPen(c), c.Arg("height")) },
	},
	{
		Name: "barplot.formula", Formals: "formula, data, subset, na.action, horiz = FALSE, xlab = NULL, ylab = NULL, ...", Flags: rt.Method | rt.Lazy,
		Help: "Draws a bar for each level of one or two factors.",
		Fn: func(c *rt.Call) value.Value {
			model, p := canvas.ReadFormula(c, "formula")
			if model.Len() == 2 && model.Values[0].IsMatrix() {
				return barplot(p.Or("names.arg", c.Do("as.character", model.Values[1])).OrStr("xlab", model.Names[1]), c.Do("t", model.Values[0]))
			}
			groups, response, _ := splitResponse(p, model)
			if slices.ContainsFunc(groups.Values, func(v value.Value) bool { return v.Len() > 1 }) {
				panic(value.Errorf("duplicated categorical values in data"))
			}
			across, along := orientation{p.Bool("horiz", false)}.axes()
			heights := c.Do("tapply", model.Values[0], value.ListOf(slices.Clone(model.Values[1:])...), c.Provided("sum"))
			return barplot(p.OrStr(across+"lab", model.Names[model.Len()-1]).OrStr(along+"lab", response).Or("legend.text", p.Arg("legend")), heights)
		},
	},
	{
		Name: "pie", Flags: drawing,
		Formals: "x, labels = names(x), edges = 200, radius = 0.8, clockwise = FALSE, init.angle = if (clockwise) 90 else 0, density = NULL, " +
			"angle = 45, col = NULL, border = NULL, lty = NULL, main = NULL, ...",
		Help: "Draws a pie chart.", Example: "pie(table(mtcars$cyl))",
		Fn: canvas.Draws(pie),
	},
}

// barLayout is where the bars go. Each stack has as many pieces as the matrix has rows, unless they
// stand side by side.
type barLayout struct {
	rows, columns int
	isMatrix      bool
	isBeside      bool
	lefts, rights []float64 // of each bar or stack
}

func layBars(p canvas.Pen, height value.Value) barLayout {
	l := barLayout{rows: 1, columns: height.Len(), isMatrix: height.IsMatrix(), isBeside: height.IsMatrix() && p.Bool("beside", false)}
	if l.isMatrix {
		l.rows, l.columns = height.Dim()[0], height.Dim()[1]
	}
	count, widths := l.columns, canvas.Cycle[float64](p.OrNum("width", 1).Floats("width"))
	spaces := canvas.Cycle[float64](p.OrNum("space", 0.2).Floats("space"))
	if l.isBeside {
		if count, spaces = height.Len(), p.OrNum("space", 0, 1).Floats("space"); len(spaces) == 2 {
			spaces = append([]float64{spaces[1]}, slices.Repeat(spaces[:1], max(l.rows-1, 0))...)
		}
	}
	var edge rmath.Accumulator
	for i, mean := 0, rmath.Mean(widths); i < count; i++ {
		edge.Add(float64(spaces.At(i)*mean) + widths.At(i))
		l.lefts, l.rights = append(l.lefts, edge.Value()-widths.At(i)), append(l.rights, edge.Value())
	}
	return l
}

func (l barLayout) middles() []float64 {
	return vec.Zip(make([]float64, len(l.lefts)), l.lefts, l.rights, func(left, right float64) float64 { return right - (right-left)/2 })
}

// stack returns the ends of each piece, and the bar to which it belongs.
func (l barLayout) stack(heights []float64, offsets canvas.Cycle[float64]) (lows, highs []float64, bars []int) {
	for i, height := range heights {
		bar, low := i, offsets.At(i)
		if !l.isBeside {
			if bar, low = i/l.rows, offsets.At(i/l.rows); i%l.rows > 0 {
				low = highs[i-1]
			}
		}
		lows, highs, bars = append(lows, low), append(highs, low+height), append(bars, bar)
	}
	return lows, highs, bars
}

func barplot(p canvas.Pen, height value.Value) value.Value {
	if height.IsList() || height.IsFactor() || len(height.Dim()) > 2 || height.IsNull() {
		panic(value.Errorf("'height' must be a vector or a matrix").WithHint("table(x) counts a variable; as.matrix(x) converts a data frame"))
	} else if !height.IsNumber() {
		panic(value.Errorf("non-numeric argument to binary operator").WithHint("barplot(table(x)) shows the counts of categories"))
	}
	l := layBars(p, height.Share())
	middles := value.Floats(l.middles())
	if l.isBeside {
		middles = middles.WithDim(l.rows, l.columns)
	} else if !l.isMatrix {
		middles = middles.WithDim(l.columns, 1)
	}
	if !p.Bool("plot", true) {
		return middles
	}
	if l.isMatrix && !p.Has("col") {
		p = p.With("col", p.C.Do("gray.colors", value.Int(l.rows)))
	}
	p = p.OrStr("col", "grey")
	o := orientation{p.Bool("horiz", false)}
	drawBars(p, o, l, height.Floats())
	labelBars(p, o, l, height)
	return p.C.Invisible(middles)
}

func drawBars(p canvas.Pen, o orientation, l barLayout, heights []float64) {
	across, along := o.axes()
	lows, highs, owners := l.stack(heights, p.Floats("offset"))
	lo, hi := canvas.Range(highs)
	base := canvas.Cycle[float64](lows).At(0)
	reach := []float64{base - 0.01*(hi-base), base - 0.01*(lo-base)}
	if p.IsLog(along) {
		floor, _ := canvas.Range(slices.DeleteFunc(slices.Clone(highs), func(x float64) bool { return x <= 0 }))
		reach = p.OrNum(along+"lim", 0.9*floor).Floats(along + "lim")[:1]
		lows = value.Map(lows, func(low float64) float64 { return max(low, reach[0]) })
	}
	if !p.Bool("add", false) {
		p.Spanning(across, l.lefts, l.rights).Spanning(along, highs, reach).OrStr(along+"axs", "i").Open()
	}
	paint, cv := p.Or("xpd", value.True).Or("border", p.Par("fg")).Without("lwd").Shapes(), p.Canvas()
	for i, bar := range owners {
		style := i
		if l.isMatrix && !l.isBeside {
			style = i % l.rows
		}
		if corners := cv.Points(o.swap([]float64{l.lefts[bar], l.rights[bar]}, []float64{lows[i], highs[i]})); corners[1].IsFinite() {
			paint(style, scene.BoundsOf(corners).Corners())
		}
	}
}

func labelBars(p canvas.Pen, o orientation, l barLayout, height value.Value) {
	groupSide, valueSide := o.sides()
	names, at := height.NamesValue(), l.middles()
	if l.isMatrix {
		names = value.StringsOrNull(height.DimNames(1))
	}
	if names = p.Or("names.arg", names).Arg("names.arg"); !names.IsNull() && p.Bool("axisnames", true) {
		if names.Len() != len(at) && names.Len() == l.columns {
			at = value.Map(slices.Collect(slices.Chunk(at, l.rows)), rmath.Mean)
		} else if names.Len() != len(at) {
			panic(value.Errorf("incorrect number of names"))
		}
		p.Using("cex.axis", "cex.names").With("tick", value.Bool(p.Float("axis.lty", 0) != 0)).NamedAxis(groupSide, at, names)
	}
	key := p.Arg("legend.text")
	if key.Kind() == value.Logical {
		if key = value.Null; p.Bool("legend.text", false) && l.isMatrix {
			key = value.StringsOrNull(height.DimNames(0))
		}
	}
	if key.Len() > 0 {
		order := vec.Positions(key.Len())
		if l.isMatrix && l.isBeside == o.isLevel { // the key reads in the order of the bars
			slices.Reverse(order)
		}
		legend := p.Plain().With("legend", key.Share().Take(order)).WithStr("x", "topright").WithNum("inset", 0.02).WithNum("xjust", 1)
		if key.IsFactor() {
			legend = legend.With("legend", vec.Labels(key).Take(order))
		}
		for _, pair := range [][2]string{{"fill", "col"}, {"density", "density"}, {"angle", "angle"}} {
			if p.Has(pair[1]) {
				legend = legend.With(pair[0], vec.Recycle(p.Arg(pair[1]), key.Len()).Take(order))
			}
		}
		legend.With("xpd", value.True).WithAll(p.Arg("args.legend").Items()).Legend()
	}
	if p.Bool("ann", !p.Bool("add", false)) {
		p.Annotate()
	}
	if p.Bool("axes", true) {
		p.Frame().Axis(valueSide)
	}
}

func pie(p canvas.Pen) {
	c, x := p.C, p.C.Arg("x")
	if !x.IsNumber() || x.IsFactor() || slices.ContainsFunc(x.Floats(), func(x float64) bool { return !(x >= 0) }) {
		panic(value.Errorf("'x' values must be positive."))
	}
	p.Plain().WithNum("xlim", -1, 1).WithNum("ylim", -1, 1).WithNum("asp", 1).Open()
	if !p.Has("density") {
		p = p.OrStr("col", "white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")
	}
	labels := canvas.Cycle[value.Value](plotmath.Elements(c, p.Or("labels", x.NamesValue()).Or("labels", vec.Sequence(x.Len())).Arg("labels")))
	turn, radius, start := 2*math.Pi/rmath.Sum(x.Floats()), c.Float("radius"), c.Float("init.angle")*math.Pi/180
	if c.Bool("clockwise") {
		turn = -turn
	}
	for i, share := range x.Floats() {
		angles := ticks.Even(start, start+share*turn, 100)
		xs := value.Map(angles, func(a float64) float64 { return radius * math.Cos(a) })
		ys := value.Map(angles, func(a float64) float64 { return radius * math.Sin(a) })
		p.Nth(i, "col", "border", "density", "angle", "lty").Polygons(append(xs, 0), append(ys, 0))
		if midX, midY := xs[50], ys[50]; i < len(labels) && !plotmath.Set(labels[i], p.Fonts()(0), 0).IsEmpty() {
			p.Plain().Lines([]float64{midX, 1.05 * midX}, []float64{midY, 1.05 * midY})
			p.Extras().With("xpd", value.True).WithNum("adj", 0.5-math.Copysign(0.5, midX)).Text([]float64{1.1 * midX}, []float64{1.1 * midY}, value.ListOf(labels[i]))
		}
		start += share * turn
	}
	p.Annotate()
}
