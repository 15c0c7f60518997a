package grammar

import (
	"math"
	"slices"

	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// farSide is the secondary axes above (0) or on the right (1) of the panels.
type farSide struct {
	side  int
	axes  map[int]*axis // of each panel on that edge
	title block
	depth float64 // the room that ticks and labels take
}

func (g *panelGrid) newFarSide(side int) farSide {
	far, first := farSide{side: side, axes: map[int]*axis{}}, g.plot.axes[g.dataAxis(side)][0]
	spec := first.part("sec.axis")
	if spec.items.Len() == 0 {
		return far
	}
	title, isNamed := spec.items.Get("name")
	if !isNamed && spec.str("kind", "") == "dup_axis" {
		title = g.titleOf(first)
	}
	far.title = g.theme.text([2]string{"axis.title.x.top", "axis.title.y.right"}[side], title)
	for i, at := range g.facets.panels {
		if side == 0 && at.row == 0 || side == 1 && at.column == g.facets.columns-1 {
			far.axes[i] = g.secondaryAxis(g.axisFor(g.dataAxis(side), i+1), g.axes[i][side], side)
			far.depth = max(far.depth, far.axes[i].depth)
		}
	}
	return far
}

// secondaryAxis finds round values of the transformed data, and where they fall on the primary axis.
func (g *panelGrid) secondaryAxis(s *scale, primary *axis, side int) *axis {
	const steps = 1000
	spec, fractions, shown := s.part("sec.axis"), ticks.Even(0, 1, steps), ticks.Even(primary.span[0], primary.span[1], steps)
	second := *s
	second.items = Merge(s.items, spec.items.Without("transform"))
	if spec.has("transform") {
		shown = slices.Clone(vec.Floats(g.c, g.c.Invoke(spec.function("transform"), value.Floats(value.Map(shown, s.inverse)))))
		second = scale{options: options{g.c, spec.items.Without("transform")}}
		second.forward, second.inverse = transformation("identity")
	}
	if len(shown) == len(fractions) && shown[0] > shown[steps] {
		slices.Reverse(shown)
		slices.Reverse(fractions)
	}
	if len(shown) != len(fractions) || !slices.IsSorted(shown) || !value.IsFinite(shown[steps]-shown[0]) {
		panic(value.Errorf("Transformation for secondary axes must be strictly monotonic."))
	}
	a := &axis{name: primary.name}
	major, _ := second.breaks(shown[0], shown[steps])
	for _, at := range major {
		label := g.theme.text("axis.text."+a.name+[2]string{".top", ".right"}[side], at.label)
		a.major, a.labels = append(a.major, between(shown, fractions, at.at)), append(a.labels, label)
		a.depth = math.Max(a.depth, [2]float64{label.height, label.width}[side]+2*g.theme.length("axis.ticks.length"))
	}
	return a
}

func (f farSide) room() float64 { return f.depth + [2]float64{f.title.height, f.title.width}[f.side] }

// draw puts the axes just beyond outer, which holds the panels and their strips.
func (f farSide) draw(g *panelGrid, page *scene.Page, cells []scene.Rect, inner, outer scene.Rect) {
	length := g.theme.length("axis.ticks.length")
	for i, cell := range cells {
		a := f.axes[i]
		if a == nil {
			continue
		}
		cell.Top, cell.Right = [2]float64{outer.Top, cell.Top}[f.side], [2]float64{cell.Right, outer.Right}[f.side]
		along, out := g.viewOf(i, cell).flipIf(f.side == 1), [2]scene.Point{{Y: length}, {X: length}}[f.side]
		page.Line(along.trace(scene.Point{Y: 1}, scene.Point{X: 1, Y: 1}), g.theme.line("axis.line."+a.name))
		for k, fraction := range a.major {
			at, label := along.place(scene.Point{X: fraction, Y: 1}), a.labels[k].box()
			page.Line([]scene.Point{at, at.Add(out)}, g.theme.line("axis.ticks."+a.name))
			label.draw(page, at.Add(out.Scale(2)).Add([2]scene.Point{{X: -label.width / 2, Y: label.height}, {Y: label.height / 2}}[f.side]))
		}
	}
	if len(f.axes) > 0 && f.side == 0 {
		f.title.draw(page, below(scene.Point{X: inner.Left, Y: outer.Top + f.room()}, inner.Width(), f.title.height))
	} else if len(f.axes) > 0 {
		f.title.draw(page, below(scene.Point{X: outer.Right + f.depth, Y: inner.Top}, f.title.width, inner.Height()))
	}
}
