package lattice

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/colour"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/group"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// pageSettings are the settings of a whole page, which a panel function is not given.
var pageSettings = strings.Fields("main sub xlab ylab xlim ylim layout as.table auto.key scales panel")

// page is a plot that is being drawn.
type page struct {
	c        *rt.Call
	kind     string
	settings value.Value
	shared   value.Items   // what every panel function is given
	panels   []value.Items // the rows of each panel
	strips   [][]string
	axes     [2]value.Value // the variable along each axis, or NULL if the panel computes it
}

func draw(c *rt.Call, trellis value.Value) {
	p := newPage(c, trellis)
	if len(p.panels) == 0 {
		panic(value.Errorf("need at least one panel"))
	}
	rows, columns := p.shape()
	for first := 0; first < len(p.panels); first += rows * columns {
		p.drawPage(trellis.Field("labels"), first, rows, columns)
	}
}

func newPage(c *rt.Call, trellis value.Value) *page {
	p := &page{c: c, kind: strings.Join(c.AsStrings(trellis.Field("kind")), ""), settings: trellis.Field("settings")}
	rows, given := p.onScales(trellis.Field("rows")), trellis.Field("given").Elems()
	p.shared, p.axes = p.settings.Items().Without(pageSettings...), [2]value.Value{rows.Field("x"), rows.Field("y")}
	switch p.kind {
	case "histogram":
		p.shared = p.shared.Without("breaks").With("breaks", commonBreaks(c, p.axes[0], p.settings))
	case "qqmath":
		p.axes = [2]value.Value{}
	case "dotplot", "stripplot", "bwplot", "barchart":
		rows = p.withCategories(rows)
	}
	cells := group.Whole(rows.Field("x").Len())
	if len(given) > 0 {
		cells = group.Cells(given...)
	}
	for _, members := range cells.Rows() {
		if len(members) > 0 {
			p.panels = append(p.panels, frame.TakeColumns(c, rows.Items(), members))
			p.strips = append(p.strips, value.Map(given, func(factor value.Value) string { return c.AsStrings(frame.Take(c, factor, members[:1]))[0] }))
		}
	}
	return p
}

// scale returns a setting of one axis, from scales = list(x = list(...)) or else for both.
func (p *page) scale(axis int, name string) value.Value {
	scales := p.settings.Field("scales")
	if name == "relation" && scales.Kind() == value.Character {
		return scales
	}
	own := scales.Field("xy"[axis : axis+1])
	if name == "relation" && own.Kind() == value.Character {
		return own
	}
	return cmp.Or(own.Field(name), scales.Field(name))
}

// onScales takes the logarithm of each variable whose scale asks for it.
func (p *page) onScales(rows value.Value) value.Value {
	for axis, name := range []string{"x", "y"} {
		if base := p.scale(axis, "log"); !base.IsNull() && base != value.False && rows.Field(name).IsNumber() && !rows.Field(name).IsFactor() {
			rows = rows.WithField(name, p.c.Do("log10", rows.Field(name)))
		}
	}
	return rows
}

// withCategories makes one of the variables a factor: y, unless only x is one or horizontal is FALSE.
func (p *page) withCategories(rows value.Value) value.Value {
	x, y := p.axes[0], p.axes[1]
	horizontal := cmp.Or(p.settings.Field("horizontal"), value.Bool(y.IsNull() || y.IsFactor() || !x.IsFactor()))
	if y.IsNull() {
		y = p.c.Do("rep", value.Str(""), value.Int(x.Len()))
	}
	if p.c.IsTrue(horizontal) {
		y = frame.DropLevels(frame.AsFactor(p.c, y))
	} else {
		x = frame.DropLevels(frame.AsFactor(p.c, x))
	}
	p.shared, p.axes = p.shared.Without("horizontal").With("horizontal", horizontal), [2]value.Value{x.Share(), y.Share()}
	return rows.WithField("x", x).WithField("y", y)
}

func (p *page) shape() (rows, columns int) {
	columns = int(math.Ceil(math.Sqrt(float64(len(p.panels)))))
	if len(p.panels) == 3 {
		columns = 3
	}
	rows = (len(p.panels) + columns - 1) / columns
	if layout := vec.Floats(p.c, p.settings.Field("layout")); len(layout) > 1 && layout[0] >= 1 && layout[1] >= 1 {
		rows, columns = int(min(layout[1], 100)), int(min(layout[0], 100))
	}
	return rows, columns
}

// limits returns the range of an axis for one panel, which is that of all unless the relation is free.
func (p *page) limits(axis, panel int, extents [][2][]float64) []float64 {
	if given := p.settings.Field("xy"[axis:axis+1] + "lim"); given.Len() == 2 && given.IsNumber() {
		return given.Floats()
	} else if p.axes[axis].IsFactor() {
		return []float64{0.4, float64(len(frame.Levels(p.axes[axis]))) + 0.6}
	} else if p.isFree(axis) {
		extents = extents[panel : panel+1]
	}
	lo, hi := canvas.Range(value.Map(extents, func(both [2][]float64) []float64 { return both[axis] })...)
	if lo > hi {
		return []float64{0, 1}
	}
	return []float64{lo - 0.03*(hi-lo), hi + 0.03*(hi-lo)}
}

func (p *page) isFree(axis int) bool {
	return slices.Contains(p.c.AsStrings(p.scale(axis, "relation")), "free")
}

