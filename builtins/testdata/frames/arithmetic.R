fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
d <- data.frame(id = 1:4, x = c(1.5, NA, 3.25, 10), s = c("a", "bb", NA, "a"), f = factor(c("u", "v", "u", NA)))
d
as.matrix(d)
as.matrix(d[1:2])
as.matrix(d[2:3, 1:2])
data.matrix(d)
t(d[1:2])
as.list(d[1:2])
unlist(d[1, 1:2])
as.matrix(data.frame(a = c(TRUE, NA), b = "x"))
is.na(d)
anyNA(d)
d[1:2] * 2
d[1:2] > 2
1:2 + d[1:2]
-d[1:2]
d[1:2] / d[1:2]
round(d[1:2], 1)
sum(d[1:2], na.rm = TRUE)
d == "a"
!is.na(d[1])
fails(log(d))
fails(max(d))
unique(d[c(1, 1, 2), ])
duplicated(d[c(1, 2, 1), ])
anyDuplicated(d)
rev(d)
colMeans(d[1:2])
rowSums(d[1:2])
apply(d[1:2], 1, sum)
complete.cases(d)
na.omit(d)
na.omit(c(a = 1, b = NA))
na.omit(cbind(c(1, NA), 2))
attr(na.exclude(d), "na.action")
fails(na.fail(d))
