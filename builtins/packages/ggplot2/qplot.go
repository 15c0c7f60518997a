package ggplot2

import (
	"slices"
	"strings"

	"mlr/builtins/graphics/canvas"
	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// quickArguments splits the arguments of qplot into aesthetics to map, and parameters.
func quickArguments(c *rt.Call) (mapping, params value.Items) {
	all := quotedArguments(c)
	for i, name := range all.Names {
		expr := grammar.Quoted(all.Values[i])
		isAesthetic := strings.Contains(" x y colour fill size shape alpha linetype linewidth group weight label sample xmin xmax ymin ymax xend yend z ", " "+name+" ")
		if isAesthetic && (expr.Callee() != "I" || name == "x" || name == "y") {
			mapping.Add(name, all.Values[i])
		} else if env := rt.AsEnv(all.Values[i].Attr(".Environment")); env != nil {
			params.Add(name, c.Eval(expr, env).Share())
		} else {
			params.Add(name, expr)
		}
	}
	return mapping, params
}

func qplot(c *rt.Call) value.Value {
	mapping, params := quickArguments(c)
	if y, ok := mapping.Get("y"); ok && !c.Has("x") {
		mapping.Add("x", quote(value.CallOf("seq_along", grammar.Quoted(y)), canvas.FormulaEnv(c, y, value.Null)))
	}
	plot := newPlot(c, c.Opt("data"), aesthetics(mapping))
	with := func(name string, args value.Items) { plot = add(c, plot, c.DoWith("ggplot2::"+name, args)) }
	for _, geom := range c.Strings("geom") {
		if geom == "auto" {
			if geom = "point"; slices.Contains(mapping.Names, "sample") {
				geom = "qq"
			} else if x, ok := mapping.Get("x"); ok && !c.Has("y") {
				geom = "histogram"
				if v := grammar.Evaluate(c, x, c.Opt("data")); !v.IsNumber() || v.IsFactor() || v.Kind() == value.Logical {
					geom = "bar"
				}
			}
		}
		with("geom_"+geom, params)
	}
	if facets := c.Arg("facets"); facets.Len() == 2 {
		with("facet_wrap", value.Of(facets))
	} else if !facets.IsNull() {
		with("facet_grid", value.Of(facets).With("margins", c.Arg("margins")))
	}
	for _, axis := range []string{"x", "y"} {
		scale := "scale_" + axis + "_continuous"
		if strings.Contains(c.Str("log"), axis) {
			scale = "scale_" + axis + "_log10"
		}
		if c.Has(axis+"lim") || strings.HasSuffix(scale, "10") {
			with(scale, value.Named("limits", c.Arg(axis+"lim")))
		}
		if c.Has(axis + "lab") {
			with("labs", value.Named(axis, c.Arg(axis+"lab")))
		}
	}
	with("labs", value.Named("title", c.Arg("main")))
	with("theme", value.Named("aspect.ratio", c.Arg("asp")))
	return remember(c, plot)
}
