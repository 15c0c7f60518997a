suppressPackageStartupMessages(library(dplyr))
parts <- head(mtcars, 3)[1:2] %>% group_split(cyl)
parts
parts[2]
length(parts); parts[[1]]; sapply(parts, nrow); bind_rows(parts)
nest_by(mtcars, cyl)
group_nest(iris, Species) %>% tidyr::unnest(data) %>% dim()
group_nest(iris, Species) %>% filter(Species != "setosa") %>% mutate(n = sapply(data, nrow))
mtcars %>% nest_by(cyl) %>% mutate(fit = list(lm(mpg ~ wt, data))) %>% summarise(r2 = summary(fit)$r.squared)
by_am <- group_by(mtcars, am)
group_indices(by_am); is_grouped_df(by_am)
group_walk(by_am, ~ print(nrow(.x)))
summarise(by_am, columns = ncol(cur_data()))
