fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
d <- data.frame(id = 1:4, x = c(1.5, NA, 3.25, 10), s = c("a", "bb", NA, "a"), f = factor(c("u", "v", "u", NA)))
d
d[2, ]
d[c(1, 1, NA, 9), ]
d[-1, "x"]
d[, 2]
d[2]
d[c("x", "x")]
d[d$x > 2, c(1, 3)]
d["2", ]
d[, "x", drop = FALSE]
d[1, , drop = TRUE]
d[1, "zz"]
d[TRUE, c(TRUE, FALSE)]
d[]
d[[2]]
d[["f"]]
d[[2, 3]]
d[2, "f"]
d[cbind(1:2, 1:2)]
d[is.na(d)]
d$i
d[9, 1]
d[1][2:3, ]
d[-(1:3)][, ]
fails(d[, "zz"])
fails(d[9])
fails(d[[9]])
fails(d[c(1, NA)])
head(d, 2)
tail(d, 2)
head(d, -3)
tail(d, -3)
head(d, c(2, 2))
head(d, 0)
