m <- matrix(1:4, 2)
colnames(m) <- sapply(c("a", "b"), toupper)
colnames(m)
m
m[1, ]
colSums(m)
names(as.data.frame(m))
sapply(colnames(m), function(name) sum(m[, name]))
unique(tapply(c(1, 2, 1), c("a", "b", "c"), mean))

d <- data.frame(g = c("a", "b", "a"))
d$z <- scale(c(1, 5, 2))
xtabs(z ~ g, d)
knitr::kable(d, digits = 1)
