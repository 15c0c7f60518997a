library(dplyr)
d <- tibble(g = c("b", "a", "b", "B", NA, "a"), k = factor(c("u", "v", "u", "u", "v", "v"), c("u", "v", "w")), x = c(1.5, 2, NA, 4, 5, 2), n = 1:6)
d
f <- function(data, by, v) data %>% group_by({{ by }}) %>% summarise("{{ v }}_sum" := sum({{ v }}))
f(d, k, n)
h <- function(data, v) { q <- enquo(v); mutate(data, y = !!q + 1) }
h(d, n * 2)
col <- "x"
summarise(d, s = max(.data[[col]], na.rm = TRUE), !!col := 1)
group_by(d, !!!syms(c("g", "k"))) %>% group_vars()
x <- 4
filter(d, x == .env$x)
filter(d, x == !!x)
filter(d, !!sym(col) > 4)
summarise(d, s = length(get(col)))
1:3 %>% sum
1:3 %>% { . * 2 }
4 %>% seq(1, .)
d %>% .$n
d %>% .[1, ]
1:3 %>% (function(v) v + 1)
(. %>% sum %>% sqrt)(1:3)
1:3 %>% c(length(.))
4 %>% base::sqrt()
invisible(1) %>% invisible()
