package grammar

import (
	"strconv"
	"strings"

	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// styleAll maps the aesthetics other than position, and fills in constants and defaults.
func (p *plot) styleAll() {
	p.forEachStyle(func(l *layer, name string, s *scale) {
		if s.train(l.data.get(name)); s.isDiscrete {
			l.levels[name] = vec.Strings(p.c, p.c.Do("unique", l.data.get(name)))
		} else {
			l.levels[name] = nil
		}
	})
	p.forEachStyle(func(l *layer, name string, s *scale) { l.data.set(name, s.style(l.data.get(name))) })
	for _, l := range p.layers {
		l.finish(l.data)
	}
}

func (p *plot) forEachStyle(f func(l *layer, name string, s *scale)) {
	for _, l := range p.layers {
		if l.geom.isLine && !l.data.has("linewidth") && l.data.has("size") { // as ggplot2 had it before version 3.4
			l.data.set("linewidth", l.data.get("size"))
		}
		for _, name := range l.data.columns.Names {
			if s := p.scaleOf(name); s != nil && axisOf(name) < 0 && !l.data.get(name).Inherits("AsIs") {
				s.adopt(l.data.get(name))
				f(l, name, s)
			}
		}
	}
}

// styleNames lists the aesthetics that may be constants of a layer.
const styleNames = "colour fill size linewidth linetype shape alpha stroke label angle hjust vjust fontface"

// finish adds the layer's constant aesthetics, and the geom's defaults.
func (l *layer) finish(t *table) {
	for name := range strings.FieldsSeq(styleNames) {
		v := l.get(name)
		if name == "linewidth" && l.geom.isLine && v.IsNull() {
			v = l.get("size")
		}
		if !v.IsNull() && t.rows > 0 && (t == l.data || v.Len() == 1) {
			t.set(name, l.checked(name, v, t.rows))
		}
	}
	chosen := rt.State[geomDefaults](l.c.Interp).byGeom[l.spec.str("geom", "")]
	for i, name := range chosen.Names {
		t.ensure(name, l.checked(name, chosen.Values[i], 1))
	}
	for pair := range strings.FieldsSeq(l.geom.defaults) {
		name, text, _ := strings.Cut(pair, "=")
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			t.ensure(name, value.Float(x))
		} else if text == "NA" {
			t.ensure(name, value.NA)
		} else {
			t.ensure(name, value.Str(text))
		}
	}
	t.ensure("alpha", value.NA)
	l.mapScaled(t)
}

// mapScaled evaluates the aesthetics that refer to the finished styles.
func (l *layer) mapScaled(t *table) {
	for i, mapped := range l.mapping.Values {
		if expr := Quoted(mapped); expr.Callee() == "after_scale" && t.rows > 0 {
			name := l.mapping.Names[i]
			columns := t.asFrame().Items().With("color", t.whole("colour"))
			t.set(name, l.checked(name, evaluateIn(l.c, mapped, expr, columns), t.rows))
		}
	}
}

// geomDefaults is the session state that holds the styles chosen for each kind of geom.
type geomDefaults struct{ byGeom map[string]value.Items }

// SetGeomDefaults changes the default styles of a geom, or with none restores them.
func SetGeomDefaults(in *rt.Interp, geom string, styles value.Items) {
	state := rt.State[geomDefaults](in)
	if state.byGeom == nil {
		state.byGeom = map[string]value.Items{}
	}
	if styles.Len() > 0 {
		styles = Merge(state.byGeom[geom], styles)
	}
	state.byGeom[geom] = styles
}
