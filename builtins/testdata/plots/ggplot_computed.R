library(ggplot2)
boxes <- ggplot(mpg, aes(drv, hwy, colour = drv)) + geom_boxplot(aes(fill = after_scale(alpha(colour, 0.4))))
layer_data(boxes)$fill
p <- ggplot(cars, aes(speed, dist))
lines <- layer_data(p + geom_quantile(formula = y ~ x))
round(tapply(lines$y, lines$quantile, max), 2)
nrow(layer_data(p + stat_unique()))
update_geom_defaults("point", list(size = 3))
layer_data(p + geom_point())$size[1]
layer_data(ggplot(data.frame(x = 1, p = 0.975), aes(x, p)) + geom_point() + scale_y_continuous(transform = "probit"))$y
boxes
p + geom_point() + geom_quantile() + annotation_custom(gridExtra::tableGrob(head(cars, 3), theme = gridExtra::ttheme_minimal(9)), 5, 12, 70, 120)
ggplot(mtcars, aes(wt, mpg, colour = hp)) + geom_point() + scale_colour_binned() + facet_grid(~ cyl, labeller = label_bquote(cols = alpha == .(cyl)))
layer_data(p + geom_point() + scale_y_continuous(transform = scales::new_transform("square", function(x) x^2, sqrt)))$y[1:2]
layer_data(p + geom_point() + scale_y_continuous(transform = scales::log_trans(4)))$y[1]
# Captured arguments keep their own environment, through any number of functions.
inner <- function(column) ggplot(cars, aes(speed, !!enquo(column))) + geom_point()
outer <- function(column) { k <- 0; inner({{ column }}) }
k <- 10
layer_data(outer(dist * k))$y[1]
aes(!!!list(x = quote(a), colour = quote(b)))
