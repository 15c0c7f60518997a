library(dplyr)
d <- tibble(g = c("a", "b", "a"), h = c(1, 1, 2), x = c(3, 1, 2))
g <- group_by(d, g)
colnames(g)[1] <- "key"
g
group_vars(select(g, id = key, x))
group_vars(summarise(group_by(d, g, h), n = n(), .groups = "keep"))
left_join(d, tibble(g = "a", y = 1:2), "g", multiple = "last")
left_join(d, tibble(g = c("a", "b"), h = 1, y = 1:2), c("g", "h"))
slice_max(tibble(x = c(NA, 1)), x, n = 2, na_rm = TRUE)
mutate(d, y = x * 2, .keep = "unused")
mutate(d, across(h:x, sqrt, .names = "{toupper(.col)}"))
summarise(d, id = cur_group_id(), key = cur_group()$g, across(x, ~ cur_column()), .by = g)
group_by_at(d, vars(g))
library(magrittr)
v <- c(4, 9)
v %<>% sqrt %>% sum
v
d %T>% print %$% sum(x)
m <- tibble(a = c(1, NA, 3), b = c(NA, NA, 69.00000000000001), s = "x")
filter_all(m, all_vars(!is.na(.)))
filter_at(m, vars(a, b), any_vars(is.na(.)))
filter_if(m, is.numeric, ~ .x > 0)
