# Each case runs often enough to be specialised, and then meets what its form took for granted.
repeated <- function(f) unique(lapply(1:12, function(i) f()))

# A method written in R runs once for each call, even beneath a builtin that has no side effects.
calls <- 0
mean.list <- function(x, ...) { calls <<- calls + 1; 1 }
items <- list(1)
unknown <- NA_real_
for (i in 1:20) mean(items) + unknown
calls
backwards <- function() rev("a") == "a"
repeated(backwards)
rev.character <- function(x) "b"
repeated(backwards)

# A number that becomes text follows the options of the moment.
width <- function() nchar(as.character(100000)) + 0
repeated(width)
options(scipen = 20)
repeated(width)
options(scipen = 0)

# A loop may read its own variables through its environment.
repeated(function() {
  e <- environment()
  s <- 1
  for (i in 1:40) s <- s + e[["s"]] + e$s
  s
})

# After an error every variable is as the rounds before it left it.
for (size in c(100, 512, 513, 514, 515, 1024)) print(unlist(repeated(function() {
  x <- as.numeric(seq_len(size))
  s <- 0
  try(for (i in seq_len(size + size %% 2 * 600)) { s <- s + x[[i + 1]]; twice <- i * 2 }, silent = TRUE)
  c(s, twice, i)
})))

# A distribution in a branch counts only in the rounds that take it.
set.seed(1)
u <- runif(700, -1, 1)
repeated(function() {
  s <- 0
  for (i in seq_along(u)) {
    if (u[i] > 0.99) s <- s + qgamma(u[i], 2)
    s <- s + ifelse(u[i] > 0, if (u[i] < 0.5) qnorm(u[i]) else dbeta(u[i], 2, 3), u[i] > -0.5 && qexp(-u[i]) > 0.2)
    s <- s + (u[i] < 0 || qt(u[i], 3) > 1)
  }
  s
})

# An argument is not evaluated ahead of one that may change it.
z <- c(1, 2)
adder <- function(p) function(q) p + q
summer <- function(p) function(q) p + sum(q * z)
repeated(function() { v <- 1; add <- adder({ v <- 5; 0 }); add(v) })
repeated(function() { v <- 1; add <- summer({ v <- 5; 0 }); add(v) })
either <- function(a, b, q) (if (a) b else 0) + sum(q * z)
sapply(1:12, function(i) { v <- 1; if (i < 8) either(TRUE, 0, v) else either(TRUE, { v <- 5; 0 }, v) })

# A vector is not recycled while an assignment to part of it is under way.
repeated(function() {
  e <- environment()
  x <- z * 2
  e$x[{ x <- z * 3; y <- z * 7; 1 }] <- 0
  c(x, y)
})

# One subscript meets vectors of other lengths, kinds and shapes.
second <- function(x, i) x[i] + 0L
for (x in list(1:3, 4:9, 7L, c(1.5, 2.5), c(TRUE, NA), matrix(1:4, 2), c(a = 1, b = 2), numeric())) str(repeated(function() second(x, 2L)))
stored <- function(x, i) { x[1] <- 0; x[i] <- 9; x }
for (x in list(1:4 / 2, 1:2 / 2, 1:5, matrix(1:4 / 2, 2), letters[1:3])) str(repeated(function() stored(x, 3L)))

# The first of two zeros is the extreme.
zero <- 0
repeated(function() 1 / c(min(zero, -zero), max(-zero, zero)))

# Double brackets keep the name within an element of a list, but not that of a number.
first <- function(x) x[[1]] * 2
for (x in list(list(c(a = 1)), c(b = 2))) str(repeated(function() first(x)))

# A subscript that has left elements out goes on to pick one.
steps <- function(x, i) sum(x[i] * x[-1])
for (i in c(-4, 2, 0, -9)) str(repeated(function() suppressWarnings(steps(1:4 / 2, i))))

# A subscript that assigns to the variable does not hand over a vector that another one holds.
repeated(function() {
  x <- z * 2
  y <- x
  x[{ x <- z; 1 }] <- 0
  w <- z * 3
  w[{ kept <- w; w <- z; 1 }] <- 0
  c(x, y, w, kept)
})

# A recursion that would never end is not started where R leaves it alone.
fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)
unless_large <- function(n, exact) if (n > 20) -1 else exact
guarded <- function(n) unless_large(n, fib(n))
sapply(c(1:12, 90), guarded)
in_branch <- function(n) { s <- 0; for (i in 1:40) if (i > n) s <- s + fib(n); s }
sapply(c(1:12, 90), in_branch)
ackermann <- function(m, n) { if (m == 0) return(n + 1); if (n == 0) return(ackermann(m - 1, 1)); ackermann(m - 1, ackermann(m, n - 1)) }
ackermann(2, 30)

# A method that is defined late takes over from cells that were read and set directly.
y <- ts(1:5 * 2)
box <- structure(c(1, 2, 3), class = "box")
read <- function() { s <- 0; for (i in 1:40) s <- s + y[2] + box[3]; s }
set <- function() { for (i in 1:40) box[1] <- i; unclass(box) }
c(read(), read(), set(), set())
`[.box` <- function(x, i) 100
registerS3method("[<-", "box", function(x, i, value) x)
c(read(), set())

# A range is shared, so changing it or its copy leaves the next one alone.
r <- 1:20
r[3] <- 0L
v <- numeric(25)
v[3:22] <- r
v[2:21] <- v[1:20]
c(sum(r), sum(1:20), v[15:26])

# A vector that is both operands, and that nothing else holds, is reused only once.
take <- function() { y <- x; x <<- NULL; y }
m <- matrix(1:40 / 2, 20)
sums <- numeric()
for (others in 0:12) {
  x <- m[, 1] * 2
  same <- x == take()
  for (k in seq_len(others)) numeric(100 * others + k) == 1
  sums[others + 1] <- sum(m[, 2])
}
sums
