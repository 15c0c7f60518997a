package canvas

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mlr/builtins/internal/plotmath"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// outwards returns the direction in which a side faces.
func outwards(side int) scene.Point {
	return [...]scene.Point{{Y: -1}, {X: -1}, {Y: 1}, {X: 1}}[side-1]
}

// onSide returns the point a fraction of the way along a side of r, and a distance outside it.
func onSide(r scene.Rect, side int, fraction, distance float64) scene.Point {
	edge := r.At(fraction, float64(side/3))
	if side%2 == 0 {
		edge = r.At(float64(side/3), fraction)
	}
	return edge.Add(outwards(side).Scale(distance))
}

// IsSquareOn reports whether las turns text at right angles to a side.
func (p Pen) IsSquareOn(side int) bool {
	las := int(p.Number("las"))
	return las == 2 || las == 1 && side%2 == 0 || las == 3 && side%2 == 1
}

// MarginText writes on a line of a margin, at a fraction of the way along it. An adj of NaN is the
// natural one.
func (p Pen) MarginText(label scene.Label, side int, line, fraction, adj float64, ink scene.Colour) {
	cv := p.Canvas()
	region, angle := cv.Plot, float64(90*(1-side%2))
	if p.Bool("outer", false) {
		region = cv.Inner
	}
	up := 0.0
	switch {
	case p.IsSquareOn(side):
		angle, adj, up = 90-angle, orElse(adj, float64(1-side/3)), 0.5
	case side == 1 || side == 4:
		line += 0.8
		up = max(label.Descent, label.Height()-1.3*cv.LineHeight()) / label.Height()
	default:
		line += 0.2
	}
	at := onSide(region, side, fraction, line*cv.LineHeight())
	p.Unclipped().Page().Write(label.Place(at, orElse(adj, 0.5), p.Float("padj", up), angle, ink))
}

// styled returns the pen for one kind of annotation: "main", "sub", "lab" or "axis".
func (p Pen) styled(kind string) Pen {
	return p.With("cex", p.Par("cex."+kind)).With("col", p.Par("col."+kind)).With("font", p.Par("font."+kind))
}

// Titles writes the arguments main, sub, xlab and ylab.
func (p Pen) Titles() {
	p = p.WithNum("las", 0)
	mgp := p.triple("mgp")[0]
	if p.Bool("outer", false) {
		mgp = 0
	}
	p.styled("main").title("main", 3, math.NaN())
	p.styled("sub").title("sub", 1, mgp+1)
	p.styled("lab").title("xlab", 1, mgp)
	p.styled("lab").title("ylab", 2, mgp)
}

func (p Pen) triple(name string) []float64 {
	x := vec.Floats(p.C, p.Par(name))
	if len(x) != 3 {
		panic(value.Errorf("graphical parameter \"%s\" has the wrong length", name))
	}
	return x
}

func (p Pen) title(name string, side int, line float64) {
	text := p.Arg(name)
	if text.Kind() == value.List && text.Len() > 0 { // the text, with its own cex, col and font
		p, text = p.WithAll(text.Items()), text.At(0)
	}
	if text.Len() == 0 {
		return
	} else if !plotmath.IsMath(text) {
		text = value.Str(strings.Join(slices.DeleteFunc(slices.Clone(p.C.AsStrings(text)), func(s string) bool { return s == value.NAString }), "\n"))
	}
	cv, adj, ink := p.Canvas(), p.Number("adj"), p.Colours("col").At(0)
	label := plotmath.Set(text, p.Fonts()(0), adj)
	if line = p.Float("line", line); !math.IsNaN(line) {
		p.MarginText(label, side, line, adj, adj, ink)
		return
	}
	region, margins := cv.Plot, "mar"
	if p.Bool("outer", false) {
		region, margins = cv.Inner, "oma"
	}
	at := onSide(region, 3, adj, cv.Get(margins).FloatAt(2)/2*cv.LineHeight())
	p.Unclipped().Page().Write(label.Place(at, adj, 0.5, 0, ink))
}

