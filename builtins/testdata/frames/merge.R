fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
d <- data.frame(id = 1:4, x = c(1.5, NA, 3.25, 10), s = c("a", "bb", NA, "a"), f = factor(c("u", "v", "u", NA)))
d
a <- data.frame(k = c(3, 1, 2, 1, 10), u = 1:5, w = 0)
b <- data.frame(k = c(1, 1, 4, 10, 2), v = 6:10, w = 0)
merge(a, b)
merge(a, b, by = "k")
merge(a, b, by = "k", all = TRUE)
merge(a, b, "k", all.x = TRUE, sort = FALSE)
merge(a, b, by.x = "u", by.y = "k", all.y = TRUE)
merge(a[1:2, 1:2], b[1:2, 2, drop = FALSE])
merge(a, b, by = 0)
merge(a, b[0, ])
merge(d, data.frame(f = c("v", "z", NA), n = 1:3), all = TRUE)
merge(a, b, by = "k", suffixes = c("", "2"))
fails(merge(a, b, by = "zz"))
set.seed(1)
p <- data.frame(k = sample(5, 40, TRUE), i = 1:40)
q <- data.frame(k = sample(4, 12, TRUE), j = 1:12)
m <- merge(p, q)
m$i
m$j
merge(p, q, all = TRUE)$i
merge(p, q, all = TRUE, sort = FALSE)$i
