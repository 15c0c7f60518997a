package ggplot2

import (
	"cmp"
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/internal/frame"
	"mlr/builtins/internal/scene"
	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
	"mlr/runtime/vec"
)

// understood lists the parameters that some geom or stat reads, and the cosmetic ones that none needs to.
const understood = " colour fill size linewidth linetype shape alpha stroke label angle hjust vjust fontface family lineheight group weight " +
	"x y xmin xmax ymin ymax xend yend width height na.rm orientation show.legend inherit.aes key_glyph lineend linejoin arrow " +
	"bins binwidth boundary center breaks closed pad binaxis stackdir stackratio dotsize bw adjust kernel n trim scale h contour " +
	"method formula se span level fullrange method.args fun args xlim fun.data fun.min fun.max fun.y fun.ymin fun.ymax fun.args " +
	"distribution dparams line.p coef notch varwidth outliers outlier.colour outlier.fill outlier.shape outlier.size outlier.stroke outlier.alpha " +
	"fatten sides direction parse check_overlap nudge_x nudge_y label.size label.padding type segments interpolate " +
	"curvature ncp radius just staplewidth notchwidth draw_quantiles quantiles quantile.linetype "

// unimplemented lists the parameters that ggplot2 has and mlr lacks.
const unimplemented = " stackgroups binpositions bounds xseq size.unit "

// standardName returns the one spelling of an aesthetic.
func standardName(name string) string {
	return cmp.Or(map[string]string{
		"col": "colour", "pch": "shape", "cex": "size", "lty": "linetype", "lwd": "linewidth", "srt": "angle", "adj": "hjust", "bg": "fill", "fg": "colour",
		"min": "ymin", "max": "ymax",
	}[name], strings.Replace(name, "color", "colour", 1))
}

// parameters returns the named arguments in ..., which must be the only ones.
func parameters(c *rt.Call) (params value.Items) {
	for i := range c.DotCount() {
		if name, v := c.DotExprs().Name(i), c.Dot(i); name != "" && !v.IsMissing() && !v.Inherits("waiver") {
			params.Add(standardName(name), v)
		} else if name == "" && !v.IsMissing() {
			c.Warn("Ignoring an argument without a name")
		}
	}
	return params
}

func checkedData(c *rt.Call, data value.Value) value.Value {
	switch {
	case data.Inherits("uneval"):
		panic(value.Errorf("`data` must be a <data.frame>, not an aesthetic mapping.").WithHint("the data come first: ggplot(data, aes(...))"))
	case data.Inherits("lm"):
		return fortify(c, data)
	case data.IsMatrix() || data.Inherits("table"):
		return c.Do("as.data.frame", data)
	case !data.IsList() && !data.IsNull() && !data.IsFunction() && !data.Inherits("formula"):
		panic(value.Errorf("`data` must be a <data.frame>, or an object coercible by `fortify()`, not a %s.", data.Class()[0]))
	}
	return data
}

// fortify returns the variables of a linear model with its diagnostics.
func fortify(c *rt.Call, model value.Value) value.Value {
	data := c.Do("model.frame", model)
	columns := value.Items{}.Join(data.Items())
	for _, pair := range [][2]string{{".hat", "hatvalues"}, {".cooksd", "cooks.distance"}, {".fitted", "predict"}, {".resid", "residuals"}, {".stdresid", "rstandard"}} {
		if columns.Add(pair[0], c.Do(pair[1], model).Bare()); pair[0] == ".hat" {
			columns.Add(".sigma", c.Do("influence", model).Field("sigma").Bare())
		}
	}
	return frame.NewWith(columns, data.Attr("row.names"))
}

func checkedMapping(mapping value.Value) value.Value {
	if mapping.Inherits("ggplot") {
		panic(value.Errorf("`mapping` must be created by `aes()`.").WithHint("layers are joined with +, not with a pipe"))
	} else if !mapping.IsNull() && !mapping.Inherits("uneval") {
		panic(value.Errorf("`mapping` must be created by `aes()`.").WithHint("a layer's own data needs its name, data = ...; and data that come down a pipe are not given again"))
	}
	return mapping
}

func position(kind string, settings value.Items) value.Value {
	return value.Named("kind", value.Str(kind)).Join(settings).List().WithClass("Position", "gg")
}

// layerSpec is the parts of a layer.
type layerSpec struct {
	geom, stat              string
	mapping, data, position value.Value
	params                  value.Items
}

