package ggplot2

import (
	rt "mlr/runtime"
)

var stats = []rt.Builtin{
	{
		Name: "stat_identity", Aliases: "stat_unique", Formals: layerFormals + `geom = "point", position = "identity", ...`, Fn: statLayer,
		Help: "Leaves the data as they are, or drops repeated rows.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_identity()",
	},
	{
		Name: "stat_count", Formals: layerFormals + `geom = "bar", position = "stack", ...`, Fn: statLayer,
		Help: "Counts the rows at each position.", Example: "library(ggplot2); ggplot(mtcars, aes(cyl)) + stat_count()",
	},
	{
		Name: "stat_bin", Formals: layerFormals + `geom = "bar", position = "stack", ...`, Fn: statLayer,
		Help: "Counts the rows in bins.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + stat_bin(bins = 8)",
	},
	{
		Name: "stat_density", Formals: layerFormals + `geom = "area", position = "stack", ...`, Fn: statLayer,
		Help: "Estimates a density.", Example: `library(ggplot2); ggplot(mtcars, aes(mpg)) + stat_density(geom = "line")`,
	},
	{
		Name: "stat_ecdf", Formals: layerFormals + `geom = "step", position = "identity", ...`, Fn: statLayer,
		Help: "Draws the empirical distribution function.", Example: "library(ggplot2); ggplot(mtcars, aes(mpg)) + stat_ecdf()",
	},
	{
		Name: "stat_smooth", Formals: layerFormals + `geom = "smooth", position = "identity", ...`, Fn: statLayer,
		Help: "Fits a curve.", Example: `library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_smooth(method = "lm", formula = y ~ x)`,
	},
	{
		Name: "stat_function", Formals: layerFormals + `geom = "function", position = "identity", ...`, Fn: statLayer,
		Help: "Evaluates a function across the panel.", Example: "library(ggplot2); ggplot() + xlim(-3, 3) + stat_function(fun = dnorm)",
	},
	{
		Name: "stat_summary", Aliases: "stat_summary_bin", Formals: layerFormals + `geom = "pointrange", position = "identity", ...`, Fn: statLayer,
		Help: "Summarises y at each x, or in bins of x.", Example: `library(ggplot2); ggplot(mtcars, aes(cyl, mpg)) + stat_summary(fun = mean, geom = "point")`,
	},
	{
		Name: "stat_boxplot", Formals: layerFormals + `geom = "boxplot", position = "dodge2", ...`, Fn: statLayer,
		Help: "Finds the quartiles and whiskers of each group.", Example: `library(ggplot2); ggplot(iris, aes(Species, Sepal.Width)) + stat_boxplot(geom = "errorbar")`,
	},
	{
		Name: "stat_qq", Aliases: "geom_qq", Formals: layerFormals + `geom = "point", position = "identity", ...`, Fn: statLayer,
		Help: "Draws a sample against the quantiles of a distribution.", Example: "library(ggplot2); ggplot(mtcars, aes(sample = mpg)) + stat_qq()",
	},
	{
		Name: "stat_qq_line", Aliases: "geom_qq_line", Formals: layerFormals + `geom = "path", position = "identity", ...`, Fn: statLayer,
		Help: "Draws the line through the quartiles of a quantile plot.", Example: "library(ggplot2); ggplot(mtcars, aes(sample = mpg)) + stat_qq_line()",
	},
	{
		Name: "stat_sum", Formals: layerFormals + `geom = "point", position = "identity", ...`, Fn: statLayer,
		Help: "Counts the rows at each place.", Example: "library(ggplot2); ggplot(mtcars, aes(cyl, gear)) + stat_sum()",
	},
	{
		Name: "stat_bin_2d", Aliases: "stat_bin2d", Formals: layerFormals + `geom = "tile", position = "identity", ...`, Fn: statLayer,
		Help: "Counts the rows in rectangles.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_bin_2d(bins = 8)",
	},
	{
		Name: "stat_ellipse", Formals: layerFormals + `geom = "path", position = "identity", ...`, Fn: statLayer,
		Help: "Draws an ellipse that holds most of each group.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_ellipse()",
	},
	{
		Name: "stat_contour", Aliases: "stat_density_2d stat_density2d", Formals: layerFormals + `geom = "contour", position = "identity", ...`, Fn: statLayer,
		Help: "Finds level curves, of heights or of a density estimate.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_density_2d()",
	},
	{
		Name: "stat_quantile", Formals: layerFormals + `geom = "quantile", position = "identity", ...`, Fn: statLayer,
		Help: "Fits quantile regressions.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_quantile(quantiles = 0.5)",
	},
	{
		Name: "stat_bin_hex", Aliases: "stat_binhex", Formals: layerFormals + `geom = "hex", position = "identity", ...`, Fn: statLayer,
		Help: "Counts the rows in hexagons.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_bin_hex(bins = 8)",
	},
	{
		Name: "stat_ydensity", Formals: layerFormals + `geom = "violin", position = "dodge", ...`, Fn: statLayer,
		Help: "Estimates a density for each group, to mirror.", Example: "library(ggplot2); ggplot(iris, aes(Species, Sepal.Width)) + stat_ydensity()",
	},
	{
		Name: "stat_contour_filled", Aliases: "stat_density_2d_filled stat_density2d_filled", Formals: layerFormals + `geom = "contour_filled", position = "identity", ...`, Fn: statLayer,
		Help: "Finds the bands between level curves.", Example: "library(ggplot2); ggplot(mtcars, aes(wt, mpg)) + stat_density_2d_filled(n = 20)",
	},
}
