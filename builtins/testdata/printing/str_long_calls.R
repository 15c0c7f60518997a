str(quote(lm(formula = mpg ~ wt + hp + qsec + drat + disp + gear + carb + am + vs, data = mtcars, subset = cyl > 4)))
str(as.call(c(quote(f), as.list(1:80 + 0))))
str(quote(if (a) { b } else c))
dots <- function(x, ...) match.call(expand.dots = FALSE)$...
dots(1, b = 3)