// Box frames the plot as bty asks.
func (p Pen) Box() {
	r, stroke := p.Canvas().Plot, p.Or("col", p.Arg("fg")).OrNum("lty", 1).Stroke()
	page, k := p.Unclipped().Page(), r.Corners()
	switch p.Letter("bty") | ' ' {
	case 'o':
		page.Polygon(k, scene.Colour{}, stroke)
	case 'l':
		page.Line([]scene.Point{k[3], k[0], k[1]}, stroke)
	case '7':
		page.Line(k[1:], stroke)
	case 'c', '[' | ' ':
		page.Line([]scene.Point{k[2], k[3], k[0], k[1]}, stroke)
	case ']' | ' ':
		page.Line(k, stroke)
	case 'u':
		page.Line([]scene.Point{k[3], k[0], k[1], k[2]}, stroke)
	}
}

func axisLetter(side int) string { return "yx"[side%2:][:1] }

// TickValues returns where the ticks of a side go.
func (p Pen) TickValues(side int) []float64 {
	scale := p.Canvas().Along(side)
	if name := axisLetter(side) + "axp"; p.Has(name) {
		scale.Ticks = specOf(p.triple(name))
	}
	return scale.TickValues(5)
}

// NumberLabels formats the numbers of an axis alike.
func (p Pen) NumberLabels(at []float64) value.Value {
	return value.Strings(value.Map(at, p.C.Style().WithDigits(7).Layout(at...).Format))
}

// Axis draws an axis with ticks at the argument at, and returns where they are.
func (p Pen) Axis(side int) []float64 {
	at, labels := p.Floats("at"), p.Arg("labels")
	page, cv := p.Unclipped().Page(), p.Canvas()
	if !p.Has("at") {
		at = p.TickValues(side)
	}
	if labels.IsNull() || labels.Kind() == value.Logical && labels.Len() == 1 {
		if labels = value.Null; p.Bool("labels", true) {
			labels = p.NumberLabels(at)
		}
	} else if !p.Has("at") {
		panic(value.Errorf("'labels' is supplied and not 'at'"))
	}
	texts := plotmath.Elements(p.C, labels)
	if !labels.IsNull() && len(texts) != len(at) {
		panic(value.Errorf("'at' and 'labels' lengths differ, %d != %d", len(at), len(texts)))
	}
	if len(at) == 0 || p.Letter(axisLetter(side)+"axt") == 'n' {
		return at
	}
	region, mgp := cv.Plot, p.triple("mgp")
	if p.Bool("outer", false) {
		region = cv.Inner
	}
	line := p.Float("line", mgp[2])
	if pos := p.Float("pos", math.NaN()); !math.IsNaN(pos) {
		away := cv.Point(pos, pos).Sub(onSide(region, side, 0, 0))
		line = [2]float64{away.X * outwards(side).X, away.Y * outwards(side).Y}[side%2] / cv.LineHeight()
	}
	fractions := value.Map(at, cv.Along(side).Fraction)
	if p.Bool("tick", true) {
		p.drawTicks(page, side, fractions, func(f, distance float64) scene.Point { return onSide(region, side, f, line*cv.LineHeight()+distance) })
	}
	p.With("font.axis", p.Or("font", p.Arg("font.axis")).Arg("font")).styled("axis").tickLabels(side, line+mgp[1]-mgp[2], fractions, texts)
	return at
}

func isOnAxis(fraction float64) bool { return fraction >= -1e-7 && fraction <= 1+1e-7 }

