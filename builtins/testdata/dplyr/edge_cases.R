warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
library(dplyr)
library(tidyr)
library(purrr)
library(tibble)
library(broom)
library(knitr)
d <- tibble(g = c("a", "b", "a"), x = c(1, 2, 3))
lm(x ~ g, d)
d[, "x"] * 2
warns(mean(d[, 2]))
d[2, 2] + 1
as.numeric(d[2, 2])
d[["x"]][2]
sapply(d, class)
colMeans(d[2])
t(d)
apply(d, 1, toString)
d[order(-d$x), ]
d[-1, ]
names(d)[1] <- "G"
d
nrow(d)
as.matrix(d)
transform(d, y = 1)
within(d, y <- 1)
aggregate(x ~ G, d, sum)
data.frame(d, z = 1)
d[4, ] <- list("c", 9)
d
rownames(d)
list(a = d[1, ])
d[d$x > 2, "G"]
d[, -1][[1]]
scale(d[2])[, 1]
cbind(d, d)
is.na(d)
identical(d, d[1:4, ])
g <- group_by(d, G)
g$y <- 1
g
subset(g, x > 1)
head(g, 1)
names(g)[1] <- "H"
g
print(d, n = Inf)
print(as.data.frame(g), digits = 2)
d %>% mutate(k = case_when(x > 2 ~ "hi", is.na(x) ~ NA_character_, TRUE ~ G), f = factor(k), i = if_else(x > 1, 1L, 0L), r = recode(G, "a" = 1, "b" = 2, .default = 0), c = cumsum(x), p = paste(G, x), q = ntile(x, 2))
d %>% group_by(G) %>% filter(n() > 1)
d %>% group_by(G) %>% filter(row_number() == 1)
d %>% group_by(G) %>% summarise(x = list(x))
d %>% group_by(G) %>% arrange(-x) %>% top_n(1, x)
d %>% summarise(r = paste(range(x), collapse = "-"))
d %>% rename("A B" = x) %>% mutate(`C D` = `A B`)
d %>% group_by("G")
d %>% select()
d %>% filter()
d %>% mutate()
d %>% arrange()
d %>% slice(0)
d %>% group_by(G) %>% count(x > 1)
d %>% group_by(G) %>% distinct()
d %>% group_by(G) %>% mutate(G2 = cur_group_id(), m = mean(x)) %>% ungroup()
d %>% filter(G == "z") %>% group_by(G) %>% mutate(m = mean(x))
d %>% filter(G == "z") %>% summarise(m = mean(x), n = n())
d %>% filter(G == "z") %>% count(G)
d %>% mutate(x = NULL, y = 1, y = y + 1)
d %>% group_by(across(everything())) %>% tally()
d %>% mutate(data.frame(u = 1, v = 2))
