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

# A vector that grows in place is never seen to change under another name.
x <- as.numeric(1:40)
kept <- list()
for (i in 1:6) {
  x <- c(x, i)
  if (i %% 2 == 0) kept[[length(kept) + 1]] <- x
  y <- x
  y <- append(y, -i)
}
c(lengths(kept), sapply(kept, sum), sum(x), sum(y))
x <- c(x, {x[1] <- 100; 7})
x <- c(x, x)
x <- c(x, "a")
x[c(1, 47, 48, 95)]
parts <- as.list(1:40)
inner <- c(1, 2)
parts <- c(parts, list(inner))
inner[1] <- 9
parts[[41]]

# What a likelihood remembers of its data is dropped when they change.
y <- c(1, 4, 2, 8)
f <- function(a) sum(a * lgamma(y + 1))
for (i in 1:12) {
  if (i %% 5 == 0) y[2] <- i
  cat(f(i), "")
}
cat("\n")

# A function that only computes a number still sees new variables, and fails like any other.
scale.by <- 2
twice <- function(v) v * scale.by
total <- 0
for (i in 1:40) {
  if (i == 20) environment(twice) <- list2env(list(scale.by = 3))
  total <- total + twice(i)
}
total
endless <- function(n) if (n < 0) 0 else endless(n + 1) + endless(n + 2)
for (i in 1:9) endless(-1)
inherits(try(1 + endless(1), silent = TRUE), "try-error")

# A setting that a loop changes, and an argument that is never needed.
total <- 0
for (i in 1:60) {
  as.log <- i > 30
  total <- total + dnorm(i / 60, log = as.log)
}
total
v <- c(1, 2)
late <- function(a, use) {
  first <- if (use) sum(a * 2) else sum(v * 2)
  v <<- v + 1
  first + a[1]
}
sapply(1:12, function(i) late(v, i %% 3 != 0))

# A call on unchanged data may keep its result, but not past a change, a warning or a new method.
S <- matrix(c(2, 1, 1, 3), 2)
x <- c(4, 1, 7, 2, 9)
for (i in 1:30) {
  if (i %% 11 == 0) S[1, 1] <- x[3] <- i
  if (i == 26) median.numeric <- function(x, ...) -1
  inverse <- solve(S)
  backwards <- rev(x)
  inverse[2] <- backwards[1] <- i
  cat(round(sum(inverse, t(S) * 2, backwards), 3), median(x), "")
}
cat("\n")
rm(median.numeric)
warned <- 0
flat <- rep(1, 5)
for (i in 1:9) withCallingHandlers(cor(x, flat), warning = function(w) {
  warned <<- warned + 1
  invokeRestart("muffleWarning")
})
warned

# An argument is evaluated early only if both ways from an if use it first.
v <- 1
bump <- function() v <<- v + 1
both <- function(test, a) if (test) a + 1 else a * 2
one <- function(test, a) { if (test) return(a); bump(); a }
defaulted <- function(test, a, b = bump()) if (test) b + a else a
for (i in 1:8) cat(both(i > 4, v), one(i %% 2 == 0, v), defaulted(i > 5, v), "")
cat("\n")
