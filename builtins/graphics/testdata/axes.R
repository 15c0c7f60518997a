library(ggplot2)
library(grid)
p <- ggplot(mtcars, aes(wt, mpg))
at <- function(row, column) viewport(layout.pos.row = row, layout.pos.col = column)
grid.newpage()
pushViewport(viewport(layout = grid.layout(2, 2)))
print(p + geom_point() + scale_y_continuous(sec.axis = sec_axis(~ . * 0.425, name = "km/l")) + scale_x_continuous(sec.axis = dup_axis()), vp = at(1, 1))
print(p + geom_point() + geom_abline(intercept = 37, slope = -5) + coord_trans(x = "log10", y = "log10"), vp = at(1, 2))
print(p + geom_point() + facet_grid(am ~ vs, margins = TRUE), vp = at(2, 1:2))
gridExtra::grid.arrange(
  p + geom_violin(aes(factor(am)), draw_quantiles = c(0.25, 0.75)) + geom_boxplot(aes(factor(am)), width = 0.2, staplewidth = 1),
  p + geom_point(aes(colour = hp)) + scale_colour_steps() + annotate("curve", x = 5, y = 30, xend = 3, yend = 22, arrow = arrow()),
  p + geom_density_2d_filled(n = 12, bins = 4, show.legend = FALSE) + stat_summary_bin(fun = mean, bins = 4, geom = "point", colour = "red"),
  p + geom_point(aes(y = disp)) + annotation_logticks(sides = "l") +
    scale_y_log10(breaks = scales::trans_breaks("log10", function(x) 10^x), labels = scales::trans_format("log10", scales::math_format(10^.x)))
)
print(cowplot::plot_grid(p + layer("point", "identity", position = "identity"), gridExtra::tableGrob(head(cars, 3)), labels = "AUTO"))
