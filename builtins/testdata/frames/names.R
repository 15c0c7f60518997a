fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
d <- data.frame(id = 1:4, x = c(1.5, NA, 3.25, 10), s = c("a", "bb", NA, "a"), f = factor(c("u", "v", "u", NA)))
d
dim(d)
dimnames(d)
nrow(d)
colnames(d)
rownames(d) <- c("a", "b", "c", "d")
colnames(d)[1] <- "ID"
d
row.names(d)
d[c("b", "zz"), ]
fails(rownames(d) <- c(1, 1, 2, 3))
fails(rownames(d) <- 1:2)
rownames(d) <- NULL
colnames(d)[1] <- "id"
attributes(d)
dput(d[2:3, 1:2])
dput(head(d[1], 3))
