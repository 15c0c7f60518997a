x <- c(1.5, 2.5, 3.5)
x[TRUE]
letters[1:3][1 > 0]
keep <- function(v, all) v[all]
for (i in 1:50) kept <- keep(x, TRUE)
kept
sapply(list(1:2, 3:4), `[`, TRUE)
