package ggplot2

import (
	"strings"

	"mlr/builtins/packages/ggplot2/grammar"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

const layerFormals = "mapping = NULL, data = NULL, "

var geoms = []rt.Builtin{
	{
		Name: "geom_point", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws a point for each row.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_point()",
	},
	{
		Name: "geom_jitter", Formals: layerFormals + `stat = "identity", position = "jitter", ...`, Fn: geomLayer,
		Help: "Draws points moved a little at random.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_jitter(width = 0.1)",
	},
	{
		Name: "geom_count", Formals: layerFormals + `stat = "sum", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws points whose area is the number of rows at each place.", Example: "library(ggplot2); ggplot(mtcars, aes(cyl, gear)) + geom_count()",
	},
	{
		Name: "geom_line", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Joins points from left to right.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_line()",
	},
	{
		Name: "geom_path", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Joins points in the order of the rows.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_path()",
	},
	{
		Name: "geom_step", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Joins points by stairs.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_step()",
	},
	{
		Name: "geom_segment", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws straight lines or arrows.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_segment(aes(xend = wt, yend = 10))",
	},
	{
		Name: "geom_curve", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws curved lines or arrows.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_curve(aes(xend = 3, yend = 10))",
	},
	{
		Name: "geom_spoke", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws lines of a given angle and length.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_spoke(aes(angle = cyl), radius = 1)",
	},
	{
		Name: "annotation_logticks", Formals: `base = 10, sides = "bl", ...`, Unsupported: "base",
		Help: "Marks the edges of a panel with logarithmic ticks.", Example: withPlot + `p + scale_x_log10() + annotation_logticks(sides = "b")`,
		Fn: func(c *rt.Call) value.Value {
			return standalone(c, "logticks", value.Named("group", value.Int(1)), parameters(c).With("sides", c.Arg("sides")))
		},
	},
	{
		Name: "geom_density_2d_filled", Aliases: "geom_density2d_filled", Formals: layerFormals + `stat = "density_2d_filled", position = "identity", ...`, Fn: geomLayer,
		Help: "Fills the bands of a density estimate.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_density_2d_filled(n = 20)",
	},
	{
		Name: "geom_rug", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Marks each value along the edges of the panel.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_rug()",
	},
	{
		Name: "geom_bar", Formals: layerFormals + `stat = "count", position = "stack", ...`, Fn: geomLayer,
		Help: "Draws a bar for the count of each category.", Example: "library(ggplot2); ggplot(mtcars, aes(factor(cyl))) + geom_bar()",
	},
	{
		Name: "geom_col", Formals: layerFormals + `stat = "identity", position = "stack", ...`, Fn: geomLayer,
		Help: "Draws bars of given heights.", Example: "library(ggplot2); ggplot(women, aes(height, weight)) + geom_col()",
	},
	{
		Name: "geom_histogram", Formals: layerFormals + `stat = "bin", position = "stack", ...`, Fn: geomLayer,
		Help: "Draws a histogram.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + geom_histogram(bins = 8)",
	},
	{
		Name: "geom_freqpoly", Formals: layerFormals + `stat = "bin", position = "identity", ...`, Fn: geomLayer,
		Help: "Joins the counts in bins with a line.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + geom_freqpoly(bins = 8)",
	},
	{
		Name: "geom_dotplot", Formals: layerFormals + `position = "identity", ..., stat = "bindot"`, Fn: geomLayer,
		Help: "Stacks a dot for each value.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + geom_dotplot(binwidth = 1)",
	},
	{
		Name: "geom_density", Formals: layerFormals + `stat = "density", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws a kernel density estimate.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + geom_density()",
	},
	{
		Name: "geom_area", Formals: layerFormals + `stat = "align", position = "stack", ...`, Fn: geomLayer,
		Help: "Fills the area under a line.", Example: "library(ggplot2); ggplot(women, aes(height, weight)) + geom_area()",
	},
	{
		Name: "geom_ribbon", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Fills between a lower and an upper line.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_ribbon(aes(ymin = mpg - 1, ymax = mpg + 1))",
	},
	{
		Name: "geom_smooth", Formals: layerFormals + `stat = "smooth", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws a fitted curve with its confidence band.", Example: `library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_smooth(method = "lm", formula = y ~ x)`,
	},
	{
		Name: "geom_function", Formals: layerFormals + `stat = "function", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws a function.", Example: "library(ggplot2); ggplot() + xlim(-3, 3) + geom_function(fun = dnorm)",
	},
	{
		Name: "geom_boxplot", Formals: layerFormals + `stat = "boxplot", position = "dodge2", ...`, Fn: geomLayer,
		Help: "Draws a box and whiskers for each group.", Example: "library(ggplot2); ggplot(iris, aes(Species, Sepal.Width)) + geom_boxplot()",
	},
	{
		Name: "geom_violin", Formals: layerFormals + `stat = "ydensity", position = "dodge", ...`, Fn: geomLayer,
		Help: "Draws a mirrored density for each group.", Example: "library(ggplot2); ggplot(iris, aes(Species, Sepal.Width)) + geom_violin()",
	},
	{
		Name: "geom_errorbar", Aliases: "geom_errorbarh geom_linerange geom_pointrange geom_crossbar", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws intervals: with caps, plain, with a point, or as a box.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_errorbar(aes(ymin = mpg - 1, ymax = mpg + 1))",
	},
	{
		Name: "geom_rect", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws rectangles from their edges.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_rect(aes(xmin = wt, xmax = wt + 0.1, ymin = 0, ymax = mpg))",
	},
	{
		Name: "geom_tile", Aliases: "geom_raster", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws rectangles round their centres.", Example: "library(ggplot2); ggplot(mtcars, aes(cyl, gear, fill = mpg)) + geom_tile()",
	},
	{
		Name: "geom_bin_2d", Aliases: "geom_bin2d", Formals: layerFormals + `stat = "bin_2d", position = "identity", ...`, Fn: geomLayer,
		Help: "Colours rectangles by the number of points in them.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_bin_2d(bins = 8)",
	},
	{
		Name: "geom_hex", Formals: layerFormals + `stat = "binhex", position = "identity", ...`, Fn: geomLayer,
		Help: "Colours hexagons by the number of points in them.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_hex(bins = 8)",
	},
	{
		Name: "geom_contour", Formals: layerFormals + `stat = "contour", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws the level curves of heights on a grid.", Example: "library(ggplot2); ggplot(expand.grid(a = 1:9, b = 1:9), aes(a, b, z = a * b)) + geom_contour()",
	},
	{
		Name: "geom_density_2d", Aliases: "geom_density2d", Formals: layerFormals + `stat = "density_2d", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws the level curves of a density estimate.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_density_2d()",
	},
	{
		Name: "geom_contour_filled", Formals: layerFormals + `stat = "contour_filled", position = "identity", ...`, Fn: geomLayer,
		Help: "Fills the bands between level curves.", Example: "library(ggplot2); ggplot(expand.grid(a = 1:9, b = 1:9), aes(a, b, z = a * b)) + geom_contour_filled()",
	},
	{
		Name: "geom_polygon", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Fills the shape that each group outlines.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_polygon()",
	},
	{
		Name: "geom_text", Aliases: "geom_label", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Writes a label for each row, bare or in a box.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_text(aes(label = cyl))",
	},
	{
		Name: "geom_blank", Formals: layerFormals + `stat = "identity", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws nothing, but widens the scales.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_blank()",
	},
	{
		Name: "geom_hline", Aliases: "geom_vline geom_abline", Formals: layerFormals + "..., yintercept, xintercept, slope, intercept", Fn: referenceLine,
		Help: "Draws level, upright or sloping lines right across the panel.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_hline(yintercept = 20)",
	},
	{
		Name: "layer", Formals: `geom = NULL, stat = NULL, data = NULL, mapping = NULL, position = NULL, params = list(), inherit.aes = TRUE, check.aes = TRUE, check.param = TRUE, show.legend = NA`,
		Help: "Makes a layer from the names of its parts.", Example: `library(ggplot2); ggplot(cars, aes(speed, dist)) + layer("point", "identity", position = "identity")`,
		Fn: func(c *rt.Call) value.Value {
			params := c.Arg("params").Items()
			params.Names = value.Map(params.Names, standardName)
			return layerSpec{c.Str("geom"), c.Str("stat"), c.Arg("mapping"), c.Arg("data"), c.Arg("position"), params.Join(givenOf(c, "inherit.aes", "show.legend"))}.value(c)
		},
	},
	{
		Name: "annotate", Formals: "geom, x = NULL, y = NULL, xmin = NULL, xmax = NULL, ymin = NULL, ymax = NULL, xend = NULL, yend = NULL, ...", Fn: annotate,
		Help: "Adds shapes or text at given places, apart from the data.", Example: `library(ggplot2); ggplot() + annotate("text", 1, 1, label = "here")`,
	},
	{
		Name: "expand_limits", Formals: "...", Fn: expandLimits,
		Help: "Widens the scales to include some values.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + expand_limits(y = 0)",
	},
	{
		Name: "geom_quantile", Formals: layerFormals + `stat = "quantile", position = "identity", ...`, Fn: geomLayer,
		Help: "Draws the lines of quantile regressions.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + geom_quantile()",
	},
	{
		Name: "annotation_custom", Formals: "grob, xmin = -Inf, xmax = Inf, ymin = -Inf, ymax = Inf", Fn: annotateCustom,
		Help: "Puts a table, text or another plot inside the panel.", Example: withPlot + "p + annotation_custom(ggplotGrob(p), 4, 5.5, 25, 35)",
	},
	{
		Name: "update_geom_defaults", Formals: "geom, new", Flags: rt.Invisible,
		Help: "Changes the default styles of a kind of geom.", Example: `ggplot2::update_geom_defaults("point", list(size = 3))`,
		Fn: func(c *rt.Call) value.Value {
			styles := c.Arg("new").Share().Items()
			if len(styles.Names) < styles.Len() {
				panic(value.Errorf("`new` must name each style."))
			}
			grammar.SetGeomDefaults(c.Interp, strings.ToLower(c.Str("geom")), value.Items{Values: styles.Values, Names: value.Map(styles.Names, standardName)})
			return value.Null
		},
	},
}
