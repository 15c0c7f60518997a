package grammar

import (
	"math"
	"slices"

	"mlr/builtins/internal/scene"
	"mlr/runtime/rmath"
	"mlr/runtime/value"
)

// axis is what one position scale shows in a panel.
type axis struct {
	name   string // in themes: "x" if it is drawn along the bottom, and "y" if on the left
	span   [2]float64
	major  []float64 // as fractions of the span
	minor  []float64
	labels []block
	depth  float64               // the room that ticks and labels take
	warp   func(float64) float64 // moves fractions as coord_trans asks, or is nil
}

// transformBy makes the axis run evenly in a transformation of lo to hi, with a margin at each end.
func (a *axis) transformBy(coord options, aesthetic string, lo, hi float64) {
	forward, inverse := coord.transformation(aesthetic)
	margin := 0.05 * (forward(hi) - forward(lo))
	if !value.IsFinite(margin) {
		panic(value.Errorf("the range of the %s axis cannot be transformed by \"%s\"", a.name, coord.transformName(aesthetic)))
	}
	lo, hi = inverse(forward(lo)-margin), inverse(forward(hi)+margin)
	a.span = [2]float64{lo, hi}
	a.warp = func(f float64) float64 { return (forward(lo+f*(hi-lo)) - forward(lo)) / (forward(hi) - forward(lo)) }
}

// panelGrid is the panels of a plot, with the axes and strips around them.
type panelGrid struct {
	*plot
	theme   theme
	coord   options
	swapped bool
	axes    [][2]*axis // of each panel: that along the bottom, and that on the left
	// The room around the cells. There is an entry for each column, or each row.
	left, under, over []float64
	right             float64
}

func (g *panelGrid) isPolar() bool { return g.coord.str("kind", "") == "polar" }

func (g *panelGrid) newAxis(s *scale, side int) *axis {
	a, zoom := &axis{name: "xy"[side : side+1]}, g.coord.get(s.aesthetic+"lim")
	a.span[0], a.span[1] = s.extent(zoom, g.coord.flag("expand", true) && !g.isPolar())
	if g.isPolar() && s.isDiscrete && side == 0 {
		a.span = [2]float64{0.5, float64(len(s.levels())) + 0.5}
	}
	if !s.hasKind && !(s.lo <= s.hi) {
		return a
	}
	if g.coord.transformName(s.aesthetic) != "identity" {
		lo, hi := s.extent(zoom, false)
		a.transformBy(g.coord, s.aesthetic, lo, hi)
	}
	v, look, name := view{ranges: [2][2]float64{a.span}}, g.theme, "axis.text."+a.name+[2]string{".bottom", ".left"}[side]
	if guide := g.guideSpec(s); guide.IsList() && !guide.Field("angle").IsNull() {
		turned := value.Named("angle", guide.Field("angle")).With("hjust", value.Float(1)).With("vjust", value.Float(0.5))
		look.items = Merge(look.items, value.Named(name, turned.List().WithClass("element_text")))
	}
	major, minor := s.breaks(a.span[0], a.span[1])
	a.minor = value.Map(minor, func(x float64) float64 { return v.fraction(0, x) })
	for _, at := range major {
		label := look.text(name, at.label)
		a.major, a.labels, a.depth = append(a.major, v.fraction(0, at.at)), append(a.labels, label), max(a.depth, [2]float64{label.height, label.width}[side])
	}
	if a.depth += g.theme.length("axis.ticks.length"); g.isPolar() && side == 0 {
		a.depth = 0
	}
	return a
}

func (p *plot) newPanelGrid(t theme) *panelGrid {
	f := &p.facets
	g := &panelGrid{plot: p, theme: t, coord: p.part("coordinates"), left: make([]float64, f.columns), under: make([]float64, f.rows), over: make([]float64, f.rows)}
	g.swapped = g.coord.str("kind", "") == "flip" || g.coord.str("theta", "x") == "y"
	known := map[*scale]*axis{}
	for i, at := range f.panels {
		var pair [2]*axis
		for side := range pair {
			s := p.axisFor(g.dataAxis(side), i+1)
			if known[s] == nil {
				known[s] = g.newAxis(s, side)
			}
			pair[side] = known[s]
		}
		if g.axes = append(g.axes, pair); g.hasAxis(at, 1) {
			g.left[at.column] = max(g.left[at.column], pair[1].depth)
		}
		if g.hasAxis(at, 0) && (at.row == f.rows-1 || f.isFree(g.dataAxis(0))) {
			g.under[at.row] = max(g.under[at.row], pair[0].depth)
		}
		top, right := g.strips(at)
		g.over[at.row], g.right = max(g.over[at.row], line(value.Map(top, block.box), false, 0, 0).height), max(g.right, line(value.Map(right, block.box), true, 0, 0).width)
	}
	return g
}

