package grammar

import (
	"image"
	"slices"
	"strings"

	"mlr/builtins/graphics/colours"
	"mlr/builtins/internal/scene"
	"mlr/builtins/internal/ticks"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// guide explains one scale, or several that have the same title and labels.
type guide struct {
	options
	title  value.Value
	ticks  []tick
	scales []*scale
	isBar  bool
}

// box is something measured, which can be drawn with its top left corner anywhere.
type box struct {
	width, height float64
	draw          func(page *scene.Page, corner scene.Point)
}

func below(corner scene.Point, width, height float64) scene.Rect {
	return scene.Rect{Left: corner.X, Bottom: corner.Y - height, Right: corner.X + width, Top: corner.Y}
}

// line lays boxes out in a row or a column, aligned at a fraction of the other direction.
func line(boxes []box, isRow bool, gap, align float64) (all box) {
	boxes = slices.DeleteFunc(boxes, func(b box) bool { return b.width == 0 && b.height == 0 })
	for i, b := range boxes {
		if space := gap * float64(min(i, 1)); isRow {
			all.width, all.height = all.width+space+b.width, max(all.height, b.height)
		} else {
			all.width, all.height = max(all.width, b.width), all.height+space+b.height
		}
	}
	all.draw = func(page *scene.Page, corner scene.Point) {
		for _, b := range boxes {
			if isRow {
				b.draw(page, corner.Sub(scene.Point{Y: align * (all.height - b.height)}))
				corner.X += b.width + gap
			} else {
				b.draw(page, corner.Add(scene.Point{X: align * (all.width - b.width)}))
				corner.Y -= b.height + gap
			}
		}
	}
	return all
}

func (b block) box() box {
	return box{b.width, b.height, func(page *scene.Page, corner scene.Point) { b.draw(page, below(corner, b.width, b.height)) }}
}

// titleOf returns the label of an aesthetic: the scale's name, or else that from labs, or else the default.
func (p *plot) titleOf(s *scale) value.Value {
	if name, ok := s.items.Get("name"); ok {
		return name
	}
	title, _ := p.get("labels").Items().Join(p.titles).Get(s.aesthetic)
	return title
}

// guideSpec returns what the user asked of a scale's guide, or NULL.
func (p *plot) guideSpec(s *scale) value.Value {
	if spec := p.get("guides").Field(s.aesthetic); !spec.IsNull() {
		return spec
	}
	return s.get("guide")
}

// guideOf returns the guide of a scale, or nil if it has none.
func (p *plot) guideOf(s *scale) *guide {
	spec := p.guideSpec(s)
	g, kind := &guide{options: options{c: p.c}, title: p.titleOf(s), scales: []*scale{s}}, ""
	if spec.IsList() {
		g.options = optionsOf(p.c, spec)
		kind = g.str("kind", "")
	} else if spec.Len() > 0 {
		kind = vec.Strings(p.c, spec)[0]
	}
	lo, hi := s.limits()
	if s.isDiscrete {
		lo, hi = 1, float64(len(s.levels()))
	}
	if kind == "none" || kind == "FALSE" || spec.IsNull() && s.str("palette.kind", "") == "identity" || !(lo <= hi) {
		return nil
	}
	if title, ok := g.items.Get("title"); ok {
		g.title = title
	}
	g.isBar = s.isColour() && !s.isDiscrete && kind != "legend"
	if g.ticks, _ = s.breaks(lo, hi); g.flag("reverse", false) {
		slices.Reverse(g.ticks)
	}
	return g
}

// shows reports whether a layer has a key in a guide.
func (l *layer) shows(g *guide) bool {
	return l.geom.key != nil && l.spec.flag("show.legend", slices.ContainsFunc(g.scales, l.uses))
}

func (l *layer) uses(s *scale) bool {
	_, isMapped := l.levels[s.aesthetic]
	return isMapped && (strings.Contains(l.geom.defaults, s.aesthetic+"=") || s.aesthetic == "alpha")
}

func (p *plot) guides() (guides []*guide) {
	for _, s := range p.scales {
		g := p.guideOf(s)
		if g == nil || len(g.ticks) == 0 || !slices.ContainsFunc(p.layers, func(l *layer) bool { return l.shows(g) }) {
			continue
		}
		at := slices.IndexFunc(guides, func(other *guide) bool {
			return other.isBar == g.isBar && vec.Identical(other.title, g.title) &&
				slices.EqualFunc(other.ticks, g.ticks, func(a, b tick) bool { return vec.Identical(a.label, b.label) })
		})
		if at < 0 {
			guides = append(guides, g)
		} else {
			guides[at].scales, guides[at].items = append(guides[at].scales, s), value.Items{}.Join(guides[at].items).Join(g.items)
		}
	}
	slices.SortStableFunc(guides, func(a, b *guide) int { return a.count("order", 99) - b.count("order", 99) })
	return guides
}

// keyRow returns the styles of a layer's key for one tick, or nil if the layer has no such data.
func (l *layer) keyRow(g *guide, i int) *table {
	t := newTable(l.c, 1).put("x", 0.5).put("y", 0.5).put("xmin", 0.1).put("xmax", 0.9).put("ymin", 0.1).put("ymax", 0.9).
		put("lower", 0.25).put("middle", 0.5).put("upper", 0.75)
	for _, s := range g.scales {
		if !l.uses(s) {
			continue
		}
		datum := value.Float(g.ticks[i].at)
		if s.isDiscrete {
			level := s.levels()[min(int(g.ticks[i].at), len(s.levels()))-1]
			if datum = value.Str(level); !slices.Contains(l.levels[s.aesthetic], level) && !l.spec.flag("show.legend", false) {
				return nil
			}
		}
		t.set(s.aesthetic, s.style(datum))
	}
	l.finish(t)
	for k, name := range g.get("override.aes").Names() {
		if v := g.get("override.aes").At(k); v.Len() > 0 {
			t.set(name, v.At(i%v.Len()))
		}
	}
	return t.set("label", value.Str("a"))
}

func (p *plot) key(t theme, g *guide, i int) box {
	side := t.length("legend.key.size")
	var brushes []*brush
	for _, l := range p.layers {
		if l.shows(g) {
			if row := l.keyRow(g, i); row != nil {
				brushes, side = append(brushes, &brush{table: row, layer: l}), max(side, row.cycle("size").At(0)*pointsPerMM*1.2)
			}
		}
	}
	width, height := lengthsOf(t.get("legend.key.width"), side).At(0), lengthsOf(t.get("legend.key.height"), side).At(0)
	return box{width, height, func(page *scene.Page, corner scene.Point) {
		cell := below(corner, width, height)
		t.paint(page, "legend.key", cell)
		for _, b := range brushes {
			b.page, b.view = page, view{rect: cell, ranges: [2][2]float64{{0, 1}, {0, 1}}, swapped: b.layer.flipped}
			b.layer.geom.key(b)
		}
	}}
}

func (p *plot) keys(t theme, g *guide, isLevel bool) box {
	n, gap := len(g.ticks), t.length("spacing")
	rows := (n + (n-1)/20) / (1 + (n-1)/20)
	if isLevel {
		rows = (n + 4) / 5
	}
	if g.has("ncol") {
		rows = (n + g.count("ncol", 1) - 1) / g.count("ncol", 1)
	}
	var columns []box
	for chunk := range slices.Chunk(vec.Positions(n), g.count("nrow", rows)) {
		columns = append(columns, line(value.Map(chunk, func(i int) box {
			return line([]box{p.key(t, g, i), t.text("legend.text", g.ticks[i].label).box()}, true, gap, 0.5)
		}), false, 0, 0))
	}
	return line(columns, true, gap, 0)
}

func (p *plot) colourBar(t theme, g *guide, isLevel bool) box {
	const steps = 100
	s, thickness, gap := g.scales[0], t.length("legend.key.size"), t.length("spacing")
	lo, hi := s.limits()
	size, pixels := scene.Point{X: thickness, Y: 5 * thickness}, image.NewNRGBA(image.Rect(0, 0, 1, steps))
	if isLevel {
		size, pixels = scene.Point{X: size.Y, Y: size.X}, image.NewNRGBA(image.Rect(0, 0, steps, 1))
	}
	for i, shade := range colours.Of(p.c, s.style(value.Floats(ticks.Even(lo, hi, steps-1)))) {
		if isLevel {
			pixels.SetNRGBA(i, 0, shade)
		} else {
			pixels.SetNRGBA(0, steps-1-i, shade)
		}
	}
	labels := value.Map(g.ticks, func(at tick) box { return t.text("legend.text", at.label).box() })
	all := box{width: size.X + gap + line(slices.Clone(labels), false, 0, 0).width, height: size.Y}
	if isLevel {
		all = box{width: size.X, height: size.Y + gap + line(slices.Clone(labels), true, 0, 0).height}
	}
	all.draw = func(page *scene.Page, corner scene.Point) {
		bar := view{rect: below(corner, size.X, size.Y), swapped: isLevel}
		page.Add(&scene.Raster{Rect: bar.rect, Image: pixels})
		for i, label := range labels {
			f := s.share(g.ticks[i].at)
			for _, from := range []float64{0, 0.8} {
				page.Line(bar.trace(scene.Point{X: from, Y: f}, scene.Point{X: from + 0.2, Y: f}), scene.Stroke{Colour: scene.Colour{R: 255, G: 255, B: 255, A: 255}, Width: 0.4})
			}
			if isLevel {
				label.draw(page, bar.rect.At(f, 0).Add(scene.Point{X: -label.width / 2, Y: -gap}))
			} else {
				label.draw(page, bar.rect.At(1, f).Add(scene.Point{X: gap, Y: label.height / 2}))
			}
		}
	}
	return all
}

// share returns how far x lies between the limits.
func (s *scale) share(x float64) float64 {
	if lo, hi := s.limits(); hi > lo {
		return (x - lo) / (hi - lo)
	}
	return 0.5
}

// legends returns all the guides, laid out for one side of the plot.
func (p *plot) legends(t theme, isOnLevelSide bool) box {
	gap, isLevel := t.length("spacing"), isOnLevelSide
	if t.has("legend.direction") {
		isLevel = t.str("legend.direction", "") == "horizontal"
	}
	return line(value.Map(p.guides(), func(g *guide) box {
		body := p.keys
		if g.isBar {
			body = p.colourBar
		}
		inner := line([]box{t.text("legend.title", g.title).box(), body(t, g, isLevel)}, isLevel, gap, 0.5*float64(value.BoolToInt(isLevel)))
		return box{inner.width + 2*gap, inner.height + 2*gap, func(page *scene.Page, corner scene.Point) {
			t.paint(page, "legend.background", below(corner, inner.width+2*gap, inner.height+2*gap))
			inner.draw(page, corner.Add(scene.Point{X: gap, Y: -gap}))
		}}
	}), isOnLevelSide && t.str("legend.box", "") != "vertical", 2*gap, 0)
}
