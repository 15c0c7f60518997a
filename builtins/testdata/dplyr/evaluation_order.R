library(dplyr)
say <- function(label, result) { cat(label, ""); result }
d <- tibble(g = c(1, 1, 2), a = 1:3, b = 4:6) %>% group_by(g)
mutate(d, across(c(a, b), list(p = ~ say(paste(cur_column(), g[1]), .x), q = ~ say(.x[1], .x + a))))
summarise(d, across(c(a, b), say("once", function(x) say(x[1], sum(x)))))
mutate(d, both = across(c(a, b), ~ say(.x[1], .x)))$both
filter(d, say(a[1], TRUE), say(b[1], b > 4))
slice(d, say(a[1], 1), say(b[1], 1))
set.seed(1)
mutate(rowwise(d), across(c(a, b), ~ .x + runif(1)))
sort(say("x", 1:3), say("decreasing", TRUE))
sapply(say("X", 1:2), say("FUN", sqrt))
dim(poly(say("x", 1:5), say("degree", 2)))
invisible(do(d, p = say("p", 1), q = say("q", 2)))
purrr::reduce(say("x", 1:2), `+`, .init = say("init", 0))
say("left", 1) %>% { c(say("inner", 2), .) }
add_row(tibble(a = 1), a = 2)
