money <- structure(c(1, 1, 2), class = "money")
rep(money, 2)
unique(money)
rep(factor("a"), 2)
d <- data.frame(a = 1:2)
d$b <- 3
names(attributes(d))
pmin(data.frame(a = 1:3, b = 3:1), data.frame(a = c(2, 2, 2), b = 2))
counts <- table(g = c("a", "b"))
attr(counts, "note") <- "unseen"
counts
names(counts) <- c("A", "B")
counts
formatC(c("a", "bbb"))
summary(list(1, "a"))
Reduce(`+`, numeric(), accumulate = TRUE)
rle(c(a = 1, b = 1))
all.equal(c(a = 1, b = 2), 1)
all.equal(NULL, 1)
as.matrix(structure(data.frame(x = 1:3), note = "n"))
days <- as.Date("2020-01-01") + 0:2
tryCatch(days[[1]] <- days[2:3], error = conditionMessage)
