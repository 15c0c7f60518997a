# Loops run long enough to be specialised, and then meet what the specialised form did not expect.
say <- function(expr) withCallingHandlers(print(expr), warning = function(w) { cat("Warning:", conditionMessage(w), "\n"); invokeRestart("muffleWarning") })
inputs <- c(rep(list(2), 9), list(3L, TRUE, NA, NA_integer_, NaN, -1, c(1, 2), c(a = 4), 0, Inf))
each <- function(f) { out <- list(); for (v in inputs) out[[length(out) + 1]] <- suppressWarnings(f(v)); dput(out[-(1:8)]) }
each(function(x) x * 2 + 1L); each(function(x) -x %% 3L); each(function(x) x^0); each(function(x) log(x) + sqrt(x))
each(function(x) min(x, 2L)); each(function(x) abs(x)); each(function(x) x > 1 & x < 3); each(function(x) !x); each(function(x) length(x) + 1L)
each(function(x) c(5, 6, 7)[x[1] + 0]); v3 <- c(5L, 6L, 7L); each(function(x) v3[abs(x)]); each(function(x) x[1] > 0 || FALSE)
k <- 1L; say({ for (i in 1:40) k <- k * 2L; k })
m <- matrix(0, 3, 3); for (i in 1:3) for (j in 1:3) { kept <- m; m[i, j] <- i * j }; kept; m
v <- 1:20; for (i in 1:22) v[i] <- if (i < 18) v[i] + 1L else 0.5; v
p <- list(a = 1, b = 2); s <- 0; for (i in 1:20) { s <- s + p$b; if (i == 15) p <- list(b = 10) }; s
late <- function(a) { v <<- v + 1; a }; v <- 0; for (i in 1:10) r <- late(v); r
keeper <- function(a) function() a; kept <- list(); for (i in 1:10) kept[[i]] <- keeper(i); kept[[1]]()
label <- function(x) { x + 1; deparse(substitute(x)) }; for (i in 1:10) r <- label(i + 1); r
n <- 20000; x <- (1:n) / n; y <- rep(0:1, n / 2); col <- matrix(x)
for (i in 1:3) { a <- sum(y * x - log(1 + exp(x * i))); b <- mean(-(x - 0.5)^2 / 2); d <- 2 / (col + y) - abs(x) }
c(a, b, sum(d)); dim(d)
for (shift in c(1, 1, 1, -0.5)) say(sum(log(x + shift) * 2))
x[5] <- NA; for (i in 1:3) r <- c(sum(sqrt(x) + 1), (exp(x) * 2)[5]); r
for (i in 1:3) { z <- x + y; w <- z * 2 + z; if (i == 2) y <- 1:2 }; w[1:3]; z[1:3]
