fails <- function(expr) tryCatch(expr, error = function(e) cat("Error:", conditionMessage(e), "\n"))
warns <- function(expr) {
  show <- function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") }
  withCallingHandlers(expr, warning = show)
}
d <- head(iris, 4)[c(1, 2, 5)]
m <- head(mtcars[1:3], 3)
m <- head(mtcars[1:3], 3)
m / rowSums(m)
sweep(m, 2, colMeans(m))
m - colMeans(m)
fails(m %*% 1:3)
as.matrix(m) %*% 1:3
cumsum(m)
abs(-m)
m == 6
which(m == 6, arr.ind = TRUE)
ifelse(m > 20, 1, 0)
range(m)
warns(mean(m))
var(m)
prop.table(m)
prop.table(as.matrix(m), 1)
is.na(m) <- m > 100
m
rowMeans(m, na.rm = TRUE)
colSums(is.na(m))
m[is.na(m)] <- 0
m
do.call(paste, m)
Reduce(`+`, m)
mapply(max, m)
nchar(m)
is.numeric(m)
as.vector(m)
c(m)
rep(m[1], 2)
identical(m, m[, ])
all.equal(m, m)
m %in% 6
fails(prop.table(m, 1))
addmargins(as.matrix(m))
margin.table(as.matrix(m), 1)