func (p Pen) drawTicks(page *scene.Page, side int, fractions []float64, place func(fraction, distance float64) scene.Point) {
	cv := p.Canvas()
	length := -p.Number("tcl") * cv.LineHeight()
	if tck := p.Number("tck"); math.Abs(tck) > 0.5 {
		length = -tck * [2]float64{cv.Plot.Width(), cv.Plot.Height()}[side%2]
	} else if !math.IsNaN(tck) {
		length = -tck * min(cv.Plot.Width(), cv.Plot.Height())
	}
	p = p.Or("col", p.Par("fg")).OrNum("lty", 1).OrNum("lwd", 1)
	if lo, hi := Range(fractions); p.Float("lwd", 1) > 0 && lo < 1 && hi > 0 {
		page.Segment(place(max(lo, 0), 0), place(min(hi, 1), 0), p.Stroke())
	}
	var marks [][]scene.Point
	for _, f := range fractions {
		if isOnAxis(f) {
			marks = append(marks, []scene.Point{place(f, 0), place(f, length)})
		}
	}
	if p = p.WithNum("lwd", p.Float("lwd.ticks", p.Float("lwd", 1))).Or("col.ticks", p.Arg("col")); p.Float("lwd", 1) > 0 {
		page.Draw(scene.Path{Parts: marks, Stroke: p.Strokes("col.ticks")(0)})
	}
}

// tickLabels leaves out any label that would crowd the one before it.
func (p Pen) tickLabels(side int, line float64, fractions []float64, texts []value.Value) {
	plot, font, ink := p.Canvas().Plot, p.Fonts()(0), p.Colours("col").At(0)
	length, reached := [2]float64{plot.Height(), plot.Width()}[side%2], math.Inf(-1)
	order := vec.Positions(len(texts))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(fractions[i], fractions[j]) })
	for _, i := range order {
		label := plotmath.Set(texts[i], font, 0.5)
		extent, gap := label.Width, 0.83*font.Size
		if p.IsSquareOn(side) {
			extent, gap = label.Height(), 0.2*font.Size
		}
		if middle := fractions[i] * length; isOnAxis(fractions[i]) && !label.IsEmpty() && middle-extent/2 >= reached {
			p.MarginText(label, side, line, fractions[i], p.Float("hadj", math.NaN()), ink)
			reached = middle + extent/2 + gap*p.Float("gap.axis", 1)
		}
	}
}

// IsTime reports whether v holds dates or date-times.
func IsTime(v value.Value) bool { return v.Inherits("Date") || v.Inherits("POSIXt") }

// AxisFor draws the axis that suits some data: of dates if they are dates.
func (p Pen) AxisFor(side int, data value.Value) []float64 {
	if !IsTime(data) {
		return p.Axis(side)
	}
	scale := p.Canvas().Along(side)
	at, layout := TimeTicks(data, min(scale.From, scale.To), max(scale.From, scale.To))
	if p.Has("at") {
		at = p.Floats("at")
	}
	if p.Arg("labels").Kind() != value.Character && p.Bool("labels", true) {
		p = p.With("labels", FormatTimes(p.C, data, at, p.Str("format", layout)))
	}
	return p.WithNum("at", at...).Axis(side)
}

// SecondsPerUnit returns the length of the unit in which dates or date-times are stored.
func SecondsPerUnit(model value.Value) float64 {
	if model.Inherits("Date") {
		return ticks.Day
	}
	return 1
}

// TimeTicks returns round times from lo to hi, in the units of model, and a format for them.
func TimeTicks(model value.Value, lo, hi float64) (at []float64, layout string) {
	unit := SecondsPerUnit(model)
	period := ticks.PeriodFor((hi-lo)*unit, unit, 5)
	return value.Map(period.Between(lo*unit, hi*unit), func(t float64) float64 { return t / unit }), period.Format()
}

// FormatTimes formats numbers as dates or date-times like model.
func FormatTimes(c *rt.Call, model value.Value, at []float64, layout string) value.Value {
	times := value.Nums(at...).WithClass("Date")
	if !model.Inherits("Date") {
		times = times.WithClass("POSIXct", "POSIXt").WithAttr("tzone", model.Attr("tzone"))
	}
	return c.Do("format", times, value.Str(layout))
}

// NamedAxis draws an axis with the given labels, in the style of the plot's frame.
func (p Pen) NamedAxis(side int, at []float64, labels value.Value) {
	p.Frame().WithNum("at", at...).With("labels", labels).Axis(side)
}