// dataAxis returns which of x (0) and y (1) runs along the bottom (0) or the left (1).
func (g *panelGrid) dataAxis(side int) int { return side ^ int(value.BoolToInt(g.swapped)) }

func (g *panelGrid) hasAxis(at panel, side int) bool {
	if f := &g.facets; !f.isGrid && f.isFree(g.dataAxis(side)) {
		return true
	} else if side == 1 {
		return at.column == 0
	}
	return !slices.ContainsFunc(g.facets.panels, func(other panel) bool { return other.column == at.column && other.row > at.row })
}

func (g *panelGrid) strips(at panel) (top, right []block) {
	f := &g.facets
	set := func(name string, from, to int) []block {
		return value.Map(f.stripLabels(at, from, to), func(label value.Value) block { return g.theme.text(name, label) })
	}
	if !f.isGrid || at.row == 0 {
		top = set("strip.text.x", f.rowVariables, len(f.variables))
	}
	if at.column == f.columns-1 {
		right = set("strip.text.y", 0, f.rowVariables)
	}
	return top, right
}

// aspect returns the height of a panel over its width, or NaN if that is free.
func (g *panelGrid) aspect() float64 {
	if g.isPolar() {
		return 1
	}
	x, y := g.axes[0][0].span, g.axes[0][1].span
	return g.theme.float("aspect.ratio", g.coord.float("ratio", math.NaN())*(y[1]-y[0])/(x[1]-x[0]))
}

// cells returns the place of each panel within area, the rectangle that they span, and that with
// its axes and strips.
func (g *panelGrid) cells(area scene.Rect) (cells []scene.Rect, inner, outer scene.Rect) {
	gap, columns, rows := g.theme.length("panel.spacing"), float64(len(g.left)), float64(len(g.under))
	fixedWidth, fixedHeight := rmath.Sum(g.left)+g.right+gap*(columns-1), rmath.Sum(g.under)+rmath.Sum(g.over)+gap*(rows-1)
	width, height := max((area.Width()-fixedWidth)/columns, 1), max((area.Height()-fixedHeight)/rows, 1)
	if aspect := g.aspect(); aspect > 0 {
		width, height = min(width, height/aspect), min(height, width*aspect)
	}
	dx, dy := (area.Width()-fixedWidth-columns*width)/2, (area.Height()-fixedHeight-rows*height)/2
	outer = area.Inset(dy, dx, dy, dx)
	for _, at := range g.facets.panels {
		cells = append(cells, below(scene.Point{
			X: outer.Left + rmath.Sum(g.left[:at.column+1]) + float64(at.column)*(width+gap),
			Y: outer.Top - rmath.Sum(g.over[:at.row+1]) - rmath.Sum(g.under[:at.row]) - float64(at.row)*(height+gap),
		}, width, height))
	}
	return cells, outer.Inset(g.under[len(g.under)-1], g.left[0], g.over[0], g.right), outer
}

func (g *panelGrid) viewOf(i int, cell scene.Rect) view {
	return view{
		rect: cell, ranges: [2][2]float64{g.axes[i][0].span, g.axes[i][1].span}, warps: [2]func(float64) float64{g.axes[i][0].warp, g.axes[i][1].warp},
		isPolar: g.isPolar(), start: g.coord.float("start", 0), turn: 2 * math.Pi * g.coord.float("direction", 1),
	}
}

