suppressMessages(library(dplyr))
set.seed(22)
d <- data.frame(g = sample(500, 5e5, TRUE), h = sample(letters, 5e5, TRUE), x = rnorm(5e5))
d %>% filter(x > -2) %>% group_by(g, h) %>% mutate(z = x - mean(x)) %>% summarise(s = sd(z), n = n(), .groups = "drop") %>% arrange(desc(s)) %>% head(3)
