# Columns that an expression reaches other than as an argument, beside globals of the same names.
library(dplyr, warn.conflicts = FALSE)
library(stringr)
car <- "global"
x <- 100
d <- tibble(car = c("a", "b", "c"), x = c(3, 1, 2), y = c(1, 2, 4), g = c(1, 1, 2))
mutate(d, label = str_glue("{car}-{x}"))
mutate(d, label = glue::glue("{car}"), .by = g)$label[2:3]
mutate(d, p = ecdf(x)(y))$p
summarise(d, total = (function() sum(x))(), first = sapply(1, function(i, v = x) v[i]))
summarise(d, slope = coef(lm(as.formula("y ~ x")))[[2]])
summarise(d, most = base::get("x")[1])
sapply(str_glue("n{1:2}"), nchar)
placed <- function(data, among, at) mutate(data, p = ecdf({{ among }})({{ at }}), .keep = "used")
placed(d, x, y)
summarise(d, middle = quantile(x, 0.5), .by = g)$middle
mutate(d, middle = quantile(x, 0.5))$middle
mutate(d, code = c(a = 1, b = 2, c = 3)[car], .by = g)$code
reframe(d, ends = quantile(x, 0:1), .by = g)$ends
suppressMessages(add_count(mutate(d, n = 9), g))
summarise(as.data.frame(d), middle = quantile(x, 0.5))$middle
as.data.frame(summarise(d, middle = quantile(x, 0.5)))$middle
