# The text of numbered rows is kept between calls, and must follow each change.
d <- data.frame(a = 1:3)
r <- rownames(d)
r[1] <- "x"
rownames(d)
e <- d[c(3, 1), , drop = FALSE]
rownames(e)
rownames(e)[1] <- "k"
rownames(e)
attr(d, "row.names")[2] <- 9L
rownames(d)
dimnames(d[0, , drop = FALSE])
