package grammar

import (
	"math"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	rt "mlr/runtime"
	"mlr/runtime/format"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// plot is a plot on its way from data to positions and styles.
type plot struct {
	options
	layers []*layer
	facets facets
	axes   [2][]*scale // the position scales; more than one where facets leave them free
	scales []*scale    // the others
	titles value.Items // the default label of each aesthetic
}

type layer struct {
	options // the parameters and constant aesthetics
	plot    *plot
	spec    options
	geom    geom
	stat    stat
	mapping value.Items
	data    *table
	flipped bool                // it runs along y, not x
	levels  map[string][]string // the categories that it shows of each discrete aesthetic
	isCount [2]bool             // each axis holds categories or integers, which are at least 1 apart
}

func build(c *rt.Call, spec value.Value) *plot {
	p := &plot{options: optionsOf(c, spec)}
	specs := p.get("layers").Elems()
	if len(specs) == 0 {
		specs = []value.Value{value.Named("geom", value.Str("blank")).With("stat", value.Str("identity")).List()}
	}
	sources := make([]value.Value, len(specs))
	for i, each := range specs {
		p.layers = append(p.layers, p.newLayer(optionsOf(c, each)))
		sources[i] = p.layers[i].source()
	}
	p.facets = newFacets(p.part("facet"), append([]value.Value{p.get("data")}, sources...))
	for axis, name := range []string{"x", "y"} {
		for range p.facets.scaleCount(axis) {
			p.axes[axis] = append(p.axes[axis], p.newScale(name))
		}
	}
	for i, l := range p.layers {
		l.evaluate(sources[i])
	}
	p.placeAll()
	for _, l := range p.layers {
		c.Poll()
		l.computeStat()
	}
	p.forEachAxis(func(s *scale) { s.lo, s.hi = math.Inf(1), math.Inf(-1) })
	for _, l := range p.layers {
		l.arrange()
	}
	p.placeAll()
	p.styleAll()
	return p
}

func (p *plot) forEachAxis(f func(*scale)) {
	for _, s := range slices.Concat(p.axes[:]...) {
		f(s)
	}
}

func (p *plot) newLayer(spec options) *layer {
	l := &layer{options: spec.part("params"), plot: p, spec: spec, mapping: spec.get("mapping").Items(), levels: map[string][]string{}}
	l.geom, l.stat = geomNamed(spec.str("geom", "")), statNamed(spec.str("stat", ""))
	if spec.flag("inherit.aes", true) {
		l.mapping = Merge(p.get("mapping").Items(), l.mapping)
	}
	l.mapping = l.mapping.Without(l.items.Names...)
	CheckLayer(spec.str("geom", ""), spec.str("stat", ""))
	return l
}

// source returns the data frame of a layer, or NULL.
func (l *layer) source() value.Value {
	data := l.spec.get("data")
	if isCallable(data) {
		return l.c.Invoke(l.spec.function("data"), l.plot.get("data"))
	} else if data.IsNull() {
		return l.plot.get("data")
	}
	return data
}

// transform tells the scales what kind of data they have, and applies log10 and the like.
func (l *layer) transform(names ...string) {
	for _, name := range names {
		if axis := axisOf(name); axis >= 0 {
			for _, s := range l.plot.axes[axis] {
				s.adopt(l.data.get(name))
			}
		}
		if s := l.plot.scaleOf(name); s != nil && !l.data.get(name).Inherits("AsIs") {
			s.adopt(l.data.get(name))
			l.data.set(name, s.transformed(l.data.get(name)))
		}
	}
}

// placeAll trains the position scales on every layer, and then turns categories into numbers.
func (p *plot) placeAll() {
	for _, isMapping := range []bool{false, true} {
		for _, l := range p.layers {
			for _, name := range l.data.columns.Names {
				if axis := axisOf(name); axis >= 0 {
					l.place(name, axis, isMapping)
				}
			}
		}
	}
}

func (l *layer) place(name string, axis int, isMapping bool) {
	scales, t := l.plot.axes[axis], l.data
	if len(scales) == 1 && isMapping {
		t.put(name, scales[0].position(t.get(name))...)
		return
	} else if len(scales) == 1 {
		scales[0].train(t.get(name))
		return
	}
	column, placed := t.whole(name), make([]float64, t.rows)
	for _, rows := range t.rowsBy("PANEL") {
		s, part := l.plot.axisFor(axis, int(t.cycle("PANEL").At(rows[0]))), frame.Take(l.c, column, rows)
		if !isMapping {
			s.train(part)
			continue
		}
		for k, x := range s.position(part) {
			placed[rows[k]] = x
		}
	}
	if isMapping {
		t.put(name, placed...)
	}
}

// axisFor returns a position scale of a panel, which is numbered from 1.
func (p *plot) axisFor(axis, panel int) *scale {
	return p.axes[axis][p.facets.scaleIndex(axis, panel-1)]
}

// require checks that the columns are there, and drops rows in which one of them fails a test.
func (l *layer) require(t *table, who, names string, isBad func(float64) bool) *table {
	var columns []canvas.Cycle[float64]
	for name := range strings.FieldsSeq(names) {
		if !t.has(name) && !l.has(name) {
			if l.flipped {
				name = mirrored(name)
			}
			panic(value.Errorf("`%s()` requires the following missing aesthetics: %s.", who, name).WithHint("add it in aes(), as in aes(%s = ...)", name))
		} else if t.get(name).IsNumber() && isBad != nil {
			columns = append(columns, t.cycle(name))
		}
	}
	kept := t.filter(func(i int) bool {
		return !slices.ContainsFunc(columns, func(x canvas.Cycle[float64]) bool { return isBad(x.At(i)) })
	})
	if lost := t.rows - kept.rows; lost > 0 && !l.flag("na.rm", false) {
		l.c.Warn("Removed %d row%s containing missing values or values outside the scale range (`%s()`).", lost, format.Plural(lost), who)
	}
	return kept
}

func (l *layer) computeStat() {
	if l.stat.compute == nil || l.data.rows == 0 {
		return
	}
	t := l.require(l.data.flipIf(l.flipped), "stat_"+l.spec.str("stat", ""), l.stat.needs, func(x float64) bool { return !value.IsFinite(x) })
	if l.stat.prepare != nil {
		l.stat.prepare(l, t)
	}
	t = t.each("PANEL", func(panel *table) *table {
		return panel.each("group", func(group *table) *table {
			if out := l.stat.compute(l, group); out != nil {
				return out.inherit(group)
			}
			return nil
		})
	})
	if l.data = t.flipIf(l.flipped); t.rows > 0 {
		l.mapComputed()
	}
}

// arrange gives the shapes their extents, and moves them out of each other's way.
func (l *layer) arrange() {
	if l.data.rows == 0 {
		return
	}
	t := l.require(l.data.flipIf(l.flipped), "geom_"+l.spec.str("geom", ""), l.geom.needs, nil)
	if l.geom.turns {
		t.set("flipped_aes", value.Bool(l.flipped))
	}
	if l.geom.setup != nil {
		t = l.geom.setup(l, t)
	}
	l.data = l.adjust(t).flipIf(l.flipped)
}

func (t *table) asFrame() value.Value {
	return frame.New(value.Items{Values: value.Map(t.columns.Names, t.whole), Names: slices.Clone(t.columns.Names)})
}

// LayerData returns what each layer of a plot draws, as a list of data frames.
func LayerData(c *rt.Call, spec value.Value) value.Value {
	p := build(c, spec)
	panels := vec.Strings(c, vec.Sequence(len(p.facets.panels)))
	return value.ListOf(value.Map(p.layers, func(l *layer) value.Value {
		if l.data.has("PANEL") {
			l.data.set("PANEL", frame.NewFactor(slices.Clone(l.data.whole("PANEL").Ints()), slices.Clone(panels)))
		}
		return l.data.asFrame()
	})...)
}

// CheckLayer raises an error that names a geom or stat that mlr lacks.
func CheckLayer(geom, stat string) {
	if statNamed(stat); geomNamed(geom).draw == nil {
		panic(value.Errorf("mlr does not support the geom \"%s\"", geom))
	}
}
