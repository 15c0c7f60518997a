package grammar

import (
	"slices"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/scene"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// Draw builds a plot and draws it in an area of a page, in a theme that the plot's own may change.
// Nothing is asked of place until the plot is known to be sound.
func Draw(c *rt.Call, spec, baseTheme value.Value, place func() (*scene.Page, scene.Rect)) {
	p := build(c, spec)
	t := theme{optionsOf(c, MergeThemes(baseTheme, p.get("theme")))}
	grid, labels := p.newPanelGrid(t), p.part("labels")
	page, whole := place()
	page.ClipTo(whole)
	t.paint(page, "plot.background", whole)
	margin := lengthsOf(t.get("plot.margin"), 0)
	tag := t.text("plot.tag", labels.get("tag"))
	area := whole.Inset(margin.At(2), margin.At(3), margin.At(0), margin.At(1))
	tag.box().draw(page, area.At(0, 1))

	title, subtitle, caption := t.text("plot.title", labels.get("title")), t.text("plot.subtitle", labels.get("subtitle")), t.text("plot.caption", labels.get("caption"))
	xTitle, yTitle := t.text("axis.title.x.bottom", p.titleOf(p.axes[grid.dataAxis(0)][0])), t.text("axis.title.y.left", p.titleOf(p.axes[grid.dataAxis(1)][0]))
	legend := p.placeLegend(t)
	top, right := grid.newFarSide(0), grid.newFarSide(1)
	around := legend.room // below, left, above and right
	cells, inner, outer := grid.cells(area.Inset(
		around[0]+caption.height+xTitle.height, around[1]+tag.width+yTitle.width, around[2]+tag.height+title.height+subtitle.height+top.room(), around[3]+right.room()))
	grid.draw(page, cells, whole)
	top.draw(grid, page, cells, inner, outer)
	right.draw(grid, page, cells, inner, outer)

	across := func(b block, top float64) {
		b.draw(page, below(scene.Point{X: inner.Left, Y: top}, inner.Width(), b.height))
	}
	across(xTitle, outer.Bottom)
	yTitle.draw(page, below(scene.Point{X: outer.Left - yTitle.width, Y: inner.Top}, yTitle.width, inner.Height()))
	outer = outer.Inset(-xTitle.height, -yTitle.width, -top.room(), -right.room())
	legend.drawBy(page, inner, outer.Inset(-around[0], -around[1], -around[2], -around[3]))
	across(subtitle, outer.Top+around[2]+subtitle.height)
	across(title, outer.Top+around[2]+subtitle.height+title.height)
	across(caption, outer.Bottom-around[0])
}

// placedLegend is the guides and where they go.
type placedLegend struct {
	box
	room    [4]float64
	side    int         // 0 to 3 clockwise from below, or -1 for inside the panels
	at      scene.Point // as fractions of the panels
	justify scene.Point
}

func (p *plot) placeLegend(t theme) (l placedLegend) {
	position := t.str("legend.position", "inside")
	if position == "none" {
		return placedLegend{box: line(nil, false, 0, 0)}
	}
	l.side, l.justify = slices.Index([]string{"bottom", "left", "top", "right"}, position), scene.Point{X: 0.5, Y: 0.5}
	if l.side < 0 && position != "inside" { // ggplot2 draws none for a name that it does not know
		return placedLegend{box: line(nil, false, 0, 0)}
	}
	l.box = p.legends(t, l.side%2 == 0)
	given := t.get("legend.justification")
	for i := range min(given.Len(), 2) {
		if name := canvas.Cycle[string](vec.Strings(p.c, given)).At(i); name == "top" || name == "bottom" || i == 1 && given.IsNumber() {
			l.justify.Y = justification(given.At(i), 0)
		} else {
			l.justify.X = justification(given.At(i), 0)
		}
	}
	l.at = l.justify
	for _, name := range []string{"legend.position.inside", "legend.position"} {
		if at := t.get(name); at.IsNumber() && at.Len() == 2 && l.side < 0 {
			l.at = scene.Point{X: at.FloatAt(0), Y: at.FloatAt(1)}
		}
	}
	if l.side >= 0 && l.width > 0 {
		l.room[l.side] = [2]float64{l.height, l.width}[l.side%2] + 2*t.length("spacing")
	}
	return l
}

// drawBy draws the legend by the panels, at the edge of outer unless it is inside them.
func (l placedLegend) drawBy(page *scene.Page, panels, outer scene.Rect) {
	corner := panels.At(l.at.X, l.at.Y).Add(scene.Point{X: -l.justify.X * l.width, Y: (1 - l.justify.Y) * l.height})
	switch l.side {
	case 0:
		corner.Y = outer.Bottom + l.height
	case 1:
		corner.X = outer.Left
	case 2:
		corner.Y = outer.Top
	case 3:
		corner.X = outer.Right - l.width
	}
	l.draw(page, corner)
}