func (p *page) drawPage(labels value.Value, first, rows, columns int) {
	pen, fromTop := canvas.PlainPen(p.c), p.settings.Field("as.table") == value.True
	extents := value.Map(p.panels, func(panel value.Items) [2][]float64 { return extent(p.c, p.kind, panel.Join(p.shared).List()) })
	margins := [4]float64{0, 0, 1.2 * float64(len(p.strips[0])), 0}
	for axis := range 2 {
		if p.isFree(axis) {
			margins[axis] = 2.5
		}
	}
	left := 3.0
	if p.axes[1].IsFactor() {
		left = 1.5 + 0.4*float64(min(format.MaxWidth(frame.Levels(p.axes[1])), 30))
	}
	grid := canvas.Grid(rows, columns, true)
	for column := range slices.Chunk(grid.Cells, rows) {
		if !fromTop {
			slices.Reverse(column)
		}
	}
	pen.Canvas().WholePage(grid, margins, [4]float64{4.5, left + 1.5, 4.5, 2}, func() {
		end := min(first+rows*columns, len(p.panels))
		for at := first; at < end; at++ {
			pen.Canvas().NewPlot(p.c)
			pen.WithNum("xlim", p.limits(0, at, extents)...).WithNum("ylim", p.limits(1, at, extents)...).Window()
			p.drawPanel(at)
			p.drawEdges(at, [2]bool{fromTop && at+columns >= end || !fromTop && at-first < columns, at%columns == 0})
		}
		p.annotate(labels, left)
	})
}

func (p *page) drawPanel(at int) {
	fn := p.c.Provided("lattice::panel." + p.kind)
	if own := p.settings.Field("panel"); !own.IsNull() {
		fn = p.c.Do("match.fun", own)
	}
	invokeWithKnown(p.c, fn, p.panels[at].Join(p.shared))
}

// invokeWithKnown calls a function with those of the arguments that it can take.
func invokeWithKnown(c *rt.Call, fn value.Value, args value.Items) {
	if formals := c.Do("formals", fn).Names(); !slices.Contains(formals, "...") {
		args = args.Without(slices.DeleteFunc(slices.Clone(args.Names), func(name string) bool { return slices.Contains(formals, name) })...)
	}
	c.InvokeWith(fn, args)
}

// drawEdges draws a panel's box and strips, and the axes that are due.
func (p *page) drawEdges(at int, isOutermost [2]bool) {
	pen := canvas.PlainPen(p.c).WithNum("cex.axis", 0.8).WithNum("las", 1)
	pen.Box()
	for axis, variable := range p.axes {
		switch base := p.scale(axis, "log"); {
		case !isOutermost[axis] && !p.isFree(axis):
		case variable.IsFactor():
			pen.NamedAxis(axis+1, canvas.Index(len(frame.Levels(variable))), variable.Attr("levels"))
		case !base.IsNull() && base != value.False:
			ticks := pen.TickValues(axis + 1)
			pen.NamedAxis(axis+1, ticks, p.c.Do("paste0", value.Str("10^"), value.Nums(ticks...)))
		default:
			pen.AxisFor(axis+1, variable)
		}
	}
	cv := pen.Canvas()
	strip := scene.BoundsOf(cv.Points([]float64{cv.X.From, cv.X.To}, []float64{cv.Y.To, cv.Y.To}))
	for _, text := range p.strips[at] {
		strip.Bottom, strip.Top = strip.Top, strip.Top+1.2*cv.LineHeight()
		paper := pen.Unclipped().Page()
		paper.Polygon(strip.Corners(), colour.Named("grey95"), pen.Stroke())
		paper.Write(pen.Fonts()(0).Set(text, 0).Place(strip.At(0.5, 0.5), 0.5, 0.5, 0, pen.Stroke().Colour))
	}
}

// annotate writes the titles round the panels, and the key to the groups.
func (p *page) annotate(labels value.Value, left float64) {
	switch p.kind {
	case "histogram":
		labels = labels.WithField("ylab", value.Str(map[string]string{"percent": "Percent of Total", "count": "Count", "density": "Density"}[histogramType(p.settings.Field("type"))]))
	case "densityplot":
		labels = labels.WithField("ylab", value.Str("Density"))
	case "qqmath":
		labels = value.Named("xlab", value.Str("quantile")).With("ylab", labels.Field("xlab")).List()
	}
	for _, title := range []struct {
		name             string
		side, line, font float64
	}{{"xlab", 1, 2.3, 1}, {"sub", 1, 3.4, 2}, {"ylab", 2, left, 1}, {"main", 3, 2.5, 2}} {
		text := cmp.Or(p.settings.Field(title.name), labels.Field(title.name))
		if text.Kind() == value.List && text.Len() > 0 {
			text = cmp.Or(text.Field("label"), text.At(0))
		}
		if !text.IsNull() {
			p.c.DoWith("mtext", value.Of(text, value.Float(title.side), value.Float(title.line), value.True).With("font", value.Float(title.font)))
		}
	}
	groups := p.settings.Field("groups")
	if key := p.settings.Field("auto.key"); !key.IsNull() && key != value.False {
		levels := frame.Levels(groups)
		for i, level := range levels {
			at := value.Float((float64(i) + 1) / float64(len(levels)+1))
			p.c.DoWith("mtext", value.Of(value.Str("● "+level), value.Float(3), value.Float(0.7), value.True, at).With("col", value.Str(groupColours.At(i))))
		}
	}
}