func (g *panelGrid) drawBackground(page *scene.Page, i int, v view) {
	g.theme.paint(page, "panel.background", v.rect)
	for _, kind := range []string{"minor", "major"} {
		for side, a := range g.axes[i] {
			along := v.flipIf(side == 1)
			lines := value.Map(map[string][]float64{"minor": a.minor, "major": a.major}[kind], func(f float64) []scene.Point {
				if f < 0 || f > 1 {
					return nil
				}
				return along.trace(scene.Point{X: f}, scene.Point{X: f, Y: 1})
			})
			page.Draw(scene.Path{Parts: lines, Stroke: g.theme.line("panel.grid." + kind + "." + a.name)})
		}
	}
}

func (g *panelGrid) drawAxis(page *scene.Page, a *axis, side int, v view) {
	r, length := v.rect, g.theme.length("axis.ticks.length")
	out, along := [2]scene.Point{{Y: -length}, {X: -length}}[side], view{rect: r, swapped: side == 1, warps: v.warps}
	page.Line(along.trace(scene.Point{}, scene.Point{X: 1}), g.theme.line("axis.line."+a.name))
	var marks [][]scene.Point
	for i, f := range a.major {
		if v.isPolar && side == 0 {
			label := a.labels[i].box()
			if f < 1 || a.major[0] > 0 {
				label.draw(page, v.place(scene.Point{X: f, Y: 1.125}).Add(scene.Point{X: -label.width / 2, Y: label.height / 2}))
			}
			continue
		} else if v.isPolar {
			f = 0.5 + 0.4*f
		}
		at := along.place(scene.Point{X: f})
		if marks = append(marks, []scene.Point{at, at.Add(out)}); side == 0 {
			a.labels[i].drawBelow(page, scene.Rect{Left: at.X, Bottom: r.Bottom - a.depth, Right: at.X, Top: r.Bottom - length})
		} else {
			a.labels[i].draw(page, scene.Rect{Left: r.Left - a.depth, Bottom: at.Y, Right: r.Left - length, Top: at.Y})
		}
	}
	page.Draw(scene.Path{Parts: marks, Stroke: g.theme.line("axis.ticks." + a.name)})
}

func (g *panelGrid) drawStrips(page *scene.Page, at panel, cell scene.Rect) {
	top, right := g.strips(at)
	for i, label := range top {
		height := g.over[at.row] / float64(len(top))
		r := below(cell.At(0, 1).Add(scene.Point{Y: float64(len(top)-i) * height}), cell.Width(), height)
		g.theme.paint(page, "strip.background.x", r)
		label.draw(page, r)
	}
	for i, label := range right {
		width := g.right / float64(len(right))
		r := below(cell.At(1, 1).Add(scene.Point{X: float64(len(right)-1-i) * width}), width, cell.Height())
		g.theme.paint(page, "strip.background.y", r)
		label.draw(page, r)
	}
}

func (g *panelGrid) draw(page *scene.Page, cells []scene.Rect, area scene.Rect) {
	parts := make([]map[int]*table, len(g.layers))
	for k, l := range g.layers {
		parts[k] = map[int]*table{}
		if t := l.data.flipIf(l.flipped); t.rows > 0 {
			if !l.geom.joins {
				t = l.require(t, "geom_"+l.spec.str("geom", ""), l.geom.needs, math.IsNaN)
			}
			for _, part := range t.split("PANEL") {
				parts[k][int(part.get("PANEL").FloatAt(0))-1] = part
			}
		}
	}
	for i, at := range g.facets.panels {
		g.c.Poll()
		v, clip := g.viewOf(i, cells[i]), area
		if g.coord.str("clip", "on") != "off" {
			clip = v.rect
		}
		page.ClipTo(clip)
		g.drawBackground(page, i, v)
		for k, l := range g.layers {
			if t := parts[k][i]; t != nil {
				l.geom.draw(&brush{t, v.flipIf(g.swapped != l.flipped), l, page})
				page.ClipTo(clip) // an inset sets its own
			}
		}
		page.ClipTo(area) // or half of so thin a border would be cut away
		g.theme.paint(page, "panel.border", v.rect)
		for side, a := range g.axes[i] {
			if g.hasAxis(at, side) || v.isPolar && side == 0 {
				g.drawAxis(page, a, side, v)
			}
		}
		g.drawStrips(page, at, v.rect)
	}
}
