library(dplyr)
d <- tibble(g = c("b", "a", "b", "B", NA, "a"), k = factor(c("u", "v", "u", "u", "v", "v"), c("u", "v", "w")), x = c(1.5, 2, NA, 4, 5, 2), n = 1:6)
d
G <- group_by(d, g)
G
m <- head(mtcars[1:4])
e <- tibble(g = c("a", "c", NA), y = 1:3, x = 0)
glimpse(d)
glimpse(G)
as.data.frame(G)
d[, 3]
d[2, 3, drop = TRUE]
d[[3]]
d[d$n > 4, ]
head(d, 2)
tail(d, 1)
cbind(d[1:2, ], z = 1)
rbind(d[1, ], d[2, ])
summary(d[3])
d$x[2] <- 9
d[1, "n"] <- 0L
d$z <- 1
d
str(d)
merge(d, e, "g")
split(d[3], d$k)$v
unique(d[2])
na.omit(d)
subset(d, n > 5)
table(d[1:2])
tribble(~a, ~b, 1, "x", 2, "y")
as_tibble(m, rownames = "car")
as_tibble(cbind(a = 1:2, b = 3:4))
as_tibble(list(a = 1:2, b = 1))
as_tibble(table(k = d$k))
tibble(1:2, y = 3)