func (l layerSpec) value(c *rt.Call) value.Value {
	for _, name := range l.params.Names {
		if strings.Contains(unimplemented, " "+name+" ") {
			panic(c.Unsupported("the argument '" + name + "'"))
		} else if !strings.Contains(understood, " "+name+" ") {
			c.Warn("Ignoring unknown parameters: `%s`", name)
		}
	}
	get := func(name string) value.Value {
		v, _ := l.params.Get(name)
		return v
	}
	canvas.NoteFamily(c, get("family"))
	if l.position.Kind() == value.Character && l.position.Len() == 1 {
		l.position = position(l.position.Strings()[0], value.Items{})
	} else if !l.position.Inherits("Position") {
		panic(value.Errorf("`position` must be either a string or a <Position> object."))
	}
	if x, y := get("nudge_x"), get("nudge_y"); !x.IsNull() || !y.IsNull() {
		l.position = position("nudge", value.Named("x", x).With("y", y))
	} else if c.Name() == "geom_jitter" && !c.Has("position") {
		l.position = position("jitter", value.Named("width", get("width")).With("height", get("height")))
	}
	if axis := get("binaxis"); axis.Kind() == value.Character {
		l.params = l.params.With("orientation", axis)
	}
	grammar.CheckLayer(l.geom, l.stat)
	return value.Named("geom", value.Str(l.geom)).With("stat", value.Str(l.stat)).With("position", l.position).
		With("mapping", checkedMapping(l.mapping)).With("data", checkedData(c, l.data)).With("params", l.params.List()).
		With("inherit.aes", get("inherit.aes")).With("show.legend", get("show.legend")).List().WithClass("Layer", "gg")
}

func callLayer(c *rt.Call, geom, stat string) value.Value {
	geom = cmp.Or(map[string]string{"jitter": "point", "count": "point", "histogram": "bar", "freqpoly": "path", "bin_2d": "tile", "bin2d": "tile"}[geom], geom)
	return layerSpec{geom, stat, c.Arg("mapping"), c.Arg("data"), c.Arg("position"), parameters(c)}.value(c)
}

func geomLayer(c *rt.Call) value.Value {
	return callLayer(c, strings.TrimPrefix(c.Name(), "geom_"), strings.ToLower(c.Str("stat")))
}

func statLayer(c *rt.Call) value.Value { return callLayer(c, c.Str("geom"), c.Name()[len("stat_"):]) }

// standalone returns a layer whose data are the given columns, each mapped to the aesthetic of its name.
func standalone(c *rt.Call, geom string, columns, params value.Items) value.Value {
	var mapping value.Items
	rows := 0
	for i, name := range columns.Names {
		mapping.Add(name, quote(value.Sym(name), c.Base))
		rows = max(rows, columns.Values[i].Len())
	}
	recycled := value.Map(columns.Values, func(v value.Value) value.Value {
		if v.Len() != rows && v.Len() != 1 && geom != "blank" {
			panic(value.Errorf("Unequal parameter lengths."))
		}
		return frame.Take(c, v, value.Map(vec.Positions(rows), func(i int) int { return i % max(v.Len(), 1) }))
	})
	params = params.With("inherit.aes", value.False).With("show.legend", value.False)
	data := frame.New(value.Items{Values: recycled, Names: slices.Clone(columns.Names)})
	layer := layerSpec{geom, "identity", aesthetics(mapping), data, value.Str("identity"), params}.value(c)
	return layer.WithField("annotation", value.True)
}

func givenOf(c *rt.Call, names ...string) (given value.Items) {
	for _, name := range names {
		if !c.Opt(name).IsNull() {
			given.Add(name, c.Arg(name))
		}
	}
	return given
}

func referenceLine(c *rt.Call) value.Value {
	geom, columns := strings.TrimPrefix(c.Name(), "geom_"), givenOf(c, "yintercept", "xintercept", "slope", "intercept")
	if geom == "abline" && (columns.Len() > 0 || !c.Has("mapping")) {
		columns = grammar.Merge(value.Named("slope", value.Float(1)).With("intercept", value.Float(0)), columns)
	}
	if columns.Len() > 0 {
		return standalone(c, geom, columns, parameters(c))
	}
	return layerSpec{geom, "identity", c.Arg("mapping"), c.Arg("data"), value.Str("identity"), parameters(c).With("inherit.aes", value.False)}.value(c)
}

func annotate(c *rt.Call) value.Value {
	columns, all := givenOf(c, "x", "y", "xmin", "xmax", "ymin", "ymax", "xend", "yend"), parameters(c)
	var params value.Items
	for i, name := range all.Names {
		if v := all.Values[i]; v.IsAtomic() && v.Len() > 1 || strings.HasSuffix(name, "intercept") || name == "slope" {
			columns.Add(name, c.Do("I", v))
		} else {
			params.Add(name, v)
		}
	}
	return standalone(c, c.Str("geom"), columns, params)
}

func expandLimits(c *rt.Call) value.Value {
	return standalone(c, "blank", parameters(c), value.Items{})
}

func annotateCustom(c *rt.Call) value.Value {
	grob := checkedGrob(c.Arg("grob")).Share()
	custom := grammar.Custom(func(c *rt.Call, page *scene.Page, area scene.Rect) {
		draw(c, grob, func() (*scene.Page, scene.Rect) { return page, area })
	})
	layer := standalone(c, "custom", value.Named("group", value.Int(1)), value.Items{})
	edges := value.Floats(value.Map([]string{"xmin", "xmax", "ymin", "ymax"}, c.Float))
	return layer.WithField("params", layer.Field("params").WithField("edges", edges).WithField("draw", value.Wrap(&custom)))
}
